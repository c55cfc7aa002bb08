//! The file in `target/submissions` is made only once, and is never of older sources.

use std::process::Stdio;

use crate::scratch::{wait_until, Scratch};

const FILE: &str = "build output/submissions/p.rs";
const SUBMIT: [&str; 4] = ["submit", "p", "--judge", "mine"];

fn workspace(manifest: &str, main: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("xtask/judges.toml", "mine.editions = ['2021']\nother.editions = ['2018']");
    scratch.solver("p", manifest, main).fixture("fixtures/p/a", "", "1");
    scratch
}

#[test]
fn the_work_is_done_again_just_when_something_has_changed() {
    let main = r#"
        #[cfg(ONLINE_JUDGE)]
        #[path = "../../../on_the_judge.rs"]
        mod on_the_judge;
        fn main() { print!("{}", include_str!("../../../one.txt").trim()) }"#;
    let scratch = workspace("", main);
    let is_tested = |args: &[&str]| scratch.xtask(args).passes().stderr.contains("tested: ");
    scratch.write("one.txt", "1").write("on_the_judge.rs", "");
    scratch.xtask(&[&SUBMIT[..], &["--no-proof"]].concat()).passes().says("untested");
    assert!(is_tested(&SUBMIT));
    assert!(!is_tested(&SUBMIT));
    for (path, text) in [
        ("one.txt", "1 "),
        ("on_the_judge.rs", "// New."),
        ("fixtures/p/a.in", "other"),
        ("fixtures/p/more/b.in", ""),
        ("xtask/judges.toml", "mine.editions = ['2018']\nother.editions = ['2018']"),
        (FILE, ""),
    ] {
        scratch.write(path, text);
        assert!(is_tested(&SUBMIT), "{path}");
        assert!(!is_tested(&SUBMIT), "{path}");
    }
    assert!(is_tested(&["submit", "p", "--judge", "other"]));
}

#[test]
fn a_refusal_leaves_no_older_file_unless_that_was_edited() {
    let scratch = workspace("", r#"fn main() { print!("1") }"#);
    scratch.xtask(&SUBMIT).passes();
    let edited = scratch.read(FILE) + "// My note.";
    scratch.solver("p", "", r#"fn main() { print!("2") }"#);
    scratch.xtask(&SUBMIT).fails().says("wrong answer").says("--no-proof");
    assert!(!scratch.path(FILE).exists());

    scratch.write(FILE, &edited).xtask(&SUBMIT).fails().says("edited by hand");
    assert_eq!(scratch.read(FILE), edited);
}

#[test]
fn a_check_removes_the_file_only_once_it_is_old() {
    let scratch = workspace("", r#"fn main() { print!("1") }"#);
    scratch.xtask(&SUBMIT).passes();
    scratch.xtask(&["check", "p"]).passes();
    assert!(scratch.path(FILE).exists());
    scratch.solver("p", "", r#"fn main() { print!("{}", 1) }"#).xtask(&["check", "p"]).passes();
    assert!(!scratch.path(FILE).exists());
}

#[test]
fn a_slower_and_earlier_command_writes_nothing() {
    let slow = r#"fn main() {
        std::fs::write("runs", "").unwrap();
        while !std::fs::exists("go on").unwrap() { std::thread::sleep(std::time::Duration::from_millis(10)) }
        print!("1")
    }"#;
    for task in [&SUBMIT[..], &["bundle", "p", "-o", FILE]] {
        let scratch = workspace("[package.metadata.limits]\ntime-ms = 100000", slow);
        let mut xtask = scratch.write(FILE, "").command(env!("CARGO_BIN_EXE_xtask"));
        let earlier = xtask.args(task).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the bundle runs", || scratch.path("runs").exists());
        scratch.solver("p", "", r#"fn main() { print!("1") } // newer"#).xtask(task).passes();

        scratch.write("go on", "");
        let earlier = earlier.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&earlier.stderr).contains("changed while"));
        assert_eq!(earlier.status.code(), Some(1));
        assert!(scratch.read(FILE).contains("// newer"));
    }
}
