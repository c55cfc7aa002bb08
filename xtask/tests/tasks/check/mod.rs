//! How `check` and `check-all` find problems, limits and fixtures.

use crate::scratch::{Outcome, Scratch, ECHO};

mod interactive;
mod printing;
mod sources;

#[test]
fn one_broken_problem_does_not_hide_the_others() {
    let scratch = Scratch::new();
    scratch.solver("broken", "", "fn main() { oops }").fixture("fixtures/broken/a", "", "");
    scratch.solver("bare", "", ECHO);
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "1\n");
    scratch.write("crates/library/Cargo.toml", "[package]\nname = \"library\"\n");
    scratch.write("crates/library/src/lib.rs", "");
    scratch.solver("mistyped", "[package.metadata.limits]\ntime = 1", "");
    scratch.solver("senseless", "[package.metadata.judge]\ntolerance = 1e6", "");
    scratch.solver("place", "", r#"fn main() { println!("{}", module_path!()); }"#);
    scratch.fixture("fixtures/place/a", "", "place\n");
    scratch.xtask(&["check", "ecko"]).fails().says("there are: bare, broken, echo");
    (scratch.xtask(&["check-all", "--accept"]).fails())
        .gives("mistyped", "bad settings")
        .says("unknown field `time`")
        .gives("senseless", "bad settings")
        .gives("place/a", "accepted")
        .gives("place as a bundle", "bad bundle")
        .gives("broken", "compile error")
        .says("cannot find value `oops`")
        .gives("bare", "no fixtures")
        .gives("echo/a", "accepted")
        .says("3 passed, 5 failed");
}

#[test]
fn a_users_folder_is_read_leniently_but_in_full() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO);
    scratch.fixture("my cases/crlf", "1\n2\n", "1\r\n2\r\n");
    scratch.write("my cases/secret/1.2.in", "3\n").write("my cases/secret/1.2.ans", "3\n");
    let check = |dir| {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        xtask.current_dir(scratch.path("crates/echo")).args(["check", "echo", "--fixtures", dir]);
        Outcome::of(&mut xtask)
    };
    check("../../my cases").passes().says("2 passed, 0 failed");
    assert!(!scratch.path("crates/echo/snapshots").exists());

    scratch.write("my cases/no-answer.in", "").write("my cases/no-input.out", "");
    (check("../../my cases").fails())
        .gives("echo/no-answer", "bad fixture")
        .gives("echo/no-input", "bad fixture");
    check("src").fails().gives("echo", "no fixtures");
    check("nowhere").fails().gives("echo", "no fixtures");
}

#[test]
fn an_input_with_no_known_answer_blocks_only_check_all() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/sample", "1\n", "1\n");
    scratch.write("fixtures/echo/puzzle.in", "4711\n");
    (scratch.xtask(&["check", "echo"]).passes())
        .gives("echo/puzzle", "not judged")
        .says("4711")
        .says("1 passed, 0 failed, 1 not judged");
    assert!(!scratch.path("crates/echo/snapshots/puzzle.snap").exists());
    scratch.xtask(&["bundle", "echo"]).passes().says("1 of 2 fixtures; 1 not judged");
    scratch.xtask(&["bench", "echo"]).passes().says("puzzle");
    scratch.xtask(&["check-all"]).fails().gives("echo/puzzle", "bad fixture");
}

#[test]
fn no_name_reaches_the_terminal_raw() {
    let scratch = Scratch::new();
    let name = |end| format!("a\x1b[2K\naccepted  b{end}");
    let [input, answer, lone, unused] = [".in", ".out", "2.out", ".txt"].map(name);
    let entries = [(&*input, "1"), (&answer, "2"), (&lone, ""), (&unused, "")];
    scratch.solver("echo", "", ECHO).zip("a.zip", &entries);
    scratch.zip("clash.zip", &[(&input, ""), (&format!("{input}/b"), "")]);
    for zip in ["a.zip", "clash.zip"] {
        let outcome = scratch.xtask(&["check", "echo", "--fixtures", zip]).fails();
        let all = format!("{}{}", outcome.stdout, outcome.stderr);
        assert!(!all.contains('\x1b') && !all.lines().any(|it| it.trim().starts_with("accepted")));
        outcome.says(r"a\u{1b}[2K\naccepted");
    }
}

#[test]
fn debug_catches_what_a_release_build_lets_pass() {
    let solver = r#"
        fn main() {
            let number: u8 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
            debug_assert!(number > 0, "no zero");
            print!("{}", (number + 100) / 200);
        }"#;
    let kit = r#"fn main() { stresskit::main(|_| "200".into(), |_| "0".into(), &[]) }"#;
    let scratch = Scratch::new();
    scratch.solver_with_kit("p", "", solver, kit).fixture("fixtures/p/zero", "0", "0");
    scratch.xtask(&["stress", "p", "--debug"]).fails().says("overflow").says("check p --debug");
    scratch.xtask(&["check", "p"]).passes().says("2 passed");
    scratch.xtask(&["check", "p", "--debug"]).fails().says("overflow").says("no zero");
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_one_line_of_error() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1", "1");
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    let xtask = || scratch.command(env!("CARGO_BIN_EXE_xtask"));
    for task in [&["check", "echo"][..], &["check", "echo", "--watch"], &["bench"], &["check-all"]]
    {
        let said = Outcome::of(xtask().args(task).stdout(full())).fails().stderr;
        let lines: Vec<_> = said.lines().filter(|line| !line.starts_with("note:")).collect();
        assert!(matches!(lines[..], [line] if line.contains("No space left")), "{said}");
    }
    Outcome::of(xtask().args(["check", "echo"]).stdout(full()).stderr(full())).fails();
}
