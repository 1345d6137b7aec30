//! For each rule and each move, boards that it alone decides: switch it off in the model, and the
//! answer changes.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{Group, SMALL, Steer};
use crate::judge::model::Model;
use crate::judge::report::Mistake;
use crate::judge::shrink::shrink_while;
use crate::level::Board;

/// How many boards to sift at most.
const SIFTED: usize = 3000;
/// So many are steered afresh. After them, some are bred from the few that a rare slip has.
const FRESH: usize = 600;

/// A slip, and the boards found so far that expose it.
struct Hunt {
    model: Model,
    mistake: Mistake,
    found: Vec<Board>,
}

/// One group for each slip that some board exposes. The boards of `earlier` are sifted first.
pub(super) fn groups(steer: &mut Steer, earlier: &[Group]) -> Vec<Group> {
    let hunt = |model: Model| Hunt { model, mistake: Mistake::of(model.slip), found: Vec::new() };
    let mut hunts: Vec<_> = Model::all(steer.problem).into_iter().map(hunt).collect();
    // A board with its corners fixed has no mirror images, so it takes more different ones.
    let wanted = if steer.problem.guarantees.corners { 10 } else { 5 };
    let known = earlier.iter().flat_map(|group| &group.boards);
    let mut known = known.filter(|board| board.area() <= SMALL).rev().cloned();
    for nth in 0..SIFTED {
        let needy = hunts.iter().filter(|hunt| hunt.found.len() < wanted);
        let Some(needy) = needy.choose(&mut steer.random) else { break };
        // Another form of the same mistake will do as a parent, until this one has a board.
        let kin = hunts.iter().filter(|hunt| hunt.mistake == needy.mistake);
        let parent = [needy].into_iter().chain(kin).find(|hunt| !hunt.found.is_empty());
        let board = match parent.filter(|_| nth >= FRESH && nth % 4 == 0) {
            Some(Hunt { model, found, .. }) => {
                let board = &found[steer.random.random_range(..found.len())];
                steer.relative(board, |board, right| model.is_exposed_by(board, right))
            }
            None => known.next().unwrap_or_else(|| steer.small()),
        };
        let Some(right) = steer.claim(&board) else { continue };
        // It goes to one hunt only, or a board that exposes everything would fill every group.
        let exposed = hunts
            .iter_mut()
            .filter(|hunt| hunt.found.len() < wanted && hunt.model.is_exposed_by(&board, &right));
        if let Some(hunt) = exposed.min_by_key(|hunt| hunt.found.len()) {
            hunt.found.push(board);
        }
    }
    hunts.into_iter().filter_map(|hunt| group(steer, hunt)).collect()
}

/// The barest of the boards, then the boards as found, with the barest turned every way.
fn group(steer: &mut Steer, Hunt { model, mistake, found }: Hunt) -> Option<Group> {
    let problem = steer.problem;
    let mut exposes =
        |board: &Board| steer.claim(board).is_some_and(|right| model.is_exposed_by(board, &right));
    let shrunk = found.iter().map(|board| shrink_while(problem, board.clone(), &mut exposes));
    let barest = shrunk.min_by_key(Board::size)?;
    let mut boards = vec![barest.clone()];
    if model.slip.has_siblings() {
        boards.extend(found.into_iter().take(4));
    } else {
        boards.extend(found);
        boards.extend((1..8).map(|number| barest.image(number)));
        boards.retain(|board| problem.level_of(&board).is_some());
    }
    Some(Group::new(mistake.id, boards))
}
