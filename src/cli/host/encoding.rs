//! Bytes to text, in the encodings that people's editors and shells save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Reads UTF-8 as it is, and anything else by its byte order mark or by a guess.
///
/// Every symbol of a map is ASCII, so a wrong guess can spoil a title, and never changes a board.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        // Guessing is slow, so it gets only what lies around the first byte that is not UTF-8.
        let sample = &error.as_bytes()[error.utf8_error().valid_up_to().saturating_sub(1 << 10)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample[..sample.len().min(1 << 16)], false);
        detector.guess(None, Utf8Detection::Deny).decode(error.as_bytes()).0.into_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_recognised() {
        for (bytes, text) in [
            ("탈출 @".as_bytes(), "탈출 @"),
            (b"\xff\xfe@\0\xc8\xd0", "@탈"),
            (b"\xfe\xff\0@\xd0\xc8", "@탈"),
            (b"\xc5\xbb\xc3\xe2 1", "탈출 1"),
            (b"title = \"Gr\xf6\xdfe\"", "title = \"Größe\""),
            (b"// \xc5\xbb\xc3\xe2 \xb1\xb8\xbd\xbd", "// 탈출 구슬"),
            (b"Entr\xe9e 1", "Entrée 1"),
            (b"\xa0\xa0D.S", "\u{a0}\u{a0}D.S"),
        ] {
            assert_eq!(decode(bytes.into()), text);
        }
    }
}
