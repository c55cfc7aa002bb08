//! The `main` of a solver at the desk: arguments, streams, messages and exit statuses.
//!
//! No bundle holds any of this.

mod source;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{stderr, stdout, BufWriter, ErrorKind, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use lexopt::Arg;

use self::source::Source;
use crate::io::error::{Error, Result};
use crate::io::input::Input;
use crate::io::output::{Output, Show, BUFFER_BYTES};
use crate::io::run::{drop_output, solve_into};
use crate::memory::OutOfMemory;

const OPTIONS: &str = "
  --show      draw the answer too, in colour on a terminal
  -h, --help  print this help";

/// Runs `solve` as the program `name`, with the command line `name [--show] [FILE]`. A bundle takes
/// no arguments, and gives no warning.
///
/// | What happens | Standard error | Exit status |
/// | --- | --- | --- |
/// | solved, or the output pipe is closed | | 0 |
/// | solved, with text left unread | a warning | 0 |
/// | `solve` fails, or a grid or search runs out of memory | one line | 1 |
/// | a wrong command line | the usage | 2 |
///
/// Whatever `solve` wrote before it failed, or called `process::exit`, is still printed. Once it has
/// returned, the program waits for no more input, so the warning is only of text that has arrived.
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
    exit_status(name, || {
        let Arguments { file, show } = parse_arguments(name, ", or for standard input")?;
        let source = open_input(file.as_ref().map(Path::new))?;
        Ok(solve_streams(name, &source, Box::new(stdout()), show, solve)?)
    })
}

/// Like [`run`], for a problem that names files in place of the standard streams. The name `-`
/// stands for the standard stream.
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
    let (input_path, output_path) = (input_path.as_ref(), output_path.as_ref());
    exit_status(name, || {
        let without_file = format!(". With no argument, answers {input_path:?} in {output_path:?}");
        let Arguments { file, show } = parse_arguments(name, &without_file)?;
        let source = open_input(Some(file.as_ref().map_or(input_path, Path::new)))?;
        let sink: Box<dyn Write> = match (file, &show) {
            (None, Show::Nothing) if output_path.as_os_str() != "-" => {
                Box::new(create_output(output_path)?)
            }
            _ => Box::new(stdout()),
        };
        Ok(solve_streams(name, &source, sink, show, solve)?)
    })
}

struct Arguments {
    file: Option<OsString>,
    show: Show,
}

/// Why the program ends without a whole answer.
enum Stop {
    /// The help has been printed, or nobody reads the output any more.
    Quietly,
    Failed(String),
    Usage(String),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::Output(cause) if cause.kind() == ErrorKind::BrokenPipe => Stop::Quietly,
            _ => Stop::Failed(error.to_string()),
        }
    }
}

/// The result of one step of the program.
type OrStop<T> = std::result::Result<T, Stop>;

/// Reads the command line. The help says what happens `without_file`.
fn parse_arguments(name: &str, without_file: &str) -> OrStop<Arguments> {
    let usage = format!("usage: {name} [--show] [FILE]");
    let (mut file, mut show) = (None, Show::Nothing);
    let wrong = |cause: lexopt::Error| {
        Stop::Usage(format!("{}\n{usage}", cause.to_string().replace(char::is_control, "?")))
    };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next().map_err(wrong)? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => {
                let help =
                    format!("{usage}\n\nPrints the answer for FILE{without_file}.\n{OPTIONS}");
                writeln!(stdout(), "{help}").map_err(Error::Output)?;
                return Err(Stop::Quietly);
            }
            Arg::Long("show") => show = if wants_colour() { Show::InColour } else { Show::Plain },
            Arg::Value(path) if file.is_none() => file = Some(path),
            other => return Err(wrong(other.unexpected())),
        }
    }
    Ok(Arguments { file, show })
}

fn wants_colour() -> bool {
    stdout().is_terminal() && env::var_os("NO_COLOR").unwrap_or_default().is_empty()
}

/// The file at `path`, or standard input for `-` and for no path.
fn open_input(path: Option<&Path>) -> OrStop<Source> {
    let open = |path| {
        File::open(path).map_err(|cause| Stop::Failed(format!("cannot read {path:?}: {cause}")))
    };
    Ok(Source::new(path.filter(|path| path.as_os_str() != "-").map(open).transpose()?))
}

fn create_output(path: &Path) -> OrStop<File> {
    File::create(path).map_err(|cause| Stop::Failed(format!("cannot write {path:?}: {cause}")))
}

/// Calls `solve`, warns of unread text, and turns running out of memory into an error.
fn solve_streams(
    name: &str,
    source: &Source,
    sink: Box<dyn Write>,
    show: Show,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut input = Input::new(source);
    // Someone who types sees each answer at once.
    let capacity = if source.is_typed() { 0 } else { BUFFER_BYTES };
    let out = Output { sink: BufWriter::with_capacity(capacity, sink), show };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        solve_into(&mut input, out, solve)?;
        source.stop_waiting();
        if let Err(leftover) = input.end() {
            report(name, &format!("warning: {leftover}; the rest was ignored"));
        }
        Ok(())
    }));
    match outcome {
        Ok(outcome) => outcome,
        Err(payload) if payload.is::<OutOfMemory>() => {
            drop_output();
            Err(input.error("the grid does not fit in memory"))
        }
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Runs `steps`, and reports why they stopped.
fn exit_status(name: &str, steps: impl FnOnce() -> OrStop<()>) -> ExitCode {
    let (message, status) = match steps() {
        Ok(()) | Err(Stop::Quietly) => return ExitCode::SUCCESS,
        Err(Stop::Failed(message)) => (message, 1),
        Err(Stop::Usage(message)) => (message, 2),
    };
    report(name, &message);
    ExitCode::from(status)
}

fn report(name: &str, message: &str) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(stderr(), "{name}: {message}");
}
