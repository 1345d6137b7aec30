//! Stress tests at full size: simple large boards ([`BaseBoard`]) that are changed to give a
//! program as much work as possible.
//!
//! A scenario is one such change, such as sealing the exit or starting a flood behind the hero.
//! Each scenario that suits the problem's mechanics becomes a group, with a board for every terrain
//! (pattern of walls) and for each size that matters.

mod keys;
mod walls;
mod water;

use rand::seq::IndexedRandom;
use talchul_core::generate::{Random, random};
use talchul_core::level::{Board, Cell, Features, Goal, Pos};
use talchul_core::problem::Problem;

use super::base_board::{BaseBoard, SYMMETRIES, Terrain, mirrored, settings_with_counts};
use super::{BoardGenerator, Group};

/// Every terrain is tried on boards with this side. Only one board of a scenario is larger.
const MEDIUM_SIDE: usize = 50;

/// A change to a base board. If the change does not fit the board, it does nothing.
type Change = fn(&mut BaseBoard, &mut Random);

/// One kind of stress test. Its `name` becomes the name of its group of tests.
struct Scenario {
    name: &'static str,
    change: Change,
    /// The terrain of the scenario's board of the problem's largest size.
    largest_terrain: Terrain,
}

impl Scenario {
    /// A scenario whose largest board is open ground.
    const fn new(name: &'static str, change: Change) -> Self {
        Self {
            name,
            change,
            largest_terrain: Terrain::Open,
        }
    }

    const fn largest_on(self, largest_terrain: Terrain) -> Self {
        Self {
            largest_terrain,
            ..self
        }
    }
}

/// A group for each scenario that suits the problem, and one with the longest corridor.
pub(super) fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let problem = generator.problem;

    let mut groups = Vec::new();
    for (index, scenario) in scenarios_for(problem).into_iter().enumerate() {
        groups.push(generator.group(scenario.name, |generator| {
            boards(generator, scenario, index)
        }));
    }

    groups.push(generator.group("winding", |generator| {
        let largest = problem.nearest_size(usize::MAX, usize::MAX);
        let settings = settings_with_counts(problem, 0);
        let board = generator.plain_board(Terrain::Serpentine, largest, settings);
        board.into_iter().collect()
    }));
    groups
}

fn scenarios_for(problem: &Problem) -> Vec<&'static Scenario> {
    let features = problem.features();

    let mut scenarios: Vec<&Scenario> = walls::FOR_ANY_PROBLEM.iter().collect();
    if features.contains(Features::CLIMBS) {
        scenarios.extend(walls::FOR_CLIMBS);
    }
    if features.contains(Features::GOAL_FLOOD) {
        scenarios.extend(water::FOR_FLOODS);
    } else if features.contains(Features::WATER) {
        scenarios.extend(water::FOR_RACES);
    }
    if problem.letters().count() > 1 {
        scenarios.extend(keys::FOR_SEVERAL_KEYS);
    }
    scenarios
}

/// The boards of one scenario. The `scenario_index` only varies the way in which they are mirrored.
fn boards(
    generator: &mut BoardGenerator<'_>,
    scenario: &Scenario,
    scenario_index: usize,
) -> Vec<Board> {
    let problem = generator.problem;
    let too_hard_before = generator.oracle.times_too_hard();

    let mut boards = Vec::new();
    for (index, (terrain, (rows, cols))) in layouts(problem, scenario).into_iter().enumerate() {
        // Once a board is too hard to solve, the larger ones are not worth their work.
        if generator.oracle.times_too_hard() > too_hard_before {
            break;
        }

        let (rows, cols) = problem.nearest_size(rows, cols);
        // Every third board has one climb or jump. The others have as many as can be of use.
        let count = if index % 3 == 2 {
            1
        } else {
            rows.midpoint(cols)
        };
        let settings = settings_with_counts(problem, count);
        let Some(mut base) = generator.base_board(terrain, (rows, cols), settings) else {
            continue;
        };
        (scenario.change)(&mut base, &mut generator.random);

        // The symmetries in the second half swap rows and columns. That would turn the wide, flat
        // board into a copy of the tall, narrow one, so only square boards use them.
        let symmetries = if rows == cols {
            SYMMETRIES
        } else {
            SYMMETRIES / 2
        };
        let symmetry = (3 * scenario_index + index) % symmetries;
        if let Some(board) = generator.fit_to_problem(&mirrored(problem, &base.board, symmetry)) {
            boards.push(board);
        }
    }
    boards
}

/// The terrain and the wanted size of each board of a scenario.
fn layouts(problem: &Problem, scenario: &Scenario) -> Vec<(Terrain, (usize, usize))> {
    let medium = (MEDIUM_SIDE, MEDIUM_SIDE);
    // If the goal is to step off the board, a corridor needs a wall on both sides.
    let thinnest = if problem.settings().goal == Goal::Edge {
        3
    } else {
        1
    };

    let mut layouts = vec![
        (Terrain::Open, (10, 10)),
        (Terrain::Open, medium),
        (Terrain::Open, (20, 25)),
        (Terrain::Open, (thinnest, usize::MAX)),
        (Terrain::Open, (usize::MAX, thinnest)),
        (Terrain::Detour, medium),
        (Terrain::Rocks, medium),
        (Terrain::Maze, medium),
        (Terrain::Serpentine, medium),
    ];
    let (most_rows, most_cols) = problem.nearest_size(usize::MAX, usize::MAX);
    if most_rows.max(most_cols) > MEDIUM_SIDE {
        layouts.push((scenario.largest_terrain, (most_rows, most_cols)));
    }
    layouts
}

/// Two boards of up to 400 x 400: one with no walls, and one with many walls around a single route.
pub(crate) fn open_and_winding(problem: &'static Problem) -> Option<[Board; 2]> {
    let size = problem.nearest_size(400, 400);
    let mut generator = BoardGenerator::new(problem, random(0, 0));
    let open = generator.answerable_plain_board(Terrain::Open, size, problem.settings())?;
    let winding =
        generator.answerable_plain_board(Terrain::Serpentine, size, problem.settings())?;
    Some([open, winding])
}

/// Puts the `symbols` in turn on random cells of floor. It covers the square root of the number of
/// those cells, which is neither a few nor nearly all.
fn sprinkle(board: &mut Board, symbols: &[Cell], random: &mut Random) {
    let floor: Vec<Pos> = board.places_of(Cell::Floor).collect();
    let chosen = floor.sample(random, floor.len().isqrt());
    for (&pos, &symbol) in chosen.zip(symbols.iter().cycle()) {
        board[pos] = symbol;
    }
}
