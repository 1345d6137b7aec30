//! What the pictures say.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::film::{Ending, Film};
use crate::host::terminal::safe;
use crate::level::Goal;
use crate::level::text::counted;

/// `1 move`, `2 moves`.
pub(super) fn moves(count: usize) -> String {
    counted(count, "move")
}

impl Film<'_> {
    /// How it ends, in a sentence or two.
    pub(crate) fn summary(&self) -> String {
        let (number, settings) = (self.moves(), self.level.settings());
        match self.ending {
            Ending::Won if settings.goal == Goal::Keys => {
                format!("Every key in {}.", moves(number))
            }
            Ending::Won => format!("Escaped in {}.", moves(number)),
            Ending::Lost(loss) => format!("Move {number} loses: {loss}."),
            Ending::Refused(why) => format!("Move {number} cannot be made: {why}."),
            Ending::Unfinished => {
                format!("The route ends after {}, short of the goal.", moves(number))
            }
            Ending::NoEscape { is_complete } => {
                let limit =
                    settings.limit.map(|limit| format!(" within {}", moves(limit as usize)));
                let reach = if is_complete { "only" } else { "at least" };
                format!(
                    "There is no escape{}. The hero can reach {reach} the highlighted cells.",
                    limit.unwrap_or_default()
                )
            }
        }
    }
}

/// A user's `text` made safe, and cut to at most `columns` columns.
pub(super) fn clipped(text: &str, columns: usize) -> String {
    let text = safe(text);
    if text.width() <= columns {
        return text.into();
    }
    let mut width = 0;
    let fits = |symbol: &char| {
        width += symbol.width().unwrap_or(1);
        width + 3 <= columns
    };
    text.chars().take_while(fits).chain("...".chars().take(columns)).collect()
}

/// `text` broken between words into lines of about `columns` columns.
pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < columns => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_measured_in_columns() {
        assert_eq!(clipped("탈출 탈출", 9), "탈출 탈출");
        assert_eq!(clipped("탈출 탈출", 8), "탈출 ...");
        assert_eq!(wrapped("one two three", 7), ["one two", "three"]);
    }
}
