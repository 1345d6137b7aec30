//! Finds the field of a file that gives a problem some feature.
//!
//! Several checks have the form "this does not go with those features". A feature can come from the
//! rules, the header or the symbols, and the error must point at the field that adds it.

use crate::level::{Cell, Features, Letter};
use crate::problem::{Field, Problem};

/// Something that a file adds to a plain maze, described for an error message.
pub(super) struct Extra {
    /// The field that adds it, such as `symbols.water`.
    pub(super) path: String,
    /// What it is, such as "a limit".
    pub(super) name: String,
    /// How to remove it, such as "remove `limit` from the header".
    pub(super) removal: String,
}

impl Problem {
    /// The first extra that gives the problem one of the `unwanted` features.
    pub(super) fn find_extra(&self, unwanted: Features) -> Option<Extra> {
        self.extra_motion(unwanted)
            .or_else(|| self.extra_count(unwanted))
            .or_else(|| self.extra_symbol(unwanted))
    }

    /// Describes the problem's motion, if it is unwanted.
    fn extra_motion(&self, unwanted: Features) -> Option<Extra> {
        let all_motions = Features::WALK | Features::KING | Features::KNIGHT | Features::TILT;
        if !unwanted.intersects(self.settings.features() & all_motions) {
            return None;
        }
        Some(Extra {
            path: "rules.motion".into(),
            name: format!("motion {}", self.settings.motion),
            removal: "remove `motion`".into(),
        })
    }

    /// Finds an unwanted limit, climbs or jumps, in the header or in `[rules]`.
    fn extra_count(&self, unwanted: Features) -> Option<Extra> {
        for (field, feature, name) in [
            (Field::Limit, Features::LIMIT, "a limit"),
            (Field::Climbs, Features::CLIMBS, "climbs"),
            (Field::Jumps, Features::JUMPS, "jumps"),
        ] {
            if !unwanted.intersects(feature) {
                continue;
            }

            let word = field.name();
            if self.input.has(field) {
                return Some(Extra {
                    path: "input.header".into(),
                    name: name.into(),
                    removal: format!("remove `{word}` from the header"),
                });
            }
            if self.settings.features().contains(feature) {
                return Some(Extra {
                    path: format!("rules.{word}"),
                    name: name.into(),
                    removal: format!("remove `{word}` under [rules]"),
                });
            }
        }
        None
    }

    /// Finds a symbol for an unwanted kind of cell.
    fn extra_symbol(&self, unwanted: Features) -> Option<Extra> {
        for (word, feature, name) in [
            ("keys", Features::KEYS, "keys"),
            ("water", Features::WATER, "water"),
            ("block", Features::BLOCKS, "blocks"),
            ("decoy", Features::DECOYS, "decoys"),
        ] {
            if unwanted.intersects(feature) && self.features().contains(feature) {
                let has_doors = word == "keys" && self.legend.has(Cell::Door(Letter::FIRST));
                let and_doors = if has_doors { " and `doors`" } else { "" };
                return Some(Extra {
                    path: format!("symbols.{word}"),
                    name: name.into(),
                    removal: format!("remove `{word}`{and_doors} under [symbols]"),
                });
            }
        }
        None
    }
}
