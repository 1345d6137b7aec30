//! The checks of `[output]`.
//!
//! The first group looks only at the templates. Every placeholder must be one that gets filled in,
//! and the judge must be able to read the parts of an answer back. The second group checks that
//! talchul can compute what the templates ask for, under the problem's rules.

use super::conflict::{Checked, refuse, require};
use super::extras::Extra;
use crate::level::{Features, Goal};
use crate::problem::{Measure, Output, Problem, ROUTE, RouteForm};
use crate::solve::least_climbs;

impl Output {
    /// Checks the templates by themselves, whatever the rules are.
    pub(super) fn check_templates(&self) -> Checked {
        self.check_placeholders()?;
        require!(
            !self.prefix.ends_with('}'),
            "output.prefix",
            "the number of the case would run into the answer; add a space after it"
        );
        require!(
            self.win != self.lose,
            "output.lose",
            "`win` and `lose` are the same text; change one of them"
        );

        let asks_for_slack = self.measure == Some(Measure::Slack);
        require!(
            !asks_for_slack || self.endless.is_some(),
            "output.win",
            r#"{{slack}} needs an answer for a hero who can wait for ever; add one, as in endless = "1000000000""#
        );
        require!(
            asks_for_slack || self.endless.is_none(),
            "output.endless",
            "`endless` is only for {{slack}}, which `win` does not have; remove it"
        );

        if self.has_route() {
            self.check_place_of_route()?;
        }
        Ok(())
    }

    /// Checks that no answer is empty, and that all braces belong to placeholders that get filled
    /// in.
    fn check_placeholders(&self) -> Checked {
        for (name, template) in self.templates() {
            require!(
                !template.trim().is_empty(),
                "output.{name}",
                "the answer is empty; write one"
            );
            require!(
                name == "win" || !template.contains(['{', '}']),
                "output.{name}",
                "nothing is filled into `{name}`, so it can have no braces; remove them, as only `win` has words such as {{moves}}"
            );
        }

        // After `win` has been filled in, any braces that remain are a mistake.
        let filled = self.spell_win(0, &[]);
        if let Some(first) = self.measure
            && let Some(second) = Measure::first_in(&filled)
        {
            refuse!(
                "output.win",
                "an answer has one number, but this has {} and {}; remove one",
                first.word(),
                second.word()
            );
        }
        require!(
            !filled.contains(['{', '}']),
            "output.win",
            "this has braces that cannot be filled in; `win` may have one of {{moves}}, {{cells}}, {{climbs}} and {{slack}}, and {{route}}"
        );
        require!(
            !self.prefix_of(1).contains(['{', '}']),
            "output.prefix",
            "this has braces that cannot be filled in; `prefix` may have only {{case}}, the number of the case"
        );
        Ok(())
    }

    /// Checks that `win` ends with its only route, and has a separate word before that route.
    fn check_place_of_route(&self) -> Checked {
        if let Some(measure @ (Measure::Climbs | Measure::Slack)) = self.measure {
            refuse!(
                "output.win",
                "a {{route}} is judged by its length, so it does not go with {}; remove one of them",
                measure.word()
            );
        }

        let example = r#"write it as in "{moves}\n{route}""#;
        let before = self
            .win
            .strip_suffix(ROUTE)
            .filter(|before| !before.contains(ROUTE));
        let Some(before) = before else {
            refuse!(
                "output.win",
                "{{route}} must stand once, at the very end; {example}"
            );
        };
        require!(
            !before.trim().is_empty(),
            "output.win",
            "a route may be empty, so {{route}} must come after a word or a number; {example}"
        );
        require!(
            before.ends_with(char::is_whitespace),
            "output.win",
            "{{route}} needs a space or a line break before it; {example}"
        );
        Ok(())
    }
}

impl Problem {
    /// Checks that the number and the route that `win` asks for can be found under the rules.
    pub(super) fn check_question(&self) -> Checked {
        match self.output.measure {
            Some(Measure::Climbs) => self.check_question_of_climbs()?,
            Some(Measure::Slack) => self.check_question_of_slack()?,
            Some(Measure::Moves | Measure::Cells) | None => {}
        }
        if self.output.has_route() {
            self.check_letters_of_route()?;
        }

        if self.output.route == RouteForm::ToBorder {
            let goal = self.settings.goal;
            require!(
                goal == Goal::Edge,
                "output.route",
                r#"a route to the border is for goal edge, not {goal}; remove this, or set goal = "edge" under [rules]"#
            );
            require!(
                self.output.has_route(),
                "output.route",
                "`win` has no {{route}} for this to apply to; add one, or remove this"
            );
        }
        Ok(())
    }

    /// Checks that the search for the fewest climbs supports the rules.
    fn check_question_of_climbs(&self) -> Checked {
        let goal = self.settings.goal;
        let only_walls = "{climbs} is for a maze with nothing but walls";
        require!(
            matches!(goal, Goal::Exit | Goal::Stop),
            "rules.goal",
            "{only_walls} and an exit, and does not go with goal {goal}; change the goal, or ask for {{moves}}"
        );

        // The search finds the number of climbs, so the problem must not give one.
        let unwanted = least_climbs::SUPPORTED.complement() | Features::CLIMBS;
        if let Some(Extra {
            path,
            mut name,
            removal,
        }) = self.find_extra(unwanted)
        {
            if name == "climbs" {
                name = "a given number of climbs".into();
            }
            refuse!(
                "{path}",
                "{only_walls}, and does not go with {name}; {removal}, or ask for {{moves}}"
            );
        }
        Ok(())
    }

    /// Checks that a problem which asks for the slack (how long the hero can wait at the start) has
    /// no limit on moves.
    fn check_question_of_slack(&self) -> Checked {
        if let Some(Extra {
            path,
            name,
            removal,
        }) = self.find_extra(Features::LIMIT)
        {
            refuse!(
                "{path}",
                "{{slack}} does not go with {name}; {removal}, or ask for {{moves}}"
            );
        }
        Ok(())
    }

    /// Checks that every route can be written with only the letters `U`, `D`, `L` and `R`.
    fn check_letters_of_route(&self) -> Checked {
        require!(
            self.settings.goal != Goal::Flood,
            "output.win",
            "a flood has no hero to take a route; remove {{route}}"
        );
        for (unwanted, moves) in [
            (Features::KING, "diagonal steps"),
            (Features::KNIGHT | Features::JUMPS, "a knight's moves"),
            (Features::BLOCKS, "waits"),
        ] {
            if let Some(Extra { name, removal, .. }) = self.find_extra(unwanted) {
                refuse!(
                    "output.win",
                    "a {{route}} has only U, D, L and R, but with {name} it needs {moves}; remove {{route}}, or {removal}"
                );
            }
        }
        Ok(())
    }
}
