//! Bytes to text, in the encodings that people's editors and shells save.

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a byte order mark, CP949 or Latin-1. A mark is kept, as U+FEFF.
///
/// The last two are guesses, but safe ones: every symbol of a map is ASCII, so a wrong guess
/// can spoil a title or be refused, and never changes a board.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    const NO_BREAK_SPACE: u8 = 0xA0;
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return text,
        Err(error) => error.into_bytes(),
    };
    let bytes = match Encoding::for_bom(&bytes) {
        Some((marked, _)) if marked != UTF_8 => {
            return marked.decode_without_bom_handling(&bytes).0.into_owned();
        }
        Some((_, mark)) => &bytes[mark..],
        None => &bytes,
    };
    let has_letters = bytes.iter().any(|&byte| !byte.is_ascii() && byte != NO_BREAK_SPACE);
    let korean =
        has_letters.then(|| EUC_KR.decode_without_bom_handling_and_without_replacement(bytes));
    korean
        .flatten()
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_recognised() {
        for (bytes, text) in [
            ("탈출 @".as_bytes(), "탈출 @"),
            (b"\xff\xfe@\0\xc8\xd0", "\u{feff}@탈"),
            (b"\xfe\xff\0@\xd0\xc8", "\u{feff}@탈"),
            (b"\xc5\xbb\xc3\xe2 1", "탈출 1"),
            (b"Entr\xe9e 1", "Entrée 1"),
            (b"\xa0\xa0D.S", "\u{a0}\u{a0}D.S"),
        ] {
            assert_eq!(decode(bytes.into()), text);
        }
    }
}
