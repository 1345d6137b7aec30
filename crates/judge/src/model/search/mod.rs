//! The search algorithms of learners' programs: the right one, and four that are used by mistake.
//!
//! | Algorithm | File | Finds a shortest route |
//! |---|---|---|
//! | Breadth-first search | `breadth_first` | yes |
//! | Depth-first search with a stack | `depth_first` | no |
//! | Depth-first search by recursion | `depth_first` | no |
//! | A new search from each key, as it enters the queue | `greedy` | no |
//! | A new search from each key, as it leaves the queue | `greedy` | no |
//!
//! An algorithm only decides which state to expand next. The rules of the game are behind the
//! [`Puzzle`] trait, whose methods are the other places where a learner's search can have a bug.

mod breadth_first;
mod depth_first;
mod greedy;
mod size;
mod tree;
mod visited;

use std::hash::Hash;

use talchul_core::rules::{Move, Route};

pub(super) use breadth_first::breadth_first;
pub(crate) use size::SearchSize;
pub(super) use size::measure;
pub(super) use visited::Visited;

/// A puzzle as one program understands it.
pub(super) trait Puzzle {
    type State: Copy + Eq + Hash;

    fn start(&self) -> Self::State;

    /// The search calls this for each state that leaves the queue, and discards the state if the
    /// result is false.
    fn begin_expanding(&mut self, _state: Self::State) -> bool {
        true
    }

    /// Makes a move from a state that took `turn` moves to reach.
    fn make_move(&mut self, from: Self::State, turn: usize, step: Move) -> MoveResult<Self::State>;

    /// Marks `state` as visited, and returns whether it was new. `last_move` is the move that led
    /// to it, which is `None` for the start.
    fn visit(&self, visited: &mut Visited, state: Self::State, last_move: Option<Move>) -> bool;

    /// Whether `state` wins. The search calls this only for states that the visited set reports as
    /// new, so a wrong visited set can hide such a win. A [`MoveResult::Won`] is never hidden.
    fn is_goal(&self, _state: Self::State) -> bool {
        false
    }

    /// The keys that are held in `state`. A greedy search begins anew whenever they change.
    fn keys(_state: Self::State) -> u32 {
        0
    }
}

/// What a program does after it has tried one move.
pub(super) enum MoveResult<State> {
    /// The move leads to this state.
    To(State),
    /// The move wins.
    Won,
    /// The move is impossible or loses, and the program goes on to the next one.
    Blocked,
    /// The program has a `break` where a `continue` belongs, so it tries no more moves from here.
    SkipTheRest,
    /// The program has a `return` where a `continue` belongs, so its search ends with no route.
    GiveUp,
}

/// The way in which a program chooses the next state to expand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Algorithm {
    BreadthFirst,
    Stack,
    Recursion,
    RestartOnPush,
    RestartOnPop,
}

/// The route of at most `limit` moves that `algorithm` finds, trying the `moves` in their order.
pub(super) fn find_route(
    puzzle: impl Puzzle,
    algorithm: Algorithm,
    moves: &[Move],
    limit: usize,
) -> Option<Route> {
    match algorithm {
        Algorithm::BreadthFirst => breadth_first(puzzle, moves, limit),
        Algorithm::Stack => depth_first::with_stack(puzzle, moves, limit),
        Algorithm::Recursion => depth_first::by_recursion(puzzle, moves, limit),
        Algorithm::RestartOnPush => greedy::restarting_on_push(puzzle, moves, limit),
        Algorithm::RestartOnPop => greedy::restarting_on_pop(puzzle, moves, limit),
    }
}
