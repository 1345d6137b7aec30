//! Random levels with water, and floods, which have water but no hero.
//!
//! A `Family` describes a kind of random level. `check(family, count, engines)` checks that all
//! engines agree on `count` such levels, and that each of `engines` meets both solvable and
//! unsolvable ones.

use talchul::Motion::Walk;
use talchul::{Goal, Level, Problem, Settings};
use talchul_core::solve::Engine;

use super::{TILE_EDGES, check};
use crate::engines::Harness;
use crate::engines::levels::{Family, PLAIN};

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

    let family = Family {
        water: 0..=6,
        ..PLAIN
    };
    check(&family, 4000, &engines);
}

#[test]
fn water_and_keys_on_maps_of_up_to_64_cells_a_side() {
    let sides = &[1, 2, 9, 33, 63, 64];
    let family = Family {
        rows: sides,
        cols: sides,
        water: 0..=3,
        ..PLAIN
    };
    check(&family, 300, &[Engine::SmallWater]);

    let with_keys = Family {
        letters: 1..=2,
        water: 0..=1,
        ..family
    };
    check(&with_keys, 150, &[Engine::Keys]);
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
        max_wall_share: 0.35,
        ..PLAIN
    };

    let tall = Family {
        rows: &[500],
        cols: &[3, 7],
        ..family.clone()
    };
    check(&tall, 100, &[Engine::Keys]);

    let wide = Family {
        rows: &[3, 7],
        cols: &[479, 480, 512],
        ..family
    };
    check(&wide, 101, &[Engine::Water]);
}

/// Writes the walls and water of `level` as an input of `tomatoes`, and reads that input. `gap` is
/// written between the cells of a row, and `line_break` between the rows.
fn read_as_tomatoes(level: &Level, gap: &str, line_break: &str) -> Level {
    let number = |symbol| match symbol {
        '#' => "-1",
        '~' => "1",
        _ => "0",
    };
    let mut rows = Vec::new();
    for line in level.to_string().lines() {
        let numbers: Vec<_> = line.chars().map(number).collect();
        rows.push(numbers.join(gap));
    }

    let input = format!(
        "{} {}\n{}",
        level.cols(),
        level.rows(),
        rows.join(line_break)
    );
    Problem::named("tomatoes")
        .unwrap()
        .read(&input)
        .unwrap()
        .remove(0)
}

#[test]
fn floods_across_tiles_from_spaced_text() {
    let family = Family {
        rows: TILE_EDGES,
        cols: &[2, 23, 47, 48, 49, 97],
        max_wall_share: 0.1,

        water: 1..=3,
        goals: &[Goal::Edge],
        ..PLAIN
    };
    let mut harness = Harness::new();
    let mut wins = 0;
    for level in family.levels(6).take(200) {
        // Cells that are two spaces apart go to the general reader, and cells that are one space
        // apart go to the fast reader.
        let flood = read_as_tomatoes(&level, "  ", "\n");
        for line_break in ["\n", " \r\n"] {
            assert_eq!(read_as_tomatoes(&level, " ", line_break), flood);
        }

        if let Some(turns @ 2..) = harness.agreed_moves(&flood) {
            let too_tight = flood
                .settings()
                .with_limit(u32::try_from(turns).unwrap() - 1);
            assert_eq!(
                harness.agreed_moves(&flood.with_settings(too_tight).unwrap()),
                None
            );
            wins += 1;
        }
    }
    assert!(wins > 50, "{wins}");
    assert!(
        harness.outcome_counts[&Engine::Flood].unsolvable > wins,
        "{wins}"
    );
}

/// The two gaps in this corridor take every length below 20. So the flood ends on many different
/// turns, and the last source lies on both colours of a chessboard.
#[test]
fn floods_that_end_on_any_step_from_sources_of_any_colour() {
    let mut harness = Harness::new();
    let settings = Settings::new(Walk, Goal::Flood);
    let mut turns = |map: &str| harness.agreed_moves(&Level::from_map(map, settings).unwrap());

    for between in 0..20_usize {
        for after in 0..20 {
            // The 40 walls move the corridor across the edge of a tile, and isolate the first
            // source.
            let row = format!(
                "~{}~{}~{}",
                "#".repeat(40),
                ".".repeat(between),
                ".".repeat(after)
            );
            let padded = format!("{row:#<100}");
            let upright: String = padded.chars().flat_map(|symbol| [symbol, '\n']).collect();

            let expected = between.div_ceil(2).max(after);
            assert_eq!(turns(&padded), Some(expected), "{row}");
            assert_eq!(turns(&upright), Some(expected), "{row}");

            // Each of these endings adds a cell that the water cannot reach.
            for ending in [".", "~#."] {
                assert_eq!(turns(&format!("{padded}{ending}")), None, "{row}");
            }
        }
    }

    // The engine switches to a queue for a very thin frontier, and for very many sources.
    let floor = ".".repeat(200);
    let wall = "#".repeat(199);
    let winding = format!("{floor}\n{wall}.\n{floor}\n.{wall}\n").repeat(50);
    assert_eq!(turns(&winding.replacen('.', "~", 1)), Some(100 * 201 - 1));
    assert_eq!(turns(&"~....".repeat(40)), Some(4));
}
