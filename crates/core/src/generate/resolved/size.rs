//! Chooses the size of the map and the number of keys, where the order (the user's description of
//! the levels) does not give them.
//!
//! The numbers here are rough estimates. They aim at a map that is large enough for the order to be
//! easy to meet, and small enough that the route uses most of it.

use super::shortcuts;
use crate::generate::order::require;
use crate::generate::{OrderError, OrderFields, With};
use crate::level::{Goal, Letter, Map, Motion, Settings};
use crate::problem::Problem;

/// The most cells of a generated map.
const MAX_CELLS: usize = 1 << 22;
/// The longest side that we choose ourselves. It is a little under the limit for any map.
const MAX_CHOSEN_SIDE: usize = 60_000;
/// The fewest cells that we choose for a map that is walked, which gives 11 x 15.
const MIN_WALKED_CELLS: usize = 165;
/// The cells that one key and its door need.
const CELLS_PER_KEY: usize = 50;

/// The map for two marbles inside a border of walls, as in the classic problem.
const MARBLE_MAP: MapSize = MapSize { rows: 10, cols: 10 };
/// The map for dodging blocks, which need height to fall through.
const BLOCK_MAP: MapSize = MapSize { rows: 12, cols: 9 };

/// The height and the width of a map.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapSize {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl MapSize {
    pub(super) fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Refuses a map that is too small for even one knight's jump.
    pub(super) fn check_room_for_a_jump(self) -> Result<(), OrderError> {
        let Self { rows, cols } = self;
        require!(
            rows.min(cols) >= 2 && rows.max(cols) >= 3,
            "a map of {rows} x {cols} has no room for a jump"
        );
        Ok(())
    }
}

/// Returns the requested size, or else one with room for the moves, the keys and the shortcuts
/// (climbs and jumps).
pub(super) fn choose(
    fields: &OrderFields,
    problem: Option<&Problem>,
    settings: Settings,
) -> Result<MapSize, OrderError> {
    let cells = cells_needed(fields, settings);
    let usual = usual_size(fields, problem, settings, cells);

    // If only one side was requested, the other must be long enough to give that many cells.
    let open_side = |usual_side: usize, requested_side: Option<usize>| {
        let needed = requested_side.and_then(|side| cells.checked_div(side));
        usual_side.max(needed.unwrap_or(0)).min(MAX_CHOSEN_SIDE)
    };
    let mut size = MapSize {
        rows: fields.rows.unwrap_or(open_side(usual.rows, fields.cols)),
        cols: fields.cols.unwrap_or(open_side(usual.cols, fields.rows)),
    };
    if let Some(problem) = problem {
        size = fit_to_problem(size, fields, problem);
    }

    Map::check_size(size.rows, size.cols).map_err(|error| OrderError(error.to_string()))?;
    require!(
        size.area() <= MAX_CELLS,
        "a generated map has at most {MAX_CELLS} cells"
    );
    Ok(size)
}

/// Estimates the number of cells that the moves, the keys and the shortcuts need.
fn cells_needed(fields: &OrderFields, settings: Settings) -> usize {
    // A range with a very high end means "at least this many", so the map need not have room for
    // that end. It gets room for at most four times the low end, or for 500 moves if that is more.
    let longest_route = match fields.moves {
        Some(moves) => moves.high.min(moves.low.saturating_mul(4).max(500)),
        None => 0,
    };
    let shortcuts = shortcuts(settings);
    let cells_per_move = match settings.motion {
        Motion::Knight => 6 + 12 * shortcuts,
        Motion::Walk | Motion::King | Motion::Tilt => 4 + 4 * shortcuts,
    };

    let for_moves = longest_route.saturating_mul(cells_per_move);
    // Each shortcut needs some rows and columns of its own to cross.
    let for_shortcuts = shortcuts.saturating_mul(12 * shortcuts);
    let for_keys = CELLS_PER_KEY * fields.keys.unwrap_or(0).min(Letter::COUNT);

    // Rounding the sides up must not take the map over the limit.
    let max_cells = MAX_CELLS * 9 / 10;
    for_moves.max(for_shortcuts).max(for_keys).min(max_cells)
}

/// Returns a size of about this many `cells`, in proportions that suit the motion.
fn usual_size(
    fields: &OrderFields,
    problem: Option<&Problem>,
    settings: Settings,
    cells: usize,
) -> MapSize {
    let has_border = problem.is_some_and(|problem| problem.promises.border);
    let is_mainly_blocks =
        problem.is_none() && fields.asks_for(With::Blocks) && !fields.mentions_keys();

    match settings.motion {
        Motion::Tilt if has_border => MARBLE_MAP,
        Motion::Tilt => {
            let side = cells.isqrt().max(8);
            MapSize {
                rows: side,
                cols: side,
            }
        }
        Motion::Walk | Motion::King if is_mainly_blocks && cells <= BLOCK_MAP.area() => BLOCK_MAP,
        Motion::Walk | Motion::King | Motion::Knight => {
            // The proportions are 3 to 4. A maze fills a map exactly only if its sides are odd.
            let cells = cells.max(MIN_WALKED_CELLS);
            let rows = round_up_to_odd((cells * 3 / 4).isqrt());
            let cols = round_up_to_odd(cells / rows);
            MapSize { rows, cols }
        }
    }
}

fn round_up_to_odd(number: usize) -> usize {
    number | 1
}

/// Changes the sides that were not requested to ones that the problem allows.
fn fit_to_problem(size: MapSize, fields: &OrderFields, problem: &Problem) -> MapSize {
    if problem.is_square()
        && let Some(side) = fields.rows.or(fields.cols)
    {
        return MapSize {
            rows: side,
            cols: fields.cols.unwrap_or(side),
        };
    }

    // The things that the problem promises should cover at most a third of the map.
    let min_cells = problem.least_symbols().saturating_mul(3).min(MAX_CELLS / 2);
    let (rows, cols) = problem.size_for(size.rows, size.cols, min_cells);
    MapSize {
        rows: fields.rows.unwrap_or(rows),
        cols: fields.cols.unwrap_or(cols),
    }
}

/// Returns the number of keys that was requested, or else one that suits the map and the moves.
pub(super) fn key_count(fields: &OrderFields, settings: Settings, cells: usize) -> usize {
    if let Some(keys) = fields.keys {
        return keys;
    }

    let shortest_route = fields.moves.map_or(usize::MAX, |moves| moves.low);
    if settings.goal == Goal::Keys {
        // One key for every 40 cells or for every 6 moves, whichever gives fewer.
        return (cells / 40).min(shortest_route / 6).clamp(1, 5);
    }
    if !fields.asks_for(With::Keys) {
        return 0;
    }
    match settings.motion {
        Motion::Tilt => 1,
        // A key with a door needs more space and more moves than a key that is only collected.
        Motion::Walk | Motion::King | Motion::Knight => {
            (cells.isqrt() / 5).min(shortest_route / 12).clamp(1, 4)
        }
    }
}
