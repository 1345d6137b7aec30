//! Names a *suspect*: a known mistake, or a pair of them, that explains most of the wrong answers.
//!
//! Real programs often have a second fault, so no mutant (a simulated solution with a known bug)
//! predicts all their answers, and `known_mistake` finds nothing. Here a good fit to the survey
//! (the program's runs on many small boards) is enough. The steps are in `../mutants`:
//!
//! 1. `ranking` orders the mutants by how well they fit the survey.
//! 2. For each of the best few, `comparison` tests it against other hypotheses on new boards.
//! 3. `decision` says whether that evidence is strong enough. The first suspect to pass is named.

use anyhow::Result;
use talchul_core::problem::Problem;

use crate::diagnosis::mutants::comparison::{Hypothesis, compare};
use crate::diagnosis::mutants::decision::{Decision, SuspectRecord, decide};
use crate::diagnosis::mutants::observation::Observation;
use crate::diagnosis::mutants::ranking::{Ranked, is_pair, rank};
use crate::diagnosis::mutants::{self, RandomStream, is_wrong_like};
use crate::diagnosis::{Clue, Evidence, Inquiry, NamedMistakes, Share};
use crate::levels::LevelTest;
use crate::levels::suite::BoardGenerator;
use crate::model::{Bug, Mutant};
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester, Trial, Verdict};

/// How many of the best mutants are examined.
const SUSPECTS_EXAMINED: usize = 3;
/// A mutant is a rival of the suspect if it mispredicts at most this many additional answers.
const RIVAL_MARGIN: usize = 3;
/// The most rivals that one suspect is compared with.
const MAX_RIVALS: usize = 8;

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Clue>> {
    if known.failure.verdict != Verdict::WrongAnswer || known.has_certain_mistake() {
        return Ok(Vec::new());
    }
    let survey = known.surveyed_trials();
    let surveyed = Observation::all_in(survey);
    let Some(fixed_answer) = most_frequent_wrong_answer(&surveyed) else {
        return Ok(Vec::new());
    };

    let problem = inquiry.problem;
    let ranking = rank(&mutants::worth_comparing(inquiry, known), &surveyed);
    let mut examiner = Examiner {
        problem,
        surveyed: &surveyed,
        failures: count_small_failures(survey),
        generator: mutants::board_generator(problem, RandomStream::Suspects, tester.runner()),
    };
    for suspect in suspects_to_examine(&ranking) {
        let hypotheses = alternatives_to(suspect, &ranking, fixed_answer);
        if examiner
            .has_enough_evidence(suspect.mutant, &hypotheses, tester)
            .await?
        {
            return examiner
                .clues_naming(suspect.mutant, inquiry, &known.failure, tester)
                .await;
        }
    }
    Ok(Vec::new())
}

fn count_small_failures(survey: &[Trial<LevelTest>]) -> usize {
    let failures = survey.iter().filter(|trial| trial.fails());
    failures
        .filter_map(|trial| trial.test.small_board())
        .count()
}

/// The hypothesis that the program gives its most frequent wrong answer on every board. The result
/// is `None` if no wrong output had the form of an answer.
fn most_frequent_wrong_answer(surveyed: &[Observation]) -> Option<Hypothesis<'_>> {
    let wrong_answers: Vec<&str> = surveyed
        .iter()
        .filter(|seen| seen.is_wrong())
        .filter_map(|seen| seen.printed.as_deref())
        .collect();
    let times = |answer: &str| {
        wrong_answers
            .iter()
            .filter(|&&other| other == answer)
            .count()
    };
    let answer = *wrong_answers.iter().max_by_key(|answer| times(answer))?;
    Some(Hypothesis::FixedAnswer {
        answer,
        times: times(answer),
    })
}

/// The best few of the `ranking`, and then the next mutant with a single bug. If the best are pairs
/// in which only one bug is really present, that bug alone may still explain enough.
fn suspects_to_examine(ranking: &[Ranked]) -> Vec<Ranked> {
    let (best, rest) = ranking.split_at(ranking.len().min(SUSPECTS_EXAMINED));
    let mut suspects = best.to_vec();
    if let Some(&single) = rest.iter().find(|ranked| !is_pair(ranked.mutant)) {
        suspects.push(single);
    }
    suspects
}

/// The hypotheses that `suspect` must beat, in the order in which it is compared with them.
fn alternatives_to<'a>(
    suspect: Ranked,
    ranking: &[Ranked],
    fixed_answer: Hypothesis<'a>,
) -> Vec<Hypothesis<'a>> {
    let mut hypotheses = vec![Hypothesis::Correct, fixed_answer];
    if is_pair(suspect.mutant) {
        hypotheses.extend(suspect.mutant.parts().map(Hypothesis::OneOfPair));
    }

    // A mutant that has all of the suspect's mistakes does not compete with it.
    let rivals = ranking
        .iter()
        .filter(|other| other.misses <= suspect.misses + RIVAL_MARGIN)
        .map(|other| other.mutant.in_any_order())
        .filter(|&other| !has_all_mistakes_of(other, suspect.mutant))
        .take(MAX_RIVALS);
    hypotheses.extend(rivals.map(Hypothesis::Rival));
    hypotheses
}

fn has_all_mistakes_of(mutant: Mutant, suspect: Mutant) -> bool {
    let has = |mistake| mutant.parts().any(|part| part.mistake() == mistake);
    suspect.parts().map(Mutant::mistake).all(has)
}

/// Whether other faults would give the same answers as `suspect`. Where the answer is only yes or
/// no, all faults that lose long routes look alike.
fn is_indistinguishable(problem: &Problem, suspect: Mutant) -> bool {
    // A depth-first search can miss a route, and so can a limit of fewer than 9 tilts.
    let loses_long_routes = |part: Mutant| {
        matches!(
            part.bug(),
            Bug::DepthFirst { .. } | Bug::WaterDepthFirst | Bug::Limit(Some(..9))
        )
    };
    problem.output.measure.is_none() && suspect.parts().any(loses_long_routes)
}

/// The data that is needed to examine one suspect after another.
struct Examiner<'a> {
    problem: &'static Problem,
    surveyed: &'a [Observation],
    /// How many small boards of the survey failed in any way.
    failures: usize,
    generator: BoardGenerator<'a>,
}

impl<'a> Examiner<'a> {
    /// Makes the comparisons that the decision asks for, and returns whether `suspect` is named.
    async fn has_enough_evidence(
        &mut self,
        suspect: Mutant,
        hypotheses: &[Hypothesis<'_>],
        tester: &mut Tester<'_, impl Runner, LevelTest>,
    ) -> Result<bool> {
        let mut record = SuspectRecord {
            is_indistinguishable: is_indistinguishable(self.problem, suspect),
            explained: self.explained_by(suspect).len(),
            wrong_answers: self.surveyed.iter().filter(|seen| seen.is_wrong()).count(),
            failures: self.failures,
            alternatives: hypotheses.len(),
            comparisons: Vec::new(),
        };
        loop {
            let alternative = match decide(&record) {
                Decision::Name => return Ok(true),
                Decision::Reject(_) => return Ok(false),
                Decision::CompareWith(index) => hypotheses[index],
            };
            let comparison = compare(
                self.problem,
                suspect,
                alternative,
                self.surveyed,
                &mut self.generator,
                tester,
            );
            record.comparisons.push(comparison.await?);
        }
    }

    /// Returns the clues that name `suspect`.
    ///
    /// The input in the report must be one that the suspect explains. If the suspect does not
    /// explain `failure`, another input replaces it. The user's own input is never replaced, and
    /// then no suspect is named.
    async fn clues_naming(
        &mut self,
        suspect: Mutant,
        inquiry: &Inquiry<'_>,
        failure: &Trial<LevelTest>,
        tester: &mut Tester<'_, impl Runner, LevelTest>,
    ) -> Result<Vec<Clue>> {
        let explained = self.explained_by(suspect);
        let share = Some(Share {
            count: explained.len(),
            of: self.failures,
        });
        if is_wrong_like(suspect, failure) {
            let named = NamedMistakes::of_mutant(suspect, failure, share);
            return Ok(vec![Clue::Mistakes(named)]);
        }
        if inquiry.own_input.is_some() {
            return Ok(Vec::new());
        }

        let boards = explained.iter().map(|seen| &seen.board);
        let Some(smallest) = boards.min_by_key(|board| board.size()) else {
            return Ok(Vec::new());
        };
        // The program's other fault may change its answer for the shrunk board.
        let shrunk =
            mutants::shrink_for_mutant(self.problem, smallest, suspect, &mut self.generator);
        for board in [&shrunk, smallest] {
            let trial = tester.run_alone(self.problem.test_of_board(board)?).await?;
            if is_wrong_like(suspect, &trial) {
                let named = NamedMistakes::of_mutant(suspect, &trial, share);
                return Ok(vec![
                    Clue::Mistakes(named),
                    Clue::ClearerFailure(Box::new(trial)),
                ]);
            }
        }
        Ok(Vec::new())
    }

    /// The wrong answers of the survey that `suspect` would give too.
    fn explained_by(&self, suspect: Mutant) -> Vec<&'a Observation> {
        let wrong = self.surveyed.iter().filter(|seen| seen.is_wrong());
        wrong.filter(|seen| seen.fits(suspect)).collect()
    }
}
