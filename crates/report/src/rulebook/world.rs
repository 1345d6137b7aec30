//! The sentences on what the world does after each move: blocks fall, and water spreads.

use talchul_core::level::Goal;

use super::Rulebook;
use super::contents::{Climbs, Things};
use crate::{say, tell};

impl Rulebook<'_> {
    /// How blocks fall, and what they do to a piece.
    pub(super) fn falling_blocks(&self) -> Vec<String> {
        if !self.has_any(Things::BLOCKS) {
            return Vec::new();
        }
        let words = self.words;
        let mut sentences = vec![tell!(
            words,
            "After each move every {block} drops one row, and is gone once it leaves the board.",
            "이동할 때마다 모든 {block:이/가} 한 행씩 내려오고, 맨 아래 행을 지나면 사라집니다."
        )];
        if self.has_any(Things::WALLS | Things::DOORS | Things::KEYS | Things::WATER) {
            sentences.push(tell!(
                words,
                "{A_block} falls through anything, and leaves each cell as it was.",
                "{block:은/는} 무엇이든 그대로 통과하고, 지나간 칸은 바뀌지 않습니다."
            ));
        }
        let piece = self.any_piece();
        sentences.push(if self.contents.climbs == Climbs::Never {
            tell!(
                words,
                "The game is lost if {a_block} drops onto {piece}.",
                "{piece:이/가} 내려온 {block}에 깔리면 실패입니다.",
                piece
            )
        } else {
            tell!(
                words,
                "The game is lost if {a_block} drops onto {piece}, even on {a_wall}.",
                "{piece:이/가} 내려온 {block}에 깔리면 {wall} 위에서도 실패입니다.",
                piece
            )
        });
        sentences
    }

    /// How water spreads, and which cells it enters.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn water_spreading(&self) -> Vec<String> {
        let goal = self.contents.goal;
        if !self.has_any(Things::WATER) && goal != Goal::Flood {
            return Vec::new();
        }
        let words = self.words;
        let mut never_entered = self.names_if_present(&[Things::WALLS, Things::DOORS]);
        let mut entered = self.names_if_present(&[Things::KEYS, Things::BLOCKS]);
        match goal {
            Goal::Exit => never_entered.push(self.any_exit()),
            Goal::Stop => entered.push(self.any_exit()),
            Goal::Edge | Goal::Keys | Goal::Flood => {}
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }

        let when = if goal == Goal::Flood {
            say!(words.lang, "Each turn", "매 턴")
        } else {
            say!(words.lang, "After each move", "이동할 때마다")
        };
        let mut sentences = vec![tell!(
            words,
            "{when} the {water} spreads one cell up, down, left and right from everywhere that it is.",
            "{when} {water:이/가} 지금 있는 모든 칸에서 상하좌우로 한 칸씩 번집니다.",
            when
        )];
        if !never_entered.is_empty() {
            let cells = self.join_with_or(&never_entered);
            sentences.push(say!(
                words.lang,
                "It never enters {cells}.",
                "{cells}에는 번지지 않습니다."
            ));
        }
        if !entered.is_empty() {
            let cells = self.join_with_or(&entered);
            sentences.push(tell!(
                words,
                "It does enter a cell that has {cells}.",
                "{cells:이/가} 있는 칸에는 번집니다.",
                cells
            ));
        }
        if self.has_any(Things::DOORS) {
            sentences.push(tell!(
                words,
                "{A_door} stops it even after the {key} is picked up.",
                "{key:을/를} 얻은 뒤에도 {door:은/는} {water:을/를} 막습니다."
            ));
        }
        sentences
    }

    /// The sentences on how water makes the player lose.
    pub(super) fn losing_to_water(&self) -> Vec<String> {
        if !self.has_any(Things::WATER) {
            return Vec::new();
        }
        let words = self.words;
        let piece = self.any_piece();
        let mut sentences = vec![if self.is_tilt() {
            tell!(
                words,
                "The game is lost if {piece} touches the {water} on its way, or if the {water} then spreads to its cell.",
                "{piece:이/가} 가는 도중에 {water}에 닿거나, 멈춘 칸에 곧이어 {water:이/가} 번지면 실패입니다.",
                piece
            )
        } else {
            tell!(
                words,
                "The game is lost if {piece} moves into the {water}, or if the {water} then spreads to its cell.",
                "{piece:이/가} {water:이/가} 있는 칸에 들어가거나, 들어간 칸에 곧이어 {water:이/가} 번지면 실패입니다.",
                piece
            )
        }];
        if self.contents.climbs != Climbs::Never {
            sentences.push(tell!(
                words,
                "On {a_wall}, the {hero} is safe from the {water}.",
                "{wall} 위에는 {water:이/가} 닿지 않습니다."
            ));
        }
        sentences
    }

    /// The sentences that a winning move ends the game before blocks fall and water spreads.
    ///
    /// This is stated only if a block or water could otherwise reach a piece at that moment.
    /// Nothing reaches a hero who has left the board, and with the goal `exit`, water never enters
    /// the exit.
    pub(super) fn win_before_world_moves(&self) -> Vec<String> {
        let words = self.words;
        let goal = self.contents.goal;
        let piece_stays_on_board =
            matches!(goal, Goal::Keys | Goal::Stop) || self.has_any(Things::DECOYS);
        let water_could_reach = self.has_any(Things::WATER) && piece_stays_on_board;
        let block_could_reach = self.has_any(Things::BLOCKS) && goal != Goal::Edge;
        let world_moves = match (water_could_reach, block_could_reach) {
            (false, false) => return Vec::new(),
            (true, false) => tell!(words, "the {water} spreads", "{water:이/가} 번지기"),
            (false, true) => tell!(words, "any {block} drops", "{block:이/가} 내려오기"),
            (true, true) => {
                tell!(
                    words,
                    "any {block} drops or the {water} spreads",
                    "{block:이/가} 내려오고 {water:이/가} 번지기"
                )
            }
        };
        let mut sentences = vec![say!(
            words.lang,
            "A move that wins ends the game before {world_moves}.",
            "성공하는 이동에서는 {world_moves} 전에 게임이 끝납니다."
        )];
        if water_could_reach {
            sentences.push(tell!(
                words,
                "But a move into the {water} never wins.",
                "다만 이미 {water:이/가} 있는 칸에 들어가는 이동으로는 성공할 수 없습니다."
            ));
        }
        sentences
    }
}
