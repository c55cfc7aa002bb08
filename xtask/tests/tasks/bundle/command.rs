//! The command: its streams and files, its two forms, and the test on fixtures.

use super::echo;
use crate::scratch::Outcome;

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
fn a_failed_test_writes_nothing() {
    let scratch = echo("echo");
    scratch.fixture("fixtures/echo/right", "1\n", "1\n");
    scratch.xtask(&["bundle", "echo", "--no-proof", "-o", "out.rs"]).passes();
    let older = scratch.read("out.rs");
    let fails = |reason: &str| {
        scratch.xtask(&["bundle", "echo", "-o", "out.rs"]).fails().says(reason);
        assert_eq!(scratch.read("out.rs"), older);
    };
    scratch.write("fixtures/echo/right.out", "2\n");
    fails("right: wrong answer");
    scratch.solver("echo", "", "fn main() { oops }");
    fails("cannot find value `oops`");
    assert_eq!(scratch.xtask(&["bundle", "echo"]).fails().stdout, "");

    scratch.solver("echo", "", "fn main() {}");
    scratch
        .xtask(&["bundle", "echo", "-o", "out.rs", "--no-proof"])
        .passes()
        .says("neither compiled nor run");
    assert!(scratch.read("out.rs").starts_with("fn main() {}\n"));
}

#[test]
fn only_the_cargo_build_must_refuse_the_invalid_fixtures() {
    let scratch = echo("echo");
    scratch.write("fixtures/echo/invalid/taken.in", "good");
    scratch.xtask(&["bundle", "echo"]).passes().says("has no valid fixture");
    scratch.fixture("fixtures/echo/right", "1\n", "1\n");
    scratch.xtask(&["bundle", "echo"]).passes().says("passes 1 of 1 fixtures");
    scratch.xtask(&["check", "echo"]).fails().gives("echo/invalid/taken", "wrong answer");
}

#[test]
fn the_flag_names_the_compiler_and_else_the_variable() {
    let scratch = echo("echo");
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["bundle", "echo"]).env("RUSTC", "no-such-compiler");
    Outcome::of(&mut xtask).fails().says("no-such-compiler");
    xtask.env("RUSTC", "rustc");
    Outcome::of(&mut xtask).passes().says("compiler: rustc 1.");
    Outcome::of(xtask.args(["--rustc", "no-such-compiler"])).fails().says("no-such-compiler");
}

#[test]
fn several_binaries_and_no_telling_which() {
    let archive = "\n--- solver/Cargo.toml\n--- solver/src/bin/a.rs\n--- solver/src/bin/b.rs";
    super::workspace(archive).xtask(&["bundle", "solver"]).fails().says("several binaries");
}

#[test]
fn white_space_goes_only_if_that_is_asked_for_or_the_judge_needs_it() {
    let scratch = super::workspace(include_str!(
        "../../../../crates/bundler/tests/bundles/cases/pruning.txt"
    ));
    let bundle =
        |flags: &[&str]| scratch.xtask(&[&["bundle", "solver", "--no-proof"], flags].concat());
    let (readable, compact) = (bundle(&[]).passes().stdout, bundle(&["--compact"]).stdout);
    let code = |file: &str| file.split("Checksum").next().unwrap().replace(char::is_whitespace, "");
    assert!(readable.len() > compact.len());
    assert_eq!(code(&readable), code(&compact));

    let with_limit = |limit: usize, counts: &str| {
        let judge = format!("[mine]\neditions = ['2021']\nlimit = {limit}\ncounts = '{counts}'");
        scratch.write("xtask/judges.toml", judge);
        bundle(&["--judge", "mine"]).passes()
    };
    assert_eq!(with_limit(readable.len(), "bytes").stdout, readable);
    assert_eq!(with_limit(readable.len(), "pasted-characters").stdout, compact);
    let tight = with_limit(readable.len() - 1, "bytes").says("the libraries are compact, since");
    assert_eq!(tight.stdout, compact);
    bundle(&["--judge", "mine", "--readable"]).fails().says("over the judge's limit");
}
