//! The stream that a solver reads: a file, or standard input.
//!
//! An interactive judge keeps its pipe open until the solver exits. So once the solver has
//! returned, the look for unread text must take only what has already arrived.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, stdin, IsTerminal, Read};

pub struct Source {
    /// `None` stands for standard input.
    file: Option<File>,
    may_wait: Cell<bool>,
}

impl Source {
    pub fn new(file: Option<File>) -> Self {
        Source { file, may_wait: Cell::new(true) }
    }

    /// Whether someone types the input.
    pub fn is_typed(&self) -> bool {
        self.file.as_ref().map_or_else(|| stdin().is_terminal(), File::is_terminal)
    }

    /// From now on, the input ends where reading would have to wait.
    pub fn stop_waiting(&self) {
        self.may_wait.set(false);
    }

    fn read_stream(&self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.file.as_ref() {
            Some(mut file) => file.read(buffer),
            None => stdin().read(buffer),
        }
    }

    #[cfg(unix)]
    fn read_arrived(&self, buffer: &mut [u8]) -> io::Result<usize> {
        use std::os::fd::AsFd;

        let stdin = stdin();
        let descriptor = self.file.as_ref().map_or(stdin.as_fd(), File::as_fd);
        // std has this switch on its socket types alone, but it works on any descriptor.
        let switch = std::os::unix::net::UnixStream::from(descriptor.try_clone_to_owned()?);
        switch.set_nonblocking(true)?;
        let outcome = self.read_stream(buffer);
        switch.set_nonblocking(false)?;
        outcome
    }

    /// Here only a file on disk is known never to make its reader wait.
    #[cfg(not(unix))]
    fn read_arrived(&self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.file {
            Some(file) if file.metadata()?.is_file() => self.read_stream(buffer),
            _ => Ok(0),
        }
    }
}

impl Read for &Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.may_wait.get() {
            self.read_stream(buffer)
        } else if self.is_typed() {
            // What has been typed ahead is meant for the shell.
            Ok(0)
        } else {
            Ok(self.read_arrived(buffer).unwrap_or(0))
        }
    }
}
