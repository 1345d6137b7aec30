//! One round of one wave in one tile.

use super::axis::{Beside, CORE};
use super::{Ground, Listener, Row, Sweep, Wave};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::level::Pos;

/// What a fill did, as a bit for each row.
#[derive(Default)]
struct Filled {
    /// Rows next to a cell that was taken, with a free cell a step back from it.
    stirred: u64,
    /// Rows in which the cell at offset 1 was taken.
    inner: u64,
    /// Rows in which the cell at offset `CORE` was taken.
    outer: u64,
    /// Rows in which a marked cell was taken.
    marked: u64,
}

impl Sweep {
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        ground: &Ground,
        tile: usize,
        (round, wave): (i32, Wave),
        seeds: &[u64; 64],
        listener: &mut impl Listener,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let stirred = std::mem::take(&mut self.tiles[tile].stirred[wave as usize]);
        let (down, across) = self.split(tile);
        let steps = |distance: usize| distance.saturating_add_signed(2 * round as isize);
        if steps(self.down.distance(down) + self.across.distance(across)) > listener.horizon() {
            return Ok(());
        }
        let (first_row, height) =
            (self.tiles[tile].rows_after as usize - 1, self.down.extent(down));
        let rows = &mut self.rows[first_row..][..height + 2];
        let odd = if wave == Wave::Hero && round % 2 == 1 { u64::MAX } else { 0 };
        let (top, bottom) = (rows[1].free, rows[height].free);
        let filled = fill(rows, stirred, seeds, wave as usize, odd);
        let (top, bottom) = (top ^ rows[1].free, bottom ^ rows[height].free);

        for offset in ones(filled.marked) {
            let row = &mut rows[offset];
            for bit in ones(row.marks & row.taken[wave as usize]) {
                let pos = Pos::new(self.down.at(down, offset), self.across.at(across, bit));
                listener.reached(wave, pos, steps(pos.distance(self.centre)));
            }
            row.marks &= !row.taken[wave as usize];
        }
        self.stir(tile, wave, filled.stirred);

        // The step across the centre line into a first tile is a step back, though it comes from
        // offset 0 as steps away do. Turning the ghost's parity over hides the difference.
        let parity = |to: Beside| {
            if wave == Wave::Hero && to.tile == 0 && to.ghost == 0 { !odd } else { odd }
        };
        for (cells, to) in [(top, self.down.inner(down)), (bottom, self.down.outer(down))] {
            if let Some(to) = to.filter(|_| cells != 0) {
                let tile = to.tile * self.across.tiles + across;
                let first_row = self.load(ground, tile, meter)?;
                let cells = cells & self.rows[first_row + to.core].free;
                self.rows[first_row + to.ghost].haunt(wave, cells, parity(to));
                self.stir(tile, wave, u64::from(cells != 0) << to.core);
            }
        }
        let sides =
            [(filled.inner, self.across.inner(across)), (filled.outer, self.across.outer(across))];
        for (offsets, to) in sides {
            if let Some(to) = to.filter(|_| offsets != 0) {
                let tile = down * self.across.tiles + to.tile;
                let first_row = self.load(ground, tile, meter)?;
                let mut stirred = 0;
                for offset in ones(offsets) {
                    let row = &mut self.rows[first_row + offset];
                    let is_free = row.free >> to.core & 1;
                    row.haunt(wave, is_free << to.ghost, parity(to));
                    stirred |= is_free << offset;
                }
                self.stir(tile, wave, stirred);
            }
        }
        meter.work(CORE)
    }

    #[inline(always)]
    fn stir(&mut self, tile: usize, wave: Wave, rows: u64) {
        self.tiles[tile].stirred[wave as usize] |= rows;
        self.stirred[wave as usize][tile / 64] |= u64::from(rows != 0) << (tile % 64);
    }
}

impl Row {
    /// Records that `wave` has taken the cells that `ghosts` stand for.
    #[inline(always)]
    fn haunt(&mut self, wave: Wave, ghosts: u64, odd: u64) {
        self.taken[wave as usize] |= ghosts;
        self.odd |= ghosts & odd;
    }
}

/// Takes every free cell that is next to one taken before, and all that steps away lead to.
///
/// Rows go in order, so the row above already holds this round's cells, and a step down from it
/// is free. The row itself and the one below hold only earlier rounds', so a step back from them
/// is taken just once.
#[inline(always)]
fn fill(rows: &mut [Row], stirred: u64, seeds: &[u64; 64], wave: usize, odd: u64) -> Filled {
    let mut filled = Filled::default();
    let mut offset = stirred.trailing_zeros() as usize;
    let Row { taken, free: mut free_above, .. } = rows[offset - 1];
    let mut above = taken[wave];
    let mut this_row = 1_u64 << offset;
    while let [row, below, ..] = &mut rows[offset..] {
        let before = row.taken[wave];
        let beside = below.taken[wave] | before << 1 | before >> 1 | seeds[offset % 64];
        let entered = (above | beside) & row.free;
        // The carry runs from each entered cell to the end of its run of free cells.
        let new = row.free & !row.free.wrapping_add(entered) | entered;
        row.free ^= new;
        row.odd |= new & odd;
        above = before | new;
        row.taken[wave] = above;

        let flag = |cells: u64| if cells == 0 { 0 } else { this_row };
        filled.stirred |= flag(new >> 1 & row.free) | flag(new & free_above) >> 1;
        if new & (row.marks | 1 << 1 | 1 << CORE) != 0 {
            filled.inner |= flag(new & 1 << 1);
            filled.outer |= flag(new & 1 << CORE);
            filled.marked |= flag(new & row.marks);
        }
        free_above = row.free;
        offset += 1;
        this_row <<= 1;
        if new == 0 && stirred < this_row {
            break;
        }
    }
    filled
}
