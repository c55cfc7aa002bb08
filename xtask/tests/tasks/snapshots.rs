//! A snapshot's life: missing, accepted, changed and stale.

use std::fs;

use crate::scratch::{Outcome, Scratch, ECHO};

#[test]
fn snapshots_follow_their_fixtures() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a.1", "1 \r\n", "1 \r\n");
    scratch.write("fixtures/echo/invalid/b.in", "bad row");
    let exists = |name| scratch.path(&format!("crates/echo/snapshots/{name}")).exists();
    let check = || {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        let hostile = [("CI", "true"), ("INSTA_UPDATE", "always"), ("INSTA_FORCE_PASS", "1")];
        Outcome::of(xtask.arg("check-all").envs(hostile))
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
