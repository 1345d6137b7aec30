//! Looks for a threshold: a value of some quantity below which every input passes, and at or above
//! which nearly every input fails. An array or an integer type that is too small behaves like that.
//!
//! The threshold is taken from all runs so far, including those made for shrinking, whose inputs
//! lie close to the threshold. The share of failures above the threshold is taken only from the
//! survey (the runs made by `survey.rs`), because those inputs were not chosen to fail.

use anyhow::Result;
use talchul_core::problem::Field;

use crate::diagnosis::{Clue, Evidence, Inquiry, Pattern, PatternKind, Share};
use crate::levels::Quantity;
use crate::problem::JudgedProblem;
use crate::run::{Checkable, RunHistory, Runner, Tester, Trial};

/// The fewest inputs that must have passed below a threshold.
const MIN_PASSES_BELOW: usize = 40;
/// The fewest surveyed inputs that must have failed above it, as a number and as a percentage.
const MIN_FAILURES_ABOVE: usize = 3;
const MIN_PERCENT_ABOVE: usize = 75;
/// The lowest threshold that is reported for a size. Almost no fault appears on a tiny board, so a
/// lower threshold would mean nothing.
const MIN_SIZE_THRESHOLD: usize = 8;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    _inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let Some(survey) = &known.survey else {
        return Ok(Vec::new());
    };
    let best = (0..Quantity::ALL.len())
        .filter_map(|index| Threshold::find(index, survey, tester.history()))
        .min_by_key(Threshold::weakness);
    let Some(threshold) = best else {
        return Ok(Vec::new());
    };

    Ok(vec![Clue::Pattern(Pattern {
        kind: PatternKind::Threshold {
            quantity: threshold.quantity,
            lowest_failing: threshold.lowest_failing,
            passes_below: threshold.passes_below,
        },
        share: threshold.failures_above,
    })])
}

struct Threshold {
    quantity: Quantity,
    /// The lowest value of the quantity in any input that failed.
    lowest_failing: usize,
    /// The highest value below that in any input.
    highest_passing: usize,
    /// The number of inputs below `lowest_failing`. All of them passed.
    passes_below: usize,
    /// The share of failures among the surveyed inputs at or above `lowest_failing`.
    failures_above: Share,
}

impl Threshold {
    /// The threshold of the quantity with this `index` in [`Quantity::ALL`], if it has a clear one.
    fn find<T: Checkable>(
        index: usize,
        survey: &[Trial<T>],
        history: &RunHistory<T>,
    ) -> Option<Self> {
        let quantity = Quantity::ALL[index];
        let lowest_failing = history
            .summaries()
            .filter(|summary| summary.fails)
            .map(|summary| summary.quantities[index])
            .min()?;
        if is_a_size(quantity) && lowest_failing < MIN_SIZE_THRESHOLD {
            return None;
        }

        let values_below: Vec<usize> = history
            .summaries()
            .map(|summary| summary.quantities[index])
            .filter(|&value| value < lowest_failing)
            .collect();
        let above = survey.iter().filter(|trial| {
            !trial.verdict.is_resource_limit() && trial.test.quantities()[index] >= lowest_failing
        });
        let failures_above = Share::among(above, Trial::fails);

        let is_clear = values_below.len() >= MIN_PASSES_BELOW
            && failures_above.count >= MIN_FAILURES_ABOVE
            && failures_above.is_at_least_percent(MIN_PERCENT_ABOVE);
        if !is_clear {
            return None;
        }
        Some(Self {
            quantity,
            lowest_failing,
            highest_passing: *values_below.iter().max()?,
            passes_below: values_below.len(),
            failures_above,
        })
    }

    /// A sort key that is lowest for the most convincing threshold.
    ///
    /// A threshold that is known exactly beats one that lies somewhere in a gap. In a tie, the
    /// threshold with the smaller share of passes above it wins. That share is rounded down to a
    /// multiple of 5%.
    fn weakness(&self) -> (bool, usize) {
        let lies_in_a_gap = self.lowest_failing - self.highest_passing > 1;
        let passes_above = self.failures_above.of - self.failures_above.count;
        (lies_in_a_gap, passes_above * 20 / self.failures_above.of)
    }
}

fn is_a_size(quantity: Quantity) -> bool {
    matches!(
        quantity,
        Quantity::Answer | Quantity::Area | Quantity::Header(Field::Rows | Field::Cols)
    )
}
