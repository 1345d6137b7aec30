//! Shows a game to a learning agent as a stack of planes, each with a number for every cell.
//!
//! The planes hold everything on which the rest of the game depends. Some mark cells with a 1, such
//! as the walls. Others are filled with one number, such as the moves that are left. Most planes
//! never change during a game, so after a move only those that can have changed are written.

use talchul::{Cell, Game, Goal, KeySet, Letter, Level, Motion, Pos};

/// The largest number that an observation can hold.
pub(super) const MAX_VALUE: u32 = i16::MAX as u32;

/// The names of the planes that every observation begins with.
const COMMON_PLANES: [&str; 12] = [
    "map",
    "wall",
    "exit",
    "hero",
    "decoy",
    "water",
    "block",
    "moves_left",
    "climbs_left",
    "jumps_left",
    "motion",
    "goal",
];

// The indices of those planes.
const MAP: usize = 0;
const WALL: usize = 1;
const EXIT: usize = 2;
const HERO: usize = 3;
const DECOY: usize = 4;
const WATER: usize = 5;
const BLOCK: usize = 6;
const MOVES_LEFT: usize = 7;
const CLIMBS_LEFT: usize = 8;
const JUMPS_LEFT: usize = 9;
const MOTION: usize = 10;
const GOAL: usize = 11;

/// The names of the planes that follow for each key letter.
const LETTER_PLANES: [&str; 3] = ["key", "door", "held"];

// The offsets of those planes from the letter's first plane.
const KEY: usize = 0;
const DOOR: usize = 1;
const HELD: usize = 2;

/// The plane `motion` is filled with an index into this list.
const MOTIONS: [Motion; 4] = [Motion::Walk, Motion::King, Motion::Tilt, Motion::Knight];
/// The plane `goal` is filled with an index into this list.
const GOALS: [Goal; 5] = [Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop, Goal::Flood];

/// The size of an observation. A smaller map lies in its top left corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The number of key letters that have planes.
    pub(super) letters: usize,
}

impl Layout {
    pub(super) fn plane_names(self) -> Vec<String> {
        let mut names = Vec::from(COMMON_PLANES.map(String::from));
        for index in 0..self.letters {
            names.extend(LETTER_PLANES.map(|name| format!("{name}_{index}")));
        }
        names
    }

    /// Returns the number of values in one plane.
    pub(super) fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Returns the number of values in all the planes.
    pub(super) fn value_count(self) -> usize {
        (COMMON_PLANES.len() + LETTER_PLANES.len() * self.letters) * self.area()
    }
}

/// Returns the letters of a level's keys and doors.
pub(super) fn letters_of(level: &Level) -> KeySet {
    level
        .cells()
        .filter_map(|cell| match cell {
            Cell::Key(letter) | Cell::Door(letter) => Some(letter),
            _ => None,
        })
        .collect()
}

/// The moves, climbs and jumps that are left in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Remaining {
    /// It is 0 on a level without a move limit.
    moves: usize,
    climbs: usize,
    jumps: usize,
}

impl Remaining {
    fn of(game: &Game<'_>) -> Self {
        let limit = game.level().settings().limit;
        Self {
            moves: limit.map_or(0, |limit| limit as usize - game.moves()),
            climbs: game.climbs_left().into(),
            jumps: game.jumps_left().into(),
        }
    }
}

/// The observation of one game. [`Observation::update`] must be called after each move.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    layout: Layout,
    /// The values by plane, row and column. Each is an `i16` in the machine's byte order.
    values: Vec<[u8; 2]>,
    /// The level's letters in alphabetical order, which is also the order of their planes.
    letters: Vec<Letter>,
    has_water: bool,
    has_blocks: bool,
    /// The keys that the planes show as held.
    shown_keys: KeySet,
    /// The numbers that the planes show as left.
    shown_remaining: Remaining,
    /// Whether waiting changes nothing on this level.
    pub(super) is_timeless: bool,
}

impl Observation {
    /// Observes the start of a game. Its level must fit `layout`, and its move limit, climbs and
    /// jumps must not exceed [`MAX_VALUE`].
    pub(super) fn new(layout: Layout, game: &Game<'_>) -> Self {
        let level = game.level();
        let has_water = level.cells().any(|cell| cell == Cell::Water);
        let has_blocks = level.blocks().next().is_some();
        let has_limit = level.settings().limit.is_some();

        let mut observation = Self {
            layout,
            values: vec![[0; 2]; layout.value_count()],
            letters: letters_of(level).letters().collect(),
            has_water,
            has_blocks,
            shown_keys: KeySet::default(),
            shown_remaining: Remaining::default(),
            is_timeless: !has_limit && !has_water && !has_blocks,
        };
        observation.show_level(level);
        observation.update(game);
        observation
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.values.as_flattened()
    }

    /// Rewrites the planes that a move can change.
    pub(super) fn update(&mut self, game: &Game<'_>) {
        self.show_pieces(HERO, game.heroes());
        self.show_pieces(DECOY, game.decoys());
        if self.has_water {
            for pos in positions(game.level()) {
                self.set(WATER, pos, game.is_wet(pos).into());
            }
        }
        if self.has_blocks {
            for pos in positions(game.level()) {
                self.set(BLOCK, pos, game.has_block(pos).into());
            }
        }
        self.show_remaining(Remaining::of(game));
        self.show_keys(game.keys());
    }

    /// Writes the planes that depend only on the level.
    fn show_level(&mut self, level: &Level) {
        for (pos, cell) in positions(level).zip(level.cells()) {
            self.set(MAP, pos, 1);
            let plane = match cell {
                Cell::Wall => WALL,
                Cell::Exit => EXIT,
                Cell::Key(letter) => self.first_plane_of(letter) + KEY,
                Cell::Door(letter) => self.first_plane_of(letter) + DOOR,
                _ => continue,
            };
            self.set(plane, pos, 1);
        }

        let settings = level.settings();
        let motion = MOTIONS.iter().position(|&motion| motion == settings.motion);
        let goal = GOALS.iter().position(|&goal| goal == settings.goal);
        self.fill(MOTION, motion.unwrap_or(0));
        self.fill(GOAL, goal.unwrap_or(0));
    }

    fn show_pieces(&mut self, plane: usize, pieces: &[Pos]) {
        self.fill(plane, 0);
        for &pos in pieces {
            self.set(plane, pos, 1);
        }
    }

    fn show_remaining(&mut self, remaining: Remaining) {
        if remaining == self.shown_remaining {
            return;
        }
        self.shown_remaining = remaining;
        self.fill(MOVES_LEFT, remaining.moves);
        self.fill(CLIMBS_LEFT, remaining.climbs);
        self.fill(JUMPS_LEFT, remaining.jumps);
    }

    /// Takes the keys that are held off the map. A key is never dropped again.
    fn show_keys(&mut self, keys: KeySet) {
        if keys == self.shown_keys {
            return;
        }
        self.shown_keys = keys;
        for letter in keys.letters() {
            // The door stays in its plane, because it still holds water back.
            let first_plane = self.first_plane_of(letter);
            self.fill(first_plane + KEY, 0);
            self.fill(first_plane + HELD, 1);
        }
    }

    fn first_plane_of(&self, letter: Letter) -> usize {
        let earlier_letters = self.letters.partition_point(|&other| other < letter);
        COMMON_PLANES.len() + LETTER_PLANES.len() * earlier_letters
    }

    fn set(&mut self, plane: usize, pos: Pos, value: i16) {
        let Layout { rows, cols, .. } = self.layout;
        let index = (plane * rows + pos.row()) * cols + pos.col();
        self.values[index] = value.to_ne_bytes();
    }

    fn fill(&mut self, plane: usize, value: usize) {
        let value = i16::try_from(value).unwrap_or(i16::MAX);
        let area = self.layout.area();
        self.values[plane * area..][..area].fill(value.to_ne_bytes());
    }
}

/// Returns the positions of a level's cells, row by row.
fn positions(level: &Level) -> impl Iterator<Item = Pos> + use<> {
    let cols = level.cols();
    (0..level.rows()).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
}
