//! Finds words, comments and strings in source code.

use super::Language;

/// Whether `word` stands in `text` as a whole name.
pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter| !is_word(letter))
        .any(|other| other == word)
}

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

pub fn comment_length(rest: &str, language: Language) -> Option<usize> {
    let is_python = matches!(language, Language::Python | Language::PyPy);
    if rest.starts_with(if is_python { "#" } else { "//" }) {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if !is_python && rest.starts_with("/*") {
        Some(rest.find("*/").map_or(rest.len(), |end| end + "*/".len()))
    } else {
        None
    }
}

pub fn string_length(rest: &str, language: Language) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'", "`"]
        .into_iter()
        .find(|&q| rest.starts_with(q))?;
    let has_only_characters = matches!(language, Language::Rust | Language::C | Language::Cpp);
    if quote == "'" && has_only_characters {
        // The quote may also start a lifetime, or stand between digits.
        let is_character = rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'');
        if !is_character {
            return None;
        }
    }
    // A quote that is never closed, as in a regular expression, spoils only its own line.
    let ends_with_line = quote.len() == 1 && quote != "`";
    let mut letters = rest[quote.len()..].chars();
    loop {
        let read = rest.len() - letters.as_str().len();
        if letters.as_str().starts_with(quote) {
            return Some(read + quote.len());
        }
        match letters.next() {
            None => return Some(read),
            Some('\n') if ends_with_line => return Some(read),
            Some('\\') => _ = letters.next(),
            Some(_) => {}
        }
    }
}
