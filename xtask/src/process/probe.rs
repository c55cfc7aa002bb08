//! What Linux's `/proc` tells of a running process. Elsewhere, nothing is known.

use std::fs;
use std::time::Duration;

const KB: u64 = 1024;

/// The unit of the times in `/proc/<id>/stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Its peak resident bytes so far.
pub fn peak_memory(id: u32) -> Option<u64> {
    let status = read(id, "status")?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * KB)
}

/// Its user and system time so far.
pub fn cpu_time(id: u32) -> Option<Duration> {
    let stat = stat(id)?;
    let ticks = |field: usize| stat.split_whitespace().nth(field)?.parse::<u32>().ok();
    let (user, system) = (ticks(11)?, ticks(12)?);
    Some(CLOCK_TICK * (user + system))
}

/// Whether it, or a process that it started, computes or sleeps instead of waiting for another.
pub fn is_busy(id: u32) -> bool {
    let children = read(id, &format!("task/{id}/children")).unwrap_or_default();
    stat(id).is_some_and(|stat| stat.starts_with(['R', 'D']))
        || read(id, "wchan").is_some_and(|call| call.contains("nanosleep"))
        || children.split_whitespace().flat_map(str::parse).any(is_busy)
}

/// The fields that follow its name, of which the first is its state.
fn stat(id: u32) -> Option<String> {
    Some(read(id, "stat")?.rsplit_once(") ")?.1.to_owned())
}

fn read(id: u32, file: &str) -> Option<String> {
    fs::read_to_string(format!("/proc/{id}/{file}")).ok()
}
