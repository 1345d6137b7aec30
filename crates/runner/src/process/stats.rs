//! The running processes and their CPU time and memory, which each Unix tells in its own way.

pub(crate) use system::{processes, usage};

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::time::Duration;

    use libc::pid_t;

    use talchul_judge::Usage;

    /// The unit of time in `/proc`, whatever the kernel's own clock.
    const TICK: Duration = Duration::from_millis(10);

    pub(crate) fn processes() -> Vec<pid_t> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect()
    }

    /// What these processes use together. One that has just gone counts as nothing.
    pub(crate) fn usage(group: &[pid_t]) -> Usage {
        // After a fork both processes hold the same pages, which must count only once.
        let (file, field) = if group.len() > 1 {
            ("smaps_rollup", "Pss:")
        } else {
            ("status", "VmHWM:")
        };
        Usage {
            time: TICK * group.iter().filter_map(|&pid| ticks(pid)).sum::<u32>(),
            memory: group
                .iter()
                .filter_map(|&pid| bytes(pid, file, field))
                .sum(),
        }
    }

    /// The user and system time of a process, and of the children that it has waited for.
    fn ticks(pid: pid_t) -> Option<u32> {
        let stat = read(pid, "stat")?;
        let (_name, fields) = stat.rsplit_once(')')?;
        fields
            .split_whitespace()
            .skip(11)
            .take(4)
            .map(|field| field.parse::<u32>().ok())
            .sum()
    }

    fn bytes(pid: pid_t, file: &str, field: &str) -> Option<u64> {
        let text = read(pid, file)?;
        let value = text.lines().find_map(|line| line.strip_prefix(field))?;
        Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    }

    /// These files hold the name of the process, which may be cut in the middle of a character.
    fn read(pid: pid_t, file: &str) -> Option<String> {
        let bytes = fs::read(format!("/proc/{pid}/{file}")).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }
}

#[cfg(target_os = "macos")]
#[expect(unsafe_code, reason = "macOS has no `/proc`, only these calls")]
mod system {
    use std::time::Duration;

    use libc::{c_int, pid_t};

    use talchul_judge::Usage;

    #[repr(C)]
    struct Timebase {
        numerator: u32,
        denominator: u32,
    }

    unsafe extern "C" {
        safe fn mach_timebase_info(info: &mut Timebase) -> c_int;
    }

    pub(crate) fn processes() -> Vec<pid_t> {
        const BYTES: c_int = 1 << 16;
        let mut pids: Vec<pid_t> = vec![0; BYTES as usize / size_of::<pid_t>()];
        // SAFETY: the buffer is as long as the call is told.
        let count = unsafe { libc::proc_listallpids(pids.as_mut_ptr().cast(), BYTES) };
        pids.truncate(count.try_into().unwrap_or(0));
        pids.retain(|&pid| pid > 0);
        pids
    }

    /// What these processes use together. One that has just gone counts as nothing.
    pub(crate) fn usage(group: &[pid_t]) -> Usage {
        let (mut ticks, mut memory) = (0, 0);
        for &pid in group {
            // SAFETY: all zeros is a valid record, and it is of the version that is asked for.
            let info = unsafe {
                let mut info: libc::rusage_info_v2 = std::mem::zeroed();
                libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast());
                info
            };
            ticks += info.ri_user_time + info.ri_system_time;
            memory += info.ri_phys_footprint;
        }
        let mut base = Timebase {
            numerator: 1,
            denominator: 1,
        };
        mach_timebase_info(&mut base);
        let nanos = ticks * u64::from(base.numerator) / u64::from(base.denominator);
        Usage {
            time: Duration::from_nanos(nanos),
            memory,
        }
    }
}

/// Elsewhere the wall-clock guard stops a program, and it is measured once it has ended.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod system {
    use talchul_judge::Usage;

    pub(crate) fn processes() -> Vec<libc::pid_t> {
        Vec::new()
    }

    pub(crate) fn usage(_family: &[libc::pid_t]) -> Usage {
        Usage::default()
    }
}
