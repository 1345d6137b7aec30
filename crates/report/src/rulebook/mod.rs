//! The rules of `rules/turn.rs` in words. This is their only wording: a problem's statement, a
//! game's briefing, a page and a prompt all print the list that is made here.
//!
//! [`Contents`] says what a level has or a problem can have, and each rule is told only if the
//! things that it is about are there. The sentences use the game's nouns, which [`Wording`]
//! replaces by the problem's own. So a noun such as "block" must never be used as a verb here.
//!
//! `tests/library/statements` changes each rule in a model of the game, and fails if that changes
//! an answer while the texts are silent on the rule.

mod contents;
mod goal;
mod moves;
mod world;

pub(super) use contents::{Things, variable};

use self::contents::{Contents, Count};
use super::{Lang, Wording, say};
use talchul_core::level::{Goal, Level, Motion};
use talchul_core::problem::Problem;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rulebook<'a> {
    words: Wording<'a>,
    contents: Contents,
}

impl<'a> Rulebook<'a> {
    pub(super) fn of_level(level: &Level, words: Wording<'a>) -> Self {
        Self {
            words,
            contents: Contents::of_level(level, words.problem),
        }
    }

    pub(super) fn of_problem(problem: &'a Problem, lang: Lang) -> Self {
        Self {
            words: Wording::of(problem, lang),
            contents: Contents::of_problem(problem),
        }
    }

    /// How the pieces and the world move. Each item is a sentence or two about one thing.
    pub(super) fn rules(&self) -> Vec<String> {
        let items = if self.contents.goal == Goal::Flood {
            vec![self.spreading()]
        } else {
            vec![
                self.motion(),
                self.jumps(),
                self.climbs(),
                self.waiting(),
                self.keys(),
                self.doors(),
                self.exits_in_a_tilt(),
                self.blocks(),
                self.spreading(),
                self.drowning(),
                self.winning_first(),
            ]
        };
        let told = items.iter().filter(|sentences| !sentences.is_empty());
        told.map(|sentences| self.in_own_words(sentences)).collect()
    }

    /// What wins, and within how many moves.
    pub(super) fn goal(&self) -> String {
        self.in_own_words(&[vec![self.aim()], self.decided_boards(), self.limit()].concat())
    }

    /// Whether a board can have any of these `things`.
    pub(super) fn has(&self, things: Things) -> bool {
        self.contents.things.intersects(things)
    }

    /// The nouns are replaced once, at the end, as a problem's word may be another of the game's.
    fn in_own_words(&self, sentences: &[String]) -> String {
        self.words.apply(&sentences.join(" "))
    }

    fn lang(&self) -> Lang {
        self.words.lang
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn is_tilt(&self) -> bool {
        match self.contents.motion {
            Motion::Tilt => true,
            Motion::Walk | Motion::King | Motion::Knight => false,
            _ => unreachable!("every variant has an arm above"),
        }
    }

    /// The names of those of `things` that a board can have, each with its article.
    fn names(&self, things: &[Things]) -> Vec<String> {
        let lang = self.lang();
        let all = [
            (Things::WALLS, say!(lang, "a wall", "<벽>")),
            (Things::DOORS, say!(lang, "a door", "<문>")),
            (Things::KEYS, say!(lang, "a key", "<열쇠>")),
            (Things::BLOCKS, say!(lang, "a block", "<블록>")),
        ];
        let present = all
            .into_iter()
            .filter(|(thing, _)| things.contains(thing) && self.has(*thing));
        present.map(|(_, name)| name).collect()
    }

    /// `names` as "a, b or c". In Korean each but the last must be a noun in angle brackets.
    fn either(&self, names: &[String]) -> String {
        match names {
            [] => String::new(),
            [only] => only.clone(),
            [first, second] => say!(self.lang(), "{first} or {second}", "{first}이나 {second}"),
            [others @ .., last] => {
                let others = others.join(", ");
                say!(self.lang(), "{others} or {last}", "{others}, {last}")
            }
        }
    }

    /// Any one of the pieces that move.
    fn any_piece(&self) -> String {
        let lang = self.lang();
        let hero = if self.has(Things::SEVERAL_HEROES) {
            say!(lang, "a hero", "<주인공>")
        } else {
            say!(lang, "the hero", "<주인공>")
        };
        if !self.has(Things::DECOYS) {
            return hero;
        }
        self.either(&[hero, self.any_decoy()])
    }

    fn any_decoy(&self) -> String {
        if self.has(Things::SEVERAL_DECOYS) {
            say!(self.lang(), "a decoy", "<미끼 구슬>")
        } else {
            say!(self.lang(), "the decoy", "<미끼 구슬>")
        }
    }

    fn any_exit(&self) -> String {
        if self.has(Things::ONLY_EXIT) {
            say!(self.lang(), "the exit", "<출구>")
        } else {
            say!(self.lang(), "an exit", "<출구>")
        }
    }

    /// "once", "3 times" or "K times".
    fn times(&self, count: Count) -> String {
        match count {
            Count::Fixed(1) => say!(self.lang(), "once", "한 번"),
            Count::Fixed(number) => say!(self.lang(), "{number} times", "{number}번"),
            Count::Named(name) => say!(self.lang(), "{name} times", "{name}번"),
        }
    }
}
