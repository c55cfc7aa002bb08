//! Runs a program as a judge would: measured, and stopped when it passes a limit.
//!
//! Its streams are nameless temporary files. Unlike pipes they cannot deadlock, nor be held open
//! by a stray grandchild.

pub mod cleanup;
pub mod dialogue;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod probe;
mod program;
mod running;
mod supervised;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::text;
pub use cleanup::ScratchDir;
pub use os::handle_signals;
pub use program::{find, words, Program};
use running::Running;
pub use supervised::{run_attended, Supervised};

pub const MB: u64 = 1 << 20;

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(10);

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// By the clock, so that a program that sleeps or waits is caught too.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes of the main thread's stack. What is used of it counts as memory.
    #[cfg_attr(windows, expect(dead_code, reason = "there the linker sets it"))]
    pub stack: u64,
    /// Bytes on each of standard output, standard error and the output file.
    pub output: u64,
}

impl Limits {
    /// For a program that is not on trial: enough for any that works, and an end to one that
    /// does not.
    pub const AMPLE: Self = Self {
        time: Duration::from_secs(60),
        memory: 8192 * MB,
        stack: 1024 * MB,
        output: 2048 * MB,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Memory,
    Output,
}

/// What a run did use.
#[derive(Clone, Copy)]
pub struct Usage {
    pub time: Duration,
    /// User and system time together; the clock's where the system does not tell.
    pub cpu: Duration,
    /// Peak resident bytes, where the system tells.
    pub memory: Option<u64>,
}

/// A run that is yet to start.
pub struct Job<'a> {
    pub command: Command,
    pub limits: Limits,
    /// Read from its start. With none, standard input is empty.
    pub stdin: Option<&'a File>,
    pub stdout: Stdout,
    /// A file that the program is meant to write.
    pub output_file: Option<PathBuf>,
}

/// What becomes of a job's standard output.
#[derive(Clone, Copy)]
pub enum Stdout {
    Keep,
    /// So that storing it is not timed.
    Discard,
}

/// A finished run.
pub struct Run {
    pub status: ExitStatus,
    /// The limit that it passed, whether it was stopped for that or ended by itself.
    pub exceeded: Option<Resource>,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What the job's output file holds, if the program wrote it.
    pub output_file: Option<Vec<u8>>,
}

impl Job<'_> {
    /// A job with no input, whose standard output is kept.
    pub fn new(command: Command, limits: Limits) -> Self {
        Self { command, limits, stdin: None, stdout: Stdout::Keep, output_file: None }
    }

    /// Runs it to its end. Only a failure to run it at all is an error.
    pub fn run(self) -> Result<Run> {
        let stdin = match self.stdin {
            Some(file) => rewound(file)?.try_clone()?.into(),
            None => Stdio::null(),
        };
        let stdout = matches!(self.stdout, Stdout::Discard).then(Stdio::null);
        let started = Instant::now();
        let mut running = Running::start(self, stdin, stdout)?;
        while !running.ends_within(TICK)? {
            running.enforce_limits(started.elapsed());
        }
        running.finish(|usage| usage.time)
    }
}

/// Starts a program that the caller watches over. Of the limits, only the stack is applied.
pub fn spawn(command: Command, limits: Limits) -> Result<Supervised> {
    let program = command.get_program().display().to_string();
    Supervised::spawn(command, limits).map_err(|cause| CannotStart { program, cause }.into())
}

/// The error for a program that is missing, or is none.
#[derive(Debug)]
pub struct CannotStart {
    pub program: String,
    cause: io::Error,
}

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot run {}: {}", text::escaped(&self.program), self.cause)
    }
}

impl std::error::Error for CannotStart {}

/// A nameless file that holds `bytes`, as the input for a run.
pub fn input(bytes: &[u8]) -> Result<File> {
    let mut file = nameless_file()?;
    file.write_all(bytes).with_context(cannot_use_disk)?;
    Ok(file)
}

/// All that the file holds.
pub fn contents(file: &File) -> io::Result<Vec<u8>> {
    read(file, 0, u64::MAX)
}

/// The file, set to be read from its start.
fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind()?;
    Ok(file)
}

fn nameless_file() -> Result<File> {
    tempfile::tempfile().with_context(cannot_use_disk)
}

fn cannot_use_disk() -> String {
    format!("cannot write to the temporary folder {}", tempfile::env::temp_dir().display())
}

fn read(mut file: &File, from: u64, at_most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(at_most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
