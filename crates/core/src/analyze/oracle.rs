//! The oracle, which gives the exact distance to a win and the best moves for any position of one
//! level. It is meant for callers that ask at every step of many games, such as a training
//! environment.
//!
//! If the level is small enough, the oracle makes a [`Survey`] (a table of all reachable positions)
//! once, and looks up every answer there. Otherwise the oracle runs the solver for each legal move.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::probe::route_of;
use super::{FewestMoves, Survey};
use crate::base::budget::{Meter, Progress, Shortage};
use crate::level::Features;
use crate::rules::{Game, Move, Position, Status};
use crate::solve::Solver;

/// The memory budget of the survey, in bytes. A level that needs more is solved again at each step.
const MAX_SURVEY_BYTES: usize = 64 << 20;
/// A rough number of bytes that the level and its rules take for each cell.
const BYTES_PER_CELL: usize = 8;

/// A source of exact answers about the games that are played on one level.
#[derive(Debug)]
pub struct Oracle {
    start: Game<'static>,
    survey: Option<Survey<'static>>,
    /// The outlooks that have been computed, indexed by the id of their state in the survey. With
    /// water or a limit, an outlook also depends on the turn, so the cache is then empty and
    /// unused.
    cache: Vec<OnceLock<Outlook>>,
}

/// The distance to a win, the legal moves and the best moves in one position. In a set of moves,
/// bit `step as u32` stands for `step`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The fewest moves that win within the limit, or `None` if the game cannot be won.
    pub to_win: Option<usize>,
    /// The set of the legal moves, including those that lose the game.
    pub legal: u32,
    /// The set of the moves that begin a shortest winning route.
    pub best: u32,
}

impl Outlook {
    /// Records that a winning route of `moves` moves begins with `step`.
    fn add_winning_move(&mut self, step: Move, moves: usize) {
        if self.to_win.is_none_or(|fewest| moves < fewest) {
            self.to_win = Some(moves);
            self.best = 0;
        }
        if self.to_win == Some(moves) {
            self.best |= 1 << step as u32;
        }
    }
}

impl Oracle {
    /// Creates an oracle for the level of `start`, and surveys that level if it is small enough.
    ///
    /// # Errors
    ///
    /// Fails if `watch` cancels the survey by returning `Break`.
    pub fn new(
        start: Game<'static>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Shortage> {
        let level = start.level();
        let mut meter = Meter::new(MAX_SURVEY_BYTES, Some(&mut watch));
        let survey = match Survey::new(level, &mut meter) {
            Ok(survey) => Some(survey.into_owned()),
            Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
            Err(Shortage::Memory | Shortage::SystemMemory) => None,
        };

        let depends_on_turn = level
            .features()
            .intersects(Features::WATER | Features::LIMIT);
        let cache_len = match &survey {
            Some(survey) if !depends_on_turn => survey.reachable(),
            _ => 0,
        };
        Ok(Self {
            start,
            survey,
            cache: vec![OnceLock::new(); cache_len],
        })
    }

    /// Creates an oracle that runs the solver for every question. This is faster if there will be
    /// only a few questions.
    #[must_use]
    pub fn without_survey(start: Game<'static>) -> Self {
        Self {
            start,
            survey: None,
            cache: Vec::new(),
        }
    }

    /// Returns the game that the oracle was created with.
    #[must_use]
    pub fn start(&self) -> &Game<'static> {
        &self.start
    }

    /// Returns roughly the number of bytes that the oracle holds.
    #[must_use]
    pub fn memory(&self) -> usize {
        let level = self.start.level();
        let level_bytes = BYTES_PER_CELL * level.rows() * level.cols();
        let survey_bytes = self.survey.as_ref().map_or(0, |survey| survey.memory);
        level_bytes + survey_bytes + size_of_val(&*self.cache)
    }

    /// Returns the outlook of `game`, which must have been played from [`Self::start`].
    ///
    /// # Errors
    ///
    /// Fails if the oracle has no survey, and `solver` gives up.
    pub fn outlook(
        &self,
        game: &Game<'_>,
        solver: &mut Solver,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Outlook, Shortage> {
        match game.status() {
            Status::Playing => {}
            Status::Lost(_) => return Ok(Outlook::default()),
            Status::Won => {
                return Ok(Outlook {
                    to_win: Some(0),
                    ..Outlook::default()
                });
            }
        }

        let Some(entry) = self.cache_entry(game.position()) else {
            return self.try_each_move(game, solver, watch);
        };
        if let Some(&outlook) = entry.get() {
            return Ok(outlook);
        }
        let outlook = self.try_each_move(game, solver, watch)?;
        Ok(*entry.get_or_init(|| outlook))
    }

    /// Returns the entry of the cache for `position`, or `None` if the cache is not used.
    fn cache_entry(&self, position: &Position) -> Option<&OnceLock<Outlook>> {
        if self.cache.is_empty() {
            return None;
        }
        let id = self.survey.as_ref()?.id_of(position);
        Some(&self.cache[id as usize])
    }

    /// Computes the outlook of a game that is not over, from the distance to a win after each move.
    fn try_each_move(
        &self,
        game: &Game<'_>,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Outlook, Shortage> {
        let rules = game.rules();
        let moves_left = rules.level.settings().max_moves() - game.moves();

        let mut outlook = Outlook::default();
        for &step in rules.moves() {
            let mut next = *game.position();
            let Ok(status) = rules.turn(&mut next, step) else {
                continue;
            };
            outlook.legal |= 1 << step as u32;

            let distance_after = match status {
                Status::Won => Some(0),
                Status::Playing if moves_left > 1 => {
                    self.distance_after(game, step, &next, solver, &mut watch)?
                }
                Status::Playing | Status::Lost(_) => None,
            };
            if let Some(distance) = distance_after
                && distance < moves_left
            {
                outlook.add_winning_move(step, distance + 1);
            }
        }
        Ok(outlook)
    }

    /// Returns the fewest moves that win after making `step` in `game`. That move must lead to the
    /// position `next`, in which the game is not over.
    fn distance_after(
        &self,
        game: &Game<'_>,
        step: Move,
        next: &Position,
        solver: &mut Solver,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> FewestMoves {
        if let Some(survey) = &self.survey {
            return Ok(survey.distance_from(next));
        }

        // The caller has already checked that the move is legal.
        let mut game = game.clone();
        let _ = game.play(step);
        let route = route_of(solver.solve_from_watched(&game, watch))?;
        Ok(route.map(|route| route.len()))
    }
}
