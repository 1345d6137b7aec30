//! Recognises the syntax of level files, before any of it is parsed.
//!
//! This has two uses. One is to detect whether a text is JSON or TOML. The other is to notice a
//! field that is written wrongly, such as `motion: tilt`, which would otherwise be mistaken for a
//! title.

use super::Format;
use crate::base::suggest::nearest;
use crate::level::text::fields::{FIELD_NAMES, SETTING_NAMES};
use crate::level::text::{Fault, Read, Span, Symbols, is_blank};
use crate::level::{Goal, Motion};

/// Returns the format of `text` if it is a level file, and `None` otherwise.
///
/// A user's own symbols may include `{` or `=`. Then a row can look like the start of a level
/// file, so more evidence is required.
pub(super) fn detect_format(text: Span<'_>, symbols: Symbols<'_>) -> Option<Format> {
    if let Some(after_brace) = text.trim_start().text.strip_prefix('{') {
        // `{"map": ...` is JSON in any case, but `{..}` may be a row.
        let has_field_name = after_brace.trim_start_matches(is_blank).starts_with('"');
        if symbols.is_in_custom_symbol('{') && !has_field_name {
            return None;
        }
        return Some(Format::Json);
    }

    // `a==b` may be a row. But every level file has the field `map`.
    let mentions_map = || text.lines().any(|line| line.text.starts_with("map"));
    if symbols.is_in_custom_symbol('=') && !mentions_map() {
        return None;
    }
    if starts_like_toml(text) {
        Some(Format::Toml)
    } else {
        None
    }
}

/// Returns whether `text` starts with a line such as `motion = "tilt"`, or with `[legend]`.
///
/// Lines that start with `#` are skipped, because they may be either comments or rows of walls.
fn starts_like_toml(text: Span<'_>) -> bool {
    let Some(line) = text.lines().find(|line| !line.text.starts_with('#')) else {
        return false;
    };
    if line.text == "[legend]" {
        return true;
    }
    let Some((name, _)) = line.text.split_once('=') else {
        return false;
    };

    // The name may be several keys with dots between them, as in `meta.author`.
    let is_key_char = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    name.split('.')
        .map(trim_key)
        .all(|key| !key.is_empty() && key.chars().all(is_key_char))
}

/// Returns whether some line of `text` sets the TOML field `map`.
pub(super) fn has_map_field(text: Span<'_>) -> bool {
    text.lines().any(|line| {
        let name = line.text.split('=').next().unwrap_or_default();
        trim_key(name) == "map"
    })
}

/// Removes the blanks and quotes around a TOML key.
fn trim_key(key: &str) -> &str {
    key.trim_matches(is_blank).trim_matches(['"', '\''])
}

/// Fails if a title above a TOML file starts with the name of a field, as `title Side door` does.
pub(super) fn check_no_title_is_a_field(titles: &[Span<'_>]) -> Read<()> {
    for &title in titles {
        let (name, _) = split_name_and_value(title);
        if FIELD_NAMES.contains(&name) {
            return Err(field_without_equals(title));
        }
    }
    Ok(())
}

/// Fails if the supposed title `line` is an attempt to set a rule.
///
/// If `motion: tilt` were skipped, the level would silently be solved by other rules.
pub(super) fn check_not_a_setting(line: Span<'_>) -> Read<()> {
    if looks_like_a_setting(line) {
        return Err(field_without_equals(line));
    }
    Ok(())
}

fn looks_like_a_setting(line: Span<'_>) -> bool {
    let (name, value) = split_name_and_value(line);

    // With an exact name and a colon, as in `limit: none`, the value does not matter.
    let after_name = line.text[name.len()..].trim_start();
    if SETTING_NAMES.contains(&name) && after_name.starts_with(':') {
        return true;
    }

    // Otherwise the name may be misspelled, but the value must suit it. So `Motoin tilt` is a
    // setting, and `Goal of the day` is a title.
    let ends_word = |c: char| is_blank(c) || matches!(c, ',' | ';' | '"' | '\'');
    let first_word = value
        .split(ends_word)
        .next()
        .unwrap_or_default()
        .to_lowercase();
    match nearest(name, SETTING_NAMES)[..] {
        ["motion"] => first_word.parse::<Motion>().is_ok(),
        ["goal"] => first_word.parse::<Goal>().is_ok(),
        ["limit"] => first_word.parse::<u32>().is_ok(),
        // `Climb 2` is a likely title, so these two names must be exact.
        ["climbs" | "jumps"] => FIELD_NAMES.contains(&name) && first_word.parse::<u16>().is_ok(),
        _ => false,
    }
}

/// Splits a line such as `motion: "tilt"` into its first word and the rest: `motion` and `tilt`.
fn split_name_and_value(line: Span<'_>) -> (&str, &str) {
    let is_separator = |c: char| is_blank(c) || matches!(c, ':' | '"' | '\'');
    match line.text.split_once(is_separator) {
        Some((name, value)) => (name, value.trim_matches(is_separator)),
        None => (line.text, ""),
    }
}

fn field_without_equals(line: Span<'_>) -> Fault {
    line.fault(
        "this looks like a field, but has no `=`",
        r#"write it as in motion = "tilt", above map = """; if it is a title, remove it"#,
    )
}
