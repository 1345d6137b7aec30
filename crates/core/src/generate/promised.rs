//! What a problem's promises mean for an order: what it cannot have, and what its boards must hold.

use super::kind::{Keys, Kind};
use super::order::require;
use super::{OrderError, Shape};
use crate::level::text::counted;
use crate::level::{Cell, Goal, Letter, MAX_PIECES, Settings};
use crate::problem::{Field, Place, Problem};

const KEY: Cell = Cell::Key(Letter::FIRST);

/// Refuses the mechanics that the problem cannot have, and adds its own if none is `named`.
pub(super) fn fit_mechanics(
    kind: &mut Kind,
    problem: &Problem,
    named: bool,
) -> Result<(), OrderError> {
    let allows = |cell| problem.count_of(cell).most > 0;
    let letters = problem.letters().count();
    let useful = useful_letters(problem);
    let wants_keys = !matches!(kind.keys, Keys::Unnamed | Keys::Exactly(0));
    require!(!kind.water || allows(Cell::Water), "{problem} has no water");
    require!(
        !kind.blocks || allows(Cell::Block),
        "{problem} has no blocks"
    );
    require!(!wants_keys || allows(KEY), "{problem} has no keys");
    require!(
        !wants_keys || useful > 0,
        "no key of {problem} can matter, since it has no doors and its goal needs no keys"
    );
    if let Keys::Exactly(keys) = kind.keys {
        require!(keys <= letters, "{problem} has only {letters} key letters");
        require!(
            keys <= useful,
            "only {useful} of the keys of {problem} have a door"
        );
    }
    let decoys = problem.count_of(Cell::Decoy);
    if let Some(ordered) = kind.decoys {
        let promised = match (decoys.least, decoys.most) {
            (0, 0) => "no decoy".into(),
            (1, 1) => "exactly one decoy".into(),
            _ => format!("{decoys} decoys"),
        };
        require!(decoys.contains(ordered), "{problem} has {promised}");
    }
    if !named {
        kind.water = allows(Cell::Water);
        kind.blocks = allows(Cell::Block);
        kind.keys = if useful > 0 && allows(KEY) {
            Keys::Some
        } else {
            Keys::Unnamed
        };
        kind.decoys = Some(decoys.clamp(1));
    }
    kind.water |= problem.settings().goal == Goal::Flood;
    Ok(())
}

/// How many of the problem's letters can matter: all if the goal needs keys, else those with a door.
fn useful_letters(problem: &Problem) -> usize {
    let is_needed = problem.settings().goal.needs_keys();
    problem
        .letters()
        .filter(|&letter| is_needed || problem.legend.has(Cell::Door(letter)))
        .count()
}

/// How many letters are to matter, where the order or its size suggests `wanted`.
pub(super) fn key_count(
    kind: &Kind,
    problem: &Problem,
    wanted: usize,
) -> Result<usize, OrderError> {
    let promised = problem.count_of(KEY);
    let is_needed = problem.settings().goal.needs_keys();
    if kind.keys == Keys::Unnamed && !is_needed {
        return Ok(0);
    }
    let keys = promised.clamp(wanted).min(useful_letters(problem));
    require!(
        keys == wanted || !matches!(kind.keys, Keys::Exactly(_)),
        "the keys of {problem} number {promised}"
    );
    Ok(keys)
}

/// Refuses a problem of which no board of this size keeps the promises and is won by some moves.
pub(super) fn check(
    problem: &Problem,
    (rows, cols): (usize, usize),
    settings: Settings,
) -> Result<(), OrderError> {
    require!(
        rows == cols || !problem.is_square(),
        "a board of {problem} is a square"
    );
    check_border(problem, settings)?;
    check_counts(problem)?;
    let start = problem.start.corner(rows, cols);
    let is_round_trip = settings.goal == Goal::Stop
        && problem.count_of(KEY).most > 0
        && problem.implies(Cell::Hero)
        && problem.implies(Cell::Exit);
    require!(
        start.is_none() || start != problem.exit.corner(rows, cols) || is_round_trip,
        "on a map of {rows} x {cols}, the start and the exit of {problem} are the same corner"
    );
    for field in Field::COUNTS
        .into_iter()
        .filter(|&field| problem.input.has(field))
    {
        let bounds = problem.bounds_of(field, rows * cols);
        require!(
            bounds.contains(field.of(settings))
                || (field == Field::Limit && bounds.least <= bounds.most),
            "{problem} has no count above rows x columns, so a map of {rows} x {cols} is too small \
             for its {}",
            field.name()
        );
    }
    Ok(())
}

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

fn check_counts(problem: &Problem) -> Result<(), OrderError> {
    require!(
        !problem.legend.has(Cell::Exit) || problem.count_of(Cell::Exit).most > 0,
        "{problem} promises no exit, so none of its boards can be won"
    );
    require!(
        problem.settings().goal != Goal::Flood || problem.count_of(Cell::Water).most > 0,
        "{problem} promises no water, so none of its boards can be flooded"
    );
    require!(
        problem.count_of(Cell::Decoy).least < MAX_PIECES,
        "a level has at most {MAX_PIECES} heroes and decoys, but {problem} promises more"
    );
    let keys = problem.count_of(KEY).least;
    let letters = problem.letters().count();
    let has_one_of_each = problem.promises.paired_keys || problem.legend.has_distinct_keys;
    require!(
        keys <= letters || !has_one_of_each,
        "{problem} promises {} that all differ, but has only {}",
        counted(keys, "key"),
        counted(letters, "key letter")
    );
    Ok(())
}

/// How many keys of this `letter` every board of the problem gets. The promised number is dealt
/// out among the letters in turn.
pub(super) fn copies_of(problem: &Problem, letter: Letter) -> usize {
    let letters = problem.letters().count().max(1);
    problem
        .count_of(KEY)
        .least
        .saturating_sub(letter.index())
        .div_ceil(letters)
}

/// `shape` with the keys and the water that the problem promises, though they need not matter.
pub(super) fn with_promised_cells(mut shape: Shape, problem: &Problem) -> Shape {
    for letter in problem.letters() {
        let copies = copies_of(problem, letter);
        if copies == 0 || shape.count(Cell::Key(letter)).is_some() {
            continue;
        }
        shape = shape.with(Cell::Key(letter), copies..=copies);
        if problem.promises.paired_keys {
            shape = shape.with(Cell::Door(letter), 1..=1);
        }
    }
    if shape.count(Cell::Water).is_none() {
        let sources = problem.count_of(Cell::Water).least;
        shape = shape.with(Cell::Water, sources..=sources);
    }
    shape
}
