//! The fields of a level file, which mean the same in JSON and in TOML.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::Deserialize;

use super::choice::{choose, suggest};
use super::cutter::Origin;
use super::error::cited;
use super::list::{self, Decode, QuotedMap};
use super::quotes::Quoted;
use super::{BadMap, CustomLegend, Entry, FORMAT, Fault, Notes, Overrides, Read, Span};
use crate::level::scan::{scan, scan_rows};
use crate::level::{Cell, Goal, Legend, Level, LevelError, Map, Motion, Pos, Settings};

pub(super) const NAMES: [&str; 14] = [
    "format", "title", "motion", "goal", "limit", "climbs", "jumps", "map", "blocks", "meta",
    "route", "legend", "hero", "decided",
];

/// How deep `meta` may nest.
pub(super) const MOST_DEPTH: usize = 64;

/// A field's value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a> {
    /// As it is written.
    pub(super) source: Span<'a>,
    pub(super) json: &'a str,
}

impl<'a> Value<'a> {
    fn read<T: Deserialize<'a>>(self, name: &str, kind: &str, example: &str) -> Read<T> {
        serde_json::from_str(self.json).map_err(|_| self.mistyped(name, kind, example))
    }

    fn mistyped(self, name: &str, kind: &str, example: &str) -> Fault {
        self.source.fault(
            format!("`{name}` must be {kind}"),
            format!("write, say, {example}"),
        )
    }

    fn number<T: FromStr>(self, name: &str, range: &str, example: &str) -> Read<T> {
        // Data frames write 40.0 for 40 in a column that has gaps.
        let number = self.json.strip_suffix(".0").unwrap_or(self.json).parse();
        number.map_err(|_| self.mistyped(name, &format!("a whole number from {range}"), example))
    }

    fn choice<T: Copy>(self, name: &str, all: &[T], word: fn(T) -> &'static str) -> Read<T> {
        choose(
            &string(self.json).unwrap_or(self.source.text.into()),
            self.source,
            name,
            all,
            word,
        )
    }
}

/// What a JSON string says.
pub(super) fn string(json: &str) -> Option<Cow<'_, str>> {
    let inner = json.strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str(json).ok()
    } else {
        Some(inner.into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Fields<'a> {
    values: [Option<Value<'a>>; NAMES.len()],
    /// The first field that does not belong. It may be from a newer format, so that is told first.
    stray: Option<Fault>,
}

impl<'a> Fields<'a> {
    pub(super) fn set(&mut self, name: &str, name_at: Span<'_>, value: Value<'a>) {
        let slot = NAMES
            .iter()
            .position(|&known| known == name)
            .map(|at| &mut self.values[at]);
        match slot {
            Some(slot @ None) => *slot = Some(value),
            _ if self.stray.is_some() => {}
            Some(_) => self.refuse(name_at.fault(format!("`{name}` is given twice"), "remove one")),
            None => {
                let cure = suggest(name, &NAMES) + " (fields of your own go in `meta`)";
                self.refuse(name_at.fault(format!("unknown field {}", cited(name)), cure));
            }
        }
    }

    pub(super) fn refuse(&mut self, fault: Fault) {
        self.stray.get_or_insert(fault);
    }

    /// The level that the fields of `whole` describe.
    pub(super) fn finish(
        self,
        whole: Span<'_>,
        decode: Decode,
        overrides: Overrides<'_>,
        notes: &mut Notes,
    ) -> Read<Entry> {
        let [
            format,
            title,
            motion,
            goal,
            limit,
            climbs,
            jumps,
            map,
            blocks,
            meta,
            route,
            legend,
            hero,
            decided,
        ] = self
            .values
            .map(|value| value.filter(|value| value.json != "null"));
        format.map(check_format).transpose()?;
        self.stray.map_or(Ok(()), Err)?;

        let motion = motion.map(|value| value.choice("motion", &Motion::ALL, Motion::name));
        let goal = goal.map(read_goal);
        let limit = limit.map(|value| {
            value
                .number("limit", "1 to 4294967295", "40")
                .map(NonZeroU32::get)
        });
        let settings = overrides.over(Settings {
            motion: motion.transpose()?.unwrap_or_default(),
            goal: goal.transpose()?.unwrap_or_default(),
            limit: limit.transpose()?,
            climbs: climbs.map_or(Ok(0), |value| value.number("climbs", "0 to 65535", "1"))?,
            jumps: jumps.map_or(Ok(0), |value| value.number("jumps", "0 to 65535", "1"))?,
        });
        let map = map.ok_or_else(|| {
            let cure = "add the field `map`; in TOML it must stand above `[meta]` and `[legend]`";
            whole.char_at(0).fault("the level has no map", cure)
        })?;
        let legend = match (legend.map(read_legend).transpose()?, overrides.legend) {
            (own, None) => own.map(|own| (own, Origin::LevelFile)),
            (Some(own), Some(given)) => Some((own.overridden_by(given), Origin::LevelFile)),
            (None, Some(given)) => Some((given.clone(), Origin::Apart)),
        };
        let decided = decided.map(|value| value.read("decided", "true or false", "true"));
        let start = Start {
            settings,
            hero,
            may_be_decided: decided.transpose()?.unwrap_or(false),
        };
        let mut level = read_map(map, legend, decode, start, notes)?;
        if let Some(blocks) = blocks {
            level = add_blocks(level, blocks)?;
        }
        level.title = title
            .map(|title| title.read("title", "text", r#""Side door""#))
            .transpose()?;
        level.meta = meta.map(read_meta).transpose()?;
        Ok(Entry {
            level,
            route: route.map(|route| route.json.into()),
        })
    }
}

/// What makes a level of a file's map.
#[derive(Clone, Copy, Debug)]
struct Start<'a> {
    settings: Settings,
    /// The place of a hero whom the map cannot show.
    hero: Option<Value<'a>>,
    may_be_decided: bool,
}

impl Start<'_> {
    fn level_of(self, mut map: Map) -> Result<Level, BadMap> {
        if let Some(hero) = self.hero {
            add_hero(&mut map, hero).map_err(BadMap::Elsewhere)?;
        } else if !self.may_be_decided {
            return Ok(Level::new(map, self.settings)?);
        }
        let may_lack = |error: &LevelError| {
            self.may_be_decided && matches!(error, LevelError::NoExit | LevelError::NoKey)
        };
        let level = Level::posed(map, self.settings, may_lack)?;
        match self.hero {
            Some(hero) if level.decided().is_some() && !self.may_be_decided => {
                let message = "with the hero here, the game is over before any move";
                let cure = "move the hero, or set `decided` to true";
                Err(BadMap::Elsewhere(hero.source.fault(message, cure)))
            }
            _ => Ok(level),
        }
    }
}

fn add_hero(map: &mut Map, hero: Value<'_>) -> Read<()> {
    let (row, col): (NonZeroU32, NonZeroU32) =
        hero.read("hero", "a row and a column, counted from 1", "[1, 8]")?;
    let at = Pos::new(row.get() as usize - 1, col.get() as usize - 1);
    if !map.contains(at) || !matches!(map.ground(at), Cell::Exit | Cell::Wall) {
        let message = format!("the hero [{row}, {col}] is not on an exit or a wall");
        return Err(hero
            .source
            .fault(message, "remove `hero`, and write `@` in the map"));
    }
    if !map.pieces().heroes().is_empty() {
        return Err(hero
            .source
            .fault("the map has a hero too", "remove `hero`, or the `@`"));
    }
    map.put(at, Cell::Hero)
        .map_err(|error| hero.source.fault(error.to_string(), "remove some"))
}

fn read_goal(goal: Value<'_>) -> Read<Goal> {
    if string(goal.json).as_deref() == Some(Goal::Flood.name()) {
        return Ok(Goal::Flood);
    }
    goal.choice("goal", &Goal::ALL, Goal::name)
}

fn check_format(format: Value<'_>) -> Read<()> {
    match format.read("format", "a whole number", "1")? {
        0 => Err(format
            .source
            .fault("there is no format 0", "write 1, or leave it out")),
        1..=FORMAT => Ok(()),
        newer => Err(format.source.fault(
            format!("the level is in format {newer}, and this talchul reads format {FORMAT}"),
            "a newer talchul is needed",
        )),
    }
}

fn read_legend(value: Value<'_>) -> Read<CustomLegend> {
    let pairs: BTreeMap<String, serde_json::Value> =
        value.read("legend", "a table of symbols", r##"{"X": "#"}"##)?;
    let mut legend = CustomLegend::default();
    for (own, ours) in pairs {
        // `hero = "@"` is a pair, as neither of these fields takes text.
        let is_pair = matches!(&*own, "hero" | "decided") && ours.is_string();
        if NAMES.contains(&&*own) && !is_pair {
            let cure = "in TOML, move it above `[legend]`";
            return Err(value
                .source
                .fault(format!("the field `{own}` is in the legend"), cure));
        }
        legend.add(
            &own,
            ours.as_str().unwrap_or(&ours.to_string()),
            value.source,
        )?;
    }
    Ok(legend)
}

fn read_map(
    map: Value<'_>,
    legend: Option<(CustomLegend, Origin)>,
    decode: Decode,
    start: Start<'_>,
    notes: &mut Notes,
) -> Read<Level> {
    let source = map.source;
    let build = |map| start.level_of(map);
    if legend.is_none()
        && let Some(level) = scan_quoted(source.text).and_then(|map| build(map).ok())
    {
        return Ok(level);
    }
    let strings = match Quoted::first(source) {
        Some(string) => vec![string],
        None if source.text.starts_with('[') => list::take(&mut { source })?,
        None => return Err(map.mistyped("map", "text, or a list of rows", r#"["@.#", "..>"]"#)),
    };
    let map = QuotedMap {
        source,
        strings,
        decode,
    };
    match legend {
        Some((legend, origin)) => map.read_custom(&legend, origin, build, notes),
        None => map.read(None, Legend::LEVEL, build, notes),
    }
}

/// The fast path. The rows of a clean map stand at even steps, quoted or not, and are read there.
pub(super) fn scan_quoted(source: &str) -> Option<Map> {
    if let Some(lines) = source.strip_prefix(r#"""""#) {
        let lines = lines.strip_suffix(r#"""""#)?.trim_ascii_start();
        return scan(lines.as_bytes(), Legend::LEVEL, None).map(|(map, _)| map);
    }
    let list = source
        .strip_prefix('[')
        .and_then(|list| list.strip_suffix(']'));
    let rows = list
        .map_or(source, str::trim_ascii)
        .strip_prefix('"')?
        .strip_suffix('"')?;
    let rows = rows.strip_suffix(r"\n").unwrap_or(rows).as_bytes();
    let cols = memchr::memchr2(b'"', b'\\', rows).unwrap_or(rows.len());
    let gap = match &rows[cols..] {
        [] | [b'\\', b'n', ..] => br"\n",
        [b'"', b',', rest @ ..] => {
            let spaces = rest.len() - rest.trim_ascii_start().strip_prefix(b"\"")?.len();
            &rows[cols..cols + 2 + spaces]
        }
        _ => return None,
    };
    let lines = rows.chunks_exact(cols + gap.len());
    let (count, tail) = (lines.len() + 1, lines.remainder());
    let is_even = tail.len() == cols && { lines }.all(|line| line[cols..].iter().eq(gap));
    is_even.then(|| scan_rows(rows, Legend::LEVEL, count, cols, cols + gap.len()))?
}

fn add_blocks(level: Level, blocks: Value<'_>) -> Read<Level> {
    let places: Vec<(NonZeroU32, NonZeroU32)> = blocks.read(
        "blocks",
        "a list of rows and columns, counted from 1",
        "[[1, 8], [2, 5]]",
    )?;
    places.into_iter().try_fold(level, |level, (row, col)| {
        let at = Pos::new(row.get() as usize - 1, col.get() as usize - 1);
        level.with_block(at).map_err(|error| {
            let why = match error {
                LevelError::OffMap { .. } => "off the map",
                LevelError::NotInFlood { .. } => {
                    return blocks.source.fault(error.to_string(), "remove `blocks`");
                }
                _ => "on a hero or a decoy",
            };
            blocks.source.fault(
                format!("the block [{row}, {col}] is {why}"),
                "move or remove it",
            )
        })
    })
}

fn read_meta(meta: Value<'_>) -> Read<Box<str>> {
    if !meta.json.starts_with('{') {
        return Err(meta.mistyped("meta", "a table of fields", r#"{"set": "tutorial"}"#));
    }
    // Only the white space goes: parsing it would reorder the user's fields and round numbers.
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    let (mut compact, mut copied) = (String::new(), 0);
    for (at, byte) in meta.json.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => in_string = !in_string,
            b'\\' => is_escaped = true,
            _ if in_string => {}
            b'{' | b'[' if depth == MOST_DEPTH => return Err(too_deep(meta.source)),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            ..=b' ' => compact.push_str(&meta.json[std::mem::replace(&mut copied, at + 1)..at]),
            _ => {}
        }
    }
    Ok([&compact, &meta.json[copied..]].concat().into())
}

pub(super) fn too_deep(at: Span<'_>) -> Fault {
    at.fault(
        format!("this is nested more than {MOST_DEPTH} deep"),
        "flatten it",
    )
}
