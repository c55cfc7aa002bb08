//! What can go wrong while a solver runs.

use std::{fmt, io};

/// The result of reading input or writing an answer.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a solver stopped early. [`run`](crate::run) prints it and exits with status 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is not what the problem describes, or cannot be read.
    #[non_exhaustive]
    Input {
        /// The line at fault, counted from 1.
        line: usize,
        /// What was found and what was expected.
        message: String,
    },
    /// The answer could not be written.
    Output(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Input { line, message } => write!(f, "line {line}: {message}"),
            Error::Output(cause) => write!(f, "cannot write the answer: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
