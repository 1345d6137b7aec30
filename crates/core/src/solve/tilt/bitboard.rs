//! The engine `tilt-bitboard`: the rules of tilting on 128-bit bitboards, as a [`StateSpace`] for
//! the layered breadth-first search. It supports up to four marbles, with any mix of keys, water
//! and blocks.
//!
//! Rolling a marble takes a few masks and one bit scan, instead of a loop over the cells. That
//! speed matters because the generator solves thousands of such small boards for each level that it
//! makes.
//!
//! A *record*, which is one packed state of the search, has two words. The first word holds the
//! [packed](MarbleCells::pack) marbles. The second holds the keys in its low bits, and above them
//! the number of turns in which blocks have fallen. That number stops growing when the last block
//! has gone. From then on a later visit to a position has the same record, and the search drops it.
//! This is exact because water can only forbid moves.

use crate::base::bits::lowest;
use crate::base::budget::Metered;
use crate::level::{Cell, KeySet, Layer, Letter, Level, Map, Pos};
use crate::rules::Move;
use crate::solve::layered_bfs::StateSpace;

/// A set of cells. The cells are numbered in reading order, starting from the lowest bit.
type Bitboard = u128;

/// The first word of a record has one byte for each marble.
const MAX_MARBLES: usize = 4;
/// A row must fit in 64 bits, and the turns in which blocks fall must fit in the top 6 bits of a
/// word.
const MAX_SIDE: usize = 63;
/// The position of the turn in the second word of a record. The 26 keys are below it.
const TURN_SHIFT: u32 = 26;
const KEY_BITS: u32 = (1 << TURN_SHIFT) - 1;

/// The state space of one small level with the motion `tilt`.
pub(crate) struct BitboardTilt {
    cols: usize,
    /// All the cells of the map.
    on_map: Bitboard,
    first_column: Bitboard,
    /// The column of each cell. Looking it up is faster than dividing.
    column_of: [u8; 128],
    /// The walls, and the doors that have no key.
    walls: Bitboard,
    exits: Bitboard,
    locks: Vec<LockCells>,
    /// The cells that the water can enter.
    floodable: Bitboard,
    decoy_count: usize,
    start_record: [u32; 2],
    /// The hazards while the marbles roll.
    now: Hazards,
    /// The hazards at the end of this turn.
    next: Hazards,
}

/// The cells of a letter that has both a key and a door.
struct LockCells {
    /// The letter's bit in a set of keys.
    key_bit: u32,
    keys: Bitboard,
    doors: Bitboard,
}

impl LockCells {
    fn of(map: &Map, letter: Letter) -> Self {
        let cells_with = |wanted: Cell| {
            let mut cells: Bitboard = 0;
            for (pos, cell) in map.keys_and_doors() {
                if cell == wanted {
                    cells |= 1 << map.index(pos);
                }
            }
            cells
        };
        Self {
            key_bit: 1 << letter.index(),
            keys: cells_with(Cell::Key(letter)),
            doors: cells_with(Cell::Door(letter)),
        }
    }
}

/// The water and the blocks at one moment.
#[derive(Clone, Copy, Default)]
struct Hazards {
    water: Bitboard,
    blocks: Bitboard,
    /// The number of turns so far in which blocks have fallen.
    turn: u32,
}

/// The cells of the heroes and of the decoys.
#[derive(Clone, Copy, PartialEq, Eq)]
struct MarbleCells {
    heroes: Bitboard,
    decoys: Bitboard,
}

impl MarbleCells {
    const NONE: Self = Self {
        heroes: 0,
        decoys: 0,
    };

    /// Returns the marbles at the start of the game.
    fn at_start(map: &Map) -> Self {
        let bitboard_of = |marbles: &[Pos]| {
            let mut cells: Bitboard = 0;
            for &pos in marbles {
                cells |= 1 << map.index(pos);
            }
            cells
        };
        Self {
            heroes: bitboard_of(map.pieces().heroes()),
            decoys: bitboard_of(map.pieces().decoys()),
        }
    }

    /// Packs the marbles into a word. Each marble is one byte, which is the number of its cell plus
    /// one. The decoys are in the lowest bytes, the heroes are above them, and unused bytes are 0.
    #[inline(always)]
    fn pack(self) -> u32 {
        let mut word = 0;
        for mut cells in [self.heroes, self.decoys] {
            while cells != 0 {
                word = (word << 8) | (cells.trailing_zeros() + 1);
                cells &= cells - 1; // Clears the lowest set bit.
            }
        }
        word
    }

    /// Reverses [`Self::pack`].
    #[inline(always)]
    fn unpack(word: u32, decoy_count: usize) -> Self {
        let mut marbles = Self::NONE;
        for (index, byte) in word.to_le_bytes().into_iter().enumerate() {
            if byte == 0 {
                break;
            }
            let cell: Bitboard = 1 << (byte - 1);
            if index < decoy_count {
                marbles.decoys |= cell;
            } else {
                marbles.heroes |= cell;
            }
        }
        marbles
    }
}

/// The result of a move, before the water and the blocks move.
#[derive(Clone, Copy)]
struct AfterMove {
    /// The marbles that are still on the board.
    marbles: MarbleCells,
    /// The cells that the heroes rolled over.
    hero_paths: Bitboard,
}

/// The roll of one marble.
struct RollPath {
    /// The free cells that the marble passes, including the cell where it starts.
    path: Bitboard,
    /// The last cell of the path.
    stop: Bitboard,
    /// The solid cell or the exit after the path. It is empty if the path ends at the side of the
    /// map.
    blocker: Bitboard,
}

impl BitboardTilt {
    /// Returns whether the map is small enough, and has few enough marbles.
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        map.rows() * map.cols() < Bitboard::BITS as usize
            && map.rows().max(map.cols()) <= MAX_SIDE
            && map.pieces().all().len() <= MAX_MARBLES
    }

    /// Creates the state space for a player who starts with the keys `held`.
    /// [`Engine::TiltBitboard`](crate::solve::Engine::TiltBitboard) must accept `level`.
    pub(crate) fn new(level: &Level, held: KeySet) -> Self {
        let map = level.map();
        let cols = map.cols();
        let on_map = (1 << (map.rows() * cols)) - 1;
        let exits = layer_cells(map, Layer::Exit);
        let doors = layer_cells(map, Layer::Door);

        let locks: Vec<_> = map
            .locks()
            .letters()
            .map(|letter| LockCells::of(map, letter))
            .collect();
        let mut doors_without_key = doors;
        for lock in &locks {
            doors_without_key &= !lock.doors;
        }
        let walls = layer_cells(map, Layer::Wall) | doors_without_key;

        let mut first_column = 0;
        for _ in 0..map.rows() {
            first_column = (first_column << cols) | 1;
        }
        let mut column_of = [0; 128];
        for row in column_of.chunks_mut(cols) {
            for (entry, col) in row.iter_mut().zip(0..) {
                *entry = col;
            }
        }

        let mut space = Self {
            cols,
            on_map,
            first_column,
            column_of,
            walls,
            exits,
            locks,
            floodable: on_map & !(walls | exits | doors),
            decoy_count: map.pieces().decoys().len(),
            start_record: [MarbleCells::at_start(map).pack(), held.to_bits()],
            now: Hazards::default(),
            next: Hazards {
                water: layer_cells(map, Layer::Water),
                blocks: layer_cells(map, Layer::Block),
                turn: 0,
            },
        };
        // This moves the starting hazards into `now`, and computes the real `next`.
        space.next_turn();
        space
    }

    /// Tilts the board, on which the `solid` cells stop a marble. It returns `None` if the tilt
    /// loses, because a marble rolls into water or a decoy leaves the board.
    #[inline(always)]
    fn tilt(&self, from: MarbleCells, step: Move, mut solid: Bitboard) -> Option<AfterMove> {
        let is_forward = matches!(step, Move::Down | Move::Right);
        let mut after = AfterMove {
            marbles: MarbleCells::NONE,
            hero_paths: 0,
        };

        // The marble at the front rolls first. Once it has stopped, it is solid for the others.
        let mut not_rolled = from.heroes | from.decoys;
        while not_rolled != 0 {
            let marble = if is_forward {
                last_cell(not_rolled)
            } else {
                first_cell(not_rolled)
            };
            not_rolled ^= marble;

            let line = self.line_through(marble, step);
            let roll = if is_forward {
                roll_forward(marble, line, solid | self.exits)
            } else {
                roll_backward(marble, line, solid | self.exits)
            };
            let is_hero = from.heroes & marble != 0;
            let leaves_board = roll.blocker & !solid != 0;
            if roll.path & self.now.water != 0 || (leaves_board && !is_hero) {
                return None;
            }

            let new_cell = if leaves_board { 0 } else { roll.stop };
            solid |= new_cell;
            if is_hero {
                after.marbles.heroes |= new_cell;
                after.hero_paths |= roll.path;
            } else {
                after.marbles.decoys |= new_cell;
            }
        }
        Some(after)
    }

    /// Returns the row or the column along which `marble` rolls in the direction of `step`.
    #[inline(always)]
    fn line_through(&self, marble: Bitboard, step: Move) -> Bitboard {
        let cell = marble.trailing_zeros() as usize;
        let col = usize::from(self.column_of[cell]);
        match step {
            Move::Up | Move::Down => self.first_column << col,
            _ => Bitboard::from(lowest(self.cols)) << (cell - col),
        }
    }

    /// Returns the cells that stop a marble in this turn, if the player holds `keys`.
    #[inline(always)]
    fn solid_cells(&self, keys: u32) -> Bitboard {
        let mut solid = self.walls | self.now.blocks;
        for lock in &self.locks {
            if keys & lock.key_bit == 0 {
                solid |= lock.doors;
            }
        }
        solid
    }

    /// Returns the set of the keys that lie on `cells`.
    #[inline(always)]
    fn keys_on(&self, cells: Bitboard) -> u32 {
        let mut keys = 0;
        for lock in &self.locks {
            if lock.keys & cells != 0 {
                keys |= lock.key_bit;
            }
        }
        keys
    }
}

impl StateSpace for BitboardTilt {
    fn start(&self) -> Vec<u32> {
        self.start_record.into()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        const MOVES: [Move; 5] = [Move::Up, Move::Down, Move::Left, Move::Right, Move::Wait];

        let before = MarbleCells::unpack(from[0], self.decoy_count);
        let keys = from[1] & KEY_BITS;
        let solid = self.solid_cells(keys);

        // The calls are written out, so that the compiler makes specialised code for each
        // direction.
        let outcomes = [
            self.tilt(before, Move::Up, solid),
            self.tilt(before, Move::Down, solid),
            self.tilt(before, Move::Left, solid),
            self.tilt(before, Move::Right, solid),
            Some(AfterMove {
                marbles: before,
                hero_paths: 0,
            }),
        ];

        let mut winning_moves = 0;
        for (step, outcome) in MOVES.into_iter().zip(outcomes) {
            let Some(AfterMove {
                marbles,
                hero_paths,
            }) = outcome
            else {
                continue;
            };
            if marbles.heroes == 0 {
                winning_moves |= 1 << step as u8;
                continue;
            }

            let deadly = self.next.water | self.next.blocks;
            let survives = (marbles.heroes | marbles.decoys) & deadly == 0;
            // A move that leaves all the marbles in place only helps while blocks are falling.
            if survives && (marbles != before || self.now.blocks != 0) {
                let new_keys = keys | self.keys_on(hero_paths);
                reach(
                    step,
                    &[marbles.pack(), new_keys | (self.next.turn << TURN_SHIFT)],
                )?;
            }
        }
        Ok(winning_moves)
    }

    fn next_turn(&mut self) {
        self.now = self.next;
        let Hazards {
            water,
            blocks,
            turn,
        } = self.now;

        // The masks stop the water from wrapping to another row.
        let leftwards = (water & !self.first_column) >> 1;
        let rightwards = (water << 1) & !self.first_column;
        let vertically = (water << self.cols) | (water >> self.cols);
        self.next = Hazards {
            water: (water | leftwards | rightwards | vertically) & self.floodable,
            blocks: (blocks << self.cols) & self.on_map,
            turn: if blocks == 0 { turn } else { turn + 1 },
        };
    }

    fn cost(&self) -> usize {
        1
    }
}

/// Returns one layer of the map as a bitboard.
#[inline]
fn layer_cells(map: &Map, layer: Layer) -> Bitboard {
    if !map.has(layer) {
        return 0;
    }
    let mut cells = 0;
    for &row in map.plane(layer).words.iter().rev() {
        cells = (cells << map.cols()) | Bitboard::from(row);
    }
    cells
}

/// Rolls `marble` along `line` towards the higher bits, until it meets one of the `blockers`.
#[inline(always)]
fn roll_forward(marble: Bitboard, line: Bitboard, blockers: Bitboard) -> RollPath {
    let ahead = line & !(marble - 1);
    let blocker = first_cell(ahead & blockers);
    // If there is no blocker, the subtraction wraps around and selects every cell.
    let path = ahead & blocker.wrapping_sub(1);
    RollPath {
        path,
        stop: last_cell(path),
        blocker,
    }
}

/// Rolls `marble` along `line` towards the lower bits, until it meets one of the `blockers`.
#[inline(always)]
fn roll_backward(marble: Bitboard, line: Bitboard, blockers: Bitboard) -> RollPath {
    let ahead = line & (marble | (marble - 1));
    let blockers_ahead = ahead & blockers;

    // Whether there is a blocker is unpredictable, so both cases are handled without a branch. Bit
    // 0 replaces a missing blocker during the scan, and is then also the lowest cell to keep.
    let blocker = last_cell(blockers_ahead | 1) & blockers_ahead;
    let lowest_to_keep = (blocker << 1) | Bitboard::from(blocker == 0);
    // Negating a single bit sets that bit and all the higher ones.
    let path = ahead & lowest_to_keep.wrapping_neg();
    RollPath {
        path,
        stop: first_cell(path),
        blocker,
    }
}

/// Returns the set that holds only the first of `cells` in reading order. It is empty if `cells`
/// is.
#[inline(always)]
fn first_cell(cells: Bitboard) -> Bitboard {
    cells & cells.wrapping_neg()
}

/// Returns the set that holds only the last of `cells` in reading order. `cells` must not be empty.
#[inline(always)]
fn last_cell(cells: Bitboard) -> Bitboard {
    1 << cells.ilog2()
}
