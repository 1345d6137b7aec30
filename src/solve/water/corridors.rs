//! BFS with a plain queue for large mazes, after dead-end filling.
//!
//! In a corridor the frontier is one cell, and nothing beats a queue. But a dead end is of no use to
//! the hero or the water, so most cells need never be in it.

use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Level};
use crate::rules::{Move, Route};
use crate::solve::byte_grid::{ByteGrid, EXIT, FLOOR, WET};
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbors::for_each_exit_neighbor;

/// In the byte grid, the hero's first cell.
const START: u8 = crate::solve::byte_grid::SOLID;
/// In the byte grid, times one more than the number of the move by which the hero came. No code
/// but an exit's then has an exit's bit.
const VISITED: u8 = 4;

#[derive(Debug, Default)]
pub(in crate::solve) struct Corridors {
    dead_ends: DeadEnds,
    bytes: ByteGrid,
    queue: Vec<u32>,
}

impl Corridors {
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let (map, dead_ends) = (level.map(), &mut self.dead_ends);
        let hero = map.pieces().heroes()[0];
        dead_ends.load(map, &[Layer::Wall, Layer::Door, Layer::Exit], meter)?;
        map.cells_of(Layer::Water).chain([hero]).try_for_each(|pos| dead_ends.keep(pos, meter))?;
        for_each_exit_neighbor(level, meter, |pos, meter| dead_ends.keep(pos, meter))?;
        dead_ends.fill(meter)?;

        self.bytes.load(level, |row| dead_ends.solid_from(row), meter)?;
        let start = self.bytes.index(hero);
        self.bytes.cells[start] = START;
        // The water goes first in the queue, and so in every turn.
        std::mem::swap(&mut self.queue, &mut self.bytes.water_frontier);
        meter.push(&mut self.queue, narrow(start))?;
        let found = self.search(level.settings().most_moves(), meter)?;
        found.map(|(end, moves)| self.route(end, moves, meter)).transpose()
    }

    /// Returns the hero's last cell, and the number of moves that win.
    fn search(
        &mut self,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, usize)>> {
        let strides = self.bytes.strides();
        let (cells, queue) = (&mut self.bytes.cells[..], &mut self.queue);
        let (mut tail, mut turn_end, mut moves) = (queue.len(), queue.len(), 1);
        // Each batch leaves the queue's live part at its front, so the queue stays small.
        while moves <= most_moves && queue[..tail].iter().any(|&cell| cells[cell as usize] != WET) {
            let batch = tail.max(256);
            meter.extend_to(queue, tail + 4 * batch, 0)?;
            meter.no_shorter_than(moves);
            meter.work(batch)?;
            let mut head = 0;
            while head < tail && head < batch {
                let from = queue[head] as usize;
                let is_hero = cells[from] != WET;
                let at = |way: usize| cells[from.wrapping_add(strides[way])];
                let around = [at(0), at(1), at(2), at(3)];
                if around.iter().fold(0, |all, code| all | code) & EXIT != 0 && is_hero {
                    return Ok((moves <= most_moves).then_some((from, moves)));
                }
                let free =
                    around.iter().rev().fold(0, |free, &code| free << 1 | u64::from(code == FLOOR));
                for way in ones(free) {
                    let to = from.wrapping_add(strides[way]);
                    cells[to] = if is_hero { came(way) } else { WET };
                    queue[tail] = narrow(to);
                    tail += 1;
                }
                head += 1;
                moves += usize::from(head == turn_end);
                turn_end = if head == turn_end { tail } else { turn_end };
            }
            queue.copy_within(head..tail, 0);
            (tail, turn_end) = (tail - head, turn_end - head);
        }
        Ok(None)
    }

    fn route(&self, mut cell: usize, len: usize, meter: &mut Meter<'_>) -> Metered<Route> {
        let (cells, strides) = (&self.bytes.cells, self.bytes.strides());
        let exit_move = (0..4).find(|&way| cells[cell.wrapping_add(strides[way])] == EXIT);
        let mut moves = meter.filled(len, Move::STRAIGHT[exit_move.unwrap_or_default()])?;
        for step in moves[..len - 1].iter_mut().rev() {
            let way = usize::from(cells[cell] / VISITED - 1) % 4;
            *step = Move::STRAIGHT[way];
            cell = cell.wrapping_sub(strides[way]);
            meter.work(1)?;
        }
        Ok(moves.into())
    }
}

#[inline]
fn came(way: usize) -> u8 {
    [VISITED, 2 * VISITED, 3 * VISITED, 4 * VISITED][way % 4]
}
