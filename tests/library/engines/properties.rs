//! Random levels of each kind, at sizes on both sides of every word, tile and threshold.

use talchul::Motion::{King, Knight, Tilt, Walk};
use talchul::{Goal, Level, Problem, Settings, Solver};
use talchul_core::base::simd::Width;
use talchul_core::solve::Engine;

use super::Bench;
use super::levels::{Family, PLAIN};

const WORD_EDGES: &[usize] = &[1, 2, 5, 62, 63, 64, 65, 128, 129];
const TILE_EDGES: &[usize] = &[1, 3, 47, 48, 49, 56, 57, 63, 64, 65, 96, 97, 120];

/// Checks `count` levels, and that each of `engines` often solved one and often could not.
fn check(family: &Family, count: usize, engines: &[Engine]) {
    let scale = std::env::var("TALCHUL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut bench = Bench::new();
    for (index, level) in family.levels(count as u64).take(count * scale).enumerate() {
        let moves = bench.moves(&level);
        if let Some(moves) = moves.filter(|_| index % 4 == 0) {
            let limited = |limit: usize| {
                level
                    .clone()
                    .with_settings(level.settings().with_limit(limit.try_into().unwrap()))
            };
            assert_eq!(bench.moves(&limited(moves).unwrap()), Some(moves));
            assert!(
                limited(moves - 1).is_err() || bench.moves(&limited(moves - 1).unwrap()).is_none()
            );
        }
    }
    for engine in engines {
        let outcomes = bench.outcomes[engine];
        assert!(
            outcomes.iter().all(|&n| n * 20 >= count),
            "{engine:?} had outcomes {outcomes:?}"
        );
    }
}

#[test]
fn water_on_small_maps() {
    let engines = [
        Engine::Tiny,
        Engine::SmallWater,
        Engine::Water,
        Engine::Corridors,
        Engine::Keys,
        Engine::Queue,
    ];
    check(
        &Family {
            water: 0..=6,
            ..PLAIN
        },
        4000,
        &engines,
    );
}

#[test]
fn water_and_keys_on_the_largest_ripples() {
    let sides = &[1, 2, 9, 33, 63, 64];
    let family = Family {
        rows: sides,
        cols: sides,
        water: 0..=3,
        ..PLAIN
    };
    check(&family, 300, &[Engine::SmallWater]);
    check(
        &Family {
            letters: 1..=2,
            water: 0..=1,
            ..family
        },
        150,
        &[Engine::Keys],
    );
}

#[test]
fn water_across_tiles() {
    let family = Family {
        rows: TILE_EDGES,
        cols: TILE_EDGES,
        water: 0..=5,
        ..PLAIN
    };
    check(
        &family,
        300,
        &[Engine::Water, Engine::Corridors, Engine::Queue],
    );
}

#[test]
fn near_goals_on_long_maps() {
    let family = Family {
        water: 0..=3,
        letters: 0..=1,
        most_walls: 0.35,
        ..PLAIN
    };
    check(
        &Family {
            rows: &[500],
            cols: &[3, 7],
            ..family.clone()
        },
        100,
        &[Engine::Keys],
    );
    check(
        &Family {
            rows: &[3, 7],
            cols: &[479, 480, 512],
            ..family
        },
        101,
        &[Engine::Water],
    );
}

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
        most_walls: 0.4,
        ..PLAIN
    };
    check(
        &Family {
            rows: &[1, 4, 49, 70],
            cols: WORD_EDGES,
            ..family
        },
        200,
        &[Engine::Keys],
    );
}

#[test]
fn keys_in_mazes_with_a_few_loops() {
    let family = Family {
        per_maze: 1,
        letters: 1..=2,
        water: 0..=1,
        motions: &[Walk, Walk, King],
        ..PLAIN
    };
    let family = Family {
        rows: &[3, 9, 15],
        cols: &[63, 65, 67, 129],
        ..family
    };
    check(&family, 400, &[Engine::Keys, Engine::Relaxed]);
}

#[test]
fn enough_keys_for_the_tree_bound() {
    let goals = &[Goal::Keys, Goal::Keys, Goal::Stop, Goal::Exit];
    let family = Family {
        rows: &[5, 7, 9],
        cols: &[7, 11, 13],
        per_maze: 1,
        goals,
        ..PLAIN
    };
    for (pairs, letters) in [(7, 0..=0), (8, 0..=0), (7, 1..=2)] {
        check(
            &Family {
                letters,
                pairs,
                ..family.clone()
            },
            200 + pairs,
            &[Engine::Keys],
        );
    }
    check(
        &Family {
            pairs: 8,
            motions: &[King],
            per_maze: 2,
            ..family.clone()
        },
        40,
        &[Engine::Keys],
    );
    check(
        &Family {
            pairs: 8,
            water: 0..=1,
            ..family
        },
        200,
        &[Engine::Keys],
    );
}

#[test]
fn keys_that_lie_behind_one_another() {
    use talchul::{Cell, Letter};

    // Each door goes wherever the level can still be won, so long chains of keys are common.
    let goals = &[Goal::Keys, Goal::Stop];
    let family = Family {
        rows: &[7, 9],
        cols: &[9, 13],
        per_maze: 1,
        goals,
        pairs: 10,
        ..PLAIN
    };
    let (mut bench, mut detours) = (Bench::new(), 0);
    for level in family.levels(3).take(60) {
        let unlocked = level.cells().map(|cell| {
            if matches!(cell, Cell::Door(_)) {
                Cell::Floor
            } else {
                cell
            }
        });
        let mut cells: Vec<_> = unlocked.collect();
        let with =
            |cells: &[Cell]| Level::from_cells(level.cols(), cells, level.settings()).unwrap();
        let moves = |cells: &[Cell]| {
            talchul::solve(&with(cells))
                .route()
                .map(|route| route.len())
        };
        let Some(open) = moves(&cells) else { continue };
        for (attempt, letter) in (0..60).zip(('f'..='o').filter_map(Letter::new).cycle()) {
            let place = attempt * 37 % cells.len();
            if cells[place] == Cell::Floor {
                cells[place] = Cell::Door(letter);
                cells[place] = moves(&cells).map_or(Cell::Floor, |_| cells[place]);
            }
        }
        detours += usize::from(bench.moves(&with(&cells)).unwrap() > open);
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
        most_walls: 0.7,
        ..PLAIN
    };
    check(&knight, 1001, &[Engine::Keys]);
    check(
        &Family {
            rows: &[3, 5],
            cols: &[255, 256],
            ..knight
        },
        60,
        &[Engine::Keys],
    );
}

#[test]
fn doors_in_the_open_on_both_sides_of_the_race() {
    let (mut bench, family) = (
        Bench::new(),
        Family {
            rows: &[24],
            cols: &[30],
            letters: 3..=3,
            ..PLAIN
        },
    );
    let mut wins = 0;
    for (level, doors) in family.levels(5).zip((230..270).step_by(2)) {
        let mut cells: Vec<_> = level.cells().collect();
        let floor = cells
            .iter_mut()
            .filter(|cell| **cell == talchul::Cell::Floor);
        for (cell, door) in floor.step_by(2).take(doors).zip("AZB".chars().cycle()) {
            *cell = talchul::Cell::from_symbol(door).unwrap();
        }
        wins += usize::from(
            bench
                .moves(&Level::from_cells(30, &cells, level.settings()).unwrap())
                .is_some(),
        );
    }
    assert!((2..19).contains(&wins), "{wins}");
}

#[test]
fn kings_knights_climbs_and_jumps_across_tiles() {
    let sides = &[1, 2, 9, 23, 24, 25, 47, 48, 49, 57, 97];
    let goals = &[Goal::Exit, Goal::Exit, Goal::Stop];
    let family = Family {
        rows: sides,
        cols: sides,
        goals,
        most_walls: 0.8,
        ..PLAIN
    };
    let any_motion = Family {
        motions: &[Walk, King, Knight],
        ..family.clone()
    };
    check(&any_motion, 400, &[Engine::Stencil]);
    check(
        &Family {
            climbs: 1..=4,
            ..any_motion
        },
        300,
        &[Engine::Stencil],
    );
    check(
        &Family {
            jumps: 1..=4,
            ..family.clone()
        },
        200,
        &[Engine::Stencil],
    );

    let long = Family {
        rows: &[2, 3],
        cols: &[150, 300],
        most_walls: 0.95,
        per_maze: 50,
        ..family
    };
    check(
        &Family {
            climbs: 29..=32,
            ..long.clone()
        },
        100,
        &[Engine::Stencil, Engine::Climbs],
    );
    check(
        &Family {
            jumps: 29..=32,
            ..long
        },
        101,
        &[Engine::Stencil],
    );
}

#[test]
fn floods_across_tiles_from_spaced_text() {
    let (tomatoes, mut wins) = (Problem::named("tomatoes").unwrap(), 0);
    let family = Family {
        rows: TILE_EDGES,
        cols: &[2, 23, 47, 48, 49, 97],
        most_walls: 0.1,
        ..PLAIN
    };
    let family = Family {
        water: 1..=3,
        goals: &[Goal::Edge],
        ..family
    };
    let mut bench = Bench::new();
    for level in family.levels(6).take(200) {
        let spell = |symbol| {
            [("#", "-1"), ("~", "1")]
                .into_iter()
                .find(|it| it.0.starts_with(symbol))
        };
        let text = level.to_string();
        let row = |row: &str| {
            row.chars()
                .map(|it| spell(it).map_or("0", |it| it.1))
                .collect::<Vec<_>>()
        };
        let read = |gap: &str, end: &str| {
            let rows: Vec<_> = text.lines().map(|line| row(line).join(gap)).collect();
            let input = format!("{} {}\n{}", level.cols(), level.rows(), rows.join(end));
            tomatoes.read(&input).unwrap().remove(0)
        };
        // Two spaces leave it to the reader that takes any text.
        let flood = read("  ", "\n");
        assert!(["\n", " \r\n"].iter().all(|end| read(" ", end) == flood));
        let turns = bench.moves(&flood);
        if let Some(turns) = turns.filter(|&turns| turns > 1) {
            let short = flood
                .settings()
                .with_limit(u32::try_from(turns).unwrap() - 1);
            assert_eq!(bench.moves(&flood.with_settings(short).unwrap()), None);
            wins += 1;
        }
    }
    assert!(
        wins > 50 && bench.outcomes[&Engine::Flood][0] > wins,
        "{wins}"
    );
}

#[test]
fn floods_that_end_on_any_step_from_sources_of_any_colour() {
    let (mut bench, settings) = (Bench::new(), Settings::new(Walk, Goal::Flood));
    let mut turns = |map: &str| bench.moves(&Level::from_map(map, settings).unwrap());
    for (between, after) in (0..20usize).flat_map(|it| (0..20).map(move |after| (it, after))) {
        // The walls put a tile's edge in the corridor, and a source by itself beside it.
        let row = format!(
            "~{}~{}~{}",
            "#".repeat(40),
            ".".repeat(between),
            ".".repeat(after)
        );
        let expected = between.div_ceil(2).max(after);
        let padded = format!("{row:#<100}");
        let upright: String = padded.chars().flat_map(|symbol| [symbol, '\n']).collect();
        assert_eq!(
            [turns(&padded), turns(&upright)],
            [Some(expected); 2],
            "{row}"
        );
        assert_eq!(
            [".", "~#."].map(|end| turns(&(padded.clone() + end))),
            [None; 2],
            "{row}"
        );
    }
    // So thin a frontier, and so many sources, are left to a queue.
    let wall = "#".repeat(199);
    let bends = format!("{0}\n{wall}.\n{0}\n.{wall}\n", ".".repeat(200)).repeat(50);
    assert_eq!(turns(&bends.replacen('.', "~", 1)), Some(100 * 201 - 1));
    assert_eq!(turns(&"~....".repeat(40)), Some(4));
}

#[test]
fn a_few_blocks_in_any_mix() {
    let goals = &[Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop];
    let family = Family {
        blocks: 1..=12,
        water: 0..=1,
        letters: 0..=1,
        goals,
        ..PLAIN
    };
    let family = Family {
        motions: &[Walk, King, Knight],
        climbs: 0..=2,
        jumps: 0..=1,
        ..family
    };
    check(&family, 2500, &[Engine::Intervals, Engine::Relaxed]);
    let tall = Family {
        rows: &[30],
        cols: &[1, 2, 3],
        blocks: 2..=20,
        most_walls: 0.2,
        ..family
    };
    check(&tall, 600, &[Engine::Intervals, Engine::Relaxed]);
}

#[test]
fn a_short_search_on_a_large_map_prepares_nothing() {
    let floor = format!("\n{}", ".".repeat(1000)).repeat(998);
    for (top, settings, moves) in [
        ("@..>", "climbs = 40", Some(3)),
        ("@A>", "motion = 'king'", None),
    ] {
        let text = format!(
            "{settings}\nmap = '''\n{top:.<1000}\n{:.<1000}{floor}'''",
            "AA"
        );
        let outcome = Solver::new()
            .with_max_memory(1 << 16)
            .solve(&text.parse().unwrap());
        assert_eq!(
            outcome.into_result().unwrap().map(|route| route.len()),
            moves
        );
    }
}

#[test]
fn blocks_on_small_maps() {
    let family = Family {
        motions: &[Walk, King],
        blocks: 5..=40,
        water: 0..=1,
        ..PLAIN
    };
    check(&family, 4000, &[Engine::Tiny, Engine::Blocks]);
}

#[test]
fn everything_together_on_small_maps() {
    let family = Family {
        blocks: 3..=25,
        water: 0..=2,
        letters: 1..=3,
        ..PLAIN
    };
    check(
        &Family {
            motions: &[Walk, King],
            ..family
        },
        3000,
        &[Engine::Blocks],
    );
}

#[test]
fn everything_together_across_words() {
    let family = Family {
        blocks: 1..=15,
        water: 0..=1,
        letters: 0..=2,
        most_walls: 0.3,
        ..PLAIN
    };
    let family = Family {
        motions: &[Walk, King],
        ..family
    };
    check(
        &Family {
            rows: &[1, 2, 9, 20],
            cols: WORD_EDGES,
            ..family.clone()
        },
        300,
        &[Engine::Blocks],
    );
    check(
        &Family {
            rows: &[63, 64, 65],
            cols: &[1, 2, 6],
            ..family
        },
        200,
        &[Engine::Blocks],
    );
}

#[test]
fn two_marbles() {
    let sides = &[1, 2, 3, 5, 8, 10, 13, 14, 15];
    let family = Family {
        motions: &[Tilt],
        rows: sides,
        cols: sides,
        decoys: 1..=1,
        ..PLAIN
    };
    check(&family, 4000, &[Engine::TiltPair, Engine::Tilt]);
}

#[test]
fn many_marbles() {
    let tilt = Family {
        motions: &[Tilt],
        ..PLAIN
    };
    let sides = &[1, 2, 3, 4, 5, 6];
    let crowded = Family {
        rows: sides,
        cols: sides,
        heroes: 1..=3,
        decoys: 0..=2,
        ..tilt.clone()
    };
    check(&crowded, 1500, &[Engine::Tilt]);
    check(
        &Family {
            decoys: 0..=2,
            ..tilt.clone()
        },
        600,
        &[Engine::Tilt],
    );
    let sparse = Family {
        decoys: 0..=1,
        most_walls: 0.2,
        ..tilt
    };
    check(
        &Family {
            rows: &[1, 2, 5],
            cols: WORD_EDGES,
            ..sparse.clone()
        },
        300,
        &[Engine::Tilt],
    );
    check(
        &Family {
            rows: WORD_EDGES,
            cols: &[1, 2, 5, 65],
            ..sparse
        },
        150,
        &[Engine::Tilt],
    );
}

#[test]
fn marbles_among_keys_water_and_blocks() {
    let mixed = Family {
        motions: &[Tilt],
        water: 0..=1,
        blocks: 0..=6,
        letters: 0..=2,
        ..PLAIN
    };
    let mixed = Family {
        most_walls: 0.25,
        ..mixed
    };
    let engines = [Engine::TiltBitboard, Engine::Intervals];
    let sides = &[1, 3, 4, 5, 6];
    let crowded = Family {
        rows: sides,
        cols: sides,
        heroes: 1..=3,
        decoys: 0..=2,
        ..mixed.clone()
    };
    check(&crowded, 1500, &engines);
    let sparse = Family {
        decoys: 0..=1,
        ..mixed
    };
    let sides = &[1, 2, 5, 7, 8, 8, 8, 9];
    check(
        &Family {
            rows: sides,
            cols: sides,
            ..sparse.clone()
        },
        2000,
        &[Engine::TinyTilt],
    );
    for pairs in [4, 5] {
        let keys = Family {
            rows: &[7, 8],
            cols: &[8],
            letters: 0..=0,
            pairs,
            ..sparse.clone()
        };
        check(&keys, 200 + pairs, &[Engine::TinyTilt]);
    }
    check(
        &Family {
            rows: &[8, 9, 11],
            cols: &[11, 14, 15, 16],
            ..sparse.clone()
        },
        400,
        &engines,
    );
    check(
        &Family {
            rows: &[1, 2],
            cols: &[63, 64],
            ..sparse.clone()
        },
        401,
        &engines,
    );
    check(
        &Family {
            rows: &[63, 64],
            cols: &[1, 2],
            ..sparse
        },
        402,
        &engines,
    );
}

#[test]
fn text_is_read_alike_at_every_width() {
    let sides = &[1, 2, 15, 16, 17, 63, 64, 65, 129];
    let family = Family {
        rows: &[1, 2, 9],
        cols: sides,
        water: 0..=9,
        letters: 0..=6,
        ..PLAIN
    };
    for level in family.levels(1).take(300) {
        let text = level.to_string();
        for text in [&text, text.trim_end(), &text.replace('\n', "\r\n")] {
            for width in Width::available() {
                assert_eq!(
                    width
                        .run(|| Level::from_map(text, level.settings()))
                        .as_ref(),
                    Ok(&level)
                );
            }
        }
    }
}
