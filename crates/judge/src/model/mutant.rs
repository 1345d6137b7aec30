//! Mutants, and the questions that the judge asks of them.
//!
//! A mutant is a simulated solution (a [`Model`]) with one or two known bugs switched on. It may
//! give several answers on one board, since some bugs make the answer depend on the order in which
//! moves are tried. So the questions differ in how many of those orders must agree: all of them for
//! [`Mutant::is_exposed_by`], one for [`Mutant::prediction`], and up to a quarter for
//! [`Mutant::often_answers`].

use talchul_core::level::Board;
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Move;

use super::bug::Bug;
use super::mistakes::{self, Context, KnownBug, Mistake};
use super::move_orders::{self, ORDERS_OF_FOUR_MOVES};
use super::prediction::{Prediction, decided, predict};
use super::switches::Switches;
use super::{Model, is_too_large_to_model};
use crate::levels::claim;
use crate::program::Language;

/// The most orders of moves to try when a question needs more than one to agree.
const ORDERS_TO_TRY: usize = ORDERS_OF_FOUR_MOVES;

/// The most orders of moves to try for a misplaced `break`. The moves before the `break` still
/// work, so hardly any board exposes that bug in every order. A board that exposes it in a few
/// orders is enough, because the suite's rotated and mirrored copies cover the other orders.
const ORDERS_TO_TRY_FOR_A_BREAK: usize = 4;

/// A problem's model with one or two bugs switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mutant {
    problem: &'static Problem,
    model: Model,
    first: KnownBug,
    second: Option<KnownBug>,
    /// The one order of moves that the mutant uses, as an index into [`move_orders::all`]. With
    /// `None`, it may use a different order on each board.
    order: Option<usize>,
}

impl Mutant {
    /// A mutant for each main bug that a solution of `problem` can have. The suite has tests for
    /// each of these.
    pub(crate) fn with_main_bugs(problem: &'static Problem) -> Vec<Self> {
        Self::one_for_each_bug(problem, None, mistakes::main_bugs)
    }

    /// The mutants of [`Self::with_main_bugs`], followed by the variants (bugs with no tests of
    /// their own) that a program in `language` can have. If the language is unknown, the variants
    /// of every language are included.
    pub(crate) fn with_variants(
        problem: &'static Problem,
        language: Option<Language>,
    ) -> Vec<Self> {
        Self::one_for_each_bug(problem, language, mistakes::main_bugs_and_variants)
    }

    /// A mutant for each bug that `list_bugs` gives.
    fn one_for_each_bug(
        problem: &'static Problem,
        language: Option<Language>,
        list_bugs: fn(&Context) -> Vec<KnownBug>,
    ) -> Vec<Self> {
        let Some(model) = Model::of(problem) else {
            return Vec::new();
        };
        if is_too_large_to_model(problem) {
            return Vec::new();
        }

        let context = Context {
            problem,
            model,
            language,
        };
        let mutant_with = |first| Self {
            problem,
            model,
            first,
            second: None,
            order: None,
        };
        list_bugs(&context).into_iter().map(mutant_with).collect()
    }

    /// A mutant that has both the first bug of this one and the first bug of `other`.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            second: Some(other.first),
            ..self
        }
    }

    /// A copy of the mutant for each order of moves, since a real program uses the same order on
    /// every board. If the order does not matter, or there are too many orders to try them all,
    /// the list holds only the mutant itself.
    pub(crate) fn in_each_order(self) -> Vec<Self> {
        let count = self.orders().len();
        if count == 1 || count > ORDERS_TO_TRY {
            return vec![self];
        }

        let in_order = |index| Self {
            order: Some(index),
            ..self
        };
        (0..count).map(in_order).collect()
    }

    /// The same mutant, free to use a different order of moves on each board.
    pub(crate) fn in_any_order(self) -> Self {
        Self {
            order: None,
            ..self
        }
    }

    /// A mutant with a single bug, for each of this mutant's bugs.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> {
        self.known_bugs().map(move |first| Self {
            first,
            second: None,
            ..self
        })
    }

    /// The mutant's first bug.
    pub(crate) fn bug(self) -> Bug {
        self.first.bug
    }

    /// The mistake that the first bug belongs to.
    pub(crate) fn mistake(self) -> Mistake {
        self.first.mistake
    }

    /// Whether the mutant fails to give the `right` answer on `board`, however it orders its moves.
    pub(crate) fn is_exposed_by(self, board: &Board, right: &str) -> bool {
        if self.may_answer_anything(board) {
            return true;
        }

        let misplaced_break = Bug::BlueFallStopsSearch { ends_search: false };
        let orders = if self.switches().has(misplaced_break) {
            ORDERS_TO_TRY_FOR_A_BREAK
        } else {
            ORDERS_TO_TRY
        };
        self.predictions(board)
            .take(orders)
            .all(|prediction| claim(self.problem, prediction.score) != right)
    }

    /// The result of a search in which the mutant gives `answer` on `board`. It is `None` if no
    /// order of moves leads to that answer.
    pub(crate) fn prediction(self, board: &Board, answer: &str) -> Option<Prediction> {
        if self.may_answer_anything(board) {
            // Every answer fits. The score is only a placeholder, and there is no route to show.
            return Some(Score::Lost.into());
        }
        self.predictions(board)
            .find(|prediction| self.may_print(prediction.score, answer))
    }

    /// Whether the mutant gives `answer` on `board` in enough orders of moves to count as evidence.
    ///
    /// If the list of orders is complete, one order is enough. If the list is only a sample, a
    /// quarter of the orders tried must give `answer`. The many orders produce many different
    /// answers, so a single match could be chance.
    pub(crate) fn often_answers(self, board: &Board, answer: &str) -> bool {
        let is_sample = self.orders().len() > ORDERS_TO_TRY;
        let needed = if is_sample { ORDERS_TO_TRY / 4 } else { 1 };

        let agreeing = self
            .predictions(board)
            .take(ORDERS_TO_TRY)
            .filter(|prediction| self.may_print(prediction.score, answer));
        agreeing.take(needed).count() == needed
    }

    /// The answer that the mutant gives on `board` in its first order of moves.
    pub(crate) fn answer(self, board: &Board) -> String {
        let prediction = self.predict(board, &self.orders()[0]);
        claim(self.problem, prediction.score)
    }

    /// Whether a program that has computed `score` may print `answer`.
    ///
    /// If every board of the problem can be won, a program has no code for finding no route. When
    /// that happens, it prints whatever its table of distances was initialised with.
    fn may_print(self, score: Score, answer: &str) -> bool {
        if claim(self.problem, score) == answer {
            return true;
        }
        let is_always_won =
            self.problem.promises.solvable || self.problem.legend.obstacle().is_none();
        score == Score::Lost && is_always_won && is_initial_value(answer)
    }

    /// Whether `board` is the special case that the mutant overlooks.
    fn may_answer_anything(self, board: &Board) -> bool {
        match self.bug() {
            Bug::Misses(case) => decided(self.problem, board) == Some(case),
            _ => false,
        }
    }

    fn known_bugs(self) -> impl Iterator<Item = KnownBug> {
        [Some(self.first), self.second].into_iter().flatten()
    }

    fn switches(self) -> Switches {
        Switches::new(self.first.bug, self.second.map(|second| second.bug))
    }

    /// The orders of moves in which the mutant has to be run. There is always at least one.
    fn orders(self) -> &'static [Vec<Move>] {
        let all = move_orders::all(self.problem, self.model);
        if let Some(index) = self.order {
            &all[index..=index]
        } else if self.known_bugs().any(|bug| bug.depends_on_move_order) {
            all
        } else {
            &all[..1]
        }
    }

    /// The result of the search in each order of moves. Each search runs only when it is asked for.
    fn predictions(self, board: &Board) -> impl Iterator<Item = Prediction> {
        self.orders()
            .iter()
            .map(move |order| self.predict(board, order))
    }

    fn predict(self, board: &Board, order: &[Move]) -> Prediction {
        predict(self.problem, self.model, self.switches(), board, order)
    }
}

/// Whether `answer` looks like the initial value of a table: -1, 0, 1, a huge number or `None`.
fn is_initial_value(answer: &str) -> bool {
    match answer.parse::<i64>() {
        Ok(number) => !(2..1_000_000).contains(&number),
        Err(_) => answer == "None",
    }
}
