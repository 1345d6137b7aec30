//! What a command uses to answer a level of a stream: a solver, and a buffer for the answer.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use talchul_core::base::budget::{Progress, Shortage, Watcher};
use talchul_core::level::Level;
use talchul_core::solve::{Outcome, Solver};
use talchul_report::document::{Block, Line, Style};
use talchul_report::solution::Solution;
use talchul_report::text::safe;

use super::MAX_BACKLOG;
use super::output::{AnswerBuffer, Printer};
use super::record::JsonRecord;
use super::solvers::BorrowedSolver;
use crate::budget::Watch;
use crate::exit::Exit;
use crate::host::{interrupt, print};
use crate::input::LoadedLevel;
use crate::pool::Turn;

/// Whenever a long answer has grown by this many bytes, it is printed early, provided that all
/// earlier batches have been printed.
const EARLY_PRINT_BYTES: usize = 1 << 20;

/// One thread's solver and output buffer, while it answers one batch of input.
pub(crate) struct Worker<'a> {
    solver: BorrowedSolver<'a>,
    printer: &'a Printer,
    turn: Turn<'a, AnswerBuffer>,
    /// The answers so far.
    pub(crate) out: AnswerBuffer,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        solver: BorrowedSolver<'a>,
        printer: &'a Printer,
        turn: Turn<'a, AnswerBuffer>,
    ) -> Self {
        Self {
            solver,
            printer,
            turn,
            out: AnswerBuffer::default(),
        }
    }

    /// Solves a level within the budget.
    pub(crate) fn solve(&mut self, level: &Level) -> Outcome {
        let shortage_of = |outcome: &Outcome| match outcome {
            Outcome::GaveUp(why) => Some(why.shortage),
            Outcome::Solved(_) | Outcome::Unsolvable => None,
        };
        let outcome = self.search(
            |solver, watch| solver.solve_watched(level, watch),
            shortage_of,
        );
        outcome.with_waits(level)
    }

    /// Runs any search within the budget. The search may be run twice, the second time with more
    /// memory. `shortage_of` returns the resource that ran out during the search, if any, given the
    /// search's result.
    pub(crate) fn search<T>(
        &mut self,
        run: impl Fn(&mut Solver, Watcher<'_>) -> T,
        shortage_of: impl Fn(&T) -> Option<Shortage>,
    ) -> T {
        let budget = self.solver.budget();
        let search = |solver: &mut Solver| {
            // Most searches end before their first report of progress, so the clock is started only
            // at that report.
            let mut watch: Option<Watch> = None;
            run(solver, &mut |progress: Progress| {
                let watch = watch.get_or_insert_with(|| budget.watch());
                // The earlier answers of this batch should not wait for a slow level.
                if watch.is_long() {
                    print_early(&mut self.out, self.printer, &self.turn);
                }
                watch.check(progress)
            })
        };
        self.solver.search(search, shortage_of)
    }

    /// Adds text to the answer.
    pub(crate) fn say(&mut self, text: impl Display) {
        // Writing fails only after Ctrl-C, when no more output is wanted.
        let _ = write!(self, "{text}");
    }

    /// Adds one line of JSON, with the `findings` about the level in `loaded`.
    pub(crate) fn say_json(&mut self, loaded: &LoadedLevel, findings: impl Serialize) {
        let record = JsonRecord::new(loaded, findings);
        serde_json::to_writer(&mut self.out.text, &record).expect("a report is plain data");
        self.out.text.push(b'\n');
    }

    /// Works like [`Self::say_json`], for a report that may be too long to hold in memory. It is
    /// slower.
    pub(crate) fn say_long_json(&mut self, loaded: &LoadedLevel, findings: impl Serialize) {
        let record = JsonRecord::new(loaded, findings);
        // Writing fails only after Ctrl-C, when no more output is wanted.
        let _ = serde_json::to_writer(&mut *self, &record);
        self.out.text.push(b'\n');
    }

    /// Returns the level in `loaded`. If it could not be read, this reports why, in the same form
    /// as `solve` does, and returns `None`.
    pub(crate) fn level_or_report_error<'l>(
        &mut self,
        loaded: &'l LoadedLevel,
        as_json: bool,
    ) -> Option<&'l Level> {
        let error = match &loaded.level {
            Ok(level) => return Some(level),
            Err(error) => error,
        };
        if !as_json {
            self.out.fail(error);
            return None;
        }

        let exit = Exit::of_error(error);
        let message = format!("{error:#}");
        let report = if exit == Exit::GaveUp {
            Solution::unread(message)
        } else {
            Solution::invalid(message)
        };
        self.say_json(loaded, report);
        self.out.raise_exit(exit);
        None
    }

    /// Starts a level's report for people. The heading has the level's title, and says where the
    /// level comes from if it is one of several.
    pub(crate) fn heading(&mut self, loaded: &LoadedLevel) {
        let is_first_report = self.turn.is_first_job() && self.out.text.is_empty();
        if !is_first_report {
            self.say('\n');
        }

        let title = loaded.level.as_ref().ok().and_then(Level::title).map(safe);
        let is_one_of_several =
            loaded.is_among_several_files || loaded.line.is_some() || loaded.case.is_some();
        let heading = match title {
            Some(title) if is_one_of_several => {
                Line::styled(Style::Bold, title).then(format!(" ({})", loaded.label()))
            }
            Some(title) => Line::styled(Style::Bold, title),
            None if is_one_of_several => Line::styled(Style::Bold, loaded.label()),
            None => return,
        };
        print::report_to(self, [Block::Paragraph(heading)]);
    }

    /// Ends the batch, and returns the answers that have not been printed yet.
    pub(super) fn finish(mut self) -> AnswerBuffer {
        self.out.is_interrupted = interrupt::requested();
        self.out
    }
}

/// Prints the answers that a batch has so far, if all earlier batches have been printed.
fn print_early(out: &mut AnswerBuffer, printer: &Printer, turn: &Turn<'_, AnswerBuffer>) {
    if !out.is_empty() && turn.is_first_in_line() {
        printer.print(out);
    }
}

/// Adds to an answer that may be too long to hold in memory, by printing it piece by piece.
impl Write for Worker<'_> {
    #[inline]
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.write_all(text)?;
        Ok(text.len())
    }

    #[inline]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        let len = self.out.text.len();
        let starts_new_piece = len / EARLY_PRINT_BYTES != (len + text.len()) / EARLY_PRINT_BYTES;
        if starts_new_piece {
            interrupt::check().map_err(io::Error::other)?;
            if len >= MAX_BACKLOG {
                // An earlier batch may need all the memory before it can finish.
                self.solver.release();
                self.turn.wait();
            }
            print_early(&mut self.out, self.printer, &self.turn);
        }
        self.out.text.write_all(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
