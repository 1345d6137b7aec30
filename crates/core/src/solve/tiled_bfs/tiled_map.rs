//! A map that is cut into tiles, and shared by all the breadth-first searches (BFSs) on it.
//!
//! It stores the open cells in the *window* of each tile, which is the tile's own cells (the
//! *core*) with a border around them (the *halo*). A tile is loaded only when a BFS first comes
//! near it, so a short search on a large map stays cheap. It also stores the *targets*, which are
//! the cells whose distances the caller wants to know.
//!
//! Tiles are numbered in reading order. A ring of *padding tiles* surrounds the map, so that every
//! real tile has eight neighbours.

use super::{CORE, HALO};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Map, Pos};
use crate::solve::simd_bfs::{HalfBoard, colour};

/// The slot of a tile that is not loaded. It is past the end of every buffer.
const NOT_LOADED: u32 = u32::MAX;
/// The end of a list of targets. It is past the end of every buffer.
const NO_TARGET: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct TileEntry {
    /// The index of the tile's cells in `open`, or [`NOT_LOADED`].
    slot: u32,
    /// The head of the linked list of the tile's targets, or [`NO_TARGET`].
    first_target: u32,
}

#[derive(Clone, Copy, Debug)]
struct TargetEntry {
    pos: Pos,
    /// The next target in the same tile, or [`NO_TARGET`].
    next: u32,
}

/// The place of one cell in a tiled map.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileCell {
    /// The tile whose core holds the cell.
    pub(super) tile: usize,
    /// The row and the column of the cell in that tile's window. The colour is the same as on the
    /// map, because the sizes of the core and the halo are even.
    pub(super) pos: Pos,
}

/// The tiles of one map, with their open cells and their targets.
#[derive(Debug, Default)]
pub(in crate::solve) struct TiledMap {
    /// The number of tiles in a row, including the two padding tiles.
    pub(super) tiles_per_row: usize,
    tiles: Vec<TileEntry>,
    /// For each loaded tile, the open cells of each colour in its whole window.
    open: Vec<[HalfBoard; 2]>,
    /// The cells that are solid in addition to the walls, the doors and the exits.
    blocked: Vec<Pos>,
    targets: Vec<TargetEntry>,
}

impl TiledMap {
    /// Prepares for a new map, with no loaded tiles, blocked cells or targets.
    pub(in crate::solve) fn reset(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        self.tiles_per_row = map.cols().div_ceil(CORE) + 2;
        self.open.clear();
        self.blocked.clear();
        self.targets.clear();

        // Growing an aligned buffer always copies it, while reserved room takes no physical memory
        // until it is used. So it is cheaper to reserve room for all the tiles at once.
        let tile_count = self.tiles_per_row * (map.rows().div_ceil(CORE) + 2);
        meter.reserve(&mut self.open, tile_count)?;

        let unused = TileEntry {
            slot: NOT_LOADED,
            first_target: NO_TARGET,
        };
        meter.fill(&mut self.tiles, tile_count, unused)
    }

    /// Makes `cells` solid for the searches that start after this call.
    pub(in crate::solve) fn block(&mut self, cells: impl Iterator<Item = Pos>) {
        self.blocked.extend(cells);
        self.open.clear();
        for tile in &mut self.tiles {
            tile.slot = NOT_LOADED;
        }
    }

    /// Makes `pos` a target. Targets are numbered from 0, in the order in which they are added.
    #[inline]
    pub(in crate::solve) fn add_target(&mut self, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let tile = self.locate(pos).tile;
        let next = self.tiles[tile].first_target;
        self.tiles[tile].first_target = narrow(self.targets.len());
        meter.work(1)?;
        meter.push(&mut self.targets, TargetEntry { pos, next })
    }

    /// Returns the cell of the map that has the number `target`.
    pub(in crate::solve) fn target_pos(&self, target: usize) -> Pos {
        self.targets[target].pos
    }

    pub(in crate::solve) fn target_count(&self) -> usize {
        self.targets.len()
    }

    /// Iterates over the targets in `tile`. Each item is the number of a target, and its position
    /// in the tile's window.
    #[inline(always)]
    pub(super) fn targets_in(&self, tile: usize) -> impl Iterator<Item = (usize, Pos)> {
        let mut next = self.tiles[tile].first_target as usize;
        std::iter::from_fn(move || {
            let number = next;
            let target = self.targets.get(number)?;
            next = target.next as usize;
            Some((number, self.locate(target.pos).pos))
        })
    }

    /// Returns the number of tiles, including the padding tiles.
    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Converts a position on the map to a tile and a position in its window.
    #[inline(always)]
    pub(super) fn locate(&self, pos: Pos) -> TileCell {
        let tile_row = pos.row() / CORE + 1;
        let tile_col = pos.col() / CORE + 1;
        TileCell {
            tile: tile_row * self.tiles_per_row + tile_col,
            pos: Pos::new(pos.row() % CORE + HALO, pos.col() % CORE + HALO),
        }
    }

    /// Returns the open cells of each colour in the window of `tile`, or `None` if the tile is not
    /// loaded. A padding tile is never loaded.
    #[inline(always)]
    pub(super) fn open(&self, tile: usize) -> Option<&[HalfBoard; 2]> {
        self.open.get(self.tiles[tile].slot as usize)
    }

    /// Returns whether `cell` is an open cell of a loaded tile.
    #[inline(always)]
    pub(super) fn is_open(&self, cell: TileCell) -> bool {
        self.open(cell.tile)
            .is_some_and(|open| open[colour(cell.pos)].contains(cell.pos))
    }

    /// Loads `tile`, unless it is already loaded or is a padding tile.
    #[inline(always)]
    pub(super) fn load(&mut self, map: &Map, tile: usize, meter: &mut Meter<'_>) -> Metered<()> {
        if self.tiles[tile].slot == NOT_LOADED {
            self.load_from_map(map, tile, meter)
        } else {
            Ok(())
        }
    }

    /// Does the rarely needed work of [`Self::load`], outside the hot loop of the BFS.
    #[inline(never)]
    fn load_from_map(&mut self, map: &Map, tile: usize, meter: &mut Meter<'_>) -> Metered<()> {
        let top = core_start(tile / self.tiles_per_row);
        let left = core_start(tile % self.tiles_per_row);
        let is_padding = top >= map.rows() || left >= map.cols();
        if is_padding {
            return Ok(());
        }

        let mut window = open_window(map, top, left, &[Layer::Wall, Layer::Door, Layer::Exit]);
        for pos in &self.blocked {
            // A cell above or left of the window wraps around to a huge number.
            let row = (pos.row() + HALO).wrapping_sub(top);
            let col = (pos.col() + HALO).wrapping_sub(left);
            if row < 64 && col < 64 {
                window[row] &= !(1 << col);
            }
        }

        self.tiles[tile].slot = narrow(self.open.len());
        meter.push(&mut self.open, HalfBoard::split(&window))
    }
}

/// Returns the first row of the map in the row of tiles that has this `index`. The same works for
/// columns. Index 0 is padding, and its result wraps around to a huge number that is off the map.
#[inline]
pub(in crate::solve) fn core_start(index: usize) -> usize {
    (index * CORE).wrapping_sub(CORE)
}

/// Returns the window around the core that begins at row `top` and column `left`, with one word for
/// each row. A bit is set if its cell is on the map and in none of the `solid` layers.
pub(in crate::solve) fn open_window(
    map: &Map,
    top: usize,
    left: usize,
    solid: &[Layer],
) -> [u64; 64] {
    // At the top and the left of the map, the halo is outside the map and stays empty.
    let first_row = top.saturating_sub(HALO);
    let first_col = left.saturating_sub(HALO);
    let rows_outside = first_row + HALO - top;
    let cols_outside = first_col + HALO - left;

    // A row of the window is cut out of two adjacent words of the map. The high word is shifted in
    // two steps, because a single shift by 64 would overflow.
    let word = first_col / 64;
    let next_word = (word + 1).min(map.stride() - 1);
    let shift = first_col % 64;
    let cut_out = |low: u64, high: u64| {
        let from_first_col = (low >> shift) | ((high << 1) << (63 - shift));
        from_first_col << cols_outside
    };

    let mut window = [0; 64];
    let rows_end = (map.rows() + HALO - top).min(64);
    let rows = &mut window[rows_outside..rows_end];
    rows.fill(cut_out(map.on_map(word), map.on_map(word + 1)));

    for &layer in solid {
        if !map.has(layer) {
            continue;
        }
        let layer_words = &map.plane(layer).words[first_row * map.stride()..];
        for (open, layer_row) in rows.iter_mut().zip(layer_words.chunks_exact(map.stride())) {
            *open &= !cut_out(layer_row[word], layer_row[next_word]);
        }
    }
    window
}
