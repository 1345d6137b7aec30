//! The fallback for a Unix that is neither Linux nor macOS, where running processes are not
//! measured.
//!
//! On such a system a program seems to use no CPU time, so it is stopped by its limit on wall-clock
//! time. Its real usage is measured once it has ended.

use rustix::process::Pid;
use talchul_judge::Usage;

pub(crate) fn all_processes() -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn total_usage(_processes: &[Pid]) -> Usage {
    Usage::default()
}
