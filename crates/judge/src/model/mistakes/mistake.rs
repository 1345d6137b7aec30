//! A mistake in words, and the words that several share.

use talchul_core::problem::Problem;
use talchul_core::rules::Move;
use talchul_report::{Lang, Wording};

/// A wrong rule, whichever form a program gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// Scripts rely on it, so it stays for good.
    pub(crate) id: &'static str,
    pub(super) en: String,
    pub(super) ko: String,
}

macro_rules! mistake {
    ($id:literal, $en:literal, $ko:literal) => {
        Mistake {
            id: $id,
            en: format!($en),
            ko: format!($ko),
        }
    };
}
pub(super) use mistake;

impl Mistake {
    pub(crate) fn text(&self, problem: &Problem, lang: Lang) -> String {
        Wording::of(problem, lang).apply(if lang == Lang::Ko { &self.ko } else { &self.en })
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn direction(step: Move) -> (&'static str, &'static str) {
    match step {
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
        _ => unreachable!("every variant has an arm above"),
    }
}

/// The outermost line on a side.
pub(super) fn line(side: Move) -> (&'static str, &'static str) {
    match side {
        Move::Up => ("first row", "첫 행"),
        Move::Down => ("last row", "마지막 행"),
        Move::Left => ("first column", "첫 열"),
        _ => ("last column", "마지막 열"),
    }
}
