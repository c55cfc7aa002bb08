//! A job between its start and its end, held against its limits.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::{cannot_use_disk, nameless_file, read, spawn};
use crate::process::{Job, Limits, Resource, Run, Supervised, Usage, TICK};

/// How much is kept of what a stopped program printed. It is only ever quoted.
const QUOTED_BYTES: u64 = 1 << 14;

/// A disk that cannot take this many more bytes is full.
const BLOCK: usize = 4096;

/// A job that has started.
pub struct Running {
    child: Supervised,
    pub limits: Limits,
    stdout: File,
    stderr: File,
    output_file: Option<PathBuf>,
    stopped_for: Option<Resource>,
    /// The most memory that it was seen to hold.
    memory: Option<u64>,
    end: Option<(ExitStatus, Usage)>,
}

impl Running {
    /// Standard output goes to `stdout`, or else is kept.
    pub fn start(job: Job, stdin: Stdio, stdout: Option<Stdio>) -> Result<Self> {
        let Job { mut command, limits, output_file, .. } = job;
        let (kept, stderr) = (nameless_file()?, nameless_file()?);
        command.stdin(stdin).stdout(stdout.unwrap_or(kept.try_clone()?.into()));
        command.stderr(stderr.try_clone()?);
        let child = spawn(command, limits)?;
        let (stopped_for, memory, end) = (None, None, None);
        Ok(Self { child, limits, stdout: kept, stderr, output_file, stopped_for, memory, end })
    }

    /// Once it has ended, so has whatever it started.
    pub fn ends_within(&mut self, timeout: Duration) -> io::Result<bool> {
        if self.end.is_none() {
            self.end = self.child.wait(timeout)?;
            if self.end.is_some() {
                self.child.kill();
            }
        }
        Ok(self.end.is_some())
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `None` until it is seen to have ended.
    pub fn status(&self) -> Option<ExitStatus> {
        self.end.map(|(status, _)| status)
    }

    pub fn was_stopped(&self) -> bool {
        self.stopped_for.is_some()
    }

    /// Kills it if it has passed a limit, having taken `time` so far.
    pub fn enforce_limits(&mut self, time: Duration) {
        if self.stopped_for.is_none() {
            self.memory = self.memory.max(self.child.peak_memory());
            self.stopped_for = self.exceeded(time, self.memory);
        }
        if self.stopped_for.is_some() {
            self.child.kill();
        }
    }

    fn exceeded(&self, time: Duration, memory: Option<u64>) -> Option<Resource> {
        let streams = [self.stdout.metadata(), self.stderr.metadata()].into_iter();
        let mut outputs = streams.chain(self.output_file.iter().map(|path| path.metadata()));
        if memory.is_some_and(|memory| memory > self.limits.memory) {
            Some(Resource::Memory)
        } else if outputs.any(|file| file.is_ok_and(|file| file.len() > self.limits.output)) {
            Some(Resource::Output)
        } else {
            (time > self.limits.time).then_some(Resource::Time)
        }
    }

    /// Kills it unless it has ended. `time` picks the figure that its time limit applies to.
    pub fn finish(mut self, time: fn(&Usage) -> Duration) -> Result<Run> {
        let (status, mut usage) = loop {
            if let Some(end) = self.end {
                break end;
            }
            self.child.kill();
            self.ends_within(TICK)?;
        };
        usage.memory = usage.memory.max(self.memory);
        let exceeded = self.stopped_for.or_else(|| self.exceeded(time(&usage), usage.memory));
        let keep = if exceeded.is_some() { QUOTED_BYTES } else { self.limits.output };
        let output_file = match self.output_file.filter(|path| path.is_file()) {
            Some(path) => Some(read(fs_err::File::open(path)?.file(), 0, keep)?),
            None => None,
        };
        let stdout = read(&self.stdout, 0, keep)?;
        // Of its messages, the last ones tell why it ended.
        let stderr = read(&self.stderr, self.stderr.metadata()?.len().saturating_sub(keep), keep)?;
        if exceeded != Some(Resource::Output) {
            // On a full disk it has lost output through no fault of its own.
            self.stderr.write_all(&[0; BLOCK]).with_context(cannot_use_disk)?;
        }
        Ok(Run { status, exceeded, usage, stdout, stderr, output_file })
    }
}
