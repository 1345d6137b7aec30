//! Models of the programs that learners write, with a switch for each known bug.
//!
//! The judge uses them for mutation testing. Four terms are used throughout:
//!
//! | Term | Meaning |
//! |---|---|
//! | [`Model`] | The usual way to solve one family of problems, written as a learner would write it. |
//! | [`Bug`] | A switch that changes one rule of a model. |
//! | [`Mutant`] | A model with one or two bugs switched on. |
//! | [`Mistake`] | What the judge tells the learner about a bug. Several bugs can model one mistake. |
//!
//! With no bug switched on, a model gives the same answers as the solver, and a test checks that.
//! A mutant shows which boards expose its bug, and what a program with that bug would print.
//!
//! The models are in `marbles`, `falling_walls`, `walk` and `flood`. The first three share the
//! algorithms in `search`. Every known mistake is defined in `mistakes`.

mod bug;
mod falling_walls;
mod flood;
mod grid;
mod marbles;
mod mistakes;
mod move_orders;
mod mutant;
mod prediction;
mod search;
mod switches;
mod walk;

use talchul_core::level::{Cell, Features, Letter, Pos, Settings};
use talchul_core::problem::Problem;

pub(crate) use bug::Bug;
pub(crate) use mistakes::Mistake;
pub(crate) use mistakes::mistake_ids;
pub(crate) use mutant::Mutant;
pub(crate) use prediction::measure_search;
pub(crate) use search::SearchSize;

/// The most positions that a board may have if a model is to search it. A model has none of the
/// solver's shortcuts, and it runs thousands of times.
pub(crate) const MAX_POSITIONS: usize = 1 << 18;

/// A problem has no mutants if even its smallest board has more positions than this.
const MAX_POSITIONS_OF_SMALLEST_BOARD: usize = 1 << 14;

/// The usual way to solve a family of problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// A red and a blue marble roll on a tilted board with one hole.
    Marbles,
    /// A king crosses a board on which the walls drop by one row in every turn.
    FallingWalls,
    /// One piece moves among walls, keys, doors and spreading water.
    Walk,
    /// There is no piece. Water spreads until it has covered the floor.
    Flood,
}

impl Model {
    /// The model that implements all the rules of `problem`. If there is none, the judge names no
    /// mistakes for that problem.
    pub(crate) fn of(problem: &Problem) -> Option<Self> {
        if is_about_two_marbles(problem) {
            Some(Self::Marbles)
        } else if is_about_falling_walls(problem) {
            Some(Self::FallingWalls)
        } else if problem.features().contains(Features::GOAL_FLOOD) {
            Some(Self::Flood)
        } else if is_about_one_piece(problem) {
            Some(Self::Walk)
        } else {
            None
        }
    }
}

fn is_about_two_marbles(problem: &Problem) -> bool {
    // The model has one red marble, one blue marble and one hole, inside a border of walls.
    let has_exactly_one = |cell| problem.count_of(cell).range() == (1..=1);

    problem.features() - Features::LIMIT == Features::TILT | Features::GOAL_EXIT | Features::DECOYS
        && problem.promises.border
        && has_exactly_one(Cell::Decoy)
        && has_exactly_one(Cell::Exit)
}

fn is_about_falling_walls(problem: &Problem) -> bool {
    // A board of 2 x 2 is the smallest on which the four corners are different cells.
    let starts_at_bottom_left = problem.start.corner(2, 2) == Some(Pos::new(1, 0));
    let ends_at_top_right = problem.exit.corner(2, 2) == Some(Pos::new(0, 1));

    problem.features() == Features::KING | Features::GOAL_EXIT | Features::BLOCKS
        && !problem.legend.has(Cell::Wall)
        && starts_at_bottom_left
        && ends_at_top_right
}

fn is_about_one_piece(problem: &Problem) -> bool {
    let motions = Features::WALK | Features::KING | Features::KNIGHT;
    let goals =
        Features::GOAL_EXIT | Features::GOAL_EDGE | Features::GOAL_KEYS | Features::GOAL_STOP;
    let counts = Features::LIMIT | Features::CLIMBS | Features::JUMPS;
    let others = Features::KEYS | Features::WATER | Features::SEVERAL_HEROES;

    let features = problem.features();
    let takes_steps = (motions | goals | counts | others).contains(features);
    let only_slides = features - Features::LIMIT == Features::TILT | Features::GOAL_STOP;
    takes_steps || only_slides
}

/// Whether even the smallest board of `problem` takes a model too long, as one with 15 keys does.
fn is_too_large_to_model(problem: &Problem) -> bool {
    let (rows, cols) = problem.size_for(1, 1, problem.least_symbols());
    let least_keys = problem.count_of(Cell::Key(Letter::FIRST)).least;
    let distinct_keys = least_keys.min(problem.letters().count());
    let settings = problem.nearest_settings(Settings::default(), usize::MAX);

    let positions = rows
        .saturating_mul(cols)
        .saturating_mul(1 << distinct_keys)
        .saturating_mul(usize::from(settings.climbs) + 1)
        .saturating_mul(usize::from(settings.jumps) + 1);
    positions > MAX_POSITIONS_OF_SMALLEST_BOARD
}

#[cfg(test)]
mod tests;
