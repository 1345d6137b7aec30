//! What one cell of a picture shows, whatever the output.

use talchul_report::text::{clipped, visible};

use crate::art::Colour;

/// The most columns of a cell's text. It is enough for any 32-bit number, because a wrong table
/// often has the largest one in place of "unreachable".
const MAX_TEXT_COLUMNS: usize = 11;

/// One cell of a picture.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// The cell's own symbol or value, or the entry of a table. It is short and safe to show.
    pub(super) own: String,
    /// Whether `own` is worth showing beside the cell's number or the letter of its region.
    pub(super) own_matters: bool,
    /// The colour that stands for `own`.
    pub(super) tint: Colour,
    /// The distance, the cost or the time that the solution computed.
    pub(super) number: Option<i64>,
    pub(super) region: Option<RegionLook>,
    pub(super) mark: Option<Mark>,
}

/// How each kind of output tells a region from its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct RegionLook {
    /// The colour in an image.
    pub(super) colour: Colour,
    /// The letter in a terminal.
    pub(super) letter: char,
    /// The index of the letter's colour.
    pub(super) terminal_colour: usize,
}

/// A reason why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// The solution points the cell out.
    Outlined,
    /// The first wrong entry of a table.
    FirstWrong,
    /// Any later wrong entry.
    Wrong,
}

impl Cell {
    /// A cell that shows only `text`, which may come from a user's file or program.
    pub(super) fn new(text: &str, tint: Colour) -> Self {
        // Some characters have no width, so clipping by columns alone would not bound the length.
        let start: String = text.chars().take(4 * MAX_TEXT_COLUMNS).collect();
        Self {
            own: clipped(&visible(&start), MAX_TEXT_COLUMNS),
            own_matters: false,
            tint,
            number: None,
            region: None,
            mark: None,
        }
    }

    /// Whether the solution gave the cell a number or a region.
    pub(super) fn has_working(&self) -> bool {
        self.number.is_some() || self.region.is_some()
    }

    /// Whether the cell has an outline in an image, and brackets in a terminal.
    pub(super) fn is_framed(&self) -> bool {
        matches!(self.mark, Some(Mark::Outlined | Mark::FirstWrong))
    }
}
