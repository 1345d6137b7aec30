//! Converts a bare map, which has only rows, to a TOML level file.
//!
//! This is needed when an edit sets a field such as the title, because a bare map has no place
//! for one.

use toml_edit::Value;

use super::layout::Layout;
use super::outline::Outline;
use super::splices::{line_break_of, line_end, line_start};
use super::unquote::Quoting;
use crate::level::text::Span;

/// Converts the bare map in `text`. A title or a size header above the rows becomes a comment.
///
/// The rows stay as they are written, unless a level file would split them into different cells.
/// That happens with blanks that are several spaces wide, or with an empty last column. The cells
/// are then listed one by one.
pub(super) fn to_toml(text: &str, layout: &Layout) -> Option<String> {
    let as_written = level_file(text, layout, None)?;
    let map_as_read = Outline::of(&as_written, None).map(|outline| outline.layout.map());
    if map_as_read == Some(layout.map()) {
        return Some(as_written);
    }
    level_file(text, layout, Some(listed_rows(layout)))
}

/// The lines of a `map` field in which each cell is a string of its own.
fn listed_rows(layout: &Layout) -> Vec<String> {
    let mut lines = vec!["map = [".to_owned()];
    for row in &layout.rows {
        let quoted = |col: usize| {
            let written = row.cells.get(col).filter(|cell| !cell.symbol.is_empty());
            Value::from(written.map_or(" ", |cell| cell.symbol.as_str())).to_string()
        };
        let cells = (0..layout.cols).map(quoted).collect::<Vec<_>>().join(", ");
        lines.push(if layout.cols == 1 {
            format!("  {cells},")
        } else {
            format!("  [{cells}],")
        });
    }
    lines.push("]".into());
    lines
}

/// Writes the level file. If `map_lines` are given, they replace the rows of `text`.
fn level_file(text: &str, layout: &Layout, map_lines: Option<Vec<String>>) -> Option<String> {
    let first_row = layout.rows.first()?;
    let is_list = first_row.quoting != Quoting::Bare;
    let place = if is_list {
        layout.place.clone()
    } else {
        let last_row = layout.rows.last()?;
        line_start(text, first_row.place.start)..line_end(text, last_row.place.end)
    };

    let mut lines = Vec::new();
    for line in Span::whole(&text[..place.start]).lines() {
        let is_code_fence = line.text.starts_with("```");
        if !is_code_fence {
            lines.push(format!("# {}", line.text));
        }
    }

    let rows = &text[place];
    if let Some(map_lines) = map_lines {
        lines.extend(map_lines);
    } else if is_list {
        // A list that was copied from source code may end in a semicolon.
        lines.push(format!("map = {}", rows.trim_end_matches(';')));
    } else if rows.contains(['"', '\\']) {
        lines.extend(["map = '''", rows, "'''"].map(String::from));
    } else {
        lines.extend([r#"map = """"#, rows, r#"""""#].map(String::from));
    }

    if layout.legend.symbols().next().is_some() {
        lines.extend(["", "[legend]"].map(String::from));
    }
    for (symbol, cell) in layout.legend.symbols() {
        let key = Value::from(if symbol.is_empty() { " " } else { symbol });
        lines.push(format!("{key} = \"{}\"", cell.symbol()));
    }

    let line_break = line_break_of(text);
    Some(lines.join(line_break) + line_break)
}
