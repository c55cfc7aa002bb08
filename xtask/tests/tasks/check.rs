//! How `check` and `check-all` find problems, limits and fixtures.

use crate::scratch::{Outcome, Scratch, ECHO};

#[test]
fn one_broken_problem_does_not_hide_the_others() {
    let scratch = Scratch::new();
    scratch.solver("broken", "", "fn main() { oops }").fixture("fixtures/broken/a", "", "");
    scratch.solver("bare", "", ECHO);
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "1\n");
    scratch.write("crates/library/Cargo.toml", "[package]\nname = \"library\"\n");
    scratch.write("crates/library/src/lib.rs", "");
    (scratch.xtask(&["check-all", "--accept"]).fails())
        .gives("broken", "compile error")
        .says("cannot find value `oops`")
        .gives("bare", "no fixtures")
        .gives("echo/a", "accepted")
        .says("2 passed, 2 failed");
}

#[test]
fn check_all_fails_on_a_bundle_that_behaves_otherwise() {
    let scratch = Scratch::new();
    scratch.solver("place", "", r#"fn main() { println!("{}", module_path!()); }"#);
    scratch.fixture("fixtures/place/a", "", "place\n");
    (scratch.xtask(&["check-all", "--accept"]).fails())
        .gives("place/a", "accepted")
        .gives("place as a bundle", "bad bundle");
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
    scratch.fixture("my cases/two-answers", "1\n", "1\n").write("my cases/two-answers.ans", "2\n");
    (check("../../my cases").fails())
        .gives("echo/no-answer", "bad fixture")
        .gives("echo/no-input", "bad fixture")
        .gives("echo/two-answers", "wrong answer");
    check("src").fails().gives("echo", "no fixtures");
    check("nowhere").fails().gives("echo", "no fixtures");
}

#[test]
fn the_problems_own_fixtures_are_exact() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/crlf", "1\n", "1\r\n");
    scratch.xtask(&["check", "echo"]).fails().gives("echo/crlf", "presentation error");
}

#[test]
fn the_warnings_of_an_accepted_solver_are_shown() {
    let scratch = Scratch::new();
    scratch.solver("uneasy", "", r#"fn main() { eprintln!("warning: text is left"); }"#);
    scratch.fixture("cases/a", "", "");
    scratch.xtask(&["check", "uneasy", "--fixtures", "cases"]).passes().says("text is left");
}

#[test]
fn mistyped_names_are_refused() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO);
    scratch.xtask(&["check", "ecko"]).fails().says("there are: echo");
    scratch.solver("echo", "[package.metadata.limits]\ntime = 1", ECHO);
    scratch.xtask(&["check-all"]).fails().says("unknown field `time`").says("time-ms");
}

#[test]
fn a_mistake_in_one_problems_settings_fails_that_problem_alone() {
    let mistakes = [
        ("limits", "time-ms = 'long'", "invalid type"),
        ("judge", "compare = 'words'", "unknown variant `words`"),
        ("judge", "tolerence = 0.1", "unknown field `tolerence`"),
        ("judge", "tolerance = -0.1", "0 or more"),
        ("judge", "compare = 'exact'\ntolerance = 0.1", "`tolerance` needs"),
        ("judge", "checker-style = 'kattis'", "needs a `checker`"),
        ("judge", "checker = ''", "the command is empty"),
        ("judge", "input-file = '../in.txt'", "not a plain file name"),
    ];
    let scratch = Scratch::new();
    for (number, (table, text, _)) in mistakes.iter().enumerate() {
        scratch.solver(
            &format!("bad{number}"),
            &format!("[package.metadata.{table}]\n{text}"),
            ECHO,
        );
    }
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "1\n");
    scratch.xtask(&["check", "echo"]).passes();
    let mut all = scratch.xtask(&["check-all"]).fails().says("2 passed, 8 failed");
    for (number, (_, _, message)) in mistakes.iter().enumerate() {
        all = all.gives(&format!("bad{number}"), "bad settings").says(message);
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/deep/a", "1\n", "1\n");
    // Unlike a read-only folder, this stops the superuser too.
    scratch.write("crates/echo/snapshots/deep", "a file in the folder's place");
    scratch.xtask(&["check", "echo"]).fails().says("cannot write").says("a.snap");
}
