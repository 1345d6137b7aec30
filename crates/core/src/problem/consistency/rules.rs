//! The checks of `[rules]`.
//!
//! The motion, the goal and the counts (the limit, the climbs and the jumps) must be compatible.
//! The symbols and the promises must provide what the goal needs, and nothing that the goal does
//! not use.
//!
//! `Place::Marked` is the default of the start and the exit. It means that neither `[rules]` nor
//! the header gives a place.

use super::conflict::{Checked, refuse, require};
use super::extras::Extra;
use crate::level::{Cell, Features, Goal, Letter, Motion};
use crate::problem::{Measure, Place, Problem};

impl Problem {
    pub(super) fn check_rules(&self) -> Checked {
        require!(
            self.settings.limit != Some(0),
            "rules.limit",
            "a limit of 0 allows no move; write 1 or more, or remove it for no limit"
        );
        if self.settings.goal == Goal::Flood {
            self.check_flood()?;
        }
        self.check_motion()?;
        self.check_keys()?;
        self.check_counted_symbols()
    }

    /// Checks that the promises count only kinds of cell that have a symbol.
    fn check_counted_symbols(&self) -> Checked {
        let promises = &self.promises;
        for (name, bounds, cell) in [
            ("decoys", promises.decoys, Cell::Decoy),
            ("water", promises.water, Cell::Water),
            ("keys", promises.keys, Cell::Key(Letter::FIRST)),
            ("exits", promises.exits, Cell::Exit),
        ] {
            require!(
                bounds.is_none() || self.legend.has(cell),
                "promises.{name}",
                "these bounds count a symbol, but no {} has one; remove them, or add it under [symbols]",
                cell.noun()
            );
        }
        Ok(())
    }

    /// Checks that a problem with the goal `flood` has water, and nothing that concerns a hero.
    fn check_flood(&self) -> Checked {
        let motion = self.settings.motion;
        require!(
            self.features().contains(Features::WALK),
            "rules.motion",
            "motion {motion} is how a hero moves, but a flood has no hero, and its water spreads only up, down, left and right; remove `motion`"
        );

        let allowed = Features::WALK | Features::WATER;
        if let Some(Extra {
            path,
            name,
            removal,
        }) = self.find_extra(allowed.complement())
        {
            refuse!(
                "{path}",
                "a flood has only water, floor and walls, and does not go with {name}; {removal}"
            );
        }

        require!(
            self.legend.has(Cell::Water),
            "rules.goal",
            "a flood needs water, which has no symbol; add `water` under [symbols]"
        );
        if let Some(measure @ (Measure::Climbs | Measure::Slack)) = self.output.measure {
            refuse!(
                "output.win",
                "{} is about a hero, and a flood has none; ask for {{moves}}, which counts its turns",
                measure.word()
            );
        }
        Ok(())
    }

    /// Checks that the motion is compatible with the goal, the counts and the symbols.
    fn check_motion(&self) -> Checked {
        let motion = self.settings.motion;
        let goal = self.settings.goal;
        let better_goals = match motion {
            Motion::Knight if goal == Goal::Edge => Some("exit, stop or keys"),
            Motion::Tilt if !matches!(goal, Goal::Exit | Goal::Stop) => Some("exit or stop"),
            Motion::Walk | Motion::King | Motion::Knight | Motion::Tilt => None,
        };
        if let Some(goals) = better_goals {
            refuse!(
                "rules.goal",
                "motion {motion} does not go with goal {goal}; choose goal {goals}, or another motion"
            );
        }

        let unwanted = match motion {
            Motion::Walk | Motion::King => Features::empty(),
            Motion::Knight => Features::JUMPS,
            Motion::Tilt => Features::CLIMBS | Features::JUMPS,
        };
        if let Some(Extra {
            path,
            name,
            removal,
        }) = self.find_extra(unwanted)
        {
            refuse!(
                "{path}",
                "motion {motion} does not go with {name}; {removal}, or choose another motion"
            );
        }

        let features = self.features();
        require!(
            !features.contains(Features::DECOYS) || features.contains(Features::TILT),
            "symbols.decoy",
            r#"only motion tilt has decoys; remove `decoy`, or set motion = "tilt" under [rules]"#
        );
        Ok(())
    }

    /// Checks that the symbols of keys and doors suit the goal, `distinct_keys` and `paired_keys`.
    fn check_keys(&self) -> Checked {
        let legend = &self.legend;
        let has_keys = legend.has(Cell::Key(Letter::FIRST));
        require!(
            self.settings.goal != Goal::Keys || has_keys,
            "rules.goal",
            "there are no keys to collect; add `keys` under [symbols]"
        );

        if legend.has_distinct_keys {
            let key_symbols = legend
                .symbols
                .iter()
                .filter(|(_, cell)| matches!(cell, Cell::Key(_)));
            require!(
                has_keys,
                "rules.distinct_keys",
                "there are no keys to tell apart; add `keys` under [symbols], or remove this"
            );
            require!(
                !legend.has(Cell::Door(Letter::FIRST)),
                "rules.distinct_keys",
                "distinct keys look alike, so no door could name its key; remove `doors`, or remove this"
            );
            require!(
                key_symbols.count() == 1,
                "rules.distinct_keys",
                "distinct keys share one symbol, but `keys` has several; write one character there, or remove this"
            );
        }

        if self.promises.paired_keys {
            for letter in legend.keys() {
                require!(
                    legend.has(Cell::Door(letter)),
                    "promises.paired_keys",
                    "the key `{}` has no door to be paired with; add one to `doors`, or remove this",
                    legend.symbol(Cell::Key(letter)).unwrap_or_default()
                );
            }
        }
        Ok(())
    }

    /// Checks how the start and the exit are placed.
    pub(super) fn check_ends(&self) -> Checked {
        let goal = self.settings.goal;
        require!(
            self.start != Place::Border,
            "rules.start",
            "the start is one cell, not the whole border; choose a corner"
        );

        if goal == Goal::Flood {
            self.check_end_is_absent(Cell::Hero, "start", self.start)?;
        } else {
            self.check_end_is_placed(Cell::Hero, "start", self.start)?;
        }
        if matches!(goal, Goal::Exit | Goal::Stop) {
            self.check_end_is_placed(Cell::Exit, "exit", self.exit)?;
        } else {
            self.check_end_is_absent(Cell::Exit, "exit", self.exit)?;
        }

        if self.has_walled_ends {
            require!(
                self.widest_settings().climbs == 0,
                "rules.walled_ends",
                "a wall on the start or the exit loses the board, which does not go with a hero who climbs or breaks walls; remove `walled_ends`"
            );
            require!(
                self.exit != Place::Given,
                "rules.walled_ends",
                "an exit that the header gives cannot be on a wall; remove `walled_ends`, or put the exit in a corner"
            );
        }
        Ok(())
    }

    /// Checks that nothing places the hero or the exit, for a goal that does not use that `cell`.
    /// `name` is the field in `[rules]`: `start` or `exit`.
    fn check_end_is_absent(&self, cell: Cell, name: &str, place: Place) -> Checked {
        let goal = self.settings.goal;
        let noun = cell.noun();
        require!(
            !self.legend.has(cell),
            "symbols.{noun}",
            "goal {goal} has no {noun}; remove this symbol, or change the goal"
        );
        require!(
            place != Place::Given,
            "input.header",
            "goal {goal} has no {noun}; remove `{name}_row` and `{name}_col`, or change the goal"
        );
        require!(
            place == Place::Marked,
            "rules.{name}",
            "goal {goal} has no {noun}; remove this, or change the goal"
        );
        Ok(())
    }

    /// Checks that the hero or the exit is placed in exactly one way. Only a symbol and a corner
    /// may be combined. `name` is its field in `[rules]`.
    fn check_end_is_placed(&self, cell: Cell, name: &str, place: Place) -> Checked {
        let noun = cell.noun();
        let has_symbol = self.legend.has(cell);
        require!(
            has_symbol || place != Place::Marked,
            "symbols",
            r#"nothing tells where the {noun} is; add `{noun}` under [symbols], or {name} = "top-left" under [rules]"#
        );
        require!(
            !(has_symbol && place == Place::Given),
            "symbols.{noun}",
            "the header gives the {name}, so it has no symbol; remove this, or `{name}_row` and `{name}_col`"
        );
        require!(
            !(has_symbol && place == Place::Border),
            "symbols.{noun}",
            r#"exit = "border" makes exits of plain floor, so they have no symbol; remove one of the two"#
        );
        Ok(())
    }
}
