//! A snapshot's life: missing, accepted, changed and stale.

use std::fs;

use crate::scratch::{repository, Outcome, Scratch, ECHO};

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

#[test]
fn check_records_a_new_input_but_not_a_changed_record() {
    let scratch = Scratch::new();
    let snapshot = || scratch.read("crates/echo/snapshots/a.snap");
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "1\n");
    check_one(&scratch).passes();
    assert!(snapshot().contains("  1↵"));
    scratch.fixture("fixtures/echo/a", "2\n", "2\n");
    check_one(&scratch).passes();
    assert!(snapshot().contains("  2↵"));

    scratch.solver("echo", "", &ECHO.replace("print!", "eprint!(\"hm\"); print!"));
    check_one(&scratch).fails().gives("echo/a", "snapshot changed");
    assert!(!snapshot().contains("hm"));
}

#[test]
fn the_templates_snapshot_gives_way_and_other_old_ones_still_count() {
    // As version 0.1.0 wrote them, with no word of their input.
    let old = |answer| {
        format!("---\nsource: xtask/src/check/snapshot.rs\n---\nexit status: 0\nstdout:\n  {answer}↵\nstderr:\n")
    };
    let new = fs::read_to_string(repository().join("xtask/template/maze/sample.snap")).unwrap();
    let scratch = Scratch::new();
    let snapshot = "crates/echo/snapshots/sample.snap";
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/sample", "1\n", "1\n");
    check_one(scratch.write(snapshot, old(1))).passes();
    assert_eq!(scratch.read(snapshot), old(1));
    check_one(scratch.write(snapshot, old(2))).fails().gives("echo/sample", "snapshot changed");
    for template in [&old(7), &new] {
        check_one(scratch.write(snapshot, template)).passes();
    }

    fs::remove_dir_all(scratch.path("fixtures")).unwrap();
    check_one(scratch.fixture("fixtures/echo/1", "1\n", "1\n")).fails().says("stale snapshot");
    check_one(scratch.write(snapshot, new)).passes();
    assert!(!scratch.path(snapshot).exists());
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
    check().passes().says("3 passed, 0 failed");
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
    check().fails().gives("echo/invalid/b", "stale snapshot");
    accept();
    assert!(!exists("invalid/b.snap"));

    scratch.write("crates/echo/snapshots/a.1.snap", "<<<<<<< a merge gone wrong");
    check().fails().gives("echo/a.1", "snapshot changed");
    accept();
    check().passes().says("2 passed, 0 failed");
}

#[test]
fn accepting_never_passes_or_records_a_wrong_answer() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1\n", "2\n");
    scratch.xtask(&["check-all", "--accept"]).fails().gives("echo/a", "wrong answer");
    assert_eq!(scratch.read("fixtures/echo/a.out"), "2\n");
    assert!(!scratch.path("crates/echo/snapshots").exists());
}
