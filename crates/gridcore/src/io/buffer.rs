//! The buffer behind the `out` of [`run`](crate::run), which is written out even by `process::exit`.
//!
//! An exit runs no destructor, and may come from any thread. So each buffer is listed where a hook
//! of the system can find it. A lock would cost as much as printing a number, so only sending takes
//! one: the solver adds bytes after the first `len`, and the hook reads none but those.

#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

use super::error::Error;

/// How much output is gathered before it is written.
const BUFFER_BYTES: usize = 1 << 16;

static ALL_PENDING: Mutex<Vec<&Pending>> = Mutex::new(Vec::new());

struct Pending {
    bytes: Box<UnsafeCell<MaybeUninit<[u8; BUFFER_BYTES]>>>,
    len: AtomicUsize,
    sink: Mutex<Box<dyn Write + Send>>,
}

// SAFETY: only its one `Buffer` changes `bytes`, and only past `len`. The rest is read under the
// lock of `sink`, and `len` falls only under that lock.
unsafe impl Sync for Pending {}

impl Pending {
    /// Empties this into its `sink`, which the caller has locked.
    fn send(&self, sink: &mut dyn Write) -> io::Result<()> {
        let len = self.len.load(Ordering::Acquire);
        // A solver that does not use `out` may hold std's lock on the stream, in another thread.
        if len == 0 {
            return Ok(());
        }
        // SAFETY: these bytes have been written, and nothing changes them until `len` falls.
        let bytes = unsafe { std::slice::from_raw_parts(self.bytes.get().cast(), len) };
        let outcome = sink.write_all(bytes).and(sink.flush());
        self.len.store(0, Ordering::Release);
        outcome
    }
}

pub struct Buffer(&'static Pending);

impl Buffer {
    pub fn new(sink: Box<dyn Write + Send>) -> Self {
        let bytes = Box::new(UnsafeCell::new(MaybeUninit::uninit()));
        let pending = Box::leak(Box::new(Pending { bytes, len: 0.into(), sink: sink.into() }));
        ALL_PENDING.lock().unwrap().push(pending);
        // SAFETY: the hook does not unwind, and never calls `exit` again.
        unsafe { atexit(flush_at_exit) };
        Buffer(pending)
    }

    #[cold]
    fn make_room_and_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        bytes.chunks(BUFFER_BYTES).try_for_each(|chunk| self.flush().and(self.write_all(chunk)))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Pending { bytes: room, len, .. } = self.0;
        let start = len.load(Ordering::Acquire);
        if start + bytes.len() > BUFFER_BYTES {
            return self.make_room_and_write(bytes);
        }
        // SAFETY: these places lie within the array, and past those that another thread may read.
        unsafe { room.get().cast::<u8>().add(start).copy_from(bytes.as_ptr(), bytes.len()) };
        len.store(start + bytes.len(), Ordering::Release);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut sink = self.0.sink.lock().unwrap();
        self.0.send(&mut *sink)
    }
}

/// Writes out every buffer for the last time, and ends with status 1 if that fails.
extern "C" fn flush_at_exit() {
    for pending in ALL_PENDING.lock().unwrap().drain(..) {
        // The lock is kept, so that a thread that is still printing sends nothing twice.
        let mut sink = ManuallyDrop::new(pending.sink.lock().unwrap());
        if let Err(cause) = pending.send(&mut **sink) {
            #[cfg(feature = "local")]
            if cause.kind() == io::ErrorKind::BrokenPipe {
                continue;
            }
            eprintln!("{}", Error::Output(cause));
            end_with_failure();
        }
    }
}

/// Ends the process with status 1, and runs no hook.
pub fn end_with_failure() -> ! {
    // SAFETY: unlike `exit`, this may be called anywhere, even while the process exits.
    unsafe { _exit(1) }
}

/// Writes out every buffer, and ends with status 1 after a word from `report`. It allocates nothing.
#[cfg(feature = "memory-message")]
pub fn fail_at_once(report: impl FnOnce()) -> ! {
    flush_at_exit();
    report();
    end_with_failure()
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
