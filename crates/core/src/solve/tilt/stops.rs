//! Lookup tables, filled with SIMD, of where a lone marble stops on a small board.
//!
//! They are indexed by a marble's place along the axis and then its line, four bits each and
//! counted from 1. They give its line and then its new place, which is how the other axis sees it.

use fearless_simd::{Simd, prelude::*, u16x16};

use crate::level::{Layer, Map};

/// The longest side that leaves room in four bits for a wall at each end.
pub(super) const MAX_SIDE: usize = 14;
/// Stands for a marble that has left. It is in the wall, and so are the places next to it.
pub(super) const LEFT: u16 = 1;
const BITS: [u16; 16] = [
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
];

/// For vertical and horizontal tilts, and for each marble, where it stops alone: going back in
/// the low byte, and going forward in the high one.
pub(super) type Stops = [[u16; 256]; 2];

#[inline(always)]
pub(super) fn stops<S: Simd>(simd: S, map: &Map) -> Stops {
    let padded = |word: u64| (word << 1 & 0xFFFF) as u16;
    let (mut walls, mut exits) = ([u16::MAX; 16], [0; 16]);
    for row in 0..map.rows().min(MAX_SIDE) {
        walls[row + 1] =
            padded(map.word(Layer::Wall, row) | map.word(Layer::Door, row) | !map.on_map(0)) | 1;
        exits[row + 1] = padded(map.word(Layer::Exit, row));
    }
    let (mut stops, rows) = ([[0; 256]; 2], [walls, exits]);
    fill_stops::<S, true>(simd, &rows, map.rows(), &mut stops[0]);
    fill_stops::<S, false>(simd, &rows, map.cols(), &mut stops[1]);
    stops
}

/// Fills the table for all the lines of an axis at once, a lane for each.
#[inline(always)]
fn fill_stops<S: Simd, const VERTICAL: bool>(
    simd: S,
    rows: &[[u16; 16]; 2],
    len: usize,
    table: &mut [u16; 256],
) {
    let (table, len) = (
        table.as_chunks_mut::<16>().0,
        u16::try_from(len.min(MAX_SIDE)).unwrap_or(0),
    );
    let mut stop = u16x16::splat(simd, 0);
    for place in 1..=len {
        stop = roll::<S, VERTICAL>(rows, stop, place, place - 1);
        stop.store_slice(&mut table[usize::from(place)]);
    }
    for place in (1..=len).rev() {
        stop = roll::<S, VERTICAL>(rows, stop, place, place + 1);
        let both = &mut table[usize::from(place)];
        (u16x16::from_slice(simd, both) | stop << 8).store_slice(both);
    }
}

/// A marble at `place` stops where one `ahead` of it would, unless a wall or an exit is there.
#[inline(always)]
fn roll<S: Simd, const VERTICAL: bool>(
    [walls, exits]: &[[u16; 16]; 2],
    stop_ahead: u16x16<S>,
    place: u16,
    ahead: u16,
) -> u16x16<S> {
    let simd = stop_ahead.simd;
    let lines = u16x16::from_slice(
        simd,
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    );
    let (wall, exit) = if VERTICAL {
        let (bits, ahead) = (u16x16::from_slice(simd, &BITS), usize::from(ahead % 16));
        (bits & walls[ahead], bits & exits[ahead])
    } else {
        (
            u16x16::from_slice(simd, walls) & 1 << ahead,
            u16x16::from_slice(simd, exits) & 1 << ahead,
        )
    };
    let rolled = exit
        .simd_eq(0)
        .select(stop_ahead, u16x16::splat(simd, LEFT));
    wall.simd_eq(0).select(rolled, lines << 4 | place)
}
