//! What wins a game.

use super::Rulebook;
use super::contents::{Count, KeysWanted, Things};
use crate::say;
use talchul_core::level::Goal;
use talchul_core::problem::Noun;

impl Rulebook<'_> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn aim(&self) -> String {
        let lang = self.lang();
        match self.contents.goal {
            Goal::Exit => self.aim_of_leaving(),
            Goal::Stop => self.aim_of_stopping(),
            Goal::Edge => say!(
                lang,
                "The hero wins by stepping off the board, which takes a move.",
                "판 밖으로 나가면 성공이고, 나가는 것도 한 번의 이동입니다."
            ),
            Goal::Keys => {
                let keys = self.keys_taken();
                say!(
                    lang,
                    "The hero wins once it has {keys}.",
                    "{keys} 나면 성공입니다."
                )
            }
            Goal::Flood => {
                // "Floor" cannot be counted, but a problem's word for it, such as "orange", can.
                let has_own_word = self.words.own_word(Noun::Floor).is_some();
                let floor = if has_own_word { "floor" } else { "floor cell" };
                say!(
                    lang,
                    "The water must reach every {floor}.",
                    "<물>이 모든 <빈칸>에 번지면 성공입니다."
                )
            }
            _ => unreachable!("every variant has an arm above"),
        }
    }

    fn aim_of_leaving(&self) -> String {
        let lang = self.lang();
        let exit = self.any_exit();
        if !self.has(Things::DECOYS | Things::SEVERAL_HEROES) {
            return say!(
                lang,
                "The hero wins on reaching {exit}.",
                "{exit}에 도착하면 성공입니다."
            );
        }
        let heroes = if self.has(Things::SEVERAL_HEROES) {
            say!(lang, "every hero", "모든 <주인공>")
        } else {
            say!(lang, "the hero", "<주인공>")
        };
        let mut aim = say!(
            lang,
            "The game is won when {heroes} has dropped into {exit}.",
            "{heroes}을 {exit}로 빼내면 성공입니다."
        );
        if self.has(Things::DECOYS) {
            let decoy = self.any_decoy();
            aim += &say!(
                lang,
                " It is lost if {decoy} drops in, even in the same move.",
                " {decoy}이 빠지면 같은 이동에서 함께 빠졌더라도 실패입니다."
            );
        }
        aim
    }

    fn aim_of_stopping(&self) -> String {
        let lang = self.lang();
        let exit = self.any_exit();
        let keys = self.keys_taken();
        let aim = match (self.is_tilt(), self.has(Things::KEYS)) {
            (false, false) => return self.aim_of_leaving(),
            (false, true) => say!(
                lang,
                "The hero wins on reaching {exit} after it has {keys}.",
                "{keys} 나서 {exit}에 도착하면 성공입니다."
            ),
            (true, false) => say!(
                lang,
                "The hero wins by stopping on {exit}.",
                "<주인공>이 {exit}에 멈추면 성공입니다."
            ),
            (true, true) => say!(
                lang,
                "The hero wins by stopping on {exit} after it has {keys}, in that move or before.",
                "<주인공>이 {keys} 나서 {exit}에 멈추면 성공입니다. 마지막 이동에서 지나간 <열쇠>도 인정됩니다."
            ),
        };
        say!(
            lang,
            "{aim} Until then, {exit} can be crossed like any floor.",
            "{aim} 그전에는 {exit}도 <빈칸>처럼 그냥 지나갈 수 있습니다."
        )
    }

    /// What the hero must have done about keys. Those that open nothing may be levers or specks of
    /// dirt, so they are visited, not collected.
    fn keys_taken(&self) -> String {
        let lang = self.lang();
        let wanted = self.contents.keys_wanted;
        if self.has(Things::DOORS) {
            return match wanted {
                KeysWanted::TheOnly => say!(lang, "collected the key", "<열쇠>를 얻고"),
                KeysWanted::Every => say!(lang, "collected every key", "<열쇠>를 모두 모으고"),
                KeysWanted::AnyOne => say!(lang, "collected any one key", "<열쇠>를 하나라도 얻고"),
                KeysWanted::OneOfEachKind => say!(
                    lang,
                    "collected one key of each kind that is on the board",
                    "판에 있는 <열쇠>를 종류별로 하나씩 모으고"
                ),
            };
        }
        match wanted {
            KeysWanted::TheOnly => say!(lang, "visited the key", "<열쇠>가 있는 칸을 지나고"),
            KeysWanted::Every => say!(lang, "visited every key", "<열쇠>가 있는 칸을 모두 지나고"),
            KeysWanted::AnyOne => {
                say!(
                    lang,
                    "visited any one key",
                    "<열쇠>가 있는 칸을 하나라도 지나고"
                )
            }
            KeysWanted::OneOfEachKind => say!(
                lang,
                "visited one key of each kind that is on the board",
                "판에 있는 <열쇠>를 종류별로 하나씩 지나고"
            ),
        }
    }

    /// The boards that are won or lost before any move.
    pub(super) fn decided_boards(&self) -> Vec<String> {
        let lang = self.lang();
        let goal = self.contents.goal;
        let mut sentences = Vec::new();
        let stops_after_keys = goal == Goal::Stop && self.has(Things::KEYS);
        if goal == Goal::Keys && self.has(Things::KEYLESS_BOARD) {
            sentences.push(say!(
                lang,
                "A board with no key is won in 0 moves.",
                "<열쇠>가 하나도 없으면 이동 0번으로 성공입니다."
            ));
        }
        if stops_after_keys && self.has(Things::KEYLESS_BOARD) {
            sentences.push(say!(
                lang,
                "A board with no key needs none.",
                "판에 <열쇠>가 하나도 없으면 <열쇠> 없이도 성공할 수 있습니다."
            ));
        }
        if self.has(Things::START_ON_EXIT) {
            sentences.push(if stops_after_keys {
                say!(
                    lang,
                    "If the hero starts on the exit of such a board, it wins in 0 moves.",
                    "그런 판에서 시작 칸이 곧 <출구>일 때는 이동 0번으로 성공입니다."
                )
            } else {
                say!(
                    lang,
                    "If the hero starts on the exit, it wins in 0 moves.",
                    "시작 칸이 곧 <출구>일 때는 이동 0번으로 성공입니다."
                )
            });
        }
        if self.has(Things::FLOORLESS_BOARD) {
            sentences.push(say!(
                lang,
                "If there is none to begin with, that takes 0 turns.",
                "처음부터 <빈칸>이 없으면 0턴 만에 성공입니다."
            ));
        }
        let walled = match (
            self.has(Things::WALL_ON_START),
            self.has(Things::WALL_ON_EXIT),
        ) {
            (false, false) => return sentences,
            (true, false) => say!(lang, "the start", "시작 칸"),
            (false, true) => say!(lang, "the exit", "<출구>"),
            (true, true) => say!(lang, "the start or the exit", "시작 칸이나 <출구>"),
        };
        sentences.push(say!(
            lang,
            "If there is a wall on {walled}, the board cannot be won.",
            "{walled}에 <벽>이 있으면 성공할 수 없습니다."
        ));
        sentences
    }

    pub(super) fn limit(&self) -> Vec<String> {
        let lang = self.lang();
        let most = match self.contents.limit {
            None => return Vec::new(),
            Some(Count::Fixed(1)) => {
                return vec![say!(
                    lang,
                    "At most 1 move is allowed.",
                    "1번까지만 움직일 수 있습니다."
                )];
            }
            Some(Count::Fixed(number)) => number.to_string(),
            Some(Count::Named(name)) => name.to_string(),
        };
        vec![say!(
            lang,
            "At most {most} moves are allowed.",
            "{most}번까지만 움직일 수 있습니다."
        )]
    }
}
