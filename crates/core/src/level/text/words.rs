//! Tells a word from a row of keys and doors, where both are made of letters.

use super::{Read, Span, cited};

/// Most maps have no keys but `a` to `f`, and most words have a later letter.
const LAST_USUAL_KEY: char = 'f';

/// The words of `text`: three letters or more with a vowel and a letter after `f`, and with
/// capitals only as a word has them.
pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| {
            word.len() >= 3
                && word.contains(|c: char| "aeiou".contains(c.to_ascii_lowercase()))
                && word.contains(|c: char| c.to_ascii_lowercase() > LAST_USUAL_KEY)
                && (word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
                    || word.bytes().all(|byte| byte.is_ascii_uppercase()))
        })
}

/// Whether the key or the door `letter` has no reason to be on `board`: its partner is missing,
/// and it does not continue the alphabet of the others.
fn is_stray(letter: char, board: &str) -> bool {
    let has = |key: char| board.contains(key) || board.contains(key.to_ascii_uppercase());
    let key = letter.to_ascii_lowercase();
    let is_paired = board.contains(key) && board.contains(key.to_ascii_uppercase());
    key > LAST_USUAL_KEY && !is_paired && !('a'..key).all(has)
}

/// Whether the row `line` of `board` is more likely a title or a note, such as `#maze` or `done.`.
fn is_wording(line: &str, board: &str, is_key_or_door: impl Fn(char) -> bool) -> bool {
    let text = line.trim_end_matches('.').trim_matches(['#', '*', ' ']);
    if 2 * text.len() <= line.len() || !text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ')
    {
        return false;
    }
    // One look at the board for each letter, however long the row is.
    let mut letters: Vec<_> = words_of(text).flat_map(str::chars).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
        .into_iter()
        .any(|letter| is_key_or_door(letter) && is_stray(letter, board))
}

/// Refuses a bare `board` whose first or last row reads as a word. With no header and no quotes,
/// nothing else says where the board begins and ends.
pub(super) fn check_ends(board: Span<'_>, is_key_or_door: impl Fn(char) -> bool) -> Read<()> {
    for (line, role) in [(board.first_line(), "title"), (board.last_line(), "note")] {
        let Some(line) = line else { continue };
        if is_wording(line.text, board.text, &is_key_or_door) {
            let message = format!(
                "{} may be a {role}, or a row of keys and doors",
                cited(line.text)
            );
            let cure = format!(
                r#"if it is a {role}, remove it; if it is a row, write the rows as a list: ["@.#", "..>"]"#
            );
            return Err(line.fault(message, cure));
        }
    }
    Ok(())
}
