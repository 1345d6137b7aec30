//! A score for each move of a route: how far from a win it leaves the game.

use std::ops::ControlFlow;

use crate::base::budget::{Meter, Metered, Progress, Shortage};
use crate::level::Level;
use crate::rules::{Game, Move, Rules};
use crate::solve::Solver;

/// How far from a win each move of a route leaves the game. Moves are numbered from 1.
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
    /// The fewest moves that win within the limit, at the start and after each move up to the
    /// first that cannot be made. It is 0 once the game is won, and `None` once it is doomed or lost.
    #[must_use]
    pub fn to_win(&self) -> &[Option<usize>] {
        &self.0
    }

    /// The first move that is on no shortest route, which may be one that loses the game too.
    #[must_use]
    pub fn lost_time_at(&self) -> Option<usize> {
        self.first_move(|before, after| after != before.checked_sub(1))
    }

    /// The move after which the game could no longer be won.
    #[must_use]
    pub fn lost_game_at(&self) -> Option<usize> {
        self.first_move(|_, after| after.is_none())
    }

    fn first_move(&self, is_it: impl Fn(usize, Option<usize>) -> bool) -> Option<usize> {
        let is_it = |pair: &[Option<usize>]| pair[0].is_some_and(|before| is_it(before, pair[1]));
        self.0.windows(2).position(is_it).map(|index| index + 1)
    }
}

impl Solver {
    /// Plays `route`, and scores each move. [`MoveScores`] has an example.
    ///
    /// # Errors
    ///
    /// If a search gives up.
    pub fn score_moves(&mut self, level: &Level, route: &[Move]) -> Result<MoveScores, Shortage> {
        self.score_moves_watched(level, route, |_| ControlFlow::Continue(()))
    }

    /// As [`Solver::score_moves`], and calls `watch` every few milliseconds.
    ///
    /// # Errors
    ///
    /// If a search gives up, or `watch` cancels.
    pub fn score_moves_watched(
        &mut self,
        level: &Level,
        route: &[Move],
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<MoveScores, Shortage> {
        let (whole, mut scores) = (self.spare_memory(), Vec::new());
        let mut meter = Meter::new(whole, Some(&mut watch));
        let game = Game::with_rules(Rules::new(level, &mut meter)?);
        meter.reserve(&mut scores, route.len() + 1)?;
        self.max_memory = whole - meter.memory();
        let result = self.score_each(game, route, &mut scores, watch);
        self.max_memory = whole;
        result.map(|()| MoveScores(scores))
    }

    fn score_each(
        &mut self,
        mut game: Game<'_>,
        route: &[Move],
        scores: &mut Vec<Option<usize>>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Metered<()> {
        // A shortest route from where the game stands, with the next move last.
        let mut solve = |game: &Game<'_>| -> Metered<Option<Vec<Move>>> {
            // Searches that are each too short to ask the watcher can add up.
            watch(Progress::default())
                .continue_value()
                .ok_or(Shortage::Cancelled)?;
            let best = self.solve_from_watched(game, &mut watch).into_result();
            Ok(best
                .map_err(|why| why.shortage)?
                .map(|best| best.into_iter().rev().collect()))
        };
        let mut best = solve(&game)?;
        scores.push(best.as_ref().map(Vec::len));
        for &step in route {
            if game.play(step).is_err() {
                break;
            }
            if best.as_mut().is_some_and(|best| best.pop() != Some(step)) {
                best = solve(&game)?;
            }
            scores.push(best.as_ref().map(Vec::len));
        }
        Ok(())
    }
}
