//! Exit neighbours: the cells from which one step wins, by entering an exit or by leaving the map.
//!
//! Several engines treat exits as solid, search for the nearest exit neighbour, and then append the
//! winning step. That lets them handle the goals `exit` and `edge` in the same way.

use crate::base::budget::{Meter, Metered};
use crate::level::{Goal, Layer, Level, Motion, Pos};
use crate::rules::Move;

/// Returns the moves of the level's motion, except waiting. The result is meant for levels that
/// have neither the motion `tilt` nor a limited number of jumps.
#[inline]
pub(super) fn steps(level: &Level) -> &'static [Move] {
    use Move::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    match level.settings().motion {
        Motion::Walk | Motion::Tilt => &Move::STRAIGHT,
        Motion::King => &[Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight],
        // The knight's first move is the wait.
        Motion::Knight => &Move::KNIGHT[1..],
    }
}

/// Calls `visit` for every exit neighbour that is not itself a wall or an exit. It may be called
/// more than once for the same cell.
#[inline]
pub(super) fn for_each_exit_neighbour(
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
        Goal::Exit | Goal::Stop => {
            let cells_around = |exit| steps(level).iter().map(move |step| step.step_from(exit));
            map.cells_of(Layer::Exit)
                .flat_map(cells_around)
                .try_for_each(visit_if_open)
        }
        Goal::Edge => {
            let rows = map.rows();
            let cols = map.cols();
            let top_and_bottom =
                (0..cols).flat_map(|col| [Pos::new(0, col), Pos::new(rows - 1, col)]);
            let sides = (0..rows).flat_map(|row| [Pos::new(row, 0), Pos::new(row, cols - 1)]);
            top_and_bottom.chain(sides).try_for_each(visit_if_open)
        }
        // This goal is won by picking up a key, so there is no exit.
        Goal::Keys => Ok(()),
        Goal::Flood => unreachable!("the allow-list leaves it out"),
    }
}

/// Returns the step that wins from `exit_neighbour`.
#[inline]
pub(super) fn exit_move(level: &Level, exit_neighbour: Pos) -> Move {
    let map = level.map();
    let wins_at = |to: Pos| match level.settings().goal {
        Goal::Edge => !map.contains(to),
        Goal::Exit | Goal::Keys | Goal::Stop => {
            map.contains(to) && map.plane(Layer::Exit).contains(to)
        }
        Goal::Flood => unreachable!("the allow-list leaves it out"),
    };
    let step = steps(level)
        .iter()
        .find(|step| wins_at(step.step_from(exit_neighbour)));
    *step.expect("an exit neighbour has a winning step")
}
