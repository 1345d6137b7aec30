//! Tilting on 128-bit bitboards, as a state space for the layered BFS.
//!
//! A roll is a few masks and one bit scan, among any mix of keys, water and blocks. The generator asks
//! about thousands of such small boards for each level.

use crate::base::bits::lowest;
use crate::base::budget::Metered;
use crate::level::{Cell, KeySet, Layer, Letter, Level, Map};
use crate::rules::Move;
use crate::solve::layered_bfs::StateSpace;

/// Cells in reading order, from the lowest bit.
type Bitboard = u128;

// A record is two words. The first has a byte for each marble, the heroes first and each kind in
// order: its cell plus 1. The second has the keys, and above them the turn.
const MOST_MARBLES: usize = 4;
const TURN_SHIFT: u32 = 26;
const MOST_SIDE: usize = 63;

pub(crate) struct BitboardTilt {
    cols: usize,
    board: Bitboard,
    first_column: Bitboard,
    /// For each cell, its column.
    columns: [u8; 128],
    walls: Bitboard,
    exits: Bitboard,
    locks: Vec<LetterMasks>,
    floodable: Bitboard,
    decoys: usize,
    start: [u32; 2],
    now: Hazards,
    next: Hazards,
}

/// The cells of one letter.
struct LetterMasks {
    /// The letter's bit in a set of keys.
    bit: u32,
    keys: Bitboard,
    doors: Bitboard,
}

#[derive(Clone, Copy, Default)]
struct Hazards {
    water: Bitboard,
    blocks: Bitboard,
    /// The turns for which blocks have been falling.
    turn: u32,
}

/// The heroes and the decoys.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Marbles {
    heroes: Bitboard,
    decoys: Bitboard,
}

impl Marbles {
    #[inline(always)]
    fn pack(self) -> u32 {
        let mut word = 0;
        for mut set in [self.heroes, self.decoys] {
            while set != 0 {
                word = word << 8 | (set.trailing_zeros() + 1);
                set &= set - 1;
            }
        }
        word
    }

    #[inline(always)]
    fn unpack(word: u32, decoys: usize) -> Self {
        let mut marbles = Self {
            heroes: 0,
            decoys: 0,
        };
        for (index, byte) in word
            .to_le_bytes()
            .into_iter()
            .take_while(|&byte| byte != 0)
            .enumerate()
        {
            *if index < decoys {
                &mut marbles.decoys
            } else {
                &mut marbles.heroes
            } |= 1 << (byte - 1);
        }
        marbles
    }
}

impl BitboardTilt {
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        map.rows() * map.cols() < Bitboard::BITS as usize
            && map.rows().max(map.cols()) <= MOST_SIDE
            && map.pieces().all().len() <= MOST_MARBLES
    }

    /// [`Engine::TiltBitboard`](crate::solve::Engine::TiltBitboard) must accept `level`.
    pub(crate) fn new(level: &Level, held: KeySet) -> Self {
        let (map, rows, cols) = (level.map(), level.rows(), level.cols());
        let gather = |layer| {
            let words = if map.has(layer) {
                map.plane(layer).words
            } else {
                &[]
            };
            words
                .iter()
                .rfold(0, |set: Bitboard, &row| set << cols | Bitboard::from(row))
        };
        let set_of = |places: &[_]| {
            places
                .iter()
                .fold(0, |set: Bitboard, &at| set | 1 << map.index(at))
        };
        let cells_of = |wanted: Cell| {
            let found = map.keys_and_doors().filter(|&(_, cell)| cell == wanted);
            found.fold(0, |set: Bitboard, (at, _)| set | 1 << map.index(at))
        };
        let lock = |letter: Letter| LetterMasks {
            bit: 1 << letter.index(),
            keys: cells_of(Cell::Key(letter)),
            doors: cells_of(Cell::Door(letter)),
        };
        let locks: Vec<_> = map.locks().letters().map(lock).collect();
        let keyless = locks
            .iter()
            .fold(gather(Layer::Door), |doors, lock| doors & !lock.doors);
        let mut columns = [0; 128];
        for row in columns.chunks_mut(cols) {
            row.iter_mut().zip(0..).for_each(|(slot, col)| *slot = col);
        }
        let (board, walls, exits) = (
            (1 << (rows * cols)) - 1,
            gather(Layer::Wall) | keyless,
            gather(Layer::Exit),
        );
        let (heroes, decoys) = (map.pieces().heroes(), map.pieces().decoys());
        let mut space = Self {
            cols,
            board,
            first_column: (0..rows).fold(0, |set, _| set << cols | 1),
            columns,
            walls,
            exits,
            locks,
            floodable: board & !(walls | exits | gather(Layer::Door)),
            decoys: decoys.len(),
            start: [
                Marbles {
                    heroes: set_of(heroes),
                    decoys: set_of(decoys),
                }
                .pack(),
                held.to_bits(),
            ],
            now: Hazards::default(),
            next: Hazards {
                water: gather(Layer::Water),
                blocks: gather(Layer::Block),
                turn: 0,
            },
        };
        space.next_turn();
        space
    }

    /// The marbles after a tilt, and the cells that heroes rolled over. None if it loses.
    #[inline(always)]
    fn tilt(&self, from: Marbles, step: Move, mut solid: Bitboard) -> Option<(Marbles, Bitboard)> {
        let is_forward = matches!(step, Move::Down | Move::Right);
        let highest = |set: Bitboard| 1 << set.ilog2();
        let least = |set: Bitboard| set & set.wrapping_neg();
        let (mut to, mut rolled_over) = (
            Marbles {
                heroes: 0,
                decoys: 0,
            },
            0,
        );
        let mut waiting = from.heroes | from.decoys;
        while waiting != 0 {
            let marble = if is_forward {
                highest(waiting)
            } else {
                least(waiting)
            };
            waiting ^= marble;
            let at = marble.trailing_zeros() as usize;
            let col = usize::from(self.columns[at]);
            let line = match step {
                Move::Up | Move::Down => self.first_column << col,
                _ => Bitboard::from(lowest(self.cols)) << (at - col),
            };
            // The free cells ahead, the marble's own included, and what ends them.
            let (path, end, rest) = if is_forward {
                let ray = line & !(marble - 1);
                let end = least(ray & (solid | self.exits));
                let path = ray & end.wrapping_sub(1);
                (path, end, highest(path))
            } else {
                let ray = line & (marble | (marble - 1));
                let ends = ray & (solid | self.exits);
                let end = highest(ends | 1) & ends;
                let path = ray & (end << 1 | Bitboard::from(end == 0)).wrapping_neg();
                (path, end, least(path))
            };
            let (is_hero, leaves) = (from.heroes & marble != 0, end & !solid != 0);
            if path & self.now.water != 0 || (leaves && !is_hero) {
                return None;
            }
            let rest = if leaves { 0 } else { rest };
            solid |= rest;
            if is_hero {
                (to.heroes, rolled_over) = (to.heroes | rest, rolled_over | path);
            } else {
                to.decoys |= rest;
            }
        }
        Some((to, rolled_over))
    }
}

impl StateSpace for BitboardTilt {
    fn start(&self) -> Vec<u32> {
        self.start.into()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let (marbles, held) = (
            Marbles::unpack(from[0], self.decoys),
            from[1] % (1 << TURN_SHIFT),
        );
        let shut = self.locks.iter().filter(|lock| lock.bit & held == 0);
        let solid = shut.fold(self.walls | self.now.blocks, |solid, lock| {
            solid | lock.doors
        });
        // Spelled out, so that each direction gets code of its own.
        let outcomes = [
            self.tilt(marbles, Move::Up, solid),
            self.tilt(marbles, Move::Down, solid),
            self.tilt(marbles, Move::Left, solid),
            self.tilt(marbles, Move::Right, solid),
            Some((marbles, 0)),
        ];
        let mut wins = 0;
        for (step, outcome) in Move::KING.into_iter().zip(outcomes) {
            let Some((to, rolled_over)) = outcome else {
                continue;
            };
            let survives = (to.heroes | to.decoys) & (self.next.water | self.next.blocks) == 0;
            if to.heroes == 0 {
                wins |= 1 << step as u8;
            } else if survives && (to != marbles || self.now.blocks != 0) {
                let found = self
                    .locks
                    .iter()
                    .filter(|lock| lock.keys & rolled_over != 0);
                let keys = found.fold(held, |keys, lock| keys | lock.bit);
                reach(step, &[to.pack(), keys | self.next.turn << TURN_SHIFT])?;
            }
        }
        Ok(wins)
    }

    fn next_turn(&mut self) {
        let Hazards {
            water,
            blocks,
            turn,
        } = self.next;
        let sideways = (water & !self.first_column) >> 1 | (water << 1 & !self.first_column);
        self.now = self.next;
        self.next = Hazards {
            water: (water | sideways | water << self.cols | water >> self.cols) & self.floodable,
            blocks: blocks << self.cols & self.board,
            turn: turn + u32::from(blocks != 0),
        };
    }

    fn cost(&self) -> usize {
        1
    }
}
