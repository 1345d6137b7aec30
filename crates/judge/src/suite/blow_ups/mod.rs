//! Boards for a search that marks its steps over floor, but not some other kind of move.
//!
//! Such a search gives the right answers. It is slow only where it can make that kind of move many
//! times in a row, in many ways, and from many cells at once. So each board here is open around the
//! hero, and beyond that has ground which only that kind of move can cross. A right search has no
//! more to do than on open ground.
//!
//! A search that marks a position only as it leaves the queue follows every shortest route to it.
//! Open ground has enough of those for a walker, so only a sliding piece needs a board for that.

use super::base_board::{BaseBoard, Terrain, with_counts};
use super::{BoardGenerator, FixedTest, SMALL};
use talchul_core::level::{Cell, Features, Letter, Pos};

/// A change to open ground of the largest size.
type Shape = fn(&mut BaseBoard);

/// A test for each shape that suits the problem's mechanics.
pub(super) fn tests(generator: &mut BoardGenerator<'_>) -> Vec<FixedTest> {
    let problem = generator.problem;
    let size = problem.nearest_size(usize::MAX, usize::MAX);
    let settings = with_counts(problem, size.0.midpoint(size.1));
    let has_doors = problem.legend.has(Cell::Door(Letter::FIRST));
    // On a small board, the search for the most paths does better than any pattern.
    let is_tilted = problem.features().contains(Features::TILT);
    // With one climb or jump, a search can repeat itself only a few times.
    let shapes: [(&str, Shape, bool); 5] = [
        ("thick-wall", thick_wall, settings.climbs > 1),
        ("stepping-stones", stepping_stones, settings.jumps > 1),
        ("pegs", pegs, is_tilted && size.0 * size.1 > SMALL),
        ("field-of-doors", field_of_doors, has_doors),
        (
            "field-of-keys",
            field_of_keys,
            problem.letters().count() == 1,
        ),
    ];
    let mut tests = Vec::new();
    for (name, shape, suits) in shapes {
        if !suits {
            continue;
        }
        generator.begin_group();
        let Some(mut base) = generator.base(Terrain::Open, size, settings) else {
            continue;
        };
        shape(&mut base);
        let board = generator.furnish(&base.board).or_else(|| {
            // The statement may promise that there is a way.
            clear_path(&mut base);
            generator.furnish(&base.board)
        });
        if let Some(board) = board.filter(|board| generator.referee.can_answer(board)) {
            tests.push(FixedTest {
                name: name.into(),
                boards: vec![board],
            });
        }
    }
    tests
}

/// The whole frontier of a search meets solid wall at once, and climbs on into it.
fn thick_wall(base: &mut BaseBoard) {
    beyond_the_front(base, |_| Cell::Wall);
}

/// The frontier meets a wall with single cells of floor in it. No two of them touch, even at a
/// corner, and each is a knight's move from four others.
fn stepping_stones(base: &mut BaseBoard) {
    beyond_the_front(base, |pos| {
        if (pos.row() + 2 * pos.col()).is_multiple_of(5) {
            Cell::Floor
        } else {
            Cell::Wall
        }
    });
}

/// Single walls, each a knight's move from four others. A sliding piece has few shortest routes on
/// open or on random ground, but here their number grows exponentially with the distance.
fn pegs(BaseBoard { board, path, .. }: &mut BaseBoard) {
    let start = path[0];
    board.fill(|pos| {
        let phase = pos.row().abs_diff(start.row()) + 2 * pos.col().abs_diff(start.col());
        if phase % 5 == 3 {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
}

/// The hero finds a key at once, and then nothing but its doors.
fn field_of_doors(base: &mut BaseBoard) {
    if let [_, second, _, ..] = base.path[..] {
        base.board[second] = Cell::Key(Letter::FIRST);
        base.board.fill(|_| Cell::Door(Letter::FIRST));
    }
}

/// The hero finds the same key again and again.
fn field_of_keys(base: &mut BaseBoard) {
    base.board.fill(|_| Cell::Key(Letter::FIRST));
}

/// Paints the floor that is more than halfway to the exit. From a corner, that is where the
/// frontier is longest. Under a limit on moves, it is near enough to leave moves for the rest.
fn beyond_the_front(BaseBoard { board, path, .. }: &mut BaseBoard, paint: impl Fn(Pos) -> Cell) {
    let front = path.len().min(board.settings.most_moves()) / 2;
    board.fill(|pos| {
        if pos.distance(path[0]) > front {
            paint(pos)
        } else {
            Cell::Floor
        }
    });
}

fn clear_path(BaseBoard { board, path, .. }: &mut BaseBoard) {
    for &pos in path.iter() {
        if board[pos] == Cell::Wall {
            board[pos] = Cell::Floor;
        }
    }
}

#[cfg(test)]
mod tests;
