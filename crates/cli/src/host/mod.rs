//! What the program needs from the system that it runs on, with no knowledge of the game.

pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod print;
pub(crate) mod progress;
pub(crate) mod shell;
pub(crate) mod units;

use std::ffi::OsString;
use std::sync::OnceLock;

pub(crate) use talchul_runner::system::{decode, lock, system_lang};

/// The command line, which under Python is not the process's own.
pub(crate) static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();
