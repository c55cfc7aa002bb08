//! docs/interactive.md, followed with the very code that it shows.

use std::fs;

use itertools::Itertools;

use crate::scratch::{repository, Scratch, ECHO};

#[test]
fn a_hidden_maze_is_checked_stressed_and_bundled() {
    let page = fs::read_to_string(repository().join("docs/interactive.md")).unwrap();
    let blocks = |kind| page.split(kind).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let (kit, solver, bug) = blocks("```rust\n").collect_tuple().unwrap();
    let (maze, finding) = blocks("```text\n").collect_tuple().unwrap();
    let scratch = Scratch::with_libraries();
    let run = |command: &str| {
        assert!(page.contains(&format!("cargo xtask {command}\n")), "{command} is not shown");
        scratch.xtask(&command.split(' ').collect_vec())
    };
    let (main, manifest) = ("crates/fog/src/main.rs", "crates/fog/Cargo.toml");

    run("new fog").passes();
    let table = blocks("```toml\n").last().unwrap();
    let old_table = "[package.metadata.judge]\ncompare = \"tokens\"\n";
    scratch.write(manifest, scratch.read(manifest).replace(old_table, table));
    scratch.write("crates/fog/kit/main.rs", kit).write(main, solver);
    scratch.write("fixtures/fog/sample.in", maze);
    fs::remove_file(scratch.path("fixtures/fog/sample.out")).unwrap();
    run("check fog").passes().gives("fog/sample", "accepted");
    run("stress fog --cases 200").passes();

    scratch.write(main, solver.replace("at = earlier;", bug));
    run("stress fog --seed 1").fails().says(finding);
    run("check fog").fails().gives("fog/stress-1", "wrong answer");

    scratch.write(main, solver);
    run("bundle fog -o submission.rs").passes().says("2 of 2 fixtures");
}

#[test]
fn a_problem_with_no_interactor_is_only_compiled() {
    let scratch = Scratch::new();
    scratch.solver("p", "[package.metadata.judge]\ninteractive = true", ECHO);
    for task in ["check", "stress"] {
        scratch.xtask(&[task, "p"]).fails().says("needs an `interactor`");
    }
    scratch.xtask(&["bench", "p"]).fails().says("cannot be timed");
    scratch.xtask(&["check-all"]).passes().gives("p", "skipped");
}

#[test]
fn a_kits_interactor_that_is_unused_or_panics_is_blamed() {
    let kit = r#"fn main() {
        stresskit::Kit::new(|_| "maze".into()).interactor(|_, _| panic!("lost")).run()
    }"#;
    let scratch = Scratch::new();
    scratch.solver_with_kit("p", "", ECHO, kit);
    scratch.xtask(&["stress", "p"]).fails().says("set `interactor = \"kit\"`");
    scratch.solver_with_kit("p", "[package.metadata.judge]\ninteractor = 'kit'", ECHO, kit);
    scratch.xtask(&["stress", "p"]).fails().says("interactor failed, not the solver").says("lost");
    assert!(!scratch.path("fixtures").exists());
    scratch.write("fixtures/p/a.in", "");
    scratch.xtask(&["check-all"]).fails().gives("p/a", "interactor failed");
}
