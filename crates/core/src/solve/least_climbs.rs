//! Finds the smallest number of climbs with which a level can be won, ignoring the number of moves.
//!
//! This is a shortest path problem in which entering a wall costs 1 and entering floor costs 0, so
//! a 0-1 breadth-first search solves it. The search visits every cell that needs no climb, then
//! every cell that needs one climb, and so on. The first exit that it visits gives the answer.

use crate::base::budget::{Meter, Metered};
use crate::level::{Features, Layer, Level};
use crate::rules::Move;

/// The features that [`least_climbs`] supports. With these features, the obstacles never change
/// during a game.
pub(crate) const SUPPORTED: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::GOAL_EXIT,
    Features::GOAL_STOP,
    Features::CLIMBS,
]);

/// Returns the smallest number of climbs that leads to an exit, or `None` if no number is enough.
/// `level` must have only [`SUPPORTED`] features.
pub(crate) fn least_climbs(level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
    let memory_before = meter.memory();
    let least = search(level, meter)?;
    meter.refund(meter.memory() - memory_before);
    Ok(least)
}

/// Runs the 0-1 BFS. The caller refunds the memory of its buffers.
#[inline]
fn search(level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
    let map = level.map();
    let walls = map.plane(Layer::Wall);
    let exits = map.plane(Layer::Exit);
    let doors = map.plane(Layer::Door);
    let mut seen = meter.filled(map.rows() * map.cols(), false)?;

    // The first stack holds cells that need `climbs` climbs, and the second those that need one
    // more.
    let mut stacks = [map.pieces().heroes().to_vec(), Vec::new()];
    let mut climbs = 0;
    while !stacks[0].is_empty() {
        while let Some(from) = stacks[0].pop() {
            if exits.contains(from) {
                return Ok(Some(climbs));
            }
            for step in Move::all_in(level.settings()) {
                let to = step.step_from(from);
                // A supported level has no useful keys, so its doors never open.
                if !map.contains(to) || (map.has(Layer::Door) && doors.contains(to)) {
                    continue;
                }
                let was_seen = std::mem::replace(&mut seen[map.index(to)], true);
                if !was_seen {
                    // Indexing by the cost avoids a branch that the CPU could not predict.
                    let cost = usize::from(walls.contains(to));
                    meter.push(&mut stacks[cost], to)?;
                }
            }
            meter.work(1)?;
        }
        stacks.swap(0, 1);
        climbs += 1;
    }
    Ok(None)
}
