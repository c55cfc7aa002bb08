//! The `main` that all solvers share, on a real binary: arguments, streams and exit statuses.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const INPUT: &str = "1 2 3\nS#E\n...\n\n1 1 4\nS.#E\n\n0 0 0\n";
const ANSWERS: &str = "Escaped in 4 minute(s).\nTrapped!\n";

#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn outcome(status: i32, stdout: &str, stderr: &str) -> Outcome {
    Outcome { status, stdout: stdout.into(), stderr: stderr.into() }
}

fn solver(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_poj2251"));
    command.args(args).env_remove("NO_COLOR").stdout(Stdio::piped());
    command
}

fn run(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The solver may end before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    outcome(output.status.code().unwrap(), &text(output.stdout), &text(output.stderr))
}

#[test]
fn the_input_is_a_file_or_standard_input() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/two dungeons.in");
    std::fs::write(file, INPUT).unwrap();
    assert_eq!(run(&mut solver(&[file]), ""), outcome(0, ANSWERS, ""));
    assert_eq!(run(&mut solver(&[]), INPUT), outcome(0, ANSWERS, ""));
    assert_eq!(run(&mut solver(&["-"]), INPUT), outcome(0, ANSWERS, ""));

    let Outcome { status, stderr, .. } = run(&mut solver(&["nowhere.in"]), INPUT);
    assert!(status == 1 && stderr.starts_with("poj2251: cannot read \"nowhere.in\""), "{stderr}");
}

#[test]
fn help_succeeds_and_a_wrong_command_line_gives_status_2() {
    let Outcome { status, stdout, .. } = run(&mut solver(&["--help"]), "");
    assert!(status == 0 && stdout.starts_with("usage: poj2251 [--show] [FILE]\n"), "{stdout}");
    for args in [&["--fast"][..], &["a.in", "b.in"]] {
        let Outcome { status, stdout, stderr } = run(&mut solver(args), INPUT);
        assert!(status == 2 && stdout.is_empty() && stderr.contains("usage:"), "{stderr}");
    }
}

#[test]
fn show_draws_the_route_or_what_can_be_reached() {
    let shown = "Escaped in 4 minute(s).\nS#E\n***\n\nTrapped!\nSo#E\n\n";
    assert_eq!(run(&mut solver(&["--show"]), INPUT), outcome(0, shown, ""));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = solver(&[]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(INPUT.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn any_other_failed_write_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let Outcome { status, stderr, .. } = run(solver(&[]).stdout(full), INPUT);
    assert!(status == 1 && stderr.starts_with("poj2251: cannot write the answer"), "{stderr}");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_data_and_running_out_is_an_error() {
    let capped = |input: &str| {
        let script = ["-c", "ulimit -v 32768; exec \"$0\"", env!("CARGO_BIN_EXE_poj2251")];
        run(Command::new("sh").args(script).stdout(Stdio::piped()), input)
    };
    let message = "poj2251: line 1: found the end of the input, expected another row\n";
    assert_eq!(capped("1000 1000 1000\n"), outcome(1, "", message));

    let shaft = format!("1 1 2\nSE\n1 5000002 1\nS\n{}E\n", ".\n".repeat(5_000_000));
    let Outcome { status, stdout, stderr } = capped(&shaft);
    assert_eq!((status, &*stdout), (1, "Escaped in 1 minute(s).\n"));
    assert!(stderr.ends_with("does not fit in memory\n"), "{stderr}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    use rustix::pty::{openpt, ptsname, unlockpt, OpenptFlags};
    use std::io::Read;

    let on_terminal = |args: &[&str], no_color: &str| {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let screen = openpt(flags).unwrap();
        unlockpt(&screen).unwrap();
        let name = ptsname(&screen, Vec::new()).unwrap();
        let terminal = std::fs::File::options().write(true).open(name.to_str().unwrap()).unwrap();
        run(solver(args).env("NO_COLOR", no_color).stdout(terminal), INPUT);
        let mut shown = Vec::new();
        // Once the other end is closed, reading stops with an error.
        let _ = std::fs::File::from(screen).read_to_end(&mut shown);
        String::from_utf8(shown).unwrap().replace('\r', "")
    };
    assert!(on_terminal(&["--show"], "").contains("\x1b[1m\x1b[32mS\x1b[0m#"));
    assert!(on_terminal(&["--show"], "1").contains("S#E\n***\n"));
    assert_eq!(on_terminal(&[], ""), ANSWERS);
}

#[test]
fn a_solver_that_has_returned_exits_while_its_pipe_stays_open() {
    let warning =
        "poj2251: warning: line 9: found \"more\", expected the end of the input; the rest was ignored\n";
    for (rest, stderr) in [("", ""), ("\n \r", ""), ("more", warning)] {
        let mut child = solver(&[]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(format!("{INPUT}{rest}").as_bytes()).unwrap();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        let output = receiver.recv_timeout(Duration::from_secs(60)).expect("an exit");
        assert!(output.status.success());
        assert_eq!((&*output.stdout, &*output.stderr), (ANSWERS.as_bytes(), stderr.as_bytes()));
    }
}

#[test]
fn unread_text_far_down_a_file_gets_its_warning() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/far down.in");
    std::fs::write(file, format!("{INPUT}{}more", "\n".repeat(200_000))).unwrap();
    let warning = "poj2251: warning: line 200009: found \"more\"";
    assert!(run(&mut solver(&[file]), "").stderr.starts_with(warning));
    if cfg!(unix) {
        let output = solver(&[]).stdin(std::fs::File::open(file).unwrap()).output().unwrap();
        assert!(output.stderr.starts_with(warning.as_bytes()));
    }
}
