//! Standard output, reached without `std::io::stdout`.
//!
//! That function and `print!` are then linked into a solver only if its own code can reach them,
//! which is how xtask knows that they could overtake `out`.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, IsTerminal, Write};

/// Standard output, with no buffer.
pub fn open() -> io::Result<Box<dyn Write + Send>> {
    let file = duplicate()?;
    // A Windows console takes UTF-16, which std makes for standard error too. A process has only one.
    if cfg!(windows) && file.is_terminal() && io::stderr().is_terminal() {
        return Ok(Box::new(io::stderr()));
    }
    Ok(Box::new(file))
}

pub fn is_terminal() -> bool {
    duplicate().is_ok_and(|file| file.is_terminal())
}

#[cfg(not(windows))]
fn duplicate() -> io::Result<File> {
    // SAFETY: the standard streams stay open for as long as the process runs.
    Ok(unsafe { std::os::fd::BorrowedFd::borrow_raw(1) }.try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate() -> io::Result<File> {
    use std::os::windows::io::{BorrowedHandle, RawHandle};

    const STD_OUTPUT_HANDLE: i32 = -11;
    extern "system" {
        fn GetStdHandle(stream: i32) -> RawHandle;
    }
    // SAFETY: the standard streams stay open for as long as the process runs.
    let handle = unsafe { BorrowedHandle::borrow_raw(GetStdHandle(STD_OUTPUT_HANDLE)) };
    Ok(handle.try_clone_to_owned()?.into())
}
