//! Lists and measures processes on Linux, by reading `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use procfs_core::FromRead;
use procfs_core::process::{SmapsRollup, Stat, Status};
use rustix::process::Pid;
use talchul_judge::Usage;

use crate::system::entries_in;

/// The unit of CPU time in `/proc`, in milliseconds. It does not depend on the kernel's own clock.
const MILLISECONDS_PER_TICK: u64 = 10;

/// Returns the id of every process on the system.
pub(crate) fn all_processes() -> Vec<Pid> {
    // Each process has a folder whose name is its id.
    entries_in(Path::new("/proc"))
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter_map(Pid::from_raw)
        .collect()
}

/// Returns what these processes use together. A process that has just ended counts as nothing.
pub(crate) fn total_usage(processes: &[Pid]) -> Usage {
    let mut usage = Usage::default();
    for &pid in processes {
        // After a fork, parent and child share pages, which must count only once. A single process
        // shares nothing with the others, so its peak can be used, which also covers the time
        // between two polls.
        let memory = if processes.len() > 1 {
            proportional_memory(pid)
        } else {
            peak_memory(pid)
        };
        usage.memory += memory.unwrap_or(0);
        usage.time += cpu_time(pid).unwrap_or_default();
    }
    usage
}

/// The user and system time of a process, and of the children that it has waited for.
fn cpu_time(pid: Pid) -> Option<Duration> {
    let stat: Stat = read(pid, "stat")?;
    let own_ticks = stat.utime + stat.stime;
    let children_ticks = u64::try_from(stat.cutime + stat.cstime).ok()?;
    let milliseconds = (own_ticks + children_ticks) * MILLISECONDS_PER_TICK;
    Some(Duration::from_millis(milliseconds))
}

/// The most resident memory that a process has ever had, in bytes.
fn peak_memory(pid: Pid) -> Option<u64> {
    let status: Status = read(pid, "status")?;
    let kibibytes = status.vmhwm?;
    Some(kibibytes * 1024)
}

/// The resident memory of a process in bytes, with each shared page divided among the processes
/// that share it. Linux calls this the proportional set size (PSS).
fn proportional_memory(pid: Pid) -> Option<u64> {
    let rollup: SmapsRollup = read(pid, "smaps_rollup")?;
    let totals = rollup.memory_map_rollup.iter().next()?;
    totals.extension.map.get("Pss").copied()
}

/// Reads and parses one of the files in the folder of a process.
fn read<Parsed: FromRead>(pid: Pid, file: &str) -> Option<Parsed> {
    let bytes = fs::read(format!("/proc/{}/{file}", pid.as_raw_pid())).ok()?;
    // These files hold the name of the process, which the kernel may have cut in the middle of a
    // character. The parser would refuse such a file, and the process would escape its limits.
    let text = String::from_utf8_lossy(&bytes);
    Parsed::from_read(text.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_process_is_measured_even_if_its_name_is_cut_inside_a_character() {
        // Every thread has a folder in `/proc` too. Only 15 bytes of its name are kept.
        let measure_own_thread = || {
            let link = fs::read_link("/proc/thread-self").unwrap();
            let id = link.file_name().unwrap().to_str().unwrap();
            let status = fs::read(format!("/proc/{id}/status")).unwrap();
            assert!(String::from_utf8(status).is_err());

            let pid = Pid::from_raw(id.parse().unwrap()).unwrap();
            assert!(cpu_time(pid).is_some());
            assert!(peak_memory(pid).unwrap() > 1 << 20);
            assert!(proportional_memory(pid).unwrap() > 100 << 10);
        };
        let builder = thread::Builder::new().name("a구슬탈출하기".into());
        builder.spawn(measure_own_thread).unwrap().join().unwrap();
    }
}
