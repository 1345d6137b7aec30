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
use crate::{Lang, Wording, tell};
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
        told.map(|sentences| sentences.join(" ")).collect()
    }

    /// What wins, and within how many moves.
    pub(super) fn goal(&self) -> String {
        let mut sentences = vec![self.aim()];
        sentences.extend(self.decided_boards());
        sentences.extend(self.limit());
        sentences.join(" ")
    }

    /// Whether a board can have any of these `things`.
    pub(super) fn has(&self, things: Things) -> bool {
        self.contents.things.intersects(things)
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
        let words = self.words;
        let all = [
            (Things::WALLS, tell!(words, "{a_wall}", "{wall}")),
            (Things::DOORS, tell!(words, "{a_door}", "{door}")),
            (Things::KEYS, tell!(words, "{a_key}", "{key}")),
            (Things::BLOCKS, tell!(words, "{a_block}", "{block}")),
        ];
        let present = all
            .into_iter()
            .filter(|(thing, _)| things.contains(thing) && self.has(*thing));
        present.map(|(_, name)| name).collect()
    }

    /// `names` as "a, b or c".
    fn either(&self, names: &[String]) -> String {
        match names {
            [] => String::new(),
            [only] => only.clone(),
            [first, second] => tell!(
                self.words,
                "{first} or {second}",
                "{first:이나/나} {second}",
                first,
                second
            ),
            [others @ .., last] => {
                let others = others.join(", ");
                tell!(
                    self.words,
                    "{others} or {last}",
                    "{others}, {last}",
                    others,
                    last
                )
            }
        }
    }

    /// The subject for a sentence about all the heroes: "every hero" or "the hero".
    fn all_heroes(&self) -> String {
        if self.has(Things::SEVERAL_HEROES) {
            tell!(self.words, "every {hero}", "모든 {hero}")
        } else {
            tell!(self.words, "the {hero}", "{hero}")
        }
    }

    /// Any one of the pieces that move.
    fn any_piece(&self) -> String {
        let words = self.words;
        let hero = if self.has(Things::SEVERAL_HEROES) {
            tell!(words, "{a_hero}", "{hero}")
        } else {
            tell!(words, "the {hero}", "{hero}")
        };
        if !self.has(Things::DECOYS) {
            return hero;
        }
        self.either(&[hero, self.any_decoy()])
    }

    fn any_decoy(&self) -> String {
        if self.has(Things::SEVERAL_DECOYS) {
            tell!(self.words, "{a_decoy}", "{decoy}")
        } else {
            tell!(self.words, "the {decoy}", "{decoy}")
        }
    }

    fn any_exit(&self) -> String {
        if self.has(Things::ONLY_EXIT) {
            tell!(self.words, "the {exit}", "{exit}")
        } else {
            tell!(self.words, "{an_exit}", "{exit}")
        }
    }

    /// "once", "3 times" or "K times".
    fn times(&self, count: Count) -> String {
        match count {
            Count::Fixed(1) => tell!(self.words, "once", "한 번"),
            Count::Fixed(number) => tell!(self.words, "{number} times", "{number}번", number),
            Count::Named(name) => tell!(self.words, "{name} times", "{name}번", name),
        }
    }
}
