//! BFS with dominance pruning, for a hero that has climbs or jumps, or must stop on an exit.
//!
//! Whoever reaches a cell no later than another, with the same keys and no fewer climbs, can do all
//! that the other can: water only ever takes moves away. So the visited set keeps just the most
//! climbs with which each cell has been reached, and a cell is entered again only with more.
//! Jumps are pruned in the same way if there are no climbs. Otherwise each number of jumps left
//! has a layer of the visited set, as each set of keys has.

use super::EarlyStop;
use super::parents::Parents;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Shortage};
use crate::base::interner::Interner;
use crate::level::{Cell, Goal, KeySet, Pos};
use crate::rules::{Move, Position, Route, Rules};

#[derive(Clone, Copy, Debug)]
struct Node {
    at: Pos,
    keys: KeySet,
    climbs: u16,
    jumps: u16,
    layer: u32,
    /// Its number in [`Parents`].
    id: u32,
}

#[derive(Debug, Default)]
pub(super) struct Dominance {
    ground: Vec<Cell>,
    layers: Interner,
    /// For each layer and cell, one more than the most that was left there, or 0.
    most_left: Vec<u32>,
    parents: Parents,
    frontiers: [Vec<Node>; 2],
}

impl Dominance {
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        let Self {
            ground,
            layers,
            most_left,
            parents,
            frontiers: [frontier, next],
        } = self;
        let (map, goal) = (rules.level.map(), rules.level.settings().goal);
        let (area, useful) = (map.rows() * map.cols(), rules.level.useful_keys());
        ground.clear();
        meter.reserve(ground, area)?;
        for row in 0..map.rows() {
            ground.extend((0..map.cols()).map(|col| map.ground(Pos::new(row, col))));
            meter.work(map.cols() / 8)?;
        }
        layers.reset(2);
        most_left.clear();
        parents.reset(meter)?;

        let has_climbs = start.climbs > 0;
        let layer_key = |node: &Node| {
            [
                node.keys.to_bits(),
                u32::from(has_climbs) * u32::from(node.jumps),
            ]
        };
        let keys = KeySet::from_bits(start.keys.to_bits() & useful.to_bits());
        let (at, climbs, jumps) = (start.pieces.heroes()[0], start.climbs, start.jumps);
        let first = Node {
            at,
            keys,
            climbs,
            jumps,
            layer: 0,
            id: 0,
        };
        layers.intern(&layer_key(&first), meter)?;
        meter.extend_to(most_left, area, 0)?;
        frontier.clear();
        meter.push(frontier, first)?;

        // Only a knight has jumps among its moves and none to count.
        let counts_jumps = rules.level.settings().jumps > 0;
        let left = |node: &Node| 1 + u32::from(if has_climbs { node.climbs } else { node.jumps });
        let steps = rules.moves().iter().filter(|&&step| step != Move::Wait);
        let steps: Vec<_> = steps.map(|&step| (step, step.offset())).collect();
        let (mut last_id, mut turn) = (0_u32, start.turn);
        for moves in 1..=most_moves {
            meter.no_shorter_than(moves);
            next.clear();
            for &from in frontier.iter() {
                // Most moves are dominated, in no order, so those are sifted out without a branch.
                let (visited, mut open) = (&most_left[from.layer as usize * area..][..area], 0);
                for (bit, &(step, offset)) in steps.iter().enumerate() {
                    let to = from.at.offset(offset);
                    let is_open = !map.contains(to) || (has_climbs && step.is_jump()) || {
                        let is_wall = matches!(ground[map.index(to)], Cell::Wall);
                        let cost = if has_climbs {
                            is_wall
                        } else {
                            step.is_jump() && counts_jumps
                        };
                        visited[map.index(to)] + u32::from(cost) < left(&from)
                    };
                    open |= u64::from(is_open) << bit;
                }
                for (step, offset) in ones(open).map(|bit| steps[bit]) {
                    let mut to = Node {
                        at: from.at.offset(offset),
                        ..from
                    };
                    if step.is_jump() && counts_jumps {
                        let Some(jumps) = from.jumps.checked_sub(1) else {
                            continue;
                        };
                        to.jumps = jumps;
                    }
                    if !map.contains(to.at) {
                        if goal == Goal::Edge && !step.is_jump() {
                            return Ok(Some(parents.route(from.id, Some(step), meter)?));
                        }
                        continue;
                    }
                    let cell = map.index(to.at);
                    let may_win = match ground[cell] {
                        Cell::Wall if from.climbs == 0 => continue,
                        Cell::Door(letter) if !from.keys.contains(letter) => continue,
                        Cell::Wall => {
                            to.climbs -= 1;
                            false
                        }
                        Cell::Key(letter) if useful.contains(letter) => {
                            to.keys = from.keys.with(letter);
                            goal == Goal::Keys && to.keys == useful
                        }
                        Cell::Exit => goal == Goal::Exit || to.keys == useful,
                        _ => false,
                    };
                    if may_win && !rules.world.is_wet(to.at, turn) {
                        return Ok(Some(parents.route(from.id, Some(step), meter)?));
                    }
                    if layer_key(&to) != layer_key(&from) {
                        to.layer = layers.intern(&layer_key(&to), meter)?.0;
                        let len = (to.layer as usize + 1).saturating_mul(area);
                        EarlyStop::if_sparse(to.layer, len.saturating_mul(4), last_id as usize)?;
                        meter.extend_to(most_left, len, 0)?;
                    }
                    let most = &mut most_left[to.layer as usize * area + cell];
                    if left(&to) > *most && !rules.world.is_wet(to.at, turn + 1) {
                        *most = left(&to);
                        parents.push(from.id, step, meter)?;
                        last_id = last_id.checked_add(1).ok_or(Shortage::Memory)?;
                        meter.push(next, Node { id: last_id, ..to })?;
                    }
                }
                meter.work(1)?;
            }
            // A cell may have been reached again in this same turn, with more left.
            next.retain(|node| {
                left(node) == most_left[node.layer as usize * area + map.index(node.at)]
            });
            if next.is_empty() {
                break;
            }
            std::mem::swap(frontier, next);
            turn = rules.world.still_after().min(turn + 1);
        }
        Ok(None)
    }
}
