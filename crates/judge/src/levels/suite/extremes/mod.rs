//! The edge cases of what a problem allows: the smallest and the largest boards, single rows and
//! columns, and boards that are full of a symbol or lack it.
//!
//! Marbles and falling walls each have their own list of such boards. All other problems share the
//! list in `general`, and also get the stress tests of [`scenarios`].

mod falling_walls;
mod general;
mod marbles;

use super::{BoardGenerator, Group, scenarios};
use crate::model::Model;

pub(super) fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let mut groups = match generator.model {
        Some(Model::Marbles) => {
            let (rows, cols) = generator.problem.nearest_size(usize::MAX, usize::MAX);
            let groups = marbles::groups(rows, cols, &mut generator.random);
            keep_allowed_boards(generator, groups)
        }
        Some(Model::FallingWalls) => keep_allowed_boards(generator, falling_walls::groups()),
        Some(Model::Walk | Model::Flood) | None => {
            let mut groups = scenarios::groups(generator);
            groups.extend(general::groups(generator));
            groups
        }
    };

    groups.push(generator.group("scattered", |generator| {
        let sizes = [(usize::MAX, usize::MAX), (usize::MAX, 50), (50, usize::MAX)];
        sizes
            .into_iter()
            .filter_map(|size| generator.scattered(size))
            .collect()
    }));
    groups
}

/// The same groups, with only the boards that the problem allows.
fn keep_allowed_boards(generator: &mut BoardGenerator<'_>, mut groups: Vec<Group>) -> Vec<Group> {
    for group in &mut groups {
        generator.begin_group();
        let boards = group.boards.iter();
        group.boards = boards
            .filter_map(|board| generator.oracle.fit(board))
            .collect();
    }
    groups
}
