//! The fixed tests of a problem, and the random ones that follow them.
//!
//! No board is stored. Each comes from a principle and a fixed seed, and belongs to a group that
//! is named after its purpose. The tests take one board from each group in turn, the smallest
//! first, so that the first few dozen already try everything once.

mod base_board;
mod extremes;
mod generator;
mod scenarios;
mod witnesses;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

pub(crate) use generator::BoardGenerator;

use super::check::Test;
use crate::generate::random;
use crate::level::Board;
use crate::problem::{Layout, Model, Problem};

/// The most cells of a board that every program answers at once, and a person can take in.
pub(crate) const SMALL: usize = 144;
/// Large boards join in after so many turns, so that a small one gets the first chance.
const LARGE_DELAY: usize = 3;

/// Boards with one purpose, the best first.
struct Group {
    name: String,
    boards: Vec<Board>,
}

impl Group {
    fn new(name: impl Into<String>, boards: impl IntoIterator<Item = Board>) -> Self {
        Self { name: name.into(), boards: boards.into_iter().collect() }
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
        self.boards.first().filter(|board| self.boards.len() == 1 && board.area() <= SMALL)
    }
}

/// The fixed tests of a problem, in the order in which to try them. Making them takes a while.
#[derive(Debug)]
pub struct Suite {
    problem: &'static Problem,
    pub(super) tests: Vec<FixedTest>,
}

impl Suite {
    #[must_use]
    pub fn new(problem: &'static Problem) -> Self {
        Self { problem, tests: fixed(problem) }
    }

    /// Each test with its answer, under a name that gives its number and what it is for.
    pub fn solved(self) -> impl Iterator<Item = Result<(String, Test)>> {
        (1..).zip(self.tests).map(move |(number, FixedTest { name, boards })| {
            Ok((format!("{number:03}-{name}"), Test::new(self.problem, boards)?))
        })
    }
}

fn fixed(problem: &'static Problem) -> Vec<FixedTest> {
    let mut generator = BoardGenerator::new(problem, random(0, 0));
    let mut groups = extremes::groups(problem, &mut generator.random);
    let mut efforts = [1000; 4];
    if problem.model == Some(Model::Marbles) {
        groups.extend(lengths(&mut generator));
        groups.push(Group::new("most-states", (0..3).map(|_| generator.most_states())));
        if problem.settings().limit.is_none() {
            // Long walks are built, but long runs of tilts can only be searched for.
            efforts = [1000, 4000, 20_000, 20_000];
        }
    }
    groups.push(Group::new("longest", efforts.map(|effort| generator.longest(effort))));
    groups.push(Group::new("most-paths", (0..4).map(|_| generator.most_paths())));
    groups.push(Group::new("steered", (0..24).map(|_| generator.small())));
    groups.push(Group::new("steered-large", (0..24).map(|_| generator.large())));
    groups.extend(witnesses::groups(&mut generator, &groups));

    let mut ranked = Vec::new();
    for Group { name, boards } in groups {
        for (turn, board) in boards.into_iter().enumerate() {
            let turn = turn + if board.area() > SMALL { LARGE_DELAY } else { 0 };
            ranked.push((
                (turn, board.size()),
                FixedTest { name: name.clone(), boards: vec![board] },
            ));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut seen = FxHashSet::default();
    let mut tests: Vec<_> = ranked.into_iter().map(|(_, test)| test).collect();
    tests.retain(|test| seen.insert(test.boards.clone()));
    if let Some(most) = most_cases(problem) {
        add_several_cases(&mut tests, most, &mut generator);
    }
    tests
}

/// Inputs without end, the same for the same seed.
pub(super) fn random_inputs(
    problem: &'static Problem,
    seed: u64,
) -> impl Iterator<Item = Vec<Board>> {
    let mut generator = BoardGenerator::new(problem, random(seed, 1));
    std::iter::repeat_with(move || {
        let cases =
            most_cases(problem).map_or(1, |most| generator.random.random_range(1..=most / 4));
        let board = |_| {
            if generator.random.random_ratio(1, 4) { generator.large() } else { generator.small() }
        };
        (0..cases).map(board).collect()
    })
}

/// Marble boards of every length up to just past the limit, and of those next to it many times
/// over: a program that is off by one is so on only some of them.
fn lengths(generator: &mut BoardGenerator) -> Vec<Group> {
    let group = |moves| {
        let count = if matches!(moves, 10 | 11) { 24 } else { 4 };
        let boards = (0..count).map(|nth| generator.tilts(moves, nth));
        Group::new(format!("needs-{moves}"), boards)
    };
    (1..=13).map(group).collect()
}

fn most_cases(problem: &Problem) -> Option<usize> {
    match problem.layout {
        Layout::Cases { most, .. } => Some(most.unwrap_or(100)),
        Layout::Rows | Layout::Header => None,
    }
}

/// Inputs in which whatever one case leaves behind can spoil the next.
fn add_several_cases(tests: &mut Vec<FixedTest>, most: usize, generator: &mut BoardGenerator) {
    let modest = tests.iter().map(|test| test.boards[0].clone());
    let modest: Vec<_> = modest.filter(|board| board.area() <= 2500).collect();
    for (nth, cases) in [2, 3, 5, 10, 20, most, most, most].into_iter().enumerate() {
        let boards = modest.sample(&mut generator.random, cases).cloned().collect();
        tests.insert(10 * (nth + 1), FixedTest { name: "several-cases".into(), boards });
    }
}

#[cfg(test)]
mod tests;
