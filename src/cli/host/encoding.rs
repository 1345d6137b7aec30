//! Bytes to text, in the encodings that people's editors and shells save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::system_lang;
use crate::report::Lang;

/// Reads UTF-8 as it is, and anything else by its byte order mark or by a guess.
///
/// Every symbol of a map is ASCII, so a wrong guess can spoil a title or get a row refused.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        // Guessing is slow, so it gets only what lies around the first byte that is not UTF-8.
        let sample = &error.as_bytes()[error.utf8_error().valid_up_to().saturating_sub(1 << 10)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample[..sample.len().min(1 << 16)], false);
        // A short text fits several encodings. The hint favours the one that this system saves in.
        let region = (system_lang() == Lang::Ko).then_some(&b"kr"[..]);
        detector.guess(region, Utf8Detection::Deny).decode(error.as_bytes()).0.into_owned()
    })
}
