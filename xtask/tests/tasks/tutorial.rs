//! docs/tutorial.md and the templates, beside the real libraries. They are one test, so that those
//! are built once.

use std::fs;

use itertools::Itertools;
use serde_json::json;

use crate::import::{import, page};
use crate::scratch::{repository, Outcome, Scratch};

#[test]
fn what_new_writes_works_with_the_real_libraries() {
    let scratch = Scratch::with_libraries();
    use_the_maze(&scratch);
    solve_an_import_with_a_file_and_a_stream(&scratch);
    follow_the_tutorial(&scratch);
    use_unsafe_and_an_allocator(&scratch);

    // The solver of edition 2015 is only compiled.
    scratch.write("judges.toml", "old = { editions = ['2015'], sites = ['example.org'] }");
    import(&scratch, &["old"], &page("B", json!({}))).passes();
    let cargo = |line: &str| Outcome::of(scratch.command(env!("CARGO")).args(line.split(' ')));
    cargo("fmt -p cf-1A -p old --check").passes();
    cargo("clippy --locked -p cf-1A -p old --bins --examples --no-deps -- -D warnings").passes();
}

fn use_the_maze(scratch: &Scratch) {
    scratch.xtask(&["new", "cf-1A"]).passes().says("cargo xtask stress cf-1A");
    scratch.xtask(&["check-all"]).passes().gives("cf-1A/sample", "accepted");
    scratch.xtask(&["stress", "cf-1A", "--cases", "50", "--seed", "1"]).passes();

    // A sample of the user's own needs no `--accept`, nor a final line end.
    scratch.fixture("fixtures/cf-1A/sample", "1 2\nSE", "1");
    scratch.xtask(&["check", "cf-1A"]).passes();
}

fn solve_an_import_with_a_file_and_a_stream(scratch: &Scratch) {
    let file = json!({"type": "file", "fileName": "in 'PROBLEM'.txt"});
    let changes = json!({"url": "https://atcoder.jp/contests/a/tasks/a", "input": file});
    import(scratch, &["double"], &page("A", changes)).passes();
    let empty = scratch.read("crates/double/src/main.rs");
    assert!(empty.contains(r#""in 'PROBLEM'.txt", "-", solve"#), "{empty}");
    let double = r#"writeln!(_out, "{}", 2 * _input.read::<u32>()?)"#;
    scratch.write("crates/double/src/main.rs", empty.replace("Ok(())", double));
    scratch.xtask(&["check", "double"]).passes();
}

/// With the line that the changelog gives for an allocator.
fn use_unsafe_and_an_allocator(scratch: &Scratch) {
    let changelog = fs::read_to_string(repository().join("CHANGELOG.md")).unwrap();
    let row = changelog.lines().find(|line| line.contains("global_allocator")).unwrap();
    let line = row.split('`').find(|code| code.starts_with("gridcore = ")).unwrap();
    let solver = r#"
        #[global_allocator]
        static OWN: std::alloc::System = std::alloc::System;
        fn main() -> std::process::ExitCode {
            gridcore::run("own", |input, out| {
                let number = input.read::<u32>()?;
                writeln!(out, "{}", unsafe { number.checked_mul(2).unwrap_unchecked() })
            })
        }"#;
    import(scratch, &["own"], &page("C", json!({"url": "atcoder.jp/c"}))).passes();
    let manifest = "crates/own/Cargo.toml";
    scratch.write(manifest, scratch.read(manifest).replace("gridcore.workspace = true", line));
    scratch.write("crates/own/src/main.rs", solver).xtask(&["check", "own"]).passes();
    scratch.xtask(&["submit", "own"]).passes();
}

/// The tutorial's solver, its kit, and the line with a bug.
pub fn code_blocks() -> [&'static str; 3] {
    let rests = include_str!("../../../docs/tutorial.md").split("```rust\n").skip(1);
    rests.map(|rest| rest.split_once("```").unwrap().0).collect_array().unwrap()
}

/// With the very code and commands that it shows.
fn follow_the_tutorial(scratch: &Scratch) {
    let read = |file| fs::read_to_string(repository().join(file)).unwrap();
    let page = read("docs/tutorial.md");
    let [solver, kit, bug] = code_blocks();
    let run = |command: &str| {
        assert!(page.contains(&format!("cargo xtask {command}\n")), "{command} is not shown");
        scratch.xtask(&command.split(' ').collect_vec())
    };
    let (main, manifest) = ("crates/way-out/src/main.rs", "crates/way-out/Cargo.toml");

    scratch.write("docs/tutorial.json", read("docs/tutorial.json"));
    run("new way-out --from docs/tutorial.json").passes();
    scratch.write(main, solver);
    run("check way-out").fails().gives("way-out/sample-1", "wrong answer").says("1 passed");

    scratch.write("crates/way-out/kit/main.rs", kit);
    scratch.write(manifest, scratch.read(manifest).replace("\"tokens\"", "\"kit\""));
    run("check way-out").passes();
    run("stress way-out").passes();

    let right = solver.lines().find(|line| line.contains("match ")).unwrap();
    scratch.write(main, solver.replace(right, bug));
    run("stress way-out --seed 1")
        .fails()
        .says("step 1, 'L' from [1, 1], runs into a wall")
        .says("stress-1.in");
    scratch.write(main, solver);
    run("check way-out").passes().says("3 passed");

    run("submit way-out --judge codeforces").passes().says("3 of 3 fixtures").says("Paste ");
}
