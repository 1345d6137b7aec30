//! Tests that a file is read in its own encoding, and saved in the same encoding.

use talchul_encoding::{decode, encode};
use talchul_report::Lang;

/// A few Korean bytes give little evidence of the encoding, and the system's language gives no hint
/// here. EUC-KR is the name that `encoding_rs` uses for code page 949.
#[test]
fn a_short_korean_title_in_cp949_is_read_on_an_english_system() {
    for title in ["물", "가", "첫 열쇠", "미로 1", "★ 탈출", "똠방각하"] {
        let text = format!("title = \"{title}\"\r\nmap = \"@.>\"\r\n");
        let (bytes, _, _) = encoding_rs::EUC_KR.encode(&text);
        let bytes = bytes.into_owned();
        assert_eq!(decode(bytes.clone(), || Lang::En), (text.clone(), "EUC-KR"));
        assert_eq!(encode(&text, "EUC-KR", Lang::En), bytes);
    }
}

#[test]
fn utf_16_is_saved_as_it_was_opened() {
    // The same text in little-endian and in big-endian order, each with its byte order mark.
    for bytes in [b"\xff\xfe\x38\xbb@\0", b"\xfe\xff\xbb\x38\0@"] {
        let (text, encoding) = decode(bytes.to_vec(), || Lang::En);
        assert_eq!(text, "문@");
        assert_eq!(encode(&text, encoding, Lang::En), bytes);
    }
}

#[test]
fn a_letter_that_the_encoding_lacks_makes_the_file_utf_8() {
    assert_eq!(encode("문 🚪", "EUC-KR", Lang::Ko), "문 🚪".as_bytes());
}
