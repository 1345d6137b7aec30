//! Adds to a draft the exits, keys and water that its problem promises and it lacks.
//!
//! A draft is built around one exit, one source of water and one key of each letter. The others go
//! where they are least likely to change its shortest route. The solver checks the result.

use rand::seq::SliceRandom;

use super::{Random, Shape};
use crate::analyze::Probe;
use crate::base::budget::{Metered, Shortage};
use crate::level::{Board, Cell, Level, Pos};
use crate::rules::{Game, Move};

/// `draft` with at least as many of each cell as `shape` requires. `None` if they do not fit.
pub(super) fn top_up(
    draft: Level,
    shape: &Shape,
    random: &mut Random,
    probe: &mut Probe<'_>,
) -> Metered<Option<Level>> {
    if shape.problem.is_none() {
        return Ok(Some(draft));
    }
    let mut board = Board::of(&draft);
    let lacking = lacking(&board, shape);
    if lacking.is_empty() {
        return Ok(Some(draft));
    }
    let path = match probe.route(&draft) {
        Ok(Some(route)) => path_of(&draft, &route),
        Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
        Ok(None) | Err(_) => Vec::new(),
    };
    for (cell, count) in lacking {
        probe.check()?;
        let places = places_for(cell, &board, shape, &path, random);
        let Some(places) = places.get(..count) else {
            return Ok(None);
        };
        for &pos in places {
            board[pos] = cell;
        }
    }
    Ok(shape.level(&board))
}

/// Each kind of cell of which `board` has too few, with the number that it lacks.
fn lacking(board: &Board, shape: &Shape) -> Vec<(Cell, usize)> {
    let mut lacking = Vec::new();
    for quota in &shape.quotas {
        let count = quota
            .count
            .start()
            .saturating_sub(board.places_of(quota.cell).count());
        if count > 0 {
            lacking.push((quota.cell, count));
        }
    }
    lacking
}

/// The hero's cell at the start and after each move, while it is on the map.
fn path_of(level: &Level, route: &[Move]) -> Vec<Pos> {
    let mut game = Game::new(level);
    let mut path = Vec::from_iter(game.heroes().first().copied());
    for &step in route {
        if game.play(step).is_ok() {
            path.extend(
                game.heroes()
                    .first()
                    .filter(|&&pos| level.cell(pos).is_some()),
            );
        }
    }
    path
}

/// The places that `cell` may take, the best first: floor from which it cannot affect `path`, then
/// other floor, then walls, and last the path itself.
fn places_for(
    cell: Cell,
    board: &Board,
    shape: &Shape,
    path: &[Pos],
    random: &mut Random,
) -> Vec<Pos> {
    let too_near = match (cell, path.first()) {
        // Water must not get to a cell of the path before the hero has left it.
        (Cell::Water, _) => spread(board, path.iter().rev().copied()),
        // An exit must be no nearer to the start than the path is long.
        (Cell::Exit, Some(&start)) => spread(board, std::iter::repeat_n(start, path.len())),
        _ => vec![false; board.area()],
    };
    let mut is_on_path = vec![false; board.area()];
    for &pos in path {
        is_on_path[board.index_of(pos)] = true;
    }
    let is_free = |&pos: &Pos| {
        let is_end = [shape.start, shape.exit].contains(&Some(pos));
        matches!(board[pos], Cell::Floor | Cell::Wall) && !is_end && shape.fixed(pos).is_none()
    };
    let mut places: Vec<Pos> = board.places().filter(is_free).collect();
    places.shuffle(random);
    places.sort_by_key(|&pos| {
        let index = board.index_of(pos);
        (is_on_path[index], board[pos] == Cell::Wall, too_near[index])
    });
    places
}

/// Marks, in reading order, the cells that a flood covers if it gets one of the `sources` in each turn.
fn spread(board: &Board, sources: impl Iterator<Item = Pos>) -> Vec<bool> {
    let mut is_covered = vec![false; board.area()];
    let mut front = Vec::new();
    for source in sources {
        let reached = front
            .iter()
            .flat_map(|&pos| board.neighbours(pos))
            .chain([source]);
        let mut next = Vec::new();
        for pos in reached {
            let index = board.index_of(pos);
            if board[pos] != Cell::Wall && !is_covered[index] {
                is_covered[index] = true;
                next.push(pos);
            }
        }
        front = next;
    }
    is_covered
}
