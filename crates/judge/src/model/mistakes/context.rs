//! The conditions that the definition of a mistake uses to select problems and languages.
//!
//! A method whose name begins with `walks_` also requires that the model (the simulated solution)
//! is [`Model::Walk`]. That model covers kings, knights and sliding pieces too. Its bugs would have
//! no effect in another model.

use talchul_core::level::{Cell, Features, Goal, Letter};
use talchul_core::problem::{Measure, Problem};

use crate::model::Model;
use crate::program::Language;

/// What is known about a program before it runs.
pub(in crate::model) struct Context {
    pub(in crate::model) problem: &'static Problem,
    pub(in crate::model) model: Model,
    /// The program's language. With `None`, it may be any.
    pub(in crate::model) language: Option<Language>,
}

impl Context {
    pub(super) fn is_marbles(&self) -> bool {
        self.model == Model::Marbles
    }

    pub(super) fn is_falling_walls(&self) -> bool {
        self.model == Model::FallingWalls
    }

    pub(super) fn is_flood(&self) -> bool {
        self.model == Model::Flood
    }

    pub(super) fn is_walk(&self) -> bool {
        self.model == Model::Walk
    }

    /// Whether the program uses the general search on a grid, in which it must check that each step
    /// stays on the board.
    pub(super) fn is_walk_or_flood(&self) -> bool {
        self.is_walk() || self.is_flood()
    }

    /// Whether the problem has at least one of the `features`.
    pub(super) fn has_any(&self, features: Features) -> bool {
        self.problem.features().intersects(features)
    }

    /// Whether a single piece moves, and the problem has at least one of the `features`.
    pub(super) fn walks_with(&self, features: Features) -> bool {
        self.is_walk() && self.has_any(features)
    }

    pub(super) fn walks_to(&self, goal: Goal) -> bool {
        self.is_walk() && self.problem.settings().goal == goal
    }

    /// Whether a single piece moves, and the answer is a number of this `measure`.
    pub(super) fn walks_counting(&self, measure: Measure) -> bool {
        self.is_walk() && self.problem.output.measure == Some(measure)
    }

    /// Whether a single piece moves, and the answer is the length of its route.
    pub(super) fn walks_counting_length(&self) -> bool {
        self.walks_counting(Measure::Moves) || self.walks_counting(Measure::Cells)
    }

    /// Whether the program spreads water, with or without a hero.
    pub(super) fn spreads_water(&self) -> bool {
        self.is_walk_or_flood() && self.problem.legend.has(Cell::Water)
    }

    /// Whether a hero has to stay ahead of spreading water.
    pub(super) fn races_water(&self) -> bool {
        self.is_walk() && self.spreads_water()
    }

    pub(super) fn walks_with_keys(&self) -> bool {
        self.is_walk() && self.problem.letters().count() > 0
    }

    /// Whether a single piece moves among keys of more than one letter.
    pub(super) fn walks_with_several_keys(&self) -> bool {
        self.is_walk() && self.problem.letters().count() > 1
    }

    pub(super) fn walks_with_doors(&self) -> bool {
        self.is_walk() && self.problem.legend.has(Cell::Door(Letter::FIRST))
    }

    /// Whether a state holds more than a cell, so that the visited set has a further dimension.
    pub(super) fn walks_with_extra_state(&self) -> bool {
        self.walks_with(Features::KEYS | Features::CLIMBS | Features::JUMPS)
    }

    pub(super) fn may_be_python(&self) -> bool {
        matches!(
            self.language,
            None | Some(Language::Python | Language::PyPy)
        )
    }

    /// Whether the language makes it easy to fill a table with references to one and the same list.
    pub(super) fn may_alias_lists(&self) -> bool {
        self.may_be_python() || self.language == Some(Language::JavaScript)
    }
}
