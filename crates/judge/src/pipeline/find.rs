//! The first step: finds an input on which the program fails.
//!
//! The inputs always come in the same order: the user's own, the fixed tests (the problem's suite),
//! and then random ones. If all of those pass and the solution is a function, it is also called
//! many times in one process.

use std::time::Duration;

use anyhow::Result;

use super::Judging;
use super::pace::Pace;
use super::series;
use crate::job::{Job, SearchLength};
use crate::problem::{BoardTest, JudgedProblem, without_rejected};
use crate::run::calls::SeriesOutcome;
use crate::run::{Cutoff, Phase, Runner, Tester, Trial, Workarounds};

/// How many inputs a right program gets at least, unless they take too long.
const USUAL_INPUT_COUNT: usize = 1000;
/// How long the usual search lasts at least, even if the fixed tests have used all the time.
const SHORTEST_SEARCH: Duration = Duration::from_secs(1);
/// How much longer the usual search may last in order to reach [`USUAL_INPUT_COUNT`].
const OVERTIME: Duration = Duration::from_millis(1500);

/// How the search for a failure ended.
pub(super) struct SearchOutcome<T> {
    /// The number of inputs tried, up to and including the one that failed.
    pub(super) tried: usize,
    /// Whether the time ran out before all the required tests were tried, though none had failed.
    pub(super) is_cut_short: bool,
    /// The first trial that failed. It was run in a new process, with no other run at the same
    /// time.
    pub(super) failure: Option<Trial<T>>,
}

impl<T> SearchOutcome<T> {
    /// The result of a search that ended before its time ran out.
    fn complete(tried: usize, failure: Option<Trial<T>>) -> Self {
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
pub(super) async fn find_failure<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<SearchOutcome<P::Test>> {
    let mut result = try_known_inputs(judging, tester).await?;
    if result.may_continue() {
        result = try_random_inputs(judging, result.tried, tester).await?;
    }
    if let Some(failure) = &result.failure {
        judging.job.check_for_lack(&failure.run.stderr)?;
    }
    if !result.may_continue() {
        return Ok(result);
    }

    Ok(match series::try_series(judging, tester).await? {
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
    let (name, _input) = job.own_inputs.get(number - 1)?;
    Some(name)
}

/// Whether every input must be one small board, so that the user's own inputs are skipped. This is
/// so for a program with debug output, because only the answer to such an input can be picked out
/// of that output.
fn needs_small_boards(workarounds: &Workarounds) -> bool {
    workarounds.answer_at.is_some()
}

/// Tries the user's own inputs, and then the fixed tests.
async fn try_known_inputs<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<SearchOutcome<P::Test>> {
    let Judging {
        job,
        problem,
        tests,
        ..
    } = *judging;
    let only_small = needs_small_boards(tester.workarounds());
    let own = if only_small {
        &[]
    } else {
        &judging.own_inputs[..]
    };
    let fixed: Vec<&Vec<P::Board>> = tests
        .iter()
        .filter(|test| !only_small || test.small_board().is_some())
        .map(|test| &test.boards)
        .collect();
    tester.enter_phase(Phase::Testing(job.own_inputs.len() + fixed.len()));

    let inputs: Vec<&Vec<P::Board>> = own.iter().chain(fixed).collect();
    let solved = inputs.iter().map(|boards| problem.test(boards));
    let scan = tester
        .first_failure(solved, Cutoff::at(job.timeout))
        .await?;
    if scan.found.is_some() {
        return Ok(SearchOutcome::complete(scan.tried, scan.found));
    }

    // A run in a reused runtime does not measure time and memory properly.
    if let Some(failure) = tester.rerun_slowest_cold().await? {
        let is_its_input = |boards: &&Vec<P::Board>| **boards == failure.test.boards();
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
async fn try_random_inputs<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    already_tried: usize,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<SearchOutcome<P::Test>> {
    tester.enter_phase(Phase::Searching);
    let runner = tester.runner();
    let only_small = needs_small_boards(tester.workarounds());
    let problem = judging.problem;
    let is_cancelled = || runner.is_cancelled();
    let inputs = problem.random_inputs(judging.job.seed, only_small, &is_cancelled);
    let mut solved = without_rejected(inputs.map(|boards| problem.test(&boards)));
    let limits = SearchLimits::new(judging, tester);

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
    fn new<P: JudgedProblem>(
        judging: &Judging<'_, P>,
        tester: &Tester<'_, impl Runner, P::Test>,
    ) -> Self {
        let job = judging.job;
        let now = tester.elapsed();
        let exactly = |required_inputs| Self {
            required_inputs,
            required_until: Cutoff::at(job.timeout),
            extra_until: Cutoff::at(now),
        };

        match job.search {
            SearchLength::Inputs(count) => exactly(count),
            // All students' programs must get the same inputs, however fast they are.
            // A reference would have to answer the random ones in the first student's time, so
            // with a reference they get only the fixed tests.
            SearchLength::Usual if job.is_graded && judging.problem.has_reference() => exactly(0),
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
