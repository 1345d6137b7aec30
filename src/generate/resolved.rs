//! An order with its defaults filled in, and checked for what is plainly impossible.

use std::ops::RangeInclusive;

use super::order::{Keys, Kind};
use super::{OrderError, Shape};
use crate::analyze::Mechanic;
use crate::level::text::counted;
use crate::level::{Cell, Features, Goal, Letter, MAX_PIECES, Map, Motion, Settings};
use crate::problem::Problem;

const MOST_CELLS: usize = 1 << 22;
/// No level aims at more moves than this, which keeps costs within 32 bits.
const MOST_AIMED_MOVES: usize = 1 << 26;
/// What the bounds on a level's moves are proven for.
const BOUNDED: Features = Features::THROUGH_JUMPS;

/// Returns an [`OrderError`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(OrderError(format!($($message)+)));
        }
    };
}

#[derive(Clone, Debug)]
pub(super) struct ResolvedOrder {
    pub(super) settings: Settings,
    /// It has no limit, so that a search can tell how far over it a board is.
    pub(super) shape: Shape,
    pub(super) keys: usize,
    pub(super) mechanics: Vec<Mechanic>,
    /// Whether the order named the mechanics. If not, a level may do without them.
    pub(super) named: bool,
    /// What is allowed, and the part of it that a batch is spread over.
    pub(super) moves: RangeInclusive<usize>,
    pub(super) spread: RangeInclusive<usize>,
    pub(super) unique: bool,
}

impl ResolvedOrder {
    pub(super) fn new(kind: &Kind) -> Result<Self, OrderError> {
        let default = Kind { keys: Keys::Some, water: true, ..Kind::default() };
        let mut kind = if *kind == Kind::default() { default } else { kind.clone() };
        let settings = settings(&kind)?;
        let named = kind.problem.is_none_or(|_| {
            let is_counted = kind.decoys.is_some() || kind.climbs.or(kind.jumps).is_some();
            kind.keys != Keys::Unnamed || kind.water || kind.blocks || is_counted
        });
        if let Some(problem) = kind.problem {
            fit_to_problem(&mut kind, problem, named)?;
        }
        let (rows, cols) = size(&kind, settings);
        Map::check_size(rows, cols).map_err(|error| OrderError(error.to_string()))?;
        require!(rows * cols <= MOST_CELLS, "a generated map has at most {MOST_CELLS} cells");
        require!(
            !can_jump(settings) || (rows.min(cols) >= 2 && rows.max(cols) >= 3),
            "a map of {rows} x {cols} has no room for a jump"
        );
        let keys = key_count(&kind, settings, rows * cols);
        require!(keys <= Letter::COUNT, "there are only {} key letters", Letter::COUNT);
        require!(keys > 0 || settings.goal != Goal::Keys, "goal keys needs at least one key");

        require!(
            !kind.unique || !settings.features().contains(Features::KING | Features::GOAL_EDGE),
            "a king has three ways to step off the map, so its shortest route is never unique"
        );

        let others = [
            kind.water.then_some(Mechanic::Water),
            kind.blocks.then_some(Mechanic::Blocks),
            kind.decoys.filter(|&decoys| decoys > 0).map(|_| Mechanic::Decoys),
            (settings.climbs > 0).then_some(Mechanic::Climbs),
            (settings.jumps > 0).then_some(Mechanic::Jumps),
        ];
        let letters = (0..keys).map(|index| Mechanic::Key(Letter::from_index(index)));
        let mut order = Self {
            settings,
            shape: bare_shape(&kind, rows, cols, Settings { limit: None, ..settings }),
            keys,
            mechanics: letters.chain(others.into_iter().flatten()).collect(),
            named,
            moves: 1..=usize::MAX,
            spread: 1..=usize::MAX,
            unique: kind.unique,
        };
        order.add_quotas();
        let (needed, room) = (order.shape.needed(), order.shape.room());
        require!(
            needed <= room && rows * cols > usize::from(order.shape.corners),
            "a map of {rows} x {cols} has no room for all that is ordered"
        );
        order.bound_moves(kind.moves.as_ref())?;
        Ok(order)
    }

    fn add_quotas(&mut self) {
        let (least, cells) = (usize::from(self.named), self.shape.rows * self.shape.cols);
        let to_collect = self.collects_keys();
        for &mechanic in &self.mechanics {
            let shape = self.shape.clone();
            self.shape = match mechanic {
                Mechanic::Key(letter) if to_collect => {
                    shape.with(Cell::Key(letter), 1..=1).with(Cell::Door(letter), 0..=1)
                }
                Mechanic::Key(letter) => {
                    shape.with(Cell::Key(letter), least..=1).with(Cell::Door(letter), least..=1)
                }
                Mechanic::Water => shape.with(Cell::Water, least..=2),
                Mechanic::Blocks if shape.corners => shape.with(Cell::Block, least..=cells),
                Mechanic::Blocks => shape.with(Cell::Block, least..=3 + cells.isqrt().min(20) / 2),
                Mechanic::Decoys | Mechanic::Climbs | Mechanic::Jumps => shape,
            };
        }
    }

    fn bound_moves(&mut self, ordered: Option<&RangeInclusive<usize>>) -> Result<(), OrderError> {
        let Shape { rows, cols, .. } = self.shape;
        let (least, most) = (self.fewest_possible(self.named), self.most_possible());
        let (low, high) = ordered.cloned().unwrap_or(1..=usize::MAX).into_inner();
        require!(low <= high, "the range of moves, {low} to {high}, is empty");
        require!(
            high >= least,
            "such a level of {rows} x {cols} takes at least {}, not {high}",
            counted(least, "move")
        );
        require!(
            low.max(least) <= most,
            "such a level of {rows} x {cols} takes at most {}, not {}",
            counted(most, "move"),
            low.max(least)
        );
        self.moves = low.max(least)..=high.min(most);
        let within = |moves: usize| moves.clamp(*self.moves.start(), *self.moves.end());
        let usual = self.usual_moves();
        self.spread = match ordered {
            Some(_) => self.widest_aim(),
            None => within(usual * 4 / 5)..=within(usual * 5 / 4),
        };
        Ok(())
    }

    /// The moves that a level may aim at.
    pub(super) fn widest_aim(&self) -> RangeInclusive<usize> {
        MOST_AIMED_MOVES.min(*self.moves.start())..=MOST_AIMED_MOVES.min(*self.moves.end())
    }

    /// A lower bound on the moves, if the mechanics are to `matter`.
    pub(super) fn fewest_possible(&self, matter: bool) -> usize {
        if !BOUNDED.contains(self.shape.features()) {
            return 1;
        }
        let Shape { rows, cols, corners, .. } = self.shape;
        let Settings { motion, goal, climbs, jumps, .. } = self.settings;
        let keys = match (motion, goal) {
            // One tilt can gather every key, and end against a block or a decoy.
            (Motion::Tilt, Goal::Stop) => return 1,
            (_, Goal::Stop) => self.keys + 1,
            (_, Goal::Keys) => self.keys,
            _ if !matter => 1,
            (Motion::Tilt, _) => self.keys.min(1) + 1,
            (Motion::Walk | Motion::King | Motion::Knight, _) => 2 * self.keys + 1,
        };
        let stride = 1 + usize::from(can_jump(self.settings));
        let direct = if corners { (rows.max(cols) - 1).div_ceil(stride) } else { 1 };
        let hinders = matter && (self.has(Mechanic::Blocks) || self.has(Mechanic::Decoys));
        // If the last one matters, all are used. A jump may land on a key, but a climb cannot.
        let [climbs, jumps] = [climbs, jumps].map(|n| if matter { usize::from(n) } else { 0 });
        (keys + climbs).max(jumps).max(direct + usize::from(hinders))
    }

    /// An upper bound: once the blocks are gone, a shortest route has the pieces in the same
    /// cells at most once between two keys, as climbs and jumps only run down.
    fn most_possible(&self) -> usize {
        if !BOUNDED.contains(self.shape.features()) {
            return self.settings.most_moves();
        }
        let Shape { rows, cols, corners, .. } = self.shape;
        let pieces =
            [Cell::Hero, Cell::Decoy].map(|cell| self.shape.count(cell).map_or(0, |n| *n.end()));
        let room = if self.settings.climbs > 0 { rows * cols } else { self.shape.room() };
        let places = (0..pieces[0] + pieces[1]).fold(1, |n: usize, _| n.saturating_mul(room));
        let static_moves =
            if corners { rows.max(cols) - 1 } else { places.saturating_mul(self.keys + 1) };
        let falling = if self.has(Mechanic::Blocks) { rows } else { 0 };
        static_moves.saturating_add(falling).min(self.settings.most_moves())
    }

    /// A length that makes good use of the map.
    fn usual_moves(&self) -> usize {
        let Shape { rows, cols, corners, .. } = self.shape;
        let walk = (rows * cols / 5).min(3 * (rows + cols)) + self.keys * (rows + cols) / 6;
        let plain = match self.settings.motion {
            _ if corners => return rows.max(cols) * 5 / 4,
            Motion::Tilt => ((rows + cols) * 2 / 3).min(20),
            Motion::Knight => walk / 2,
            Motion::King => walk * 3 / 4,
            Motion::Walk => walk,
        };
        plain * 2 / (2 + shortcuts(self.settings).min(2))
    }

    /// Whether the goal needs every key, so that a key matters without a door.
    pub(super) fn collects_keys(&self) -> bool {
        matches!(self.settings.goal, Goal::Keys | Goal::Stop)
    }

    pub(super) fn without_blocks(&self) -> Self {
        let mut order = self.clone();
        order.mechanics.retain(|&mechanic| mechanic != Mechanic::Blocks);
        Self { shape: order.shape.without(Cell::Block), moves: 1..=usize::MAX, ..order }
    }

    pub(super) fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }
}

/// How often the hero may cut through a maze.
pub(super) fn shortcuts(settings: Settings) -> usize {
    usize::from(settings.climbs) + usize::from(settings.jumps)
}

fn can_jump(settings: Settings) -> bool {
    settings.features().intersects(Features::KNIGHT | Features::JUMPS)
}

fn settings(kind: &Kind) -> Result<Settings, OrderError> {
    let (heroes, decoys) = (kind.heroes.unwrap_or(1), kind.decoys.unwrap_or(0));
    let usual = if heroes > 1 || decoys > 0 { Motion::Tilt } else { Motion::Walk };
    let own = kind.problem.map_or(Settings::new(usual, Goal::Exit), Problem::settings);
    let (motion, goal) = (kind.motion.unwrap_or(own.motion), kind.goal.unwrap_or(own.goal));
    let (climbs, jumps) = (kind.climbs.unwrap_or(own.climbs), kind.jumps.unwrap_or(own.jumps));
    if let Some(problem) = kind.problem {
        require!(motion == own.motion, "{problem} has motion {}, not {motion}", own.motion);
        require!(goal == own.goal, "{problem} has goal {}, not {goal}", own.goal);
        for (ordered, own, noun) in [(climbs, own.climbs, "climb"), (jumps, own.jumps, "jump")] {
            require!(ordered == own || own > 0, "{problem} has no {noun}s");
            require!(ordered == own, "{problem} has {}", counted(own.into(), noun));
        }
        require!(heroes == 1, "{problem} has exactly one hero");
        let promised = problem.guarantees.decoys;
        require!(
            kind.decoys.is_none_or(|n| n == promised),
            "{problem} has {}",
            ["no decoy", "exactly one decoy"][promised.min(1)]
        );
    }
    require!(heroes > 0, "a level needs a hero");
    require!(
        heroes.saturating_add(decoys) <= MAX_PIECES,
        "a level has at most {MAX_PIECES} heroes and decoys"
    );
    let settings = Settings { motion, goal, climbs, jumps, ..own };
    settings.validate().map_err(|error| OrderError(error.to_string()))?;
    match motion {
        Motion::Tilt => {
            require!(heroes == 1 || goal != Goal::Stop, "goal stop has just one hero");
        }
        Motion::Walk | Motion::King | Motion::Knight => {
            require!(heroes == 1, "only motion tilt moves more than one hero");
            require!(decoys == 0, "only motion tilt has decoys");
        }
    }
    Ok(settings)
}

/// Refuses the mechanics that the problem cannot spell, and adds its own if none is `named`.
fn fit_to_problem(kind: &mut Kind, problem: &Problem, named: bool) -> Result<(), OrderError> {
    let has = |cell| problem.legend.symbol(cell).is_some();
    let letters = problem.legend.letters;
    require!(!kind.water || has(Cell::Water), "{problem} has no water");
    require!(!kind.blocks || has(Cell::Block), "{problem} has no blocks");
    require!(
        letters > 0 || matches!(kind.keys, Keys::Unnamed | Keys::Exactly(0)),
        "{problem} has no keys"
    );
    if let Keys::Exactly(keys) = kind.keys {
        require!(keys <= letters, "{problem} has only {letters} key letters");
    }
    if !named {
        (kind.water, kind.blocks) = (has(Cell::Water), has(Cell::Block));
        kind.keys = if letters > 0 { Keys::Some } else { Keys::Unnamed };
        kind.decoys = Some(problem.guarantees.decoys);
    }
    Ok(())
}

/// The size that was ordered, or one with room for the moves, the keys and the shortcuts.
fn size(kind: &Kind, settings: Settings) -> (usize, usize) {
    // A range with a far end means "at least", and is not meant to be filled.
    let longest = kind
        .moves
        .as_ref()
        .map_or(0, |moves| *moves.end().min(&moves.start().saturating_mul(4).max(500)));
    let keys = if let Keys::Exactly(keys) = kind.keys { keys.min(Letter::COUNT) } else { 0 };
    let shortcuts = shortcuts(settings);
    let cells_a_move = match settings.motion {
        Motion::Knight => 6 + 12 * shortcuts,
        Motion::Walk | Motion::King | Motion::Tilt => 4 + 4 * shortcuts,
    };
    // Each shortcut needs some rows and columns of its own to cross.
    let needed = longest.saturating_mul(cells_a_move).max(shortcuts.saturating_mul(12 * shortcuts));
    let needed = needed.max(50 * keys).min(MOST_CELLS * 9 / 10);
    let (rows, cols) = match settings.motion {
        Motion::Tilt if kind.problem.is_some() => (10, 10),
        Motion::Tilt => (needed.isqrt().max(8), needed.isqrt().max(8)),
        Motion::Walk | Motion::King | Motion::Knight => {
            let rows = (needed.max(165) * 3 / 4).isqrt() | 1;
            (rows, (needed.max(165) / rows) | 1)
        }
    };
    let across = |side: Option<usize>| side.and_then(|side| needed.checked_div(side)).unwrap_or(0);
    let (rows, cols) = (rows.max(across(kind.cols)), cols.max(across(kind.rows)));
    let (least, most) = kind.problem.and_then(|problem| problem.sides).unwrap_or((1, 60_000));
    (kind.rows.unwrap_or(rows.clamp(least, most)), kind.cols.unwrap_or(cols.clamp(least, most)))
}

fn key_count(kind: &Kind, settings: Settings, cells: usize) -> usize {
    let shortest = kind.moves.as_ref().map_or(usize::MAX, |moves| *moves.start());
    match kind.keys {
        Keys::Exactly(keys) => keys,
        _ if settings.goal == Goal::Keys => (cells / 40).min(shortest / 6).clamp(1, 5),
        Keys::Unnamed => 0,
        Keys::Some => match settings.motion {
            Motion::Tilt => 1,
            Motion::Walk | Motion::King | Motion::Knight => {
                (cells.isqrt() / 5).min(shortest / 12).clamp(1, 4)
            }
        },
    }
}

/// Walls, pieces and the exit.
fn bare_shape(kind: &Kind, rows: usize, cols: usize, settings: Settings) -> Shape {
    let Some(problem) = kind.problem else {
        let (heroes, decoys) = (kind.heroes.unwrap_or(1), kind.decoys.unwrap_or(0));
        return Shape::new(rows, cols, settings)
            .with(Cell::Wall, super::ANY)
            .with(Cell::Hero, heroes..=heroes)
            .with(Cell::Decoy, decoys..=decoys);
    };
    let mut shape = Shape::of_problem(problem, rows, cols).with_settings(settings);
    shape
        .quotas
        .retain(|quota| matches!(quota.cell, Cell::Wall | Cell::Hero | Cell::Decoy | Cell::Exit));
    if shape.count(Cell::Exit).is_some() { shape.with(Cell::Exit, 1..=1) } else { shape }
}
