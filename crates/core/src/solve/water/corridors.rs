//! The engine `corridors`: a breadth-first search (BFS) with a plain queue, for large mazes.
//!
//! In a corridor the frontier is a single cell, so a queue is faster than bitboard operations. No
//! shortest path of the hero or the water enters a dead end, so they are filled in before the
//! search.
//!
//! The hero and the water share one queue and one visited set, and each cell belongs to whichever
//! reaches it first. The water's sources are queued before the hero, so the water wins every tie.
//! The hero therefore gets exactly the safe cells.
//!
//! Each step along a corridor has to wait for the memory access of the step before. So the visited
//! set is a bitboard, which is small enough to stay in the CPU's cache.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::bit_grid::BitGrid;
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbours::{exit_move, for_each_exit_neighbour};

/// This flag marks the entries of the queue that belong to the water. It is the highest bit, so the
/// hero's entries are those that are less than it.
const WET: u32 = 1 << 31;
/// A frontier of at most this many cells is expanded with branches, and a larger one without them.
const MAX_NARROW_FRONTIER: usize = 2;
/// A batch expands at least this many cells, unless the queue runs out.
const MIN_BATCH: usize = 256;

/// The buffers of the engine `corridors`.
///
/// An *entry* of the queue is the index of a cell's bit in a bitboard, with the flag [`WET`] if it
/// belongs to the water. The entries get consecutive *ids* in the order in which they are queued.
#[derive(Debug, Default)]
pub(in crate::solve) struct Corridors {
    /// After the dead ends are filled in, this bitboard of solid cells also serves as the visited
    /// set.
    dead_ends: DeadEnds,
    /// The bitboard of the exit neighbours, which are the cells from which one step wins.
    exit_neighbours: Vec<u64>,
    queue: Vec<u32>,
    /// For each id, four times the id of its parent, plus the index in [`Move::STRAIGHT`] of the
    /// move from there.
    came_from: Vec<u32>,
}

impl Corridors {
    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let grid = BitGrid::of(level.map());
        self.load_maze(level, grid, meter)?;
        self.queue_sources(level.map(), grid, meter)?;
        let hero_id = self.queue.len() - 1;

        let max_moves = level.settings().max_moves();
        let Some((mut id, exit_neighbour)) = self.search(grid, max_moves, meter)? else {
            return Ok(None);
        };

        let mut moves = vec![exit_move(level, exit_neighbour)];
        while id != hero_id {
            let came_from = self.came_from[id] as usize;
            meter.push(&mut moves, Move::STRAIGHT[came_from % 4])?;
            id = came_from / 4;
            meter.work(1)?;
        }
        moves.reverse();

        // The search does not count its steps exactly, so it may have gone past the limit.
        if moves.len() > max_moves {
            return Ok(None);
        }
        Ok(Some(moves.into()))
    }

    /// Marks the exit neighbours, and fills in the dead ends that hold no source and no exit
    /// neighbour.
    #[inline]
    fn load_maze(&mut self, level: &Level, grid: BitGrid, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        self.dead_ends
            .load(map, &[Layer::Wall, Layer::Door, Layer::Exit], meter)?;
        for pos in sources(map) {
            self.dead_ends.keep(pos, meter)?;
        }

        meter.fill(&mut self.exit_neighbours, grid.len(), 0)?;
        for_each_exit_neighbour(level, meter, |pos, meter| {
            let cell = grid.locate(pos);
            self.exit_neighbours[cell.word] |= cell.mask;
            self.dead_ends.keep(pos, meter)
        })?;
        self.dead_ends.fill(meter)
    }

    /// Starts the queue with the [`sources`], and marks them as visited.
    #[inline]
    fn queue_sources(&mut self, map: &Map, grid: BitGrid, meter: &mut Meter<'_>) -> Metered<()> {
        let hero = map.pieces().heroes()[0];
        self.queue.clear();
        for pos in sources(map) {
            let cell = grid.locate(pos);
            self.dead_ends.solid_mut()[cell.word] |= cell.mask;
            let bit_index = narrow(cell.word * 64 + pos.col() % 64);
            let entry = if pos == hero {
                bit_index
            } else {
                bit_index | WET
            };
            meter.push(&mut self.queue, entry)?;
        }
        Ok(())
    }

    /// Returns the id and the cell of the first exit neighbour that the hero reaches.
    ///
    /// The search works in batches, so that its inner loop never has to allocate or report to the
    /// meter. A batch expands at least all the entries that were waiting when it began. So the
    /// number of batches is a lower bound on the number of moves.
    fn search(
        &mut self,
        grid: BitGrid,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let Self {
            dead_ends,
            exit_neighbours,
            queue,
            came_from,
        } = self;
        let visited = dead_ends.solid_mut();
        let row_bits = narrow(grid.stride * 64);

        // Between batches, the entries that wait are `queue[..waiting]`, and the first has
        // `first_id`.
        let mut waiting = queue.len();
        let mut first_id = 0;
        let mut batches = 0;
        while batches < max_moves && queue[..waiting].iter().any(|&entry| entry < WET) {
            let batch_len = waiting.max(MIN_BATCH);
            // Each cell of the batch may queue its four neighbours.
            meter.extend_to(queue, waiting + 4 * batch_len, 0)?;
            meter.extend_to(came_from, first_id + queue.len(), 0)?;
            batches += 1;
            meter.no_shorter_than(batches);
            meter.work(batch_len)?;

            let is_narrow = waiting <= MAX_NARROW_FRONTIER;
            let mut batch = QueueBatch {
                visited: &mut *visited,
                came_from: &mut came_from[first_id..][..queue.len()],
                queue: &mut queue[..],
                tail: waiting,
            };
            let mut head = 0;
            while head < batch.tail && head < batch_len {
                let from = batch.queue[head];
                let id = first_id + head;
                let (word, bit) = word_and_bit(from);
                if (exit_neighbours[word] >> bit) & 1 == 1 && from < WET {
                    return Ok(Some((id, grid.pos(word, bit as usize))));
                }

                // Each neighbour keeps the flag `WET`, and is paired with its value for
                // `came_from`.
                let parent = narrow(4 * id);
                let neighbours = [
                    (from - row_bits, parent),
                    (from + row_bits, parent + 1),
                    (from - 1, parent + 2),
                    (from + 1, parent + 3),
                ];
                if is_narrow {
                    batch.push_unvisited(neighbours);
                } else {
                    batch.push_unvisited_without_branches(neighbours);
                }
                head += 1;
            }

            batch.queue.copy_within(head..batch.tail, 0);
            waiting = batch.tail - head;
            first_id += head;
        }
        Ok(None)
    }
}

/// The buffers during one batch. `queue` and `came_from` have the same indices, and have room for
/// every entry that the batch can add.
struct QueueBatch<'a> {
    /// The bitboard of the cells that are solid or have been queued.
    visited: &'a mut [u64],
    came_from: &'a mut [u32],
    queue: &'a mut [u32],
    /// The index at which the next entry is queued.
    tail: usize,
}

impl QueueBatch<'_> {
    /// Queues the neighbours that have not been visited. In a corridor the branches help, because
    /// the CPU guesses where the corridor goes and starts on the next step early.
    #[inline(always)]
    fn push_unvisited(&mut self, neighbours: [(u32, u32); 4]) {
        for (entry, came_from) in neighbours {
            let (word, bit) = word_and_bit(entry);
            if (self.visited[word] >> bit) & 1 == 0 {
                self.visited[word] |= 1 << bit;
                self.queue[self.tail] = entry;
                self.came_from[self.tail] = came_from;
                self.tail += 1;
            }
        }
    }

    /// Works like [`Self::push_unvisited`], but without branches, which the CPU cannot predict in a
    /// wide frontier. Every neighbour is written to the queue, but the tail moves past it only if
    /// it had not been visited.
    #[inline(always)]
    fn push_unvisited_without_branches(&mut self, neighbours: [(u32, u32); 4]) {
        for (entry, came_from) in neighbours {
            let (word, bit) = word_and_bit(entry);
            self.queue[self.tail] = entry;
            self.came_from[self.tail] = came_from;
            self.tail += usize::from((self.visited[word] >> bit) & 1 == 0);
            self.visited[word] |= 1 << bit;
        }
    }
}

/// Iterates over the cells where the search begins: the water, and then the hero. This order lets
/// the water move first in every layer of the BFS.
#[inline]
fn sources(map: &Map) -> impl Iterator<Item = Pos> {
    map.cells_of(Layer::Water).chain([map.pieces().heroes()[0]])
}

/// Returns the index of the word that holds an entry's cell, and the number of its bit in that
/// word.
#[inline(always)]
fn word_and_bit(entry: u32) -> (usize, u32) {
    ((entry & !WET) as usize / 64, entry % 64)
}
