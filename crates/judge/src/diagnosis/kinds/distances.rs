//! Recovers the program's own table of distances, and finds the first wrong cell in it.
//!
//! A program prints only the distance to the exit. But if the exit is moved to each cell in turn,
//! its answers reveal the whole table. [`TableMethod`] lists the ways to ask about a cell.

use anyhow::Result;
use talchul_core::level::{Board, Cell, Goal, Motion, Pos};
use talchul_core::problem::{Measure, Place, Problem, Score};
use talchul_core::rules::{Game, Move};

use crate::diagnosis::{Clue, DistanceTable, Evidence, Inquiry, TableEntry, TableMethod};
use crate::levels::LevelTest;
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester, Trial, Verdict};

/// The most cells of a board whose table a person would read.
const MAX_CELLS: usize = 100;
/// The most columns of such a board.
const MAX_COLUMNS: usize = 12;

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Clue>> {
    let problem = inquiry.problem;
    let failure = &known.failure;
    // There is no survey if the mistake is already certain, and then a table is not needed.
    let applies = known.survey.is_some()
        && failure.verdict == Verdict::WrongAnswer
        && asks_for_a_distance(problem);
    if !applies {
        return Ok(Vec::new());
    }
    let Some(board) = failure.test.small_board() else {
        return Ok(Vec::new());
    };
    if board.area() > MAX_CELLS || board.cols() > MAX_COLUMNS {
        return Ok(Vec::new());
    }

    let table = if problem.settings().motion == Motion::Tilt {
        table_along_route(&failure.test, tester).await?
    } else {
        table_of_cells(problem, board, tester).await?
    };
    match table {
        Some(table) => Ok(vec![Clue::Table(table)]),
        None => Ok(Vec::new()),
    }
}

fn asks_for_a_distance(problem: &Problem) -> bool {
    let counts_along_route = matches!(
        problem.output.measure,
        Some(Measure::Moves | Measure::Cells | Measure::Climbs)
    );
    counts_along_route && matches!(problem.settings().goal, Goal::Exit | Goal::Stop)
}

/// A board whose answer is the table's entry for one cell.
struct CellQuestion {
    pos: Pos,
    board: Board,
}

/// Asks the program for the distance to each open cell, but skips a cell if the problem's
/// constraints forbid the board that would ask about it.
async fn table_of_cells(
    problem: &'static Problem,
    board: &Board,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Option<DistanceTable>> {
    let bottom_right = Pos::new(board.rows() - 1, board.cols() - 1);
    let method = match problem.exit {
        // The input says where the exit is, so the exit can be moved.
        Place::Marked | Place::Given => TableMethod::MoveExit,
        exit if exit.corner(board.rows(), board.cols()) == Some(bottom_right) => {
            TableMethod::CutBoard
        }
        _ => return Ok(None),
    };

    let mut questions = Vec::new();
    for pos in board.places() {
        if !matches!(board[pos], Cell::Floor | Cell::Exit) {
            continue;
        }
        let changed = if method == TableMethod::MoveExit {
            with_exit_at(board, pos)
        } else {
            cut_off_after(board, pos)
        };
        if let Some(board) = problem.fit(&changed) {
            questions.push(CellQuestion { pos, board });
        }
    }

    let entries = ask(problem, &questions, tester).await?;
    // A table with no right entry does not show where the search goes wrong.
    if entries.iter().all(TableEntry::is_wrong) {
        return Ok(None);
    }
    let first_wrong = (0..entries.len())
        .filter(|&index| entries[index].is_wrong())
        .min_by_key(|&index| earliest_visit(&entries[index]));
    Ok(first_wrong.map(|first_wrong| DistanceTable {
        method,
        entries,
        first_wrong,
    }))
}

/// The distance at which either the right search or the program first reaches the entry's cell.
fn earliest_visit(entry: &TableEntry) -> usize {
    let distance = |score| match score {
        Some(Score::Won(distance)) => distance,
        _ => usize::MAX,
    };
    distance(Some(entry.right)).min(distance(entry.printed))
}

fn with_exit_at(board: &Board, pos: Pos) -> Board {
    let mut moved = board.mapped(|cell| match cell {
        Cell::Exit => Cell::Floor,
        other => other,
    });
    moved[pos] = Cell::Exit;
    moved
}

/// The top left part of `board`, whose bottom right cell is `last`.
fn cut_off_after(board: &Board, last: Pos) -> Board {
    Board::from_fn(last.row() + 1, last.col() + 1, |pos| board[pos]).with(board.settings)
}

/// For a board that tilts: starts the program from each position along the right route.
async fn table_along_route(
    test: &LevelTest,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Option<DistanceTable>> {
    let route = test.cases[0].route.as_deref().unwrap_or_default();
    let entries = ask(test.problem, &positions_along(route, test), tester).await?;
    if entries.iter().all(TableEntry::is_wrong) {
        return Ok(None);
    }
    let last_wrong = entries.iter().rposition(TableEntry::is_wrong);
    Ok(last_wrong.map(|last_wrong| DistanceTable {
        method: TableMethod::StartAlongRoute(route[last_wrong]),
        entries,
        first_wrong: last_wrong,
    }))
}

/// The board before each move of `route`, up to the first that the statement does not allow.
fn positions_along(route: &[Move], test: &LevelTest) -> Vec<CellQuestion> {
    let start = &test.boards[0];
    let mut game = Game::new(&test.cases[0].level);
    let mut questions = Vec::new();
    for &step in route {
        let position = Board::from_fn(start.rows(), start.cols(), |pos| game.top_cell(pos));
        if let Some(&hero) = game.heroes().first()
            && game.play(step).is_ok()
            && let Some(board) = test.problem.fit(&position.with(start.settings))
        {
            questions.push(CellQuestion { pos: hero, board });
        } else {
            break;
        }
    }
    questions
}

/// Runs the program on the board of each question. If the program is slow, the later questions are
/// skipped.
async fn ask(
    problem: &'static Problem,
    questions: &[CellQuestion],
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<TableEntry>> {
    let boards = questions.iter().map(|question| &question.board);
    let trials = tester.run_batch(problem.tests_of_each(boards)).await?;
    let entries = questions
        .iter()
        .zip(&trials)
        .map(|(question, trial)| TableEntry {
            pos: question.pos,
            right: trial.test.cases[0].score,
            printed: score_given(trial),
        });
    Ok(entries.collect())
}

/// The program's answer as a score, or `None` if it crashed or printed something else.
fn score_given(trial: &Trial<LevelTest>) -> Option<Score> {
    match trial.verdict {
        Verdict::Accepted => Some(trial.test.cases[0].score),
        Verdict::WrongAnswer => {
            let claim = trial.test.last_claim(&trial.run.stdout)?;
            if claim == trial.test.problem.output.lose {
                return Some(Score::Lost);
            }
            let number = claim.split(' ').find_map(|word| word.parse().ok())?;
            Some(Score::Won(number))
        }
        _ => None,
    }
}
