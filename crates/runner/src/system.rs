//! Small helpers that depend on the computer that talchul runs on. The command line uses them too.

use std::fs::{self, DirEntry};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use talchul_report::Lang;

/// Turns bytes into text.
///
/// UTF-8 is read as it is. Any other encoding is recognised by its byte order mark, or else guessed
/// with the help of the system's language.
pub fn decode(bytes: Vec<u8>) -> String {
    let (text, _encoding) = talchul_encoding::decode(bytes, system_lang);
    text
}

/// Locks `mutex` even if another thread panicked while holding it. That thread reports the panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns Korean on a system that is set to Korean, and English on any other.
pub fn system_lang() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    if locale.split('-').next() == Some("ko") {
        Lang::Ko
    } else {
        Lang::En
    }
}

/// Lists the entries of a folder, in no particular order. A folder that cannot be read has none.
pub fn entries_in(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(Result::ok)
}
