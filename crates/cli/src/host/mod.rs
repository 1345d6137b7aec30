//! The services that the program needs from the operating system: files, printing, memory, Ctrl-C
//! and the shell. These modules know nothing about the game.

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

/// The program's arguments. Use these and not `std::env::args`, which under Python would give the
/// arguments of the interpreter.
pub(crate) static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();
