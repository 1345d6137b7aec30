//! The fewest climbs that win, by 0-1 BFS: flood all the floor in reach, and then the walls beside it.

use crate::base::budget::{Meter, Metered};
use crate::level::{Features, Layer, Level};
use crate::rules::Move;

/// The features among which nothing but walls can stop the hero.
pub(crate) const SUPPORTED: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::GOAL_EXIT,
    Features::GOAL_STOP,
    Features::CLIMBS,
]);

/// `level` must have only [`SUPPORTED`] features.
pub(crate) fn least_climbs(level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
    let (map, held) = (level.map(), meter.memory());
    let (walls, exits, doors) = (
        map.plane(Layer::Wall),
        map.plane(Layer::Exit),
        map.plane(Layer::Door),
    );
    let mut seen = meter.filled(map.rows() * map.cols(), false)?;
    // The cells that take this many climbs, and one more.
    let mut stacks = [map.pieces().heroes().to_vec(), Vec::new()];
    let mut climbs = 0;
    let least = loop {
        let Some(from) = stacks[0].pop() else {
            stacks.swap(0, 1);
            climbs += 1;
            if stacks[0].is_empty() {
                break None;
            }
            continue;
        };
        if exits.contains(from) {
            break Some(climbs);
        }
        for to in Move::all_in(level.settings())
            .iter()
            .map(|step| step.step_from(from))
        {
            let is_open = map.contains(to) && !(map.has(Layer::Door) && doors.contains(to));
            if is_open && !std::mem::replace(&mut seen[map.index(to)], true) {
                meter.push(&mut stacks[usize::from(walls.contains(to))], to)?;
            }
        }
        meter.work(1)?;
    };
    meter.refund(meter.memory() - held);
    Ok(least)
}
