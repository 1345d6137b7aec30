//! Turns searches for a route into the answer that a problem asks for.
//!
//! Most problems ask for the length of a shortest route, which takes one search. The fewest climbs
//! and the longest wait are found by repeating the search with different numbers of climbs, or of
//! turns to wait.

use talchul_core::level::{Board, Cell};
use talchul_core::problem::{Measure, Problem, Score};
use talchul_core::rules::{Move, Route};

use super::{UNCOUNTED_CLIMBS, Walk};
use crate::model::bug::Bug;
use crate::model::flood::NEVER;
use crate::model::prediction::Prediction;
use crate::model::search::{self, Puzzle};
use crate::model::switches::Switches;

/// The result for `board` of a program that has `bugs` and tries these `moves` in their order.
pub(in crate::model) fn predict(
    problem: &Problem,
    board: &Board,
    bugs: Switches,
    moves: &[Move],
) -> Prediction {
    let mut walk = Walk::new(board, bugs, moves);
    walk.key_masks = 1 << problem.letters().count();

    match problem.output.measure {
        Some(Measure::Climbs) => walk.fewest_climbs(moves),
        Some(Measure::Slack) => walk.longest_wait(moves).into(),
        _ => Prediction::of_route(problem, walk.counted_route(moves)),
    }
}

impl Walk<'_> {
    fn find_route(self, moves: &[Move]) -> Option<Route> {
        let limit = self.settings.max_moves();
        let algorithm = self.bugs.algorithm();
        search::find_route(self, algorithm, moves, limit)
    }

    /// The route whose length the program gives as its answer.
    fn counted_route(self, moves: &[Move]) -> Option<Route> {
        let bugs = self.bugs;
        let route = if bugs.has(Bug::SkipsKeys) {
            self.route_avoiding_keys(moves)?
        } else {
            self.find_route(moves)?
        };

        if bugs.has(Bug::LastStepUncounted) {
            return Some(route[..route.len() - 1].to_vec().into());
        }
        Some(route)
    }

    /// The route of a program that uses keys only if there is no route of any length without them.
    fn route_avoiding_keys(self, moves: &[Move]) -> Option<Route> {
        let mut without_keys = self.clone();
        without_keys.picks_up_keys = false;

        match search::find_route(without_keys, self.bugs.algorithm(), moves, usize::MAX) {
            Some(route) if route.len() <= self.settings.max_moves() => Some(route),
            Some(_) => None,
            None => self.find_route(moves),
        }
    }

    /// Finds the fewest climbs by allowing 0, 1, 2 and so on, until there is a route.
    fn fewest_climbs(&self, moves: &[Move]) -> Prediction {
        let route_with = |climbs| {
            let mut walk = self.clone();
            walk.settings = self.settings.with_climbs(climbs);
            walk.find_route(moves)
        };
        let answer = |climbs, route| Prediction {
            score: Score::Won(climbs),
            route: Some(route),
        };

        // A search that ignores the walls gives a first route, and so an upper bound.
        let Some(first_route) = route_with(UNCOUNTED_CLIMBS) else {
            return Score::Lost.into();
        };
        let upper_bound = self.walls_along(&first_route);
        if self.bugs.has(Bug::FirstVisitFinal) {
            return answer(upper_bound, first_route);
        }

        for climbs in (0..UNCOUNTED_CLIMBS).take(upper_bound) {
            if let Some(route) = route_with(climbs) {
                return answer(climbs.into(), route);
            }
        }
        answer(upper_bound, first_route)
    }

    /// The number of walls that `route` enters.
    fn walls_along(&self, route: &[Move]) -> usize {
        let mut at = self.start().at;
        let mut walls = 0;
        for &step in route {
            let Some((next, cell)) = self.grid().step(at, step) else {
                break;
            };
            at = next;
            if cell == Cell::Wall {
                walls += 1;
            }
        }
        walls
    }

    /// Finds by binary search how long the hero can wait at the start and still win.
    fn longest_wait(&self, moves: &[Move]) -> Score {
        // Once the water has stopped spreading, waiting longer changes nothing.
        let flooded = self.flood_times.iter().filter(|&&time| time != NEVER);
        let settled = flooded.max().map_or(0, |last_time| last_time + 1);
        if self.wins_after_waiting(settled, moves) {
            return Score::Endless;
        }

        let waits: Vec<usize> = (0..settled).collect();
        match waits.partition_point(|&wait| self.wins_after_waiting(wait, moves)) {
            0 => Score::Lost,
            first_losing_wait => Score::Won(first_losing_wait - 1),
        }
    }

    fn wins_after_waiting(&self, waits: usize, moves: &[Move]) -> bool {
        let start = self.start().at.pos;
        if waits > 0 && self.board.contains(start) && self.is_flooded(start, waits) {
            return false;
        }

        let mut walk = self.clone();
        walk.waits = waits;
        walk.find_route(moves).is_some()
    }
}
