//! Runs a model (a simulated solution) on one board, as the `main` function of a learner's program
//! would.
//!
//! The steps are the same for every model: read the board, handle the boards that need no search,
//! search, and count the answer. This file holds the bugs that concern those outer steps.

use talchul_core::level::{Board, Cell, Decided, Goal};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::{Move, Route};

use super::bug::{Bug, Swap};
use super::falling_walls::FallingWalls;
use super::marbles::Marbles;
use super::search::{self, SearchSize};
use super::switches::Switches;
use super::walk::{self, Walk};
use super::{Model, flood, is_too_large_to_model, move_orders};

/// The greatest depth, in moves, that [`measure_search`] explores.
const MAX_MEASURED_MOVES: usize = 20;

/// The result that a program computes for a board.
#[derive(Clone, Debug)]
pub(crate) struct Prediction {
    pub(super) score: Score,
    /// The route that the program believes to win, if it has found one.
    pub(crate) route: Option<Route>,
}

impl From<Score> for Prediction {
    fn from(score: Score) -> Self {
        Self { score, route: None }
    }
}

impl Prediction {
    /// The result of a program whose search has ended with `route`.
    pub(super) fn of_route(problem: &Problem, route: Option<Route>) -> Self {
        let score = match &route {
            Some(route) => problem.output.score_of_moves(route.len()),
            None => Score::Lost,
        };
        Self { score, route }
    }
}

/// The result for `board` of a program that has `bugs` and tries its moves in `order`.
///
/// The board must come from [`Problem::fit`], so that it has the problem's settings, start and
/// exit.
pub(super) fn predict(
    problem: &Problem,
    model: Model,
    bugs: Switches,
    board: &Board,
    order: &[Move],
) -> Prediction {
    let special_case = decided(problem, board);

    let misread_board;
    let board = if bugs.has(Bug::Swapped(Swap::Header)) {
        // The program reads the same cells, but takes the number of rows as the length of a row.
        misread_board = board.rewrapped(board.rows());
        &misread_board
    } else {
        board
    };

    let prediction = if bugs.has(Bug::EntranceIsExit) && starts_on_border(board) {
        problem.output.score_of_moves(0).into()
    } else if let Some(case) = special_case {
        score_without_search(problem, case).into()
    } else {
        run_search(problem, model, bugs, board, order)
    };
    miscount(prediction, bugs)
}

/// The reason why `board` is won or lost before any move, if it is.
pub(super) fn decided(problem: &Problem, board: &Board) -> Option<Decided> {
    // Building the level is slow. A board with both a start and a goal always needs a search, so it
    // is answered without the level.
    let has_goal = board.settings.goal == Goal::Edge || board.has(Cell::Exit);
    if has_goal && board.has(Cell::Hero) {
        return None;
    }
    problem.complete(board, board.settings)?.decided()
}

fn starts_on_border(board: &Board) -> bool {
    board
        .places_of(Cell::Hero)
        .any(|start| board.is_on_border(start))
}

/// The score of a board that is won or lost before any move. If the problem asks how long the hero
/// can wait, a hero who has already won can wait for ever.
fn score_without_search(problem: &Problem, case: Decided) -> Score {
    if !case.is_won() {
        Score::Lost
    } else if problem.output.endless.is_some() {
        Score::Endless
    } else {
        problem.output.score_of_moves(0)
    }
}

fn run_search(
    problem: &Problem,
    model: Model,
    bugs: Switches,
    board: &Board,
    order: &[Move],
) -> Prediction {
    let mut moves = order.to_vec();
    moves.retain(|&step| bugs.lets_hero_make(step));
    let limit = bugs.effective_settings(board.settings).max_moves();

    match model {
        Model::Marbles => {
            let puzzle = Marbles::new(board, bugs);
            let route = search::find_route(puzzle, bugs.algorithm(), &moves, limit);
            Prediction::of_route(problem, route)
        }
        Model::FallingWalls => {
            let puzzle = FallingWalls::new(board, bugs);
            let route = search::breadth_first(puzzle, &moves, limit);
            Prediction::of_route(problem, route)
        }
        Model::Walk => walk::predict(problem, board, bugs, &moves),
        Model::Flood => flood::score(problem, board, bugs, order).into(),
    }
}

/// Applies the bugs that make every winning answer one too high or one too low.
fn miscount(prediction: Prediction, bugs: Switches) -> Prediction {
    let error = bugs.find_map(|bug| match bug {
        Bug::CountsCells | Bug::CountsEmptyRound => Some(1),
        Bug::CountsMoves => Some(-1),
        _ => None,
    });
    match (error, prediction.score) {
        (Some(error), Score::Won(number)) => Score::Won(number.saturating_add_signed(error)).into(),
        _ => prediction,
    }
}

/// How much a correct search has to do on `board`, up to the limit on moves or
/// [`MAX_MEASURED_MOVES`]. The size is zero if no model searches that board.
pub(crate) fn measure_search(problem: &Problem, board: &Board) -> SearchSize {
    let Some(model) = Model::of(problem) else {
        return SearchSize::default();
    };
    if is_too_large_to_model(problem) || decided(problem, board).is_some() {
        return SearchSize::default();
    }

    let depth = problem.settings().max_moves().min(MAX_MEASURED_MOVES);
    let moves = &move_orders::all(problem, model)[0];
    let no_bugs = Switches::default();
    match model {
        Model::Marbles => search::measure(Marbles::new(board, no_bugs), moves, depth),
        Model::FallingWalls => search::measure(FallingWalls::new(board, no_bugs), moves, depth),
        Model::Walk => search::measure(Walk::new(board, no_bugs, moves), moves, depth),
        Model::Flood => SearchSize::default(),
    }
}
