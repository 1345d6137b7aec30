//! Tests of four mechanics: climbs, jumps, the knight's motion and the goal `stop`.
//!
//! Fixed examples come first. Then random levels compare the engines with the reference engine, and
//! the analysis with brute force.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{
    Analysis, Cell, Game, Goal, IllegalMove, Level, Mechanic, Motion, Move, Pos, Problem, Progress,
    Route, Settings, Solver, Status,
};
use talchul_core::solve::Engine;

/// Reads a level file that has `map`, with `/` between its rows, and the comma-separated `fields`.
fn level(map: &str, fields: &str) -> Result<Level, talchul::ReadError> {
    let rows: Vec<_> = map.split('/').collect();
    format!("{}\nmap = {rows:?}", fields.replace(", ", "\n")).parse()
}

/// The fewest moves that `solver` needs to win `game`. This also checks that the route wins.
fn fewest_moves(solver: &mut Solver, game: &Game<'_>) -> Option<usize> {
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
    // Columns: map, other fields of the level file, the fewest moves.
    let cases = [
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
    ];
    for (map, fields, moves) in cases {
        let game = Game::owning(level(map, fields).unwrap());
        assert_eq!(
            fewest_moves(&mut Solver::new(), &game),
            moves,
            "{map} {fields}"
        );
        assert_eq!(
            fewest_moves(&mut reference(), &game),
            moves,
            "{map} {fields}"
        );
    }
}

#[test]
fn what_does_not_go_together_is_refused() {
    // Columns: map, other fields of the level file, a phrase of the error.
    let cases = [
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
    ];
    for (map, fields, phrase) in cases {
        let error = level(map, fields).unwrap_err().to_string();
        assert!(error.contains(phrase), "{error}");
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
    assert_eq!(game.climbs_left(), 0);
    assert_eq!(game.jumps_left(), 1);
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

    // A name such as `U2L` means two cells up and one cell left.
    let offset_of = |letter: &str| letter.parse::<Move>().unwrap().offset();
    for jump in &route[..8] {
        let (twice, once) = jump.name().split_once('2').unwrap();
        let (long_rows, long_cols) = offset_of(twice);
        let (short_rows, short_cols) = offset_of(once);
        assert_eq!(
            jump.offset(),
            (2 * long_rows + short_rows, 2 * long_cols + short_cols)
        );
    }
}

/// Makes a level of at most `max_side` cells a side, with any mix of mechanics. Returns `None` if
/// the level is not valid, or has none of the four mechanics that are tested here.
fn try_random_level(rng: &mut Pcg64, max_side: usize) -> Option<Level> {
    let rows = rng.random_range(1..=max_side);
    let cols = rng.random_range(1..=max_side);
    let motion = *[Motion::Walk, Motion::King, Motion::Tilt, Motion::Knight].choose(rng)?;
    let goal = *[Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop].choose(rng)?;
    // Each of these two counts is 0 half of the time, and otherwise from 1 to 3.
    let climbs = rng.random_range(0..6_u16).saturating_sub(2);
    let jumps = rng.random_range(0..6_u16).saturating_sub(2);
    let mut settings = Settings::new(motion, goal)
        .with_climbs(climbs)
        .with_jumps(jumps);
    if rng.random_ratio(1, 6) {
        settings.limit = Some(rng.random_range(1..9));
    }

    let needs_exit = matches!(goal, Goal::Exit | Goal::Stop);
    let mut symbols = String::from(if needs_exit { "@>" } else { "@" });
    for symbol in ">&~~*aaAbBB".chars() {
        if rng.random_ratio(1, 3) {
            symbols.push(symbol);
        }
    }
    let walls = rng.random_range(0..=rows * cols * 3 / 4);
    symbols += &"#".repeat(walls);

    let mut cells: Vec<_> = symbols.chars().filter_map(Cell::from_symbol).collect();
    cells.resize(rows * cols, Cell::Floor);
    cells.shuffle(rng);

    let has_tested_mechanic = climbs + jumps > 0 || motion == Motion::Knight || goal == Goal::Stop;
    if !has_tested_mechanic {
        return None;
    }
    Level::from_cells(cols, &cells, settings).ok()
}

/// An endless sequence of the levels that `try_random_level` makes.
fn random_levels(seed: u64, max_side: usize) -> impl Iterator<Item = Level> {
    let mut rng = Pcg64::seed_from_u64(seed);
    std::iter::repeat_with(move || try_random_level(&mut rng, max_side)).flatten()
}

#[test]
fn every_engine_agrees_with_the_reference_at_every_move() {
    let mut rng = Pcg64::seed_from_u64(0);
    let mut solver = Solver::new();
    let mut reference = reference();
    // For each engine, the number of positions that took more than one move to win.
    let mut wins = HashMap::new();

    for level in random_levels(1, 10).take(6000) {
        assert_eq!(level.to_toml().parse().as_ref(), Ok(&level));
        assert_eq!(level.to_json().parse().as_ref(), Ok(&level));

        let mut game = Game::new(&level);
        for _ in 0..4 {
            let moves = fewest_moves(&mut solver, &game);
            let expected = fewest_moves(&mut reference, &game);
            assert_eq!(moves, expected, "{}{game:?}", level.to_toml());
            if moves.is_some_and(|moves| moves > 1) {
                *wins.entry(Engine::choose(&level)).or_insert(0) += 1;
            }

            let Some(step) = game.legal_moves().choose(&mut rng) else {
                break;
            };
            game.play(step).unwrap();
        }
    }
    assert!(wins[&Engine::Dominance] > 2000, "{wins:?}");
    assert!(wins[&Engine::Intervals] > 20, "{wins:?}");
}

/// Makes a grid of the problem `oranges`: 0 is an empty cell, 1 a fresh orange and 2 a rotten one.
fn random_oranges(rng: &mut Pcg64) -> Vec<Vec<u8>> {
    const MOSTLY_FRESH: [u8; 8] = [0, 1, 1, 1, 1, 1, 1, 2];

    let rows = rng.random_range(1..=6);
    let cols = rng.random_range(1..=6);
    let mut grid = Vec::new();
    for _ in 0..rows {
        let row = (0..cols).map(|_| MOSTLY_FRESH[rng.random_range(..MOSTLY_FRESH.len())]);
        grid.push(row.collect());
    }
    grid
}

#[test]
fn a_flood_takes_as_long_as_on_the_reference() {
    let mut rng = Pcg64::seed_from_u64(4);
    let oranges = Problem::named("oranges").unwrap();
    let mut wins = 0;

    for _ in 0..500 {
        let grid = random_oranges(&mut rng);
        let level = &oranges.read(&format!("{grid:?}")).unwrap()[0];
        let outcome = Solver::new().solve(level);
        assert_eq!(outcome, reference().solve(level), "{grid:?}");
        if outcome.route().is_some_and(|route| route.len() > 1) {
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

/// Makes a level of up to 24 x 24 cells, with 20% to 80% walls and 1 to 7 climbs. It has up to
/// three exits, and sometimes a door that has no key.
fn random_climbing_level(rng: &mut Pcg64) -> Level {
    let rows = rng.random_range(3..=24);
    let cols = rng.random_range(3..=24);
    let wall_tenths = rng.random_range(2..9);

    let symbols = "@>>>A".chars().take(rng.random_range(2..=5));
    let mut cells: Vec<_> = symbols.filter_map(Cell::from_symbol).collect();
    cells.resize_with(rows * cols, || {
        if rng.random_ratio(wall_tenths, 10) {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
    cells.shuffle(rng);

    let mut settings = Settings::default().with_climbs(rng.random_range(1..8));
    if rng.random_ratio(1, 4) {
        settings.limit = Some(rng.random_range(1..30));
    }
    Level::from_cells(cols, &cells, settings).unwrap()
}

#[test]
fn climbs_alone_agree_with_the_reference_in_larger_mazes() {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut solver = Solver::new();
    let mut reference = reference();
    let mut used_every_climb = 0;

    for _ in 0..2000 {
        let level = random_climbing_level(&mut rng);
        let mut game = Game::new(&level);
        let expected = fewest_moves(&mut reference, &game);

        let route = solver.solve(&level).into_result().unwrap();
        let moves = route.as_ref().map(|route| route.len());
        assert_eq!(Engine::choose(&level), Engine::Climbs);
        assert_eq!(moves, expected, "{}", level.to_toml());

        if let Some(route) = route {
            assert_eq!(game.play_all(&route), Ok(Status::Won));
        }
        if game.climbs_left() == 0 {
            used_every_climb += 1;
        }
    }
    assert!(used_every_climb > 200, "{used_every_climb}");
}

/// A fast engine would need a table of the whole map for each number of jumps left. But doors shut
/// the hero in, so the reference engine, which stores only what it reaches, needs far less memory.
#[test]
fn many_sparse_layers_are_left_to_the_reference() {
    const SIDE: usize = 300;

    let mut cells = vec![Cell::from_symbol('A').unwrap(); SIDE * SIDE];
    cells[0] = Cell::Hero;
    // This cell is one jump away from the hero.
    cells[SIDE + 2] = Cell::Floor;
    cells[SIDE * SIDE - 1] = Cell::Exit;
    let settings = Settings::default().with_climbs(1).with_jumps(5000);
    let level = Level::from_cells(SIDE, &cells, settings).unwrap();

    let mut solver = Solver::new().with_max_memory(64 << 20);
    assert_eq!(fewest_moves(&mut solver, &Game::owning(level)), None);
    assert_eq!(solver.take_last_engine(), Some(Engine::Reference));
}

/// A search over every pair of a cell and a number of climbs would do far more work than this test
/// allows.
#[test]
fn many_climbs_take_no_more_work_than_the_states_that_matter() {
    let long_wall = format!("@{}>/{}", "#".repeat(5000), ".".repeat(5002));
    let long_wall = level(&long_wall, "climbs = 65535").unwrap();
    let cancel_if_slow = |progress: Progress| {
        if progress.work < 200_000 {
            Continue(())
        } else {
            Break(())
        }
    };
    let outcome = Solver::new().solve_watched(&long_wall, cancel_if_slow);
    assert_eq!(outcome.route().map(|route| route.len()), Some(5001));

    // A row of doors shuts off the exit, so no number of climbs helps.
    let walls = "#".repeat(59);
    let stripes = format!("#{}./", ".#".repeat(29)).repeat(50);
    let doors = "A".repeat(60);
    let locked = level(&format!("*{walls}/@{walls}/{stripes}{doors}/>{walls}"), "").unwrap();

    // The watcher (the callback) is called at regular steps of work, so its calls measure the work.
    let mut calls = 0;
    let analysis = Solver::new().analyze_watched(&locked, |_| {
        calls += 1;
        Continue(())
    });
    assert_eq!(analysis.least_climbs(), Ok(None));
    assert!(calls < 20, "{calls}");
}

/// Counts the sequences of exactly `moves` moves that win `game`.
fn count_routes(game: &Game<'_>, moves: usize) -> u64 {
    if moves == 0 {
        return u64::from(game.status() == Status::Won);
    }
    let mut routes = 0;
    for step in game.legal_moves() {
        let mut next = game.clone();
        next.play(step).unwrap();
        routes += count_routes(&next, moves - 1);
    }
    routes
}

/// One game for each position that can be reached. Two games are in the same position if a player
/// would see no difference between them.
fn all_positions(level: &Level) -> Vec<Game<'_>> {
    let cols = level.cols();
    let snapshot = |game: &Game<'_>| {
        let water_and_blocks: Vec<_> = (0..level.rows() * cols)
            .map(|index| Pos::new(index / cols, index % cols))
            .map(|at| (game.is_wet(at), game.has_block(at)))
            .collect();
        (
            game.to_string(),
            water_and_blocks,
            game.keys(),
            game.climbs_left(),
            game.jumps_left(),
        )
    };

    let mut games = vec![Game::new(level)];
    let mut seen = HashSet::from([snapshot(&games[0])]);
    let mut expanded = 0;
    while let Some(game) = games.get(expanded).cloned() {
        for step in game.legal_moves() {
            let mut next = game.clone();
            if next.play(step) == Ok(Status::Playing) && seen.insert(snapshot(&next)) {
                games.push(next);
            }
        }
        expanded += 1;
    }
    games
}

/// The fewest moves that win `level` under other `settings`. It is `None` if the settings are not
/// valid.
fn moves_with(solver: &mut Solver, level: &Level, settings: Settings) -> Option<usize> {
    let changed = level.clone().with_settings(settings).ok()?;
    fewest_moves(solver, &Game::owning(changed))
}

/// The fewest climbs with which `level` can be won. It is `None` for a tilt, which cannot climb.
fn least_climbs(solver: &mut Solver, level: &Level) -> Option<usize> {
    let settings = level.settings();
    if settings.motion == Motion::Tilt {
        return None;
    }
    (0..40)
        .find(|&climbs| moves_with(solver, level, settings.with_climbs(climbs)).is_some())
        .map(usize::from)
}

/// Checks whether the last climb and the last jump matter, and the number of shortest routes.
fn check_routes(solver: &mut Solver, level: &Level, analysis: &Analysis<'_>) {
    let settings = level.settings();
    let moves = moves_with(solver, level, settings);

    for (mechanic, matters) in analysis.mechanics() {
        let one_fewer = match mechanic {
            Mechanic::Climbs => settings.with_climbs(settings.climbs - 1),
            Mechanic::Jumps => settings.with_jumps(settings.jumps - 1),
            _ => continue,
        };
        let changes_answer = moves_with(solver, level, one_fewer) != moves;
        assert_eq!(matters, Ok(changes_answer), "{}", level.to_toml());
    }

    // Counting by brute force takes exponential time, so only short routes are counted.
    if let Some(moves @ ..=4) = moves {
        let routes = count_routes(&Game::new(level), moves);
        assert_eq!(
            analysis.shortest_routes(),
            Ok(routes),
            "{}",
            level.to_toml()
        );
    }
}

/// Checks the survey (the list of all positions) and the slack (the turns that the hero can wait at
/// the start and still win). Both ignore the limit on moves.
fn check_survey_and_slack(solver: &mut Solver, level: &Level, analysis: &Analysis<'_>) {
    const LONGER_THAN_ANY_FLOOD: usize = 19;

    let mut settings = level.settings();
    settings.limit = None;
    let unlimited = level.clone().with_settings(settings).unwrap();

    let games = all_positions(&unlimited);
    let doomed = games
        .iter()
        .filter(|game| fewest_moves(solver, game).is_none())
        .count();
    let survey = analysis.survey().unwrap();
    assert_eq!(survey.reachable(), games.len(), "{}", level.to_toml());
    assert_eq!(survey.doomed(), doomed, "{}", level.to_toml());

    let wins_after = |&waits: &usize| {
        let mut game = Game::new(&unlimited);
        game.play_all(&vec![Move::Wait; waits]).is_ok() && fewest_moves(solver, &game).is_some()
    };
    let slack = (0..=LONGER_THAN_ANY_FLOOD)
        .take_while(wins_after)
        .last()
        .filter(|&waits| waits < LONGER_THAN_ANY_FLOOD);
    assert_eq!(analysis.slack(), Ok(slack), "{}", level.to_toml());
}

#[test]
fn an_analysis_is_that_of_brute_force() {
    let mut solver = reference();
    let mut need_climbs = 0;

    for level in random_levels(2, 4).take(1500) {
        let analysis = talchul::analyze(&level);

        let least = least_climbs(&mut solver, &level);
        assert_eq!(analysis.least_climbs(), Ok(least), "{}", level.to_toml());
        if least.is_some_and(|climbs| climbs > 0) {
            need_climbs += 1;
        }

        check_routes(&mut solver, &level, &analysis);
        check_survey_and_slack(&mut solver, &level, &analysis);
    }
    assert!(need_climbs > 50, "{need_climbs}");
}
