//! The test oracle: it checks boards against a problem's promises (the constraints on its input),
//! and finds their right answers.
//!
//! Every search has a bound. A problem file can describe boards that no solver can answer, such as
//! 26 keys among spreading water. Such a board is rejected, so that it neither delays the making of
//! a suite nor becomes a test.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use talchul_core::analyze::Probe;
use talchul_core::base::budget::{Metered, Progress, Shortage, WORK_PER_POLL};
use talchul_core::level::{Board, Level};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Route;
use talchul_core::solve::Solver;

use super::positions::is_surely_quick;
use super::work::WorkCounter;

/// The work (about one unit for each position) allowed for solving one of the many boards that are
/// tried in the search for a good test.
const WORK_FOR_A_CANDIDATE: u64 = 1 << 21;
/// The work allowed for answering a test. The judge does that between runs, so it must stay brief.
const WORK_FOR_A_TEST: u64 = 1 << 24;
/// Both limits above grow by this much for each cell, since any search looks at every cell a few
/// times.
const WORK_FOR_A_CELL: u64 = 16;
/// The memory that the solver may use, in bytes.
const SOLVER_MEMORY: usize = 512 << 20;

/// The reason why a board was rejected.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rejection {
    /// The board breaks the promise that this text states.
    BrokenPromise(String),
    /// The solver gave up on the board.
    TooHard,
}

/// A solver for the boards of one problem, which counts its work and the boards that it rejects.
pub(super) struct TestOracle<'a> {
    pub(super) problem: &'static Problem,
    pub(super) work: WorkCounter<'a>,
    solver: Solver,
    /// The number of boards that were rejected for each reason.
    rejections: BTreeMap<Rejection, usize>,
}

impl<'a> TestOracle<'a> {
    pub(super) fn new(problem: &'static Problem, work: WorkCounter<'a>) -> Self {
        Self {
            problem,
            work,
            solver: Solver::new().with_max_memory(SOLVER_MEMORY),
            rejections: BTreeMap::new(),
        }
    }

    /// The level of `board`, if the problem allows it.
    ///
    /// This is [`Problem::level_of`] with a limit on the work. If the problem promises that its
    /// boards can be won, the result is also `None` when the solver gives up.
    pub(super) fn level_of(&mut self, board: &Board) -> Option<Level> {
        self.work.charge_board(board.area());
        if self.work.is_cancelled() {
            return None;
        }

        let settings = self.problem.nearest_settings(board.settings, board.area());
        let level = self.problem.complete(board, settings)?;
        if let Some(breach) = self.problem.visible_breach(&level) {
            self.reject(Rejection::BrokenPromise(breach.message));
            return None;
        }
        if self.problem.promises.solvable {
            let route = self.route(&level).ok()?;
            if route.is_none() {
                self.reject(Rejection::BrokenPromise(Problem::ONLY_SOLVABLE.into()));
                return None;
            }
        }
        Some(level)
    }

    /// The same board with the problem's settings and its unwritten start and exit, if the problem
    /// allows it. This is [`Problem::fit`] with a limit on the work.
    pub(super) fn fit(&mut self, board: &Board) -> Option<Board> {
        let level = self.level_of(board)?;
        Some(Board::of(&level))
    }

    /// A shortest route, if the level can be won.
    pub(super) fn route(&mut self, level: &Level) -> Metered<Option<Route>> {
        self.ask_solver(level, WORK_FOR_A_CANDIDATE, |probe| probe.route(level))
    }

    /// The length of a shortest route, if the level can be won.
    pub(super) fn fewest_moves(&mut self, level: &Level) -> Metered<Option<usize>> {
        let route = self.route(level)?;
        Ok(route.map(|route| route.len()))
    }

    /// The right answer, unless the problem does not allow the board or the solver gives up.
    pub(super) fn score(&mut self, board: &Board) -> Option<Score> {
        let level = self.level_of(board)?;
        let problem = self.problem;
        let score = self.ask_solver(&level, WORK_FOR_A_TEST, |probe| {
            let route = probe.route(&level)?;
            problem.score(&level, route.as_ref(), probe)
        });
        score.ok()
    }

    /// Whether the judge will get the answer to `board` soon. For most boards an estimate is
    /// enough, and the solver does not run.
    pub(super) fn can_answer(&mut self, board: &Board) -> bool {
        is_surely_quick(board) || (!self.work.is_spent() && self.score(board).is_some())
    }

    /// The reason that best explains why no board was found. A board that was too hard has kept
    /// all the promises, so that reason takes precedence.
    pub(super) fn main_rejection(&self) -> Option<Rejection> {
        if self.times_too_hard() > 0 {
            return Some(Rejection::TooHard);
        }
        let (commonest, _) = self.rejections.iter().max_by_key(|&(_, count)| count)?;
        Some(commonest.clone())
    }

    /// The number of times that the solver has given up.
    pub(super) fn times_too_hard(&self) -> usize {
        let count = self.rejections.get(&Rejection::TooHard);
        count.copied().unwrap_or(0)
    }

    fn reject(&mut self, reason: Rejection) {
        *self.rejections.entry(reason).or_default() += 1;
    }

    /// Runs `question`, which calls the solver on `level` through a [`Probe`]. The solver gives up
    /// after about `allowance` units of work.
    fn ask_solver<T>(
        &mut self,
        level: &Level,
        allowance: u64,
        question: impl FnOnce(&mut Probe<'_>) -> Metered<T>,
    ) -> Metered<T> {
        let cells = level.rows() * level.cols();
        self.work.charge_board(cells);
        if self.work.is_cancelled() {
            return Err(Shortage::Cancelled);
        }

        // A question may take several searches, and the `Progress` of each starts from zero. So the
        // work is measured by counting the calls of `watch`.
        let mut left = allowance + WORK_FOR_A_CELL * cells as u64;
        let work = &mut self.work;
        let mut watch = |_: Progress| {
            work.charge(WORK_PER_POLL);
            left = left.saturating_sub(WORK_PER_POLL);
            if left == 0 || work.is_cancelled() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };

        let answer = question(&mut Probe::new(&mut self.solver, &mut watch));
        if answer.is_err() {
            self.reject(Rejection::TooHard);
        }
        answer
    }
}
