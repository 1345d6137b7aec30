//! The sentences on the player's part of a turn: how the pieces move, climb, jump and wait, and
//! what keys and doors do.

use talchul_core::level::{Goal, Motion};

use super::Rulebook;
use super::contents::{Climbs, Count, KeysWanted, Pairing, Things};
use crate::{say, tell};

/// The things that do not block a diagonal step or a jump when they are only beside or under its
/// path. A reader might expect them to, so the rules say that they do not.
const OBSTACLES: Things = Things::WALLS
    .union(Things::DOORS)
    .union(Things::BLOCKS)
    .union(Things::WATER);

impl Rulebook<'_> {
    /// How the hero moves, and where it cannot go.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn motion(&self) -> Vec<String> {
        let words = self.words;
        let (step, past_obstacles) = match self.contents.motion {
            Motion::Tilt => return self.tilting(),
            Motion::Walk => (
                tell!(
                    words,
                    "Each move, the {hero} steps one cell up, down, left or right.",
                    "{hero:은/는} 한 번에 상하좌우로 한 칸 움직입니다."
                ),
                None,
            ),
            Motion::King => (
                tell!(
                    words,
                    "Each move, the {hero} steps to one of the eight cells around it.",
                    "{hero:은/는} 한 번에 대각선을 포함한 여덟 방향으로 한 칸 움직입니다."
                ),
                Some(say!(
                    words.lang,
                    "A diagonal step is allowed whatever is on either side of it.",
                    "대각선으로 갈 때 양옆 칸에는 무엇이 있어도 됩니다."
                )),
            ),
            Motion::Knight => (
                tell!(
                    words,
                    "Each move, the {hero} jumps in an L, as in chess: two cells one way, and one to the side.",
                    "{hero:은/는} 체스에서처럼 한 방향으로 두 칸, 그 옆으로 한 칸 떨어진 곳으로 뜁니다."
                ),
                Some(self.jumping_over()),
            ),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        };
        let mut sentences = vec![step];
        sentences.extend(self.forbidden_cells());
        if self.has_any(OBSTACLES) {
            sentences.extend(past_obstacles);
        }
        sentences
    }

    /// The sentence on the cells that a hero cannot enter, or `None` if the hero may go anywhere.
    fn forbidden_cells(&self) -> Option<String> {
        let words = self.words;
        let forbidden = match self.contents.climbs {
            Climbs::Never => self.names_if_present(&[Things::WALLS, Things::BLOCKS]),
            Climbs::AtMost(_) | Climbs::Fewest => self.names_if_present(&[Things::BLOCKS]),
        };
        let cells = self.join_with_or(&forbidden);
        match (forbidden.is_empty(), self.contents.goal == Goal::Edge) {
            (true, true) => None,
            (true, false) => Some(say!(
                words.lang,
                "It cannot leave the board.",
                "판 밖으로는 나갈 수 없습니다."
            )),
            (false, true) => Some(say!(
                words.lang,
                "It cannot move into {cells}.",
                "{cells} 칸에는 들어갈 수 없습니다."
            )),
            (false, false) => Some(say!(
                words.lang,
                "It cannot move into {cells}, or leave the board.",
                "{cells} 칸에 들어가거나 판 밖으로 나갈 수는 없습니다."
            )),
        }
    }

    /// How the pieces move when the motion is tilt.
    fn tilting(&self) -> Vec<String> {
        let words = self.words;
        let mut stoppers = self.names_if_present(&[Things::WALLS, Things::BLOCKS]);
        if self.has_any(Things::DOORS) {
            stoppers.push(tell!(words, "a closed {door}", "닫힌 {door}"));
        }
        stoppers.push(say!(words.lang, "the edge of the board", "판의 끝"));
        let stoppers = self.join_with_or(&stoppers);

        if !self.has_several_pieces() {
            return vec![tell!(
                words,
                "Each move, the {hero} slides up, down, left or right until {stoppers} is in the way.",
                "{hero:은/는} 한 번에 상하좌우 중 한 방향으로, {stoppers}에 막힐 때까지 미끄러집니다.",
                stoppers
            )];
        }
        vec![
            tell!(
                words,
                "Each move tilts the board up, down, left or right, and sends {pieces} rolling until {stoppers} is in the way.",
                "한 번에 판을 상하좌우 중 한 방향으로 기울이면, {pieces:이/가} {stoppers}에 막힐 때까지 굴러갑니다.",
                pieces = self.all_pieces(),
                stoppers
            ),
            say!(
                words.lang,
                "They never share a cell: the one in front rolls first, and stops the one behind.",
                "한 칸에 둘이 있을 수는 없어서, 앞의 것이 먼저 구르고 뒤의 것은 그 바로 뒤에 멈춥니다."
            ),
        ]
    }

    /// The sentence that a rolling piece drops into an exit at once, and does not roll over the
    /// exit.
    pub(super) fn exits_in_a_tilt(&self) -> Vec<String> {
        if !self.is_tilt() || self.contents.goal != Goal::Exit {
            return Vec::new();
        }
        let any_exit = self.any_exit();
        vec![if self.has_several_pieces() {
            say!(
                self.words.lang,
                "Whatever rolls onto {any_exit} drops in at once, and is out of the way.",
                "굴러가다 {any_exit}에 닿은 것은 바로 빠지고, 더는 길을 막지 않습니다."
            )
        } else {
            tell!(
                self.words,
                "If the {hero} slides onto {any_exit}, it drops in at once.",
                "미끄러지다 {any_exit}에 닿으면 바로 빠집니다.",
                any_exit
            )
        }]
    }

    fn jumping_over(&self) -> String {
        say!(
            self.words.lang,
            "A jump passes over anything.",
            "뛰어넘는 칸에는 무엇이 있어도 됩니다."
        )
    }

    /// The knight's jumps that the hero may make besides its steps, if any.
    pub(super) fn jumps(&self) -> Vec<String> {
        let Some(count) = self.contents.jumps else {
            return Vec::new();
        };
        let words = self.words;
        let times = self.times(count);
        let mut sentences = vec![tell!(
            words,
            "At most {times}, the {hero} may make a knight's jump in place of a step: two cells one way, and one to the side.",
            "이동 가운데 {times}까지는 체스의 나이트처럼 한 방향으로 두 칸, 그 옆으로 한 칸 떨어진 곳으로 뛸 수 있습니다.",
            times
        )];
        if self.has_any(OBSTACLES) {
            sentences.push(self.jumping_over());
        }
        if self.contents.goal == Goal::Edge {
            sentences.push(say!(
                words.lang,
                "A jump must land on the board.",
                "뛰어서 판 밖으로 나갈 수는 없습니다."
            ));
        }
        sentences
    }

    /// How the hero may enter walls, if it may.
    pub(super) fn climbs(&self) -> Vec<String> {
        let words = self.words;
        let mut sentences = match self.contents.climbs {
            Climbs::Never => return Vec::new(),
            Climbs::Fewest => vec![tell!(
                words,
                "The {hero} may break any {wall} by moving into its cell, but must break as few as it can.",
                "{wall:은/는} 얼마든지 부수고 그 칸으로 들어갈 수 있지만, 되도록 적게 부숴야 합니다."
            )],
            Climbs::AtMost(count) if self.can_call_climbing_breaking() => {
                vec![self.breaking(count)]
            }
            Climbs::AtMost(count) => self.climbing(count),
        };
        if self.contents.jumps.is_some() {
            sentences.push(tell!(
                words,
                "A jump may end on {a_wall} too, and then counts against both limits.",
                "뛰어서 {wall} 칸에 들어갈 수도 있고, 그러면 두 횟수를 모두 씁니다."
            ));
        }
        sentences
    }

    /// Whether a climb can be described as breaking the wall, which is what online judges say.
    ///
    /// A wall that is climbed stays, but a broken one is gone. The two are the same only if no
    /// route has a reason to enter a wall twice, and nothing else, such as water, could use the
    /// gap. A level that belongs to no problem always uses the game's own word, "climb".
    fn can_call_climbing_breaking(&self) -> bool {
        let others =
            Things::KEYS | Things::DOORS | Things::WATER | Things::BLOCKS | Things::DETOURS;
        self.words.problem.is_some() && !self.has_any(others)
    }

    /// The rule on climbs, described as breaking walls.
    fn breaking(&self, count: Count) -> String {
        let times = self.times(count);
        tell!(
            self.words,
            "At most {times}, the {hero} may break {a_wall} by moving into its cell.",
            "이동 가운데 {times}까지는 {wall:을/를} 부수고 그 칸으로 들어갈 수 있습니다.",
            times
        )
    }

    /// The rule on climbs, described as climbing onto walls that stay.
    fn climbing(&self, count: Count) -> Vec<String> {
        let words = self.words;
        let times = self.times(count);
        let mut sentences = vec![
            tell!(
                words,
                "At most {times}, the {hero} may climb onto {a_wall}.",
                "이동 가운데 {times}까지는 {wall} 위로 올라갈 수 있습니다.",
                times
            ),
            tell!(
                words,
                "The {wall} stays, and every move into its cell is a climb, even from another {wall}.",
                "{wall:은/는} 그대로 남고, 다른 {wall} 위에서 오더라도 그 칸에 들어갈 때마다 한 번으로 셉니다."
            ),
        ];
        if self.has_any(Things::BLOCKS) {
            sentences.push(say!(
                words.lang,
                "Waiting there is not a climb.",
                "그 위에서 기다리는 것은 세지 않습니다."
            ));
        }
        if self.has_any(Things::DOORS) {
            sentences.push(tell!(
                words,
                "{A_door} cannot be climbed.",
                "{door} 위로는 올라갈 수 없습니다."
            ));
        }
        sentences
    }

    /// The sentence that the hero may wait, if waiting can help. Water never recedes, so a wait is
    /// useless unless blocks fall or the problem asks how long the hero can wait.
    pub(super) fn waiting(&self) -> Vec<String> {
        if !self.has_any(Things::BLOCKS | Things::SLACK) {
            return Vec::new();
        }
        vec![say!(
            self.words.lang,
            "Waiting in place is allowed, and counts as a move.",
            "제자리에서 기다릴 수도 있고, 이것도 한 번의 이동입니다."
        )]
    }

    /// How keys are picked up.
    pub(super) fn keys(&self) -> Vec<String> {
        if !self.has_any(Things::KEYS) {
            return Vec::new();
        }
        let words = self.words;
        let is_wanted = self.contents.goal.needs_keys();
        let collector = if self.has_any(Things::SEVERAL_HEROES) {
            tell!(words, "Any {hero}", "{hero}")
        } else {
            tell!(words, "The {hero}", "{hero}")
        };
        let taking = match (self.has_any(Things::DOORS), self.is_tilt()) {
            (true, false) => tell!(
                words,
                "The {hero} picks up {a_key} by entering its cell, and never uses it up.",
                "{key:은/는} 그 칸에 들어가면 얻고, 써도 없어지지 않습니다."
            ),
            (true, true) => tell!(
                words,
                "{collector} picks up each {key} that it passes or stops on, and never uses it up.",
                "{collector:은/는} 지나가거나 멈춘 칸의 {key:을/를} 얻고, {key:은/는} 써도 없어지지 않습니다.",
                collector
            ),
            (false, _) if !is_wanted => {
                return vec![tell!(
                    words,
                    "{A_key} has no effect.",
                    "{key:은/는} 아무 효과가 없습니다."
                )];
            }
            // No sentence is needed, because the goal already says that the keys must be visited.
            (false, false) => return Vec::new(),
            (false, true) => tell!(
                words,
                "The {hero} visits each {key} that it passes or stops on.",
                "{key:이/가} 있는 칸은 {hero:이/가} 멈추지 않고 지나가기만 해도 됩니다."
            ),
        };
        let mut sentences = vec![taking];
        if self.has_any(Things::DECOYS) {
            let any_decoy = self.any_decoy();
            sentences.push(tell!(
                words,
                "Nothing happens when {any_decoy} rolls over {a_key}.",
                "{any_decoy:이/가} {key:을/를} 지나가도 아무 일도 없습니다.",
                any_decoy
            ));
        }
        sentences
    }

    /// How doors are opened.
    pub(super) fn doors(&self) -> Vec<String> {
        if !self.has_any(Things::DOORS) {
            return Vec::new();
        }
        let words = self.words;
        let needed_key = match (self.contents.pairing, self.contents.keys_wanted) {
            (Pairing::AnyKey, KeysWanted::TheOnly) => tell!(words, "the {key}", "{key}"),
            (Pairing::AnyKey, _) => tell!(words, "{a_key}", "{key}"),
            (Pairing::SameLetter, _) => {
                tell!(words, "the {key} of the same letter", "같은 글자의 {key}")
            }
            (Pairing::Listed, _) => tell!(words, "the matching {key}", "짝이 맞는 {key}"),
        };
        if !self.is_tilt() {
            return vec![tell!(
                words,
                "The {hero} can enter {a_door} only if it holds {needed_key}.",
                "{door} 칸에는 {needed_key:이/가} 있어야만 들어갈 수 있습니다.",
                needed_key
            )];
        }
        let mut sentences = vec![tell!(
            words,
            "{A_door} is closed until {needed_key} has been picked up, and opens only from the next move on.",
            "{door:은/는} 닫혀 있다가, {needed_key:을/를} 얻은 다음 이동부터 열립니다.",
            needed_key
        )];
        if self.has_several_pieces() {
            sentences.push(tell!(
                words,
                "It is then open to everything that rolls.",
                "열린 {door:은/는} 구르는 것 모두가 지나갈 수 있습니다."
            ));
        }
        sentences
    }
}
