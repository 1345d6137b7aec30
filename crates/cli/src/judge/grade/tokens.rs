//! Splits source code into words, strings and symbols, well enough to see how files use each other.

use talchul_judge::Language;
use talchul_judge::syntax::{comment_length, is_word, string_length};

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// A string has its quotes, so it never equals a word or a symbol.
    pub(super) text: &'a str,
    /// How many brackets of any kind are open around it.
    pub(super) depth: usize,
    /// Whether it stands in the first column.
    pub(super) is_unindented: bool,
    pub(super) is_first_on_line: bool,
}

impl<'a> Token<'a> {
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(is_word)
    }

    /// What is between the quotes, if it is a string.
    pub(super) fn string(&self) -> Option<&'a str> {
        self.text
            .starts_with(QUOTES)
            .then_some(self.text.trim_matches(QUOTES))
    }
}

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Comments are left out.
pub(super) fn tokens(source: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    let mut is_first_on_line = true;
    let mut offset = 0;
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if first.is_whitespace() {
            is_first_on_line |= first == '\n';
            offset += first.len_utf8();
            continue;
        }
        if let Some(length) = comment_length(rest, language) {
            offset += length;
            continue;
        }
        let word_length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
        let length = string_length(rest, language).unwrap_or(word_length.max(first.len_utf8()));
        let text = &rest[..length];
        if [")", "]", "}"].contains(&text) {
            depth = depth.saturating_sub(1);
        }
        let is_unindented = offset == 0 || source[..offset].ends_with('\n');
        tokens.push(Token {
            text,
            depth,
            is_unindented,
            is_first_on_line,
        });
        if ["(", "[", "{"].contains(&text) {
            depth += 1;
        }
        is_first_on_line = false;
        offset += length;
    }
    tokens
}
