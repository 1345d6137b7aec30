//! The fields of an order, which is the user's description of the levels to generate. They are
//! declared here once for all frontends.
//!
//! The command line fills in [`OrderFields`] with clap, so the doc comment of each field is also
//! the help of its flag. Python and the web app fill it in with serde. So a new field is a new flag
//! and a new JSON field at once, and a test of the Python package fails until its `Order` has the
//! field too.

use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::MoveRange;
#[cfg(feature = "clap")]
use crate::flags::{goal_parser, motion_parser};
use crate::level::{Goal, Motion, ReadError};

/// An order as plain data. talchul chooses a value for each field that is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Each level"))]
pub struct OrderFields {
    /// The map's height
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub rows: Option<usize>,

    /// The map's width
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub cols: Option<usize>,

    /// How the pieces move
    #[serde(deserialize_with = "from_name")]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = motion_parser()))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub motion: Option<Motion>,

    /// What wins
    #[serde(deserialize_with = "from_name")]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = goal_parser()))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub goal: Option<Goal>,

    /// Mechanics that must matter, with commas between them
    #[cfg_attr(feature = "clap", arg(long, value_name = "MECHANICS"))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', ignore_case = true))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    pub with: Vec<With>,

    /// How many key letters
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub keys: Option<usize>,

    /// How many marbles must get out
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub heroes: Option<usize>,

    /// How many marbles must stay in
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub decoys: Option<usize>,

    /// How many steps onto walls the hero may take; the last one must matter
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub climbs: Option<u16>,

    /// How many knight's jumps the hero may make; the last one must matter
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub jumps: Option<u16>,

    /// The fewest moves that win: a number, or a range such as 30..40 with both ends
    #[cfg_attr(feature = "clap", arg(long, value_name = "RANGE"))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<(usize, usize)>"))]
    pub moves: Option<MoveRange>,

    /// Just one shortest route
    #[cfg_attr(feature = "clap", arg(long))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    pub unique: bool,

    /// How many turns the player can wait at the start and still win, such as 3..6
    #[cfg_attr(feature = "clap", arg(long, value_name = "RANGE"))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<(usize, usize)>"))]
    pub slack: Option<MoveRange>,

    /// What no level may have, with commas between
    #[cfg_attr(feature = "clap", arg(long, value_name = "FAULTS"))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', ignore_case = true))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    pub deny: Vec<Denied>,

    /// How many levels, all different and spread over the range of moves
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value = "1"))]
    #[cfg_attr(feature = "clap", arg(value_parser = not_zero, help_heading = "The batch"))]
    pub count: Option<usize>,

    /// Make the same levels as the last time with this seed [default: any]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "The batch"))]
    pub seed: Option<u64>,

    /// Give up on a level after trying this many boards [default: by size, 2000000 at most]
    #[cfg_attr(feature = "clap", arg(long, value_name = "BOARDS"))]
    #[cfg_attr(feature = "clap", arg(value_parser = not_zero, help_heading = "Budget"))]
    pub effort: Option<usize>,
}

/// A mechanic that an order can ask for without giving a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "clap would print each doc comment in the help")]
pub enum With {
    Keys,
    Water,
    Blocks,
    Decoys,
    Climbs,
    Jumps,
}

/// A fault that an order or a check can forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Denied {
    /// A position that is not yet lost but can no longer be won
    DeadEnds,
    /// A key or a mechanic that does not matter
    Unused,
}

impl OrderFields {
    /// Returns the name of a mechanic that `with` asks for although its own field says 0.
    pub fn contradiction(&self) -> Option<&'static str> {
        self.with.iter().find_map(|mechanic| match mechanic {
            With::Keys if self.keys == Some(0) => Some("keys"),
            With::Decoys if self.decoys == Some(0) => Some("decoys"),
            With::Climbs if self.climbs == Some(0) => Some("climbs"),
            With::Jumps if self.jumps == Some(0) => Some("jumps"),
            _ => None,
        })
    }

    /// Returns the number of levels in the batch.
    pub fn level_count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// Rewrites the fields in one standard form, so that equal requests have equal fields.
    ///
    /// Afterwards both lists are sorted and have no repeats. Decoys, climbs and jumps are asked for
    /// only by their numbers, and `with` has keys only if their number is left open.
    pub(super) fn normalize(&mut self) {
        for mechanic in std::mem::take(&mut self.with) {
            match mechanic {
                With::Keys if self.keys.is_some() => {}
                With::Keys | With::Water | With::Blocks => insert_sorted(&mut self.with, mechanic),
                With::Decoys => self.decoys = self.decoys.or(Some(1)),
                With::Climbs => self.climbs = self.climbs.or(Some(1)),
                With::Jumps => self.jumps = self.jumps.or(Some(1)),
            }
        }
        for fault in std::mem::take(&mut self.deny) {
            insert_sorted(&mut self.deny, fault);
        }
    }

    /// Returns whether `with` lists this mechanic.
    pub(super) fn asks_for(&self, mechanic: With) -> bool {
        self.with.contains(&mechanic)
    }

    /// Adds a mechanic to normalized fields, and leaves them normalized.
    pub(super) fn ask_for(&mut self, mechanic: With) {
        self.with.push(mechanic);
        self.normalize();
    }

    /// Returns whether the fields say anything about keys, even that there must be none.
    pub(super) fn mentions_keys(&self) -> bool {
        self.keys.is_some() || self.asks_for(With::Keys)
    }

    /// Returns whether the fields say anything about any mechanic.
    pub(super) fn names_a_mechanic(&self) -> bool {
        !self.with.is_empty()
            || self.keys.is_some()
            || self.decoys.is_some()
            || self.climbs.is_some()
            || self.jumps.is_some()
    }

    /// Returns whether the fields say nothing about a level, apart from `slack` and `deny`.
    pub(super) fn describes_no_level(&self) -> bool {
        let blank = Self {
            slack: self.slack,
            deny: self.deny.clone(),
            count: self.count,
            seed: self.seed,
            effort: self.effort,
            ..Self::default()
        };
        *self == blank
    }

    pub(super) fn hero_count(&self) -> usize {
        self.heroes.unwrap_or(1)
    }

    pub(super) fn decoy_count(&self) -> usize {
        self.decoys.unwrap_or(0)
    }

    /// Returns whether `deny` lists this fault.
    pub(super) fn denies(&self, fault: Denied) -> bool {
        self.deny.contains(&fault)
    }
}

/// Adds `item` to a sorted list, unless the list already has it.
fn insert_sorted<T: Ord>(list: &mut Vec<T>, item: T) {
    if let Err(index) = list.binary_search(&item) {
        list.insert(index, item);
    }
}

/// Deserializes a motion or a goal from its name. The error suggests a similar name.
fn from_name<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = ReadError>,
{
    let Some(name) = Option::<String>::deserialize(deserializer)? else {
        return Ok(None);
    };
    match name.parse() {
        Ok(value) => Ok(Some(value)),
        Err(error) => Err(D::Error::custom(error.without_position())),
    }
}

/// Parses the value of a flag that must be at least 1.
#[cfg(feature = "clap")]
fn not_zero(text: &str) -> Result<usize, std::num::ParseIntError> {
    text.parse().map(std::num::NonZeroUsize::get)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Order;

    fn read(json: &str) -> serde_json::Result<Order> {
        serde_json::from_str(json).map(|fields| Order::from_fields(fields, None))
    }

    #[test]
    fn json_gives_the_same_order_as_the_builder() {
        let json = r#"{
            "motion": "tilt", "with": ["blocks", "decoys", "keys", "water", "water"], "keys": 2,
            "moves": [8, 12], "deny": ["dead-ends"], "seed": 7
        }"#;
        let built = Order::new()
            .with_motion(Motion::Tilt)
            .with_water()
            .with_keys()
            .with_blocks()
            .with_decoys(1)
            .with_key_count(2)
            .with_moves(8..=12)
            .without_dead_ends()
            .with_seed(7);
        assert_eq!(read(json).unwrap(), built);
    }

    #[test]
    fn a_mistyped_field_or_name_is_refused() {
        let error = |json| read(json).unwrap_err().to_string();
        assert!(error(r#"{"row": 3}"#).contains("unknown field `row`"));
        assert!(error(r#"{"motion": "tlt"}"#).contains("did you mean `tilt`?"));
    }
}
