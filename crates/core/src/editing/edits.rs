//! The single edits from which a change to a level is made.
//!
//! Each edit parses a text and returns the next text. Parsing again for every edit is cheap, and it
//! means that an offset is never used with a text other than the one that it came from.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::fields::FieldPath;
use super::layout::Layout;
use super::outline::{Outline, block_from, fields_of};
use super::repaint::{BlankPolicy, repaint, symbols_for};
use super::sketch::{CAPTIONS, Sketch};
use super::splices::Splices;
use crate::level::text::row;
use crate::level::{Cell, CustomLegend};

/// Symbols that can be added to a legend for a cell whose usual symbol means something else there.
const SPARE_SYMBOLS: &str = "+%$!?^|:<0123456789";

/// Sets a field, or removes it if `value` is null.
pub(super) fn with_field(text: &str, path: FieldPath<'_>, value: &Json) -> Option<String> {
    let fields = fields_of(text)?;
    let splices = if value.is_null() {
        fields.remove(path)
    } else {
        fields.set(path, value)?
    };
    Some(splices.apply(text))
}

/// The fields in which `new` differs from `old`, with their new values. The map and the blocks
/// are not included.
pub(super) fn changed_fields(old: &Sketch, new: &Sketch) -> Vec<(FieldPath<'static>, Json)> {
    let mut changes = Vec::new();
    let pairs = plain_fields(old).into_iter().zip(plain_fields(new));
    for ((path, old_value), (_, new_value)) in pairs {
        if old_value != new_value {
            changes.push((path, new_value));
        }
    }
    changes
}

/// Every field but the map and the blocks, in a fixed order. Null means that a field is left out.
fn plain_fields(sketch: &Sketch) -> Vec<(FieldPath<'static>, Json)> {
    let title = if sketch.title.is_empty() {
        Json::Null
    } else {
        json!(sketch.title)
    };
    let limit = if sketch.limit == 0 {
        Json::Null
    } else {
        json!(sketch.limit)
    };
    let mut fields = vec![
        (FieldPath::top("title"), title),
        (FieldPath::top("motion"), json!(sketch.motion)),
        (FieldPath::top("goal"), json!(sketch.goal)),
        (FieldPath::top("limit"), limit),
        (FieldPath::top("climbs"), json!(sketch.climbs)),
        (FieldPath::top("jumps"), json!(sketch.jumps)),
    ];
    for name in CAPTIONS {
        fields.push((
            FieldPath::within("meta", name),
            json!(sketch.meta.get(name)),
        ));
    }
    fields
}

/// Sets the field `blocks`. If blocks were only removed, the remaining ones keep their text.
pub(super) fn with_blocks(text: &str, blocks: &[(u16, u16)]) -> Option<String> {
    let written = fields_of(text)?.value("blocks");
    let items = written.as_array().map(Vec::as_slice).unwrap_or_default();

    // Going backwards keeps the indices of the remaining items valid.
    let mut kept = Vec::new();
    let mut text = text.to_owned();
    for (index, item) in items.iter().enumerate().rev() {
        let Some(block) = block_from(item) else {
            continue;
        };
        if blocks.contains(&block) {
            kept.push(block);
        } else {
            text = without_block(&text, index)?;
        }
    }
    kept.reverse();
    if kept == blocks {
        return Some(text);
    }

    let counted_from_one = blocks
        .iter()
        .map(|&(row, col)| json!([u32::from(row) + 1, u32::from(col) + 1]))
        .collect();
    with_field(&text, FieldPath::top("blocks"), &counted_from_one)
}

/// Removes the item at `index` from the field `blocks`.
fn without_block(text: &str, index: usize) -> Option<String> {
    let fields = fields_of(text)?;
    let mut splices = Splices::default();
    fields
        .list("blocks")?
        .remove(index..index + 1, &mut splices);
    Some(splices.apply(text))
}

/// The kinds of cell in `map` for which the file has no symbol that `blanks` allows.
pub(super) fn cells_without_symbol(
    layout: &Layout,
    map: &[Vec<Cell>],
    blanks: BlankPolicy,
) -> Vec<Cell> {
    let kinds: BTreeSet<Cell> = map.iter().flatten().copied().collect();
    let has_symbol = |cell| {
        symbols_for(layout, cell)
            .iter()
            .any(|symbol| blanks.allows(symbol))
    };
    kinds
        .into_iter()
        .filter(|&cell| !has_symbol(cell))
        .collect()
}

/// Adds a symbol for `cell` to the level's legend.
pub(super) fn with_symbol_for(text: &str, cell: Cell) -> Option<String> {
    let legend = Outline::of(text, None)?.layout.legend;
    let is_free = |spare: &char| legend.symbols().all(|(symbol, _)| !symbol.contains(*spare));
    let spare = SPARE_SYMBOLS.chars().find(is_free)?.to_string();
    with_field(
        text,
        FieldPath::within("legend", &spare),
        &json!(cell.symbol()),
    )
}

/// Writes `map` over the level's map, and its size into a header if there is one.
pub(super) fn with_map(
    text: &str,
    legend: Option<&CustomLegend>,
    map: &[Vec<Cell>],
    blanks: BlankPolicy,
) -> Option<String> {
    let outline = Outline::of(text, legend)?;
    let mut splices = repaint(text, &outline.layout, map, blanks)?;
    if let Some(header) = outline.header {
        let new_size = [map.len(), map[0].len()];
        for ((word, old), new) in row::words(header).zip(new_size) {
            if old != Some(new) {
                splices.replace(word.range(), new.to_string());
            }
        }
    }
    Some(splices.apply(text))
}
