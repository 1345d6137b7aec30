//! SIMD parsing of clean rows of text into bitboards.
//!
//! Comparing 64 bytes with one symbol gives one word of that symbol's plane. Floor, walls, water
//! and blocks go that way; the few bytes that are left are looked up one by one. Anything
//! unexpected only makes the scan decline, and the caller tidies the text or finds the fault.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use super::{Cell, Layer, Legend, Map, Pos};
use crate::base::bits::{lowest, ones};
use crate::base::simd;

/// The longest side of a map whose rows are read 16 bytes at a time.
const SMALL: usize = 16;

/// Reads `size` rows and columns from the start of `text`, or all of `text` if no size is given.
/// Rows all end in LF or all in CRLF, and the last may end with the text instead. Returns the
/// map and the text after it.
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
    let pitch = cols.checked_add(line_end.len())?;
    let rows = size.map_or_else(|| text.len().div_ceil(pitch), |(rows, _)| rows);
    let len = rows.checked_mul(pitch)?;
    if text.len() < len && text.len() + line_end.len() != len {
        return None;
    }
    let ends_well = |end: &[u8]| end[0] == line_end[0] && end.last() == line_end.last();
    let (board, rest) = text.split_at(len.min(text.len()));
    if !(0..rows)
        .filter_map(|row| board.get(row * pitch + cols..(row + 1) * pitch))
        .all(ends_well)
    {
        return None;
    }
    let map = scan_rows(text, legend, rows, cols, pitch)?;
    Some((map, rest))
}

/// As [`scan`], for symbols of any length with one space between them. It declines keys and doors
/// that go by the alphabet.
pub(crate) fn scan_spaced<'a>(
    text: &'a [u8],
    legend: &Legend,
    (rows, cols): (usize, usize),
) -> Option<(Map, &'a [u8])> {
    Map::check_size(rows, cols)
        .ok()
        .filter(|()| text.len() >= (rows * cols).max(64))?;
    let (mut map, mut first) = (Map::new(rows, cols).ok()?, 0);
    for row in 0..rows {
        let rest = text.get(first..)?;
        let len = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let line = first..first + len - usize::from(rest[..len].ends_with(b"\r"));
        dispatch!(simd::level(), simd => read_spaced(simd, text, line, legend, row, &mut map))?;
        first += len + 1;
    }
    Some((map, text.get(first..).unwrap_or_default()))
}

/// Puts the symbols of a `line` on a `row` of the map.
#[inline(always)]
fn read_spaced<S: Simd>(
    simd: S,
    text: &[u8],
    mut line: Range<usize>,
    legend: &Legend,
    row: usize,
    map: &mut Map,
) -> Option<()> {
    let common = [
        (legend.symbol(Cell::Wall), Layer::Wall),
        (legend.symbol(Cell::Water), Layer::Water),
    ];
    let mut col = 0;
    while !line.is_empty() {
        let bytes = Window::<u8x64<S>>::new(simd, text, line.start, lowest(line.len()));
        let gaps = bytes.find(Some(b' ')) | !bytes.on_map;
        let len = gaps.checked_ilog2()? as usize + 1;
        let starts = (gaps << 1 | 1) & bytes.on_map & lowest(len);
        let end = Some(col + starts.count_ones() as usize).filter(|&end| end <= map.cols())?;
        let mut unread = starts & !bytes.find_before(legend.floor(), gaps);
        for (symbol, layer) in common {
            let Some(symbol) = symbol.filter(|_| unread != 0) else {
                continue;
            };
            let found = bytes.find_before(symbol, gaps);
            let (packed, word) = (
                simd::extract(simd, found, starts),
                row * map.stride() + col / 64,
            );
            map.put_bits(layer, word, packed << (col % 64));
            // Past the end of the row this adds nothing, and another plane follows.
            map.put_bits(layer, word + 1, packed >> 1 >> (63 - col % 64));
            unread &= !found;
        }
        for bit in ones(unread) {
            let symbol = &text[line.start + bit..][..(gaps >> bit).trailing_zeros() as usize];
            let &(_, cell) = legend.symbols.iter().find(|it| it.0.as_bytes() == symbol)?;
            map.put(
                Pos::new(row, col + (starts & lowest(bit)).count_ones() as usize),
                cell,
            )
            .ok()?;
        }
        (col, line.start) = (end, line.start + len);
    }
    (col == map.cols()).then_some(())
}

/// Reads `rows` rows of `cols` symbols that begin `pitch` bytes apart, whatever is between them.
/// `text` must hold them all.
#[inline]
pub(crate) fn scan_rows(
    text: &[u8],
    legend: &Legend,
    rows: usize,
    cols: usize,
    pitch: usize,
) -> Option<Map> {
    let mut map = Map::new(rows, cols).ok()?;
    let mut padded = [0; 64];
    let text = if text.len() < padded.len() {
        padded[..text.len()].copy_from_slice(text);
        &padded
    } else {
        text
    };
    dispatch!(simd::level(), simd => if rows.max(cols) <= SMALL {
        classify_small(simd, text, pitch, legend, &mut map)
    } else {
        classify(simd, text, pitch, legend, &mut map)
    })?;
    Some(map)
}

#[inline(always)]
fn classify<S: Simd>(
    simd: S,
    text: &[u8],
    pitch: usize,
    legend: &Legend,
    map: &mut Map,
) -> Option<()> {
    let stride = map.stride();
    for row in 0..map.rows() {
        // Most rows of a large map have only floor and walls, which need no branch.
        let (whole, mut known) = (
            text[row * pitch..][..map.cols()].as_chunks::<64>().0,
            u64::MAX,
        );
        let walls = whole.iter().map(
            #[inline(always)]
            |bytes| {
                let bytes = Window::<u8x64<S>>::new(simd, bytes, 0, u64::MAX);
                let walls = bytes.find(legend.wall);
                known &= walls | bytes.find(legend.floor);
                walls
            },
        );
        map.write_walls(row * stride, walls);
        for word in if known == u64::MAX { whole.len() } else { 0 }..stride {
            let first = row * pitch + word * 64;
            let bytes = Window::<u8x64<S>>::new(simd, text, first, map.on_map(word));
            let walls = bytes.find(legend.wall);
            map.put_bits(Layer::Wall, row * stride + word, walls);
            let mut unread = bytes.on_map ^ walls ^ bytes.find(legend.floor);
            // This also leaves a large map's empty planes untouched, so that they cost no memory.
            if unread != 0 {
                for (symbol, layer) in [(legend.water, Layer::Water), (legend.block, Layer::Block)]
                {
                    let found = bytes.find(symbol);
                    map.put_bits(layer, row * stride + word, found);
                    unread ^= found;
                }
                look_up(
                    unread,
                    &text[first..],
                    Pos::new(row, word * 64),
                    legend,
                    map,
                )?;
            }
        }
    }
    Some(())
}

/// As [`classify`], with no branch on what a row holds until all rows have been compared.
#[inline(always)]
fn classify_small<S: Simd>(
    simd: S,
    text: &[u8],
    pitch: usize,
    legend: &Legend,
    map: &mut Map,
) -> Option<()> {
    let (on_map, mut unread, mut unread_rows) = (map.on_map(0), [0; SMALL], 0);
    map.write_common_layers(
        #[inline(always)]
        |row| {
            let bytes = Window::<u8x16<S>>::new(simd, text, row * pitch, on_map);
            let found = [
                bytes.find(legend.wall),
                bytes.find(legend.water),
                bytes.find(legend.block),
            ];
            unread[row % SMALL] =
                on_map ^ found[0] ^ found[1] ^ found[2] ^ bytes.find(legend.floor);
            unread_rows |= u64::from(unread[row % SMALL] != 0) << row;
            found
        },
    );
    ones(unread_rows).try_for_each(|row| {
        look_up(
            unread[row],
            &text[row * pitch..],
            Pos::new(row, 0),
            legend,
            map,
        )
    })
}

/// Puts on the map the `cells` of a word that begins at `text` and at `first`.
#[inline(always)]
fn look_up(cells: u64, text: &[u8], first: Pos, legend: &Legend, map: &mut Map) -> Option<()> {
    for bit in ones(cells) {
        map.put(
            Pos::new(first.row(), first.col() + bit),
            legend.cell(text[bit])?,
        )
        .ok()?;
    }
    Some(())
}

/// The bytes for one word of a plane.
struct Window<Bytes> {
    bytes: Bytes,
    /// The last words of a text are read from further back, by this much.
    shift: usize,
    on_map: u64,
}

impl<Bytes> Window<Bytes> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, text: &[u8], first: usize, on_map: u64) -> Self
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        let start = first.min(text.len() - Bytes::LEN);
        Self {
            bytes: Bytes::from_slice(simd, &text[start..][..Bytes::LEN]),
            shift: first - start,
            on_map,
        }
    }

    /// A bit for each cell that is `symbol`.
    #[inline(always)]
    fn find<S: Simd>(&self, symbol: Option<u8>) -> u64
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        match symbol {
            Some(symbol) => self.bytes.simd_eq(symbol).to_bitmask() >> self.shift & self.on_map,
            None => 0,
        }
    }

    /// A bit for each place where `symbol` begins and one of `gaps` follows it.
    #[inline(always)]
    fn find_before<S: Simd>(&self, symbol: &str, gaps: u64) -> u64
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        let mut found = gaps;
        for byte in symbol.bytes().rev() {
            found = found >> 1 & self.find(Some(byte));
        }
        found
    }
}
