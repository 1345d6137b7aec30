//! Scores the moves of a route, by how far from a win each of them leaves the game.
//!
//! The solver does not have to run after every move. As long as the player follows a known shortest
//! route, the rest of that route is still a shortest route. And once the game cannot be won, no
//! later move changes that.

use std::ops::ControlFlow;

use super::probe::route_of;
use crate::base::budget::{Meter, Metered, Progress, Shortage};
use crate::level::Level;
use crate::rules::{Game, Move, Rules};
use crate::solve::Solver;

/// The distance to a win after each move of a route. The moves are numbered from 1.
///
/// ```
/// let level: talchul::Level = "limit = 4\nmap = '.@.>'".parse()?;
/// let scores = talchul::Solver::new().score_moves(&level, &"R L L".parse::<talchul::Route>()?)?;
/// assert_eq!(scores.to_win(), [Some(2), Some(1), Some(2), None]);
/// assert_eq!((scores.lost_time_at(), scores.lost_game_at()), (Some(2), Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveScores(Vec<Option<usize>>);

impl MoveScores {
    /// Returns the fewest moves that win within the limit, at the start and after each move. The
    /// list ends before the first move that cannot be made. A score is 0 once the game is won, and
    /// `None` once the game is lost or can no longer be won.
    #[must_use]
    pub fn to_win(&self) -> &[Option<usize>] {
        &self.0
    }

    /// Returns the number of the first move that does not begin a shortest route. That move may
    /// also have lost the game.
    #[must_use]
    pub fn lost_time_at(&self) -> Option<usize> {
        self.first_move_where(|before, after| after != before.checked_sub(1))
    }

    /// Returns the number of the move after which the game could no longer be won.
    #[must_use]
    pub fn lost_game_at(&self) -> Option<usize> {
        self.first_move_where(|_, after| after.is_none())
    }

    /// Returns the number of the first move that was made while the game could be won, and for
    /// which `condition` is true. The condition receives the scores before and after the move.
    fn first_move_where(&self, condition: impl Fn(usize, Option<usize>) -> bool) -> Option<usize> {
        let scores = self.to_win();
        (1..scores.len()).find(|&number| match scores[number - 1] {
            Some(before) => condition(before, scores[number]),
            None => false,
        })
    }
}

impl Solver {
    /// Plays `route`, and scores each of its moves. [`MoveScores`] has an example.
    ///
    /// # Errors
    ///
    /// Fails if a search runs out of memory.
    pub fn score_moves(&mut self, level: &Level, route: &[Move]) -> Result<MoveScores, Shortage> {
        self.score_moves_watched(level, route, |_| ControlFlow::Continue(()))
    }

    /// Works like [`Solver::score_moves`], and also passes the progress to `watch` every few
    /// milliseconds.
    ///
    /// # Errors
    ///
    /// Fails if a search runs out of memory, or if `watch` cancels it by returning `Break`.
    pub fn score_moves_watched(
        &mut self,
        level: &Level,
        route: &[Move],
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<MoveScores, Shortage> {
        let whole_budget = self.spare_memory();
        let mut meter = Meter::new(whole_budget, Some(&mut watch));
        let game = Game::with_rules(Rules::new(level, &mut meter)?);
        let mut scores = Vec::new();
        meter.reserve(&mut scores, route.len() + 1)?;

        // The game and the scores count against the budget for as long as the searches run.
        self.max_memory = whole_budget - meter.memory();
        let result = self.play_and_score(game, route, &mut scores, watch);
        self.max_memory = whole_budget;

        result?;
        Ok(MoveScores(scores))
    }

    /// Plays `route` in `game`, and appends the score at the start and after each move to `scores`.
    fn play_and_score(
        &mut self,
        mut game: Game<'_>,
        route: &[Move],
        scores: &mut Vec<Option<usize>>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Metered<()> {
        let mut best_moves = self.best_moves_reversed(&game, &mut watch)?;
        scores.push(best_moves.as_ref().map(Vec::len));

        for &step in route {
            if game.play(step).is_err() {
                break;
            }
            if let Some(moves) = &mut best_moves {
                let expected_step = moves.pop();
                if expected_step != Some(step) {
                    best_moves = self.best_moves_reversed(&game, &mut watch)?;
                }
            }
            scores.push(best_moves.as_ref().map(Vec::len));
        }
        Ok(())
    }

    /// Returns a shortest route that wins `game`, or `None` if there is none. The moves are in
    /// reverse order, so that the next one can be popped.
    fn best_moves_reversed(
        &mut self,
        game: &Game<'_>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Metered<Option<Vec<Move>>> {
        // A short search never calls `watch`, but many short searches can add up to a long time.
        if watch(Progress::default()).is_break() {
            return Err(Shortage::Cancelled);
        }
        let route = route_of(self.solve_from_watched(game, watch))?;
        Ok(route.map(|route| route.into_iter().rev().collect()))
    }
}
