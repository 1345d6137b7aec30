//! A map cut into tiles: each tile's open cells, and the *targets*, whose distances are wanted.

use super::{CORE, HALO};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Map, Pos};
use crate::solve::simd_bfs::{HalfBoard, colour};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct TileEntry {
    /// Its place in `open`, once it is loaded.
    slot: u32,
    /// The first of its targets.
    target: u32,
}

#[derive(Clone, Copy, Debug)]
struct Target {
    pos: Pos,
    /// The next in the same tile.
    next: u32,
}

/// Shared by all the BFSs on one map. A tile is loaded when a BFS first comes near it.
#[derive(Debug, Default)]
pub(in crate::solve) struct TiledMap {
    /// The tiles in a row, with a spare one at each end. There are spare rows too.
    pub(super) across: usize,
    tiles: Vec<TileEntry>,
    /// The open cells of each colour in a tile's whole window.
    open: Vec<[HalfBoard; 2]>,
    /// Solid, as well as the walls, doors and exits.
    blocked: Vec<Pos>,
    targets: Vec<Target>,
}

impl TiledMap {
    pub(in crate::solve) fn reset(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        self.across = map.cols().div_ceil(CORE) + 2;
        self.open.clear();
        self.blocked.clear();
        self.targets.clear();
        let tiles = self.across * (map.rows().div_ceil(CORE) + 2);
        // Aligned buffers grow by copying, while room that is never used costs no pages.
        meter.reserve(&mut self.open, tiles)?;
        meter.fill(
            &mut self.tiles,
            tiles,
            TileEntry {
                slot: NONE,
                target: NONE,
            },
        )
    }

    /// Makes these cells solid for the BFSs that start from now on.
    pub(in crate::solve) fn block(&mut self, cells: impl Iterator<Item = Pos>) {
        self.blocked.extend(cells);
        self.open.clear();
        self.tiles.iter_mut().for_each(|tile| tile.slot = NONE);
    }

    /// Asks for the distance to `pos`. Targets are numbered in the order in which they are made.
    #[inline]
    pub(in crate::solve) fn add_target(&mut self, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let tile = self.locate(pos).0;
        let next = std::mem::replace(&mut self.tiles[tile].target, narrow(self.targets.len()));
        meter.work(1)?;
        meter.push(&mut self.targets, Target { pos, next })
    }

    pub(in crate::solve) fn target_pos(&self, target: usize) -> Pos {
        self.targets[target].pos
    }

    pub(in crate::solve) fn targets(&self) -> usize {
        self.targets.len()
    }

    /// The numbers of a tile's targets, and their places in its window.
    #[inline(always)]
    pub(super) fn targets_in(&self, tile: usize) -> impl Iterator<Item = (usize, Pos)> {
        let mut next = self.tiles[tile].target as usize;
        std::iter::from_fn(move || {
            let target = self.targets.get(next)?;
            Some((
                std::mem::replace(&mut next, target.next as usize),
                self.locate(target.pos).1,
            ))
        })
    }

    pub(super) fn tiles(&self) -> usize {
        self.tiles.len()
    }

    /// The tile whose core holds `pos`, and its place in that tile's window.
    #[inline(always)]
    pub(super) fn locate(&self, pos: Pos) -> (usize, Pos) {
        let tile = (pos.row() / CORE + 1) * self.across + pos.col() / CORE + 1;
        (
            tile,
            Pos::new(pos.row() % CORE + HALO, pos.col() % CORE + HALO),
        )
    }

    /// A tile's open cells. None if it is not loaded, or is a spare one.
    #[inline(always)]
    pub(super) fn open(&self, tile: usize) -> Option<&[HalfBoard; 2]> {
        self.open.get(self.tiles[tile].slot as usize)
    }

    #[inline(always)]
    pub(super) fn is_open(&self, (tile, at): (usize, Pos)) -> bool {
        self.open(tile)
            .is_some_and(|open| open[colour(at)].contains(at))
    }

    #[inline(always)]
    pub(super) fn load(&mut self, map: &Map, tile: usize, meter: &mut Meter<'_>) -> Metered<()> {
        if self.tiles[tile].slot == NONE {
            self.load_anew(map, tile, meter)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn load_anew(&mut self, map: &Map, tile: usize, meter: &mut Meter<'_>) -> Metered<()> {
        let first = |tiles: usize| (tiles * CORE).wrapping_sub(CORE);
        let (top, left) = (first(tile / self.across), first(tile % self.across));
        if top >= map.rows() || left >= map.cols() {
            return Ok(());
        }
        let mut window = window(map, top, left, &[Layer::Wall, Layer::Door, Layer::Exit]);
        for pos in &self.blocked {
            let (row, col) = (
                (pos.row() + HALO).wrapping_sub(top),
                (pos.col() + HALO).wrapping_sub(left),
            );
            if row < 64 && col < 64 {
                window[row] &= !(1 << col);
            }
        }
        self.tiles[tile].slot = narrow(self.open.len());
        meter.push(&mut self.open, HalfBoard::split(&window))
    }
}

/// The cells in none of the `solid` layers around the core that begins at `top` and `left`, a word for each row.
pub(in crate::solve) fn window(map: &Map, top: usize, left: usize, solid: &[Layer]) -> [u64; 64] {
    let (first_row, first_col) = (top.saturating_sub(HALO), left.saturating_sub(HALO));
    let (word, shift) = (first_col / 64, first_col % 64);
    let next_word = (word + 1).min(map.stride() - 1);
    let join = |low: u64, high: u64| {
        (low >> shift | high << 1 << (63 - shift)) << (first_col + HALO - left)
    };

    let mut window = [0; 64];
    let rows = &mut window[first_row + HALO - top..(map.rows() + HALO - top).min(64)];
    rows.fill(join(map.on_map(word), map.on_map(word + 1)));
    for &layer in solid {
        if map.has(layer) {
            let plane =
                map.plane(layer).words[first_row * map.stride()..].chunks_exact(map.stride());
            for (open, solid) in rows.iter_mut().zip(plane) {
                *open &= !join(solid[word], solid[next_word]);
            }
        }
    }
    window
}
