//! This benchmark prints the speed table. It times the work from a text in memory to a route, on
//! one thread, for talchul and for the baselines in `queue`, `graph` and `peer`.
//!
//! Most rows have a "must": the lowest speedup over the baseline that the project accepts. The
//! musts are in `workloads.rs`. A row that misses its must is measured again for longer, and the
//! benchmark fails if it misses twice.
//!
//! `cargo bench --bench speed -- [WORD...]` runs the rows whose names contain every word.
//! `--no-peer` leaves out the `pathfinding` crate, which takes most of the time.

mod board;
mod graph;
mod peer;
mod queue;
mod workloads;

use std::hint::black_box;
use std::iter::zip;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use queue::Puzzle;
use talchul::Solver;
use talchul_core::base::simd::Width;
use talchul_core::solve::Engine;
use workloads::{NO_MUST, WORKLOADS, Workload};

/// Each contender runs at least this many rounds. The first round warms its buffers.
const MIN_ROUNDS: usize = 2;
/// The contenders take turns for at least this long.
const MIN_TIME: Duration = Duration::from_secs(2);
/// Small boards are timed in this many batches.
const BATCHES: usize = 20;

/// A solver under measurement. It takes a board's text and returns the fewest moves, if any win.
type Contender<'a> = Box<dyn FnMut(&str) -> Option<usize> + 'a>;

fn main() -> ExitCode {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|arg| arg.starts_with("--"));
    let with_peer = !flags.iter().any(|flag| flag == "--no-peer");
    // The musts are set for AVX2, so a machine with wider SIMD is held to that.
    let widths = Width::available();
    let width = widths
        .iter()
        .find(|width| width.name == "AVX2")
        .unwrap_or(&widths[0]);

    println!(
        "Must is the lowest acceptable gain on the queue, or on the graph if there is no queue."
    );
    println!("With {}:\n", width.name);
    println!(
        "| Workload | Engine | talchul | queue | graph | × fastest | × queue | Must | × pathfinding |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut missed = Vec::new();
    for workload in WORKLOADS {
        if !words.iter().all(|word| workload.name.contains(word)) {
            continue;
        }
        if !width.run(|| measure(workload, with_peer && workload.has_peer)) {
            missed.push(workload.name);
        }
    }
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("These rows missed their must twice: {}", missed.join("; "));
    ExitCode::FAILURE
}

/// The time for one board of talchul, and of each baseline that can solve the workload.
#[derive(Clone, Copy)]
struct Times {
    talchul: Duration,
    /// The time of the faster variant of the queue.
    queue: Option<Duration>,
    graph: Option<Duration>,
}

impl Times {
    fn reaches(self, must: f64) -> bool {
        let baseline = self.queue.or(self.graph).expect("a baseline that agrees");
        baseline.div_duration_f64(self.talchul) >= must
    }
}

/// Measures and prints a row, and returns whether it reaches its must.
fn measure(workload: &Workload, with_peer: bool) -> bool {
    let texts = workload.texts();
    let mut solver = Solver::new();
    let engine = Engine::choose(&workload.read(&texts[0])).name();

    // The contenders are talchul, then the variants of the queue, and perhaps the graph.
    let mut contenders: Vec<Contender<'_>> = vec![Box::new(move |text| {
        let outcome = solver.solve(&workload.read(text));
        black_box(outcome.into_result().expect("within the budget")).map(|route| route.len())
    })];
    let answers: Vec<_> = texts.iter().map(|text| contenders[0](text)).collect();
    for queue in queue::variants(workload.puzzle) {
        contenders.push(queue);
    }

    let queues = 1..contenders.len();

    // The graph is not exact, so it takes part only if it is right on every board.
    let mut graph = queue::boxed(graph::Graph::solve);
    let has_keys = matches!(workload.puzzle, Puzzle::Keys | Puzzle::Vault);
    if has_keys && zip(&texts, &answers).all(|(text, answer)| graph(text) == *answer) {
        contenders.push(graph);
    }

    let mut run = |min_time| {
        let times = time_contenders(&mut contenders, &texts, &answers, MIN_ROUNDS, min_time);
        Times {
            talchul: times[0],
            queue: times[queues.clone()].iter().min().copied(),
            graph: times.get(queues.end).copied(),
        }
    };
    let mut times = run(MIN_TIME);
    if !times.reaches(workload.must) {
        times = run(3 * MIN_TIME);
    }
    drop(contenders);

    let mut peer_time = None;
    if with_peer {
        let peer: Contender<'_> = Box::new(|text| peer::solve(workload.puzzle, text));
        peer_time = Some(time_contenders(&mut [peer], &texts, &answers, 1, MIN_TIME / 4)[0]);
    }

    print_row(workload, engine, times, peer_time);
    times.reaches(workload.must)
}

fn print_row(workload: &Workload, engine: &str, times: Times, peer_time: Option<Duration>) {
    let Times {
        talchul,
        queue,
        graph,
    } = times;
    let speedup_over = |baseline: Duration| format_number(baseline.div_duration_f64(talchul));
    let fastest_baseline = [queue, graph].into_iter().flatten().min();
    let must = if workload.must <= NO_MUST {
        None
    } else if times.reaches(workload.must) {
        Some(workload.must.to_string())
    } else {
        Some(format!("{}, missed", workload.must))
    };

    let cells = [
        Some(format_time(talchul)),
        queue.map(format_time),
        graph.map(format_time),
        fastest_baseline.map(speedup_over),
        queue.map(speedup_over),
        must,
        peer_time.map(speedup_over),
    ];
    let cells = cells.map(Option::unwrap_or_default).join(" | ");
    println!("| {} | {engine} | {cells} |", workload.name);
}

/// Returns each contender's mean time for one board, and checks its answers.
///
/// The boards are timed in batches, and only a contender's best time on each batch counts. Other
/// work on the machine disturbs that figure the least.
fn time_contenders(
    contenders: &mut [Contender<'_>],
    texts: &[String],
    answers: &[Option<usize>],
    min_rounds: usize,
    min_time: Duration,
) -> Vec<Duration> {
    let batch_len = texts.len().div_ceil(BATCHES);
    let batch_count = texts.len().div_ceil(batch_len);
    let mut best = vec![vec![Duration::MAX; batch_count]; contenders.len()];

    let start = Instant::now();
    let mut rounds = 0;
    while rounds < min_rounds || start.elapsed() < min_time {
        for (contender, best_by_batch) in contenders.iter_mut().zip(&mut best) {
            let batches = zip(texts.chunks(batch_len), answers.chunks(batch_len));
            for ((texts, answers), best_time) in batches.zip(best_by_batch) {
                let batch_start = Instant::now();
                for (text, answer) in texts.iter().zip(answers) {
                    assert_eq!(
                        contender(black_box(text)),
                        *answer,
                        "the contenders disagree"
                    );
                }
                *best_time = batch_start.elapsed().min(*best_time);
            }
        }
        rounds += 1;
    }

    let boards = u32::try_from(texts.len()).expect("few boards");
    best.iter()
        .map(|batches| batches.iter().sum::<Duration>() / boards)
        .collect()
}

/// Formats a number with two or three significant digits.
fn format_number(number: f64) -> String {
    let decimals = match number {
        ..4.0 => 2,
        4.0..20.0 => 1,
        _ => 0,
    };
    format!("{number:.decimals$}")
}

/// Formats a time in the largest unit that it fills.
fn format_time(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (unit, unit_seconds) = match seconds {
        1.0.. => ("s", 1.0),
        1e-3.. => ("ms", 1e-3),
        1e-6.. => ("µs", 1e-6),
        _ => ("ns", 1e-9),
    };
    format!("{} {unit}", format_number(seconds / unit_seconds))
}
