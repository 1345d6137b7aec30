//! The source of single boards for one problem.
//!
//! A [`BoardGenerator`] holds the stream of random numbers, and the [`TestOracle`] that checks and
//! solves each board. It has three ways to make a board:
//!
//! - It builds one on a terrain, as this file does.
//! - It searches for one by simulated annealing, in `annealing`. `shape` chooses what is on it.
//! - It takes a board of either kind and adds obstacles, in `steered`.

mod annealing;
mod shape;
mod steered;

use std::ops::ControlFlow;

use talchul_core::generate::Random;
use talchul_core::level::{Board, Settings};
use talchul_core::problem::Problem;

use super::Group;
use super::base_board::{BaseBoard, Terrain, add_required_symbols};
use super::oracle::TestOracle;
use super::positions::positions;
use super::work::WorkCounter;
use crate::levels::claim;
use crate::model::{self, Model};

/// The most cells of a board that is improved one cell at a time. On a larger board, each change
/// takes long to evaluate and hardly ever matters.
pub(super) const MAX_REFINED_CELLS: usize = 2500;
/// The generator gives up after this many boards that break a promise of the problem, or lack the
/// wanted property.
const MAX_ATTEMPTS: usize = 100;
/// The work (about one unit for each cell or position) allowed for one group of tests, or one
/// random input. No built-in problem needs it all.
const WORK_FOR_A_GROUP: u64 = 1 << 23;
/// The work allowed in all for a generator that never begins a group.
const WORK_IN_ALL: u64 = 1 << 27;

/// A source of boards for one problem, each with the problem's settings, start and exit, as from
/// [`Problem::fit`]. Once the allowed work is used up, its methods return `None`.
pub(crate) struct BoardGenerator<'a> {
    pub(super) problem: &'static Problem,
    pub(super) model: Option<Model>,
    pub(super) random: Random,
    pub(super) oracle: TestOracle<'a>,
}

impl<'a> BoardGenerator<'a> {
    pub(crate) fn new(problem: &'static Problem, random: Random) -> Self {
        Self {
            problem,
            model: Model::of(problem),
            random,
            oracle: TestOracle::new(problem, WorkCounter::new(WORK_IN_ALL)),
        }
    }

    /// The same generator, which reports the number of boards tried to `watch` every few
    /// milliseconds. Once `watch` returns `Break`, the generator makes no more boards.
    #[must_use]
    pub(super) fn watched(mut self, watch: impl FnMut(usize) -> ControlFlow<()> + 'a) -> Self {
        self.oracle.work.set_watcher(Box::new(watch));
        self
    }

    /// The same generator, which gives no more boards once `is_cancelled` returns true.
    #[must_use]
    pub(crate) fn until(self, is_cancelled: impl Fn() -> bool + 'a) -> Self {
        self.watched(move |_boards| {
            if is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Resets the allowed work for a new group, so that a slow group does not reduce the work of
    /// the next.
    pub(super) fn begin_group(&mut self) {
        self.oracle.work.allow(WORK_FOR_A_GROUP);
    }

    /// A group of the boards that `make` gives within the work of one group.
    pub(super) fn group(
        &mut self,
        name: impl Into<String>,
        make: impl FnOnce(&mut Self) -> Vec<Board>,
    ) -> Group {
        self.begin_group();
        Group::new(name, make(self))
    }

    /// Whether the allowed work is used up or cancelled.
    pub(super) fn is_spent(&self) -> bool {
        self.oracle.work.is_spent()
    }

    /// A board with the walls of `terrain`, the hero and the way out. Callers add the rest.
    pub(super) fn base_board(
        &mut self,
        terrain: Terrain,
        (rows, cols): (usize, usize),
        settings: Settings,
    ) -> Option<BaseBoard> {
        if self.is_spent() {
            return None;
        }
        self.oracle.work.charge_board(rows * cols);
        BaseBoard::new(
            self.problem,
            terrain,
            (rows, cols),
            settings,
            &mut self.random,
        )
    }

    /// Makes a board with a hero and an exit into one that the problem allows, if that can be done.
    pub(super) fn fit_to_problem(&mut self, board: &Board) -> Option<Board> {
        let board = add_required_symbols(self.problem, board, &mut self.random)?;
        self.oracle.fit(&board)
    }

    /// A board with the walls of `terrain`, and only the symbols that the problem requires.
    pub(super) fn plain_board(
        &mut self,
        terrain: Terrain,
        size: (usize, usize),
        settings: Settings,
    ) -> Option<Board> {
        let base = self.base_board(terrain, size, settings)?;
        self.fit_to_problem(&base.board)
    }

    /// Like [`Self::plain_board`], but returns `None` unless the solver can answer the board soon.
    pub(super) fn answerable_plain_board(
        &mut self,
        terrain: Terrain,
        size: (usize, usize),
        settings: Settings,
    ) -> Option<Board> {
        self.plain_board(terrain, size, settings)
            .filter(|board| self.oracle.can_answer(board))
    }

    /// The right answer to `board`, without the parts that differ between correct programs.
    pub(super) fn right_answer(&mut self, board: &Board) -> Option<String> {
        let score = self.oracle.score(board)?;
        Some(claim(self.problem, score))
    }

    /// Like [`Self::right_answer`], for a board that a mutant (a simulated solution with a bug)
    /// will search next. The work of that search is counted here, and the result is `None` if it
    /// would take too long.
    pub(crate) fn claim(&mut self, board: &Board) -> Option<String> {
        let positions = positions(board);
        if self.is_spent() || positions > model::MAX_POSITIONS {
            return None;
        }
        self.oracle.work.charge(positions as u64);
        self.right_answer(board)
    }
}
