//! A route as an opening scene and one frame a move. Every picture is drawn from this, so none
//! of them knows the rules.

mod reachable;
mod recorder;
mod scene;
#[cfg(test)]
mod tests;

pub(crate) use recorder::Recorder;
pub(crate) use scene::{
    Allowance, CELL, Frame, Ground, Piece, Point, Scene, SceneTile, Slide, units,
};

use crate::base::budget::{Meter, Metered, Watcher};
use crate::level::text::counted;
use crate::level::{Goal, Level, Pos};
use crate::rules::{Game, IllegalMove, Loss, Move, Status};

/// How an animation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RouteEnd {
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
    pub(crate) ending: RouteEnd,
    start: Game<'a>,
}

impl<'a> Animation<'a> {
    /// Plays `route` up to the move that wins, loses or cannot be made.
    ///
    /// # Panics
    ///
    /// If the system refuses memory. [`Picture::holds`](super::Picture::holds) bounds how much.
    #[must_use]
    pub fn of(level: &'a Level, route: &[Move]) -> Self {
        Self::of_within(level, route, &mut Meter::unlimited()).expect("out of memory")
    }

    /// For a level that cannot be won: the cells that a hero can reach, and the route that comes
    /// nearest to the goal.
    ///
    /// # Panics
    ///
    /// As [`Animation::of`] does.
    #[must_use]
    pub fn of_unsolvable(level: &'a Level) -> Self {
        Self::of_unsolvable_within(level, &mut Meter::unlimited(), None).expect("out of memory")
    }

    pub(crate) fn of_within(
        level: &'a Level,
        route: &[Move],
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        Self::record(Recorder::new(level, meter)?, route, meter)
    }

    /// `watch_search` may cut short the search for the cells, and the animation then says so.
    pub(crate) fn of_unsolvable_within(
        level: &'a Level,
        meter: &mut Meter<'_>,
        watch_search: Option<Watcher<'_>>,
    ) -> Metered<Self> {
        let mut recorder = Recorder::new(level, meter)?;
        let reachable = reachable::search(recorder.game.rules(), meter, watch_search)?;
        for (tile, in_reach) in recorder.scene.tiles.iter_mut().zip(reachable.cells) {
            tile.in_reach = in_reach;
        }
        let ending = RouteEnd::NoEscape { is_complete: reachable.is_complete };
        Ok(Self { ending, ..Self::record(recorder, &reachable.route, meter)? })
    }

    fn record(mut recorder: Recorder<'a>, route: &[Move], meter: &mut Meter<'_>) -> Metered<Self> {
        // The recorder's own scene stays charged, for whoever plays the frames.
        meter.charge(recorder.scene.memory() + size_of_val(route))?;
        let (start, opening) = (recorder.game.clone(), recorder.scene.clone());
        let (mut frames, mut ending) = (Vec::new(), RouteEnd::Unfinished);
        for &step in route {
            let frame = recorder.play(step);
            ending = match (&frame, recorder.game.status()) {
                (&Err(why), _) => RouteEnd::Refused(why),
                (_, Status::Won) => RouteEnd::Won,
                (_, Status::Lost(loss)) => RouteEnd::Lost(loss),
                (_, Status::Playing) => RouteEnd::Unfinished,
            };
            let frame = frame.unwrap_or_else(|why| recorder.refusal(step, why));
            meter.charge(frame.memory())?;
            meter.work(8 + frame.changes.len() + frame.ticks().unsigned_abs() as usize / 8)?;
            meter.push(&mut frames, frame)?;
            if ending != RouteEnd::Unfinished {
                break;
            }
        }
        Ok(Self { level: recorder.level, opening, frames, ending, start })
    }

    /// The moves shown.
    pub(crate) fn moves(&self) -> usize {
        self.frames.len()
    }

    /// Whether the level has jumps, with or without a limit.
    pub(crate) fn has_jumps(&self) -> bool {
        self.start.rules().moves().iter().any(|step| step.is_jump())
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
            RouteEnd::Won if settings.goal == Goal::Keys => {
                format!("Every key in {}.", moves(number))
            }
            RouteEnd::Won => format!("Escaped in {}.", moves(number)),
            RouteEnd::Lost(loss) => format!("Move {number} loses: {loss}."),
            RouteEnd::Refused(why) => format!("Move {number} cannot be made: {why}."),
            RouteEnd::Unfinished => {
                format!("The route ends after {}, short of the goal.", moves(number))
            }
            RouteEnd::NoEscape { is_complete } => {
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
