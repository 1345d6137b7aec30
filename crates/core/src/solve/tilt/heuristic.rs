//! The A* heuristic: a lower bound on the tilts that take a hero from each cell to an exit.
//!
//! Other marbles can help a hero only by lining up between it and a wall. So among `k` marbles it
//! stops at most `k - 1` cells short of where it would alone. Letting it choose any such stop
//! gives a game of one marble, which is solved by BFS backwards from the exits.

use super::lines::{Lines, drops};
use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

const NO_WAY_OUT: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(super) struct Heuristic {
    tilts: Vec<u16>,
    queue: Vec<Pos>,
}

impl Heuristic {
    pub(super) fn load(&mut self, map: &Map, lines: &Lines, meter: &mut Meter<'_>) -> Metered<()> {
        meter.fill(&mut self.tilts, map.rows() * map.cols(), NO_WAY_OUT)?;
        self.queue.clear();
        for exit in map.plane(Layer::Exit).cells() {
            for back in Move::STRAIGHT {
                self.mark(map, exit, back, lines.free_run(map, exit, back), 1, meter)?;
            }
        }
        let marbles = map.pieces().all().len();
        let mut head = 0;
        while let Some(&stop) = self.queue.get(head) {
            head += 1;
            let tilts = (self.tilts[map.index(stop)] + 1).min(NO_WAY_OUT - 1);
            let free_runs = Move::STRAIGHT.map(|step| lines.free_run(map, stop, step));
            for step in Move::STRAIGHT {
                let (ahead, back) = (free_runs[step as usize], step.opposite());
                if ahead < marbles && !drops(map, step.repeat(stop, ahead), step) {
                    self.mark(map, stop, back, free_runs[back as usize], tilts, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Gives `tilts` to those of the `len` cells past `from` that have no bound yet.
    #[inline]
    fn mark(
        &mut self,
        map: &Map,
        mut from: Pos,
        step: Move,
        len: usize,
        tilts: u16,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.reserve(&mut self.queue, len)?;
        for _ in 0..len {
            from = step.step_from(from);
            let known = &mut self.tilts[map.index(from)];
            if *known == NO_WAY_OUT {
                *known = tilts;
                self.queue.push(from);
            }
        }
        meter.work(len + 1)
    }

    /// None if a hero at `pos` can never leave.
    #[inline]
    pub(super) fn at(&self, map: &Map, pos: Pos) -> Option<u32> {
        Some(self.tilts[map.index(pos)])
            .filter(|&tilts| tilts != NO_WAY_OUT)
            .map(u32::from)
    }
}
