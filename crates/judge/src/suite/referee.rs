//! Checks boards against a problem's promises and solves them, with a bound on every search.
//!
//! A problem file can describe boards that no solver can answer, such as 26 keys among spreading
//! water. Such a board is passed over, so that it neither holds up the making of a suite nor
//! becomes a test.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::positions::is_surely_quick;
use super::work::Work;
use talchul_core::analyze::Probe;
use talchul_core::base::budget::{Metered, Progress, Shortage, WORK_PER_POLL};
use talchul_core::level::{Board, Level};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Route;
use talchul_core::solve::Solver;

/// The work of solving a board that is only one step in the search for a good one.
const WORK_FOR_A_STEP: u64 = 1 << 21;
/// The work of answering a test. The judge does this between runs, so it must stay brief.
const WORK_FOR_A_TEST: u64 = 1 << 24;
/// Both get this much more for each cell, since even a plain search looks at each a few times.
const WORK_FOR_A_CELL: u64 = 16;
const SOLVER_MEMORY: usize = 512 << 20;

/// Why a board was turned down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Objection {
    /// It breaks a promise. The text says which.
    Breach(String),
    /// The solver gave up on it.
    TooHard,
}

pub(super) struct Referee<'a> {
    pub(super) problem: &'static Problem,
    pub(super) work: Work<'a>,
    solver: Solver,
    /// How often each was raised.
    objections: BTreeMap<Objection, usize>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(problem: &'static Problem, work: Work<'a>) -> Self {
        let solver = Solver::new().with_max_memory(SOLVER_MEMORY);
        Self {
            problem,
            work,
            solver,
            objections: BTreeMap::new(),
        }
    }

    /// As [`Problem::level_of`], but `None` too if the solver cannot tell whether the board keeps
    /// a promise that it can be won.
    pub(super) fn level_of(&mut self, board: &Board) -> Option<Level> {
        self.work.charge_board(board.area());
        if self.work.is_cancelled() {
            return None;
        }
        let settings = self.problem.nearest_settings(board.settings, board.area());
        let level = self.problem.complete(board, settings)?;
        if let Some((promise, _)) = self.problem.visible_breach(&level) {
            self.object(Objection::Breach(promise));
            return None;
        }
        if self.problem.promises.solvable {
            let route = self.route(&level).ok()?;
            if route.is_none() {
                self.object(Objection::Breach(Problem::ONLY_SOLVABLE.into()));
                return None;
            }
        }
        Some(level)
    }

    /// The board of [`Self::level_of`].
    pub(super) fn fit(&mut self, board: &Board) -> Option<Board> {
        self.level_of(board).as_ref().map(Board::of)
    }

    /// A shortest route, if the level can be won.
    pub(super) fn route(&mut self, level: &Level) -> Metered<Option<Route>> {
        self.ask(level, WORK_FOR_A_STEP, |probe| probe.route(level))
    }

    /// The fewest moves, if the level can be won.
    pub(super) fn moves(&mut self, level: &Level) -> Metered<Option<usize>> {
        Ok(self.route(level)?.map(|route| route.len()))
    }

    /// The right answer, unless the board is not the problem's or the solver gives up.
    pub(super) fn score(&mut self, board: &Board) -> Option<Score> {
        let level = self.level_of(board)?;
        let problem = self.problem;
        let score = |probe: &mut Probe<'_>| {
            let route = probe.route(&level)?;
            problem.score(&level, route.as_ref(), probe)
        };
        self.ask(&level, WORK_FOR_A_TEST, score).ok()
    }

    /// Whether the judge will get the answer to `board` soon. Most boards need no solving to tell.
    pub(super) fn can_answer(&mut self, board: &Board) -> bool {
        is_surely_quick(board) || (!self.work.is_spent() && self.score(board).is_some())
    }

    /// What best explains that no board was found. A board that was too hard kept the promises, so
    /// that comes first.
    pub(super) fn main_objection(&self) -> Option<Objection> {
        if self.objections.contains_key(&Objection::TooHard) {
            return Some(Objection::TooHard);
        }
        let commonest = self.objections.iter().max_by_key(|&(_, count)| count);
        commonest.map(|(objection, _)| objection.clone())
    }

    /// How often the solver has given up.
    pub(super) fn times_too_hard(&self) -> usize {
        self.objections
            .get(&Objection::TooHard)
            .copied()
            .unwrap_or(0)
    }

    fn object(&mut self, objection: Objection) {
        *self.objections.entry(objection).or_default() += 1;
    }

    /// Puts a `question` about `level` to the solver, which gives up after about `most_work`.
    fn ask<T>(
        &mut self,
        level: &Level,
        most_work: u64,
        question: impl FnOnce(&mut Probe<'_>) -> Metered<T>,
    ) -> Metered<T> {
        let cells = level.rows() * level.cols();
        self.work.charge_board(cells);
        if self.work.is_cancelled() {
            return Err(Shortage::Cancelled);
        }
        let mut left = most_work + WORK_FOR_A_CELL * cells as u64;
        let work = &mut self.work;
        // A question may take several searches, each with its own count. So the calls are counted.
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
            self.object(Objection::TooHard);
        }
        answer
    }
}
