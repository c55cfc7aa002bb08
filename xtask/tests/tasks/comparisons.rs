//! `[package.metadata.judge]`: the comparisons, checkers and files, in each task that judges.

use crate::scratch::{Scratch, ECHO};

fn judged_by(table: &str, solver: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.solver("p", &format!("[package.metadata.judge]\n{table}"), solver);
    scratch
}

#[test]
fn the_comparison_comes_from_the_manifest() {
    // Each table accepts one more of them.
    let outputs = ["a 100", "a  100", "a\n100", "A 100", "a 100.001", "a 100.5", "a 102"];
    let tables = [
        ("compare = 'exact'", 0),
        ("compare = 'lines'", 1),
        ("compare = 'tokens-by-line'", 2),
        ("compare = 'tokens'", 3),
        ("compare = 'tokens'\nignore-case = true", 4),
        ("ignore-case = true\nabsolute-tolerance = 0.01", 5),
        ("ignore-case = true\ntolerance = 0.01", 6),
    ];
    let scratch = Scratch::new();
    for (number, output) in outputs.iter().enumerate() {
        scratch.fixture(&format!("cases/{number}"), output, "a 100\n");
    }
    for (table, accepted) in tables {
        scratch.solver("p", &format!("[package.metadata.judge]\n{table}"), ECHO);
        let check = scratch.xtask(&["check", "p", "--fixtures", "cases"]).fails();
        let check = check.says(&format!("\n{accepted} passed"));
        (0..accepted).fold(check, |check, at| check.gives(&format!("p/{at}"), "accepted"));
    }
}

#[test]
fn bundle_and_bench_compare_in_the_same_way() {
    let scratch = judged_by("compare = 'tokens'", ECHO);
    scratch.fixture("fixtures/p/a", "1\n2", "\u{feff}1 2\r\n");
    scratch.xtask(&["bundle", "p"]).passes();
    if cfg!(unix) {
        scratch.xtask(&["bench", "p", "--against", "echo 1 2"]).passes();
        scratch.xtask(&["bench", "p", "--against", "echo 12"]).fails().says("the answers differ");
    }
    scratch
        .fixture("fixtures/p/a", "12", "1 2\n")
        .xtask(&["bundle", "p"])
        .fails()
        .says("wrong answer");
}

#[test]
fn named_files_replace_the_streams() {
    let solver = r#"
        fn main() {
            assert!(!std::path::Path::new("b.txt").exists());
            match std::fs::read_to_string("a.txt").unwrap().as_str() {
                "stdin" => std::fs::write("b.txt", std::io::read_to_string(std::io::stdin()).unwrap()).unwrap(),
                "print" => print!("print"),
                text => { println!("ignored"); std::fs::write("b.txt", text).unwrap() }
            }
        }"#;
    let scratch = judged_by("input-file = 'a.txt'\noutput-file = 'b.txt'", solver);
    scratch.fixture("fixtures/p/1", "1\n", "1\n").fixture("fixtures/p/2", "stdin", "");
    scratch.xtask(&["check", "p"]).passes();
    assert!(scratch.read("crates/p/snapshots/1.snap").ends_with("output file:\n  1↵\n"));
    if cfg!(unix) {
        scratch.fixture("fixtures/p/2", "2\n", "2\n").write("copy.sh", "cp a.txt b.txt");
        for baseline in ["cat", "sh copy.sh"] {
            scratch.xtask(&["bench", "p", "--against", baseline]).passes();
        }
    }
    scratch.fixture("fixtures/p/3", "print", "print").fixture("fixtures/p/4", "4\n", "5\n");
    let outcome = scratch.xtask(&["check", "p"]).fails().says("b.txt was not written");
    outcome.gives("p/3", "wrong answer").gives("p/4", "wrong answer");
    assert!(!scratch.path("a.txt").exists() && !scratch.path("b.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_checker_is_found_in_the_crates_folder_or_is_blamed() {
    let scratch = judged_by("checker = './my-checker judge.sh'", ECHO);
    scratch.fixture("fixtures/p/a", "1", "2");
    let check = || scratch.xtask(&["check", "p"]);
    check().fails().gives("p/a", "checker failed").says("cannot run");
    std::os::unix::fs::symlink("/bin/sh", scratch.path("crates/p/my-checker")).unwrap();
    scratch.write("crates/p/judge.sh", "echo points 100 >&2; exit 7");
    check().passes().gives("p/a", "score").says("points 100").says("0 passed, 0 failed, 1 not");
    scratch.write("crates/p/judge.sh", "echo 'partially correct (0)' >&2");
    check().fails().gives("p/a", "partial score");
}

#[cfg(windows)]
#[test]
fn a_checker_may_be_a_batch_file_at_a_native_path() {
    let scratch = judged_by(r"checker = 'tools\judge a\b'", ECHO);
    scratch.fixture("fixtures/p/a", "1", "2");
    let check = || scratch.xtask(&["check", "p"]);
    let ends = |status| {
        scratch.write("crates/p/tools/judge.bat", format!("@echo got %1\r\n@exit {status}\r\n"));
        check()
    };
    check().fails().gives("p/a", "checker failed").says("cannot run");
    ends(0).passes();
    ends(1).fails().gives("p/a", "wrong answer").says(r"a\b");
    // What Windows gives for a missing command, and in place of a missing Python.
    ends(9009).fails().gives("p/a", "checker failed");
}
