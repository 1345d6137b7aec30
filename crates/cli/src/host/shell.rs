//! Quotes a word for a shell, so that a printed command can be copied and pasted.
//!
//! The shell is PowerShell on Windows, and any POSIX shell elsewhere. A control code would act on
//! the terminal when printed, so it is written as an expression that the shell turns into that
//! code.

use std::ffi::OsStr;
use std::fmt::Write;

use talchul_core::level::text::is_control;

/// Returns `word` in a form that the shell reads as exactly that word.
pub(crate) fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else if cfg!(windows) {
        quote_for_powershell(&word)
    } else {
        quote_for_posix(&word)
    }
}

/// Returns whether `c` needs no quoting.
fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || "_-./:+=".contains(c) || (cfg!(windows) && c == '\\')
}

fn quote_for_powershell(word: &str) -> String {
    let mut quoted = String::from('"');
    for c in word.chars() {
        match c {
            // PowerShell treats typographic quotes as quotes too. Its escape character is a
            // backtick.
            '"' | '“' | '”' | '„' | '$' | '`' => quoted.extend(['`', c]),
            _ if is_control(c) => {
                let _ = write!(quoted, "$([char]{})", u32::from(c));
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// Puts `word` in single quotes. Nothing can be escaped inside those, so the quotes are closed
/// before each special character and opened again after it.
fn quote_for_posix(word: &str) -> String {
    let mut quoted = String::from('\'');
    for c in word.chars() {
        match c {
            '\'' => quoted.push_str(r"'\''"),
            // A line break can stay. A tab cannot, because a terminal would copy it as spaces.
            _ if is_control(c) && c != '\n' => {
                let _ = write!(quoted, r#"'"$(printf '{}')"'"#, octal_escapes(c));
            }
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

/// Writes the UTF-8 bytes of `c` as `printf` reads them, such as `\033`.
fn octal_escapes(c: char) -> String {
    let mut escapes = String::new();
    for byte in c.to_string().bytes() {
        let _ = write!(escapes, r"\{byte:03o}");
    }
    escapes
}
