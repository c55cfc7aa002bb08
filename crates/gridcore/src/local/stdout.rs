//! The process's standard output, below `std::io::Stdout`.
//!
//! Nothing here writes through that type, so xtask knows that whatever does is the solver's own code.

#![allow(unsafe_code)]

use std::io::{self, IsTerminal, Write};

pub use self::system::{channel, duplicate, point_to};

/// Standard output, with no buffer.
pub fn open() -> io::Result<Box<dyn Write + Send>> {
    let file = duplicate()?;
    // A Windows console takes UTF-16, which std makes for standard error too. A process has only one.
    if cfg!(windows) && file.is_terminal() && io::stderr().is_terminal() {
        return Ok(Box::new(io::stderr()));
    }
    Ok(Box::new(file))
}

#[cfg(not(windows))]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::{AsFd, AsRawFd, OwnedFd};
    use std::os::unix::net::UnixStream;

    extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }

    pub fn duplicate() -> io::Result<File> {
        Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
    }

    pub fn point_to(file: &'static File) -> io::Result<()> {
        // SAFETY: both descriptors are open, and stay so.
        let outcome = unsafe { dup2(file.as_raw_fd(), io::stdout().as_raw_fd()) };
        (outcome >= 0).then_some(()).ok_or_else(io::Error::last_os_error)
    }

    /// An inlet and an outlet, of which neither ever waits.
    pub fn channel() -> io::Result<(File, File)> {
        let (inlet, outlet) = UnixStream::pair()?;
        inlet.set_nonblocking(true)?;
        outlet.set_nonblocking(true)?;
        Ok((OwnedFd::from(inlet).into(), OwnedFd::from(outlet).into()))
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{self, File};
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    use std::{env, io, process};

    const STD_OUTPUT_HANDLE: i32 = -11;
    extern "system" {
        fn SetStdHandle(stream: i32, handle: RawHandle) -> i32;
    }

    pub fn duplicate() -> io::Result<File> {
        Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
    }

    pub fn point_to(file: &'static File) -> io::Result<()> {
        // SAFETY: the handle is open, and stays so.
        let outcome = unsafe { SetStdHandle(STD_OUTPUT_HANDLE, file.as_raw_handle()) };
        (outcome != 0).then_some(()).ok_or_else(io::Error::last_os_error)
    }

    /// An inlet and an outlet, of which neither ever waits. Here they are a file with no name.
    pub fn channel() -> io::Result<(File, File)> {
        let path = env::temp_dir().join(format!("gridcore-{}.out", process::id()));
        let ends = (File::create(&path)?, File::open(&path)?);
        fs::remove_file(path).map(|()| ends)
    }
}
