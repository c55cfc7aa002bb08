//! Ends the program if text from `print!` would overtake text that waits in `out`.
//!
//! While text waits, the process's standard output is pointed into a trap, and `out` writes through
//! a copy that was made before. When the text has been sent, the trap must still be empty.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::OnceLock;

use super::stdout;
use crate::io::buffer::{end_with_failure, Buffer};

const OVERTAKEN: &str = "`print!` or `println!` was used while text waited in `out`, so the lines \
    would come out of order: use `writeln!(out, …)` for answers, and `eprintln!` for debug text";

static TRAP: OnceLock<Trap> = OnceLock::new();
static IS_SET: AtomicBool = AtomicBool::new(false);

struct Trap {
    inlet: File,
    /// Reading this never waits.
    outlet: File,
    /// Where standard output points at other times.
    original: File,
}

/// A buffer for standard output that sets the trap while it holds text.
pub struct InOrder(Buffer);

impl InOrder {
    pub fn new(stdout: Box<dyn Write + Send>) -> Self {
        InOrder(Buffer::new(Box::new(Sink(stdout))))
    }
}

impl Write for InOrder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let keep_set = || match IS_SET.load(Ordering::Relaxed) || bytes.is_empty() {
            true => Ok(()),
            false => set_trap(),
        };
        keep_set()?;
        self.0.write_all(bytes)?;
        // A full buffer has been sent on the way, which lifts the trap.
        keep_set()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cold]
fn set_trap() -> io::Result<()> {
    if TRAP.get().is_none() {
        let (inlet, outlet) = stdout::channel()?;
        _ = TRAP.set(Trap { inlet, outlet, original: stdout::duplicate()? });
    }
    // What std still holds was printed earlier, and so goes first.
    io::stdout().flush()?;
    IS_SET.store(true, Ordering::Relaxed);
    TRAP.get().map_or(Ok(()), |trap| stdout::point_to(&trap.inlet))
}

/// Standard output behind the buffer, which flushes it each time that it has sent all its text.
struct Sink(Box<dyn Write + Send>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(trap) = TRAP.get() else { return Ok(()) };
        // This fails only if the trap is full, which is seen below.
        _ = io::stdout().flush();
        if (&trap.outlet).read(&mut [0]).is_ok_and(|len| len > 0) {
            super::report(OVERTAKEN);
            end_with_failure();
        }
        IS_SET.store(false, Ordering::Relaxed);
        stdout::point_to(&trap.original)
    }
}

/// Standard output with no buffer, which lets what std still holds go first.
pub struct AtOnce(pub Box<dyn Write + Send>);

impl Write for AtOnce {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().flush()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
