//! A snapshot's life: missing, accepted, changed and stale.

use std::{fs, thread};

use crate::scratch::{files, repository, Outcome, Scratch, ECHO};

/// Each would change what insta does.
const HOSTILE: [(&str, &str); 6] = [
    ("CI", "true"),
    ("INSTA_UPDATE", "always"),
    ("INSTA_FORCE_PASS", "1"),
    ("INSTA_FORCE_UPDATE_SNAPSHOTS", "1"),
    ("INSTA_GLOB_FAIL_FAST", "nonsense"),
    ("INSTA_PENDING_DIR", "/no/such/folder"),
];

fn check_one(scratch: &Scratch) -> Outcome {
    Outcome::of(scratch.command(env!("CARGO_BIN_EXE_xtask")).args(["check", "echo"]).envs(HOSTILE))
}

/// Upper case is the same to it, so it can be right in two ways.
const ANY_CASE: &str = "[package.metadata.judge]\nignore-case = true";

/// [`ECHO`] with debug text. It shouts while there is a file `shout`.
const CHATTY: &str = r#"
    fn main() {
        let mut input = std::io::read_to_string(std::io::stdin()).unwrap();
        eprint!("{}", format!("debug {}\n", std::process::id()).repeat(10_000));
        if std::path::Path::new("shout").exists() { input.make_ascii_uppercase() }
        if input.len() > 2 { eprintln!("{}", input.trim()); std::process::exit(1) }
        print!("{input}");
    }"#;

#[test]
fn check_says_what_it_records_and_records_no_debug_text() {
    let scratch = Scratch::new();
    let snapshot = |name| scratch.read(&format!("crates/echo/snapshots/{name}.snap"));
    scratch.solver("echo", ANY_CASE, CHATTY).fixture("fixtures/echo/a", "a\n", "a\n");
    scratch.write("fixtures/echo/invalid/b.in", "bad");
    check_one(&scratch).passes().says("snapshot was recorded");
    assert!(snapshot("a").ends_with("---\nexit status: 0\nstdout:\n  a↵\nstderr:\n"));
    assert!(snapshot("invalid/b").ends_with("---\nexit status: 1\nstdout:\nstderr:\n  bad↵\n"));
    assert!(!check_one(&scratch).passes().stdout.contains("snapshot"));

    scratch.write("shout", "");
    (check_one(&scratch).passes())
        .gives("echo/a", "accepted")
        .says("its snapshot changed")
        .says("+  A↵")
        .says("2 passed, 0 failed");
    (scratch.xtask(&["check-all"]).fails())
        .gives("echo/a", "snapshot changed")
        .gives("echo/invalid/b", "snapshot changed");
    assert!(snapshot("a").contains("a↵") && snapshot("invalid/b").contains("bad↵"));

    scratch.fixture("fixtures/echo/a", "b\n", "b\n").write("fixtures/echo/invalid/b.in", "bad\r\n");
    check_one(&scratch).passes().says("replaced: its input has changed").says("+  BAD↵");
    assert!(snapshot("a").contains("B↵"));
}

#[test]
fn a_record_is_the_file_that_insta_would_write() {
    // insta wrote the stored one.
    let stored = repository().join("xtask/tests/stored/v3/crates/sums/snapshots/sample.snap");
    let scratch = Scratch::new();
    scratch.solver("echo", "", "fn main() { println!(\"7\") }");
    check_one(scratch.fixture("fixtures/echo/sample", "3 4\n", "7\n")).passes();
    let recorded = scratch.read("crates/echo/snapshots/sample.snap");
    assert_eq!(recorded, fs::read_to_string(stored).unwrap());
}

#[test]
fn stored_snapshots_count_and_the_templates_gives_way() {
    // With no word of its input, and with a warning.
    let old = |answer| {
        let record = format!("exit status: 0\nstdout:\n  {answer}↵\nstderr:\n  a·warning↵\n");
        format!("---\nsource: xtask/src/check/snapshot.rs\n---\n{record}")
    };
    let new = fs::read_to_string(repository().join("xtask/template/maze/sample.snap")).unwrap();
    let scratch = Scratch::new();
    let snapshot = "crates/echo/snapshots/sample.snap";
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/sample", "1\n", "1\n");
    check_one(scratch.write(snapshot, old(1))).passes();
    assert_eq!(scratch.read(snapshot), old(1));
    check_one(scratch.write(snapshot, old(7))).passes().says("its snapshot changed");
    check_one(scratch.write(snapshot, &new)).passes().says("replaced");

    fs::remove_dir_all(scratch.path("fixtures")).unwrap();
    check_one(scratch.fixture("fixtures/echo/1", "1\n", "1\n")).passes().says("stale snapshot");
    check_one(scratch.write(snapshot, new)).passes().says("deleted the stale snapshot of echo");
    assert!(!scratch.path(snapshot).exists());
}

#[test]
fn checks_at_the_same_time_all_record_whole_snapshots() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO);
    for case in 0..10 {
        scratch.fixture(&format!("fixtures/echo/{case}"), "1\n", "1\n");
    }
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| check_one(&scratch).passes()))));
    let snapshots = files(&scratch.path("crates/echo/snapshots"));
    assert_eq!(snapshots.len(), 10);
    assert!(snapshots.values().all(|text| text.ends_with("  1↵\nstderr:\n".as_bytes())));
}

#[test]
fn snapshots_follow_their_fixtures() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a.1", "1 \r\n", "1 \r\n");
    scratch.write("fixtures/echo/invalid/b.in", "bad row");
    let exists = |name| scratch.path(&format!("crates/echo/snapshots/{name}")).exists();
    let check = || {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        Outcome::of(xtask.arg("check-all").envs(HOSTILE))
    };
    let accept = || scratch.xtask(&["check", "echo", "--accept"]).passes();

    check().fails().gives("echo/a.1", "no snapshot").says("`cargo xtask check-all --accept`");
    assert!(exists("a.1.snap.new") && !exists("a.1.snap"));
    accept();
    assert!(!exists("a.1.snap.new"));
    let record = scratch.read("crates/echo/snapshots/invalid/b.snap");
    assert!(record.ends_with("exit status: 1\nstdout:\nstderr:\n  line·1:·bad·row↵\n"), "{record}");

    // Plain insta would forgive the first of these.
    scratch.fixture("fixtures/echo/a.1", "1 \n", "1 \n");
    scratch.write("fixtures/echo/invalid/b.in", "bad cell");
    (check().fails())
        .gives("echo/a.1", "snapshot changed")
        .gives("echo/invalid/b", "snapshot changed")
        .says("+  line·1:·bad·cell↵");
    accept();

    fs::remove_file(scratch.path("fixtures/echo/invalid/b.in")).unwrap();
    scratch.write("crates/echo/snapshots/a.1.snap", "<<<<<<< a merge gone wrong");
    let damaged = check().fails().gives("echo/invalid/b", "stale snapshot");
    assert!(!damaged.gives("echo/a.1", "snapshot changed").stderr.contains("legacy"));
    accept().says("snapshot was replaced").says("deleted the stale snapshot");
    assert!(!exists("invalid/b.snap"));
    check().passes().says("2 passed, 0 failed");
}

#[test]
fn accepting_never_passes_or_records_a_wrong_answer() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "2\n");
    scratch.xtask(&["check-all", "--accept"]).fails().gives("echo/a", "wrong answer");
    assert_eq!(scratch.read("fixtures/echo/a.out"), "2\n");
    assert!(!scratch.path("crates/echo/snapshots").exists());

    // Unlike a read-only folder, this stops the superuser too.
    scratch.write("fixtures/echo/a.out", "1\n").write("crates/echo/snapshots", "no folder");
    check_one(&scratch).fails().says("cannot record").says("a.snap");
}
