//! The builder with which users of the library say what a batch of levels must be like.
//!
//! An [`Order`] is a set of [`OrderFields`], together with the two things that are not plain data:
//! a problem, and the levels to exclude. The builder checks nothing. An impossible order is refused
//! by [`generate`](crate::generate()).

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Denied, OrderFields, With};
use crate::level::{Goal, Level, Motion};
use crate::problem::Problem;

/// A description of the levels to [`generate`](crate::generate()).
///
/// talchul chooses whatever the order leaves open, so that it suits the rest. An order that
/// describes nothing gives a level of rooms, with keys and water.
///
/// Every mechanic that the order names [matters](crate::Analysis::mechanics) in every level.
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
    /// These are always [normalized](OrderFields::normalize).
    pub(super) fields: OrderFields,
    /// The problem whose promises every level must keep.
    pub(super) problem: Option<Problem>,
    /// The ids of the levels that must not be made.
    pub(super) excluded: BTreeSet<u64>,
}

impl Order {
    /// Returns an order for one level, from seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns an order for a board that keeps the promises of `problem`. If the order names no
    /// mechanic, the problem's own mechanics are made to matter wherever that is possible.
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
        Self::from_fields(OrderFields::default(), Some(problem.borrow().clone()))
    }

    /// Sets the map's height.
    pub fn with_rows(mut self, rows: usize) -> Self {
        self.fields.rows = Some(rows);
        self
    }

    /// Sets the map's width.
    pub fn with_cols(mut self, cols: usize) -> Self {
        self.fields.cols = Some(cols);
        self
    }

    /// Sets the motion. The default is walk, or tilt if there are decoys or several heroes.
    pub fn with_motion(mut self, motion: Motion) -> Self {
        self.fields.motion = Some(motion);
        self
    }

    /// Sets the goal.
    pub fn with_goal(mut self, goal: Goal) -> Self {
        self.fields.goal = Some(goal);
        self
    }

    /// Sets the number of heroes.
    pub fn with_heroes(mut self, heroes: usize) -> Self {
        self.fields.heroes = Some(heroes);
        self
    }

    /// Sets the number of decoys.
    pub fn with_decoys(mut self, decoys: usize) -> Self {
        self.fields.decoys = Some(decoys);
        self
    }

    /// Asks for keys and doors, as many as suit the size and the moves.
    pub fn with_keys(mut self) -> Self {
        self.fields.keys = None;
        self.fields.ask_for(With::Keys);
        self
    }

    /// Asks for exactly this many key letters.
    pub fn with_key_count(mut self, keys: usize) -> Self {
        self.fields.keys = Some(keys);
        self.fields.normalize();
        self
    }

    /// Asks for water.
    pub fn with_water(mut self) -> Self {
        self.fields.ask_for(With::Water);
        self
    }

    /// Asks for falling blocks.
    pub fn with_blocks(mut self) -> Self {
        self.fields.ask_for(With::Blocks);
        self
    }

    /// Sets the number of climbs. With one climb fewer, a level takes more moves or cannot be won.
    pub fn with_climbs(mut self, climbs: u16) -> Self {
        self.fields.climbs = Some(climbs);
        self
    }

    /// Sets the number of jumps. With one jump fewer, a level takes more moves or cannot be won.
    pub fn with_jumps(mut self, jumps: u16) -> Self {
        self.fields.jumps = Some(jumps);
        self
    }

    /// Sets the range for the fewest moves that win. The levels of a batch are spread evenly over
    /// the range, and the shortest come first.
    pub fn with_moves(mut self, moves: RangeInclusive<usize>) -> Self {
        self.fields.moves = Some(moves.into());
        self
    }

    /// Asks for exactly one shortest route.
    pub fn with_unique_route(mut self) -> Self {
        self.fields.unique = true;
        self
    }

    /// Sets the range for the [slack](crate::Analysis::slack). This also asks for water, unless
    /// the order has blocks.
    pub fn with_slack(mut self, waits: RangeInclusive<usize>) -> Self {
        self.fields.slack = Some(waits.into());
        self
    }

    /// Asks for levels with no [dead end](crate::Analysis::dead_end).
    pub fn without_dead_ends(mut self) -> Self {
        self.fields.deny.push(Denied::DeadEnds);
        self.fields.normalize();
        self
    }

    /// Excludes every level with the same [id](Level::id) as `level`. Use this to keep a test set
    /// separate from a training set.
    pub fn excluding(mut self, level: &Level) -> Self {
        self.excluded.insert(level.id_number());
        self
    }

    /// Sets the number of levels. All of them differ, even if they are turned or mirrored in a way
    /// that their rules allow.
    pub fn with_count(mut self, count: usize) -> Self {
        self.fields.count = Some(count);
        self
    }

    /// Sets the seed. Within one version of talchul, an order always gives the same levels.
    pub fn with_seed(mut self, seed: u64) -> Self {
        // The default seed is stored as `None`, so an order for seed 0 equals one with no seed.
        self.fields.seed = if seed == 0 { None } else { Some(seed) };
        self
    }

    /// Sets how many boards are tried for one level before giving up. A board that is slow to
    /// solve counts as several. The default is 2 million for 100 cells, and less for other sizes.
    pub fn with_effort(mut self, boards: usize) -> Self {
        self.fields.effort = Some(boards);
        self
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Order {
    /// Returns the order that a user of one of the frontends has filled in.
    pub fn from_fields(mut fields: OrderFields, problem: Option<Problem>) -> Self {
        fields.normalize();
        let seed = fields.seed.unwrap_or(0);
        let order = Self {
            fields,
            problem,
            excluded: BTreeSet::new(),
        };
        order.with_seed(seed)
    }
}

/// The reason why an order is clearly impossible to meet.
///
/// ```
/// let error = talchul::generate(&talchul::Order::new().with_key_count(27)).unwrap_err();
/// assert_eq!(error.to_string(), "there are only 26 key letters");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OrderError(pub(super) String);

/// Makes the calling function return an [`OrderError`] with this message, unless the condition
/// holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        // A variable keeps clippy from asking to simplify the negated condition.
        let holds: bool = $condition;
        if !holds {
            return Err(OrderError(format!($($message)+)));
        }
    };
}
pub(super) use require;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_for_seed_0_equals_one_with_no_seed() {
        assert_eq!(Order::new().with_seed(0), Order::new());
        assert_eq!(Order::new().with_seed(7).with_seed(0), Order::new());
        assert_ne!(Order::new().with_seed(7), Order::new());

        let fields = OrderFields {
            seed: Some(0),
            ..OrderFields::default()
        };
        assert_eq!(Order::from_fields(fields, None), Order::new());
    }
}
