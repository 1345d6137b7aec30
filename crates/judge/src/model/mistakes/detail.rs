//! Describes the detail of a mistake in words: the direction, side, limit or letter that it
//! affects.
//!
//! Bugs that differ only in such a detail form a *family*. They share one text, in which the detail
//! is a variable.

use talchul_core::level::{Cell, Legend, Letter};
use talchul_core::rules::Move;
use talchul_report::{Lang, Template, Wording};

use crate::model::bug::Tilts;

/// The value of the parameter that distinguishes one bug of a family from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Direction(Move),
    /// The side of the board that lies in this direction.
    Side(Move),
    Tilts(Tilts),
    Limit(u32),
    /// The letter of a door and of its key.
    Letter(Letter),
}

impl Detail {
    /// Fills in `text`, with this detail as the value of its variables.
    pub(super) fn fill(self, text: &Template, words: Wording<'_>, legend: &Legend) -> String {
        match self {
            Self::Direction(step) => text.fill(words, &[&direction(step, words.lang)]),
            Self::Side(side) => text.fill(words, &[&outermost_line(side, words.lang)]),
            Self::Tilts(tilts) => text.fill(words, &[&any_of(tilts, words.lang)]),
            Self::Limit(limit) => text.fill(words, &[&limit]),
            Self::Letter(letter) => {
                let door = legend.symbol(Cell::Door(letter)).unwrap_or_default();
                let key = legend.symbol(Cell::Key(letter)).unwrap_or_default();
                text.fill(words, &[&door, &key])
            }
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn direction(step: Move, lang: Lang) -> &'static str {
    let (english, korean) = match step {
        Move::Up => ("up", "위쪽"),
        Move::Down => ("down", "아래쪽"),
        Move::Left => ("left", "왼쪽"),
        Move::Right => ("right", "오른쪽"),
        Move::UpLeft => ("up and left", "왼쪽 위 방향"),
        Move::UpRight => ("up and right", "오른쪽 위 방향"),
        Move::DownLeft => ("down and left", "왼쪽 아래 방향"),
        Move::DownRight => ("down and right", "오른쪽 아래 방향"),
        Move::Wait => ("nowhere", "제자리"),
        Move::Up2Left => ("two up and one left", "위로 둘, 왼쪽으로 한 칸 방향"),
        Move::Up2Right => ("two up and one right", "위로 둘, 오른쪽으로 한 칸 방향"),
        Move::Down2Left => ("two down and one left", "아래로 둘, 왼쪽으로 한 칸 방향"),
        Move::Down2Right => ("two down and one right", "아래로 둘, 오른쪽으로 한 칸 방향"),
        Move::Left2Up => ("two left and one up", "왼쪽으로 둘, 위로 한 칸 방향"),
        Move::Left2Down => ("two left and one down", "왼쪽으로 둘, 아래로 한 칸 방향"),
        Move::Right2Up => ("two right and one up", "오른쪽으로 둘, 위로 한 칸 방향"),
        Move::Right2Down => ("two right and one down", "오른쪽으로 둘, 아래로 한 칸 방향"),
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    };
    in_language(lang, english, korean)
}

/// The name of the outermost row or column on a `side` of the board.
fn outermost_line(side: Move, lang: Lang) -> &'static str {
    match side {
        Move::Up => in_language(lang, "first row", "첫 행"),
        Move::Down => in_language(lang, "last row", "마지막 행"),
        Move::Left => in_language(lang, "first column", "첫 열"),
        _ => in_language(lang, "last column", "마지막 열"),
    }
}

/// The directions of `tilts` as alternatives, such as "up or left".
fn any_of(tilts: Tilts, lang: Lang) -> String {
    let names: Vec<&str> = tilts.iter().map(|tilt| direction(tilt, lang)).collect();
    names.join(in_language(lang, " or ", "이나 "))
}

fn in_language(lang: Lang, english: &'static str, korean: &'static str) -> &'static str {
    match lang {
        Lang::En => english,
        Lang::Ko => korean,
    }
}
