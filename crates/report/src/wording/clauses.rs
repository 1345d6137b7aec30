//! Parts of sentences that several reports share: a move, a loss, an illegal move.
//!
//! `talchul_core` has English for losses and illegal moves too, but only with the game's usual
//! nouns. A test keeps the two wordings the same.

use talchul_core::level::{Decided, Level, Pos};
use talchul_core::rules::{IllegalMove, Loss, Move};

use super::Wording;
use crate::{say, tell};

impl Wording<'_> {
    /// A move in words, such as "up and right".
    pub fn step(self, step: Move) -> String {
        let lang = self.lang;
        let (down, right) = step.offset();
        let vertical = if down > 0 {
            say!(lang, "down", "아래")
        } else {
            say!(lang, "up", "위")
        };
        let horizontal = if right > 0 {
            say!(lang, "right", "오른쪽")
        } else {
            say!(lang, "left", "왼쪽")
        };
        let jump = |long: &str, short: &str| {
            say!(
                lang,
                "jump two {long}, one {short}",
                "{long} 두 칸, {short} 한 칸 점프"
            )
        };

        match (down.abs(), right.abs()) {
            (0, 0) => say!(lang, "wait", "기다리기"),
            (_, 0) => vertical,
            (0, _) => horizontal,
            (1, 1) => say!(
                lang,
                "{vertical} and {horizontal}",
                "{horizontal} {vertical}"
            ),
            (2, _) => jump(&vertical, &horizontal),
            _ => jump(&horizontal, &vertical),
        }
    }

    /// A clause that says why the player's moves cannot change how `level` ends.
    pub(crate) fn why_no_choices(self, level: &Level) -> String {
        match level.decided() {
            Some(Decided::StartIsGoal) => {
                tell!(
                    self,
                    "the {hero} starts on the {exit}",
                    "{exit}에서 시작합니다"
                )
            }
            Some(Decided::NothingToCollect) => {
                tell!(
                    self,
                    "there is no {key} to collect",
                    "모을 {key:이/가} 없습니다"
                )
            }
            Some(Decided::NothingToFlood) => {
                tell!(
                    self,
                    "there is no {floor} to begin with",
                    "처음부터 {floor:이/가} 없습니다"
                )
            }
            Some(Decided::StartIsWall) => {
                tell!(self, "the start is {a_wall}", "시작 칸이 {wall}입니다")
            }
            Some(Decided::NoExit) => {
                tell!(
                    self,
                    "there is no open {exit}",
                    "열려 있는 {exit:이/가} 없습니다"
                )
            }
            None => tell!(self, "only the {water} moves", "{water}만 번집니다"),
        }
    }

    /// A clause that says how a game was lost.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn loss(self, loss: Loss) -> String {
        match loss {
            Loss::EnteredWater(pos) => tell!(
                self,
                "it goes into the {water} {at}",
                "{at} {water:이/가} 있는 칸에 들어갑니다",
                at = self.at(pos)
            ),
            Loss::Flooded(pos) => tell!(
                self,
                "the {water} catches up {at}",
                "{at} {water}에 따라잡힙니다",
                at = self.at(pos)
            ),
            Loss::Crushed(pos) => tell!(
                self,
                "{a_block} comes down {at}",
                "{at} 내려온 {block}에 깔립니다",
                at = self.at(pos)
            ),
            Loss::DecoyLeft(pos) => tell!(
                self,
                "{a_decoy} drops through the {exit} {at}",
                "{at} {decoy:이/가} {exit:으로/로} 빠집니다",
                at = self.at(pos)
            ),
            Loss::OutOfMoves => say!(self.lang, "{loss}", "이동 횟수를 다 썼습니다"),
            Loss::FromTheStart => say!(self.lang, "{loss}", "움직이기 전부터 실패입니다"),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// A clause that says why a move cannot be made.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn refusal(self, why: IllegalMove) -> String {
        let lang = self.lang;
        match why {
            IllegalMove::Wall(pos) => tell!(
                self,
                "{a_wall} is in the way {at}",
                "{at} {wall}에 막힙니다",
                at = self.at(pos)
            ),
            IllegalMove::Door(pos, letter) => tell!(
                self,
                "the {door} {at} needs {key} {letter}",
                "{at} {door:을/를} 지날 {key:이/가} 없습니다",
                at = self.at(pos),
                letter
            ),
            IllegalMove::Block(pos) => tell!(
                self,
                "{a_block} is in the way {at}",
                "{at} {block}에 막힙니다",
                at = self.at(pos)
            ),
            IllegalMove::Jump => tell!(
                self,
                "the {hero} has no jump to make",
                "남은 점프가 없습니다"
            ),
            IllegalMove::NoHero => tell!(
                self,
                "there is no {hero}, so time only passes",
                "움직일 말이 없습니다"
            ),
            IllegalMove::OffMap | IllegalMove::JumpOffMap => say!(lang, "{why}", "판을 벗어납니다"),
            IllegalMove::Diagonal => say!(lang, "{why}", "대각선으로는 갈 수 없습니다"),
            IllegalMove::Step => say!(lang, "{why}", "나이트는 뛰거나 기다릴 수만 있습니다"),
            IllegalMove::GameOver => say!(lang, "{why}", "이미 끝났습니다"),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// Where something happens, as in "at row 2, column 3".
    fn at(self, pos: Pos) -> String {
        let row = pos.row() + 1;
        let col = pos.col() + 1;
        say!(self.lang, "at {pos}", "{row}행 {col}열에서")
    }
}

#[cfg(test)]
mod tests {
    use talchul_core::level::Letter;

    use super::*;
    use crate::Lang;

    #[test]
    fn moves_are_put_in_words() {
        let moves = [Move::Wait, Move::Left, Move::UpRight, Move::Right2Down];
        let in_words = |lang| {
            let words = Wording {
                lang,
                problem: None,
            };
            moves.map(|step| words.step(step)).join("; ")
        };
        assert_eq!(
            in_words(Lang::En),
            "wait; left; up and right; jump two right, one down"
        );
        assert_eq!(
            in_words(Lang::Ko),
            "기다리기; 왼쪽; 오른쪽 위; 오른쪽 두 칸, 아래 한 칸 점프"
        );
    }

    #[test]
    fn without_a_problem_the_english_is_the_same_as_the_cores() {
        let words = Wording::english(None);
        let pos = Pos::new(1, 2);
        for loss in [
            Loss::EnteredWater(pos),
            Loss::Flooded(pos),
            Loss::Crushed(pos),
            Loss::DecoyLeft(pos),
        ] {
            assert_eq!(words.loss(loss), loss.to_string());
        }
        for why in [
            IllegalMove::Wall(pos),
            IllegalMove::Door(pos, Letter::FIRST),
            IllegalMove::Block(pos),
            IllegalMove::Jump,
            IllegalMove::NoHero,
        ] {
            assert_eq!(words.refusal(why), why.to_string());
        }
    }
}
