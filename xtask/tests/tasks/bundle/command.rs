//! The command: its streams and files, its two forms, and the test on fixtures.

use super::echo;
use crate::scratch::{Outcome, ECHO};

/// The start of a bundle that holds a library.
const WITH_LIBRARY: &str = "fn main() {}\n\n// tools 1.2.3, less what this program does not use.\n";

#[test]
fn the_same_bytes_go_to_standard_output_or_to_a_file() {
    let archive = include_str!("../../../../crates/bundler/tests/bundles/cases/names.txt");
    let printed = super::workspace(archive).xtask(&["bundle", "solver", "--no-proof"]).passes();
    let elsewhere = super::workspace(archive);
    let written = elsewhere.xtask(&["bundle", "solver", "-o", "out.rs"]).passes();
    assert_eq!(written.stdout, "");
    assert_eq!(elsewhere.read("out.rs"), printed.stdout);
    written.says(&format!("{} bytes", printed.stdout.len())).says("compiles, but was not run");
}

#[test]
fn the_users_work_is_never_overwritten() {
    let scratch = echo("echo");
    scratch.solver("other", "[[example]]\nname = 'other-kit'\npath = 'kit/main.rs'", ECHO);
    scratch.fixture("fixtures/other/one", "1\n", "1\n");
    for file in ["kit/main.rs", "kit/oracle.rs", "build.rs", "templates/solver.rs"] {
        scratch.write(&format!("crates/other/{file}"), "fn main() {}");
    }
    scratch.write("README.md", "fn main").write("docs/notes.txt", "").write("LICENSE", "terms");
    scratch.write("NOTES.txt", "Start with fn main.").write("common.rs", "pub fn shared() {}");
    scratch.write("draft.rs", "fn main() { let half =");
    scratch.write("crates/other/src/lib.rs", "pub fn solve() {}");
    scratch.write("crates/other/brute.rs", "fn main() { other::solve() }");
    scratch.write("apart/Cargo.toml", "").write("apart/src/main.rs", "fn main() {}");
    for (file, what) in [
        ("crates/echo/src/main.rs", "among the sources"),
        ("crates/other/src/main.rs", "among the sources"),
        ("docs/../crates/other/kit/oracle.rs", "among the sources"),
        ("crates/other/build.rs", "among the sources"),
        ("crates/other/templates/solver.rs", "no earlier bundle"),
        ("crates/other/Cargo.toml", "a manifest"),
        ("Cargo.toml", "a manifest"),
        ("fixtures/other/one.out", "a fixture"),
        ("README.md", "a doc"),
        ("docs/notes.txt", "a doc"),
        ("LICENSE", "no earlier bundle"),
        ("NOTES.txt", "no earlier bundle"),
        ("common.rs", "no earlier bundle"),
        ("draft.rs", "no earlier bundle"),
        ("crates/other/brute.rs", "no earlier bundle"),
        ("apart/src/main.rs", "no earlier bundle"),
    ] {
        let before = scratch.read(file);
        scratch.xtask(&["bundle", "crates/echo/", "--no-proof", "-o", file]).fails().says(what);
        assert_eq!(scratch.read(file), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_the_users_work() {
    use std::os::unix::fs::symlink;

    let (scratch, other_disk) = (echo("echo"), tempfile::tempdir().unwrap());
    scratch.fixture("fixtures/echo/one", "1\n", "1\n");
    symlink(other_disk.path(), scratch.path("fixtures/far")).unwrap();
    symlink(scratch.path("fixtures/echo/one.out"), scratch.path("near.rs")).unwrap();
    scratch.write("fixtures/far/one.out", "1\n");
    for file in ["fixtures/far/one.out", "near.rs"] {
        scratch.xtask(&["bundle", "echo", "--no-proof", "-o", file]).fails().says("a fixture");
        assert_eq!(scratch.read(file), "1\n");
    }
}

#[test]
fn a_bundle_that_has_become_a_solver_is_kept() {
    let scratch = echo("echo");
    scratch.solver("other", "", WITH_LIBRARY);
    let arguments = ["bundle", "echo", "--no-proof", "-o", "crates/other/src/main.rs"];
    scratch.xtask(&arguments).fails().says("among the sources");
}

#[test]
fn an_earlier_bundle_is_replaced() {
    let scratch = echo("echo");
    let plain = "fn main() {}\n";
    for (file, earlier) in [
        ("submission.rs", plain),
        ("sent/echo.txt", plain),
        ("crates/echo/submission.rs", plain),
        ("crates/echo/sent/first.rs", WITH_LIBRARY),
        ("crates/echo/src/submission.rs", WITH_LIBRARY),
        ("fixtures/echo/submission.rs", WITH_LIBRARY),
        ("crates/echo/src/../../../up.rs", plain),
    ] {
        scratch.write(file, earlier).xtask(&["bundle", "echo", "--no-proof", "-o", file]).passes();
        assert_eq!(scratch.read(file).trim(), ECHO.trim());
    }
}

#[test]
fn a_failed_test_writes_nothing() {
    let scratch = echo("echo");
    scratch.fixture("fixtures/echo/right", "1\n", "1\n").write("out.rs", "older");
    let fails = |reason: &str| {
        assert_eq!(scratch.xtask(&["bundle", "echo"]).fails().says(reason).stdout, "");
        scratch.xtask(&["bundle", "echo", "-o", "out.rs"]).fails();
        assert_eq!(scratch.read("out.rs"), "older");
    };
    scratch.write("fixtures/echo/invalid/taken.in", "good");
    fails("invalid/taken: wrong answer");
    scratch.write("fixtures/echo/invalid/taken.in", "bad").write("fixtures/echo/right.out", "2\n");
    fails("right: wrong answer");
    scratch.solver("echo", "", "fn main() { oops }");
    fails("cannot find value `oops`");

    scratch
        .xtask(&["bundle", "echo", "-o", "out.rs", "--no-proof"])
        .passes()
        .says("neither compiled nor run");
    assert_eq!(scratch.read("out.rs"), "fn main() { oops }\n");
}

#[test]
fn the_flag_names_the_compiler_and_else_the_variable() {
    let scratch = echo("echo");
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["bundle", "echo"]).env("RUSTC", "no-such-compiler");
    Outcome::of(&mut xtask).fails().says("no-such-compiler");
    Outcome::of(xtask.args(["--rustc", "rustc"])).passes().says("compiler: rustc 1.");
}

#[test]
fn several_binaries_and_no_telling_which() {
    let archive = "\n--- solver/Cargo.toml\n--- solver/src/bin/a.rs\n--- solver/src/bin/b.rs";
    super::workspace(archive).xtask(&["bundle", "solver"]).fails().says("several binaries");
}

#[test]
fn the_libraries_are_formatted_where_that_fits() {
    let scratch = super::workspace(include_str!(
        "../../../../crates/bundler/tests/bundles/cases/pruning.txt"
    ));
    let bundle =
        |flags: &[&str]| scratch.xtask(&[&["bundle", "solver", "--no-proof"], flags].concat());
    let (readable, compact) = (bundle(&["--readable"]).stdout, bundle(&["--compact"]).stdout);
    assert!(readable.lines().count() > compact.lines().count() && readable.len() > compact.len());
    assert_eq!(bundle(&[]).passes().stdout, readable);

    let limit = |bytes| format!("[mine]\neditions = ['2021']\nlimit = {bytes}");
    scratch.write("xtask/judges.toml", limit(readable.len()));
    assert_eq!(bundle(&["--judge", "mine"]).passes().stdout, readable);
    scratch.write("xtask/judges.toml", limit(readable.len() - 1));
    assert_eq!(bundle(&["--judge", "mine"]).passes().stdout, compact);
    bundle(&["--judge", "mine", "--readable"]).fails().says("over the judge's limit");
}
