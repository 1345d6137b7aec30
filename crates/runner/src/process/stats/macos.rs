//! Lists and measures processes on macOS, which has no `/proc`.
//!
//! The system's `libproc` is called directly. The crate of the same name generates its bindings
//! while it is built, which needs libclang and the headers of Apple's SDK.

#![expect(unsafe_code, reason = "these system calls have no safe interface")]

use std::time::Duration;

use libc::{c_int, pid_t};
use rustix::process::Pid;
use talchul_judge::Usage;

/// The length of one unit of CPU time in nanoseconds, as a fraction. It is
/// `mach_timebase_info_data_t`.
#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    safe fn mach_timebase_info(info: &mut Timebase) -> c_int;
}

/// Returns the id of every process on the system.
pub(crate) fn all_processes() -> Vec<Pid> {
    const BUFFER_BYTES: c_int = 1 << 16;
    let mut ids: Vec<pid_t> = vec![0; BUFFER_BYTES as usize / size_of::<pid_t>()];
    // SAFETY: the buffer has the length that is passed with it.
    let count = unsafe { libc::proc_listallpids(ids.as_mut_ptr().cast(), BUFFER_BYTES) };
    ids.truncate(count.try_into().unwrap_or(0));
    ids.retain(|&id| id > 0);
    ids.into_iter().filter_map(Pid::from_raw).collect()
}

/// Returns what these processes use together. A process that has just ended counts as nothing.
pub(crate) fn total_usage(processes: &[Pid]) -> Usage {
    let mut ticks = 0;
    let mut memory = 0;
    for &pid in processes {
        let info = resource_usage(pid);
        ticks += info.ri_user_time + info.ri_system_time;
        memory += info.ri_phys_footprint;
    }
    Usage {
        time: duration_of_ticks(ticks),
        memory,
    }
}

/// Returns the system's record of a process, or zeros if the process has ended.
fn resource_usage(pid: Pid) -> libc::rusage_info_v2 {
    // SAFETY: all zeros is a valid record, and it has the version that the call is asked for.
    unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(
            pid.as_raw_pid(),
            libc::RUSAGE_INFO_V2,
            (&raw mut info).cast(),
        );
        info
    }
}

/// Converts from the system's unit of CPU time, which depends on the processor.
fn duration_of_ticks(ticks: u64) -> Duration {
    let mut timebase = Timebase {
        numerator: 1,
        denominator: 1,
    };
    mach_timebase_info(&mut timebase);
    Duration::from_nanos(ticks * u64::from(timebase.numerator) / u64::from(timebase.denominator))
}
