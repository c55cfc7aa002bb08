//! `cargo xtask new`, beside a copy of the real gridcore.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::{repository, Outcome, Scratch, ECHO};

/// Every file under `dir`, by its path from there.
fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(dir).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(f, bytes)| (name.join(f), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

#[test]
fn an_untouched_problem_passes_every_task() {
    let scratch = Scratch::new();
    for file in ["Cargo.toml", "Cargo.lock", ".rustfmt.toml"] {
        let text = fs::read_to_string(repository().join(file)).unwrap();
        scratch.write(file, text.replace(r#"["crates/*", "xtask"]"#, r#"["crates/*"]"#));
    }
    for dir in ["crates/gridcore", "crates/stresskit"] {
        for (file, bytes) in files(&repository().join(dir)) {
            scratch.write(&format!("{dir}/{}", file.display()), bytes);
        }
    }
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
