//! The buffer that holds the answers to one batch of input, and the printer that empties it.

use std::io;
use std::sync::Mutex;

use crate::diagnostics;
use crate::exit::{self, Exit};
use crate::host::{lock, print};

/// The answers to some levels, which have not been printed yet.
#[derive(Debug, Default)]
pub(crate) struct AnswerBuffer {
    /// The text for standard output.
    pub(super) text: Vec<u8>,
    error_lines: Vec<ErrorLine>,
    /// The worst exit code of these levels.
    exit: Exit,
    /// Whether Ctrl-C cut these answers short, so that nothing may be printed after them.
    pub(super) is_interrupted: bool,
}

/// A line for standard error.
#[derive(Debug)]
struct ErrorLine {
    /// The number of bytes of [`AnswerBuffer::text`] that must be printed before this line.
    position: usize,
    text: String,
}

impl AnswerBuffer {
    /// Adds a line for standard error, which is printed after the text so far.
    pub(crate) fn say_on_stderr(&mut self, line: String) {
        self.error_lines.push(ErrorLine {
            position: self.text.len(),
            text: line,
        });
    }

    /// Reports the error that left a level without an answer.
    pub(crate) fn fail(&mut self, error: &anyhow::Error) {
        self.say_on_stderr(diagnostics::render(error));
        self.raise_exit(Exit::of_error(error));
    }

    /// Makes the exit code at least as bad as `exit`.
    pub(crate) fn raise_exit(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Returns whether there is nothing to print.
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.error_lines.is_empty()
    }

    /// Returns the memory that this buffer holds.
    pub(super) fn bytes(&self) -> usize {
        let error_lines = self.error_lines.iter();
        let error_bytes: usize = error_lines.map(|line| line.text.capacity()).sum();
        size_of::<Self>() + self.text.capacity() + error_bytes
    }
}

/// A printer of answer buffers, which remembers the worst of their exit codes.
#[derive(Debug)]
pub(super) struct Printer {
    /// Whether the text is for people, and so has colour codes if standard output takes colour.
    is_styled: bool,
    worst_exit: Mutex<Exit>,
}

impl Printer {
    pub(super) fn new(is_styled: bool) -> Self {
        Self {
            is_styled,
            worst_exit: Mutex::default(),
        }
    }

    pub(super) fn worst_exit(&self) -> Exit {
        *lock(&self.worst_exit)
    }

    /// Prints `output` and empties it.
    ///
    /// If printing fails or Ctrl-C has cut `output` short, this ends the program at once, because
    /// another thread may be waiting for input that never comes.
    pub(super) fn print(&self, output: &mut AnswerBuffer) {
        let result = self.print_both_streams(output);
        if result.is_err() || output.is_interrupted {
            let result = result.map(|()| output.exit).map_err(anyhow::Error::from);
            std::process::exit(exit::code(result).into());
        }
        output.text.clear();
        output.error_lines.clear();

        let mut worst_exit = lock(&self.worst_exit);
        *worst_exit = output.exit.max(*worst_exit);
    }

    /// Prints the text and the error lines, in the order in which they were added.
    fn print_both_streams(&self, output: &AnswerBuffer) -> io::Result<()> {
        let mut printed = 0;
        for line in &output.error_lines {
            self.print_text(&output.text[printed..line.position])?;
            printed = line.position;
            print::error_line(&line.text);
        }
        self.print_text(&output.text[printed..])
    }

    fn print_text(&self, text: &[u8]) -> io::Result<()> {
        if self.is_styled {
            print::styled(String::from_utf8_lossy(text))
        } else {
            print::bytes(text)
        }
    }
}
