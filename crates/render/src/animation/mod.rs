//! A route as an opening scene and one frame a move. Every picture is drawn from this, so none
//! of them knows the rules.

mod reachable;
mod recorder;
mod scene;
mod spread;
#[cfg(test)]
mod tests;

pub use recorder::Recorder;
pub use scene::{Allowance, CELL, Frame, Ground, Piece, Point, Scene, SceneTile, Slide, units};

use talchul_core::base::budget::{Meter, Metered, Watcher};
use talchul_core::level::text::counted;
use talchul_core::level::{Goal, Level, Pos};
use talchul_core::problem::Measure;
use talchul_core::rules::{Game, IllegalMove, Loss, Move, Status};
use talchul_report::{Briefing, Lang, Wording, say, tell};

/// How an animation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteEnd {
    Won,
    Lost(Loss),
    /// The last frame is of a move that cannot be made.
    Refused(IllegalMove),
    /// The route ran out first.
    Unfinished,
    /// Only the level is shown.
    Untold,
    /// No route wins. Unless `is_complete`, the hero may reach more cells than are shown.
    NoEscape {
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
    pub level: &'a Level,
    pub opening: Scene,
    pub frames: Vec<Frame>,
    pub ending: RouteEnd,
    /// For a search: each cell that it reaches, with the first turn in which it does.
    pub(crate) distances: Vec<(Pos, usize)>,
    pub words: Wording<'a>,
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

    /// The level alone, with its goal for a caption.
    ///
    /// # Panics
    ///
    /// As [`Animation::of`] does.
    #[must_use]
    pub fn without_route(level: &'a Level) -> Self {
        Self::of(level, &[]).untold()
    }

    pub fn untold(self) -> Self {
        Self {
            ending: RouteEnd::Untold,
            ..self
        }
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

    pub fn of_within(level: &'a Level, route: &[Move], meter: &mut Meter<'_>) -> Metered<Self> {
        Self::record(Recorder::new(level, meter)?, route, meter)
    }

    /// `watch_search` may cut short the search for the cells, and the animation then says so.
    pub fn of_unsolvable_within(
        level: &'a Level,
        meter: &mut Meter<'_>,
        watch_search: Option<Watcher<'_>>,
    ) -> Metered<Self> {
        let mut recorder = Recorder::new(level, meter)?;
        let reachable = reachable::search(recorder.game.rules(), meter, watch_search)?;
        for (tile, in_reach) in recorder.scene.tiles.iter_mut().zip(reachable.cells) {
            tile.in_reach = in_reach;
        }
        let ending = RouteEnd::NoEscape {
            is_complete: reachable.is_complete,
        };
        Ok(Self {
            ending,
            ..Self::record(recorder, &reachable.route, meter)?
        })
    }

    fn record(mut recorder: Recorder<'a>, route: &[Move], meter: &mut Meter<'_>) -> Metered<Self> {
        // The recorder's own scene stays charged, for whoever plays the frames.
        meter.charge(recorder.scene.memory() + size_of_val(route))?;
        let (start, opening) = (recorder.game.clone(), recorder.scene.clone());
        let (mut frames, mut ending) = (Vec::new(), RouteEnd::of(start.status()));
        for &step in route {
            if ending != RouteEnd::Unfinished {
                break;
            }
            let frame = recorder.play(step);
            ending = frame.as_ref().map_or_else(
                |&why| RouteEnd::Refused(why),
                |_| RouteEnd::of(recorder.game.status()),
            );
            let frame = frame.unwrap_or_else(|why| recorder.refusal(step, why));
            meter.charge(frame.memory())?;
            meter.work(8 + frame.changes.len() + frame.ticks().unsigned_abs() as usize / 8)?;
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

    /// The same animation, with its captions in these words, and as long as their problem counts it.
    #[must_use]
    pub fn in_words(mut self, words: Wording<'a>) -> Self {
        if words.ends_on_border() && self.ending == RouteEnd::Won {
            self.frames.pop();
        }
        Self { words, ..self }
    }

    /// The moves shown.
    pub fn moves(&self) -> usize {
        self.frames.len()
    }

    /// Whether the level has jumps, with or without a limit.
    pub(crate) fn has_jumps(&self) -> bool {
        self.start.rules().moves().iter().any(|step| step.is_jump())
    }

    pub fn scene_after(&self, moves: usize) -> Scene {
        let mut scene = self.opening.clone();
        self.frames[..moves]
            .iter()
            .for_each(|frame| scene.finish(frame));
        scene
    }

    /// The moves after which `pos` is wet, even if the animation is over by then.
    pub(crate) fn wet_after(&self, pos: Pos) -> Option<u32> {
        self.start.rules().world.wet_after(pos)
    }

    /// How it ends, in a sentence or two.
    #[must_use]
    pub fn summary(&self) -> String {
        let (words, number, settings) = (self.words, self.moves(), self.level.settings());
        let count = |count, noun| {
            if words.lang == Lang::En {
                counted(count, noun)
            } else {
                count.to_string()
            }
        };
        let (moves, turns) = (count(number, "move"), count(number, "turn"));
        if self.level.decided().is_some() && self.ending != RouteEnd::Untold {
            return words.decided(self.level);
        }
        let counts_cells = words
            .problem
            .is_some_and(|it| it.output.measure == Some(Measure::Cells));
        match (self.ending, settings.goal) {
            (RouteEnd::Untold, _) => Briefing::of(self.level, words).goal,
            (RouteEnd::Won, Goal::Flood) => tell!(
                words,
                "The {water} reaches the last {floor} in {turns}.",
                "{turns}턴 만에 {floor:이/가} 모두 사라집니다.",
                turns
            ),
            (RouteEnd::Won, Goal::Keys) => {
                tell!(
                    words,
                    "Every {key} in {moves}.",
                    "{moves}번 만에 {key:을/를} 모두 모읍니다.",
                    moves
                )
            }
            (RouteEnd::Won, _) if counts_cells => {
                let cells = count(number + 1, "cell");
                say!(
                    words.lang,
                    "Escaped over {cells}, with both ends.",
                    "시작과 끝을 포함해 {cells}칸을 지나 탈출합니다."
                )
            }
            (RouteEnd::Won, _) => say!(
                words.lang,
                "Escaped in {moves}.",
                "{moves}번 만에 탈출합니다."
            ),
            (RouteEnd::Lost(loss), _) => {
                let loss = words.loss(loss);
                say!(
                    words.lang,
                    "Move {number} loses: {loss}.",
                    "{number}번째 이동에서 실패합니다. {loss}."
                )
            }
            (RouteEnd::Refused(why), _) => {
                let why = words.refusal(why);
                say!(
                    words.lang,
                    "Move {number} cannot be made: {why}.",
                    "{number}번째 이동은 할 수 없습니다. {why}."
                )
            }
            (RouteEnd::Unfinished, _) => say!(
                words.lang,
                "The route ends after {moves}, short of the goal.",
                "{moves}번 움직인 뒤, 목표에 닿기 전에 경로가 끝납니다."
            ),
            (RouteEnd::NoEscape { .. }, Goal::Flood) => {
                tell!(
                    words,
                    "The {water} never reaches the last {floor}.",
                    "{floor:이/가} 끝까지 남습니다."
                )
            }
            (RouteEnd::NoEscape { is_complete }, _) => {
                let limit = settings.limit.map(|limit| count(limit as usize, "move"));
                let limit = limit
                    .map(|it| say!(words.lang, " within {it}", "{it}번 안에는 "))
                    .unwrap_or_default();
                let (en, ko) = if is_complete {
                    ("only", "색칠한 칸까지만")
                } else {
                    ("at least", "적어도 색칠한 칸까지는")
                };
                tell!(
                    words,
                    "There is no escape{limit}. The {hero} can reach {en} the highlighted cells.",
                    "{limit}탈출할 수 없습니다. {hero:은/는} {ko} 갈 수 있습니다.",
                    limit,
                    en,
                    ko
                )
            }
        }
    }
}
