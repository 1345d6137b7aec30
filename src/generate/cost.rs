//! The cost function of annealing: how far a board is from what was ordered.

use std::ops::RangeInclusive;

use super::resolved::ResolvedOrder;
use crate::analyze::{Mechanic, Probe, edit};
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
    pub(super) const UNSOLVABLE: Self = Self { total: UNSOLVABLE, breaks_order: true };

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
    let Some(moves) = probe.moves(level)? else { return Ok(Cost::UNSOLVABLE) };
    let mut cost = Cost::default();
    let off = moves.abs_diff(moves.clamp(*band.start(), *band.end()));
    cost.add(off.saturating_mul(MOVE), !order.moves.contains(&moves));

    if order.counts_climbs() {
        let wanted = (level.rows() + level.cols()).div_ceil(8);
        cost.add(MOVE * wanted.saturating_sub(level.settings().climbs.into()), false);
    }

    let can_matter = *band.end() >= order.fewest_possible(true);
    for &mechanic in order.mechanics.iter().rev().filter(|_| can_matter) {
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
    Ok(cost)
}
