//! Tests of the generator. Each level is checked against its order, with `analyze` and the
//! reference solver. This file has the checks that the tests share.
//!
//! An order (`Order`) is a request to the generator: it says what kind of levels to make.

mod batches;
mod cramped;
mod mixes;
mod problems;
mod refusals;

use serde_json::{Value, json};
use talchul::{Cell, Goal, Level, Motion, Order, Problem, Settings, Solver, analyze, generate};

/// An order for a map of this size.
fn size(rows: usize, cols: usize) -> Order {
    Order::new().with_rows(rows).with_cols(cols)
}

/// An order for inputs of the built-in problem called `name`.
fn problem(name: &str) -> Order {
    Order::for_problem(Problem::named(name).unwrap())
}

/// An order for levels with the motion, goal, climbs and jumps of `settings`.
fn order_for(settings: Settings) -> Order {
    Order::new()
        .with_motion(settings.motion)
        .with_goal(settings.goal)
        .with_climbs(settings.climbs)
        .with_jumps(settings.jumps)
}

/// Returns all the levels of an order, which must succeed.
fn levels(order: &Order) -> Vec<Level> {
    let batch = generate(order).unwrap_or_else(|error| panic!("{order:?}: {error}"));
    batch
        .map(|level| level.unwrap_or_else(|unmet| panic!("{order:?}: {unmet}")))
        .collect()
}

fn first_level(order: &Order) -> Level {
    levels(order).remove(0)
}

/// Returns the fewest moves according to the reference solver, or `None` if there is no route.
fn moves(level: &Level) -> Option<usize> {
    let outcome = Solver::new().with_reference_engine().solve(level);
    outcome.route().map(|route| route.len())
}

/// Counts the cells of `level` that have one of these `symbols`.
fn count(level: &Level, symbols: &str) -> usize {
    level
        .cells()
        .filter(|cell| symbols.contains(cell.symbol()))
        .count()
}

/// The facts about a level that the generator records in its `meta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Findings {
    moves: Option<usize>,
    shortest_routes: u64,
    /// The most turns that the hero can wait at the start and still win, if there is a maximum.
    slack: Option<usize>,
}

impl Findings {
    fn of(level: &Level) -> Self {
        let analysis = analyze(level);
        Self {
            moves: moves(level),
            shortest_routes: analysis.shortest_routes().unwrap(),
            slack: analysis.slack().unwrap(),
        }
    }
}

/// Checks that each mechanic matters, that removing any key, door, water or block changes the
/// findings, and that `meta` is true.
fn assert_well_made(level: &Level) {
    let findings = Findings::of(level);
    let toml = level.to_toml();
    assert_eq!(analyze(level).unused(), Ok(vec![]), "{toml}");

    for (index, cell) in level.cells().enumerate() {
        if let Cell::Key(_) | Cell::Door(_) | Cell::Water | Cell::Block = cell {
            let changed = with_floor_at(level, index).map(|simpler| Findings::of(&simpler));
            assert_ne!(changed, Some(findings), "cell {index}\n{toml}");
        }
    }

    let meta: Value = serde_json::from_str(level.meta().unwrap()).unwrap();
    assert_eq!(meta["moves"], json!(findings.moves));
    assert_eq!(meta["shortest_routes"], json!(findings.shortest_routes));
    assert_eq!(meta["slack"], json!(findings.slack));
    assert_eq!(meta["version"], env!("CARGO_PKG_VERSION"));
}

/// Returns `level` with floor in the cell with this `index`, or `None` if that is not a valid
/// level.
fn with_floor_at(level: &Level, index: usize) -> Option<Level> {
    let mut cells: Vec<_> = level.cells().collect();
    cells[index] = Cell::Floor;
    Level::from_cells(level.cols(), &cells, level.settings()).ok()
}

/// Checks that the level has the `ordered` settings, and needs its last climb and its last jump.
fn assert_settings_matter(level: &Level, ordered: Settings) {
    assert_eq!(level.settings(), ordered);

    let assert_harder_with = |settings| {
        let harder = level.clone().with_settings(settings).unwrap();
        assert_ne!(moves(&harder), moves(level), "{}", level.to_toml());
    };
    if ordered.climbs > 0 {
        assert_harder_with(ordered.with_climbs(ordered.climbs - 1));
    }
    if ordered.jumps > 0 {
        assert_harder_with(ordered.with_jumps(ordered.jumps - 1));
    }
}

/// Returns all the valid settings that have one climb, one jump, the knight or the goal `stop`.
fn special_settings() -> Vec<Settings> {
    let mut all = Vec::new();
    for motion in [Motion::Walk, Motion::King, Motion::Knight, Motion::Tilt] {
        for goal in [Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop] {
            let climbs_and_jumps: &[_] = match (motion, goal) {
                (Motion::Tilt, Goal::Stop) => &[(0, 0)],
                (Motion::Tilt, _) | (Motion::Knight, Goal::Edge) => &[],
                (Motion::Knight, _) => &[(0, 0), (1, 0)],
                (_, Goal::Stop) => &[(0, 0), (1, 0), (0, 1), (1, 1)],
                _ => &[(1, 0), (0, 1), (1, 1)],
            };
            for &(climbs, jumps) in climbs_and_jumps {
                let plain = Settings::new(motion, goal);
                all.push(plain.with_climbs(climbs).with_jumps(jumps));
            }
        }
    }
    all
}
