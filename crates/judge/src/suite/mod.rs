//! The fixed tests of a problem, and the random ones that follow them.
//!
//! No board is stored. Each comes from a principle and a fixed seed, and belongs to a group that
//! is named after its purpose. The tests take one board from each group in turn, the smallest
//! first, so that the first few dozen already try everything once.
//!
//! Each group may take only a fixed amount of [`work`]. Where boards are slow to make or to solve,
//! the groups are smaller.

mod base_board;
mod blow_ups;
mod counts;
mod extremes;
mod generator;
mod positions;
mod referee;
mod scenarios;
mod stored;
mod twice;
mod witnesses;
mod work;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

pub(crate) use generator::BoardGenerator;
use positions::is_light;
pub(crate) use positions::positions;
use referee::Objection;
pub(crate) use scenarios::open_and_winding;

use super::model::Model;
pub(crate) use crate::levels::SMALL;
use crate::levels::Test;
use talchul_core::base::budget::Shortage;
use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::problem::{Place, Problem};

/// Large boards join in after so many turns, so that a small one gets the first chance.
const LARGE_DELAY: usize = 3;
/// Some of so many boards turn out the same.
const LEAST_MADE: usize = 280;
/// The work of making sure that the solver can answer all the tests that might be too hard for it.
const WORK_OF_ANSWERING: u64 = 1 << 26;

/// Boards with one purpose, the best first.
struct Group {
    name: String,
    boards: Vec<Board>,
}

impl Group {
    fn new(name: impl Into<String>, boards: impl IntoIterator<Item = Board>) -> Self {
        Self {
            name: name.into(),
            boards: boards.into_iter().collect(),
        }
    }
}

/// A fixed test, not yet solved.
#[derive(Clone, Debug)]
pub(crate) struct FixedTest {
    /// What it is for.
    pub(crate) name: String,
    pub(crate) boards: Vec<Board>,
}

impl FixedTest {
    /// Its board, if it has only one and that is small.
    pub(crate) fn small_board(&self) -> Option<&Board> {
        self.boards
            .first()
            .filter(|board| self.boards.len() == 1 && board.area() <= SMALL)
    }
}

/// The fixed tests of a problem, in the order in which to try them. Making them takes a while.
#[derive(Debug)]
pub struct Suite {
    problem: &'static Problem,
    tests: Vec<FixedTest>,
    /// What explains it, if there are no tests.
    objection: Option<Objection>,
}

impl Suite {
    #[must_use]
    pub fn new(problem: &'static Problem) -> Self {
        Self::made_by(&mut BoardGenerator::new(problem, random(0, 0)))
    }

    /// As [`Suite::new`], and tells `watch` every few milliseconds how many boards were tried.
    ///
    /// # Errors
    ///
    /// If `watch` cancels.
    pub fn watched(
        problem: &'static Problem,
        watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Self, Shortage> {
        let mut generator = BoardGenerator::new(problem, random(0, 0)).watched(watch);
        let suite = Self::made_by(&mut generator);
        if generator.referee.work.is_cancelled() {
            Err(Shortage::Cancelled)
        } else {
            Ok(suite)
        }
    }

    fn made_by(generator: &mut BoardGenerator<'_>) -> Self {
        let tests = fixed(generator);
        Self {
            problem: generator.problem,
            tests,
            objection: generator.referee.main_objection(),
        }
    }

    pub(super) fn tests(&self) -> Result<&[FixedTest]> {
        if !self.tests.is_empty() {
            return Ok(&self.tests);
        }
        let problem = self.problem;
        match &self.objection {
            Some(Objection::TooHard) => bail!(
                "the boards of {problem} take too long to solve; under [promises], lower the least \
                 size, or the least number of keys or decoys"
            ),
            Some(Objection::Breach(promise)) => bail!(
                "no board was found that keeps all the promises of {problem}; loosen them. The one \
                 that was broken most often: {promise}"
            ),
            None => bail!(
                "no board of {problem} has room for all that it must hold; under [promises], raise \
                 the size or lower the counts"
            ),
        }
    }

    /// Each test with its answer, under a name that gives its number and what it is for.
    pub fn solved(&self) -> impl Iterator<Item = Result<(String, Test)>> {
        let solve = |(number, FixedTest { name, boards }): (usize, &FixedTest)| {
            Ok((
                format!("{number:03}-{name}"),
                Test::new(self.problem, boards)?,
            ))
        };
        self.tests()
            .err()
            .map(Err)
            .into_iter()
            .chain((1..).zip(&self.tests).map(solve))
    }
}

fn fixed(generator: &mut BoardGenerator<'_>) -> Vec<FixedTest> {
    let mut ranked = Vec::new();
    for Group { name, boards } in groups(generator) {
        for (turn, board) in boards.into_iter().enumerate() {
            let turn = turn + if board.area() > SMALL { LARGE_DELAY } else { 0 };
            ranked.push((
                (turn, board.size()),
                FixedTest {
                    name: name.clone(),
                    boards: vec![board],
                },
            ));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);

    generator.referee.work.allow(WORK_OF_ANSWERING);
    let mut seen = FxHashSet::default();
    let mut tests = Vec::new();
    for (_, test) in ranked {
        if generator.referee.work.is_cancelled() {
            break;
        }
        let board = &test.boards[0];
        if seen.insert(board.clone()) && generator.referee.can_answer(board) {
            tests.push(test);
        }
    }
    if let Some(most) = most_cases(generator.problem) {
        add_several_cases(&mut tests, most, generator);
    }
    tests.extend(blow_ups::tests(generator));
    tests
}

/// The groups share one stream of random numbers, so their order decides their boards.
fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let mut groups = extremes::groups(generator);
    let mut efforts = [1000; 4];
    if generator.model == Some(Model::Marbles) {
        groups.extend(lengths(generator));
        groups.push(generator.group("most-states", |generator| {
            (0..3).filter_map(|_| generator.most_states()).collect()
        }));
        groups.push(generator.group("retraced", |generator| {
            (0..18).filter_map(|nth| generator.retraced(nth)).collect()
        }));
        if generator.problem.settings().limit.is_none() {
            // Long walks are built, but long runs of tilts can only be searched for.
            efforts = [1000, 4000, 20_000, 20_000];
        }
    }
    groups.push(generator.group("longest", |generator| {
        efforts
            .into_iter()
            .filter_map(|effort| generator.longest(effort))
            .collect()
    }));
    groups.push(generator.group("most-paths", |generator| {
        (0..4).filter_map(|_| generator.most_paths()).collect()
    }));
    groups.push(generator.group("steered", |generator| {
        (0..24).map_while(|_| generator.small()).collect()
    }));
    groups.push(generator.group("steered-large", |generator| {
        (0..24).map_while(|_| generator.large()).collect()
    }));
    groups.extend(counts::groups(generator, &groups));
    groups.extend(witnesses::groups(generator, &groups));
    groups.push(twice::group(generator, &groups));
    // A problem with few rules to get wrong has few groups.
    let lacking = LEAST_MADE.saturating_sub(groups.iter().map(|group| group.boards.len()).sum());
    groups.push(generator.group("random", |generator| {
        (0..lacking).map_while(|_| generator.any()).collect()
    }));
    groups
}

/// Inputs, the same for the same seed. Each may have to be `one_small` board.
///
/// They end if the work for one input finds none that the solver can answer. Small boards are
/// asked for by the hundred before any is run, so those share one amount of work, and end with it.
pub(super) fn random_inputs<'a>(
    problem: &'static Problem,
    seed: u64,
    one_small: bool,
    is_cancelled: impl Fn() -> bool + 'a,
) -> impl Iterator<Item = Vec<Board>> + 'a {
    let mut generator = BoardGenerator::new(problem, random(seed, 1)).until(is_cancelled);
    std::iter::from_fn(move || {
        if one_small {
            return Some(vec![answerable(&mut generator, BoardGenerator::small)?]);
        }
        generator.begin_group();
        let cases = most_cases(problem).map_or(1, |most| {
            generator.random.random_range(1..=most.div_ceil(4))
        });
        let first = answerable(&mut generator, BoardGenerator::any)?;
        let rest = (1..cases).filter_map(|_| generator.any()).filter(is_light);
        Some([first].into_iter().chain(rest).collect())
    })
}

/// The first board of `make` that the solver can answer. It ends with the generator's work.
fn answerable<'a>(
    generator: &mut BoardGenerator<'a>,
    make: fn(&mut BoardGenerator<'a>) -> Option<Board>,
) -> Option<Board> {
    loop {
        let board = make(generator)?;
        if generator.referee.can_answer(&board) {
            return Some(board);
        }
    }
}

/// One of the board's [images](Board::image), or the nearest that leaves the problem's corners be.
fn image(problem: &Problem, board: &Board, number: usize) -> Board {
    let allowed = |place| match place {
        Place::Corner(corner) => 4 * usize::from(corner.is_bottom == corner.is_right),
        Place::Marked | Place::Given | Place::Border => 7,
    };
    board.image(number & allowed(problem.start) & allowed(problem.exit))
}

/// Marble boards of every length up to just past the limit, and of those next to it many times
/// over: a program that is off by one is so on only some of them.
fn lengths(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let limit = generator
        .problem
        .settings()
        .limit
        .map_or(10, |limit| limit as usize);
    let group = |moves| {
        let count = if moves == limit || moves - 1 == limit {
            24
        } else {
            4
        };
        generator.group(format!("needs-{moves}"), |generator| {
            (0..count)
                .map_while(|nth| generator.tilts(moves, nth))
                .collect()
        })
    };
    (1..=13).map(group).collect()
}

fn most_cases(problem: &Problem) -> Option<usize> {
    problem
        .input
        .has_cases()
        .then(|| problem.promises.most_cases().unwrap_or(100).min(1000))
}

/// Inputs in which whatever one case leaves behind can spoil the next, or pile up.
fn add_several_cases(tests: &mut Vec<FixedTest>, most: usize, generator: &mut BoardGenerator<'_>) {
    for cases in [2, 8].into_iter().filter(|&cases| cases <= most) {
        generator.begin_group();
        let boards = scenarios::sharing_an_input(generator, cases);
        tests.extend(boards.map(|boards| FixedTest {
            name: "large-cases".into(),
            boards,
        }));
    }
    let firsts = tests.iter().map(|test| &test.boards[0]);
    let mut modest: Vec<_> = firsts
        .clone()
        .filter(|board| is_light(board))
        .cloned()
        .collect();
    let mut counts = vec![2, 3, 5, 10, 20, most, most, most];
    if modest.is_empty() {
        // Only a few heavy boards fit in one input, and those should be among the smallest.
        modest = firsts.take(10).cloned().collect();
        counts.truncate(2.min(modest.len()));
    }
    for (nth, cases) in counts.into_iter().enumerate() {
        let boards = modest
            .sample(&mut generator.random, cases.min(most))
            .cloned()
            .collect();
        tests.insert(
            tests.len().min(10 * (nth + 1)),
            FixedTest {
                name: "several-cases".into(),
                boards,
            },
        );
    }
}

#[cfg(test)]
mod tests;
