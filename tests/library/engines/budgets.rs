//! A search that runs out has given up, and what it claims to have proven is true.

use std::ops::ControlFlow;

use talchul::Motion::{King, Tilt, Walk};
use talchul::{Cell, Goal, Level, Outcome, Settings, Shortage, Solver};
use talchul_core::solve::Engine;

use super::levels::{Family, PLAIN};

fn families() -> [Family; 6] {
    let large = Family {
        rows: &[40, 90],
        cols: &[50, 130],
        most_walls: 0.3,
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

#[test]
fn any_budget_gives_the_answer_or_gives_up_truthfully() {
    let mut gave_up = Vec::new();
    let dry = format!("{}\n", ".".repeat(100))
        .repeat(60)
        .replacen('.', "~", 2);
    let flood = Level::from_map(&dry, Settings::new(Walk, Goal::Flood)).unwrap();
    for level in families()
        .iter()
        .flat_map(|family| family.levels(7).take(8))
        .chain([flood])
    {
        for engine in Engine::ALL
            .into_iter()
            .filter(|engine| engine.accepts(&level))
        {
            let answer = Solver::new().with_engine(engine).solve(&level);
            for budget in (0..20).step_by(2).map(|power| 1 << power) {
                match Solver::new()
                    .with_engine(engine)
                    .with_max_memory(budget)
                    .solve(&level)
                {
                    Outcome::GaveUp(why) => {
                        assert_eq!(why.shortage, Shortage::Memory);
                        assert!(why.progress.memory <= budget);
                        let moves = answer.route().map_or(usize::MAX, |route| route.len());
                        assert!(why.progress.no_shorter_than <= moves, "{engine:?}\n{level}");
                        gave_up.push(engine);
                    }
                    outcome => assert_eq!(outcome, answer),
                }
            }
        }
    }
    // The one engine that allocates nothing cannot run out.
    assert!(
        Engine::ALL
            .iter()
            .all(|engine| gave_up.contains(engine) != (*engine == Engine::Tiny))
    );
}

#[test]
fn levels_solved_before_do_not_change_an_outcome() {
    for budget in [20_000, 100_000, 1_000_000] {
        let mut reused = Solver::new().with_max_memory(budget);
        let families = families();
        let mut streams: Vec<_> = families.iter().map(|family| family.levels(8)).collect();
        for turn in 0..60 {
            let level = streams[turn % 6].next().unwrap();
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
    (cells[0], cells[1999 * 2000 + 1000]) = (Cell::Hero, Cell::Exit);
    for motion in [Walk, Tilt] {
        let level = Level::from_cells(2000, &cells, Settings::new(motion, Goal::Exit)).unwrap();
        let engines = Engine::ALL
            .into_iter()
            .filter(|engine| engine.accepts(&level));
        for engine in engines.filter(|&engine| (motion, engine) != (Tilt, Engine::Reference)) {
            let outcome = Solver::new()
                .with_engine(engine)
                .solve_watched(&level, |_| ControlFlow::Break(()));
            let shortage = outcome.into_result().err().map(|why| why.shortage);
            assert_eq!(shortage, Some(Shortage::Cancelled), "{engine:?}");
        }
    }
}

#[test]
fn a_map_full_of_one_symbol_is_not_prepared_in_silence() {
    use Engine::{Queue, Stencil, Water};
    let (water, queue) = ((Walk, Water), (King, Queue));
    let symbols = [
        ('>', water),
        ('>', (King, Stencil)),
        ('a', queue),
        ('A', queue),
        ('~', water),
    ];
    for (symbol, (motion, engine)) in symbols {
        let mut cells = vec![Cell::from_symbol(symbol).unwrap(); 400 * 400];
        cells[..2].copy_from_slice(&[Cell::Hero, Cell::Exit]);
        let level = Level::from_cells(400, &cells, Settings::new(motion, Goal::Exit)).unwrap();
        let outcome = Solver::new()
            .with_engine(engine)
            .solve_watched(&level, |_| ControlFlow::Break(()));
        assert!(matches!(outcome, Outcome::GaveUp(_)), "{symbol}");
    }
}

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
    let level =
        Level::from_map(&rows.collect::<String>(), Settings::new(King, Goal::Exit)).unwrap();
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
    // With no bound it is 117.
    assert!(answered.count() >= 140);
}
