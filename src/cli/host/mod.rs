//! What the program needs from the system that it runs on, with no knowledge of the game.

pub(crate) mod encoding;
pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod print;
pub(crate) mod progress;
pub(crate) mod shell;
pub(crate) mod units;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::report::Lang;

/// The command line, which under Python is not the process's own.
pub(crate) static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Locks `mutex`, even after a panic on another thread, which is reported there.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Korean on a system that is set to it, and otherwise English.
pub(crate) fn system_lang() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    if locale.split('-').next() == Some("ko") { Lang::Ko } else { Lang::En }
}
