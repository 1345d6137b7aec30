//! Decides whether the evidence is strong enough to name a *suspect*: a mutant (a simulated
//! solution with one or two known bugs) that gives many of the program's wrong answers.
//!
//! [`decide`] is a pure function. It sees only counts and flags, and runs nothing.
//!
//! Naming a mistake that is not in the program is worse than naming none, so a suspect must pass
//! two stages. First it must explain most of the wrong answers in the *survey*, which is the
//! program's runs on many small boards. Then it must win a *comparison* with each alternative
//! hypothesis: on boards where the two disagree, the program must nearly always answer as the
//! suspect does.
//!
//! A comparison costs runs, so comparisons are made one at a time, and only until the suspect is
//! rejected. The caller calls [`decide`] again after each comparison.

#[cfg(test)]
mod tests;

/// The fewest wrong answers in the survey that a suspect must explain.
const MIN_EXPLAINED: usize = 10;

/// All that has been observed about one suspect.
#[derive(Clone, Debug)]
pub(crate) struct SuspectRecord {
    /// Whether the problem's answers are too coarse to distinguish this suspect from other faults.
    pub(crate) is_indistinguishable: bool,
    /// How many wrong answers in the survey the suspect predicts exactly.
    pub(crate) explained: usize,
    /// How many small boards in the survey got a wrong answer.
    pub(crate) wrong_answers: usize,
    /// How many small boards in the survey failed in any way, including crashes and bad routes.
    pub(crate) failures: usize,
    /// How many alternative hypotheses the suspect must beat.
    pub(crate) alternatives: usize,
    /// The comparisons made so far, one for each of the first alternatives.
    pub(crate) comparisons: Vec<Comparison>,
}

/// The program's answers for the boards on which the suspect and one alternative disagree.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub(crate) alternative: Alternative,
    pub(crate) answers: Vec<AnswerFit>,
}

/// The kind of hypothesis that a suspect is compared with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Alternative {
    /// The program is right.
    Correct,
    /// The program has only one of the suspect's two bugs.
    OneOfPair,
    /// The program has the bugs of another mutant.
    Rival,
    /// The program always gives one answer, which was wrong this many `times` in the survey.
    FixedAnswer { times: usize },
}

/// For one answer of the program: which of the two hypotheses could have produced it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnswerFit {
    pub(crate) fits_suspect: bool,
    pub(crate) fits_alternative: bool,
    pub(crate) is_wrong: bool,
}

/// What to do next with a suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// The evidence is strong enough, so the report names the suspect.
    Name,
    Reject(Doubt),
    /// There is no evidence against the suspect yet. It must be compared with the alternative that
    /// has this index.
    CompareWith(usize),
}

/// The reason why a suspect is not named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Other faults would give the same answers.
    Indistinguishable,
    /// The suspect explains fewer than [`MIN_EXPLAINED`] wrong answers.
    ExplainsTooFew,
    /// The suspect explains at most half of the wrong answers.
    ExplainsNoMajority,
    /// The suspect explains less than a quarter of all failures.
    MinorAmongFailures,
    /// Too few answers in a comparison support the suspect.
    TooLittleSupport,
    /// Too many answers in a comparison do not fit the suspect.
    Contradicted,
    /// The answers that support the suspect could have come from a program without its bugs.
    FitsARightProgram,
}

/// Decides what to do with a suspect, given all that has been observed so far.
pub(crate) fn decide(record: &SuspectRecord) -> Decision {
    if let Some(doubt) = doubt_from_survey(record) {
        return Decision::Reject(doubt);
    }
    if let Some(doubt) = record.comparisons.iter().find_map(doubt_from) {
        return Decision::Reject(doubt);
    }

    let compared = record.comparisons.len();
    if compared < record.alternatives {
        Decision::CompareWith(compared)
    } else {
        Decision::Name
    }
}

fn doubt_from_survey(record: &SuspectRecord) -> Option<Doubt> {
    let explained = record.explained;
    if record.is_indistinguishable {
        Some(Doubt::Indistinguishable)
    } else if explained < MIN_EXPLAINED {
        Some(Doubt::ExplainsTooFew)
    } else if 2 * explained <= record.wrong_answers {
        Some(Doubt::ExplainsNoMajority)
    } else if 4 * explained < record.failures {
        Some(Doubt::MinorAmongFailures)
    } else {
        None
    }
}

fn doubt_from(comparison: &Comparison) -> Option<Doubt> {
    let requirement = Requirement::against(comparison.alternative);
    let votes = Votes::count(&comparison.answers);
    if votes.supporting < requirement.least_support {
        return Some(Doubt::TooLittleSupport);
    }

    // An answer that fits neither hypothesis may come from another fault, so it weighs half as much
    // as one that fits the alternative.
    let weight_against = 2 * votes.contradicting + votes.unexplained;
    if votes.supporting < requirement.support_per_weight * weight_against {
        return Some(Doubt::Contradicted);
    }

    // A mutant that allows many answers, or whose two bugs cancel out, fits a right program too. So
    // enough of the support must be wrong answers, and the support must be at least a third of all
    // answers.
    if requirement.must_rule_out_a_right_program {
        let has_enough_wrong = votes.supporting_and_wrong >= requirement.least_support / 2;
        let is_a_third_of_all = 3 * votes.supporting >= comparison.answers.len();
        if !has_enough_wrong || !is_a_third_of_all {
            return Some(Doubt::FitsARightProgram);
        }
    }
    None
}

/// How clearly a suspect must beat one kind of alternative.
struct Requirement {
    /// The fewest answers that must support the suspect.
    least_support: usize,
    /// How many supporting answers are needed for each unit of weight against the suspect.
    support_per_weight: usize,
    /// Whether the alternative says that a bug of the suspect is not there at all.
    must_rule_out_a_right_program: bool,
}

impl Requirement {
    fn against(alternative: Alternative) -> Self {
        match alternative {
            Alternative::Correct | Alternative::OneOfPair => Self {
                least_support: 10,
                support_per_weight: 4,
                must_rule_out_a_right_program: true,
            },
            Alternative::Rival => Self {
                least_support: 5,
                support_per_weight: 4,
                must_rule_out_a_right_program: false,
            },
            Alternative::FixedAnswer { times } => Self {
                // If the suspect almost always gives this one wrong answer, many other faults would
                // look the same. So the more frequent the answer, the more support is needed.
                least_support: (times / 4).max(5),
                // Any second fault that leads to the fixed answer counts against the suspect, so
                // more such answers are tolerated.
                support_per_weight: 1,
                must_rule_out_a_right_program: false,
            },
        }
    }
}

/// The answers of a comparison, counted by which hypothesis they fit.
#[derive(Default)]
struct Votes {
    /// Answers that fit only the suspect.
    supporting: usize,
    /// Those of the supporting answers that are wrong answers.
    supporting_and_wrong: usize,
    /// Answers that fit only the alternative.
    contradicting: usize,
    /// Answers that fit neither.
    unexplained: usize,
}

impl Votes {
    fn count(answers: &[AnswerFit]) -> Self {
        let mut votes = Self::default();
        for answer in answers {
            match (answer.fits_suspect, answer.fits_alternative) {
                (true, false) => {
                    votes.supporting += 1;
                    if answer.is_wrong {
                        votes.supporting_and_wrong += 1;
                    }
                }
                (false, true) => votes.contradicting += 1,
                (false, false) => votes.unexplained += 1,
                (true, true) => {}
            }
        }
        votes
    }
}
