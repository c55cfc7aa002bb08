//! A child in a process group of its own, so that whatever it starts is killed with it.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, io, mem, panic, ptr, thread};

use libc::{c_int, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::process::cleanup::leftovers;
use crate::process::{Limits, Start, Usage};

const KB: u64 = 1024;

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
    let leftovers = leftovers();
    leftovers.remove_all();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(1)
}

/// A running child. Dropping it kills what is left of its group.
pub struct Supervised {
    id: u32,
    ended: Receiver<io::Result<(ExitStatus, Usage)>>,
}

impl Supervised {
    /// With [`Start::Clean`], on Linux, the child also dies with the thread that calls this.
    pub(super) fn spawn(mut command: Command, limits: Limits, start: Start) -> io::Result<Self> {
        let mut leftovers = leftovers();
        // A child's peak memory starts from that of the image it replaces. With std's usual
        // `posix_spawn` that is the most xtask ever held, which must not count against the child.
        let is_xtask_small = || peak_memory(process::id()).is_some_and(|it| it < limits.memory / 2);
        match start {
            // The child inherits these. The lock keeps other threads from setting theirs first.
            Start::Quick if is_xtask_small() => set_own_limits(limits.stack),
            _ => start_by_fork(&mut command, limits.stack),
        }
        let started = Instant::now();
        let id = command.process_group(0).spawn()?.id();
        leftovers.children.push(id);
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || drop(sender.send(reap(id, started))));
        Ok(Self { id, ended })
    }

    /// How it ended, if it does within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
        self.ended.recv_timeout(timeout).ok().transpose()
    }

    pub(super) fn peak_memory(&self) -> Option<u64> {
        peak_memory(self.id)
    }

    pub(super) fn kill(&mut self) {
        kill_group(self.id);
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
        leftovers().children.retain(|&id| id != self.id);
    }
}

pub(super) fn kill_group(leader: u32) {
    // SAFETY: no memory is involved.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

/// A process's peak so far, on a system with Linux's `/proc`.
fn peak_memory(id: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * KB)
}

/// A `pre_exec` hook forces a real fork. The child's peak memory then starts from xtask's present
/// heap, which once trimmed is about as small as any program.
fn start_by_fork(command: &mut Command, stack: u64) {
    // SAFETY: the hook makes plain system calls only, and `malloc_trim` frees no live memory.
    unsafe {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        libc::malloc_trim(0);
        command.pre_exec(move || {
            set_own_limits(stack);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

/// No core dumps, and as much of `stack` as the system allows.
fn set_own_limits(stack: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: these are plain system calls on a live local.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &limit);
        if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(stack as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
    }
}

/// Waits for the child to end.
fn reap(id: u32, started: Instant) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: zeroes are a valid `rusage`, and both pointers are to live locals.
    let used = unsafe {
        let mut used: libc::rusage = mem::zeroed();
        if libc::wait4(id as libc::pid_t, &mut status, 0, &mut used) < 0 {
            return Err(io::Error::last_os_error());
        }
        used
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let cpu = duration(used.ru_utime) + duration(used.ru_stime);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { KB };
    let memory = Some(used.ru_maxrss as u64 * unit);
    Ok((ExitStatus::from_raw(status), Usage { time: started.elapsed(), cpu, memory }))
}
