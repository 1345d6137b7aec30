//! Quotes a word for a shell, so that a printed command can be pasted.

use std::ffi::OsStr;

use talchul_core::level::text::is_control;

/// A word as a shell takes it literally: PowerShell on Windows, and elsewhere any POSIX shell.
/// A line break stays as it is, and any other control code is written so that it is safe to print.
pub(crate) fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:+=".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else if cfg!(windows) {
        let escape = |c: char| match c {
            '"' | '“' | '”' | '„' | '$' | '`' => format!("`{c}"),
            _ if is_control(c) => format!("$([char]{})", u32::from(c)),
            _ => c.into(),
        };
        format!("\"{}\"", word.chars().map(escape).collect::<String>())
    } else {
        let escape = |c: char| match c {
            '\'' => r"'\''".into(),
            // A tab would be copied from a terminal as spaces.
            _ if is_control(c) && c != '\n' => {
                let octal: Vec<_> = c
                    .to_string()
                    .bytes()
                    .map(|b| format!(r"\{b:03o}"))
                    .collect();
                format!(r#"'"$(printf '{}')"'"#, octal.concat())
            }
            _ => c.into(),
        };
        format!("'{}'", word.chars().map(escape).collect::<String>())
    }
}
