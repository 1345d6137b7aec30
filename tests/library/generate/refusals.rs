//! Orders that are clearly impossible, and so are refused before any work is done.
//!
//! An order (`Order`) is a request to the generator: it says what kind of levels to make.

use std::ops::RangeInclusive;

use talchul::{Goal, Motion, Order, generate};

use super::{first_level, moves, problem, size};

/// Checks that each order is refused, with a message that contains its reason.
fn assert_all_refused<const N: usize>(cases: [(Order, &str); N]) {
    for (order, reason) in cases {
        let error = generate(&order).err().map(|error| error.to_string());
        assert!(
            error.as_ref().is_some_and(|error| error.contains(reason)),
            "{reason}: {error:?}"
        );
    }
}

#[test]
fn an_order_that_does_not_fit_its_map_is_refused() {
    assert_all_refused([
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
        (size(1, 9).with_motion(Motion::Knight), "no room for a jump"),
        (size(2, 2).with_jumps(1), "no room for a jump"),
        (size(3, 3).with_climbs(u16::MAX), "at most 9 moves"),
    ]);
}

#[test]
fn an_order_whose_rules_do_not_go_together_is_refused() {
    assert_all_refused([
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
    ]);
}

#[test]
fn an_order_that_contradicts_its_problem_is_refused() {
    assert_all_refused([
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
    ]);
}

#[test]
fn the_lowest_number_of_moves_that_is_not_refused_can_be_generated() {
    let small = || size(5, 5);
    let stop = || small().with_goal(Goal::Stop);
    for (order, fewest) in [
        (small().with_climbs(2), 3),
        (small().with_jumps(2), 2),
        (small().with_climbs(1).with_jumps(2), 2),
        (small().with_climbs(1).with_key_count(1), 4),
        (stop().with_motion(Motion::King).with_key_count(2), 3),
        (stop().with_decoys(1), 1),
    ] {
        let level = first_level(&order.clone().with_moves(1..=fewest));
        assert_eq!(moves(&level), Some(fewest));
        assert!(generate(&order.with_moves(0..=fewest - 1)).is_err());
    }
}
