//! Tests of the level editor's writing of files. An edit must change only what the user changed,
//! and keep the file's comments, layout and other fields.
//!
//! A `Source` is the text of a file, and a `Sketch` is the part of that file that the editor shows.
//! A test changes the sketch, writes it back into the source, and looks at the text that results.

mod encodings;
mod examples;
mod generated;
mod styles;

use talchul::CustomLegend;
use talchul_core::editing::{Sketch, Source};

/// Puts `symbol` in one cell of the map.
fn paint(sketch: &mut Sketch, row: usize, col: usize, symbol: char) {
    sketch.map[row].replace_range(col..=col, &symbol.to_string());
}

/// Reads a legend such as `1=# S=@`. An empty text means no legend.
fn parse_legend(pairs: &str) -> Option<CustomLegend> {
    if pairs.is_empty() {
        return None;
    }
    Some(pairs.parse().unwrap())
}

/// The file `text` after `change` is made to its sketch. A bare map (a file with no fields) cannot
/// hold its own legend, so the legend is given as `legend`, which may be empty.
fn edited_with(text: &str, legend: &str, change: impl FnOnce(&mut Sketch)) -> String {
    let legend = parse_legend(legend);
    let source = Source::new(text, legend.as_ref());
    let mut sketch = source
        .sketch()
        .unwrap_or_else(|| panic!("no sketch of\n{text}"));
    change(&mut sketch);
    source
        .edited(&sketch)
        .unwrap_or_else(|| panic!("cannot write {sketch:?} into\n{text}"))
}

/// The file `text`, which needs no legend beside it, after `change` is made to its sketch.
fn edited(text: &str, change: impl FnOnce(&mut Sketch)) -> String {
    edited_with(text, "", change)
}
