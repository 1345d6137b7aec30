//! Finds the fewest climbs with which a level can be won.
//!
//! On a simple level, one search in [`least_climbs`] gives the answer. Any other level is solved
//! repeatedly with different numbers of climbs. More climbs never make a level harder, so an
//! *exponential search* works: it doubles the climbs until the level can be won, and then does a
//! binary search.

use super::{Probe, has_choices};
use crate::base::budget::Metered;
use crate::level::{Cell, Features, Layer, Level};
use crate::solve::least_climbs;

/// A level with more cells than this is not copied by `is_unsolvable_when_cleared`, because that
/// copy does not count against the memory budget.
const MAX_CLEARED_CELLS: usize = 1 << 22;

/// A level that has only these features is solved again without its walls, water and blocks, to see
/// whether those are the reason why it is unsolvable.
const CLEARABLE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

impl Probe<'_> {
    /// Returns the fewest climbs with which the level can be won. It is `None` if no number is
    /// enough, or if the level's settings do not allow climbs. `is_solvable` must say whether the
    /// level can be won with its own number of climbs.
    pub(in crate::analyze) fn least_climbs(
        &mut self,
        level: &Level,
        is_solvable: bool,
    ) -> Metered<Option<usize>> {
        let settings = level.settings();
        if settings.with_climbs(1).validate().is_err() {
            return Ok(None);
        }
        if !has_choices(level) {
            return Ok(is_solvable.then_some(0));
        }
        if level.has_only(least_climbs::SUPPORTED) {
            // A level cannot have more climbs than fit in a `u16`.
            let least = least_climbs::least_climbs(level, &mut self.meter())?;
            return Ok(least.filter(|&least| u16::try_from(least).is_ok()));
        }
        if is_solvable {
            return self.bisect_climbs(level, 0, settings.climbs).map(Some);
        }
        if self.is_unsolvable_when_cleared(level)? {
            return Ok(None);
        }

        let max_useful = max_useful_climbs(level);
        let mut too_few = settings.climbs;
        while too_few < max_useful {
            let climbs = too_few.saturating_mul(2).clamp(1, max_useful);
            if self.wins_with_climbs(level, climbs)? {
                return self.bisect_climbs(level, too_few, climbs).map(Some);
            }
            too_few = climbs;
        }
        Ok(None)
    }

    /// Finds the fewest climbs that win by binary search. Any number below `low` must lose, and
    /// `high` must win.
    fn bisect_climbs(&mut self, level: &Level, mut low: u16, mut high: u16) -> Metered<usize> {
        while low < high {
            let climbs = low.midpoint(high);
            if self.wins_with_climbs(level, climbs)? {
                high = climbs;
            } else {
                low = climbs + 1;
            }
        }
        Ok(usize::from(high))
    }

    fn wins_with_climbs(&mut self, level: &Level, climbs: u16) -> Metered<bool> {
        let moves = self.moves_with_settings(level, level.settings().with_climbs(climbs))?;
        Ok(moves.is_some())
    }

    /// Returns true if the level is known to be unsolvable even with floor in place of all its
    /// walls, water and blocks. No number of climbs can help then.
    fn is_unsolvable_when_cleared(&mut self, level: &Level) -> Metered<bool> {
        if level.rows() * level.cols() > MAX_CLEARED_CELLS || !level.has_only(CLEARABLE) {
            return Ok(false);
        }

        let clear = |cell| match cell {
            Cell::Wall | Cell::Water | Cell::Block => Cell::Floor,
            _ => cell,
        };
        let cells: Vec<_> = level.cells().map(clear).collect();
        let settings = level.settings().with_climbs(0);
        let Ok(cleared) = Level::from_cells(level.cols(), &cells, settings) else {
            return Ok(false);
        };
        Ok(self.moves(&cleared)?.is_none())
    }
}

/// Returns a number of climbs beyond which more do not help. The hero may need one climb in each
/// turn while blocks fall. After that, it never has to climb the same wall twice with the same
/// keys.
fn max_useful_climbs(level: &Level) -> u16 {
    let map = level.map();
    let walls = map.plane(Layer::Wall).count();
    let key_sets_on_route = map.keys().len() + 1;
    let climbs = walls
        .saturating_mul(key_sets_on_route)
        .saturating_add(map.falling_turns());
    u16::try_from(climbs).unwrap_or(u16::MAX)
}
