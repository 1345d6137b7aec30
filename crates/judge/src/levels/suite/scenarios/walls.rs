//! The stress tests ([`Scenario`]s) that need nothing but walls.

use talchul_core::level::Cell;
use talchul_core::rules::Move;

use super::Scenario;
use crate::levels::suite::base_board::{BaseBoard, Terrain, cover_floor};

pub(super) const FOR_ANY_PROBLEM: &[Scenario] = &[
    // A base board has its exit far away already.
    Scenario::new("far-exit", |_, _| {}).largest_on(Terrain::Rocks),
    Scenario::new("sealed", |base, _| seal_exit(base)),
];

pub(super) const FOR_CLIMBS: &[Scenario] = &[
    Scenario::new("just-enough", |base, _| {
        bury_exit(base, base.board.settings.climbs.into());
    }),
    Scenario::new("solid", |base, _| base.board.paint_floor(|_| Cell::Wall)),
];

/// Surrounds the way out with walls too thick to climb or jump, so that a search must see
/// everything.
pub(super) fn seal_exit(base: &mut BaseBoard) {
    let settings = base.board.settings;
    let lengths = Move::all_in(settings).iter().map(|step| {
        let (down, right) = step.offset();
        usize::from(down.unsigned_abs() + right.unsigned_abs())
    });
    let longest_move = lengths.max().unwrap_or(1);
    bury_exit(base, (usize::from(settings.climbs) + 1) * longest_move);
}

/// Puts walls on the floor within `depth` steps of the way out.
fn bury_exit(base: &mut BaseBoard, depth: usize) {
    let way_out = base.way_out();
    cover_floor(&mut base.board, Cell::Wall, |pos| {
        (1..=depth).contains(&pos.distance(way_out))
    });
}
