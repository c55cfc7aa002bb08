//! docs/tutorial.md, followed with the very code that it shows.

use std::fs;

use itertools::Itertools;

use crate::scratch::{repository, Scratch};

#[test]
fn it_leads_from_an_import_to_a_submission() {
    let read = |file| fs::read_to_string(repository().join(file)).unwrap();
    let page = read("docs/tutorial.md");
    let blocks = page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let (solver, kit, bug) = blocks.collect_tuple().unwrap();
    let scratch = Scratch::with_libraries();
    let run = |command: &str| {
        assert!(page.contains(&format!("cargo xtask {command}\n")), "{command} is not shown");
        scratch.xtask(&command.split(' ').collect_vec())
    };
    let (main, manifest) = ("crates/way-out/src/main.rs", "crates/way-out/Cargo.toml");

    for file in ["docs/tutorial.json", "xtask/judges.toml"] {
        scratch.write(file, read(file));
    }
    run("new way-out --from docs/tutorial.json").passes();
    scratch.write(main, solver);
    run("check way-out").fails().gives("way-out/sample-1", "wrong answer").says("1 passed");

    scratch.write("crates/way-out/kit/main.rs", kit);
    scratch.write(manifest, scratch.read(manifest).replace("\"tokens\"", "\"kit\""));
    run("check way-out").passes();
    run("stress way-out").passes();

    let right = solver.lines().find(|line| line.contains("match ")).unwrap();
    scratch.write(main, solver.replace(right, bug));
    run("stress way-out --seed 1").fails().says("runs into a wall").says("stress-1.in");
    scratch.write(main, solver);
    run("check way-out").passes().says("3 passed");

    run("bundle way-out --judge codeforces -o submission.rs").passes().says("3 of 3 fixtures");
}
