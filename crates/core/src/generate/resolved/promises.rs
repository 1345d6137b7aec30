//! Applies a problem's promises (the constraints on its input) to an order (the user's description
//! of the levels). The promises decide what the order cannot ask for, and what its boards must
//! hold.

use super::quotas::exactly;
use super::size::MapSize;
use crate::generate::order::require;
use crate::generate::{OrderError, OrderFields, Shape, With};
use crate::level::text::counted;
use crate::level::{Cell, Goal, Letter, MAX_PIECES, Settings};
use crate::problem::{Field, Place, Problem};

/// A problem counts the keys of all letters together, so the first letter represents all of them.
const KEY: Cell = Cell::Key(Letter::FIRST);

/// Refuses the mechanics that the problem cannot have. If the order names no mechanic, this adds
/// the problem's own.
pub(super) fn fit_mechanics(fields: &mut OrderFields, problem: &Problem) -> Result<(), OrderError> {
    require!(
        !fields.asks_for(With::Water) || allows(problem, Cell::Water),
        "{problem} has no water"
    );
    require!(
        !fields.asks_for(With::Blocks) || allows(problem, Cell::Block),
        "{problem} has no blocks"
    );
    check_requested_keys(fields, problem)?;
    check_requested_decoys(fields, problem)?;

    if !fields.names_a_mechanic() {
        add_own_mechanics(fields, problem);
    }
    if problem.settings().goal == Goal::Flood {
        fields.ask_for(With::Water);
    }
    Ok(())
}

/// Returns whether a board of the problem may hold `cell`.
fn allows(problem: &Problem, cell: Cell) -> bool {
    problem.count_of(cell).most > 0
}

fn check_requested_keys(fields: &OrderFields, problem: &Problem) -> Result<(), OrderError> {
    if !fields.mentions_keys() || fields.keys == Some(0) {
        return Ok(());
    }
    let useful = useful_letters(problem);
    require!(allows(problem, KEY), "{problem} has no keys");
    require!(
        useful > 0,
        "no key of {problem} can matter, since it has no doors and its goal needs no keys"
    );

    if let Some(keys) = fields.keys {
        let letters = problem.letters().count();
        require!(keys <= letters, "{problem} has only {letters} key letters");
        require!(
            keys <= useful,
            "only {useful} of the keys of {problem} have a door"
        );
    }
    Ok(())
}

fn check_requested_decoys(fields: &OrderFields, problem: &Problem) -> Result<(), OrderError> {
    let Some(requested) = fields.decoys else {
        return Ok(());
    };
    let allowed = problem.count_of(Cell::Decoy);
    let description = match (allowed.least, allowed.most) {
        (0, 0) => "no decoy".into(),
        (1, 1) => "exactly one decoy".into(),
        _ => format!("{allowed} decoys"),
    };
    require!(allowed.contains(requested), "{problem} has {description}");
    Ok(())
}

fn add_own_mechanics(fields: &mut OrderFields, problem: &Problem) {
    if allows(problem, Cell::Water) {
        fields.ask_for(With::Water);
    }
    if allows(problem, Cell::Block) {
        fields.ask_for(With::Blocks);
    }
    if allows(problem, KEY) && useful_letters(problem) > 0 {
        fields.ask_for(With::Keys);
    }
    fields.decoys = Some(problem.count_of(Cell::Decoy).clamp(1));
}

/// Returns how many of the problem's key letters can matter. If the goal needs the keys, all of
/// them can. Otherwise only those that have a door can.
fn useful_letters(problem: &Problem) -> usize {
    let goal_needs_keys = problem.settings().goal.needs_keys();
    problem
        .letters()
        .filter(|&letter| goal_needs_keys || problem.legend.has(Cell::Door(letter)))
        .count()
}

/// Returns the number of key letters that should matter. It is as near to `wanted` as the problem
/// allows. If the order asked for exactly `wanted`, any other number is an error.
pub(super) fn key_count(
    fields: &OrderFields,
    problem: &Problem,
    wanted: usize,
) -> Result<usize, OrderError> {
    if !fields.mentions_keys() && !problem.settings().goal.needs_keys() {
        return Ok(0);
    }
    let promised = problem.count_of(KEY);
    let keys = promised.clamp(wanted).min(useful_letters(problem));
    require!(
        keys == wanted || fields.keys.is_none(),
        "the keys of {problem} number {promised}"
    );
    Ok(keys)
}

/// Refuses the order if no board of this size can both keep the problem's promises and be won.
pub(super) fn check(
    problem: &Problem,
    size: MapSize,
    settings: Settings,
) -> Result<(), OrderError> {
    require!(
        size.rows == size.cols || !problem.is_square(),
        "a board of {problem} is a square"
    );
    check_border(problem, settings)?;
    check_counts(problem)?;
    check_corners(problem, size, settings)?;
    check_header(problem, size, settings)
}

/// Refuses a map so narrow that the start and the exit are the same cell, unless the hero can leave
/// to fetch a key and then come back.
fn check_corners(problem: &Problem, size: MapSize, settings: Settings) -> Result<(), OrderError> {
    let MapSize { rows, cols } = size;
    let start = problem.start.corner(rows, cols);
    let shares_corner = start.is_some() && start == problem.exit.corner(rows, cols);
    let is_round_trip = settings.goal == Goal::Stop
        && allows(problem, KEY)
        && problem.implies(Cell::Hero)
        && problem.implies(Cell::Exit);
    require!(
        !shares_corner || is_round_trip,
        "on a map of {rows} x {cols}, the start and the exit of {problem} are the same corner"
    );
    Ok(())
}

/// Refuses a map that is too small for the limit, the climbs or the jumps in the input's header.
fn check_header(problem: &Problem, size: MapSize, settings: Settings) -> Result<(), OrderError> {
    let MapSize { rows, cols } = size;
    for field in Field::COUNTS {
        if !problem.input.has(field) {
            continue;
        }
        let bounds = problem.bounds_of(field, size.area());
        let is_possible = if field == Field::Limit {
            // Each level gets its own limit later, so any allowed value will do.
            bounds.least <= bounds.most
        } else {
            bounds.contains(field.of(settings))
        };
        require!(
            is_possible,
            "{problem} has no count above rows x columns, so a map of {rows} x {cols} is too small \
             for its {}",
            field.name()
        );
    }
    Ok(())
}

/// Refuses a problem whose border of walls contradicts the rest of it.
fn check_border(problem: &Problem, settings: Settings) -> Result<(), OrderError> {
    if !problem.promises.border {
        return Ok(());
    }
    let promise = format!("{problem} promises walls all round");
    require!(
        problem.legend.has(Cell::Wall),
        "{promise}, but has no symbol for a wall"
    );
    for (name, place) in [("start", problem.start), ("exit", problem.exit)] {
        require!(
            matches!(place, Place::Marked | Place::Given),
            "{promise}, which leaves no floor on the border for its {name}"
        );
    }
    require!(
        settings.goal != Goal::Edge || settings.climbs > 0,
        "{promise}, so with no climbs the hero cannot reach the edge"
    );
    Ok(())
}

/// Refuses a problem whose promised counts of cells allow no board that can be won.
fn check_counts(problem: &Problem) -> Result<(), OrderError> {
    require!(
        !problem.legend.has(Cell::Exit) || allows(problem, Cell::Exit),
        "{problem} promises no exit, so none of its boards can be won"
    );
    require!(
        problem.settings().goal != Goal::Flood || allows(problem, Cell::Water),
        "{problem} promises no water, so none of its boards can be flooded"
    );
    require!(
        problem.count_of(Cell::Decoy).least < MAX_PIECES,
        "a level has at most {MAX_PIECES} heroes and decoys, but {problem} promises more"
    );

    let keys = problem.count_of(KEY).least;
    let letters = problem.letters().count();
    let keys_all_differ = problem.promises.paired_keys || problem.legend.has_distinct_keys;
    require!(
        keys <= letters || !keys_all_differ,
        "{problem} promises {} that all differ, but has only {}",
        counted(keys, "key"),
        counted(letters, "key letter")
    );
    Ok(())
}

/// Returns how many keys of this `letter` every board of the problem gets. The promised keys are
/// divided evenly among the letters, and the first letters get the remainder.
pub(super) fn copies_of(problem: &Problem, letter: Letter) -> usize {
    let letters = problem.letters().count().max(1);
    problem
        .count_of(KEY)
        .least
        .saturating_sub(letter.index())
        .div_ceil(letters)
}

/// Adds the keys and the water that the problem promises and `shape` lacks. They need not matter.
pub(super) fn with_promised_cells(mut shape: Shape, problem: &Problem) -> Shape {
    for letter in problem.letters() {
        let copies = copies_of(problem, letter);
        if copies == 0 || shape.allows(Cell::Key(letter)) {
            continue;
        }
        shape = shape.with(Cell::Key(letter), exactly(copies));
        if problem.promises.paired_keys {
            shape = shape.with(Cell::Door(letter), 1..=1);
        }
    }

    if !shape.allows(Cell::Water) {
        let sources = problem.count_of(Cell::Water).least;
        shape = shape.with(Cell::Water, exactly(sources));
    }
    shape
}
