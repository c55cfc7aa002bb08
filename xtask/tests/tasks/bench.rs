//! `cargo xtask bench`: what it runs and what it refuses to time. No test looks at a speed.

use std::fs;

use crate::scratch::{Outcome, Scratch, ECHO};

const KIT: &str = r#"
    fn main() {
        let megabytes: stresskit::Workload = ("lines", |_, scale| "1\n".repeat(scale << 19));
        stresskit::main(|_| String::new(), str::to_owned, &[megabytes]);
    }"#;

const PLAIN: &str = r#"
    fn main() {
        assert_eq!(std::env::args().nth(1).unwrap(), "echo");
        std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
    }"#;

/// The cells of the table's row for `workload`, after its name.
#[track_caller]
fn row<'a>(outcome: &'a Outcome, workload: &str) -> Vec<&'a str> {
    let line = outcome.stdout.lines().find(|line| line.starts_with(&format!("| {workload} ")));
    line.expect(&outcome.stdout).split_terminator('|').skip(2).map(str::trim).collect()
}

#[test]
fn workloads_are_timed_beside_the_baseline() {
    let scratch = Scratch::new();
    scratch.solver_with_kit("echo", "[package.metadata.bench]\nbaseline = 'echo.cpp'", ECHO, KIT);
    scratch.write("crates/echo/echo.cpp", "");

    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    let alone = Outcome::of(xtask.args(["bench", "--scale", "2"]).env("CXX", "no-such-compiler"));
    let alone = alone.passes().says("no C++ compiler");
    assert!(matches!(row(&alone, "echo/lines")[..], ["2.0", _, _]), "{}", alone.stdout);

    // A stand-in for the compiler, so that this runs where there is none.
    let compiler = r#"
        fn main() {
            let args: Vec<_> = std::env::args().skip(1).collect();
            assert!(args[..3] == ["-O2", "-std=c++17", "-o"] && args[4].ends_with("echo.cpp"));
            let solver = std::env::current_exe().unwrap().with_file_name("echo");
            std::fs::copy(solver.with_extension(std::env::consts::EXE_EXTENSION), &args[3]).unwrap();
        }"#;
    scratch.write("compiler.rs", compiler).write("echo.rs", ECHO);
    for source in ["compiler.rs", "echo.rs"] {
        Outcome::of(scratch.command("rustc").arg(source)).passes();
    }
    let compiler = scratch.path("compiler").with_extension(std::env::consts::EXE_EXTENSION);
    let beside = Outcome::of(xtask.env("CXX", compiler)).passes().says("echo: geometric mean");
    assert!(matches!(row(&beside, "echo/lines")[..], [.., ratio, "C++"] if ratio.ends_with('x')));
}

#[test]
fn a_library_has_each_workload_timed_on_its_example() {
    let scratch = Scratch::new();
    let kit = KIT
        .replace("lines", "echo-lines")
        .replace("[megabytes]", "[megabytes, (\"stray\", megabytes.1)]");
    let table = "[package.metadata.bench]\nbaseline-for.echo = 'plain.rs'";
    scratch.solver_with_kit("shelf", table, "", &kit);
    scratch.write("crates/shelf/plain.rs", PLAIN);
    fs::remove_file(scratch.path("crates/shelf/src/main.rs")).unwrap();
    scratch.write("crates/shelf/src/lib.rs", "");
    scratch.xtask(&["bench"]).fails().says("names \"echo\", which is no example");

    scratch.write("crates/shelf/examples/echo.rs", ECHO);
    scratch.write("crates/shelf/examples/e.rs", "fn main() { panic!() }");
    let outcome = scratch
        .xtask(&["bench", "shelf"])
        .fails()
        .says("`stray` starts with the name of no example");
    assert!(matches!(row(&outcome, "shelf/echo-lines")[..], ["1.0", .., "plain Rust"]));
}

#[test]
fn fixtures_stand_in_for_workloads_and_wrong_answers_get_no_figure() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).xtask(&["bench"]).fails().says("neither workloads nor");
    scratch.fixture("fixtures/echo/a", "1\n", "1\n").write("fixtures/echo/invalid/b.in", "bad");
    scratch.xtask(&["bench", "echo"]).passes().says("timed on its fixtures").says("| echo/a ");

    #[cfg(unix)]
    {
        let against = |command| scratch.xtask(&["bench", "echo", "--against", command]);
        against("cat").passes().says("geometric mean");
        assert_eq!(against("echo 2").fails().says("the answers differ").stdout, "");
        against("false").fails().says("the baseline failed");
    }

    scratch.fixture("fixtures/echo/c", "1\n", "2\n");
    let outcome = scratch.xtask(&["bench"]).fails().says("echo/c: wrong answer").says("| echo/a ");
    assert!(!outcome.stdout.contains("echo/c"));
}
