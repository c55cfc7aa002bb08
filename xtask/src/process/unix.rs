//! A child in a process group of its own, so that whatever it starts is killed with it.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, ExitStatus};
use std::time::Instant;
use std::{io, mem, panic, ptr, thread};

use rustix::process::{self as system, Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use wait4::{ResUse, Wait4};

use crate::process::cleanup::leftovers;
use crate::process::{probe, Limits, Usage};

/// Makes Ctrl-C, its like and a closed output pipe end xtask quietly, with nothing left behind.
pub fn handle_signals() -> io::Result<()> {
    // A signal that is ignored stays so, as `nohup` asks.
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&it| !is_ignored(it));
    let mut signals = Signals::new(fatal)?;
    thread::spawn(move || signals.forever().next().map(|signal| die_of(signal)));

    // Rust ignores SIGPIPE, and has `println!` panic instead.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload().downcast_ref::<String>();
        if message.is_some_and(|it| it.starts_with("failed printing") && it.contains("Broken pipe"))
        {
            die_of(SIGPIPE);
        }
        report_panic(panic);
    }));
    Ok(())
}

/// Neither rustix nor nix can read a signal's action without setting it.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

fn die_of(signal: c_int) -> ! {
    // The list stays locked to the end, so that no other thread starts anything new.
    let mut leftovers = leftovers();
    leftovers.remove_all();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(1)
}

/// Gives the child a group of its own, and its stack. On Linux it dies with the thread that starts
/// it, even if a SIGKILL leaves xtask no time to clean up.
pub fn isolate(command: &mut Command, limits: Limits) {
    let xtask = system::getpid();
    // SAFETY: the hook makes plain system calls only, and `malloc_trim` frees no live memory.
    unsafe {
        command.process_group(0).pre_exec(move || prepare_child(xtask, limits.stack));
        // A forked child's peak memory starts from xtask's present heap, which once trimmed is
        // about as small as any program.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        libc::malloc_trim(0);
    }
}

/// A child and all that it starts. Dropping it kills them.
pub struct Family {
    head: Pid,
    /// Otherwise it shares xtask's, as it must to read the terminal.
    has_own_group: bool,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let head = Pid::from_child(&child);
        let has_own_group = system::getpgid(Some(head)) != Ok(system::getpgrp());
        Ok((child, Self { head, has_own_group }))
    }

    /// Lets them live.
    pub fn release(self) -> io::Result<()> {
        mem::forget(self);
        Ok(())
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Either fails only if they are gone already.
        let _ = match self.has_own_group {
            true => system::kill_process_group(self.head, Signal::KILL),
            false => kill_tree(self.head),
        };
    }
}

fn kill_tree(head: Pid) -> rustix::io::Result<()> {
    // Stopped, it starts no more children.
    system::kill_process(head, Signal::STOP)?;
    for child in probe::children(head.as_raw_pid() as u32) {
        let _ = Pid::from_raw(child as i32).map(kill_tree);
    }
    system::kill_process(head, Signal::KILL)
}

/// Measures a child.
pub struct Gauge(u32);

impl Gauge {
    pub fn of(child: &Child) -> io::Result<Self> {
        Ok(Self(child.id()))
    }

    pub fn peak_memory(&self) -> Option<u64> {
        probe::peak_memory(self.0)
    }
}

/// Between fork and exec: no core dumps, as much of `stack` as the system allows, and no life
/// after `xtask`.
fn prepare_child(xtask: Pid, stack: u64) -> io::Result<()> {
    system::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let maximum = system::getrlimit(Resource::Stack).maximum;
    let current = Some(maximum.map_or(stack, |maximum| maximum.min(stack)));
    // macOS refuses some sizes below its stated maximum, and then the usual stack must do.
    let _ = system::setrlimit(Resource::Stack, Rlimit { current, maximum });
    #[cfg(target_os = "linux")]
    system::set_parent_process_death_signal(Some(Signal::KILL))?;
    // It may have died before that was set.
    match system::getppid() == Some(xtask) {
        true => Ok(()),
        false => Err(io::ErrorKind::Interrupted.into()),
    }
}

/// Waits for the child to end.
pub fn reap(mut child: Child, started: Instant) -> io::Result<(ExitStatus, Usage)> {
    let ResUse { status, rusage } = child.wait4()?;
    let cpu = rusage.utime + rusage.stime;
    Ok((status, Usage { time: started.elapsed(), cpu, memory: Some(rusage.maxrss) }))
}
