//! The `main` that every solver shares: arguments, streams, messages and exit statuses.

use std::env;
use std::io::{stderr, stdin, stdout, BufWriter, ErrorKind, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use crate::memory::OutOfMemory;
use crate::output::Show;
use crate::{Error, Input, Output, Result};

const HELP: &str = "
Prints the answer for FILE, or for standard input.

  --show      draw the answer too, in colour on a terminal
  -h, --help  print this help";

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
    let usage = format!("usage: {name} [--show] [FILE]");
    let report = |message: String, status: u8| {
        let _ = writeln!(stderr(), "{name}: {message}");
        ExitCode::from(status)
    };
    let finish = |outcome: Result<()>| match outcome {
        Err(Error::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => report(error.to_string(), 1),
        Ok(()) => ExitCode::SUCCESS,
    };

    let (mut show, mut path) = (Show::Nothing, None);
    let plain = !stdout().is_terminal() || !env::var_os("NO_COLOR").unwrap_or_default().is_empty();
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => {
                return finish(writeln!(stdout(), "{usage}\n{HELP}").map_err(Error::Output));
            }
            "--show" => show = if plain { Show::Plain } else { Show::InColour },
            word if path.is_some() || word.starts_with('-') && word != "-" => {
                return report(format!("unexpected argument {word:?}\n{usage}"), 2);
            }
            _ => path = Some(argument),
        }
    }
    let (mut input, typed) = match path.filter(|path| path != "-") {
        None => (Input::new(stdin()), stdin().is_terminal()),
        Some(path) => match std::fs::File::open(&path) {
            Ok(file) => (Input::new(file), false),
            Err(cause) => return report(format!("cannot read {path:?}: {cause}"), 1),
        },
    };
    // Someone who types sees each answer at once, and need not close the input after the last.
    let sink = BufWriter::with_capacity(if typed { 0 } else { 1 << 16 }, Box::new(stdout()) as _);
    let mut out = Output { sink, show };

    let solved = panic::catch_unwind(AssertUnwindSafe(|| {
        solve(&mut input, &mut out)?;
        out.sink.flush().map_err(Error::Output)?;
        if let Some(Err(leftover)) = (!typed).then(|| input.end()) {
            report(format!("warning: {leftover}; the rest was ignored"), 0);
        }
        Ok(())
    }));
    // The earlier answers come before any message.
    drop(out);
    finish(solved.unwrap_or_else(|payload| match payload.is::<OutOfMemory>() {
        true => Err(input.error("the grid does not fit in memory")),
        false => panic::resume_unwind(payload),
    }))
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
pub fn answer(
    input: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<String> {
    let mut text = Vec::new();
    solve(&mut Input::new(input.as_ref()), &mut Output::new(&mut text))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
