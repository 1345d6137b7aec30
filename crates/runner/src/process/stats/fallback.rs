//! The fallback for a Unix that is neither Linux nor macOS, where running processes are not measured.
//!
//! On such a system the wall-clock guard stops a program, and it is measured once it has ended.

use rustix::process::Pid;
use talchul_judge::Usage;

pub(crate) fn all_processes() -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn total_usage(_processes: &[Pid]) -> Usage {
    Usage::default()
}
