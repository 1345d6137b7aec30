//! The methods that build a [`Map`]: start with all floor, and put cells on it.
//!
//! Reading a small level takes only a microsecond or two, so the cost of each allocation and each
//! branch here shows in the benchmarks.

use std::hint::black_box;

use super::{LETTERS_BEFORE, Layer, Map, PLANE_COUNT};
use crate::level::{Cell, KeySet, Letter, LevelError, MAX_CELLS, MAX_SIDE, Pieces, Pos};

impl Map {
    /// Makes a map that has only floor.
    #[inline]
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self, LevelError> {
        Self::check_size(rows, cols)?;

        let plane_len = rows * cols.div_ceil(64);
        Ok(Self {
            rows,
            cols,
            plane_len,
            planes: zeroed_words(PLANE_COUNT * plane_len),
            layers: 0,
            letters: Vec::new(),
            keys: KeySet::default(),
            doors: KeySet::default(),
            // `black_box` is here for the same reason as in `zeroed_words`.
            pieces: Box::new(black_box(Pieces::default())),
        })
    }

    /// Checks that a map may have this size.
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

    /// Makes a map of `cells` in reading order, with `cols` cells in each row.
    pub(crate) fn from_cells(cols: usize, cells: &[Cell]) -> Result<Self, LevelError> {
        if !cells.len().is_multiple_of(cols) {
            return Err(LevelError::Ragged {
                cells: cells.len(),
                cols,
            });
        }
        let mut map = Self::new(cells.len() / cols.max(1), cols)?;

        let mut word = 0;
        for (row, row_cells) in cells.chunks_exact(cols).enumerate() {
            for (first_col, word_cells) in (0..).step_by(64).zip(row_cells.chunks(64)) {
                // Walls and floor alternate unpredictably, so a branch between them would be slow.
                let mut walls = 0;
                for (bit, &cell) in word_cells.iter().enumerate() {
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

    /// Adds `cell` at `pos`, without removing what is already there.
    ///
    /// Keys and doors must be added in reading order, because their letters are appended to a list.
    #[inline(always)]
    pub(crate) fn put(&mut self, pos: Pos, cell: Cell) -> Result<(), LevelError> {
        let (word, mask) = self.locate(pos);
        let layer = match cell {
            Cell::Floor => return Ok(()),
            Cell::Hero | Cell::Decoy => {
                if self.pieces.is_full() {
                    return Err(LevelError::TooManyPieces { at: pos });
                }
                let is_hero = cell == Cell::Hero;
                self.pieces.add(pos, is_hero);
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
        self.put_bits(layer, word, mask);
        Ok(())
    }

    /// Records the letter of a key or a door that is about to be added to the word at index `word`.
    fn push_letter(&mut self, word: usize, letter: Letter) {
        let is_first_in_word = self.key_and_door_bits(word) == 0;
        if is_first_in_word {
            self.planes[LETTERS_BEFORE * self.plane_len + word] = self.letters.len() as u64;
        }
        self.letters.push(letter);
    }

    /// Adds the bits `cells` to the word at index `word` of `layer`.
    ///
    /// This records no letters, so use [`Self::put`] for keys and doors.
    #[inline(always)]
    pub(crate) fn put_bits(&mut self, layer: Layer, word: usize, cells: u64) {
        self.planes[layer as usize * self.plane_len + word] |= cells;
        self.mark_layer_if_any(layer, cells);
    }

    /// Marks `layer` as not empty, if `cells` has any bit set.
    #[inline(always)]
    fn mark_layer_if_any(&mut self, layer: Layer, cells: u64) {
        // The scanner calls this in its inner loop, so it avoids a branch.
        self.layers |= u32::from(cells != 0) << layer as u8;
    }

    /// Overwrites the plane of walls with `words`, starting at the index `first`.
    #[inline(always)]
    pub(in crate::level) fn write_walls(&mut self, first: usize, words: impl Iterator<Item = u64>) {
        // The walls are the first plane, so their indices need no offset.
        let mut any_walls = 0;
        for (target, word) in self.planes[first..self.plane_len].iter_mut().zip(words) {
            *target = word;
            any_walls |= word;
        }
        self.mark_layer_if_any(Layer::Wall, any_walls);
    }

    /// Overwrites the planes of walls, water and blocks.
    ///
    /// `words_at` is called with each index, and returns the three words for it in that order.
    #[inline(always)]
    pub(in crate::level) fn write_common_layers(
        &mut self,
        mut words_at: impl FnMut(usize) -> [u64; 3],
    ) {
        let (wall_plane, rest) = self.planes.split_at_mut(self.plane_len);
        let (water_plane, block_plane) = rest.split_at_mut(self.plane_len);
        let targets = wall_plane.iter_mut().zip(water_plane).zip(block_plane);

        let mut any_walls = 0;
        let mut any_water = 0;
        let mut any_blocks = 0;
        for (index, ((walls, water), blocks)) in targets.enumerate() {
            [*walls, *water, *blocks] = words_at(index);
            any_walls |= *walls;
            any_water |= *water;
            any_blocks |= *blocks;
        }

        self.mark_layer_if_any(Layer::Wall, any_walls);
        self.mark_layer_if_any(Layer::Water, any_water);
        self.mark_layer_if_any(Layer::Block, any_blocks);
    }

    /// Gives each key a letter of its own, in reading order. The map must have no doors.
    ///
    /// If there are more keys than letters, the error is the position of the first key that gets no
    /// letter.
    pub(crate) fn number_keys(&mut self) -> Result<(), Pos> {
        if let Some(extra_key) = self.cells_of(Layer::Key).nth(Letter::COUNT) {
            return Err(extra_key);
        }

        self.letters = (0..self.letters.len()).map(Letter::from_index).collect();
        self.keys = self.letters.iter().copied().collect();
        Ok(())
    }
}

/// Allocates `count` words of zeros, in the way that is fastest for that size.
///
/// For a large block it asks the allocator for zeroed memory, which leaves the pages untouched
/// until they are used. That request is slow for a small block, so there it copies zeros instead.
#[inline]
fn zeroed_words(count: usize) -> Box<[u64]> {
    static ZEROS: [u64; 128] = [0; 128];

    // If the compiler could see that these are zeros, it would turn the copy back into a request
    // for zeroed memory.
    match black_box(&ZEROS).get(..count) {
        Some(zeros) => Box::from(zeros),
        None => vec![0; count].into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_sizes_are_allowed_and_no_larger() {
        for (rows, cols) in [(MAX_SIDE, 1), (1, MAX_SIDE), (1 << 14, 1 << 14)] {
            assert_eq!(Map::check_size(rows, cols), Ok(()));

            let more_rows = if rows > 1 { rows + 1 } else { rows };
            assert!(Map::check_size(more_rows, cols + 1).is_err());
        }
        assert!(Map::check_size(MAX_SIDE + 1, 1).is_err());
    }
}
