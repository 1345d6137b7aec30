//! Splits source code into words, strings and symbols.
//!
//! One simple tokenizer serves all the languages. It need not be exact, since it is only used to
//! guess how the students' files use each other.

use talchul_judge::Language;
use talchul_judge::syntax::{comment_length, is_word_char, string_length};

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A word, a quoted string, or a single character of punctuation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// The token as it is written. A string keeps its quotes, so it never equals a word or a
    /// symbol.
    pub(super) text: &'a str,
    /// The number of brackets of any kind that enclose the token. A bracket does not enclose
    /// itself.
    pub(super) depth: usize,
    /// Whether the token is in the first column of its line.
    pub(super) is_unindented: bool,
    /// Whether no other token comes before it on its line.
    pub(super) is_first_on_line: bool,
}

impl<'a> Token<'a> {
    /// Whether the token is a name, a keyword or a number.
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(is_word_char)
    }

    pub(super) fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }

    fn is_opening_bracket(&self) -> bool {
        self.is_one_of(&["(", "[", "{"])
    }

    pub(super) fn is_closing_bracket(&self) -> bool {
        self.is_one_of(&[")", "]", "}"])
    }

    /// The text between the quotes, if the token is a string.
    pub(super) fn string_contents(&self) -> Option<&'a str> {
        if self.text.starts_with(QUOTES) {
            Some(self.text.trim_matches(QUOTES))
        } else {
            None
        }
    }
}

/// Splits `source` into tokens, and leaves out its comments.
pub(super) fn tokenize(source: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    let mut is_first_on_line = true;
    let mut offset = 0;

    while let Some(first) = source[offset..].chars().next() {
        let (before, rest) = source.split_at(offset);
        if first.is_whitespace() {
            if first == '\n' {
                is_first_on_line = true;
            }
            offset += first.len_utf8();
            continue;
        }
        if let Some(length) = comment_length(rest, language) {
            offset += length;
            continue;
        }

        let length = if is_word_char(first) {
            rest.find(|letter| !is_word_char(letter))
                .unwrap_or(rest.len())
        } else {
            string_length(rest, language).unwrap_or(first.len_utf8())
        };
        let mut token = Token {
            text: &rest[..length],
            depth,
            is_unindented: before.is_empty() || before.ends_with('\n'),
            is_first_on_line,
        };
        if token.is_opening_bracket() {
            depth += 1;
        } else if token.is_closing_bracket() {
            depth = depth.saturating_sub(1);
            token.depth = depth;
        }

        tokens.push(token);
        is_first_on_line = false;
        offset += length;
    }
    tokens
}

/// Returns the texts of the tokens, which can be matched against slice patterns.
pub(super) fn texts_of<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens.iter().map(|token| token.text).collect()
}

/// Returns the items of the list at the start of `tokens`, such as `a`, `b` and `c` for `a.b.c`.
pub(super) fn leading_list(tokens: &[Token<'_>], separator: &str) -> Vec<String> {
    let mut items = Vec::new();
    for item_and_next in tokens.chunks(2) {
        items.push(item_and_next[0].text.to_owned());
        let list_goes_on = item_and_next
            .get(1)
            .is_some_and(|next| next.text == separator);
        if !list_goes_on {
            break;
        }
    }
    items
}

/// Returns each dotted name that follows `keyword` in Java or Kotlin, split at its dots.
///
/// For example, `import a.b.*;` gives `a`, `b` and `*` for the keyword `import`.
pub(super) fn dotted_names_after(keyword: &str, tokens: &[Token<'_>]) -> Vec<Vec<String>> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text != keyword || token.depth > 0 {
            continue;
        }
        let name = match &tokens[index + 1..] {
            [first, rest @ ..] if first.text == "static" => rest,
            rest => rest,
        };
        names.push(leading_list(name, "."));
    }
    names
}
