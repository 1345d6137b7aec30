//! Breadth first over positions, with the turn left out of them once the blocks are gone.
//!
//! Water only ever takes moves away, so a later visit to the same cells with the same keys is on
//! no shortest route. That makes a flood as cheap as a dry map. Every position of a layer is in
//! the same turn, so a [`Stepper`] keeps that for them all.

mod by_rules;
mod tray;

pub(crate) use by_rules::ByRules;
pub(crate) use tray::Tray;

use super::parents::Parents;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::rules::{Move, Route};

/// A game that is played turn by turn, on positions that are records of words. A record tells the
/// turn only while blocks are falling.
pub(crate) trait Stepper {
    fn start(&self) -> Vec<u32>;

    /// Passes on each move after which the game goes on, with its position. Returns a bit for each
    /// of [`Move::ALL`] that wins.
    fn expand(
        &mut self,
        from: &[u32],
        reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64>;

    fn next_turn(&mut self);

    /// Roughly the work of one [`expand`](Self::expand).
    fn cost(&self) -> usize;
}

#[derive(Debug, Default)]
pub(crate) struct Sweep {
    /// Numbered in the order found, so they are their own queue.
    positions: Interner,
    parents: Parents,
}

impl Sweep {
    pub(crate) fn solve(
        &mut self,
        game: &mut impl Stepper,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let mut from = game.start();
        self.positions.reset(from.len());
        self.positions.intern(&from, meter)?;
        self.parents.reset(meter)?;

        let mut layer = 0..1;
        for moves in 1..=most_moves {
            meter.no_shorter_than(moves);
            for id in layer.clone() {
                self.positions.copy(id, &mut from);
                let wins = game.expand(&from, |step, to| self.reach(to, (id, step), meter))?;
                if let Some(last) = ones(wins).next() {
                    return self.parents.route(id, Some(Move::ALL[last]), meter).map(Some);
                }
                meter.work(game.cost())?;
            }
            layer = layer.end..narrow(self.positions.len());
            if layer.is_empty() {
                break;
            }
            game.next_turn();
        }
        Ok(None)
    }

    #[inline(always)]
    fn reach(&mut self, to: &[u32], (id, step): (u32, Move), meter: &mut Meter<'_>) -> Metered<()> {
        let (_, is_new) = self.positions.intern(to, meter)?;
        if is_new { self.parents.push(id, step, meter) } else { Ok(()) }
    }

    /// A shortest route to a position that the last search reached.
    pub(crate) fn route_to(&mut self, record: &[u32], meter: &mut Meter<'_>) -> Metered<Route> {
        let (id, _) = self.positions.intern(record, meter)?;
        self.parents.route(id, None, meter)
    }
}
