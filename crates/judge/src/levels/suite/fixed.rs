//! Lists the groups of a problem's fixed tests, and orders their boards.
//!
//! The order is round-robin: the first board of every group, then the second of every group, and so
//! on. Within a round, smaller boards come first. So a program usually fails early, and on a board
//! that is easy to read.

use rustc_hash::FxHashSet;

use super::{
    BoardGenerator, FixedTest, Group, blow_ups, counts, extremes, several_cases, twice, witnesses,
};
use crate::model::Model;
use crate::problem::MAX_SMALL_CELLS;

/// A large board is moved back by this many rounds, so that a wrong program is more likely to fail
/// on a small board.
const DELAY_OF_LARGE_BOARDS: usize = 3;
/// The fewest boards to make. The suite has fewer tests than boards, since duplicates are dropped.
const MIN_BOARDS: usize = 280;
/// The work allowed for checking that the solver can answer the tests that might be too hard.
const WORK_FOR_CHECKING: u64 = 1 << 26;

/// All the fixed tests of the generator's problem, in order.
pub(super) fn tests(generator: &mut BoardGenerator<'_>) -> Vec<FixedTest> {
    let candidates = round_robin(groups(generator));
    let mut tests = distinct_and_answerable(candidates, generator);
    several_cases::add_tests(&mut tests, generator);
    tests.extend(blow_ups::tests(generator));
    tests
}

/// A test for each board of the `groups`, taken from each group in turn.
fn round_robin(groups: Vec<Group>) -> Vec<FixedTest> {
    let mut ranked = Vec::new();
    for group in groups {
        for (mut round, board) in group.boards.into_iter().enumerate() {
            if board.area() > MAX_SMALL_CELLS {
                round += DELAY_OF_LARGE_BOARDS;
            }
            let rank = (round, board.size());
            ranked.push((rank, FixedTest::new(&group.name, vec![board])));
        }
    }

    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, test)| test).collect()
}

/// The `candidates` without repeated boards, and without those that the solver cannot answer soon.
fn distinct_and_answerable(
    candidates: Vec<FixedTest>,
    generator: &mut BoardGenerator<'_>,
) -> Vec<FixedTest> {
    generator.oracle.work.allow(WORK_FOR_CHECKING);

    let mut seen = FxHashSet::default();
    let mut tests = Vec::new();
    for test in candidates {
        if generator.oracle.work.is_cancelled() {
            break;
        }
        let board = &test.boards[0];
        if seen.insert(board.clone()) && generator.oracle.can_answer(board) {
            tests.push(test);
        }
    }
    tests
}

fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let mut groups = extremes::groups(generator);
    if generator.model == Some(Model::Marbles) {
        groups.extend(marble_groups(generator));
    }

    groups.push(longest(generator));
    groups.push(generator.group("most-paths", |generator| {
        (0..4).filter_map(|_| generator.most_paths()).collect()
    }));
    groups.push(generator.group("steered", |generator| {
        (0..24).map_while(|_| generator.small()).collect()
    }));
    groups.push(generator.group("steered-large", |generator| {
        (0..24).map_while(|_| generator.large()).collect()
    }));

    // These groups are derived from the boards of the earlier groups.
    groups.extend(counts::groups(generator, &groups));
    groups.extend(witnesses::groups(generator, &groups));
    groups.push(twice::group(generator, &groups));

    // A problem with few rules to get wrong has few groups, so random boards fill up its suite.
    let made: usize = groups.iter().map(|group| group.boards.len()).sum();
    groups.push(generator.group("random", |generator| {
        (made..MIN_BOARDS).map_while(|_| generator.any()).collect()
    }));
    groups
}

fn marble_groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    /// The limit of the classic problem. Learners often keep it even in a problem that has no
    /// limit.
    const USUAL_LIMIT: usize = 10;

    let limit = generator.problem.settings().limit;
    let limit = limit.map_or(USUAL_LIMIT, |limit| limit as usize);

    let mut groups = Vec::new();
    for tilts in 1..=USUAL_LIMIT + 3 {
        // A program whose limit is off by one is wrong on only some boards that need exactly the
        // limit or one tilt more. So those two lengths get more boards.
        let is_critical = tilts == limit || tilts - 1 == limit;
        let count = if is_critical { 24 } else { 4 };
        groups.push(generator.group(format!("needs-{tilts}"), |generator| {
            (0..count)
                .map_while(|variation| generator.needing_tilts(tilts, variation))
                .collect()
        }));
    }

    groups.push(generator.group("most-states", |generator| {
        (0..3).filter_map(|_| generator.most_states()).collect()
    }));
    groups.push(generator.group("retraced", |generator| {
        (0..18)
            .filter_map(|variation| generator.retraced(variation))
            .collect()
    }));
    groups
}

/// The boards with the longest shortest routes that simulated annealing finds.
fn longest(generator: &mut BoardGenerator<'_>) -> Group {
    // Long walks are also built by `scenarios`, but long runs of tilts can only be searched for.
    let has_long_runs_of_tilts =
        generator.model == Some(Model::Marbles) && generator.problem.settings().limit.is_none();
    let efforts = if has_long_runs_of_tilts {
        [1000, 4000, 20_000, 20_000]
    } else {
        [1000; 4]
    };

    generator.group("longest", |generator| {
        efforts
            .into_iter()
            .filter_map(|effort| generator.longest(effort))
            .collect()
    })
}
