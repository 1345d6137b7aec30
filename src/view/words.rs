//! What the pictures say.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::film::{Ending, Film};
use crate::host::terminal::safe;
use crate::level::text::counted;
use crate::level::{Goal, Pos};
use crate::rules::{IllegalMove, Loss};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Korean,
}

impl Language {
    pub(crate) fn pick<T>(self, english: T, korean: T) -> T {
        if self == Self::English { english } else { korean }
    }
}

impl Film<'_> {
    /// How it ends, in English.
    pub(crate) fn summary(&self) -> String {
        in_english(self)
    }
}

/// How `film` ends, in a sentence or two.
pub(super) fn ending(film: &Film<'_>, language: Language) -> String {
    language.pick::<fn(&Film<'_>) -> String>(in_english, in_korean)(film)
}

/// `1 move`, `2 moves`.
pub(super) fn moves(count: usize) -> String {
    counted(count, "move")
}

fn in_english(film: &Film<'_>) -> String {
    let (number, settings) = (film.moves(), film.level.settings());
    match film.ending {
        Ending::Won if settings.goal == Goal::Keys => format!("Every key in {}.", moves(number)),
        Ending::Won => format!("Escaped in {}.", moves(number)),
        Ending::Lost(loss) => format!("Move {number} loses: {loss}."),
        Ending::Refused(why) => format!("Move {number} cannot be made: {why}."),
        Ending::Unfinished => format!("The route ends after {}, short of the goal.", moves(number)),
        Ending::NoEscape { is_complete } => {
            let limit = settings.limit.map(|limit| format!(" within {}", moves(limit as usize)));
            let reach = if is_complete { "only" } else { "at least" };
            format!(
                "There is no escape{}. The hero can reach {reach} the highlighted cells.",
                limit.unwrap_or_default()
            )
        }
    }
}

fn in_korean(film: &Film<'_>) -> String {
    let number = film.moves();
    let place = |at: Pos| format!("{}행 {}열", at.row() + 1, at.col() + 1);
    match film.ending {
        Ending::Won => format!("{number}번 만에 탈출합니다."),
        Ending::Lost(loss) => {
            let why = match loss {
                Loss::EnteredWater(at) => format!("{}에서 물에 빠집니다", place(at)),
                Loss::Flooded(at) => format!("{}에 물이 차오릅니다", place(at)),
                Loss::Crushed(at) => format!("{}에 벽이 떨어집니다", place(at)),
                Loss::DecoyLeft(at) => format!("파란 구슬이 {}의 구멍에 빠집니다", place(at)),
                Loss::OutOfMoves => "이동 횟수를 다 썼습니다".into(),
            };
            format!("{number}번째 이동에서 실패합니다. {why}.")
        }
        Ending::Refused(why) => {
            let why = match why {
                IllegalMove::Wall(at) | IllegalMove::Block(at) => {
                    format!("{}에 벽이 있습니다", place(at))
                }
                IllegalMove::Door(at, key) => {
                    format!("{}의 문에는 열쇠 {key}가 필요합니다", place(at))
                }
                IllegalMove::OffMap => "지도 밖으로 나갑니다".into(),
                IllegalMove::Diagonal => "대각선으로는 움직일 수 없습니다".into(),
                IllegalMove::GameOver => "게임이 이미 끝났습니다".into(),
            };
            format!("{number}번째 이동은 할 수 없습니다. {why}.")
        }
        Ending::Unfinished => format!("{number}번 움직인 뒤에도 탈출하지 못했습니다."),
        Ending::NoEscape { .. } => "탈출할 수 없습니다. 색칠한 칸이 갈 수 있는 곳입니다.".into(),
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
