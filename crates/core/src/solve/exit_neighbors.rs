//! Exit neighbours: the cells from which one step wins, into an exit or off the edge.

use crate::base::budget::{Meter, Metered};
use crate::level::{Goal, Layer, Level, Motion, Pos};
use crate::rules::Move;

/// The moves that lead to another cell, of a level without tilts or a count of jumps.
#[inline]
pub(super) fn steps(level: &Level) -> &'static [Move] {
    use Move::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    match level.settings().motion {
        Motion::Walk | Motion::Tilt => &Move::STRAIGHT,
        Motion::King => &[Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight],
        Motion::Knight => &Move::KNIGHT[1..],
    }
}

/// Visits every exit neighbour that is not a wall or an exit, some more than once.
#[inline]
pub(super) fn for_each_exit_neighbor(
    level: &Level,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(Pos, &mut Meter<'_>) -> Metered<()>,
) -> Metered<()> {
    let map = level.map();
    let visit_if_open = |pos: Pos| {
        let is_in = |layer: Layer| map.plane(layer).contains(pos);
        if map.contains(pos) && !is_in(Layer::Wall) && !is_in(Layer::Exit) {
            visit(pos, meter)?;
        }
        meter.work(1)
    };
    match level.settings().goal {
        Goal::Flood => unreachable!("the allow-list leaves it out"),
        Goal::Exit | Goal::Stop => {
            let around = |exit| steps(level).iter().map(move |step| step.step_from(exit));
            map.cells_of(Layer::Exit)
                .flat_map(around)
                .try_for_each(visit_if_open)
        }
        Goal::Edge => {
            let (rows, cols) = (map.rows(), map.cols());
            let ends = (0..cols).flat_map(|col| [Pos::new(0, col), Pos::new(rows - 1, col)]);
            let sides = (0..rows).flat_map(|row| [Pos::new(row, 0), Pos::new(row, cols - 1)]);
            ends.chain(sides).try_for_each(visit_if_open)
        }
        Goal::Keys => Ok(()),
    }
}

/// The step that wins from an exit neighbour.
#[inline]
pub(super) fn exit_move(level: &Level, exit_neighbor: Pos) -> Move {
    let map = level.map();
    let wins = |to: Pos| match level.settings().goal {
        Goal::Flood => unreachable!("the allow-list leaves it out"),
        Goal::Edge => !map.contains(to),
        Goal::Exit | Goal::Keys | Goal::Stop => {
            map.contains(to) && map.plane(Layer::Exit).contains(to)
        }
    };
    let step = steps(level)
        .iter()
        .find(|step| wins(step.step_from(exit_neighbor)));
    *step.expect("an exit neighbour has a winning step")
}
