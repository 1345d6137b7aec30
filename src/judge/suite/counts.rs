//! Where a header gives a limit, climbs or jumps: boards with just enough, and with one too few.

use super::{BoardGenerator, Group};
use crate::level::Board;
use crate::problem::Field;
use crate::rules::Game;

/// A larger board takes too long to solve twice more.
const LARGEST: usize = 40_000;

/// A group for each count, made of the first few boards and the largest of each `earlier` group.
pub(super) fn groups(generator: &mut BoardGenerator, earlier: &[Group]) -> Vec<Group> {
    let problem = generator.problem;
    let chosen = earlier.iter().flat_map(|group| {
        let fitting = group.boards.iter().filter(|board| board.area() <= LARGEST);
        fitting.clone().take(3).chain(fitting.max_by_key(|board| board.area()))
    });
    let mut group = |field: Field| {
        let mut boards = Vec::new();
        for board in chosen.clone() {
            let Some(used) = generator.used(board, field) else { continue };
            let with =
                |number| problem.fit(&board.clone().with(field.set_in(board.settings, number)));
            boards.extend([used, used.saturating_sub(1)].into_iter().filter_map(with));
        }
        Group::new(format!("tight-{}", field.name()), boards)
    };
    Field::COUNTS.into_iter().filter(|&field| problem.input.has(field)).map(&mut group).collect()
}

impl BoardGenerator {
    /// How much of a count a shortest route uses, given the most that the statement allows.
    pub(super) fn used(&mut self, board: &Board, field: Field) -> Option<usize> {
        let level =
            self.problem.level_of(&board.clone().with(field.set_in(board.settings, usize::MAX)))?;
        let (route, mut game) = (self.solver.solve(&level).into_result().ok()??, Game::new(&level));
        game.play_all(&route).ok()?;
        Some(match field {
            Field::Climbs => (level.settings().climbs - game.climbs_left()).into(),
            Field::Jumps => (level.settings().jumps - game.jumps_left()).into(),
            _ => route.len(),
        })
    }
}
