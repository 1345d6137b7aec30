//! Every finding of `analyze`, against brute force that knows nothing but `Game`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{
    Cell, Fate, Game, Goal, KeySet, Level, Mechanic, Motion, Move, Obstacle, Pos, Route, Settings,
    Shortage, Solver, Status, analyze,
};

/// All that a player sees: heroes, decoys, keys held, and for each cell its water and its block.
type Picture = (Vec<Pos>, Vec<Pos>, KeySet, Vec<(bool, bool)>);

fn picture(game: &Game<'_>) -> Picture {
    let (rows, cols) = (game.level().rows(), game.level().cols());
    let places = (0..rows * cols).map(|index| Pos::new(index / cols, index % cols));
    let world = places
        .map(|at| (game.is_wet(at), game.has_block(at)))
        .collect();
    (
        game.heroes().to_vec(),
        game.decoys().to_vec(),
        game.keys(),
        world,
    )
}

fn next<'a>(game: &Game<'a>) -> impl Iterator<Item = Game<'a>> {
    Move::all_for(game.level().settings().motion)
        .iter()
        .filter_map(|&step| {
            let mut next = game.clone();
            next.play(step).is_ok().then_some(next)
        })
}

/// One game for each position, nearest first, and for each the fewest moves that then win.
fn positions(level: &Level) -> Vec<(Game<'_>, Option<usize>)> {
    let mut games = vec![Game::new(level)];
    let mut ids = HashMap::from([(picture(&games[0]), 0)]);
    let (mut distances, mut edges) = (Vec::new(), Vec::new());
    while let Some(game) = games.get(distances.len()).cloned() {
        for next in next(&game).filter(|next| next.status() == Status::Playing) {
            let to = *ids.entry(picture(&next)).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            });
            edges.push((distances.len(), to));
        }
        distances.push(
            next(&game)
                .any(|next| next.status() == Status::Won)
                .then_some(1),
        );
    }
    while let Some(&(from, to)) = edges.iter().find(|&&(from, to)| {
        distances[to].is_some_and(|to| distances[from].is_none_or(|from| to + 1 < from))
    }) {
        distances[from] = distances[to].map(|distance| distance + 1);
    }
    games.into_iter().zip(distances).collect()
}

/// Plays every sequence of `moves` moves, but for merging those that look the same.
fn winning_sequences(level: &Level, moves: usize) -> u64 {
    let mut games = vec![(Game::new(level), 1)];
    for _ in 1..moves {
        let mut merged = HashMap::new();
        for (game, ways) in &games {
            for next in next(game).filter(|next| next.status() == Status::Playing) {
                merged.entry(picture(&next)).or_insert((next, 0)).1 += ways;
            }
        }
        games = merged.into_values().collect();
    }
    let wins = |game| {
        next(game)
            .filter(|next| next.status() == Status::Won)
            .count() as u64
    };
    games.iter().map(|(game, ways)| ways * wins(game)).sum()
}

fn unlimited(level: &Level) -> Level {
    let Settings { motion, goal, .. } = level.settings();
    level
        .clone()
        .with_settings(Settings::new(motion, goal))
        .unwrap()
}

fn fewest(level: &Level) -> Option<usize> {
    let limit = level
        .settings()
        .limit
        .map_or(usize::MAX, |limit| limit as usize);
    positions(&unlimited(level))[0]
        .1
        .filter(|&moves| moves <= limit)
}

fn slack(level: &Level) -> Option<usize> {
    const LONGER_THAN_ANY_FLOOD: usize = 40;
    let level = unlimited(level);
    let all = positions(&level);
    let alive: HashSet<_> = all
        .iter()
        .filter(|p| p.1.is_some())
        .map(|p| picture(&p.0))
        .collect();
    let wins_after = |&waits: &usize| {
        let mut game = Game::new(&level);
        game.play_all(&vec![Move::Wait; waits]) == Ok(Status::Playing)
            && alive.contains(&picture(&game))
    };
    (0..=LONGER_THAN_ANY_FLOOD)
        .rfind(wins_after)
        .filter(|&waits| waits < LONGER_THAN_ANY_FLOOD)
}

fn without(level: &Level, gone: &[Cell]) -> Option<Level> {
    let cleared = |cell| {
        if gone.contains(&cell) {
            Cell::Floor
        } else {
            cell
        }
    };
    let cells: Vec<_> = level.cells().map(cleared).collect();
    let bare = Level::from_cells(level.cols(), &cells, level.settings()).ok()?;
    level
        .blocks()
        .filter(|_| !gone.contains(&Cell::Block))
        .try_fold(bare, Level::with_block)
        .ok()
}

fn cell_of(mechanic: Mechanic) -> Cell {
    match mechanic {
        Mechanic::Key(letter) => Cell::Key(letter),
        Mechanic::Water => Cell::Water,
        Mechanic::Blocks => Cell::Block,
        _ => Cell::Decoy,
    }
}

fn random_level(random: &mut Pcg64Mcg) -> Option<Level> {
    let motion = *[Motion::Walk, Motion::King, Motion::Tilt].choose(random)?;
    let goal = *[Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys].choose(random)?;
    let mut settings = Settings::new(
        motion,
        if motion == Motion::Tilt {
            Goal::Exit
        } else {
            goal
        },
    );
    settings.limit = random.random_ratio(1, 4).then(|| random.random_range(1..6));
    let (rows, cols) = (random.random_range(1..=5), random.random_range(1..=5));
    let mut symbols = String::from(if settings.goal == Goal::Exit {
        "@>"
    } else {
        "@"
    });
    let extras = if motion == Motion::Tilt {
        "aaAbB~**&@"
    } else {
        "aaAAbB~**"
    };
    symbols.extend(extras.chars().filter(|_| random.random_ratio(1, 3)));
    let filler = std::iter::repeat_with(|| if random.random_ratio(1, 4) { '#' } else { '.' });
    let symbols = symbols.chars().chain(filler).take(rows * cols);
    let mut cells: Vec<_> = symbols.filter_map(Cell::from_symbol).collect();
    cells.shuffle(random);
    let level = Level::from_cells(cols, &cells, settings).ok()?;
    let anywhere = Pos::new(random.random_range(0..rows), random.random_range(0..cols));
    if random.random_ratio(1, 8) {
        level.with_block(anywhere).ok()
    } else {
        Some(level)
    }
}

/// Checks 2,500 levels, and that each of `kinds` of finding, as `check` names them, is common.
fn for_many_levels(seed: u64, kinds: usize, check: impl Fn(&Level) -> Vec<&'static str>) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut tally = BTreeMap::new();
    for level in std::iter::repeat_with(|| random_level(&mut random))
        .flatten()
        .take(2500)
    {
        for kind in check(&level) {
            *tally.entry(kind).or_insert(0) += 1;
        }
    }
    assert!(
        tally.len() == kinds && tally.values().all(|&count| count >= 10),
        "{tally:?}"
    );
}

#[test]
fn moves_routes_and_slack_match_brute_force() {
    for_many_levels(1, 6, |level| {
        let (analysis, moves, slack) = (analyze(level), fewest(level), slack(level));
        let routes = moves.map_or(0, |moves| winning_sequences(level, moves));
        assert_eq!(
            analysis.outcome().route().map(|route| route.len()),
            moves,
            "{level:?}"
        );
        assert_eq!(
            analysis.shortest_routes(),
            Ok(routes),
            "{}",
            level.to_toml()
        );
        assert_eq!(analysis.slack(), Ok(slack), "{}", level.to_toml());
        vec![
            ["no route", "one route", "more routes"][routes.min(2) as usize],
            slack.map_or("no most", |slack| if slack < 2 { "tight" } else { "loose" }),
        ]
    });
}

#[test]
fn the_survey_and_the_dead_end_match_brute_force() {
    for_many_levels(2, 3, |level| {
        let (analysis, free) = (analyze(level), unlimited(level));
        let (survey, expected) = (analysis.survey().unwrap(), positions(&free));
        assert_eq!(survey.reachable(), expected.len(), "{}", level.to_toml());
        assert_eq!(
            survey.doomed(),
            expected.iter().filter(|p| p.1.is_none()).count()
        );
        for (found, (game, distance)) in survey.positions().zip(&expected) {
            let seen = (
                found.heroes(),
                found.decoys(),
                found.keys(),
                found.moves_to_win(),
            );
            assert_eq!(seen, (game.heroes(), game.decoys(), game.keys(), *distance));
            assert!(found.turn() <= game.moves());
        }
        let mut doomed = expected
            .iter()
            .filter(|p| p.1.is_none())
            .map(|p| &p.0)
            .peekable();
        let dead_end = analysis.dead_end().unwrap();
        assert_eq!(
            dead_end.map(|route| route.len()),
            doomed.peek().map(|game| game.moves())
        );
        let Some(route) = dead_end else {
            return vec!["none"];
        };
        let mut game = Game::new(&free);
        assert_eq!(game.play_all(route), Ok(Status::Playing));
        assert!(doomed.any(|doomed| picture(doomed) == picture(&game)));
        vec![if route.is_empty() {
            "at the start"
        } else {
            "further on"
        }]
    });
}

#[test]
fn what_matters_matches_brute_force() {
    for_many_levels(3, 3, |level| {
        let (analysis, mut kinds) = (analyze(level), Vec::new());
        let mut present: HashSet<_> = level
            .cells()
            .chain(level.blocks().map(|_| Cell::Block))
            .collect();
        for (mechanic, matters) in analysis.mechanics() {
            assert!(present.remove(&cell_of(mechanic)));
            let edited = without(level, &[cell_of(mechanic)]);
            let changes = edited
                .as_ref()
                .is_none_or(|edited| fewest(edited) != fewest(level));
            let chases = mechanic == Mechanic::Water
                && slack(level).is_some_and(|wet| {
                    wet <= 2 && slack(&edited.unwrap()).is_none_or(|dry| dry > wet)
                });
            assert_eq!(
                matters,
                Ok(changes || chases),
                "{mechanic}\n{}",
                level.to_toml()
            );
            assert_eq!(
                analysis.unused().unwrap().contains(&mechanic),
                matters == Ok(false)
            );
            kinds.push(if changes {
                "changes"
            } else if chases {
                "chases"
            } else {
                "idle"
            });
        }
        assert!(present.iter().all(|cell| ".#@>AB".contains(cell.symbol())));
        kinds
    });
}

#[test]
fn obstacles_are_real_and_none_is_missed() {
    for_many_levels(4, 5, |level| {
        let (analysis, free) = (analyze(level), unlimited(level));
        let obstacles = analysis.obstacles();
        if fewest(level).is_some() {
            assert_eq!(obstacles, []);
            return Vec::new();
        }
        let is_held = |letter| positions(&free).iter().any(|p| p.0.keys().contains(letter));
        let (mut doors, mut cures, mut limit) = (Vec::new(), Vec::new(), None);
        let kinds = obstacles.iter().map(|obstacle| match *obstacle {
            Obstacle::Limit { moves, .. } => {
                limit = Some(moves);
                "limit"
            }
            Obstacle::Door {
                letter, has_key, ..
            } => {
                assert!(!is_held(letter));
                assert_eq!(has_key, level.cells().any(|cell| cell == Cell::Key(letter)));
                doors.push(Cell::Door(letter));
                "door"
            }
            Obstacle::Walls => {
                let is_gone = |cell: &Cell| !"@#>ab".contains(cell.symbol());
                let gone: Vec<_> = level.cells().filter(is_gone).chain([Cell::Block]).collect();
                assert_eq!(
                    (obstacles.len(), fewest(&without(&free, &gone).unwrap())),
                    (1, None)
                );
                "walls"
            }
            Obstacle::Key { letter, .. } => {
                assert!(!is_held(letter) && level.settings().goal == Goal::Keys);
                cures.push(Mechanic::Key(letter));
                "key"
            }
            Obstacle::Mechanic {
                mechanic, moves, ..
            } => {
                assert_eq!(
                    fewest(&without(level, &[cell_of(mechanic)]).unwrap()),
                    Some(moves)
                );
                cures.push(mechanic);
                "mechanic"
            }
            _ => unreachable!(),
        });
        let kinds = kinds.collect();
        assert_eq!(limit, fewest(&free));
        let wins_without =
            |level, gone: &[Cell]| without(level, gone).and_then(|l| fewest(&l)).is_some();
        for (mechanic, _) in analysis.mechanics() {
            assert!(!wins_without(level, &[cell_of(mechanic)]) || cures.contains(&mechanic));
        }
        let is_locked = |cell: &Cell| matches!(*cell, Cell::Door(letter) if !is_held(letter));
        let locked: Vec<_> = level.cells().filter(is_locked).collect();
        if doors.is_empty() {
            assert!(
                limit.is_some() || !wins_without(&free, &locked),
                "{}",
                level.to_toml()
            );
        } else {
            let calm = [&doors[..], &[Cell::Water, Cell::Block, Cell::Decoy]].concat();
            assert!(wins_without(&free, &doors) || wins_without(&free, &calm));
        }
        kinds
    });
}

/// A square of floor, with the hero and the exit in far corners.
fn open_square(side: usize, extras: &[(usize, Cell)]) -> Level {
    let mut cells = vec![Cell::Floor; side * side];
    for &(at, cell) in [(side + 1, Cell::Hero), (side * side - 1, Cell::Exit)]
        .iter()
        .chain(extras)
    {
        cells[at] = cell;
    }
    Level::from_cells(side, &cells, Settings::default()).unwrap()
}

#[test]
fn the_count_of_routes_stops_where_json_does() {
    // 56 choose 28, and then one that would not fit.
    assert_eq!(
        analyze(&open_square(30, &[])).shortest_routes(),
        Ok(7_648_690_600_760_440)
    );
    assert_eq!(
        analyze(&open_square(60, &[])).shortest_routes(),
        Ok((1 << 53) - 1)
    );
}

#[test]
fn a_door_is_named_though_it_also_holds_water_back() {
    let level: Level = "@...A.>\n#####~#".parse().unwrap();
    assert!(matches!(
        analyze(&level).obstacles(),
        [Obstacle::Door { has_key: false, .. }]
    ));
}

#[test]
fn what_is_proven_outlasts_a_survey_that_is_too_large() {
    // A block makes each turn a position of its own.
    let level = open_square(
        100,
        &[(150, Cell::Exit), (9900, Cell::Block), (9998, Cell::Water)],
    );
    let analysis = Solver::new().with_max_memory(4 << 20).analyze(&level);
    assert_eq!(analysis.survey().err(), Some(Shortage::Memory));
    assert_eq!(analysis.dead_end(), Err(Shortage::Memory));
    assert_eq!(
        analysis.outcome().route().map(|route| route.len()),
        Some(49)
    );
    assert_eq!(
        (analysis.slack(), analysis.unused()),
        (Ok(Some(98)), Ok(vec![Mechanic::Water, Mechanic::Blocks]))
    );
    assert_eq!(analysis.shortest_routes(), Ok(1));
}

#[test]
fn a_cancelled_analysis_claims_nothing() {
    let level = open_square(400, &[(0, Cell::Water)]);
    let analysis = Solver::new().analyze_watched(&level, |_| ControlFlow::Break(()));
    assert_eq!(analysis.shortest_routes(), Err(Shortage::Cancelled));
    assert_eq!(analysis.slack(), Err(Shortage::Cancelled));
    assert_eq!(analysis.unused(), Err(Shortage::Cancelled));
    assert_eq!(analysis.survey().err(), Some(Shortage::Cancelled));
}

#[test]
fn a_survey_knows_the_distance_of_every_game() {
    for_many_levels(5, 3, |level| {
        let (analysis, free) = (analyze(level), unlimited(level));
        let (survey, mut kinds) = (analysis.survey().unwrap(), Vec::new());
        for (game, distance) in positions(&free) {
            assert_eq!(
                survey.moves_to_win(&game),
                distance,
                "{game:?}\n{}",
                level.to_toml()
            );
            kinds.push(if distance.is_some() {
                "winnable"
            } else {
                "doomed"
            });
            for over in next(&game).filter(|next| next.status() != Status::Playing) {
                assert_eq!(
                    survey.moves_to_win(&over),
                    (over.status() == Status::Won).then_some(0)
                );
                kinds.push("over");
            }
        }
        kinds
    });
}

#[test]
#[should_panic = "not of the surveyed level"]
fn a_survey_refuses_a_game_of_another_level() {
    let level: Level = "@.>".parse().unwrap();
    let _ = analyze(&level)
        .survey()
        .unwrap()
        .moves_to_win(&Game::owning("@#>".parse().unwrap()));
}

#[test]
fn legal_moves_are_those_that_play_accepts() {
    for_many_levels(6, 2, |level| {
        let mut kinds = Vec::new();
        for game in positions(level).iter().flat_map(|(game, _)| next(game)) {
            let all = Move::all_for(Motion::King).iter().copied();
            assert!(
                game.legal_moves()
                    .eq(all.filter(|&step| game.clone().play(step).is_ok()))
            );
            kinds.push(if game.legal_moves().next().is_some() {
                "some"
            } else {
                "none"
            });
        }
        kinds
    });
}

#[test]
fn edited_copies_count_against_the_budget() {
    let mut cells = vec![Cell::Floor; 2000 * 2000];
    cells[..3].copy_from_slice(
        &"@>a"
            .chars()
            .filter_map(Cell::from_symbol)
            .collect::<Vec<_>>(),
    );
    let level = Level::from_cells(2000, &cells, Settings::new(Motion::Tilt, Goal::Exit)).unwrap();
    let unused = |bytes| {
        let analysis = Solver::new().with_max_memory(bytes).analyze(&level);
        assert!(analysis.outcome().route().is_some());
        analysis.unused().map(|unused| unused.len())
    };
    assert_eq!(
        (unused(1_500_000), unused(4_000_000)),
        (Err(Shortage::Memory), Ok(1))
    );
}

#[test]
fn the_danger_map_and_its_deadlines_match_brute_force() {
    const LONGER_THAN_ANY_FLOOD: usize = 30;
    for_many_levels(7, 6, |level| {
        let (danger, free) = (analyze(level).survey().unwrap().danger(), unlimited(level));
        let all: HashMap<_, _> = positions(&free)
            .iter()
            .map(|(game, to_win)| (picture(game), to_win.is_some()))
            .collect();
        let (mut games, mut latest) = (vec![Game::new(&free)], HashMap::new());
        for turn in 0..=LONGER_THAN_ANY_FLOOD {
            games.retain(|game| game.status() == Status::Playing && all[&picture(game)]);
            latest.extend(games.iter().flat_map(Game::heroes).map(|&at| (at, turn)));
            let merged: HashMap<_, _> = games
                .iter()
                .flat_map(next)
                .filter(|it| it.status() == Status::Playing)
                .map(|it| (picture(&it), it))
                .collect();
            games = merged.into_values().collect();
        }
        let mut kinds = Vec::new();
        for at in (0..level.rows() * level.cols())
            .map(|index| Pos::new(index / level.cols(), index % level.cols()))
        {
            let some = |wins| {
                all.iter()
                    .any(|(seen, &can_win)| can_win == wins && seen.0.contains(&at))
            };
            let (fate, kind) = match (some(true), some(false)) {
                (false, false) => (Fate::Unreached, "-"),
                (true, false) => (Fate::Safe, "."),
                (true, true) => (Fate::Risky, "?"),
                (false, true) => (Fate::Doomed, "x"),
            };
            let deadline = latest
                .get(&at)
                .copied()
                .filter(|&turn| turn < LONGER_THAN_ANY_FLOOD);
            assert_eq!(
                (danger.fate(at), danger.deadline(at)),
                (fate, deadline),
                "{at}\n{}",
                level.to_toml()
            );
            kinds.extend([
                kind,
                if deadline.is_some() {
                    "deadline"
                } else {
                    "none"
                },
            ]);
        }
        kinds
    });
}

/// Mazes with loops and floods, where leaving later forces a longer way.
#[test]
fn spans_of_turns_count_what_single_turns_do() {
    let (mut random, mut detours) = (Pcg64Mcg::seed_from_u64(8), 0);
    for _ in 0..150 {
        let filler = std::iter::repeat_with(|| if random.random_ratio(1, 4) { '#' } else { '.' });
        let mut cells: Vec<_> = "@>>aA~"
            .chars()
            .chain(filler)
            .take(42)
            .filter_map(Cell::from_symbol)
            .collect();
        cells.shuffle(&mut random);
        let motion = *[Motion::Walk, Motion::Walk, Motion::Knight]
            .choose(&mut random)
            .unwrap();
        let goal = *[Goal::Exit, Goal::Stop].choose(&mut random).unwrap();
        let level = Level::from_cells(7, &cells, Settings::new(motion, goal)).unwrap();
        let (analysis, expected) = (analyze(&level), positions(&level));
        let (survey, mut earlier) = (analysis.survey().unwrap(), HashMap::new());
        let doomed = expected.iter().filter(|it| it.1.is_none()).count();
        assert_eq!(
            (survey.reachable(), survey.doomed()),
            (expected.len(), doomed),
            "{}",
            level.to_toml()
        );
        for (game, to_win) in &expected {
            assert_eq!(
                survey.moves_to_win(game),
                *to_win,
                "{game:?}\n{}",
                level.to_toml()
            );
            let first = *earlier
                .entry((game.heroes()[0], game.keys()))
                .or_insert(*to_win);
            detours += usize::from(to_win.is_some() && first < *to_win);
        }
    }
    assert!(detours >= 20, "{detours}");
}

#[test]
fn a_flooded_maze_is_surveyed_without_storing_each_turn() {
    let level = open_square(201, &[(201 * 201 - 3, Cell::Water)]);
    let analysis = Solver::new().with_max_memory(16 << 20).analyze(&level);
    assert!(analysis.survey().unwrap().reachable() > 1_000_000);
}

/// Mostly legal moves, and seldom one that is not.
fn random_route(level: &Level, random: &mut Pcg64Mcg) -> Route {
    let mut game = Game::new(level);
    let step = |_| {
        let legal: Vec<_> = game
            .legal_moves()
            .filter(|_| random.random_ratio(9, 10))
            .collect();
        let step = legal.choose(random).copied().unwrap_or(Move::Up);
        game.play(step).map_or(step, |_| step)
    };
    (0..6).map(step).collect()
}

#[test]
fn each_move_is_scored_as_brute_force_scores_it() {
    let random = std::cell::RefCell::new(Pcg64Mcg::seed_from_u64(9));
    for_many_levels(9, 4, |level| {
        let (route, free) = (
            random_route(level, &mut random.borrow_mut()),
            unlimited(level),
        );
        let all: HashMap<_, _> = positions(&free)
            .iter()
            .map(|(game, to_win)| (picture(game), *to_win))
            .collect();
        let limit = level
            .settings()
            .limit
            .map_or(usize::MAX, |limit| limit as usize);
        let to_win = |game: &Game<'_>| match game.status() {
            Status::Playing => all[&picture(game)].filter(|rest| game.moves() + rest <= limit),
            status => (status == Status::Won).then_some(0),
        };
        let mut game = Game::new(level);
        let mut expected = vec![to_win(&game)];
        expected.extend(
            route
                .iter()
                .map_while(|&step| game.play(step).ok().map(|_| to_win(&game))),
        );
        let scores = Solver::new().score_moves(level, &route).unwrap();
        assert_eq!(scores.to_win(), expected, "{route}\n{}", level.to_toml());
        let first = |is_bad: &dyn Fn(usize, usize) -> bool| {
            expected[0].and_then(|best| (1..expected.len()).find(|&at| is_bad(at, best)))
        };
        let lost_time = first(&|at, best| expected[at].is_none_or(|rest| at + rest > best));
        let lost_game = first(&|at, _| expected[at].is_none());
        assert_eq!(
            (scores.lost_time_at(), scores.lost_game_at()),
            (lost_time, lost_game)
        );
        vec![match (lost_time, lost_game) {
            (None, _) => "neither",
            (_, None) => "time",
            _ if lost_time == lost_game => "both at once",
            _ => "time, then the game",
        }]
    });
}

#[test]
fn waits_replace_detours_and_change_nothing_else() {
    let random = std::cell::RefCell::new(Pcg64Mcg::seed_from_u64(10));
    for_many_levels(10, 2, |level| {
        let route = random_route(level, &mut random.borrow_mut());
        let plain = route.clone().with_waits(level);
        let end = |route: &Route| {
            let mut game = Game::new(level);
            (game.play_all(route), game.moves(), picture(&game))
        };
        assert_eq!(
            (end(&plain), plain.len()),
            (end(&route), route.len()),
            "{route}\n{}",
            level.to_toml()
        );
        vec![if plain == route { "kept" } else { "changed" }]
    });
}

/// Every image of a level that plays the same, with `a` and `b` swapped or not.
fn images(level: &Level) -> Vec<Level> {
    let (rows, cols) = (level.rows(), level.cols());
    let ways: &[u8] = if level.blocks().next().is_some() {
        &[0, 2, 8, 10]
    } else {
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    };
    let image = |&way: &u8| {
        let place = |at: Pos| {
            let row = if way & 1 == 0 {
                at.row()
            } else {
                rows - 1 - at.row()
            };
            let col = if way & 2 == 0 {
                at.col()
            } else {
                cols - 1 - at.col()
            };
            if way & 4 == 0 {
                Pos::new(row, col)
            } else {
                Pos::new(col, row)
            }
        };
        let (width, mut cells) = (
            if way & 4 == 0 { cols } else { rows },
            vec![Cell::Floor; rows * cols],
        );
        for (index, cell) in level.cells().enumerate() {
            let swapped = "aAbB"
                .find(cell.symbol())
                .filter(|_| way & 8 != 0)
                .map(|at| b"bBaA"[at].into());
            let to = place(Pos::new(index / cols, index % cols));
            cells[to.row() * width + to.col()] =
                swapped.and_then(Cell::from_symbol).unwrap_or(cell);
        }
        let bare = Level::from_cells(width, &cells, level.settings()).unwrap();
        level
            .blocks()
            .map(place)
            .try_fold(bare, Level::with_block)
            .unwrap()
    };
    ways.iter().map(image).collect()
}

#[test]
fn ids_are_equal_just_where_levels_are_images_of_each_other() {
    let seen = std::cell::RefCell::new(HashMap::new());
    for_many_levels(11, 2, |level| {
        let (id, images) = (level.id(), images(level));
        assert!(
            images.iter().all(|image| image.id() == id),
            "{}",
            level.to_toml()
        );
        let earlier = seen.borrow_mut().insert(id, level.clone());
        assert!(
            earlier.as_ref().is_none_or(|it| images.contains(it)),
            "{earlier:?}\n{level:?}"
        );
        vec![if earlier.is_some() { "again" } else { "new" }]
    });
}

/// Users store ids. These were computed from the manual's description, with another library.
#[test]
fn ids_never_change() {
    let id = |text: &str| text.parse::<Level>().unwrap().id();
    assert_eq!(id("a.@A>"), "2b31d0b22d741c58");
    assert_eq!(
        id("motion = 'king'\nlimit = 9\nclimbs = 1\njumps = 2\nmap = ['*q~', '@Q>']"),
        "8b922e48b52e00bb"
    );
}
