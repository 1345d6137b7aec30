//! A map, stored as one bitboard for each kind of cell.
//!
//! A kind of cell is called a [`Layer`], and its bitboard is called a [`Plane`]. The engines work
//! on planes one word, or 64 cells, at a time. Floor has no plane: a cell is floor if no layer
//! holds it. Heroes and decoys are few, so they are kept as a list of positions.
//!
//! Keys and doors also have letters. A byte for every cell would make a large map much larger, so
//! the letters are kept in one list, in reading order. One extra plane finds a cell's letter in
//! that list. For each word that has a key or a door, it holds the number of letters before that
//! word. Adding the number of keys and doors before the cell within its word gives the index. This
//! is the usual *rank* query on a bit vector.
//!
//! This file has the methods that read a map. Those that build one are in [`build`].

mod build;

use std::fmt;

use super::{Cell, KeySet, Letter, Pieces, Plane, Pos};
use crate::base::bits::{lowest, ones};

/// A kind of cell that has a bitboard of its own. The planes are stored in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The walls.
    Wall,
    /// The cells where water starts.
    Water,
    /// The cells where blocks start. A block may share its cell with another layer.
    Block,
    /// The exits.
    Exit,
    /// The keys of all letters.
    Key,
    /// The doors of all letters.
    Door,
}

impl Layer {
    pub(crate) const ALL: [Self; 6] = [
        Self::Wall,
        Self::Water,
        Self::Block,
        Self::Exit,
        Self::Key,
        Self::Door,
    ];
}

/// The index of the extra plane, which counts the letters before each word. It follows the layers.
const LETTERS_BEFORE: usize = Layer::ALL.len();
/// The number of planes in a map, the extra one included.
pub(super) const PLANE_COUNT: usize = LETTERS_BEFORE + 1;

/// A rectangle of cells as bitboards. It does not have to make a valid level.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    rows: usize,
    cols: usize,
    /// The number of words in one plane.
    plane_len: usize,
    /// All the planes, one after another.
    planes: Box<[u64]>,
    /// A bit mask with one bit for each layer that is not empty.
    layers: u32,
    /// The letters of the keys and doors, in reading order.
    letters: Vec<Letter>,
    /// The letters that have a key.
    keys: KeySet,
    /// The letters that have a door.
    doors: KeySet,
    /// The heroes and decoys. They are boxed because a level is moved several times as it is read.
    pieces: Box<Pieces>,
}

impl Map {
    /// Returns the number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Returns the number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Returns the number of words in one row of a plane.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.cols.div_ceil(64)
    }

    /// Returns a mask of the bits that stand for cells, in word number `word_in_row` of any row.
    #[inline]
    pub(crate) fn on_map(&self, word_in_row: usize) -> u64 {
        lowest(self.cols.saturating_sub(word_in_row * 64))
    }

    /// Returns the index of the word that holds `pos` in a plane, and the mask of its bit.
    #[inline]
    fn locate(&self, pos: Pos) -> (usize, u64) {
        let word = pos.row() * self.stride() + pos.col() / 64;
        let mask = 1 << (pos.col() % 64);
        (word, mask)
    }

    /// Returns whether `pos` is on the map.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.row() < self.rows && pos.col() < self.cols
    }

    /// Returns the number of the cell at `pos`, counted from 0 in reading order.
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        pos.row() * self.cols + pos.col()
    }

    /// Returns every position on the map, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Pos> + use<> {
        Pos::all(self.rows, self.cols)
    }

    /// Returns the positions on the border, in reading order.
    pub(crate) fn border(&self) -> impl Iterator<Item = Pos> + use<> {
        let Self { rows, cols, .. } = *self;
        (0..rows).flat_map(move |row| {
            // In the rows between the top and the bottom, one step leads to the last column.
            let is_top_or_bottom = row == 0 || row + 1 == rows;
            let step = if is_top_or_bottom { 1 } else { cols.max(2) - 1 };
            (0..cols).step_by(step).map(move |col| Pos::new(row, col))
        })
    }

    /// Returns whether the map has at least one cell of `layer`.
    #[inline]
    pub fn has(&self, layer: Layer) -> bool {
        (self.layers >> layer as u8) & 1 == 1
    }

    /// Returns the bitboard of `layer`.
    #[inline]
    pub fn plane(&self, layer: Layer) -> Plane<'_> {
        Plane {
            words: &self.planes[layer as usize * self.plane_len..][..self.plane_len],
            stride: self.stride(),
        }
    }

    /// Returns the word at index `word` in the bitboard of `layer`.
    #[inline]
    pub(crate) fn word(&self, layer: Layer, word: usize) -> u64 {
        self.planes[layer as usize * self.plane_len + word]
    }

    /// Returns the cells of `layer`, in reading order. An empty layer is not searched.
    #[inline]
    pub fn cells_of(&self, layer: Layer) -> impl Iterator<Item = Pos> + use<'_> {
        let mut plane = self.plane(layer);
        if !self.has(layer) {
            plane.words = &[];
        }
        plane.cells()
    }

    /// Adds the cells of `layer` to `plane`, which must be laid out like the map's own planes.
    #[inline]
    pub(crate) fn add_to(&self, layer: Layer, plane: &mut [u64]) {
        if self.has(layer) {
            for (target, word) in plane.iter_mut().zip(self.plane(layer).words) {
                *target |= word;
            }
        }
    }

    /// Returns the letters that have a key on the map.
    #[inline]
    pub fn keys(&self) -> KeySet {
        self.keys
    }

    /// Returns the letters that have a door on the map.
    #[inline]
    pub(crate) fn doors(&self) -> KeySet {
        self.doors
    }

    /// Returns the letters that have both a key and a door on the map.
    #[inline]
    pub fn locks(&self) -> KeySet {
        KeySet::from_bits(self.keys.to_bits() & self.doors.to_bits())
    }

    /// Returns the letter of each key and each door, in reading order.
    pub(crate) fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// Returns each key and each door with its position, in reading order.
    pub(crate) fn keys_and_doors(&self) -> impl Iterator<Item = (Pos, Cell)> + use<'_> {
        let stride = self.stride();
        let words_to_search = if self.letters.is_empty() {
            0
        } else {
            self.plane_len
        };
        let positions = (0..words_to_search).flat_map(move |word| {
            let bits = ones(self.key_and_door_bits(word));
            bits.map(move |bit| Pos::new(word / stride, word % stride * 64 + bit))
        });

        positions.zip(&self.letters).map(|(pos, &letter)| {
            if self.plane(Layer::Key).contains(pos) {
                (pos, Cell::Key(letter))
            } else {
                (pos, Cell::Door(letter))
            }
        })
    }

    /// Returns the cells in the word at index `word` that hold a key or a door.
    #[inline]
    fn key_and_door_bits(&self, word: usize) -> u64 {
        self.word(Layer::Key, word) | self.word(Layer::Door, word)
    }

    /// Returns the letter of the key or the door at `pos`.
    #[inline]
    fn letter_at(&self, pos: Pos) -> Letter {
        let (word, mask) = self.locate(pos);
        let before_word = self.planes[LETTERS_BEFORE * self.plane_len + word];
        let before_word = usize::try_from(before_word).unwrap_or_default();
        let within_word = (self.key_and_door_bits(word) & (mask - 1)).count_ones() as usize;
        self.letters[before_word + within_word]
    }

    /// Returns where the heroes and decoys start.
    #[inline]
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// Returns whether a block is at `pos` after all blocks have fallen by `rows_fallen` rows.
    #[inline]
    pub(crate) fn has_block(&self, pos: Pos, rows_fallen: usize) -> bool {
        if !self.has(Layer::Block) {
            return false;
        }
        let Some(start_row) = pos.row().checked_sub(rows_fallen) else {
            return false;
        };
        let start = Pos::new(start_row, pos.col());
        self.plane(Layer::Block).contains(start)
    }

    /// Returns the number of turns until the last block has fallen off the map.
    #[inline]
    pub fn falling_turns(&self) -> usize {
        match self.cells_of(Layer::Block).next() {
            Some(highest_block) => self.rows - highest_block.row(),
            None => 0,
        }
    }

    /// Returns the part of the cell at `pos` that never moves: floor, a wall, an exit, a key or a
    /// door.
    #[inline]
    pub fn ground(&self, pos: Pos) -> Cell {
        let (word, mask) = self.locate(pos);
        let holds = |layer: Layer| self.has(layer) && self.word(layer, word) & mask != 0;
        if holds(Layer::Wall) {
            Cell::Wall
        } else if holds(Layer::Exit) {
            Cell::Exit
        } else if holds(Layer::Key) {
            Cell::Key(self.letter_at(pos))
        } else if holds(Layer::Door) {
            Cell::Door(self.letter_at(pos))
        } else {
            Cell::Floor
        }
    }

    /// Returns what the map shows at `pos`. Pieces, water and blocks show only on floor.
    pub fn cell(&self, pos: Pos) -> Cell {
        match self.ground(pos) {
            Cell::Floor if self.pieces.heroes().contains(&pos) => Cell::Hero,
            Cell::Floor if self.pieces.decoys().contains(&pos) => Cell::Decoy,
            Cell::Floor if self.plane(Layer::Water).contains(pos) => Cell::Water,
            Cell::Floor if self.plane(Layer::Block).contains(pos) => Cell::Block,
            ground => ground,
        }
    }

    /// Returns the rows in the symbols of level files.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        (0..self.rows).map(|row| {
            (0..self.cols)
                .map(|col| self.cell(Pos::new(row, col)).symbol())
                .collect()
        })
    }
}

/// Shows the rows as text, which is easier to read than the planes.
impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}
