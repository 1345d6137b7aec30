//! Adds the exits, keys and water that a problem promises and a draft lacks.
//!
//! A draft (a rough board for annealing to improve) is built around one exit, one source of water
//! and one key of each letter. Any further ones go where they are least likely to change the
//! draft's shortest route. The solver checks the result later.

use std::iter::repeat_n;

use rand::seq::SliceRandom;

use super::{Random, Shape};
use crate::analyze::Probe;
use crate::base::budget::{Metered, Shortage};
use crate::level::{Board, Cell, Level, Pos};
use crate::rules::{Game, Move};

/// Returns `draft` with at least as many of each cell as `shape` requires, or `None` if they do not
/// fit.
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
    let missing = missing_cells(&board, shape);
    if missing.is_empty() {
        return Ok(Some(draft));
    }

    let path = match probe.route(&draft) {
        Ok(Some(route)) => path_of(&draft, &route),
        Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
        // With no route to protect, any place is as good as another.
        Ok(None) | Err(_) => Vec::new(),
    };

    for (cell, count) in missing {
        probe.check_cancelled()?;
        let places = places_for(cell, &board, shape, &path, random);
        let Some(best_places) = places.get(..count) else {
            return Ok(None);
        };
        for &pos in best_places {
            board[pos] = cell;
        }
    }
    Ok(shape.level(&board))
}

/// Returns each kind of cell of which `board` has too few, with the number that is missing.
fn missing_cells(board: &Board, shape: &Shape) -> Vec<(Cell, usize)> {
    let mut missing = Vec::new();
    for quota in &shape.quotas {
        let present = board.places_of(quota.cell).count();
        if present < quota.min() {
            missing.push((quota.cell, quota.min() - present));
        }
    }
    missing
}

/// Returns the hero's cell at the start and after each move, as long as it is on the map.
fn path_of(level: &Level, route: &[Move]) -> Vec<Pos> {
    let mut path = Vec::new();
    let mut record_hero = |game: &Game<'_>| {
        if let Some(&hero) = game.heroes().first()
            && level.cell(hero).is_some()
        {
            path.push(hero);
        }
    };

    let mut game = Game::new(level);
    record_hero(&game);
    for &step in route {
        if game.play(step).is_ok() {
            record_hero(&game);
        }
    }
    path
}

/// Returns the places that `cell` may take, with the best first.
///
/// The best is floor from which `cell` cannot affect `path`. Then come other floor, then walls, and
/// last the path itself.
fn places_for(
    cell: Cell,
    board: &Board,
    shape: &Shape,
    path: &[Pos],
    random: &mut Random,
) -> Vec<Pos> {
    let is_too_near = match (cell, path.first()) {
        // Water must not reach a cell of the path before the hero has left that cell. So the later
        // a cell is on the path, the farther away the water must be.
        (Cell::Water, _) => flood(board, path.iter().rev().copied()),
        // An exit must be at least as far from the start as the path is long.
        (Cell::Exit, Some(&start)) => flood(board, repeat_n(start, path.len())),
        _ => vec![false; board.area()],
    };
    let mut is_on_path = vec![false; board.area()];
    for &pos in path {
        is_on_path[board.index_of(pos)] = true;
    }

    let is_available = |&pos: &Pos| {
        let is_reserved = [shape.start, shape.exit].contains(&Some(pos)) || !shape.is_free(pos);
        matches!(board[pos], Cell::Floor | Cell::Wall) && !is_reserved
    };
    let mut places: Vec<Pos> = board.places().filter(is_available).collect();

    // The sort is stable, so equally good places stay in random order.
    places.shuffle(random);
    places.sort_by_key(|&pos| {
        let index = board.index_of(pos);
        (
            is_on_path[index],
            board[pos] == Cell::Wall,
            is_too_near[index],
        )
    });
    places
}

/// Simulates a flood with one turn for each of the `sources`. In each turn, the flood spreads by
/// one cell and that turn's source is added. Returns whether each cell is flooded at the end, in
/// reading order.
fn flood(board: &Board, sources: impl Iterator<Item = Pos>) -> Vec<bool> {
    let mut is_covered = vec![false; board.area()];
    let mut frontier = Vec::new();
    for source in sources {
        let neighbours = frontier.iter().flat_map(|&pos| board.neighbours(pos));
        let mut next_frontier = Vec::new();
        for pos in neighbours.chain([source]) {
            let index = board.index_of(pos);
            if board[pos] != Cell::Wall && !is_covered[index] {
                is_covered[index] = true;
                next_frontier.push(pos);
            }
        }
        frontier = next_frontier;
    }
    is_covered
}
