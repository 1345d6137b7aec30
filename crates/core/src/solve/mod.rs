//! The solver, which finds a shortest winning route for a level.
//!
//! An *engine* is one search algorithm. The reference engine, in `reference.rs`, can solve every
//! level and is the best file to read first. Each other engine finds the same number of moves
//! faster, but only for some kinds of level. `select.rs` lists the engines and chooses one, and
//! `dispatch.rs` runs it. The [`Solver`] in this file enforces the budget, and keeps the engines'
//! buffers from one level to the next.
//!
//! The engines share some terms:
//!
//! - The *frontier* of a breadth-first search (BFS) is what it reached in its latest step.
//! - A *bitboard* is a set of cells that is stored as one bit for each cell.
//! - A *record* is a state of a search, packed into a few `u32` words.
//! - An *exit neighbour* is a cell from which one step wins.
//!
//! Many engines also rely on the same fact about water: it only spreads, so it can forbid a move
//! but never make one possible. Unless blocks are falling, an earlier arrival at a cell is
//! therefore at least as good as a later one, and waiting never helps.

mod a_star;
mod bit_grid;
mod blocks;
mod byte_grid;
mod climbs;
mod dead_ends;
mod dispatch;
mod dominance;
mod early_stop;
mod exit_neighbours;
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

/// The memory budget of a new [`Solver`], in bytes: 2 GiB.
pub const DEFAULT_MAX_MEMORY: usize = 2 << 30;

/// The buffers of earlier searches are reused only if their size is at most `max_memory /
/// RETAINED_SHARE_DIVISOR`.
const RETAINED_SHARE_DIVISOR: usize = 8;
/// When other work needs the budget, the solver keeps at most this many bytes of buffers.
const MAX_IDLE_BYTES: usize = 16 << 20;

/// The result of a search.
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
    /// This route wins, and no shorter route does.
    Solved(Route),
    /// No route wins within the level's limit.
    Unsolvable,
    /// The budget ran out, or the search was cancelled, before there was an answer.
    GaveUp(GaveUp),
}

impl Outcome {
    /// Returns the shortest route, if one was found.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) => Some(route),
            Self::Unsolvable | Self::GaveUp(_) => None,
        }
    }

    /// Converts the outcome to a `Result`, for use with `?`. `Ok(None)` means that the level is
    /// proven to be unsolvable.
    ///
    /// # Errors
    ///
    /// Fails if the search gave up.
    pub fn into_result(self) -> Result<Option<Route>, GaveUp> {
        match self {
            Self::Solved(route) => Ok(Some(route)),
            Self::Unsolvable => Ok(None),
            Self::GaveUp(gave_up) => Err(gave_up),
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Outcome {
    /// Applies [`Route::with_waits`] to the route, if there is one, so that it reads as a person
    /// would play it.
    pub fn with_waits(self, level: &Level) -> Self {
        if let Self::Solved(route) = self {
            Self::Solved(route.with_waits(level))
        } else {
            self
        }
    }
}

/// Finds a shortest winning route, using at most 2 GiB of memory. Use a [`Solver`] to set another
/// budget, or to solve many levels faster.
///
/// ```
/// let route = talchul::solve(&"a.@A>".parse()?).into_result()?;
/// assert_eq!(route.map(|route| route.len()), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(level: &Level) -> Outcome {
    Solver::new().solve(level)
}

/// A solver with a memory budget, which reuses its buffers from one level to the next.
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
    /// The memory budget in bytes. This field serves the other crates of the workspace, and is not
    /// part of the API.
    #[doc(hidden)]
    pub max_memory: usize,
    /// The engine to use instead of the automatic choice.
    forced_engine: Option<Engine>,
    engines: Box<Engines>,
    /// An upper bound on the bytes that the engines' buffers still hold from earlier searches.
    retained_bytes: usize,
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
    /// Creates a solver with a memory budget of 2 GiB.
    #[must_use]
    pub fn new() -> Self {
        Self {
            max_memory: DEFAULT_MAX_MEMORY,
            forced_engine: None,
            engines: Box::default(),
            retained_bytes: 0,
        }
    }

    /// Sets the memory budget. The solver gives up if it would need more than `bytes`. The level
    /// itself does not count, and the smallest boards need no memory at all.
    #[must_use]
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// Makes the solver always use its plain breadth-first search, which is slow but simple enough
    /// to check by reading.
    #[must_use]
    pub fn with_reference_engine(self) -> Self {
        self.with_engine(Engine::Reference)
    }

    /// Finds a shortest winning route. A level gets the same route on every run and on every CPU.
    #[inline]
    pub fn solve(&mut self, level: &Level) -> Outcome {
        let forced_engine = self.forced_engine;
        self.search(None, |engines, meter| {
            engines.run(forced_engine, level, KeySet::default(), meter)
        })
    }

    /// Works like [`Solver::solve`], and also passes the progress to `watch` every few
    /// milliseconds. The search is cancelled if `watch` returns `Break`.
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
        let forced_engine = self.forced_engine;
        self.search(Some(&mut watch), |engines, meter| {
            engines.run(forced_engine, level, KeySet::default(), meter)
        })
    }

    /// Finds a shortest route that wins `game` from its current position, within the moves that are
    /// left. The route is empty if the game is already won. A lost game is unsolvable.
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

    /// Works like [`Solver::solve_from`], and also passes the progress to `watch` every few
    /// milliseconds. The search is cancelled if `watch` returns `Break`.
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
                let limit = game.level().settings().limit;
                let moves_left = limit.map(|limit| limit - narrow(game.moves()));
                self.solve_position(game.rules(), game.position(), moves_left, &mut watch)
            }
        }
    }

    /// Finds a shortest route from `position`, in which the game must not be over.
    pub(crate) fn solve_position(
        &mut self,
        rules: &Rules<'_>,
        position: &Position,
        moves_left: Option<u32>,
        watcher: Watcher<'_>,
    ) -> Outcome {
        let must_use_reference = self.forced_engine == Some(Engine::Reference);
        if !must_use_reference && rules.level.has_only(Remainder::SUPPORTED) {
            return self.solve_remainder(rules, position, moves_left, watcher);
        }

        // Only these three engines can start from an arbitrary position.
        let engine = if must_use_reference {
            Engine::Reference
        } else if Engine::Dominance.accepts(&rules.level) {
            Engine::Dominance
        } else if Engine::Intervals.accepts(&rules.level) {
            Engine::Intervals
        } else {
            Engine::Reference
        };
        let max_moves = moves_left.map_or(usize::MAX, |moves| moves as usize);
        self.search(Some(watcher), |engines, meter| {
            engines.run_from(engine, rules, position, max_moves, meter)
        })
    }

    /// Turns the rest of the game into a new level, the [`Remainder`], so that the fast engines can
    /// solve it.
    fn solve_remainder(
        &mut self,
        rules: &Rules<'_>,
        position: &Position,
        moves_left: Option<u32>,
        watcher: Watcher<'_>,
    ) -> Outcome {
        let mut meter = Meter::new(self.spare_memory(), Some(&mut *watcher));
        let Remainder { level, held } =
            match Remainder::new(rules, position, moves_left, &mut meter) {
                Ok(Some(remainder)) => remainder,
                Ok(None) => return Outcome::Unsolvable,
                Err(shortage) => return Outcome::GaveUp(meter.gave_up(shortage)),
            };
        let forced_engine = self.forced_engine.filter(|engine| engine.accepts(&level));

        // The new level counts against the budget for as long as the search runs.
        let whole_budget = self.max_memory;
        self.max_memory -= meter.memory();
        let outcome = self.search(Some(watcher), |engines, meter| {
            engines.run(forced_engine, &level, held, meter)
        });
        self.max_memory = whole_budget;
        outcome
    }

    /// Calls `run` with a new meter, and converts its result to an outcome. The buffers that
    /// earlier searches left behind count against the budget.
    #[inline]
    fn search(
        &mut self,
        watcher: Option<Watcher<'_>>,
        run: impl Fn(&mut Engines, &mut Meter<'_>) -> Metered<Option<Route>>,
    ) -> Outcome {
        let mut meter = Meter::new(self.max_memory, watcher);
        if self.retained_bytes > self.max_memory / RETAINED_SHARE_DIVISOR {
            self.drop_buffers();
        }
        let mut result = meter
            .charge(self.retained_bytes)
            .and_then(|()| run(&mut self.engines, &mut meter));

        // The outcome must not depend on which levels were solved earlier. So if their buffers may
        // be the reason why memory ran out, the search is repeated without them.
        if self.retained_bytes > 0
            && matches!(result, Err(Shortage::Memory | Shortage::SystemMemory))
        {
            self.drop_buffers();
            meter.refund(meter.memory());
            result = run(&mut self.engines, &mut meter);
        }

        self.retained_bytes = meter.memory();
        match result {
            Ok(Some(route)) => Outcome::Solved(route),
            Ok(None) => Outcome::Unsolvable,
            Err(shortage) => Outcome::GaveUp(meter.gave_up(shortage)),
        }
    }

    #[cold]
    fn drop_buffers(&mut self) {
        *self.engines = Engines::default();
        self.retained_bytes = 0;
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Solver {
    /// Makes the solver use `engine`, which must accept every level that the solver is given.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self {
            forced_engine: Some(engine),
            ..self
        }
    }

    /// Returns the engine that ran last, or `None` if no engine has run since the previous call.
    pub fn take_last_engine(&mut self) -> Option<Engine> {
        self.engines.last_engine.take()
    }

    /// Returns the number of bytes that work outside the solver may use. This is the whole budget,
    /// so the solver first drops its own buffers, unless they are small.
    pub fn spare_memory(&mut self) -> usize {
        if self.retained_bytes > MAX_IDLE_BYTES.min(self.max_memory / RETAINED_SHARE_DIVISOR) {
            self.drop_buffers();
        }
        self.max_memory
    }
}
