//! The danger map as text: for each cell, whether a hero who stands there can still win.

use std::rc::Rc;

use talchul_core::analyze::{DangerMap, Fate};
use talchul_core::level::{Cell, Layer, Level, Pos};

use crate::document::{Block, Line, Style};

/// What a grid shows in the cells that a hero can reach.
#[derive(Clone, Copy)]
enum GridKind {
    /// The cell's own symbol, and beside it the symbol of its [`Fate`], which says whether a hero
    /// there can win always, sometimes or never.
    Fates,
    /// The last turn on which a hero can be there and still win.
    Deadlines,
}

/// One drawing of the whole board.
struct Grid<'a> {
    level: &'a Level,
    danger: Rc<DangerMap>,
    kind: GridKind,
    /// The number of characters for each cell.
    cell_width: usize,
}

/// A grid of the fates and, on a level with water, a second grid of the deadlines. The rows are
/// made one at a time, since a level can be very large.
pub(super) fn blocks(level: &Level, danger: DangerMap) -> impl Iterator<Item = Block> {
    let danger = Rc::new(danger);
    let mut grids = vec![Grid {
        level,
        danger: Rc::clone(&danger),
        kind: GridKind::Fates,
        cell_width: 2,
    }];

    let deadlines = level.map().places().filter_map(|pos| danger.deadline(pos));
    if level.map().has(Layer::Water)
        && let Some(latest) = deadlines.max()
    {
        grids.push(Grid {
            level,
            danger: Rc::clone(&danger),
            kind: GridKind::Deadlines,
            cell_width: latest.to_string().len() + 1,
        });
    }
    grids.into_iter().flat_map(Grid::into_blocks)
}

impl Grid<'_> {
    /// A caption that explains the grid, and then the grid's rows.
    fn into_blocks(self) -> impl Iterator<Item = Block> {
        let caption = match self.kind {
            GridKind::Fates => {
                "A hero here can win:  . always   ? sometimes   x never   - is never here"
            }
            GridKind::Deadlines => {
                "The last turn after which a hero can be here and still win (. for any):"
            }
        };
        let rows = (0..self.level.rows()).map(move |row| Block::Row(self.row(row)));
        [Block::Blank, Block::Paragraph(caption.into()), Block::Blank]
            .into_iter()
            .chain(rows)
    }

    fn row(&self, row: usize) -> Line {
        let width = self.cell_width;
        let mut line = Line::new();
        for col in 0..self.level.cols() {
            let (style, text) = self.cell(Pos::new(row, col));
            line.push(style, format!("{text:>width$}"));
        }
        line
    }

    /// The style and the text of one cell. A cell that no hero reaches shows only what the map has
    /// there.
    fn cell(&self, pos: Pos) -> (Style, String) {
        let cell = self.level.map().cell(pos);
        let fate = self.danger.fate(pos);
        let style = match (fate, cell) {
            (Fate::Unreached, Cell::Wall) => return (Style::Faint, "#".repeat(self.cell_width)),
            (Fate::Unreached, Cell::Floor) => return (Style::Faint, fate.symbol().into()),
            (Fate::Unreached, _) => return (Style::Plain, cell.to_string()),
            (Fate::Safe, _) => Style::Good,
            (Fate::Risky, _) => Style::Caution,
            (Fate::Doomed, _) => Style::Bad,
        };

        let text = match self.kind {
            GridKind::Fates if cell == Cell::Floor => fate.symbol().into(),
            GridKind::Fates => format!("{cell}{}", fate.symbol()),
            GridKind::Deadlines => match self.danger.deadline(pos) {
                Some(turn) => turn.to_string(),
                None => fate.symbol().into(),
            },
        };
        (style, text)
    }
}
