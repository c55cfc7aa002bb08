//! The buffer behind the `out` of [`run`](crate::run), which is written out even by `process::exit`.
//!
//! An exit runs no destructor, and may come from any thread. So each buffer is listed where a hook
//! of the system can find it.

#![allow(unsafe_code)]

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, Weak};

use super::error::Error;

/// How much output is gathered before it is written.
pub const BUFFER_BYTES: usize = 1 << 16;

type Pending = Mutex<BufWriter<Box<dyn Write + Send>>>;

static BUFFERS: Mutex<Vec<Weak<Pending>>> = Mutex::new(Vec::new());

/// No code of a solver's runs under its lock, so an exit never waits for its own thread.
pub struct Buffer(Arc<Pending>);

impl Buffer {
    pub fn new(capacity: usize, sink: Box<dyn Write + Send>) -> Self {
        let pending = Arc::new(Mutex::new(BufWriter::with_capacity(capacity, sink)));
        BUFFERS.lock().unwrap().push(Arc::downgrade(&pending));
        // SAFETY: the hook does not unwind, and never calls `exit` again.
        unsafe { atexit(flush_at_exit) };
        Buffer(pending)
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap().flush()
    }
}

/// Writes out every buffer that is still in use, and ends with status 1 if that fails.
pub extern "C" fn flush_at_exit() {
    for pending in BUFFERS.lock().unwrap().iter().filter_map(Weak::upgrade) {
        let mut pending = pending.lock().unwrap();
        // A solver that does not use `out` may hold std's lock on the stream, in another thread.
        if pending.buffer().is_empty() {
            continue;
        }
        if let Err(cause) = pending.flush() {
            #[cfg(feature = "local")]
            if cause.kind() == io::ErrorKind::BrokenPipe {
                continue;
            }
            eprintln!("{}", Error::Output(cause));
            fail_at_once();
        }
    }
}

/// Ends the process with status 1, and runs no hook.
pub fn fail_at_once() -> ! {
    // SAFETY: this may be called anywhere, even while the process exits.
    unsafe { _exit(1) }
}

/// On Windows, `process::exit` passes by `atexit`. But the system tells the functions that a program
/// lists in the section `.CRT$XLB` of each thread's start and end, and of the process's.
#[cfg(windows)]
extern "system" fn on_windows_event(_: usize, event: u32, _: usize) {
    const PROCESS_DETACH: u32 = 0;
    if event == PROCESS_DETACH {
        flush_at_exit();
    }
}

/// Edition 2024 demands an `unsafe` in two places where Rust 1.75 forbids it, and a bundle must
/// build in both. Only in that edition is `_` an expression.
macro_rules! system_items {
    ($in_2024:expr) => { system_items!(@ unsafe #[unsafe(link_section = ".CRT$XLB")]); };
    (_) => { system_items!(@ #[link_section = ".CRT$XLB"]); };
    (@ $($unsafe:ident)? #$section:tt) => {
        $($unsafe)? extern "C" {
            fn atexit(hook: extern "C" fn()) -> i32;
            fn _exit(status: i32) -> !;
        }
        #[cfg(windows)]
        #[used]
        #$section
        static WINDOWS_HOOK: extern "system" fn(usize, u32, usize) = on_windows_event;
    };
}
system_items!(_);
