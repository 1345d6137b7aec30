//! The A* heuristic of the engine `tilt`: for each cell, a lower bound on the tilts that take a
//! hero from there to an exit.
//!
//! Other marbles can help a hero only by lining up between it and a wall. So with `k` marbles on
//! the board, a hero stops at most `k - 1` cells earlier than it would alone. Imagine a simpler
//! game with a single marble that may choose any of those stopping cells. That game is never harder
//! than the real one, and a breadth-first search (BFS) backwards from the exits solves it for all
//! cells.

use super::lines::{Lines, falls_into_exit};
use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

/// The bound of a cell from which a hero can never reach an exit.
const UNREACHABLE: u16 = u16::MAX;
/// Larger bounds are lowered to this value, which keeps them valid.
const MAX_BOUND: u16 = UNREACHABLE - 1;

/// The table of the heuristic for one map.
#[derive(Debug, Default)]
pub(super) struct TiltHeuristic {
    /// The bound of each cell, in reading order.
    bounds: Vec<u16>,
    /// The cells that the BFS has reached, in order of their bounds.
    queue: Vec<Pos>,
}

impl TiltHeuristic {
    /// Computes the bound of every cell.
    pub(super) fn load(&mut self, map: &Map, lines: &Lines, meter: &mut Meter<'_>) -> Metered<()> {
        meter.fill(&mut self.bounds, map.rows() * map.cols(), UNREACHABLE)?;
        self.queue.clear();

        // One tilt is enough from every cell that has a clear line to an exit.
        for exit in map.plane(Layer::Exit).cells() {
            for direction in Move::STRAIGHT {
                let len = lines.free_run(map, exit, direction);
                self.reach_run(map, exit, direction, len, 1, meter)?;
            }
        }

        let marble_count = map.pieces().all().len();
        let mut head = 0;
        while let Some(&stop) = self.queue.get(head) {
            head += 1;
            let bound = (self.bounds[map.index(stop)] + 1).min(MAX_BOUND);
            let free_runs = Move::STRAIGHT.map(|step| lines.free_run(map, stop, step));

            for step in Move::STRAIGHT {
                // A hero can stop here if the other marbles can fill the cells up to the wall
                // ahead.
                let cells_ahead = free_runs[step as usize];
                let can_stop = cells_ahead < marble_count
                    && !falls_into_exit(map, step.repeat(stop, cells_ahead), step);
                if can_stop {
                    let back = step.opposite();
                    self.reach_run(map, stop, back, free_runs[back as usize], bound, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Visits the `len` cells after `from` in `direction`. Each of them that has no bound yet gets
    /// `bound`, and is added to the queue.
    #[inline]
    fn reach_run(
        &mut self,
        map: &Map,
        from: Pos,
        direction: Move,
        len: usize,
        bound: u16,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.reserve(&mut self.queue, len)?;
        let mut pos = from;
        for _ in 0..len {
            pos = direction.step_from(pos);
            let known = &mut self.bounds[map.index(pos)];
            if *known == UNREACHABLE {
                *known = bound;
                self.queue.push(pos);
            }
        }
        meter.work(len + 1)
    }

    /// Returns the bound for a hero at `pos`, or `None` if that hero can never reach an exit.
    #[inline]
    pub(super) fn bound(&self, map: &Map, pos: Pos) -> Option<u32> {
        match self.bounds[map.index(pos)] {
            UNREACHABLE => None,
            bound => Some(u32::from(bound)),
        }
    }
}
