//! Random levels with keys and doors.
//!
//! A `Family` describes a kind of random level. `check(family, count, engines)` checks that all
//! engines agree on `count` such levels, and that each of `engines` meets both solvable and
//! unsolvable ones.

use talchul::Motion::{King, Knight, Walk};
use talchul::{Cell, Goal, Letter, Level};
use talchul_core::solve::Engine;

use super::{WORD_EDGES, check};
use crate::engines::Harness;
use crate::engines::levels::{Family, PLAIN};

#[test]
fn keys_on_small_maps() {
    let family = Family {
        motions: &[Walk, Walk, King],
        letters: 1..=4,
        water: 0..=1,
        ..PLAIN
    };
    check(
        &family,
        4000,
        &[Engine::Keys, Engine::Queue, Engine::Blocks],
    );
}

#[test]
fn keys_across_tiles() {
    let family = Family {
        letters: 1..=3,
        water: 0..=1,
        max_wall_share: 0.4,

        rows: &[1, 4, 49, 70],
        cols: WORD_EDGES,
        ..PLAIN
    };
    check(&family, 200, &[Engine::Keys]);
}

#[test]
fn keys_in_mazes_with_a_few_loops() {
    let family = Family {
        maze_one_in: 1,
        letters: 1..=2,
        water: 0..=1,
        motions: &[Walk, Walk, King],

        rows: &[3, 9, 15],
        cols: &[63, 65, 67, 129],
        ..PLAIN
    };
    check(&family, 400, &[Engine::Keys, Engine::Relaxed]);
}

/// With many keys to collect, the `Keys` engine prunes its search with a lower bound from a
/// spanning tree. These levels have enough keys to turn that bound on.
#[test]
fn enough_keys_for_the_tree_bound() {
    let goals = &[Goal::Keys, Goal::Keys, Goal::Stop, Goal::Exit];
    let family = Family {
        rows: &[5, 7, 9],
        cols: &[7, 11, 13],
        maze_one_in: 1,
        goals,
        ..PLAIN
    };
    for (pairs, letters) in [(7, 0..=0), (8, 0..=0), (7, 1..=2)] {
        let with_pairs = Family {
            letters,
            pairs,
            ..family.clone()
        };
        check(&with_pairs, 200 + pairs, &[Engine::Keys]);
    }

    let king = Family {
        pairs: 8,
        motions: &[King],
        maze_one_in: 2,
        ..family.clone()
    };
    check(&king, 40, &[Engine::Keys]);

    let wet = Family {
        pairs: 8,
        water: 0..=1,
        ..family
    };
    check(&wet, 200, &[Engine::Keys]);
}

/// Adds doors to `cells` at scattered places, but only where `can_win` still holds afterwards.
fn add_doors(cells: &mut [Cell], can_win: impl Fn(&[Cell]) -> bool) {
    let letters = ('f'..='o').filter_map(Letter::new).cycle();
    for (attempt, letter) in (0..60).zip(letters) {
        // A prime stride spreads the attempts over the map.
        let index = attempt * 37 % cells.len();
        if cells[index] != Cell::Floor {
            continue;
        }
        cells[index] = Cell::Door(letter);
        if !can_win(cells) {
            cells[index] = Cell::Floor;
        }
    }
}

/// Random doors mostly make a level unsolvable. Here each door goes where the level can still be
/// won, so long chains of keys are common.
#[test]
fn keys_that_lie_behind_one_another() {
    let goals = &[Goal::Keys, Goal::Stop];
    let family = Family {
        rows: &[7, 9],
        cols: &[9, 13],
        maze_one_in: 1,
        goals,
        pairs: 10,
        ..PLAIN
    };
    let mut harness = Harness::new();
    let mut detours = 0;
    for level in family.levels(3).take(60) {
        let build =
            |cells: &[Cell]| Level::from_cells(level.cols(), cells, level.settings()).unwrap();
        let fewest_moves = |cells: &[Cell]| {
            talchul::solve(&build(cells))
                .route()
                .map(|route| route.len())
        };

        let mut cells: Vec<_> = level.cells().collect();
        for cell in &mut cells {
            if matches!(cell, Cell::Door(_)) {
                *cell = Cell::Floor;
            }
        }
        let Some(moves_without_doors) = fewest_moves(&cells) else {
            continue;
        };

        add_doors(&mut cells, |cells| fewest_moves(cells).is_some());
        if harness.agreed_moves(&build(&cells)).unwrap() > moves_without_doors {
            detours += 1;
        }
    }
    assert!(detours > 20, "{detours}");
}

#[test]
fn keys_with_goal_stop_or_a_knight() {
    let family = Family {
        motions: &[Walk, King, Knight],
        goals: &[Goal::Stop],
        letters: 0..=3,
        ..PLAIN
    };
    check(&family, 1000, &[Engine::Keys, Engine::Dominance]);
    let knight = Family {
        motions: &[Knight],
        letters: 1..=3,
        max_wall_share: 0.7,
        ..PLAIN
    };
    check(&knight, 1001, &[Engine::Keys]);

    let wide = Family {
        rows: &[3, 5],
        cols: &[255, 256],
        ..knight
    };
    check(&wide, 60, &[Engine::Keys]);
}

/// With more than 256 keys and doors, the `Keys` engine races against a general engine: the two run
/// alternately until one has an answer. These levels get from 230 to 268 extra doors on their
/// floor, so they lie on both sides of that threshold.
#[test]
fn doors_in_the_open_on_both_sides_of_the_race() {
    let family = Family {
        rows: &[24],
        cols: &[30],
        letters: 3..=3,
        ..PLAIN
    };
    let mut harness = Harness::new();
    let mut wins = 0;
    for (level, doors) in family.levels(5).zip((230..270).step_by(2)) {
        let mut cells: Vec<_> = level.cells().collect();
        let floor = cells.iter_mut().filter(|cell| **cell == Cell::Floor);
        for (cell, door) in floor.step_by(2).take(doors).zip("AZB".chars().cycle()) {
            *cell = Cell::from_symbol(door).unwrap();
        }

        let with_doors = Level::from_cells(30, &cells, level.settings()).unwrap();
        if harness.agreed_moves(&with_doors).is_some() {
            wins += 1;
        }
    }
    assert!((2..19).contains(&wins), "{wins}");
}
