//! The rules of the player's half of a turn.

use super::Rulebook;
use super::contents::{Climbs, Count, KeysWanted, Pairing, Things};
use crate::say;
use talchul_core::level::{Goal, Motion};

/// What a step could be thought to brush against, or a jump to hit.
const OBSTACLES: Things = Things::WALLS
    .union(Things::DOORS)
    .union(Things::BLOCKS)
    .union(Things::WATER);

impl Rulebook<'_> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn motion(&self) -> Vec<String> {
        let lang = self.lang();
        let (step, past_obstacles) = match self.contents.motion {
            Motion::Tilt => return self.tilting(),
            Motion::Walk => (
                say!(
                    lang,
                    "Each move, the hero steps one cell up, down, left or right.",
                    "<주인공>은 한 번에 상하좌우로 한 칸 움직입니다."
                ),
                None,
            ),
            Motion::King => (
                say!(
                    lang,
                    "Each move, the hero steps to one of the eight cells around it.",
                    "<주인공>은 한 번에 대각선을 포함한 여덟 방향으로 한 칸 움직입니다."
                ),
                Some(say!(
                    lang,
                    "A diagonal step is allowed whatever is on either side of it.",
                    "대각선으로 갈 때 양옆 칸에는 무엇이 있어도 됩니다."
                )),
            ),
            Motion::Knight => (
                say!(
                    lang,
                    "Each move, the hero jumps in an L, as in chess: two cells one way, and one to the side.",
                    "<주인공>은 체스에서처럼 한 방향으로 두 칸, 그 옆으로 한 칸 떨어진 곳으로 뜁니다."
                ),
                Some(self.jumping_over()),
            ),
            _ => unreachable!("every variant has an arm above"),
        };
        let mut sentences = vec![step];
        sentences.extend(self.barred_cells());
        if self.has(OBSTACLES) {
            sentences.extend(past_obstacles);
        }
        sentences
    }

    fn barred_cells(&self) -> Option<String> {
        let lang = self.lang();
        let barred = match self.contents.climbs {
            Climbs::Never => self.names(&[Things::WALLS, Things::BLOCKS]),
            Climbs::AtMost(_) | Climbs::Fewest => self.names(&[Things::BLOCKS]),
        };
        let cells = self.either(&barred);
        match (barred.is_empty(), self.contents.goal == Goal::Edge) {
            (true, true) => None,
            (true, false) => Some(say!(
                lang,
                "It cannot leave the board.",
                "판 밖으로는 나갈 수 없습니다."
            )),
            (false, true) => Some(say!(
                lang,
                "It cannot move into {cells}.",
                "{cells} 칸에는 들어갈 수 없습니다."
            )),
            (false, false) => Some(say!(
                lang,
                "It cannot move into {cells}, or leave the board.",
                "{cells} 칸에 들어가거나 판 밖으로 나갈 수는 없습니다."
            )),
        }
    }

    fn tilting(&self) -> Vec<String> {
        let lang = self.lang();
        let mut stoppers = self.names(&[Things::WALLS, Things::BLOCKS]);
        if self.has(Things::DOORS) {
            stoppers.push(say!(lang, "a closed door", "닫힌 <문>"));
        }
        stoppers.push(say!(lang, "the edge of the board", "판의 끝"));
        let stoppers = self.either(&stoppers);
        if !self.has(Things::DECOYS | Things::SEVERAL_HEROES) {
            return vec![say!(
                lang,
                "Each move, the hero slides up, down, left or right until {stoppers} is in the way.",
                "<주인공>은 한 번에 상하좌우 중 한 방향으로, {stoppers}에 막힐 때까지 미끄러집니다."
            )];
        }

        let mut pieces = if self.has(Things::SEVERAL_HEROES) {
            say!(lang, "every hero", "모든 <주인공>")
        } else {
            say!(lang, "the hero", "<주인공>")
        };
        if self.has(Things::SEVERAL_DECOYS) {
            pieces += &say!(lang, " and every decoy", "과 모든 <미끼 구슬>");
        } else if self.has(Things::DECOYS) {
            pieces += &say!(lang, " and the decoy", "과 <미끼 구슬>");
        }
        vec![
            say!(
                lang,
                "Each move tilts the board up, down, left or right, and sends {pieces} rolling until {stoppers} is in the way.",
                "한 번에 판을 상하좌우 중 한 방향으로 기울이면, {pieces}이 {stoppers}에 막힐 때까지 굴러갑니다."
            ),
            say!(
                lang,
                "They never share a cell: the one in front rolls first, and stops the one behind.",
                "한 칸에 둘이 있을 수는 없어서, 앞의 것이 먼저 구르고 뒤의 것은 그 바로 뒤에 멈춥니다."
            ),
        ]
    }

    pub(super) fn exits_in_a_tilt(&self) -> Vec<String> {
        if !self.is_tilt() || self.contents.goal != Goal::Exit {
            return Vec::new();
        }
        let exit = self.any_exit();
        vec![if self.has(Things::DECOYS | Things::SEVERAL_HEROES) {
            say!(
                self.lang(),
                "Whatever rolls onto {exit} drops in at once, and is out of the way.",
                "굴러가다 {exit}에 닿은 것은 바로 빠지고, 더는 길을 막지 않습니다."
            )
        } else {
            say!(
                self.lang(),
                "If the hero slides onto {exit}, it drops in at once.",
                "미끄러지다 {exit}에 닿으면 바로 빠집니다."
            )
        }]
    }

    fn jumping_over(&self) -> String {
        say!(
            self.lang(),
            "A jump passes over anything.",
            "뛰어넘는 칸에는 무엇이 있어도 됩니다."
        )
    }

    pub(super) fn jumps(&self) -> Vec<String> {
        let Some(count) = self.contents.jumps else {
            return Vec::new();
        };
        let lang = self.lang();
        let times = self.times(count);
        let mut sentences = vec![say!(
            lang,
            "At most {times}, the hero may make a knight's jump in place of a step: two cells one way, and one to the side.",
            "이동 가운데 {times}까지는 체스의 나이트처럼 한 방향으로 두 칸, 그 옆으로 한 칸 떨어진 곳으로 뛸 수 있습니다."
        )];
        if self.has(OBSTACLES) {
            sentences.push(self.jumping_over());
        }
        if self.contents.goal == Goal::Edge {
            sentences.push(say!(
                lang,
                "A jump must land on the board.",
                "뛰어서 판 밖으로 나갈 수는 없습니다."
            ));
        }
        sentences
    }

    pub(super) fn climbs(&self) -> Vec<String> {
        let lang = self.lang();
        let mut sentences = match self.contents.climbs {
            Climbs::Never => return Vec::new(),
            Climbs::Fewest => vec![say!(
                lang,
                "The hero may break any wall by moving into its cell, but must break as few as it can.",
                "<벽>은 얼마든지 부수고 그 칸으로 들어갈 수 있지만, 되도록 적게 부숴야 합니다."
            )],
            Climbs::AtMost(count) if self.is_breaking_the_same() => vec![self.breaking(count)],
            Climbs::AtMost(count) => self.climbing(count),
        };
        if self.contents.jumps.is_some() {
            sentences.push(say!(
                lang,
                "A jump may end on a wall too, and then counts against both limits.",
                "뛰어서 <벽> 칸에 들어갈 수도 있고, 그러면 두 횟수를 모두 씁니다."
            ));
        }
        sentences
    }

    /// The judges speak of breaking a wall. That is the game's climb only if no route has a reason
    /// to enter a wall twice, and nothing else could use the gap.
    fn is_breaking_the_same(&self) -> bool {
        let others =
            Things::KEYS | Things::DOORS | Things::WATER | Things::BLOCKS | Things::DETOURS;
        self.words.problem.is_some() && !self.has(others)
    }

    fn breaking(&self, count: Count) -> String {
        let times = self.times(count);
        say!(
            self.lang(),
            "At most {times}, the hero may break a wall by moving into its cell.",
            "이동 가운데 {times}까지는 <벽>을 부수고 그 칸으로 들어갈 수 있습니다."
        )
    }

    fn climbing(&self, count: Count) -> Vec<String> {
        let lang = self.lang();
        let times = self.times(count);
        let mut sentences = vec![
            say!(
                lang,
                "At most {times}, the hero may climb onto a wall.",
                "이동 가운데 {times}까지는 <벽> 위로 올라갈 수 있습니다."
            ),
            say!(
                lang,
                "The wall stays, and every move into its cell is a climb, even from another wall.",
                "<벽>은 그대로 남고, 다른 <벽> 위에서 오더라도 그 칸에 들어갈 때마다 한 번으로 셉니다."
            ),
        ];
        if self.has(Things::BLOCKS) {
            sentences.push(say!(
                lang,
                "Waiting there is not a climb.",
                "그 위에서 기다리는 것은 세지 않습니다."
            ));
        }
        if self.has(Things::DOORS) {
            sentences.push(say!(
                lang,
                "A door cannot be climbed.",
                "<문> 위로는 올라갈 수 없습니다."
            ));
        }
        sentences
    }

    /// Water only ever spreads, so a wait is of no use unless blocks fall or the problem asks for it.
    pub(super) fn waiting(&self) -> Vec<String> {
        if !self.has(Things::BLOCKS | Things::SLACK) {
            return Vec::new();
        }
        vec![say!(
            self.lang(),
            "Waiting in place is allowed, and counts as a move.",
            "제자리에서 기다릴 수도 있고, 이것도 한 번의 이동입니다."
        )]
    }

    pub(super) fn keys(&self) -> Vec<String> {
        if !self.has(Things::KEYS) {
            return Vec::new();
        }
        let lang = self.lang();
        let is_wanted = self.contents.goal.needs_keys();
        let hero = if self.has(Things::SEVERAL_HEROES) {
            "Any hero"
        } else {
            "The hero"
        };
        let taking = match (self.has(Things::DOORS), self.is_tilt()) {
            (true, false) => say!(
                lang,
                "The hero picks up a key by entering its cell, and never uses it up.",
                "<열쇠>는 그 칸에 들어가면 얻고, 써도 없어지지 않습니다."
            ),
            (true, true) => say!(
                lang,
                "{hero} picks up each key that it passes or stops on, and never uses it up.",
                "<주인공>은 지나가거나 멈춘 칸의 <열쇠>를 얻고, <열쇠>는 써도 없어지지 않습니다."
            ),
            (false, _) if !is_wanted => {
                return vec![say!(
                    lang,
                    "A key has no effect.",
                    "<열쇠>는 아무 효과가 없습니다."
                )];
            }
            // The goal says that the keys are to be visited.
            (false, false) => return Vec::new(),
            (false, true) => say!(
                lang,
                "The hero visits each key that it passes or stops on.",
                "<열쇠>가 있는 칸은 <주인공>이 멈추지 않고 지나가기만 해도 됩니다."
            ),
        };
        let mut sentences = vec![taking];
        if self.has(Things::DECOYS) {
            let decoy = self.any_decoy();
            sentences.push(say!(
                lang,
                "Nothing happens when {decoy} rolls over a key.",
                "{decoy}이 <열쇠>를 지나가도 아무 일도 없습니다."
            ));
        }
        sentences
    }

    pub(super) fn doors(&self) -> Vec<String> {
        if !self.has(Things::DOORS) {
            return Vec::new();
        }
        let lang = self.lang();
        let key = match (self.contents.pairing, self.contents.keys_wanted) {
            (Pairing::AnyKey, KeysWanted::TheOnly) => say!(lang, "the key", "<열쇠>"),
            (Pairing::AnyKey, _) => say!(lang, "a key", "<열쇠>"),
            (Pairing::SameLetter, _) => {
                say!(lang, "the key of the same letter", "같은 글자의 <열쇠>")
            }
            (Pairing::Listed, _) => say!(lang, "the matching key", "짝이 맞는 <열쇠>"),
        };
        if !self.is_tilt() {
            return vec![say!(
                lang,
                "The hero can enter a door only if it holds {key}.",
                "<문> 칸에는 {key}가 있어야만 들어갈 수 있습니다."
            )];
        }
        let mut sentences = vec![say!(
            lang,
            "A door is closed until {key} has been picked up, and opens only from the next move on.",
            "<문>은 닫혀 있다가, {key}를 얻은 다음 이동부터 열립니다."
        )];
        if self.has(Things::DECOYS | Things::SEVERAL_HEROES) {
            sentences.push(say!(
                lang,
                "It is then open to everything that rolls.",
                "열린 <문>은 구르는 것 모두가 지나갈 수 있습니다."
            ));
        }
        sentences
    }
}
