//! Boards on which a symbol is walked over twice, since a program may cope with only the first time.

use super::{BoardGenerator, Group, SMALL};
use talchul_core::level::{Board, Cell, Pos};

/// How many boards each symbol gets.
const EACH: usize = 2;

/// For each symbol, the smallest `earlier` boards that can be won, with its line doubled.
pub(super) fn group(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Group {
    generator.begin_group();
    let problem = generator.problem;
    let mut small: Vec<_> = earlier
        .iter()
        .flat_map(|it| &it.boards)
        .filter(|it| it.area() <= SMALL)
        .collect();
    small.sort_by_key(|board| board.size());
    let letters = problem
        .letters()
        .take(6)
        .flat_map(|it| [Cell::Key(it), Cell::Door(it)]);
    let mut boards = Vec::new();
    for cell in letters.chain([Cell::Wall, Cell::Water, Cell::Block]) {
        let wanted = boards.len() + EACH;
        for &board in small.iter().filter(|board| board.has(cell)) {
            if boards.len() == wanted || generator.is_spent() {
                break;
            }
            let without = board.mapped(|other| if other == cell { Cell::Floor } else { other });
            if generator.answer(board) != generator.answer(&without) {
                boards.extend(generator.referee.fit(&doubled(board, cell)));
            }
        }
    }
    Group::new("twice", boards)
}

/// `board` with a copy of the line of the first `cell`, across its longer side.
fn doubled(board: &Board, cell: Cell) -> Board {
    if board.rows() > board.cols() {
        return doubled(&board.transposed(), cell).transposed();
    }
    let col = board.place_of(cell).col();
    let copy = |pos: Pos| match board[Pos::new(pos.row(), pos.col() - usize::from(pos.col() > col))]
    {
        Cell::Hero | Cell::Decoy | Cell::Exit if pos.col() == col + 1 => Cell::Floor,
        other => other,
    };
    Board::from_fn(board.rows(), board.cols() + 1, copy).with(board.settings)
}
