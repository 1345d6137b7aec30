//! Shrinks a failing input by delta debugging, until no case, row, column, symbol or count can go.
//!
//! Cuts are tried from coarse to fine: halves, then quarters, down to single items. After one that
//! works, the round goes on from the same place, and the last round is one in which none worked.

use std::ops::Range;

use talchul_core::level::{Board, Cell, Letter, Pos};
use talchul_core::problem::{Field, Problem};

/// The smallest failing input so far, and the cuts that could make it smaller.
pub(crate) struct Shrinker<'a> {
    problem: &'a Problem,
    boards: Vec<Board>,
    /// The number of the last cut that worked.
    resume: usize,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(problem: &'a Problem, boards: Vec<Board>) -> Self {
        Self {
            problem,
            boards,
            resume: 0,
        }
    }

    /// The valid smaller inputs, each with the number of its cut.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = (usize, Vec<Board>)> {
        let round = || cuts(self.problem, &self.boards).enumerate();
        (round().skip(self.resume).chain(round().take(self.resume)))
            .filter_map(|(number, cut)| Some((number, cut.apply(self.problem, &self.boards)?)))
    }

    /// Goes on from a candidate that still fails.
    pub(crate) fn accept(&mut self, cut: usize, boards: Vec<Board>) {
        (self.resume, self.boards) = (cut, boards);
    }

    /// Shrinks for as long as `keeps` holds.
    fn run(mut self, mut keeps: impl FnMut(&[Board]) -> bool) -> Vec<Board> {
        while let Some((cut, boards)) = { self.candidates().find(|(_, boards)| keeps(boards)) } {
            self.accept(cut, boards);
        }
        self.boards
    }
}

enum Cut {
    Cases(Range<usize>),
    /// Rows of one case, or columns, which are the rows of its transpose. A square loses both.
    Lines {
        case: usize,
        columns: bool,
        range: Range<usize>,
        relocation: Relocation,
    },
    /// A run of the symbols that a case can do without, in reading order.
    Symbols {
        case: usize,
        range: Range<usize>,
    },
    /// A key with its door. The later letters move up.
    Pair {
        case: usize,
        letter: Letter,
    },
    Count {
        case: usize,
        field: Field,
        number: usize,
    },
}

/// Where the pieces that a board must have go, when their line is cut.
#[derive(Clone, Copy)]
enum Relocation {
    Before,
    After,
}

fn cuts<'a>(problem: &'a Problem, boards: &'a [Board]) -> impl Iterator<Item = Cut> {
    let lines = boards.iter().enumerate().flat_map(|(case, board)| {
        let rows = chunks(board.rows()).map(|range| (false, range));
        let mut lines: Vec<_> = rows
            .chain(chunks(board.cols()).map(|range| (true, range)))
            .collect();
        lines.sort_by_key(|(_, range)| std::cmp::Reverse(range.len()));
        lines.into_iter().flat_map(move |(columns, range)| {
            [Relocation::Before, Relocation::After].map(|relocation| Cut::Lines {
                case,
                columns,
                range: range.clone(),
                relocation,
            })
        })
    });
    let symbols = boards.iter().enumerate().flat_map(|(case, board)| {
        chunks(spare_symbols(problem, board).len()).map(move |range| Cut::Symbols { case, range })
    });
    let others = boards.iter().enumerate().flat_map(move |(case, board)| {
        let letters = problem.letters().filter(|_| problem.promises.paired_keys);
        let counts = Field::COUNTS
            .into_iter()
            .filter(|&field| problem.input.has(field))
            .flat_map(move |field| {
                let now = field.of(board.settings);
                let cuts = std::iter::successors(Some(now), |&cut| (cut > 1).then_some(cut / 2));
                cuts.map(move |cut| Cut::Count {
                    case,
                    field,
                    number: now - cut,
                })
            });
        letters
            .map(move |letter| Cut::Pair { case, letter })
            .chain(counts)
    });
    chunks(boards.len())
        .map(Cut::Cases)
        .chain(lines)
        .chain(symbols)
        .chain(others)
}

/// All of `0..len`, then its halves, its quarters and so on, down to single items.
fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len.max(1)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..len)
            .step_by(size)
            .map(move |start| start..len.min(start + size))
    })
}

impl Cut {
    /// The input after this cut, if that is still a valid one.
    fn apply(self, problem: &Problem, boards: &[Board]) -> Option<Vec<Board>> {
        let (case, board) = match self {
            Self::Cases(range) => {
                let rest = [&boards[..range.start], &boards[range.end..]].concat();
                return (!rest.is_empty()).then_some(rest);
            }
            Self::Lines {
                case,
                columns,
                range,
                relocation,
            } if problem.is_square() => {
                let (board, side) = (
                    without_rows(&boards[case], range.clone(), relocation)?,
                    boards[case].rows(),
                );
                let range = if columns {
                    side - range.end..side - range.start
                } else {
                    range
                };
                (
                    case,
                    without_rows(&board.transposed(), range, Relocation::After)?.transposed(),
                )
            }
            Self::Lines {
                case,
                columns: false,
                range,
                relocation,
            } => (case, without_rows(&boards[case], range, relocation)?),
            Self::Lines {
                case,
                columns: true,
                range,
                relocation,
            } => (
                case,
                without_rows(&boards[case].transposed(), range, relocation)?.transposed(),
            ),
            Self::Symbols { case, range } => {
                let mut board = boards[case].clone();
                for &pos in &spare_symbols(problem, &board)[range] {
                    board[pos] = Cell::Floor;
                }
                (case, board)
            }
            Self::Pair { case, letter } => (
                case,
                boards[case].mapped(|cell| without_letter(cell, letter)),
            ),
            Self::Count {
                case,
                field,
                number,
            } => (
                case,
                boards[case]
                    .clone()
                    .with(field.set_in(boards[case].settings, number)),
            ),
        };
        let board = problem
            .fit(&board)
            .filter(|board| board.size() < boards[case].size())?;
        Some([&boards[..case], &[board], &boards[case + 1..]].concat())
    }
}

fn without_rows(board: &Board, range: Range<usize>, relocation: Relocation) -> Option<Board> {
    let rows = Some(board.rows() - range.len()).filter(|&rows| rows > 0)?;
    let source_row = |row: usize| {
        if row < range.start {
            row
        } else {
            row + range.len()
        }
    };
    let mut smaller = Board::from_fn(rows, board.cols(), |pos| {
        board[Pos::new(source_row(pos.row()), pos.col())]
    });
    let mut lost = [Cell::Hero, Cell::Decoy, Cell::Exit].to_vec();
    lost.retain(|&piece| board.has(piece) && !smaller.has(piece));
    let row = match relocation {
        // With no piece to move, the two cuts are the same, so only one is made.
        Relocation::Before => range.start.checked_sub(1).filter(|_| !lost.is_empty())?,
        Relocation::After => range.start,
    };
    for piece in lost {
        let target = Pos::new(row, board.place_of(piece).col());
        *smaller.get_mut(target)? = piece;
    }
    Some(smaller.with(board.settings))
}

/// `board` with a band of rows and one of columns cut out, so that its longer side is `side`.
pub(crate) fn narrowed(problem: &Problem, board: &Board, side: usize) -> Option<Board> {
    let longest = board.rows().max(board.cols());
    let cut = |board: &Board| {
        let is_piece = |cell: &&Cell| !matches!(cell, Cell::Floor | Cell::Wall);
        let pieces = board
            .cells()
            .chunks(board.cols())
            .map(|row| row.iter().filter(is_piece).count());
        let (pieces, rows): (Vec<_>, _) = (pieces.collect(), board.rows());
        let len = rows - (rows * side).div_ceil(longest).max(rows.min(3));
        // The band with the fewest pieces, inside the first and the last row.
        let lost = |start: &usize| {
            (
                pieces[*start..start + len].iter().sum::<usize>(),
                (2 * start + len).abs_diff(rows),
            )
        };
        let start = (1..rows - len).min_by_key(lost).unwrap_or(0);
        Some(without_rows(board, start..start + len, Relocation::After)?.transposed())
    };
    problem.fit(&cut(&cut(board)?)?)
}

fn without_letter(cell: Cell, gone: Letter) -> Cell {
    let earlier = |letter: Letter| Letter::from_index(letter.index() - 1);
    match cell {
        Cell::Key(letter) | Cell::Door(letter) if letter == gone => Cell::Floor,
        Cell::Key(letter) if letter > gone => Cell::Key(earlier(letter)),
        Cell::Door(letter) if letter > gone => Cell::Door(earlier(letter)),
        _ => cell,
    }
}

/// The places of the symbols that could be floor instead.
fn spare_symbols(problem: &Problem, board: &Board) -> Vec<Pos> {
    let has_spare_exits =
        !problem.implies(Cell::Exit) && board.places_of(Cell::Exit).nth(1).is_some();
    let is_spare = |&pos: &Pos| match board[pos] {
        Cell::Floor | Cell::Hero | Cell::Decoy => false,
        Cell::Exit => has_spare_exits,
        _ => !(problem.promises.border && board.is_on_border(pos)),
    };
    board.places().filter(is_spare).collect()
}

/// Shrinks one board for as long as `keeps` holds of it.
pub(crate) fn shrink_while(
    problem: &Problem,
    board: Board,
    mut keeps: impl FnMut(&Board) -> bool,
) -> Board {
    Shrinker::new(problem, vec![board])
        .run(|boards| keeps(&boards[0]))
        .remove(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(problem: &str, rows: &str, keeps: impl FnMut(&Board) -> bool) -> Board {
        shrink_while(Problem::named(problem).unwrap(), Board::parse(rows), keeps)
    }

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let two_sources = |board: &Board| board.places_of(Cell::Water).count() >= 2;
        let board = shrunk("flood", "@.#~./..#../~~~.#/#...>", two_sources);
        assert_eq!(
            (board.area(), board.has(Cell::Wall)),
            (4, false),
            "{board:?}"
        );
    }

    #[test]
    fn a_shrunk_input_keeps_the_statements_promises() {
        let board = shrunk("marbles", "######/#@...#/#.#&.#/#...>#/######", |_| true);
        assert_eq!(board.rows().min(board.cols()), 3);
        assert_eq!(board.area(), 15);
        let maze = format!("*******>/{}@*******", "********/".repeat(6));
        let board = shrunk("statues", &maze, |_| true);
        assert_eq!((board.area(), board.has(Cell::Block)), (64, false));
    }

    #[test]
    fn cases_that_do_not_matter_go() {
        let boards = ["@", "@~", "@#", "@.", "#@"].map(Board::parse).to_vec();
        let problem = Problem::named("building").unwrap();
        let fails =
            |boards: &[Board]| boards.len() > 1 && boards.iter().any(|b| b.has(Cell::Water));
        let left = Shrinker::new(problem, boards).run(fails);
        assert_eq!(left.iter().map(Board::area).sum::<usize>(), 3);
    }
}
