//! Where a header gives a limit, climbs or jumps: boards with just enough, and with one too few.

use super::{BoardGenerator, Group};
use talchul_core::level::Board;
use talchul_core::problem::Field;
use talchul_core::rules::Game;

/// A larger board takes too long to solve twice more.
const LARGEST: usize = 40_000;

/// A group for each count, made of the first few boards and the largest of each `earlier` group.
pub(super) fn groups(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Vec<Group> {
    let problem = generator.problem;
    let chosen = earlier.iter().flat_map(|group| {
        let fitting = group.boards.iter().filter(|board| board.area() <= LARGEST);
        fitting
            .clone()
            .take(3)
            .chain(fitting.max_by_key(|board| board.area()))
    });
    let mut groups = Vec::new();
    for field in Field::COUNTS
        .into_iter()
        .filter(|&field| problem.input.has(field))
    {
        generator.begin_group();
        let mut boards = Vec::new();
        for board in chosen.clone() {
            if generator.is_spent() {
                break;
            }
            let Some(used) = generator.used(board, field) else {
                continue;
            };
            for number in [used, used.saturating_sub(1)] {
                let tight = board.clone().with(field.set_in(board.settings, number));
                boards.extend(generator.referee.fit(&tight));
            }
        }
        groups.push(Group::new(format!("tight-{}", field.name()), boards));
    }
    groups
}

impl BoardGenerator<'_> {
    /// How much of a count a shortest route uses, given the most that the statement allows.
    pub(super) fn used(&mut self, board: &Board, field: Field) -> Option<usize> {
        let generous = board.clone().with(field.set_in(board.settings, usize::MAX));
        let level = self.referee.level_of(&generous)?;
        let route = self.referee.route(&level).ok()??;
        let mut game = Game::new(&level);
        game.play_all(&route).ok()?;
        Some(match field {
            Field::Climbs => (level.settings().climbs - game.climbs_left()).into(),
            Field::Jumps => (level.settings().jumps - game.jumps_left()).into(),
            _ => route.len(),
        })
    }
}
