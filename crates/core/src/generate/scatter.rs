//! Builds a draft (a rough board for annealing to improve) by scattering objects over a maze. The
//! order, which is the user's description of the level, says which objects.
//!
//! This is for problems for which no [tour](super::tour) can be planned, usually because the
//! problem decides where the start or the exit is. Such a draft is rough, and leaves more work to
//! annealing.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::maze::maze;
use super::resolved::ResolvedOrder;
use super::{Random, Shape};
use crate::base::budget::Meter;
use crate::level::{Board, Cell, Features, Level, Pos};

/// Returns whether this module can draft levels for the order.
pub(super) fn supports(order: &ResolvedOrder) -> bool {
    let shape = &order.shape;
    let has_walls = shape
        .static_main_obstacle()
        .is_some_and(|obstacle| shape.allows(obstacle));
    let walks = shape.features().intersects(Features::WALK | Features::KING);
    let has_room_for_a_frame = shape.rows.min(shape.cols) > 2;
    shape.problem.is_some() && has_walls && walks && has_room_for_a_frame
}

/// Returns a draft, or `None` if the objects do not fit or `meter` reports that the user has
/// cancelled.
pub(super) fn draft(
    order: &ResolvedOrder,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Option<Level> {
    let shape = &order.shape;
    // If all floor on the border is an exit, the border must be mostly wall. It gets just one gap.
    let exits_by_border = shape.has_unwritten_exits() && shape.exit.is_none();
    let margin = usize::from(shape.border || exits_by_border);
    let mut board = maze(shape.rows, shape.cols, margin, random, meter).ok()?;
    if exits_by_border && !shape.border {
        let gap = Pos::new(0, random.random_range(1..shape.cols - 1));
        board[gap] = Cell::Floor;
    }

    if order.counts_climbs() {
        // The hero should have to climb, so some of the passages are blocked.
        board.paint_floor(|_| {
            if random.random_ratio(1, 4) {
                Cell::Wall
            } else {
                Cell::Floor
            }
        });
    }

    // The maze may have a wall in a corner that the problem reserves for the exit or the start.
    if let Some(exit) = shape.exit {
        board[exit] = Cell::Exit;
    }
    if let Some(start) = shape.start {
        board[start] = Cell::Hero;
    }

    scatter_objects(&mut board, shape, random)?;
    shape.level(&board)
}

/// Puts each kind of object on random floor, as often as its quota requires and at least once.
fn scatter_objects(board: &mut Board, shape: &Shape, random: &mut Random) -> Option<()> {
    let mut floor: Vec<_> = board
        .places_of(Cell::Floor)
        .filter(|&pos| shape.is_free(pos))
        .collect();
    floor.shuffle(random);

    for quota in &shape.quotas {
        // The walls of the maze are already the main obstacle.
        if quota.cell == shape.main_obstacle() {
            continue;
        }
        for _ in 0..quota.min().max(1) {
            board[floor.pop()?] = quota.cell;
        }
    }
    Some(())
}
