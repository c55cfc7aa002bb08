//! What only a whole process shows: files in place of the streams, and running out of memory.
//!
//! This program has no test harness. It starts itself as the solver that `SOLVER` names.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

const SOLVER: &str = "GRIDCORE_TEST_SOLVER";

fn main() -> ExitCode {
    match env::var(SOLVER).as_deref() {
        Ok("double") => gridcore::run_with_files("double", "in.txt", "out.txt", |input, out| {
            writeln!(out, "{}", 2 * input.read::<u32>()?)
        }),
        Ok("split") => gridcore::run("split", |input, out| {
            let [first, _]: [String; 2] = input.split(',')?;
            writeln!(out, "{}", first.len())
        }),
        _ => {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("processes");
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).unwrap();
            named_files_are_used_only_when_there_is_no_argument(&folder);
            if cfg!(target_os = "linux") {
                split_reports_a_lack_of_memory(&folder);
            }
            ExitCode::SUCCESS
        }
    }
}

/// The exit status, and standard output followed by standard error.
fn run(command: &mut Command, solver: &str, folder: &Path) -> (Option<i32>, String) {
    let output =
        command.env(SOLVER, solver).current_dir(folder).stdin(Stdio::null()).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn named_files_are_used_only_when_there_is_no_argument(folder: &Path) {
    let double =
        |args: &[&str]| run(Command::new(env::current_exe().unwrap()).args(args), "double", folder);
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

fn split_reports_a_lack_of_memory(folder: &Path) {
    let split_in_28_mb = |word: String| {
        fs::write(folder.join("word.in"), word).unwrap();
        let script = ["-c", "ulimit -v 28672; exec \"$0\" word.in"];
        run(Command::new("sh").args(script).arg(env::current_exe().unwrap()), "split", folder)
    };
    assert_eq!(split_in_28_mb("abc,d".into()), (Some(0), "3\n".into()));
    // This word fits once, and not twice.
    let (status, message) = split_in_28_mb("a".repeat(16_000_000) + ",b");
    assert!(status == Some(1) && message.ends_with("does not fit in memory\n"), "{message}");
    // This one fits, and a list of all its parts does not.
    let (status, message) = split_in_28_mb(",".repeat(4_000_000));
    assert!(status == Some(1) && message.ends_with("2 values joined by ','\n"), "{message}");
}
