//! Generated levels, held to their orders by `analyze` and the reference search.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use rand::{RngExt, SeedableRng};
use talchul::{Cell, Goal, Level, Motion, Order, Problem, Settings, Solver, analyze, generate};

fn levels(order: &Order) -> Vec<Level> {
    let made: Result<_, _> = generate(order)
        .unwrap_or_else(|error| panic!("{order:?}: {error}"))
        .collect();
    made.unwrap_or_else(|unmet| panic!("{order:?}: {unmet}"))
}

fn moves(level: &Level) -> Option<usize> {
    Solver::new()
        .with_reference_engine()
        .solve(level)
        .route()
        .map(|route| route.len())
}

fn findings(level: &Level) -> (Option<usize>, u64, Option<usize>) {
    let analysis = analyze(level);
    (
        moves(level),
        analysis.shortest_routes().unwrap(),
        analysis.slack().unwrap(),
    )
}

fn count(level: &Level, symbols: &str) -> usize {
    level
        .cells()
        .filter(|cell| symbols.contains(cell.symbol()))
        .count()
}

/// Checks that each mechanic matters, that nothing can be taken away, and that `meta` is true.
fn assert_designed(level: &Level) {
    let (found, shown) = (findings(level), level.to_toml());
    assert_eq!(analyze(level).unused(), Ok(vec![]), "{shown}");
    let cells: Vec<_> = level.cells().collect();
    for (index, cell) in cells.iter().enumerate() {
        if matches!(
            cell,
            Cell::Key(_) | Cell::Door(_) | Cell::Water | Cell::Block
        ) {
            let plainer = [&cells[..index], &[Cell::Floor], &cells[index + 1..]].concat();
            let plainer = Level::from_cells(level.cols(), &plainer, level.settings());
            assert_ne!(
                plainer.ok().as_ref().map(findings),
                Some(found),
                "cell {index}\n{shown}"
            );
        }
    }
    let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap()).unwrap();
    let recorded = serde_json::json!([meta["moves"], meta["shortest_routes"], meta["slack"]]);
    assert_eq!(recorded, serde_json::json!(found));
    assert_eq!(meta["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn every_motion_goal_and_mix_is_made_as_ordered() {
    let walks =
        [Motion::Walk, Motion::King].map(|m| [Goal::Exit, Goal::Edge, Goal::Keys].map(|g| (m, g)));
    for &(motion, goal) in walks
        .as_flattened()
        .iter()
        .chain(&[(Motion::Tilt, Goal::Exit)])
    {
        let tilts = motion == Motion::Tilt;
        for mix in 0..if tilts { 32_u64 } else { 16 } {
            let [keys, water, blocks, unique, decoys] = [1, 2, 4, 8, 16].map(|bit| mix & bit != 0);
            if unique && (motion, goal) == (Motion::King, Goal::Edge) {
                continue;
            }
            let (size, range) = if tilts { (6, 5..=9) } else { (9, 12..=20) };
            let key_count = if goal == Goal::Keys {
                2
            } else {
                usize::from(keys)
            };
            let mut order = Order::new()
                .with_motion(motion)
                .with_goal(goal)
                .with_seed(mix);
            order = order
                .with_rows(size)
                .with_cols(size + 1)
                .with_moves(range.clone());
            order = order.with_key_count(key_count).with_decoys(decoys.into());
            let wishes = [
                (water, Order::with_water as fn(_) -> _),
                (blocks, Order::with_blocks),
                (unique, Order::with_unique_route),
            ];
            for (_, with) in wishes.into_iter().filter(|wish| wish.0) {
                order = with(order);
            }
            let level = &levels(&order)[0];
            assert_designed(level);
            let (settings, (moves, routes, _)) = (level.settings(), findings(level));
            assert_eq!(
                (settings.motion, settings.goal, level.rows(), level.cols()),
                (motion, goal, size, size + 1)
            );
            assert!(
                range.contains(&moves.unwrap()) && (routes == 1 || !unique),
                "{order:?}"
            );
            assert_eq!(
                (count(level, "ab"), count(level, "&")),
                (key_count, decoys.into())
            );
            assert_eq!(
                (count(level, "~") > 0, count(level, "*") > 0),
                (water, blocks)
            );
        }
    }
}

/// Checks that the level has the `ordered` settings, and needs its last climb and its last jump.
fn assert_settings_matter(level: &Level, ordered: Settings) {
    assert_eq!(level.settings(), ordered);
    let fewer = [
        ordered
            .climbs
            .checked_sub(1)
            .map(|climbs| ordered.with_climbs(climbs)),
        ordered
            .jumps
            .checked_sub(1)
            .map(|jumps| ordered.with_jumps(jumps)),
    ];
    for settings in fewer.into_iter().flatten() {
        let harder = level.clone().with_settings(settings).unwrap();
        assert_ne!(moves(&harder), moves(level), "{}", level.to_toml());
    }
}

fn order_for(settings: Settings) -> Order {
    let order = Order::new()
        .with_motion(settings.motion)
        .with_goal(settings.goal);
    order
        .with_climbs(settings.climbs)
        .with_jumps(settings.jumps)
}

/// Each valid mix that has a climb, a jump, the knight or goal stop.
fn newer_settings() -> Vec<Settings> {
    let mut all = Vec::new();
    for motion in [Motion::Walk, Motion::King, Motion::Knight, Motion::Tilt] {
        for goal in [Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop] {
            let budgets: &[_] = match (motion, goal) {
                (Motion::Tilt, Goal::Stop) => &[(0, 0)],
                (Motion::Tilt, _) | (Motion::Knight, Goal::Edge) => &[],
                (Motion::Knight, _) => &[(0, 0), (1, 0)],
                (_, Goal::Stop) => &[(0, 0), (1, 0), (0, 1), (1, 1)],
                _ => &[(1, 0), (0, 1), (1, 1)],
            };
            let plain = Settings::new(motion, goal);
            all.extend(
                budgets
                    .iter()
                    .map(|&(c, j)| plain.with_climbs(c).with_jumps(j)),
            );
        }
    }
    all
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "takes minutes there")]
fn climbs_jumps_the_knight_and_goal_stop_mix_with_the_rest() {
    for settings in newer_settings() {
        let tilts = settings.motion == Motion::Tilt;
        for mix in if tilts {
            (0..32).collect()
        } else {
            vec![0_u64, 3, 5, 10, 12]
        } {
            let [keys, water, blocks, unique, decoys] = [1, 2, 4, 8, 16].map(|bit| mix & bit != 0);
            let unique = unique && (settings.motion, settings.goal) != (Motion::King, Goal::Edge);
            let (size, range) = if tilts { (6, 5..=9) } else { (11, 5..=20) };
            let key_count = if settings.goal == Goal::Keys {
                2
            } else {
                usize::from(keys)
            };
            let mut order = order_for(settings).with_seed(mix).with_moves(range.clone());
            order = order
                .with_rows(size)
                .with_cols(size + 1)
                .with_effort(40_000);
            order = order.with_key_count(key_count).with_decoys(decoys.into());
            order = if water { order.with_water() } else { order };
            order = if blocks { order.with_blocks() } else { order };
            order = if unique {
                order.with_unique_route()
            } else {
                order
            };
            let level = &levels(&order)[0];
            assert_designed(level);
            assert_settings_matter(level, settings);
            let (moves, routes, _) = findings(level);
            assert!(
                range.contains(&moves.unwrap()) && (routes == 1 || !unique),
                "{order:?}"
            );
            assert_eq!(
                (count(level, "ab"), count(level, "&")),
                (key_count, decoys.into())
            );
            assert_eq!(
                (count(level, "~") > 0, count(level, "*") > 0),
                (water, blocks)
            );
        }
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "takes minutes there")]
fn climbs_jumps_the_knight_and_goal_stop_have_defaults_that_suit_them() {
    let walk = Settings::default();
    for settings in [
        walk.with_climbs(1),
        walk.with_jumps(1),
        walk.with_climbs(3).with_jumps(2),
        Settings::new(Motion::Knight, Goal::Exit),
        Settings::new(Motion::Walk, Goal::Stop),
        Settings::new(Motion::Tilt, Goal::Stop),
    ] {
        for level in levels(&order_for(settings).with_count(3)) {
            assert_designed(&level);
            assert_settings_matter(&level, settings);
            assert!(moves(&level) >= Some(8), "{}", level.to_toml());
        }
    }
}

#[test]
fn cramped_maps_keep_their_findings_when_floor_is_walled_up() {
    let (mut random, all) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), newer_settings());
    let mut made = 0;
    for seed in 0..1000 {
        let mut pick = |choices: usize| random.random_range(0..choices);
        let settings = all[pick(all.len())];
        let mut order = order_for(settings)
            .with_rows(1 + pick(6))
            .with_cols(1 + pick(6));
        for with in [Order::with_keys, Order::with_water, Order::with_blocks] {
            order = if pick(3) == 0 { with(order) } else { order };
        }
        let batch = generate(&order.with_seed(seed).with_effort(300));
        for level in batch.into_iter().flatten().flatten() {
            assert_designed(&level);
            assert_settings_matter(&level, settings);
            made += 1;
        }
    }
    assert!(made > 200, "{made}");
}

#[test]
fn the_fewest_moves_that_an_order_allows_can_be_had() {
    let stop = || Order::new().with_goal(Goal::Stop);
    for (order, fewest) in [
        (Order::new().with_climbs(2), 3),
        (Order::new().with_jumps(2), 2),
        (Order::new().with_climbs(1).with_jumps(2), 2),
        (Order::new().with_climbs(1).with_key_count(1), 4),
        (stop().with_motion(Motion::King).with_key_count(2), 3),
        (stop().with_decoys(1), 1),
    ] {
        let order = order.with_rows(5).with_cols(5);
        assert_eq!(
            moves(&levels(&order.clone().with_moves(1..=fewest))[0]),
            Some(fewest)
        );
        assert!(generate(&order.with_moves(0..=fewest - 1)).is_err());
    }
}

#[test]
fn orders_that_differ_only_in_climbs_or_jumps_share_no_maze() {
    let order = Order::new().with_rows(15).with_cols(15).with_moves(15..=30);
    let mazes = [(1, 0), (0, 1), (2, 0), (1, 1)].map(|(climbs, jumps)| {
        let level = &levels(&order.clone().with_climbs(climbs).with_jumps(jumps))[0];
        level
            .cells()
            .map(|cell| cell == Cell::Wall)
            .collect::<Vec<_>>()
    });
    assert_eq!(HashSet::from(mazes).len(), 4);
}

#[test]
fn a_climbers_batch_has_no_mirror_images() {
    let order = Order::new()
        .with_rows(1)
        .with_cols(3)
        .with_climbs(1)
        .with_count(2);
    let made: Vec<_> = generate(&order)
        .unwrap()
        .map(|level| level.is_ok())
        .collect();
    assert_eq!(made, [true, false]);
}

#[test]
fn any_order_for_a_cramped_map_is_met_refused_or_given_up() {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let (mut made, mut refused, mut unmet) = (0, 0, 0);
    for seed in 0..1500 {
        let mut pick = |choices: usize| random.random_range(0..choices);
        let problem = Problem::all().get(pick(30));
        let mut order = problem
            .map_or_else(Order::new, Order::for_problem)
            .with_seed(seed);
        if problem.is_none() {
            let motion = [Motion::Walk, Motion::King, Motion::Tilt][pick(3)];
            order = order
                .with_motion(motion)
                .with_goal([Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys][pick(4)]);
        }
        for with in [
            Order::with_keys,
            Order::with_water,
            Order::with_blocks,
            Order::with_unique_route,
        ] {
            order = if pick(5) == 0 { with(order) } else { order };
        }
        let (low, more) = (pick(10), [0, 3, usize::MAX][pick(3)]);
        let range = low..=low.saturating_add(more);
        order = order
            .with_rows(1 + pick(6))
            .with_cols(1 + pick(6))
            .with_moves(range.clone());
        match generate(&order.with_effort(300)).map(|mut batch| batch.next().unwrap()) {
            Ok(Ok(level)) => {
                assert!(range.contains(&moves(&level).unwrap()));
                match problem {
                    Some(problem) => assert!(problem.write(&[level]).is_ok()),
                    None => assert_designed(&level),
                }
                made += 1;
            }
            Ok(Err(_)) => unmet += 1,
            Err(_) => refused += 1,
        }
    }
    assert!(
        made > 200 && refused > 200 && unmet > 50,
        "{made} {refused} {unmet}"
    );
}

#[test]
fn an_empty_order_gives_a_maze_with_keys_and_water() {
    for level in levels(&Order::new().with_count(5)) {
        assert_designed(&level);
        assert!(
            count(&level, "~") > 0 && count(&level, "aAbB") == 4,
            "{level}"
        );
    }
}

#[test]
fn many_keys_and_several_heroes_are_made() {
    let keys = &levels(&Order::new().with_key_count(6))[0];
    assert_designed(keys);
    assert_eq!(count(keys, "abcdefABCDEF"), 12);
    let marbles = &levels(
        &Order::new()
            .with_heroes(2)
            .with_decoys(2)
            .with_rows(5)
            .with_cols(5),
    )[0];
    assert_designed(marbles);
    assert_eq!((count(marbles, "@"), count(marbles, "&")), (2, 2));
}

#[test]
fn every_problem_gets_inputs_that_its_judge_could_give() {
    for problem in Problem::all() {
        for level in levels(&Order::for_problem(problem).with_count(3)) {
            let input = problem.write(std::slice::from_ref(&level)).unwrap();
            let read = &problem.read_strict(&input).unwrap()[0];
            assert!(
                moves(read).is_some() && moves(read) == moves(&level),
                "{input}"
            );
            assert_eq!(analyze(read).unused(), Ok(vec![]), "{problem}\n{input}");
        }
    }
}

#[test]
fn a_problem_does_without_mechanics_that_cannot_matter() {
    for (name, fewest) in [("marbles", 1), ("moving-maze", 7), ("keys", 2)] {
        let order = Order::for_problem(Problem::named(name).unwrap()).with_moves(fewest..=fewest);
        assert_eq!(moves(&levels(&order)[0]), Some(fewest));
    }
}

#[test]
fn a_batch_is_spread_evenly_and_set_by_its_seed() {
    let order = Order::new()
        .with_motion(Motion::Tilt)
        .with_moves(3..=12)
        .with_count(30);
    let batch = levels(&order);
    assert!(
        batch
            .iter()
            .map(moves)
            .eq((9..39).map(|third| Some(third / 3)))
    );
    assert_eq!(levels(&order), batch);
    let maps: HashSet<_> = batch.iter().map(Level::to_string).collect();
    assert!(
        levels(&order.with_seed(1))
            .iter()
            .all(|level| !maps.contains(&level.to_string()))
    );
}

#[test]
fn a_batch_ends_when_only_mirror_images_are_left() {
    let order = Order::new()
        .with_rows(1)
        .with_cols(4)
        .with_moves(1..=1)
        .with_count(50);
    let mut batch: Vec<_> = generate(&order).unwrap().collect();
    assert!(batch.pop().unwrap().is_err());
    let mut seen = HashSet::new();
    for map in batch
        .into_iter()
        .map(|level| level.unwrap().to_string().trim().to_owned())
    {
        assert!(seen.insert(map.chars().rev().collect::<String>()) && seen.insert(map));
    }
    // `@>` and two cells of any kind, 4 ways to each of 3 places; less the 2 with sealed floor.
    assert_eq!(seen.len(), 2 * (12 - 2), "{seen:?}");
}

#[test]
fn an_order_that_is_plainly_impossible_is_refused() {
    let problem = |name| Order::for_problem(Problem::named(name).unwrap());
    let size = |rows, cols| Order::new().with_rows(rows).with_cols(cols);
    for (order, reason) in [
        (size(0, 3), "no cells"),
        (size(1, 1), "no room"),
        (size(2, 2).with_key_count(2), "no room"),
        (size(60_000, 60_000), "too large"),
        (size(3, 3).with_moves(50..=60), "at most 9 moves"),
        (size(9, 9).with_moves(RangeInclusive::new(5, 4)), "empty"),
        (size(9, 9).with_moves(0..=0), "at least 1 move"),
        (
            size(9, 9).with_key_count(3).with_moves(1..=6),
            "at least 7 moves",
        ),
        (size(9, 9).with_key_count(27), "26"),
        (
            size(9, 9).with_goal(Goal::Keys).with_key_count(0),
            "needs at least one key",
        ),
        (size(9, 9).with_heroes(0), "needs a hero"),
        (
            size(9, 9).with_heroes(usize::MAX).with_decoys(2),
            "at most 32",
        ),
        (
            size(9, 9).with_motion(Motion::Walk).with_decoys(1),
            "only motion tilt",
        ),
        (
            size(9, 9).with_motion(Motion::Tilt).with_goal(Goal::Edge),
            "needs goal exit",
        ),
        (
            size(9, 9)
                .with_motion(Motion::King)
                .with_goal(Goal::Edge)
                .with_unique_route(),
            "never unique",
        ),
        (
            size(9, 9).with_motion(Motion::Tilt).with_climbs(1),
            "tilt does not go with climbs",
        ),
        (
            size(9, 9).with_decoys(1).with_jumps(1),
            "tilt does not go with jumps",
        ),
        (
            size(9, 9).with_motion(Motion::Knight).with_jumps(1),
            "knight does not go with jumps",
        ),
        (
            size(9, 9).with_motion(Motion::Knight).with_goal(Goal::Edge),
            "not go with goal edge",
        ),
        (
            size(9, 9).with_goal(Goal::Stop).with_heroes(2),
            "just one hero",
        ),
        (size(1, 9).with_motion(Motion::Knight), "no room for a jump"),
        (size(2, 2).with_jumps(1), "no room for a jump"),
        (size(3, 3).with_climbs(u16::MAX), "at most 9 moves"),
        (problem("flood").with_climbs(1), "has no climbs"),
        (problem("flood").with_jumps(1), "has no jumps"),
        (problem("flood").with_goal(Goal::Stop), "has goal exit"),
        (problem("marbles").with_moves(11..=20), "at most 10 moves"),
        (problem("marbles").with_rows(2), "no room"),
        (problem("marbles").with_water(), "has no water"),
        (problem("keys").with_key_count(7), "only 6"),
        (
            problem("flood").with_motion(Motion::King),
            "has motion walk",
        ),
        (problem("moving-maze").with_moves(1..=6), "at least 7 moves"),
        (problem("moving-maze").with_rows(1).with_cols(1), "no room"),
    ] {
        let error = generate(&order).err().map(|error| error.to_string());
        assert!(
            error.as_ref().is_some_and(|error| error.contains(reason)),
            "{reason}: {error:?}"
        );
    }
}

#[test]
fn an_order_that_is_too_hard_ends_with_the_nearest_board() {
    let order = Order::new()
        .with_rows(4)
        .with_cols(4)
        .with_moves(15..=15)
        .with_effort(5000);
    let mut batch = generate(&order.with_count(2)).unwrap();
    let unmet = batch.next().unwrap().unwrap_err();
    // The longest path in 4 x 4 that never touches itself has 11 cells.
    assert_eq!(moves(unmet.nearest().unwrap()), Some(10));
    assert!(batch.next().is_none());
}

#[test]
fn the_watcher_counts_boards_and_can_cancel() {
    let order = Order::for_problem(Problem::named("15653").unwrap()).with_moves(500..=500);
    let mut last = 0;
    let made = generate(&order).unwrap().next_watched(|tried| {
        last = tried.boards;
        if last < 1000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(made.unwrap().is_err() && (1000..1100).contains(&last));
}

#[test]
fn the_longest_marble_board_takes_101_tilts_and_is_a_judges_input() {
    let level: Level = include_str!("../../levels/longest-marbles.toml")
        .parse()
        .unwrap();
    let problem = Problem::named("marbles-uncapped").unwrap();
    let input = problem.write(&[level]).unwrap();
    assert_eq!(moves(&problem.read_strict(&input).unwrap()[0]), Some(101));
}
