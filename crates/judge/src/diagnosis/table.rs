//! A program's own table of distances, which it gives away if it is asked about each cell in turn.

use anyhow::Result;

use crate::levels::check::Verdict;
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use talchul_core::level::{Board, Cell, Goal, Motion, Pos};
use talchul_core::problem::{Measure, Place, Problem, Score};
use talchul_core::rules::{Game, Move};

/// The most cells of a board whose table a person would read, and the most columns.
const MOST_CELLS: usize = 100;
const MOST_COLUMNS: usize = 12;

/// How the program is asked about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableProbe {
    MoveExit,
    /// For an exit that is fixed at the bottom right.
    CutBoard,
    /// For marbles: from each position of the right route. It has the tilt after the last wrong one.
    PlayOn(Move),
}

#[derive(Clone, Debug)]
pub(crate) struct DistanceTable {
    pub(crate) probe: TableProbe,
    pub(crate) entries: Vec<TableEntry>,
    /// The wrong entry that a search would come to first.
    pub(crate) first_wrong: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TableEntry {
    pub(crate) pos: Pos,
    pub(crate) right: Score,
    /// None if the program crashed, or printed something that is no answer.
    pub(crate) said: Option<Score>,
}

impl TableEntry {
    pub(crate) fn is_wrong(&self) -> bool {
        self.said != Some(self.right)
    }

    fn of(pos: Pos, trial: &Trial) -> Self {
        let (output, right) = (&trial.test.problem.output, trial.test.cases[0].score);
        let claim = trial
            .test
            .claims(&trial.run.stdout)
            .and_then(|mut claims| claims.pop());
        let said = claim
            .filter(|_| trial.verdict == Verdict::WrongAnswer)
            .and_then(|claim| {
                let number = claim.split(' ').find_map(|word| word.parse().ok());
                if claim == output.lose {
                    Some(Score::Lost)
                } else {
                    number.map(Score::Won)
                }
            });
        Self {
            pos,
            right,
            said: if trial.fails() { said } else { Some(right) },
        }
    }
}

pub(crate) async fn measure(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
) -> Result<Option<DistanceTable>> {
    let (problem, settings) = (tester.problem, tester.problem.settings());
    let Some(board) = failure
        .test
        .small_board()
        .filter(|it| it.area() <= MOST_CELLS && it.cols() <= MOST_COLUMNS)
    else {
        return Ok(None);
    };
    if failure.verdict != Verdict::WrongAnswer
        || !matches!(
            problem.output.measure,
            Some(Measure::Moves | Measure::Cells | Measure::Climbs)
        )
        || !matches!(settings.goal, Goal::Exit | Goal::Stop)
    {
        return Ok(None);
    }
    let route = failure.test.cases[0].route.as_deref().unwrap_or_default();
    let last = Pos::new(board.rows() - 1, board.cols() - 1);
    let (probe, boards) = match (settings.motion, problem.exit) {
        (Motion::Tilt, _) => (TableProbe::PlayOn(Move::Wait), along_route(failure, route)),
        (_, Place::Marked | Place::Given) => (
            TableProbe::MoveExit,
            each_cell(problem, board, with_exit_at),
        ),
        (_, exit) if exit.corner(board.rows(), board.cols()) == Some(last) => {
            (TableProbe::CutBoard, each_cell(problem, board, cut_after))
        }
        _ => return Ok(None),
    };
    let trials = tester.each(boards.iter().map(|it| &it.1)).await?;
    let entries: Vec<_> = boards
        .iter()
        .zip(&trials)
        .map(|(it, trial)| TableEntry::of(it.0, trial))
        .collect();
    let number = |score| {
        if let Some(Score::Won(number)) = score {
            number
        } else {
            usize::MAX
        }
    };
    let wrong = (0..entries.len()).filter(|&nth| entries[nth].is_wrong());
    let first_wrong =
        wrong.min_by_key(|&nth| number(Some(entries[nth].right)).min(number(entries[nth].said)));
    let Some(first_wrong) = first_wrong.filter(|_| entries.iter().any(|entry| !entry.is_wrong()))
    else {
        return Ok(None);
    };
    if let TableProbe::PlayOn(_) = probe {
        let last_wrong = entries
            .iter()
            .rposition(TableEntry::is_wrong)
            .unwrap_or(first_wrong);
        return Ok(Some(DistanceTable {
            probe: TableProbe::PlayOn(route[last_wrong]),
            entries,
            first_wrong: last_wrong,
        }));
    }
    Ok(Some(DistanceTable {
        probe,
        entries,
        first_wrong,
    }))
}

/// The boards that `ask` about each cell of floor or exit, as far as the statement allows them.
fn each_cell(problem: &Problem, board: &Board, ask: fn(&Board, Pos) -> Board) -> Vec<(Pos, Board)> {
    let cells = board
        .places()
        .filter(|&pos| matches!(board[pos], Cell::Floor | Cell::Exit));
    cells
        .filter_map(|pos| Some((pos, problem.fit(&ask(board, pos))?)))
        .collect()
}

fn with_exit_at(board: &Board, pos: Pos) -> Board {
    let mut moved = board.mapped(|cell| {
        if cell == Cell::Exit {
            Cell::Floor
        } else {
            cell
        }
    });
    moved[pos] = Cell::Exit;
    moved
}

fn cut_after(board: &Board, last: Pos) -> Board {
    Board::from_fn(last.row() + 1, last.col() + 1, |pos| board[pos]).with(board.settings)
}

/// The board before each move of `route`, with the hero's cell, for as long as the statement allows it.
fn along_route(failure: &Trial, route: &[Move]) -> Vec<(Pos, Board)> {
    let (test, mut game) = (&failure.test, Game::new(&failure.test.cases[0].level));
    let (rows, cols) = (test.boards[0].rows(), test.boards[0].cols());
    let before = |&step: &Move| {
        let board =
            Board::from_fn(rows, cols, |pos| game.top_cell(pos)).with(test.boards[0].settings);
        let hero = *game.heroes().first()?;
        game.play(step).ok()?;
        Some((hero, test.problem.fit(&board)?))
    };
    route.iter().map_while(before).collect()
}
