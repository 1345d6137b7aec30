//! The known mistake, or the pair of them, that explains most of a program's wrong answers.
//!
//! Real programs have a second fault, so no mutant predicts them everywhere. But a suspect that is
//! not in the program would be a false statement. So a mutant must give the program's very answer
//! in most of those, and then win a duel against each other account of the program: on
//! boards where the two differ, most of them new, the program must nearly always side with it.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::diagnosis::diagnose::{NamedMistakes, is_wrong_alike};
use crate::levels::check::{Test, Verdict};
use crate::levels::shrink::shrink_while;
use crate::model::{Bug, Mutant};
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use crate::suite::BoardGenerator;
use talchul_core::generate::random;
use talchul_core::level::Board;

/// The fewest boards that a suspect may rest on.
const LEAST: usize = 10;
/// How many failures the mutants are first ranked by, and how many of the best get a second bug.
const SAMPLE: usize = 36;
const PAIRED: usize = 6;
/// How many of the best get their duels.
const TRIED: usize = 3;
/// How many more answers a second bug must explain to be worth having.
const PRICE_OF_A_PAIR: usize = 4;
/// A mutant fits about as well as the best if it misses at most so many more answers.
const SLACK: usize = 3;
/// How many new boards to screen for those on which a bug decides.
const SCREENED: usize = 1500;

/// What the program said of a board.
struct Observation {
    board: Board,
    right: String,
    /// None if it printed something that is no answer.
    said: Option<String>,
}

impl Observation {
    /// None after a crash, which no mutant predicts.
    fn of(trial: &Trial) -> Option<Self> {
        let is_answer = matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        let board = trial.test.small_board().filter(|_| is_answer)?.clone();
        let claims = trial.test.claims(&trial.run.stdout);
        Some(Self {
            board,
            right: trial.test.right_claims().pop()?,
            said: claims.and_then(|mut it| it.pop()),
        })
    }

    fn is_wrong(&self) -> bool {
        self.said.as_ref() != Some(&self.right)
    }

    fn fits(&self, mutant: Mutant) -> bool {
        self.said
            .as_ref()
            .is_some_and(|said| mutant.often_answers(&self.board, said))
    }
}

/// Another account of a program's answers than the best mutant.
#[derive(Clone, Copy, Debug)]
enum Account<'a> {
    Right,
    /// One bug of the pair, without the other.
    Part(Mutant),
    /// One that fits about as well.
    Rival(Mutant),
    /// A program that always gives up is wrong in the same way as many mutants.
    Always(&'a str),
}

impl Account<'_> {
    fn allows(self, board: &Board, right: &str, answer: &str) -> bool {
        match self {
            Self::Right => answer == right,
            Self::Part(mutant) | Self::Rival(mutant) => mutant.often_answers(board, answer),
            Self::Always(usual) => answer == usual,
        }
    }
}

/// Unless it `keeps_input`, a board that the suspects explain may take the place of `failure`.
pub(crate) async fn find(
    tester: &mut Tester<'_, impl Runner>,
    failure: &mut Trial,
    keeps_input: bool,
    survey: &[Trial],
    mutants: &[Mutant],
) -> Result<Option<NamedMistakes>> {
    if failure.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let seen: Vec<_> = survey.iter().filter_map(Observation::of).collect();
    let failures: Vec<_> = seen.iter().filter(|it| it.is_wrong()).collect();
    let all = survey
        .iter()
        .filter(|it| it.fails() && it.test.small_board().is_some())
        .count();
    let ranked = rank(&failures, &seen, mutants);
    let runner = tester.runner;
    let mut generator =
        BoardGenerator::new(tester.problem, random(0, 3)).until(|| runner.is_cancelled());
    let times = |said: &&String| {
        failures
            .iter()
            .filter(|it| it.said.as_ref() == Some(said))
            .count()
    };
    let Some(usual) = failures
        .iter()
        .filter_map(|it| it.said.as_ref())
        .max_by_key(times)
    else {
        return Ok(None);
    };
    // If only one bug of a pair is sure, that one may still explain enough.
    let single = ranked
        .iter()
        .skip(TRIED)
        .find(|it| it.1.parts().count() == 1);
    for &(misses, best) in ranked.iter().take(TRIED).chain(single) {
        let explained: Vec<_> = failures.iter().filter(|it| it.fits(best)).collect();
        let lacks_a_mistake = |other: &Mutant| {
            best.parts()
                .any(|part| other.parts().all(|it| it.mistake() != part.mistake()))
        };
        let rivals = ranked
            .iter()
            .filter(|it| it.0 <= misses + SLACK)
            .map(|it| it.1.in_any_order())
            .filter(lacks_a_mistake);
        let parts = best.parts().filter(|&part| part != best).map(Account::Part);
        let accounts = [Account::Right, Account::Always(usual)]
            .into_iter()
            .chain(parts);
        let accounts = accounts.chain(rivals.take(8).map(Account::Rival));
        // Where the answer is yes or no, all faults that lose long routes look alike.
        let is_vague = tester.problem.output.measure.is_none()
            && best.parts().any(|it| {
                matches!(
                    it.bug,
                    Bug::DepthFirst { .. } | Bug::WaterDepthFirst | Bug::Limit(Some(..9))
                )
            });
        if is_vague
            || explained.len() < LEAST
            || 2 * explained.len() <= failures.len()
            || 4 * explained.len() < all
            || !wins_duels(tester, &mut generator, best, accounts, &seen).await?
        {
            continue;
        }
        if !keeps_input && !is_wrong_alike(best, failure) {
            let boards = explained.iter().map(|it| &it.board);
            show_instead(tester, &mut generator, best, boards, failure).await?;
        }
        let share = Some(super::Share {
            count: explained.len(),
            of: all,
        });
        return Ok(is_wrong_alike(best, failure).then(|| NamedMistakes {
            share,
            ..NamedMistakes::of_mutant(best, failure)
        }));
    }
    Ok(None)
}

/// The mutants and pairs that explain half of the `failures`, by how many of all answers they miss.
fn rank(
    failures: &[&Observation],
    seen: &[Observation],
    mutants: &[Mutant],
) -> Vec<(usize, Mutant)> {
    let sample = || {
        failures
            .iter()
            .step_by(failures.len().div_ceil(SAMPLE).max(1))
    };
    let half = sample().count().div_ceil(2);
    let misses = |mutant, most| sample().filter(|it| !it.fits(mutant)).take(most).count();
    let mut singles = mutants.to_vec();
    singles.retain(|mutant| !matches!(mutant.bug, Bug::Misses(_)));
    singles.sort_by_cached_key(|&mutant| misses(mutant, SAMPLE));
    let firsts = singles.iter().enumerate().take(PAIRED);
    let pairs =
        firsts.flat_map(|(nth, first)| singles[nth + 1..].iter().map(|&second| first.and(second)));
    let mut likely: Vec<_> = singles
        .iter()
        .copied()
        .chain(pairs)
        .map(|it| (misses(it, half), it))
        .collect();
    likely.retain(|it| it.0 < half);
    // A second bug that changes nothing costs one, so that such pairs do not crowd out the rest.
    likely.sort_by_key(|it| 2 * it.0 + it.1.parts().count());
    let scored = likely.into_iter().take(40).map(|(_, mutant)| {
        let price = (mutant.parts().count() - 1) * PRICE_OF_A_PAIR;
        let mut best = (usize::MAX, mutant);
        for mutant in mutant.in_each_order() {
            let misses = price
                + seen
                    .iter()
                    .filter(|it| !it.fits(mutant))
                    .take(best.0)
                    .count();
            if misses < best.0 {
                best = (misses, mutant);
            }
        }
        best
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|it| it.0);
    scored
}

async fn wins_duels(
    tester: &mut Tester<'_, impl Runner>,
    generator: &mut BoardGenerator<'_>,
    best: Mutant,
    others: impl Iterator<Item = Account<'_>>,
    seen: &[Observation],
) -> Result<bool> {
    for other in others {
        let decides = |board: &Board, right: &str| !other.allows(board, right, &best.answer(board));
        let known: Vec<_> = seen
            .iter()
            .filter(|it| decides(&it.board, &it.right))
            .collect();
        let mut boards: Vec<_> = known.iter().map(|it| it.board.clone()).collect();
        let mut asked: FxHashSet<_> = boards.iter().cloned().collect();
        for nth in 0..SCREENED {
            let board = match boards.len() {
                enough if enough >= (2 * LEAST).max(known.len() + LEAST) => break,
                some @ 1.. if nth % 16 == 15 => {
                    Some(generator.neighbour_of(&boards[nth / 16 % some], decides))
                }
                _ => generator.small(),
            };
            let board =
                board.filter(|it| generator.claim(it).is_some_and(|right| decides(it, &right)));
            boards.extend(board.filter(|board| asked.insert(board.clone())));
        }
        let fresh: Vec<_> = tester
            .each(&boards[known.len()..])
            .await?
            .iter()
            .filter_map(Observation::of)
            .collect();
        let (mut won, mut lost, mut won_wrongly, all) = (0, 0, 0, known.len() + fresh.len());
        for it in known.into_iter().chain(&fresh) {
            let fits_other = it
                .said
                .as_ref()
                .is_some_and(|said| other.allows(&it.board, &it.right, said));
            let wins = it.fits(best) && !fits_other;
            won += usize::from(wins);
            won_wrongly += usize::from(wins && it.is_wrong());
            // An answer that fits neither may be the work of another fault, and counts half.
            lost += usize::from(!it.fits(best)) * (1 + usize::from(fits_other));
        }
        let (least, odds) = match other {
            Account::Right | Account::Part(_) => (LEAST, 4),
            Account::Rival(_) => (LEAST / 2, 4),
            // Any other fault that leads to this answer sides with it. And a mutant that hardly
            // ever gives another stands for too many faults.
            Account::Always(usual) => {
                let times = seen
                    .iter()
                    .filter(|it| it.is_wrong() && it.said.as_deref() == Some(usual))
                    .count();
                ((LEAST / 2).max(times / 4), 1)
            }
        };
        // A mutant that allows many answers, or whose bugs cancel out, fits a right program too.
        let is_telling = matches!(other, Account::Always(_) | Account::Rival(_))
            || (won_wrongly >= least / 2 && 3 * won >= all);
        if won < least || won < odds * lost || !is_telling {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Puts the smallest of the `boards` on which the program is wrong as `mutant` is in place of `failure`.
async fn show_instead(
    tester: &mut Tester<'_, impl Runner>,
    generator: &mut BoardGenerator<'_>,
    mutant: Mutant,
    boards: impl Iterator<Item = &Board>,
    failure: &mut Trial,
) -> Result<()> {
    let Some(smallest) = boards.min_by_key(|board| board.size()) else {
        return Ok(());
    };
    let exposes = |board: &Board| {
        generator
            .claim(board)
            .is_some_and(|right| mutant.is_exposed_by(board, &right))
    };
    for board in [
        shrink_while(tester.problem, smallest.clone(), exposes),
        smallest.clone(),
    ] {
        let trial = tester.one(Test::new(tester.problem, &[board])?).await?;
        if is_wrong_alike(mutant, &trial) {
            *failure = trial;
            break;
        }
    }
    Ok(())
}
