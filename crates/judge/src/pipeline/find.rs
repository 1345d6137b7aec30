//! The first step: finds an input on which the program fails.
//!
//! The inputs always come in the same order: the user's own, the fixed tests (the problem's suite),
//! and then random ones. If all of those pass and the solution is a function, it is also called
//! many times in one process.

use std::time::Duration;

use anyhow::Result;
use talchul_core::level::Board;

use super::pace::Pace;
use super::series;
use crate::job::{Job, SearchLength};
use crate::levels::Test;
use crate::run::calls::SeriesOutcome;
use crate::run::{Cutoff, Phase, Runner, Tester, Trial, Workarounds};
use crate::suite::{FixedTest, random_inputs};

/// How many inputs a right program gets at least, unless they take too long.
const USUAL_INPUT_COUNT: usize = 1000;
/// How long the usual search lasts at least, even if the fixed tests have used all the time.
const SHORTEST_SEARCH: Duration = Duration::from_secs(1);
/// How much longer the usual search may last in order to reach [`USUAL_INPUT_COUNT`].
const OVERTIME: Duration = Duration::from_millis(1500);

/// How the search for a failure ended.
pub(super) struct SearchOutcome {
    /// The number of inputs tried, up to and including the one that failed.
    pub(super) tried: usize,
    /// Whether the time ran out before all the required tests were tried, though none had failed.
    pub(super) is_cut_short: bool,
    /// The first trial that failed. It was run in a new process, with no other run at the same
    /// time.
    pub(super) failure: Option<Trial<Test>>,
}

impl SearchOutcome {
    /// The result of a search that ended before its time ran out.
    fn complete(tried: usize, failure: Option<Trial<Test>>) -> Self {
        Self {
            tried,
            is_cut_short: false,
            failure,
        }
    }

    fn cut_short(tried: usize) -> Self {
        Self {
            tried,
            is_cut_short: true,
            failure: None,
        }
    }

    /// Whether every input so far has passed, and there is time for more.
    fn may_continue(&self) -> bool {
        self.failure.is_none() && !self.is_cut_short
    }
}

/// Tries inputs until one fails, or until there has been enough testing.
pub(super) async fn find_failure(
    job: &Job,
    tests: &[FixedTest],
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<SearchOutcome> {
    let mut result = try_known_inputs(job, tests, tester).await?;
    if result.may_continue() {
        result = try_random_inputs(job, result.tried, tester).await?;
    }
    if let Some(failure) = &result.failure {
        job.check_for_lack(&failure.run.stderr)?;
    }
    if !result.may_continue() {
        return Ok(result);
    }

    Ok(match series::try_series(job, tests, tester).await? {
        SeriesOutcome::Passed => result,
        SeriesOutcome::CutShort => SearchOutcome::cut_short(result.tried),
        SeriesOutcome::Failed(trial) => SearchOutcome::complete(result.tried + 1, Some(*trial)),
    })
}

/// The name of the input with this `number`, counted from 1, if it is one of the user's own.
pub(super) fn own_input_name<'a>(
    job: &'a Job,
    number: usize,
    workarounds: &Workarounds,
) -> Option<&'a str> {
    if needs_small_boards(workarounds) {
        return None;
    }
    let (name, _levels) = job.own_inputs.get(number - 1)?;
    Some(name)
}

/// Whether every input must be one small board, so that the user's own inputs are skipped. This is
/// so for a program with debug output, because only the answer to such an input can be picked out
/// of that output.
fn needs_small_boards(workarounds: &Workarounds) -> bool {
    workarounds.answer_at.is_some()
}

/// Tries the user's own inputs, and then the fixed tests.
async fn try_known_inputs(
    job: &Job,
    tests: &[FixedTest],
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<SearchOutcome> {
    let only_small = needs_small_boards(tester.workarounds());
    let mut own: Vec<Vec<Board>> = Vec::new();
    if !only_small {
        for (_name, levels) in &job.own_inputs {
            own.push(levels.iter().map(Board::of).collect());
        }
    }
    let fixed: Vec<&Vec<Board>> = tests
        .iter()
        .filter(|test| !only_small || test.small_board().is_some())
        .map(|test| &test.boards)
        .collect();
    tester.enter_phase(Phase::Testing(job.own_inputs.len() + fixed.len()));

    let inputs: Vec<&Vec<Board>> = own.iter().chain(fixed).collect();
    let solved = inputs.iter().map(|boards| Test::new(job.problem, boards));
    let scan = tester
        .first_failure(solved, Cutoff::at(job.timeout))
        .await?;
    if scan.found.is_some() {
        return Ok(SearchOutcome::complete(scan.tried, scan.found));
    }

    // A run in a reused runtime does not measure time and memory properly.
    if let Some(failure) = tester.rerun_slowest_cold().await? {
        let is_its_input = |boards: &&Vec<Board>| **boards == failure.test.boards;
        let tried = match inputs.iter().position(is_its_input) {
            Some(index) => index + 1,
            None => scan.tried,
        };
        return Ok(SearchOutcome::complete(tried, Some(failure)));
    }

    if scan.tried < inputs.len() {
        return Ok(SearchOutcome::cut_short(scan.tried));
    }
    Ok(SearchOutcome::complete(scan.tried, None))
}

/// Tries random inputs, after `already_tried` known ones have passed.
async fn try_random_inputs(
    job: &Job,
    already_tried: usize,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<SearchOutcome> {
    tester.enter_phase(Phase::Searching);
    let runner = tester.runner();
    let only_small = needs_small_boards(tester.workarounds());
    let mut solved = random_inputs(job.problem, job.seed, only_small, || runner.is_cancelled())
        .map(|boards| Test::new(job.problem, &boards));
    let limits = SearchLimits::new(job, tester);

    let required = solved
        .by_ref()
        .take(limits.required_inputs.saturating_sub(already_tried));
    let scan = tester
        .first_failure(required, limits.required_until)
        .await?;
    let tried = already_tried + scan.tried;
    if scan.found.is_some() {
        return Ok(SearchOutcome::complete(tried, scan.found));
    }

    let scan = tester.first_failure(solved, limits.extra_until).await?;
    Ok(SearchOutcome::complete(tried + scan.tried, scan.found))
}

/// When the search among random inputs ends.
///
/// It first tries to reach a required number of inputs. If there is time left after that, it
/// continues with extra inputs.
struct SearchLimits {
    /// The required number of inputs, the known ones included.
    required_inputs: usize,
    /// When to stop even if the required number has not been reached.
    required_until: Cutoff,
    /// When to stop trying extra inputs.
    extra_until: Cutoff,
}

impl SearchLimits {
    fn new(job: &Job, tester: &Tester<'_, impl Runner, Test>) -> Self {
        let now = tester.elapsed();
        let exactly = |required_inputs| Self {
            required_inputs,
            required_until: Cutoff::at(job.timeout),
            extra_until: Cutoff::at(now),
        };

        match job.search {
            SearchLength::Inputs(count) => exactly(count),
            // All students' programs must get the same inputs, however fast they are.
            SearchLength::Usual if job.is_graded => exactly(USUAL_INPUT_COUNT),
            SearchLength::Usual => {
                let usual_end = Pace::for_program(job, tester).time_to_pass;
                let cutoff_near =
                    |end: Duration| Cutoff::at(end.min(job.timeout).max(now + SHORTEST_SEARCH));
                Self {
                    required_inputs: USUAL_INPUT_COUNT,
                    required_until: cutoff_near(usual_end + OVERTIME),
                    extra_until: cutoff_near(usual_end),
                }
            }
            SearchLength::Time(length) => {
                let end = Cutoff::at(now.saturating_add(length));
                Self {
                    required_inputs: USUAL_INPUT_COUNT,
                    required_until: end,
                    extra_until: end,
                }
            }
        }
    }
}
