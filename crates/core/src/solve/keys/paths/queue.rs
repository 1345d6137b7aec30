//! Shortest paths by a plain breadth-first search (BFS) with a queue. It is used in mazes, for a
//! king or a knight, for the goal `stop`, and where the arrival of the water must not be rounded.
//!
//! For a walker, the passages that lead nowhere are filled in first. All that remains of a maze
//! without loops is the tree that connects the nodes.
//!
//! The search keeps all its data in the byte of each cell. The byte starts as [`FLOOR`] or
//! [`SOLID`], and may have the flag [`WATCHED`]. When the search reaches the cell, it adds a *mark*
//! that says which move led there. The next search erases the marks, so tracing a path back repeats
//! its search.

use std::ops::ControlFlow;

use super::{Entrance, PathStart, ShortestPaths};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Goal, Layer, Level, Map, Pos};
use crate::rules::Move;
use crate::solve::byte_grid::{ByteGrid, FLOOR, SOLID};
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbours::steps;
use crate::solve::keys::graph::Node;

/// The flag of a *watched* cell, which a search reports to its caller when it reaches the cell. It
/// is the highest bit that is used.
const WATCHED: u8 = 0x40;
/// The mark of the move with index `i` is `(i + 1) * MARK_UNIT`.
const MARK_UNIT: u8 = 4;
/// The bits of a cell that hold its mark.
const MARK_BITS: u8 = 15 * MARK_UNIT;
/// The mark of a cell where the search started.
const SOURCE_MARK: u8 = MARK_BITS;

/// The number of cells that a search expands between two calls to the meter.
const BATCH_LEN: usize = 256;
/// No motion has more moves than this.
const MAX_DIRECTIONS: usize = 8;

/// An entrance, in a form that can be sorted by its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct EntranceCell {
    /// The index of the cell in the grid.
    cell: u32,
    /// The index of the entrance in the graph's list.
    number: u32,
}

/// A watched cell that the water reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct WetCell {
    /// The index of the cell in the grid.
    cell: usize,
    /// The number of turns after which the cell is wet.
    wet_after: u32,
}

/// The buffers for the searches with a queue.
#[derive(Debug, Default)]
pub(in crate::solve::keys) struct QueuePaths {
    dead_ends: DeadEnds,
    bfs: QueueBfs,
    /// All the entrances, sorted by their cells.
    entrances: Vec<EntranceCell>,
    /// The watched cells that the water reaches, in sorted order.
    wet_cells: Vec<WetCell>,
}

impl ShortestPaths for QueuePaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[Node],
        entrances: &mut [Entrance],
        max_steps: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        let watched_cells = || {
            let entrance_cells = entrances.iter().map(|entrance| entrance.pos);
            let node_cells = nodes.iter().map(|node| node.pos);
            entrance_cells
                .chain(node_cells)
                .chain(map.cells_of(Layer::Water))
        };
        self.load_grid(level, watched_cells, meter)?;

        self.entrances.clear();
        for (number, entrance) in (0..).zip(entrances.iter()) {
            let cell = narrow(self.bfs.grid.index(entrance.pos));
            meter.push(&mut self.entrances, EntranceCell { cell, number })?;
        }
        self.entrances.sort_unstable();

        if map.has(Layer::Water) {
            self.spread_water(map, max_steps, meter)?;
            for entrance in entrances {
                // The node's own cell counts too, because even a winning step may not enter water.
                // The goal has no cell, and is not in `nodes`.
                let at_node = nodes
                    .get(entrance.node)
                    .and_then(|node| self.wet_after(node.pos));
                let at_entrance = self.wet_after(entrance.pos);
                entrance.wet_after = [at_node, at_entrance].into_iter().flatten().min();
            }
        }

        for node in &nodes[1..] {
            self.bfs.grid[node.pos] |= SOLID;
        }
        Ok(())
    }

    fn measure(
        &mut self,
        level: &Level,
        start: PathStart,
        _: &[Entrance],
        max_steps: usize,
        mut on_reached: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let entrances = &self.entrances;
        let report_entrances = |cell: usize, distance: u32, _: &mut Meter<'_>| {
            // One cell can be an entrance of several nodes.
            let first = entrances.partition_point(|entrance| (entrance.cell as usize) < cell);
            for entrance in &entrances[first..] {
                if entrance.cell as usize != cell {
                    break;
                }
                on_reached(entrance.number as usize, distance);
            }
            Ok(ControlFlow::Continue(()))
        };
        let sources = std::iter::once(start.pos);
        self.bfs
            .run(sources, steps(level), max_steps, report_entrances, meter)
    }

    fn walk(
        &mut self,
        level: &Level,
        start: PathStart,
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let end = self.bfs.grid.index(entrance);
        let stop_at_end = |cell: usize, _: u32, _: &mut Meter<'_>| {
            if cell == end {
                Ok(ControlFlow::Break(()))
            } else {
                Ok(ControlFlow::Continue(()))
            }
        };
        let sources = std::iter::once(start.pos);
        self.bfs
            .run(sources, steps(level), moves.len(), stop_at_end, meter)?;
        self.bfs.trace_back(end, steps(level), moves);
        Ok(())
    }
}

impl QueuePaths {
    /// Makes every cell of the grid floor or solid, as the water sees it, and flags the
    /// `watched_cells`. Keys are floor at this point, and doors are solid.
    fn load_grid<Cells: Iterator<Item = Pos>>(
        &mut self,
        level: &Level,
        watched_cells: impl Fn() -> Cells,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let dead_ends = &mut self.dead_ends;
        let grid = &mut self.bfs.grid;
        let map = level.map();
        // With the goal `stop`, the hero can cross an exit until it has all the keys.
        let (solid_layers, exit_code): (&[Layer], u8) = match level.settings().goal {
            Goal::Stop => (&[Layer::Wall, Layer::Door], FLOOR),
            _ => (&[Layer::Wall, Layer::Door, Layer::Exit], SOLID),
        };

        let is_walker = steps(level) == Move::STRAIGHT;
        if is_walker {
            dead_ends.load(map, solid_layers, meter)?;
            watched_cells().try_for_each(|pos| dead_ends.keep(pos, meter))?;
            dead_ends.fill(meter)?;
            grid.load(level, |row| dead_ends.solid_from(row), meter)?;
        } else {
            grid.load(level, |row| map.plane(Layer::Wall).row(row), meter)?;
        }

        // The grid has special codes for these cells, which would clash with the marks.
        let plain_codes = [
            (Layer::Key, FLOOR),
            (Layer::Water, FLOOR),
            (Layer::Door, SOLID),
            (Layer::Exit, exit_code),
        ];
        for (layer, code) in plain_codes {
            for pos in map.cells_of(layer) {
                grid[pos] = code;
                meter.work(1)?;
            }
        }
        for pos in watched_cells() {
            grid[pos] |= WATCHED;
            meter.work(1)?;
        }

        self.bfs.reached_count = 0;
        if is_walker {
            dead_ends.fill_remaining(grid, &mut self.bfs.queue, meter)?;
        }
        Ok(())
    }

    /// Runs a BFS from the sources of water, and fills `wet_cells`.
    fn spread_water(&mut self, map: &Map, max_steps: usize, meter: &mut Meter<'_>) -> Metered<()> {
        self.wet_cells.clear();
        let record = |cell: usize, wet_after: u32, meter: &mut Meter<'_>| {
            meter.push(&mut self.wet_cells, WetCell { cell, wet_after })?;
            Ok(ControlFlow::Continue(()))
        };
        let sources = map.cells_of(Layer::Water);
        self.bfs
            .run(sources, &Move::STRAIGHT, max_steps, record, meter)?;
        self.wet_cells.sort_unstable();
        Ok(())
    }

    /// Returns the number of turns after which a watched cell is wet, or `None` if it stays dry.
    fn wet_after(&self, pos: Pos) -> Option<u32> {
        let cell = self.bfs.grid.index(pos);
        let index = self
            .wet_cells
            .binary_search_by_key(&cell, |wet| wet.cell)
            .ok()?;
        Some(self.wet_cells[index].wet_after)
    }
}

/// A BFS that leaves its marks in a grid of bytes.
#[derive(Debug, Default)]
struct QueueBfs {
    grid: ByteGrid,
    /// The cells that the latest search reached, in order, followed by spare room.
    queue: Vec<u32>,
    /// The number of cells that the latest search reached. Exactly these cells have a mark.
    reached_count: usize,
}

impl QueueBfs {
    /// Searches from `sources`, with the four or eight moves in `directions`. It calls `on_watched`
    /// with each watched cell within `max_steps` and its distance, and stops if that returns
    /// `Break`.
    fn run(
        &mut self,
        sources: impl Iterator<Item = Pos>,
        directions: &[Move],
        max_steps: usize,
        mut on_watched: impl FnMut(usize, u32, &mut Meter<'_>) -> Metered<ControlFlow<()>>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.start(sources, meter)?;
        let Self {
            grid,
            queue,
            reached_count,
        } = self;
        let strides: [usize; MAX_DIRECTIONS] =
            std::array::from_fn(|index| grid.stride(directions[index % directions.len()]));

        // The cells in the queue from `head` up to `layer_end` are `distance` steps away.
        let mut head = 0;
        let mut distance = 0;
        let mut layer_end = *reached_count;
        while head < *reached_count {
            meter.work(BATCH_LEN / 4)?;
            meter.extend_to(queue, *reached_count + MAX_DIRECTIONS * BATCH_LEN + 1, 0)?;

            // Local slices and a local `tail` can stay in registers for the whole batch.
            let cells = &mut grid.cells[..];
            let queue = &mut queue[..];
            let mut tail = *reached_count;
            for _ in 0..BATCH_LEN {
                let from = queue[head] as usize;
                if cells[from] >= WATCHED {
                    *reached_count = tail;
                    if distance > max_steps || on_watched(from, narrow(distance), meter)?.is_break()
                    {
                        return Ok(());
                    }
                }

                let mut try_move = |direction: u8| {
                    let to = from.wrapping_add(strides[usize::from(direction)]);
                    if cells[to] & !WATCHED == FLOOR {
                        cells[to] |= (direction + 1) * MARK_UNIT;
                        queue[tail] = narrow(to);
                        tail += 1;
                    }
                };
                // The ranges are constant, so that the compiler unrolls both loops.
                (0..4).for_each(&mut try_move);
                if directions.len() > 4 {
                    (4..8).for_each(try_move);
                }

                // In a maze, the end of a layer is unpredictable. So it is handled without a
                // branch.
                head += 1;
                let is_layer_done = head == layer_end;
                distance += usize::from(is_layer_done);
                layer_end = if is_layer_done { tail } else { layer_end };
                if head == tail {
                    break;
                }
            }

            *reached_count = tail;
            if distance > max_steps {
                break;
            }
        }
        Ok(())
    }

    /// Erases the marks of the previous search, and puts `sources` into the queue.
    #[inline]
    fn start(&mut self, sources: impl Iterator<Item = Pos>, meter: &mut Meter<'_>) -> Metered<()> {
        let cells = &mut self.grid.cells[..];
        for &cell in &self.queue[..self.reached_count] {
            cells[cell as usize] &= !MARK_BITS;
        }

        self.reached_count = 0;
        for source in sources {
            let cell = self.grid.index(source);
            meter.extend_to(&mut self.queue, self.reached_count + 1, 0)?;
            self.queue[self.reached_count] = narrow(cell);
            self.reached_count += 1;
            self.grid.cells[cell] |= SOURCE_MARK;
        }
        Ok(())
    }

    /// Fills `moves` with the path of the latest search to the cell `end`, by following the marks.
    #[inline]
    fn trace_back(&self, end: usize, directions: &[Move], moves: &mut [Move]) {
        let cells = &self.grid.cells[..];
        let mut cell = end;
        let mut moves_left = moves.len();
        while moves_left > 0 {
            let mark = cells[cell] & MARK_BITS;
            let step = directions[usize::from(mark / MARK_UNIT - 1)];
            let stride = self.grid.stride(step);

            // A straight run has a loop of its own. In it, the CPU knows the address of the next
            // cell before it has finished reading this one.
            while cells[cell] & MARK_BITS == mark {
                moves_left -= 1;
                moves[moves_left] = step;
                cell = cell.wrapping_sub(stride);
            }
        }
    }
}
