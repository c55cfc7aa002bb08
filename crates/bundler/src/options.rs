//! What a bundle is made for.

use std::collections::BTreeMap;

use cargo_metadata::Edition;

use crate::compiler::Compiler;
use crate::release::Release;

/// The compiler that a bundle must suit, and the form that it takes.
#[derive(Clone, Debug)]
pub struct Options {
    /// The edition of the file.
    pub edition: Edition,
    /// The compiler that is asked about the code, and that builds the file.
    pub compiler: Compiler,
    /// The packages that the file's compiler will have at hand, which are left out of it.
    pub provided: BTreeMap<String, Release>,
    /// What the compiler is given with `--cfg`, such as `ONLINE_JUDGE`.
    pub cfg: Vec<String>,
    /// How the libraries are laid out.
    pub form: Form,
}

/// How the libraries in a bundle are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Formatted, for a person to read.
    Readable,
    /// The same code, with no white space that can be spared.
    Compact,
}
