//! The steps of an edit. Each takes a text and gives the next, so no offset outlives its text.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::fields::Path;
use super::layout::Layout;
use super::outline::{Outline, block_from, fields_of};
use super::repaint::{Blanks, repaint, symbols_for};
use super::splice::Splices;
use crate::editing::sketch::{CAPTIONS, Sketch};
use crate::level::text::row;
use crate::level::{Cell, CustomLegend};

/// What a legend may be given for a cell whose usual symbol it has taken for something else.
const SPARE_SYMBOLS: &str = "+%$!?^|:<0123456789";

/// Sets a field, or removes it if `value` is null.
pub(super) fn with_field(text: &str, path: Path<'_>, value: &Json) -> Option<String> {
    let fields = fields_of(text)?;
    let splices = if value.is_null() {
        fields.remove(path)
    } else {
        fields.set(path, value)?
    };
    Some(splices.apply(text))
}

/// The fields, other than the map and the blocks, in which `new` differs from `old`.
pub(super) fn changed_fields(old: &Sketch, new: &Sketch) -> Vec<(Path<'static>, Json)> {
    let mut changes = Vec::new();
    for ((path, old_value), (_, new_value)) in plain_fields(old).into_iter().zip(plain_fields(new))
    {
        if old_value != new_value {
            changes.push((path, new_value));
        }
    }
    changes
}

fn plain_fields(sketch: &Sketch) -> Vec<(Path<'static>, Json)> {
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
        (Path::top("title"), title),
        (Path::top("motion"), json!(sketch.motion)),
        (Path::top("goal"), json!(sketch.goal)),
        (Path::top("limit"), limit),
        (Path::top("climbs"), json!(sketch.climbs)),
        (Path::top("jumps"), json!(sketch.jumps)),
    ];
    for name in CAPTIONS {
        fields.push((Path::within("meta", name), json!(sketch.meta.get(name))));
    }
    fields
}

/// Makes `blocks` the level's list of blocks. Those that stay keep their text.
pub(super) fn with_blocks(text: &str, blocks: &[(u16, u16)]) -> Option<String> {
    let written = fields_of(text)?.value("blocks");
    let items = written.as_array().map(Vec::as_slice).unwrap_or_default();
    let mut kept = Vec::new();
    let mut text = text.to_owned();
    for (index, item) in items.iter().enumerate().rev() {
        match block_from(item) {
            Some(block) if !blocks.contains(&block) => {
                let mut splices = Splices::default();
                fields_of(&text)?
                    .list("blocks")?
                    .remove(index..index + 1, &mut splices);
                text = splices.apply(&text);
            }
            block => kept.extend(block),
        }
    }
    kept.reverse();
    if kept == blocks {
        return Some(text);
    }
    let from_one = |&(row, col): &(u16, u16)| json!([u32::from(row) + 1, u32::from(col) + 1]);
    with_field(
        &text,
        Path::top("blocks"),
        &blocks.iter().map(from_one).collect(),
    )
}

/// The kinds of cell of `map` that the file has no symbol for, or none that `blanks` allows.
pub(super) fn cells_without_symbol(
    layout: &Layout,
    map: &[Vec<Cell>],
    blanks: Blanks,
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
    with_field(text, Path::within("legend", &spare), &json!(cell.symbol()))
}

/// Writes `map` over the level's map, and its size into a header if there is one.
pub(super) fn with_map(
    text: &str,
    legend: Option<&CustomLegend>,
    map: &[Vec<Cell>],
    blanks: Blanks,
) -> Option<String> {
    let outline = Outline::of(text, legend)?;
    let mut splices = repaint(text, &outline.layout, map, blanks)?;
    if let Some(header) = outline.header {
        for ((word, old), new) in row::words(header).zip([map.len(), map[0].len()]) {
            if old != Some(new) {
                splices.replace(word.range(), new.to_string());
            }
        }
    }
    Some(splices.apply(text))
}
