//! The engine `climbs`: a bi-objective A* search for a walker who may climb a limited number of
//! walls.
//!
//! The two objectives are few moves and many climbs left. The *bound* of an arrival at a cell is
//! its number of moves plus the Manhattan distance to the smallest rectangle that contains all the
//! exits. Arrivals are expanded in order of their bounds. Among equal bounds, those with the most
//! climbs left go first.
//!
//! The heuristic is consistent, so the arrivals at any one cell are expanded in order of time. A
//! later arrival is then useful only if it has more climbs left than every earlier one. So each
//! cell stores just one number, its *threshold*: the fewest climbs that an arrival must have left
//! to be useful.
//!
//! Before the search, a 0-1 breadth-first search from the exits sets each threshold to the number
//! of climbs that are needed to get from that cell to an exit. This prunes hopeless arrivals at
//! once.

use std::ops::RangeInclusive;

use super::parents::Parents;
use crate::base::budget::{Meter, Metered, Shortage};
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

/// The threshold of a cell from which no path to an exit is known. No hero has this many climbs.
const UNREACHED: u32 = 1 << 17;
/// The threshold of a cell that can never be entered: a door, or the border around the map.
const CLOSED: u32 = UNREACHED + 1;

/// An arrival at a cell, which waits to be expanded.
#[derive(Clone, Copy, Debug)]
struct OpenArrival {
    pos: Pos,
    climbs_left: u16,
    /// The move that led here. It is `Wait` only for the start.
    step: Move,
    /// The id in [`Parents`] of the arrival from which that move was made.
    parent: u32,
}

/// The threshold of a cell and the cost of entering it, packed into one word. The cost is the
/// lowest bit.
#[derive(Clone, Copy, Debug)]
struct ClimbCell {
    bits: u32,
}

impl ClimbCell {
    fn new(threshold: u32, cost: u32) -> Self {
        Self {
            bits: threshold << 1 | cost,
        }
    }

    /// Returns the fewest climbs that the hero must have left on this cell for the visit to be
    /// useful.
    fn threshold(self) -> u32 {
        self.bits >> 1
    }

    /// Returns the number of climbs that entering the cell uses up: 1 for a wall, and otherwise 0.
    fn cost(self) -> u32 {
        self.bits & 1
    }
}

/// The smallest rectangle that contains all the exits. The distance to it is the heuristic.
struct ExitRectangle {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

impl ExitRectangle {
    fn of(map: &Map) -> Self {
        let range_of = |coordinate: fn(Pos) -> usize| {
            let values = || map.cells_of(Layer::Exit).map(coordinate);
            values().min().unwrap_or(0)..=values().max().unwrap_or(0)
        };
        Self {
            rows: range_of(Pos::row),
            cols: range_of(Pos::col),
        }
    }

    /// Returns the Manhattan distance from `pos` to the nearest cell of the rectangle.
    #[inline]
    fn distance(&self, pos: Pos) -> usize {
        let distance_to = |range: &RangeInclusive<usize>, value: usize| {
            range.start().saturating_sub(value) + value.saturating_sub(*range.end())
        };
        distance_to(&self.rows, pos.row()) + distance_to(&self.cols, pos.col())
    }
}

/// The buffers of the engine `climbs`.
#[derive(Debug, Default)]
pub(super) struct Climbs {
    /// The cells row by row, with a closed cell after each row and a closed row above and below.
    cells: Vec<ClimbCell>,
    /// The distance in `cells` from one row to the next.
    pitch: usize,
    parents: Parents,
    /// The open set. A move raises the bound by 0, 1 or 2, so three buckets are enough: one for the
    /// current bound and one for each of the next two. The first is sorted by climbs left,
    /// ascending.
    buckets: [Vec<OpenArrival>; 3],
    /// Arrivals with the current bound that have just climbed a wall. They have one climb fewer
    /// than the arrivals that are being expanded, so they wait here to keep the first bucket
    /// sorted.
    just_climbed: Vec<OpenArrival>,
}

impl Climbs {
    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(super) fn solve(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<Option<Route>> {
        let map = level.map();
        let settings = level.settings();
        self.load_cells(map, meter)?;
        self.set_initial_thresholds(map, settings.climbs, meter)?;
        let exits = ExitRectangle::of(map);
        let start = map.pieces().heroes()[0];
        self.begin_at(start, settings.climbs, meter)?;

        let mut last_id = 0_u32;
        for bound in exits.distance(start)..=settings.max_moves() {
            meter.no_shorter_than(bound.max(1));
            while let Some(from) = self.pop(meter)? {
                // A later arrival at this cell must have more climbs left than this one.
                let index = self.index(from.pos);
                let threshold = u32::from(from.climbs_left) + 1;
                self.cells[index] = ClimbCell::new(threshold, self.cells[index].cost());

                let is_start = from.step == Move::Wait;
                let id = if is_start {
                    0
                } else {
                    self.parents.push(from.parent, from.step, meter)?;
                    last_id = last_id.checked_add(1).ok_or(Shortage::Memory)?;
                    last_id
                };

                if exits.distance(from.pos) == 0 && map.plane(Layer::Exit).contains(from.pos) {
                    return self.parents.route(id, None, meter).map(Some);
                }
                self.expand(from, index, id, &exits, meter)?;
            }

            self.buckets.rotate_left(1);
            if self.buckets.iter().all(Vec::is_empty) {
                break;
            }
            self.buckets[0].sort_unstable_by_key(|arrival| arrival.climbs_left);
        }
        Ok(None)
    }

    /// Forgets the previous search, and makes `start` the only open arrival.
    fn begin_at(&mut self, start: Pos, climbs: u16, meter: &mut Meter<'_>) -> Metered<()> {
        for bucket in &mut self.buckets {
            bucket.clear();
        }
        self.just_climbed.clear();
        self.parents.reset(meter)?;

        let arrival = OpenArrival {
            pos: start,
            climbs_left: climbs,
            step: Move::Wait,
            parent: 0,
        };
        meter.push(&mut self.buckets[0], arrival)
    }

    /// Adds the useful moves from an arrival to the open set. The arrival is on the cell `index`,
    /// and has the given `id` in [`Parents`].
    #[inline(always)]
    fn expand(
        &mut self,
        from: OpenArrival,
        index: usize,
        id: u32,
        exits: &ExitRectangle,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let distance_before = exits.distance(from.pos);
        for (step, neighbour) in Move::STRAIGHT.into_iter().zip(self.neighbours(index)) {
            let cell = self.cells[neighbour];
            if u32::from(from.climbs_left) < cell.threshold() + cell.cost() {
                continue;
            }

            let pos = step.step_from(from.pos);
            let is_wall = cell.cost() == 1;
            let bound_increase = 1 + exits.distance(pos) - distance_before;
            let list = if bound_increase == 0 && is_wall {
                &mut self.just_climbed
            } else {
                &mut self.buckets[bound_increase]
            };
            let arrival = OpenArrival {
                pos,
                // Walls are unpredictable, so this avoids a branch.
                climbs_left: from.climbs_left - u16::from(is_wall),
                step,
                parent: id,
            };
            meter.push(list, arrival)?;
        }
        Ok(())
    }

    /// Removes and returns the arrival with the most climbs left among those with the current
    /// bound. It skips arrivals that have become useless since they were added.
    #[inline]
    fn pop(&mut self, meter: &mut Meter<'_>) -> Metered<Option<OpenArrival>> {
        loop {
            // The arrivals that have just climbed join the bucket when it has none with more
            // climbs.
            let bucket = &mut self.buckets[0];
            if let Some(climbed) = self.just_climbed.first()
                && bucket
                    .last()
                    .is_none_or(|best| best.climbs_left <= climbed.climbs_left)
            {
                meter.reserve(bucket, self.just_climbed.len())?;
                bucket.append(&mut self.just_climbed);
            }

            meter.work(1)?;
            let Some(arrival) = bucket.pop() else {
                return Ok(None);
            };
            if u32::from(arrival.climbs_left) >= self.cells[self.index(arrival.pos)].threshold() {
                return Ok(Some(arrival));
            }
        }
    }

    /// Returns the index of `pos` in `cells`.
    fn index(&self, pos: Pos) -> usize {
        (pos.row() + 1) * self.pitch + pos.col()
    }

    /// Returns the indices of a cell's neighbours, in the order of [`Move::STRAIGHT`].
    fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.pitch, index + self.pitch, index - 1, index + 1]
    }

    /// Gives each cell its cost, and the threshold [`UNREACHED`] or [`CLOSED`].
    fn load_cells(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        let closed = ClimbCell::new(CLOSED, 0);
        self.pitch = map.cols() + 1;
        meter.fill(&mut self.cells, (map.rows() + 2) * self.pitch, closed)?;

        let rows = self.cells.chunks_mut(self.pitch).skip(1);
        let wall_rows = map.plane(Layer::Wall).words.chunks(map.stride());
        for (row, walls) in rows.zip(wall_rows) {
            for (col, cell) in row[..map.cols()].iter_mut().enumerate() {
                let is_wall = (walls[col / 64] >> (col % 64)) & 1 == 1;
                *cell = ClimbCell::new(UNREACHED, u32::from(is_wall));
            }
            meter.work(map.cols() / 8)?;
        }

        // This engine accepts no level with useful keys, so the doors never open.
        for door in map.cells_of(Layer::Door) {
            let index = self.index(door);
            self.cells[index] = closed;
        }
        Ok(())
    }

    /// Sets each cell's threshold to the number of climbs that are needed from there to an exit,
    /// with a 0-1 BFS from the exits. Cells that need more than `max_climbs` stay [`UNREACHED`].
    fn set_initial_thresholds(
        &mut self,
        map: &Map,
        max_climbs: u16,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        // A path through a cell of the first stack needs `climbs` climbs, counting that cell
        // itself. A path through a cell of the second stack needs one more.
        let mut stacks = [Vec::new(), Vec::new()];
        for exit in map.cells_of(Layer::Exit) {
            let index = self.index(exit);
            self.cells[index] = ClimbCell::new(0, 0);
            meter.push(&mut stacks[0], index)?;
        }

        for climbs in 0..=u32::from(max_climbs) {
            while let Some(index) = stacks[0].pop() {
                for neighbour in self.neighbours(index) {
                    let cell = &mut self.cells[neighbour];
                    if cell.threshold() == UNREACHED {
                        *cell = ClimbCell::new(climbs, cell.cost());
                        meter.push(&mut stacks[cell.cost() as usize], neighbour)?;
                    }
                }
                meter.work(1)?;
            }
            stacks.swap(0, 1);
            if stacks[0].is_empty() {
                break;
            }
        }

        for stack in stacks {
            meter.free(stack);
        }
        Ok(())
    }
}
