//! `[package.metadata.judge]`: the comparisons, checkers and files, in each task that judges.

use crate::scratch::{Scratch, ECHO};

fn judged_by(table: &str, solver: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.solver("p", &format!("[package.metadata.judge]\n{table}"), solver);
    scratch
}

#[test]
fn the_comparison_comes_from_the_manifest() {
    let outputs =
        [("unended", "1 2"), ("folded", "1\n2\n"), ("close", "1.001 2\n"), ("far", "1.1 2\n")];
    let tables = [
        ("compare = 'exact'", 0),
        ("compare = 'lines'", 1),
        ("compare = 'tokens'", 2),
        ("compare = 'tokens'\ntolerance = 0.01", 3),
    ];
    for (table, accepted) in tables {
        let scratch = judged_by(table, ECHO);
        for (name, output) in outputs {
            scratch.fixture(&format!("fixtures/p/{name}"), output, "1 2\n");
        }
        let mut outcome =
            scratch.xtask(&["check", "p"]).fails().says(&format!("{accepted} passed"));
        for (name, _) in &outputs[..accepted] {
            outcome = outcome.gives(&format!("p/{name}"), "accepted");
        }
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
    for task in ["check", "bundle"] {
        scratch.xtask(&[task, "p"]).passes();
    }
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
mod checkers {
    use crate::comparisons::judged_by;
    use crate::scratch::Scratch;

    /// Prints its input without the first word.
    const SOLVER: &str = r#"
        fn main() {
            print!("{}", &std::io::read_to_string(std::io::stdin()).unwrap()["input ".len()..]);
        }"#;

    /// Each script makes sure of its arguments, then ends as the solver's output says.
    const TESTLIB: &str = r#"
        grep -q ^input "$1" && grep -q ^answer "$3" || exit 3
        echo "my reason" >&2
        . "$2""#;
    const KATTIS: &str = r#"
        grep -q ^input "$1" && grep -q ^answer "$2" || exit 1
        echo "my reason" > "$3judgemessage.txt"
        eval "$(cat)""#;

    fn assert_verdicts(scratch: &Scratch, endings: &[(&str, &str)]) {
        for (ending, _) in endings {
            scratch.fixture(&format!("cases/{ending}"), &format!("input {ending}"), "answer");
        }
        let mut outcome = scratch.xtask(&["check", "p", "--fixtures", "cases"]).fails();
        for (ending, verdict) in endings {
            outcome = outcome.gives(&format!("p/{ending}"), verdict);
        }
        outcome.says("    my reason");
    }

    #[test]
    fn testlib_style() {
        let scratch = judged_by("compare = 'exact'\nchecker = 'sh check.sh'", SOLVER);
        scratch.write("crates/p/check.sh", TESTLIB);
        let endings = [
            ("exit 0", "accepted"),
            ("exit 1", "wrong answer"),
            ("exit 2", "presentation error"),
            ("exit 3", "checker failed"),
            ("exit 7", "wrong answer"),
            ("exit 101", "checker failed"),
            ("kill -SEGV $$", "checker failed"),
            ("sleep 600", "checker failed"),
        ];
        assert_verdicts(&scratch, &endings);
    }

    #[test]
    fn kattis_style() {
        let scratch = judged_by("checker = 'sh check.sh'\nchecker-style = 'kattis'", SOLVER);
        scratch.write("crates/p/check.sh", KATTIS);
        let endings = [
            ("exit 42", "accepted"),
            ("exit 43", "wrong answer"),
            ("exit 0", "checker failed"),
            ("exit 1", "checker failed"),
        ];
        assert_verdicts(&scratch, &endings);
    }

    #[test]
    fn a_script_that_crashes_is_no_rejection_although_its_status_is_one() {
        let scratch = judged_by("checker = 'sh check.sh 0.5'", SOLVER);
        scratch.fixture("fixtures/p/a", "input 1", "2");
        let check = |verdict| scratch.xtask(&["check", "p"]).fails().gives("p/a", verdict);
        check("checker failed").says("check.sh");

        // As Python words them.
        let raise = |error| format!("echo 'File \"/p/check.sh\", line 1\n{error}' >&2; exit 1");
        let scripts = [
            ("if then".into(), "checker failed"),
            (raise("IndexError: list index out of range"), "checker failed"),
            (raise("AssertionError: too long"), "wrong answer"),
            ("echo off by more than $1 >&2; exit 1".into(), "wrong answer"),
        ];
        for (script, verdict) in scripts {
            scratch.write("crates/p/check.sh", script);
            check(verdict);
        }
    }

    #[test]
    fn a_checker_is_found_in_the_crates_folder_or_is_blamed() {
        let scratch = judged_by("checker = './my-checker --flag'", SOLVER);
        scratch.fixture("fixtures/p/a", "input 1", "2");
        scratch.xtask(&["check", "p"]).fails().gives("p/a", "checker failed").says("cannot run");
        scratch.xtask(&["bundle", "p"]).fails().says("checker failed");
        std::os::unix::fs::symlink("/bin/echo", scratch.path("crates/p/my-checker")).unwrap();
        scratch.xtask(&["check", "p"]).passes();
    }
}
