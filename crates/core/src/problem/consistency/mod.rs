//! The checks that make the fields of a file one problem.
//!
//! Each refusal has one cause. It points at a field that is part of that cause, and names a change
//! that removes it. `docs/problem-files.md` lists them all.

mod conflict;
mod input;
mod limits;
mod output;
mod rules;

pub(super) use conflict::{Conflict, require};

use self::conflict::Checked;
use super::{Field, Measure, Problem};
use crate::level::{Cell, Features, Letter, Settings};

impl Problem {
    pub(super) fn check(&self) -> Checked {
        self.check_names()?;
        self.check_header()?;
        self.check_cells()?;
        // The rules depend on what `win` asks for, so it must be well formed first.
        self.output.check()?;
        self.check_rules()?;
        self.check_ends()?;
        self.check_question()?;
        self.check_function()?;
        self.check_limits()
    }

    fn check_names(&self) -> Checked {
        // It goes into the names of files.
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        require!(
            (1..=40).contains(&self.name.chars().count()) && self.name.chars().all(is_plain),
            "name",
            "this cannot be a name; use 1 to 40 letters, digits, `-` and `_`"
        );
        for (noun, text) in &self.words {
            let noun = format!("{noun:?}").to_lowercase();
            require!(
                [&text.en, &text.ko]
                    .into_iter()
                    .flatten()
                    .all(|word| !word.trim().is_empty()),
                "words.{noun}",
                "a word is empty; write it, or remove it"
            );
        }
        Ok(())
    }

    /// Its settings, with one of each count that a board has for itself.
    pub fn widest_settings(&self) -> Settings {
        let own = self.settings;
        let has = |field| self.input.has(field);
        let is_climbed = has(Field::Climbs) || self.output.measure == Some(Measure::Climbs);
        Settings {
            limit: own.limit.or(has(Field::Limit).then_some(1)),
            climbs: own.climbs.max(is_climbed.into()),
            jumps: own.jumps.max(has(Field::Jumps).into()),
            ..own
        }
    }

    /// Every feature that its boards may have.
    pub fn features(&self) -> Features {
        let of_cells = [
            (Cell::Key(Letter::FIRST), Features::KEYS),
            (Cell::Water, Features::WATER),
            (Cell::Block, Features::BLOCKS),
            (Cell::Decoy, Features::DECOYS),
        ];
        let in_legend = of_cells
            .into_iter()
            .filter(|&(cell, _)| self.legend.has(cell));
        let of_symbols: Features = in_legend.map(|(_, features)| features).collect();
        self.widest_settings().features() | of_symbols
    }
}
