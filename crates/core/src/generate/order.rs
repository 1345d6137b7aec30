//! What a batch of levels should be like.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::level::{Goal, Level, Motion};
use crate::problem::Problem;

/// A description of levels to [`generate`](crate::generate()). What it leaves open is chosen to
/// suit the rest, and an order that describes nothing gives rooms with keys and water.
///
/// Every mechanic that it names [matters](crate::Analysis::mechanics) in every level.
///
/// ```
/// let order = talchul::Order::new().with_key_count(2).with_moves(30..=40).with_seed(7);
/// let level = talchul::generate(&order)?.next().unwrap()?;
/// assert_eq!(talchul::analyze(&level).unused()?, []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Order {
    pub(super) kind: Kind,
    pub(super) count: Option<usize>,
    pub(super) seed: u64,
    pub(super) effort: Option<usize>,
    /// The ids of the levels that must not be made.
    pub(super) excluded: BTreeSet<u64>,
}

/// The part of an order that describes each level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) problem: Option<Problem>,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    pub(super) motion: Option<Motion>,
    pub(super) goal: Option<Goal>,
    pub(super) heroes: Option<usize>,
    pub(super) decoys: Option<usize>,
    pub(super) keys: Keys,
    pub(super) water: bool,
    pub(super) blocks: bool,
    pub(super) climbs: Option<u16>,
    pub(super) jumps: Option<u16>,
    pub(super) moves: Option<RangeInclusive<usize>>,
    pub(super) unique: bool,
    pub(super) slack: Option<RangeInclusive<usize>>,
    pub(super) denied: Denied,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Denied {
    pub(super) dead_ends: bool,
    /// Only a problem's own mechanics may be unused otherwise.
    pub(super) unused: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Keys {
    #[default]
    Unnamed,
    Some,
    Exactly(usize),
}

impl Order {
    /// An order for one level, from seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// An order for a board that keeps the guarantees of `problem`. If the order names no
    /// mechanic, the problem's own are made to matter where they can.
    ///
    /// ```
    /// use talchul::{Order, Problem};
    ///
    /// let built_in = Problem::named("maze").unwrap();
    /// let own = Problem::from_toml(built_in.source())?;
    /// assert_eq!(Order::for_problem(&own), Order::for_problem(built_in));
    /// assert_eq!(Order::for_problem(own), Order::for_problem(built_in));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    pub fn for_problem(problem: impl Borrow<Problem>) -> Self {
        Self::new().with(|kind| kind.problem = Some(problem.borrow().clone()))
    }

    fn with(mut self, change: impl FnOnce(&mut Kind)) -> Self {
        change(&mut self.kind);
        self
    }

    /// Sets the map's height.
    pub fn with_rows(self, rows: usize) -> Self {
        self.with(|kind| kind.rows = Some(rows))
    }

    /// Sets the map's width.
    pub fn with_cols(self, cols: usize) -> Self {
        self.with(|kind| kind.cols = Some(cols))
    }

    /// Sets the motion. Otherwise it is walk, or tilt if there are decoys or several heroes.
    pub fn with_motion(self, motion: Motion) -> Self {
        self.with(|kind| kind.motion = Some(motion))
    }

    /// Sets the goal.
    pub fn with_goal(self, goal: Goal) -> Self {
        self.with(|kind| kind.goal = Some(goal))
    }

    /// Sets the number of heroes.
    pub fn with_heroes(self, heroes: usize) -> Self {
        self.with(|kind| kind.heroes = Some(heroes))
    }

    /// Sets the number of decoys.
    pub fn with_decoys(self, decoys: usize) -> Self {
        self.with(|kind| kind.decoys = Some(decoys))
    }

    /// Asks for keys and doors, as many as suit the size and the moves.
    pub fn with_keys(self) -> Self {
        self.with(|kind| kind.keys = Keys::Some)
    }

    /// Asks for exactly so many key letters.
    pub fn with_key_count(self, keys: usize) -> Self {
        self.with(|kind| kind.keys = Keys::Exactly(keys))
    }

    /// Asks for water.
    pub fn with_water(self) -> Self {
        self.with(|kind| kind.water = true)
    }

    /// Asks for falling blocks.
    pub fn with_blocks(self) -> Self {
        self.with(|kind| kind.blocks = true)
    }

    /// Sets the number of climbs. With one fewer, a level takes more moves or cannot be won.
    pub fn with_climbs(self, climbs: u16) -> Self {
        self.with(|kind| kind.climbs = Some(climbs))
    }

    /// Sets the number of jumps. With one fewer, a level takes more moves or cannot be won.
    pub fn with_jumps(self, jumps: u16) -> Self {
        self.with(|kind| kind.jumps = Some(jumps))
    }

    /// Bounds the fewest moves. A batch is spread evenly over the range, shortest first.
    pub fn with_moves(self, moves: RangeInclusive<usize>) -> Self {
        self.with(|kind| kind.moves = Some(moves))
    }

    /// Asks for just one shortest route.
    pub fn with_unique_route(self) -> Self {
        self.with(|kind| kind.unique = true)
    }

    /// Bounds the [slack](crate::Analysis::slack). Unless there are blocks, it asks for water.
    pub fn with_slack(self, waits: RangeInclusive<usize>) -> Self {
        self.with(|kind| kind.slack = Some(waits))
    }

    /// Asks for levels with no [dead end](crate::Analysis::dead_end).
    pub fn without_dead_ends(self) -> Self {
        self.with(|kind| kind.denied.dead_ends = true)
    }

    pub(crate) fn without_unused(self) -> Self {
        self.with(|kind| kind.denied.unused = true)
    }

    /// Asks for no level with the [id](Level::id) of this one, as for a test set.
    pub fn excluding(mut self, level: &Level) -> Self {
        self.excluded.insert(level.id_number());
        self
    }

    /// Sets the number of levels. No two are the same up to the symmetries of their rules.
    pub fn with_count(self, count: usize) -> Self {
        Self {
            count: Some(count),
            ..self
        }
    }

    /// Sets the seed. Within one version of talchul, an order always gives the same levels.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many boards are tried for one level before giving up. A board that is slow to
    /// solve counts as several. The default is 2 million for 100 cells, and less for other sizes.
    pub fn with_effort(self, boards: usize) -> Self {
        Self {
            effort: Some(boards),
            ..self
        }
    }
}

/// Why an order plainly cannot be met.
///
/// ```
/// let error = talchul::generate(&talchul::Order::new().with_key_count(27)).unwrap_err();
/// assert_eq!(error.to_string(), "there are only 26 key letters");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OrderError(pub(super) String);

/// Returns an [`OrderError`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(OrderError(format!($($message)+)));
        }
    };
}
pub(super) use require;
