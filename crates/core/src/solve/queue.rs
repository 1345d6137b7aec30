//! BFS with a plain queue over cell and keys, for walking or king moves among keys, doors and water.
//!
//! With no blocks, coming to a cell later with the same keys is never better. So the turn is no part
//! of a state, and the visited set is a byte for each cell and set of keys: the move that reached it.

use super::EarlyStop;
use super::byte_grid::{self, ByteGrid, DOOR, EXIT, FLOOR, KEY, SOLID, WET};
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, Goal, KeySet, Layer, Level, Pos};
use crate::rules::{Move, Route};

/// Or-ed with the number of the move by which a cell was first reached.
const VISITED: u8 = 0x10;
/// Or-ed with that, if the move picked up a new key.
const NEW_KEY: u8 = 0x20;
const START: u8 = 0x40;

#[derive(Clone, Copy, Debug)]
struct State {
    /// The number of the set of keys.
    key_set: u32,
    cell: u32,
}

/// How a search from several starts was won.
pub(super) struct QueueWin {
    pub(super) start: (Pos, KeySet),
    pub(super) moves: Vec<Move>,
}

#[derive(Debug, Default)]
pub(super) struct Queue {
    pub(super) bytes: ByteGrid,
    key_sets: Interner,
    /// The visited set, for each set of keys and cell. 0 until it is reached.
    came_by: Vec<u8>,
    frontier: Vec<State>,
    next: Vec<State>,
    reached: usize,
}

impl Queue {
    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        self.load(level, meter)?;
        let key_set = self.key_set(held, meter)?;
        self.add_start(key_set, level.map().pieces().heroes()[0], meter)?;
        Ok(self.search(level, 0, meter)?.map(|win| win.moves.into()))
    }

    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        self.key_sets.reset(1);
        self.came_by.clear();
        self.frontier.clear();
        self.reached = 0;
        self.bytes
            .load(level, |row| level.map().plane(Layer::Wall).row(row), meter)
    }

    /// The number of a set of keys, with room made for it if it is new.
    #[inline]
    pub(super) fn key_set(
        &mut self,
        keys: KeySet,
        meter: &mut Meter<'_>,
    ) -> Result<u32, EarlyStop> {
        let (key_set, is_new) = self.key_sets.intern(&[keys.to_bits()], meter)?;
        if is_new {
            EarlyStop::if_sparse(key_set, self.came_by.len(), self.reached)?;
            let area = self.bytes.cells.len();
            meter.extend_to(
                &mut self.came_by,
                self.key_sets.len().saturating_mul(area),
                0,
            )?;
            meter.work(area / 64)?;
        }
        Ok(key_set)
    }

    #[inline]
    pub(super) fn add_start(
        &mut self,
        key_set: u32,
        pos: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let cell = self.bytes.index(pos);
        self.came_by[key_set as usize * self.bytes.cells.len() + cell] = START;
        self.reached += 1;
        meter.push(
            &mut self.frontier,
            State {
                key_set,
                cell: narrow(cell),
            },
        )
    }

    /// Searches on from the starts, which with the water are as they are after `turn` turns.
    pub(super) fn search(
        &mut self,
        level: &Level,
        turn: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<QueueWin>, EarlyStop> {
        let is_king = level.features().contains(Features::KING);
        for moves in turn + 1..=level.settings().most_moves() {
            meter.no_shorter_than(moves);
            self.next.clear();
            let win = if is_king {
                self.advance(level, [0, 1, 2, 3, 5, 6, 7, 8], meter)?
            } else {
                self.advance(level, [0, 1, 2, 3], meter)?
            };
            if let Some((from, last)) = win {
                return Ok(Some(self.walk_back(
                    from,
                    meter.filled(moves - turn, last)?,
                    meter,
                )?));
            }
            if self.next.is_empty() {
                break;
            }
            self.reached += self.next.len();
            std::mem::swap(&mut self.frontier, &mut self.next);
            self.bytes.spread_water(meter)?;
        }
        Ok(None)
    }

    /// Tries the moves numbered `ways` from every state of the frontier. Returns one that wins.
    fn advance<const WAYS: usize>(
        &mut self,
        level: &Level,
        ways: [u8; WAYS],
        meter: &mut Meter<'_>,
    ) -> Result<Option<(State, Move)>, EarlyStop> {
        let (strides, area) = (self.bytes.strides(), self.bytes.cells.len());
        for index in 0..self.frontier.len() {
            let from = self.frontier[index];
            if self.bytes.cells[from.cell as usize] & WET != 0 {
                continue;
            }
            meter.reserve(&mut self.next, WAYS)?;
            meter.work(1)?;
            for way in ways {
                let cell = (from.cell as usize).wrapping_add(strides[usize::from(way)]);
                let code = self.bytes.cells[cell];
                let (mut key_set, mut came_by) = (from.key_set, VISITED | way);
                if self.came_by[key_set as usize * area + cell] != 0 || code == SOLID || code >= WET
                {
                    continue;
                }
                if code != FLOOR {
                    let keys = KeySet::from_bits(self.key_sets.get(key_set)[0]);
                    let with_key = keys.with(byte_grid::letter(code));
                    let has_all =
                        level.settings().goal == Goal::Keys && with_key == level.useful_keys();
                    if code == EXIT || (code & KEY != 0 && has_all) {
                        return Ok(Some((from, Move::KING[usize::from(way)])));
                    }
                    if with_key != keys {
                        if code & DOOR != 0 {
                            continue;
                        }
                        (key_set, came_by) = (self.key_set(with_key, meter)?, came_by | NEW_KEY);
                        if self.came_by[key_set as usize * area + cell] != 0 {
                            continue;
                        }
                    }
                }
                self.came_by[key_set as usize * area + cell] = came_by;
                self.next.push(State {
                    key_set,
                    cell: narrow(cell),
                });
            }
        }
        Ok(None)
    }

    /// Fills in all of `moves` but the last, which is made from `end`.
    fn walk_back(
        &mut self,
        end: State,
        mut moves: Vec<Move>,
        meter: &mut Meter<'_>,
    ) -> Result<QueueWin, EarlyStop> {
        let (strides, area) = (self.bytes.strides(), self.bytes.cells.len());
        let (mut key_set, mut cell) = (end.key_set, end.cell as usize);
        let mut keys = KeySet::from_bits(self.key_sets.get(key_set)[0]);
        for step in moves.iter_mut().rev().skip(1) {
            let came_by = self.came_by[key_set as usize * area + cell];
            if came_by & NEW_KEY != 0 {
                keys = keys.without(byte_grid::letter(self.bytes.cells[cell]));
                key_set = self.key_set(keys, meter)?;
            }
            let way = usize::from(came_by % VISITED);
            *step = Move::KING[way];
            cell = cell.wrapping_sub(strides[way]);
            meter.work(1)?;
        }
        Ok(QueueWin {
            start: (self.bytes.pos(narrow(cell)), keys),
            moves,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_with_some_keys_is_not_in_the_way_of_one_with_others() {
        let level: Level = "ab@..A>B".parse().unwrap();
        let (mut queue, meter) = (Queue::default(), &mut Meter::unlimited());
        queue.load(&level, meter).unwrap();
        for (key, col) in level.map().keys().letters().zip([2, 3]) {
            let key_set = queue.key_set(KeySet::from_iter([key]), meter).unwrap();
            queue.add_start(key_set, Pos::new(0, col), meter).unwrap();
        }
        assert_eq!(
            queue.search(&level, 0, meter).unwrap().unwrap().moves,
            [Move::Right; 4]
        );
    }
}
