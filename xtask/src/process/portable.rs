//! A child with what the standard library offers: no memory figure, no say in its stack, and no
//! process group.

use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::process::{Limits, Usage};

/// How often to ask whether a child has ended.
const POLL: Duration = Duration::from_micros(200);

/// Nothing to do: the child shares the console, so Ctrl-C reaches it too.
pub fn handle_signals() -> io::Result<()> {
    Ok(())
}

/// There are no groups here. A child ends by itself, at its time limit or when it is dropped.
pub(super) fn kill_group(_leader: u32) {}

/// A running child. Dropping it kills it.
pub struct Supervised {
    child: Child,
    started: Instant,
}

impl Supervised {
    pub(super) fn spawn(mut command: Command, _: Limits) -> io::Result<Self> {
        Ok(Self { started: Instant::now(), child: command.spawn()? })
    }

    /// How it ended, if it does within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
        let deadline = Instant::now() + timeout;
        loop {
            if let Some(status) = self.child.try_wait()? {
                let time = self.started.elapsed();
                return Ok(Some((status, Usage { time, cpu: time, memory: None })));
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            thread::sleep(POLL);
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(super) fn kill(&mut self) {
        // It fails only if the child has ended already.
        let _ = self.child.kill();
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
    }
}
