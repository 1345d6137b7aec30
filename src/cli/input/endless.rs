//! Telling from its start that a long input is bad, so that an endless one is not read to the limit.

use crate::cli::host::encoding;
use crate::level::text::Fault;

/// Only an input or a line that gets this long is suspected, so that most pay nothing for the doubt.
pub(super) const SUSPECT: usize = 32 << 20;
const SAMPLE: usize = 8 << 20;
/// A fault this near the end of the sample may come of cutting it there.
const MARGIN: usize = 1 << 20;

/// The start of `text`, if `fault_in` that is one that nothing after it could mend.
pub(super) fn hopeless_start(
    text: &[u8],
    fault_in: impl Fn(&str) -> Option<Fault>,
) -> Option<String> {
    let sample = &text[..SAMPLE.min(text.len())];
    // A character cut in two would make UTF-8 look like some other encoding.
    let cut = str::from_utf8(sample).err().filter(|error| error.error_len().is_none());
    let start =
        encoding::decode(sample[..cut.map_or(sample.len(), |cut| cut.valid_up_to())].into());
    let fault = fault_in(&start)?;
    (fault.is_final && fault.at.start + MARGIN < start.len()).then_some(start)
}
