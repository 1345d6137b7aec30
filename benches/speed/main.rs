//! The speed table: from text in memory to a route, on one thread, against the baselines.
//!
//! `cargo bench --bench speed -- [WORD...]` runs the rows whose names hold every word, and fails if
//! one misses its "must". `--no-peer` leaves out the `pathfinding` crate, which takes most of the time.

mod board;
mod graph;
mod peer;
mod queue;
mod workloads;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use queue::Puzzle;
use talchul::Solver;
use talchul_core::base::simd::Width;
use talchul_core::solve::Engine;
use workloads::{WORKLOADS, Workload};

/// Contenders take turns until each has had this many (the first warms its buffers), and this much time has passed.
const LEAST_ROUNDS: usize = 2;
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Small boards are timed in this many batches.
const BATCHES: usize = 20;

/// Takes a board to its fewest moves.
type Contender<'a> = Box<dyn FnMut(&str) -> Option<usize> + 'a>;

fn main() -> ExitCode {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|arg| arg.starts_with("--"));
    let with_peer = !flags.iter().any(|flag| flag == "--no-peer");
    // The musts are set for AVX2.
    let widths = Width::available();
    let width = widths
        .iter()
        .find(|width| width.name == "AVX2")
        .unwrap_or(&widths[0]);

    println!("With {}:\n", width.name);
    println!(
        "| Workload | Engine | talchul | queue | graph | × fastest | × queue | Must | × pathfinding |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut missed = Vec::new();
    for workload in WORKLOADS
        .iter()
        .filter(|row| words.iter().all(|word| row.name.contains(word)))
    {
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

/// Prints a row, and returns whether it reaches its must.
fn measure(workload: &Workload, with_peer: bool) -> bool {
    let (texts, mut solver) = (workload.texts(), Solver::new());
    let engine = Engine::choose(&workload.read(&texts[0])).name();
    let mut contenders: Vec<Contender<'_>> = vec![Box::new(move |text| {
        let outcome = solver.solve(&workload.read(text));
        black_box(outcome.into_result().expect("within the budget")).map(|route| route.len())
    })];
    let answers: Vec<_> = texts.iter().map(|text| contenders[0](text)).collect();
    for queue in queue::variants(workload.puzzle) {
        contenders.push(queue);
    }
    let (queues, mut graph) = (1..contenders.len(), queue::boxed(graph::Graph::solve));
    if matches!(workload.puzzle, Puzzle::Keys | Puzzle::Vault)
        && texts
            .iter()
            .zip(&answers)
            .all(|(text, answer)| graph(text) == *answer)
    {
        contenders.push(graph);
    }

    let mut run = |least_time| {
        let times = race(&mut contenders, &texts, &answers, LEAST_ROUNDS, least_time);
        (
            times[0],
            times[queues.clone()].iter().min().copied(),
            times.get(queues.end).copied(),
        )
    };
    let reaches_must = |(ours, queue, graph): (Duration, Option<Duration>, _)| {
        queue
            .or(graph)
            .expect("a baseline that agrees")
            .div_duration_f64(ours)
            >= workload.must
    };
    let times = Some(run(LEAST_TIME))
        .filter(|&it| reaches_must(it))
        .unwrap_or_else(|| run(3 * LEAST_TIME));
    drop(contenders);
    let peer = with_peer.then(|| {
        let peer: Contender<'_> = Box::new(|text| peer::solve(workload.puzzle, text));
        race(&mut [peer], &texts, &answers, 1, LEAST_TIME / 4)[0]
    });

    let (ours, queue, graph) = times;
    let gain = |theirs: Duration| figure(theirs.div_duration_f64(ours));
    let missed = if reaches_must(times) { "" } else { ", missed" };
    let cells = [
        Some(time(ours)),
        queue.map(time),
        graph.map(time),
        queue.into_iter().chain(graph).min().map(gain),
        queue.map(gain),
        (workload.must > 0.0).then(|| format!("{}{missed}", workload.must)),
        peer.map(gain),
    ];
    println!(
        "| {} | {engine} | {} |",
        workload.name,
        cells.map(Option::unwrap_or_default).join(" | ")
    );
    reaches_must(times)
}

/// Each contender's time for a board. It is the sum of its best time on each batch, which other
/// work on the machine can disturb the least.
fn race(
    contenders: &mut [Contender<'_>],
    texts: &[String],
    answers: &[Option<usize>],
    least_rounds: usize,
    least_time: Duration,
) -> Vec<Duration> {
    let batch_len = texts.len().div_ceil(BATCHES);
    let mut best = vec![vec![Duration::MAX; texts.len().div_ceil(batch_len)]; contenders.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < least_rounds || start.elapsed() < least_time {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            for ((texts, answers), best) in texts
                .chunks(batch_len)
                .zip(answers.chunks(batch_len))
                .zip(best)
            {
                let start = Instant::now();
                for (text, answer) in texts.iter().zip(answers) {
                    assert_eq!(
                        contender(black_box(text)),
                        *answer,
                        "the contenders disagree"
                    );
                }
                *best = start.elapsed().min(*best);
            }
        }
        rounds += 1;
    }
    let boards = u32::try_from(texts.len()).expect("few boards");
    best.iter()
        .map(|batches| batches.iter().sum::<Duration>() / boards)
        .collect()
}

fn figure(ratio: f64) -> String {
    format!(
        "{ratio:.*}",
        usize::from(ratio < 20.0) + usize::from(ratio < 4.0)
    )
}

fn time(time: Duration) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)];
    let (unit, size) = units
        .into_iter()
        .find(|unit| time.as_secs_f64() >= unit.1)
        .unwrap_or(units[3]);
    format!("{} {unit}", figure(time.as_secs_f64() / size))
}
