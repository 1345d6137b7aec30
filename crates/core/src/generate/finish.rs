//! The last steps for a board: removing whatever does not matter, and checking it against the order
//! (the user's description of the level).
//!
//! Annealing leaves objects and pockets of floor that have no effect on play. [`simplify`] removes
//! them, without changing what the solver finds. [`Measurements::shortfalls`] then checks every
//! requirement again, so a level's guarantees do not depend on the cost function.
//!
//! A [`Probe`] gives access to the solver. Its methods fail if the user cancels or memory runs out.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use serde::Serialize;

use super::cost::doomed_positions;
use super::resolved::ResolvedOrder;
use crate::analyze::{Probe, edit};
use crate::base::budget::{Meter, Metered};
use crate::level::text::counted;
use crate::level::{Board, Cell, Features, Level, Motion};
use crate::rules::{Distances, Move};

/// The features with which no piece and no water ever enters a wall. If a level has only these,
/// floor that is enclosed by walls cannot matter.
const NEVER_ENTER_WALLS: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// The numbers that the solver measures for a level. The level's `meta` records these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Measurements {
    /// The fewest moves that win, or `None` if the level cannot be won.
    pub(super) moves: Option<usize>,
    /// The number of different shortest routes.
    shortest_routes: u64,
    /// The turns that the player can wait at the start, or `None` if there is no limit.
    slack: Option<usize>,
}

impl Measurements {
    pub(super) fn of(level: &Level, probe: &mut Probe<'_>) -> Metered<Self> {
        Ok(Self {
            moves: probe.moves(level)?,
            shortest_routes: probe.count_routes(level)?,
            slack: probe.slack(level)?,
        })
    }

    /// Returns whether another `level` has the same measurements. It stops at the first difference.
    fn are_same_for(self, level: &Level, probe: &mut Probe<'_>) -> Metered<bool> {
        Ok(probe.moves(level)? == self.moves
            && probe.count_routes(level)? == self.shortest_routes
            && probe.slack(level)? == self.slack)
    }

    /// Describes each requirement of the order that `level` breaks. `self` must be the measurements
    /// of `level`.
    pub(super) fn shortfalls(
        self,
        level: &Level,
        order: &ResolvedOrder,
        probe: &mut Probe<'_>,
    ) -> Metered<Vec<String>> {
        let Some(moves) = self.moves else {
            return Ok(vec!["it cannot be won".into()]);
        };

        let mut shortfalls = Vec::new();
        if let Some(promise) = order.broken_promise(level) {
            shortfalls.push(promise);
        }
        if !order.moves.contains(&moves) {
            shortfalls.push(format!("it takes {}", counted(moves, "move")));
        }
        if order.unique && self.shortest_routes > 1 {
            shortfalls.push(format!("it has {} shortest routes", self.shortest_routes));
        }
        if let Some(wanted) = &order.slack {
            match self.slack {
                Some(slack) if wanted.contains(&slack) => {}
                Some(slack) => shortfalls.push(format!("its slack is {slack}")),
                None => shortfalls.push("the player may wait for ever".into()),
            }
        }
        if has_forbidden_dead_end(level, order, probe)? {
            shortfalls.push("it has a dead end".into());
        }
        if order.requires_mechanics {
            for &mechanic in &order.mechanics {
                if !probe.matters(level, moves, mechanic)? {
                    shortfalls.push(format!("{} would not be missed", mechanic.with_article()));
                }
            }
        }
        Ok(shortfalls)
    }
}

fn has_forbidden_dead_end(
    level: &Level,
    order: &ResolvedOrder,
    probe: &mut Probe<'_>,
) -> Metered<bool> {
    Ok(order.forbids_dead_ends && doomed_positions(level, probe)? > 0)
}

/// Removes the objects that the `measurements` do not depend on, and turns unreachable floor into
/// walls.
pub(super) fn simplify(
    level: Level,
    measurements: Measurements,
    order: &ResolvedOrder,
    probe: &mut Probe<'_>,
) -> Metered<Level> {
    let level = remove_unneeded_objects(level, measurements, order, probe)?;

    // If the problem asks for the fewest climbs, a solution may break any wall. So no floor is
    // unreachable, even if this level happens to need no climb.
    let may_add_walls = order.shape.allows(Cell::Wall)
        && level.has_only(NEVER_ENTER_WALLS)
        && !order.counts_climbs();
    let board = if may_add_walls {
        wall_up_unreachable_floor(&level, probe)?
    } else if order.shape.problem.is_some() {
        // The level is built again, because a problem may give the remaining keys new letters.
        Board::of(&level)
    } else {
        return Ok(level);
    };
    Ok(order.shape.level(&board).unwrap_or(level))
}

/// Removes keys, doors, blocks and sources of water, until each one that is left is needed.
///
/// Removing one object can leave another with nothing to do. So all the objects are tried again and
/// again, until a whole round removes none.
fn remove_unneeded_objects(
    mut level: Level,
    measurements: Measurements,
    order: &ResolvedOrder,
    probe: &mut Probe<'_>,
) -> Metered<Level> {
    // Decoys stay, because the order fixes their number. If the problem uses doors as its walls,
    // those doors stay too, because they form the maze.
    let obstacle = order.shape.static_main_obstacle();
    let mut objects: VecDeque<_> = edit::removable_cells(&level)
        .filter(|&(_, cell)| cell != Cell::Decoy && Some(cell) != obstacle)
        .collect();

    let mut needed_in_a_row = 0;
    while needed_in_a_row < objects.len()
        && let Some(object) = objects.pop_front()
    {
        probe.check_cancelled()?;
        if let Some(simpler) = edit::without(&level, |pos, cell| (pos, cell) == object)
            && order.broken_promise(&simpler).is_none()
            && measurements.are_same_for(&simpler, probe)?
            && !has_forbidden_dead_end(&simpler, order, probe)?
        {
            level = simpler;
            needed_in_a_row = 0;
        } else {
            objects.push_back(object);
            needed_in_a_row += 1;
        }
    }
    Ok(level)
}

/// Returns the board of `level`, with a wall on all floor that no piece and no water can reach.
fn wall_up_unreachable_floor(level: &Level, probe: &mut Probe<'_>) -> Metered<Board> {
    let mut board = Board::of(level);
    let starts = board
        .places()
        .filter(|&pos| matches!(board[pos], Cell::Hero | Cell::Decoy | Cell::Water));
    let moves = match level.settings().motion {
        // A knight only jumps, but water spreads by single steps, so both kinds of move count.
        Motion::Knight if board.has(Cell::Water) => &Move::ALL,
        Motion::Walk | Motion::King | Motion::Tilt | Motion::Knight => {
            Move::all_in(level.settings())
        }
    };
    let is_open = |pos, _| board[pos] != Cell::Wall;
    let reachable = run_cancellable(probe, |meter| {
        Distances::metered(&board, starts, moves, is_open, meter)
    })??;

    board.paint_floor(|pos| match reachable.steps(pos) {
        Some(_) => Cell::Floor,
        None => Cell::Wall,
    });
    Ok(board)
}

/// Runs `work` so that the user can cancel it. `work` reports its progress to the [`Meter`] that it
/// is given, and the meter checks `probe` for cancelling.
///
/// This is for work that is not a search of the solver. It does not count toward the limit on
/// boards tried. Its memory has no limit here, because [`Plan`](super::Plan) reserves a fixed
/// amount for such work.
pub(super) fn run_cancellable<T>(
    probe: &mut Probe<'_>,
    work: impl FnOnce(&mut Meter<'_>) -> T,
) -> Metered<T> {
    let mut checked = Ok(());
    let mut watch = |_| {
        if checked.is_ok() {
            checked = probe.check_cancelled();
        }
        match checked {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    };
    let result = work(&mut Meter::new(usize::MAX, Some(&mut watch)));
    checked.map(|()| result)
}
