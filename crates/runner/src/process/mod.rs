//! Runs a process within limits on time, memory and output, and leaves no process behind.
//!
//! The limits are checked by polling, and are not set in the operating system: Java and Node do not
//! start under a limit on address space, and macOS ignores such a limit. So the calling thread
//! measures the process every few milliseconds, and kills it when it exceeds a limit.
//!
//! [`run`] starts a new process for one run. A [`Server`] is a process that stays alive and makes
//! many runs. Both hold a `ProcessGroup`, which is a process with all its descendants. That type
//! has one implementation for Unix and one for Windows.

mod launch;
mod limits;
mod output;
mod server;
mod single_run;
#[cfg(unix)]
mod stats;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use self::launch::Launch;
pub(crate) use self::server::{INPUT_FILE, Server};
pub(crate) use self::single_run::run;
#[cfg(unix)]
use self::unix::ProcessGroup;
#[cfg(windows)]
use self::windows::ProcessGroup;
