//! What only a whole process shows: files in place of the streams, exits, and running out of memory.
//!
//! This program has no test harness. It starts itself as the solver that `SOLVER` names.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use gridcore::{Grid, Input, Output, Result};

const SOLVER: &str = "GRIDCORE_TEST_SOLVER";

fn main() -> ExitCode {
    match env::var(SOLVER).as_deref() {
        Ok("double") => gridcore::run_with_files("double", "in.txt", "out.txt", double),
        Ok("from-stream") => gridcore::run_with_files("double", "-", "out.txt", double),
        Ok("to-stream") => gridcore::run_with_files("double", "in.txt", "-", double),
        Ok("exit") => gridcore::run("exit", exit),
        Ok("exit-to-file") => gridcore::run_with_files("exit", "-", "out.txt", exit),
        Ok("split") => gridcore::run("split", |input, out| {
            let [first, _]: [String; 2] = input.split(',')?;
            writeln!(out, "{}", first.len())
        }),
        Ok("toll") => gridcore::run("toll", |input, out| {
            let (cube, toll): (_, usize) = (Grid::full([150; 3]), input.read()?);
            write!(out, "{:?}", cube.walk().cost_by_cell(|_| toll).distance([0; 3], [149; 3]))
        }),
        _ => {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("processes");
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).unwrap();
            a_dash_names_the_standard_stream(&folder);
            what_was_written_survives_an_exit(&folder);
            if cfg!(feature = "local") {
                named_files_are_used_only_when_there_is_no_argument(&folder);
            }
            if cfg!(all(feature = "local", target_os = "linux")) {
                a_queue_takes_memory_in_step_with_the_front(&folder);
                split_reports_a_lack_of_memory(&folder);
            }
            ExitCode::SUCCESS
        }
    }
}

fn double(input: &mut Input, out: &mut Output) -> Result<()> {
    writeln!(out, "{}", 2 * input.read::<u32>()?)
}

fn exit(input: &mut Input, out: &mut Output) -> Result<()> {
    write!(out, "YES")?;
    std::process::exit(input.read()?)
}

fn this_program() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// The exit status, and standard output followed by standard error. Standard input holds a 3.
fn run(command: &mut Command, solver: &str, folder: &Path) -> (Option<i32>, String) {
    fs::write(folder.join("stream"), "3").unwrap();
    let stream = fs::File::open(folder.join("stream")).unwrap();
    let output = command.env(SOLVER, solver).current_dir(folder).stdin(stream).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn a_dash_names_the_standard_stream(folder: &Path) {
    assert_eq!(run(&mut this_program(), "from-stream", folder), (Some(0), String::new()));
    assert_eq!(fs::read_to_string(folder.join("out.txt")).unwrap(), "6\n");

    fs::write(folder.join("in.txt"), "5").unwrap();
    assert_eq!(run(&mut this_program(), "to-stream", folder), (Some(0), "10\n".into()));
    assert!(!folder.join("-").exists());
    fs::remove_file(folder.join("in.txt")).unwrap();
}

fn what_was_written_survives_an_exit(folder: &Path) {
    assert_eq!(run(&mut this_program(), "exit", folder), (Some(3), "YES".into()));
    assert_eq!(run(&mut this_program(), "exit-to-file", folder), (Some(3), String::new()));
    assert_eq!(fs::read_to_string(folder.join("out.txt")).unwrap(), "YES");
}

fn named_files_are_used_only_when_there_is_no_argument(folder: &Path) {
    let double = |args: &[&str]| run(this_program().args(args), "double", folder);
    let written = || fs::read_to_string(folder.join("out.txt")).unwrap();
    fs::write(folder.join("out.txt"), "an earlier answer").unwrap();

    let (status, message) = double(&[]);
    assert!(
        status == Some(1) && message.starts_with("double: cannot read \"in.txt\""),
        "{message}"
    );
    fs::write(folder.join("in.txt"), "21").unwrap();
    fs::write(folder.join("sample.in"), "4").unwrap();
    assert_eq!(double(&["sample.in"]), (Some(0), "8\n".into()));
    assert_eq!(double(&["--show"]), (Some(0), "42\n".into()));
    assert_eq!(written(), "an earlier answer");

    assert_eq!(double(&[]), (Some(0), String::new()));
    assert_eq!(written(), "42\n");
}

fn run_in_28_mb(solver: &str, input: &str, folder: &Path) -> (Option<i32>, String) {
    fs::write(folder.join("capped.in"), input).unwrap();
    let script = ["-c", "ulimit -v 28672; exec \"$0\" capped.in"];
    run(Command::new("sh").args(script).arg(env::current_exe().unwrap()), solver, folder)
}

/// An odd toll visits every bucket of the queue. If each kept its room, they would not fit.
fn a_queue_takes_memory_in_step_with_the_front(folder: &Path) {
    for toll in [127, 255] {
        let expected = (Some(0), format!("Some({})", 3 * 149 * toll));
        assert_eq!(run_in_28_mb("toll", &toll.to_string(), folder), expected);
    }
}

fn split_reports_a_lack_of_memory(folder: &Path) {
    let split_in_28_mb = |word: String| run_in_28_mb("split", &word, folder);
    assert_eq!(split_in_28_mb("abc,d".into()), (Some(0), "3\n".into()));
    // This word fits once, and not twice.
    let (status, message) = split_in_28_mb("a".repeat(16_000_000) + ",b");
    assert!(status == Some(1) && message.ends_with("does not fit in memory\n"), "{message}");
    // This one fits, and a list of all its parts does not.
    let (status, message) = split_in_28_mb(",".repeat(4_000_000));
    assert!(status == Some(1) && message.ends_with("2 values joined by ','\n"), "{message}");
}
