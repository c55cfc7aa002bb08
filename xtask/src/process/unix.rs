//! A child in a process group of its own, so that whatever it starts is killed with it.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, io, mem, thread};

use super::Usage;

/// Passes Ctrl-C and its like on to the running child, which is outside the terminal's group,
/// and lets a closed output pipe end xtask quietly.
pub fn handle_signals() {
    extern "C" fn kill_child_and_die(signal: libc::c_int) {
        kill_group(RUNNING.load(SeqCst));
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
    // SAFETY: the handler only reads an atomic and makes signal-safe calls.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            if libc::signal(signal, kill_child_and_die as *const () as usize) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN); // As `nohup` asked.
            }
        }
    }
}

/// Dropping it kills what is left of its group.
pub struct Child {
    pid: libc::pid_t,
    ended: Receiver<io::Result<(ExitStatus, libc::rusage)>>,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        // A child's peak memory starts from that of the image it replaces. With `posix_spawn`
        // that is the most xtask ever held. A `pre_exec` hook forces a real fork, where it is only
        // xtask's present heap, which once trimmed is about as small as any program.
        // SAFETY: the hook makes plain system calls only, and `malloc_trim` frees no live memory.
        unsafe {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            libc::malloc_trim(0);
            command.process_group(0).pre_exec(|| {
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
        let pid = command.spawn()?.id() as libc::pid_t;
        RUNNING.store(pid, SeqCst);
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || drop(sender.send(reap(pid))));
        Ok(Self { pid, ended })
    }

    /// How it ended, if it does within `timeout`.
    pub fn wait(
        &mut self,
        timeout: Duration,
        started: Instant,
    ) -> io::Result<Option<(ExitStatus, Usage)>> {
        let Ok(end) = self.ended.recv_timeout(timeout) else { return Ok(None) };
        let (status, used) = end?;
        let duration = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let cpu = duration(used.ru_utime) + duration(used.ru_stime);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let memory = Some(used.ru_maxrss as u64 * unit);
        Ok(Some((status, Usage { time: started.elapsed(), cpu, memory })))
    }

    /// The peak so far, on a system with Linux's `/proc`.
    pub fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).ok()?;
        let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? * 1024)
    }

    pub fn kill(&mut self) {
        kill_group(self.pid);
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        RUNNING.store(0, SeqCst);
    }
}

/// The group of the one child that is running, or 0.
static RUNNING: AtomicI32 = AtomicI32::new(0);

fn kill_group(leader: libc::pid_t) {
    if leader > 0 {
        // SAFETY: no memory is involved.
        unsafe { libc::kill(-leader, libc::SIGKILL) };
    }
}

fn reap(pid: libc::pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: zeroes are a valid `rusage`, and both pointers are to live locals.
    unsafe {
        let mut used = mem::zeroed();
        if libc::wait4(pid, &mut status, 0, &mut used) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(status), used))
    }
}
