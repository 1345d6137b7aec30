//! Animations against the rules.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use talchul_core::base::budget::Meter;
use talchul_core::level::{Cell, Goal, Motion, Settings};
use talchul_core::solve::layered_bfs::RulesSpace;

fn level(map: &str, motion: Motion) -> Level {
    Level::from_map(&map.replace('/', "\n"), Settings::new(motion, Goal::Exit)).unwrap()
}

/// Half have only a motion, and half may have climbs, jumps or goal `stop` too.
fn random_level(rng: &mut Pcg64) -> Level {
    let motion = *Motion::ALL.choose(rng).unwrap();
    let is_plain = rng.random_bool(0.5);
    let (rows, cols) = (rng.random_range(2..6), rng.random_range(2..6));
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
            settings = Settings::new(motion, *[Goal::Exit, Goal::Stop].choose(rng).unwrap())
                .with_climbs(rng.random_range(0..3))
                .with_jumps(rng.random_range(0..3));
        }
        let marbles = if motion == Motion::Tilt {
            &[Cell::Hero, Cell::Decoy][..]
        } else {
            &[]
        };
        for &cell in [Cell::Hero, Cell::Exit].iter().chain(marbles) {
            cells[rng.random_range(0..rows * cols)] = cell;
        }
        if let Ok(level) = Level::from_cells(cols, &cells, settings) {
            return level;
        }
    }
}

fn assert_shows(scene: &Scene, game: &Game<'_>) {
    for (is_hero, places) in [(true, game.heroes()), (false, game.decoys())] {
        let pieces = scene
            .pieces
            .iter()
            .filter(|p| p.is_hero == is_hero && p.size > 0);
        let mut shown: Vec<_> = pieces.filter_map(|piece| piece.at.cell()).collect();
        shown.sort();
        assert_eq!(shown, places);
    }
    assert_eq!(scene.keys, game.keys());
    assert_eq!(
        scene.left.map(Option::unwrap_or_default),
        [game.climbs_left(), game.jumps_left()]
    );
    for piece in scene.pieces.iter().filter(|piece| piece.size > 0) {
        let pos = piece.at.cell().unwrap();
        assert_eq!((piece.at, piece.size), (Point::of(pos), CELL));
        assert_eq!(piece.lift > 0, game.level().map().ground(pos) == Cell::Wall);
    }
    for (pos, tile) in scene.placed_tiles() {
        let start = Point::of(pos).towards(Move::Up, scene.fallen).cell();
        assert_eq!(
            start.is_some_and(|start| scene.blocks.contains(&start)),
            game.has_block(pos)
        );
        assert_eq!(tile.wet, game.is_wet(pos));
        if let Cell::Key(letter) | Cell::Door(letter) = game.level().map().ground(pos) {
            let is_spent = matches!(tile.ground, Ground::Floor | Ground::OpenDoor(_));
            assert_eq!(is_spent, game.keys().contains(letter));
        }
    }
}

#[test]
fn every_frame_shows_the_game_as_the_rules_have_it() {
    let (mut rng, mut frames) = (Pcg64::seed_from_u64(1), 0);
    let (mut climbs, mut jumps, mut stops) = (0, 0, 0);
    for _ in 0..6000 {
        let level = random_level(&mut rng);
        let moves = Move::all_in(level.settings());
        let route: Vec<_> = (0..12).map(|_| *moves.choose(&mut rng).unwrap()).collect();
        let (animation, mut game) = (Animation::of(&level, &route), Game::new(&level));
        let mut scene = animation.opening.clone();
        for frame in &animation.frames {
            assert_shows(&scene, &game);
            (0..=frame.ticks())
                .step_by(32)
                .for_each(|tick| scene.advance(frame, tick));
            if let Err(why) = game.play(frame.step) {
                assert_eq!(animation.ending, RouteEnd::Refused(why));
            }
            frames += 1;
            climbs += usize::from(scene.pieces[0].lift > 0);
            jumps += usize::from(scene.jump.is_some());
            stops += usize::from(game.status() == Status::Won && !game.heroes().is_empty());
        }
        assert_shows(&scene, &game);
    }
    assert!(frames > 5000, "{frames}");
    assert!(
        climbs > 30 && jumps > 300 && stops > 30,
        "{climbs} {jumps} {stops}"
    );
}

#[test]
fn the_reach_is_every_cell_that_some_route_lives_through() {
    let mut rng = Pcg64::seed_from_u64(2);
    let unsolvable = |level: &Level| talchul_core::solve(level).route().is_none();
    for level in std::iter::repeat_with(|| random_level(&mut rng))
        .filter(unsolvable)
        .take(900)
    {
        let mut reached = level.map().pieces().heroes().to_vec();
        let (mut games, mut seen) = (vec![Game::new(&level)], std::collections::HashSet::new());
        while let Some(game) = games.pop() {
            for &step in Move::all_in(level.settings()) {
                let (mut next, mut travels) = (game.clone(), Vec::new());
                if next.play_watched(step, |travel| travels.push(travel)) == Ok(Status::Playing) {
                    travels.retain(|travel| travel.is_hero);
                    reached.extend(travels.into_iter().flat_map(|travel| travel.cells(step)));
                    games.extend(seen.insert(*next.position()).then_some(next));
                }
            }
        }
        for (pos, tile) in Animation::of_unsolvable(&level).opening.placed_tiles() {
            assert_eq!(tile.in_reach, reached.contains(&pos), "{pos} of\n{level}");
        }

        // A level with an unknown mechanic is searched in the complete state space.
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
    assert_eq!(
        (animation.moves(), animation.scene_after(2).mark),
        (2, Some(Pos::new(0, 2)))
    );
}
