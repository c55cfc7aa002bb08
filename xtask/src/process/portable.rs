//! A child with what the standard library offers: no memory figure, and no process group.

use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Usage;

/// Nothing to do: the child shares the console, so Ctrl-C reaches it too.
pub fn handle_signals() {}

/// Dropping it kills it.
pub struct Child(process::Child);

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    /// How it ended, if it does within `timeout`.
    pub fn wait(
        &mut self,
        timeout: Duration,
        started: Instant,
    ) -> io::Result<Option<(ExitStatus, Usage)>> {
        let deadline = Instant::now() + timeout;
        while Instant::now() < deadline {
            if let Some(status) = self.0.try_wait()? {
                let time = started.elapsed();
                return Ok(Some((status, Usage { time, cpu: time, memory: None })));
            }
            thread::sleep(Duration::from_micros(200));
        }
        Ok(None)
    }

    pub fn peak_memory(&self) -> Option<u64> {
        None
    }

    pub fn kill(&mut self) {
        // It fails only if the child has ended already.
        let _ = self.0.kill();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
