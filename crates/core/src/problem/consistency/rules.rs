//! The checks of `[rules]`, against each other and against the symbols and the promises.

use super::conflict::{Checked, refuse, require};
use crate::level::{Cell, Features, Goal, Letter, Motion};
use crate::problem::{Field, Measure, Place, Problem};

/// Something that a file adds to a plain maze, in the words of a refusal.
pub(super) struct Addition {
    /// The field that adds it.
    pub(super) path: String,
    pub(super) name: String,
    /// How to take it away.
    pub(super) removal: String,
}

impl Problem {
    /// The first of the `unwanted` features that the file's rules, header or symbols add.
    pub(super) fn addition(&self, unwanted: Features) -> Option<Addition> {
        let settings = self.settings;
        let is_unwanted = |feature| unwanted.intersects(feature);
        let motion = settings.features()
            & (Features::KING | Features::KNIGHT | Features::TILT | Features::WALK);
        if is_unwanted(motion) {
            return Some(Addition {
                path: "rules.motion".into(),
                name: format!("motion {}", settings.motion),
                removal: "remove `motion`".into(),
            });
        }
        for (field, feature, name) in [
            (Field::Limit, Features::LIMIT, "a limit"),
            (Field::Climbs, Features::CLIMBS, "climbs"),
            (Field::Jumps, Features::JUMPS, "jumps"),
        ] {
            let word = field.name();
            if is_unwanted(feature) && self.input.has(field) {
                let removal = format!("remove `{word}` from the header");
                return Some(Addition {
                    path: "input.header".into(),
                    name: name.into(),
                    removal,
                });
            }
            if is_unwanted(feature) && settings.features().contains(feature) {
                let removal = format!("remove `{word}` under [rules]");
                return Some(Addition {
                    path: format!("rules.{word}"),
                    name: name.into(),
                    removal,
                });
            }
        }
        for (word, feature, name) in [
            ("keys", Features::KEYS, "keys"),
            ("water", Features::WATER, "water"),
            ("block", Features::BLOCKS, "blocks"),
            ("decoy", Features::DECOYS, "decoys"),
        ] {
            if is_unwanted(feature) && self.features().contains(feature) {
                let has_doors = word == "keys" && self.legend.has(Cell::Door(Letter::FIRST));
                let doors = if has_doors { " and `doors`" } else { "" };
                let removal = format!("remove `{word}`{doors} under [symbols]");
                return Some(Addition {
                    path: format!("symbols.{word}"),
                    name: name.into(),
                    removal,
                });
            }
        }
        None
    }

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

        let counted = [
            Cell::Decoy,
            Cell::Water,
            Cell::Key(Letter::FIRST),
            Cell::Exit,
        ];
        for (cell, (name, bounds)) in counted.into_iter().zip(self.promises.counted()) {
            require!(
                bounds.is_none() || self.legend.has(cell),
                "promises.{name}",
                "these bounds count a symbol, but no {} has one; remove them, or add it under [symbols]",
                cell.noun()
            );
        }
        Ok(())
    }

    fn check_flood(&self) -> Checked {
        let motion = self.settings.motion;
        require!(
            self.features().contains(Features::WALK),
            "rules.motion",
            "motion {motion} is how a hero moves, but a flood has no hero, and its water spreads only up, down, left and right; remove `motion`"
        );
        let allowed = Features::WALK | Features::WATER;
        if let Some(Addition {
            path,
            name,
            removal,
        }) = self.addition(allowed.complement())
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

    fn check_motion(&self) -> Checked {
        let motion = self.settings.motion;
        let goal = self.settings.goal;
        let (is_goal_fine, goals, unwanted) = match motion {
            Motion::Walk | Motion::King => (true, "", Features::empty()),
            Motion::Knight => (goal != Goal::Edge, "exit, stop or keys", Features::JUMPS),
            Motion::Tilt => (
                matches!(goal, Goal::Exit | Goal::Stop),
                "exit or stop",
                Features::CLIMBS | Features::JUMPS,
            ),
        };
        require!(
            is_goal_fine,
            "rules.goal",
            "motion {motion} does not go with goal {goal}; choose goal {goals}, or another motion"
        );
        if let Some(Addition {
            path,
            name,
            removal,
        }) = self.addition(unwanted)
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

    fn check_keys(&self) -> Checked {
        let legend = &self.legend;
        let has_keys = legend.has(Cell::Key(Letter::FIRST));
        require!(
            self.settings.goal != Goal::Keys || has_keys,
            "rules.goal",
            "there are no keys to collect; add `keys` under [symbols]"
        );
        if legend.has_distinct_keys {
            let symbols = legend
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
                symbols.count() == 1,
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

    pub(super) fn check_ends(&self) -> Checked {
        let goal = self.settings.goal;
        require!(
            self.start != Place::Border,
            "rules.start",
            "the start is one cell, not the whole border; choose a corner"
        );
        self.check_end_of(Cell::Hero, "start", self.start, goal != Goal::Flood)?;
        self.check_end_of(
            Cell::Exit,
            "exit",
            self.exit,
            matches!(goal, Goal::Exit | Goal::Stop),
        )?;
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

    /// Checks that the hero or the exit is placed in one way, if the goal has it, and else not at
    /// all. `name` is its field under `[rules]`.
    fn check_end_of(&self, cell: Cell, name: &str, place: Place, is_needed: bool) -> Checked {
        let goal = self.settings.goal;
        let noun = cell.noun();
        let has_symbol = self.legend.has(cell);
        if !is_needed {
            let unused = format!("goal {goal} has no {noun}");
            let or_else = "or change the goal";
            require!(
                !has_symbol,
                "symbols.{noun}",
                "{unused}; remove this symbol, {or_else}"
            );
            require!(
                place != Place::Given,
                "input.header",
                "{unused}; remove `{name}_row` and `{name}_col`, {or_else}"
            );
            require!(
                place == Place::Marked,
                "rules.{name}",
                "{unused}; remove this, {or_else}"
            );
            return Ok(());
        }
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
