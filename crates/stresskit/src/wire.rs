//! How xtask and a kit pass texts through a pipe: a header line with the length, then the text.
//!
//! No program prints such a header by chance, so whatever else a generator or an oracle prints is
//! told from a message, and passed on to standard error.

use std::io::{self, BufRead, Read, Write};

/// xtask's reply to an input on which the solver was right.
pub const PASSED: &str = "passed";
/// Its reply to any other.
pub const FAILED: &str = "failed";

/// How a kit says that it has an oracle.
pub const ORACLE: &str = "oracle";
/// How it says that it has a checker.
pub const CHECKER: &str = "checker";
/// How it says that it has an interactor.
pub const INTERACTOR: &str = "interactor";

/// How xtask asks for inputs that keep to the statement.
pub const WITHIN_STATEMENT: &str = "within-statement";
/// How it asks for any inputs.
pub const ANY_INPUT: &str = "any-input";

const HEADER: &str = "\0stresskit message of length ";

/// The most stray bytes that are held at once, since a line of them may have no end.
const MAX_LINE: u64 = 1 << 16;

/// Sends one text.
///
/// # Errors
/// If the pipe is closed.
pub fn write(pipe: &mut impl Write, text: &str) -> io::Result<()> {
    // The first line end closes any stray line.
    pipe.write_all(format!("\n{HEADER}{}\n{text}", text.len()).as_bytes())?;
    pipe.flush()
}

/// Receives one text.
///
/// # Errors
/// If the pipe ends first.
pub fn read(pipe: &mut impl BufRead) -> io::Result<String> {
    let length = loop {
        let mut line = Vec::new();
        if pipe.take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        match announced_length(&line) {
            Some(length) => break length,
            None if line == b"\n" => {}
            None => io::stderr().write_all(&line)?,
        }
    };
    let mut text = vec![0; length];
    pipe.read_exact(&mut text)?;
    String::from_utf8(text).map_err(io::Error::other)
}

fn announced_length(line: &[u8]) -> Option<usize> {
    std::str::from_utf8(line).ok()?.strip_prefix(HEADER)?.trim_end().parse().ok()
}
