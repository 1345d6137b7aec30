//! The lookup tables of the engine `tilt-pair`, which say where a single marble stops on a small
//! board. They are filled with SIMD, for all the rows or all the columns at once.
//!
//! For a given axis of tilting, a marble has a *line* and a *place*. For horizontal tilts, the line
//! is its row and the place is its column. For vertical tilts, the line is its column and the place
//! is its row. Both are counted from 1, because 0 is a wall outside the board, and both fit in four
//! bits.
//!
//! A table is indexed by the byte `place << 4 | line`. It gives the byte `line << 4 | new_place`.
//! The other axis swaps the roles of line and place, so the result is ready to index the other
//! table.

use fearless_simd::{Simd, prelude::*, u16x16};

use crate::level::{Layer, Map};

/// The longest side of a board. It leaves room in four bits for a wall at each end.
pub(super) const MAX_SIDE: usize = 14;
/// The byte for a marble that has left the board. It lies in the outer wall, and so do the values
/// that are one higher and one lower. So none of these three is ever a marble on the board.
pub(super) const GONE: u8 = 1;

/// The number of each lane.
const LANE_NUMBERS: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// For each lane, a word in which only the bit with the lane's number is set.
const LANE_BITS: [u16; 16] = [
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
];

/// The table for one axis. The low byte of an entry is the stop after a tilt *backward*, which is
/// up or left. The high byte is the stop after a tilt *forward*, which is down or right.
pub(super) type StopTable = [u16; 256];

/// The board with a wall around it. Each word is one row, and each bit is one column.
struct PaddedBoard {
    walls: [u16; 16],
    exits: [u16; 16],
}

/// Returns the table for vertical tilts and the table for horizontal tilts.
#[inline(always)]
pub(super) fn stop_tables<S: Simd>(simd: S, map: &Map) -> [StopTable; 2] {
    /// The bit of the wall to the left of the board.
    const LEFT_WALL: u16 = 1;

    let shift_past_wall = |cells: u64| ((cells << 1) & 0xFFFF) as u16;
    let mut board = PaddedBoard {
        walls: [u16::MAX; 16],
        exits: [0; 16],
    };
    for row in 0..map.rows().min(MAX_SIDE) {
        let solid = map.word(Layer::Wall, row) | map.word(Layer::Door, row) | !map.on_map(0);
        board.walls[row + 1] = shift_past_wall(solid) | LEFT_WALL;
        board.exits[row + 1] = shift_past_wall(map.word(Layer::Exit, row));
    }

    let mut tables = [[0; 256]; 2];
    fill_table::<S, true>(simd, &board, map.rows(), &mut tables[0]);
    fill_table::<S, false>(simd, &board, map.cols(), &mut tables[1]);
    tables
}

/// Fills the table for one axis, whose lines have `line_len` places. Each SIMD lane handles one
/// line.
#[inline(always)]
fn fill_table<S: Simd, const VERTICAL: bool>(
    simd: S,
    board: &PaddedBoard,
    line_len: usize,
    table: &mut StopTable,
) {
    let (entries_at_place, _) = table.as_chunks_mut::<16>();
    let last_place = u16::try_from(line_len.min(MAX_SIDE)).unwrap_or(0);

    // Each pass starts at the wall that the marbles roll towards.
    let mut stops = u16x16::splat(simd, 0);
    for place in 1..=last_place {
        stops = stops_from::<S, VERTICAL>(board, place, place - 1, stops);
        stops.store_slice(&mut entries_at_place[usize::from(place)]);
    }
    for place in (1..=last_place).rev() {
        stops = stops_from::<S, VERTICAL>(board, place, place + 1, stops);
        let entries = &mut entries_at_place[usize::from(place)];
        let backward_stops = u16x16::from_slice(simd, entries);
        (backward_stops | (stops << 8)).store_slice(entries);
    }
}

/// Returns, for each line, the stop of a marble that rolls from `place` towards `next_place`.
///
/// The marble stays where it is if the next place is a wall, and leaves if that is an exit.
/// Otherwise it has the same stop as a marble at the next place, which `next_stops` gives.
#[inline(always)]
fn stops_from<S: Simd, const VERTICAL: bool>(
    board: &PaddedBoard,
    place: u16,
    next_place: u16,
    next_stops: u16x16<S>,
) -> u16x16<S> {
    let simd = next_stops.simd;

    // A lane is not zero if its line has a wall, or an exit, at the next place.
    let (next_wall, next_exit) = if VERTICAL {
        let column_bits = u16x16::from_slice(simd, &LANE_BITS);
        let row = usize::from(next_place % 16);
        (
            column_bits & board.walls[row],
            column_bits & board.exits[row],
        )
    } else {
        let column_bit: u16 = 1 << next_place;
        (
            u16x16::from_slice(simd, &board.walls) & column_bit,
            u16x16::from_slice(simd, &board.exits) & column_bit,
        )
    };

    let gone = u16x16::splat(simd, u16::from(GONE));
    let after_rolling = next_exit.simd_eq(0).select(next_stops, gone);
    let staying = (u16x16::from_slice(simd, &LANE_NUMBERS) << 4) | place;
    next_wall.simd_eq(0).select(after_rolling, staying)
}
