//! A bundle is built as its judge would build it.

use super::echo;
use crate::scratch::ECHO;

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
    let over = bundle(&["mine"]).fails().says("over the judge's limit of 100").says("bytes  tools");
    assert_eq!(over.stdout, "");
    scratch.write("xtask/judges.toml", "[mine]\neditions = ['2021']\nlimt = 100");
    bundle(&["mine"]).fails().says("unknown field `limt`");
}

#[test]
fn a_compile_error_is_told_before_the_size() {
    let scratch = echo("echo");
    scratch.solver("echo", "", "fn main() { oops }");
    scratch.write("xtask/judges.toml", "[mine]\neditions = ['2021']\nlimit = 10");
    scratch.xtask(&["bundle", "echo", "--judge", "mine"]).fails().says("cannot find value `oops`");
}

#[test]
fn the_judges_cfg_flags_are_set() {
    let scratch = echo("echo");
    scratch.solver("echo", "", "fn main() { #[cfg(ONLINE_JUDGE)] let _: u32 = \"broken\"; }");
    scratch.xtask(&["bundle", "echo", "--judge", "codeforces"]).fails().says("mismatched types");
    scratch.xtask(&["bundle", "echo", "--judge", "kattis"]).passes();
}

#[test]
fn a_call_that_is_too_new_for_the_judge_is_refused() {
    let archive = "
--- solver/Cargo.toml
[dependencies]
tools.path = '../tools'
--- solver/src/main.rs
#![allow(warnings, clippy::all)]
fn main() { println!(\"{}\", tools::is_even(4)); }
--- tools/Cargo.toml
--- tools/src/lib.rs
pub fn is_even(n: u32) -> bool { Some(n).is_none_or(|n| n % 2 == 0) }
pub fn unused(n: u32) -> bool { n.is_multiple_of(2) }";
    // Versions that nobody's rustup has, so that the usual compiler is used.
    let judges = "old = { editions = ['2021'], rust = '1.81.9' }
                  new = { editions = ['2021'], rust = '1.82.9' }";
    let scratch = super::workspace(archive);
    scratch.write("xtask/judges.toml", judges);
    let bundle = |judge| scratch.xtask(&["bundle", "solver", "--judge", judge]);
    assert_eq!(bundle("old").fails().says("needs Rust 1.82").says("is_none_or").stdout, "");
    bundle("new").passes().says("new has 1.82.9").says("`rustup toolchain install 1.82.9`");
}

#[test]
fn a_call_that_needs_a_newer_prelude_is_refused() {
    let scratch = echo("echo");
    let judges = "old = { editions = ['2021'], rust = '1.79.9' }
                  new = { editions = ['2021'], rust = '1.80.9' }";
    scratch.write("xtask/judges.toml", judges);
    let bundle = |judge, body: &str| {
        scratch.solver("echo", "", &format!("fn main() {{ {body}; }}"));
        scratch.xtask(&["bundle", "echo", "--judge", judge])
    };
    bundle("old", "size_of::<u8>()").fails().says("Rust 1.80").says("use std::mem::size_of;");
    bundle("old", "dbg!(align_of_val(&1))").fails().says("use std::mem::align_of_val;");
    bundle("new", "size_of::<u8>()").passes();
    for body in [
        "std::mem::size_of::<u8>()",
        "use std::mem::{size_of}; size_of::<u8>()",
        "use std::mem::*; size_of::<u8>()",
        "let size_of = |set: u8| set; size_of(1)",
    ] {
        bundle("old", body).passes();
    }
}

#[cfg(unix)]
#[test]
fn the_judges_compiler_is_taken_from_rustup() {
    use std::env;

    use super::script;
    use crate::scratch::Outcome;

    let scratch = echo("echo");
    let old = r#"[ "$1" = -vV ] || exec rustc "$@"
        rustc -vV | sed 's/^release: .*/release: 1.75.0/'"#;
    let old = script(&scratch, "old/rustc", old);
    let rustup = format!(
        r#"case "$*" in
            "toolchain list") printf 'broken\nmine (default)\n' ;;
            "which --toolchain mine rustc") echo '{}' ;;
            *) exit 1 ;;
        esac"#,
        old.display()
    );
    script(&scratch, "bin/rustup", &rustup);
    let path = format!("{}:{}", scratch.path("bin").display(), env::var("PATH").unwrap());
    let bundle = |judge| {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(["bundle", "echo", "--judge", judge]).env("PATH", &path).env_remove("RUSTC");
        Outcome::of(&mut xtask).passes()
    };
    bundle("cses").says("compiler: rustc 1.75.0, as on cses");
    assert!(!bundle("dmoj").stderr.contains("1.75.0"));
}

#[test]
fn an_imported_problem_has_its_own_judge_if_that_takes_rust() {
    let scratch = echo("echo");
    let bundle = |url: &str, flags: &[&str]| {
        scratch.solver("echo", &format!("[package.metadata.problem]\nurl = '{url}'"), ECHO);
        let made = scratch.xtask(&[&["bundle", "echo", "--no-proof"], flags].concat()).passes();
        made.stderr.lines().next().unwrap().split_once("edition ").unwrap().1.to_owned()
    };
    let atcoder = "https://atcoder.jp/contests/abc096/tasks/abc096_c";
    assert_eq!(bundle(atcoder, &[]), "2024, for atcoder");
    assert_eq!(bundle(atcoder, &["--judge", "cses"]), "2021, for cses");
    assert_eq!(bundle(atcoder, &["--no-judge"]), "2021");
    assert_eq!(bundle("https://Open.Kattis.com:443/problems/ads", &[]), "2021, for kattis");
    assert_eq!(bundle("https://notatcoder.jp/atcoder.jp", &[]), "2021");
    scratch.write("xtask/judges.toml", "[poj]\neditions = []\nsites = ['poj.org']");
    assert_eq!(bundle("http://poj.org/problem?id=2251", &[]), "2021");
}
