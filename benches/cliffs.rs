//! Cliffs: levels on which one more symbol, or another setting, costs far more than it should.
//!
//! `cargo bench --bench cliffs` fails if one of the named kinds is back. It then makes every small
//! change to ordinary levels, and lists the worst. A number after `--` is the seed for those.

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

/// A level may take this many times as long as its twin, or any time below the floor.
const MOST_RATIO: u32 = 10;
const FLOOR: Duration = Duration::from_millis(300);
const MOST_MEMORY: usize = 256 << 20;
const TIMEOUT: Duration = Duration::from_secs(2);
const LISTED: usize = 12;

#[derive(Clone)]
struct Draft {
    board: Board,
    /// Lines of TOML.
    settings: String,
}

impl Draft {
    fn level(&self) -> Option<Level> {
        format!("{}\nmap = '''\n{}'''", self.settings, self.board.text())
            .parse()
            .ok()
    }

    /// With one more symbol, or with a line of settings in place of any that sets the same.
    fn changed(&self, change: &str, rng: &mut Pcg64) -> Option<Self> {
        let mut draft = self.clone();
        if let Some((name, _)) = change.split_once('=') {
            let others = self.settings.lines().filter(|line| !line.starts_with(name));
            draft.settings = others.chain([change]).collect::<Vec<_>>().join("\n");
            if change.contains("edge") || change.contains("keys") {
                draft
                    .board
                    .cells
                    .iter_mut()
                    .filter(|it| **it == b'>')
                    .for_each(|it| *it = b'.');
            }
        } else if change == "~, walled in" {
            draft.board.cells[0] = b'~';
        } else {
            let is_high = |board: &Board, cell: usize| change != "*" || cell < 8 * board.side;
            (0..100).find_map(|_| draft.board.place(change.as_bytes()[0], rng, is_high))?;
        }
        Some(draft)
    }
}

/// The best of two runs. One that gives up takes for ever.
#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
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

    fn shown(self) -> String {
        let time = if self.time == Duration::MAX {
            "gave up".into()
        } else {
            format!("{:.1?}", self.time)
        };
        format!("{time} | {} MiB", self.memory.div_ceil(1 << 20))
    }
}

struct Row {
    name: String,
    engine: Engine,
    cost: Cost,
    twin: Duration,
}

impl Row {
    fn new(name: String, level: &Level, twin: Duration) -> Self {
        Self {
            name,
            engine: Engine::choose(level),
            cost: Cost::of(level, Solver::new, TIMEOUT),
            twin,
        }
    }

    fn ratio(&self) -> f64 {
        self.cost.time.min(TIMEOUT).div_duration_f64(self.twin)
    }

    fn is_cliff(&self) -> bool {
        self.cost.time > FLOOR.max(self.twin * MOST_RATIO) || self.cost.memory > MOST_MEMORY
    }
}

fn print<'a>(title: &str, twin: &str, rows: impl IntoIterator<Item = &'a Row>) {
    println!("\n| {title} | Engine | Time | Memory | {twin} | Ratio |\n|---|---|--:|--:|--:|--:|");
    for row in rows {
        let (engine, cost, more) = (
            row.engine.name(),
            row.cost.shown(),
            row.cost.time == Duration::MAX,
        );
        let ratio = format!("{}{:.1}", if more { "over " } else { "" }, row.ratio());
        println!(
            "| {} | {engine} | {cost} | {:.1?} | {ratio} |",
            row.name, row.twin
        );
    }
}

type Make = fn(&mut Pcg64) -> Option<Board>;

/// The first board that can be won.
fn draft(make: Make, settings: &str, rng: &mut Pcg64) -> Draft {
    let boards = std::iter::repeat_with(|| make(rng)).flatten();
    let mut drafts = boards.map(|board| Draft {
        board,
        settings: settings.into(),
    });
    let can_be_won = |draft: &Draft| {
        draft
            .level()
            .is_some_and(|it| talchul::solve(&it).route().is_some())
    };
    drafts.find(can_be_won).expect("there is no end of them")
}

fn far_apart(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    board.place_far_apart(rng).map(|_| board)
}

/// From the last cell to the first.
fn strip(rows: usize, cols: usize, walls: f64, rng: &mut Pcg64) -> Board {
    let mut board = Board {
        side: cols,
        cells: vec![b'.'; rows * cols],
    };
    (board.cells[0], board.cells[rows * cols - 1]) = (b'>', b'@');
    board.sprinkle(b'#', walls, rng);
    board
}

fn doors_in_the_open(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::scattered(200, 0.2, rng);
    board.free_keys(14, rng)?;
    (b'A'..=b'N')
        .cycle()
        .take(228)
        .try_for_each(|door| board.place(door, rng, |_, _| true).map(drop))?;
    Some(board)
}

fn sealed_vault(rng: &mut Pcg64) -> Draft {
    let mut draft = draft(Board::vault, "goal = 'keys'", rng);
    (draft.board.cells[0], draft.board.cells[82], draft.settings) = (b'>', b'#', String::new());
    draft
}

fn named(rng: &mut Pcg64) -> Vec<Row> {
    let (tilt, keys, king) = ("motion = 'tilt'", "goal = 'keys'", "motion = 'king'");
    let twins = [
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
    let row = |(name, twin, change): (&str, Draft, &str)| {
        let level = twin
            .changed(change, rng)
            .and_then(|it| it.level())
            .expect("a level");
        let twin = Cost::of(&twin.level().expect("a level"), Solver::new, TIMEOUT).time;
        Row::new(format!("{name}, `{change}`"), &level, twin)
    };
    twins.into_iter().map(row).collect()
}

#[rustfmt::skip]
const ORDINARY: [(&str, &str, Make); 11] = [
    ("rocks 50²", "", |rng| far_apart(Ground::Rocks, 50, rng)),
    ("rocks 1000²", "", |rng| far_apart(Ground::Rocks, 1000, rng)),
    ("rooms 300²", "", |rng| far_apart(Ground::Rooms, 300, rng)),
    ("maze 1000²", "", |rng| far_apart(Ground::Maze, 1000, rng)),
    ("near exit 2000²", "", |rng| { let mut it = Board::new(Ground::Rocks, 2000, rng); let exit = it.place(b'>', rng, |_, _| true)?; *it.cells.get_mut(exit + 9)? = b'@'; Some(it) }),
    ("water 500²", "", |rng| { let mut it = far_apart(Ground::Rocks, 500, rng)?; it.chase(it.find(b'@'), rng).map(|()| it) }),
    ("6 gated keys 300²", "", |rng| { let mut it = Board::new(Ground::Rocks, 300, rng); it.gate(6, rng).map(|()| it) }),
    ("8 free keys 200²", "", |rng| { let mut it = Board::new(Ground::Rocks, 200, rng); it.free_keys(8, rng).map(|()| it) }),
    ("vault", "goal = 'keys'", Board::vault),
    ("3 climbs 500²", "climbs = 3", |rng| far_apart(Ground::Rocks, 500, rng)),
    ("two marbles 64²", "motion = 'tilt'", |rng| { let mut it = far_apart(Ground::Rocks, 64, rng)?; it.place(b'&', rng, |_, _| true).map(|_| it) }),
];

#[rustfmt::skip]
const CHANGES: [&str; 18] = [
    "#", "~", "*", "a", "A", ">", "&", "@", "motion = 'king'", "motion = 'knight'", "motion = 'tilt'",
    "goal = 'edge'", "goal = 'keys'", "goal = 'stop'", "limit = 100", "climbs = 1", "climbs = 40", "jumps = 1",
];

fn main() -> ExitCode {
    let named = named(&mut Pcg64::seed_from_u64(1));
    print("Level, and its change", "Its twin", &named);

    let rng =
        &mut Pcg64::seed_from_u64(std::env::args().find_map(|it| it.parse().ok()).unwrap_or(1));
    let (mut rows, mut slower) = (Vec::new(), Vec::new());
    for (name, settings, make) in ORDINARY {
        let twin = draft(make, settings, rng);
        let time = Cost::of(&twin.level().expect("a level"), Solver::new, TIMEOUT).time;
        for change in CHANGES {
            let Some(level) = twin.changed(change, rng).and_then(|it| it.level()) else {
                continue;
            };
            let row = Row::new(format!("{name}, `{change}`"), &level, time);
            let allowed = row
                .cost
                .time
                .min(TIMEOUT)
                .saturating_sub(Duration::from_millis(1))
                / 3;
            let reference =
                Cost::of(&level, || Solver::new().with_reference_engine(), allowed).time;
            slower.extend((reference < allowed).then(|| Row {
                name: row.name.clone(),
                twin: reference,
                ..row
            }));
            rows.push(row);
        }
    }
    let cliffs = rows.iter().filter(|row| row.is_cliff()).count();
    println!(
        "\nOf {} changes, {cliffs} are cliffs, and on {} the reference is three times as fast.",
        rows.len(),
        slower.len()
    );
    rows.sort_by(|a, b| {
        (b.is_cliff(), b.ratio())
            .partial_cmp(&(a.is_cliff(), a.ratio()))
            .expect("a number")
    });
    print(
        "Worst in time",
        "Its twin",
        rows.iter().take(LISTED.max(cliffs)),
    );
    rows.sort_by_key(|row| std::cmp::Reverse(row.cost.memory));
    print("Worst in memory", "Its twin", rows.iter().take(LISTED / 3));
    if !slower.is_empty() {
        print("Slower than the reference", "The reference", &slower);
    }
    ExitCode::from(u8::from(named.iter().any(Row::is_cliff)))
}
