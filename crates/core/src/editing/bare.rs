//! Turns a bare map into TOML, for when it needs a field.

use toml_edit::Value;

use super::layout::Layout;
use super::outline::Outline;
use super::splice::{line_break_of, line_end, line_start};
use super::unquote::Quoting;
use crate::level::text::Span;

/// A title or a header above the rows becomes a comment.
///
/// The rows stay as they are written, unless a level file would cut them into other cells, as it
/// does with wide blanks or an empty last column.
pub(super) fn to_toml(text: &str, layout: &Layout) -> Option<String> {
    let as_written = level_file(text, layout, None)?;
    let map_as_read = Outline::of(&as_written, None).map(|outline| outline.layout.map());
    if map_as_read == Some(layout.map()) {
        return Some(as_written);
    }
    level_file(text, layout, Some(listed_rows(layout)))
}

/// The lines of a field `map` that lists each cell apart.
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

/// `map_lines` are written in place of the rows, if they are given.
fn level_file(text: &str, layout: &Layout, map_lines: Option<Vec<String>>) -> Option<String> {
    let first_row = layout.rows.first()?;
    let is_in_lines = first_row.quoting == Quoting::Bare;
    let place = if is_in_lines {
        line_start(text, first_row.place.start)..line_end(text, layout.rows.last()?.place.end)
    } else {
        layout.place.clone()
    };
    let rows = &text[place.clone()];

    let mut lines = Vec::new();
    for line in Span::whole(&text[..place.start]).lines() {
        if !line.text.starts_with("```") {
            lines.push(format!("# {}", line.text));
        }
    }
    if let Some(map_lines) = map_lines {
        lines.extend(map_lines);
    } else if !is_in_lines {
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
        let own = Value::from(if symbol.is_empty() { " " } else { symbol });
        lines.push(format!("{own} = \"{}\"", cell.symbol()));
    }
    let line_break = line_break_of(text);
    Some(lines.join(line_break) + line_break)
}
