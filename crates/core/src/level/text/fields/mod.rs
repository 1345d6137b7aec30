//! Interprets the fields of a level file, which mean the same in JSON and in TOML.
//!
//! The reader of each format only finds the fields, and passes each to [`Fields::set`] as a
//! [`Value`]. Then [`Fields::finish`] checks them and builds the level. The order of those checks
//! is fixed, so the error does not depend on the order of the fields in the file.

mod map;
mod meta;
mod value;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

#[cfg(test)]
pub(super) use map::scan_quoted;
use map::{LevelBuilder, MapLegend, add_blocks, read_map};
use meta::read_meta;
pub(super) use meta::{MAX_DEPTH, too_deep};
pub(super) use value::{Value, json_string};

use super::choice::suggest;
use super::cutter::Origin;
use super::list::Decode;
use super::{CustomLegend, Entry, FORMAT_VERSION, Fault, Notes, Overrides, Read, Span, cited};
use crate::level::{Goal, Motion, Settings};

/// The names of all the fields that a level file may have.
pub(super) const FIELD_NAMES: [&str; 14] = [
    "format", "title", "motion", "goal", "limit", "climbs", "jumps", "map", "blocks", "meta",
    "route", "legend", "hero", "decided",
];

/// The names of the fields that make up the level's [`Settings`].
pub(super) const SETTING_NAMES: [&str; 5] = ["motion", "goal", "limit", "climbs", "jumps"];

/// The fields of one level, as they are collected from a file.
#[derive(Debug, Default)]
pub(super) struct Fields<'a> {
    /// The value of each field, in the order of [`FIELD_NAMES`].
    values: [Option<Value<'a>>; FIELD_NAMES.len()],
    /// The error for the first field that is unknown, repeated or not allowed.
    ///
    /// It is not reported until `format` has been checked. If the file is in a newer format, an
    /// unknown field is normal, and the error should be about the format instead.
    refusal: Option<Fault>,
}

impl<'a> Fields<'a> {
    /// Records the field `name`, whose name is written at `name_at`.
    pub(super) fn set(&mut self, name: &str, name_at: Span<'_>, value: Value<'a>) {
        let index = FIELD_NAMES.iter().position(|&known| known == name);
        if let Some(index) = index
            && self.values[index].is_none()
        {
            self.values[index] = Some(value);
            return;
        }

        // Only the first error is kept, so no time is spent on making later ones.
        if self.refusal.is_some() {
            return;
        }
        if index.is_some() {
            self.refuse(name_at.fault(format!("`{name}` is given twice"), "remove one"));
        } else {
            let suggestion = suggest(name, &FIELD_NAMES) + " (fields of your own go in `meta`)";
            self.refuse(name_at.fault(format!("unknown field {}", cited(name)), suggestion));
        }
    }

    /// Makes [`Self::finish`] fail with `fault`, unless an earlier field has been refused.
    pub(super) fn refuse(&mut self, fault: Fault) {
        self.refusal.get_or_insert(fault);
    }

    /// Builds the level that the fields describe.
    ///
    /// `level_text` is the text of the whole level, and `decode` decodes a string of its format.
    pub(super) fn finish(
        self,
        level_text: Span<'_>,
        decode: Decode,
        overrides: Overrides<'_>,
        notes: &mut Notes,
    ) -> Read<Entry> {
        let fields = NamedFields::from_values(&self.values);
        if let Some(format) = fields.format {
            check_format(format)?;
        }
        if let Some(fault) = self.refusal {
            return Err(fault);
        }

        let settings = overrides.applied_to(fields.settings()?);
        let Some(map) = fields.map else {
            return Err(level_text.char_at(0).fault(
                "the level has no map",
                "add the field `map`; in TOML it must stand above `[meta]` and `[legend]`",
            ));
        };
        let legend = fields.legend(overrides.legend)?;
        let may_be_decided = match fields.decided {
            Some(decided) => decided.read("decided", "true or false", "true")?,
            None => false,
        };

        let builder = LevelBuilder {
            settings,
            hero: fields.hero,
            may_be_decided,
        };
        let mut level = read_map(map, legend, decode, builder, notes)?;

        if let Some(blocks) = fields.blocks {
            level = add_blocks(level, blocks)?;
        }
        if let Some(title) = fields.title {
            level.title = Some(title.read("title", "text", r#""Side door""#)?);
        }
        if let Some(meta) = fields.meta {
            level.meta = Some(read_meta(meta)?);
        }

        let route = fields.route.map(|route| route.json.into());
        Ok(Entry { level, route })
    }
}

/// The values of a level's fields by name. A field that is missing or `null` is `None`.
struct NamedFields<'a> {
    format: Option<Value<'a>>,
    title: Option<Value<'a>>,
    motion: Option<Value<'a>>,
    goal: Option<Value<'a>>,
    limit: Option<Value<'a>>,
    climbs: Option<Value<'a>>,
    jumps: Option<Value<'a>>,
    map: Option<Value<'a>>,
    blocks: Option<Value<'a>>,
    meta: Option<Value<'a>>,
    route: Option<Value<'a>>,
    legend: Option<Value<'a>>,
    hero: Option<Value<'a>>,
    decided: Option<Value<'a>>,
}

impl<'a> NamedFields<'a> {
    /// Names the `values`, which are in the order of [`FIELD_NAMES`].
    #[inline]
    fn from_values(values: &[Option<Value<'a>>; FIELD_NAMES.len()]) -> Self {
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
        ] = values.map(|value| value.filter(|value| value.json != "null"));
        Self {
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
        }
    }

    /// Reads the level's own settings. A setting that is not given has its default.
    fn settings(&self) -> Read<Settings> {
        let mut settings = Settings::default();
        if let Some(motion) = self.motion {
            settings.motion = motion.choice("motion", &Motion::ALL, Motion::name)?;
        }
        if let Some(goal) = self.goal {
            settings.goal = read_goal(goal)?;
        }
        if let Some(limit) = self.limit {
            let limit: NonZeroU32 = limit.number("limit", "1 to 4294967295", "40")?;
            settings.limit = Some(limit.get());
        }
        if let Some(climbs) = self.climbs {
            settings.climbs = climbs.number("climbs", "0 to 65535", "1")?;
        }
        if let Some(jumps) = self.jumps {
            settings.jumps = jumps.number("jumps", "0 to 65535", "1")?;
        }
        Ok(settings)
    }

    /// Combines the level's own legend with the one that the user has `given` outside the file.
    fn legend(&self, given: Option<&CustomLegend>) -> Read<Option<MapLegend>> {
        let Some(own) = self.legend else {
            return Ok(given.map(|given| MapLegend {
                legend: given.clone(),
                origin: Origin::Separate,
            }));
        };

        let mut legend = read_legend(own)?;
        if let Some(given) = given {
            legend = legend.overridden_by(given);
        }
        Ok(Some(MapLegend {
            legend,
            origin: Origin::LevelFile,
        }))
    }
}

/// Fails unless this release can read the version in the field `format`.
fn check_format(format: Value<'_>) -> Read<()> {
    match format.read("format", "a whole number", "1")? {
        0 => Err(format
            .source
            .fault("there is no format 0", "write 1, or leave it out")),
        1..=FORMAT_VERSION => Ok(()),
        newer => Err(format.source.fault(
            format!(
                "the level is in format {newer}, and this talchul reads format {FORMAT_VERSION}"
            ),
            "a newer talchul is needed",
        )),
    }
}

/// Reads the field `goal`. It accepts `flood`, but never offers it as a choice.
fn read_goal(goal: Value<'_>) -> Read<Goal> {
    if json_string(goal.json).as_deref() == Some(Goal::Flood.name()) {
        return Ok(Goal::Flood);
    }
    goal.choice("goal", &Goal::ALL, Goal::name)
}

/// Reads the field `legend`, a table from the user's symbols to the symbols of level files.
fn read_legend(value: Value<'_>) -> Read<CustomLegend> {
    let pairs: BTreeMap<String, serde_json::Value> =
        value.read("legend", "a table of symbols", r##"{"X": "#"}"##)?;

    let mut legend = CustomLegend::default();
    for (symbol, meaning) in pairs {
        if is_misplaced_field(&symbol, &meaning) {
            return Err(value.source.fault(
                format!("the field `{symbol}` is in the legend"),
                "in TOML, move it above `[legend]`",
            ));
        }

        // Any other type of value is passed as its JSON text, so that the error can show it.
        let meaning = match meaning {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        };
        legend.add(&symbol, &meaning, value.source)?;
    }
    Ok(legend)
}

/// Returns whether an entry of the legend was meant as a field of the level.
///
/// In TOML, a line such as `limit = 5` below `[legend]` becomes part of the legend. But
/// `hero = "@"` is a real pair, because the fields `hero` and `decided` never have text as a value.
fn is_misplaced_field(name: &str, value: &serde_json::Value) -> bool {
    let is_real_pair = matches!(name, "hero" | "decided") && value.is_string();
    FIELD_NAMES.contains(&name) && !is_real_pair
}
