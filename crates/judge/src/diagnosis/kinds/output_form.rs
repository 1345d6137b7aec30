//! Looks for a fault in the form of the output, such as a misspelled word or a missing prefix.

use anyhow::Result;
use talchul_report::text::is_invisible;

use crate::diagnosis::{Clue, Diagnosable, Evidence, Inquiry};
use crate::hint::Hint;
use crate::output::{first_token, tokens};
use crate::run::{Checkable, Runner, Termination, Tester};

/// The lengths, in bytes, of a word that may be a misspelling.
const WORD_LENGTHS: std::ops::Range<usize> = 4..20;
/// The most letters that may be added, removed or changed in a misspelling.
const MAX_TYPOS: usize = 2;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: Diagnosable>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    _tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let failure = &known.failure;
    // The value of a function is printed by talchul's own harness, so the learner is not
    // responsible for its form.
    let printed_by_itself =
        failure.run.termination == Termination::Exit(0) && !failure.test.calls_a_function();
    if known.main_hint.is_some() || !printed_by_itself {
        return Ok(Vec::new());
    }
    match hint_for(inquiry, &failure.test, &failure.run.stdout) {
        Some(hint) => Ok(vec![Clue::MainHint(hint)]),
        None => Ok(Vec::new()),
    }
}

fn hint_for<P: Diagnosable>(
    inquiry: &Inquiry<'_, P>,
    test: &P::Test,
    printed: &[u8],
) -> Option<Hint> {
    let prefix = inquiry.problem.first_prefix();
    let right_word = first_token(test.expected().as_bytes());

    if tokens(printed).is_empty() {
        Some(Hint::NoOutput)
    } else if String::from_utf8_lossy(printed).contains(is_invisible) {
        Some(Hint::InvisibleMark)
    } else if !prefix.is_empty() && test.accepts(&[prefix.as_bytes(), printed].concat()) {
        Some(Hint::NoPrefix(prefix))
    } else if P::only_route_is_wrong(test, printed) {
        Some(Hint::BadRoute)
    } else if P::is_more_than_an_answer(inquiry, test, printed) {
        Some(Hint::DebugOutput)
    } else if is_misspelling(inquiry.problem, &first_token(printed), &right_word) {
        Some(Hint::Misspelled(right_word))
    } else {
        None
    }
}

/// Whether `printed` differs from `right` only in upper and lower case, or by a few letters.
fn is_misspelling(problem: impl Diagnosable, printed: &str, right: &str) -> bool {
    if printed == right {
        return false;
    }
    if printed.eq_ignore_ascii_case(right) {
        return true;
    }
    // A reference may print any word, so a similar word may be another answer, as `IMPOSSIBLE` is
    // beside `POSSIBLE`.
    if problem.has_reference() {
        return false;
    }
    let is_word = WORD_LENGTHS.contains(&printed.len()) && printed.chars().all(char::is_alphabetic);
    is_word && strsim::levenshtein(&printed.to_uppercase(), &right.to_uppercase()) <= MAX_TYPOS
}
