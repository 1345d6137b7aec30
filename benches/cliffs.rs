//! This benchmark looks for performance cliffs: levels on which one more symbol, or another
//! setting, costs far more than it should. Each changed level is compared with its twin, which is
//! the same level without the change.
//!
//! `cargo bench --bench cliffs` first measures the cliffs that have been fixed, and fails if one of
//! them is back. It then makes every small change to some ordinary levels, and lists the worst
//! results. A number after `--` is the seed for those ordinary levels.

#[path = "speed/board.rs"]
#[expect(dead_code, reason = "only some of the boards are needed")]
mod board;

use std::ops::ControlFlow::{Break, Continue};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use board::{Board, Ground};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use talchul::{Level, Outcome, Solver};
use talchul_core::solve::Engine;

/// A level is a cliff if it takes more than this many times as long as its twin.
const MAX_RATIO: u32 = 10;
/// A time below this one is never a cliff, whatever its ratio.
const HARMLESS_TIME: Duration = Duration::from_millis(300);
/// A level that needs more bytes than this is a cliff, whatever its time.
const MAX_MEMORY: usize = 256 << 20;
const TIMEOUT: Duration = Duration::from_secs(2);
/// The number of rows in the table of the worst times, unless there are more cliffs than that.
const LISTED_ROWS: usize = 12;

/// A board with settings. The two may not make a valid level.
#[derive(Clone)]
struct Draft {
    board: Board,
    /// The settings, as lines of TOML.
    settings: String,
}

impl Draft {
    fn level(&self) -> Option<Level> {
        let file = format!("{}\nmap = '''\n{}'''", self.settings, self.board.text());
        file.parse().ok()
    }

    /// Returns a copy with one change, which is either a symbol to add or a line of settings.
    /// Returns `None` if no free cell is found for the symbol.
    fn changed(&self, change: &str, rng: &mut Pcg64) -> Option<Self> {
        let mut draft = self.clone();
        if let Some((name, _)) = change.split_once('=') {
            draft.replace_setting(name, change);
        } else if change == "~, walled in" {
            // The corner of a vault has walls on every side.
            draft.board.cells[0] = b'~';
        } else {
            // A block starts in the top eight rows, so that it falls for a long time.
            let suits = |board: &Board, cell: usize| change != "*" || cell < 8 * board.side;
            let symbol = change.as_bytes()[0];
            (0..100).find_map(|_| draft.board.place(symbol, rng, suits))?;
        }
        Some(draft)
    }

    /// Adds `line` to the settings, in place of any line that sets `name`.
    fn replace_setting(&mut self, name: &str, line: &str) {
        let mut lines: Vec<&str> = self.settings.lines().collect();
        lines.retain(|other| !other.starts_with(name));
        lines.push(line);
        self.settings = lines.join("\n");

        let goal_has_no_exit = line.contains("edge") || line.contains("keys");
        if goal_has_no_exit {
            for cell in &mut self.board.cells {
                if *cell == b'>' {
                    *cell = b'.';
                }
            }
        }
    }

    /// Measures the time that the draft takes to solve. The draft must be a valid level.
    fn time(&self) -> Duration {
        let level = self.level().expect("a level");
        Cost::of(&level, Solver::new, TIMEOUT).time
    }
}

/// What it costs to solve a level.
#[derive(Clone, Copy)]
struct Cost {
    /// The better time of two runs, or `Duration::MAX` if the solver gave up.
    time: Duration,
    /// The most bytes that the solver reported.
    memory: usize,
}

impl Cost {
    fn of(level: &Level, solver: fn() -> Solver, timeout: Duration) -> Self {
        let mut cost = Self {
            time: Duration::MAX,
            memory: 0,
        };

        for _ in 0..2 {
            let start = Instant::now();
            let outcome = solver().solve_watched(level, |progress| {
                cost.memory = cost.memory.max(progress.memory);
                if start.elapsed() < timeout {
                    Continue(())
                } else {
                    Break(())
                }
            });
            if matches!(outcome, Outcome::GaveUp(_)) {
                break;
            }
            cost.time = cost.time.min(start.elapsed());
        }
        cost
    }

    fn gave_up(self) -> bool {
        self.time == Duration::MAX
    }

    /// Formats the time and the memory as two cells of a table.
    fn table_cells(self) -> String {
        let time = if self.gave_up() {
            "gave up".into()
        } else {
            format!("{:.1?}", self.time)
        };
        format!("{time} | {} MiB", self.memory.div_ceil(1 << 20))
    }
}

/// The measurement of one changed level.
struct Row {
    name: String,
    engine: Engine,
    cost: Cost,
    /// The time to compare with. It is the twin's time, or in one table the reference engine's.
    baseline: Duration,
}

impl Row {
    fn measure(name: String, level: &Level, baseline: Duration) -> Self {
        Self {
            name,
            engine: Engine::choose(level),
            cost: Cost::of(level, Solver::new, TIMEOUT),
            baseline,
        }
    }

    fn ratio(&self) -> f64 {
        self.cost.time.min(TIMEOUT).div_duration_f64(self.baseline)
    }

    fn is_cliff(&self) -> bool {
        let allowed_time = HARMLESS_TIME.max(self.baseline * MAX_RATIO);
        self.cost.time > allowed_time || self.cost.memory > MAX_MEMORY
    }

    /// Returns the row compared with the reference engine, if that is three times as fast. The
    /// first millisecond is left out, so that noise on a quick level does not count.
    fn beaten_by_reference(&self, level: &Level) -> Option<Self> {
        let own_time = self.cost.time.min(TIMEOUT);
        let allowed = own_time.saturating_sub(Duration::from_millis(1)) / 3;
        let reference = Cost::of(level, || Solver::new().with_reference_engine(), allowed);
        if reference.time >= allowed {
            return None;
        }
        Some(Self {
            name: self.name.clone(),
            baseline: reference.time,
            ..*self
        })
    }
}

fn print_table<'a>(title: &str, baseline_title: &str, rows: impl IntoIterator<Item = &'a Row>) {
    println!("\n| {title} | Engine | Time | Memory | {baseline_title} | Ratio |");
    println!("|---|---|--:|--:|--:|--:|");
    for row in rows {
        let Row { name, baseline, .. } = row;
        let engine = row.engine.name();
        let cost = row.cost.table_cells();
        let over = if row.cost.gave_up() { "over " } else { "" };
        let ratio = row.ratio();
        println!("| {name} | {engine} | {cost} | {baseline:.1?} | {over}{ratio:.1} |");
    }
}

/// Makes a random board. It may fail, and is then called again.
type Make = fn(&mut Pcg64) -> Option<Board>;

/// Makes boards until one can be won with these `settings`.
fn draft(make: Make, settings: &str, rng: &mut Pcg64) -> Draft {
    loop {
        let Some(board) = make(rng) else { continue };
        let draft = Draft {
            board,
            settings: settings.into(),
        };
        if let Some(level) = draft.level()
            && talchul::solve(&level).route().is_some()
        {
            return draft;
        }
    }
}

fn far_apart(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    board.place_far_apart(rng)?;
    Some(board)
}

/// Makes a long, narrow board with the hero in the last cell and the exit in the first.
fn strip(rows: usize, cols: usize, walls: f64, rng: &mut Pcg64) -> Board {
    let mut board = Board {
        side: cols,
        cells: vec![b'.'; rows * cols],
    };
    board.cells[0] = b'>';
    board.cells[rows * cols - 1] = b'@';
    board.sprinkle(b'#', walls, rng);
    board
}

/// Makes a board with 256 keys and doors: 14 keys, their doors before the exit, and 228 more doors.
fn doors_in_the_open(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::scattered(200, 0.2, rng);
    board.free_keys(14, rng)?;
    for door in (b'A'..=b'N').cycle().take(228) {
        board.place_anywhere(door, rng)?;
    }
    Some(board)
}

/// Makes a vault whose goal is an exit in its corner, which not even a king can reach.
fn sealed_vault(rng: &mut Pcg64) -> Draft {
    let mut draft = draft(Board::vault, "goal = 'keys'", rng);
    draft.board.cells[0] = b'>';
    draft.board.cells[82] = b'#';
    draft.settings = String::new();
    draft
}

/// Measures the cliffs that have been fixed.
fn measure_fixed_cliffs(rng: &mut Pcg64) -> Vec<Row> {
    let tilt = "motion = 'tilt'";
    let keys = "goal = 'keys'";
    let king = "motion = 'king'";

    // Each row has a name, the twin, and the change that made a cliff of the twin.
    let cases = [
        (
            "1 x 65,535",
            draft(|rng| Some(strip(1, 65_535, 0.0, rng)), "", rng),
            "*",
        ),
        (
            "rocks 4096²",
            draft(|rng| far_apart(Ground::Rocks, 4096, rng), "", rng),
            "*",
        ),
        (
            "30,000 x 20",
            draft(|rng| Some(strip(30_000, 20, 0.1, rng)), "", rng),
            "*",
        ),
        (
            "tilt 1000²",
            draft(|rng| far_apart(Ground::Rocks, 1000, rng), tilt, rng),
            "*",
        ),
        ("256 keys and doors", draft(doors_in_the_open, "", rng), "A"),
        ("vault", draft(Board::vault, keys, rng), "~, walled in"),
        ("vault", draft(Board::vault, keys, rng), king),
        ("vault with a sealed exit", sealed_vault(rng), king),
    ];

    let mut rows = Vec::new();
    for (name, twin, change) in cases {
        let changed = twin.changed(change, rng).expect("room for the change");
        let level = changed.level().expect("a level");
        rows.push(Row::measure(
            format!("{name}, `{change}`"),
            &level,
            twin.time(),
        ));
    }
    rows
}

fn near_exit(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, 2000, rng);
    let exit = board.place_anywhere(b'>', rng)?;
    *board.cells.get_mut(exit + 9)? = b'@';
    Some(board)
}

fn chasing_water(rng: &mut Pcg64) -> Option<Board> {
    let mut board = far_apart(Ground::Rocks, 500, rng)?;
    board.chase(board.find(b'@'), rng)?;
    Some(board)
}

fn gated_keys(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, 300, rng);
    board.gate(6, rng)?;
    Some(board)
}

fn free_keys(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, 200, rng);
    board.free_keys(8, rng)?;
    Some(board)
}

fn two_marbles(rng: &mut Pcg64) -> Option<Board> {
    let mut board = far_apart(Ground::Rocks, 64, rng)?;
    board.place_anywhere(b'&', rng)?;
    Some(board)
}

/// The ordinary levels. Each row has a name, the settings, and the function that makes the board.
const ORDINARY: [(&str, &str, Make); 11] = [
    ("rocks 50²", "", |rng| far_apart(Ground::Rocks, 50, rng)),
    ("rocks 1000²", "", |rng| {
        far_apart(Ground::Rocks, 1000, rng)
    }),
    ("rooms 300²", "", |rng| far_apart(Ground::Rooms, 300, rng)),
    ("maze 1000²", "", |rng| far_apart(Ground::Maze, 1000, rng)),
    ("near exit 2000²", "", near_exit),
    ("water 500²", "", chasing_water),
    ("6 gated keys 300²", "", gated_keys),
    ("8 free keys 200²", "", free_keys),
    ("vault", "goal = 'keys'", Board::vault),
    ("3 climbs 500²", "climbs = 3", |rng| {
        far_apart(Ground::Rocks, 500, rng)
    }),
    ("two marbles 64²", "motion = 'tilt'", two_marbles),
];

/// The changes that are made to each ordinary level, one at a time.
const CHANGES: [&str; 18] = [
    "#",
    "~",
    "*",
    "a",
    "A",
    ">",
    "&",
    "@",
    "motion = 'king'",
    "motion = 'knight'",
    "motion = 'tilt'",
    "goal = 'edge'",
    "goal = 'keys'",
    "goal = 'stop'",
    "limit = 100",
    "climbs = 1",
    "climbs = 40",
    "jumps = 1",
];

/// Makes every change to every ordinary level, and prints the worst results.
fn search_for_cliffs(rng: &mut Pcg64) {
    let mut rows = Vec::new();
    let mut slower_than_reference = Vec::new();
    for (name, settings, make) in ORDINARY {
        let twin = draft(make, settings, rng);
        let twin_time = twin.time();
        for change in CHANGES {
            let Some(level) = twin.changed(change, rng).and_then(|draft| draft.level()) else {
                continue;
            };
            let row = Row::measure(format!("{name}, `{change}`"), &level, twin_time);
            if let Some(comparison) = row.beaten_by_reference(&level) {
                slower_than_reference.push(comparison);
            }
            rows.push(row);
        }
    }

    let cliffs = rows.iter().filter(|row| row.is_cliff()).count();
    println!(
        "\nOf {} changes, {cliffs} are cliffs, and on {} the reference is three times as fast.",
        rows.len(),
        slower_than_reference.len()
    );

    // The cliffs come first, and within each group the highest ratios.
    rows.sort_by(|a, b| {
        let cliffs_first = b.is_cliff().cmp(&a.is_cliff());
        cliffs_first.then(b.ratio().total_cmp(&a.ratio()))
    });
    print_table(
        "Worst in time",
        "Its twin",
        rows.iter().take(LISTED_ROWS.max(cliffs)),
    );

    rows.sort_by_key(|row| std::cmp::Reverse(row.cost.memory));
    print_table(
        "Worst in memory",
        "Its twin",
        rows.iter().take(LISTED_ROWS / 3),
    );

    if !slower_than_reference.is_empty() {
        print_table(
            "Slower than the reference",
            "The reference",
            &slower_than_reference,
        );
    }
}

fn main() -> ExitCode {
    println!("A cliff takes over {HARMLESS_TIME:?} and over {MAX_RATIO} times its twin's time,");
    println!(
        "or over {} MiB. The first table must have none.",
        MAX_MEMORY >> 20
    );
    let fixed = measure_fixed_cliffs(&mut Pcg64::seed_from_u64(1));
    print_table("Level, and its change", "Its twin", &fixed);

    let seed = std::env::args().find_map(|argument| argument.parse().ok());
    search_for_cliffs(&mut Pcg64::seed_from_u64(seed.unwrap_or(1)));

    if fixed.iter().any(Row::is_cliff) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
