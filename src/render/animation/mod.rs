//! A route as an opening scene and one frame a move. Every picture is drawn from this, so none
//! of them knows the rules.

mod scene;
mod scout;
mod stage;
#[cfg(test)]
mod tests;

pub(crate) use scene::{CELL, Frame, Ground, Piece, Point, Scene, Slide, Tile, units};
pub(crate) use stage::Stage;

use crate::level::text::counted;
use crate::level::{Goal, Level, Pos};
use crate::rules::{Game, IllegalMove, Loss, Move, Status};

/// How an animation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    Lost(Loss),
    /// The last frame is of a move that cannot be made.
    Refused(IllegalMove),
    /// The route ran out first.
    Unfinished,
    /// No route wins. Unless `is_complete`, the hero may reach more cells than are shown.
    NoEscape {
        is_complete: bool,
    },
}

/// A route through a level, ready to be drawn as a [`Picture`](super::Picture).
#[derive(Debug)]
pub struct Animation<'a> {
    pub(crate) level: &'a Level,
    pub(crate) opening: Scene,
    pub(crate) frames: Vec<Frame>,
    pub(crate) ending: Ending,
    start: Game<'a>,
}

impl<'a> Animation<'a> {
    /// Plays `route` up to the move that wins, loses or cannot be made.
    #[must_use]
    pub fn of(level: &'a Level, route: &[Move]) -> Self {
        Self::shoot(Stage::new(level), route)
    }

    /// For a level that cannot be won: the cells that a hero can reach, and the route that comes
    /// nearest to the goal.
    #[must_use]
    pub fn of_unsolvable(level: &'a Level) -> Self {
        let mut stage = Stage::new(level);
        let range = scout::survey(stage.game.rules());
        for (tile, in_reach) in stage.scene.tiles.iter_mut().zip(range.cells) {
            tile.in_reach = in_reach;
        }
        let ending = Ending::NoEscape { is_complete: range.is_complete };
        Self { ending, ..Self::shoot(stage, &range.route) }
    }

    fn shoot(mut stage: Stage<'a>, route: &[Move]) -> Self {
        let (start, opening) = (stage.game.clone(), stage.scene.clone());
        let (mut frames, mut ending) = (Vec::new(), Ending::Unfinished);
        for &step in route {
            let frame = stage.play(step);
            ending = match (&frame, stage.game.status()) {
                (&Err(why), _) => Ending::Refused(why),
                (_, Status::Won) => Ending::Won,
                (_, Status::Lost(loss)) => Ending::Lost(loss),
                (_, Status::Playing) => Ending::Unfinished,
            };
            frames.push(frame.unwrap_or_else(|why| stage.refusal(step, why)));
            if ending != Ending::Unfinished {
                break;
            }
        }
        Self { level: stage.level, opening, frames, ending, start }
    }

    /// The moves shown.
    pub(crate) fn moves(&self) -> usize {
        self.frames.len()
    }

    pub(crate) fn scene_after(&self, moves: usize) -> Scene {
        let mut scene = self.opening.clone();
        self.frames[..moves].iter().for_each(|frame| scene.finish(frame));
        scene
    }

    /// The moves after which `pos` is wet, even if the animation is over by then.
    pub(crate) fn wet_after(&self, pos: Pos) -> Option<u32> {
        self.start.rules().world.wet_after(pos)
    }

    /// How it ends, in a sentence or two.
    #[must_use]
    pub fn summary(&self) -> String {
        let moves = |count| counted(count, "move");
        let (number, settings) = (self.moves(), self.level.settings());
        match self.ending {
            Ending::Won if settings.goal == Goal::Keys => {
                format!("Every key in {}.", moves(number))
            }
            Ending::Won => format!("Escaped in {}.", moves(number)),
            Ending::Lost(loss) => format!("Move {number} loses: {loss}."),
            Ending::Refused(why) => format!("Move {number} cannot be made: {why}."),
            Ending::Unfinished => {
                format!("The route ends after {}, short of the goal.", moves(number))
            }
            Ending::NoEscape { is_complete } => {
                let limit =
                    settings.limit.map(|limit| format!(" within {}", moves(limit as usize)));
                let reach = if is_complete { "only" } else { "at least" };
                format!(
                    "There is no escape{}. The hero can reach {reach} the highlighted cells.",
                    limit.unwrap_or_default()
                )
            }
        }
    }
}
