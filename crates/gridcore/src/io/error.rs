//! What can go wrong while a solver runs.

use std::{fmt, io, num};

/// The result of reading input or writing an answer.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a solver stopped early. [`run`](crate::run) prints it and exits with status 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is not what the problem describes, or cannot be read.
    #[non_exhaustive]
    Input {
        /// The line at fault, counted from 1. A bundle counts no lines, and gives 0.
        line: usize,
        /// What was found and what was expected.
        message: String,
    },
    /// The answer could not be written.
    Output(io::Error),
    /// The solver's own `parse()?` found no number. [`run`](crate::run) adds the line last read.
    Parse(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            #[cfg(feature = "local")]
            Error::Input { line, message } => write!(f, "line {line}: {message}"),
            #[cfg(not(feature = "local"))]
            Error::Input { message, .. } => f.write_str(message),
            Error::Output(cause) => write!(f, "cannot write the answer: {cause}"),
            Error::Parse(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl From<num::ParseIntError> for Error {
    fn from(cause: num::ParseIntError) -> Self {
        Error::Parse(cause.to_string())
    }
}

impl From<num::ParseFloatError> for Error {
    fn from(cause: num::ParseFloatError) -> Self {
        Error::Parse(cause.to_string())
    }
}
