//! The engine `intervals`: a breadth-first search (BFS) over safe intervals. It handles any level
//! with falling blocks, and tilting among keys or water.
//!
//! A player who has reached a position can wait there until a block lands on a piece or the water
//! arrives. That period is a *safe interval*. Within one safe interval only the first arrival
//! matters, because any later arrival could be replaced by waiting. So the positions in this search
//! do not include the turn.
//!
//! The engine tries all moves from a position when it first arrives there. It tries them again only
//! in a turn when a block is on a cell that those moves touch, has just left one, or is about to
//! enter one. In any other turn, the moves lead to the same positions as in the turn before, and
//! the search is already waiting in those. The arrivals whose moves are tried in a turn are called
//! *active*.
//!
//! The engine calls [`Rules::turn`] for each move, so it supports every motion, and also climbs and
//! jumps.

use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, KeySet, Layer, Map, Pos};
use crate::rules::{Move, Position, Route, Rules, Status};

/// Marks a missing arrival, or the end of a list of occupants. It is greater than every real index.
const NONE: u32 = u32::MAX;
/// The index of the arrival at the starting position.
const START: u32 = 0;

/// The first arrival at a position within one safe interval.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// The id of the position.
    position: u32,
    /// The number of moves from the start, including waits.
    moves: u32,
    /// The index of the previous arrival. The player waited there, and then made `step`.
    parent: u32,
    step: Move,
}

/// An element of the linked list of the positions that have a piece on one cell.
#[derive(Clone, Copy, Debug)]
struct Occupant {
    /// The id of the position.
    position: u32,
    /// The index of the next occupant of the same cell, or [`NONE`].
    next: u32,
}

/// The buffers of the engine `intervals`.
#[derive(Debug, Default)]
pub(super) struct Intervals {
    /// Gives an id to each position, ignoring its turn and its useless keys.
    positions: Interner,
    /// For each position, the index of the arrival that is waiting there, or [`NONE`].
    waiting: Vec<u32>,
    /// For each position, one more than the last turn in which a block was found near it. This
    /// stops an arrival from being activated twice in one turn.
    last_checked: Vec<u32>,
    /// All the arrivals, in order of time.
    arrivals: Vec<Arrival>,
    /// For each cell, the index of its first occupant. This is empty when there are no more blocks.
    first_occupant: Vec<u32>,
    occupants: Vec<Occupant>,
    /// The cells where the blocks start, in reading order.
    blocks: Vec<Pos>,
    /// The indices of the arrivals whose moves are tried in the current turn.
    active: Vec<u32>,
}

impl Intervals {
    /// Finds a shortest route of at most `max_moves` moves that wins from `start`.
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let falling_turns = rules.level.map().falling_turns();
        self.reset(rules, meter)?;
        self.arrive(rules, start, START, Move::Wait, 0, meter)?;

        // The arrivals that the previous turn added. They are always active.
        let mut new_arrivals = START..START + 1;
        for moves in 0..max_moves {
            meter.no_shorter_than(moves + 1);
            let turn = start.turn as usize + moves;

            self.active.clear();
            if turn <= falling_turns {
                self.activate_near_blocks(rules, turn, new_arrivals.start, meter)?;
            } else if new_arrivals.is_empty() {
                break;
            } else {
                self.first_occupant.clear();
            }
            meter.reserve(&mut self.active, new_arrivals.len())?;
            self.active.extend(new_arrivals.clone());

            let world_turn = rules.world.still_after().min(narrow(turn));
            for index in 0..self.active.len() {
                let arrival = self.active[index];
                if let Some(step) = self.try_moves(rules, arrival, world_turn, moves, meter)? {
                    return self.route(arrival, step, moves, meter).map(Some);
                }
            }

            let arrivals = u32::try_from(self.arrivals.len()).map_err(|_| Shortage::Memory)?;
            new_arrivals = new_arrivals.end..arrivals;
        }
        Ok(None)
    }

    /// Forgets the previous search, and loads the blocks of the level.
    fn reset(&mut self, rules: &Rules<'_>, meter: &mut Meter<'_>) -> Metered<()> {
        let map = rules.level.map();
        self.positions.reset(Position::record_len(&rules.level));
        self.waiting.clear();
        self.last_checked.clear();
        self.arrivals.clear();
        self.occupants.clear();
        self.blocks.clear();

        // The lists of occupants only serve to find the positions that are near a block.
        let cells = if map.has(Layer::Block) {
            map.rows() * map.cols()
        } else {
            0
        };
        meter.work(cells / 16)?;
        meter.fill(&mut self.first_occupant, cells, NONE)?;

        for block in map.cells_of(Layer::Block) {
            meter.push(&mut self.blocks, block)?;
        }
        Ok(())
    }

    /// Tries every move from the position of `arrival`, and returns a move that wins if there is
    /// one. The world is at `turn`, and `moves` moves have been made since the search's start.
    #[inline(always)]
    fn try_moves(
        &mut self,
        rules: &Rules<'_>,
        arrival: u32,
        turn: u32,
        moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Move>> {
        let id = self.arrivals[arrival as usize].position;
        let from = Position {
            turn,
            ..Position::unpack(self.positions.get(id), &rules.level)
        };

        // The water may have ended this interval while the arrival was not active.
        let pieces = from.pieces.all();
        if pieces.iter().any(|&piece| rules.world.is_wet(piece, turn)) {
            self.waiting[id as usize] = NONE;
            return Ok(None);
        }

        for &step in rules.moves() {
            let mut to = from;
            match rules.turn(&mut to, step) {
                Ok(Status::Won) => return Ok(Some(step)),
                // It is no longer safe to wait here, so the interval ends.
                Ok(Status::Lost(_)) if step == Move::Wait => self.waiting[id as usize] = NONE,
                Ok(Status::Playing) if step != Move::Wait => {
                    self.arrive(rules, &to, arrival, step, moves + 1, meter)?;
                }
                Ok(Status::Playing | Status::Lost(_)) | Err(_) => {}
            }
        }
        meter.work(1 + rules.turn_cost())?;
        Ok(None)
    }

    /// Begins a safe interval at `position`, unless an earlier arrival is still waiting there. The
    /// player got there after `moves` moves, by making `step` from the arrival `parent`.
    #[inline]
    fn arrive(
        &mut self,
        rules: &Rules<'_>,
        position: &Position,
        parent: u32,
        step: Move,
        moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let level = &*rules.level;
        let without_turn = Position {
            turn: 0,
            keys: KeySet::from_bits(position.keys.to_bits() & level.useful_keys().to_bits()),
            ..*position
        };
        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(level)];
        without_turn.pack(record, level);

        let (id, is_new) = self.positions.intern(record, meter)?;
        if is_new {
            meter.push(&mut self.waiting, NONE)?;
            meter.push(&mut self.last_checked, 0)?;
            for &piece in position.pieces.all() {
                if let Some(first) = self.first_occupant.get_mut(level.map().index(piece)) {
                    let next = std::mem::replace(first, narrow(self.occupants.len()));
                    meter.push(&mut self.occupants, Occupant { position: id, next })?;
                }
            }
        }

        if self.waiting[id as usize] == NONE {
            self.waiting[id as usize] = narrow(self.arrivals.len());
            let arrival = Arrival {
                position: id,
                moves: narrow(moves),
                parent,
                step,
            };
            meter.push(&mut self.arrivals, arrival)?;
        }
        Ok(())
    }

    /// Activates the waiting arrivals whose moves a block can affect in `turn`, or could affect in
    /// the turn before. Arrivals from `first_new` on are left out, because they are active anyway.
    fn activate_near_blocks(
        &mut self,
        rules: &Rules<'_>,
        turn: usize,
        first_new: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = rules.level.map();
        // The blocks that are still on the map, or have only just left it, come first in the list.
        let remaining_blocks = self
            .blocks
            .partition_point(|block| block.row() + turn <= map.rows());

        // With many blocks, it is faster to activate every waiting arrival than to look near each
        // block.
        if remaining_blocks > 2 * self.waiting.len() {
            meter.reserve(&mut self.active, self.waiting.len())?;
            let older = self.waiting.iter().filter(|&&arrival| arrival < first_new);
            self.active.extend(older);
            return meter.work(self.waiting.len() / 8);
        }

        let is_tilt = rules.level.settings().features().contains(Features::TILT);
        for index in 0..remaining_blocks {
            // The block has just left the row above `row_now`, and is about to enter the row below.
            let block = self.blocks[index];
            let row_now = block.row() + turn;
            for row in row_now.saturating_sub(1)..map.rows().min(row_now + 2) {
                let cell = Pos::new(row, block.col());
                for &step in rules.moves() {
                    for origin in origins_of_move(map, cell, step, is_tilt) {
                        self.activate_occupants(map.index(origin), turn, first_new, meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Activates the waiting arrivals before `first_new` that have a piece on the cell with this
    /// index.
    #[inline(always)]
    fn activate_occupants(
        &mut self,
        cell: usize,
        turn: usize,
        first_new: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let stamp = narrow(turn + 1);
        let mut next = self.first_occupant[cell];
        while let Some(occupant) = self.occupants.get(next as usize) {
            let position = occupant.position as usize;
            let previous_stamp = std::mem::replace(&mut self.last_checked[position], stamp);
            if previous_stamp != stamp && self.waiting[position] < first_new {
                meter.push(&mut self.active, self.waiting[position])?;
            }
            meter.work(1)?;
            next = occupant.next;
        }
        meter.work(1)
    }

    /// Returns the route that leads to the arrival `end`, waits there until `moves` moves have been
    /// made, and then makes `last_move`.
    fn route(
        &self,
        end: u32,
        last_move: Move,
        moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Route> {
        // Every move that does not lead to an arrival is a wait.
        let mut route = meter.filled(moves + 1, Move::Wait)?;
        route[moves] = last_move;

        let mut index = end;
        while index != START {
            let arrival = self.arrivals[index as usize];
            route[arrival.moves as usize - 1] = arrival.step;
            index = arrival.parent;
        }
        Ok(route.into())
    }
}

/// Iterates over the cells from which the move `step` can bring a piece to `target`, nearest first.
/// A marble can roll there from any distance, unless a wall is in between. Other pieces take one
/// step.
#[inline]
fn origins_of_move(map: &Map, target: Pos, step: Move, is_tilt: bool) -> impl Iterator<Item = Pos> {
    let max_distance = if is_tilt && step != Move::Wait {
        usize::MAX
    } else {
        1
    };
    let stops_marble = move |pos: Pos| is_tilt && map.plane(Layer::Wall).contains(pos);

    let nearest = step.step_back(target);
    std::iter::successors(Some(nearest), move |&pos| Some(step.step_back(pos)))
        .take_while(move |&pos| map.contains(pos) && !stops_marble(pos))
        .take(max_distance)
}
