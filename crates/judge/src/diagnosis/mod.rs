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
//! write its file, and list it in [`diagnose`].
//!
//! The other files here hold the types of the results, and code that several kinds share.

mod distance_table;
mod evidence;
mod growth;
mod kinds;
mod mutants;
mod pattern;
mod rate;
mod source_line;

use anyhow::Result;

use crate::levels::Test;
use crate::run::{Phase, Runner, Tester, Trial};
pub(crate) use distance_table::{DistanceTable, TableEntry, TableMethod};
use evidence::Clue;
pub(crate) use evidence::{Evidence, Explanation, Inquiry, Share};
pub(crate) use growth::{Growth, measure_growth};
use kinds::{
    answer_pattern, crash_line, debug_output, distances, growth_rate, known_mistake, large_arrays,
    many_sources, missing_file, non_square_boards, output_form, sanitizer, search_per_wall,
    spaced_cells, state_between_cases, survey, suspects, termination, threshold,
};
pub(crate) use mutants::NamedMistakes;
pub(crate) use pattern::{Pattern, PatternKind};
pub(crate) use rate::Rate;
pub(crate) use source_line::SourceLine;

/// Tries each kind of diagnosis in turn, and returns all that they found.
pub(crate) async fn diagnose(
    inquiry: &Inquiry<'_>,
    failure: Trial<Test>,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Evidence> {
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
    known.add(search_per_wall::diagnose(inquiry, &known, tester).await?);
    known.add(large_arrays::diagnose(inquiry, &known, tester).await?);
    known.add(many_sources::diagnose(inquiry, &known, tester).await?);
    known.add(growth_rate::diagnose(inquiry, &known, tester).await?);

    // Why the program is wrong or crashes.
    known.add(spaced_cells::diagnose(inquiry, &known, tester).await?);
    known.add(survey::diagnose(inquiry, &known, tester).await?);
    known.add(answer_pattern::diagnose(inquiry, &known, tester).await?);
    known.add(threshold::diagnose(inquiry, &known, tester).await?);
    known.add(known_mistake::diagnose(inquiry, &known, tester).await?);
    known.add(suspects::diagnose(inquiry, &known, tester).await?);
    known.add(distances::diagnose(inquiry, &known, tester).await?);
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
