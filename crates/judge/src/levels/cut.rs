//! The ways to make a board smaller: removing rows, columns or symbols, and lowering the
//! numbers in a header.
//!
//! Every result goes through [`Problem::fit`], so it still meets the constraints in the problem's
//! statement.

use std::ops::Range;

use talchul_core::level::{Board, Cell, Letter, Pos};
use talchul_core::problem::{Field, Problem};

/// The pieces that a cut must not lose. If a board has such a piece, at least one must remain.
const REQUIRED_PIECES: [Cell; 3] = [Cell::Hero, Cell::Decoy, Cell::Exit];

/// One way to make a board smaller.
pub(crate) enum BoardCut {
    /// Removes neighbouring rows or columns.
    Band(Band, Relocation),
    /// Turns this range of the board's [`spare_symbols`] into floor.
    Symbols(Range<usize>),
    /// Removes the key and the door with this letter. Later letters move up to close the gap.
    KeyAndDoor(Letter),
    /// Lowers a number in the header, such as the number of jumps.
    Header { field: Field, value: usize },
}

/// Neighbouring rows or columns that are removed together.
#[derive(Clone)]
pub(crate) struct Band {
    pub(super) axis: Axis,
    pub(super) range: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

/// Where a required piece goes when its row or column is removed.
#[derive(Clone, Copy)]
pub(crate) enum Relocation {
    /// To the line just before the band.
    Before,
    /// To the line just after the band.
    After,
}

impl BoardCut {
    /// The board after this cut. The result may violate the problem's constraints.
    pub(super) fn apply(self, problem: &Problem, board: &Board) -> Option<Board> {
        match self {
            Self::Band(band, relocation) if problem.is_square() => {
                without_band_of_square(board, band, relocation)
            }
            Self::Band(band, relocation) => match band.axis {
                Axis::Rows => without_rows(board, band.range, relocation),
                Axis::Columns => without_columns(board, band.range, relocation),
            },
            Self::Symbols(range) => {
                let mut cleared = board.clone();
                for &pos in &spare_symbols(problem, board)[range] {
                    cleared[pos] = Cell::Floor;
                }
                Some(cleared)
            }
            Self::KeyAndDoor(letter) => Some(board.mapped(|cell| without_letter(cell, letter))),
            Self::Header { field, value } => {
                Some(board.clone().with(field.set_in(board.settings, value)))
            }
        }
    }
}

/// The places of the symbols that could be floor instead, in reading order.
pub(super) fn spare_symbols(problem: &Problem, board: &Board) -> Vec<Pos> {
    let has_several_exits = board.places_of(Cell::Exit).nth(1).is_some();
    // An exit can be removed only if another remains, and if exits are written as symbols.
    let has_spare_exits = has_several_exits && !problem.implies(Cell::Exit);
    let is_spare = |&pos: &Pos| match board[pos] {
        Cell::Floor | Cell::Hero | Cell::Decoy => false,
        Cell::Exit => has_spare_exits,
        // If the problem promises a wall around the board, that wall must stay.
        _ => !(problem.promises.border && board.is_on_border(pos)),
    };
    board.places().filter(is_spare).collect()
}

/// Removes as many columns as rows, for a problem whose boards must be square.
///
/// The band's range always selects the rows. Its axis only chooses between the columns in the same
/// range and those in the mirrored range.
fn without_band_of_square(board: &Board, band: Band, relocation: Relocation) -> Option<Board> {
    let side = board.rows();
    let columns = match band.axis {
        Axis::Rows => band.range.clone(),
        Axis::Columns => side - band.range.end..side - band.range.start,
    };
    let shorter = without_rows(board, band.range, relocation)?;
    without_columns(&shorter, columns, Relocation::After)
}

fn without_columns(board: &Board, range: Range<usize>, relocation: Relocation) -> Option<Board> {
    Some(without_rows(&board.transposed(), range, relocation)?.transposed())
}

/// Removes the rows in `range`. A required piece that would be lost moves to a neighbouring row.
fn without_rows(board: &Board, range: Range<usize>, relocation: Relocation) -> Option<Board> {
    let rows_left = board.rows() - range.len();
    if rows_left == 0 {
        return None;
    }
    let mut smaller = Board::from_fn(rows_left, board.cols(), |pos| {
        if pos.row() < range.start {
            board[pos]
        } else {
            board[Pos::new(pos.row() + range.len(), pos.col())]
        }
    });

    let mut lost_pieces = REQUIRED_PIECES.to_vec();
    lost_pieces.retain(|&piece| board.has(piece) && !smaller.has(piece));
    let new_row = match relocation {
        // With no piece to move, both relocations give the same board, so only one is used.
        Relocation::Before if lost_pieces.is_empty() => return None,
        Relocation::Before => range.start.checked_sub(1)?,
        Relocation::After => range.start,
    };
    for piece in lost_pieces {
        let new_place = Pos::new(new_row, board.place_of(piece).col());
        *smaller.get_mut(new_place)? = piece;
    }
    Some(smaller.with(board.settings))
}

/// What `cell` becomes when the letter `removed` is taken out of the alphabet of keys and doors.
fn without_letter(cell: Cell, removed: Letter) -> Cell {
    let previous = |letter: Letter| Letter::from_index(letter.index() - 1);
    match cell {
        Cell::Key(letter) | Cell::Door(letter) if letter == removed => Cell::Floor,
        Cell::Key(letter) if letter > removed => Cell::Key(previous(letter)),
        Cell::Door(letter) if letter > removed => Cell::Door(previous(letter)),
        _ => cell,
    }
}

/// A board of the same kind as `board`, whose longer side has `side` cells.
///
/// One band of rows and one band of columns are removed, so the proportions stay about the same.
pub(crate) fn scaled_down(problem: &Problem, board: &Board, side: usize) -> Option<Board> {
    let old_side = board.rows().max(board.cols());
    // No side is scaled below 3 cells, so that there is room between the first and the last line.
    let scaled = |lines: usize| (lines * side).div_ceil(old_side).max(lines.min(3));

    let shorter = with_row_count(board, scaled(board.rows()))?;
    let narrower = with_row_count(&shorter.transposed(), scaled(board.cols()))?.transposed();
    problem.fit(&narrower)
}

/// Removes one band of rows, so that `rows_left` remain.
///
/// The first and the last row are kept if possible. The band with the fewest pieces is chosen, and
/// in a tie the band nearest to the middle.
fn with_row_count(board: &Board, rows_left: usize) -> Option<Board> {
    let is_piece = |cell: &&Cell| !matches!(cell, Cell::Floor | Cell::Wall);
    let pieces_in_row: Vec<usize> = board
        .cells()
        .chunks(board.cols())
        .map(|row| row.iter().filter(is_piece).count())
        .collect();

    let height = board.rows() - rows_left;
    let best_start = (1..rows_left).min_by_key(|&start| {
        let pieces_lost: usize = pieces_in_row[start..start + height].iter().sum();
        let distance_from_middle = (2 * start + height).abs_diff(board.rows());
        (pieces_lost, distance_from_middle)
    });
    let start = best_start.unwrap_or(0);
    without_rows(board, start..start + height, Relocation::After)
}
