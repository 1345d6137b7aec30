//! The checks of `[output]`: that its templates can be filled in, and that the rules can answer
//! what they ask.

use super::conflict::{Checked, refuse, require};
use super::rules::Addition;
use crate::level::{Features, Goal};
use crate::problem::answer::ROUTE;
use crate::problem::{Measure, Output, Problem, RouteForm};
use crate::solve::least_climbs;

impl Output {
    pub(super) fn check(&self) -> Checked {
        self.check_blanks()?;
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
        let asks_slack = self.measure == Some(Measure::Slack);
        require!(
            !asks_slack || self.endless.is_some(),
            "output.win",
            r#"{{slack}} needs an answer for a hero who can wait for ever; add one, as in endless = "1000000000""#
        );
        require!(
            asks_slack || self.endless.is_none(),
            "output.endless",
            "`endless` is only for {{slack}}, which `win` does not have; remove it"
        );
        if self.has_route() {
            self.check_place_of_route()?;
        }
        Ok(())
    }

    fn check_blanks(&self) -> Checked {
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
        let rest = self.spell_win(0, &[]);
        let mut blanks = rest.match_indices('{').filter_map(|(start, _)| {
            let end = start + rest[start..].find('}')?;
            Measure::of_word(&rest[start..=end])
        });
        if let Some((first, second)) = self.measure.zip(blanks.next()) {
            refuse!(
                "output.win",
                "an answer has one number, but this has {} and {}; remove one",
                first.word(),
                second.word()
            );
        }
        require!(
            !rest.contains(['{', '}']),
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
    /// Checks that the rules have the number and the route that `win` asks for.
    pub(super) fn check_question(&self) -> Checked {
        let goal = self.settings.goal;
        if self.output.measure == Some(Measure::Climbs) {
            let unwanted = least_climbs::SUPPORTED.complement() | Features::CLIMBS;
            let only_walls = "{climbs} is for a maze with nothing but walls";
            require!(
                matches!(goal, Goal::Exit | Goal::Stop),
                "rules.goal",
                "{only_walls} and an exit, and does not go with goal {goal}; change the goal, or ask for {{moves}}"
            );
            if let Some(Addition {
                path,
                name,
                removal,
            }) = self.addition(unwanted)
            {
                let name = if name == "climbs" {
                    "a given number of climbs"
                } else {
                    &name
                };
                refuse!(
                    "{path}",
                    "{only_walls}, and does not go with {name}; {removal}, or ask for {{moves}}"
                );
            }
        }
        if self.output.measure == Some(Measure::Slack)
            && let Some(Addition {
                path,
                name,
                removal,
            }) = self.addition(Features::LIMIT)
        {
            refuse!(
                "{path}",
                "{{slack}} does not go with {name}; {removal}, or ask for {{moves}}"
            );
        }
        if self.output.has_route() {
            self.check_letters_of_route()?;
        }
        if self.output.route == RouteForm::ToBorder {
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
            if let Some(Addition { name, removal, .. }) = self.addition(unwanted) {
                refuse!(
                    "output.win",
                    "a {{route}} has only U, D, L and R, but with {name} it needs {moves}; remove {{route}}, or {removal}"
                );
            }
        }
        Ok(())
    }
}
