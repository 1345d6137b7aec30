//! Ranks mutants (simulated solutions with a known bug), and pairs of mutants, by how well they
//! predict a program's answers.
//!
//! There are too many pairs to try each on every board. So a pre-filter first tries them on a
//! sample of the wrong answers, and only the best are scored on all [`Observation`]s (the program's
//! answers for small boards).

use super::observation::Observation;
use crate::model::{Bug, Mutant};

/// The most wrong answers in the pre-filter's sample.
const SAMPLE_SIZE: usize = 36;
/// How many of the best single mutants are combined with a second bug.
const SINGLES_TO_PAIR: usize = 6;
/// How many mutants get past the pre-filter.
const SHORTLIST_LENGTH: usize = 40;
/// This number is added to the misses (wrong predictions) of a pair. So a pair beats a single
/// mutant only if its second bug explains more answers than this.
const PENALTY_FOR_A_PAIR: usize = 4;

/// A mutant with the number of answers that it mispredicts.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    pub(crate) mutant: Mutant,
    pub(crate) misses: usize,
}

/// The mutants and pairs that explain more than about half of the wrong answers, the best first.
pub(crate) fn rank(mutants: &[Mutant], observations: &[Observation]) -> Vec<Ranked> {
    let mut ranking: Vec<Ranked> = shortlist(mutants, observations)
        .into_iter()
        .map(|mutant| score_in_best_order(mutant, observations))
        .collect();
    ranking.sort_by_key(|ranked| ranked.misses);
    ranking
}

/// The pre-filter: the mutants and pairs that do best on an evenly spaced sample of the wrong
/// answers.
fn shortlist(mutants: &[Mutant], observations: &[Observation]) -> Vec<Mutant> {
    let wrong: Vec<&Observation> = observations.iter().filter(|seen| seen.is_wrong()).collect();
    let stride = wrong.len().div_ceil(SAMPLE_SIZE).max(1);
    let sample: Vec<&Observation> = wrong.into_iter().step_by(stride).collect();
    let misses_in_sample = |mutant, cap| count_misses(mutant, sample.iter().copied(), cap);

    // A mutant that overlooks a special kind of board predicts no particular answer there.
    let mut singles = mutants.to_vec();
    singles.retain(|mutant| !matches!(mutant.bug(), Bug::Misses(_)));
    singles.sort_by_cached_key(|&mutant| misses_in_sample(mutant, SAMPLE_SIZE));

    let half = sample.len().div_ceil(2);
    let mut passed = Vec::new();
    for mutant in with_pairs(&singles) {
        let misses = misses_in_sample(mutant, half);
        if misses < half {
            passed.push(Ranked { mutant, misses });
        }
    }

    // On equal misses a single mutant goes first. Otherwise pairs whose second bug changes nothing
    // would fill the shortlist.
    passed.sort_by_key(|ranked| (ranked.misses, is_pair(ranked.mutant)));
    passed.truncate(SHORTLIST_LENGTH);
    passed.into_iter().map(|ranked| ranked.mutant).collect()
}

/// The `singles`, followed by the pairs that each of the first few forms with every later one.
fn with_pairs(singles: &[Mutant]) -> Vec<Mutant> {
    let mut all = singles.to_vec();
    for (index, first) in singles.iter().enumerate().take(SINGLES_TO_PAIR) {
        for &second in &singles[index + 1..] {
            all.push(first.and(second));
        }
    }
    all
}

/// Scores `mutant` on all observations, with the order of trying the directions that fits the
/// program best.
fn score_in_best_order(mutant: Mutant, observations: &[Observation]) -> Ranked {
    let penalty = if is_pair(mutant) {
        PENALTY_FOR_A_PAIR
    } else {
        0
    };
    let mut best = Ranked {
        mutant,
        misses: usize::MAX,
    };
    for ordered in mutant.in_each_order() {
        let misses = penalty + count_misses(ordered, observations.iter(), best.misses);
        if misses < best.misses {
            best = Ranked {
                mutant: ordered,
                misses,
            };
        }
    }
    best
}

/// Counts the observations that `mutant` mispredicts, but stops at `cap` to save time.
fn count_misses<'a>(
    mutant: Mutant,
    observations: impl Iterator<Item = &'a Observation>,
    cap: usize,
) -> usize {
    let missed = observations.filter(|seen| !seen.fits(mutant));
    missed.take(cap).count()
}

/// Whether `mutant` has two bugs.
pub(crate) fn is_pair(mutant: Mutant) -> bool {
    mutant.parts().count() > 1
}
