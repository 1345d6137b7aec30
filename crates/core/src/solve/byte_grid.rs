//! A copy of a map with one byte for each cell, for the engines that visit one cell at a time.
//!
//! Each byte is a *code* that says what is on the cell. The map is surrounded by a border that is
//! at least as wide as the longest move. So a move just adds a constant to the index of a cell, and
//! never needs to check whether it leaves the map.

use std::ops::{Index, IndexMut};

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Features, Goal, Layer, Letter, Level, Map, Pos};
use crate::rules::Move;

/// The code of floor, and of a key that opens no door and that the goal does not need.
pub(super) const FLOOR: u8 = 0;
/// The code of a wall, of a door that has no key, and normally of the border.
pub(super) const SOLID: u8 = 1;
/// The code of an exit. If the goal is `edge`, it is also the code of the border.
pub(super) const EXIT: u8 = 2;
/// The code of a key is this flag together with the index of its letter.
pub(super) const KEY: u8 = 0x20;
/// The code of a door is this flag together with the index of its letter.
pub(super) const DOOR: u8 = 0x40;
/// This flag is added to the code of floor or of a key when the water reaches it.
pub(super) const WET: u8 = 0x80;
/// The bits of a key's or a door's code that hold the index of its letter.
const LETTER_BITS: u8 = 0x1F;

/// For each byte of a bitboard of solid cells, the codes of its eight cells.
static CODES_OF_BYTE: [[u8; 8]; 256] = {
    let mut table = [[FLOOR; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut bit = 0;
        while bit < 8 {
            if (byte >> bit) & 1 == 1 {
                table[byte][bit] = SOLID;
            }
            bit += 1;
        }
        byte += 1;
    }
    table
};

/// Returns the letter in the code of a key or a door.
#[inline]
pub(super) fn letter(code: u8) -> Letter {
    Letter::from_index(usize::from(code & LETTER_BITS))
}

/// The codes of a map's cells and of its border, together with the state of the water.
#[derive(Debug, Default)]
pub(super) struct ByteGrid {
    /// The codes, row by row. The same border cells lie after one row and before the next.
    pub(super) cells: Vec<u8>,
    /// The distance in `cells` from one row to the next.
    pitch: usize,
    /// The index of the map's top left cell.
    origin: usize,
    /// The indices of the cells that the water reached in the latest turn.
    pub(super) water_frontier: Vec<u32>,
    /// The water's frontier of the turn before.
    old_water_frontier: Vec<u32>,
}

impl ByteGrid {
    /// Loads the map of `level`. `solid_row` returns the bitboard of the solid cells in a row.
    /// These are normally the walls, but the caller may add cells that the search should avoid.
    pub(super) fn load<'a>(
        &mut self,
        level: &Level,
        solid_row: impl Fn(usize) -> &'a [u64],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.load_walls_and_border(level, solid_row, meter)?;
        self.load_keys_doors_and_exits(level, meter)?;
        self.load_water(level.map(), meter)
    }

    /// Chooses the layout, and overwrites every code with floor, a wall or the border.
    #[inline]
    fn load_walls_and_border<'a>(
        &mut self,
        level: &Level,
        solid_row: impl Fn(usize) -> &'a [u64],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        let is_knight = level.settings().features().contains(Features::KNIGHT);
        let border_width = if is_knight { 2 } else { 1 };
        let border = if level.settings().goal == Goal::Edge {
            EXIT
        } else {
            SOLID
        };
        self.pitch = pitch_for(map.cols(), border_width);
        self.origin = border_width * (self.pitch + 1);
        let len = map.rows() * self.pitch + 2 * self.origin;

        // Each word of the bitboard is unpacked whole, which writes up to 64 bytes past the end of
        // a row. The next row or the border overwrites them, but the last row needs extra room.
        meter.extend_to(&mut self.cells, len + 64, SOLID)?;
        self.cells.truncate(len + 64);

        self.cells[..self.origin].fill(border);
        for row in 0..map.rows() {
            let cells = &mut self.cells[self.origin + row * self.pitch..];
            let (chunks, _) = cells.as_chunks_mut::<64>();
            for (chunk, word) in chunks.iter_mut().zip(&solid_row(row)[..map.stride()]) {
                let codes = word
                    .to_le_bytes()
                    .map(|byte| CODES_OF_BYTE[usize::from(byte)]);
                chunk.copy_from_slice(codes.as_flattened());
            }
            cells[map.cols()..self.pitch].fill(border);
            meter.work(map.stride())?;
        }
        self.cells[len - self.origin..].fill(border);
        self.cells.truncate(len);
        Ok(())
    }

    #[inline]
    fn load_keys_doors_and_exits(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        let useful_keys = level.useful_keys();
        let exits = map.cells_of(Layer::Exit).map(|pos| (pos, Cell::Exit));
        for (pos, cell) in map.keys_and_doors().chain(exits) {
            let index = self.index(pos);
            self.cells[index] = match cell {
                Cell::Key(letter) if useful_keys.contains(letter) => KEY | letter.to_bits(),
                Cell::Door(letter) if useful_keys.contains(letter) => DOOR | letter.to_bits(),
                Cell::Door(_) => SOLID,
                Cell::Exit => EXIT,
                // A useless key keeps the code that its cell already has.
                _ => self.cells[index],
            };
            meter.work(1)?;
        }
        Ok(())
    }

    /// Marks the sources of water as wet, and makes them the water's frontier.
    #[inline]
    fn load_water(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        self.water_frontier.clear();
        for source in map.cells_of(Layer::Water) {
            let index = self.index(source);
            self.cells[index] = WET;
            meter.push(&mut self.water_frontier, narrow(index))?;
            meter.work(1)?;
        }
        Ok(())
    }

    /// Returns the index of `pos` in `cells`.
    #[inline]
    pub(super) fn index(&self, pos: Pos) -> usize {
        self.origin + pos.row() * self.pitch + pos.col()
    }

    /// Returns the cell of the map that has this `index`.
    #[inline]
    pub(super) fn pos(&self, index: u32) -> Pos {
        let offset = index - narrow(self.origin);
        let pitch = narrow(self.pitch);
        Pos::new((offset / pitch) as usize, (offset % pitch) as usize)
    }

    /// Returns the amount that `step` adds to an index. It may stand for a negative number, so it
    /// must be added with `wrapping_add`.
    #[inline]
    pub(super) fn stride(&self, step: Move) -> usize {
        let (down, right) = step.offset();
        (isize::from(down) * self.pitch.cast_signed() + isize::from(right)).cast_unsigned()
    }

    /// Returns the [stride](Self::stride) of each move in [`Move::KING`].
    #[inline]
    pub(super) fn king_strides(&self) -> [usize; 9] {
        Move::KING.map(|step| self.stride(step))
    }

    /// Spreads the water for one turn. It enters floor and keys, but not doors or exits.
    #[inline]
    pub(super) fn spread_water(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        std::mem::swap(&mut self.water_frontier, &mut self.old_water_frontier);
        self.water_frontier.clear();

        for &from in &self.old_water_frontier {
            meter.reserve(&mut self.water_frontier, 4)?;
            let from = from as usize;
            for to in [from - self.pitch, from - 1, from + 1, from + self.pitch] {
                let code = &mut self.cells[to];
                if *code == FLOOR || *code & !LETTER_BITS == KEY {
                    *code |= WET;
                    self.water_frontier.push(narrow(to));
                }
            }
            meter.work(1)?;
        }
        Ok(())
    }
}

/// Returns the distance from one row to the next, for a map of `cols` columns.
///
/// If that distance were close to a multiple of 256, all the cells of a diagonal frontier would
/// compete for the same few sets of the CPU's cache. So such maps get a wider border.
#[inline]
fn pitch_for(cols: usize, border_width: usize) -> usize {
    const WIDE_BORDER: usize = 72;

    let is_near_multiple_of_256 = cols >= 256 && (cols + 32) % 256 < 64;
    if is_near_multiple_of_256 {
        cols + WIDE_BORDER
    } else {
        cols + border_width
    }
}

impl Index<Pos> for ByteGrid {
    type Output = u8;

    fn index(&self, pos: Pos) -> &u8 {
        &self.cells[Self::index(self, pos)]
    }
}

impl IndexMut<Pos> for ByteGrid {
    fn index_mut(&mut self, pos: Pos) -> &mut u8 {
        let index = Self::index(self, pos);
        &mut self.cells[index]
    }
}
