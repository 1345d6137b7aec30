//! A route drawn on its map in plain ASCII, for reports.
//!
//! A line that overlaps itself is hard to read. So the route is cut into *legs* that do not cross
//! themselves, and each leg gets a *panel* that shows the board as the leg begins:
//!
//! ```text
//! 1-2: L L     3-6: R R R R
//! a---@ A >    @-----A->
//! ```

mod legs;
mod panel;
#[cfg(test)]
mod tests;

use std::ops::Range;

use talchul_core::level::{Legend, Level, Pos};
use talchul_core::rules::Move;

use crate::document::{Document, Line, Style};
use legs::{Leg, cut_into_legs};
use panel::{Glyph, Panel};

/// The number of columns that a diagram stays within, unless a single panel is wider.
const MAX_WIDTH: usize = 78;
/// If the panels would take more lines than this, the whole route is drawn on one panel.
const MAX_LINES: usize = 48;
/// The number of columns between two panels.
const PANEL_GAP: usize = 3;
/// Even the panel of a narrow board gets this many columns, to leave room for its caption.
const MIN_PANEL_WIDTH: usize = 13;
/// The most rows, and the most columns, of a map that fits on a screen.
const MAX_SIDE: usize = 60;
/// The number of moves in the longest route that is drawn.
const MAX_MOVES: usize = 10_000;

/// A map with a route on it. It has no words, so it suits any language, and it can be read without
/// its colours.
///
/// A hero's path is drawn with `-`, `|`, `/` and `\`, and `+` where it turns or stops. A decoy's
/// path is `=` and `:`. A wall that is climbed is `^`. The cell where a jump lands shows the last
/// digit of that move's number.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    level: &'a Level,
    route: &'a [Move],
    /// The cell to put in brackets in the last panel.
    marked_cell: Option<Pos>,
    legend: &'a Legend,
}

impl<'a> Diagram<'a> {
    /// A diagram of `route`, which may be empty, up to the first move that cannot be made.
    pub fn new(level: &'a Level, route: &'a [Move]) -> Self {
        Self {
            level,
            route,
            marked_cell: None,
            legend: Legend::LEVEL,
        }
    }

    /// The same diagram with brackets around `pos` in the last panel.
    pub(crate) fn marked(self, pos: Pos) -> Self {
        Self {
            marked_cell: Some(pos),
            ..self
        }
    }

    /// The same diagram in the symbols of a problem's `legend`.
    #[must_use]
    pub fn with_legend(self, legend: &'a Legend) -> Self {
        Self { legend, ..self }
    }

    /// Whether the map fits on a screen, and the route is short enough to follow. Check this before
    /// drawing a level of unknown size.
    pub fn fits(&self) -> bool {
        self.level.rows() <= MAX_SIDE
            && self.level.cols() <= MAX_SIDE
            && self.route.len() <= MAX_MOVES
    }

    /// The panels from left to right, in as many bands as they need. A band is a row of panels that
    /// stand side by side.
    pub fn document(&self) -> Document {
        let panels = self.panels();
        let mut document = Document::new();
        for (index, band) in panels.chunks(self.panels_per_band()).enumerate() {
            if index > 0 {
                document.blank();
            }
            for row in 0..band[0].rows.len() {
                document.row(self.row_of_band(band, row));
            }
        }
        document
    }

    /// Adds an empty line and the diagram to `document`, unless the diagram is too large.
    pub(crate) fn add_if_it_fits(&self, document: &mut Document) {
        if self.fits() {
            document.blank();
            document.extend(self.document());
        }
    }

    fn panel_width(&self) -> usize {
        Panel::width_for(self.level).max(MIN_PANEL_WIDTH)
    }

    /// How many panels stand side by side.
    fn panels_per_band(&self) -> usize {
        let fitting = (MAX_WIDTH + PANEL_GAP) / (self.panel_width() + PANEL_GAP);
        fitting.max(1)
    }

    /// The legs to draw. This tries the most detailed way to cut the route first, and uses fewer
    /// legs if the panels would not fit in [`MAX_LINES`].
    fn legs(&self) -> Vec<Leg<'a>> {
        // A band also has a line of captions, and an empty line after it.
        let band_height = self.level.rows() + 2;
        let fit = |legs: &[Leg<'_>]| {
            legs.len().div_ceil(self.panels_per_band()) * band_height <= MAX_LINES
        };

        // While blocks fall the board changes in every turn, so ideally each move gets a panel.
        let falling_turns = self.level.map().falling_turns();
        let legs = cut_into_legs(self.level, self.route, falling_turns);
        if fit(&legs) {
            return legs;
        }

        let mut legs = cut_into_legs(self.level, self.route, 0);
        // As a last resort, all the legs are joined into one.
        if !fit(&legs) {
            for leg in legs.split_off(1) {
                legs[0].append(leg);
            }
        }
        legs
    }

    fn panels(&self) -> Vec<Panel> {
        let legs = self.legs();
        let mut panels = Vec::new();
        for (index, leg) in legs.iter().enumerate() {
            let mut panel = Panel::draw(leg, self.legend);
            if let Some(pos) = self.marked_cell
                && index + 1 == legs.len()
                && self.level.map().contains(pos)
            {
                panel.put_in_brackets(pos);
            }
            if legs.len() > 1 {
                panel.add_caption(&self.caption(leg.moves.clone()));
            }
            panels.push(panel);
        }
        panels
    }

    /// Which moves of the route a leg has, as in `3-5`, and the moves themselves if there is room.
    fn caption(&self, moves: Range<usize>) -> String {
        let numbers = match moves.len() {
            1 => format!(" {}", moves.end),
            _ => format!(" {}-{}", moves.start + 1, moves.end),
        };
        let names: Vec<_> = self.route[moves].iter().map(|step| step.name()).collect();
        let full = format!("{numbers}: {}", names.join(" "));
        if full.len() <= self.panel_width() {
            full
        } else {
            numbers
        }
    }

    /// One line of text across the panels of a band.
    fn row_of_band(&self, band: &[Panel], row: usize) -> Line {
        let mut glyphs = Vec::new();
        for (index, panel) in band.iter().enumerate() {
            let left_edge = index * (self.panel_width() + PANEL_GAP);
            glyphs.resize(left_edge, Glyph::new(' ', Style::Plain));
            glyphs.extend(&panel.rows[row]);
        }

        let mut line = Line::new();
        for run in glyphs.chunk_by(|a, b| a.style == b.style) {
            let text: String = run.iter().map(|glyph| glyph.symbol).collect();
            line.push(run[0].style, text);
        }
        line.trim_end()
    }
}
