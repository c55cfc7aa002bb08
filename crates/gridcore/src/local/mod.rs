//! The `main` of a solver that cargo builds: arguments, streams, messages and exit statuses.
//!
//! No bundle holds any of this.

#[cfg(feature = "memory-message")]
mod allocator;
mod order;
mod source;
mod stdout;

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{stderr, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use lexopt::Arg;

use self::order::{AtOnce, InOrder};
use self::source::Source;
use crate::io::buffer::Buffer;
use crate::io::error::{Error, Result};
use crate::io::input::Input;
use crate::io::output::{Output, Show};
use crate::io::run::solve_into;

/// The name that the program gave itself, for its messages.
static PROGRAM: OnceLock<String> = OnceLock::new();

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
/// | `solve` fails, or memory runs out | one line | 1 |
/// | `print!` is used while text waits in `out` | one line | 1 |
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
    run_program(name, None, Box::new(solve))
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
    let files = Files { input: input_path.as_ref(), output: output_path.as_ref() };
    run_program(name, Some(files), Box::new(solve))
}

/// A solver in a box, so that nothing here is generic and compiled again after each edit.
type Solve<'a> = Box<dyn FnOnce(&mut Input, &mut Output) -> Result<()> + 'a>;

/// The files that a problem names.
#[derive(Clone, Copy)]
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
}

/// xtask knows a solver whose `out` has a buffer by this symbol.
#[inline(never)]
fn run_program(name: &str, files: Option<Files>, solve: Solve) -> ExitCode {
    PROGRAM.get_or_init(|| name.into());
    let (message, status) = match open_and_solve(name, files, solve) {
        Ok(()) | Err(Stop::Quietly) => return ExitCode::SUCCESS,
        Err(Stop::Failed(message)) => (message, 1),
        Err(Stop::Usage(message)) => (message, 2),
    };
    report(message);
    ExitCode::from(status)
}

fn open_and_solve(name: &str, files: Option<Files>, solve: Solve) -> OrStop<()> {
    let Arguments { file, show } = parse_arguments(name, files)?;
    let source = open_input(file.as_ref().map(Path::new).or(files.map(|files| files.input)))?;
    let mut out = match (files, file, show) {
        (Some(Files { output, .. }), None, Show::Nothing) if output.as_os_str() != "-" => {
            let unwritable = |cause| Stop::Failed(format!("cannot write {output:?}: {cause}"));
            Output::new(Buffer::new(Box::new(File::create(output).map_err(unwritable)?)))
        }
        // Someone who types sees each answer at once.
        _ if source.is_typed() => Output::new(AtOnce(stdout::open().map_err(Error::Output)?)),
        _ => Output::new(InOrder::new(stdout::open().map_err(Error::Output)?)),
    };
    let mut input = Input::new(&source);
    out.show = show;
    solve_into(&mut input, out, solve)?;
    source.stop_waiting();
    if let Err(leftover) = input.end() {
        report(format_args!("warning: {leftover}; the rest was ignored"));
    }
    Ok(())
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

fn parse_arguments(name: &str, files: Option<Files>) -> OrStop<Arguments> {
    let usage = format!("usage: {name} [--show] [FILE]");
    let (mut file, mut show) = (None, Show::Nothing);
    let wrong = |cause: lexopt::Error| {
        Stop::Usage(format!("{}\n{usage}", cause.to_string().replace(char::is_control, "?")))
    };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next().map_err(wrong)? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => {
                let without_file = files.map_or(", or for standard input".into(), |files| {
                    format!(". With no argument, answers {:?} in {:?}", files.input, files.output)
                });
                let help =
                    format!("{usage}\n\nPrints the answer for FILE{without_file}.\n{OPTIONS}");
                stdout::open().and_then(|mut it| writeln!(it, "{help}")).map_err(Error::Output)?;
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
    std::io::stdout().is_terminal() && env::var_os("NO_COLOR").unwrap_or_default().is_empty()
}

/// The file at `path`, or standard input for `-` and for no path.
fn open_input(path: Option<&Path>) -> OrStop<Source> {
    let open = |path| {
        File::open(path).map_err(|cause| Stop::Failed(format!("cannot read {path:?}: {cause}")))
    };
    Ok(Source::new(path.filter(|path| path.as_os_str() != "-").map(open).transpose()?))
}

/// Writes a line to standard error, and allocates nothing.
fn report(message: impl Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(stderr(), "{}: {message}", PROGRAM.get().map_or("error", |name| name));
}
