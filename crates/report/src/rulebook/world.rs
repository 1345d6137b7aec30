//! The rules of the world's half of a turn: blocks fall, and water spreads.

use super::Rulebook;
use super::contents::{Climbs, Things};
use crate::say;
use talchul_core::level::Goal;

impl Rulebook<'_> {
    pub(super) fn blocks(&self) -> Vec<String> {
        if !self.has(Things::BLOCKS) {
            return Vec::new();
        }
        let lang = self.lang();
        let mut sentences = vec![say!(
            lang,
            "After each move every block drops one row, and is gone once it leaves the board.",
            "이동할 때마다 모든 <블록>이 한 행씩 내려오고, 맨 아래 행을 지나면 사라집니다."
        )];
        if self.has(Things::WALLS | Things::DOORS | Things::KEYS | Things::WATER) {
            sentences.push(say!(
                lang,
                "A block falls through anything, and leaves each cell as it was.",
                "<블록>은 무엇이든 그대로 통과하고, 지나간 칸은 바뀌지 않습니다."
            ));
        }
        let piece = self.any_piece();
        sentences.push(if self.contents.climbs == Climbs::Never {
            say!(
                lang,
                "The game is lost if a block drops onto {piece}.",
                "{piece}이 내려온 <블록>에 깔리면 실패입니다."
            )
        } else {
            say!(
                lang,
                "The game is lost if a block drops onto {piece}, even on a wall.",
                "{piece}이 내려온 <블록>에 깔리면 <벽> 위에서도 실패입니다."
            )
        });
        sentences
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn spreading(&self) -> Vec<String> {
        let goal = self.contents.goal;
        if !self.has(Things::WATER) && goal != Goal::Flood {
            return Vec::new();
        }
        let lang = self.lang();
        let mut dry = self.names(&[Things::WALLS, Things::DOORS]);
        let mut wet = self.names(&[Things::KEYS, Things::BLOCKS]);
        match goal {
            Goal::Exit => dry.push(self.any_exit()),
            Goal::Stop => wet.push(self.any_exit()),
            Goal::Edge | Goal::Keys | Goal::Flood => {}
            _ => unreachable!("every variant has an arm above"),
        }

        let when = if goal == Goal::Flood {
            say!(lang, "Each turn", "매 턴")
        } else {
            say!(lang, "After each move", "이동할 때마다")
        };
        let mut sentences = vec![say!(
            lang,
            "{when} the water spreads one cell up, down, left and right from everywhere that it is.",
            "{when} <물>이 지금 있는 모든 칸에서 상하좌우로 한 칸씩 번집니다."
        )];
        if !dry.is_empty() {
            let cells = self.either(&dry);
            sentences.push(say!(
                lang,
                "It never enters {cells}.",
                "{cells}에는 번지지 않습니다."
            ));
        }
        if !wet.is_empty() {
            let cells = self.either(&wet);
            sentences.push(say!(
                lang,
                "It does enter a cell that has {cells}.",
                "{cells}이 있는 칸에는 번집니다."
            ));
        }
        if self.has(Things::DOORS) {
            sentences.push(say!(
                lang,
                "A door stops it even after the key is picked up.",
                "<열쇠>를 얻은 뒤에도 <문>은 <물>을 막습니다."
            ));
        }
        sentences
    }

    pub(super) fn drowning(&self) -> Vec<String> {
        if !self.has(Things::WATER) {
            return Vec::new();
        }
        let lang = self.lang();
        let piece = self.any_piece();
        let mut sentences = vec![if self.is_tilt() {
            say!(
                lang,
                "The game is lost if {piece} touches the water on its way, or if the water then spreads to its cell.",
                "{piece}이 가는 도중에 <물>에 닿거나, 멈춘 칸에 곧이어 <물>이 번지면 실패입니다."
            )
        } else {
            say!(
                lang,
                "The game is lost if {piece} moves into the water, or if the water then spreads to its cell.",
                "{piece}이 <물>이 있는 칸에 들어가거나, 들어간 칸에 곧이어 <물>이 번지면 실패입니다."
            )
        }];
        if self.contents.climbs != Climbs::Never {
            sentences.push(say!(
                lang,
                "On a wall, the hero is safe from the water.",
                "<벽> 위에는 <물>이 닿지 않습니다."
            ));
        }
        sentences
    }

    /// A win is tested before the world moves. That matters wherever the world could otherwise
    /// reach a piece at that moment: not off the board, and for water not in an exit that is dry.
    pub(super) fn winning_first(&self) -> Vec<String> {
        let lang = self.lang();
        let goal = self.contents.goal;
        let is_piece_left = matches!(goal, Goal::Keys | Goal::Stop) || self.has(Things::DECOYS);
        let beats_water = self.has(Things::WATER) && is_piece_left;
        let beats_blocks = self.has(Things::BLOCKS) && goal != Goal::Edge;
        let world_moves = match (beats_water, beats_blocks) {
            (false, false) => return Vec::new(),
            (true, false) => say!(lang, "the water spreads", "<물>이 번지기"),
            (false, true) => say!(lang, "any block drops", "<블록>이 내려오기"),
            (true, true) => {
                say!(
                    lang,
                    "any block drops or the water spreads",
                    "<블록>이 내려오고 <물>이 번지기"
                )
            }
        };
        let mut sentences = vec![say!(
            lang,
            "A move that wins ends the game before {world_moves}.",
            "성공하는 이동에서는 {world_moves} 전에 게임이 끝납니다."
        )];
        if beats_water {
            sentences.push(say!(
                lang,
                "But a move into the water never wins.",
                "다만 이미 <물>이 있는 칸에 들어가는 이동으로는 성공할 수 없습니다."
            ));
        }
        sentences
    }
}
