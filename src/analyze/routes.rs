//! Counts the shortest routes, breadth first: the ways to a position are the sum of the ways to
//! those just before it.
//!
//! Water only ever takes moves away, so once the blocks are gone, a later visit to the same cells
//! with the same keys is on no shortest route. That makes a flood as cheap as a dry map.

use super::tray::Tray;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Level, MAX_PIECES};
use crate::rules::{Move, Position, Rules, Status};

/// Counts stop here, at the last integer that every reader of JSON holds exactly.
pub(crate) const MOST_ROUTES: u64 = (1 << 53) - 1;

/// Buffers for up to so many positions are kept for the next count, outside any budget.
const KEPT: usize = 1 << 14;

/// The fewest moves that win, and how many routes take just so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortest {
    pub(super) moves: usize,
    pub(super) routes: u64,
}

/// A game that is played turn by turn, on positions that are records of words. A record tells the
/// turn only while blocks are falling.
pub(super) trait Turns {
    fn start(&self) -> Vec<u32>;

    /// Passes on each position that a move leads to, and returns how many moves win.
    fn expand(&mut self, from: &[u32], reach: impl FnMut(&[u32]) -> Metered<()>) -> Metered<u64>;

    fn next_turn(&mut self);

    /// Roughly the work of one [`expand`](Self::expand).
    fn cost(&self) -> usize;
}

#[derive(Debug, Default)]
pub(super) struct RouteCounter {
    positions: Interner,
    ways: Vec<u64>,
}

impl RouteCounter {
    pub(super) fn count(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Shortest>> {
        let most_moves = level.settings().most_moves();
        let shortest = match Tray::new(level) {
            Some(tray) => self.search(tray, most_moves, meter),
            None => self.search(ByTheRules::new(level, meter)?, most_moves, meter),
        };
        if self.ways.capacity() > KEPT {
            *self = Self::default();
        }
        shortest
    }

    fn search(
        &mut self,
        mut game: impl Turns,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Shortest>> {
        let mut from = game.start();
        self.positions.reset(from.len());
        self.positions.intern(&from, meter)?;
        meter.fill(&mut self.ways, 1, 1)?;

        let (mut layer, mut routes) = (0..1, 0);
        for moves in 1..=most_moves {
            for id in layer.clone() {
                from.iter_mut().zip(self.positions.get(id)).for_each(|(word, &own)| *word = own);
                let ways = self.ways[id as usize];
                let wins = game.expand(&from, |to| {
                    if routes == 0 { self.add(to, ways, layer.end, meter) } else { Ok(()) }
                })?;
                routes = MOST_ROUTES.min(routes + wins * ways);
                meter.work(game.cost())?;
            }
            layer = layer.end..narrow(self.positions.len());
            if routes > 0 || layer.is_empty() {
                return Ok((routes > 0).then_some(Shortest { moves, routes }));
            }
            game.next_turn();
        }
        Ok(None)
    }

    /// Adds `ways` to a position, unless it came before the layer that begins at `layer`.
    #[inline(always)]
    fn add(&mut self, to: &[u32], ways: u64, layer: u32, meter: &mut Meter<'_>) -> Metered<()> {
        let (id, is_new) = self.positions.intern(to, meter)?;
        if is_new {
            meter.push(&mut self.ways, ways)?;
        } else if id >= layer {
            self.ways[id as usize] = MOST_ROUTES.min(self.ways[id as usize] + ways);
        }
        Ok(())
    }
}

/// Any level.
struct ByTheRules<'a> {
    rules: Rules<'a>,
    turn: u32,
    blocks_gone: u32,
}

impl<'a> ByTheRules<'a> {
    fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let blocks_gone = level.blocks().next().map_or(0, |top| narrow(level.rows() - top.row()));
        Ok(Self { rules: Rules::new(level, meter)?, turn: 0, blocks_gone })
    }
}

impl Turns for ByTheRules<'_> {
    fn start(&self) -> Vec<u32> {
        let mut record = vec![0; Position::record_len(self.rules.level)];
        Position::start(self.rules.level).pack(&mut record);
        record
    }

    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(&[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let record = &mut [0; MAX_PIECES + 2][..from.len()];
        let from = Position { turn: self.turn, ..Position::unpack(from, self.rules.level) };
        let mut wins = 0;
        for &step in self
            .rules
            .moves()
            .iter()
            .filter(|&&step| step != Move::Wait || self.turn < self.blocks_gone)
        {
            let mut to = from;
            match self.rules.turn(&mut to, step) {
                Ok(Status::Won) => wins += 1,
                Ok(Status::Playing) => {
                    to.turn = to.turn.min(self.blocks_gone);
                    to.pack(record);
                    reach(record)?;
                }
                Ok(Status::Lost(_)) | Err(_) => {}
            }
        }
        Ok(wins)
    }

    fn next_turn(&mut self) {
        self.turn = self.rules.world.still_after().min(self.turn + 1);
    }

    fn cost(&self) -> usize {
        self.rules.turn_cost()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{ANY, Board, Shape, random};
    use crate::level::{Cell, Goal, Motion, Settings};

    #[test]
    fn the_tray_counts_as_the_rules_do() {
        let (mut counter, meter) = (RouteCounter::default(), &mut Meter::unlimited());
        let (random, mut solvable) = (&mut random(1, 0), 0);
        let sizes = [(1, 12), (12, 1), (2, 63), (63, 2), (5, 5), (8, 8), (9, 14), (11, 11)];
        for (rows, cols) in sizes.into_iter().cycle().take(1200) {
            let mut shape = Shape::new(rows, cols, Settings::new(Motion::Tilt, Goal::Exit));
            for cell in "#&~*aAzZ".chars().filter_map(Cell::from_symbol) {
                shape = shape.with(cell, ANY);
            }
            let shape = shape.with(Cell::Hero, 1..=2).with(Cell::Exit, 2..=3);
            let level = Board::random(&shape, random).unwrap().level();
            let plain = counter.search(ByTheRules::new(&level, meter).unwrap(), 12, meter).unwrap();
            assert_eq!(counter.search(Tray::new(&level).unwrap(), 12, meter), Ok(plain), "{level}");
            solvable += usize::from(plain.is_some());
        }
        assert!((200..1000).contains(&solvable), "{solvable}");
    }
}
