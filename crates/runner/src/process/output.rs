//! Reads what a program prints, in a bounded amount of memory.
//!
//! We keep the beginning of standard output, since that is the answer. We keep the end of standard
//! error, since that is where a crash is reported.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use talchul_judge::OUTPUT_LIMIT;

/// The number of bytes kept from the end of standard error. Java's longest stack trace fits in it.
const TAIL_BYTES: usize = 256 << 10;

/// Reads until the end of the stream, or until one byte past the output limit. That extra byte
/// shows the caller that the limit was exceeded.
pub(super) fn read_up_to_output_limit(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A broken pipe counts as the end of the stream. What came before is still the output.
    let _ = stream.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

/// Reads the whole stream, and returns its last [`TAIL_BYTES`] bytes.
pub(super) fn read_tail(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let mut chunk = stream.by_ref().take(TAIL_BYTES as u64);
        if let Ok(0) | Err(_) = chunk.read_to_end(&mut bytes) {
            return bytes;
        }
        let excess = bytes.len().saturating_sub(TAIL_BYTES);
        bytes.drain(..excess);
    }
}

/// Returns the last [`TAIL_BYTES`] bytes of a file.
///
/// The rest is skipped without being read, because a program can make a sparse file of any size at
/// no cost to itself.
pub(super) fn read_tail_of_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let start = file.metadata()?.len().saturating_sub(TAIL_BYTES as u64);
    file.seek(SeekFrom::Start(start))?;
    Ok(read_tail(file.take(TAIL_BYTES as u64)))
}

/// A thread that reads one pipe, so that the program never blocks on a full pipe.
pub(super) struct BackgroundReader {
    /// Delivers the bytes when the thread has finished. It is `None` once they have arrived.
    receiver: Option<Receiver<Vec<u8>>>,
    /// What the thread has read. It is empty until the thread has finished.
    bytes: Vec<u8>,
}

impl BackgroundReader {
    /// Starts a thread that calls `read`.
    pub(super) fn start(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(read()))?;
        Ok(Self {
            receiver: Some(receiver),
            bytes: Vec::new(),
        })
    }

    /// Waits at most `timeout` for the thread to finish.
    pub(super) fn wait(&mut self, timeout: Duration) {
        if let Some(receiver) = &self.receiver
            && let Ok(bytes) = receiver.recv_timeout(timeout)
        {
            self.bytes = bytes;
            self.receiver = None;
        }
    }

    /// Whether [`Self::wait`] has seen the thread finish.
    pub(super) fn is_finished(&self) -> bool {
        self.receiver.is_none()
    }

    /// The number of bytes that the thread has read. It is 0 until the thread has finished.
    pub(super) fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// Waits for the thread, and returns what it has read.
    pub(super) fn finish(mut self) -> Vec<u8> {
        // The wait is bounded, in case a process that we cannot kill keeps the pipe open.
        const LONGEST_WAIT: Duration = Duration::from_secs(5);
        self.wait(LONGEST_WAIT);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_standard_error_is_kept() {
        let stream = io::repeat(b'x').take(3 << 20).chain(&b"the cause"[..]);
        let kept = read_tail(stream);
        assert_eq!(kept.len(), TAIL_BYTES);
        assert!(kept.ends_with(b"xthe cause"));
    }
}
