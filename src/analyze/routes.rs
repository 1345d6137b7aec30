//! Counts the shortest routes, breadth first: the ways to a position are the sum of the ways to
//! those just before it.
//!
//! Water only ever takes moves away, so once the blocks are gone, a later visit to the same cells
//! with the same keys is on no shortest route. That makes a flood as cheap as a dry map.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Level, MAX_PIECES};
use crate::rules::{Move, Position, Rules, Status};

/// Counts stop here, at the last integer that every reader of JSON holds exactly.
pub(crate) const MOST_ROUTES: u64 = (1 << 53) - 1;

/// Buffers up to this many bytes are kept for the next count, outside any budget.
const KEPT: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct RouteCounter {
    positions: Interner,
    ways: Vec<u64>,
}

impl RouteCounter {
    pub(super) fn count(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<u64> {
        let count = Rules::new(level, meter).and_then(|rules| self.search(&rules, meter));
        if self.ways.capacity() * size_of::<u64>() > KEPT {
            *self = Self::default();
        }
        count
    }

    fn search(&mut self, rules: &Rules<'_>, meter: &mut Meter<'_>) -> Metered<u64> {
        let level = rules.level;
        let blocks_gone = level.blocks().next().map_or(0, |top| narrow(level.rows() - top.row()));
        let record = &mut [0; MAX_PIECES + 2][..Position::record_len(level)];
        self.positions.reset(record.len());
        Position::start(level).pack(record);
        self.positions.intern(record, meter)?;
        meter.fill(&mut self.ways, 1, 1)?;

        let (mut layer, mut turn, mut wins) = (0..1, 0, 0);
        for _move in 0..level.settings().most_moves() {
            for id in layer.clone() {
                let from = Position { turn, ..Position::unpack(self.positions.get(id), level) };
                let ways = self.ways[id as usize];
                for &step in
                    rules.moves().iter().filter(|&&s| s != Move::Wait || turn < blocks_gone)
                {
                    let mut to = from;
                    match rules.turn(&mut to, step) {
                        Ok(Status::Won) => wins = MOST_ROUTES.min(wins + ways),
                        Ok(Status::Playing) if wins == 0 => {
                            to.turn = to.turn.min(blocks_gone);
                            to.pack(record);
                            let (to, is_new) = self.positions.intern(record, meter)?;
                            if is_new {
                                meter.push(&mut self.ways, ways)?;
                            } else if to >= layer.end {
                                let sum = &mut self.ways[to as usize];
                                *sum = MOST_ROUTES.min(*sum + ways);
                            }
                        }
                        _ => {}
                    }
                }
                meter.work(rules.turn_cost())?;
            }
            layer = layer.end..narrow(self.positions.len());
            turn = rules.world.still_after().min(turn + 1);
            if wins > 0 || layer.is_empty() {
                break;
            }
        }
        Ok(wins)
    }
}
