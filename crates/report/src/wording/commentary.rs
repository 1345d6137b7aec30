//! The messages that a player sees during a game, and that a designer sees in the editor.

use talchul_core::level::text::counted;
use talchul_core::level::{Decided, Level, LevelError};
use talchul_core::rules::{IllegalMove, Loss};

use super::Wording;
use crate::{Lang, say};

impl Wording<'_> {
    /// The message for a level that is won or lost before any move.
    pub fn decided(self, level: &Level) -> String {
        let why = self.why_no_choices(level);
        if level.decided().is_some_and(Decided::is_won) {
            say!(
                self.lang,
                "Won before any move: {why}.",
                "움직이기 전에 성공입니다. {why}."
            )
        } else {
            say!(
                self.lang,
                "Lost before any move: {why}.",
                "움직이기 전에 실패입니다. {why}."
            )
        }
    }

    /// The message that says why the map in an editor is not a valid level yet.
    pub fn invalid_map(self, error: &LevelError) -> String {
        let why = match (self.lang, level_error_in_korean(error)) {
            (Lang::Ko, Some(korean)) => korean.into(),
            _ => error.to_string(),
        };
        say!(
            self.lang,
            "It is no level yet: {why}.",
            "아직 레벨이 아닙니다. {why}."
        )
    }

    /// The message for a win in `moves` moves. It compares them with the `fewest`, if that is
    /// known.
    pub fn win(self, moves: usize, fewest: Option<usize>) -> String {
        let lang = self.lang;
        let comparison = match fewest {
            Some(fewest) if fewest < moves => {
                say!(
                    lang,
                    "; it can be done in {fewest}",
                    " {fewest}번으로도 가능합니다."
                )
            }
            Some(_) => say!(lang, ", the fewest possible", " 최소 횟수입니다."),
            None => String::new(),
        };
        let count = counted(moves, "move");
        say!(
            lang,
            "You won in {count}{comparison}.",
            "{moves}번 만에 성공했습니다!{comparison}"
        )
    }

    /// The message for a move that loses the game.
    pub fn defeat(self, loss: Loss) -> String {
        let loss = self.loss(loss);
        say!(self.lang, "That move loses: {loss}.", "실패입니다. {loss}.")
    }

    /// The message for a move that cannot be made.
    pub fn illegal_move(self, why: IllegalMove) -> String {
        let why = self.refusal(why);
        say!(
            self.lang,
            "Not that way: {why}.",
            "그쪽으로는 갈 수 없습니다. {why}."
        )
    }

    /// The message for a game that cannot be won, either from the start or after the moves so far.
    pub fn unwinnable(self, is_from_the_start: bool) -> String {
        if is_from_the_start {
            say!(
                self.lang,
                "This level cannot be won.",
                "이 레벨은 깰 수 없습니다."
            )
        } else {
            say!(
                self.lang,
                "The level can no longer be won.",
                "이제는 이 레벨을 깰 수 없습니다."
            )
        }
    }

    /// The message that suggests a move. `step` is that move in words, and it is the first of the
    /// `moves` moves that win.
    pub fn hint(self, step: &str, moves: usize) -> String {
        let count = counted(moves, "move");
        say!(
            self.lang,
            "Hint: {step}. From here it takes {count}.",
            "힌트: {step}. 여기서 {moves}번이면 됩니다."
        )
    }
}

/// The Korean for the errors that drawing in an editor can cause. Other errors stay in English.
fn level_error_in_korean(error: &LevelError) -> Option<&'static str> {
    let korean = match error {
        LevelError::NoHero => "주인공이 없습니다",
        LevelError::NoExit => "출구가 없습니다",
        LevelError::NoKey => "열쇠를 모으는 것이 목표인데 열쇠가 없습니다",
        LevelError::SecondHero { .. } => "주인공이 둘 이상이려면 이동 방식이 기울이기여야 합니다",
        LevelError::SecondHeroToStop { .. } => {
            "출구에 멈추는 것이 목표이면 주인공은 하나여야 합니다"
        }
        LevelError::DecoyWithoutTilt { .. } => {
            "미끼 구슬은 이동 방식이 기울이기일 때만 쓸 수 있습니다"
        }
        LevelError::TooManyPieces { .. } => "주인공과 미끼 구슬이 너무 많습니다",
        LevelError::UnusedExit { .. } => "이 목표에는 출구가 필요 없습니다",
        LevelError::TiltWithoutExit { .. } => {
            "기울이기의 목표는 출구에 닿거나 멈추는 것이어야 합니다"
        }
        LevelError::BlockOnPiece { .. } => "블록은 주인공이나 미끼 구슬 위에 둘 수 없습니다",
        LevelError::Conflict { .. } => {
            "이 이동 방식에는 지금의 목표나 벽 넘기, 점프를 쓸 수 없습니다"
        }
        _ => return None,
    };
    Some(korean)
}
