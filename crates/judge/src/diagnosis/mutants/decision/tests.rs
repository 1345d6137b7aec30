//! Tables that test each rule of the decision, just below and just above its threshold.
//!
//! A *suspect* is a known mistake that may explain a program's wrong answers. The *survey* is the
//! program's runs on many small boards.

use super::Alternative::{Correct, FixedAnswer, OneOfPair, Rival};
use super::Decision::{CompareWith, Name, Reject};
use super::Doubt::{
    Contradicted, ExplainsNoMajority, ExplainsTooFew, FitsARightProgram, Indistinguishable,
    MinorAmongFailures, TooLittleSupport,
};
use super::{Alternative, AnswerFit, Comparison, SuspectRecord, decide};

/// A suspect that explains the whole survey, and has no alternative to beat.
fn perfect_suspect() -> SuspectRecord {
    SuspectRecord {
        is_indistinguishable: false,
        explained: 50,
        wrong_answers: 50,
        failures: 50,
        alternatives: 0,
        comparisons: Vec::new(),
    }
}

/// Makes a comparison from the numbers of its answers of five kinds, in this order:
///
/// 1. wrong answers that fit only the suspect
/// 2. right answers that fit only the suspect
/// 3. answers that fit only the alternative
/// 4. answers that fit neither
/// 5. answers that fit both
fn comparison(alternative: Alternative, counts: [usize; 5]) -> Comparison {
    // Each entry is `(fits_suspect, fits_alternative, is_wrong)`.
    let kinds = [
        (true, false, true),
        (true, false, false),
        (false, true, true),
        (false, false, true),
        (true, true, true),
    ];
    let mut answers = Vec::new();
    for ((fits_suspect, fits_alternative, is_wrong), count) in kinds.into_iter().zip(counts) {
        let answer = AnswerFit {
            fits_suspect,
            fits_alternative,
            is_wrong,
        };
        answers.extend(std::iter::repeat_n(answer, count));
    }
    Comparison {
        alternative,
        answers,
    }
}

#[test]
fn a_suspect_must_explain_enough_of_the_survey() {
    // Each row has the wrong answers explained, all wrong answers, and all failures.
    let table = [
        (10, 10, 10, Name),
        (9, 9, 9, Reject(ExplainsTooFew)),
        (0, 0, 0, Reject(ExplainsTooFew)),
        // It must explain more than half of the wrong answers.
        (15, 29, 29, Name),
        (15, 30, 30, Reject(ExplainsNoMajority)),
        // It must explain a quarter of all failures.
        (15, 15, 60, Name),
        (15, 15, 61, Reject(MinorAmongFailures)),
    ];
    for (explained, wrong_answers, failures, expected) in table {
        let record = SuspectRecord {
            explained,
            wrong_answers,
            failures,
            ..perfect_suspect()
        };
        assert_eq!(decide(&record), expected, "{record:?}");
    }
}

#[test]
fn a_suspect_that_looks_like_other_faults_is_never_named() {
    let record = SuspectRecord {
        is_indistinguishable: true,
        ..perfect_suspect()
    };
    assert_eq!(decide(&record), Reject(Indistinguishable));
}

#[test]
fn a_suspect_must_win_a_comparison_clearly() {
    let rare = FixedAnswer { times: 23 };
    let frequent = FixedAnswer { times: 40 };
    // The counts are in the order that `comparison` describes.
    let table = [
        // The least support is 10 against a program without the bug, and 5 against a rival.
        (Correct, [10, 0, 0, 0, 0], Name),
        (Correct, [9, 0, 0, 0, 0], Reject(TooLittleSupport)),
        (Correct, [0, 0, 0, 0, 0], Reject(TooLittleSupport)),
        (OneOfPair, [10, 0, 0, 0, 0], Name),
        (OneOfPair, [9, 0, 0, 0, 0], Reject(TooLittleSupport)),
        (Rival, [5, 0, 0, 0, 0], Name),
        (Rival, [4, 0, 0, 0, 0], Reject(TooLittleSupport)),
        // Against a fixed answer it is 5, or a quarter of the times that this answer was wrong.
        (rare, [5, 0, 0, 0, 0], Name),
        (rare, [4, 0, 0, 0, 0], Reject(TooLittleSupport)),
        (
            FixedAnswer { times: 1 },
            [4, 0, 0, 0, 0],
            Reject(TooLittleSupport),
        ),
        (frequent, [10, 0, 0, 0, 0], Name),
        (frequent, [9, 0, 0, 0, 0], Reject(TooLittleSupport)),
        // An answer that fits both hypotheses is no support.
        (Rival, [4, 0, 0, 0, 9], Reject(TooLittleSupport)),
        // It takes 8 supporting answers to outweigh one that fits only the alternative.
        (Correct, [16, 0, 2, 0, 0], Name),
        (Correct, [15, 0, 2, 0, 0], Reject(Contradicted)),
        (OneOfPair, [16, 0, 2, 0, 0], Name),
        (OneOfPair, [15, 0, 2, 0, 0], Reject(Contradicted)),
        (Rival, [8, 0, 1, 0, 0], Name),
        (Rival, [7, 0, 1, 0, 0], Reject(Contradicted)),
        // It takes 4 to outweigh one that fits neither, and the two kinds add up.
        (Correct, [12, 0, 0, 3, 0], Name),
        (Correct, [11, 0, 0, 3, 0], Reject(Contradicted)),
        (Rival, [12, 0, 1, 1, 0], Name),
        (Rival, [11, 0, 1, 1, 0], Reject(Contradicted)),
        // Against a fixed answer it takes only 2 and 1.
        (rare, [6, 0, 3, 0, 0], Name),
        (rare, [5, 0, 3, 0, 0], Reject(Contradicted)),
        (rare, [6, 0, 0, 6, 0], Name),
        (rare, [5, 0, 0, 6, 0], Reject(Contradicted)),
        // Against a program without the bug, 5 of the supporting answers must be wrong ones.
        (Correct, [5, 5, 0, 0, 0], Name),
        (Correct, [4, 20, 0, 0, 0], Reject(FitsARightProgram)),
        (OneOfPair, [5, 5, 0, 0, 0], Name),
        (OneOfPair, [4, 20, 0, 0, 0], Reject(FitsARightProgram)),
        // There, the supporting answers must also be a third of all.
        (Correct, [10, 0, 0, 0, 20], Name),
        (Correct, [10, 0, 0, 0, 21], Reject(FitsARightProgram)),
        (OneOfPair, [10, 0, 0, 0, 21], Reject(FitsARightProgram)),
        // Neither of those two rules applies to the other alternatives.
        (Rival, [0, 5, 0, 0, 99], Name),
        (rare, [0, 5, 0, 0, 99], Name),
    ];
    for (alternative, counts, expected) in table {
        let record = SuspectRecord {
            alternatives: 1,
            comparisons: vec![comparison(alternative, counts)],
            ..perfect_suspect()
        };
        assert_eq!(decide(&record), expected, "{alternative:?} {counts:?}");
    }
}

#[test]
fn comparisons_are_asked_for_in_turn_until_one_is_lost() {
    let won = || comparison(Rival, [5, 0, 0, 0, 0]);
    let lost = || comparison(Rival, [5, 0, 5, 0, 0]);
    let table = [
        (vec![], CompareWith(0)),
        (vec![won()], CompareWith(1)),
        (vec![won(), won()], CompareWith(2)),
        (vec![won(), won(), won()], Name),
        (vec![lost()], Reject(Contradicted)),
        (vec![won(), won(), lost()], Reject(Contradicted)),
    ];
    for (comparisons, expected) in table {
        let record = SuspectRecord {
            alternatives: 3,
            comparisons,
            ..perfect_suspect()
        };
        assert_eq!(decide(&record), expected, "{record:?}");
    }
}

#[test]
fn no_comparison_is_asked_for_if_the_survey_rejects_the_suspect() {
    let record = SuspectRecord {
        explained: 9,
        alternatives: 3,
        ..perfect_suspect()
    };
    assert_eq!(decide(&record), Reject(ExplainsTooFew));
}
