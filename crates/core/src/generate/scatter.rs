//! Drafts a problem's board where no tour can be planned, as its start or its exit is not ours to
//! choose: a maze, with what the order needs scattered over it.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::maze::maze;
use super::resolved::ResolvedOrder;
use super::{Random, tour};
use crate::base::budget::Meter;
use crate::level::{Cell, Features, Level, Pos};

pub(super) fn supports(order: &ResolvedOrder) -> bool {
    let shape = &order.shape;
    let has_walls = shape.filler() != Cell::Block && shape.count(shape.filler()).is_some();
    let walks = shape.features().intersects(Features::WALK | Features::KING);
    shape.problem.is_some()
        && has_walls
        && walks
        && shape.rows.min(shape.cols) > 2
        && !tour::supports(order)
}

pub(super) fn draft(
    order: &ResolvedOrder,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Option<Level> {
    let shape = &order.shape;
    // Exits on the border would be everywhere, unless that is mostly wall.
    let is_framed = shape.border || (shape.has_unwritten_exits() && shape.exit.is_none());
    let mut board = maze((shape.rows, shape.cols), is_framed.into(), random, meter).ok()?;
    if is_framed && !shape.border {
        board[Pos::new(0, random.random_range(1..shape.cols - 1))] = Cell::Floor;
    }
    if order.counts_climbs() {
        board.fill(|_| {
            if random.random_ratio(1, 4) {
                Cell::Wall
            } else {
                Cell::Floor
            }
        });
    }
    // The maze may have a wall in a corner that the problem keeps for the start or the exit.
    for (corner, cell) in [(shape.exit, Cell::Exit), (shape.start, Cell::Hero)] {
        if let Some(corner) = corner {
            board[corner] = cell;
        }
    }
    let mut floor: Vec<_> = board
        .places_of(Cell::Floor)
        .filter(|&at| shape.fixed(at).is_none())
        .collect();
    floor.shuffle(random);
    for quota in shape
        .quotas
        .iter()
        .filter(|quota| quota.cell != shape.filler())
    {
        for _ in 0..*quota.count.start().max(&1) {
            board[floor.pop()?] = quota.cell;
        }
    }
    shape.level(&board)
}
