//! The speed table: from text in memory to a route, on one thread, against two baselines.
//!
//! `cargo bench --bench speed -- [WORD...]` runs the rows whose names hold every word.
//! `--no-peer` leaves out the `pathfinding` crate, which takes most of the time.

mod board;
mod peer;
mod queue;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use talchul::Solver;
use talchul::internals::{Engine, Width};
use workloads::{WORKLOADS, Workload};

/// Contenders take turns until each has had this many (the first warms its buffers), and this much time has passed.
const LEAST_ROUNDS: usize = 2;
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Small boards are timed in this many batches.
const BATCHES: usize = 20;

/// Takes a board to its fewest moves.
type Contender<'a> = Box<dyn FnMut(&str) -> Option<usize> + 'a>;

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with("--"));
    let with_peer = !flags.iter().any(|flag| flag == "--no-peer");
    // The widest, and also AVX2 where that is not the widest.
    let mut widths = Width::available();
    let widest = widths[0].name;
    widths.retain(|width| width.name == widest || width.name == "AVX2");

    let gains: String = widths.iter().flat_map(|width| ["| × queue, ", width.name, " "]).collect();
    println!("| Workload | Engine | talchul | queue {gains}| Must | × pathfinding |");
    println!("|---|---|--:|--:|{}--:|--:|", "--:|".repeat(widths.len()));
    for workload in WORKLOADS.iter().filter(|row| words.iter().all(|word| row.name.contains(word)))
    {
        println!("{}", measure(workload, &widths, with_peer && workload.has_peer));
    }
}

fn measure(workload: &Workload, widths: &[Width], with_peer: bool) -> String {
    let texts = workload.texts();
    let engine = Engine::choose(&workload.read(&texts[0])).name();
    let ours = widths.iter().map(|&width| -> Contender<'_> {
        let mut solver = Solver::new();
        Box::new(move |text| {
            let outcome = width.run(|| solver.solve(&workload.read(text)));
            black_box(outcome.into_result().expect("within the budget")).map(|route| route.len())
        })
    });
    let queues = queue::variants(workload.puzzle).into_iter().map(|mut search| -> Contender<'_> {
        Box::new(move |text| black_box(search(text)).map(|route| route.len()))
    });
    let mut contenders: Vec<_> = ours.chain(queues).collect();
    let answers: Vec<_> = texts.iter().map(|text| contenders[0](text)).collect();

    let times = race(&mut contenders, &texts, &answers, LEAST_ROUNDS, LEAST_TIME);
    drop(contenders);
    let (ours, queues) = times.split_at(widths.len());
    let queue = queues.iter().min().expect("a baseline");
    let gains: Vec<_> = ours.iter().map(|ours| figure(queue.div_duration_f64(*ours))).collect();
    let peer = with_peer.then(|| {
        let peer: Contender<'_> = Box::new(|text| peer::solve(workload.puzzle, text));
        figure(race(&mut [peer], &texts, &answers, 1, LEAST_TIME / 4)[0].div_duration_f64(ours[0]))
    });
    let must = match workload.must {
        0.0 => String::new(),
        must if queue.div_duration_f64(ours[0]) < must => format!("{must}, missed"),
        must => must.to_string(),
    };
    let (name, gains, peer) = (workload.name, gains.join(" | "), peer.unwrap_or_default());
    format!(
        "| {name} | {engine} | {} | {} | {gains} | {must} | {peer} |",
        time(ours[0]),
        time(*queue)
    )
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
            for ((texts, answers), best) in
                texts.chunks(batch_len).zip(answers.chunks(batch_len)).zip(best)
            {
                let start = Instant::now();
                for (text, answer) in texts.iter().zip(answers) {
                    assert_eq!(contender(black_box(text)), *answer, "the contenders disagree");
                }
                *best = start.elapsed().min(*best);
            }
        }
        rounds += 1;
    }
    let boards = u32::try_from(texts.len()).expect("few boards");
    best.iter().map(|batches| batches.iter().sum::<Duration>() / boards).collect()
}

fn figure(ratio: f64) -> String {
    format!("{ratio:.*}", usize::from(ratio < 20.0) + usize::from(ratio < 4.0))
}

fn time(time: Duration) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)];
    let (unit, size) =
        units.into_iter().find(|unit| time.as_secs_f64() >= unit.1).unwrap_or(units[3]);
    format!("{} {unit}", figure(time.as_secs_f64() / size))
}
