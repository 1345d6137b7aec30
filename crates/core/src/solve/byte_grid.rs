//! A map as a byte for each cell inside a border, for the engines that visit one cell at a time.

use std::ops::{Index, IndexMut};

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Features, Goal, Layer, Letter, Level, Pos};
use crate::rules::Move;

pub(super) const FLOOR: u8 = 0;
pub(super) const SOLID: u8 = 1;
/// Also the border, if the goal is the edge.
pub(super) const EXIT: u8 = 2;
/// Or-ed with a letter's index.
pub(super) const KEY: u8 = 0x20;
/// Or-ed with a letter's index.
pub(super) const DOOR: u8 = 0x40;
/// Or-ed with floor or a key.
pub(super) const WET: u8 = 0x80;

/// The eight cells that a byte of a plane of solid cells stands for.
static UNPACKED: [[u8; 8]; 256] = {
    let mut table = [[FLOOR; 8]; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        if (bit / 8) >> (bit % 8) & 1 == 1 {
            table[bit / 8][bit % 8] = SOLID;
        }
        bit += 1;
    }
    table
};

#[inline]
pub(super) fn letter(code: u8) -> Letter {
    Letter::from_index(usize::from(code & 0x1F))
}

#[derive(Debug, Default)]
pub(super) struct ByteGrid {
    pub(super) cells: Vec<u8>,
    /// A border as wide as a move is long parts each row from the next.
    pitch: usize,
    /// The map's first cell.
    origin: usize,
    /// The cells that the water reached last.
    pub(super) water_frontier: Vec<u32>,
    old_water_frontier: Vec<u32>,
}

impl ByteGrid {
    /// Lays out a level whose walls, row by row, are `walls`.
    pub(super) fn load<'a>(
        &mut self,
        level: &Level,
        walls: impl Fn(usize) -> &'a [u64],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        // Rows about a power of two apart would put a whole diagonal frontier in one cache set.
        let is_aliased = map.cols() >= 256 && (map.cols() + 32) % 256 < 64;
        let reach = 1 + usize::from(level.settings().features().contains(Features::KNIGHT));
        self.pitch = map.cols() + if is_aliased { 72 } else { reach };
        self.origin = reach * (self.pitch + 1);
        let len = map.rows() * self.pitch + 2 * self.origin;
        // Every byte is written below, and whole words spill up to 64 bytes past a row's end.
        meter.extend_to(&mut self.cells, len + 64, SOLID)?;
        self.cells.truncate(len + 64);
        let border = if level.settings().goal == Goal::Edge {
            EXIT
        } else {
            SOLID
        };
        self.cells[..self.origin].fill(border);
        for row in 0..map.rows() {
            let cells = &mut self.cells[self.origin + row * self.pitch..];
            for (cells, word) in cells
                .as_chunks_mut::<64>()
                .0
                .iter_mut()
                .zip(&walls(row)[..map.stride()])
            {
                cells.copy_from_slice(
                    word.to_le_bytes()
                        .map(|bits| UNPACKED[usize::from(bits)])
                        .as_flattened(),
                );
            }
            cells[map.cols()..self.pitch].fill(border);
            meter.work(map.stride())?;
        }
        self.cells[len - self.origin..].fill(border);
        self.cells.truncate(len);

        for (pos, cell) in map
            .keys_and_doors()
            .chain(map.cells_of(Layer::Exit).map(|pos| (pos, Cell::Exit)))
        {
            let code = |kind: u8, letter: Letter| kind | letter.to_bits();
            let index = self.index(pos);
            self.cells[index] = match cell {
                Cell::Key(letter) if level.useful_keys().contains(letter) => code(KEY, letter),
                Cell::Door(letter) if level.useful_keys().contains(letter) => code(DOOR, letter),
                Cell::Door(_) => SOLID,
                Cell::Exit => EXIT,
                _ => self.cells[index],
            };
            meter.work(1)?;
        }
        self.water_frontier.clear();
        for source in map.cells_of(Layer::Water) {
            let index = self.index(source);
            self.cells[index] = WET;
            meter.push(&mut self.water_frontier, narrow(index))?;
            meter.work(1)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn index(&self, pos: Pos) -> usize {
        self.origin + pos.row() * self.pitch + pos.col()
    }

    #[inline]
    pub(super) fn pos(&self, index: u32) -> Pos {
        let (cell, pitch) = (index - narrow(self.origin), narrow(self.pitch));
        Pos::new((cell / pitch) as usize, (cell % pitch) as usize)
    }

    /// What a move adds to an index, wrapping.
    #[inline]
    pub(super) fn stride(&self, step: Move) -> usize {
        let (down, right) = step.offset();
        (isize::from(down) * self.pitch.cast_signed() + isize::from(right)).cast_unsigned()
    }

    /// That of each of [`Move::KING`].
    #[inline]
    pub(super) fn strides(&self) -> [usize; 9] {
        Move::KING.map(|step| self.stride(step))
    }

    /// Lets the water spread for one turn.
    #[inline]
    pub(super) fn spread_water(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        std::mem::swap(&mut self.water_frontier, &mut self.old_water_frontier);
        self.water_frontier.clear();
        for &from in &self.old_water_frontier {
            meter.reserve(&mut self.water_frontier, 4)?;
            let from = from as usize;
            for to in [from - self.pitch, from - 1, from + 1, from + self.pitch] {
                let code = &mut self.cells[to];
                if *code == FLOOR || *code & !0x1F == KEY {
                    *code |= WET;
                    self.water_frontier.push(narrow(to));
                }
            }
            meter.work(1)?;
        }
        Ok(())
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
        let cell = Self::index(self, pos);
        &mut self.cells[cell]
    }
}
