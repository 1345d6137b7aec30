//! BFS over safe intervals, by the rules, for any level with blocks and for tilting among keys or water.
//!
//! Whoever is in a position can wait in it until a block lands there or the water comes. So the turn
//! is no part of a position, and only the first arrival in each such *safe interval* counts. Its
//! moves are tried then, and again only when a block is near enough to change where they lead.

use std::ops::Range;

use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, KeySet, Layer, Map, Pos};
use crate::rules::{Move, Position, Route, Rules, Status};

const NONE: u32 = u32::MAX;

/// The start of a safe interval. Arrival 0 is the search's own start.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    position: u32,
    moves: u32,
    /// The arrival in which the pieces waited, until they made `step`.
    parent: u32,
    step: Move,
}

/// An entry in the list of the positions that have a piece on one cell.
#[derive(Clone, Copy, Debug)]
struct Occupant {
    position: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Intervals {
    positions: Interner,
    /// For each position, its arrival, if that interval has not ended.
    current: Vec<u32>,
    /// For each position, one more than the last turn in which a block made it active.
    stamps: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// For each cell, its first occupant. Empty once the blocks are gone.
    first_on: Vec<u32>,
    occupants: Vec<Occupant>,
    blocks: Vec<Pos>,
    /// The arrivals from which this turn's moves are tried.
    active: Vec<u32>,
}

impl Intervals {
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let (level, map) = (&*rules.level, rules.level.map());
        let falling = map.falling_turns();
        self.reset(rules, meter)?;
        self.arrive(rules, start, (0, Move::Wait, 0), meter)?;

        let mut new = 0..1;
        for moves in 0..most_moves {
            meter.no_shorter_than(moves + 1);
            let turn = start.turn as usize + moves;
            self.active.clear();
            if turn <= falling {
                self.reactivate(rules, turn, new.start, meter)?;
            } else if new.is_empty() {
                break;
            } else {
                self.first_on.clear();
            }
            meter.reserve(&mut self.active, new.len())?;
            self.active.extend(new.clone());

            let turn = rules.world.still_after().min(narrow(turn));
            for index in 0..self.active.len() {
                let parent = self.active[index];
                let id = self.arrivals[parent as usize].position;
                let from = Position {
                    turn,
                    ..Position::unpack(self.positions.get(id), level)
                };
                if from
                    .pieces
                    .all()
                    .iter()
                    .any(|&piece| rules.world.is_wet(piece, turn))
                {
                    self.current[id as usize] = NONE;
                    continue;
                }
                for &step in rules.moves() {
                    let mut to = from;
                    match (rules.turn(&mut to, step), step) {
                        (Ok(Status::Won), _) => return self.route(parent, step, moves, meter),
                        (Ok(Status::Lost(_)), Move::Wait) => self.current[id as usize] = NONE,
                        (Ok(Status::Lost(_)) | Err(_), _) | (_, Move::Wait) => {}
                        (Ok(Status::Playing), _) => {
                            self.arrive(rules, &to, (parent, step, moves + 1), meter)?;
                        }
                    }
                }
                meter.work(1 + rules.turn_cost())?;
            }
            new = new.end..u32::try_from(self.arrivals.len()).map_err(|_| Shortage::Memory)?;
        }
        Ok(None)
    }

    fn reset(&mut self, rules: &Rules<'_>, meter: &mut Meter<'_>) -> Metered<()> {
        let map = rules.level.map();
        self.positions.reset(Position::record_len(&rules.level));
        self.current.clear();
        self.stamps.clear();
        self.arrivals.clear();
        self.occupants.clear();
        self.blocks.clear();
        let cells = if map.has(Layer::Block) {
            map.rows() * map.cols()
        } else {
            0
        };
        meter.work(cells / 16)?;
        meter.fill(&mut self.first_on, cells, NONE)?;
        map.cells_of(Layer::Block)
            .try_for_each(|block| meter.push(&mut self.blocks, block))
    }

    /// Begins an interval, unless the position is in one.
    #[inline]
    fn arrive(
        &mut self,
        rules: &Rules<'_>,
        at: &Position,
        (parent, step, moves): (u32, Move, usize),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let level = &*rules.level;
        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(level)];
        let keys = KeySet::from_bits(at.keys.to_bits() & level.useful_keys().to_bits());
        Position {
            turn: 0,
            keys,
            ..*at
        }
        .pack(record, level);
        let (position, is_new) = self.positions.intern(record, meter)?;
        if is_new {
            meter.push(&mut self.current, NONE)?;
            meter.push(&mut self.stamps, 0)?;
            for &piece in at.pieces.all() {
                if let Some(first) = self.first_on.get_mut(level.map().index(piece)) {
                    let next = std::mem::replace(first, narrow(self.occupants.len()));
                    meter.push(&mut self.occupants, Occupant { position, next })?;
                }
            }
        }
        if self.current[position as usize] == NONE {
            self.current[position as usize] = narrow(self.arrivals.len());
            let arrival = Arrival {
                position,
                moves: narrow(moves),
                parent,
                step,
            };
            meter.push(&mut self.arrivals, arrival)?;
        }
        Ok(())
    }

    /// Makes active the arrivals before `first_new` whose moves a block can touch, in `turn` or the one before.
    fn reactivate(
        &mut self,
        rules: &Rules<'_>,
        turn: usize,
        first_new: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Self {
            current,
            stamps,
            first_on,
            occupants,
            blocks,
            active,
            ..
        } = self;
        let map = rules.level.map();
        let blocks = &blocks[..blocks.partition_point(|block| block.row() + turn <= map.rows())];
        // Among many blocks it is quicker to take them all.
        if blocks.len() > 2 * current.len() {
            meter.reserve(active, current.len())?;
            active.extend(current.iter().filter(|&&arrival| arrival < first_new));
            return meter.work(current.len() / 8);
        }
        let is_tilt = rules.level.settings().features().contains(Features::TILT);
        let rows = |block: &Pos| -> Range<usize> {
            (block.row() + turn).saturating_sub(1)..map.rows().min(block.row() + turn + 2)
        };
        for cell in blocks
            .iter()
            .flat_map(|it| rows(it).map(|row| Pos::new(row, it.col())))
        {
            for &step in rules.moves() {
                let most = if is_tilt && step != Move::Wait {
                    usize::MAX
                } else {
                    1
                };
                for from in behind(map, cell, step, is_tilt).take(most) {
                    let mut next = first_on[map.index(from)];
                    while let Some(occupant) = occupants.get(next as usize) {
                        let (position, stamp) = (occupant.position as usize, narrow(turn + 1));
                        let is_first = std::mem::replace(&mut stamps[position], stamp) != stamp;
                        if is_first && current[position] < first_new {
                            meter.push(active, current[position])?;
                        }
                        meter.work(1)?;
                        next = occupant.next;
                    }
                    meter.work(1)?;
                }
            }
        }
        Ok(())
    }

    /// The route that makes `last` from arrival `end`, after so many `moves`.
    fn route(
        &self,
        mut end: u32,
        last: Move,
        moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let mut route = meter.filled(moves + 1, Move::Wait)?;
        route[moves] = last;
        while end != 0 {
            let arrival = self.arrivals[end as usize];
            (route[arrival.moves as usize - 1], end) = (arrival.step, arrival.parent);
        }
        Ok(Some(route.into()))
    }
}

/// The cells from which repeating `step` leads to `cell`, nearest first.
fn behind(map: &Map, cell: Pos, step: Move, walls_stop: bool) -> impl Iterator<Item = Pos> {
    let all = std::iter::successors(Some(step.step_back(cell)), move |&at| {
        Some(step.step_back(at))
    });
    all.take_while(move |&at| {
        map.contains(at) && !(walls_stop && map.plane(Layer::Wall).contains(at))
    })
}
