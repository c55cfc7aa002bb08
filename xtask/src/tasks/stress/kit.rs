//! A problem's kit, kept running so that a case costs no process but the solver's.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{iter, thread};

use anyhow::{bail, ensure, Context, Result};
use stresskit::wire;

use crate::process::Limits;

/// Dropping it ends the process.
pub struct Kit {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
}

impl Kit {
    /// Its standard error is ours, so that a panic in it shows.
    pub fn start(executable: &Path, args: &[&str]) -> Result<Self> {
        let mut command = Command::new(executable);
        let mut child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = child.stdin.take().context("no pipe to the kit")?;
        let mut pipe = BufReader::new(child.stdout.take().context("no pipe from the kit")?);
        // Reading on a thread lets `receive` give up on a kit that hangs.
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            iter::from_fn(|| wire::read(&mut pipe).ok()).try_for_each(|text| sender.send(text))
        });
        Ok(Self { child, requests, replies })
    }

    pub fn send(&mut self, text: &str) -> Result<()> {
        Ok(wire::write(&mut self.requests, text)?)
    }

    /// Its next text, or `None` if it has finished.
    pub fn receive(&mut self) -> Result<Option<String>> {
        let patience = Limits::AMPLE.time;
        match self.replies.recv_timeout(patience) {
            Ok(text) => Ok(Some(text)),
            Err(RecvTimeoutError::Timeout) => bail!("no reply in {} s", patience.as_secs()),
            Err(RecvTimeoutError::Disconnected) => {
                let status = self.child.wait()?;
                ensure!(status.success(), "{status}");
                Ok(None)
            }
        }
    }
}

impl Drop for Kit {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
