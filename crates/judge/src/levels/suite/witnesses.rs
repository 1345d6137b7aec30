//! Mutation testing: for each main bug (a known bug that gets tests of its own), this finds boards
//! on which a mutant is wrong. A mutant is a simulated solution with that bug.
//!
//! Such a board is called a witness of the bug. Candidates are the small boards of the earlier
//! groups, and then new random boards. Some bugs are exposed too rarely for that, but a small
//! change to one witness often gives another. So later candidates are also made by changing a
//! witness. At the end, the witnesses of each bug are shrunk, and the smallest becomes the first
//! board of the bug's group.

use rand::RngExt;
use rand::seq::IteratorRandom;
use talchul_core::level::Board;
use talchul_core::problem::{Place, Problem};

use super::base_board::{SYMMETRIES, mirrored};
use super::generator::MAX_REFINED_CELLS;
use super::positions::positions;
use super::{BoardGenerator, Group};
use crate::levels::shrink_while;
use crate::model::{Bug, Mutant};
use crate::problem::MAX_SMALL_CELLS;

/// The most candidates to try, if the problem has boards of up to [`USUAL_CELLS`] cells. If its
/// smallest board is larger, there are fewer in proportion.
const MAX_CANDIDATES: usize = 3000;
const USUAL_CELLS: usize = 64;
/// After this many candidates, every fourth is made by changing a witness.
const UNRELATED_CANDIDATES: usize = 600;
/// The work allowed for finding the witnesses of all bugs, and again for shrinking them. Each
/// position of a board counts once for each mutant that is tried on it.
const WORK: u64 = 1 << 26;

/// A mutant, and the boards found so far that expose it.
struct Witnesses {
    mutant: Mutant,
    boards: Vec<Board>,
}

/// A group for each bug that some board exposes. The boards of `earlier` groups are tried first.
pub(super) fn groups(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Vec<Group> {
    let (rows, cols) = generator.problem.nearest_size(1, 1);
    let least_cells = rows * cols;
    if least_cells > MAX_REFINED_CELLS {
        return Vec::new();
    }

    generator.oracle.work.allow(WORK);
    let candidates = MAX_CANDIDATES * USUAL_CELLS / least_cells.max(USUAL_CELLS);
    let all_witnesses = find_witnesses(generator, earlier, candidates);

    generator.oracle.work.allow(WORK);
    all_witnesses
        .into_iter()
        .filter_map(|witnesses| group(generator, witnesses))
        .collect()
}

/// Tries up to this number of `candidates`, until every bug has enough witnesses.
fn find_witnesses(
    generator: &mut BoardGenerator<'_>,
    earlier: &[Group],
    candidates: usize,
) -> Vec<Witnesses> {
    let wanted = witnesses_per_bug(generator.problem);
    // The special cases that a program may overlook have a group of their own in `extremes`.
    let mut all: Vec<Witnesses> = Mutant::with_main_bugs(generator.problem)
        .into_iter()
        .filter(|mutant| !matches!(mutant.bug(), Bug::Misses(_)))
        .map(|mutant| Witnesses {
            mutant,
            boards: Vec::new(),
        })
        .collect();
    let mut earlier_boards = earlier
        .iter()
        .flat_map(|group| &group.boards)
        .filter(|board| board.area() <= MAX_SMALL_CELLS)
        .rev()
        .cloned();

    for attempt in 0..candidates {
        if generator.is_spent() {
            break;
        }
        let lacking = all.iter().filter(|set| set.boards.len() < wanted);
        let Some(target) = lacking.choose(&mut generator.random) else {
            break;
        };

        let changes_a_witness = attempt >= UNRELATED_CANDIDATES && attempt % 4 == 0;
        let candidate = if changes_a_witness && let Some(parents) = parents_for(target, &all) {
            Some(changed_witness(generator, parents))
        } else {
            earlier_boards.next().or_else(|| generator.small())
        };
        let Some(candidate) = candidate else {
            break;
        };
        assign(generator, candidate, &mut all, wanted);
    }
    all
}

fn witnesses_per_bug(problem: &Problem) -> usize {
    // A board whose start is a fixed corner has hardly any mirror images, so more are needed.
    if matches!(problem.start, Place::Corner(_)) {
        10
    } else {
        5
    }
}

/// The witnesses from which to derive new candidates for `target`. While `target` has no witness,
/// the witnesses of another bug of the same mistake are used.
fn parents_for<'a>(target: &'a Witnesses, all: &'a [Witnesses]) -> Option<&'a Witnesses> {
    if !target.boards.is_empty() {
        return Some(target);
    }
    all.iter()
        .find(|set| !set.boards.is_empty() && set.mutant.mistake() == target.mutant.mistake())
}

/// Another witness of the same bug, made by changing one of the `parents`.
fn changed_witness(generator: &mut BoardGenerator<'_>, parents: &Witnesses) -> Board {
    let index = generator.random.random_range(..parents.boards.len());
    generator.neighbour_of(&parents.boards[index], |board, right| {
        parents.mutant.is_exposed_by(board, right)
    })
}

/// Gives `board` to the bug that has the fewest witnesses among those that it exposes. It goes to
/// one bug only, since otherwise a board that exposes everything would fill every group.
fn assign(generator: &mut BoardGenerator<'_>, board: Board, all: &mut [Witnesses], wanted: usize) {
    let Some(right) = generator.claim(&board) else {
        return;
    };
    let neediest = all
        .iter_mut()
        .filter(|set| set.boards.len() < wanted && exposes(generator, set.mutant, &board, &right))
        .min_by_key(|set| set.boards.len());
    if let Some(set) = neediest {
        set.boards.push(board);
    }
}

/// Whether `mutant` is wrong on `board`. Once the work is spent, the answer is always no.
fn exposes(generator: &mut BoardGenerator<'_>, mutant: Mutant, board: &Board, right: &str) -> bool {
    generator.oracle.work.charge(positions(board) as u64);
    !generator.is_spent() && mutant.is_exposed_by(board, right)
}

/// The group of one bug: its smallest witness, the witnesses as they were found, and the mirror
/// images of the smallest.
fn group(generator: &mut BoardGenerator<'_>, witnesses: Witnesses) -> Option<Group> {
    let smallest = smallest_witness(generator, &witnesses)?;
    let mistake = witnesses.mutant.mistake();

    let mut boards = vec![smallest.clone()];
    if mistake.has_variants() {
        // The other directions or letters have groups of their own, so each can be short.
        boards.extend(witnesses.boards.into_iter().take(4));
    } else {
        boards.extend(witnesses.boards);
        for symmetry in 1..SYMMETRIES {
            let image = mirrored(generator.problem, &smallest, symmetry);
            if let Some(image) = generator.oracle.fit(&image) {
                boards.push(image);
            }
        }
    }
    Some(Group::new(mistake.id, boards))
}

/// Shrinks each witness for as long as it exposes the bug, and gives the smallest result.
fn smallest_witness(generator: &mut BoardGenerator<'_>, witnesses: &Witnesses) -> Option<Board> {
    let problem = generator.problem;
    let mut still_exposes = |board: &Board| match generator.claim(board) {
        Some(right) => exposes(generator, witnesses.mutant, board, &right),
        None => false,
    };
    witnesses
        .boards
        .iter()
        .map(|board| shrink_while(problem, board.clone(), &mut still_exposes))
        .min_by_key(Board::size)
}
