//! A map as bitboards ("planes"), one for each kind of cell. The engines work on these a word at a time.

use std::fmt;

use super::{Cell, KeySet, Letter, LevelError, MAX_CELLS, MAX_SIDE, Pieces, Plane, Pos};
use crate::base::bits::{lowest, ones};

/// A kind of cell that has a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Wall,
    Water,
    Block,
    Exit,
    Key,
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

/// After the layers comes one more plane. For each word with a key or a door, it holds how many
/// letters come before that word, which finds a cell's letter without a byte for every cell.
const LETTERS_BEFORE: usize = Layer::ALL.len();
const PLANES: usize = LETTERS_BEFORE + 1;

/// A rectangle of cells, not yet known to make a valid level.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    rows: usize,
    cols: usize,
    /// The words in one plane.
    plane_len: usize,
    planes: Box<[u64]>,
    /// A bit for each layer that is not empty.
    layers: u32,
    /// The letters of the keys and doors, in reading order.
    letters: Vec<Letter>,
    keys: KeySet,
    doors: KeySet,
    /// Boxed, since a level is moved several times as it is read.
    pieces: Box<Pieces>,
}

impl Map {
    /// A map of floor.
    #[inline]
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self, LevelError> {
        Self::check_size(rows, cols)?;
        let plane_len = rows * cols.div_ceil(64);
        Ok(Self {
            rows,
            cols,
            plane_len,
            planes: zeroed(PLANES * plane_len),
            layers: 0,
            letters: Vec::new(),
            keys: KeySet::default(),
            doors: KeySet::default(),
            // As in `zeroed`, this must not become a request for zeroed memory.
            pieces: Box::new(std::hint::black_box(Pieces::default())),
        })
    }

    /// From `cells` in reading order, `cols` to a row.
    pub(crate) fn from_cells(cols: usize, cells: &[Cell]) -> Result<Self, LevelError> {
        if !cells.len().is_multiple_of(cols) {
            return Err(LevelError::Ragged {
                cells: cells.len(),
                cols,
            });
        }
        let mut map = Self::new(cells.len() / cols.max(1), cols)?;
        let mut word = 0;
        for (row, cells) in cells.chunks_exact(cols).enumerate() {
            for (first_col, cells) in (0..).step_by(64).zip(cells.chunks(64)) {
                // Walls and floor come in no order, so they are told apart without a branch.
                let mut walls = 0;
                for (bit, &cell) in cells.iter().enumerate() {
                    walls |= u64::from(matches!(cell, Cell::Wall)) << bit;
                    if !matches!(cell, Cell::Floor | Cell::Wall) {
                        map.put(Pos::new(row, first_col + bit), cell)?;
                    }
                }
                map.put_bits(Layer::Wall, word, walls);
                word += 1;
            }
        }
        Ok(map)
    }

    #[inline]
    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), LevelError> {
        if rows == 0 || cols == 0 {
            Err(LevelError::Empty)
        } else if rows > MAX_SIDE || cols > MAX_SIDE || rows * cols > MAX_CELLS {
            Err(LevelError::TooLarge { rows, cols })
        } else {
            Ok(())
        }
    }

    /// Puts `cell` on the floor at `pos`. Keys and doors must come in reading order.
    #[inline(always)]
    pub(crate) fn put(&mut self, pos: Pos, cell: Cell) -> Result<(), LevelError> {
        let (word, bit) = self.locate(pos);
        let layer = match cell {
            Cell::Floor => return Ok(()),
            Cell::Hero | Cell::Decoy => {
                if self.pieces.is_full() {
                    return Err(LevelError::TooManyPieces { at: pos });
                }
                self.pieces.add(pos, cell == Cell::Hero);
                return Ok(());
            }
            Cell::Wall => Layer::Wall,
            Cell::Water => Layer::Water,
            Cell::Block => Layer::Block,
            Cell::Exit => Layer::Exit,
            Cell::Key(letter) => {
                self.keys = self.keys.with(letter);
                self.push_letter(word, letter);
                Layer::Key
            }
            Cell::Door(letter) => {
                self.doors = self.doors.with(letter);
                self.push_letter(word, letter);
                Layer::Door
            }
        };
        self.put_bits(layer, word, bit);
        Ok(())
    }

    /// Adds `cells` to a word of a layer that has no letters.
    #[inline(always)]
    pub(crate) fn put_bits(&mut self, layer: Layer, word: usize, cells: u64) {
        self.planes[layer as usize * self.plane_len + word] |= cells;
        self.layers |= u32::from(cells != 0) << layer as u8;
    }

    /// Sets the walls from word `first` on to `words`.
    #[inline(always)]
    pub(super) fn write_walls(&mut self, first: usize, words: impl Iterator<Item = u64>) {
        let mut all = 0;
        for (walls, word) in self.planes[first..self.plane_len].iter_mut().zip(words) {
            (*walls, all) = (word, all | word);
        }
        self.layers |= u32::from(all != 0) << Layer::Wall as u8;
    }

    /// Sets each word of the planes of walls, water and blocks to what `words` gives for it.
    #[inline(always)]
    pub(super) fn write_common_layers(&mut self, mut words: impl FnMut(usize) -> [u64; 3]) {
        let (walls, rest) = self.planes.split_at_mut(self.plane_len);
        let (water, blocks) = rest.split_at_mut(self.plane_len);
        let mut all = [0; 3];
        for (index, ((wall, water), block)) in walls.iter_mut().zip(water).zip(blocks).enumerate() {
            [*wall, *water, *block] = words(index);
            all = [all[0] | *wall, all[1] | *water, all[2] | *block];
        }
        for (layer, cells) in [Layer::Wall, Layer::Water, Layer::Block]
            .into_iter()
            .zip(all)
        {
            self.layers |= u32::from(cells != 0) << layer as u8;
        }
    }

    /// Gives each key a letter of its own, in reading order. There must be no doors. Fails with the
    /// first key that is left without.
    pub(crate) fn number_keys(&mut self) -> Result<(), Pos> {
        self.cells_of(Layer::Key)
            .nth(Letter::COUNT)
            .map_or(Ok(()), Err)?;
        self.letters = (0..self.letters.len()).map(Letter::from_index).collect();
        self.keys = self.letters.iter().copied().collect();
        Ok(())
    }

    fn push_letter(&mut self, word: usize, letter: Letter) {
        if self.lettered(word) == 0 {
            self.planes[LETTERS_BEFORE * self.plane_len + word] = self.letters.len() as u64;
        }
        self.letters.push(letter);
    }

    #[inline]
    fn lettered(&self, word: usize) -> u64 {
        self.word(Layer::Key, word) | self.word(Layer::Door, word)
    }

    #[inline]
    fn locate(&self, pos: Pos) -> (usize, u64) {
        (
            pos.row() * self.stride() + pos.col() / 64,
            1 << (pos.col() % 64),
        )
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The words in a row of a plane.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.cols.div_ceil(64)
    }

    /// The bits that are on the map, in the word so far into a row.
    #[inline]
    pub(crate) fn on_map(&self, word_in_row: usize) -> u64 {
        lowest(self.cols.saturating_sub(word_in_row * 64))
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.row() < self.rows && pos.col() < self.cols
    }

    /// A cell's number in reading order.
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        pos.row() * self.cols + pos.col()
    }

    /// Every place on the map, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Pos> + use<> {
        Pos::all(self.rows, self.cols)
    }

    /// The places on the border, in reading order.
    pub(crate) fn border(&self) -> impl Iterator<Item = Pos> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        (0..rows).flat_map(move |row| {
            let step = if row == 0 || row + 1 == rows {
                1
            } else {
                cols.max(2) - 1
            };
            (0..cols).step_by(step).map(move |col| Pos::new(row, col))
        })
    }

    #[inline]
    pub fn has(&self, layer: Layer) -> bool {
        self.layers >> layer as u8 & 1 == 1
    }

    #[inline]
    pub fn plane(&self, layer: Layer) -> Plane<'_> {
        let words = &self.planes[layer as usize * self.plane_len..][..self.plane_len];
        Plane {
            words,
            stride: self.stride(),
        }
    }

    #[inline]
    pub(crate) fn word(&self, layer: Layer, word: usize) -> u64 {
        self.planes[layer as usize * self.plane_len + word]
    }

    /// The cells of a layer, in reading order.
    #[inline]
    pub fn cells_of(&self, layer: Layer) -> impl Iterator<Item = Pos> + use<'_> {
        let plane = self.plane(layer);
        Plane {
            words: if self.has(layer) { plane.words } else { &[] },
            ..plane
        }
        .cells()
    }

    /// Adds a layer's cells to `plane`, which is laid out as the map's are.
    #[inline]
    pub(crate) fn add_to(&self, layer: Layer, plane: &mut [u64]) {
        if self.has(layer) {
            plane
                .iter_mut()
                .zip(self.plane(layer).words)
                .for_each(|(sum, word)| *sum |= word);
        }
    }

    /// The letters that have a key on the map.
    #[inline]
    pub fn keys(&self) -> KeySet {
        self.keys
    }

    /// The letters that have a door on the map.
    #[inline]
    pub(crate) fn doors(&self) -> KeySet {
        self.doors
    }

    /// The letters that have both a key and a door.
    #[inline]
    pub fn locks(&self) -> KeySet {
        KeySet::from_bits(self.keys.to_bits() & self.doors.to_bits())
    }

    /// The letters of all keys and doors, in reading order.
    pub(crate) fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// Every key and door, in reading order.
    pub(crate) fn keys_and_doors(&self) -> impl Iterator<Item = (Pos, Cell)> + use<'_> {
        let (words, stride) = (
            if self.letters.is_empty() {
                0
            } else {
                self.plane_len
            },
            self.stride(),
        );
        let places = (0..words).flat_map(move |word| {
            ones(self.lettered(word))
                .map(move |bit| Pos::new(word / stride, word % stride * 64 + bit))
        });
        places.zip(&self.letters).map(|(pos, &letter)| {
            (
                pos,
                if self.plane(Layer::Key).contains(pos) {
                    Cell::Key(letter)
                } else {
                    Cell::Door(letter)
                },
            )
        })
    }

    /// Where in [`Self::letters`] the key or door at `pos` is.
    #[inline]
    fn letter_number(&self, pos: Pos) -> usize {
        let (word, bit) = self.locate(pos);
        let before = self.planes[LETTERS_BEFORE * self.plane_len + word];
        usize::try_from(before).unwrap_or_default()
            + (self.lettered(word) & (bit - 1)).count_ones() as usize
    }

    #[inline]
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// Whether a block is at `pos` once the blocks have fallen so many `rows`.
    #[inline]
    pub(crate) fn has_block(&self, pos: Pos, rows: usize) -> bool {
        self.has(Layer::Block)
            && pos.row().checked_sub(rows).is_some_and(|start_row| {
                self.plane(Layer::Block)
                    .contains(Pos::new(start_row, pos.col()))
            })
    }

    /// The turns until the last block has fallen off the map.
    #[inline]
    pub fn falling_turns(&self) -> usize {
        self.cells_of(Layer::Block)
            .next()
            .map_or(0, |top| self.rows - top.row())
    }

    /// What never moves at `pos`: floor, a wall, an exit, a key or a door.
    #[inline]
    pub fn ground(&self, pos: Pos) -> Cell {
        let (word, bit) = self.locate(pos);
        let holds = |layer: Layer| self.has(layer) && self.word(layer, word) & bit != 0;
        if holds(Layer::Wall) {
            Cell::Wall
        } else if holds(Layer::Exit) {
            Cell::Exit
        } else if holds(Layer::Key) {
            Cell::Key(self.letters[self.letter_number(pos)])
        } else if holds(Layer::Door) {
            Cell::Door(self.letters[self.letter_number(pos)])
        } else {
            Cell::Floor
        }
    }

    /// The rows as a level file spells them.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let line = |row| {
            (0..self.cols)
                .map(|col| self.cell(Pos::new(row, col)).symbol())
                .collect()
        };
        (0..self.rows).map(line)
    }

    /// What the map shows at `pos`. A block shows only over plain floor.
    pub fn cell(&self, pos: Pos) -> Cell {
        match self.ground(pos) {
            Cell::Floor if self.pieces.heroes().contains(&pos) => Cell::Hero,
            Cell::Floor if self.pieces.decoys().contains(&pos) => Cell::Decoy,
            Cell::Floor if self.plane(Layer::Water).contains(pos) => Cell::Water,
            Cell::Floor if self.plane(Layer::Block).contains(pos) => Cell::Block,
            ground => ground,
        }
    }
}

/// Shows the rows, not the planes.
impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}

/// Asking for zeroed memory leaves a large block's pages untouched, but is slow for a small one.
#[inline]
fn zeroed(words: usize) -> Box<[u64]> {
    static ZEROS: [u64; 128] = [0; 128];
    // Seen to be zeros, the copy would be compiled back into that request.
    std::hint::black_box(&ZEROS)
        .get(..words)
        .map_or_else(|| vec![0; words].into(), Box::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_sizes_are_allowed_and_no_larger() {
        for (rows, cols) in [(MAX_SIDE, 1), (1, MAX_SIDE), (1 << 14, 1 << 14)] {
            assert_eq!(Map::check_size(rows, cols), Ok(()));
            assert!(Map::check_size(rows + usize::from(rows > 1), cols + 1).is_err());
        }
        assert!(Map::check_size(MAX_SIDE + 1, 1).is_err());
    }
}
