//! What a level has, or what the boards of a problem can have. This decides which rules are
//! stated, and whether a sentence says "the exit" or "an exit".

use talchul_core::level::{Cell, Decided, Goal, Layer, Letter, Level, Motion};
use talchul_core::problem::{Field, Measure, Place, Problem, RouteForm};

bitflags::bitflags! {
    /// The things that a rule can be about.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Things: u32 {
        const WALLS = 1;
        const KEYS = 1 << 1;
        const DOORS = 1 << 2;
        const WATER = 1 << 3;
        const BLOCKS = 1 << 4;
        const DECOYS = 1 << 5;
        const SEVERAL_DECOYS = 1 << 6;
        const SEVERAL_HEROES = 1 << 7;
        /// The problem promises that a board has no more than one exit.
        const ONLY_EXIT = 1 << 8;
        /// The hero starts on the exit, and so wins before any move.
const START_ON_EXIT = 1 << 9;
        /// The start is a wall, so the board cannot be won.
const WALL_ON_START = 1 << 10;
        /// The exit is a wall, so the board cannot be won.
const WALL_ON_EXIT = 1 << 11;
        /// A board has no key, although the problem has keys or the goal asks for keys.
        const KEYLESS_BOARD = 1 << 12;
        /// The goal is that water covers all the floor, and a board has no floor.
        const FLOORLESS_BOARD = 1 << 13;
        /// The problem asks how long the hero can wait.
        const SLACK = 1 << 14;
        /// The problem accepts routes that are not the shortest.
        const DETOURS = 1 << 15;
    }
}

/// How many moves, climbs or jumps are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    /// The number is the same on every board.
    Fixed(usize),
    /// The header of each board gives the number. The statement calls it by this name.
    Named(&'static str),
}

/// How many walls the hero may climb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Climbs {
    Never,
    AtMost(Count),
    /// Any number of climbs is allowed, but the problem asks for the fewest that win.
    Fewest,
}

/// Which keys a goal asks for. The rule is always "one key of each letter", but for most sets of
/// keys there is a simpler way to say that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeysWanted {
    /// A board has one key at most.
    TheOnly,
    /// No two keys are of one kind.
    Every,
    /// All keys are of one kind.
    AnyOne,
    /// There are several kinds, and a kind may have several keys.
    OneOfEachKind,
}

/// How a reader knows which key opens a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pairing {
    /// There is one kind of key.
    AnyKey,
    /// A door's symbol is its key's letter in upper case.
    SameLetter,
    /// The statement's list of symbols names each door's key.
    Listed,
}

/// The facts about a level or a problem that decide which rules are stated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contents {
    pub(super) motion: Motion,
    pub(super) goal: Goal,
    /// The things that a board can have.
    pub(super) things: Things,
    /// The limit on moves, if there is one.
    pub(super) limit: Option<Count>,
    pub(super) climbs: Climbs,
    /// The knight's jumps that are allowed besides steps, if any are.
    pub(super) jumps: Option<Count>,
    pub(super) keys_wanted: KeysWanted,
    pub(super) pairing: Pairing,
}

impl Contents {
    /// The contents of one `level`, which may be a board of a `problem`.
    pub(super) fn of_level(level: &Level, problem: Option<&Problem>) -> Self {
        let map = level.map();
        let settings = level.settings();

        let key_cells = map.plane(Layer::Key).count();
        let keys_wanted = match map.keys().len() {
            1 if key_cells == 1 => KeysWanted::TheOnly,
            kinds if kinds == key_cells => KeysWanted::Every,
            1 => KeysWanted::AnyOne,
            _ => KeysWanted::OneOfEachKind,
        };
        // Pictures and prompts show keys and doors as letters, whatever the problem's symbols.
        let has_one_kind = problem.is_some_and(|problem| problem.legend.keys().count() == 1);
        let count = |field: Field| fixed_count(field.of(settings));
        Self {
            motion: settings.motion,
            goal: settings.goal,
            things: things_on_level(level, problem),
            limit: count(Field::Limit),
            climbs: climbs(problem, count(Field::Climbs)),
            jumps: count(Field::Jumps),
            keys_wanted,
            pairing: if has_one_kind {
                Pairing::AnyKey
            } else {
                Pairing::SameLetter
            },
        }
    }

    /// The contents that any board of `problem` can have.
    pub(super) fn of_problem(problem: &Problem) -> Self {
        let settings = problem.settings();
        let legend = &problem.legend;
        let keys = problem.count_of(Cell::Key(Letter::FIRST));
        let kinds_of_keys = legend.keys().count();

        let keys_wanted = if keys.most == 1 {
            KeysWanted::TheOnly
        } else if legend.has_distinct_keys || problem.promises.paired_keys {
            KeysWanted::Every
        } else if kinds_of_keys == 1 {
            KeysWanted::AnyOne
        } else {
            KeysWanted::OneOfEachKind
        };
        let pairing = if kinds_of_keys == 1 {
            Pairing::AnyKey
        } else if legend.letters > 0 {
            Pairing::SameLetter
        } else {
            Pairing::Listed
        };
        let count = |field: Field| {
            if problem.input.has(field) {
                Some(Count::Named(variable(problem, field)))
            } else {
                fixed_count(field.of(settings))
            }
        };
        Self {
            motion: settings.motion,
            goal: settings.goal,
            things: things_in_problem(problem),
            limit: count(Field::Limit),
            climbs: climbs(Some(problem), count(Field::Climbs)),
            jumps: count(Field::Jumps),
            keys_wanted,
            pairing,
        }
    }
}

/// The things that are on one `level`, which may be a board of a `problem`.
fn things_on_level(level: &Level, problem: Option<&Problem>) -> Things {
    let map = level.map();
    let decoys = map.pieces().decoys().len();
    let decided = level.decided();

    let mut things = problem.map_or(Things::empty(), things_from_question);
    things.set(Things::WALLS, map.has(Layer::Wall));
    things.set(Things::KEYS, map.has(Layer::Key));
    things.set(Things::DOORS, map.has(Layer::Door));
    things.set(Things::WATER, map.has(Layer::Water));
    things.set(Things::BLOCKS, map.has(Layer::Block));
    things.set(Things::DECOYS, decoys > 0);
    things.set(Things::SEVERAL_DECOYS, decoys > 1);
    things.set(Things::SEVERAL_HEROES, map.pieces().heroes().len() > 1);
    things.set(
        Things::ONLY_EXIT,
        problem.is_some_and(has_only_exit) && has_one_exit(level),
    );
    things.set(Things::START_ON_EXIT, decided == Some(Decided::StartIsGoal));
    things.set(Things::WALL_ON_START, decided == Some(Decided::StartIsWall));
    things.set(
        Things::KEYLESS_BOARD,
        decided == Some(Decided::NothingToCollect),
    );
    things.set(
        Things::FLOORLESS_BOARD,
        decided == Some(Decided::NothingToFlood),
    );
    things.set(
        Things::WALL_ON_EXIT,
        decided == Some(Decided::NoExit) && problem.is_some_and(may_wall_exit),
    );
    things
}

/// The things that some board of `problem` can have.
fn things_in_problem(problem: &Problem) -> Things {
    let legend = &problem.legend;
    let may_have = |cell| problem.count_of(cell).most > 0;
    let keys = problem.count_of(Cell::Key(Letter::FIRST));
    let kinds_of_keys = legend.keys().count();
    let has_walled_ends = problem.has_walled_ends && legend.has(Cell::Wall);

    let mut things = things_from_question(problem);
    things.set(Things::WALLS, may_have(Cell::Wall));
    things.set(Things::KEYS, keys.most > 0);
    things.set(Things::DOORS, may_have(Cell::Door(Letter::FIRST)));
    things.set(Things::WATER, may_have(Cell::Water));
    things.set(Things::BLOCKS, may_have(Cell::Block));
    things.set(Things::DECOYS, may_have(Cell::Decoy));
    things.set(
        Things::SEVERAL_DECOYS,
        problem.count_of(Cell::Decoy).most > 1,
    );
    things.set(Things::ONLY_EXIT, has_only_exit(problem));
    things.set(Things::START_ON_EXIT, may_start_on_exit(problem));
    things.set(
        Things::WALL_ON_START,
        has_walled_ends && problem.implies(Cell::Hero),
    );
    things.set(Things::WALL_ON_EXIT, may_wall_exit(problem));
    things.set(Things::KEYLESS_BOARD, kinds_of_keys > 0 && keys.least == 0);
    things.set(
        Things::FLOORLESS_BOARD,
        problem.settings().goal == Goal::Flood,
    );
    things
}

/// The name that a statement gives to a number in the input's header, such as `R` for the rows.
pub(crate) fn variable(problem: &Problem, field: Field) -> &'static str {
    match field {
        Field::Rows => "R",
        Field::Cols => "C",
        Field::Side => "N",
        Field::Limit => "T",
        Field::Jumps if problem.input.has(Field::Climbs) => "J",
        Field::Climbs | Field::Jumps => "K",
        Field::StartRow => "r1",
        Field::StartCol => "c1",
        Field::ExitRow => "r2",
        Field::ExitCol => "c2",
    }
}

/// The things that depend on the answer that a problem asks for, and not on its boards.
fn things_from_question(problem: &Problem) -> Things {
    let mut things = Things::empty();
    things.set(
        Things::SLACK,
        problem.output.measure == Some(Measure::Slack),
    );
    things.set(Things::DETOURS, problem.output.route == RouteForm::ToBorder);
    things
}

/// The count that a setting stands for. A setting is 0 if there are no climbs or jumps, and
/// `usize::MAX` if there is no limit on moves.
fn fixed_count(number: usize) -> Option<Count> {
    match number {
        0 | usize::MAX => None,
        _ => Some(Count::Fixed(number)),
    }
}

/// The rule on climbs, where `count` is the number that is allowed, or `None` if there are none.
fn climbs(problem: Option<&Problem>, count: Option<Count>) -> Climbs {
    if problem.is_some_and(|problem| problem.output.measure == Some(Measure::Climbs)) {
        return Climbs::Fewest;
    }
    count.map_or(Climbs::Never, Climbs::AtMost)
}

/// Whether the problem promises that a board has at most one exit.
fn has_only_exit(problem: &Problem) -> bool {
    match problem.exit {
        Place::Marked => problem.count_of(Cell::Exit).most == 1,
        Place::Corner(_) | Place::Given => true,
        Place::Border => false,
    }
}

/// Whether `level` has at most one exit. A board may have more exits than its problem promises, if
/// the promises were not checked when it was read.
fn has_one_exit(level: &Level) -> bool {
    level.map().plane(Layer::Exit).count() <= 1
}

/// Whether an input of `problem` may have a wall in the cell of its exit.
fn may_wall_exit(problem: &Problem) -> bool {
    problem.has_walled_ends
        && problem.legend.has(Cell::Wall)
        && problem.implies(Cell::Exit)
        && problem.exit != Place::Border
}

/// Whether some board is won because the hero starts on the exit.
fn may_start_on_exit(problem: &Problem) -> bool {
    // This is possible only if the problem places both the start and the exit without a symbol. If
    // both have symbols, one cell cannot show the two. If only one has a symbol, the cell of the
    // other must be written as floor, so it is a different cell.
    let are_both_implied = problem.implies(Cell::Hero) && problem.implies(Cell::Exit);
    let needs_key = problem.settings().goal == Goal::Stop
        && problem.count_of(Cell::Key(Letter::FIRST)).least > 0;
    if !are_both_implied || needs_key || problem.promises.distinct_ends {
        return false;
    }
    match (problem.start, problem.exit) {
        (_, Place::Border) => false,
        (Place::Corner(start), Place::Corner(exit)) => {
            // Two corners are the same cell if the board is one cell high, or wide, or both.
            let may_be_thin = |side| problem.bounds_of(side, 0).contains(1);
            let share_a_row = start.is_bottom == exit.is_bottom;
            let share_a_column = start.is_right == exit.is_right;
            match (share_a_row, share_a_column) {
                (true, true) => true,
                (true, false) => may_be_thin(Field::Cols),
                (false, true) => may_be_thin(Field::Rows),
                (false, false) => problem.nearest_size(1, 1) == (1, 1),
            }
        }
        _ => true,
    }
}
