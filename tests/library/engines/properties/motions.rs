//! Random levels with kings, knights, climbs and jumps.
//!
//! A `Family` describes a kind of random level. `check(family, count, engines)` checks that all
//! engines agree on `count` such levels, and that each of `engines` meets both solvable and
//! unsolvable ones.

use talchul::Motion::{King, Knight, Walk};
use talchul::{Goal, Solver};
use talchul_core::solve::Engine;

use super::check;
use crate::engines::levels::{Family, PLAIN};

#[test]
fn kings_knights_climbs_and_jumps_across_tiles() {
    let sides = &[1, 2, 9, 23, 24, 25, 47, 48, 49, 57, 97];
    let goals = &[Goal::Exit, Goal::Exit, Goal::Stop];
    let family = Family {
        rows: sides,
        cols: sides,
        goals,
        max_wall_share: 0.8,
        ..PLAIN
    };
    let any_motion = Family {
        motions: &[Walk, King, Knight],
        ..family.clone()
    };
    check(&any_motion, 400, &[Engine::Stencil]);

    let climbing = Family {
        climbs: 1..=4,
        ..any_motion
    };
    check(&climbing, 300, &[Engine::Stencil]);

    let jumping = Family {
        jumps: 1..=4,
        ..family.clone()
    };
    check(&jumping, 200, &[Engine::Stencil]);

    let long = Family {
        rows: &[2, 3],
        cols: &[150, 300],
        max_wall_share: 0.95,
        maze_one_in: 50,
        ..family
    };

    let many_climbs = Family {
        climbs: 29..=32,
        ..long.clone()
    };
    check(&many_climbs, 100, &[Engine::Stencil, Engine::Climbs]);

    let many_jumps = Family {
        jumps: 29..=32,
        ..long
    };
    check(&many_jumps, 101, &[Engine::Stencil]);
}

/// The search sees only a few cells of these maps. The budget of 64 KiB is too small for any table
/// of the whole map.
#[test]
fn a_short_search_on_a_large_map_prepares_nothing() {
    let floor = format!("\n{}", ".".repeat(1000)).repeat(998);
    // Columns: the start of the top row, a setting, the fewest moves.
    let cases = [
        ("@..>", "climbs = 40", Some(3)),
        ("@A>", "motion = 'king'", None),
    ];
    for (top, settings, moves) in cases {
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
