//! Converts bytes to text and back, in the encodings in which editors and shells save files.
//!
//! Most files are UTF-8, but Windows programs also write UTF-16 and older encodings such as the
//! Korean CP949. `chardetng` guesses which one a file has, and `encoding_rs` converts it. Their
//! tables are large, which is why this is a crate of its own: the web app loads it only on demand.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use talchul_core::base::lang::Lang;

/// The detector gets a sample of the file. The sample starts this number of bytes before the first
/// byte that is not valid UTF-8.
const SAMPLE_LEAD: usize = 1 << 10;
/// The largest size of the sample in bytes. It is limited because guessing is slow.
const MAX_SAMPLE: usize = 1 << 16;

/// Decodes a file, and returns its text and the name of its encoding.
///
/// Valid UTF-8 is returned as it is, even with a byte order mark. Any other file is decoded by its
/// byte order mark, or else by a guess. `user_lang` is called only then, as a hint for the guess.
///
/// Every symbol of a map is ASCII, so a wrong guess can only garble a title, or make a row invalid.
pub fn decode(bytes: Vec<u8>, user_lang: impl FnOnce() -> Lang) -> (String, &'static str) {
    let error = match String::from_utf8(bytes) {
        Ok(text) => return (text, UTF_8.name()),
        Err(error) => error,
    };
    let bytes = error.as_bytes();
    let first_invalid = error.utf8_error().valid_up_to();

    let sample = &bytes[first_invalid.saturating_sub(SAMPLE_LEAD)..];
    let sample = &sample[..sample.len().min(MAX_SAMPLE)];
    let guess = guess_encoding(sample, user_lang());

    // A byte order mark overrides the guess here.
    let (text, encoding, _had_errors) = guess.decode(bytes);
    (text.into_owned(), encoding.name())
}

/// Guesses the encoding of `sample`, which is not UTF-8.
fn guess_encoding(sample: &[u8], user_lang: Lang) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let is_end_of_file = false;
    detector.feed(sample, is_end_of_file);

    // A short text fits several encodings, so the detector needs a hint. The user's language is
    // not enough, because Korean files are also opened on computers that are set to English.
    let expects_korean = user_lang == Lang::Ko || is_everyday_korean(sample);
    // `chardetng` is made for browsers, so it takes the hint as the domain of a web site.
    let top_level_domain = if expects_korean {
        Some(&b"kr"[..])
    } else {
        None
    };
    detector.guess(top_level_domain, Utf8Detection::Deny)
}

/// Whether every character outside ASCII, read as CP949, is a symbol or one of the 2,350 common
/// Korean syllables. Symbols have a first byte from A1 to A9, and those syllables from B0 to C8.
fn is_everyday_korean(bytes: &[u8]) -> bool {
    let mut pairs = bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2));
    pairs.all(|pair| matches!(pair, [0xA1..=0xA9 | 0xB0..=0xC8, 0xA1..=0xFE]))
}

/// Encodes `text` in the `encoding` that [`decode`] named. UTF-16 gets a byte order mark.
///
/// If [`decode`] would not get the same text back from the result, the text is encoded in UTF-8
/// instead.
#[must_use]
pub fn encode(text: &str, encoding: &str, user_lang: Lang) -> Vec<u8> {
    let encoding = Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8);

    // `encoding_rs` reads UTF-16, but does not write it.
    let utf16_units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    if encoding == UTF_16LE {
        return utf16_units.flat_map(u16::to_le_bytes).collect();
    }
    if encoding == UTF_16BE {
        return utf16_units.flat_map(u16::to_be_bytes).collect();
    }

    let (bytes, _encoding, _had_errors) = encoding.encode(text);
    let (read_back, _name) = decode(bytes.to_vec(), || user_lang);
    if read_back == text {
        bytes.into_owned()
    } else {
        text.into()
    }
}
