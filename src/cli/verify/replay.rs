//! Playing a route, and finding the move at which it went wrong.

use std::ops::ControlFlow;

use crate::level::text::counted;
use crate::{Game, Goal, IllegalMove, Level, Move, Progress, Route, Solver, Status};

/// Adds the step off the map to a route that stops on the border, as one problem's answers do.
pub(super) fn stepping_off(start: &Game<'_>, route: Route) -> Route {
    let mut game = start.clone();
    let _ = game.play_all(&route);
    let wins =
        |&step: &Move| game.moves() == route.len() && game.clone().play(step) == Ok(Status::Won);
    let last = Move::STRAIGHT.into_iter().find(wins);
    route.into_iter().chain(last).collect()
}

/// Unless the route wins: the move that fails, from 1, and why.
pub(super) fn play(game: &mut Game<'_>, route: &[Move]) -> Option<(Option<usize>, String)> {
    let result = game.play_all(route);
    let (made, level) = (game.moves(), game.level());
    Some(match (game.status(), result) {
        (Status::Won, Ok(_)) => return None,
        (Status::Lost(loss), _) => (Some(made), loss.to_string()),
        (_, Err(IllegalMove::GameOver)) => {
            (Some(made + 1), format!("the game was already won at move {made}"))
        }
        (_, Err(illegal)) => (Some(made + 1), illegal.to_string()),
        (Status::Playing, Ok(_)) => {
            let lack = match level.settings().goal {
                Goal::Exit if level.map().pieces().heroes().len() > 1 => "every hero is out",
                Goal::Exit => "the hero reaches an exit",
                Goal::Edge => "the hero steps off the map",
                Goal::Keys => "every key is held",
            };
            (None, format!("the route ends after {}, before {lack}", counted(made, "move")))
        }
    })
}

/// The first move after which the level cannot be won in `fewest` moves all told, or without that
/// at all. None if there is no such move, or it is not found at once.
pub(super) fn first_slip(level: &Level, route: &[Move], fewest: Option<usize>) -> Option<usize> {
    const EFFORT: u64 = 1 << 20;
    let mut solver = Solver::new().with_max_memory(8 << 20);
    let mut is_on_course = |moves: usize| {
        let mut game = Game::new(level);
        game.play_all(&route[..moves]).ok()?;
        let mut watch = |progress: Progress| {
            if progress.work < EFFORT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let rest = solver.solve_from_watched(&game, &mut watch).into_result().ok()?;
        Some(rest.is_some_and(|rest| fewest.is_none_or(|fewest| moves + rest.len() == fewest)))
    };
    // Once off course, a route stays so.
    let (mut on, mut off) = (0, route.len());
    if is_on_course(off)? || !is_on_course(on)? {
        return None;
    }
    while on + 1 < off {
        let middle = on.midpoint(off);
        if is_on_course(middle)? { on = middle } else { off = middle }
    }
    Some(off)
}
