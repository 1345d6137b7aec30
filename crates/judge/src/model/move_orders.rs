//! The orders in which a program may try its moves.
//!
//! The order makes no difference to a correct search. But with some bugs, such as a visited set
//! that leaves out the keys, the answer depends on which path reaches a cell first. The judge
//! cannot see the program's table of directions, so it simulates such a bug once for each order.

use std::sync::OnceLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use talchul_core::level::Motion;
use talchul_core::problem::Problem;
use talchul_core::rules::Move;

use super::Model;

/// The number of orders of the four straight moves.
pub(super) const ORDERS_OF_FOUR_MOVES: usize = 24;

/// The size of the random sample of orders that is used when there are more than four moves.
const SAMPLED_ORDERS: usize = 1000;

/// The different sets of moves that programs try. Problems with the same set share its orders.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveSet {
    Straight,
    StraightAndJumps,
    King,
    KingAndJumps,
    KingAndWaiting,
    Knight,
}

impl MoveSet {
    const COUNT: usize = 6;

    #[deny(clippy::wildcard_enum_match_arm)]
    fn of(problem: &Problem, model: Model) -> Self {
        if model == Model::FallingWalls {
            return Self::KingAndWaiting;
        }

        let settings = problem.widest_settings();
        let has_jumps = settings.jumps > 0;
        match settings.motion {
            Motion::Walk | Motion::Tilt if has_jumps => Self::StraightAndJumps,
            Motion::Walk | Motion::Tilt => Self::Straight,
            Motion::King if has_jumps => Self::KingAndJumps,
            Motion::King => Self::King,
            Motion::Knight => Self::Knight,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }
}

/// The moves that a program tries. They include waiting only if walls fall, because waiting cannot
/// help in the other models.
pub(super) fn moves(problem: &Problem, model: Model) -> Vec<Move> {
    let mut moves = Move::all_in(problem.widest_settings()).to_vec();
    if model != Model::FallingWalls {
        moves.retain(|&step| step != Move::Wait);
    }
    moves
}

/// The orders in which a program may try its moves. With four moves, these are all 24 orders. With
/// more moves, they are a fixed random sample. The first order is that of [`moves`].
pub(super) fn all(problem: &Problem, model: Model) -> &'static [Vec<Move>] {
    static CACHE: [OnceLock<Vec<Vec<Move>>>; MoveSet::COUNT] =
        [const { OnceLock::new() }; MoveSet::COUNT];

    let move_set = MoveSet::of(problem, model);
    let count = if move_set == MoveSet::Straight {
        ORDERS_OF_FOUR_MOVES
    } else {
        SAMPLED_ORDERS
    };
    CACHE[move_set as usize].get_or_init(|| distinct_shuffles(moves(problem, model), count))
}

/// A list of `count` different orders, which begins with `first`.
fn distinct_shuffles(first: Vec<Move>, count: usize) -> Vec<Vec<Move>> {
    let mut random = Pcg64Mcg::seed_from_u64(0);
    let mut orders = vec![first];
    while orders.len() < count {
        let mut order = orders[0].clone();
        order.shuffle(&mut random);
        if !orders.contains(&order) {
            orders.push(order);
        }
    }
    orders
}
