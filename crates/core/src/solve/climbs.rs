//! Bi-objective A* for a walker with climbs, in a maze of walls alone.
//!
//! Positions are taken by moves so far plus the Manhattan distance to the exits, and among equals
//! by most climbs left. So the arrivals at one cell come in order of time, and a later one counts
//! only if it has more climbs left. At first a cell asks for as many as it takes to get from there
//! to an exit, which a 0-1 BFS from the exits finds.

use std::ops::RangeInclusive;

use super::parents::Parents;
use crate::base::budget::{Meter, Metered, Shortage};
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

/// What a cell asks for if it is out of reach of an exit, and if it can never be entered.
const UNREACHED: u32 = 1 << 17;
const CLOSED: u32 = UNREACHED + 1;

#[derive(Clone, Copy, Debug)]
struct Node {
    at: Pos,
    climbs: u16,
    /// The move that led here, and the number in [`Parents`] of where it began.
    step: Move,
    parent: u32,
}

/// The climbs that make it worth being in a cell, above a bit that tells a wall.
#[derive(Clone, Copy, Debug)]
struct Gate(u32);

impl Gate {
    fn new(least: u32, cost: u32) -> Self {
        Self(least << 1 | cost)
    }

    fn least(self) -> u32 {
        self.0 >> 1
    }

    fn cost(self) -> u32 {
        self.0 & 1
    }
}

#[derive(Debug, Default)]
pub(super) struct Climbs {
    /// With a closed cell after each row, and a closed row above and below.
    gates: Vec<Gate>,
    width: usize,
    parents: Parents,
    /// The nodes of this estimate and the next two. The first is in order of climbs left.
    buckets: [Vec<Node>; 3],
    /// Nodes of this estimate with one climb fewer than the last of its bucket.
    climbed: Vec<Node>,
}

impl Climbs {
    pub(super) fn solve(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<Option<Route>> {
        let (map, settings) = (level.map(), level.settings());
        self.lay_out(map, meter)?;
        self.ask_for_least_climbs(map, settings.climbs, meter)?;
        let span = |of: fn(Pos) -> usize| {
            let all = || map.cells_of(Layer::Exit).map(of);
            all().min().unwrap_or(0)..=all().max().unwrap_or(0)
        };
        let (rows, cols) = (span(Pos::row), span(Pos::col));
        let gap = |at: usize, to: &RangeInclusive<usize>| {
            to.start().saturating_sub(at) + at.saturating_sub(*to.end())
        };
        let distance = |at: Pos| gap(at.row(), &rows) + gap(at.col(), &cols);

        let start = map.pieces().heroes()[0];
        self.buckets
            .iter_mut()
            .chain([&mut self.climbed])
            .for_each(Vec::clear);
        self.parents.reset(meter)?;
        let first = Node {
            at: start,
            climbs: settings.climbs,
            step: Move::Wait,
            parent: 0,
        };
        meter.push(&mut self.buckets[0], first)?;
        let mut last_id = 0_u32;
        for estimate in distance(start)..=settings.most_moves() {
            meter.no_shorter_than(estimate.max(1));
            while let Some(from) = self.pop(meter)? {
                let (index, mut id) = (self.index(from.at), 0);
                self.gates[index] = Gate::new(u32::from(from.climbs) + 1, self.gates[index].cost());
                if from.step != Move::Wait {
                    self.parents.push(from.parent, from.step, meter)?;
                    last_id = last_id.checked_add(1).ok_or(Shortage::Memory)?;
                    id = last_id;
                }
                let left = distance(from.at);
                if left == 0 && map.plane(Layer::Exit).contains(from.at) {
                    return self.parents.route(id, None, meter).map(Some);
                }
                for (step, next) in Move::STRAIGHT.into_iter().zip(self.neighbours(index)) {
                    let gate = self.gates[next];
                    if u32::from(from.climbs) >= gate.least() + gate.cost() {
                        let (at, is_wall) = (step.step_from(from.at), gate.cost() == 1);
                        let list = match 1 + distance(at) - left {
                            0 if is_wall => &mut self.climbed,
                            rise => &mut self.buckets[rise],
                        };
                        meter.push(
                            list,
                            Node {
                                at,
                                climbs: from.climbs - u16::from(is_wall),
                                step,
                                parent: id,
                            },
                        )?;
                    }
                }
            }
            self.buckets.rotate_left(1);
            if self.buckets.iter().all(Vec::is_empty) {
                break;
            }
            self.buckets[0].sort_unstable_by_key(|node| node.climbs);
        }
        Ok(None)
    }

    /// The node of this estimate with the most climbs left, of those that are still worth taking.
    #[inline]
    fn pop(&mut self, meter: &mut Meter<'_>) -> Metered<Option<Node>> {
        loop {
            let bucket = &mut self.buckets[0];
            if let Some(climbed) = self.climbed.first()
                && bucket
                    .last()
                    .is_none_or(|last| last.climbs <= climbed.climbs)
            {
                meter.reserve(bucket, self.climbed.len())?;
                bucket.append(&mut self.climbed);
            }
            meter.work(1)?;
            match bucket.pop() {
                Some(node) if u32::from(node.climbs) < self.gates[self.index(node.at)].least() => {}
                node => return Ok(node),
            }
        }
    }

    fn index(&self, pos: Pos) -> usize {
        (pos.row() + 1) * self.width + pos.col()
    }

    /// In the order of [`Move::STRAIGHT`].
    fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.width, index + self.width, index - 1, index + 1]
    }

    fn lay_out(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        self.width = map.cols() + 1;
        meter.fill(
            &mut self.gates,
            (map.rows() + 2) * self.width,
            Gate::new(CLOSED, 0),
        )?;
        let walls = map.plane(Layer::Wall).words.chunks(map.stride());
        for (gates, walls) in self.gates.chunks_mut(self.width).skip(1).zip(walls) {
            for (col, gate) in gates[..map.cols()].iter_mut().enumerate() {
                *gate = Gate::new(UNREACHED, u32::from(walls[col / 64] >> (col % 64) & 1 == 1));
            }
            meter.work(map.cols() / 8)?;
        }
        // No key opens them.
        for door in map.cells_of(Layer::Door) {
            let index = self.index(door);
            self.gates[index] = Gate::new(CLOSED, 0);
        }
        Ok(())
    }

    fn ask_for_least_climbs(&mut self, map: &Map, most: u16, meter: &mut Meter<'_>) -> Metered<()> {
        // The cells whose neighbours need this many climbs, and one more.
        let mut stacks = [Vec::new(), Vec::new()];
        for exit in map.cells_of(Layer::Exit) {
            let index = self.index(exit);
            self.gates[index] = Gate::new(0, 0);
            meter.push(&mut stacks[0], index)?;
        }
        for climbs in 0..=u32::from(most) {
            while let Some(index) = stacks[0].pop() {
                for next in self.neighbours(index) {
                    let gate = &mut self.gates[next];
                    if gate.least() == UNREACHED {
                        *gate = Gate::new(climbs, gate.cost());
                        meter.push(&mut stacks[gate.cost() as usize], next)?;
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
