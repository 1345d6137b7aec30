//! The shapes that tests are drawn in.
//!
//! A pattern says only which cells get *ink*, and which stay *paper*. The generator chooses the
//! values for both, so one pattern can be a region, a wall, a cheap path or a high ridge.

use rand::RngExt;
use talchul_core::generate::Random;
use talchul_core::grid::search::distances;
use talchul_core::grid::{Grid, Place, Size};

/// The value of a cell with ink in the grid that a pattern draws. Paper is 0.
pub(super) const INK: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pattern {
    /// Every cell, which makes one huge region.
    Full,
    /// Only the first cell.
    Dot,
    /// The first and the last cell, which are as far apart as can be.
    TwoCorners,
    /// Every second cell, which makes the most regions.
    Checkerboard,
    /// Diagonal lines, whose cells touch only at corners.
    Diagonals,
    /// Single cells that do not touch at all. The paper between them is one region.
    Dots,
    /// Every second column.
    Stripes,
    /// Frames inside each other, which enclose holes.
    Rings,
    /// One path that goes right and left along every second row.
    Snake,
    /// One path that goes down and up along every second column.
    UprightSnake,
    /// One path that winds inwards.
    Spiral,
    /// Each cell with this probability.
    Noise(f64),
    /// A few rectangles, which may overlap.
    Blocks,
}

impl Pattern {
    /// The name of the tests that are drawn in this pattern.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Full => "one-region",
            Self::Dot => "one-cell",
            Self::TwoCorners => "far-corners",
            Self::Checkerboard => "checkerboard",
            Self::Diagonals => "touching-corners",
            Self::Dots => "dots",
            Self::Stripes => "stripes",
            Self::Rings => "rings",
            Self::Snake | Self::UprightSnake => "snake",
            Self::Spiral => "spiral",
            Self::Noise(_) | Self::Blocks => "random",
        }
    }

    /// Draws the pattern, as a grid of [`INK`] and 0.
    pub(super) fn draw(self, size: Size, random: &mut Random) -> Grid {
        let last = Place {
            floor: size.floors - 1,
            row: size.rows - 1,
            col: size.cols - 1,
        };
        let floor_size = Size::flat(size.rows, size.cols);
        match self {
            Self::Full => inked(size, |_| true),
            Self::Dot => inked(size, is_first),
            Self::TwoCorners => inked(size, |place| is_first(place) || place == last),
            Self::Checkerboard => inked(size, |at| (at.floor + at.row + at.col) % 2 == 0),
            Self::Diagonals => inked(size, |at| (at.floor + at.row + 2 * at.col) % 3 == 0),
            Self::Dots => inked(size, |at| at.floor % 2 + at.row % 2 + at.col % 2 == 0),
            Self::Stripes => inked(size, |at| at.col % 2 == 0),
            Self::Rings => inked(size, |at| depth(at, last).is_multiple_of(2)),
            Self::Snake => {
                let floor = inked(floor_size, |at| is_on_snake(at.row, at.col, last.col));
                through_all_floors(&floor, size)
            }
            Self::UprightSnake => {
                let floor = inked(floor_size, |at| is_on_snake(at.col, at.row, last.row));
                through_all_floors(&floor, size)
            }
            Self::Spiral => {
                through_all_floors(&inked(floor_size, |at| is_on_spiral(at, last)), size)
            }
            Self::Noise(density) => inked(size, |_| random.random_bool(density)),
            Self::Blocks => blocks(size, random),
        }
    }
}

/// The first cell of ink in `drawing`, and the cell of ink that is farthest from it along the ink.
/// If the first cell stands alone, the other end is the last cell of the grid.
pub(super) fn ends(drawing: &Grid) -> [usize; 2] {
    let start = drawing.cells_with(INK).next().unwrap_or(0);
    let steps = distances(drawing, [start], |cell| drawing[cell] == INK);
    let farthest = drawing.cells().max_by_key(|&cell| steps[cell]);
    let end = farthest.filter(|&cell| cell != start);
    [start, end.unwrap_or(drawing.area() - 1)]
}

fn inked(size: Size, mut has_ink: impl FnMut(Place) -> bool) -> Grid {
    Grid::from_fn(size, |place| i32::from(has_ink(place)))
}

fn is_first(place: Place) -> bool {
    place.floor + place.row + place.col == 0
}

/// How many cells lie between `place` and the nearest side of its floor.
fn depth(place: Place, last: Place) -> usize {
    let vertical = place.row.min(last.row - place.row);
    let horizontal = place.col.min(last.col - place.col);
    vertical.min(horizontal)
}

/// A snake fills every second line, and crosses the lines between at alternate ends. `along` is
/// the position within the `line`, and `last` is the last such position.
fn is_on_snake(line: usize, along: usize, last: usize) -> bool {
    match line % 4 {
        1 => along == last,
        3 => along == 0,
        _ => true,
    }
}

/// A spiral is a set of rings, each of which is cut open below its top left corner and joined to
/// the next ring inside. Flipping one cell of every ring, inked or not, does both.
fn is_on_spiral(place: Place, last: Place) -> bool {
    let depth = depth(place, last);
    let is_flipped = place.col == depth && place.row == depth + 1;
    depth.is_multiple_of(2) != is_flipped
}

/// Repeats the path on `floor` on every second floor. The floors between have one cell of ink, at
/// alternate ends of the path, so that the whole is again one path.
fn through_all_floors(floor: &Grid, size: Size) -> Grid {
    let [start, end] = ends(floor);
    inked(size, |place| {
        let cell = floor.cell_at(Place { floor: 0, ..place });
        match place.floor % 4 {
            1 => cell == end,
            3 => cell == start,
            _ => floor[cell] == INK,
        }
    })
}

fn blocks(size: Size, random: &mut Random) -> Grid {
    let count = random.random_range(1..=size.rows.max(size.cols).min(12));
    let mut span = |length: usize| {
        let first = random.random_range(0..length);
        first..=first + random.random_range(0..=length / 2)
    };
    let blocks: Vec<_> = (0..count)
        .map(|_| (span(size.floors), span(size.rows), span(size.cols)))
        .collect();
    inked(size, |at| {
        blocks.iter().any(|(floors, rows, cols)| {
            floors.contains(&at.floor) && rows.contains(&at.row) && cols.contains(&at.col)
        })
    })
}

#[cfg(test)]
mod tests {
    use talchul_core::generate::random;

    use super::*;

    #[test]
    fn a_snake_and_a_spiral_are_one_path_through_half_the_cells() {
        for pattern in [Pattern::Snake, Pattern::UprightSnake, Pattern::Spiral] {
            for (floors, rows, cols) in [(1, 9, 9), (1, 21, 33), (5, 9, 13)] {
                let drawing = pattern.draw(Size { floors, rows, cols }, &mut random(0, 0));
                let [start, end] = ends(&drawing);
                let steps = distances(&drawing, [start], |cell| drawing[cell] == INK);

                let length = drawing.cells_with(INK).count();
                assert_eq!(steps[end], i64::try_from(length - 1).ok(), "{pattern:?}");
                assert!(length >= rows * cols / 2, "{pattern:?}");
            }
        }
    }
}
