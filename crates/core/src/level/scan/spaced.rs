//! Scans rows that have one space between their symbols, such as `0 -1 1 0`.
//!
//! Symbols may differ in length, so the offset of a byte does not give its column. The scanner
//! first makes a mask of the bytes where symbols start. Then it keeps only those bits of each
//! comparison and packs them together (parallel bit extraction, or `pext`), which leaves one bit
//! for each cell. For the walls `-1`:
//!
//! ```text
//! text      0 -1 1 -1
//! starts    1010010100
//! walls     0010000100
//! packed    0101
//! ```

use std::ops::Range;

use fearless_simd::{Simd, dispatch, u8x64};

use super::window::Window;
use crate::base::bits::{lowest, ones};
use crate::base::simd;
use crate::level::{Cell, Layer, Legend, Map, Pos};

/// Reads a map of the given size from the start of `text`, and returns it with the text after it.
///
/// Like [`scan`](super::scan), it returns `None` for anything unexpected. It also returns `None` if
/// the text has fewer than 64 bytes, or if the map has a key or a door from the legend's range of
/// letters, such as `a-f`.
pub(crate) fn scan_spaced<'a>(
    text: &'a [u8],
    legend: &Legend,
    (rows, cols): (usize, usize),
) -> Option<(Map, &'a [u8])> {
    // A short text cannot hold a large map, so check its length before allocating one.
    if Map::check_size(rows, cols).is_err() || text.len() < (rows * cols).max(64) {
        return None;
    }
    let mut map = Map::new(rows, cols).ok()?;

    let mut line_start = 0;
    for row in 0..rows {
        let rest = text.get(line_start..)?;
        let len = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let mut line = line_start..line_start + len;
        if rest[..len].ends_with(b"\r") {
            line.end -= 1;
        }

        dispatch!(simd::level(), simd => scan_line(simd, text, line, legend, row, &mut map))?;
        line_start += len + 1;
    }
    Some((map, text.get(line_start..).unwrap_or_default()))
}

/// Puts the symbols in the bytes `line` of `text` on one `row` of the map.
#[inline(always)]
fn scan_line<S: Simd>(
    simd: S,
    text: &[u8],
    mut line: Range<usize>,
    legend: &Legend,
    row: usize,
    map: &mut Map,
) -> Option<()> {
    let common_symbols = [
        (legend.symbol(Cell::Wall), Layer::Wall),
        (legend.symbol(Cell::Water), Layer::Water),
    ];

    let mut col = 0;
    while !line.is_empty() {
        let window = Window::<u8x64<S>>::new(simd, text, line.start, lowest(line.len()));
        // A gap is a space, or any byte past the end of the line.
        let gaps = window.find(Some(b' ')) | !window.mask;
        // The window may end inside a symbol, so this round stops after the last gap.
        let len = gaps.checked_ilog2()? as usize + 1;
        let starts = ((gaps << 1) | 1) & window.mask & lowest(len);
        let end_col = col + starts.count_ones() as usize;
        if end_col > map.cols() {
            return None;
        }

        let mut unread = starts & !window.find_before(legend.floor(), gaps);
        for (symbol, layer) in common_symbols {
            if let Some(symbol) = symbol
                && unread != 0
            {
                let found = window.find_before(symbol, gaps);
                put_cells(map, layer, row, col, simd::extract(simd, found, starts));
                unread &= !found;
            }
        }

        // The remaining symbols are rare, and are looked up one by one.
        for offset in ones(unread) {
            let symbol_len = (gaps >> offset).trailing_zeros() as usize;
            let symbol = &text[line.start + offset..][..symbol_len];
            let mut entries = legend.symbols.iter();
            let &(_, cell) = entries.find(|(known, _)| known.as_bytes() == symbol)?;
            let symbols_before = (starts & lowest(offset)).count_ones() as usize;
            map.put(Pos::new(row, col + symbols_before), cell).ok()?;
        }

        col = end_col;
        line.start += len;
    }
    if col == map.cols() { Some(()) } else { None }
}

/// Adds the bits `cells` to `layer`, with bit 0 at `row` and `col`. They may span two words.
#[inline(always)]
fn put_cells(map: &mut Map, layer: Layer, row: usize, col: usize, cells: u64) {
    let word = row * map.stride() + col / 64;
    let bit = col % 64;
    map.put_bits(layer, word, cells << bit);

    // The shift by `64 - bit` takes two steps, because one shift by 64 would overflow. At the end
    // of a row no bits are left for the second word. That word always exists, since another plane
    // follows those of walls and water.
    map.put_bits(layer, word + 1, (cells >> 1) >> (63 - bit));
}
