//! Looks for a fault in the form of the output, such as a misspelled word or a missing prefix.

use anyhow::Result;
use talchul_report::text::is_invisible;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::levels::{Test, tokens};
use crate::run::{Checkable, Runner, Termination, Tester};

/// The lengths, in bytes, of a word that may be a misspelling.
const WORD_LENGTHS: std::ops::Range<usize> = 4..20;
/// The most letters that may be added, removed or changed in a misspelling.
const MAX_TYPOS: usize = 2;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose(
    _inquiry: &Inquiry<'_>,
    known: &Evidence,
    _tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    let failure = &known.failure;
    // The value of a function is printed by talchul's own harness, so the learner is not
    // responsible for its form.
    let printed_by_itself =
        failure.run.termination == Termination::Exit(0) && !failure.test.calls_a_function();
    if known.main_hint.is_some() || !printed_by_itself {
        return Ok(Vec::new());
    }
    match hint_for(&failure.test, &failure.run.stdout) {
        Some(hint) => Ok(vec![Clue::MainHint(hint)]),
        None => Ok(Vec::new()),
    }
}

fn hint_for(test: &Test, printed: &[u8]) -> Option<Hint> {
    let token_count = tokens(printed).len();
    let prefix = test.problem.output.prefix_of(1);
    let right_word = first_token(test.expected.as_bytes());

    if token_count == 0 {
        Some(Hint::NoOutput)
    } else if String::from_utf8_lossy(printed).contains(is_invisible) {
        Some(Hint::InvisibleMark)
    } else if !prefix.is_empty() && test.accepts(&[prefix.as_bytes(), printed].concat()) {
        Some(Hint::NoPrefix(prefix))
    } else if only_route_is_wrong(test, printed) {
        Some(Hint::BadRoute)
    } else if token_count > most_tokens(test) {
        Some(Hint::DebugOutput)
    } else if is_misspelling(&first_token(printed), &right_word) {
        Some(Hint::Misspelled(right_word))
    } else {
        None
    }
}

fn first_token(output: &[u8]) -> String {
    let first = tokens(output).first().copied().unwrap_or_default();
    String::from_utf8_lossy(first).into_owned()
}

/// Whether the answer should include a route, and the part before the route is right.
fn only_route_is_wrong(test: &Test, printed: &[u8]) -> bool {
    let can_be_won = test.cases.iter().any(|case| case.route.is_some());
    if !test.problem.output.has_route() || !can_be_won {
        return false;
    }
    match test.claims(printed) {
        Some(claims) => claims == test.right_claims(),
        None => first_token(printed) == first_token(test.expected.as_bytes()),
    }
}

/// The most tokens that an answer to `test` can have, whether it is right or wrong.
fn most_tokens(test: &Test) -> usize {
    let output = &test.problem.output;
    let mut most_per_case = 0;
    for (_field, template) in output.templates() {
        let answer = output.prefix_of(1) + template;
        most_per_case = most_per_case.max(tokens(answer.as_bytes()).len());
    }
    test.cases.len() * most_per_case
}

/// Whether `printed` differs from `right` only in upper and lower case, or by a few letters.
fn is_misspelling(printed: &str, right: &str) -> bool {
    if printed == right {
        return false;
    }
    if printed.eq_ignore_ascii_case(right) {
        return true;
    }
    let is_word = WORD_LENGTHS.contains(&printed.len()) && printed.chars().all(char::is_alphabetic);
    is_word && strsim::levenshtein(&printed.to_uppercase(), &right.to_uppercase()) <= MAX_TYPOS
}
