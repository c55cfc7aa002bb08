//! A command line that can be run again and again.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    pub args: Vec<OsString>,
}

impl Program {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.args);
        command
    }
}

/// Splits words and quotes as a shell does, but no shell is run, whose time would count too.
impl FromStr for Program {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        if PathBuf::from(line).is_file() {
            // A path may hold spaces or backslashes, and a bare name is not looked up in `.`.
            return Ok(Self { executable: PathBuf::from(".").join(line), args: Vec::new() });
        }
        let mut words = shlex::split(line).ok_or("a quote is not closed")?.into_iter();
        let executable = words.next().ok_or("the command is empty")?.into();
        Ok(Self { executable, args: words.map(OsString::from).collect() })
    }
}
