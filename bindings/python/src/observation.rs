//! A game as planes of numbers, which hold all that its future depends on.

use talchul::{Cell, Game, Goal, KeySet, Letter, Level, Motion, Pos};

/// The planes that come before those of the letters.
const PLANES: [&str; 12] = [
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
const MAP: usize = 0;
const WALL: usize = 1;
const EXIT: usize = 2;
const HERO: usize = 3;
const DECOY: usize = 4;
const WATER: usize = 5;
const BLOCK: usize = 6;
const MOVES_LEFT: usize = 7;
const MOTION: usize = 10;
/// The planes of each letter.
const OF_LETTER: [&str; 3] = ["key", "door", "held"];

const MOTIONS: [Motion; 4] = [Motion::Walk, Motion::King, Motion::Tilt, Motion::Knight];
const GOALS: [Goal; 5] = [Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop, Goal::Flood];

/// The size of an observation. A smaller map lies in its top left corner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) letters: usize,
}

/// The letters of a level's keys and doors.
pub(crate) fn letters(level: &Level) -> KeySet {
    level
        .cells()
        .filter_map(|cell| {
            if let Cell::Key(it) | Cell::Door(it) = cell {
                Some(it)
            } else {
                None
            }
        })
        .collect()
}

/// The largest of a level's limit, climbs and jumps.
pub(crate) fn largest_budget(level: &Level) -> u32 {
    let settings = level.settings();
    settings
        .limit
        .unwrap_or(0)
        .max(settings.climbs.max(settings.jumps).into())
}

impl Layout {
    pub(crate) fn plane_names(self) -> Vec<String> {
        let of_letters =
            (0..self.letters).flat_map(|index| OF_LETTER.map(|name| format!("{name}_{index}")));
        PLANES
            .map(String::from)
            .into_iter()
            .chain(of_letters)
            .collect()
    }

    pub(crate) fn len(self) -> usize {
        (PLANES.len() + OF_LETTER.len() * self.letters) * self.rows * self.cols
    }
}

/// The observation of one game, kept up to date.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    layout: Layout,
    /// Each an `i16` in the machine's byte order.
    values: Vec<[u8; 2]>,
    letters: Vec<Letter>,
    /// The keys that are shown as held.
    held: KeySet,
    /// The planes of water and blocks, if the level has any.
    moving: Vec<usize>,
    /// What the planes of the moves, climbs and jumps left are filled with.
    left: [usize; 3],
    /// Whether a wait changes nothing.
    pub(crate) is_timeless: bool,
}

impl Observation {
    /// The level must fit `layout`, and its budgets an `i16`.
    pub(crate) fn new(layout: Layout, game: &Game<'_>) -> Self {
        let (level, settings) = (game.level(), game.level().settings());
        let has = [
            (WATER, level.cells().any(|cell| cell == Cell::Water)),
            (BLOCK, level.blocks().next().is_some()),
        ];
        let mut new = Self {
            layout,
            values: vec![[0; 2]; layout.len()],
            letters: letters(level).letters().collect(),
            held: KeySet::default(),
            moving: has
                .into_iter()
                .filter_map(|(plane, has)| has.then_some(plane))
                .collect(),
            left: [0; 3],
            is_timeless: settings.limit.is_none() && has.iter().all(|&(_, has)| !has),
        };
        for (at, cell) in places(level).zip(level.cells()) {
            let plane = match cell {
                Cell::Wall => WALL,
                Cell::Exit => EXIT,
                Cell::Key(letter) => new.first_plane_of(letter),
                Cell::Door(letter) => new.first_plane_of(letter) + 1,
                _ => MAP,
            };
            new.set(MAP, at, true);
            new.set(plane, at, true);
        }
        new.fill(
            MOTION,
            MOTIONS
                .iter()
                .position(|&it| it == settings.motion)
                .unwrap_or(0),
        );
        new.fill(
            MOTION + 1,
            GOALS
                .iter()
                .position(|&it| it == settings.goal)
                .unwrap_or(0),
        );
        new.update(game);
        new
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.values.as_flattened()
    }

    pub(crate) fn update(&mut self, game: &Game<'_>) {
        let level = game.level();
        for (plane, pieces) in [(HERO, game.heroes()), (DECOY, game.decoys())] {
            self.fill(plane, 0);
            for &at in pieces {
                self.set(plane, at, true);
            }
        }
        for index in 0..self.moving.len() {
            let plane = self.moving[index];
            for at in places(level) {
                self.set(
                    plane,
                    at,
                    if plane == WATER {
                        game.is_wet(at)
                    } else {
                        game.has_block(at)
                    },
                );
            }
        }
        let moves_left = level
            .settings()
            .limit
            .map_or(0, |limit| limit as usize - game.moves());
        let left = [
            moves_left,
            game.climbs_left().into(),
            game.jumps_left().into(),
        ];
        if std::mem::replace(&mut self.left, left) != left {
            (MOVES_LEFT..)
                .zip(left)
                .for_each(|(plane, left)| self.fill(plane, left));
        }
        if std::mem::replace(&mut self.held, game.keys()) != game.keys() {
            for plane in game
                .keys()
                .letters()
                .map(|letter| self.first_plane_of(letter))
                .collect::<Vec<_>>()
            {
                // The door stays, since it still holds water back.
                self.fill(plane, 0);
                self.fill(plane + 2, 1);
            }
        }
    }

    fn first_plane_of(&self, letter: Letter) -> usize {
        PLANES.len() + OF_LETTER.len() * self.letters.partition_point(|&other| other < letter)
    }

    fn set(&mut self, plane: usize, at: Pos, is_on: bool) {
        let Layout { rows, cols, .. } = self.layout;
        self.values[(plane * rows + at.row()) * cols + at.col()] = i16::from(is_on).to_ne_bytes();
    }

    fn fill(&mut self, plane: usize, value: usize) {
        let area = self.layout.rows * self.layout.cols;
        self.values[plane * area..][..area]
            .fill(i16::try_from(value).unwrap_or(i16::MAX).to_ne_bytes());
    }
}

fn places(level: &Level) -> impl Iterator<Item = Pos> + use<> {
    let cols = level.cols();
    (0..level.rows()).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
}
