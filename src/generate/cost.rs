//! How far a board is from what was ordered, as a cost for the search to bring down.

use std::ops::RangeInclusive;

use super::recipe::Recipe;
use crate::analyze::{Mechanic, Probe, edit};
use crate::base::budget::Metered;
use crate::level::{Cell, Goal, Level};

/// The cost of being one move off, of a mechanic that does not matter, and of no solution.
pub(super) const MOVE: usize = 4;
const IDLE: usize = 4 * MOVE;
const UNSOLVABLE: usize = usize::MAX / 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cost {
    pub(super) total: usize,
    /// Whether some of it breaks the order. The rest is only wished for.
    pub(super) breaks_order: bool,
}

impl Cost {
    pub(super) const UNSOLVABLE: Self = Self { total: UNSOLVABLE, breaks_order: true };

    fn add(&mut self, cost: usize, breaks_order: bool) {
        self.total = self.total.saturating_add(cost).min(UNSOLVABLE - 1);
        self.breaks_order |= breaks_order;
    }
}

/// The cost of `level`, whose moves should be in `band`. Once it is over `most`, the dearer
/// questions go unasked.
pub(super) fn cost(
    probe: &mut Probe<'_>,
    recipe: &Recipe,
    band: &RangeInclusive<usize>,
    level: &Level,
    most: usize,
) -> Metered<Cost> {
    let Some(moves) = probe.moves(level)? else { return Ok(Cost::UNSOLVABLE) };
    let mut cost = Cost::default();
    let off = moves.abs_diff(moves.clamp(*band.start(), *band.end()));
    cost.add(off.saturating_mul(MOVE), !recipe.moves.contains(&moves));

    let can_matter = *band.end() >= recipe.fewest_possible(true);
    for &mechanic in recipe.mechanics.iter().rev().filter(|_| can_matter) {
        if cost.total > most {
            return Ok(cost);
        }
        if !probe.matters(level, moves, mechanic)? {
            cost.add(IDLE, recipe.named);
        }
        // A key that lies on the way matters, but is no puzzle: its door should cost moves.
        if let Mechanic::Key(letter) = mechanic
            && recipe.settings.goal != Goal::Keys
            && cost.total <= most
            && let Some(open) = edit::without(level, |_, cell| cell == Cell::Door(letter))
            && probe.moves(&open)? == Some(moves)
        {
            cost.add(IDLE, false);
        }
    }
    if recipe.unique && cost.total <= most {
        let routes = probe.routes(level)?;
        if routes > 1 {
            cost.add(MOVE * (1 + routes.ilog2() as usize), true);
        }
    }
    Ok(cost)
}
