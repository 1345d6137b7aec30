//! BFS with a plain queue for large mazes, after dead-end filling.
//!
//! In a corridor the frontier is one cell, and nothing beats a queue. But a dead end is of no use to
//! the hero or the water, so many cells need never be in it. Each step waits for the one before, so the
//! visited set is a bitboard, which stays in the cache.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Level, Pos};
use crate::rules::{Move, Route};
use crate::solve::bit_grid::BitGrid;
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};

/// Or-ed with a cell in the queue that the water has reached.
const WET: u32 = 1 << 31;
/// In a frontier of so few cells, it pays to have the processor guess where the corridor goes.
const NARROW: usize = 2;

#[derive(Debug, Default)]
pub(in crate::solve) struct Corridors {
    dead_ends: DeadEnds,
    exit_neighbors: Vec<u64>,
    /// Cells, as the numbers of their bits.
    queue: Vec<u32>,
    /// For each cell that was ever queued, four times the place of the one before, plus the move from there.
    came_from: Vec<u32>,
}

impl Corridors {
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let (
            Self {
                dead_ends,
                exit_neighbors,
                queue,
                ..
            },
            map,
        ) = (&mut *self, level.map());
        // The water goes first in the queue, and so in every turn.
        let (grid, hero) = (BitGrid::of(map), map.pieces().heroes()[0]);
        let sources = || map.cells_of(Layer::Water).chain([hero]);
        dead_ends.load(map, &[Layer::Wall, Layer::Door, Layer::Exit], meter)?;
        sources().try_for_each(|pos| dead_ends.keep(pos, meter))?;
        meter.fill(exit_neighbors, grid.len(), 0)?;
        for_each_exit_neighbor(level, meter, |pos, meter| {
            exit_neighbors[grid.locate(pos).0] |= grid.locate(pos).1;
            dead_ends.keep(pos, meter)
        })?;
        dead_ends.fill(meter)?;
        queue.clear();
        for pos in sources() {
            let (word, bit) = grid.locate(pos);
            dead_ends.solid_mut()[word] |= bit;
            meter.push(
                queue,
                narrow(word * 64 + pos.col() % 64) | if pos == hero { 0 } else { WET },
            )?;
        }

        let (start, most_moves) = (queue.len() - 1, level.settings().most_moves());
        let Some((mut place, end)) = self.search(grid, most_moves, meter)? else {
            return Ok(None);
        };
        let mut moves = vec![exit_move(level, end)];
        while place != start {
            let came_from = self.came_from[place] as usize;
            meter.push(&mut moves, Move::STRAIGHT[came_from % 4])?;
            place = came_from / 4;
            meter.work(1)?;
        }
        moves.reverse();
        Ok((moves.len() <= most_moves).then(|| moves.into()))
    }

    /// The first exit neighbour that the hero reaches, and its place in `came_from`.
    fn search(
        &mut self,
        grid: BitGrid,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let Self {
            dead_ends,
            exit_neighbors,
            queue,
            came_from,
        } = self;
        let (solid, row) = (dead_ends.solid_mut(), narrow(grid.stride * 64));
        let (mut tail, mut done, mut moves) = (queue.len(), 0, 0);
        // Each batch takes a turn at least, and leaves the queue's live part at its front.
        while moves < most_moves && queue[..tail].iter().any(|&cell| cell < WET) {
            let batch = tail.max(256);
            meter.extend_to(queue, tail + 4 * batch, 0)?;
            meter.extend_to(came_from, done + queue.len(), 0)?;
            moves += 1;
            meter.no_shorter_than(moves);
            meter.work(batch)?;
            let (mut head, is_narrow) = (0, tail <= NARROW);
            let (came_from, queue) = (&mut came_from[done..][..queue.len()], &mut queue[..]);
            while head < tail && head < batch {
                let (from, place) = (queue[head], narrow(4 * (done + head)));
                let locate = |cell: u32| ((cell & !WET) as usize / 64, cell % 64);
                let (word, bit) = locate(from);
                if exit_neighbors[word] >> bit & 1 == 1 && from < WET {
                    return Ok(Some((done + head, grid.pos(word, bit as usize))));
                }
                let ways = [
                    (from - row, 0),
                    (from + row, 1),
                    (from - 1, 2),
                    (from + 1, 3),
                ];
                if is_narrow {
                    for (to, way) in ways {
                        let (word, bit) = locate(to);
                        if solid[word] >> bit & 1 == 0 {
                            solid[word] |= 1 << bit;
                            (queue[tail], came_from[tail], tail) = (to, place + way, tail + 1);
                        }
                    }
                } else {
                    for (to, way) in ways {
                        let (word, bit) = locate(to);
                        (queue[tail], came_from[tail]) = (to, place + way);
                        tail += usize::from(solid[word] >> bit & 1 == 0);
                        solid[word] |= 1 << bit;
                    }
                }
                head += 1;
            }
            queue.copy_within(head..tail, 0);
            (tail, done) = (tail - head, done + head);
        }
        Ok(None)
    }
}
