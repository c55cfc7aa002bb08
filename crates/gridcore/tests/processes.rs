//! What only a whole process shows: files in place of the streams, exits, and running out of memory.
//!
//! This program has no test harness. It starts itself as the solver that `SOLVER` names.

use std::hint::black_box;
use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::{env, fmt, fs, io, thread};

use gridcore::{Grid, Input, Output, Result};

const SOLVER: &str = "GRIDCORE_TEST_SOLVER";

fn main() -> ExitCode {
    match env::var(SOLVER).as_deref() {
        Ok("double") => gridcore::run_with_files("double", "in.txt", "out.txt", double),
        Ok("from-stream") => gridcore::run_with_files("double", "-", "out.txt", double),
        Ok("to-stream") => gridcore::run_with_files("double", "in.txt", "-", double),
        Ok("exit") => gridcore::run("exit", exit),
        Ok("exit-to-file") => gridcore::run_with_files("exit", "-", "out.txt", exit),
        Ok("exit-from-worker") => gridcore::run("exit", |_, out| {
            write!(out, "YES")?;
            thread::spawn(|| process::exit(0)).join().unwrap()
        }),
        Ok("exit-from-own-main") => {
            let mut out = Output::new(io::stdout());
            write!(out, "YES").unwrap();
            process::exit(0)
        }
        Ok("exit-while-printing") => gridcore::run("exit", |_, out| {
            write!(out, "YES")?;
            write!(out, "{Exits}")
        }),
        Ok("exit-past-a-lock") => gridcore::run("exit", |_, _| {
            let _held = io::stdout().lock();
            thread::spawn(|| process::exit(0)).join().unwrap()
        }),
        Ok("long") => gridcore::run("long", |_, out| {
            write!(out, "{}", "ab".repeat(100_000))?;
            out.write_list(0..100_000)?;
            process::exit(0)
        }),
        Ok("panic") => gridcore::run("panic", |_, out| {
            write!(out, "YES")?;
            panic!("a slip")
        }),
        Ok("early-end") => gridcore::run("end", |input, out| {
            double(input, out)?;
            double(input, out)
        }),
        Ok(
            name @ ("overtakes" | "overtakes-mid-line" | "overtakes-much" | "overtakes-and-exits"),
        ) => gridcore::run("mixed", |_, out| {
            write!(out, "YES")?;
            match name {
                "overtakes-mid-line" => print!("7"),
                "overtakes-much" => (0..1_000_000).for_each(|number| println!("{number}")),
                _ => println!("7"),
            }
            if name == "overtakes-and-exits" {
                process::exit(0);
            }
            Ok(())
        }),
        Ok("takes-turns") => {
            let status = gridcore::run("mixed", |input, out| {
                print!("{}", input.read::<u8>()?);
                write!(out, "b")?;
                out.flush()?;
                write!(out, "")?;
                println!("c");
                write!(out, "d")
            });
            print!("e");
            status
        }
        Ok("greedy") => gridcore::run("greedy", |input, out| {
            writeln!(out, "YES")?;
            let mut bytes = match input.read()? {
                'z' => vec![0_u8; 1 << 30],
                'f' => vec![1; 1 << 30],
                _ => vec![1],
            };
            black_box(&mut bytes).resize(1 << 30, 1);
            Ok(())
        }),
        Ok("greedy-own-main") => {
            black_box(Grid::full([1 << 15; 2]));
            ExitCode::SUCCESS
        }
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
            // As with a harness, `--skip` may name it: Wine 8 lacks the hook.
            let is_skipped = env::args().any(|it| it == "what_was_written_survives_an_exit");
            if cfg!(feature = "flush-at-exit") && !is_skipped {
                what_was_written_survives_an_exit(&folder);
            }
            what_was_written_survives_a_panic_or_an_error(&folder);
            if cfg!(feature = "local") {
                named_files_are_used_only_when_there_is_no_argument(&folder);
                print_never_overtakes_out(&folder, !is_skipped);
            }
            if cfg!(all(feature = "flush-at-exit", target_os = "linux")) {
                a_failed_write_at_an_exit_gives_status_1(&folder);
            }
            if cfg!(all(feature = "memory-message", target_os = "linux")) {
                any_allocation_that_fails_says_so(&folder);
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
    process::exit(input.read()?)
}

/// A value that ends the process when it is printed.
struct Exits;

impl fmt::Display for Exits {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        process::exit(0)
    }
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
    for solver in ["exit-from-worker", "exit-from-own-main", "exit-while-printing"] {
        assert_eq!(run(&mut this_program(), solver, folder), (Some(0), "YES".into()), "{solver}");
    }
    assert_eq!(run(&mut this_program(), "exit-past-a-lock", folder), (Some(0), String::new()));
    let long = "ab".repeat(100_000) + &itertools::join(0..100_000, " ") + "\n";
    assert!(run(&mut this_program(), "long", folder) == (Some(0), long));
}

fn what_was_written_survives_a_panic_or_an_error(folder: &Path) {
    let (status, text) = run(&mut this_program(), "panic", folder);
    assert!(status == Some(101) && text.starts_with("YES"), "{text}");
    let (status, text) = run(&mut this_program(), "early-end", folder);
    assert!(status == Some(1) && text.starts_with("6\nend: "), "{text}");
}

fn print_never_overtakes_out(folder: &Path, has_exit_hook: bool) {
    assert_eq!(run(&mut this_program(), "takes-turns", folder), (Some(0), "3bc\nde".into()));
    let solvers = ["overtakes", "overtakes-mid-line", "overtakes-much", "overtakes-and-exits"];
    for solver in &solvers[..if has_exit_hook { 4 } else { 3 }] {
        let (status, text) = run(&mut this_program(), solver, folder);
        assert!(status == Some(1) && text.starts_with("YES"), "{solver}: {text}");
        assert!(text.contains("mixed: `print!` or `println!` was used"), "{solver}: {text}");
    }
}

fn a_failed_write_at_an_exit_gives_status_1(folder: &Path) {
    for solver in ["exit", "exit-from-worker"] {
        let full = fs::File::create("/dev/full").unwrap();
        let (status, message) = run(this_program().stdout(full), solver, folder);
        assert!(status == Some(1) && message.starts_with("cannot write the answer"), "{message}");
    }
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

fn any_allocation_that_fails_says_so(folder: &Path) {
    let message = "YES\ngreedy: a block of 1073741824 bytes does not fit in memory\n";
    for kind in ["zeroed", "filled", "grown"] {
        assert_eq!(run_in_28_mb("greedy", kind, folder), (Some(1), message.into()));
    }
    let (status, message) = run_in_28_mb("greedy-own-main", "", folder);
    assert!(status == Some(1) && message.ends_with("does not fit in memory\n"), "{message}");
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
