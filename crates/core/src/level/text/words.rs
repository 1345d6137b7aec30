//! Recognises words and sentences, which must not be mistaken for rows of keys and doors.
//!
//! Every letter is a symbol, so `#maze` is a valid row: a wall and four keys. No dictionary is
//! used to detect that. Instead, the heuristics rely on how maps use letters. A map usually takes
//! its letters from the start of the alphabet, and pairs each key with a door.

use super::{Read, Span, cited, is_blank};

/// Most maps have only the keys `a` to `f`, and most words have a later letter.
const LAST_USUAL_KEY: char = 'f';
/// The length of the shortest run of letters that counts as a word.
const MIN_WORD_LEN: usize = 3;

/// Returns whether `line` reads as a sentence or a phrase, such as `Test case 1` or `예제 1`.
///
/// It must have a space, and also a word of three or more letters or a letter outside ASCII.
pub(super) fn is_prose(line: Span<'_>) -> bool {
    if !line.text.contains(char::is_whitespace) {
        return false;
    }

    let separates_words = |c: char| is_blank(c) || matches!(c, '-' | '_' | '\'' | '/');
    let is_word = |token: &str| {
        let without_punctuation = token.trim_matches(|c: char| !c.is_alphabetic());
        without_punctuation.len() >= MIN_WORD_LEN
            && without_punctuation.chars().all(char::is_alphabetic)
    };
    let is_letter_outside_ascii = |c: char| c.is_alphabetic() && !c.is_ascii();
    line.text.split(separates_words).any(is_word) || line.text.contains(is_letter_outside_ascii)
}

/// Returns whether `text` has a run of letters that looks like an English word.
pub(super) fn has_word(text: &str) -> bool {
    words_of(text).next().is_some()
}

/// Returns the runs of letters in `text` that look like English words.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic())
        .filter(|letters| looks_like_word(letters))
}

/// Returns whether a run of ASCII `letters` is more likely a word than some keys and doors.
///
/// `maze`, `Maze` and `MAZE` are words. `abc` has only usual keys, `xyz` has no vowel, and `aGgA`
/// mixes its cases, so those are not.
fn looks_like_word(letters: &str) -> bool {
    let is_vowel = |c: char| "aeiou".contains(c.to_ascii_lowercase());
    let is_unusual_key = |c: char| c.to_ascii_lowercase() > LAST_USUAL_KEY;
    let has_case_of_word = || {
        letters
            .bytes()
            .skip(1)
            .all(|byte| byte.is_ascii_lowercase())
            || letters.bytes().all(|byte| byte.is_ascii_uppercase())
    };

    letters.len() >= MIN_WORD_LEN
        && letters.contains(is_vowel)
        && letters.contains(is_unusual_key)
        && has_case_of_word()
}

/// Returns whether the key or the door `letter` has no apparent reason to be on `board`.
///
/// An example is `z` on a board that has no `Z`, and that does not use all of `a` to `y` either.
fn is_unexpected_letter(letter: char, board: &str) -> bool {
    let key = letter.to_ascii_lowercase();
    let is_paired = board.contains(key) && board.contains(key.to_ascii_uppercase());
    if key <= LAST_USUAL_KEY || is_paired {
        return false;
    }

    let is_used = |other: char| board.contains(other) || board.contains(other.to_ascii_uppercase());
    let continues_the_alphabet = ('a'..key).all(is_used);
    !continues_the_alphabet
}

/// Returns whether the row `line` of `board` is more likely a title or a note, such as `#maze` or
/// `done.`.
fn is_title_or_note(line: &str, board: &str, is_key_or_door: impl Fn(char) -> bool) -> bool {
    // Remove a full stop, and the marks of a Markdown heading or of bold text. What remains must be
    // most of the line, which is not true of a row such as `####maze####`.
    let text = line.trim_end_matches('.').trim_matches(['#', '*', ' ']);
    let is_most_of_line = 2 * text.len() > line.len();
    if !is_most_of_line || !text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ') {
        return false;
    }

    // Each letter causes a search of the board, so repeated letters are removed first.
    let mut letters: Vec<_> = words_of(text).flat_map(str::chars).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
        .into_iter()
        .any(|letter| is_key_or_door(letter) && is_unexpected_letter(letter, board))
}

/// Fails if the first or the last row of a bare `board` reads as a word.
///
/// Without a header or quotes, nothing else shows where the board begins and ends.
pub(super) fn check_ends(board: Span<'_>, is_key_or_door: impl Fn(char) -> bool) -> Read<()> {
    for (line, role) in [(board.first_line(), "title"), (board.last_line(), "note")] {
        if let Some(line) = line
            && is_title_or_note(line.text, board.text, &is_key_or_door)
        {
            let shown = cited(line.text);
            let message = format!("{shown} may be a {role}, or a row of keys and doors");
            let suggestion = format!(
                r#"if it is a {role}, remove it; if it is a row, write the rows as a list: ["@.#", "..>"]"#
            );
            return Err(line.fault(message, suggestion));
        }
    }
    Ok(())
}
