//! Why a route does not win: in words for people, and as a fixed code for programs.

use talchul_core::level::text::counted;
use talchul_core::level::{Goal, Level};
use talchul_core::rules::{Game, IllegalMove, Loss, Status};

use super::Ending;
use crate::{Wording, tell};

/// The way in which a route fails to win.
pub(super) struct RouteFailure {
    /// The number of the move that loses or cannot be made, from 1. It is `None` if no single move
    /// causes the failure.
    pub(super) move_number: Option<usize>,
    pub(super) reason: String,
    /// The value of the JSON field `failure`. Programs rely on these words.
    pub(super) code: &'static str,
}

impl RouteFailure {
    /// The failure of the route that led to `game` and `ending`, or `None` if the route wins.
    pub(super) fn of(game: &Game<'_>, ending: Ending, words: Wording<'_>) -> Option<Self> {
        let moves_made = game.moves();
        let failure = match (game.status(), ending) {
            (Status::Won, Ok(_)) => return None,
            (Status::Lost(loss), _) => Self {
                move_number: if moves_made > 0 {
                    Some(moves_made)
                } else {
                    None
                },
                reason: words.loss(loss),
                code: code_of_loss(loss),
            },
            (_, Err(illegal_move)) => Self {
                move_number: Some(moves_made + 1),
                reason: match illegal_move {
                    IllegalMove::GameOver => {
                        format!("the game was already won at move {moves_made}")
                    }
                    _ => words.refusal(illegal_move),
                },
                code: code_of_illegal_move(illegal_move),
            },
            (Status::Playing, Ok(_)) => {
                let moves = counted(moves_made, "move");
                let goal = goal_reached(game.level(), words);
                Self {
                    move_number: None,
                    reason: format!("the route ends after {moves}, before {goal}"),
                    code: "unfinished",
                }
            }
        };
        Some(failure)
    }
}

/// A clause for the moment at which `level` is won. `verify` reports only in English, so the
/// templates have no Korean.
#[deny(clippy::wildcard_enum_match_arm)]
fn goal_reached(level: &Level, words: Wording<'_>) -> String {
    let map = level.map();
    match level.settings().goal {
        Goal::Exit if map.pieces().heroes().len() > 1 => tell!(words, "every {hero} is out", ""),
        Goal::Exit => tell!(words, "the {hero} reaches {an_exit}", ""),
        Goal::Edge => tell!(words, "the {hero} steps off the map", ""),
        Goal::Keys => tell!(words, "every {key} is held", ""),
        Goal::Flood => tell!(words, "the {water} has reached the last {floor}", ""),
        Goal::Stop if map.keys().is_empty() => tell!(words, "the {hero} stops on {an_exit}", ""),
        Goal::Stop => tell!(words, "the {hero} stops on {an_exit} with every {key}", ""),
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn code_of_loss(loss: Loss) -> &'static str {
    match loss {
        Loss::EnteredWater(_) => "entered-water",
        Loss::Flooded(_) => "flooded",
        Loss::Crushed(_) => "crushed",
        Loss::DecoyLeft(_) => "decoy-left",
        Loss::OutOfMoves => "out-of-moves",
        Loss::FromTheStart => "lost-from-start",
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn code_of_illegal_move(illegal_move: IllegalMove) -> &'static str {
    match illegal_move {
        IllegalMove::Wall(_) => "wall",
        IllegalMove::Door(..) => "door",
        IllegalMove::Block(_) => "block",
        IllegalMove::OffMap | IllegalMove::JumpOffMap => "off-map",
        IllegalMove::Jump => "no-jump",
        IllegalMove::Diagonal | IllegalMove::Step | IllegalMove::NoHero => "no-such-move",
        IllegalMove::GameOver => "after-win",
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}
