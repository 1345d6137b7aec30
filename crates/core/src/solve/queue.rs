//! The engine `queue`: a plain breadth-first search (BFS) for a walker or a king among keys, doors
//! and water.
//!
//! A state is a cell together with a set of keys. It does not include the turn: without blocks, a
//! later arrival at a cell with the same keys is never better. The water spreads by one step after
//! each layer of the BFS, so it is always where it would be in the game.
//!
//! The visited set has a table for each set of keys, with one byte for each cell. That byte, the
//! *trace*, records the move that first reached the state, so the route can be read backwards.
//!
//! The engine `blocks` switches to this search when the blocks are gone. So a search can begin at
//! several states, and after some turns have already passed.

use super::EarlyStop;
use super::byte_grid::{self, ByteGrid, DOOR, EXIT, FLOOR, KEY, SOLID, WET};
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, Goal, KeySet, Layer, Level, Pos};
use crate::rules::{Move, Route};

/// The trace of a state that has not been reached.
const UNVISITED: u8 = 0;
/// The bits of a trace that hold the index in [`Move::KING`] of the move that reached the state.
const MOVE_BITS: u8 = 0x0F;
/// This flag is set in the trace of every state that was reached by a move.
const VISITED: u8 = 0x10;
/// This flag is also set if that move picked up a new key.
const PICKED_UP_KEY: u8 = 0x20;
/// The trace of a state at which the search began.
const START: u8 = 0x40;

/// The indices in [`Move::KING`] of a walker's moves, without the wait.
const WALK_MOVES: [u8; 4] = [0, 1, 2, 3];
/// The indices in [`Move::KING`] of a king's moves, without the wait.
const KING_MOVES: [u8; 8] = [0, 1, 2, 3, 5, 6, 7, 8];

/// A state of the search.
#[derive(Clone, Copy, Debug)]
struct QueueState {
    /// The id of the set of keys.
    key_set: u32,
    /// The index of the cell in the [`ByteGrid`].
    cell: u32,
}

/// The winning route of a search that may have begun at several states.
pub(super) struct QueueWin {
    /// The cell at which the route begins.
    pub(super) start: Pos,
    /// The keys that the hero holds there.
    pub(super) start_keys: KeySet,
    pub(super) moves: Vec<Move>,
}

/// The buffers of the engine `queue`.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The map, with the water as it is in the current turn.
    pub(super) grid: ByteGrid,
    /// Gives an id to each set of keys.
    key_sets: Interner,
    /// The visited set. The trace of a state is at the index `key_set * grid.cells.len() + cell`.
    traces: Vec<u8>,
    frontier: Vec<QueueState>,
    next_frontier: Vec<QueueState>,
    /// The number of states that have been reached.
    reached: usize,
}

impl Queue {
    /// Finds a shortest route for a hero who starts with the keys `held`.
    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        self.load(level, meter)?;
        let key_set = self.key_set_id(held, meter)?;
        self.add_start(key_set, level.map().pieces().heroes()[0], meter)?;
        let win = self.search(level, 0, meter)?;
        Ok(win.map(|win| win.moves.into()))
    }

    /// Forgets the previous search, and loads the map of `level`.
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        self.key_sets.reset(1);
        self.traces.clear();
        self.frontier.clear();
        self.reached = 0;
        let walls_in_row = |row| level.map().plane(Layer::Wall).row(row);
        self.grid.load(level, walls_in_row, meter)
    }

    /// Returns the id of a set of keys. A new set also gets its table in the visited set.
    #[inline]
    pub(super) fn key_set_id(
        &mut self,
        keys: KeySet,
        meter: &mut Meter<'_>,
    ) -> Result<u32, EarlyStop> {
        let (key_set, is_new) = self.key_sets.intern(&[keys.to_bits()], meter)?;
        if is_new {
            EarlyStop::fail_if_sparse(key_set, self.traces.len(), self.reached)?;
            let area = self.grid.cells.len();
            let len = self.key_sets.len().saturating_mul(area);
            meter.extend_to(&mut self.traces, len, UNVISITED)?;
            meter.work(area / 64)?;
        }
        Ok(key_set)
    }

    /// Returns the set of keys that has the id `key_set`.
    #[inline]
    fn keys(&self, key_set: u32) -> KeySet {
        KeySet::from_bits(self.key_sets.get(key_set)[0])
    }

    /// Adds a state at which the search begins.
    #[inline]
    pub(super) fn add_start(
        &mut self,
        key_set: u32,
        pos: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let cell = self.grid.index(pos);
        self.traces[key_set as usize * self.grid.cells.len() + cell] = START;
        self.reached += 1;
        let state = QueueState {
            key_set,
            cell: narrow(cell),
        };
        meter.push(&mut self.frontier, state)
    }

    /// Runs the BFS from the states that were added. Those states and the water in `grid` must be
    /// as they are after `turns_before` turns.
    pub(super) fn search(
        &mut self,
        level: &Level,
        turns_before: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<QueueWin>, EarlyStop> {
        let is_king = level.features().contains(Features::KING);
        for moves in turns_before + 1..=level.settings().max_moves() {
            meter.no_shorter_than(moves);
            self.next_frontier.clear();
            let winning_move = if is_king {
                self.expand_frontier(level, KING_MOVES, meter)?
            } else {
                self.expand_frontier(level, WALK_MOVES, meter)?
            };
            if let Some((from, last_move)) = winning_move {
                let win = self.trace_back(from, last_move, moves - turns_before, meter)?;
                return Ok(Some(win));
            }

            if self.next_frontier.is_empty() {
                break;
            }
            self.reached += self.next_frontier.len();
            std::mem::swap(&mut self.frontier, &mut self.next_frontier);
            self.grid.spread_water(meter)?;
        }
        Ok(None)
    }

    /// Tries the moves with the given indices from every state of the frontier, and adds the new
    /// states to the next frontier. If a move wins, returns that move and the state that it is made
    /// from.
    fn expand_frontier<const MOVES: usize>(
        &mut self,
        level: &Level,
        move_indices: [u8; MOVES],
        meter: &mut Meter<'_>,
    ) -> Result<Option<(QueueState, Move)>, EarlyStop> {
        let strides = self.grid.king_strides();
        let area = self.grid.cells.len();
        for index in 0..self.frontier.len() {
            let from = self.frontier[index];
            // The water spread after this state was added, and may have caught the hero.
            if self.grid.cells[from.cell as usize] & WET != 0 {
                continue;
            }
            meter.reserve(&mut self.next_frontier, MOVES)?;
            meter.work(1)?;

            for move_index in move_indices {
                let cell = (from.cell as usize).wrapping_add(strides[usize::from(move_index)]);
                let code = self.grid.cells[cell];
                let mut key_set = from.key_set;
                let mut trace = VISITED | move_index;
                let is_visited = self.traces[key_set as usize * area + cell] != UNVISITED;
                // `WET` is the highest flag, so the comparison finds every wet cell.
                if is_visited || code == SOLID || code >= WET {
                    continue;
                }

                if code != FLOOR {
                    match enter_special_cell(level, code, self.keys(key_set)) {
                        SpecialCell::Wins => {
                            return Ok(Some((from, Move::KING[usize::from(move_index)])));
                        }
                        SpecialCell::Locked => continue,
                        SpecialCell::ActsAsFloor => {}
                        SpecialCell::NewKey(keys) => {
                            key_set = self.key_set_id(keys, meter)?;
                            trace |= PICKED_UP_KEY;
                            if self.traces[key_set as usize * area + cell] != UNVISITED {
                                continue;
                            }
                        }
                    }
                }

                self.traces[key_set as usize * area + cell] = trace;
                self.next_frontier.push(QueueState {
                    key_set,
                    cell: narrow(cell),
                });
            }
        }
        Ok(None)
    }

    /// Follows the traces backwards to build the route of `len` moves that ends by making
    /// `last_move` from the state `end`.
    fn trace_back(
        &mut self,
        end: QueueState,
        last_move: Move,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<QueueWin, EarlyStop> {
        let strides = self.grid.king_strides();
        let area = self.grid.cells.len();
        let mut key_set = end.key_set;
        let mut keys = self.keys(key_set);
        let mut cell = end.cell as usize;

        // The loop overwrites all the moves except the last.
        let mut moves = meter.filled(len, last_move)?;
        for step in moves.iter_mut().rev().skip(1) {
            let trace = self.traces[key_set as usize * area + cell];
            if trace & PICKED_UP_KEY != 0 {
                keys = keys.without(byte_grid::letter(self.grid.cells[cell]));
                key_set = self.key_set_id(keys, meter)?;
            }
            let move_index = usize::from(trace & MOVE_BITS);
            *step = Move::KING[move_index];
            cell = cell.wrapping_sub(strides[move_index]);
            meter.work(1)?;
        }

        Ok(QueueWin {
            start: self.grid.pos(narrow(cell)),
            start_keys: keys,
            moves,
        })
    }
}

/// The result of stepping onto an exit, a key or a door.
enum SpecialCell {
    /// The cell is an exit, or has the last key that the goal needs.
    Wins,
    /// The cell is a door, and the hero does not have its key.
    Locked,
    /// The cell is a key or a door, and the hero already has that key.
    ActsAsFloor,
    /// The hero picks up a new key, and then holds this set.
    NewKey(KeySet),
}

/// Decides what happens when a hero who holds `keys` enters the dry exit, key or door with this
/// `code`.
#[inline(always)]
fn enter_special_cell(level: &Level, code: u8, keys: KeySet) -> SpecialCell {
    if code == EXIT {
        return SpecialCell::Wins;
    }
    let with_letter = keys.with(byte_grid::letter(code));
    let would_complete_goal =
        level.settings().goal == Goal::Keys && with_letter == level.useful_keys();
    if code & KEY != 0 && would_complete_goal {
        SpecialCell::Wins
    } else if with_letter == keys {
        SpecialCell::ActsAsFloor
    } else if code & DOOR != 0 {
        SpecialCell::Locked
    } else {
        SpecialCell::NewKey(with_letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_with_some_keys_is_not_in_the_way_of_one_with_others() {
        let level: Level = "ab@..A>B".parse().unwrap();
        let meter = &mut Meter::unlimited();
        let mut queue = Queue::default();
        queue.load(&level, meter).unwrap();

        // The hero with key `a` starts in column 2, and must pass the start with key `b` in column
        // 3.
        for (key, col) in level.map().keys().letters().zip([2, 3]) {
            let key_set = queue.key_set_id(KeySet::from_iter([key]), meter).unwrap();
            queue.add_start(key_set, Pos::new(0, col), meter).unwrap();
        }

        let win = queue.search(&level, 0, meter).unwrap().unwrap();
        assert_eq!(win.moves, [Move::Right; 4]);
    }
}
