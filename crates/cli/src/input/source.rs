//! Reads a file or standard input within the limits on its size: whole, or some lines at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use crate::budget::Budget;
use crate::host::{decode, memory, print};
use talchul_core::Shortage;
use talchul_core::level::text::{Span, is_blank, json, line_ends};

/// The most bytes of an input, or of one line of JSON Lines.
const LONGEST_INPUT: usize = 512 << 20;
/// As much as a pipe holds.
const BUFFER: usize = 64 << 10;

/// What messages call a source.
pub(crate) fn name_of(source: &str) -> &str {
    if source == "-" { "<stdin>" } else { source }
}

/// The whole text of a file, or of standard input for `-`.
pub(crate) fn read_text(path: &Path, budget: Budget) -> Result<String> {
    let limit = Limit(Some(budget));
    let text = Source::open(path).and_then(|source| source.read_all(limit));
    text.map_err(|error| limit.explain(&path.to_string_lossy(), &error))
}

/// How long a text may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit(pub(super) Option<Budget>);

impl Limit {
    fn bytes(self) -> usize {
        self.0.map_or(LONGEST_INPUT, |budget| {
            budget.longest_text().min(LONGEST_INPUT)
        })
    }

    fn check(self, len: usize) -> io::Result<()> {
        match len {
            _ if len > LONGEST_INPUT => Err(io::ErrorKind::FileTooLarge.into()),
            _ if len > self.bytes() => Err(io::ErrorKind::QuotaExceeded.into()),
            _ => Ok(()),
        }
    }

    pub(super) fn explain(self, source: &str, error: &io::Error) -> anyhow::Error {
        let name = name_of(source);
        match (error.kind(), self.0) {
            (io::ErrorKind::FileTooLarge, _) => {
                anyhow!(
                    "{name} is too large: an input, or one line of JSON Lines, is at most 512 MiB"
                )
            }
            (io::ErrorKind::QuotaExceeded, Some(budget)) => {
                budget.gave_up_on(name, Shortage::Memory)
            }
            (io::ErrorKind::OutOfMemory, Some(budget)) => {
                budget.gave_up_on(name, Shortage::SystemMemory)
            }
            (io::ErrorKind::NotFound, _) if super::suggest::is_misplaced_problem(name) => {
                anyhow!("there is no file {name}; for the problem, write --as {name}")
            }
            (io::ErrorKind::NotFound, _) => anyhow!("cannot read {name}: there is no such file"),
            (io::ErrorKind::IsADirectory, _) => {
                anyhow!("cannot read {name}: it is a folder; name a file in it")
            }
            _ => anyhow!("cannot read {name}: {error}"),
        }
    }
}

pub(super) struct Source {
    reader: Box<dyn BufRead + Send>,
    /// What has been read from it, and not yet handed out.
    head: Vec<u8>,
    /// A plain file's length, or 0.
    len: usize,
    /// The number of the next line.
    pub(super) line: usize,
    /// More is known to be there to read.
    pub(super) has_more: bool,
    /// The last batch ended in a CR, which an LF may yet complete.
    after_cr: bool,
    /// The last line was too long, and its end is still to come.
    must_skip: bool,
}

impl Source {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let (reader, len): (Box<dyn Read + Send>, _) = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) {
                    "Ctrl-Z and Enter"
                } else {
                    "Ctrl-D"
                };
                print::note(format_args!(
                    "waiting for input: paste it, then press {keys} on a new line"
                ));
            }
            (Box::new(UntilEnd(Some(io::stdin()))), 0)
        } else {
            let file = File::open(path)?;
            let plain = file.metadata().ok().filter(std::fs::Metadata::is_file);
            (
                Box::new(file),
                plain.map_or(0, |file| usize::try_from(file.len()).unwrap_or(usize::MAX)),
            )
        };
        Ok(Self {
            len,
            ..Self::new(BufReader::with_capacity(BUFFER, reader), 1)
        })
    }

    /// A text that begins at `line` of its file.
    pub(super) fn new(reader: impl BufRead + Send + 'static, line: usize) -> Self {
        let (reader, head) = (Box::new(reader), Vec::new());
        Self {
            reader,
            head,
            len: 0,
            line,
            has_more: false,
            after_cr: false,
            must_skip: false,
        }
    }

    pub(super) fn read_all(self, limit: Limit) -> io::Result<String> {
        let mut text = self.head;
        limit.check(self.len)?;
        text.try_reserve_exact(self.len.saturating_sub(text.len()))?;
        memory::will_fill(&mut text);
        let room = (limit.bytes() + 1).saturating_sub(text.len());
        self.reader.take(room as u64).read_to_end(&mut text)?;
        limit.check(text.len())?;
        // Decoding takes up to twice as much again.
        if limit.0.is_some_and(|it| 2 * text.len() > it.longest_text())
            && str::from_utf8(&text).is_err()
        {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        // For the level.
        memory::probe(text.len())?;
        Ok(decode(text))
    }

    /// Reads just far enough to tell whether this is JSON Lines, which must be answered as it
    /// comes. Where it says no, the whole text may yet prove to be, inside a fence or in UTF-16.
    pub(super) fn is_json_lines(&mut self, limit: Limit) -> io::Result<bool> {
        let mut is_first = true;
        loop {
            let start = self.head.len();
            if let Err(error) = self.read_lines(if is_first { 0 } else { BUFFER }, limit) {
                // A first line that is too long need not cost the others their answers.
                return if is_first && self.head.starts_with(b"{") {
                    Ok(true)
                } else {
                    Err(error)
                };
            }
            let lines = String::from_utf8_lossy(&self.head[start..]);
            let rest = if is_first {
                lines.trim_start_matches(is_blank)
            } else {
                &lines
            };
            if lines.is_empty() || (is_first && rest.starts_with(|c| c != '{')) {
                return Ok(false);
            } else if json::is_lines(Span::whole(rest), is_first) {
                return Ok(true);
            }
            is_first &= rest.is_empty();
        }
    }

    /// The number of the next line, and about `target` bytes of whole lines from there: one at
    /// least, but none at the end. It waits for no more than the first.
    pub(super) fn next_lines(
        &mut self,
        target: usize,
        limit: Limit,
    ) -> io::Result<(usize, Vec<u8>)> {
        if std::mem::take(&mut self.must_skip) {
            self.head = Vec::new();
            let mut rest = self.reader.by_ref().take(LONGEST_INPUT as u64);
            self.line += 1;
            if rest.skip_until(b'\n').is_err() || rest.limit() == 0 {
                return Ok((self.line, Vec::new()));
            }
        }
        if std::mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        if !matches!(self.head.last(), Some(b'\n' | b'\r')) {
            self.read_lines(target, limit)
                .inspect_err(|_| self.must_skip = true)?;
        }
        let (first, batch) = (self.line, std::mem::take(&mut self.head));
        self.after_cr = batch.ends_with(b"\r");
        self.line += match memchr(b'\r', &batch) {
            Some(_) => line_ends(&batch).count(),
            None => memchr_iter(b'\n', &batch).count(),
        };
        // For the levels.
        memory::probe(batch.len())?;
        Ok((first, batch))
    }

    /// Adds whole lines to the head: one, and then as many as have come, up to `target` bytes.
    fn read_lines(&mut self, target: usize, limit: Limit) -> io::Result<()> {
        loop {
            let waiting = self.reader.fill_buf()?;
            let (wanted, beyond) = waiting.split_at(target.min(waiting.len()));
            let end = memrchr2(b'\n', b'\r', wanted)
                .or_else(|| Some(wanted.len() + memchr2(b'\n', b'\r', beyond)?))
                .map(|at| at + 1 + usize::from(waiting[at..].starts_with(b"\r\n")));
            let len = end.unwrap_or(waiting.len());
            self.has_more = len < waiting.len();
            limit.check(self.head.len() + len)?;
            self.head.try_reserve(len)?;
            self.head.extend_from_slice(&waiting[..len]);
            self.reader.consume(len);
            if end.is_some() || len == 0 {
                return Ok(());
            }
        }
    }
}

/// A terminal tells of the end only once, and then waits for more. This remembers it.
struct UntilEnd(Option<io::Stdin>);

impl Read for UntilEnd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.as_mut().map_or(Ok(0), |stdin| stdin.read(buffer))?;
        self.0.take_if(|_| len == 0 && !buffer.is_empty());
        Ok(len)
    }
}
