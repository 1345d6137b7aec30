//! Reads the cases of an input.
//!
//! The reader is as tolerant as the one for levels, and shares its code for what surrounds the
//! input, such as a title or a code fence. A strict reading also checks each case against the
//! promises, writes the cases back, and compares the two texts.

use super::header::GridHeader;
use super::{GridCells, GridProblem};
use crate::base::budget::Meter;
use crate::grid::{Case, Grid, Question};
use crate::level::text::preamble::{self, OpeningNumbers};
use crate::level::text::{Notes, Read, Span, Symbols, bare, counted, row};
use crate::problem::breach::BREACH_SUGGESTION;
use crate::problem::strict::{check_layout, check_nothing_follows, check_number_of_cases};
use crate::problem::{Bounds, Cases, ReadFailure};

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// Reads all the cases of `text`. Whatever is skipped, such as a title, is added to `notes`.
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem, or if the budget of `meter` runs out.
    pub fn read_cases(
        &self,
        text: &str,
        is_strict: bool,
        meter: &mut Meter<'_>,
        notes: &mut Notes,
    ) -> Result<Vec<Case>, ReadFailure> {
        let mut rest = self.skip_preamble(text, notes)?;
        let opening = rest.first_line().unwrap_or(rest);
        let count = self.take_number_of_cases(&mut rest)?;

        let mut cases = Vec::new();
        while count != Some(cases.len()) {
            if count.is_none() && take_final_zeros(&mut rest) {
                break;
            }
            let Some(first_line) = rest.first_line() else {
                let found = cases.len();
                let message = format!("the count promises more cases than the {found} here");
                let suggestion = format!("add the missing ones, or write `{found}`");
                return Err(opening.fault(message, suggestion).into());
            };

            let case = self.take_case(&mut rest, cases.len() + 1, meter)?;
            self.check_single_symbols(&case, first_line)?;
            if is_strict {
                self.check_promises(&case, first_line, meter)?;
            }
            cases.push(case);
        }

        self.check_end(rest, cases.len())?;
        if is_strict {
            let most_cases = self.promises.most_cases.map(usize::from);
            check_number_of_cases(cases.len(), most_cases, opening)?;
            self.check_exact_layout(Span::whole(text), &cases)?;
        }
        Ok(cases)
    }
}

impl GridProblem {
    /// The most cells that a grid may have, even in a tolerant reading.
    pub(super) fn most_cells(&self) -> usize {
        self.question
            .map_or(Question::MOST_CELLS, |question| question.most_cells)
    }

    /// Returns the input itself, without any title, label or code fence around it.
    fn skip_preamble<'a>(&self, text: &'a str, notes: &mut Notes) -> Read<Span<'a>> {
        let legend = self.values.legend();
        let symbols = Symbols::Fixed(&legend);
        let body = preamble::strip_to_board(text, symbols, OpeningNumbers::Any, notes)?;
        if let Some(function) = &self.function {
            function.drop_note_on_first_argument(text, notes);
        }
        Ok(body.text.trim_start())
    }

    /// Returns the number of cases, or `None` if a line of zeros ends the input.
    fn take_number_of_cases(&self, rest: &mut Span<'_>) -> Read<Option<usize>> {
        match self.input.cases {
            Cases::One => Ok(Some(1)),
            Cases::UntilZeros => Ok(None),
            Cases::Count => {
                let line = rest.first_line().unwrap_or(*rest);
                let Some([count]) = row::numbers(line) else {
                    let suggestion = format!("an input of {self} begins with a line that gives it");
                    return Err(line.fault("expected the number of cases", suggestion));
                };
                *rest = rest.after(line);
                Ok(Some(count))
            }
        }
    }

    /// Reads case `number` from the start of `rest`, and moves `rest` past it.
    fn take_case(
        &self,
        rest: &mut Span<'_>,
        number: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Case, ReadFailure> {
        let first_line = rest.first_line().unwrap_or(*rest);
        let gave_up = |shortage| ReadFailure::gave_up(first_line, shortage);

        let mut header = GridHeader::default();
        if self.function.is_none() {
            header = self.take_header(rest, number)?;
        }
        let size = self.size_in(&header)?;

        let mut listed = Vec::new();
        let mut grid = match (self.input.cells(), size) {
            (GridCells::None | GridCells::Points | GridCells::Rectangles, Some(size)) => {
                listed = self.take_listed(rest, &header, size)?;
                Grid::new(size, vec![self.values.background(); size.area()])
            }
            _ => self.take_rows(rest, &header, size)?,
        };
        meter.charge(size_of_val(grid.values())).map_err(gave_up)?;
        meter.work(grid.area()).map_err(gave_up)?;
        for rectangle in &listed {
            let area = rectangle.rows.len() * rectangle.cols.len();
            meter.work(area).map_err(gave_up)?;
            rectangle.paint(&mut grid, self.values.foreground());
        }

        if let Some(function) = &self.function {
            header = self.take_arguments(function, rest)?;
        }
        Ok(Case {
            parameters: self.parameters_in(&header, grid.size())?,
            grid,
            listed,
        })
    }

    /// Checks the symbols that must appear exactly once, such as a start. A grid that breaks any
    /// other promise still has an answer, but here it would be unclear which cell is meant.
    fn check_single_symbols(&self, case: &Case, first_line: Span<'_>) -> Read<()> {
        for &(value, bounds) in &self.counts {
            let found = case.grid.cells_with(value).count();
            if bounds == Bounds::exactly(1) && found != 1 {
                let symbol = self.values.text_of(value);
                let message = format!("the grid has `{symbol}` in {}", counted(found, "cell"));
                return Err(first_line.fault(message, "the problem needs it in exactly one cell"));
            }
        }
        Ok(())
    }

    fn check_promises(
        &self,
        case: &Case,
        first_line: Span<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), ReadFailure> {
        match self.breach(case, meter) {
            Ok(None) => Ok(()),
            Ok(Some(message)) => Err(first_line.fault(message, BREACH_SUGGESTION).into()),
            Err(shortage) => Err(ReadFailure::gave_up(first_line, shortage)),
        }
    }

    /// Checks that nothing follows the last of `count` cases.
    fn check_end(&self, rest: Span<'_>, count: usize) -> Read<()> {
        let Some(line) = rest.first_line() else {
            return Ok(());
        };
        let reason = match self.input.cases {
            Cases::One => "the input has one grid".into(),
            Cases::Count => format!("the count says {}", counted(count, "case")),
            Cases::UntilZeros => "the line of zeros ends the input".into(),
        };
        let suggestion = bare::suggestion_for_extra_text(line, &reason);
        Err(line.fault("text after the last grid", suggestion))
    }

    /// Checks that `text` is exactly what the judge would write for its `cases`.
    fn check_exact_layout(&self, text: Span<'_>, cases: &[Case]) -> Read<()> {
        let clean = self.write(cases);
        if let Some(function) = &self.function
            && function.are_same_arguments(text.text, &clean)
        {
            return Ok(());
        }
        let end = check_layout(text, &clean)?;
        check_nothing_follows(text.slice(end..))
    }
}

/// Whether the list of cases ends here: at a line of zeros, which is then skipped, or at the end of
/// the text.
fn take_final_zeros(rest: &mut Span<'_>) -> bool {
    let Some(line) = rest.first_line() else {
        return true;
    };
    let is_all_zeros = row::words(line).all(|(_, number)| number == Some(0));
    if is_all_zeros {
        *rest = rest.after(line);
    }
    is_all_zeros
}
