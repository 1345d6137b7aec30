//! Small helpers that depend on the computer that talchul runs on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use talchul_report::Lang;

/// Turns bytes into text. UTF-8 is read as it is, and anything else by its byte order mark or by a
/// guess that takes the system's language into account.
pub fn decode(bytes: Vec<u8>) -> String {
    let (text, _encoding) = talchul_encoding::decode(bytes, system_lang);
    text
}

/// Locks `mutex`, even after a panic on another thread, which is reported there.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Korean on a system that is set to it, and otherwise English.
pub fn system_lang() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    if locale.split('-').next() == Some("ko") {
        Lang::Ko
    } else {
        Lang::En
    }
}
