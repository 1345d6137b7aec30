//! Checks that the fields in the file of a grid problem agree with each other.
//!
//! All other code relies on these checks. Each error points at a field, and suggests a change.

use super::layout::{COUNT_WORD, PLACE_WORDS, SIZE_WORDS};
use super::output::ANSWER;
use super::{GridCells, GridError, GridProblem, ParameterKind};
use crate::problem::consistency::{
    Checked, MAX_JUDGED_CELLS, check_first_index, check_no_word_twice, refuse, require,
};
use crate::problem::{Cases, Cells};

/// The most points or rectangles that a judged problem may demand of every case.
const MOST_LISTED: usize = 10_000;

impl GridProblem {
    /// Runs all the checks, and returns the first conflict.
    pub(super) fn check_consistency(&self) -> Checked {
        self.check_name()?;
        self.check_header()?;
        self.check_size_in_header()?;
        self.check_cells()?;
        self.check_listed_cells()?;
        self.check_parameters()?;
        self.check_question()?;
        self.check_output()?;
        if let Some(function) = &self.function {
            function.check_names(self.input.header().len())?;
        }
        self.check_limits()?;
        self.check_tests()
    }

    fn check_header(&self) -> Checked {
        let input = &self.input;
        require!(
            input.header().all(|words| !words.is_empty()),
            "input.header",
            "an empty line in the header; remove it"
        );
        let words: Vec<&str> = input.words().collect();
        check_no_word_twice(&words)?;
        for (row, col) in [("rows", "cols")].into_iter().chain(PLACE_WORDS) {
            require!(
                input.has(row) == input.has(col),
                "input.header",
                "the header has only one of `{row}` and `{col}`; add the other"
            );
        }
        check_first_index(input.first_index)
    }

    /// Checks that the header gives the size wherever a reader needs it, and never for a function.
    fn check_size_in_header(&self) -> Checked {
        let input = &self.input;
        require!(
            input.has("floors") || self.promises.floors.is_none(),
            "promises.floors",
            "the header has no `floors`; add it there, or remove these bounds"
        );
        require!(
            input.has("floors") || !input.blank_after_floor,
            "input.blank_after_floor",
            "the header has no `floors`; add it there, or remove this field"
        );
        if self.function.is_some() {
            require!(
                !input.words().any(|word| SIZE_WORDS.contains(&word)),
                "input.header",
                "talchul cannot pass a size as an argument; remove it from `header` and from `arguments`, and let the function take the size of its list"
            );
            require!(
                !input.has_cases(),
                "input.cases",
                "a function gets one grid; remove `cases`"
            );
            return Ok(());
        }

        require!(
            !(input.has("side") && input.has("rows")),
            "input.header",
            "the size stands twice; keep either `side`, or `rows` and `cols`"
        );
        let is_only_rows =
            input.header().len() == 0 && !input.has_cases() && input.cells().rows() != Cells::None;
        require!(
            input.has("side") || input.has("rows") || is_only_rows,
            "input.header",
            "the header needs the size of the grid; add `rows cols`, or `side` for a square"
        );

        let first_line = input.header().next().unwrap_or_default();
        let begins_with_size = first_line.iter().any(|word| SIZE_WORDS.contains(word));
        require!(
            input.cases != Cases::UntilZeros || begins_with_size,
            "input.header",
            "a case could begin with zeros, which end the input; put the size on the first line"
        );
        Ok(())
    }

    /// Checks that the form of the rows suits the kind of solution, and suits every value.
    fn check_cells(&self) -> Checked {
        let cells = self.input.cells().rows();
        let is_argument = matches!(cells, Cells::Numbers | Cells::Strings | Cells::Characters);
        if self.function.is_some() {
            require!(
                is_argument,
                "input.cells",
                "this is for a problem without a [function]; choose numbers, strings or characters"
            );
        } else {
            require!(
                !is_argument,
                "input.cells",
                "this is for a problem with a [function]; choose packed, spaced, points or rectangles"
            );
        }

        let wider_form = if is_argument { "numbers" } else { "spaced" };
        let has_no_spaces = matches!(cells, Cells::Packed | Cells::Strings | Cells::Characters);
        require!(
            !has_no_spaces || self.values.are_single_characters(),
            "input.cells",
            r#"a cell can take more than one character; set cells = "{wider_form}" under [input]"#
        );
        require!(
            cells != Cells::Numbers || self.values.are_numbers(),
            "input.cells",
            r#"the symbols are not all numbers; set cells = "strings" or "characters" under [input]"#
        );
        Ok(())
    }

    /// Checks the fields that go with a list of points or rectangles.
    fn check_listed_cells(&self) -> Checked {
        let input = &self.input;
        if !input.cells().is_listed() {
            require!(
                self.promises.count.is_none(),
                "promises.count",
                r#"these bounds are for cells = "points" or "rectangles"; for a parameter, write them in `parameters`"#
            );
            return Ok(());
        }

        require!(
            input.has(COUNT_WORD),
            "input.header",
            "the header must say how many lines follow; add `{COUNT_WORD}` to it"
        );
        require!(
            !input.has("floors"),
            "input.header",
            "points and rectangles have no floor; remove `floors`"
        );
        require!(
            self.values.background() != self.values.foreground(),
            "grid",
            r#"listed cells need a second symbol; write two, as in symbols = ["0", "1"]"#
        );
        Ok(())
    }

    fn check_parameters(&self) -> Checked {
        let is_number = |name: &str| {
            let mut parameters = self.parameters.iter();
            parameters.any(|own| own.name == name && matches!(own.kind, ParameterKind::Number(_)))
        };
        for name in self.promises.parameters.keys() {
            require!(
                is_number(name),
                "promises.parameters",
                "`{name}` is not a parameter in the header; add it to `header` under [input], or remove its bounds"
            );
        }
        for name in &self.promises.ascending {
            require!(
                is_number(name),
                "promises.ascending",
                "`{name}` is not a parameter; list only names from `parameters`"
            );
        }
        require!(
            !self.promises.distinct_ends
                || (self.input.has("start_row") && self.input.has("exit_row")),
            "promises.distinct_ends",
            "the header does not give both a start and an exit; remove this promise"
        );
        Ok(())
    }

    /// Checks that the question gets the values and the parameters that it needs.
    fn check_question(&self) -> Checked {
        let Some(question) = self.question else {
            for (field, bounds) in [
                ("answer", self.promises.answer),
                ("tested_answer", self.promises.tested_answer),
            ] {
                require!(
                    bounds.is_none(),
                    "promises.{field}",
                    "without a `question`, talchul cannot check this; remove it, and let the reference exit with code 43"
                );
            }
            return Ok(());
        };

        let name = question.name;
        let own = self.values.interval();
        require!(
            question.values.contains(&own.least) && question.values.contains(&own.most),
            "grid.question",
            "`{name}` is about the values {} to {}, but the cells have {own}; change the symbols, or remove `question` and use --reference",
            question.values.start(),
            question.values.end()
        );
        for parameter in question.parameters {
            require!(
                self.parameters.iter().any(|own| own.name == *parameter),
                "grid.question",
                "`{name}` needs the parameter `{parameter}`; add it to `header` under [input]"
            );
        }
        Ok(())
    }

    fn check_output(&self) -> Checked {
        let output = &self.output;
        require!(
            output.answer.contains(ANSWER),
            "output.answer",
            "the answer itself is missing; write {ANSWER} where it stands"
        );
        require!(
            !output.none.trim().is_empty(),
            "output.none",
            "the text is empty; write one"
        );
        require!(
            !output.prefix_of(1).contains(['{', '}']),
            "output.prefix",
            "this has braces that cannot be filled in; `prefix` may have only {{case}}, the number of the case"
        );
        require!(
            self.function.is_none() || (output.prefix.is_empty() && output.answer == ANSWER),
            "output",
            "a function returns its value and prints nothing; remove `prefix` and `answer`"
        );
        Ok(())
    }

    fn check_tests(&self) -> Checked {
        for (number, test) in (1..).zip(&self.tests) {
            let cause = match self.read_test(test) {
                Ok(_) => continue,
                Err(GridError::Invalid(error)) => error.message().to_owned(),
                Err(error) => error.to_string(),
            };
            refuse!(
                "tests",
                "test {number} is not an input of this problem, since {cause}; mend it or remove it"
            );
        }
        Ok(())
    }

    /// Checks that the judge can make tests, if the problem can be judged.
    fn check_limits(&self) -> Checked {
        let Some(limits) = self.limits else {
            return Ok(());
        };
        limits.check()?;

        let promises = &self.promises;
        let has_rectangles = self.input.cells() == GridCells::Rectangles;
        for (name, is_needed, bounds) in [
            ("rows", true, promises.rows),
            ("cols", true, promises.cols),
            ("floors", self.input.has("floors"), promises.floors),
            (COUNT_WORD, has_rectangles, promises.count),
        ] {
            require!(
                !is_needed || bounds.is_some(),
                "promises",
                "the judge must know the least and the most `{name}`; write {name} = [1, 50] under [promises]"
            );
        }
        require!(
            promises
                .count
                .is_none_or(|count| count.least <= MOST_LISTED),
            "promises.count",
            "the judge cannot make tests that need more than {MOST_LISTED} lines; lower the least `count`"
        );
        require!(
            self.floor_bounds().most > 0,
            "promises.floors",
            "a grid has at least one floor; raise `floors`"
        );
        self.size_bounds().check_for_judge()?;

        let largest = self.largest_size();
        let most_cells = self.most_cells().min(MAX_JUDGED_CELLS);
        require!(
            largest.area() <= most_cells,
            "promises.rows",
            "the judge makes grids of at most {most_cells} cells for this problem, but these may be {largest}; lower the sizes"
        );

        let least_counts = self.counts.iter().map(|(_, bounds)| bounds.least);
        let needed = least_counts.fold(0, usize::saturating_add);
        require!(
            needed <= largest.area(),
            "grid.counts",
            "these need {needed} cells, but the largest grid is {largest}; lower them"
        );
        Ok(())
    }
}
