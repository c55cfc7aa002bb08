//! A command line that can be run again and again. It is split and found as a shell would.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    pub args: Vec<OsString>,
}

impl Program {
    /// An executable with no arguments.
    pub fn at(executable: impl Into<PathBuf>) -> Self {
        Self { executable: executable.into(), args: Vec::new() }
    }

    /// Splits words and quotes as a shell does, but no shell is run, whose time would count too.
    /// A path to the executable is taken from `dir`.
    pub fn parse(line: &str, dir: &Path) -> Result<Self> {
        // A lone path may hold spaces or backslashes, and may be a bare name.
        if dir.join(line).is_file() {
            return Ok(Self::at(dir.join(line)));
        }
        let mut words = words(line)?.into_iter();
        let first = words.next().context("the command is empty")?;
        // One that is missing is reported when it is to run.
        let executable = match find(&first, dir) {
            Some(found) => found,
            None if first.contains(path::is_separator) => dir.join(first).components().collect(),
            None => first.into(),
        };
        Ok(Self { executable, args: words.map(OsString::from).collect() })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.args);
        command
    }

    /// A command that runs in `dir`. Words that name a file, such as a script, still do there.
    pub fn command_in(&self, dir: &Path) -> Command {
        let anchored = |word: &Path| {
            path::absolute(word).ok().filter(|path| path.is_file()).unwrap_or_else(|| word.into())
        };
        let mut command = Command::new(anchored(&self.executable));
        command.args(self.args.iter().map(|word| anchored(word.as_ref()))).current_dir(dir);
        command
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::parse(line, Path::new("."))
    }
}

/// The executable that a shell in `dir` would run for `name`. On Windows that may be in `dir`
/// itself, and may be a batch file, whose arguments `Command` keeps from being interpreted.
pub fn find(name: &str, dir: &Path) -> Option<PathBuf> {
    let dir = path::absolute(dir).ok()?;
    let in_dir = cfg!(windows).then(|| which::which(dir.join(name)).ok()).flatten();
    in_dir.or_else(|| which::which_in(name, env::var_os("PATH"), dir).ok())
}

/// Splits at blanks outside quotes. A backslash escapes, except on Windows, whose paths hold it.
pub fn words(line: &str) -> Result<Vec<String>> {
    // No argument can hold a NUL, so that hides it from the splitter.
    let backslash = if cfg!(windows) { "\0" } else { "\\" };
    let words = shlex::split(&line.replace('\\', backslash)).context("a quote is not closed")?;
    Ok(words.iter().map(|word| word.replace(backslash, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use crate::process::words;

    #[test]
    fn a_backslash_escapes_except_on_windows() {
        let found = words(r#"a\b 'c\ d' "e f""#).unwrap();
        assert_eq!(found, [if cfg!(windows) { r"a\b" } else { "ab" }, r"c\ d", "e f"]);
    }
}
