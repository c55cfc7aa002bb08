//! A problem's kit, kept running so that a case costs no process but the solver's.

use std::io::{self, BufReader, PipeWriter};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use anyhow::{bail, ensure, Context, Result};
use stresskit::wire;

use crate::process::{self, Limits, Supervised};

/// How long a kit may take over one text.
const PATIENCE: Duration = Limits::AMPLE.time;

/// How many inputs the generator may be ahead of the oracle, and the oracle of the solver.
pub const LOOK_AHEAD: usize = 16;

/// Dropping it ends the process.
pub struct KitProcess {
    child: Supervised,
    requests: PipeWriter,
    replies: Receiver<String>,
}

impl KitProcess {
    /// Its standard error is ours, so that a panic in it shows.
    pub fn start(executable: &Path, args: &[&str]) -> Result<Self> {
        let ((stdin, requests), (pipe, stdout)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(executable);
        command.args(args).stdin(stdin).stdout(stdout);
        let child = process::spawn(command, Limits::AMPLE)?;

        // Reading on a thread lets `receive` give up on a kit that hangs.
        let (sender, replies) = mpsc::sync_channel(LOOK_AHEAD);
        let mut pipe = BufReader::new(pipe);
        thread::spawn(move || {
            iter::from_fn(|| wire::read(&mut pipe).ok()).try_for_each(|text| sender.send(text))
        });
        Ok(Self { child, requests, replies })
    }

    pub fn send(&mut self, text: &str) -> Result<()> {
        wire::write(&mut self.requests, text).context("it has ended")
    }

    /// Its next text, or `None` if it has finished.
    pub fn receive(&mut self) -> Result<Option<String>> {
        match self.replies.recv_timeout(PATIENCE) {
            Ok(text) => Ok(Some(text)),
            Err(RecvTimeoutError::Timeout) => bail!("no reply in {} s", PATIENCE.as_secs()),
            Err(RecvTimeoutError::Disconnected) => {
                let (status, _) = self.child.wait(PATIENCE)?.context("its reply was garbled")?;
                ensure!(status.success(), "{status}");
                Ok(None)
            }
        }
    }
}
