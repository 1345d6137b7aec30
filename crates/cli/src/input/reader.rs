//! Reads a file or standard input within a [`SizeLimit`], as a whole or some lines at a time.
//!
//! Another program may send one line and then wait for its answer. So when lines are read, the
//! reader waits for one whole line only, and adds more lines only if they have already arrived.
//!
//! A line may end in LF, CR LF or a lone CR. Memory is reserved in ways that can fail, so that an
//! input that is too large for the system gives an error and does not abort the program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::mem;
use std::path::Path;

use anyhow::Result;
use memchr::{memchr, memchr_iter, memchr2, memrchr2};
use talchul_core::level::text::{Span, is_blank, json, line_ends};

use super::STDIN;
use super::size_limit::{MAX_INPUT_BYTES, SizeLimit};
use crate::host::{decode, memory, print};

/// The size of the read buffer, which is as much as a pipe holds.
const BUFFER_BYTES: usize = 64 << 10;

/// Reads the whole text of a file, or of standard input if `path` is [`STDIN`].
pub(super) fn read_file(path: &Path, limit: SizeLimit) -> Result<String> {
    TextReader::open(path)
        .and_then(|reader| reader.read_all(limit))
        .map_err(|error| limit.explain(&path.to_string_lossy(), &error))
}

/// Whole lines of a file, with their line ends, that have not been decoded yet.
pub(super) struct RawLines {
    /// The number of the first line in its file.
    pub(super) first_number: usize,
    pub(super) bytes: Vec<u8>,
}

/// A reader of a file, of standard input, or of a text in memory.
pub(super) struct TextReader {
    input: Box<dyn BufRead + Send>,
    /// The bytes that have been taken from `input`, and not yet handed out.
    pending: Vec<u8>,
    /// The length of the input if it is a regular file, or else 0.
    known_len: usize,
    /// The number of the next line to be handed out.
    line_number: usize,
    /// Whether the buffer of `input` had bytes left after the last line that was read.
    has_more: bool,
    /// Whether the last lines ended in a CR. An LF that follows belongs to the same line end.
    ended_in_cr: bool,
    /// Whether reading failed inside a line, as it does if the line is too long.
    is_inside_bad_line: bool,
}

impl TextReader {
    /// Opens a file, or standard input if `path` is [`STDIN`].
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new(STDIN) {
            return Ok(Self::open_stdin());
        }

        let file = File::open(path)?;
        let known_len = match file.metadata() {
            Ok(metadata) if metadata.is_file() => metadata.len().try_into().unwrap_or(usize::MAX),
            _ => 0,
        };
        Ok(Self {
            known_len,
            ..Self::new(BufReader::with_capacity(BUFFER_BYTES, file), 1)
        })
    }

    /// Opens standard input. If a person will type the input, this prints how to end the input.
    fn open_stdin() -> Self {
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
        let stdin = FusedStdin { has_ended: false };
        Self::new(BufReader::with_capacity(BUFFER_BYTES, stdin), 1)
    }

    /// Creates a reader of a text that begins at line `first_line` of its file.
    pub(super) fn new(input: impl BufRead + Send + 'static, first_line: usize) -> Self {
        Self {
            input: Box::new(input),
            pending: Vec::new(),
            known_len: 0,
            line_number: first_line,
            has_more: false,
            ended_in_cr: false,
            is_inside_bad_line: false,
        }
    }

    /// Returns the number of the next line. After an error, that is the line which caused it.
    pub(super) fn line_number(&self) -> usize {
        self.line_number
    }

    /// Returns whether more input is known to have arrived.
    pub(super) fn has_more(&self) -> bool {
        self.has_more
    }

    /// Reads everything that has not been handed out, and decodes it.
    pub(super) fn read_all(self, limit: SizeLimit) -> io::Result<String> {
        limit.check(self.known_len)?;
        let mut bytes = self.pending;
        bytes.try_reserve_exact(self.known_len.saturating_sub(bytes.len()))?;
        memory::request_huge_pages(&mut bytes);

        // Reading one byte past the limit is enough to show that the text is too long.
        let room = (limit.max_bytes() + 1).saturating_sub(bytes.len());
        self.input.take(room as u64).read_to_end(&mut bytes)?;
        limit.check(bytes.len())?;
        limit.check_decoding(&bytes)?;

        // The level will take about as much memory as its text.
        memory::check_available(bytes.len())?;
        Ok(decode(bytes))
    }

    /// Reads just far enough to decide whether the input is JSON Lines, which must be answered as
    /// they arrive. The bytes that were read stay in `pending`, so they are not lost.
    ///
    /// If this returns false, the whole text may still turn out to be JSON Lines, because those may
    /// be inside a Markdown code fence or in UTF-16.
    pub(super) fn detect_json_lines(&mut self, limit: SizeLimit) -> io::Result<bool> {
        // This stays true until a line that is not blank has been read.
        let mut is_at_start = true;
        loop {
            let already_seen = self.pending.len();
            let target_bytes = if is_at_start { 0 } else { BUFFER_BYTES };
            if let Err(error) = self.read_lines(target_bytes, limit) {
                // If only the first line is too long, the other lines can still be answered.
                if is_at_start && self.pending.starts_with(b"{") {
                    return Ok(true);
                }
                return Err(error);
            }

            let new_lines = String::from_utf8_lossy(&self.pending[already_seen..]);
            if new_lines.is_empty() {
                return Ok(false);
            }

            let mut text: &str = &new_lines;
            if is_at_start {
                text = text.trim_start_matches(is_blank);
                if text.is_empty() {
                    continue;
                }
                if !text.starts_with('{') {
                    return Ok(false);
                }
            }
            if json::is_lines(Span::whole(text), is_at_start) {
                return Ok(true);
            }
            is_at_start = false;
        }
    }

    /// Hands out about `target_bytes` of whole lines. There is at least one line, except at the end
    /// of the input. After an error, the next call continues with the following line.
    pub(super) fn next_lines(
        &mut self,
        target_bytes: usize,
        limit: SizeLimit,
    ) -> io::Result<RawLines> {
        if mem::take(&mut self.is_inside_bad_line) && !self.skip_rest_of_line() {
            return Ok(RawLines {
                first_number: self.line_number,
                bytes: Vec::new(),
            });
        }
        if mem::take(&mut self.ended_in_cr) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }

        let has_whole_line = matches!(self.pending.last(), Some(b'\n' | b'\r'));
        if !has_whole_line && let Err(error) = self.read_lines(target_bytes, limit) {
            self.is_inside_bad_line = true;
            return Err(error);
        }

        let first_number = self.line_number;
        let bytes = mem::take(&mut self.pending);
        self.ended_in_cr = bytes.ends_with(b"\r");
        self.line_number += count_line_ends(&bytes);

        // The levels will take about as much memory as their text.
        memory::check_available(bytes.len())?;
        Ok(RawLines {
            first_number,
            bytes,
        })
    }

    /// Discards the current line, and returns whether reading can continue. Reading cannot continue
    /// if the input fails, or if the line seems to have no end.
    fn skip_rest_of_line(&mut self) -> bool {
        self.pending = Vec::new();
        self.line_number += 1;

        let mut rest = self.input.by_ref().take(MAX_INPUT_BYTES as u64);
        rest.skip_until(b'\n').is_ok() && rest.limit() > 0
    }

    /// Moves whole lines from the input to `pending`. It waits for one line, and adds the lines
    /// that have arrived with it, up to about `target_bytes`.
    fn read_lines(&mut self, target_bytes: usize, limit: SizeLimit) -> io::Result<()> {
        loop {
            let arrived = self.input.fill_buf()?;
            let lines_len = whole_lines_len(arrived, target_bytes);
            let len = lines_len.unwrap_or(arrived.len());
            self.has_more = len < arrived.len();

            limit.check(self.pending.len() + len)?;
            self.pending.try_reserve(len)?;
            self.pending.extend_from_slice(&arrived[..len]);
            self.input.consume(len);

            let has_input_ended = len == 0;
            if lines_len.is_some() || has_input_ended {
                return Ok(());
            }
        }
    }
}

/// Returns the length of the whole lines at the start of `bytes` that fit in `target_bytes`, or of
/// the first line if that is longer. Returns `None` if `bytes` hold no line end.
fn whole_lines_len(bytes: &[u8], target_bytes: usize) -> Option<usize> {
    let (wanted, beyond) = bytes.split_at(target_bytes.min(bytes.len()));
    let line_end = match memrchr2(b'\n', b'\r', wanted) {
        Some(index) => index,
        None => wanted.len() + memchr2(b'\n', b'\r', beyond)?,
    };

    if bytes[line_end..].starts_with(b"\r\n") {
        Some(line_end + 2)
    } else {
        Some(line_end + 1)
    }
}

fn count_line_ends(bytes: &[u8]) -> usize {
    if memchr(b'\r', bytes).is_some() {
        line_ends(bytes).count()
    } else {
        // Counting a single byte is much faster.
        memchr_iter(b'\n', bytes).count()
    }
}

/// Standard input that stays at its end once it has ended.
///
/// A terminal reports the end of the input only once, and a further read would wait for more.
struct FusedStdin {
    has_ended: bool,
}

impl Read for FusedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let len = io::stdin().read(buffer)?;
        self.has_ended = len == 0 && !buffer.is_empty();
        Ok(len)
    }
}
