//! JSON Lines, taken a batch of whole lines at a time, with no waiting for more than the first.

use std::io::{self, BufRead};

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::endless::hopeless_start;
use super::source::{LONGEST_INPUT, Limit};
use crate::cli::host::memory;
use crate::level::text::{Fault, Notes, Overrides, Span, json, line_ends};

pub(super) struct Lines {
    /// Whole lines that were read in order to tell the format.
    head: Vec<u8>,
    reader: Box<dyn BufRead + Send>,
    /// The number of the next line.
    pub(super) number: usize,
    /// The last batch ended in a CR, which an LF may yet complete.
    after_cr: bool,
    /// The end of the last line is still to come, if it has one.
    must_skip: bool,
    /// More is known to be there to read.
    pub(super) has_more: bool,
}

/// Where reading some lines stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// After all that had come.
    AllRead,
    MoreWaits,
    /// Perhaps within a line.
    Cut,
}

impl Lines {
    pub(super) fn new(head: Vec<u8>, reader: Box<dyn BufRead + Send>, number: usize) -> Self {
        Self { head, reader, number, after_cr: false, must_skip: false, has_more: false }
    }

    /// The number of the next line, and about `target` bytes of whole lines from there: one at
    /// least, but none at the end.
    pub(super) fn next_batch(
        &mut self,
        target: usize,
        limit: Limit,
    ) -> io::Result<(usize, Vec<u8>)> {
        let mut batch = std::mem::take(&mut self.head);
        if batch.is_empty() {
            if std::mem::take(&mut self.must_skip) && !self.skip_line() {
                return Ok((self.number, batch));
            }
            if self.after_cr && self.reader.fill_buf()?.starts_with(b"\n") {
                self.reader.consume(1);
            }
            let ending = Self::read_into(&mut self.reader, &mut batch, target, limit, true);
            self.has_more = ending.inspect_err(|_| self.must_skip = true)? == Ending::MoreWaits;
        }
        self.must_skip = !batch.is_empty() && !batch.ends_with(b"\n") && !batch.ends_with(b"\r");
        self.after_cr = batch.ends_with(b"\r");
        let first = self.number;
        self.number += match memchr(b'\r', &batch) {
            Some(_) => line_ends(&batch).count(),
            None => memchr_iter(b'\n', &batch).count(),
        };
        // For the levels.
        memory::probe(batch.len())?;
        Ok((first, batch))
    }

    /// Adds whole lines to `text`, unless that gets long. Then it reads on only if `text` is
    /// `one_line`, of JSON that may yet be a level.
    pub(super) fn read_into(
        reader: &mut dyn BufRead,
        text: &mut Vec<u8>,
        target: usize,
        limit: Limit,
        one_line: bool,
    ) -> io::Result<Ending> {
        loop {
            let waiting = reader.fill_buf()?;
            let (wanted, beyond) = waiting.split_at(target.min(waiting.len()));
            let end = memrchr2(b'\n', b'\r', wanted)
                .or_else(|| Some(wanted.len() + memchr2(b'\n', b'\r', beyond)?))
                .map(|at| at + 1 + usize::from(waiting[at..].starts_with(b"\r\n")));
            let (len, has_more) =
                (end.unwrap_or(waiting.len()), end.is_some_and(|end| end < waiting.len()));
            limit.reserve(text, len)?;
            text.extend_from_slice(&waiting[..len]);
            reader.consume(len);
            let got_long = (text.len() - len..text.len()).contains(&limit.suspect());
            if got_long && !one_line {
                return Ok(Ending::Cut);
            }
            if end.is_some() || len == 0 {
                return Ok(if has_more { Ending::MoreWaits } else { Ending::AllRead });
            }
            if got_long && let Some(start) = hopeless_start(text, fault_in_line) {
                *text = start.into();
                return Ok(Ending::Cut);
            }
        }
    }

    /// Skips the rest of a line. Returns false if that seems to have no end, or cannot be read.
    fn skip_line(&mut self) -> bool {
        let mut skipped = 0;
        while skipped < LONGEST_INPUT {
            let Ok(waiting @ [_, ..]) = self.reader.fill_buf() else { break };
            let end = memchr2(b'\n', b'\r', waiting);
            self.after_cr = end.is_some_and(|end| waiting[end] == b'\r');
            let len = end.map_or(waiting.len(), |end| end + 1);
            self.reader.consume(len);
            skipped += len;
            if end.is_some() {
                self.number += 1;
                return true;
            }
        }
        false
    }
}

fn fault_in_line(line: &str) -> Option<Fault> {
    let object = Span::whole(line).trim();
    object
        .text
        .starts_with('{')
        .then(|| json::read(object, Overrides::default(), &mut Notes::new()).err())?
}
