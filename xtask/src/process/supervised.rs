//! A child that takes whatever it started with it, when it is killed or xtask ends.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::process::cleanup::leftovers;
use crate::process::os::{self, Family, Gauge};
use crate::process::{Limits, Usage};

/// A running child. Dropping it kills what is left of its family.
pub struct Supervised {
    id: u32,
    gauge: Gauge,
    ended: Receiver<io::Result<(ExitStatus, Usage)>>,
}

impl Supervised {
    /// The thread that calls this is unparked when the child ends.
    pub(super) fn spawn(mut command: Command, limits: Limits) -> io::Result<Self> {
        let mut leftovers = leftovers();
        os::isolate(&mut command, limits);
        let started = Instant::now();
        let (child, family) = Family::start(command)?;
        let (id, gauge) = (child.id(), Gauge::of(&child)?);
        leftovers.families.insert(id, family);
        let ((sender, ended), caller) = (mpsc::channel(), thread::current());
        thread::spawn(move || {
            let _ = sender.send(os::reap(child, started));
            caller.unpark();
        });
        Ok(Self { id, gauge, ended })
    }

    /// How it ended, if it does within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
        self.ended.recv_timeout(timeout).ok().transpose()
    }

    pub(super) fn id(&self) -> u32 {
        self.id
    }

    /// Its peak resident bytes so far.
    pub(super) fn peak_memory(&self) -> Option<u64> {
        self.gauge.peak_memory()
    }

    pub(super) fn kill(&mut self) {
        leftovers().families.remove(&self.id);
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs a program that may ask the user something, with no limits. If xtask is ended meanwhile, so
/// is its whole family. Otherwise what it leaves running, such as a browser, lives on.
pub fn run_attended(command: Command) -> io::Result<ExitStatus> {
    let mut child = {
        let mut leftovers = leftovers();
        let (child, family) = Family::start(command)?;
        leftovers.families.insert(child.id(), family);
        child
    };
    let status = child.wait()?;
    leftovers().families.remove(&child.id()).map_or(Ok(()), Family::release)?;
    Ok(status)
}
