//! When the water reaches each cell, and when the world stops changing. Water and blocks depend on
//! the turn number alone.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, Layer, Level, Pos};

const NEVER: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct World {
    cols: usize,
    /// For each cell, the turns after which it is wet. Empty on a dry map.
    wet_after: Vec<u32>,
    still_after: u32,
    /// Where the goal is a flood, the turns after which no floor is dry, if that happens.
    pub(crate) all_wet_after: Option<u32>,
}

impl World {
    pub(crate) fn new(level: &Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let mut world = Self::dry(level);
        if level.map().has(Layer::Water) {
            let before = meter.memory();
            world
                .flood(level, meter)
                .inspect_err(|_| meter.refund(meter.memory() - before))?;
        }
        Ok(world)
    }

    /// The world of `level` if it had no water.
    pub(crate) fn dry(level: &Level) -> Self {
        let still_after = narrow(level.map().falling_turns());
        Self {
            cols: level.cols(),
            wet_after: Vec::new(),
            still_after,
            all_wet_after: None,
        }
    }

    pub(crate) fn free(self, meter: &mut Meter<'_>) {
        meter.free(self.wet_after);
    }

    /// A BFS from every source of water at once.
    fn flood(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        let can_flood = |pos| match map.ground(pos) {
            Cell::Exit => level.settings().goal == Goal::Stop,
            ground => matches!(ground, Cell::Floor | Cell::Key(_)),
        };
        meter.work(map.rows() * map.cols() / 16)?;
        meter.fill(&mut self.wet_after, map.rows() * map.cols(), NEVER)?;
        let (mut frontier, mut next) = (Vec::new(), Vec::new());
        for source in map.plane(Layer::Water).cells() {
            self.wet_after[map.index(source)] = 0;
            meter.push(&mut frontier, source)?;
            meter.work(1)?;
        }
        let (mut turn, mut wet) = (0, 0);
        while !frontier.is_empty() {
            self.still_after = self.still_after.max(turn);
            (turn, wet) = (turn + 1, wet + frontier.len());
            for from in frontier.drain(..) {
                for to in from.neighbours() {
                    if map.contains(to) && self.wet_after[map.index(to)] == NEVER && can_flood(to) {
                        self.wet_after[map.index(to)] = turn;
                        meter.push(&mut next, to)?;
                    }
                }
                meter.work(1)?;
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        if level.settings().goal == Goal::Flood
            && wet + map.plane(Layer::Wall).count() == self.wet_after.len()
        {
            self.all_wet_after = Some(turn - 1);
        }
        meter.free(frontier);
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
    pub fn wet_after(&self, pos: Pos) -> Option<u32> {
        self.wet_after
            .get(pos.row() * self.cols + pos.col())
            .copied()
            .filter(|&turn| turn != NEVER)
    }

    #[inline]
    pub(crate) fn is_wet(&self, pos: Pos, turn: u32) -> bool {
        self.wet_after(pos)
            .is_some_and(|wet_after| wet_after <= turn)
    }

    /// The wet cells of one word of a row, as in a bit plane. The map must have water.
    pub(super) fn wet_word(&self, row: usize, word: usize, turn: u32) -> u64 {
        let cells = self.wet_after[row * self.cols..][..self.cols][64 * word..]
            .iter()
            .take(64);
        cells.rfold(0, |wet, &wet_after| wet << 1 | u64::from(wet_after <= turn))
    }
}
