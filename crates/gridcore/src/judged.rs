//! The `main` of a bundle, which takes no arguments. That of the cargo build is in `local`.

use std::fs::File;
use std::io::{stdin, stdout, Read, Write};
use std::path::Path;
use std::process::ExitCode;

#[cfg(feature = "flush-at-exit")]
use crate::io::buffer::Buffer;
use crate::io::error::{Error, Result};
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::run::solve_into;

/// Runs `solve` on the standard streams. If it fails, the status is 1 and `name` says why.
pub fn run(name: &str, solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    exit_status(name, solve_into(&mut Input::new(stdin()), buffered(stdout()), solve))
}

/// Like [`run`], for a problem that names files. The name `-` stands for the standard stream.
pub fn run_with_files(
    name: &str,
    input_path: impl AsRef<Path>,
    output_path: impl AsRef<Path>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> ExitCode {
    let open_and_solve = || {
        let unreadable = |cause| Error::Input {
            line: 0,
            message: format!("cannot read {:?}: {cause}", input_path.as_ref()),
        };
        let source: Box<dyn Read> = match input_path.as_ref() {
            path if path.as_os_str() == "-" => Box::new(stdin()),
            path => Box::new(File::open(path).map_err(unreadable)?),
        };
        let out = match output_path.as_ref() {
            path if path.as_os_str() == "-" => buffered(stdout()),
            path => buffered(File::create(path).map_err(Error::Output)?),
        };
        solve_into(&mut Input::new(source), out, solve)
    };
    exit_status(name, open_and_solve())
}

/// Only a solver that can call `process::exit` needs the buffer that is written out even then.
fn buffered(sink: impl Write + Send + 'static) -> Output<'static> {
    #[cfg(feature = "flush-at-exit")]
    return Output::new(Buffer::new(Box::new(sink)));
    #[cfg(not(feature = "flush-at-exit"))]
    Output::new(std::io::BufWriter::with_capacity(1 << 16, sink))
}

fn exit_status(name: &str, outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{name}: {error}");
    ExitCode::FAILURE
}
