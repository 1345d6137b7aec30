//! Finds the first mistake in a route by binary search.
//!
//! A game is *on course* if the best result can still be reached from it. A mistake here is a move
//! that takes the game off course. No later move can undo a mistake, so a route is on course up to
//! some move and off course after every later move. That is why a binary search works. Each of its
//! steps is one run of the solver.

use talchul_core::base::budget::{Meter, Shortage, Watcher};
use talchul_core::rules::{Game, Move};
use talchul_core::solve::Solver;

use super::play_within_budget;

/// The number, from 1, of the first move of `route` after which the game cannot be won in `fewest`
/// moves in all. Without `fewest`, it is the first move after which the game cannot be won at all.
///
/// Returns `None` if the game is off course from the `start`, or is still on course at the end.
/// Every move of `route` must be legal.
pub(super) fn find_first_mistake(
    start: Game<'_>,
    route: &[Move],
    fewest: Option<usize>,
    solver: &mut Solver,
    watch: Watcher<'_>,
) -> Result<Option<usize>, Shortage> {
    // The latest game that is known to be on course. Each test continues from there.
    let mut checkpoint = start;
    let mut is_on_course_after = |moves: usize| -> Result<bool, Shortage> {
        let mut game = checkpoint.clone();
        // Playing needs no memory, so this meter only lets `watch` cancel the work.
        let mut meter = Meter::new(0, Some(&mut *watch));
        // The moves are legal, so only the budget can stop them.
        let _ending = play_within_budget(&mut game, &route[checkpoint.moves()..moves], &mut meter)?;

        let outcome = solver.solve_from_watched(&game, &mut *watch);
        let Some(rest) = outcome.into_result().map_err(|why| why.shortage)? else {
            return Ok(false);
        };
        if fewest.is_some_and(|fewest| moves + rest.len() != fewest) {
            return Ok(false);
        }
        checkpoint = game;
        Ok(true)
    };

    let mut on_course = 0;
    let mut off_course = route.len();
    if !is_on_course_after(on_course)? || is_on_course_after(off_course)? {
        return Ok(None);
    }
    while on_course + 1 < off_course {
        let middle = on_course.midpoint(off_course);
        if is_on_course_after(middle)? {
            on_course = middle;
        } else {
            off_course = middle;
        }
    }
    Ok(Some(off_course))
}
