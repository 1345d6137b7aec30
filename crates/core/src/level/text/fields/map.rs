//! Reads the field `map` of a level file, and the fields `hero` and `blocks`.
//!
//! A map has one symbol for each cell, so it cannot show two things in the same place. The fields
//! `hero` and `blocks` add the hero and the blocks that share their cell with something else.

use std::fmt;
use std::num::NonZeroU32;

use serde::Deserialize;

use super::Value;
use crate::level::scan::{scan, scan_rows};
use crate::level::text::cutter::Origin;
use crate::level::text::list::{self, Decode};
use crate::level::text::quoted_map::QuotedMap;
use crate::level::text::quotes::Quoted;
use crate::level::text::{BadMap, CustomLegend, Fault, Notes, Read};
use crate::level::{Cell, Legend, Level, LevelError, Map, Pos, Settings};

/// The user's own symbols that a map is written in, and where they were given.
pub(super) struct MapLegend {
    pub(super) legend: CustomLegend,
    pub(super) origin: Origin,
}

/// The fields that are needed, besides the map, to make a valid level.
#[derive(Clone, Copy, Debug)]
pub(super) struct LevelBuilder<'a> {
    pub(super) settings: Settings,
    /// The field `hero`: the position of a hero that starts on an exit or a wall.
    pub(super) hero: Option<Value<'a>>,
    /// The field `decided`: whether the game may be over before the first move.
    pub(super) may_be_decided: bool,
}

impl LevelBuilder<'_> {
    fn build(self, mut map: Map) -> Result<Level, BadMap> {
        if self.hero.is_none() && !self.may_be_decided {
            return Ok(Level::new(map, self.settings)?);
        }

        if let Some(hero) = self.hero {
            add_hero(&mut map, hero).map_err(BadMap::Elsewhere)?;
        }
        let may_lack = |error: &LevelError| {
            self.may_be_decided && matches!(error, LevelError::NoExit | LevelError::NoKey)
        };
        let level = Level::of_problem_board(map, self.settings, may_lack)?;

        if let Some(hero) = self.hero
            && level.decided().is_some()
            && !self.may_be_decided
        {
            return Err(BadMap::Elsewhere(hero.source.fault(
                "with the hero here, the game is over before any move",
                "move the hero, or set `decided` to true",
            )));
        }
        Ok(level)
    }
}

/// Reads the field `map`, which is one string or a list of rows, and builds the level.
pub(super) fn read_map(
    map: Value<'_>,
    legend: Option<MapLegend>,
    decode: Decode,
    builder: LevelBuilder<'_>,
    notes: &mut Notes,
) -> Read<Level> {
    let source = map.source;
    let build = |map| builder.build(map);

    // If the fast path fails for any reason, the slow path either succeeds or finds the error.
    if legend.is_none()
        && let Some(clean_map) = scan_quoted(source.text)
        && let Ok(level) = build(clean_map)
    {
        return Ok(level);
    }

    let strings = if let Some(string) = Quoted::first(source) {
        vec![string]
    } else if source.text.starts_with('[') {
        let mut rest = source;
        list::take(&mut rest)?
    } else {
        return Err(map.wrong_type("map", "text, or a list of rows", r#"["@.#", "..>"]"#));
    };

    let quoted_map = QuotedMap {
        source,
        strings,
        decode,
    };
    match legend {
        Some(MapLegend { legend, origin }) => quoted_map.read_custom(&legend, origin, build, notes),
        None => quoted_map.read(None, Legend::LEVEL, build, notes),
    }
}

/// Scans a clean map directly in the text of its field, with no decoding. This is the fast path.
///
/// In a clean map, the same bytes stand between every two rows. So the rows begin at equal
/// distances, which is all that the scanner needs. Three forms are recognised:
///
/// ```text
/// "@.#\n..>"        the bytes \n between the rows
/// ["@.#", "..>"]    the bytes ", " between the rows
/// """
/// @.#               real line breaks, in TOML
/// ..>
/// """
/// ```
pub(in crate::level::text) fn scan_quoted(source: &str) -> Option<Map> {
    const TRIPLE_QUOTE: &str = r#"""""#;

    if let Some(after_quotes) = source.strip_prefix(TRIPLE_QUOTE) {
        let lines = after_quotes.strip_suffix(TRIPLE_QUOTE)?.trim_ascii_start();
        let (map, _) = scan(lines.as_bytes(), Legend::LEVEL, None)?;
        return Some(map);
    }

    // Keep the text from the first cell of the first row to the last cell of the last row.
    let strings = match source
        .strip_prefix('[')
        .and_then(|list| list.strip_suffix(']'))
    {
        Some(items) => items.trim_ascii(),
        None => source,
    };
    let text = strings.strip_prefix('"')?.strip_suffix('"')?;
    let text = text.strip_suffix(r"\n").unwrap_or(text).as_bytes();

    let cols = memchr::memchr2(b'"', b'\\', text).unwrap_or(text.len());
    let separator = row_separator(&text[cols..])?;
    let pitch = cols + separator.len();

    // Each chunk is a row with its separator. The last row has none, so it is the remainder.
    let mut chunks = text.chunks_exact(pitch);
    let rows = chunks.len() + 1;
    let is_regular =
        chunks.remainder().len() == cols && chunks.all(|chunk| chunk[cols..].iter().eq(separator));
    if !is_regular {
        return None;
    }
    scan_rows(text, Legend::LEVEL, rows, cols, pitch)
}

/// Returns the bytes between the first two rows of a clean map, given the text after its first row.
#[inline]
fn row_separator(after_row: &[u8]) -> Option<&[u8]> {
    match after_row {
        // A map of one row has no separator, so any will do.
        [] | [b'\\', b'n', ..] => Some(br"\n"),
        [b'"', b',', after_comma @ ..] => {
            let next_row = after_comma.trim_ascii_start().strip_prefix(b"\"")?;
            Some(&after_row[..after_row.len() - next_row.len()])
        }
        _ => None,
    }
}

/// A position as a level file writes it: `[row, column]`, counted from 1.
#[derive(Clone, Copy, Deserialize)]
struct WrittenPos(NonZeroU32, NonZeroU32);

impl WrittenPos {
    fn to_pos(self) -> Pos {
        let Self(row, col) = self;
        Pos::new(row.get() as usize - 1, col.get() as usize - 1)
    }
}

impl fmt::Display for WrittenPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(row, col) = self;
        write!(f, "[{row}, {col}]")
    }
}

/// Puts the hero at the position that the field `hero` gives, which must be an exit or a wall.
fn add_hero(map: &mut Map, hero: Value<'_>) -> Read<()> {
    let written: WrittenPos = hero.read("hero", "a row and a column, counted from 1", "[1, 8]")?;
    let pos = written.to_pos();
    let field = hero.source;

    if !map.contains(pos) || !matches!(map.ground(pos), Cell::Exit | Cell::Wall) {
        let message = format!("the hero {written} is not on an exit or a wall");
        return Err(field.fault(message, "remove `hero`, and write `@` in the map"));
    }
    if !map.pieces().heroes().is_empty() {
        return Err(field.fault("the map has a hero too", "remove `hero`, or the `@`"));
    }
    map.put(pos, Cell::Hero)
        .map_err(|error| field.fault(error.to_string(), "remove some"))
}

/// Adds a block at each position that the field `blocks` lists.
pub(super) fn add_blocks(mut level: Level, blocks: Value<'_>) -> Read<Level> {
    let positions: Vec<WrittenPos> = blocks.read(
        "blocks",
        "a list of rows and columns, counted from 1",
        "[[1, 8], [2, 5]]",
    )?;
    for written in positions {
        level = level
            .with_block(written.to_pos())
            .map_err(|error| bad_block(blocks, written, &error))?;
    }
    Ok(level)
}

/// Explains why the block at `written`, in the field `blocks`, could not be added.
fn bad_block(blocks: Value<'_>, written: WrittenPos, error: &LevelError) -> Fault {
    let place = match error {
        LevelError::NotInFlood { .. } => {
            return blocks.source.fault(error.to_string(), "remove `blocks`");
        }
        LevelError::OffMap { .. } => "off the map",
        _ => "on a hero or a decoy",
    };
    let message = format!("the block {written} is {place}");
    blocks.source.fault(message, "move or remove it")
}
