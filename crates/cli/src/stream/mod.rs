//! Answers a stream of levels on several threads, and prints the answers in the order of the input.
//!
//! One job of the [`Pool`] is a batch of input, whose answers a thread writes into its own
//! [`AnswerBuffer`]. An answer is printed as soon as all earlier answers have been, even if the
//! input is still open. No thread is started until a second batch is waiting, so a single level
//! costs nothing extra.

mod output;
mod record;
mod solvers;
mod worker;

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use talchul_core::solve::Solver;

use crate::budget::BudgetFlags;
use crate::exit::{self, Exit};
use crate::host::{interrupt, lock};
use crate::input::{Feed, LevelBatch, LoadedLevel};
use crate::pool::{self, Pace, Pool, Turn, Work};
use output::{AnswerBuffer, Printer};
use solvers::Solvers;

pub(super) use worker::Worker;

/// The bytes of answers that may wait behind a slow level before the other threads wait too.
const MAX_BACKLOG: usize = 8 << 20;
/// The most bytes of JSON Lines that a thread asks for at once.
const MAX_BATCH: usize = 64 << 10;
/// A batch that holds more memory than this is answered alone, and no input is read meanwhile.
const LARGE_BATCH: usize = 4 << 20;

/// Calls `answer` for every level of `feed`, prints what it writes, and returns the worst exit
/// code.
///
/// If `is_styled` is true, the answers are styled text for people. Otherwise they are printed byte
/// for byte.
pub(super) fn run(
    feed: Feed,
    budget: BudgetFlags,
    new_solver: &(dyn Fn() -> Solver + Sync),
    is_styled: bool,
    answer: impl Fn(&LoadedLevel, &mut Worker<'_>) + Sync,
) -> Exit {
    let stream = Stream {
        feed: &Mutex::new(feed),
        solvers: Solvers::new(budget, new_solver),
        printer: Printer::new(is_styled),
        answer,
    };

    Pool::new(&stream, MAX_BACKLOG).run_on_calling_thread(|job| {
        if !job.is_more_waiting {
            return None;
        }
        let threads = pool::cores();
        stream.solvers.share_among(threads);
        Some(threads)
    });
    stream.printer.worst_exit()
}

/// The [`Work`] for the pool: it takes batches from `feed`, and calls `answer` for each level.
struct Stream<'a, A> {
    feed: &'a Mutex<Feed>,
    solvers: Solvers<'a>,
    printer: Printer,
    answer: A,
}

/// A batch of input that one thread has taken.
struct BatchJob<'a> {
    batch: LevelBatch,
    /// Whether more input was ready when this batch was taken.
    is_more_waiting: bool,
    /// A large batch keeps the feed locked until it has been answered.
    locked_feed: Option<MutexGuard<'a, Feed>>,
}

impl<'a, A: Fn(&LoadedLevel, &mut Worker<'_>) + Sync> Work for Stream<'a, A> {
    type Job = BatchJob<'a>;
    type Output = AnswerBuffer;

    /// Takes the next batch, of about `size` bytes of input.
    fn next_job(&self, size: usize) -> Option<BatchJob<'a>> {
        let mut feed = lock(self.feed);
        let batch = feed.next_batch(size)?;
        let is_more_waiting = feed.has_more();
        let is_large = batch.bytes() > LARGE_BATCH;
        Some(BatchJob {
            batch,
            is_more_waiting,
            locked_feed: if is_large { Some(feed) } else { None },
        })
    }

    fn next_size(&self, size: usize, pace: Pace) -> usize {
        match pace {
            // The added bytes let the size grow from 0.
            Pace::Quick => (2 * size + 256).min(MAX_BATCH),
            Pace::Slow => size / 4,
        }
    }

    fn run(&self, job: BatchJob<'a>, turn: Turn<'_, AnswerBuffer>) -> AnswerBuffer {
        let solver = match job.locked_feed {
            Some(_) => self.solvers.borrow_all(job.batch.bytes()),
            None => self.solvers.borrow_share(),
        };
        let mut worker = Worker::new(solver, &self.printer, turn);
        for loaded in job.batch {
            (self.answer)(&loaded, &mut worker);
            if interrupt::requested() {
                break;
            }
        }
        worker.finish()
    }

    fn weight(output: &AnswerBuffer) -> usize {
        output.bytes()
    }

    fn deliver(&self, mut output: AnswerBuffer) -> ControlFlow<()> {
        self.printer.print(&mut output);
        ControlFlow::Continue(())
    }

    /// Ends the program, because another thread may be waiting for input that never comes.
    fn on_panic(&self) {
        std::process::exit(exit::code(Ok(Exit::Error)).into());
    }
}
