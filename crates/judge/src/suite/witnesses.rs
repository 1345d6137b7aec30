//! Mutation testing: for each known bug, boards on which a program that has it is wrong.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::generator::MOST_REFINED;
use super::positions::positions;
use super::{BoardGenerator, Group, SMALL, image};
use crate::levels::shrink_while;
use crate::model::{Bug, Mistake, Mutant};
use talchul_core::level::Board;
use talchul_core::problem::Place;

/// How many boards to screen at most.
const CANDIDATES: usize = 3000;
/// So many are generated afresh. After them, some are mutated from the few that a rare bug has.
const FRESH: usize = 600;
/// The work of screening them, and the work of shrinking the boards of all bugs. Each position of a
/// board counts once for each model that is tried on it.
const WORK: u64 = 1 << 26;

/// A bug, and the boards found so far that expose it.
struct Witnesses {
    mutant: Mutant,
    mistake: Mistake,
    found: Vec<Board>,
}

/// One group for each bug that some board exposes. The boards of `earlier` are screened first.
pub(super) fn groups(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Vec<Group> {
    let (rows, cols) = generator.problem.nearest_size(1, 1);
    if rows * cols > MOST_REFINED {
        return Vec::new();
    }
    generator.referee.work.allow(WORK);
    let set = |mutant: Mutant| Witnesses {
        mutant,
        mistake: mutant.mistake(),
        found: Vec::new(),
    };
    // Boards that are decided have a group of their own.
    let mutants = Mutant::all(generator.problem)
        .into_iter()
        .filter(|it| !matches!(it.bug(), Bug::Misses(_)));
    let mut sets: Vec<_> = mutants.map(set).collect();
    // A board with its corners fixed has no mirror images, so it takes more different ones.
    let wanted = if matches!(generator.problem.start, Place::Corner(_)) {
        10
    } else {
        5
    };
    let known = earlier.iter().flat_map(|group| &group.boards);
    let mut known = known.filter(|board| board.area() <= SMALL).rev().cloned();
    for nth in 0..CANDIDATES * 64 / (rows * cols).max(64) {
        if generator.is_spent() {
            break;
        }
        let short = sets.iter().filter(|set| set.found.len() < wanted);
        let Some(short) = short.choose(&mut generator.random) else {
            break;
        };
        // Another form of the same mistake will do as a parent, until this one has a board.
        let related = sets.iter().filter(|set| set.mistake == short.mistake);
        let parent = [short]
            .into_iter()
            .chain(related)
            .find(|set| !set.found.is_empty());
        let board = match parent.filter(|_| nth >= FRESH && nth % 4 == 0) {
            Some(Witnesses { mutant, found, .. }) => {
                let board = &found[generator.random.random_range(..found.len())];
                Some(
                    generator
                        .neighbour_of(board, |board, right| mutant.is_exposed_by(board, right)),
                )
            }
            None => known.next().or_else(|| generator.small()),
        };
        let Some(board) = board else { break };
        let Some(right) = generator.claim(&board) else {
            continue;
        };
        // It goes to one set only, or a board that exposes everything would fill every group.
        let exposed = sets.iter_mut().filter(|set| {
            set.found.len() < wanted && exposes(generator, set.mutant, &board, &right)
        });
        if let Some(set) = exposed.min_by_key(|set| set.found.len()) {
            set.found.push(board);
        }
    }
    generator.referee.work.allow(WORK);
    sets.into_iter()
        .filter_map(|set| group(generator, set))
        .collect()
}

/// Whether a program with the bug of `mutant` is wrong on `board`, as far as there is work left to tell.
fn exposes(generator: &mut BoardGenerator<'_>, mutant: Mutant, board: &Board, right: &str) -> bool {
    generator.referee.work.charge(positions(board) as u64);
    !generator.is_spent() && mutant.is_exposed_by(board, right)
}

/// The smallest of the boards, then the boards as found, with the smallest turned every way.
fn group(
    generator: &mut BoardGenerator<'_>,
    Witnesses {
        mutant,
        mistake,
        found,
    }: Witnesses,
) -> Option<Group> {
    let problem = generator.problem;
    let mut still_exposes = |board: &Board| {
        generator
            .claim(board)
            .is_some_and(|right| exposes(generator, mutant, board, &right))
    };
    let shrunk = found
        .iter()
        .map(|board| shrink_while(problem, board.clone(), &mut still_exposes));
    let smallest = shrunk.min_by_key(Board::size)?;
    let mut boards = vec![smallest.clone()];
    if mutant.bug().has_siblings() {
        boards.extend(found.into_iter().take(4));
    } else {
        boards.extend(found);
        for number in 1..8 {
            boards.extend(generator.referee.fit(&image(problem, &smallest, number)));
        }
    }
    Some(Group::new(mistake.id, boards))
}
