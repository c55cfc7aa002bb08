//! Runs a program as a judge would: measured, and stopped when it passes a limit.
//!
//! Its streams are nameless temporary files. Unlike pipes they cannot deadlock, nor be held open
//! by a stray grandchild.

pub mod cleanup;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod os;
mod program;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use cleanup::ScratchDir;
pub use os::{handle_signals, Supervised};
pub use program::Program;

pub const MB: u64 = 1 << 20;

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(10);

/// How much is kept of what a stopped program printed. It is only ever quoted.
const QUOTED_BYTES: u64 = 4096;

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// By the clock, so that a program that sleeps or waits is caught too.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes of the main thread's stack. What is used of it counts as memory.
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
    pub start: Start,
    /// Read from its start. With none, standard input is empty.
    pub stdin: Option<&'a File>,
    pub stdout: Stdout,
    /// A file that the program is meant to write.
    pub output_file: Option<PathBuf>,
}

/// How a program is started.
#[derive(Clone, Copy)]
pub enum Start {
    /// Its peak memory is its own.
    Clean,
    /// Without a fork, which costs more than a small case does. Its peak memory may be xtask's,
    /// but passes the limit only if its own does. It outlives a SIGKILL of xtask.
    Quick,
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
        let start = Start::Clean;
        Self { command, limits, start, stdin: None, stdout: Stdout::Keep, output_file: None }
    }

    /// Runs it to its end. Only a failure to run it at all is an error.
    pub fn run(self) -> Result<Run> {
        let Self { mut command, limits, start, output_file, .. } = self;
        let (stdout, stderr) = (nameless_file()?, nameless_file()?);
        command.stderr(stderr.try_clone()?);
        match self.stdin {
            Some(file) => command.stdin(rewound(file)?.try_clone()?),
            None => command.stdin(Stdio::null()),
        };
        match self.stdout {
            Stdout::Keep => command.stdout(stdout.try_clone()?),
            Stdout::Discard => command.stdout(Stdio::null()),
        };

        let exceeded = |time, memory: Option<u64>| {
            let streams = [stdout.metadata(), stderr.metadata()].into_iter();
            let mut outputs = streams.chain(output_file.iter().map(|path| path.metadata()));
            if memory.is_some_and(|memory| memory > limits.memory) {
                Some(Resource::Memory)
            } else if outputs.any(|file| file.is_ok_and(|file| file.len() > limits.output)) {
                Some(Resource::Output)
            } else {
                (time > limits.time).then_some(Resource::Time)
            }
        };
        let started = Instant::now();
        let mut child = spawn(command, limits, start)?;
        let mut stopped_for = None;
        let (status, usage) = loop {
            if let Some(end) = child.wait(TICK)? {
                break end;
            }
            stopped_for = stopped_for.or_else(|| exceeded(started.elapsed(), child.peak_memory()));
            if stopped_for.is_some() {
                child.kill();
            }
        };
        drop(child);

        let exceeded = stopped_for.or_else(|| exceeded(usage.time, usage.memory));
        let keep = if exceeded.is_some() { QUOTED_BYTES } else { limits.output };
        let output_file = match output_file.filter(|path| path.is_file()) {
            Some(path) => Some(read(fs_err::File::open(path)?.file(), keep)?),
            None => None,
        };
        let (stdout, stderr) = (read(&stdout, keep)?, read(&stderr, keep)?);
        Ok(Run { status, exceeded, usage, stdout, stderr, output_file })
    }
}

/// Starts a program that the caller watches over. Of the limits, only the stack is applied.
pub fn spawn(command: Command, limits: Limits, start: Start) -> Result<Supervised> {
    let program = command.get_program().display().to_string();
    Supervised::spawn(command, limits, start).with_context(|| format!("cannot run {program}"))
}

/// A nameless file that holds `bytes`, as the input for a run.
pub fn input(bytes: &[u8]) -> Result<File> {
    let mut file = nameless_file()?;
    file.write_all(bytes)?;
    Ok(file)
}

/// The file, set to be read from its start.
pub fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind()?;
    Ok(file)
}

fn nameless_file() -> Result<File> {
    let failure = || format!("cannot create a file in {}", tempfile::env::temp_dir().display());
    tempfile::tempfile().with_context(failure)
}

fn read(file: &File, at_most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    rewound(file)?.take(at_most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
