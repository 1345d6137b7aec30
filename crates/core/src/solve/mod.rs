//! The [`Solver`]: it picks an engine for a level, runs it within a budget, and keeps its buffers.

mod a_star;
mod bit_grid;
mod blocks;
mod byte_grid;
mod climbs;
mod dead_ends;
mod dispatch;
mod dominance;
mod early_stop;
mod exit_neighbors;
mod intervals;
mod keys;
pub mod layered_bfs;
pub(crate) mod least_climbs;
pub(crate) mod parents;
mod queue;
mod reference;
mod select;
mod simd_bfs;
mod stencil_bfs;
mod tiled_bfs;
mod tilt;
mod tiny;
mod water;

use std::fmt;
use std::ops::ControlFlow;

use dispatch::Engines;
use early_stop::EarlyStop;
pub use select::Engine;
pub(crate) use tilt::BitboardTilt;

use crate::base::budget::{GaveUp, Meter, Metered, Progress, Shortage, Watcher};
use crate::base::narrow;
use crate::level::{KeySet, Level};
use crate::rules::{Game, Position, Remainder, Route, Rules, Status};

/// The memory budget of a new [`Solver`].
pub const DEFAULT_MAX_MEMORY: usize = 2 << 30;

/// What a search found.
///
/// ```
/// use talchul::{Level, Outcome};
///
/// assert_eq!(talchul::solve(&"@#>".parse::<Level>()?), Outcome::Unsolvable);
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Outcome {
    /// This route wins, and none shorter does.
    Solved(Route),
    /// No route wins within the level's limit.
    Unsolvable,
    /// The budget ran out first.
    GaveUp(GaveUp),
}

impl Outcome {
    /// The shortest route, if one was found.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) => Some(route),
            Self::Unsolvable | Self::GaveUp(_) => None,
        }
    }

    /// The shortest route or the proven lack of one, so that `?` can pass on giving up.
    ///
    /// # Errors
    ///
    /// If the search gave up.
    pub fn into_result(self) -> Result<Option<Route>, GaveUp> {
        match self {
            Self::Solved(route) => Ok(Some(route)),
            Self::Unsolvable => Ok(None),
            Self::GaveUp(gave_up) => Err(gave_up),
        }
    }

    /// The same outcome, with its route [as people would play it](Route::with_waits).
    pub fn with_waits(self, level: &Level) -> Self {
        if let Self::Solved(route) = self {
            Self::Solved(route.with_waits(level))
        } else {
            self
        }
    }
}

/// Finds a shortest winning route, within 2 GiB of memory. A [`Solver`] takes another budget, and
/// is faster over many levels.
///
/// ```
/// let route = talchul::solve(&"a.@A>".parse()?).into_result()?;
/// assert_eq!(route.map(|route| route.len()), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(level: &Level) -> Outcome {
    Solver::new().solve(level)
}

/// Solves level after level within a budget, and keeps its buffers between them.
///
/// ```
/// use talchul::{Level, Outcome, Solver};
///
/// let mut solver = Solver::new().with_max_memory(64 << 20);
/// for (map, moves) in [("@.>~", Some(2)), ("@.>\n#~#", None)] {
///     let outcome = solver.solve(&map.parse::<Level>()?);
///     assert_eq!(outcome.into_result()?.map(|route| route.len()), moves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub max_memory: usize,
    forced: Option<Engine>,
    engines: Box<Engines>,
    /// At least the bytes in the engines' buffers.
    held: usize,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a budget of 2 GiB.
    #[must_use]
    pub fn new() -> Self {
        Self {
            max_memory: DEFAULT_MAX_MEMORY,
            forced: None,
            engines: Box::default(),
            held: 0,
        }
    }

    /// The same solver, which gives up rather than hold more than `bytes`. The level itself does
    /// not count, and the smallest boards need no memory.
    #[must_use]
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// The same solver, held to the plain search: slow, and simple enough to check by reading.
    #[must_use]
    pub fn with_reference_engine(self) -> Self {
        self.with_engine(Engine::Reference)
    }

    pub fn with_engine(self, engine: Engine) -> Self {
        Self {
            forced: Some(engine),
            ..self
        }
    }

    pub fn take_last_engine(&mut self) -> Option<Engine> {
        self.engines.last.take()
    }

    /// Finds a shortest winning route. A level gives the same one on every run and every CPU.
    #[inline]
    pub fn solve(&mut self, level: &Level) -> Outcome {
        let forced = self.forced;
        self.search(None, |engines, meter| {
            engines.run(forced, level, KeySet::default(), meter)
        })
    }

    /// As [`Solver::solve`], and calls `watch` every few milliseconds, which may cancel.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use std::time::{Duration, Instant};
    ///
    /// let level: talchul::Level = "a.@A>".parse()?;
    /// let deadline = Instant::now() + Duration::from_secs(5);
    /// let outcome = talchul::Solver::new().solve_watched(&level, |progress| {
    ///     eprintln!("no route is shorter than {}", progress.no_shorter_than);
    ///     if Instant::now() < deadline { Continue(()) } else { Break(()) }
    /// });
    /// assert!(outcome.route().is_some());
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    pub fn solve_watched(
        &mut self,
        level: &Level,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Outcome {
        let forced = self.forced;
        self.search(Some(&mut watch), |engines, meter| {
            engines.run(forced, level, KeySet::default(), meter)
        })
    }

    /// Finds a shortest route that wins `game` from where it stands, within the moves that its
    /// limit leaves. The route is empty if the game is won, and a lost game is unsolvable.
    ///
    /// ```
    /// use talchul::{Game, Move, Solver};
    ///
    /// let mut game = Game::owning("a.@A>".parse()?);
    /// game.play(Move::Left)?;
    /// let rest = Solver::new().solve_from(&game).into_result()?.unwrap();
    /// assert_eq!(rest.to_string(), "L R R R R");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_from(&mut self, game: &Game<'_>) -> Outcome {
        self.solve_from_watched(game, |_| ControlFlow::Continue(()))
    }

    /// As [`Solver::solve_from`], and calls `watch` every few milliseconds, which may cancel.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let game = talchul::Game::owning("a.@A>".parse()?);
    /// let hint = talchul::Solver::new().solve_from_watched(&game, |progress| {
    ///     if progress.work < 1_000_000 { Continue(()) } else { Break(()) }
    /// });
    /// assert_eq!(hint.route().map(|route| route[0]), Some(talchul::Move::Left));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    pub fn solve_from_watched(
        &mut self,
        game: &Game<'_>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Outcome {
        match game.status() {
            Status::Won => Outcome::Solved(Route::default()),
            Status::Lost(_) => Outcome::Unsolvable,
            Status::Playing if game.moves() == 0 => self.solve_watched(game.level(), watch),
            Status::Playing => {
                let limit = game
                    .level()
                    .settings()
                    .limit
                    .map(|limit| limit - narrow(game.moves()));
                self.solve_position(game.rules(), game.position(), limit, &mut watch)
            }
        }
    }

    /// Solves from a position in which the game goes on: its [`Remainder`] on a fast engine if
    /// both support the level, and otherwise the position itself.
    pub(crate) fn solve_position(
        &mut self,
        rules: &Rules<'_>,
        position: &Position,
        limit: Option<u32>,
        watcher: Watcher<'_>,
    ) -> Outcome {
        if self.forced == Some(Engine::Reference) || !rules.level.has_only(Remainder::SUPPORTED) {
            let most_moves = limit.map_or(usize::MAX, |limit| limit as usize);
            let may_run = |engine: &Engine| {
                self.forced != Some(Engine::Reference) && engine.accepts(&rules.level)
            };
            let fast = [Engine::Dominance, Engine::Intervals]
                .into_iter()
                .find(may_run);
            let engine = fast.unwrap_or(Engine::Reference);
            return self.search(Some(watcher), |engines, meter| {
                engines.run_from(engine, rules, position, most_moves, meter)
            });
        }
        let mut meter = Meter::new(self.spare_memory(), Some(&mut *watcher));
        match Remainder::new(rules, position, limit, &mut meter) {
            Ok(Some(Remainder { level, held })) => {
                let forced = self.forced.filter(|engine| engine.accepts(&level));
                let (copy, whole) = (meter.memory(), self.max_memory);
                self.max_memory -= copy;
                let outcome = self.search(Some(watcher), |engines, meter| {
                    engines.run(forced, &level, held, meter)
                });
                self.max_memory = whole;
                outcome
            }
            Ok(None) => Outcome::Unsolvable,
            Err(shortage) => Outcome::GaveUp(meter.gave_up(shortage)),
        }
    }

    #[inline]
    fn search(
        &mut self,
        watcher: Option<Watcher<'_>>,
        run: impl Fn(&mut Engines, &mut Meter<'_>) -> Metered<Option<Route>>,
    ) -> Outcome {
        let mut meter = Meter::new(self.max_memory, watcher);
        if self.held > self.max_memory / 8 {
            self.drop_buffers();
        }
        let mut result = meter
            .charge(self.held)
            .and_then(|()| run(&mut self.engines, &mut meter));
        // Buffers left by other levels must not decide this one's outcome.
        if self.held > 0 && matches!(result, Err(Shortage::Memory | Shortage::SystemMemory)) {
            self.drop_buffers();
            meter.refund(meter.memory());
            result = run(&mut self.engines, &mut meter);
        }
        self.held = meter.memory();
        match result {
            Ok(Some(route)) => Outcome::Solved(route),
            Ok(None) => Outcome::Unsolvable,
            Err(shortage) => Outcome::GaveUp(meter.gave_up(shortage)),
        }
    }

    /// The bytes of the budget that other work may use, once any large buffers are dropped.
    pub fn spare_memory(&mut self) -> usize {
        if self.held > (1 << 24).min(self.max_memory / 8) {
            self.drop_buffers();
        }
        self.max_memory
    }

    #[cold]
    fn drop_buffers(&mut self) {
        *self.engines = Engines::default();
        self.held = 0;
    }
}
