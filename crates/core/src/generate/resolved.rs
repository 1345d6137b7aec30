//! An order with its defaults filled in, and checked for what is plainly impossible.

use std::ops::RangeInclusive;

use super::kind::{Keys, Kind};
use super::order::require;
use super::{OrderError, Shape, promised};
use crate::analyze::Mechanic;
use crate::level::text::counted;
use crate::level::{Cell, Features, Goal, Letter, Level, MAX_PIECES, Map, Motion, Settings};
use crate::problem::{Field, Measure};

const MOST_CELLS: usize = 1 << 22;
/// No level aims at more moves than this, which keeps costs within 32 bits.
const MOST_AIMED_MOVES: usize = 1 << 26;
/// What the bounds on a level's moves are proven for.
const BOUNDED: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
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
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);
const DESIGNED: Features = Features::of(&[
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
const MOST_DESIGNED_CELLS: usize = 2500;

#[derive(Clone, Debug)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent of each other"
)]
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
    /// Whether the order gave the moves.
    pub(super) has_length: bool,
    pub(super) unique: bool,
    pub(super) slack: Option<RangeInclusive<usize>>,
    pub(super) has_no_dead_ends: bool,
}

impl ResolvedOrder {
    pub(super) fn new(kind: &Kind) -> Result<Self, OrderError> {
        let mut kind = with_usual_mechanics(kind.clone());
        let settings = settings(&kind)?;
        let named = kind.problem.as_ref().is_none_or(|_| {
            let is_counted = kind.decoys.is_some() || kind.climbs.or(kind.jumps).is_some();
            kind.keys != Keys::Unnamed || kind.water || kind.blocks || is_counted
        });
        if let Some(problem) = kind.problem.clone() {
            promised::fit_mechanics(&mut kind, &problem, named)?;
        }
        if let Some(slack) = &kind.slack {
            require!(!slack.is_empty(), "the range of slack is empty");
            require!(
                kind.water || kind.blocks,
                "with no water or blocks, the player can wait for ever"
            );
        }
        let (rows, cols) = size(&kind, settings);
        Map::check_size(rows, cols).map_err(|error| OrderError(error.to_string()))?;
        require!(
            rows * cols <= MOST_CELLS,
            "a generated map has at most {MOST_CELLS} cells"
        );
        // A problem's own jumps need not matter, but a knight has no other move.
        let must_jump =
            can_jump(settings) && (named || !settings.features().contains(Features::JUMPS));
        require!(
            !must_jump || (rows.min(cols) >= 2 && rows.max(cols) >= 3),
            "a map of {rows} x {cols} has no room for a jump"
        );
        let mut keys = key_count(&kind, settings, rows * cols);
        if let Some(problem) = &kind.problem {
            keys = promised::key_count(&kind, problem, keys)?;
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

        require!(
            !kind.unique
                || !settings
                    .features()
                    .contains(Features::KING | Features::GOAL_EDGE),
            "a king has three ways to step off the map, so its shortest route is never unique"
        );

        let others = [
            kind.water.then_some(Mechanic::Water),
            kind.blocks.then_some(Mechanic::Blocks),
            kind.decoys
                .filter(|&decoys| decoys > 0)
                .map(|_| Mechanic::Decoys),
            (settings.climbs > 0).then_some(Mechanic::Climbs),
            (settings.jumps > 0).then_some(Mechanic::Jumps),
        ];
        let letters = (0..keys).map(|index| Mechanic::Key(Letter::from_index(index)));
        let mut order = Self {
            settings,
            shape: bare_shape(
                &kind,
                rows,
                cols,
                Settings {
                    limit: None,
                    ..settings
                },
            ),
            keys,
            mechanics: letters.chain(others.into_iter().flatten()).collect(),
            named: named || kind.denied.unused,
            moves: 1..=usize::MAX,
            spread: 1..=usize::MAX,
            has_length: kind.moves.is_some(),
            unique: kind.unique,
            slack: kind.slack.clone(),
            has_no_dead_ends: kind.denied.dead_ends,
        };
        order.add_quotas();
        order.check_room()?;
        if let Some(problem) = &kind.problem {
            promised::check(problem, (rows, cols), settings)?;
        }
        order.bound_moves(kind.moves.as_ref())?;
        Ok(order)
    }

    fn add_quotas(&mut self) {
        let least = usize::from(self.named);
        let cells = self.shape.area();
        let problem = self.shape.problem.clone();
        for &mechanic in &self.mechanics {
            let shape = self.shape.clone();
            self.shape = match mechanic {
                Mechanic::Key(letter) => self.with_letter(shape, letter),
                Mechanic::Water => {
                    let mut sources = [least, 2];
                    if let Some(problem) = &problem {
                        sources = sources.map(|count| problem.count_of(Cell::Water).clamp(count));
                    }
                    shape.with(Cell::Water, sources[0]..=sources[1])
                }
                Mechanic::Blocks if shape.is_dodging() => shape.with(Cell::Block, least..=cells),
                Mechanic::Blocks => shape.with(Cell::Block, least..=3 + cells.isqrt().min(20) / 2),
                Mechanic::Decoys | Mechanic::Climbs | Mechanic::Jumps => shape,
            };
        }
        if let Some(problem) = &problem {
            self.shape = promised::with_promised_cells(self.shape.clone(), problem);
        }
    }

    /// `shape` with the keys and the door of a `letter` that is to matter.
    fn with_letter(&self, shape: Shape, letter: Letter) -> Shape {
        let least = usize::from(self.named);
        let problem = self.shape.problem.as_ref();
        let promised = problem.map_or(0, |problem| promised::copies_of(problem, letter));
        let copies = promised.max(1);
        let key = Cell::Key(letter);
        let door = Cell::Door(letter);
        if problem.is_some_and(|problem| problem.promises.paired_keys) {
            shape.with(key, 1..=1).with(door, 1..=1)
        } else if shape.filler() == door {
            shape.with(key, least.max(promised)..=copies)
        } else if self.collects_keys() || promised > 0 {
            shape.with(key, copies..=copies).with(door, 0..=1)
        } else {
            shape.with(key, least..=1).with(door, least..=1)
        }
    }

    fn check_room(&self) -> Result<(), OrderError> {
        let Shape { rows, cols, .. } = self.shape;
        let mut needed = self.shape.needed();
        if self.settings.goal == Goal::Flood {
            // It takes a move only if there is a source, and some floor.
            needed = needed.max(1).saturating_add(1);
        }
        let room = self.shape.room();
        if let Some(problem) = &self.shape.problem {
            require!(
                needed <= room,
                "a map of {rows} x {cols} has no room for all that is ordered and that {problem} \
                 promises: that takes {}, and it has {room} free",
                counted(needed, "cell")
            );
        }
        require!(
            needed <= room && rows * cols > usize::from(self.shape.start.is_some()),
            "a map of {rows} x {cols} has no room for all that is ordered"
        );
        Ok(())
    }

    fn bound_moves(&mut self, ordered: Option<&RangeInclusive<usize>>) -> Result<(), OrderError> {
        let Shape { rows, cols, .. } = self.shape;
        let least = self.fewest_possible(self.named);
        let most = self
            .most_possible()
            .min(self.settings_for(None).most_moves());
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
        let Settings {
            motion,
            goal,
            climbs,
            jumps,
            ..
        } = self.settings;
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
        let direct = self
            .between_corners()
            .map_or(1, |steps| steps.div_ceil(stride));
        let hinders = matter && (self.has(Mechanic::Blocks) || self.has(Mechanic::Decoys));
        // If the last one matters, all are used. A jump may land on a key, but a climb cannot.
        let [climbs, jumps] = [climbs, jumps].map(|n| if matter { usize::from(n) } else { 0 });
        (keys + climbs)
            .max(jumps)
            .max(direct + usize::from(hinders))
    }

    /// The steps from a fixed start to a fixed exit, with nothing in the way.
    fn between_corners(&self) -> Option<usize> {
        let (start, exit) = self.shape.start.zip(self.shape.exit)?;
        match self.settings.motion {
            Motion::Walk if !can_jump(self.settings) => Some(start.distance(exit)),
            Motion::Walk | Motion::King | Motion::Knight => Some(
                start
                    .row()
                    .abs_diff(exit.row())
                    .max(start.col().abs_diff(exit.col())),
            ),
            Motion::Tilt => None,
        }
    }

    /// An upper bound: once the blocks are gone, a shortest route has the pieces in the same
    /// cells at most once between two keys, as climbs and jumps only run down.
    fn most_possible(&self) -> usize {
        if !BOUNDED.contains(self.shape.features()) {
            return self.settings.most_moves();
        }
        let Shape {
            rows, cols, start, ..
        } = self.shape;
        let pieces =
            [Cell::Hero, Cell::Decoy].map(|cell| self.shape.count(cell).map_or(0, |n| *n.end()));
        let is_anywhere = self.settings.climbs > 0 || start.is_some();
        let room = if is_anywhere {
            rows * cols
        } else {
            self.shape.room()
        };
        let places = (0..pieces[0].max(1) + pieces[1].min(MAX_PIECES))
            .fold(1, |n: usize, _| n.saturating_mul(room));
        let is_direct =
            self.shape.is_dodging() && self.mechanics.iter().all(|&it| it == Mechanic::Blocks);
        let direct = self
            .between_corners()
            .filter(|_| is_direct && !can_jump(self.settings));
        let static_moves = direct.unwrap_or(places.saturating_mul(self.keys + 1));
        let falling = if self.has(Mechanic::Blocks) { rows } else { 0 };
        static_moves
            .saturating_add(falling)
            .min(self.settings.most_moves())
    }

    /// A length that makes good use of the map.
    fn usual_moves(&self) -> usize {
        let Shape { rows, cols, .. } = self.shape;
        let walk = (rows * cols / 5).min(3 * (rows + cols)) + self.keys * (rows + cols) / 6;
        let plain = match self.settings.motion {
            _ if self.shape.is_dodging() => return rows.max(cols) * 5 / 4,
            Motion::King if self.is_open_ground() => return rows * 4 / 3,
            _ if self.is_open_ground() => return rows * 3 / 2 + cols / 3,
            _ if self.counts_climbs() => return (rows + cols) * 5 / 4,
            _ if self.shape.count(self.shape.filler()).is_none() => return (rows + cols) / 4,
            Motion::Tilt => ((rows + cols) * 2 / 3).min(20),
            Motion::Knight => walk / 2,
            Motion::King => walk * 3 / 4,
            // Rooms and loops are shorter ways than a maze has.
            Motion::Walk if self.is_designed() => walk * 4 / 5,
            Motion::Walk => walk,
        };
        plain * 2 / (2 + shortcuts(self.settings).min(2))
    }

    /// Whether its levels are [designed](super::design) in rooms, which a larger map is too slow for.
    pub(super) fn is_designed(&self) -> bool {
        let Shape { rows, cols, .. } = self.shape;
        let fits = rows.min(cols) >= 5 && rows * cols <= MOST_DESIGNED_CELLS;
        // A room can be crossed in many equal ways.
        let suits = !self.unique || self.wants_open_ground();
        fits && suits && self.shape.problem.is_none() && DESIGNED.contains(self.shape.features())
    }

    /// Whether the blocks are the puzzle, with no rooms to hide in.
    pub(super) fn is_open_ground(&self) -> bool {
        self.is_designed() && self.wants_open_ground()
    }

    fn wants_open_ground(&self) -> bool {
        let has_doors = self.keys > 0 && !self.collects_keys();
        self.has(Mechanic::Blocks) && !has_doors && self.settings.climbs == 0
    }

    /// Whether the goal needs every key, so that a key matters without a door.
    pub(super) fn collects_keys(&self) -> bool {
        self.settings.goal.needs_keys()
    }

    /// Whether its problem asks for the least climbs, so that each level has just so many.
    pub(super) fn counts_climbs(&self) -> bool {
        self.shape
            .problem
            .as_ref()
            .is_some_and(|problem| problem.output.measure == Some(Measure::Climbs))
    }

    /// The settings of a level that takes this many `moves`. A limit that a header gives is that
    /// number, or else as high as it may be.
    fn settings_for(&self, moves: Option<usize>) -> Settings {
        let Some(problem) = &self.shape.problem else {
            return self.settings;
        };
        let wanted = Field::Limit.set_in(self.settings, moves.unwrap_or(usize::MAX));
        problem.nearest_settings(wanted, self.shape.area())
    }

    /// `level` with the limit that the search left out. One that a header gives is its `moves`.
    pub(super) fn limited(&self, level: Level, moves: Option<usize>) -> Level {
        let settings = Settings {
            limit: self.settings_for(moves).limit,
            ..level.settings()
        };
        level.with_counts(settings)
    }

    /// The promise of its problem that `level` breaks, whatever its size and its limit. That it can
    /// be won is asked of every level, so it is not checked here.
    pub(super) fn breach(&self, level: &Level) -> Option<String> {
        let problem = self.shape.problem.as_ref()?;
        let limited = self.limited(level.clone(), None);
        let (promise, _place) = problem.visible_breach_at_any_size(&limited)?;
        Some(promise)
    }

    pub(super) fn without_blocks(&self) -> Self {
        let mut order = self.clone();
        order
            .mechanics
            .retain(|&mechanic| mechanic != Mechanic::Blocks);
        Self {
            shape: order.shape.without(Cell::Block),
            moves: 1..=usize::MAX,
            ..order
        }
    }

    /// For a level too short for its mechanics to matter.
    pub(super) fn without_mechanics(&self) -> Self {
        Self {
            mechanics: Vec::new(),
            ..self.clone()
        }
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
    settings
        .features()
        .intersects(Features::KNIGHT | Features::JUMPS)
}

/// Adds the mechanics that an order leaves to us.
fn with_usual_mechanics(mut kind: Kind) -> Kind {
    if kind
        == (Kind {
            slack: kind.slack.clone(),
            denied: kind.denied,
            ..Kind::default()
        })
    {
        (kind.rows, kind.cols, kind.keys) = (Some(13), Some(17), Keys::Exactly(3));
        kind.water = !kind.denied.dead_ends;
    }
    kind.water |= kind.slack.is_some() && !kind.blocks && kind.problem.is_none();
    kind
}

fn settings(kind: &Kind) -> Result<Settings, OrderError> {
    let (heroes, decoys) = (kind.heroes.unwrap_or(1), kind.decoys.unwrap_or(0));
    let usual = if heroes > 1 || decoys > 0 {
        Motion::Tilt
    } else {
        Motion::Walk
    };
    let own = kind
        .problem
        .as_ref()
        .map_or(Settings::new(usual, Goal::Exit), |problem| {
            let wanted = Settings::default().with_climbs(kind.climbs.unwrap_or(2));
            problem.nearest_settings(wanted.with_jumps(kind.jumps.unwrap_or(2)), usize::MAX)
        });
    let (motion, goal) = (
        kind.motion.unwrap_or(own.motion),
        kind.goal.unwrap_or(own.goal),
    );
    let (climbs, jumps) = (
        kind.climbs.unwrap_or(own.climbs),
        kind.jumps.unwrap_or(own.jumps),
    );
    if let Some(problem) = &kind.problem {
        require!(
            motion == own.motion,
            "{problem} has motion {}, not {motion}",
            own.motion
        );
        require!(
            goal == own.goal,
            "{problem} has goal {}, not {goal}",
            own.goal
        );
        for (field, ordered, noun) in [
            (Field::Climbs, climbs, "climb"),
            (Field::Jumps, jumps, "jump"),
        ] {
            let (own, bounds) = (field.of(own), problem.bounds_of(field, usize::MAX));
            let has = match own {
                _ if problem.input.has(field) => format!("{bounds} {noun}s"),
                0 => format!("no {noun}s to order"),
                _ => counted(own, noun),
            };
            require!(own == usize::from(ordered), "{problem} has {has}");
        }
        require!(heroes == 1, "{problem} has exactly one hero");
    }
    require!(heroes > 0, "a level needs a hero");
    require!(
        goal != Goal::Flood || kind.problem.is_some(),
        "only a problem has goal flood"
    );
    require!(
        heroes.saturating_add(decoys) <= MAX_PIECES,
        "a level has at most {MAX_PIECES} heroes and decoys"
    );
    let settings = Settings {
        motion,
        goal,
        climbs,
        jumps,
        ..own
    };
    settings
        .validate()
        .map_err(|error| OrderError(error.to_string()))?;
    match motion {
        Motion::Tilt => {
            require!(
                heroes == 1 || goal != Goal::Stop,
                "goal stop has just one hero"
            );
        }
        Motion::Walk | Motion::King | Motion::Knight => {
            require!(heroes == 1, "only motion tilt moves more than one hero");
            require!(decoys == 0, "only motion tilt has decoys");
        }
    }
    Ok(settings)
}

/// The size that was ordered, or one with room for the moves, the keys and the shortcuts.
fn size(kind: &Kind, settings: Settings) -> (usize, usize) {
    // A range with a far end means "at least", and is not meant to be filled.
    let longest = kind.moves.as_ref().map_or(0, |moves| {
        *moves.end().min(&moves.start().saturating_mul(4).max(500))
    });
    let keys = if let Keys::Exactly(keys) = kind.keys {
        keys.min(Letter::COUNT)
    } else {
        0
    };
    let shortcuts = shortcuts(settings);
    let cells_a_move = match settings.motion {
        Motion::Knight => 6 + 12 * shortcuts,
        Motion::Walk | Motion::King | Motion::Tilt => 4 + 4 * shortcuts,
    };
    // Each shortcut needs some rows and columns of its own to cross.
    let needed = longest
        .saturating_mul(cells_a_move)
        .max(shortcuts.saturating_mul(12 * shortcuts));
    let needed = needed.max(50 * keys).min(MOST_CELLS * 9 / 10);
    let has_border = kind
        .problem
        .as_ref()
        .is_some_and(|problem| problem.promises.border);
    let (rows, cols) = match settings.motion {
        Motion::Tilt if has_border => (10, 10),
        Motion::Tilt => (needed.isqrt().max(8), needed.isqrt().max(8)),
        // Blocks need height to fall through.
        Motion::Walk | Motion::King
            if kind.blocks
                && kind.keys == Keys::Unnamed
                && needed <= 108
                && kind.problem.is_none() =>
        {
            (12, 9)
        }
        Motion::Walk | Motion::King | Motion::Knight => {
            let rows = (needed.max(165) * 3 / 4).isqrt() | 1;
            (rows, (needed.max(165) / rows) | 1)
        }
    };
    let across = |side: Option<usize>| side.and_then(|side| needed.checked_div(side)).unwrap_or(0);
    let (rows, cols) = (rows.max(across(kind.cols)), cols.max(across(kind.rows)));
    let (rows, cols) = (
        kind.rows.unwrap_or(rows.min(60_000)),
        kind.cols.unwrap_or(cols.min(60_000)),
    );
    match (&kind.problem, kind.rows.or(kind.cols)) {
        (None, _) => (rows, cols),
        (Some(problem), Some(side)) if problem.is_square() => (side, kind.cols.unwrap_or(side)),
        (Some(problem), _) => {
            // What the problem promises should cover at most a third of the map.
            let room = problem
                .least_symbols()
                .saturating_mul(3)
                .min(MOST_CELLS / 2);
            let (down, across) = problem.size_for(rows, cols, room);
            (kind.rows.unwrap_or(down), kind.cols.unwrap_or(across))
        }
    }
}

fn key_count(kind: &Kind, settings: Settings, cells: usize) -> usize {
    let shortest = kind
        .moves
        .as_ref()
        .map_or(usize::MAX, |moves| *moves.start());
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
    let Some(problem) = &kind.problem else {
        let (heroes, decoys) = (kind.heroes.unwrap_or(1), kind.decoys.unwrap_or(0));
        return Shape::new(rows, cols, settings)
            .with(Cell::Wall, super::ANY)
            .with(Cell::Hero, heroes..=heroes)
            .with(Cell::Decoy, decoys..=decoys);
    };
    let mut shape = Shape::of_problem(problem, rows, cols).with_settings(settings);
    let is_paired = problem.promises.paired_keys;
    let filler = match shape.filler() {
        Cell::Block => None,
        Cell::Door(_) if is_paired => None,
        filler => Some(filler),
    };
    shape.quotas.retain(|quota| {
        matches!(quota.cell, Cell::Hero | Cell::Decoy | Cell::Exit) || Some(quota.cell) == filler
    });
    let exits = shape
        .count(Cell::Exit)
        .map_or(0, |exits| *exits.start().max(&1));
    let decoys = kind.decoys.unwrap_or(problem.count_of(Cell::Decoy).least);
    shape
        .with(Cell::Exit, exits..=exits)
        .with(Cell::Decoy, decoys..=decoys)
}
