//! Tries the boards on searches that keep their visited set in each wrong way.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use talchul_core::base::budget::Meter;
use talchul_core::generate::random;
use talchul_core::level::{Cell, Level};
use talchul_core::problem::Problem;
use talchul_core::rules::{Move, Position, Rules, Status};

use crate::levels::suite::BoardGenerator;

/// A search that has queued this many entries counts as exceeding the limits of an online judge. A
/// correct search has at most 10,000 positions to queue on any board here.
const TOO_MANY_ENTRIES: usize = 100_000;

/// The way in which a breadth-first search keeps its visited set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marking {
    Correct,
    /// It marks a position as it leaves the queue, and expands it even if it was marked before.
    OnPop,
    /// It looks up the new cell with the climbs and jumps from before the move.
    AtOldCount,
    NotOnDoors,
    NotOnKeys,
}

impl Marking {
    /// The position that the search looks for in its visited set after a move.
    fn looked_up(self, from: Position, to: Position) -> Position {
        if self != Self::AtOldCount {
            return to;
        }
        Position {
            climbs: from.climbs,
            jumps: from.jumps,
            ..to
        }
    }

    /// Whether the search marks a position on `cell` as it enters the queue.
    fn marks_on_push(self, cell: Cell) -> bool {
        match self {
            Self::Correct | Self::AtOldCount => true,
            Self::OnPop => false,
            Self::NotOnDoors => !matches!(cell, Cell::Door(_)),
            Self::NotOnKeys => !matches!(cell, Cell::Key(_)),
        }
    }
}

/// Whether a search with this `marking` queues too many entries before it ends.
fn blows_up(level: &Level, marking: Marking) -> bool {
    let rules = Rules::new(level, &mut Meter::unlimited()).unwrap();
    let start = Position::start(level);
    let mut visited = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([start]);
    let mut entries = 0;

    while let Some(from) = queue.pop_front() {
        if marking == Marking::OnPop {
            visited.insert(from);
        }
        for &step in rules.moves().iter().filter(|&&step| step != Move::Wait) {
            let mut to = from;
            match rules.turn(&mut to, step) {
                Ok(Status::Playing) => {}
                Ok(Status::Won) => return false,
                _ => continue,
            }
            if visited.contains(&marking.looked_up(from, to)) {
                continue;
            }
            if marking.marks_on_push(level.map().cell(to.pieces.heroes()[0])) {
                visited.insert(to);
            }

            queue.push_back(to);
            entries += 1;
            if entries == TOO_MANY_ENTRIES {
                return true;
            }
        }
    }
    false
}

/// Checks that some board makes a search with this `marking` blow up, and that none does so to a
/// correct search. The problem goes from corner to corner on boards of up to 30 x 30, and `fields`
/// are the other lines of its file.
fn assert_caught(marking: Marking, fields: &str) {
    let file = format!(
        "format = 1
        name = 'p'
        {fields}
        rules.start = 'top-left'
        rules.exit = 'bottom-right'
        promises.rows = [2, 30]
        promises.cols = [2, 30]"
    );
    let problem: &Problem = Box::leak(Box::new(Problem::from_toml(&file).unwrap()));
    let levels: Vec<Level> = super::tests(&mut BoardGenerator::new(problem, random(0, 0)))
        .iter()
        .map(|test| problem.level_of(&test.boards[0]).unwrap())
        .collect();

    let some_board_catches = |marking| levels.iter().any(|level| blows_up(level, marking));
    assert!(!some_board_catches(Marking::Correct), "{file}");
    assert!(some_board_catches(marking), "{marking:?} on\n{file}");
}

#[test]
fn a_climb_that_is_looked_up_at_the_old_count_blows_up() {
    let extra_fields = [
        "",
        "promises.solvable = true",
        "rules.motion = 'king'",
        "rules.limit = 40",
    ];
    for extra_field in extra_fields {
        let fields = format!("symbols.wall = '#'\nrules.climbs = 10\n{extra_field}");
        assert_caught(Marking::AtOldCount, &fields);
    }
}

#[test]
fn a_jump_that_is_looked_up_at_the_old_count_blows_up() {
    assert_caught(Marking::AtOldCount, "symbols.wall = '#'\nrules.jumps = 10");
}

#[test]
fn a_door_or_a_key_that_is_not_marked_blows_up() {
    let symbols = "symbols.keys = 'k'\nsymbols.doors = 'K'";
    let with_one_key = format!("{symbols}\npromises.keys = [1, 1]");
    assert_caught(Marking::NotOnDoors, &with_one_key);
    assert_caught(Marking::NotOnKeys, symbols);
}

#[test]
fn a_slide_that_is_marked_as_it_leaves_the_queue_blows_up() {
    let fields = "symbols.wall = '#'\nrules.motion = 'tilt'\nrules.goal = 'stop'";
    assert_caught(Marking::OnPop, fields);
}
