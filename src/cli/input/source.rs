//! Getting the text of a file or of standard input, within the limits on its size.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::endless::{SUSPECT, hopeless_start};
use super::lines::{Ending, Lines};
use crate::Shortage;
use crate::cli::budget::{Budget, OverBudget};
use crate::cli::host::{encoding, memory, print};
use crate::level::text::{Fault, Span, is_blank, json};

/// The most bytes of an input, or of one line of JSON Lines.
pub(super) const LONGEST_INPUT: usize = 512 << 20;
/// As much as a pipe holds.
const BUFFER: usize = 64 << 10;

/// What messages call a source.
pub(in crate::cli) fn name_of(source: &str) -> &str {
    if source == "-" { "<stdin>" } else { source }
}

/// The whole text of a file, or of standard input for `-`.
pub(in crate::cli) fn read_text(path: &Path) -> Result<String> {
    let limit = Limit(None);
    let text = Source::open(path).and_then(|source| source.read_all(limit, |_| None));
    text.map_err(|error| limit.explain(&path.to_string_lossy(), &error))
}

/// How long a text may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit(pub(super) Option<Budget>);

impl Limit {
    pub(super) fn bytes(self) -> usize {
        self.0.map_or(LONGEST_INPUT, |budget| budget.longest_text().min(LONGEST_INPUT))
    }

    /// How long a text gets before its start is looked at.
    pub(super) fn suspect(self) -> usize {
        SUSPECT.min(self.bytes() - BUFFER)
    }

    /// The error for a text that is at least `len` long, and so past the limit.
    pub(super) fn passed_by(len: usize) -> io::Error {
        if len > LONGEST_INPUT { io::ErrorKind::FileTooLarge } else { io::ErrorKind::QuotaExceeded }
            .into()
    }

    /// Makes room in `text` for `more` bytes, but never for more than the limit.
    pub(super) fn reserve(self, text: &mut Vec<u8>, more: usize) -> io::Result<()> {
        let needed = text.len().saturating_add(more);
        if needed > self.bytes() {
            return Err(Self::passed_by(needed));
        }
        if needed > text.capacity() {
            let room = needed.max(2 * text.capacity()).min(self.bytes());
            text.try_reserve_exact(room - text.len())?;
        }
        Ok(())
    }

    pub(super) fn explain(self, source: &str, error: &io::Error) -> anyhow::Error {
        let name = name_of(source);
        let gave_up = |budget: Budget, shortage| {
            OverBudget(format!("{name}: {}", budget.cause(shortage))).into()
        };
        match (error.kind(), self.0) {
            (io::ErrorKind::FileTooLarge, _) => {
                anyhow!(
                    "{name} is too large: an input, or one line of JSON Lines, is at most 512 MiB"
                )
            }
            (io::ErrorKind::QuotaExceeded, Some(budget)) => gave_up(budget, Shortage::Memory),
            (io::ErrorKind::OutOfMemory, Some(budget)) => gave_up(budget, Shortage::SystemMemory),
            (io::ErrorKind::NotFound, _) if super::guess::is_misplaced_problem(name) => {
                anyhow!("there is no file {name}; for the problem, write --as {name}")
            }
            (io::ErrorKind::NotFound, _) => anyhow!("cannot read {name}: there is no such file"),
            (io::ErrorKind::IsADirectory, _) => {
                anyhow!("cannot read {name}: it is a folder; name the files in it")
            }
            _ => anyhow!("cannot read {name}: {error}"),
        }
    }
}

pub(super) struct Source {
    reader: Box<dyn BufRead + Send>,
    /// What has been read from it so far.
    head: Vec<u8>,
    /// A plain file's length.
    len: Option<usize>,
}

impl Source {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let (reader, len): (Box<dyn Read + Send>, _) = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                print::note(format_args!(
                    "waiting for input: paste it, then press {keys} on a new line"
                ));
            }
            (Box::new(UntilEnd(Some(io::stdin()))), None)
        } else {
            let file = File::open(path)?;
            let plain = file.metadata().ok().filter(std::fs::Metadata::is_file);
            (Box::new(file), plain.map(|file| usize::try_from(file.len()).unwrap_or(usize::MAX)))
        };
        Ok(Self {
            reader: Box::new(BufReader::with_capacity(BUFFER, reader)),
            head: Vec::new(),
            len,
        })
    }

    /// Reads just far enough to tell whether this is JSON Lines, which must be answered as it
    /// comes. Where it says no, the whole text may yet prove to be, inside a fence or in UTF-16.
    pub(super) fn is_json_lines(&mut self, limit: Limit) -> io::Result<bool> {
        let mut is_first = true;
        loop {
            let waiting = self.reader.fill_buf()?;
            let blank = waiting.len() - waiting.trim_ascii_start().len();
            let start = String::from_utf8_lossy(&waiting[blank..waiting.len().min(blank + 16)]);
            let is_other = start.trim_start_matches(is_blank).starts_with(|c| c != '{');
            if waiting.is_empty() || is_first && is_other {
                return Ok(false);
            }
            let (start, target) = (self.head.len(), if is_first { blank } else { BUFFER });
            let ending =
                Lines::read_into(&mut self.reader, &mut self.head, target, limit, is_first)?;
            if ending == Ending::Cut {
                return Ok(is_first);
            }
            let lines = &self.head[start..];
            let lines =
                str::from_utf8(lines).map_or_else(|_| String::from_utf8_lossy(lines), Cow::from);
            let rest = lines.trim_start_matches(is_blank);
            if is_first && !rest.is_empty() && !rest.starts_with('{') {
                return Ok(false);
            }
            if json::is_lines(Span::whole(if is_first { rest } else { &lines }), is_first) {
                return Ok(true);
            }
            is_first &= rest.is_empty();
        }
    }

    pub(super) fn into_lines(self) -> Lines {
        Lines::new(self.head, self.reader, 1)
    }

    /// Reads to the end, or until the text is long and the `fault_in` its start is past mending.
    pub(super) fn read_all(
        mut self,
        limit: Limit,
        fault_in: impl Fn(&str) -> Option<Fault>,
    ) -> io::Result<String> {
        let mut text = self.head;
        if let Some(len) = self.len {
            let more = len.saturating_sub(text.len());
            limit.reserve(&mut text, more)?;
        }
        let mut suspect = limit.suspect();
        loop {
            if text.len() >= suspect {
                suspect = usize::MAX;
                if let Some(start) = hopeless_start(&text, &fault_in) {
                    return Ok(start);
                }
            }
            let waiting = self.reader.fill_buf()?.len();
            if waiting == 0 {
                // For the level.
                memory::probe(text.len())?;
                return Ok(encoding::decode(text));
            }
            limit.reserve(&mut text, waiting)?;
            let room = (text.capacity() - text.len()).min(SUSPECT);
            (&mut self.reader).take(room as u64).read_to_end(&mut text)?;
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
