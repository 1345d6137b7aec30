//! Finds words, comments and strings in source code, in any of the judge's languages.
//!
//! This is not a parser. It accepts any text, and is just exact enough for a search for a name to
//! skip comments and strings.

use super::Language;

/// The marks that can open a string. Each longer mark comes before the shorter one that it begins
/// with.
const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];

/// Whether `word` appears in `text` as a whole name, and not only as a part of a longer one.
pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter| !is_word_char(letter))
        .any(|other| other == word)
}

/// Whether `letter` can be a part of a name or a number.
pub fn is_word_char(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// The length in bytes of the comment at the start of `text`, if there is one.
///
/// The line break that ends a comment is not a part of it.
pub fn comment_length(text: &str, language: Language) -> Option<usize> {
    let is_python = matches!(language, Language::Python | Language::PyPy);
    let line_comment = if is_python { "#" } else { "//" };
    if text.starts_with(line_comment) {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    if !is_python && text.starts_with("/*") {
        return Some(text.find("*/").map_or(text.len(), |end| end + "*/".len()));
    }
    None
}

/// The length in bytes of the string or character literal at the start of `text`, with its quotes,
/// if there is one.
pub fn string_length(text: &str, language: Language) -> Option<usize> {
    let quote = QUOTES.into_iter().find(|&quote| text.starts_with(quote))?;
    if quote == "'" && matches!(language, Language::Rust | Language::C | Language::Cpp) {
        // In these languages the quote may also start a lifetime, or separate digits.
        let is_character = text.starts_with("'\\") || text.chars().nth(2) == Some('\'');
        if !is_character {
            return None;
        }
    }

    // These strings end at the end of the line. So a quote that is never closed, as in a regular
    // expression, affects only its own line.
    let ends_with_line = matches!(quote, "\"" | "'");
    let mut letters = text[quote.len()..].chars();
    loop {
        let length_so_far = text.len() - letters.as_str().len();
        if letters.as_str().starts_with(quote) {
            return Some(length_so_far + quote.len());
        }
        match letters.next() {
            None => return Some(length_so_far),
            Some('\n') if ends_with_line => return Some(length_so_far),
            Some('\\') => {
                let _escaped = letters.next();
            }
            Some(_) => {}
        }
    }
}

/// `source` without its comments, and with each string replaced by the empty string `''`.
pub(super) fn without_comments_and_strings(source: &str, language: Language) -> String {
    let mut code = String::new();
    let mut rest = source;
    while let Some(letter) = rest.chars().next() {
        if let Some(length) = comment_length(rest, language) {
            rest = &rest[length..];
        } else if let Some(length) = string_length(rest, language) {
            code.push_str("''");
            rest = &rest[length..];
        } else {
            code.push(letter);
            rest = &rest[letter.len_utf8()..];
        }
    }
    code
}
