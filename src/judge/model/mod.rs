//! The puzzles as a learner would solve them, with a switch for each known wrong rule.
//!
//! With no switch on, the model gives the solver's answers; a test holds it to that. With one on,
//! it shows which boards expose that slip, and what a program that has it would print.

mod marbles;
mod maze;
mod search;
mod slip;
mod walk;

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub(crate) use slip::{Mover, Slip, Swap, Waiting};

use super::check::claim;
use crate::level::Board;
use crate::level::Motion;
use crate::problem::Problem;
use crate::rules::{Move, Route};

/// How many orders of moves a board must fool, to count as exposing a slip.
const ORDERS_TO_FOOL: usize = 24;

/// A problem, and the one slip that a solution makes in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Model {
    problem: &'static Problem,
    pub(crate) slip: Slip,
}

impl Model {
    /// Every slip that can be made in this problem.
    pub(crate) fn all(problem: &'static Problem) -> Vec<Self> {
        Slip::all(problem).into_iter().map(|slip| Self { problem, slip }).collect()
    }

    /// Whether a program with this slip fails to answer `right`, however it orders its moves.
    pub(crate) fn is_exposed_by(self, board: &Board, right: &str) -> bool {
        // A `break` spares the moves before it, so hardly a board fools every order. One that
        // fools some is turned and mirrored for the others.
        let is_break = self.slip == Slip::BlueFallStopsSearch { for_good: false };
        let mut routes = self.routes(board).take(if is_break { 4 } else { ORDERS_TO_FOOL });
        routes.all(|route| claim(self.problem, route.as_ref()) != right)
    }

    /// The route behind `answer`, or the lack of one, if a program with this slip can answer so.
    pub(crate) fn belief(self, board: &Board, answer: &str) -> Option<Belief> {
        let mut routes = self.routes(board);
        routes.find(|route| claim(self.problem, route.as_ref()) == answer).map(Belief)
    }

    /// One answer that a program with this slip can give.
    pub(crate) fn answer(self, board: &Board) -> String {
        claim(self.problem, self.routes(board).next().flatten().as_ref())
    }

    /// What the search finds in each order of moves that makes a difference.
    fn routes(self, board: &Board) -> impl Iterator<Item = Option<Route>> {
        let orders = orders(self.problem.settings().motion);
        let orders = if self.slip.depends_on_order() { orders } else { &orders[..1] };
        orders.iter().map(move |order| route(self.problem, Some(self.slip), board, order))
    }
}

/// The route that a mistaken search takes for a win, or none if it sees no way.
pub(crate) struct Belief(pub(crate) Option<Route>);

/// How much a right search has to do on `board`, up to the limit on moves or a modest depth.
pub(crate) fn work(problem: &Problem, board: &Board) -> search::Work {
    let settings = problem.settings();
    let (moves, depth) = (&orders(settings.motion)[0], settings.most_moves().min(20));
    match settings.motion {
        Motion::Tilt => search::work(marbles::Marbles::new(board, None), moves, depth),
        Motion::King => search::work(maze::Maze::new(board, None), moves, depth),
        Motion::Walk => search::work(walk::Walk::new(board, settings.goal, None), moves, depth),
    }
}

fn route(problem: &Problem, slip: Option<Slip>, board: &Board, order: &[Move]) -> Option<Route> {
    let settings = problem.settings();
    let mut moves = order.to_vec();
    moves.retain(|&step| slip.is_none_or(|slip| slip.allows(step)));
    let limit = match slip {
        Some(Slip::Limit(limit)) => limit.map_or(usize::MAX, |limit| limit as usize),
        _ => settings.most_moves(),
    };
    match settings.motion {
        Motion::Tilt => search::shortest(marbles::Marbles::new(board, slip), &moves, limit),
        Motion::King => search::shortest(maze::Maze::new(board, slip), &moves, limit),
        Motion::Walk => walk::route(board, settings.goal, slip, &moves),
    }
}

/// The orders in which a program may try its moves: all 24 of four moves, or a sample for a king.
fn orders(motion: Motion) -> &'static [Vec<Move>] {
    fn shuffled(moves: &[Move], count: usize) -> Vec<Vec<Move>> {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut orders = vec![moves.to_vec()];
        while orders.len() < count {
            let mut order = moves.to_vec();
            order.shuffle(&mut rng);
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        orders
    }
    static STRAIGHT: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| shuffled(&Move::STRAIGHT, 24));
    static KING: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| shuffled(&Move::ALL, 1000));
    if motion == Motion::King { &KING } else { &STRAIGHT }
}

#[cfg(test)]
mod tests;
