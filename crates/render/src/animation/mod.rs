//! Turns a route into an animation: an opening [`Scene`], and a [`Frame`] for each move.
//!
//! This is the only part of the crate that applies the rules of the game. Every kind of picture is
//! drawn from an [`Animation`], so no picture can disagree with the game.
//!
//! Lengths are in *board units*, which do not depend on the size of the picture: a cell is [`CELL`]
//! units wide. Time is in *ticks*, and a piece slides one unit in each tick.

mod frame;
mod frontiers;
mod geometry;
mod reachable;
mod recorder;
mod scene;
mod summary;
#[cfg(test)]
mod tests;

use talchul_core::base::budget::{Meter, Metered, Watcher};
use talchul_core::level::{Level, Pos};
use talchul_core::rules::{Game, IllegalMove, Loss, Move, Status};
use talchul_report::Wording;

pub use frame::{Frame, Jump};
pub use geometry::{CELL, Point};
pub(crate) use geometry::{Rect, signed};
pub use recorder::Recorder;
pub use scene::{Ground, LimitedMove, Piece, Scene, SceneTile};

/// How an animation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteEnd {
    /// The last move wins.
    Won,
    /// The last move loses.
    Lost(Loss),
    /// The last move cannot be made.
    Refused(IllegalMove),
    /// The route ends before the game is won or lost.
    Unfinished,
    /// There is no route, and only the level is shown.
    NoRoute,
    /// No route wins. The cells that a hero can reach are highlighted.
    NoEscape {
        /// False if the search stopped early, so that a hero may reach more cells than are shown.
        is_complete: bool,
    },
}

impl RouteEnd {
    fn of(status: Status) -> Self {
        match status {
            Status::Playing => Self::Unfinished,
            Status::Won => Self::Won,
            Status::Lost(loss) => Self::Lost(loss),
        }
    }
}

/// A route through a level, ready to be drawn as a [`Picture`](super::Picture).
#[derive(Debug)]
pub struct Animation<'a> {
    /// The level that is shown.
    pub level: &'a Level,
    /// The scene before the first move.
    pub opening: Scene,
    /// A frame for each move that is shown.
    pub frames: Vec<Frame>,
    /// How the route ends.
    pub ending: RouteEnd,
    /// Each cell that a search reaches, with the first turn in which it does. This is empty unless
    /// the animation shows [a search](Self::of_search).
    pub(crate) distances: Vec<(Pos, usize)>,
    /// The language and the nouns of the captions.
    pub words: Wording<'a>,
    /// The game before the first move.
    start: Game<'a>,
}

impl<'a> Animation<'a> {
    /// Plays `route`, and stops after the first move that wins, loses or cannot be made.
    ///
    /// # Panics
    ///
    /// Panics if the system refuses memory. To limit the memory that is needed, first check the
    /// size with [`Picture::holds`](super::Picture::holds).
    #[must_use]
    pub fn of(level: &'a Level, route: &[Move]) -> Self {
        Self::of_within(level, route, &mut Meter::unlimited()).expect("out of memory")
    }

    /// Shows the level alone, with its goal as the caption.
    ///
    /// # Panics
    ///
    /// Panics if the system refuses memory.
    #[must_use]
    pub fn without_route(level: &'a Level) -> Self {
        Self::of(level, &[]).without_ending()
    }

    /// Changes the ending so that the caption gives the level's goal, and does not say how the
    /// route ends.
    #[must_use]
    pub fn without_ending(self) -> Self {
        Self {
            ending: RouteEnd::NoRoute,
            ..self
        }
    }

    /// Shows a level that cannot be won: the cells that a hero can reach, and the route that comes
    /// nearest to the goal.
    ///
    /// # Panics
    ///
    /// Panics if the system refuses memory.
    #[must_use]
    pub fn of_unsolvable(level: &'a Level) -> Self {
        Self::of_unsolvable_within(level, &mut Meter::unlimited(), None).expect("out of memory")
    }

    /// Does the same as [`Self::of`], within a budget.
    ///
    /// # Errors
    ///
    /// Returns an error if the budget of `meter` runs out.
    pub fn of_within(level: &'a Level, route: &[Move], meter: &mut Meter<'_>) -> Metered<Self> {
        Self::record(Recorder::new(level, meter)?, route, meter)
    }

    /// Does the same as [`Self::of_unsolvable`], within a budget.
    ///
    /// `watch_search` may cancel the search for the reachable cells. That is not an error: the
    /// caption then says that there may be more.
    ///
    /// # Errors
    ///
    /// Returns an error if the budget of `meter` runs out.
    pub fn of_unsolvable_within(
        level: &'a Level,
        meter: &mut Meter<'_>,
        watch_search: Option<Watcher<'_>>,
    ) -> Metered<Self> {
        let mut recorder = Recorder::new(level, meter)?;
        let reachable = reachable::search(recorder.game.rules(), meter, watch_search)?;
        for (tile, is_highlighted) in recorder.scene.tiles.iter_mut().zip(reachable.cells) {
            tile.is_highlighted = is_highlighted;
        }

        let mut animation = Self::record(recorder, &reachable.route, meter)?;
        animation.ending = RouteEnd::NoEscape {
            is_complete: reachable.is_complete,
        };
        Ok(animation)
    }

    /// Plays `route` on `recorder` and collects the frames.
    fn record(mut recorder: Recorder<'a>, route: &[Move], meter: &mut Meter<'_>) -> Metered<Self> {
        // This charges the budget for the copy of the opening scene. The charge for the recorder's
        // own scene stays after the recorder is dropped, because the code that plays the frames
        // needs a scene of that size.
        meter.charge(recorder.scene.memory() + size_of_val(route))?;
        let start = recorder.game.clone();
        let opening = recorder.scene.clone();

        let mut frames = Vec::new();
        let mut ending = RouteEnd::of(start.status());
        for &step in route {
            if ending != RouteEnd::Unfinished {
                break;
            }
            let frame = match recorder.play(step) {
                Ok(frame) => {
                    ending = RouteEnd::of(recorder.game.status());
                    frame
                }
                Err(why) => {
                    ending = RouteEnd::Refused(why);
                    recorder.refused_frame(step, why)
                }
            };

            // The work is estimated as 8 units per move, 1 per changed tile, and 8 per cell of
            // sliding.
            let work = 8 + frame.changes.len() + frame.ticks().unsigned_abs() as usize / 8;
            meter.charge(frame.memory())?;
            meter.work(work)?;
            meter.push(&mut frames, frame)?;
        }

        Ok(Self {
            level: recorder.level,
            opening,
            frames,
            ending,
            distances: Vec::new(),
            words: Wording::english(None),
            start,
        })
    }

    /// Sets the language and the nouns of the captions.
    ///
    /// Some problems do not count the last step off the board. For those, that step is dropped, so
    /// that the animation is as long as the problem's answer.
    #[must_use]
    pub fn in_words(mut self, words: Wording<'a>) -> Self {
        if words.ends_on_border() && self.ending == RouteEnd::Won {
            self.frames.pop();
        }
        Self { words, ..self }
    }

    /// The number of moves that are shown.
    pub fn moves(&self) -> usize {
        self.frames.len()
    }

    /// Whether the level has jumps, with or without a limit.
    pub(crate) fn has_jumps(&self) -> bool {
        self.start.rules().moves().iter().any(|step| step.is_jump())
    }

    /// The cell where the last move went wrong, if it loses or cannot be made.
    pub(crate) fn final_mark(&self) -> Option<Pos> {
        self.frames.last()?.mark
    }

    /// The frames, each with the number of its move, which counts from 1.
    pub(crate) fn numbered_frames(&self) -> impl Iterator<Item = (usize, &Frame)> {
        (1..).zip(&self.frames)
    }

    /// The scene after the given number of `moves`.
    ///
    /// # Panics
    ///
    /// Panics if the animation has fewer moves.
    pub fn scene_after(&self, moves: usize) -> Scene {
        let mut scene = self.opening.clone();
        for frame in &self.frames[..moves] {
            scene.finish(frame);
        }
        scene
    }

    /// The number of moves after which water covers `pos`, even if the animation is over by then.
    pub(crate) fn wet_after(&self, pos: Pos) -> Option<u32> {
        self.start.rules().world.wet_after(pos)
    }
}
