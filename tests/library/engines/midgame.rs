//! Tests of `Solver::solve_from`, which solves a game that is already under way. Random games are
//! played, and before each move every engine is compared with the reference engine, which is a
//! plain breadth-first search.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::Motion::{King, Tilt, Walk};
use talchul::{Game, Level, Move, Outcome, Route, Settings, Shortage, Solver, Status};
use talchul_core::solve::Engine;

use super::levels::{Family, PLAIN};
use super::{OutcomeCounts, test_scale};

/// The kinds of level to play, each with its number of levels.
fn families() -> Vec<(Family, usize)> {
    let open = Family {
        max_wall_share: 0.25,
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

    let narrow_and_wet = Family {
        letters: 1..=2,
        water: 1..=1,
        rows: &[2, 3],
        cols: &[9, 14],
        ..walk.clone()
    };
    let walk_with_blocks = Family {
        blocks: 3..=20,
        ..walk.clone()
    };
    let wide_walk = Family {
        rows: &[3, 5],
        cols: &[65, 70],
        blocks: 0..=1,
        letters: 0..=2,
        ..walk.clone()
    };
    let plain_tilt = Family {
        water: 0..=0,
        letters: 0..=0,
        ..tilt.clone()
    };
    let tilt_with_blocks = Family {
        blocks: 0..=6,
        ..tilt.clone()
    };
    let wide_tilt = Family {
        rows: &[2, 3],
        cols: &[66],
        blocks: 0..=2,
        ..tilt
    };

    vec![
        (walk, 900),
        (narrow_and_wet, 900),
        (walk_with_blocks, 600),
        (wide_walk, 150),
        (plain_tilt, 200),
        (tilt_with_blocks, 900),
        (wide_tilt, 100),
    ]
}

/// Returns the solver's route from `game`, after checking that the route wins.
fn route_from(solver: &mut Solver, game: &Game<'_>) -> Option<Route> {
    let route = solver.solve_from(game).into_result().unwrap()?;
    assert_eq!(
        game.clone().play_all(&route),
        Ok(Status::Won),
        "{route} {game:?}"
    );
    Some(route)
}

/// Plays random games, compares the solvers before each move, and counts the situations that it
/// meets.
struct Player {
    rng: Pcg64,
    reference: Solver,
    /// This solver chooses its own engine.
    automatic: Solver,
    /// These solvers are each forced to use one of the engines other than the reference.
    forced: Vec<Solver>,
    /// The outcomes of each engine that `automatic` chose after the first move.
    chosen: HashMap<Engine, OutcomeCounts>,
    /// The number of positions that had both water on the map and a key in hand.
    wet_with_keys: usize,
}

impl Player {
    fn new() -> Self {
        // The first engine in the list is the reference.
        let forced = Engine::ALL[1..]
            .iter()
            .map(|&engine| Solver::new().with_engine(engine))
            .collect();
        Self {
            rng: Pcg64::seed_from_u64(1),
            reference: Solver::new().with_reference_engine(),
            automatic: Solver::new(),
            forced,
            chosen: HashMap::new(),
            wet_with_keys: 0,
        }
    }

    /// Plays one game of `level`, with `climbs` climbs and sometimes with a random limit.
    fn play(&mut self, level: Level, climbs: u16) {
        let mut settings = level.settings().with_climbs(climbs);
        if self.rng.random_ratio(1, 4) {
            settings.limit = Some(self.rng.random_range(2..16));
        }
        let max_moves = level.cols().max(14);
        let mut game = Game::owning(level.with_settings(settings).unwrap());

        while game.status() == Status::Playing && game.moves() < max_moves {
            let best_route = self.compare_solvers(&game);
            let is_wet = game.to_string().contains('~');
            if is_wet && !game.keys().is_empty() {
                self.wet_with_keys += 1;
            }
            let step = self.choose_move(&game, best_route.as_ref());
            game.play(step).unwrap();
        }

        let expected = match game.status() {
            Status::Won => Outcome::Solved(Route::default()),
            Status::Lost(_) => Outcome::Unsolvable,
            Status::Playing => return,
        };
        assert_eq!(self.automatic.solve_from(&game), expected);
    }

    /// Checks that each solver needs as many moves as the reference. Returns the reference's route.
    fn compare_solvers(&mut self, game: &Game<'_>) -> Option<Route> {
        let best_route = route_from(&mut self.reference, game);
        let expected = best_route.as_ref().map(|route| route.len());
        let check = |solver: &mut Solver| {
            let moves = route_from(solver, game).map(|route| route.len());
            assert_eq!(moves, expected, "{game:?}\n{}", game.level().to_toml());
        };

        // The forced solvers are checked only after the first move. From then on, a solver uses
        // another engine if its forced engine cannot solve the level.
        let is_under_way = game.moves() > 0;
        if is_under_way {
            self.forced.iter_mut().for_each(check);
        }
        check(&mut self.automatic);

        let last_engine = self.automatic.take_last_engine();
        if is_under_way && let Some(engine) = last_engine {
            self.chosen
                .entry(engine)
                .or_default()
                .record(best_route.as_ref());
        }
        best_route
    }

    /// Chooses the best move two times in three, so that games get as far as the keys and doors.
    /// Otherwise it chooses a random move that does not end the game, or waits if there is none.
    fn choose_move(&mut self, game: &Game<'_>, best_route: Option<&Route>) -> Move {
        if let Some(route) = best_route
            && self.rng.random_ratio(2, 3)
        {
            return route[0];
        }
        let keeps_playing = |&step: &Move| game.clone().play(step) == Ok(Status::Playing);
        game.legal_moves()
            .filter(keeps_playing)
            .choose(&mut self.rng)
            .unwrap_or(Move::Wait)
    }
}

#[test]
fn every_engine_agrees_with_the_reference_at_every_step() {
    // Each entry is a family, its number of levels, and the climbs that its levels get.
    let mut batches: Vec<_> = families()
        .into_iter()
        .map(|(family, count)| (family, count, 0))
        .collect();
    let for_climbing = Family {
        motions: &[Walk, King],
        letters: 0..=2,
        water: 0..=1,
        ..PLAIN
    };
    batches.push((for_climbing, 200, 1));

    let mut player = Player::new();
    for (seed, (family, count, climbs)) in (0..).zip(batches) {
        for level in family.levels(seed).take(count * test_scale()) {
            player.play(level, climbs);
        }
    }

    assert!(player.wet_with_keys > 1000, "{}", player.wet_with_keys);
    let chosen = player.chosen;
    assert!(!chosen.contains_key(&Engine::Reference));

    // `Climbs` takes a level only from its start, `Flood` has no hero to play, and `Stencil` and
    // `Relaxed` are chosen only for large levels.
    let rare = [
        Engine::Climbs,
        Engine::Flood,
        Engine::Stencil,
        Engine::Relaxed,
    ];
    // The first engine in the list is the reference.
    for engine in &Engine::ALL[1..] {
        if !rare.contains(engine) {
            let counts = chosen.get(engine).copied().unwrap_or_default();
            assert!(
                counts.count_of_rarer_outcome() >= 3,
                "{engine:?} in {chosen:?}"
            );
        }
    }
}

/// The game on `map`, whose rows are separated by `/`, after the moves of `route`.
fn game_after(map: &str, route: &str) -> Game<'static> {
    let level = Level::from_map(&map.replace('/', "\n"), Settings::default()).unwrap();
    let mut game = Game::owning(level);
    game.play_all(&route.parse::<Route>().unwrap()).unwrap();
    game
}

#[test]
fn an_open_door_still_stops_water_after_the_cell_of_its_key_is_flooded() {
    for (route, moves) in [("R R", 4), ("R R W W W", 4), ("R R R W W", 3)] {
        let game = game_after("~@aA...>", route);
        assert_eq!(
            route_from(&mut Solver::new(), &game).map(|route| route.len()),
            Some(moves)
        );
    }
}

#[test]
fn a_large_game_is_solved_within_a_budget_that_the_reference_exceeds() {
    let floor = format!("/{}", ".".repeat(500)).repeat(498);
    let map = format!("{:.<500}{floor}/{:.>500}", "@a", "A>");
    let game = game_after(&map, "R D");

    let solver = || Solver::new().with_max_memory(2 << 20);
    assert_eq!(
        route_from(&mut solver(), &game).map(|route| route.len()),
        Some(996)
    );
    for mut solver in [
        solver().with_reference_engine(),
        solver().with_max_memory(10_000),
    ] {
        let gave_up = solver.solve_from(&game).into_result().unwrap_err();
        assert_eq!(gave_up.shortage, Shortage::Memory);
    }
}

#[test]
fn the_open_door_that_the_hero_stands_on_is_no_way_past_the_water() {
    let map = format!("b...@aAB>{}/#####~###", "/#####.###".repeat(10));
    let game = game_after(&map, "R R");
    for engine in [Engine::Reference, Engine::Keys] {
        assert_eq!(
            route_from(&mut Solver::new().with_engine(engine), &game),
            None,
            "{engine:?}"
        );
    }
}
