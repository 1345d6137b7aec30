//! This benchmark times the whole program, from its start to its last byte of output. It compares
//! talchul with a small program built on the queue baseline, times a stream of a million levels,
//! and measures the program at its limits.
//!
//! Each comparison has a "must": the lowest speedup over the baseline that the project accepts.
//! `cargo bench --bench process -- [WORD]` runs the rows whose names contain the word. A row that
//! misses its must is measured again, and the benchmark fails if it misses twice.

#[path = "../speed/board.rs"]
#[expect(dead_code, reason = "only some of the boards are needed")]
mod board;
mod grids;
mod limits;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use board::{Board, Ground};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use talchul::{Level, Problem};

const TALCHUL: &str = env!("CARGO_BIN_EXE_talchul");
/// The number of boards over which each comparison takes its mean.
const BOARDS: usize = 3;

/// One row of the table that compares talchul with the baseline.
struct Comparison {
    name: &'static str,
    /// The baseline's `PUZZLE` argument.
    puzzle: &'static str,
    /// The lowest acceptable speedup, which is the baseline's time divided by talchul's. For a
    /// small input, starting up is nearly all the work, and talchul may be 1.5 times slower.
    must: f64,
    /// The number of runs on each board, of which the best counts.
    rounds: usize,
    /// Makes a random board. It may fail, and is then called again.
    make: fn(&mut Pcg64) -> Option<Board>,
}

const COMPARISONS: [Comparison; 5] = [
    Comparison {
        name: "water 4096², rocks",
        puzzle: "water",
        must: 3.0,
        rounds: 9,
        make: |rng| water(Ground::Rocks, 4096, rng),
    },
    Comparison {
        name: "water 4096², rooms",
        puzzle: "water",
        must: 3.0,
        rounds: 9,
        make: |rng| water(Ground::Rooms, 4096, rng),
    },
    Comparison {
        name: "water 4096², 27% rocks, sources far behind",
        puzzle: "water",
        must: 4.0,
        rounds: 9,
        make: far_sources,
    },
    Comparison {
        name: "keys 1024², 7 free",
        puzzle: "keys",
        must: 30.0,
        rounds: 2,
        make: free_keys,
    },
    Comparison {
        name: "flood 50², as a judge's input",
        puzzle: "flood",
        must: 1.0 / 1.5,
        rounds: 300,
        make: |rng| water(Ground::Rocks, 50, rng),
    },
];

/// The times of talchul and of the baseline for the same work.
#[derive(Clone, Copy)]
struct Times {
    talchul: Duration,
    baseline: Duration,
}

impl Times {
    fn speedup(self) -> f64 {
        self.baseline.div_duration_f64(self.talchul)
    }
}

/// Makes a board on which the water follows the hero all the way to a distant exit.
fn water(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    let hero = board.place_far_apart(rng)?;
    board.chase(hero, rng)?;
    Some(board)
}

/// Makes a board on which the hero crosses most of the map, ahead of three sources in a corner.
fn far_sources(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::scattered(4096, 0.27, rng);
    // This is a cell's distance from the top left corner, as a percentage of the longest distance.
    let percent = |board: &Board, cell: usize| board.apart(cell, 0) * 100 / (2 * board.side);

    board.place(b'@', rng, |board, cell| {
        (15..20).contains(&percent(board, cell))
    })?;
    board.place(b'>', rng, |board, cell| percent(board, cell) >= 95)?;
    for _ in 0..3 {
        board.place(b'~', rng, |board, cell| percent(board, cell) < 5)?;
    }
    Some(board)
}

fn free_keys(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, 1024, rng);
    board.free_keys(7, rng)?;
    Some(board)
}

fn main() -> ExitCode {
    let word = std::env::args()
        .skip(1)
        .find(|arg| !arg.starts_with("--"))
        .unwrap_or_default();
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("input");
    let baseline = build_baseline();

    println!("Must is the lowest acceptable gain on the queue.\n");
    println!("| Whole process | talchul | queue | × queue | Must |\n|---|--:|--:|--:|--:|");
    let mut exit_code = ExitCode::SUCCESS;
    for comparison in &COMPARISONS {
        if comparison.name.contains(&word) && !comparison.print_row(&baseline, &file) {
            exit_code = ExitCode::FAILURE;
        }
    }

    if "stream".contains(&word) {
        stream(&file);
    }
    if "growth".contains(&word) {
        limits::growth(&file);
    }
    if "budgets".contains(&word) {
        limits::budgets(&file);
    }
    if "grids".contains(&word) && !grids::largest_inputs(&file) {
        exit_code = ExitCode::FAILURE;
    }
    exit_code
}

/// Builds `baseline.rs`, and returns the path of the program.
fn build_baseline() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    let built = cargo
        .args(["build", "-q", "--release", "--example", "queue-baseline"])
        .status();
    assert!(built.expect("cargo").success());
    Path::new(TALCHUL)
        .with_file_name("examples")
        .join("queue-baseline")
}

impl Comparison {
    /// Measures and prints the row, and returns whether it reaches its must.
    fn print_row(&self, baseline: &Path, file: &Path) -> bool {
        let mut times = self.measure(baseline, file);
        if times.speedup() < self.must {
            times = self.measure(baseline, file);
        }

        let Self { name, must, .. } = *self;
        let Times { talchul, baseline } = times;
        let speedup = times.speedup();
        let reaches_must = speedup >= must;
        let missed = if reaches_must { "" } else { ", missed" };
        println!("| {name} | {talchul:.2?} | {baseline:.2?} | {speedup:.2} | {must:.2}{missed} |");
        reaches_must
    }

    /// Returns the means of the best times over several solvable boards.
    fn measure(&self, baseline: &Path, file: &Path) -> Times {
        let mut rng = Pcg64::seed_from_u64(1);
        let boards = std::iter::repeat_with(|| (self.make)(&mut rng)).flatten();
        let levels = boards.filter_map(|board| board.text().parse().ok());
        let solvable = levels.filter(|level| talchul::solve(level).route().is_some());

        let mut talchul_sum = Duration::ZERO;
        let mut baseline_sum = Duration::ZERO;
        for level in solvable.take(BOARDS) {
            let best = self.best_times(level, baseline, file);
            talchul_sum += best.talchul;
            baseline_sum += best.baseline;
        }

        let count = u32::try_from(BOARDS).expect("a few");
        Times {
            talchul: talchul_sum / count,
            baseline: baseline_sum / count,
        }
    }

    /// Runs talchul and both variants of the baseline in turn on one level. The faster variant
    /// counts.
    fn best_times(&self, level: Level, baseline: &Path, file: &Path) -> Times {
        let mut talchul = Command::new(TALCHUL);
        talchul.arg("solve");
        let text = if self.puzzle == "flood" {
            talchul.args(["--as", "flood"]);
            let flood = Problem::named("flood").expect("a built-in problem");
            flood.write(&[level]).expect("a flood")
        } else {
            level.to_string()
        };
        talchul.arg(file);
        fs::write(file, text).expect("room for a board");

        let mut variants = ["0", "1"].map(|variant| {
            let mut command = Command::new(baseline);
            command.args([self.puzzle, variant]).arg(file);
            command
        });

        let mut best = Times {
            talchul: Duration::MAX,
            baseline: Duration::MAX,
        };

        for _ in 0..self.rounds {
            let (time, moves) = time_and_answer(&mut talchul);
            best.talchul = best.talchul.min(time);
            for variant in &mut variants {
                let (time, baseline_moves) = time_and_answer(variant);
                assert_eq!(moves, baseline_moves, "the answers differ");
                best.baseline = best.baseline.min(time);
            }
        }
        best
    }
}

/// Runs a program, and returns its time and the number of moves that it prints first.
fn time_and_answer(command: &mut Command) -> (Duration, usize) {
    let start = Instant::now();
    let output = command.output().expect("the program starts");
    let elapsed = start.elapsed();

    let printed = String::from_utf8_lossy(&output.stdout);
    let first_word = printed.split_whitespace().next().expect("an answer");
    (elapsed, first_word.parse().expect("a number"))
}

/// Makes a small tilt level, as a line of JSON Lines.
fn marbles(rng: &mut Pcg64) -> Option<String> {
    let board = Board::small_marbles(rng)?;
    let level = serde_json::json!({"motion": "tilt", "map": board.text()});
    Some(format!("{level}\n"))
}

/// Prints how fast `solve --json` goes through a million levels, on one core and on every core.
fn stream(file: &Path) {
    const LEVELS: u32 = 1_000_000;
    let mut rng = Pcg64::seed_from_u64(1);
    let lines = std::iter::repeat_with(|| marbles(&mut rng))
        .flatten()
        .take(LEVELS as usize);
    fs::write(file, lines.collect::<String>()).expect("room for the levels");

    let mut commands = [Command::new("taskset"), Command::new(TALCHUL)];
    commands[0].args(["-c", "0", TALCHUL]);
    for command in &mut commands {
        command
            .args(["solve", "--json"])
            .arg(file)
            .stdout(Stdio::null());
    }

    // The exit code is 1, because some of the levels are unsolvable.
    let rounds = [(); 7].map(|()| commands.each_mut().map(|command| measure_usage(command, 1)));

    println!("\n| A million tilt levels of 10² | Levels a second | Peak memory |\n|---|--:|--:|");
    for (index, cores) in ["one core", "every core"].into_iter().enumerate() {
        let runs: Vec<Usage> = rounds.iter().filter_map(|round| round[index]).collect();
        // Where there is no `taskset`, there is no row for one core.
        let Some(best) = runs.iter().map(|run| run.time).min() else {
            continue;
        };
        let rate = f64::from(LEVELS) / best.as_secs_f64();
        let peak = match runs.iter().filter_map(|run| run.peak_kib).max() {
            Some(kib) => format!("{} MiB", kib.div_ceil(1024)),
            None => "not known".into(),
        };
        println!("| {cores} | {rate:.0} | {peak} |");
    }
}

/// The time and the memory that one run of a program took.
#[derive(Clone, Copy)]
struct Usage {
    time: Duration,
    /// The peak of its resident memory. It is known only on Linux.
    peak_kib: Option<u32>,
}

/// Runs a program, which must exit with `code`. Returns `None` if it cannot be started.
fn measure_usage(command: &mut Command, code: i32) -> Option<Usage> {
    let start = Instant::now();
    let mut child = command.spawn().ok()?;
    let mut peak_kib = None;
    loop {
        if let Some(status) = child.try_wait().ok()? {
            assert_eq!(status.code(), Some(code), "{command:?}");
            return Some(Usage {
                time: start.elapsed(),
                peak_kib,
            });
        }
        peak_kib = peak_kib.max(peak_kib_of(child.id()));
        // The pauses grow, because frequent polling would take a core from a long run.
        std::thread::sleep((start.elapsed() / 50).min(Duration::from_millis(5)));
    }
}

/// Reads the peak resident memory of a running process from Linux's `/proc`.
fn peak_kib_of(process_id: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}
