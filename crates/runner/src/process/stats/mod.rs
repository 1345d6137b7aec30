//! Lists the running processes, and measures their CPU time and memory.
//!
//! Each Unix has its own interface for this, so each has a file with the same two functions.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos")),
    path = "fallback.rs"
)]
mod platform;

pub(super) use self::platform::{all_processes, total_usage};
