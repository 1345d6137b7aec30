//! Random mixes of the game's mechanics. Each can be written as a problem file or as a level file,
//! and makes small random boards for itself.

use std::fmt::Write;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use talchul::{Goal, Level, Motion, Problem};

/// The number that a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The fewest moves that win.
    Moves,
    /// The most turns that the hero can wait at the start and still win.
    Slack,
    /// The fewest climbs that win.
    Climbs,
}

/// How a puzzle says where the start and the exits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// The hero and the exits have symbols.
    Marked,
    /// The start is at the top left and the exit at the top right. If `walled`, either cell may be
    /// a wall.
    Corners { walled: bool },
    /// The hero has a symbol, and the exits are on the border.
    Border,
}

/// The rules of a puzzle. Its symbols are those of level files.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub motion: Motion,
    pub goal: Goal,
    pub limit: Option<u32>,
    pub climbs: u32,
    pub jumps: u32,
    pub ends: Ends,
    pub question: Question,
    /// Whether each key counts separately, although they all have the same symbol.
    pub has_distinct_keys: bool,
    /// The symbols that the puzzle has, other than those of the floor, the hero and the exit.
    pub symbols: String,
}

impl Puzzle {
    /// A walk to an exit, over nothing but floor.
    pub fn plain() -> Self {
        Self {
            motion: Motion::Walk,
            goal: Goal::Exit,
            limit: None,
            climbs: 0,
            jumps: 0,
            ends: Ends::Marked,
            question: Question::Moves,
            has_distinct_keys: false,
            symbols: String::new(),
        }
    }

    /// A random mix of mechanics. Not every mix is a valid problem.
    pub fn random(random: &mut Pcg64) -> Self {
        // A motion or a goal that is listed twice is twice as likely.
        let motions = [
            Motion::Walk,
            Motion::Walk,
            Motion::King,
            Motion::Knight,
            Motion::Tilt,
            Motion::Tilt,
        ];
        let goals = [
            Goal::Exit,
            Goal::Exit,
            Goal::Edge,
            Goal::Keys,
            Goal::Stop,
            Goal::Stop,
        ];
        let mut puzzle = Self {
            motion: *motions.choose(random).unwrap(),
            goal: *goals.choose(random).unwrap(),
            ..Self::plain()
        };
        if random.random_bool(0.8) {
            puzzle.symbols.push('#');
        }

        // A flood and a question about climbs get no further mechanics.
        match random.random_range(0..25) {
            0 => {
                puzzle.motion = Motion::Walk;
                puzzle.goal = Goal::Flood;
                puzzle.symbols.push('~');
                return puzzle;
            }
            1 => {
                puzzle.question = Question::Climbs;
                return puzzle;
            }
            2 => puzzle.question = Question::Slack,
            3..=5 => puzzle.limit = Some(random.random_range(1..5)),
            _ => {}
        }

        puzzle.add_random_mechanics(random);
        if puzzle.has_exit() {
            puzzle.ends = match random.random_range(0..10) {
                0 => Ends::Border,
                1 => Ends::Corners { walled: false },
                2 => Ends::Corners {
                    walled: puzzle.climbs == 0,
                },
                _ => Ends::Marked,
            };
        }
        puzzle
    }

    /// Adds some of keys, doors, water, blocks, decoys, climbs and jumps.
    fn add_random_mechanics(&mut self, random: &mut Pcg64) {
        let is_tilt = self.motion == Motion::Tilt;
        let keys_and_doors = *["", "", "a", "ab", "aA", "aA", "abA", "abAB"]
            .choose(random)
            .unwrap();
        self.symbols += keys_and_doors;
        self.has_distinct_keys = keys_and_doors == "a" && random.random_bool(0.5);

        let chance_of_decoys = if is_tilt { 0.6 } else { 0.0 };
        for (symbol, chance) in [('~', 0.5), ('*', 0.35), ('&', chance_of_decoys)] {
            if random.random_bool(chance) {
                self.symbols.push(symbol);
            }
        }

        if !is_tilt && random.random_bool(0.4) {
            self.climbs = random.random_range(1..3);
        }
        if matches!(self.motion, Motion::Walk | Motion::King) && random.random_bool(0.3) {
            self.jumps = 1;
        }
    }

    fn has_exit(&self) -> bool {
        matches!(self.goal, Goal::Exit | Goal::Stop)
    }

    /// Whether a board shows the hero with a symbol.
    fn marks_hero(&self) -> bool {
        self.goal != Goal::Flood && !matches!(self.ends, Ends::Corners { .. })
    }

    /// Whether a board shows the exit with a symbol.
    fn marks_exit(&self) -> bool {
        self.has_exit() && self.ends == Ends::Marked
    }

    /// The fields that a level file and a problem's `[rules]` have in common.
    fn settings(&self) -> String {
        let Self {
            motion,
            goal,
            climbs,
            jumps,
            ..
        } = self;
        let mut text =
            format!("motion = '{motion}'\ngoal = '{goal}'\nclimbs = {climbs}\njumps = {jumps}\n");
        if let Some(limit) = self.limit {
            writeln!(text, "limit = {limit}").unwrap();
        }
        text
    }

    /// The puzzle as a problem, if its mix of mechanics is valid.
    pub fn problem(&self) -> Option<Problem> {
        let mut file = String::from("format = 1\nname = 'mix'\n[symbols]\n");
        for (field, symbol, is_used) in [
            ("hero", '@', self.marks_hero()),
            ("exit", '>', self.marks_exit()),
            ("wall", '#', self.symbols.contains('#')),
            ("water", '~', self.symbols.contains('~')),
            ("block", '*', self.symbols.contains('*')),
            ("decoy", '&', self.symbols.contains('&')),
        ] {
            if is_used {
                writeln!(file, "{field} = '{symbol}'").unwrap();
            }
        }

        let keys: String = self.symbols.matches(char::is_lowercase).collect();
        let doors: String = self.symbols.matches(char::is_uppercase).collect();
        writeln!(
            file,
            "keys = '{keys}'\ndoors = '{doors}'\n[rules]\n{}",
            self.settings()
        )
        .unwrap();

        writeln!(file, "distinct_keys = {}", self.has_distinct_keys).unwrap();
        match self.ends {
            Ends::Marked => {}
            Ends::Border => file += "exit = 'border'\n",
            Ends::Corners { walled } => {
                writeln!(
                    file,
                    "start = 'top-left'\nexit = 'top-right'\nwalled_ends = {walled}"
                )
                .unwrap();
            }
        }

        if !keys.is_empty() {
            file += "[promises]\nkeys = [0, 20]\n";
        }
        file += match self.question {
            Question::Moves => "",
            Question::Slack => "[output]\nwin = '{slack}'\nendless = 'endless'\n",
            Question::Climbs => "[output]\nwin = '{climbs}'\n",
        };
        Problem::from_toml(&file).ok()
    }

    /// The board with these `rows` as a level without a problem, if a level file can express it.
    pub fn level(&self, rows: &[String]) -> Option<Level> {
        if self.ends != Ends::Marked || self.question != Question::Moves || self.has_distinct_keys {
            return None;
        }
        format!("{}map = {rows:?}", self.settings()).parse().ok()
    }

    /// The rows of a random board of at most 20 cells, with up to `heroes` heroes. Not every board
    /// is valid, since one piece may be put on top of another.
    pub fn board(&self, heroes: usize, random: &mut Pcg64) -> Vec<String> {
        let rows = random.random_range(1..=4);
        let cols = random.random_range(1..=5);

        // Walls are three times as likely as any other symbol. The decoy is placed afterwards.
        let scattered: Vec<_> = self
            .symbols
            .replace('&', "")
            .replace('#', "###")
            .chars()
            .collect();
        let density = random.random_range(0.2..0.8);
        let mut cells = vec!['.'; rows * cols];
        for cell in &mut cells {
            if random.random_bool(density) {
                *cell = scattered.choose(random).copied().unwrap_or('.');
            }
        }

        let mut pieces = Vec::new();
        if self.symbols.contains('&') {
            pieces.push('&');
        }
        if self.marks_exit() {
            pieces.push('>');
        }
        if self.marks_hero() {
            pieces.extend(std::iter::repeat_n('@', heroes));
        }
        for piece in pieces {
            cells[random.random_range(0..rows * cols)] = piece;
        }
        cells.chunks(cols).map(String::from_iter).collect()
    }
}
