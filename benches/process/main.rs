//! The whole program, from its start to its last byte of output: against a small program on the
//! queue baseline, on a stream of a million levels, and at its limits.
//!
//! `cargo bench --bench process -- [WORD]` runs the rows whose names hold the word, and fails if one
//! misses its "must" twice.

#[path = "../speed/board.rs"]
#[expect(dead_code, reason = "only some of the boards are needed")]
mod board;
mod limits;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use board::{Board, Ground};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::Problem;

const TALCHUL: &str = env!("CARGO_BIN_EXE_talchul");
const BOARDS: usize = 3;

struct Race {
    name: &'static str,
    puzzle: &'static str,
    must: f64,
    rounds: usize,
    make: fn(&mut Pcg64) -> Option<Board>,
}

#[rustfmt::skip]
const RACES: [Race; 5] = [
    Race { name: "water 4096², rocks", puzzle: "water", must: 3.0, rounds: 9, make: |rng| water(Ground::Rocks, 4096, rng) },
    Race { name: "water 4096², rooms", puzzle: "water", must: 3.0, rounds: 9, make: |rng| water(Ground::Rooms, 4096, rng) },
    Race { name: "water 4096², 27% rocks, sources far behind", puzzle: "water", must: 4.0, rounds: 9, make: far_sources },
    Race { name: "keys 1024², 7 free", puzzle: "keys", must: 30.0, rounds: 2, make: free_keys },
    Race { name: "flood 50², as a judge's input", puzzle: "flood", must: 1.0 / 1.5, rounds: 300, make: |rng| water(Ground::Rocks, 50, rng) },
];

fn water(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    let hero = board.place_far_apart(rng)?;
    board.chase(hero, rng).map(|()| board)
}

/// The hero crosses most of the map, from ahead of three sources in a corner.
fn far_sources(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::scattered(4096, 0.27, rng);
    let diagonal = |board: &Board, cell: usize| board.apart(cell, 0) * 100 / (2 * board.side);
    board.place(b'@', rng, |board, cell| {
        (15..20).contains(&diagonal(board, cell))
    })?;
    board.place(b'>', rng, |board, cell| diagonal(board, cell) >= 95)?;
    (0..3).try_for_each(|_| {
        board
            .place(b'~', rng, |board, cell| diagonal(board, cell) < 5)
            .map(drop)
    })?;
    Some(board)
}

fn free_keys(rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, 1024, rng);
    board.free_keys(7, rng).map(|()| board)
}

fn main() -> ExitCode {
    let word = std::env::args()
        .skip(1)
        .find(|arg| !arg.starts_with("--"))
        .unwrap_or_default();
    let folder = tempfile::tempdir().expect("a scratch folder");
    let (file, baseline) = (folder.path().join("input"), build_baseline());
    println!("| Whole process | talchul | queue | × queue | Must |\n|---|--:|--:|--:|--:|");
    let mut has_missed = false;
    for race in RACES.iter().filter(|race| race.name.contains(&word)) {
        let run = || race.run(&baseline, &file);
        let reaches_must =
            |&[ours, theirs]: &[Duration; 2]| theirs.div_duration_f64(ours) >= race.must;
        let [ours, theirs] = Some(run()).filter(reaches_must).unwrap_or_else(run);
        let missed = if reaches_must(&[ours, theirs]) {
            ""
        } else {
            ", missed"
        };
        has_missed |= !missed.is_empty();
        let gain = theirs.div_duration_f64(ours);
        println!(
            "| {} | {ours:.2?} | {theirs:.2?} | {gain:.2} | {:.2}{missed} |",
            race.name, race.must
        );
    }
    let tables = [
        ("stream", stream as fn(&Path)),
        ("growth", limits::growth),
        ("budgets", limits::budgets),
    ];
    for (_, table) in tables.iter().filter(|(name, _)| name.contains(&word)) {
        table(&file);
    }
    ExitCode::from(u8::from(has_missed))
}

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

impl Race {
    /// The mean over the boards of talchul's best time, and of the baseline's either way.
    fn run(&self, baseline: &Path, file: &Path) -> [Duration; 2] {
        let (mut rng, mut sums) = (Pcg64::seed_from_u64(1), [Duration::ZERO; 2]);
        let boards = std::iter::repeat_with(|| (self.make)(&mut rng)).flatten();
        let levels = boards.filter_map(|board| board.text().parse().ok());
        for level in levels
            .filter(|level| talchul::solve(level).route().is_some())
            .take(BOARDS)
        {
            let mut commands = [TALCHUL.as_ref(), baseline, baseline].map(Command::new);
            commands[0].arg("solve");
            commands[1].args([self.puzzle, "0"]);
            commands[2].args([self.puzzle, "1"]);
            let text = match Problem::named("flood").filter(|flood| flood.name() == self.puzzle) {
                Some(flood) => {
                    commands[0].args(["--as", "flood"]);
                    flood.write(&[level]).expect("a flood")
                }
                None => level.to_string(),
            };
            fs::write(file, text).expect("room for a board");
            for command in &mut commands {
                command.arg(file);
            }
            let mut best = [Duration::MAX; 2];
            for _ in 0..self.rounds {
                let [ours, first, second] = commands.each_mut().map(time);
                assert!(
                    ours.1 == first.1 && ours.1 == second.1,
                    "the answers differ"
                );
                best = [best[0].min(ours.0), best[1].min(first.0).min(second.0)];
            }
            sums = [sums[0] + best[0], sums[1] + best[1]];
        }
        sums.map(|sum| sum / u32::try_from(BOARDS).expect("a few"))
    }
}

/// How long a program takes, and the fewest moves that it prints first.
fn time(command: &mut Command) -> (Duration, usize) {
    let start = Instant::now();
    let output = command.output().expect("the program starts");
    let (elapsed, printed) = (start.elapsed(), String::from_utf8_lossy(&output.stdout));
    (
        elapsed,
        printed
            .split_whitespace()
            .next()
            .and_then(|it| it.parse().ok())
            .expect("a number"),
    )
}

fn marbles(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(10, rng.random_range(0.1..0.35), rng);
    for cell in (0..100).filter(|cell| cell / 10 % 9 == 0 || cell % 10 % 9 == 0) {
        board.cells[cell] = b'#';
    }
    b"@&>"
        .iter()
        .try_for_each(|&symbol| board.place(symbol, rng, |_, _| true).map(drop))?;
    Some(format!(
        "{}\n",
        serde_json::json!({"motion": "tilt", "map": board.text()})
    ))
}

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
    let rounds = [(); 7].map(|()| commands.each_mut().map(|it| time_and_peak(it, 1)));
    println!("\n| A million tilt levels of 10² | Levels a second | Peak memory |\n|---|--:|--:|");
    for (index, cores) in ["one core", "every core"].into_iter().enumerate() {
        // With no `taskset`, there is no row for one core.
        let runs = rounds.iter().filter_map(|round| round[index]);
        let Some(best) = runs.clone().map(|(time, _)| time).min() else {
            continue;
        };
        let peak = runs.filter_map(|(_, kib)| kib).max();
        let peak = peak.map_or("not known".into(), |kib| {
            format!("{} MiB", kib.div_ceil(1024))
        });
        println!(
            "| {cores} | {:.0} | {peak} |",
            f64::from(LEVELS) / best.as_secs_f64()
        );
    }
}

/// How long a program takes to exit with `code` and, on Linux, the most KiB that it holds.
fn time_and_peak(command: &mut Command, code: i32) -> Option<(Duration, Option<u64>)> {
    let start = Instant::now();
    let (mut child, mut peak) = (command.spawn().ok()?, None);
    loop {
        if let Some(status) = child.try_wait().ok()? {
            assert_eq!(status.code(), Some(code), "{command:?}");
            return Some((start.elapsed(), peak));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        peak = peak.max({ words }.nth(1).and_then(|kib| kib.parse().ok()));
        // Looking often would take a core from a long run.
        std::thread::sleep((start.elapsed() / 50).min(Duration::from_millis(5)));
    }
}
