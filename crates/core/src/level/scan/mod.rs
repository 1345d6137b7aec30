//! The fast path of parsing: it turns clean rows of text into bitboards with SIMD.
//!
//! Comparing 64 bytes with one symbol gives a mask of 64 bits, which is exactly one word of that
//! symbol's plane. Floor, walls, water and blocks are found in that way. The few bytes that are
//! left, such as the hero and the keys, are looked up one by one.
//!
//! The scanner never reports an error. If it meets anything unexpected it returns `None`, and the
//! caller then uses the readers in [`text`](super::text). Those readers either tidy the rows and
//! scan them again, or explain what is wrong.
//!
//! A *plane* is the bitboard of one kind of cell in a [`Map`].

mod spaced;
mod window;

use fearless_simd::{Simd, dispatch, u8x16, u8x64};

pub(crate) use spaced::scan_spaced;
use window::Window;

use super::{Layer, Legend, Map, Pos};
use crate::base::bits::ones;
use crate::base::simd;

/// A map with at most this many rows and columns is read with one 16-byte vector for each row.
const SMALL_SIDE: usize = 16;

/// Reads a map from the start of `text`, and returns it with the text that follows it.
///
/// `size` is the number of rows and of columns. Without it, the map is the whole text. The rows
/// must all end in LF or all in CRLF, except that the last row may end where the text ends.
#[inline]
pub(crate) fn scan<'a>(
    text: &'a [u8],
    legend: &Legend,
    size: Option<(usize, usize)>,
) -> Option<(Map, &'a [u8])> {
    let cols = match size {
        Some((_, cols)) => cols,
        None => memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()),
    };
    let line_end: &[u8] = if text.get(cols) == Some(&b'\r') {
        b"\r\n"
    } else {
        b"\n"
    };
    // The pitch is the number of bytes from the start of one row to the start of the next.
    let pitch = cols.checked_add(line_end.len())?;
    let rows = match size {
        Some((rows, _)) => rows,
        None => text.len().div_ceil(pitch),
    };

    // The text must hold all the rows. Only the last line end may be missing.
    let len = rows.checked_mul(pitch)?;
    if text.len() < len && text.len() + line_end.len() != len {
        return None;
    }
    let (board, rest) = text.split_at(len.min(text.len()));

    // A line end has one or two bytes, so comparing its first and last avoids a call to `memcmp`.
    let is_line_end = |bytes: &[u8]| bytes[0] == line_end[0] && bytes.last() == line_end.last();
    let mut row_ends = (0..rows).filter_map(|row| board.get(row * pitch + cols..(row + 1) * pitch));
    if !row_ends.all(is_line_end) {
        return None;
    }

    let map = scan_rows(text, legend, rows, cols, pitch)?;
    Some((map, rest))
}

/// Reads `rows` rows of `cols` one-byte symbols, where the rows begin `pitch` bytes apart.
///
/// The bytes between the rows are ignored. `text` must be long enough to hold all the rows.
#[inline]
pub(crate) fn scan_rows(
    text: &[u8],
    legend: &Legend,
    rows: usize,
    cols: usize,
    pitch: usize,
) -> Option<Map> {
    let mut map = Map::new(rows, cols).ok()?;

    // A window loads a whole vector, so the text must be at least that long.
    let mut padded = [0; 64];
    let text = if text.len() < padded.len() {
        padded[..text.len()].copy_from_slice(text);
        &padded
    } else {
        text
    };

    dispatch!(simd::level(), simd => if rows.max(cols) <= SMALL_SIDE {
        fill_small_map(simd, text, pitch, legend, &mut map)
    } else {
        fill_map(simd, text, pitch, legend, &mut map)
    })?;
    Some(map)
}

/// Fills a map of any size from its rows in `text`.
///
/// Most rows of a large map have only floor and walls. So each row first gets a quick pass, with no
/// branches, that finds the walls in its full words. If that pass meets any other symbol, the whole
/// row is read again in the general way. Otherwise only a partial word at its end is left to read.
#[inline(always)]
fn fill_map<S: Simd>(
    simd: S,
    text: &[u8],
    pitch: usize,
    legend: &Legend,
    map: &mut Map,
) -> Option<()> {
    let stride = map.stride();
    for row in 0..map.rows() {
        let (full_words, _) = text[row * pitch..][..map.cols()].as_chunks::<64>();
        let mut floor_or_wall = u64::MAX;
        let wall_words = full_words.iter().map(
            #[inline(always)]
            |bytes| {
                let window = Window::<u8x64<S>>::new(simd, bytes, 0, u64::MAX);
                let walls = window.find(legend.wall);
                floor_or_wall &= walls | window.find(legend.floor);
                walls
            },
        );
        map.write_walls(row * stride, wall_words);

        let words_done = if floor_or_wall == u64::MAX {
            full_words.len()
        } else {
            0
        };
        for word_in_row in words_done..stride {
            let word = row * stride + word_in_row;
            let offset = row * pitch + word_in_row * 64;
            let window = Window::<u8x64<S>>::new(simd, text, offset, map.on_map(word_in_row));
            let walls = window.find(legend.wall);
            map.put_bits(Layer::Wall, word, walls);

            // Besides saving time, this test leaves the empty planes of a large map untouched, so
            // that the system does not have to provide memory for them.
            let mut unread = window.mask ^ walls ^ window.find(legend.floor);
            if unread != 0 {
                for (symbol, layer) in [(legend.water, Layer::Water), (legend.block, Layer::Block)]
                {
                    let found = window.find(symbol);
                    map.put_bits(layer, word, found);
                    unread ^= found;
                }
                let first = Pos::new(row, word_in_row * 64);
                put_one_by_one(unread, &text[offset..], first, legend, map)?;
            }
        }
    }
    Some(())
}

/// Fills a map that has at most [`SMALL_SIDE`] rows and columns.
///
/// The processor cannot predict which rows have a rare symbol. So all rows are compared first, with
/// no branch on what they hold, and the rare symbols are looked up afterwards.
#[inline(always)]
fn fill_small_map<S: Simd>(
    simd: S,
    text: &[u8],
    pitch: usize,
    legend: &Legend,
    map: &mut Map,
) -> Option<()> {
    let on_map = map.on_map(0);
    let mut unread_cells = [0; SMALL_SIDE];
    let mut unread_rows = 0;

    // Each row is one word here, so the index of a word is also its row.
    map.write_common_layers(
        #[inline(always)]
        |row| {
            let window = Window::<u8x16<S>>::new(simd, text, row * pitch, on_map);
            let walls = window.find(legend.wall);
            let water = window.find(legend.water);
            let blocks = window.find(legend.block);
            let unread = on_map ^ walls ^ water ^ blocks ^ window.find(legend.floor);

            // The `%` never changes the index, but it lets the compiler omit the bounds check.
            unread_cells[row % SMALL_SIDE] = unread;
            unread_rows |= u64::from(unread != 0) << row;
            [walls, water, blocks]
        },
    );

    ones(unread_rows).try_for_each(|row| {
        let row_text = &text[row * pitch..];
        put_one_by_one(unread_cells[row], row_text, Pos::new(row, 0), legend, map)
    })
}

/// Looks up the symbol for each bit of `cells`, and puts its cell on the map.
///
/// Bit 0 stands for the first byte of `text`, which is the cell at the position `first`.
#[inline(always)]
fn put_one_by_one(
    cells: u64,
    text: &[u8],
    first: Pos,
    legend: &Legend,
    map: &mut Map,
) -> Option<()> {
    for bit in ones(cells) {
        let pos = Pos::new(first.row(), first.col() + bit);
        let cell = legend.cell(text[bit])?;
        map.put(pos, cell).ok()?;
    }
    Some(())
}
