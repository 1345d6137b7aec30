//! This benchmark times `talchul generate` on four orders, using every core. Run it with `cargo
//! bench --bench orders`.
//!
//! Each order is run with several seeds, and the reference engine then checks the levels. An order
//! has two targets for its median time: the "must" is the longest time that the project accepts,
//! and the "aim" is the time that it hopes for. Both are printed beside the result.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::process::{Command, Output};
use std::time::Instant;

use talchul::{Level, Solver};

const SEEDS: RangeInclusive<u64> = 1..=9;
/// The program's exit code when it gives up.
const GAVE_UP: i32 = 3;

/// An order for the generator, with the targets for its time.
struct Order {
    flags: &'static str,
    /// The range in which each level's fewest moves must lie.
    moves: RangeInclusive<usize>,
    /// The number of levels to make.
    count: usize,
    /// The longest acceptable median time, in seconds on two cores.
    must: f64,
    /// The median time that the project hopes for, in seconds on two cores.
    aim: f64,
}

const ORDERS: [Order; 4] = [
    Order {
        flags: "--as marbles-uncapped --rows 10 --cols 10",
        moves: 80..=200,
        count: 1,
        must: 10.0,
        aim: 1.0,
    },
    Order {
        flags: "--as marbles",
        moves: 10..=10,
        count: 10_000,
        must: 3.0,
        aim: 0.5,
    },
    Order {
        flags: "--with keys,water --rows 12 --cols 16 --unique",
        moves: 35..=60,
        count: 100,
        must: 20.0,
        aim: 2.0,
    },
    Order {
        flags: "--motion tilt --with keys,water,blocks,decoys --rows 8 --cols 8",
        moves: 8..=20,
        count: 100,
        must: 20.0,
        aim: 2.0,
    },
];

impl Order {
    /// Returns the order as arguments of `talchul generate`.
    fn arguments(&self) -> String {
        format!(
            "{} --moves {}..{} --count {}",
            self.flags,
            self.moves.start(),
            self.moves.end(),
            self.count
        )
    }

    /// Returns the seconds from the program's start to its exit, or infinity if it gave up.
    fn time(&self, seed: u64) -> f64 {
        let start = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_talchul"))
            .args(format!("generate --json --seed {seed} {}", self.arguments()).split(' '))
            .output()
            .expect("the program starts");
        let seconds = start.elapsed().as_secs_f64();

        if output.status.code() == Some(GAVE_UP) {
            return f64::INFINITY;
        }
        self.check_levels(&output);
        seconds
    }

    /// Checks that the program printed enough different levels, each with the ordered length.
    fn check_levels(&self, output: &Output) {
        let mut solver = Solver::new().with_reference_engine();
        let mut maps = HashSet::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let level: Level = line.parse().expect("each line is a level");
            let outcome = solver.solve(&level);
            let route = outcome.route().expect("each level can be won");
            assert!(self.moves.contains(&route.len()));
            maps.insert(level.to_string());
        }

        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(maps.len(), self.count, "{errors}");
    }

    /// Names the better of the targets that a time of `seconds` reaches.
    fn target_reached(&self, seconds: f64) -> &'static str {
        if seconds <= self.aim {
            "aim"
        } else if seconds <= self.must {
            "must"
        } else {
            "neither"
        }
    }
}

fn main() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Seconds on {cores} cores, over {} seeds.", SEEDS.count());
    println!("Must is the longest acceptable median, and Aim is the goal.\n");
    println!("| Order | Best | Median | Worst | Must | Aim | The median reaches |");
    println!("|---|--:|--:|--:|--:|--:|---|");

    for order in &ORDERS {
        let mut times: Vec<_> = SEEDS.map(|seed| order.time(seed)).collect();
        times.sort_by(f64::total_cmp);
        let best = times[0];
        let median = times[times.len() / 2];
        let worst = times[times.len() - 1];

        let Order { must, aim, .. } = *order;
        let arguments = order.arguments();
        let reached = order.target_reached(median);
        println!(
            "| `{arguments}` | {best:.2} | {median:.2} | {worst:.2} | {must} | {aim} | {reached} |"
        );
    }
}
