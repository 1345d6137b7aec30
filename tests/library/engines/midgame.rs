//! `solve_from` at every step of random play, against the reference.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use talchul::Motion::{King, Tilt, Walk};
use talchul::{Game, Level, Move, Outcome, Route, Settings, Shortage, Solver, Status};
use talchul_core::solve::Engine;

use super::levels::{Family, PLAIN};

fn families() -> Vec<(Family, usize)> {
    let open = Family {
        most_walls: 0.25,
        water: 0..=1,
        ..PLAIN
    };
    let walk = Family {
        motions: &[Walk, Walk, King],
        letters: 0..=3,
        ..open.clone()
    };
    let tilt = Family {
        motions: &[Tilt],
        heroes: 1..=2,
        decoys: 0..=1,
        letters: 0..=2,
        ..open
    };
    vec![
        (walk.clone(), 900),
        (
            Family {
                letters: 1..=2,
                water: 1..=1,
                rows: &[2, 3],
                cols: &[9, 14],
                ..walk.clone()
            },
            900,
        ),
        (
            Family {
                blocks: 3..=20,
                ..walk.clone()
            },
            600,
        ),
        (
            Family {
                rows: &[3, 5],
                cols: &[65, 70],
                blocks: 0..=1,
                letters: 0..=2,
                ..walk
            },
            150,
        ),
        (
            Family {
                water: 0..=0,
                letters: 0..=0,
                ..tilt.clone()
            },
            200,
        ),
        (
            Family {
                blocks: 0..=6,
                ..tilt.clone()
            },
            900,
        ),
        (
            Family {
                rows: &[2, 3],
                cols: &[66],
                blocks: 0..=2,
                ..tilt
            },
            100,
        ),
    ]
}

/// The solver's route, having checked that it wins `game`.
fn route_from(solver: &mut Solver, game: &Game<'_>) -> Option<Route> {
    let route = solver.solve_from(game).into_result().unwrap()?;
    assert_eq!(
        game.clone().play_all(&route),
        Ok(Status::Won),
        "{route} {game:?}"
    );
    Some(route)
}

#[test]
fn every_engine_agrees_with_the_reference_at_every_step() {
    let scale = std::env::var("TALCHUL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let rng = &mut rand_pcg::Pcg64::seed_from_u64(1);
    let (mut reference, mut solver) = (Solver::new().with_reference_engine(), Solver::new());
    let mut forced: Vec<_> = Engine::ALL[1..]
        .iter()
        .map(|&engine| Solver::new().with_engine(engine))
        .collect();
    let (mut chosen, mut wet_with_keys) = (HashMap::<_, [usize; 2]>::new(), 0);
    let climbers = (
        Family {
            motions: &[Walk, King],
            letters: 0..=2,
            water: 0..=1,
            ..PLAIN
        },
        200,
    );
    let families = families()
        .into_iter()
        .map(|family| (family, 0))
        .chain([(climbers, 1)]);
    for (seed, ((family, count), climbs)) in (0..).zip(families) {
        for level in family.levels(seed).take(count * scale) {
            let mut settings = level.settings().with_climbs(climbs);
            settings.limit = rng.random_ratio(1, 4).then(|| rng.random_range(2..16));
            let mut game = Game::owning(level.with_settings(settings).unwrap());
            while game.status() == Status::Playing && game.moves() < game.level().cols().max(14) {
                let shown = || format!("{game:?}\n{}", game.level().to_toml());
                let expected = route_from(&mut reference, &game);
                // Later on, an engine that is forced on a level that it declines gives way to another.
                let forced = forced.iter_mut().filter(|_| game.moves() > 0);
                for solver in forced.chain([&mut solver]) {
                    let moves = route_from(solver, &game).map(|route| route.len());
                    assert_eq!(
                        moves,
                        expected.as_ref().map(|route| route.len()),
                        "{}",
                        shown()
                    );
                }
                if let Some(engine) = solver.take_last_engine().filter(|_| game.moves() > 0) {
                    chosen.entry(engine).or_default()[usize::from(expected.is_some())] += 1;
                }
                let is_wet = game.to_string().contains('~');
                wet_with_keys += usize::from(is_wet && !game.keys().is_empty());

                // Mostly well, so as to get to the keys and doors, and never straight to a loss.
                let survives = |&step: &Move| game.clone().play(step) == Ok(Status::Playing);
                let best = expected
                    .filter(|_| rng.random_ratio(2, 3))
                    .map(|route| route[0]);
                let step = best.or_else(|| game.legal_moves().filter(survives).choose(rng));
                game.play(step.unwrap_or(Move::Wait)).unwrap();
            }
            match game.status() {
                Status::Won => {
                    assert_eq!(solver.solve_from(&game), Outcome::Solved(Route::default()));
                }
                Status::Lost(_) => assert_eq!(solver.solve_from(&game), Outcome::Unsolvable),
                Status::Playing => {}
            }
        }
    }
    assert!(wet_with_keys > 1000, "{wet_with_keys}");
    assert_eq!(chosen.remove(&Engine::Reference), None);
    let is_common = |engine| {
        chosen
            .get(engine)
            .is_some_and(|counts| counts[0].min(counts[1]) >= 3)
    };
    // `Climbs` takes a level only from its start, `Flood` has no hero to play, and the other
    // two are chosen only for large levels.
    let rare = [
        Engine::Climbs,
        Engine::Flood,
        Engine::Stencil,
        Engine::Relaxed,
    ];
    let mut engines = Engine::ALL[1..]
        .iter()
        .filter(|engine| !rare.contains(engine));
    assert!(engines.all(is_common), "{chosen:?}");
}

fn after(map: &str, route: &str) -> Game<'static> {
    let level = Level::from_map(&map.replace('/', "\n"), Settings::default()).unwrap();
    let mut game = Game::owning(level);
    game.play_all(&route.parse::<Route>().unwrap()).unwrap();
    game
}

#[test]
fn an_open_door_still_holds_water_back_though_its_key_has_gone_under() {
    for (route, moves) in [("R R", 4), ("R R W W W", 4), ("R R R W W", 3)] {
        let game = after("~@aA...>", route);
        assert_eq!(
            route_from(&mut Solver::new(), &game).map(|route| route.len()),
            Some(moves)
        );
    }
}

#[test]
fn a_large_game_is_solved_within_a_budget_that_the_reference_passes() {
    let floor = format!("/{}", ".".repeat(500)).repeat(498);
    let game = after(&format!("{:.<500}{floor}/{:.>500}", "@a", "A>"), "R D");
    let solver = || Solver::new().with_max_memory(2 << 20);
    assert_eq!(
        route_from(&mut solver(), &game).map(|route| route.len()),
        Some(996)
    );
    for mut solver in [
        solver().with_reference_engine(),
        solver().with_max_memory(10_000),
    ] {
        assert_eq!(
            solver.solve_from(&game).into_result().unwrap_err().shortage,
            Shortage::Memory
        );
    }
}

#[test]
fn the_open_door_that_the_hero_stands_on_is_no_way_past_the_water() {
    let map = format!("b...@aAB>{}/#####~###", "/#####.###".repeat(10));
    let game = after(&map, "R R");
    for engine in [Engine::Reference, Engine::Keys] {
        assert_eq!(
            route_from(&mut Solver::new().with_engine(engine), &game),
            None,
            "{engine:?}"
        );
    }
}
