//! Shortest paths between the nodes by a plain queue: in a maze, for a king or a knight, and wherever the
//! water must be timed to the turn.
//!
//! A walker's dead ends are filled in first. What is left of a perfect maze is the tree that spans the nodes.

use super::paths::{Entrance, ShortestPaths};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, Layer, Level, Pos};
use crate::rules::Move;
use crate::solve::byte_grid::{ByteGrid, FLOOR, SOLID};
use crate::solve::dead_ends::DeadEnds;
use crate::solve::exit_neighbors::steps;

/// Or-ed with a cell whose distance is wanted.
const WATCHED: u8 = 0x40;
/// Or-ed with a cell that has been reached, times one more than the place of the move among the steps.
const CAME: u8 = 4;
const SOURCE: u8 = 15 * CAME;
const MARKS: u8 = SOURCE;

#[derive(Debug, Default)]
pub(super) struct QueuePaths {
    dead_ends: DeadEnds,
    bytes: ByteGrid,
    /// In order, the cell and number of each entrance.
    entrances: Vec<(u32, u32)>,
    /// The cells that the last BFS reached are the first `reached`.
    queue: Vec<u32>,
    reached: usize,
    /// In order, the watched cells that the water reaches, and when.
    wet: Vec<(usize, u32)>,
}

impl ShortestPaths for QueuePaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[(Pos, Cell)],
        entrances: &mut [Entrance],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        let watched = || {
            let ends = entrances
                .iter()
                .map(|it| it.pos)
                .chain(nodes.iter().map(|it| it.0));
            ends.chain(map.cells_of(Layer::Water))
        };
        self.lay_out(level, watched, meter)?;
        self.entrances.clear();
        for (number, entrance) in (0..).zip(&*entrances) {
            meter.push(
                &mut self.entrances,
                (narrow(self.bytes.index(entrance.pos)), number),
            )?;
        }
        self.entrances.sort_unstable();

        if map.has(Layer::Water) {
            let mut wet = std::mem::take(&mut self.wet);
            wet.clear();
            let note = |cell, turns, meter: &mut Meter<'_>| {
                meter.push(&mut wet, (cell, turns)).map(|()| false)
            };
            let flooded = self.search(
                map.cells_of(Layer::Water),
                &Move::STRAIGHT,
                horizon,
                note,
                meter,
            );
            self.wet = wet;
            flooded?;
            self.wet.sort_unstable();
            let wet = &self.wet;
            let wet_after = |pos: Pos| {
                let found = wet.binary_search_by_key(&self.bytes.index(pos), |it| it.0);
                found.ok().map(|index| wet[index].1)
            };
            for entrance in entrances {
                // Even a step that wins may not enter the water.
                let cells = nodes
                    .get(entrance.node)
                    .map(|it| it.0)
                    .into_iter()
                    .chain([entrance.pos]);
                entrance.wet_after = cells.filter_map(wet_after).min();
            }
        }
        for &(pos, _) in &nodes[1..] {
            self.bytes[pos] |= SOLID;
        }
        Ok(())
    }

    fn measure(
        &mut self,
        level: &Level,
        (_, from): (usize, Pos),
        _: &[Entrance],
        horizon: usize,
        mut found: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let numbers = std::mem::take(&mut self.entrances);
        let tell = |cell: usize, steps, _: &mut Meter<'_>| {
            let rest = &numbers[numbers.partition_point(|it| (it.0 as usize) < cell)..];
            let here = rest.iter().take_while(|it| it.0 as usize == cell);
            here.for_each(|it| found(it.1 as usize, steps));
            Ok(false)
        };
        let result = self.search([from].into_iter(), steps(level), horizon, tell, meter);
        self.entrances = numbers;
        result
    }

    fn walk(
        &mut self,
        level: &Level,
        (_, from): (usize, Pos),
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let mut cell = self.bytes.index(entrance);
        let is_end = |reached, _, _: &mut Meter<'_>| Ok(reached == cell);
        self.search([from].into_iter(), steps(level), moves.len(), is_end, meter)?;
        // Within a straight run, the next cell is known before this one has been read.
        let (cells, mut left) = (&self.bytes.cells[..], moves.len());
        while left > 0 {
            let mark = cells[cell] & MARKS;
            let step = steps(level)[usize::from(mark / CAME - 1)];
            let stride = self.bytes.stride(step);
            while cells[cell] & MARKS == mark {
                (left, cell) = (left - 1, cell.wrapping_sub(stride));
                moves[left] = step;
            }
        }
        Ok(())
    }
}

impl QueuePaths {
    /// Makes every cell floor or solid, as it is to the water.
    fn lay_out<Cells: Iterator<Item = Pos>>(
        &mut self,
        level: &Level,
        watched: impl Fn() -> Cells,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (
            Self {
                dead_ends, bytes, ..
            },
            map,
        ) = (&mut *self, level.map());
        let (solid, exit): (&[_], _) = match level.settings().goal {
            Goal::Stop => (&[Layer::Wall, Layer::Door], FLOOR),
            _ => (&[Layer::Wall, Layer::Door, Layer::Exit], SOLID),
        };
        let is_walker = steps(level) == Move::STRAIGHT;
        if is_walker {
            dead_ends.load(map, solid, meter)?;
            watched().try_for_each(|pos| dead_ends.keep(pos, meter))?;
            dead_ends.fill(meter)?;
            bytes.load(level, |row| dead_ends.solid_from(row), meter)?;
        } else {
            bytes.load(level, |row| map.plane(Layer::Wall).row(row), meter)?;
        }
        let codes = [
            (Layer::Key, FLOOR),
            (Layer::Water, FLOOR),
            (Layer::Door, SOLID),
            (Layer::Exit, exit),
        ];
        for (layer, code) in codes {
            for pos in map.cells_of(layer) {
                bytes[pos] = code;
                meter.work(1)?;
            }
        }
        for pos in watched() {
            bytes[pos] |= WATCHED;
            meter.work(1)?;
        }
        self.reached = 0;
        if is_walker {
            self.dead_ends
                .finish(&mut self.bytes, &mut self.queue, meter)
        } else {
            Ok(())
        }
    }

    /// A BFS of at most `horizon` steps. It tells `is_last` of each watched cell and the steps to it.
    fn search(
        &mut self,
        sources: impl Iterator<Item = Pos>,
        ways: &[Move],
        horizon: usize,
        mut is_last: impl FnMut(usize, u32, &mut Meter<'_>) -> Metered<bool>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        const BATCH: usize = 256;
        let Self {
            bytes,
            queue,
            reached: tail,
            ..
        } = self;
        let strides: [_; 8] = std::array::from_fn(|way| bytes.stride(ways[way % ways.len()]));
        queue[..*tail]
            .iter()
            .for_each(|&cell| bytes.cells[cell as usize] &= !MARKS);
        *tail = 0;
        for source in sources {
            let cell = bytes.index(source);
            meter.extend_to(queue, *tail + 1, 0)?;
            (queue[*tail], *tail) = (narrow(cell), *tail + 1);
            bytes.cells[cell] |= SOURCE;
        }
        let (mut head, mut steps, mut step_end) = (0, 0, *tail);
        while head < *tail {
            meter.work(BATCH / 4)?;
            meter.extend_to(queue, *tail + 8 * BATCH + 1, 0)?;
            let (cells, queue, mut end) = (&mut bytes.cells[..], &mut queue[..], *tail);
            for _ in 0..BATCH {
                let from = queue[head] as usize;
                if cells[from] >= WATCHED {
                    *tail = end;
                    if steps > horizon || is_last(from, narrow(steps), meter)? {
                        return Ok(());
                    }
                }
                let mut enter = |way: u8| {
                    let to = from.wrapping_add(strides[usize::from(way)]);
                    if cells[to] & !WATCHED == FLOOR {
                        cells[to] |= (way + 1) * CAME;
                        (queue[end], end) = (narrow(to), end + 1);
                    }
                };
                (0..4).for_each(&mut enter);
                if ways.len() > 4 {
                    (4..8).for_each(enter);
                }
                head += 1;
                steps += usize::from(head == step_end);
                step_end = if head == step_end { end } else { step_end };
                if head == end {
                    break;
                }
            }
            *tail = end;
            if steps > horizon {
                break;
            }
        }
        Ok(())
    }
}
