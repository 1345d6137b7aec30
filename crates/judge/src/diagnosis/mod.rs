//! The third step of a judging: looks for the cause of a failure.
//!
//! Each kind of diagnosis is one file in `kinds`, with one function of this signature:
//!
//! ```text
//! async fn diagnose(inquiry: &Inquiry, known: &Evidence, tester: &mut Tester) -> Result<Vec<Clue>>
//! ```
//!
//! The [`Inquiry`] holds the job and its tests, and the [`Tester`] runs the program. The function
//! reads the evidence so far, decides whether it applies, runs the program if it needs to, and
//! returns the [`Clue`]s that it found. Only [`Evidence::add`] changes the evidence. To add a kind,
//! write its file, and list it in [`diagnose`]. A kind that suits only one kind of problem is listed
//! in `escapes.rs` or `grids.rs`, which implement [`Diagnosable`].
//!
//! The other files here hold the types of the results, and code that several kinds share.

mod distance_table;
mod escapes;
mod evidence;
mod grids;
mod growth;
mod kinds;
mod mutants;
mod pattern;
mod rate;
mod source_line;
mod wrong_table;

use anyhow::Result;

use crate::problem::{FixedTest, JudgedProblem};
use crate::run::{Phase, Runner, Tester, Trial};
pub(crate) use distance_table::{DistanceTable, TableEntry, TableMethod};
use evidence::Clue;
pub(crate) use evidence::{Evidence, Explanation, Inquiry, Share};
use growth::Ladder;
pub(crate) use growth::{Growth, measure_growth};
use kinds::{
    answer_pattern, crash_line, debug_output, growth_rate, large_arrays, missing_file,
    non_square_boards, output_form, sanitizer, spaced_cells, state_between_cases, survey,
    termination, threshold,
};
pub(crate) use mutants::NamedMistakes;
pub(crate) use pattern::{Pattern, PatternKind};
pub(crate) use rate::Rate;
pub(crate) use source_line::SourceLine;
pub(crate) use wrong_table::WrongTable;

/// What the diagnosis needs from a problem, beyond the judge's own interface to it.
pub(crate) trait Diagnosable: JudgedProblem {
    /// Runs the problem's own kinds of diagnosis for a program that exceeds a limit.
    async fn explain_slowness(
        inquiry: &Inquiry<'_, Self>,
        known: &mut Evidence<Self::Test>,
        tester: &mut Tester<'_, impl Runner, Self::Test>,
    ) -> Result<()>;

    /// Runs the problem's own kinds of diagnosis for a wrong answer, once there is a survey.
    async fn explain_wrong_answer(
        inquiry: &Inquiry<'_, Self>,
        known: &mut Evidence<Self::Test>,
        tester: &mut Tester<'_, impl Runner, Self::Test>,
    ) -> Result<()>;

    /// The text before the first answer, such as `Case #1: `. It may be empty.
    fn first_prefix(self) -> String;

    /// Whether `printed` has more in it than any answer to `test` can have, right or wrong.
    fn is_more_than_an_answer(
        inquiry: &Inquiry<'_, Self>,
        test: &Self::Test,
        printed: &[u8],
    ) -> bool;

    /// Whether the answer should include a route, and the part before the route is right.
    fn only_route_is_wrong(test: &Self::Test, printed: &[u8]) -> bool;

    /// Whether an input is one board, whose rows are digits with nothing between them.
    fn has_one_board_of_packed_digits(self) -> bool;

    /// A test of `board` whose input has a space between each two cells of a row.
    fn spaced_test(self, board: &Self::Board) -> Result<Self::Test>;

    /// Whether a right solution is known to visit each position only a few times.
    fn needs_one_search(self) -> bool;

    /// The boards on which to measure how the time grows, for a program that is slow on `slow`.
    /// There are none if it is unknown how the time should grow.
    fn ladder(self, slow: &Self::Test, tests: &[FixedTest<Self::Board>]) -> Option<Ladder<Self>>;
}

/// Tries each kind of diagnosis in turn, and returns all that they found.
pub(crate) async fn diagnose<P: Diagnosable>(
    inquiry: &Inquiry<'_, P>,
    failure: Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Evidence<P::Test>> {
    tester.enter_phase(Phase::Explaining);
    let mut known = Evidence::about(failure);

    // What the failing run itself shows.
    known.add(missing_file::diagnose(inquiry, &known, tester).await?);
    known.add(termination::diagnose(inquiry, &known, tester).await?);
    known.add(output_form::diagnose(inquiry, &known, tester).await?);
    known.add(debug_output::diagnose(inquiry, &known, tester).await?);
    if known.hides_other_faults() {
        return Ok(known);
    }

    // Why the program exceeds a limit.
    known.add(large_arrays::diagnose(inquiry, &known, tester).await?);
    P::explain_slowness(inquiry, &mut known, tester).await?;
    known.add(growth_rate::diagnose(inquiry, &known, tester).await?);

    // Why the program is wrong or crashes.
    known.add(spaced_cells::diagnose(inquiry, &known, tester).await?);
    known.add(survey::diagnose(inquiry, &known, tester).await?);
    known.add(answer_pattern::diagnose(inquiry, &known, tester).await?);
    known.add(threshold::diagnose(inquiry, &known, tester).await?);
    P::explain_wrong_answer(inquiry, &mut known, tester).await?;
    known.add(crash_line::diagnose(inquiry, &known, tester).await?);
    if known.has_certain_mistake() {
        return Ok(known);
    }

    // Weaker clues, for a failure that still has no certain cause.
    known.add(state_between_cases::diagnose(inquiry, &known, tester).await?);
    known.add(non_square_boards::diagnose(inquiry, &known, tester).await?);
    known.add(sanitizer::diagnose(inquiry, &known, tester).await?);
    Ok(known)
}
