//! How xtask and a kit pass texts through a pipe: a NUL, the length, a line end, the text.
//!
//! The NUL lets a stray `println!` in a generator or an oracle be told from a message.

use std::io::{self, BufRead, Write};

/// xtask's reply to an input on which the solver was right.
pub const PASSED: &str = "passed";
/// Its reply to any other.
pub const FAILED: &str = "failed";

/// Sends one text.
pub fn write(pipe: &mut impl Write, text: &str) -> io::Result<()> {
    pipe.write_all(format!("\0{}\n{text}", text.len()).as_bytes())?;
    pipe.flush()
}

/// Receives one text, and passes whatever came before it on to standard error.
pub fn read(pipe: &mut impl BufRead) -> io::Result<String> {
    let (mut stray, mut length) = (Vec::new(), String::new());
    pipe.read_until(0, &mut stray)?;
    io::stderr().write_all(stray.strip_suffix(b"\0").unwrap_or(&stray))?;
    pipe.read_line(&mut length)?;
    let mut text = vec![0; length.trim_end().parse().map_err(io::Error::other)?];
    pipe.read_exact(&mut text)?;
    String::from_utf8(text).map_err(io::Error::other)
}
