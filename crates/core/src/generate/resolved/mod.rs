//! An [`Order`] (the user's description of the levels) whose defaults have been filled in, and
//! which is not clearly impossible.
//!
//! Resolving takes these steps, and any of them may refuse the order: the rules (`settings`), the
//! mechanics, the size of the map and the number of keys (`size`), the quotas of cells (`quotas`),
//! and the range of moves (`moves`). If the order is for a problem, `promises` adapts each step.

mod moves;
mod promises;
mod quotas;
mod settings;
mod size;

use std::ops::RangeInclusive;

use super::order::require;
use super::{Denied, MoveRange, Order, OrderError, OrderFields, Shape, With};
use crate::analyze::Mechanic;
use crate::level::{Cell, Features, Goal, Letter, Level, Settings};
use crate::problem::{Field, Measure, Problem};

/// The features of the levels that can be [designed](super::design) as rooms.
const DESIGNABLE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
]);
/// A narrower map has no space for rooms.
const MIN_DESIGNED_SIDE: usize = 5;
/// Designing a larger map is too slow.
const MAX_DESIGNED_CELLS: usize = 2500;

/// Everything that the generator needs to know about each level of an order.
#[derive(Clone, Debug)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent of each other"
)]
pub(super) struct ResolvedOrder {
    /// The rules of a finished level.
    pub(super) settings: Settings,
    /// The boards to search among. They have no limit on moves, so that the search can see how far
    /// a board is over the limit.
    pub(super) shape: Shape,
    /// The number of key letters that should matter.
    pub(super) keys: usize,
    /// The mechanics that should matter, with one entry for each key letter.
    pub(super) mechanics: Vec<Mechanic>,
    /// Whether the mechanics must matter. If not, they are a problem's own and only preferred.
    pub(super) requires_mechanics: bool,
    /// The range of moves that a level must be in: the user's range, if any, narrowed to what is
    /// possible on this map.
    pub(super) moves: RangeInclusive<usize>,
    /// The part of `moves` over which the levels of a batch are spread.
    pub(super) spread: RangeInclusive<usize>,
    /// Whether the order itself gave a range of moves.
    pub(super) has_requested_moves: bool,
    /// Whether a level must have exactly one shortest route.
    pub(super) unique: bool,
    /// The range for the number of turns that the player can wait at the start and still win.
    pub(super) slack: Option<RangeInclusive<usize>>,
    /// Whether the player must never be able to reach a position that can no longer be won.
    pub(super) forbids_dead_ends: bool,
}

impl ResolvedOrder {
    pub(super) fn new(order: &Order) -> Result<Self, OrderError> {
        let problem = order.problem.as_ref();
        let mut fields = order.fields.clone();
        if problem.is_none() {
            add_default_mechanics(&mut fields);
        }
        let settings = settings::choose(&fields, problem)?;

        let mechanics_are_requested = problem.is_none() || fields.names_a_mechanic();
        if let Some(problem) = problem {
            promises::fit_mechanics(&mut fields, problem)?;
        }
        check_slack(&fields)?;

        let size = size::choose(&fields, problem, settings)?;
        // A problem's own jumps need not matter, but a knight has no other move.
        let features = settings.features();
        let must_jump = features.contains(Features::KNIGHT)
            || (features.contains(Features::JUMPS) && mechanics_are_requested);
        if must_jump {
            size.check_room_for_a_jump()?;
        }

        let keys = choose_keys(&fields, problem, settings, size.area())?;
        require!(
            !fields.unique || !features.contains(Features::KING | Features::GOAL_EDGE),
            "a king has three ways to step off the map, so its shortest route is never unique"
        );

        let mut resolved = Self {
            settings,
            shape: quotas::bare_shape(&fields, problem, size, settings.without_limit()),
            keys,
            mechanics: list_mechanics(&fields, settings, keys),
            requires_mechanics: mechanics_are_requested || fields.denies(Denied::Unused),
            moves: 1..=usize::MAX,
            spread: 1..=usize::MAX,
            has_requested_moves: fields.moves.is_some(),
            unique: fields.unique,
            slack: fields.slack.map(MoveRange::inclusive),
            forbids_dead_ends: fields.denies(Denied::DeadEnds),
        };
        resolved.shape = resolved.shape_with_mechanics();
        resolved.check_room()?;
        if let Some(problem) = problem {
            promises::check(problem, size, settings)?;
        }
        resolved.set_moves(fields.moves)?;
        Ok(resolved)
    }

    pub(super) fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }

    /// Returns whether the levels are [designed](super::design) on a floor plan.
    pub(super) fn is_designed(&self) -> bool {
        let shape = &self.shape;
        let size_fits =
            shape.rows.min(shape.cols) >= MIN_DESIGNED_SIDE && shape.area() <= MAX_DESIGNED_CELLS;
        // A room can be crossed in many equally short ways, unless blocks get in the way.
        let route_fits = !self.unique || self.blocks_are_the_puzzle();
        size_fits && route_fits && shape.problem.is_none() && DESIGNABLE.contains(shape.features())
    }

    /// Returns whether the floor plan is one open space, with no rooms to hide from the blocks in.
    pub(super) fn is_open_ground(&self) -> bool {
        self.is_designed() && self.blocks_are_the_puzzle()
    }

    /// Returns whether there are blocks, and nothing that needs walls.
    fn blocks_are_the_puzzle(&self) -> bool {
        let has_doors = self.keys > 0 && !self.collects_keys();
        self.has(Mechanic::Blocks) && !has_doors && self.settings.climbs == 0
    }

    /// Returns whether the goal needs every key, so that a key matters even without a door.
    pub(super) fn collects_keys(&self) -> bool {
        self.settings.goal.needs_keys()
    }

    /// Returns whether the problem's answer is the fewest climbs. Each level then allows exactly
    /// the number of climbs that it needs.
    pub(super) fn counts_climbs(&self) -> bool {
        self.shape
            .problem
            .as_ref()
            .is_some_and(|problem| problem.output.measure == Some(Measure::Climbs))
    }

    /// Returns the settings of a level that takes this many `moves`.
    ///
    /// If the header of the problem's input has a limit, that limit is `moves`. For `None` it is as
    /// high as the problem allows.
    fn settings_for(&self, moves: Option<usize>) -> Settings {
        let Some(problem) = &self.shape.problem else {
            return self.settings;
        };
        let wanted = Field::Limit.set_in(self.settings, moves.unwrap_or(usize::MAX));
        problem.nearest_settings(wanted, self.shape.area())
    }

    /// Gives `level`, which takes this many `moves`, the limit that the search left out.
    pub(super) fn restore_limit(&self, level: Level, moves: Option<usize>) -> Level {
        let settings = Settings {
            limit: self.settings_for(moves).limit,
            ..level.settings()
        };
        level.with_counts(settings)
    }

    /// Describes a promise of the problem that `level` breaks, ignoring its size and its limit.
    ///
    /// This does not check that the level can be won, because that is required of every level
    /// anyway.
    pub(super) fn broken_promise(&self, level: &Level) -> Option<String> {
        let problem = self.shape.problem.as_ref()?;
        let limited = self.restore_limit(level.clone(), None);
        let breach = problem.visible_breach_at_any_size(&limited)?;
        Some(breach.message)
    }

    /// Returns the same order with no blocks, and with any number of moves allowed.
    pub(super) fn without_blocks(&self) -> Self {
        let mut order = self.clone();
        order
            .mechanics
            .retain(|&mechanic| mechanic != Mechanic::Blocks);
        order.shape = order.shape.without(Cell::Block);
        order.moves = 1..=usize::MAX;
        order
    }

    /// Returns the same order for a level that is too short for its mechanics to matter.
    pub(super) fn without_mechanics(&self) -> Self {
        Self {
            mechanics: Vec::new(),
            ..self.clone()
        }
    }
}

/// Adds the mechanics that an order without a problem leaves for us to choose.
fn add_default_mechanics(fields: &mut OrderFields) {
    if fields.describes_no_level() {
        fields.rows = Some(13);
        fields.cols = Some(17);
        fields.keys = Some(3);
        // Water nearly always makes dead ends.
        if !fields.denies(Denied::DeadEnds) {
            fields.ask_for(With::Water);
        }
    }
    // Slack needs something that makes waiting dangerous.
    if fields.slack.is_some() && !fields.asks_for(With::Blocks) {
        fields.ask_for(With::Water);
    }
}

fn check_slack(fields: &OrderFields) -> Result<(), OrderError> {
    let Some(slack) = fields.slack else {
        return Ok(());
    };
    require!(slack.low <= slack.high, "the range of slack is empty");
    require!(
        fields.asks_for(With::Water) || fields.asks_for(With::Blocks),
        "with no water or blocks, the player can wait for ever"
    );
    Ok(())
}

/// Returns the number of key letters that should matter on a map of this many `cells`.
fn choose_keys(
    fields: &OrderFields,
    problem: Option<&Problem>,
    settings: Settings,
    cells: usize,
) -> Result<usize, OrderError> {
    let mut keys = size::key_count(fields, settings, cells);
    if let Some(problem) = problem {
        keys = promises::key_count(fields, problem, keys)?;
    }
    require!(
        keys <= Letter::COUNT,
        "there are only {} key letters",
        Letter::COUNT
    );
    require!(
        keys > 0 || settings.goal != Goal::Keys,
        "goal keys needs at least one key"
    );
    Ok(keys)
}

fn list_mechanics(fields: &OrderFields, settings: Settings, keys: usize) -> Vec<Mechanic> {
    let mut mechanics: Vec<_> = (0..keys)
        .map(|index| Mechanic::Key(Letter::from_index(index)))
        .collect();
    for (mechanic, is_wanted) in [
        (Mechanic::Water, fields.asks_for(With::Water)),
        (Mechanic::Blocks, fields.asks_for(With::Blocks)),
        (Mechanic::Decoys, fields.decoy_count() > 0),
        (Mechanic::Climbs, settings.climbs > 0),
        (Mechanic::Jumps, settings.jumps > 0),
    ] {
        if is_wanted {
            mechanics.push(mechanic);
        }
    }
    mechanics
}

/// Returns how many times the hero may cut through the walls of a maze, by climbing or jumping.
pub(super) fn shortcuts(settings: Settings) -> usize {
    usize::from(settings.climbs) + usize::from(settings.jumps)
}
