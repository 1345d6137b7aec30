//! Where a problem has its start and its exit, which together are called the *ends*.
//!
//! In a level, both are cells of the map. Many statements do not draw them, but say that they are
//! in a corner, or give their coordinates in the header. Such an end is *implied*. Reading puts it
//! on the map, and writing leaves it out again.

use serde::Deserialize;

use super::Problem;
use crate::level::{Cell, Layer, Map, Pos};

/// How a problem says where the start or the exit is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Place {
    /// The end is wherever its symbol stands. This default is also the value if the goal has no
    /// such end.
    #[default]
    Marked,
    /// The end is in a corner. If it also has a symbol, the corner is only a promise about that
    /// symbol.
    Corner(Corner),
    /// The header gives its row and its column.
    Given,
    /// Every floor cell on the border is an exit, except the start.
    Border,
}

/// One of the four corners of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub is_bottom: bool,
    pub is_right: bool,
}

impl TryFrom<String> for Place {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        match word.as_str() {
            "top-left" | "top-right" | "bottom-left" | "bottom-right" => Ok(Self::Corner(Corner {
                is_bottom: word.starts_with("bottom"),
                is_right: word.ends_with("right"),
            })),
            "border" => Ok(Self::Border),
            _ => Err(
                "unknown place; the choices are `top-left`, `top-right`, `bottom-left`, `bottom-right`, `border`",
            ),
        }
    }
}

impl Place {
    /// The cell of this corner on a board of the given size, or `None` if this is not a corner.
    pub fn corner(self, rows: usize, cols: usize) -> Option<Pos> {
        let Self::Corner(corner) = self else {
            return None;
        };
        let row = if corner.is_bottom { rows - 1 } else { 0 };
        let col = if corner.is_right { cols - 1 } else { 0 };
        Some(Pos::new(row, col))
    }
}

/// The implied ends of one board. An end is `None` if it has a symbol or does not exist. The exit
/// is also `None` if it is the whole border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ends {
    pub(super) start: Option<Pos>,
    pub(super) exit: Option<Pos>,
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Whether `cell` is the hero or the exit, and the problem places it without a symbol.
    #[inline]
    pub fn implies(&self, cell: Cell) -> bool {
        let place = match cell {
            Cell::Hero => self.start,
            Cell::Exit => self.exit,
            _ => return false,
        };
        place != Place::Marked && !self.legend.has(cell)
    }
}

impl Problem {
    /// The implied ends of a board of this size. If the header gives the place of [`Cell::Hero`] or
    /// [`Cell::Exit`], then `given` is called with that cell to get the place.
    pub(super) fn ends(
        &self,
        rows: usize,
        cols: usize,
        given: impl Fn(Cell) -> Option<Pos>,
    ) -> Ends {
        let locate = |cell, place| match place {
            Place::Given => given(cell),
            Place::Corner(_) if self.implies(cell) => place.corner(rows, cols),
            Place::Corner(_) | Place::Marked | Place::Border => None,
        };
        Ends {
            start: locate(Cell::Hero, self.start),
            exit: locate(Cell::Exit, self.exit),
        }
    }

    /// The cells of `map` that are implied exits, in reading order. A wall, a key, a door or water
    /// in such a place means that there is no exit there. The hero must already be on the map.
    pub(super) fn implied_exits(&self, map: &Map, ends: Ends) -> Vec<Pos> {
        let is_open = |&pos: &Pos| {
            matches!(map.ground(pos), Cell::Floor | Cell::Exit)
                && !map.plane(Layer::Water).contains(pos)
        };
        if self.exit == Place::Border {
            let has_no_piece = |pos: &Pos| !map.pieces().all().contains(pos);
            return map.border().filter(is_open).filter(has_no_piece).collect();
        }
        match ends.exit {
            Some(exit) if is_open(&exit) => vec![exit],
            _ => Vec::new(),
        }
    }
}
