//! The cost function for annealing, which measures how far a board is from the order (the user's
//! description of the level).
//!
//! The cost is a sum of terms. Some terms are *requirements*, which a finished level must meet.
//! Others are only *preferences*, such as the level's *band*: the part of the range of moves that
//! this level of the batch aims for. Where it can, a term grows with the distance from its target,
//! so that annealing has a slope to follow.
//!
//! Most terms need a search, and most boards are rejected. So each function takes the highest cost
//! that would be accepted, and skips the remaining terms once the sum is above it.

use std::ops::RangeInclusive;

use super::resolved::ResolvedOrder;
use crate::analyze::{Mechanic, Probe, can_always_step_back, edit};
use crate::base::budget::Metered;
use crate::level::{Cell, Letter, Level};

/// The cost of being one move too long or too short. Most other costs are multiples of it.
pub(super) const MOVE: usize = 4;
/// The cost of a mechanic that does not matter.
const UNUSED_MECHANIC: usize = 4 * MOVE;

/// Slack is measured up to this many turns beyond the ordered range. More slack costs no more.
const SLACK_MARGIN: usize = 8;
/// Doomed positions (from which the player can no longer win) are counted only up to this number.
const MAX_COUNTED_DOOMED: usize = 1 << 20;

/// The distance of a board from the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cost {
    pub(super) total: usize,
    /// Whether the board breaks a requirement of the order, and not only a preference.
    pub(super) breaks_order: bool,
}

impl Cost {
    /// The cost of a board that cannot be won. Every board that can be won costs less.
    pub(super) const UNSOLVABLE: Self = Self {
        total: 1 << 30,
        breaks_order: true,
    };

    /// Adds the cost of a preference that the board misses.
    fn add(&mut self, cost: usize) {
        let total = self.total.saturating_add(cost);
        self.total = total.min(Self::UNSOLVABLE.total - 1);
    }

    /// Adds the cost of a requirement that the board breaks.
    fn add_broken(&mut self, cost: usize) {
        self.add(cost);
        self.breaks_order = true;
    }
}

/// Returns the cost of `level`, whose number of moves should be in `band`.
pub(super) fn of_board(
    probe: &mut Probe<'_>,
    order: &ResolvedOrder,
    band: &RangeInclusive<usize>,
    level: &Level,
    max_cost: usize,
) -> Metered<Cost> {
    let Some(moves) = probe.moves(level)? else {
        return Ok(Cost::UNSOLVABLE);
    };
    let length_cost = distance_to(band, moves).saturating_mul(MOVE);

    // If the length alone costs too much, the other terms are skipped. If the band is too short for
    // the mechanics to matter, they are left out of the cost.
    let mut cost = match max_cost.checked_sub(length_cost) {
        Some(left) if order.mechanics_can_matter_in(*band.end()) => {
            without_length_term(probe, order, level, moves, left)?
        }
        Some(left) => without_length_term(probe, &order.without_mechanics(), level, moves, left)?,
        None => Cost::default(),
    };
    if order.moves.contains(&moves) {
        cost.add(length_cost);
    } else {
        cost.add_broken(length_cost);
    }
    Ok(cost)
}

/// Returns the sum of all the terms except the one for the number of moves. `level` must take this
/// many `moves` to win.
pub(super) fn without_length_term(
    probe: &mut Probe<'_>,
    order: &ResolvedOrder,
    level: &Level,
    moves: usize,
    max_cost: usize,
) -> Metered<Cost> {
    let mut cost = Cost::default();
    if order.counts_climbs() {
        // The problem's answer is the number of climbs, and an answer near 0 would be dull. We want
        // one climb for every eight rows and columns together.
        let wanted = (level.rows() + level.cols()).div_ceil(8);
        let lacking = wanted.saturating_sub(level.settings().climbs.into());
        cost.add(MOVE * lacking);
    }

    for &mechanic in order.mechanics.iter().rev() {
        if cost.total > max_cost {
            return Ok(cost);
        }
        if !probe.matters(level, moves, mechanic)? {
            cost.add(UNUSED_MECHANIC);
            cost.breaks_order |= order.requires_mechanics;
        }
        if let Mechanic::Key(letter) = mechanic
            && cost.total <= max_cost
            && has_trivial_door(probe, order, level, moves, letter)?
        {
            cost.add(UNUSED_MECHANIC);
        }
    }

    if order.unique && cost.total <= max_cost {
        let routes = probe.count_routes(level)?;
        if routes > 1 {
            // Two routes cost two moves, and each doubling of their number costs one more.
            cost.add_broken(MOVE * (1 + routes.ilog2() as usize));
        }
    }

    if let Some(wanted) = &order.slack
        && cost.total <= max_cost
    {
        let enough = wanted.end().saturating_add(SLACK_MARGIN);
        let slack = probe.slack_up_to(level, enough)?.unwrap_or(usize::MAX);
        let turns_off = distance_to(wanted, slack);
        if turns_off > 0 {
            cost.add_broken(turns_off.min(enough).saturating_mul(MOVE));
        }
    }

    if order.forbids_dead_ends && cost.total <= max_cost {
        let doomed = doomed_positions(level, probe)?;
        if doomed > 0 {
            // One doomed position costs two moves, and each further one costs less.
            cost.add_broken(MOVE * (4 * doomed.min(MAX_COUNTED_DOOMED)).isqrt());
        }
    }
    Ok(cost)
}

/// Returns whether the door with this `letter` should cost the player moves, but costs none.
///
/// That happens when its key lies on the way. Such a key still matters, but it is not a puzzle.
fn has_trivial_door(
    probe: &mut Probe<'_>,
    order: &ResolvedOrder,
    level: &Level,
    moves: usize,
    letter: Letter,
) -> Metered<bool> {
    let door = Cell::Door(letter);
    // If the goal needs every key, the key is worth fetching anyway. If doors of this letter are
    // the problem's walls, they are not a single lock.
    if order.collects_keys() || order.shape.main_obstacle() == door {
        return Ok(false);
    }
    let Some(without_door) = edit::without(level, |_, cell| cell == door) else {
        return Ok(false);
    };
    Ok(probe.moves(&without_door)? == Some(moves))
}

/// Returns how far `number` is outside `range`, or 0 if it is inside.
pub(super) fn distance_to(range: &RangeInclusive<usize>, number: usize) -> usize {
    number.abs_diff(number.clamp(*range.start(), *range.end()))
}

/// Counts the doomed positions of a level that can be won.
pub(super) fn doomed_positions(level: &Level, probe: &mut Probe<'_>) -> Metered<usize> {
    if can_always_step_back(level) {
        Ok(0)
    } else {
        Ok(probe.survey(level)?.doomed())
    }
}
