//! The `main` that every solver shares: arguments, streams, messages and exit statuses.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{stderr, stdin, stdout, ErrorKind, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::memory::OutOfMemory;
use crate::output::{Output, Show};

const OPTIONS: &str = "
  --show      draw the answer too, in colour on a terminal
  -h, --help  print this help";

/// How much output is gathered before it is written.
const OUTPUT_BYTES: usize = 1 << 16;

/// Runs `solve` as the program `name`, with the command line `name [--show] [FILE]`.
///
/// | What happens | Standard error | Exit status |
/// | --- | --- | --- |
/// | solved, or the output pipe is closed | | 0 |
/// | solved, with text left unread | a warning | 0 |
/// | `solve` fails, or a grid or search runs out of memory | one line | 1 |
/// | a wrong command line | the usage | 2 |
///
/// Whatever `solve` wrote before it failed is still printed.
///
/// ```no_run
/// use gridcore::{Input, Output, Result};
///
/// fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
///     let [rows, columns]: [usize; 2] = input.read()?;
///     writeln!(out, "{}", rows * columns)
/// }
///
/// fn main() -> std::process::ExitCode {
///     gridcore::run("area", solve)
/// }
/// ```
pub fn run(name: &str, solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    exit_status(name, start(name, None, solve))
}

/// Like [`run`], for a problem that names files in place of the standard streams.
///
/// | Command line | Reads | Writes |
/// | --- | --- | --- |
/// | no argument, as on the judge | `input_path` | `output_path` |
/// | `FILE`, or `-` for standard input | that | standard output |
/// | `--show` alone | `input_path` | standard output |
///
/// So trying a sample or looking at a drawing never overwrites `output_path`, and neither does a
/// run whose input is missing.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridcore::run_with_files("double", "input.txt", "output.txt", |input, out| {
///         writeln!(out, "{}", 2 * input.read::<u32>()?)
///     })
/// }
/// ```
pub fn run_with_files(
    name: &str,
    input_path: impl AsRef<Path>,
    output_path: impl AsRef<Path>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> ExitCode {
    let files = Files { input: input_path.as_ref(), output: output_path.as_ref() };
    exit_status(name, start(name, Some(files), solve))
}

/// What `solve` prints for `input`: a solver's unit test in one line.
///
/// ```
/// let double = gridcore::answer("21", |input, out| {
///     writeln!(out, "{}", 2 * input.read::<u32>()?)
/// });
/// assert_eq!(double?, "42\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
///
/// # Errors
///
/// Whatever `solve` returns.
pub fn answer(
    input: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<String> {
    let mut text = Vec::new();
    solve(&mut Input::new(input.as_ref()), &mut Output::new(&mut text))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The files that a problem names in place of the standard streams.
#[derive(Clone, Copy)]
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
}

/// What the command line asks for.
enum Request {
    Help,
    Solve { file: Option<OsString>, show: Show },
}

/// Why the program ends without a whole answer.
enum Stop {
    /// The command line holds this argument, which has no place in it.
    Usage(OsString),
    Failed(String),
    /// Nobody reads the output any more, which is no fault.
    PipeClosed,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::Output(cause) if cause.kind() == ErrorKind::BrokenPipe => Stop::PipeClosed,
            _ => Stop::Failed(error.to_string()),
        }
    }
}

/// The result of one step of the program.
type Step<T> = std::result::Result<T, Stop>;

fn start(
    name: &str,
    files: Option<Files>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Step<()> {
    let Request::Solve { file, show } = parse_arguments()? else {
        return print_help(name, files);
    };
    let input_path = file.as_ref().map(Path::new).or(files.map(|files| files.input));
    let input_path = input_path.filter(|path| path.as_os_str() != "-");
    let output_path = files.filter(|_| file.is_none() && show == Show::Nothing).map(|it| it.output);
    let is_typed = input_path.is_none() && stdin().is_terminal();

    let mut input = open_input(input_path)?;
    // Someone who types sees each answer at once.
    let capacity = if is_typed { 0 } else { OUTPUT_BYTES };
    let mut out = Output::with_capacity(capacity, open_output(output_path)?, show);
    solve_within_memory(&mut input, &mut out, solve)?;
    out.flush()?;
    if !is_typed {
        if let Err(leftover) = input.end() {
            report(name, &format!("warning: {leftover}; the rest was ignored"));
        }
    }
    Ok(())
}

fn parse_arguments() -> Step<Request> {
    let (mut file, mut show) = (None, Show::Nothing);
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return Ok(Request::Help),
            "--show" if wants_colour() => show = Show::InColour,
            "--show" => show = Show::Plain,
            word if file.is_none() && (word == "-" || !word.starts_with('-')) => {
                file = Some(argument);
            }
            _ => return Err(Stop::Usage(argument)),
        }
    }
    Ok(Request::Solve { file, show })
}

fn wants_colour() -> bool {
    stdout().is_terminal() && env::var_os("NO_COLOR").unwrap_or_default().is_empty()
}

fn usage(name: &str) -> String {
    format!("usage: {name} [--show] [FILE]")
}

fn print_help(name: &str, files: Option<Files>) -> Step<()> {
    let purpose = match files {
        None => ", or for standard input".into(),
        Some(Files { input, output }) => {
            format!(". With no argument, answers {input:?} in {output:?}")
        }
    };
    writeln!(stdout(), "{}\n\nPrints the answer for FILE{purpose}.\n{OPTIONS}", usage(name))
        .map_err(|cause| Error::Output(cause).into())
}

/// The file at `path`, or standard input.
fn open_input(path: Option<&Path>) -> Step<Input<'static>> {
    let Some(path) = path else { return Ok(Input::new(stdin())) };
    match File::open(path) {
        Ok(file) => Ok(Input::new(file)),
        Err(cause) => Err(Stop::Failed(format!("cannot read {path:?}: {cause}"))),
    }
}

/// A new file at `path`, or standard output.
fn open_output(path: Option<&Path>) -> Step<Box<dyn Write>> {
    let Some(path) = path else { return Ok(Box::new(stdout())) };
    match File::create(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) => Err(Stop::Failed(format!("cannot write {path:?}: {cause}"))),
    }
}

/// Calls `solve`, and turns running out of memory into an error. Any other panic goes on.
fn solve_within_memory(
    input: &mut Input,
    out: &mut Output,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    match panic::catch_unwind(AssertUnwindSafe(|| solve(input, out))) {
        Ok(outcome) => outcome,
        Err(payload) if payload.is::<OutOfMemory>() => {
            Err(input.error("the grid does not fit in memory"))
        }
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Reports why the program stopped. The output is dropped by now, so earlier answers come first.
fn exit_status(name: &str, outcome: Step<()>) -> ExitCode {
    match outcome {
        Ok(()) | Err(Stop::PipeClosed) => ExitCode::SUCCESS,
        Err(Stop::Failed(message)) => {
            report(name, &message);
            ExitCode::FAILURE
        }
        Err(Stop::Usage(argument)) => {
            report(name, &format!("unexpected argument {argument:?}\n{}", usage(name)));
            ExitCode::from(2)
        }
    }
}

fn report(name: &str, message: &str) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(stderr(), "{name}: {message}");
}
