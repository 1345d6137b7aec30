//! The cost function of annealing: how far a board is from what was ordered.

use std::ops::RangeInclusive;

use super::resolved::ResolvedOrder;
use crate::analyze::{Mechanic, Probe, can_always_step_back, edit};
use crate::base::budget::Metered;
use crate::level::{Cell, Level};

/// The cost of being one move off, of a mechanic that does not matter, and of no solution.
pub(super) const MOVE: usize = 4;
const UNUSED: usize = 4 * MOVE;
const UNSOLVABLE: usize = 1 << 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cost {
    pub(super) total: usize,
    /// Whether the board breaks a requirement of the order, and not only a preference.
    pub(super) breaks_order: bool,
}

impl Cost {
    pub(super) const UNSOLVABLE: Self = Self {
        total: UNSOLVABLE,
        breaks_order: true,
    };

    fn add(&mut self, cost: usize, breaks_order: bool) {
        self.total = self.total.saturating_add(cost).min(UNSOLVABLE - 1);
        self.breaks_order |= breaks_order;
    }
}

/// The cost of `level`, whose moves should be in `band`. Once it is over `most`, the more
/// expensive terms are skipped.
pub(super) fn cost(
    probe: &mut Probe<'_>,
    order: &ResolvedOrder,
    band: &RangeInclusive<usize>,
    level: &Level,
    most: usize,
) -> Metered<Cost> {
    let Some(moves) = probe.moves(level)? else {
        return Ok(Cost::UNSOLVABLE);
    };
    let off = outside(moves, band).saturating_mul(MOVE);
    let mut cost = match most.checked_sub(off) {
        Some(most) if *band.end() >= order.fewest_possible(true) => {
            cost_at(probe, order, level, moves, most)?
        }
        Some(most) => cost_at(probe, &order.without_mechanics(), level, moves, most)?,
        None => Cost::default(),
    };
    cost.add(off, !order.moves.contains(&moves));
    Ok(cost)
}

/// As [`cost`], of all but the length of a level that takes so many `moves`.
pub(super) fn cost_at(
    probe: &mut Probe<'_>,
    order: &ResolvedOrder,
    level: &Level,
    moves: usize,
    most: usize,
) -> Metered<Cost> {
    let mut cost = Cost::default();
    if order.counts_climbs() {
        let wanted = (level.rows() + level.cols()).div_ceil(8);
        cost.add(
            MOVE * wanted.saturating_sub(level.settings().climbs.into()),
            false,
        );
    }

    for &mechanic in order.mechanics.iter().rev() {
        if cost.total > most {
            return Ok(cost);
        }
        if !probe.matters(level, moves, mechanic)? {
            cost.add(UNUSED, order.named);
        }
        // A key that lies on the way matters, but is no puzzle: its door should cost moves.
        if let Mechanic::Key(letter) = mechanic
            && !order.collects_keys()
            && order.shape.filler() != Cell::Door(letter)
            && cost.total <= most
            && let Some(open) = edit::without(level, |_, cell| cell == Cell::Door(letter))
            && probe.moves(&open)? == Some(moves)
        {
            cost.add(UNUSED, false);
        }
    }
    if order.unique && cost.total <= most {
        let routes = probe.routes(level)?;
        if routes > 1 {
            cost.add(MOVE * (1 + routes.ilog2() as usize), true);
        }
    }
    if let Some(wanted) = order.slack.as_ref().filter(|_| cost.total <= most) {
        let enough = wanted.end().saturating_add(8);
        let off = outside(
            probe.slack_up_to(level, enough)?.unwrap_or(usize::MAX),
            wanted,
        );
        cost.add(off.min(enough).saturating_mul(MOVE), off > 0);
    }
    if order.has_no_dead_ends && cost.total <= most {
        let doomed = doomed(level, probe)?;
        cost.add(MOVE * (4 * doomed.min(1 << 20)).isqrt(), doomed > 0);
    }
    Ok(cost)
}

/// How far `number` is from `range`.
pub(super) fn outside(number: usize, range: &RangeInclusive<usize>) -> usize {
    number.abs_diff(number.clamp(*range.start(), *range.end()))
}

/// The doomed positions of a level that can be won.
pub(super) fn doomed(level: &Level, probe: &mut Probe<'_>) -> Metered<usize> {
    if can_always_step_back(level) {
        Ok(0)
    } else {
        Ok(probe.survey(level)?.doomed())
    }
}
