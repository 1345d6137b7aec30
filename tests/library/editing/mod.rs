//! An edit of a level file changes only what the user changed.

mod encodings;
mod examples;
mod generated;
mod styles;

use talchul_core::editing::Sketch;
use talchul_core::editing::Source;

fn paint(sketch: &mut Sketch, row: usize, col: usize, symbol: char) {
    sketch.map[row].replace_range(col..=col, &symbol.to_string());
}

/// `text` after `change`. `legend` is for a bare map, and empty for none.
fn edited_with(text: &str, legend: &str, change: impl FnOnce(&mut Sketch)) -> String {
    let legend = if legend.is_empty() {
        None
    } else {
        Some(legend.parse().unwrap())
    };
    let source = Source::new(text, legend.as_ref());
    let mut sketch = source
        .sketch()
        .unwrap_or_else(|| panic!("no sketch of\n{text}"));
    change(&mut sketch);
    source
        .edited(&sketch)
        .unwrap_or_else(|| panic!("cannot write {sketch:?} into\n{text}"))
}

fn edited(text: &str, change: impl FnOnce(&mut Sketch)) -> String {
    edited_with(text, "", change)
}
