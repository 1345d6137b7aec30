//! The note on the first cell at which a program's search goes wrong.
//!
//! The judge has run the program once for each cell, as if that cell were the exit. The answers
//! show the distances that the program computes. They are drawn beside the right ones:
//!
//! ```text
//!  board    right    yours
//!  @ . .    @ 1 2    @ 1[3]
//! ```

use talchul_core::level::{Board, Cell, Legend, Pos};
use talchul_core::problem::Score;
use talchul_report::text::{clipped, padded};
use talchul_report::{Lang, say, tell};

use super::CauseNote;
use crate::diagnosis::{DistanceTable, TableMethod};
use crate::job::Job;
use crate::levels::LevelTest;

/// The most columns of an answer that are shown.
const MAX_ANSWER_WIDTH: usize = 4;
/// The number of columns between two grids.
const GRID_GAP: usize = 3;
/// Even a narrow grid gets this many columns, to leave room for its heading.
const MIN_GRID_WIDTH: usize = 8;

impl CauseNote {
    /// The note on `table`, whose answers were measured on variants of the board of `failed`.
    pub(super) fn of_table(job: &Job, table: &DistanceTable, failed: &LevelTest) -> Self {
        let board = &failed.boards[0];
        let lang = job.lang;
        let first_wrong = table.entries[table.first_wrong].pos;
        let row = first_wrong.row() + 1;
        let col = first_wrong.col() + 1;
        let name = say!(lang, "row {row}, column {col}", "{row}행 {col}열");

        let text = match table.method {
            TableMethod::MoveExit => tell!(
                job.words(),
                "These are the answers with the {exit} moved to each cell in turn; x is no route. Trace how your search comes to the cell in brackets.",
                "{exit:을/를} 각 칸으로 옮겨 가며 얻은 답이고, x는 갈 수 없다는 뜻입니다. 내 탐색이 대괄호 친 칸에 어떻게 도착하는지 따라가 보세요."
            ),
            TableMethod::CutBoard => say!(
                lang,
                "These are the answers with the board cut off after each cell in turn; x is no route. Trace how your search comes to the cell in brackets.",
                "각 칸이 오른쪽 아래 끝이 되도록 판을 잘라 가며 얻은 답이고, x는 갈 수 없다는 뜻입니다. 내 탐색이 대괄호 친 칸에 어떻게 도착하는지 따라가 보세요."
            ),
            // These entries are the positions along a route and not cells, so there is no grid.
            TableMethod::StartAlongRoute(step) => {
                let moves = table.first_wrong;
                let nth = moves + 1;
                let title = say!(lang, "The last wrong position", "마지막으로 틀리는 상태");
                let text = say!(
                    lang,
                    "The program is still wrong when it starts after {moves} of the moves of the right route. From any later position, the program is right. Trace move {nth}, which is {step}.",
                    "올바른 경로를 {moves}번 따라간 상태에서 시작해도 틀리지만, 그 뒤의 상태에서는 모두 맞습니다. {nth}번째 이동({step})을 따라가 보세요."
                );
                return Self::new(title, &name, text);
            }
        };

        let title = say!(
            lang,
            "The first wrong cell: {name}",
            "처음으로 틀리는 칸: {name}"
        );
        let grids = Grids {
            table,
            board,
            legend: &failed.problem.legend,
        };
        Self {
            listing: grids.side_by_side(lang),
            ..Self::new(title, &name, text)
        }
    }
}

/// What one of the three grids shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grid {
    Input,
    RightAnswers,
    ProgramAnswers,
}

impl Grid {
    const ALL: [Self; 3] = [Self::Input, Self::RightAnswers, Self::ProgramAnswers];

    fn heading(self, lang: Lang) -> String {
        match self {
            Self::Input => say!(lang, " board", " 입력"),
            Self::RightAnswers => say!(lang, " right", " 정답"),
            Self::ProgramAnswers => say!(lang, " yours", " 내 답"),
        }
    }
}

/// The data that is needed to draw the three grids.
struct Grids<'a> {
    table: &'a DistanceTable,
    board: &'a Board,
    legend: &'a Legend,
}

impl Grids<'_> {
    /// The three grids from left to right, under their headings.
    fn side_by_side(&self, lang: Lang) -> String {
        let cell_width = self
            .board
            .places()
            .flat_map(|pos| Grid::ALL.map(|grid| self.cell(grid, pos).len()))
            .max()
            .unwrap_or(1);
        let grid_width = (self.board.cols() * (cell_width + 1) + GRID_GAP).max(MIN_GRID_WIDTH);

        let mut lines = vec![Grid::ALL.map(|grid| padded(&grid.heading(lang), grid_width))];
        for row in 0..self.board.rows() {
            lines.push(
                Grid::ALL.map(|grid| format!("{:grid_width$}", self.row(grid, row, cell_width))),
            );
        }

        let mut text = String::new();
        for parts in lines {
            text += parts.concat().trim_end();
            text.push('\n');
        }
        text
    }

    /// One row of `grid`. The program's first wrong answer is in brackets, which take the place of
    /// the spaces on both sides of it.
    fn row(&self, grid: Grid, row: usize, cell_width: usize) -> String {
        let first_wrong = self.table.entries[self.table.first_wrong].pos;
        let mut text = String::from(" ");
        for col in 0..self.board.cols() {
            let pos = Pos::new(row, col);
            let cell = format!("{:>cell_width$}", self.cell(grid, pos));
            if grid == Grid::ProgramAnswers && pos == first_wrong {
                text.pop();
                text.extend(["[", &cell, "]"]);
            } else {
                text.extend([&cell, " "]);
            }
        }
        text.trim_end().into()
    }

    /// What `grid` shows at `pos`: an answer, or the cell's symbol where there is no answer.
    fn cell(&self, grid: Grid, pos: Pos) -> String {
        let entry = self.table.entries.iter().find(|entry| entry.pos == pos);
        let cell = self.board[pos];
        match (grid, entry) {
            (Grid::RightAnswers, Some(entry)) => spell_answer(Some(entry.right)),
            (Grid::ProgramAnswers, Some(entry)) => spell_answer(entry.printed),
            // The exit was elsewhere when the answers were measured.
            (Grid::RightAnswers | Grid::ProgramAnswers, None) if cell == Cell::Exit => {
                self.legend.drawn(Cell::Floor).into()
            }
            _ => self.legend.drawn(cell).into(),
        }
    }
}

/// An answer as a number, as `x` for no route, or as `!` if the program gave no answer.
fn spell_answer(answer: Option<Score>) -> String {
    match answer {
        Some(Score::Won(number)) => clipped(&number.to_string(), MAX_ANSWER_WIDTH),
        Some(Score::Lost | Score::Endless) => "x".into(),
        None => "!".into(),
    }
}
