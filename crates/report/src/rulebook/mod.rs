//! The rules of the game in words. The core's `rules/turn.rs` defines the rules, and this is the
//! only place that describes them: a problem's statement, a game's briefing, a page and a prompt
//! all print the list that is made here.
//!
//! [`Contents`] says what a level has, or what the boards of a problem can have. A rule is
//! stated only if the things that it is about are there. Most methods of [`Rulebook`] return the
//! sentences on one topic, and return none if the topic does not apply.
//!
//! `tests/library/statements` checks that nothing is missing. It changes each rule in a second
//! implementation of the game. The test fails if an answer changes although the text does not
//! mention that rule.

mod contents;
mod goal;
mod moves;
mod world;

use talchul_core::level::{Goal, Level, Motion};
use talchul_core::problem::Problem;

use crate::{Lang, Wording, say, tell};
use contents::{Contents, Count};
pub(super) use contents::{Things, variable};

/// The rules of one level, or of all the boards of a problem, in one language.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rulebook<'a> {
    words: Wording<'a>,
    contents: Contents,
}

impl<'a> Rulebook<'a> {
    /// The rules that `level` uses.
    pub(super) fn of_level(level: &Level, words: Wording<'a>) -> Self {
        Self {
            words,
            contents: Contents::of_level(level, words.problem),
        }
    }

    /// The rules that any board of `problem` can use.
    pub(super) fn of_problem(problem: &'a Problem, lang: Lang) -> Self {
        Self {
            words: Wording::of(problem, lang),
            contents: Contents::of_problem(problem),
        }
    }

    /// How the pieces, the blocks and the water move. Each item is a sentence or two about one
    /// thing.
    pub(super) fn rules(&self) -> Vec<String> {
        let items = if self.contents.goal == Goal::Flood {
            vec![self.water_spreading()]
        } else {
            vec![
                self.motion(),
                self.jumps(),
                self.climbs(),
                self.waiting(),
                self.keys(),
                self.doors(),
                self.exits_in_a_tilt(),
                self.falling_blocks(),
                self.water_spreading(),
                self.losing_to_water(),
                self.win_before_world_moves(),
            ]
        };
        items
            .iter()
            .filter(|sentences| !sentences.is_empty())
            .map(|sentences| sentences.join(" "))
            .collect()
    }

    /// How the game is won, and within how many moves.
    pub(super) fn goal(&self) -> String {
        let mut sentences = vec![self.how_to_win()];
        sentences.extend(self.decided_boards());
        sentences.extend(self.limit());
        sentences.join(" ")
    }

    /// Whether a board can have any of these `things`.
    pub(super) fn has_any(&self, things: Things) -> bool {
        self.contents.things.intersects(things)
    }

    /// Whether more than one piece can move on a board.
    fn has_several_pieces(&self) -> bool {
        self.has_any(Things::DECOYS | Things::SEVERAL_HEROES)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn is_tilt(&self) -> bool {
        match self.contents.motion {
            Motion::Tilt => true,
            Motion::Walk | Motion::King | Motion::Knight => false,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// The names of those `things` that a board can have, each with its article.
    fn names_if_present(&self, things: &[Things]) -> Vec<String> {
        let words = self.words;
        let all = [
            (Things::WALLS, tell!(words, "{a_wall}", "{wall}")),
            (Things::DOORS, tell!(words, "{a_door}", "{door}")),
            (Things::KEYS, tell!(words, "{a_key}", "{key}")),
            (Things::BLOCKS, tell!(words, "{a_block}", "{block}")),
        ];
        let present = all
            .into_iter()
            .filter(|(thing, _)| things.contains(thing) && self.has_any(*thing));
        present.map(|(_, name)| name).collect()
    }

    /// Joins `names` as in "a, b or c".
    fn join_with_or(&self, names: &[String]) -> String {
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
                say!(self.words.lang, "{others} or {last}", "{others}, {last}")
            }
        }
    }

    /// The subject for a sentence about all the heroes: "every hero" or "the hero".
    fn all_heroes(&self) -> String {
        if self.has_any(Things::SEVERAL_HEROES) {
            tell!(self.words, "every {hero}", "모든 {hero}")
        } else {
            tell!(self.words, "the {hero}", "{hero}")
        }
    }

    /// All the pieces that move, as in "every hero and the decoy".
    fn all_pieces(&self) -> String {
        let words = self.words;
        let all_heroes = self.all_heroes();
        if self.has_any(Things::SEVERAL_DECOYS) {
            tell!(
                words,
                "{all_heroes} and every {decoy}",
                "{all_heroes:과/와} 모든 {decoy}",
                all_heroes
            )
        } else if self.has_any(Things::DECOYS) {
            tell!(
                words,
                "{all_heroes} and the {decoy}",
                "{all_heroes:과/와} {decoy}",
                all_heroes
            )
        } else {
            all_heroes
        }
    }

    /// Any one of the pieces that move, as in "the hero or a decoy".
    fn any_piece(&self) -> String {
        let words = self.words;
        let hero = if self.has_any(Things::SEVERAL_HEROES) {
            tell!(words, "{a_hero}", "{hero}")
        } else {
            tell!(words, "the {hero}", "{hero}")
        };
        if !self.has_any(Things::DECOYS) {
            return hero;
        }
        self.join_with_or(&[hero, self.any_decoy()])
    }

    /// "A decoy", or "the decoy" if there cannot be several.
    fn any_decoy(&self) -> String {
        if self.has_any(Things::SEVERAL_DECOYS) {
            tell!(self.words, "{a_decoy}", "{decoy}")
        } else {
            tell!(self.words, "the {decoy}", "{decoy}")
        }
    }

    /// "An exit", or "the exit" if there cannot be several.
    fn any_exit(&self) -> String {
        if self.has_any(Things::ONLY_EXIT) {
            tell!(self.words, "the {exit}", "{exit}")
        } else {
            tell!(self.words, "{an_exit}", "{exit}")
        }
    }

    /// How often something is allowed: "once", "3 times" or "K times".
    fn times(&self, count: Count) -> String {
        match count {
            Count::Fixed(1) => say!(self.words.lang, "once", "한 번"),
            Count::Fixed(number) => say!(self.words.lang, "{number} times", "{number}번"),
            Count::Named(name) => say!(self.words.lang, "{name} times", "{name}번"),
        }
    }
}
