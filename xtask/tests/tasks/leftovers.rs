//! However xtask ends, it leaves no process and no scratch folder behind.

use std::fs;
use std::process::{Child, Command, Stdio};

use crate::scratch::{wait_until, Outcome, Scratch, ECHO};
use crate::verdicts::rogue;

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
fn a_signal_takes_a_solvers_children_and_a_scratch_folder() {
    let scratch = rogue("time-ms = 30000");
    scratch.zip("a.zip", &[("1.in", "spawn and hang"), ("1.out", "")]);
    let checking = xtask(&scratch, &["check", "rogue", "--fixtures", "a.zip"]).spawn().unwrap();
    wait_until("the solver runs", || scratch.path("pid").exists());
    assert!(temporary_entries(&scratch) > 0);
    terminate(checking);
    assert_eq!(temporary_entries(&scratch), 0);
    assert_dies(&scratch);
}

#[test]
fn a_hanging_oracle_or_solver_goes_even_after_sigkill() {
    let hang = r#"
        fn hang_if(part: &str) {
            if std::env::var("HANGS").unwrap() == part {
                std::fs::write("pid.new", std::process::id().to_string()).unwrap();
                std::fs::rename("pid.new", "pid").unwrap();
                std::thread::sleep(std::time::Duration::from_secs(100));
            }
        }"#;
    let solver = format!(r#"{hang} fn main() {{ hang_if("solver") }}"#);
    let oracle = r#"|_| { hang_if("oracle"); String::new() }"#;
    let kit = format!("{hang} fn main() {{ stresskit::main(|_| String::new(), {oracle}, &[]) }}");
    let scratch = Scratch::new();
    scratch.solver_with_kit("p", "[package.metadata.limits]\ntime-ms = 100000", &solver, &kit);
    for part in ["oracle", "solver"] {
        let mut stressing = xtask(&scratch, &["stress", "p"]).env("HANGS", part).spawn().unwrap();
        wait_until("it hangs", || scratch.path("pid").exists());
        stressing.kill().unwrap();
        stressing.wait().unwrap();
        assert_dies(&scratch);
    }
}

#[test]
fn a_temporary_folder_that_takes_no_more_is_named() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).fixture("cases/a", &"1\n".repeat(5000), &"1\n".repeat(5000));
    let check = ["check", "echo", "--fixtures", "cases"];
    scratch.xtask(&check).passes();
    // A limit on the size of files fails writes as a full disk does, and needs no superuser.
    let mut limited = scratch.command("sh");
    limited.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 4; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_xtask"),
    ]);
    let outcome = Outcome::of(limited.args(check)).fails().says("the temporary folder");
    assert_eq!(outcome.stdout, "", "no verdict is due");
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
