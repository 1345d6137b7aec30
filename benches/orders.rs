//! How long the program takes over four orders, on every core: `cargo bench --bench orders`.
//!
//! Each is run with several seeds, and its levels are then put to the reference search.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::process::Command;
use std::time::Instant;

use talchul::{Level, Solver};

const SEEDS: RangeInclusive<u64> = 1..=9;

struct Row {
    flags: &'static str,
    moves: RangeInclusive<usize>,
    count: usize,
    /// In seconds, on two cores.
    must: f64,
    aim: f64,
}

const ROWS: [Row; 4] = [
    Row {
        flags: "--as marbles-uncapped --rows 10 --cols 10",
        moves: 80..=200,
        count: 1,
        must: 10.0,
        aim: 1.0,
    },
    Row {
        flags: "--as marbles",
        moves: 10..=10,
        count: 10_000,
        must: 3.0,
        aim: 0.5,
    },
    Row {
        flags: "--with keys,water --rows 12 --cols 16 --unique",
        moves: 35..=60,
        count: 100,
        must: 20.0,
        aim: 2.0,
    },
    Row {
        flags: "--motion tilt --with keys,water,blocks,decoys --rows 8 --cols 8",
        moves: 8..=20,
        count: 100,
        must: 20.0,
        aim: 2.0,
    },
];

impl Row {
    fn order(&self) -> String {
        let Self {
            flags,
            moves,
            count,
            ..
        } = self;
        format!(
            "{flags} --moves {}..{} --count {count}",
            moves.start(),
            moves.end()
        )
    }

    /// The seconds from start to exit, or infinity if the program gave up.
    fn time(&self, seed: u64) -> f64 {
        let start = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_talchul"))
            .args(format!("generate --json --seed {seed} {}", self.order()).split(' '))
            .output()
            .expect("the program starts");
        let seconds = start.elapsed().as_secs_f64();
        if output.status.code() == Some(3) {
            return f64::INFINITY;
        }
        let mut solver = Solver::new().with_reference_engine();
        let mut maps = HashSet::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let level: Level = line.parse().expect("each line is a level");
            assert!(
                solver
                    .solve(&level)
                    .route()
                    .is_some_and(|route| self.moves.contains(&route.len()))
            );
            maps.insert(level.to_string());
        }
        assert_eq!(
            maps.len(),
            self.count,
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        seconds
    }
}

fn main() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Seconds on {cores} cores, over {} seeds.\n", SEEDS.count());
    println!("| Order | Best | Median | Worst | Must | Aim | The median reaches |");
    println!("|---|--:|--:|--:|--:|--:|---|");
    for row in &ROWS {
        let mut times: Vec<_> = SEEDS.map(|seed| row.time(seed)).collect();
        times.sort_by(f64::total_cmp);
        let [best, median, worst] = [0, times.len() / 2, times.len() - 1].map(|rank| times[rank]);
        let Row { must, aim, .. } = *row;
        let reached = [(aim, "aim"), (must, "must")]
            .into_iter()
            .find(|goal| median <= goal.0);
        let (order, reached) = (row.order(), reached.map_or("neither", |goal| goal.1));
        println!(
            "| `{order}` | {best:.2} | {median:.2} | {worst:.2} | {must} | {aim} | {reached} |"
        );
    }
}
