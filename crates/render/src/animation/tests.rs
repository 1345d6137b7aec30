//! Checks animations against the rules, mostly on seeded random levels.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul_core::level::{Cell, Goal, Motion, Settings};
use talchul_core::solve::layered_bfs::RulesSpace;

use super::*;

/// A level with the goal `exit`. In `map`, `/` separates the rows.
fn level(map: &str, motion: Motion) -> Level {
    Level::from_map(&map.replace('/', "\n"), Settings::new(motion, Goal::Exit)).unwrap()
}

/// A small valid level. Half of these levels may also have climbs, jumps or the goal `stop`.
fn random_level(rng: &mut Pcg64) -> Level {
    let motion = *Motion::ALL.choose(rng).unwrap();
    let is_plain = rng.random_bool(0.5);
    let rows = rng.random_range(2..6);
    let cols = rng.random_range(2..6);
    let symbols: Vec<_> = "..............##aAbB*~"
        .chars()
        .filter_map(Cell::from_symbol)
        .collect();
    loop {
        let mut cells: Vec<_> = (0..rows * cols)
            .map(|_| *symbols.choose(rng).unwrap())
            .collect();
        let mut settings = Settings::new(motion, Goal::Exit);
        if !is_plain {
            let goal = *[Goal::Exit, Goal::Stop].choose(rng).unwrap();
            settings = Settings::new(motion, goal)
                .with_climbs(rng.random_range(0..3))
                .with_jumps(rng.random_range(0..3));
        }
        let extra_pieces = if motion == Motion::Tilt {
            &[Cell::Hero, Cell::Decoy][..]
        } else {
            &[]
        };
        for &cell in [Cell::Hero, Cell::Exit].iter().chain(extra_pieces) {
            cells[rng.random_range(0..rows * cols)] = cell;
        }
        if let Ok(level) = Level::from_cells(cols, &cells, settings) {
            return level;
        }
    }
}

/// Asserts that `scene` shows the current position of `game`.
fn assert_shows(scene: &Scene, game: &Game<'_>) {
    for (is_hero, places) in [(true, game.heroes()), (false, game.decoys())] {
        let pieces = scene
            .pieces
            .iter()
            .filter(|piece| piece.is_hero == is_hero && piece.size > 0);
        let mut shown: Vec<_> = pieces.filter_map(|piece| piece.at.cell()).collect();
        shown.sort();
        assert_eq!(shown, places);
    }

    let left = |kind| scene.remaining.get(kind).unwrap_or(0);
    assert_eq!(scene.keys, game.keys());
    assert_eq!(left(LimitedMove::Climbs), game.climbs_left());
    assert_eq!(left(LimitedMove::Jumps), game.jumps_left());

    // Every piece rests on a cell, and is lifted if and only if that cell is a wall.
    for piece in scene.pieces.iter().filter(|piece| piece.size > 0) {
        let pos = piece.at.cell().unwrap();
        assert_eq!((piece.at, piece.size), (Point::of(pos), CELL));
        assert_eq!(piece.lift > 0, game.level().map().ground(pos) == Cell::Wall);
    }

    for (pos, tile) in scene.placed_tiles() {
        let block_start = Point::of(pos).towards(Move::Up, scene.fallen).cell();
        let shows_block = block_start.is_some_and(|start| scene.blocks.contains(&start));
        assert_eq!(shows_block, game.has_block(pos));
        assert_eq!(tile.wet, game.is_wet(pos));
        if let Cell::Key(letter) | Cell::Door(letter) = game.level().map().ground(pos) {
            let is_taken_or_open = matches!(tile.ground, Ground::Floor | Ground::OpenDoor(_));
            assert_eq!(is_taken_or_open, game.keys().contains(letter));
        }
    }
}

#[test]
fn every_frame_shows_the_game_as_the_rules_have_it() {
    let mut rng = Pcg64::seed_from_u64(1);
    // These counts prove that the random levels cover the rarer mechanics.
    let mut frames = 0;
    let mut climbs = 0;
    let mut jumps = 0;
    let mut stops = 0;

    for _ in 0..6000 {
        let level = random_level(&mut rng);
        let moves = Move::all_in(level.settings());
        let route: Vec<_> = (0..12).map(|_| *moves.choose(&mut rng).unwrap()).collect();
        let animation = Animation::of(&level, &route);

        let mut game = Game::new(&level);
        let mut scene = animation.opening.clone();
        for frame in &animation.frames {
            assert_shows(&scene, &game);
            for tick in (0..=frame.ticks()).step_by(32) {
                scene.advance(frame, tick);
            }
            if let Err(why) = game.play(frame.step) {
                assert_eq!(animation.ending, RouteEnd::Refused(why));
            }

            frames += 1;
            if scene.pieces[0].lift > 0 {
                climbs += 1;
            }
            if scene.jump.is_some() {
                jumps += 1;
            }
            if game.status() == Status::Won && !game.heroes().is_empty() {
                stops += 1;
            }
        }
        assert_shows(&scene, &game);
    }
    assert!(frames > 5000, "{frames}");
    assert!(
        climbs > 30 && jumps > 300 && stops > 30,
        "{climbs} {jumps} {stops}"
    );
}

/// Every cell that a hero passes without losing, found by trying every move in every position.
fn reach_by_brute_force(level: &Level) -> Vec<Pos> {
    let mut reached = level.map().pieces().heroes().to_vec();
    let mut seen = HashSet::new();
    let mut stack = vec![Game::new(level)];
    while let Some(game) = stack.pop() {
        for &step in Move::all_in(level.settings()) {
            let mut next = game.clone();
            let mut travels = Vec::new();
            if next.play_watched(step, |travel| travels.push(travel)) != Ok(Status::Playing) {
                continue;
            }
            for travel in travels.into_iter().filter(|travel| travel.is_hero) {
                reached.extend(travel.cells(step));
            }
            if seen.insert(*next.position()) {
                stack.push(next);
            }
        }
    }
    reached
}

#[test]
fn the_reach_is_every_cell_that_some_route_lives_through() {
    let mut rng = Pcg64::seed_from_u64(2);
    let unsolvable_levels = std::iter::repeat_with(|| random_level(&mut rng))
        .filter(|level| talchul_core::solve(level).route().is_none());

    for level in unsolvable_levels.take(900) {
        let reached = reach_by_brute_force(&level);
        for (pos, tile) in Animation::of_unsolvable(&level).opening.placed_tiles() {
            assert_eq!(
                tile.is_highlighted,
                reached.contains(&pos),
                "{pos} of\n{level}"
            );
        }

        // A level with an unknown mechanic is searched in the complete state space, so that search
        // must find the same cells.
        let game = Game::new(&level);
        let rules = game.rules();
        let meter = &mut Meter::unlimited();
        let general =
            reachable::search_in(RulesSpace::complete(rules), rules, meter, None).unwrap();
        let usual = reachable::search(rules, meter, None).unwrap();
        assert_eq!(general.cells, usual.cells);
    }
}

#[test]
fn with_no_escape_the_hero_goes_to_the_locked_door_not_to_the_wall_beside_the_exit() {
    let level = level("@#>/.#./..A", Motion::Walk);
    let animation = Animation::of_unsolvable(&level);
    let route: Vec<_> = animation.frames.iter().map(|frame| frame.step).collect();
    assert_eq!(route, [Move::Down, Move::Down, Move::Right]);
    assert_eq!(animation.ending, RouteEnd::NoEscape { is_complete: true });
}

#[test]
fn with_no_escape_each_mechanic_gets_as_near_as_it_can() {
    for (map, settings, expected) in [
        ("@##>", Settings::default().with_climbs(1), "R"),
        ("@####>/##.###", Settings::default().with_jumps(1), "R2D"),
        (
            "@#####>/##.####/####A##",
            Settings::new(Motion::Knight, Goal::Exit),
            "R2D",
        ),
        ("a@.#>", Settings::new(Motion::Walk, Goal::Stop), "L R R"),
        (
            "a.@>./####./####.",
            Settings::new(Motion::Tilt, Goal::Stop),
            "L R",
        ),
    ] {
        let level = Level::from_map(&map.replace('/', "\n"), settings).unwrap();
        let frames = Animation::of_unsolvable(&level).frames;
        let route: Vec<_> = frames.iter().map(|frame| frame.step.name()).collect();
        assert_eq!(route.join(" "), expected, "{map}");
    }
}

#[test]
fn an_animation_stops_at_the_move_that_loses_and_marks_the_place() {
    let level = level("&@>", Motion::Tilt);
    let animation = Animation::of(&level, &[Move::Left, Move::Right, Move::Left]);
    assert_eq!(
        animation.ending,
        RouteEnd::Lost(Loss::DecoyLeft(Pos::new(0, 2)))
    );
    assert_eq!(animation.moves(), 2);
    assert_eq!(animation.scene_after(2).mark, Some(Pos::new(0, 2)));
}
