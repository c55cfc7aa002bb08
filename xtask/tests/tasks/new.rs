//! `cargo xtask new`, beside a copy of the real gridcore.

use std::fs;
use std::path::Path;

use crate::scratch::{files, repository, Outcome, Scratch, ECHO};

#[test]
fn an_untouched_problem_passes_every_task() {
    let scratch = Scratch::with_libraries();
    let before = files(&scratch.path(""));
    scratch.xtask(&["new", "cf-1A"]).passes().says("cargo xtask stress cf-1A");
    let after = files(&scratch.path(""));
    let changed: Vec<_> = before.keys().filter(|&file| before[file] != after[file]).collect();
    assert_eq!(changed, [Path::new("Cargo.lock")]);

    let cargo = |line: &str| Outcome::of(scratch.command(env!("CARGO")).args(line.split(' ')));
    cargo("clippy --locked -p cf-1A --all-targets --no-deps -- -D warnings").passes();
    cargo("fmt -p cf-1A --check").passes();
    scratch.xtask(&["check-all"]).passes().gives("cf-1A/sample", "accepted");
    scratch.xtask(&["stress", "cf-1A", "--cases", "200", "--seed", "1"]).passes();
    let bundle = scratch.xtask(&["bundle", "cf-1A"]).passes();
    assert!(bundle.stdout.contains("fn solve") && !bundle.stdout.contains("oracle"));

    // A sample of the user's own needs no `--accept`, nor a final line end.
    scratch.fixture("fixtures/cf-1A/sample", "1 2\nSE", "1");
    scratch.xtask(&["check", "cf-1A"]).passes();

    let solver = scratch.read("crates/cf-1A/src/main.rs");
    scratch.write("crates/cf-1A/src/main.rs", solver.replace("//!", "//"));
    assert_eq!(
        scratch.xtask(&["check", "cf-1A"]).passes().stderr.matches("missing doc").count(),
        0
    );
}

#[test]
fn bad_and_taken_names_are_refused_with_nothing_written() {
    let scratch = Scratch::new();
    scratch.solver("two-words", "", ECHO).write("fixtures/orphan/a.in", "");
    scratch.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
    let before = files(&scratch.path(""));

    let long = "x".repeat(65);
    let malformed = ["", "1a", "a b", "../up", "a.b", "é", &long];
    let reserved = ["fn", "Self", "async", "gen", "std", "proc-macro", "deps", "NUL", "com1"];
    for name in malformed.into_iter().chain(reserved) {
        scratch.xtask(&["new", name]).fails().says("cannot name a problem");
    }
    for name in ["two-words", "Two_Words", "orphan", "itertools", "xtask"] {
        scratch.xtask(&["new", name]).fails().says("is taken");
    }
    // This workspace has no gridcore, so cargo rejects the crate once it is written.
    scratch.xtask(&["new", "fine"]).fails().says("cannot add fine");
    assert!(files(&scratch.path("")) == before && !scratch.path("crates/fine").exists());
}
