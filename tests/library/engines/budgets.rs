//! Tests of searches that run out of memory or are cancelled. Such a search must say that it gave
//! up, and whatever it claims to have proven by then must be true.
//!
//! A watcher is a callback that the work calls regularly, and that can cancel the work.

use std::ops::ControlFlow;

use talchul::Motion::{King, Tilt, Walk};
use talchul::{Cell, Goal, Level, Outcome, Settings, Shortage, Solver};
use talchul_core::solve::Engine;

use super::levels::{Family, PLAIN};

/// Kinds of random level. Together they reach every engine except `Flood`, whose levels have no
/// hero.
fn families() -> [Family; 6] {
    let large = Family {
        rows: &[40, 90],
        cols: &[50, 130],
        max_wall_share: 0.3,
        ..PLAIN
    };
    [
        Family {
            water: 0..=2,
            ..large.clone()
        },
        Family {
            letters: 2..=4,
            motions: &[Walk, King],
            ..large.clone()
        },
        Family {
            blocks: 1..=5,
            letters: 0..=2,
            rows: &[30],
            ..large.clone()
        },
        Family {
            motions: &[Tilt],
            decoys: 1..=2,
            rows: &[20],
            cols: &[20],
            ..large
        },
        Family {
            motions: &[Tilt],
            decoys: 1..=1,
            ..PLAIN
        },
        Family {
            motions: &[Tilt],
            decoys: 1..=1,
            letters: 1..=2,
            blocks: 1..=3,
            ..PLAIN
        },
    ]
}

/// Solves `level` within budgets from 1 byte to 256 KiB. Returns whether `engine` ever gave up.
fn check_budgets(engine: Engine, level: &Level) -> bool {
    let answer = Solver::new().with_engine(engine).solve(level);
    let moves = answer.route().map_or(usize::MAX, |route| route.len());

    let mut gave_up = false;
    for power in (0..20).step_by(2) {
        let budget = 1 << power;
        let mut solver = Solver::new().with_engine(engine).with_max_memory(budget);
        match solver.solve(level) {
            Outcome::GaveUp(why) => {
                assert_eq!(why.shortage, Shortage::Memory);
                assert!(why.progress.memory <= budget);
                assert!(why.progress.no_shorter_than <= moves, "{engine:?}\n{level}");
                gave_up = true;
            }
            outcome => assert_eq!(outcome, answer),
        }
    }
    gave_up
}

/// Solves `level` with a watcher that cancels the search the first time that it is called.
fn solve_and_cancel(engine: Engine, level: &Level) -> Outcome {
    Solver::new()
        .with_engine(engine)
        .solve_watched(level, |_| ControlFlow::Break(()))
}

#[test]
fn any_budget_gives_the_answer_or_gives_up_truthfully() {
    let mut levels = Vec::new();
    for family in families() {
        levels.extend(family.levels(7).take(8));
    }
    let floor = format!("{}\n", ".".repeat(100)).repeat(60);
    let two_sources = floor.replacen('.', "~", 2);
    levels.push(Level::from_map(&two_sources, Settings::new(Walk, Goal::Flood)).unwrap());

    let mut gave_up = Vec::new();
    for level in &levels {
        for engine in Engine::ALL {
            if engine.accepts(level) && check_budgets(engine, level) {
                gave_up.push(engine);
            }
        }
    }

    // `Tiny` allocates nothing, so it is the one engine that cannot run out of memory.
    for engine in Engine::ALL {
        assert_eq!(
            gave_up.contains(&engine),
            engine != Engine::Tiny,
            "{engine:?}"
        );
    }
}

/// A solver keeps its buffers between levels. The buffers must not use up the budget of the next
/// level.
#[test]
fn levels_solved_before_do_not_change_an_outcome() {
    for budget in [20_000, 100_000, 1_000_000] {
        let mut reused = Solver::new().with_max_memory(budget);
        let families = families();
        let mut streams: Vec<_> = families.iter().map(|family| family.levels(8)).collect();
        for turn in 0..60 {
            let level = streams[turn % families.len()].next().unwrap();
            let fresh = Solver::new().with_max_memory(budget).solve(&level);
            assert_eq!(
                reused.solve(&level).into_result().ok(),
                fresh.into_result().ok()
            );
        }
    }
}

#[test]
fn a_watcher_can_cancel_every_engine_that_can_take_long() {
    let mut cells = vec![Cell::Floor; 2000 * 2000];
    cells[0] = Cell::Hero;
    cells[1999 * 2000 + 1000] = Cell::Exit;

    for motion in [Walk, Tilt] {
        let level = Level::from_cells(2000, &cells, Settings::new(motion, Goal::Exit)).unwrap();
        for engine in Engine::ALL {
            // Tilts reach only the four corners, so the reference engine ends before it calls the
            // watcher.
            let ends_at_once = motion == Tilt && engine == Engine::Reference;
            if !engine.accepts(&level) || ends_at_once {
                continue;
            }
            let gave_up = solve_and_cancel(engine, &level).into_result().unwrap_err();
            assert_eq!(gave_up.shortage, Shortage::Cancelled, "{engine:?}");
        }
    }
}

/// The search takes one move here, but preparing the map is slow. The engine must call the watcher
/// during that work too.
#[test]
fn preparing_a_map_full_of_one_symbol_can_be_cancelled() {
    // Columns: the symbol that fills the map, the motion, the engine.
    let cases = [
        ('>', Walk, Engine::Water),
        ('>', King, Engine::Stencil),
        ('a', King, Engine::Queue),
        ('A', King, Engine::Queue),
        ('~', Walk, Engine::Water),
    ];
    for (symbol, motion, engine) in cases {
        let mut cells = vec![Cell::from_symbol(symbol).unwrap(); 400 * 400];
        cells[..2].copy_from_slice(&[Cell::Hero, Cell::Exit]);
        let level = Level::from_cells(400, &cells, Settings::new(motion, Goal::Exit)).unwrap();
        let outcome = solve_and_cancel(engine, &level);
        assert!(matches!(outcome, Outcome::GaveUp(_)), "{symbol}");
    }
}

/// The hero can collect about 1,000 sets of keys. A table of the whole map for each set would not
/// fit in the budget.
#[test]
fn many_sets_of_keys_in_a_corner_of_a_large_map_do_not_each_cost_a_map() {
    let corner = [
        "a.b.c.d.e#",
        "@........#",
        "f.g.h.i.j#",
        "##########",
        "ABCDEFGHIJ",
        ">.........",
    ];
    let rows = (0..1000).map(|row| format!("{:.<1000}\n", corner.get(row).unwrap_or(&"")));
    let map: String = rows.collect();
    let level = Level::from_map(&map, Settings::new(King, Goal::Exit)).unwrap();
    for engine in [Engine::Queue, Engine::Blocks] {
        let outcome = Solver::new()
            .with_engine(engine)
            .with_max_memory(64 << 20)
            .solve(&level);
        assert_eq!(outcome, Outcome::Unsolvable, "{engine:?}");
    }
}

#[test]
fn the_bound_on_tilts_lets_a_small_budget_answer_more() {
    let family = Family {
        motions: &[Tilt],
        decoys: 3..=3,
        rows: &[24],
        cols: &[24],
        ..PLAIN
    };
    let mut solver = Solver::new().with_max_memory(32 << 10);
    let answered = family
        .levels(9)
        .take(200)
        .filter(|level| solver.solve(level).into_result().is_ok());
    // Without the lower bound on the tilts that remain, the budget is enough for only 117 levels.
    assert!(answered.count() >= 140);
}
