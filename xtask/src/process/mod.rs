//! Runs a program as a judge would: measured, and stopped when it passes a limit.
//!
//! Its streams are nameless temporary files. Unlike pipes they cannot deadlock, nor be held open
//! by a stray grandchild, and nothing is left on disk however xtask ends.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod os;
mod program;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use os::handle_signals;
pub use program::Program;

pub const MB: u64 = 1 << 20;

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// By the clock, so that a program that sleeps or waits is caught too.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes on each of standard output and standard error.
    pub output: u64,
}

impl Limits {
    /// For a program that is not on trial: enough for any that works, and an end to one that
    /// does not.
    pub const AMPLE: Self =
        Self { time: Duration::from_secs(60), memory: 8192 * MB, output: 2048 * MB };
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

/// A finished run.
pub struct Run {
    pub status: ExitStatus,
    /// The limit that it passed, whether it was stopped for that or ended by itself.
    pub exceeded: Option<Resource>,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Runs `command` on the whole of `input`. Only a failure to run it at all is an error.
pub fn run(mut command: Command, input: &File, limits: Limits) -> Result<Run> {
    let stdout = tempfile::tempfile()?;
    command.stdout(stdout.try_clone()?);
    supervise(command, input, stdout, limits)
}

/// As [`run`], but throws standard output away, so that storing it is not timed.
pub fn run_muted(mut command: Command, input: &File, limits: Limits) -> Result<Run> {
    command.stdout(Stdio::null());
    supervise(command, input, tempfile::tempfile()?, limits)
}

/// A text as the input for a run.
pub fn input(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(10);

fn supervise(mut command: Command, mut input: &File, stdout: File, limits: Limits) -> Result<Run> {
    let stderr = tempfile::tempfile()?;
    input.rewind()?;
    command.stdin(input.try_clone()?).stderr(stderr.try_clone()?);

    let exceeded = |time, memory: Option<u64>| {
        let is_full = |file: &File| file.metadata().is_ok_and(|file| file.len() > limits.output);
        if memory.is_some_and(|memory| memory > limits.memory) {
            Some(Resource::Memory)
        } else if is_full(&stdout) || is_full(&stderr) {
            Some(Resource::Output)
        } else {
            (time > limits.time).then_some(Resource::Time)
        }
    };
    let program = command.get_program().display().to_string();
    let started = Instant::now();
    let mut child = os::Child::spawn(command).with_context(|| format!("cannot run {program}"))?;
    let mut stopped_for = None;
    let (status, usage) = loop {
        if let Some(end) = child.wait(TICK, started)? {
            break end;
        }
        stopped_for = stopped_for.or_else(|| exceeded(started.elapsed(), child.peak_memory()));
        if stopped_for.is_some() {
            child.kill();
        }
    };
    drop(child);

    let exceeded = stopped_for.or_else(|| exceeded(usage.time, usage.memory));
    // What a stopped program printed is only ever quoted.
    let keep = if exceeded.is_some() { 4096 } else { limits.output };
    Ok(Run { status, exceeded, usage, stdout: read(&stdout, keep)?, stderr: read(&stderr, keep)? })
}

fn read(mut file: &File, at_most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(at_most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
