//! What cold and warm runs share: the limits, and the reading of output.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use talchul_judge::{Limits, OUTPUT_LIMIT, Termination, Usage};

/// How much of the end of standard error is kept: enough for Java's longest stack trace.
const ERRORS_KEPT: usize = 256 << 10;
/// The time between two looks at a running program.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// `printed` is in bytes.
pub(super) fn passed_limit(usage: Usage, limits: Limits, printed: usize) -> Option<Termination> {
    if printed > OUTPUT_LIMIT {
        Some(Termination::OutOfOutput)
    } else if usage.memory > limits.memory {
        Some(Termination::OutOfMemory)
    } else {
        (usage.time > limits.time).then_some(Termination::OutOfTime)
    }
}

/// Reads until the end of the stream, or one byte past the output limit.
pub(super) fn read_start(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A pipe that breaks has ended; what came before is still the program's output.
    let _ = stream.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

/// Reads the whole stream, and keeps its end.
pub(super) fn read_end(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Ok(1..) = stream
        .by_ref()
        .take(ERRORS_KEPT as u64)
        .read_to_end(&mut bytes)
    {
        bytes.drain(..bytes.len().saturating_sub(ERRORS_KEPT));
    }
    bytes
}

/// A program can give a file any size at no cost, so all but the end is left unread.
pub(super) fn read_end_of_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let start = file.metadata()?.len().saturating_sub(ERRORS_KEPT as u64);
    file.seek(SeekFrom::Start(start))?;
    Ok(read_end(file.take(ERRORS_KEPT as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_standard_error_is_kept() {
        let kept = read_end(io::repeat(b'x').take(3 << 20).chain(&b"the cause"[..]));
        assert_eq!(kept.len(), ERRORS_KEPT);
        assert!(kept.ends_with(b"xthe cause"));
    }

    #[test]
    fn output_of_exactly_the_limit_is_allowed() {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: 1,
        };
        let verdict = |stream: &mut dyn Read| {
            passed_limit(Usage::default(), limits, read_start(stream).len())
        };
        assert_eq!(
            verdict(&mut io::repeat(b'x').take(OUTPUT_LIMIT as u64)),
            None
        );
        assert_eq!(
            verdict(&mut io::repeat(b'x')),
            Some(Termination::OutOfOutput)
        );
    }
}
