//! Boundary tests for the counts that an input gives: the limit on moves, the climbs and the jumps.
//!
//! Each board comes twice: with exactly the count that its shortest route needs, and with one less.
//! A program that is off by one in either direction is likely to be wrong on one of the two.

use talchul_core::level::Board;
use talchul_core::problem::Field;
use talchul_core::rules::Game;

use super::oracle::TestOracle;
use super::{BoardGenerator, Group};

/// A board with more cells than this takes too long to solve twice more.
const MAX_CELLS: usize = 40_000;

/// A group for each count in the problem's input, made from boards of the `earlier` groups.
pub(super) fn groups(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Vec<Group> {
    let originals = first_and_largest_boards(earlier);

    let mut groups = Vec::new();
    for field in Field::COUNTS {
        if generator.problem.input.has(field) {
            let name = format!("tight-{}", field.name());
            groups.push(generator.group(name, |generator| {
                tight_boards(&originals, field, &mut generator.oracle)
            }));
        }
    }
    groups
}

/// The first three boards and the largest board of each group.
fn first_and_largest_boards(groups: &[Group]) -> Vec<&Board> {
    let mut chosen = Vec::new();
    for group in groups {
        let boards = group
            .boards
            .iter()
            .filter(|board| board.area() <= MAX_CELLS);
        chosen.extend(boards.clone().take(3));
        if let Some(largest) = boards.max_by_key(|board| board.area()) {
            chosen.push(largest);
        }
    }
    chosen
}

/// Two copies of each of the `originals`: one whose `field` is just enough for the shortest route,
/// and one whose `field` is one less.
fn tight_boards(originals: &[&Board], field: Field, oracle: &mut TestOracle<'_>) -> Vec<Board> {
    let mut boards = Vec::new();
    for original in originals {
        if oracle.work.is_spent() {
            break;
        }
        let Some(used) = used_by_shortest_route(original, field, oracle) else {
            continue;
        };
        for count in [used, used.saturating_sub(1)] {
            if let Some(board) = oracle.fit(&with_count(original, field, count)) {
                boards.push(board);
            }
        }
    }
    boards
}

/// The moves, climbs or jumps that a shortest route uses, when `field` has the highest value that
/// the problem allows. The result is `None` if no route is found.
pub(super) fn used_by_shortest_route(
    board: &Board,
    field: Field,
    oracle: &mut TestOracle<'_>,
) -> Option<usize> {
    let level = oracle.level_of(&with_count(board, field, usize::MAX))?;
    let Ok(Some(route)) = oracle.route(&level) else {
        return None;
    };

    let mut game = Game::new(&level);
    game.play_all(&route).ok()?;
    Some(match field {
        Field::Climbs => (level.settings().climbs - game.climbs_left()).into(),
        Field::Jumps => (level.settings().jumps - game.jumps_left()).into(),
        _ => route.len(),
    })
}

fn with_count(board: &Board, field: Field, count: usize) -> Board {
    board.clone().with(field.set_in(board.settings, count))
}
