//! Holding an input to its problem's statement.

use super::write::corners;
use super::{Layout, Problem};
use crate::level::{Cell, Layer, Level, Pos, ReadError};

/// A promise of the statement that a board breaks, and the cell that shows it.
type Breach = (String, Option<Pos>);

impl Problem {
    /// As [`Problem::read`], but only for an input that the judge could give: within the
    /// statement's sizes and guarantees, and laid out byte for byte as [`Problem::write`] does.
    ///
    /// # Errors
    ///
    /// If the text is not such an input.
    pub fn read_strict(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        let levels = self.read(text)?;
        if let Layout::Cases { most: Some(most), .. } = self.layout
            && levels.len() > most
        {
            return Err(ReadError(format!("the statement allows at most {most} cases")));
        }
        if let Some((message, _)) = levels.iter().find_map(|level| self.breach(level)) {
            return Err(ReadError(message));
        }
        if self.write(&levels).as_deref() != Some(text) {
            return Err(ReadError("the layout is not the statement's".into()));
        }
        Ok(levels)
    }

    /// The first of the statement's sizes and guarantees that `level` breaks.
    pub(crate) fn breach(&self, level: &Level) -> Option<Breach> {
        let (map, rows, cols) = (level.map(), level.rows(), level.cols());
        if let Some((least, most)) = self.sides
            && (rows.min(cols) < least || rows.max(cols) > most)
        {
            let sides =
                if least == most { format!("{most}") } else { format!("{least} to {most}") };
            let size = format!("the board is {rows} x {cols}");
            return Some((format!("{size}, but the statement has {sides} cells a side"), None));
        }
        let promised = self.guarantees;
        let on_border =
            |at: &Pos| [0, rows - 1].contains(&at.row()) || [0, cols - 1].contains(&at.col());
        if promised.border
            && let Some(at) = map.places().filter(on_border).find(|&at| map.cell(at) != Cell::Wall)
        {
            return Some(("the statement has walls all round the board".into(), Some(at)));
        }
        let symbol = |cell| self.spelling.symbol(cell).unwrap_or('?');
        let exits = Vec::from_iter(map.plane(Layer::Exit).cells().take(2));
        let counted = [
            (Cell::Hero, map.pieces().heroes(), Some(1)),
            (Cell::Decoy, map.pieces().decoys(), Some(promised.decoys)),
            (Cell::Exit, &exits, promised.one_exit.then_some(1)),
        ];
        for (cell, found, wanted) in counted {
            if let Some(wanted) = wanted.filter(|&wanted| wanted != found.len()) {
                let message = format!("the statement has exactly {wanted} `{}`", symbol(cell));
                return Some((message, found.get(wanted).copied()));
            }
        }
        let misplaced = |&(at, cell): &(Pos, Cell)| promised.corners && map.cell(at) != cell;
        let (at, cell) = corners(rows, cols).into_iter().find(misplaced)?;
        Some((format!("the statement has `{}` in this corner", symbol(cell)), Some(at)))
    }
}
