//! Where a bundle goes. It replaces only an empty file or an unedited bundle, unless it is forced.

use std::io::{self, ErrorKind, Write};
use std::path::{self, Path};

use anyhow::{bail, ensure, Context, Result};

use super::stamp;
use crate::files;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout,
    File(&'a Path),
    /// A file that is replaced whatever it holds.
    Forced(&'a Path),
}

impl<'a> Destination<'a> {
    /// What `-o file` and `--force` ask for.
    pub fn new(file: Option<&'a Path>, force: bool) -> Self {
        // Opening the stream by its name would cut off a log that it is appended to.
        match file.filter(|&file| file != "/dev/stdout") {
            None => Self::Stdout,
            Some(file) if force => Self::Forced(file),
            Some(file) => Self::File(file),
        }
    }

    /// Fails if there is no place for a file here, or if the bundle would replace someone's work.
    pub fn check(self) -> Result<()> {
        let (Self::File(path) | Self::Forced(path)) = self else { return Ok(()) };
        let name = path.display();
        let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        ensure!(!path.is_dir() && !names_a_folder, "{name} is a folder: name a file in it");
        ensure!(path.exists() || !path.is_symlink(), "{name} is a link that leads nowhere");
        let folder = path::absolute(path)?.with_file_name("");
        ensure!(folder.is_dir(), "cannot write {name}: there is no folder {}", folder.display());
        if matches!(self, Self::File(_)) && path.is_file() {
            let bytes = fs_err::read(path)?;
            ensure!(
                bytes.is_empty() || str::from_utf8(&bytes).is_ok_and(stamp::is_unedited),
                "{name} is not an unedited bundle, so it is kept: move it away, or replace it with \
                 `bundle -o FILE --force`"
            );
        }
        Ok(())
    }

    pub fn write(self, source: &str) -> Result<()> {
        if let Self::File(path) | Self::Forced(path) = self {
            // The file may have been edited while the bundle was tested.
            self.check().context("the bundle was not written")?;
            return files::replace(path, source);
        }
        match io::stdout().write_all(source.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                bail!("cannot write the bundle: {error}")
            }
            _ => Ok(()),
        }
    }
}
