//! The boards are tried on searches that keep their visited set in each wrong way.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::*;
use talchul_core::base::budget::Meter;
use talchul_core::generate::random;
use talchul_core::level::Level;
use talchul_core::problem::Problem;
use talchul_core::rules::{Move, Position, Rules, Status};

/// A search that has queued this many entries stands for one that passes a limit. A right one has
/// at most 10,000 positions to queue on any board here.
const TOO_MANY: usize = 100_000;

/// How a breadth-first search keeps its visited set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marking {
    Right,
    /// It marks a position as it leaves the queue, and expands it even if it was marked.
    OnPop,
    /// It looks the new cell up with the climbs and jumps from before the move.
    AtOldCount,
    NotOnDoors,
    NotOnKeys,
}

/// Whether the search queues too many entries before it ends.
fn blows_up(level: &Level, marking: Marking) -> bool {
    let rules = Rules::new(level, &mut Meter::unlimited()).unwrap();
    let start = Position::start(level);
    let mut visited = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([start]);
    let mut queued = 0;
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
            let looked_up = match marking {
                Marking::AtOldCount => Position {
                    climbs: from.climbs,
                    jumps: from.jumps,
                    ..to
                },
                _ => to,
            };
            if visited.contains(&looked_up) {
                continue;
            }
            match (marking, level.map().cell(to.pieces.heroes()[0])) {
                (Marking::OnPop, _)
                | (Marking::NotOnDoors, Cell::Door(_))
                | (Marking::NotOnKeys, Cell::Key(_)) => {}
                _ => _ = visited.insert(to),
            }
            queue.push_back(to);
            queued += 1;
            if queued == TOO_MANY {
                return true;
            }
        }
    }
    false
}

/// Checks that some board tells a search with this `marking` from a right one, in a problem that
/// goes from corner to corner on up to 30 x 30. `fields` are the other lines of its file.
fn assert_caught(marking: Marking, fields: &str) {
    let text = format!(
        "format = 1\nname = 'p'\n{fields}
        rules.start = 'top-left'\nrules.exit = 'bottom-right'
        promises.rows = [2, 30]\npromises.cols = [2, 30]"
    );
    let problem: &Problem = Box::leak(Problem::from_toml(&text).unwrap().into());
    let tests = tests(&mut BoardGenerator::new(problem, random(0, 0)));
    let levels: Vec<Level> = tests
        .iter()
        .map(|test| problem.level_of(&test.boards[0]).unwrap())
        .collect();
    assert!(
        !levels.iter().any(|level| blows_up(level, Marking::Right)),
        "{text}"
    );
    assert!(
        levels.iter().any(|level| blows_up(level, marking)),
        "{marking:?} on\n{text}"
    );
}

#[test]
fn a_climb_that_is_looked_up_at_the_old_count_blows_up() {
    for more in [
        "",
        "promises.solvable = true",
        "rules.motion = 'king'",
        "rules.limit = 40",
    ] {
        assert_caught(
            Marking::AtOldCount,
            &format!("symbols.wall = '#'\nrules.climbs = 10\n{more}"),
        );
    }
}

#[test]
fn a_jump_that_is_looked_up_at_the_old_count_blows_up() {
    assert_caught(Marking::AtOldCount, "symbols.wall = '#'\nrules.jumps = 10");
}

#[test]
fn a_door_or_a_key_that_is_not_marked_blows_up() {
    let symbols = "symbols.keys = 'k'\nsymbols.doors = 'K'";
    assert_caught(
        Marking::NotOnDoors,
        &format!("{symbols}\npromises.keys = [1, 1]"),
    );
    assert_caught(Marking::NotOnKeys, symbols);
}

#[test]
fn a_slide_that_is_marked_as_it_leaves_the_queue_blows_up() {
    assert_caught(
        Marking::OnPop,
        "symbols.wall = '#'\nrules.motion = 'tilt'\nrules.goal = 'stop'",
    );
}
