//! The danger map as text.

use std::fmt::{self, Formatter};

use anstyle::Style;

use crate::style::{BAD, CAUTION, GOOD};
use talchul_core::analyze::{DangerMap, Fate};
use talchul_core::level::{Cell, Layer, Level, Pos};

/// Draws each cell's own symbol beside its fate, and with water the deadlines too.
pub(super) fn draw(f: &mut Formatter<'_>, level: &Level, danger: &DangerMap) -> fmt::Result {
    // What is never stood on shows its own symbol.
    let grid = |f: &mut Formatter<'_>, width: usize, reached: &dyn Fn(Pos, Fate) -> String| {
        let cell = |pos| {
            let fate = danger.fate(pos);
            let (text, style) = match (fate, level.map().cell(pos)) {
                (Fate::Unreached, Cell::Wall) => ("#".repeat(width), Style::new().dimmed()),
                (Fate::Unreached, Cell::Floor) => (fate.symbol().into(), Style::new().dimmed()),
                (Fate::Unreached, cell) => (cell.to_string(), Style::new()),
                (Fate::Safe, _) => (reached(pos, fate), GOOD),
                (Fate::Risky, _) => (reached(pos, fate), CAUTION),
                (Fate::Doomed, _) => (reached(pos, fate), BAD),
            };
            format!("{style}{text:>width$}{style:#}")
        };
        danger
            .rows(cell)
            .try_for_each(|row: String| writeln!(f, "{row}"))
    };
    writeln!(
        f,
        "\nA hero here can win:  . always   ? sometimes   x never   - is never here\n"
    )?;
    grid(f, 2, &|pos, fate| match level.map().cell(pos) {
        Cell::Floor => fate.symbol().into(),
        cell => format!("{cell}{}", fate.symbol()),
    })?;
    let latest = level
        .map()
        .places()
        .filter_map(|pos| danger.deadline(pos))
        .max();
    let Some(latest) = latest.filter(|_| level.map().has(Layer::Water)) else {
        return Ok(());
    };
    writeln!(
        f,
        "\nThe last turn after which a hero can be here and still win (. for any):\n"
    )?;
    grid(f, latest.to_string().len() + 1, &|pos, fate| {
        danger
            .deadline(pos)
            .map_or(fate.symbol().into(), |turn| turn.to_string())
    })
}
