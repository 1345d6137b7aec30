//! A pool of threads that answers a stream of levels, and prints in input order without delay.
//!
//! Each thread takes a batch of input, answers it into a buffer, and hands that to the writer,
//! which prints buffers in the order that their batches were taken. Batches grow while they are
//! quick and shrink when they are not. No thread is started until a second batch is waiting.

mod record;
mod worker;
mod writer;

use std::num::NonZero;
use std::sync::Mutex;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

pub(super) use worker::Worker;

use super::budget::Budget;
use super::input::{Feed, Loaded};
use super::{Exit, exit};
use crate::host::{interrupt, lock};
use talchul_core::Solver;
use worker::Solvers;
use writer::OrderedWriter;

/// How long a batch should take: long enough to hide the locks, too short for anyone to notice.
const BATCH_TIME: Duration = Duration::from_millis(2);
const LONGEST_BATCH: usize = 64 << 10;
/// A batch that keeps more memory than this is answered alone, and none is read meanwhile.
const LARGE_BATCH: usize = 4 << 20;

struct Stream<'a, A> {
    /// The input, and how many batches have been taken from it.
    feed: Mutex<(Feed, u64)>,
    solvers: Solvers<'a>,
    writer: OrderedWriter,
    answer: A,
}

/// Calls `answer` for every level of `feed`, and prints what it writes. That is styled text for
/// people if `is_styled`, and otherwise goes out byte for byte.
pub(super) fn run(
    feed: Feed,
    budget: Budget,
    new_solver: &(dyn Fn() -> Solver + Sync),
    is_styled: bool,
    answer: impl Fn(&Loaded, &mut Worker<'_>) + Sync,
) -> Exit {
    let stream = Stream {
        feed: Mutex::new((feed, 0)),
        solvers: Solvers::new(budget, new_solver),
        writer: OrderedWriter::new(is_styled),
        answer,
    };
    thread::scope(|scope| stream.work(0, Some(scope)));
    stream.writer.exit()
}

impl<A: Fn(&Loaded, &mut Worker<'_>) + Sync> Stream<'_, A> {
    fn work<'s>(&'s self, slot: usize, mut spawn_in: Option<&'s Scope<'s, '_>>) {
        let _guard = ExitOnPanic;
        let mut target = 0;
        loop {
            self.writer.wait_for_room();
            let mut feed = lock(&self.feed);
            let Some(batch) = feed.0.next_batch(target) else {
                return;
            };
            let (batch_number, bytes) = (feed.1, batch.bytes());
            feed.1 += 1;
            if let Some(scope) = spawn_in.take_if(|_| feed.0.has_more()) {
                self.spawn_workers(scope);
            }
            let held_feed = (bytes > LARGE_BATCH).then_some(feed);

            let start = Instant::now();
            let mut worker = Worker::new(
                &self.solvers,
                slot,
                &self.writer,
                batch_number,
                held_feed.as_ref().map(|_| bytes),
            );
            for loaded in batch {
                (self.answer)(&loaded, &mut worker);
                if interrupt::requested() {
                    break;
                }
            }
            let is_quick = start.elapsed() < BATCH_TIME;
            target = if is_quick {
                (2 * target + 256).min(LONGEST_BATCH)
            } else {
                target / 4
            };
            worker.finish();
        }
    }

    fn spawn_workers<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        self.solvers.share_among(cores);
        for slot in 1..cores {
            // If the system refuses a thread, the others do its work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(slot, None));
        }
    }
}

/// Ends the program if its thread panics, as the others would wait for its batch for ever.
struct ExitOnPanic;

impl Drop for ExitOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::exit(exit::code(Ok(Exit::Error)).into());
        }
    }
}
