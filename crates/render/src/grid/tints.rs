//! The colours that stand for values and numbers, and the colour of the text on each.
//!
//! A cell's own value is a shade of grey, so that it is never taken for a region. The first symbol
//! of a problem may be a wall, the sea or the floor, so its position does not say how to draw it.
//! Walls are therefore picked out first, and the first of the other symbols is the plain ground.

use talchul_core::grid::Grid;
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::Values;

use super::cell::Cell;
use crate::art::Colour;

/// The colours of regions. Each is light in both themes, so dark text can be read on it.
pub(super) const REGION_COLOURS: [Colour; 8] = [
    Colour::GOLD,
    Colour::MINT,
    Colour::PINK,
    Colour::LIME,
    Colour::LILAC,
    Colour::PEACH,
    Colour::GREEN,
    Colour::ROSE,
];

/// The colours of a cell's own value, from the plain ground upwards.
pub(super) const VALUE_SHADES: [Colour; 6] = [
    Colour::FLOOR,
    Colour::GREY_1,
    Colour::GREY_2,
    Colour::GREY_3,
    Colour::GREY_4,
    Colour::GREY_5,
];

/// The colours of computed numbers from low to high, for cells that are too small for text.
pub(super) const NUMBER_SHADES: [Colour; 8] = [
    Colour::BLUE_1,
    Colour::BLUE_2,
    Colour::BLUE_3,
    Colour::BLUE_4,
    Colour::BLUE_5,
    Colour::BLUE_6,
    Colour::BLUE_7,
    Colour::BLUE_8,
];

/// The symbol that is a wall if the question does not name one.
const WALL_SYMBOL: &str = "#";

/// The tints for the values of one grid.
pub(super) struct ValueTints {
    wall: Option<i32>,
    others: OtherValues,
}

/// The values of a grid that are not walls.
enum OtherValues {
    /// The values of the symbols, in the order of the problem's file.
    Symbols(Vec<i32>),
    /// The range of the numbers that the grid holds. The range that the problem allows is often so
    /// wide that all of them would get one shade.
    Numbers(Scale),
}

impl ValueTints {
    pub(super) fn of(problem: &GridProblem, grid: &Grid) -> Self {
        let wall = wall_of(problem);
        let is_other = |value: &i32| Some(*value) != wall;
        let others = match &problem.values {
            Values::Symbols(symbols) => {
                let values = symbols.iter().map(|&(_, value)| value);
                OtherValues::Symbols(values.filter(is_other).collect())
            }
            Values::Numbers(_) => {
                let values = grid.values().iter().copied().filter(is_other);
                OtherValues::Numbers(Scale::spanning(values.map(i64::from)).unwrap_or_default())
            }
        };
        Self { wall, others }
    }

    pub(super) fn tint_of(&self, value: i32) -> Colour {
        if Some(value) == self.wall {
            return Colour::SOLID;
        }
        match &self.others {
            OtherValues::Symbols(values) => {
                let position = values.iter().position(|&known| known == value).unwrap_or(0);
                let last_position = values.len().saturating_sub(1).max(1);
                // Rounding up keeps the first shade for the ground alone.
                let last_shade = VALUE_SHADES.len() - 1;
                VALUE_SHADES[(position * last_shade).div_ceil(last_position)]
            }
            OtherValues::Numbers(scale) => scale.shade_of(value.into(), &VALUE_SHADES),
        }
    }

    /// Whether a reader needs to see `value` written in a cell that also has a number. The ground
    /// needs no text, and neither does a problem with two symbols, whose tints say which is which.
    pub(super) fn needs_text(&self, value: i32) -> bool {
        match &self.others {
            OtherValues::Symbols(values) => {
                let symbol_count = values.len() + usize::from(self.wall.is_some());
                symbol_count > 2 && values.first() != Some(&value)
            }
            OtherValues::Numbers(_) => true,
        }
    }
}

/// The value that stands for a wall in `problem`, if any does.
fn wall_of(problem: &GridProblem) -> Option<i32> {
    if let Some(question) = problem.question
        && let Some(wall) = question.wall
    {
        return Some(wall);
    }
    let Values::Symbols(symbols) = &problem.values else {
        return None;
    };
    let &(_, wall) = symbols.iter().find(|(symbol, _)| symbol == WALL_SYMBOL)?;
    Some(wall)
}

/// A range of numbers that is spread over some shades.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale {
    pub(super) least: i64,
    pub(super) most: i64,
}

impl Scale {
    /// The scale of the computed numbers in `cells`, or `None` if they have none.
    pub(super) fn of_numbers(cells: &[Cell]) -> Option<Self> {
        Self::spanning(cells.iter().filter_map(|cell| cell.number))
    }

    fn spanning(numbers: impl Iterator<Item = i64> + Clone) -> Option<Self> {
        Some(Self {
            least: numbers.clone().min()?,
            most: numbers.max()?,
        })
    }

    /// The shade for `number`, which must be in the range. Only the least number gets the first
    /// shade, because it is usually special: the sea, or the cell where a search starts.
    pub(super) fn shade_of(self, number: i64, shades: &[Colour]) -> Colour {
        let above_least = u128::from(number.abs_diff(self.least));
        let span = u128::from(self.most.abs_diff(self.least)).max(1);
        let last_shade = shades.len() - 1;
        let shade = (above_least * last_shade as u128).div_ceil(span);
        shades[usize::try_from(shade).unwrap_or(last_shade)]
    }
}

/// The colour of text on `fill`. It can be read in the light theme and in the dark one.
pub(super) fn ink_on(fill: Colour) -> Colour {
    if REGION_COLOURS.contains(&fill) {
        Colour::BLACK
    } else if [Colour::SOLID, Colour::ALARM].contains(&fill) {
        Colour::PAPER
    } else {
        Colour::TEXT
    }
}
