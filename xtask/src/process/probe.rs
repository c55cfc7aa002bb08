//! What Linux's `/proc` tells of a running process. Elsewhere, nothing is known.

use std::fs;
use std::time::Duration;

/// The unit of the times in `/proc/<id>/stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Its peak resident bytes so far.
#[cfg(unix)]
pub fn peak_memory(id: u32) -> Option<u64> {
    let status = read(id, "status")?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

/// Its user and system time so far.
pub fn cpu_time(id: u32) -> Option<Duration> {
    let stat = stat(id)?;
    let ticks = |field: usize| stat.split_whitespace().nth(field)?.parse::<u32>().ok();
    // `utime` and `stime`, counted from the state, which is the first field after the name.
    let (user, system) = (ticks(11)?, ticks(12)?);
    Some(CLOCK_TICK * (user + system))
}

/// Whether any of its threads, or a process that they started, is at work.
pub fn is_busy(id: u32) -> bool {
    threads(id).any(is_at_work) || children(id).into_iter().any(is_busy)
}

/// Whether any of its threads, or a process that they started, is blocked on a pipe. It is not
/// enough to be asleep: a shell sleeps on for a moment after its command has ended.
pub fn awaits_input(id: u32) -> bool {
    let reads = |thread| is_blocked_in(thread, "pipe") || is_blocked_in(thread, "poll");
    threads(id).any(reads) || children(id).into_iter().any(awaits_input)
}

/// The processes that it has started.
pub fn children(id: u32) -> Vec<u32> {
    let lists = threads(id).filter_map(|thread| read(id, &format!("task/{thread}/children")));
    lists.collect::<String>().split_whitespace().flat_map(str::parse).collect()
}

fn threads(id: u32) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten();
    entries.filter_map(|thread| thread.ok()?.file_name().to_str()?.parse().ok())
}

/// It computes or sleeps, instead of waiting for another.
fn is_at_work(thread: u32) -> bool {
    stat(thread).is_some_and(|stat| stat.starts_with(['R', 'D']))
        || is_blocked_in(thread, "nanosleep")
}

/// Whether it is blocked in a function of the kernel whose name has this `word`.
fn is_blocked_in(thread: u32, word: &str) -> bool {
    read(thread, "wchan").is_some_and(|function| function.contains(word))
}

/// The fields that follow its name, of which the first is its state.
fn stat(id: u32) -> Option<String> {
    Some(read(id, "stat")?.rsplit_once(") ")?.1.to_owned())
}

fn read(id: u32, file: &str) -> Option<String> {
    cfg!(target_os = "linux").then(|| fs::read_to_string(format!("/proc/{id}/{file}")).ok())?
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::{self, Command};

    use crate::process::probe::{awaits_input, is_busy};

    /// A test runs on a thread of its own, for which the main one waits.
    #[test]
    fn a_process_is_busy_when_any_of_its_threads_is() {
        assert!(is_busy(process::id()));
    }

    #[test]
    fn a_shell_between_two_commands_does_not_await_input() {
        let mut shell = Command::new("sh").args(["-c", &"sleep 0; ".repeat(200)]).spawn().unwrap();
        while shell.try_wait().unwrap().is_none() {
            assert!(!awaits_input(shell.id()));
        }
    }
}
