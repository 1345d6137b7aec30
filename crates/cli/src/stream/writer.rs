//! Printing the answers of batches in order, whichever order they are finished in.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::host::{lock, print};
use crate::{Exit, diagnostics, exit};

/// The bytes of answers that may wait behind a slow level before the other threads wait too.
pub(super) const BACKLOG: usize = 8 << 20;

/// The answers to some levels.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub(super) text: Vec<u8>,
    /// Lines for standard error, each with the length of `text` when it was said.
    stderr: Vec<(usize, String)>,
    exit: Exit,
    /// Ctrl-C cut it short, and nothing may follow.
    pub(super) is_last: bool,
}

impl Output {
    /// Says `line` on standard error.
    pub(crate) fn say_on_stderr(&mut self, line: String) {
        self.stderr.push((self.text.len(), line));
    }

    /// Shows why a level has no answer.
    pub(crate) fn fail(&mut self, error: &anyhow::Error) {
        self.say_on_stderr(diagnostics::render(error));
        self.raise_exit(Exit::of(error));
    }

    /// Makes the exit code at least this grave.
    pub(crate) fn raise_exit(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    fn bytes(&self) -> usize {
        let stderr: usize = self.stderr.iter().map(|(_, line)| line.capacity()).sum();
        size_of::<Self>() + self.text.capacity() + stderr
    }
}

#[derive(Debug)]
pub(super) struct OrderedWriter {
    is_styled: bool,
    queue: Mutex<Queue>,
    advanced: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    /// The batch that is printed next.
    batch_number: u64,
    waiting: BTreeMap<u64, Output>,
    waiting_bytes: usize,
    exit: Exit,
}

impl OrderedWriter {
    pub(super) fn new(is_styled: bool) -> Self {
        Self {
            is_styled,
            queue: Mutex::default(),
            advanced: Condvar::new(),
        }
    }

    pub(super) fn exit(&self) -> Exit {
        lock(&self.queue).exit
    }

    pub(super) fn wait_for_room(&self) {
        let queue = self
            .advanced
            .wait_while(lock(&self.queue), |queue| queue.waiting_bytes > BACKLOG);
        drop(queue.unwrap_or_else(PoisonError::into_inner));
    }

    /// Holds up a batch whose answers have outgrown the backlog, until they can be printed.
    pub(super) fn wait_until_next(&self, batch_number: u64) {
        drop(
            self.advanced
                .wait_while(lock(&self.queue), |queue| queue.batch_number < batch_number),
        );
    }

    /// Takes all of a batch's answers, and prints whatever is then next.
    pub(super) fn finish(&self, batch_number: u64, output: Output) {
        let queue = &mut *lock(&self.queue);
        queue.waiting_bytes += output.bytes();
        queue.waiting.insert(batch_number, output);
        while let Some(mut next) = queue.waiting.remove(&queue.batch_number) {
            queue.waiting_bytes -= next.bytes();
            queue.exit = queue.exit.max(next.exit);
            queue.batch_number += 1;
            self.print(&mut next);
        }
        self.advanced.notify_all();
    }

    /// Prints the answers that a batch has so far, if it is next.
    pub(super) fn flush_if_next(&self, batch_number: u64, output: &mut Output) {
        if !output.text.is_empty() || !output.stderr.is_empty() {
            let queue = lock(&self.queue);
            if queue.batch_number == batch_number {
                self.print(output);
            }
        }
    }

    /// Empties `output`. If nothing may follow, it ends the program here, as another thread may be
    /// waiting for input that never comes.
    fn print(&self, output: &mut Output) {
        let mut printed = 0;
        let result = output.stderr.drain(..).try_for_each(|(len, line)| {
            self.write(&output.text[std::mem::replace(&mut printed, len)..len])?;
            print::error_line(line);
            Ok(())
        });
        let result = result.and_then(|()| self.write(&output.text[printed..]));
        output.text.clear();
        if result.is_err() || output.is_last {
            let result = result.map(|()| output.exit).map_err(Into::into);
            std::process::exit(exit::code(result).into());
        }
    }

    fn write(&self, text: &[u8]) -> io::Result<()> {
        if self.is_styled {
            return print::styled(String::from_utf8_lossy(text));
        }
        print::bytes(text)
    }
}
