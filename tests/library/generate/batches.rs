//! How the levels of a batch differ from each other, and the ways in which a batch can end.
//!
//! An order (`Order`) is a request to the generator: it says what kind of levels to make. A batch
//! is the sequence of levels that one order gives, and its effort is the most boards that the
//! generator may try. A watcher is a callback that the work calls regularly, and that can cancel
//! the work.

use std::collections::HashSet;
use std::ops::ControlFlow;

use talchul::{Cell, Level, Motion, Order, generate};

use super::{first_level, levels, moves, problem, size};

#[test]
fn a_batch_is_spread_evenly_and_set_by_its_seed() {
    let order = Order::new()
        .with_motion(Motion::Tilt)
        .with_moves(3..=12)
        .with_count(30);
    let batch = levels(&order);

    let three_of_each: Vec<_> = (3..=12).flat_map(|moves| [Some(moves); 3]).collect();
    assert_eq!(batch.iter().map(moves).collect::<Vec<_>>(), three_of_each);

    assert_eq!(levels(&order), batch);
    let maps: HashSet<_> = batch.iter().map(Level::to_string).collect();
    for level in levels(&order.with_seed(1)) {
        assert!(!maps.contains(&level.to_string()));
    }
}

#[test]
fn orders_that_differ_only_in_climbs_or_jumps_share_no_maze() {
    let mut mazes = HashSet::new();
    for (climbs, jumps) in [(1, 0), (0, 1), (2, 0), (1, 1)] {
        let order = size(15, 15).with_moves(15..=30);
        let level = first_level(&order.with_climbs(climbs).with_jumps(jumps));
        let walls: Vec<_> = level.cells().map(|cell| cell == Cell::Wall).collect();
        mazes.insert(walls);
    }
    assert_eq!(mazes.len(), 4);
}

#[test]
fn a_climbers_batch_has_no_mirror_images() {
    // The only such levels are `@#>` and its mirror image.
    let batch = generate(&size(1, 3).with_climbs(1).with_count(2)).unwrap();
    let was_made: Vec<_> = batch.map(|level| level.is_ok()).collect();
    assert_eq!(was_made, [true, false]);
}

#[test]
fn a_batch_ends_when_only_mirror_images_are_left() {
    let order = size(1, 4).with_moves(1..=1).with_count(50);
    let mut batch: Vec<_> = generate(&order).unwrap().collect();
    assert!(batch.pop().unwrap().is_err());

    let mut seen = HashSet::new();
    for level in batch {
        let map = level.unwrap().to_string().trim().to_owned();
        let mirrored: String = map.chars().rev().collect();
        assert!(seen.insert(mirrored));
        assert!(seen.insert(map));
    }
    // `@>` fits in 3 places, and the other two cells can be wall or floor in 4 ways. In 2 of those
    // 12 maps some floor is sealed off, and so is walled up. Each map also has a mirror image.
    assert_eq!(seen.len(), 2 * (12 - 2), "{seen:?}");
}

#[test]
fn an_order_that_is_too_hard_ends_with_the_nearest_board() {
    let order = size(4, 4).with_moves(15..=15).with_effort(5000);
    let mut batch = generate(&order.with_count(2)).unwrap();
    let unmet = batch.next().unwrap().unwrap_err();
    // The longest path in 4 x 4 that never touches itself has 11 cells.
    assert_eq!(moves(unmet.nearest().unwrap()), Some(10));
    assert!(batch.next().is_none());
}

#[test]
fn the_watcher_counts_boards_and_can_cancel() {
    let order = problem("15653").with_moves(500..=500);
    let mut boards_tried = 0;
    let level = generate(&order).unwrap().next_watched(|effort| {
        boards_tried = effort.boards;
        if boards_tried < 1000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(level.unwrap().is_err());
    assert!((1000..1100).contains(&boards_tried));
}
