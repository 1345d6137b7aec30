//! Mutants: the puzzles as a learner would solve them, with a switch for each known bug.
//!
//! With no switch on, a model gives the solver's answers; a test holds it to that. With one on,
//! it shows which boards expose that bug, and what a program that has it would print.

mod bfs;
mod bug;
mod falling_walls;
mod marbles;
mod mistakes;
mod walk;

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub(super) use bug::{Bug, Mover, Swap, Waiting};
pub(super) use mistakes::{Mistake, with_hazard};

use super::check::claim;
use crate::level::Board;
use crate::problem::{Model, Problem};
use crate::rules::{Move, Route};

/// How many orders of moves a board must fool, to count as exposing a bug.
const ORDERS_TO_FOOL: usize = 24;

/// A problem's model with one bug switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mutant {
    problem: &'static Problem,
    pub(crate) bug: Bug,
}

impl Mutant {
    /// One for each bug that a solution of `problem` can have.
    pub(crate) fn all(problem: &'static Problem) -> Vec<Self> {
        Bug::all(problem).into_iter().map(|bug| Self { problem, bug }).collect()
    }

    /// Whether a program with this bug fails to answer `right`, however it orders its moves.
    pub(crate) fn is_exposed_by(self, board: &Board, right: &str) -> bool {
        // A `break` spares the moves before it, so hardly a board fools every order. One that
        // fools some is turned and mirrored for the others.
        let is_break = self.bug == Bug::BlueFallStopsSearch { for_good: false };
        let mut routes = self.routes(board).take(if is_break { 4 } else { ORDERS_TO_FOOL });
        routes.all(|route| claim(self.problem, route.as_ref()) != right)
    }

    /// The route behind `answer`, or the lack of one, if a program with this bug can answer so.
    pub(crate) fn prediction(self, board: &Board, answer: &str) -> Option<Prediction> {
        let mut routes = self.routes(board);
        routes.find(|route| claim(self.problem, route.as_ref()) == answer).map(Prediction)
    }

    /// One answer that a program with this bug can give.
    pub(crate) fn answer(self, board: &Board) -> String {
        claim(self.problem, self.routes(board).next().flatten().as_ref())
    }

    /// What the search finds in each order of moves that makes a difference.
    fn routes(self, board: &Board) -> impl Iterator<Item = Option<Route>> {
        let orders = orders(self.problem);
        let orders = if self.bug.depends_on_order() { orders } else { &orders[..1] };
        orders.iter().map(move |order| route(self.problem, Some(self.bug), board, order))
    }
}

/// The route that a mistaken search takes for a win, or none if it sees no way.
pub(crate) struct Prediction(pub(crate) Option<Route>);

/// How much a right search has to do on `board`, up to the limit on moves or a modest depth.
pub(crate) fn work(problem: &Problem, board: &Board) -> bfs::Work {
    let settings = problem.settings();
    let (moves, depth) = (&orders(problem)[0], settings.most_moves().min(20));
    let Some(model) = problem.model else { return bfs::Work::default() };
    match model {
        Model::Marbles => bfs::work(marbles::Marbles::new(board, None), moves, depth),
        Model::FallingWalls => {
            bfs::work(falling_walls::FallingWalls::new(board, None), moves, depth)
        }
        Model::Water | Model::Keys => {
            bfs::work(walk::Walk::new(board, settings.goal, None), moves, depth)
        }
    }
}

fn route(problem: &Problem, bug: Option<Bug>, board: &Board, order: &[Move]) -> Option<Route> {
    let settings = problem.settings();
    let mut moves = order.to_vec();
    moves.retain(|&step| bug.is_none_or(|bug| bug.allows(step)));
    let limit = match bug {
        Some(Bug::Limit(limit)) => limit.map_or(usize::MAX, |limit| limit as usize),
        _ => settings.most_moves(),
    };
    match problem.model? {
        Model::Marbles => bfs::shortest(marbles::Marbles::new(board, bug), &moves, limit),
        Model::FallingWalls => {
            bfs::shortest(falling_walls::FallingWalls::new(board, bug), &moves, limit)
        }
        Model::Water | Model::Keys => walk::route(board, settings.goal, bug, &moves),
    }
}

/// The orders in which a program may try its moves: all 24 of four moves, or a sample for a king.
fn orders(problem: &Problem) -> &'static [Vec<Move>] {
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
    static KING: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| shuffled(&Move::KING, 1000));
    if problem.model == Some(Model::FallingWalls) { &KING } else { &STRAIGHT }
}

#[cfg(test)]
mod tests;
