//! The source of an input in the cargo build, where a file may be saved in any form, or have no end.

use std::io::{self, ErrorKind, Read};

use plaintext::Plain;

use crate::grid::size::MAX_CELLS;

pub struct Saved<R> {
    plain: Plain<R>,
    /// How long the unfinished line is, at least.
    line_bytes: usize,
}

impl<R: Read> Saved<R> {
    pub fn new(source: R) -> Self {
        Saved { plain: Plain::new(source), line_bytes: 0 }
    }
}

impl<R: Read> Read for Saved<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = loop {
            match self.plain.read(buffer) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.line_bytes = if buffer[..len].contains(&b'\n') { 0 } else { self.line_bytes + len };
        if self.line_bytes > MAX_CELLS {
            return Err(io::Error::other("the line is past the limit of 2^30 bytes"));
        }
        Ok(len)
    }
}
