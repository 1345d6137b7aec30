//! Markdown code fences: the two lines of three backticks around text that was copied from a chat.

use crate::level::text::{Read, Span, Symbols, cited};

const FENCE: &str = "```";

/// Common names of a language after the opening backticks. Each of them is also a valid row of
/// keys, but is never mistaken for one.
const LANGUAGES: [&str; 16] = [
    "ascii",
    "bash",
    "console",
    "cpp",
    "csv",
    "grid",
    "input",
    "java",
    "map",
    "maze",
    "none",
    "plain",
    "plaintext",
    "python",
    "text",
    "txt",
];

/// Returns whether `line` opens a code fence. It does not if the user's symbols include a backtick.
pub(super) fn is_opening(line: Span<'_>, symbols: Symbols<'_>) -> bool {
    line.text.starts_with(FENCE) && !symbols.is_in_custom_symbol('`')
}

/// Returns the text inside the fence that the line `opening` opens. `below` is the text under it.
///
/// The fence must be closed, and nothing may follow it.
pub(super) fn contents<'a>(opening: Span<'a>, below: Span<'a>) -> Read<Span<'a>> {
    let Some(closing) = below.lines().find(|line| line.text.starts_with(FENCE)) else {
        return Err(opening.fault(
            "this code fence is never closed",
            "the paste may be cut short; end it with a line of three backticks",
        ));
    };

    let backticks = closing.before(after_backticks(closing));
    if let Some(extra) = below.after(backticks).first_line() {
        return Err(extra.fault("text after the closing fence", "remove it"));
    }
    Ok(below.before(closing))
}

/// Fails if the text after the opening backticks could be the first row of `board`.
///
/// That text is skipped as the name of a language. Here, the map would lose its row `#.#`:
///
/// ````text
/// ```#.#
/// @.>
/// ```
/// ````
pub(super) fn check_language_is_not_a_row(
    opening: Span<'_>,
    board: Span<'_>,
    symbols: Symbols<'_>,
) -> Read<()> {
    let language = after_backticks(opening).trim();
    let is_known = LANGUAGES
        .iter()
        .any(|known| language.text.eq_ignore_ascii_case(known));
    if language.text.is_empty() || is_known || !symbols.could_be_first_row(language, board) {
        return Ok(());
    }

    let shown = cited(language.text);
    Err(language.fault(
        format!("{shown} may be a row, on the line of the fence"),
        "if it is a row, move it to a line of its own; if not, remove it",
    ))
}

/// Returns the rest of a fence's line after its backticks, of which there may be more than three.
fn after_backticks(line: Span<'_>) -> Span<'_> {
    line.part(line.text.trim_start_matches('`'))
}
