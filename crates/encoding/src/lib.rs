//! Bytes to text and back, in the encodings that people's editors and shells save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use talchul_core::base::lang::Lang;

/// The text of a file, and the name of its encoding.
///
/// UTF-8 is read as it is, with its byte order mark, and anything else by that mark or by a guess,
/// for which `user_lang` is asked. Every symbol of a map is ASCII, so a wrong guess can spoil a
/// title or get a row refused.
pub fn decode(bytes: Vec<u8>, user_lang: impl FnOnce() -> Lang) -> (String, &'static str) {
    let error = match String::from_utf8(bytes) {
        Ok(text) => return (text, UTF_8.name()),
        Err(error) => error,
    };
    // Guessing is slow, so it gets only what lies around the first byte that is not UTF-8.
    let sample = &error.as_bytes()[error.utf8_error().valid_up_to().saturating_sub(1 << 10)..];
    let sample = &sample[..sample.len().min(1 << 16)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // A short text fits several encodings, so the detector needs a hint. Korean files are also
    // opened on computers that are set to English.
    let expects_korean = user_lang() == Lang::Ko || is_everyday_korean(sample);
    let region = if expects_korean {
        Some(&b"kr"[..])
    } else {
        None
    };
    let (text, encoding, _) = detector
        .guess(region, Utf8Detection::Deny)
        .decode(error.as_bytes());
    (text.into_owned(), encoding.name())
}

/// Whether all that is not ASCII is, in CP949, among the signs and the 2,350 common syllables.
fn is_everyday_korean(bytes: &[u8]) -> bool {
    let mut pairs = bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2));
    pairs.all(|pair| matches!(pair, [0xA1..=0xA9 | 0xB0..=0xC8, 0xA1..=0xFE]))
}

/// `text` in the encoding that [`decode`] named, or in UTF-8 if it would not read back the same.
/// UTF-16 gets its byte order mark.
#[must_use]
pub fn encode(text: &str, encoding: &str, user_lang: Lang) -> Vec<u8> {
    let encoding = Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8);
    // The library reads UTF-16, but does not write it.
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    if encoding == UTF_16LE {
        return units.flat_map(u16::to_le_bytes).collect();
    }
    if encoding == UTF_16BE {
        return units.flat_map(u16::to_be_bytes).collect();
    }
    let bytes = encoding.encode(text).0.into_owned();
    if decode(bytes.clone(), || user_lang).0 == text {
        bytes
    } else {
        text.into()
    }
}
