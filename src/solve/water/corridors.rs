//! BFS with a plain queue for large mazes, after dead-end filling.
//!
//! In a corridor the frontier is one cell, and nothing beats a queue. But a dead end is of no use to
//! the hero or the water, so most cells need never be in it.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Level};
use crate::rules::{Move, Route};
use crate::solve::byte_grid::{ByteGrid, WET};
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};
use crate::solve::maze_bfs::{self, NARROW, SOURCE, WATCHED};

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
        let (Self { dead_ends, bytes, queue }, map) = (&mut *self, level.map());
        let hero = map.pieces().heroes()[0];
        dead_ends.load(map, &[Layer::Wall, Layer::Door, Layer::Exit], meter)?;
        map.cells_of(Layer::Water).chain([hero]).try_for_each(|pos| dead_ends.keep(pos, meter))?;
        for_each_exit_neighbor(level, meter, |pos, meter| dead_ends.keep(pos, meter))?;
        dead_ends.fill(meter)?;

        bytes.load(level, |row| dead_ends.solid_from(row), meter)?;
        for_each_exit_neighbor(level, meter, |pos, _| {
            bytes[pos] |= WATCHED;
            Ok(())
        })?;
        bytes[hero] |= SOURCE;
        // The water goes first in the queue, and so in every turn.
        std::mem::swap(queue, &mut bytes.water_frontier);
        meter.push(queue, narrow(bytes.index(hero)))?;

        let Some(end) = self.search(meter)? else { return Ok(None) };
        let mut moves = vec![exit_move(level, self.bytes.pos(end))];
        maze_bfs::walk_back(&self.bytes, end as usize, |step, times| {
            meter.reserve(&mut moves, times)?;
            moves.extend(std::iter::repeat_n(step, times));
            meter.work(1)
        })?;
        moves.reverse();
        Ok((moves.len() <= level.settings().most_moves()).then(|| moves.into()))
    }

    /// The first exit neighbour that the hero reaches.
    fn search(&mut self, meter: &mut Meter<'_>) -> Metered<Option<u32>> {
        let strides = self.bytes.strides();
        let (cells, queue) = (&mut self.bytes.cells[..], &mut self.queue);
        let (mut tail, mut moves) = (queue.len(), 0);
        // Each batch takes a turn at least, and leaves the queue's live part at its front.
        while queue[..tail].iter().any(|&cell| cells[cell as usize] & WET == 0) {
            let batch = tail.max(256);
            meter.extend_to(queue, tail + 4 * batch, 0)?;
            moves += 1;
            meter.no_shorter_than(moves);
            meter.work(batch)?;
            let (mut head, is_narrow, queue) = (0, tail <= NARROW, &mut queue[..]);
            while head < tail && head < batch {
                let (from, code) = (queue[head], cells[queue[head] as usize]);
                if code & (WATCHED | WET) == WATCHED {
                    return Ok(Some(from));
                }
                let ways = [0, 1, 2, 3].map(|way| (way, strides[usize::from(way)]));
                tail = maze_bfs::expand(cells, queue, tail, (from, code & WET), ways, is_narrow);
                head += 1;
            }
            queue.copy_within(head..tail, 0);
            tail -= head;
        }
        Ok(None)
    }
}
