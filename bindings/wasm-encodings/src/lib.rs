//! Turns the bytes of a file into text and back, for the web app.
//!
//! The tables of the encodings are a large download, and playing does not need them. So this is a
//! module of its own, which the page loads when it first opens a file.

use talchul_core::base::lang::Lang;
use wasm_bindgen::prelude::wasm_bindgen;

fn lang(is_korean: bool) -> Lang {
    if is_korean { Lang::Ko } else { Lang::En }
}

/// Decodes the bytes of a file. Returns two strings: the text, and the name of its encoding.
#[wasm_bindgen]
#[must_use]
pub fn decode(bytes: Vec<u8>, is_korean: bool) -> Vec<String> {
    let (text, encoding) = talchul_encoding::decode(bytes, || lang(is_korean));
    // A byte order mark is not part of the text, but must be written again when the file is saved.
    match text.strip_prefix('\u{feff}') {
        Some(rest) if encoding == "UTF-8" => vec![rest.to_owned(), "UTF-8 with BOM".to_owned()],
        _ => vec![text, encoding.to_owned()],
    }
}

/// Returns the bytes of a file that holds `text`. `encoding` is a name that [`decode`] has
/// returned, and must not be UTF-8.
#[wasm_bindgen]
#[must_use]
pub fn encode(text: &str, encoding: &str, is_korean: bool) -> Vec<u8> {
    talchul_encoding::encode(text, encoding, lang(is_korean))
}
