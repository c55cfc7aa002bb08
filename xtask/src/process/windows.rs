//! A child in a job object of its own, so that whatever it starts is killed with it.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Child, Command, ExitStatus};
use std::time::Instant;

use win32job::{ExtendedLimitInfo, Job};

use crate::process::cleanup::leftovers;
use crate::process::{Limits, Usage};

const CREATE_SUSPENDED: u32 = 4;
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

#[link(name = "ntdll")]
extern "system" {
    /// The documented `ResumeThread` needs a handle that std keeps to itself.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Makes Ctrl-C and a closed console end xtask quietly, with nothing left behind.
pub fn handle_signals() -> io::Result<()> {
    let die = || {
        // The list stays locked to the end, so that no other thread starts anything new.
        let mut leftovers = leftovers();
        leftovers.remove_all();
        process::exit(STATUS_CONTROL_C_EXIT as i32)
    };
    ctrlc::set_handler(die).map_err(io::Error::other)
}

/// Nothing to do: a program's stack is set when it is linked, as in `.cargo/config.toml`.
pub fn isolate(_: &mut Command, _: Limits) {}

/// A child and all that it starts. Dropping it kills them, and so does any end of xtask.
pub struct Family(Job);

impl Family {
    pub fn start(mut command: Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // It runs only once it is in the job, or a child of its own could get away.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let handle = child.as_raw_handle();
        job.assign_process(handle as isize).inspect_err(|_| drop(child.kill()))?;
        // SAFETY: `child` keeps the handle open.
        match unsafe { NtResumeProcess(handle) } {
            0 => Ok((child, Self(job))),
            status => Err(io::Error::other(format!("it did not resume: status {status:#x}"))),
        }
    }

    /// Lets them live.
    pub fn release(self) -> io::Result<()> {
        Ok(self.0.set_extended_limit_info(&ExtendedLimitInfo::new())?)
    }
}

/// Measures a child. While it is held, no other process gets the child's id.
pub struct Gauge(OwnedHandle);

impl Gauge {
    pub fn of(child: &Child) -> io::Result<Self> {
        child.as_handle().try_clone_to_owned().map(Self)
    }

    pub fn peak_memory(&self) -> Option<u64> {
        let counters = win32job::utils::get_process_memory_info(self.0.as_raw_handle() as isize);
        Some(counters.ok()?.peak_working_set_size as u64)
    }
}

/// Waits for the child to end. Windows counts CPU time in steps of 16 ms, so the clock's stands in.
pub fn reap(mut child: Child, started: Instant) -> io::Result<(ExitStatus, Usage)> {
    let (status, time) = (child.wait()?, started.elapsed());
    Ok((status, Usage { time, cpu: time, memory: Gauge::of(&child)?.peak_memory() }))
}
