//! Splitting a program's output into the pieces that are compared with the right answer.

/// Splits `output` at white space.
pub(crate) fn tokens(output: &[u8]) -> Vec<&[u8]> {
    output
        .split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
        .collect()
}

/// The tokens of `output`, with one space between each two.
pub(crate) fn on_one_line(output: &[u8]) -> String {
    String::from_utf8_lossy(&tokens(output).join(&b' ')).into_owned()
}

/// The first token of `output`, or an empty string if it has none.
pub(crate) fn first_token(output: &[u8]) -> String {
    let first = tokens(output).first().copied().unwrap_or_default();
    String::from_utf8_lossy(first).into_owned()
}
