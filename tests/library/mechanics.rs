//! Climbs, jumps, the knight and goal `stop`.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{
    Cell, Game, Goal, IllegalMove, Level, Mechanic, Motion, Move, Pos, Route, Settings, Solver,
    Status,
};
use talchul_core::solve::Engine;

fn level(map: &str, fields: &str) -> Result<Level, talchul::ReadError> {
    let rows: Vec<_> = map.split('/').collect();
    format!("{}\nmap = {rows:?}", fields.replace(", ", "\n")).parse()
}

fn fewest(solver: &mut Solver, game: &Game<'_>) -> Option<usize> {
    let route = solver.solve_from(game).into_result().unwrap()?;
    assert_eq!(
        game.clone().play_all(&route),
        Ok(Status::Won),
        "{}",
        game.level().to_toml()
    );
    Some(route.len())
}

fn reference() -> Solver {
    Solver::new().with_reference_engine()
}

#[test]
fn each_rule_decides_an_example() {
    for (map, fields, moves) in [
        ("@##>", "climbs = 1", None),
        ("@##>", "climbs = 2", Some(3)),
        ("a#@A>", "climbs = 1", None),
        ("a#@A>", "climbs = 2", Some(6)),
        ("@#>/#~#", "climbs = 1", Some(2)),
        ("@#", "climbs = 1, goal = 'edge'", Some(1)),
        ("@A~/##>", "jumps = 1", Some(1)),
        ("@.../.>../..../....", "motion = 'knight'", Some(4)),
        ("@>.", "motion = 'tilt', goal = 'stop'", None),
        ("@>&", "motion = 'tilt', goal = 'stop'", Some(1)),
        ("@>a", "goal = 'stop'", Some(3)),
        ("@.>~", "goal = 'stop'", None),
        ("@.>.~", "goal = 'stop'", Some(2)),
        ("@A>", "climbs = 9", None),
        ("###/#@#/###", "jumps = 1, goal = 'edge'", None),
        ("@###/###>", "jumps = 1, climbs = 1", Some(2)),
        ("#*#/@#>", "climbs = 1", Some(4)),
        ("~@a>", "motion = 'tilt', goal = 'stop'", Some(1)),
        ("&@>#/~###", "motion = 'tilt', goal = 'stop'", Some(1)),
    ] {
        let game = Game::owning(level(map, fields).unwrap());
        assert_eq!(fewest(&mut Solver::new(), &game), moves, "{map} {fields}");
        assert_eq!(fewest(&mut reference(), &game), moves, "{map} {fields}");
    }
}

#[test]
fn what_does_not_go_together_is_refused() {
    for (map, fields, said) in [
        (
            "@>",
            "motion = 'tilt', climbs = 1",
            "tilt does not go with climbs",
        ),
        (
            "@>",
            "motion = 'tilt', jumps = 1",
            "tilt does not go with jumps",
        ),
        (
            "@>",
            "motion = 'knight', jumps = 1",
            "knight does not go with jumps",
        ),
        (
            "@.",
            "motion = 'knight', goal = 'edge'",
            "knight does not go with goal edge",
        ),
        (
            "@@>",
            "motion = 'tilt', goal = 'stop'",
            "goal stop has just one",
        ),
        ("@a", "goal = 'stop'", "no exit"),
        ("@>", "climbs = 65536", "from 0 to 65535"),
        ("@>", "jumps = -1", "from 0 to 65535"),
        ("@>", "climbs: 1", "no `=`"),
    ] {
        let error = level(map, fields).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_game_counts_what_is_left_and_says_why_a_move_is_illegal() {
    let mut game = Game::owning(level("@##./...#/...>", "climbs = 1, jumps = 1").unwrap());
    assert_eq!(game.play(Move::Up2Left), Err(IllegalMove::JumpOffMap));
    game.play_all(&[Move::Right, Move::Wait]).unwrap();
    assert_eq!(
        game.play(Move::Right2Down),
        Err(IllegalMove::Wall(Pos::new(1, 3)))
    );
    assert_eq!((game.climbs_left(), game.jumps_left()), (0, 1));
    game.play(Move::Down2Left).unwrap();
    assert_eq!(game.play(Move::Right2Up), Err(IllegalMove::Jump));
    let mut knight = Game::owning(level("@../..>", "motion = 'knight'").unwrap());
    assert_eq!(knight.play(Move::Right), Err(IllegalMove::Step));
    assert!(knight.legal_moves().eq([Move::Wait, Move::Right2Down]));
}

#[test]
fn a_jump_goes_where_its_name_says_and_may_run_together_with_steps() {
    let route = Route::parse_for("U2LU2Rd2lD2R L2U,L2DR2UR2DRW", Motion::Walk).unwrap();
    assert_eq!(route.to_string(), "U2L U2R D2L D2R L2U L2D R2U R2D R W");
    for jump in &route[..8] {
        let [long, short] = [0, 2].map(|at| jump.name()[at..=at].parse::<Move>().unwrap().offset());
        assert_eq!(jump.offset(), (2 * long.0 + short.0, 2 * long.1 + short.1));
    }
}

/// Small levels with any mix of mechanics, and at least one of the four.
fn random_levels(seed: u64, most_side: usize) -> impl Iterator<Item = Level> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let attempt = move || {
        let [rows, cols] = [(); 2].map(|()| rng.random_range(1..=most_side));
        let motion =
            *[Motion::Walk, Motion::King, Motion::Tilt, Motion::Knight].choose(&mut rng)?;
        let goal = *[Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop].choose(&mut rng)?;
        let [climbs, jumps] = [(); 2].map(|()| rng.random_range(0..6_u16).saturating_sub(2));
        let mut settings = Settings::new(motion, goal)
            .with_climbs(climbs)
            .with_jumps(jumps);
        settings.limit = rng.random_ratio(1, 6).then(|| rng.random_range(1..9));
        let mut symbols = String::from(if matches!(goal, Goal::Exit | Goal::Stop) {
            "@>"
        } else {
            "@"
        });
        symbols.extend(">&~~*aaAbBB".chars().filter(|_| rng.random_ratio(1, 3)));
        symbols += &"#".repeat(rng.random_range(0..=rows * cols * 3 / 4));
        let mut cells: Vec<_> = symbols.chars().filter_map(Cell::from_symbol).collect();
        cells.resize(rows * cols, Cell::Floor);
        cells.shuffle(&mut rng);
        let is_new = climbs + jumps > 0 || motion == Motion::Knight || goal == Goal::Stop;
        Level::from_cells(cols, &cells, settings)
            .ok()
            .filter(|_| is_new)
    };
    std::iter::repeat_with(attempt).flatten()
}

#[test]
fn every_engine_agrees_with_the_reference_at_every_move() {
    let (mut rng, mut solver, mut reference) =
        (Pcg64::seed_from_u64(0), Solver::new(), reference());
    let mut wins = HashMap::new();
    for level in random_levels(1, 10).take(6000) {
        assert_eq!(level.to_toml().parse().as_ref(), Ok(&level));
        assert_eq!(level.to_json().parse().as_ref(), Ok(&level));
        let mut game = Game::new(&level);
        for _ in 0..4 {
            let moves = fewest(&mut solver, &game);
            assert_eq!(
                moves,
                fewest(&mut reference, &game),
                "{}{game:?}",
                level.to_toml()
            );
            *wins.entry(Engine::choose(&level)).or_insert(0) += usize::from(moves > Some(1));
            let Some(step) = game.legal_moves().choose(&mut rng) else {
                break;
            };
            game.play(step).unwrap();
        }
    }
    assert!(
        wins[&Engine::Dominance] > 2000 && wins[&Engine::Intervals] > 20,
        "{wins:?}"
    );
}

#[test]
fn a_flood_takes_as_long_as_on_the_reference() {
    let (mut rng, oranges) = (
        Pcg64::seed_from_u64(4),
        talchul::Problem::named("oranges").unwrap(),
    );
    let mut wins = 0;
    for _ in 0..500 {
        let [rows, cols] = [(); 2].map(|()| rng.random_range(1..=6));
        let mut cell = |_| [0, 1, 1, 1, 1, 1, 1, 2][rng.random_range(..8_usize)];
        let grid: Vec<Vec<_>> = (0..rows)
            .map(|_| (0..cols).map(&mut cell).collect())
            .collect();
        let level = &oranges.read(&format!("{grid:?}")).unwrap()[0];
        let outcome = Solver::new().solve(level);
        assert_eq!(outcome, reference().solve(level), "{grid:?}");
        wins += usize::from(outcome.route().is_some_and(|route| route.len() > 1));
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn climbs_alone_agree_with_the_reference_in_larger_mazes() {
    let (mut rng, mut solver, mut reference) =
        (Pcg64::seed_from_u64(3), Solver::new(), reference());
    let mut tight = 0;
    for _ in 0..2000 {
        let ([rows, cols], walls) = (
            [(); 2].map(|()| rng.random_range(3..=24)),
            rng.random_range(2..9),
        );
        let mut cells: Vec<_> = "@>>>A"
            .chars()
            .take(rng.random_range(2..=5))
            .filter_map(Cell::from_symbol)
            .collect();
        cells.resize_with(rows * cols, || {
            if rng.random_ratio(walls, 10) {
                Cell::Wall
            } else {
                Cell::Floor
            }
        });
        cells.shuffle(&mut rng);
        let mut settings = Settings::default().with_climbs(rng.random_range(1..8));
        settings.limit = rng.random_ratio(1, 4).then(|| rng.random_range(1..30));
        let level = Level::from_cells(cols, &cells, settings).unwrap();
        let (mut game, moves) = (
            Game::new(&level),
            fewest(&mut reference, &Game::new(&level)),
        );
        let route = solver.solve(&level).into_result().unwrap();
        assert_eq!(Engine::choose(&level), Engine::Climbs);
        assert_eq!(
            route.as_ref().map(|route| route.len()),
            moves,
            "{}",
            level.to_toml()
        );
        assert!(route.is_none_or(|route| game.play_all(&route) == Ok(Status::Won)));
        tight += usize::from(game.climbs_left() == 0);
    }
    assert!(tight > 200, "{tight}");
}

#[test]
fn many_sparse_layers_are_left_to_the_reference() {
    // Each number of jumps left would take a table of the whole map, but doors shut the hero in.
    let mut cells = vec![Cell::from_symbol('A').unwrap(); 300 * 300];
    (cells[0], cells[302], cells[89_999]) = (Cell::Hero, Cell::Floor, Cell::Exit);
    let level = Level::from_cells(
        300,
        &cells,
        Settings::default().with_climbs(1).with_jumps(5000),
    );
    let mut solver = Solver::new().with_max_memory(64 << 20);
    assert_eq!(fewest(&mut solver, &Game::owning(level.unwrap())), None);
    assert_eq!(solver.take_last_engine(), Some(Engine::Reference));
}

#[test]
fn many_climbs_take_no_more_work_than_the_states_that_matter() {
    let ridge = level(
        &format!("@{}>/{}", "#".repeat(5000), ".".repeat(5002)),
        "climbs = 65535",
    );
    let within = |it: talchul::Progress| {
        if it.work < 200_000 {
            Continue(())
        } else {
            Break(())
        }
    };
    let outcome = Solver::new().solve_watched(&ridge.unwrap(), within);
    assert_eq!(outcome.route().map(|route| route.len()), Some(5001));

    let rows = format!(
        "*{0}/@{0}/{1}{2}/>{0}",
        "#".repeat(59),
        format!("#{}/", ".#".repeat(29) + ".").repeat(50),
        "A".repeat(60)
    );
    let mut polls = 0;
    let locked = level(&rows, "").unwrap();
    let analysis = Solver::new().analyze_watched(&locked, |_| {
        polls += 1;
        Continue(())
    });
    assert_eq!((analysis.least_climbs(), polls < 20), (Ok(None), true));
}

/// The number of sequences of just `moves` moves that win.
fn count_routes(game: &Game<'_>, moves: usize) -> u64 {
    let after = |step| {
        let mut game = game.clone();
        game.play(step).unwrap();
        count_routes(&game, moves - 1)
    };
    if moves == 0 {
        (game.status() == Status::Won).into()
    } else {
        game.legal_moves().map(after).sum()
    }
}

/// Every position that can be reached, told apart by all that can be seen of it.
fn all_positions(level: &Level) -> Vec<Game<'_>> {
    let seen_of = |game: &Game<'_>| {
        let places = (0..level.rows() * level.cols())
            .map(|at| Pos::new(at / level.cols(), at % level.cols()));
        let world: Vec<_> = places
            .map(|at| (game.is_wet(at), game.has_block(at)))
            .collect();
        (
            game.to_string(),
            world,
            game.keys(),
            game.climbs_left(),
            game.jumps_left(),
        )
    };
    let mut games = vec![Game::new(level)];
    let (mut seen, mut next) = (HashSet::from([seen_of(&games[0])]), 0);
    while let Some(from) = games.get(next).cloned() {
        for step in from.legal_moves() {
            let mut game = from.clone();
            if game.play(step) == Ok(Status::Playing) && seen.insert(seen_of(&game)) {
                games.push(game);
            }
        }
        next += 1;
    }
    games
}

#[test]
fn an_analysis_is_that_of_brute_force() {
    let (solver, mut climbers) = (&mut reference(), 0);
    for level in random_levels(2, 4).take(1500) {
        let (analysis, own, text) = (talchul::analyze(&level), level.settings(), level.to_toml());
        let mut moves_with = |settings| {
            fewest(
                solver,
                &Game::owning(level.clone().with_settings(settings).ok()?),
            )
        };
        let moves = moves_with(own);
        let least = (0..40).find(|&climbs| moves_with(own.with_climbs(climbs)).is_some());
        let least = least
            .filter(|_| own.motion != Motion::Tilt)
            .map(usize::from);
        assert_eq!(analysis.least_climbs(), Ok(least), "{text}");
        climbers += usize::from(least > Some(0));
        for (mechanic, matters) in analysis.mechanics() {
            let fewer = match mechanic {
                Mechanic::Climbs => own.with_climbs(own.climbs - 1),
                Mechanic::Jumps => own.with_jumps(own.jumps - 1),
                _ => continue,
            };
            assert_eq!(matters, Ok(moves_with(fewer) != moves), "{text}");
        }
        if let Some(moves @ ..=4) = moves {
            assert_eq!(
                analysis.shortest_routes(),
                Ok(count_routes(&Game::new(&level), moves)),
                "{text}"
            );
        }

        let mut unlimited = own;
        unlimited.limit = None;
        let unlimited = level.clone().with_settings(unlimited).unwrap();
        let (games, survey) = (all_positions(&unlimited), analysis.survey().unwrap());
        let doomed = games
            .iter()
            .filter(|game| fewest(solver, game).is_none())
            .count();
        assert_eq!(
            (survey.reachable(), survey.doomed()),
            (games.len(), doomed),
            "{text}"
        );
        let mut wins_after = |waits| {
            let mut game = Game::new(&unlimited);
            game.play_all(&vec![Move::Wait; waits]).is_ok() && fewest(solver, &game).is_some()
        };
        let slack = (0..20)
            .take_while(|&waits| wins_after(waits))
            .last()
            .filter(|&waits| waits < 19);
        assert_eq!(analysis.slack(), Ok(slack), "{text}");
    }
    assert!(climbers > 50, "{climbers}");
}
