//! How little of a problem's name a task needs.

use serde_json::json;

use crate::import::{hollow_workspace, import, page};
use crate::scratch::{Outcome, Scratch, ECHO};

#[test]
fn the_end_of_a_name_will_do_where_one_problem_fits() {
    let scratch = Scratch::new();
    for name in ["maze", "a-maze", "round-1-e", "round-1-z", "round-2-z", "poj2251"] {
        // The error names the manifest, and nothing is built.
        scratch.solver(name, "[package.metadata.limits]\nmistake = 1", "");
    }
    let means = |task, typed, name| {
        let said = scratch.xtask(&[task, typed]).fails().says("bad [package.metadata").stderr;
        assert!(said.replace('\\', "/").contains(&format!("/{name}/Cargo.toml")), "{said}");
    };
    for task in ["check", "stress", "bench", "bundle", "submit"] {
        means(task, "2-z", "round-2-z");
        scratch.xtask(&[task, "z"]).fails().says("several problems: round-1-z, round-2-z\n");
    }
    for (typed, name) in
        [("maze", "maze"), ("e", "round-1-e"), ("E", "round-1-e"), ("251", "poj2251")]
    {
        means("check", typed, name);
    }
    means("check", "crates/a-maze/", "a-maze");
    scratch.xtask(&["check", "round"]).fails().says("no problem is named `round`; there are:");
}

#[test]
fn of_several_the_latest_import_is_meant_but_never_submitted() {
    let scratch = hollow_workspace();
    scratch.write("template/solver.rs", ECHO).write("template/kit.rs", "fn main() {}");
    // A key of the user's own is no time of an import.
    scratch.solver("old-d", "[package.metadata.problem]\nimported-at = 'home'", ECHO);
    let tests = json!([{"input": "1", "output": "1"}]);
    for name in ["round-1-d", "round-3-d", "round-2-d", "round-4-a"] {
        import(&scratch, &[name], &page("D", json!({"tests": tests}))).passes();
    }
    scratch
        .xtask(&["check", "d"])
        .passes()
        .says("`d` means round-2-d")
        .gives("round-2-d/sample-1", "accepted");
    scratch.xtask(&["submit", "d"]).fails().says("several problems: old-d, round-1-d, round-2-d");
    let only = scratch.xtask(&["check", "old-d"]).stderr;
    assert!(!only.contains("means") && !only.contains("bad ["), "{only}");
}

#[test]
fn a_letter_that_only_the_title_has_counts_too() {
    let scratch = hollow_workspace();
    scratch.write("template/solver.rs", ECHO).write("template/kit.rs", "fn main() {}");
    let tests = json!([{"input": "1", "output": "1"}]);
    for (name, title) in
        [("round-1-d", "D. Old"), ("p1443", "D - Horse"), ("lake", "Problem D: Lake")]
    {
        import(&scratch, &[name], &page("D", json!({"name": title, "tests": tests}))).passes();
        scratch.xtask(&["check", "d"]).passes().gives(&format!("{name}/sample-1"), "accepted");
    }
    scratch.xtask(&["submit", "d"]).fails().says("several problems: lake, p1443, round-1-d");
}

#[test]
fn no_name_is_needed_in_a_problems_folders() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("fixtures/echo/a", "1", "1");
    scratch.solver("echo-2", "", "broken").write("xtask/judges.toml", "a.editions = ['2021']");
    let run = |folder, args: &[&str]| {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        Outcome::of(xtask.current_dir(scratch.path(folder)).args(args))
    };
    for folder in ["crates/echo", "crates/echo/src", "fixtures/echo"] {
        run(folder, &["check"]).passes().gives("echo/a", "accepted");
    }
    run("crates/echo", &["bench"]).passes().says("| echo/a ");
    run("crates/echo", &["stress"]).fails().says("echo has no generator");
    run("crates/echo", &["bundle", "--no-proof"]).passes().says("read_to_string");
    run("crates/echo", &["submit", "--judge", "a"]).passes().says("echo.rs into");
    run("crates/echo", &["check", "2"]).fails().gives("echo-2", "compile error");
    run("crates", &["check"]).fails().says("name a problem").says("echo, echo-2");
}
