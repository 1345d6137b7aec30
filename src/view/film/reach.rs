//! How far a hero can get in a level that cannot be won.
//!
//! Once the blocks have gone, only the water still moves, and it only ever takes cells away. So
//! the first arrival at a position is the best, and the search can forget the turn number.

use std::collections::VecDeque;

use super::stage::entered;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Cell, Goal, Level, MAX_PIECES, Pos};
use crate::rules::{Move, Position, Route, Rules, Status};
use crate::solve::trail::Trail;

/// What a survey may use. Past that, the picture shows what it found and says so.
const MAX_MEMORY: usize = 96 << 20;

#[derive(Debug)]
pub(super) struct Reach {
    /// For each cell, whether a hero can stand on it or roll over it, and live.
    pub(super) cells: Vec<bool>,
    /// A shortest route to where the goal is nearest.
    pub(super) route: Route,
    pub(super) is_complete: bool,
}

/// A position's number and a move from it.
type Arrival = (u32, Move);

struct Survey<'a> {
    rules: &'a Rules<'a>,
    trail: Trail,
    cells: Vec<bool>,
    nearest: Option<Arrival>,
}

pub(super) fn survey(rules: &Rules<'_>) -> Reach {
    let map = rules.level.map();
    let cells = map.places().map(|pos| map.pieces().heroes().contains(&pos)).collect();
    let mut survey = Survey { rules, trail: Trail::default(), cells, nearest: None };
    let is_complete = survey.search(&mut Meter::new(MAX_MEMORY, None)).is_ok();
    let route = survey
        .nearest
        .and_then(|(id, step)| survey.trail.route(id, step, &mut Meter::unlimited()).ok());
    Reach { cells: survey.cells, route: route.unwrap_or_default(), is_complete }
}

impl Survey<'_> {
    fn search(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        let (rules, level) = (self.rules, self.rules.level);
        let blocks_gone = narrow(level.blocks().next().map_or(0, |top| level.rows() - top.row()));
        let (walking, flying) = (distances(level, false), distances(level, true));
        let remoteness = |position: &Position| {
            let places = position.pieces.heroes().iter().map(|&pos| level.map().index(pos));
            let nearest = places.map(|index| (walking[index], flying[index])).min();
            (
                position.pieces.heroes().len(),
                nearest,
                level.map().keys().len() - position.keys.len(),
            )
        };

        let record = &mut [0; MAX_PIECES + 2][..Position::record_len(level)];
        let mut seen = Interner::default();
        seen.reset(record.len());
        Position::start(level).pack(record);
        seen.intern(record, meter)?;
        self.trail.reset(meter)?;
        let mut least = remoteness(&Position::start(level));
        let mut layer = 0..1;
        for moves in (0..).take(level.settings().most_moves()) {
            for id in layer.clone() {
                let turn = rules.world.still_after().min(moves);
                let from = Position { turn, ..Position::unpack(seen.get(id), level) };
                for &step in rules.moves() {
                    let Some(to) = self.try_move(from, step) else { continue };
                    Position { turn: to.turn.min(blocks_gone), ..to }.pack(record);
                    if seen.intern(record, meter)?.1 {
                        self.trail.push(id, step, meter)?;
                        if remoteness(&to) < least {
                            (least, self.nearest) = (remoteness(&to), Some((id, step)));
                        }
                    }
                }
            }
            layer = layer.end..narrow(seen.len());
            if layer.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Where `step` leads if the game goes on, noting the cells that it takes the heroes over.
    fn try_move(&mut self, mut position: Position, step: Move) -> Option<Position> {
        let (mut travels, mut count) = ([None; MAX_PIECES], 0);
        let status = self.rules.watched_turn(&mut position, step, |travel| {
            travels[count] = travel.is_hero.then_some(travel);
            count += 1;
        });
        if status != Ok(Status::Playing) {
            return None;
        }
        for pos in travels[..count].iter().flatten().flat_map(|&travel| entered(step, travel)) {
            self.cells[self.rules.level.map().index(pos)] = true;
        }
        Some(position)
    }
}

/// The steps from each cell to a way out, were every door open. The same everywhere if the goal
/// is keys.
fn distances(level: &Level, through_walls: bool) -> Vec<u32> {
    let map = level.map();
    let is_open = |pos| map.contains(pos) && (through_walls || map.ground(pos) != Cell::Wall);
    let neighbours = |pos: Pos| Move::STRAIGHT.map(|step| step.step_from(pos));
    let is_way_out = |&pos: &Pos| match level.settings().goal {
        Goal::Edge => is_open(pos) && neighbours(pos).iter().any(|&next| !map.contains(next)),
        Goal::Exit | Goal::Keys => map.ground(pos) == Cell::Exit,
    };
    let mut distances = vec![u32::MAX; map.rows() * map.cols()];
    let mut queue: VecDeque<_> = map.places().filter(is_way_out).collect();
    for &pos in &queue {
        distances[map.index(pos)] = 0;
    }
    while let Some(from) = queue.pop_front() {
        for to in neighbours(from).into_iter().filter(|&to| is_open(to)) {
            if distances[map.index(to)] == u32::MAX {
                distances[map.index(to)] = distances[map.index(from)] + 1;
                queue.push_back(to);
            }
        }
    }
    distances
}
