//! The sentences on how a game is won, on boards that are won or lost before any move, and on the
//! limit on moves.

use talchul_core::level::Goal;
use talchul_core::problem::Noun;

use super::Rulebook;
use super::contents::{Count, KeysWanted, Things};
use crate::{say, tell};

impl Rulebook<'_> {
    /// The goal, in a sentence or two.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn how_to_win(&self) -> String {
        let words = self.words;
        match self.contents.goal {
            Goal::Exit => self.winning_at_an_exit(),
            Goal::Stop => self.winning_by_stopping(),
            Goal::Edge => tell!(
                words,
                "The {hero} wins by stepping off the board, which takes a move.",
                "판 밖으로 나가면 성공이고, 나가는 것도 한 번의 이동입니다."
            ),
            Goal::Keys => {
                let keys_taken = self.keys_taken();
                tell!(
                    words,
                    "The {hero} wins once it has {keys_taken}.",
                    "{keys_taken} 나면 성공입니다.",
                    keys_taken
                )
            }
            Goal::Flood => {
                // The English "floor" is uncountable, so it needs "cell" after it. A problem's own
                // word, such as "orange", does not.
                if self.words.own_word(Noun::Floor).is_some() {
                    tell!(
                        words,
                        "The {water} must reach every {floor}.",
                        "{water:이/가} 모든 {floor}에 번지면 성공입니다."
                    )
                } else {
                    tell!(
                        words,
                        "The {water} must reach every {floor} cell.",
                        "{water:이/가} 모든 {floor}에 번지면 성공입니다."
                    )
                }
            }
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// The goal of getting every hero into an exit.
    fn winning_at_an_exit(&self) -> String {
        let words = self.words;
        let any_exit = self.any_exit();
        if !self.has_several_pieces() {
            return tell!(
                words,
                "The {hero} wins on reaching {any_exit}.",
                "{any_exit}에 도착하면 성공입니다.",
                any_exit
            );
        }
        let all_heroes = self.all_heroes();
        let mut sentence = tell!(
            words,
            "The game is won when {all_heroes} has dropped into {any_exit}.",
            "{all_heroes:을/를} {any_exit:으로/로} 빼내면 성공입니다.",
            all_heroes,
            any_exit
        );
        if self.has_any(Things::DECOYS) {
            let any_decoy = self.any_decoy();
            sentence += &tell!(
                words,
                " It is lost if {any_decoy} drops in, even in the same move.",
                " {any_decoy:이/가} 빠지면 같은 이동에서 함께 빠졌더라도 실패입니다.",
                any_decoy
            );
        }
        sentence
    }

    /// The goal of ending a move on an exit, with the keys if there are any.
    fn winning_by_stopping(&self) -> String {
        let words = self.words;
        let any_exit = self.any_exit();
        let keys_taken = self.keys_taken();
        let win = match (self.is_tilt(), self.has_any(Things::KEYS)) {
            (false, false) => return self.winning_at_an_exit(),
            (false, true) => tell!(
                words,
                "The {hero} wins on reaching {any_exit} after it has {keys_taken}.",
                "{keys_taken} 나서 {any_exit}에 도착하면 성공입니다.",
                any_exit,
                keys_taken
            ),
            (true, false) => tell!(
                words,
                "The {hero} wins by stopping on {any_exit}.",
                "{hero:이/가} {any_exit}에 멈추면 성공입니다.",
                any_exit
            ),
            (true, true) => tell!(
                words,
                "The {hero} wins by stopping on {any_exit} after it has {keys_taken}, in that move or before.",
                "{hero:이/가} {keys_taken} 나서 {any_exit}에 멈추면 성공입니다. 마지막 이동에서 지나간 {key}도 인정됩니다.",
                any_exit,
                keys_taken
            ),
        };
        tell!(
            words,
            "{win} Until then, {any_exit} can be crossed like any {floor}.",
            "{win} 그전에는 {any_exit}도 {floor}처럼 그냥 지나갈 수 있습니다.",
            win,
            any_exit
        )
    }

    /// What the hero must have done about keys, as the words that complete "once it has ...". Keys
    /// that open no door may represent levers or dirt, so the sentence then says "visited" instead
    /// of "collected".
    fn keys_taken(&self) -> String {
        if self.has_any(Things::DOORS) {
            self.keys_collected()
        } else {
            self.keys_visited()
        }
    }

    fn keys_collected(&self) -> String {
        let words = self.words;
        match self.contents.keys_wanted {
            KeysWanted::TheOnly => tell!(words, "collected the {key}", "{key:을/를} 얻고"),
            KeysWanted::Every => tell!(words, "collected every {key}", "{key:을/를} 모두 모으고"),
            KeysWanted::AnyOne => tell!(
                words,
                "collected any one {key}",
                "{key:을/를} 하나라도 얻고"
            ),
            KeysWanted::OneOfEachKind => tell!(
                words,
                "collected one {key} of each kind that is on the board",
                "판에 있는 {key:을/를} 종류별로 하나씩 모으고"
            ),
        }
    }

    fn keys_visited(&self) -> String {
        let words = self.words;
        match self.contents.keys_wanted {
            KeysWanted::TheOnly => {
                tell!(words, "visited the {key}", "{key:이/가} 있는 칸을 지나고")
            }
            KeysWanted::Every => tell!(
                words,
                "visited every {key}",
                "{key:이/가} 있는 칸을 모두 지나고"
            ),
            KeysWanted::AnyOne => tell!(
                words,
                "visited any one {key}",
                "{key:이/가} 있는 칸을 하나라도 지나고"
            ),
            KeysWanted::OneOfEachKind => tell!(
                words,
                "visited one {key} of each kind that is on the board",
                "판에 있는 {key:을/를} 종류별로 하나씩 지나고"
            ),
        }
    }

    /// The sentences on boards that are won or lost before any move.
    pub(super) fn decided_boards(&self) -> Vec<String> {
        let words = self.words;
        let goal = self.contents.goal;
        let mut sentences = Vec::new();
        let stops_after_keys = goal == Goal::Stop && self.has_any(Things::KEYS);
        if goal == Goal::Keys && self.has_any(Things::KEYLESS_BOARD) {
            sentences.push(tell!(
                words,
                "A board with no {key} is won in 0 moves.",
                "{key:이/가} 하나도 없으면 이동 0번으로 성공입니다."
            ));
        }
        if stops_after_keys && self.has_any(Things::KEYLESS_BOARD) {
            sentences.push(tell!(
                words,
                "A board with no {key} needs none.",
                "판에 {key:이/가} 하나도 없으면 {key} 없이도 성공할 수 있습니다."
            ));
        }
        if self.has_any(Things::START_ON_EXIT) {
            sentences.push(if stops_after_keys {
                tell!(
                    words,
                    "If the {hero} starts on the {exit} of such a board, it wins in 0 moves.",
                    "그런 판에서 시작 칸이 곧 {exit}일 때는 이동 0번으로 성공입니다."
                )
            } else {
                tell!(
                    words,
                    "If the {hero} starts on the {exit}, it wins in 0 moves.",
                    "시작 칸이 곧 {exit}일 때는 이동 0번으로 성공입니다."
                )
            });
        }
        if self.has_any(Things::FLOORLESS_BOARD) {
            sentences.push(tell!(
                words,
                "If there is none to begin with, that takes 0 turns.",
                "처음부터 {floor:이/가} 없으면 0턴 만에 성공입니다."
            ));
        }
        sentences.extend(self.walled_ends());
        sentences
    }

    /// The sentence that a board cannot be won if its start or its exit is a wall. It is left out
    /// if no board can be like that.
    fn walled_ends(&self) -> Vec<String> {
        let words = self.words;
        let walled = match (
            self.has_any(Things::WALL_ON_START),
            self.has_any(Things::WALL_ON_EXIT),
        ) {
            (false, false) => return Vec::new(),
            (true, false) => say!(words.lang, "the start", "시작 칸"),
            (false, true) => tell!(words, "the {exit}", "{exit}"),
            (true, true) => tell!(words, "the start or the {exit}", "시작 칸이나 {exit}"),
        };
        vec![tell!(
            words,
            "If there is {a_wall} on {walled}, the board cannot be won.",
            "{walled}에 {wall:이/가} 있으면 성공할 수 없습니다.",
            walled
        )]
    }

    /// The sentence on the limit on moves, if there is a limit.
    pub(super) fn limit(&self) -> Vec<String> {
        let words = self.words;
        let most = match self.contents.limit {
            None => return Vec::new(),
            Some(Count::Fixed(1)) => {
                return vec![say!(
                    words.lang,
                    "At most 1 move is allowed.",
                    "1번까지만 움직일 수 있습니다."
                )];
            }
            Some(Count::Fixed(number)) => number.to_string(),
            Some(Count::Named(name)) => name.to_string(),
        };
        vec![say!(
            words.lang,
            "At most {most} moves are allowed.",
            "{most}번까지만 움직일 수 있습니다."
        )]
    }
}
