//! The command: its streams and files, the proof, and the judges.

use crate::scratch::{Outcome, Scratch, ECHO};

fn echo(name: &str) -> Scratch {
    let scratch = super::workspace("");
    scratch.solver(name, "", ECHO);
    scratch
}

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
fn a_source_file_is_never_overwritten() {
    let scratch = echo("echo");
    let main = "crates/echo/src/main.rs";
    scratch.xtask(&["bundle", "crates/echo/", "-o", main]).fails().says("among the sources");
    assert_eq!(scratch.read(main), ECHO);
}

#[test]
fn a_failed_proof_writes_nothing() {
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
fn the_proof_uses_the_compiler_that_rustc_names() {
    let scratch = echo("echo");
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["bundle", "echo"]).env("RUSTC", "no-such-compiler");
    Outcome::of(&mut xtask).fails().says("no-such-compiler");
}

#[test]
fn a_judge_with_no_rust_names_one_that_has_the_problem() {
    for (judge, problem, advice) in [
        ("POJ", "poj2251", "Kattis, as `dungeon`"),
        ("usaco", "bucket-brigade", "Luogu, as P1699"),
        ("uva", "uva784", "names no other judge"),
    ] {
        echo(problem)
            .xtask(&["bundle", problem, "--judge", judge])
            .fails()
            .says("takes no Rust")
            .says(advice);
    }
}

#[test]
fn judges_come_from_a_file_that_the_user_edits() {
    let scratch = super::workspace(include_str!(
        "../../../../crates/bundler/tests/bundles/cases/pruning.txt"
    ));
    let bundle = |flags: &[&str]| {
        scratch.xtask(&[&["bundle", "solver", "--no-proof", "--judge"], flags].concat())
    };
    bundle(&["luogu"]).passes().says("edition 2024");
    bundle(&["codeforces"]).passes().says("edition 2021");
    bundle(&["cses", "--edition", "2024"]).fails().says("offers edition 2021, not 2024");
    bundle(&["mine"]).fails().says("no judge is named `mine`").says("kattis");

    scratch.write("xtask/judges.toml", "[mine]\neditions = ['2021']\nlimit = 100");
    let over = bundle(&["mine"])
        .fails()
        .says("over the judge's limit of 100")
        .says("bytes  tools (board ");
    assert_eq!(over.stdout, "");
    scratch.write("xtask/judges.toml", "[mine]\neditions = ['2021']\nlimt = 100");
    bundle(&["mine"]).fails().says("unknown field `limt`");
}

#[test]
fn several_binaries_and_no_telling_which() {
    let archive = "\n--- solver/Cargo.toml\n--- solver/src/bin/a.rs\n--- solver/src/bin/b.rs";
    super::workspace(archive).xtask(&["bundle", "solver"]).fails().says("several binaries");
}
