//! How the rows, or the columns, of a map fall into tiles that count outwards from a centre.

use crate::rules::Move;

/// The cells along a tile's side. They have offsets 1 to `CORE`; 0 and `CORE + 1` are ghosts of
/// the cells next to them in other tiles.
pub(super) const CORE: usize = 62;

/// Tiles from the centre to the far end come first, then the mirrored ones from the cell before
/// the centre back to 0. So a step away from the centre never leads to a lower tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Axis {
    centre: usize,
    len: usize,
    forward_tiles: usize,
    pub(super) tiles: usize,
}

/// The tile beside another, as seen from that other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beside {
    pub(super) tile: usize,
    /// The offset of its cells that touch the other's.
    pub(super) core: usize,
    /// The offset of its ghosts of the other's cells.
    pub(super) ghost: usize,
}

impl Axis {
    #[inline]
    pub(super) fn new(centre: usize, len: usize) -> Self {
        let forward_tiles = (len - centre).div_ceil(CORE);
        Self { centre, len, forward_tiles, tiles: forward_tiles + centre.div_ceil(CORE) }
    }

    #[inline]
    pub(super) fn is_mirrored(self, tile: usize) -> bool {
        tile >= self.forward_tiles
    }

    /// The tile and the offset of a coordinate.
    #[inline]
    pub(super) fn locate(self, at: usize) -> (usize, usize) {
        let (first, out) = match at.checked_sub(self.centre) {
            Some(out) => (0, out),
            None => (self.forward_tiles, self.centre - 1 - at),
        };
        (first + out / CORE, out % CORE + 1)
    }

    /// The coordinate at an offset of a tile.
    #[inline]
    pub(super) fn at(self, tile: usize, offset: usize) -> usize {
        match tile.checked_sub(self.forward_tiles) {
            None => self.centre + tile * CORE + offset - 1,
            Some(mirrored) => self.centre - mirrored * CORE - offset,
        }
    }

    /// The steps from the centre to a tile's nearest cell.
    #[inline]
    pub(super) fn distance(self, tile: usize) -> usize {
        self.at(tile, 1).abs_diff(self.centre)
    }

    /// The cells of a tile that are on the map.
    #[inline]
    pub(super) fn extent(self, tile: usize) -> usize {
        let first = self.at(tile, 1);
        CORE.min(if self.is_mirrored(tile) { first + 1 } else { self.len - first })
    }

    /// The tile that touches offset 1.
    #[inline]
    pub(super) fn inner(self, tile: usize) -> Option<Beside> {
        if tile == 0 || tile == self.forward_tiles {
            let across = self.forward_tiles - tile;
            (self.centre > 0).then_some(Beside { tile: across, core: 1, ghost: 0 })
        } else {
            Some(Beside { tile: tile - 1, core: CORE, ghost: CORE + 1 })
        }
    }

    /// The tile that touches offset `CORE`.
    #[inline]
    pub(super) fn outer(self, tile: usize) -> Option<Beside> {
        let next = tile + 1;
        (next != self.forward_tiles && next != self.tiles).then_some(Beside {
            tile: next,
            core: 1,
            ghost: 0,
        })
    }

    /// The move that raises the offset in a tile, given the one that raises the coordinate.
    #[inline]
    pub(super) fn outward(self, tile: usize, forward: Move) -> Move {
        if self.is_mirrored(tile) { forward.opposite() } else { forward }
    }
}
