//! Water and blocks, which depend on the turn number alone.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Layer, Map, Pos};

const NEVER: u32 = u32::MAX;

/// Where the water and the blocks are after any number of turns.
#[derive(Clone, Debug)]
pub(crate) struct World<'a> {
    map: &'a Map,
    /// For each cell, the turns after which it is wet. Empty on a dry map.
    wet_after: Vec<u32>,
    still_after: u32,
}

impl<'a> World<'a> {
    pub(crate) fn new(map: &'a Map, meter: &mut Meter<'_>) -> Metered<Self> {
        let still_after = narrow(map.falling_turns());
        let mut world = Self { map, wet_after: Vec::new(), still_after };
        if map.has(Layer::Water) {
            world.flood(meter)?;
        }
        Ok(world)
    }

    fn flood(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        let map = self.map;
        meter.fill(&mut self.wet_after, map.rows() * map.cols(), NEVER)?;
        let (mut front, mut next) = (Vec::new(), Vec::new());
        for source in map.plane(Layer::Water).cells() {
            self.wet_after[map.index(source)] = 0;
            meter.push(&mut front, source)?;
            meter.work(1)?;
        }
        let mut turn = 0;
        while !front.is_empty() {
            self.still_after = self.still_after.max(turn);
            turn += 1;
            for from in front.drain(..) {
                for to in from.neighbours() {
                    if map.contains(to)
                        && self.wet_after[map.index(to)] == NEVER
                        && matches!(map.ground(to), Cell::Floor | Cell::Key(_))
                    {
                        self.wet_after[map.index(to)] = turn;
                        meter.push(&mut next, to)?;
                    }
                }
                meter.work(1)?;
            }
            std::mem::swap(&mut front, &mut next);
        }
        meter.free(front);
        meter.free(next);
        Ok(())
    }

    /// The turns after which nothing changes any more.
    #[inline]
    pub(crate) fn still_after(&self) -> u32 {
        self.still_after
    }

    /// The turns after which `pos` is wet, if it ever is.
    #[inline]
    pub(crate) fn wet_after(&self, pos: Pos) -> Option<u32> {
        self.wet_after.get(self.map.index(pos)).copied().filter(|&turn| turn != NEVER)
    }

    #[inline]
    pub(crate) fn is_wet(&self, pos: Pos, turn: u32) -> bool {
        self.wet_after(pos).is_some_and(|wet_after| wet_after <= turn)
    }

    #[inline]
    pub(crate) fn has_block(&self, pos: Pos, turn: u32) -> bool {
        self.map.has_block(pos, turn as usize)
    }
}
