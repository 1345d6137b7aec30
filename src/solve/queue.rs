//! Walking or king moves among keys, doors and water, one cell at a time.
//!
//! With no blocks, coming to a cell later with the same keys is never better. So the turn is no
//! part of a position, and a byte for each cell and set of keys says how it was first reached.

use super::Halt;
use super::terrain::{self, DOOR, EXIT, FLOOR, KEY, SOLID, Terrain, WET};
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, Goal, KeySet, Layer, Level, Pos};
use crate::rules::{Move, Route};

/// Or-ed with the number of the move by which a cell was first reached.
const CAME: u8 = 0x10;
/// Or-ed with that, if the move picked up a new key.
const NEW_KEY: u8 = 0x20;
const START: u8 = 0x40;

#[derive(Clone, Copy, Debug)]
struct Place {
    /// The number of the set of keys.
    layer: u32,
    cell: u32,
}

/// How a search from several starts was won.
pub(super) struct Finish {
    pub(super) start: (Pos, KeySet),
    pub(super) moves: Vec<Move>,
}

#[derive(Debug, Default)]
pub(super) struct Queue {
    pub(super) terrain: Terrain,
    layers: Interner,
    /// For each layer and cell. 0 until it is reached.
    came: Vec<u8>,
    front: Vec<Place>,
    next: Vec<Place>,
    reached: usize,
}

impl Queue {
    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, Halt> {
        self.load(level, meter)?;
        let layer = self.layer(held, meter)?;
        self.add_start(layer, level.map().pieces().heroes()[0], meter)?;
        Ok(self.search(level, 0, meter)?.map(|finish| finish.moves.into()))
    }

    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        self.layers.reset(1);
        self.came.clear();
        self.front.clear();
        self.reached = 0;
        self.terrain.load(level, |row| level.map().plane(Layer::Wall).row(row), meter)
    }

    /// The number of a set of keys, with room made for it if it is new.
    #[inline]
    pub(super) fn layer(&mut self, keys: KeySet, meter: &mut Meter<'_>) -> Result<u32, Halt> {
        let (layer, is_new) = self.layers.intern(&[keys.to_bits()], meter)?;
        if is_new {
            Halt::if_sparse(layer, self.came.len(), self.reached)?;
            meter.extend_to(&mut self.came, self.layers.len() * self.terrain.cells.len(), 0)?;
            meter.work(self.terrain.cells.len() / 64)?;
        }
        Ok(layer)
    }

    #[inline]
    pub(super) fn add_start(&mut self, layer: u32, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let cell = self.terrain.index(pos);
        self.came[layer as usize * self.terrain.cells.len() + cell] = START;
        self.reached += 1;
        meter.push(&mut self.front, Place { layer, cell: narrow(cell) })
    }

    /// Searches on from the starts, which with the water are as they are after `turn` turns.
    pub(super) fn search(
        &mut self,
        level: &Level,
        turn: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finish>, Halt> {
        for moves in turn + 1..=level.settings().most_moves() {
            meter.no_shorter_than(moves);
            self.next.clear();
            let win = if level.features().contains(Features::KING) {
                self.advance(level, [0, 1, 2, 3, 5, 6, 7, 8], meter)?
            } else {
                self.advance(level, [0, 1, 2, 3], meter)?
            };
            if let Some((from, last)) = win {
                return Ok(Some(self.walk_back(from, meter.filled(moves - turn, last)?, meter)?));
            }
            if self.next.is_empty() {
                break;
            }
            self.reached += self.next.len();
            std::mem::swap(&mut self.front, &mut self.next);
            self.terrain.flow(meter)?;
        }
        Ok(None)
    }

    /// Tries the moves numbered `ways` from every place of the front. Returns one that wins.
    fn advance<const WAYS: usize>(
        &mut self,
        level: &Level,
        ways: [u8; WAYS],
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Place, Move)>, Halt> {
        let (strides, area) = (self.terrain.strides(), self.terrain.cells.len());
        for index in 0..self.front.len() {
            let from = self.front[index];
            if self.terrain.cells[from.cell as usize] & WET != 0 {
                continue;
            }
            meter.reserve(&mut self.next, WAYS)?;
            meter.work(1)?;
            for way in ways {
                let cell = (from.cell as usize).wrapping_add(strides[usize::from(way)]);
                let code = self.terrain.cells[cell];
                let (mut layer, mut came) = (from.layer, CAME | way);
                if self.came[layer as usize * area + cell] != 0 || code == SOLID || code >= WET {
                    continue;
                }
                if code != FLOOR {
                    let keys = KeySet::from_bits(self.layers.get(layer)[0]);
                    let with_key = keys.with(terrain::letter(code));
                    let has_all =
                        level.settings().goal == Goal::Keys && with_key == level.useful_keys();
                    if code == EXIT || (code & KEY != 0 && has_all) {
                        return Ok(Some((from, Move::ALL[usize::from(way)])));
                    }
                    if with_key != keys {
                        if code & DOOR != 0 {
                            continue;
                        }
                        (layer, came) = (self.layer(with_key, meter)?, came | NEW_KEY);
                        if self.came[layer as usize * area + cell] != 0 {
                            continue;
                        }
                    }
                }
                self.came[layer as usize * area + cell] = came;
                self.next.push(Place { layer, cell: narrow(cell) });
            }
        }
        Ok(None)
    }

    /// Fills in all of `moves` but the last, which is made from `end`.
    fn walk_back(
        &mut self,
        end: Place,
        mut moves: Vec<Move>,
        meter: &mut Meter<'_>,
    ) -> Result<Finish, Halt> {
        let (strides, area) = (self.terrain.strides(), self.terrain.cells.len());
        let (mut layer, mut cell) = (end.layer, end.cell as usize);
        let mut keys = KeySet::from_bits(self.layers.get(layer)[0]);
        for step in moves.iter_mut().rev().skip(1) {
            let came = self.came[layer as usize * area + cell];
            if came & NEW_KEY != 0 {
                keys = keys.without(terrain::letter(self.terrain.cells[cell]));
                layer = self.layer(keys, meter)?;
            }
            let way = usize::from(came % CAME);
            *step = Move::ALL[way];
            cell = cell.wrapping_sub(strides[way]);
            meter.work(1)?;
        }
        Ok(Finish { start: (self.terrain.pos(narrow(cell)), keys), moves })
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
            let layer = queue.layer(KeySet::from_iter([key]), meter).unwrap();
            queue.add_start(layer, Pos::new(0, col), meter).unwrap();
        }
        assert_eq!(queue.search(&level, 0, meter).unwrap().unwrap().moves, [Move::Right; 4]);
    }
}
