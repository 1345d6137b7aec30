//! The fast path from clean rows of text to bit planes.
//!
//! Comparing 64 bytes with one symbol gives one word of that symbol's plane. Floor, walls, water
//! and blocks go that way; the few bytes that are left are looked up one by one. Anything
//! unexpected only makes the scan decline, and the caller tidies the text or finds the fault.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use super::spelling::FLOOR;
use super::{Layer, Map, Pos, Spelling};
use crate::base::bits::ones;
use crate::base::simd;

/// Reads `size` rows and columns from the start of `text`, or all of `text` if no size is given.
/// Rows all end in LF or all in CRLF, and the last may end with the text instead. Returns the
/// map and the text after it.
#[inline]
pub(crate) fn scan<'a>(
    text: &'a [u8],
    spelling: &Spelling,
    size: Option<(usize, usize)>,
) -> Option<(Map, &'a [u8])> {
    let cols = match size {
        Some((_, cols)) => cols,
        None => memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()),
    };
    let line_end: &[u8] = if text.get(cols) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = cols.checked_add(line_end.len())?;
    let rows = size.map_or_else(|| text.len().div_ceil(pitch), |(rows, _)| rows);
    let len = rows.checked_mul(pitch)?;
    if text.len() < len && text.len() + line_end.len() != len {
        return None;
    }
    let ends_well = |end: &[u8]| end[0] == line_end[0] && end.last() == line_end.last();
    let (board, rest) = text.split_at(len.min(text.len()));
    if !board.chunks_exact(pitch).all(|line| ends_well(&line[cols..])) {
        return None;
    }
    let map = scan_rows(text, spelling, rows, cols, pitch)?;
    Some((map, rest))
}

/// Reads `rows` rows of `cols` symbols that begin `pitch` bytes apart, whatever is between them.
/// `text` must hold them all.
#[inline]
pub(crate) fn scan_rows(
    text: &[u8],
    spelling: &Spelling,
    rows: usize,
    cols: usize,
    pitch: usize,
) -> Option<Map> {
    let mut map = Map::new(rows, cols).ok()?;
    dispatch!(simd::level(), simd => if cols <= 16 {
        classify::<_, u8x16<_>, 16>(simd, text, pitch, spelling, &mut map)
    } else {
        classify::<_, u8x64<_>, 64>(simd, text, pitch, spelling, &mut map)
    })?;
    Some(map)
}

#[inline(always)]
fn classify<S: Simd, Bytes: SimdInt<S, Element = u8>, const LEN: usize>(
    simd: S,
    text: &[u8],
    pitch: usize,
    spelling: &Spelling,
    map: &mut Map,
) -> Option<()> {
    let mut padded = [0; LEN];
    let text = if text.len() < LEN {
        padded[..text.len()].copy_from_slice(text);
        &padded
    } else {
        text
    };
    let stride = if LEN < 64 { 1 } else { map.stride() };
    for row in 0..map.rows() {
        for word in 0..stride {
            // The last words are read from further back, and shifted.
            let first = row * pitch + word * 64;
            let window = first.min(text.len() - LEN);
            let bytes = Bytes::from_slice(simd, &text[window..][..LEN]);
            let on_map = map.on_map(word);
            let shift = first - window;
            let walls = find(bytes, spelling.wall) >> shift & on_map;
            map.put_bits(Layer::Wall, row * stride + word, walls);
            let mut unread = on_map & !walls & !(find(bytes, Some(FLOOR)) >> shift);
            // On a large map this also leaves empty planes untouched, so that they cost no memory.
            if LEN < 64 || unread != 0 {
                for (symbol, layer) in
                    [(spelling.water, Layer::Water), (spelling.block, Layer::Block)]
                {
                    let found = find(bytes, symbol) >> shift & on_map;
                    map.put_bits(layer, row * stride + word, found);
                    unread ^= found;
                }
                for bit in ones(unread) {
                    map.put(Pos::new(row, word * 64 + bit), spelling.cell(text[first + bit])?)
                        .ok()?;
                }
            }
        }
    }
    Some(())
}

/// A bit for each byte that is `symbol`.
#[inline(always)]
fn find<S: Simd>(bytes: impl SimdInt<S, Element = u8>, symbol: Option<u8>) -> u64 {
    match symbol {
        Some(symbol) => bytes.simd_eq(symbol).to_bitmask(),
        None => 0,
    }
}
