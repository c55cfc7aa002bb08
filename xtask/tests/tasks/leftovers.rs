//! However xtask ends, it leaves no process and no scratch folder behind.

use std::fs;
use std::process::{Child, Command, Stdio};

use crate::scratch::{wait_until, Scratch, ECHO};
use crate::verdicts::{rogue, CHECK, ROGUE};

/// xtask, with `temporary/` as its folder for temporary files.
fn xtask(scratch: &Scratch, args: &[&str]) -> Command {
    fs::create_dir_all(scratch.path("temporary")).unwrap();
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(args).env("TMPDIR", scratch.path("temporary"));
    xtask
}

fn temporary_entries(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("temporary")).unwrap().count()
}

fn terminate(mut xtask: Child) {
    let kill = format!("kill -TERM {}", xtask.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(xtask.wait().unwrap().code(), None, "it should die of the signal");
}

/// The process whose id is in the file `pid`.
fn assert_dies(scratch: &Scratch) {
    let stat = format!("/proc/{}/stat", scratch.read("pid"));
    let is_dead = || fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z "));
    wait_until("the process dies", is_dead);
    fs::remove_file(scratch.path("pid")).unwrap();
}

#[test]
fn a_solvers_children_and_a_bundles_folder_go() {
    let scratch = rogue("time-ms = 30000");
    scratch.fixture("cases/a", "spawn", "").xtask(CHECK).passes();
    assert_dies(&scratch);

    scratch.fixture("fixtures/rogue/a", "spawn and hang", "");
    let bundling = xtask(&scratch, &["bundle", "rogue"]).spawn().unwrap();
    wait_until("the bundle runs", || scratch.path("pid").exists());
    assert!(temporary_entries(&scratch) > 0);
    terminate(bundling);
    assert_eq!(temporary_entries(&scratch), 0);
    assert_dies(&scratch);

    scratch.solver("rogue", "[package.metadata.limits]\ntime-ms = 1000", ROGUE);
    scratch.xtask(&["check", "rogue"]).fails().gives("rogue/a", "time limit");
    assert_dies(&scratch);
}

#[test]
fn a_hanging_oracle_goes() {
    let kit = r#"
        fn oracle(_: &str) -> String {
            std::fs::write("pid.new", std::process::id().to_string()).unwrap();
            std::fs::rename("pid.new", "pid").unwrap();
            loop { std::thread::park() }
        }

        fn main() { stresskit::main(|_| String::new(), oracle, &[]) }"#;
    let scratch = Scratch::new();
    scratch.solver_with_kit("echo", "", ECHO, kit);
    let stressing = xtask(&scratch, &["stress", "echo"]).spawn().unwrap();
    wait_until("the oracle starts", || scratch.path("pid").exists());
    terminate(stressing);
    assert_dies(&scratch);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).zip("a.zip", &[("1.in", "1"), ("1.out", "1")]);
    let (_, closed) = std::io::pipe().unwrap();
    let mut check = xtask(&scratch, &["check", "echo", "--fixtures", "a.zip"]);
    let output = check.stdout(closed).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (None, ""));
    assert_eq!(temporary_entries(&scratch), 0);
}
