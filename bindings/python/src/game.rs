//! The class `talchul.Game`. It adds a history to the core's game, so that moves can be undone.

use pyo3::prelude::*;
use talchul::{Move, Pos, Route, Status};
use talchul_core::analyze::Oracle;
use talchul_render::{Animation, Picture};

use crate::arguments::{self, move_names};
use crate::budget::{Budget, BudgetExt};
use crate::errors::{IllegalMoveError, bad_input};
use crate::level::Level;

/// A level being played, after the moves of `route` if that is given.
///
/// Games are equal if the same moves were made in equal levels.
#[pyclass(module = "talchul", eq)]
#[derive(Clone, Debug)]
pub(crate) struct Game {
    #[pyo3(get)]
    level: Level,
    current: talchul::Game<'static>,
    history: Vec<PastMove>,
}

/// A move that was made, with the game as it was before that move.
#[derive(Clone, Debug)]
struct PastMove {
    step: Move,
    before: talchul::Game<'static>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.moves_made().eq(other.moves_made())
    }
}

impl Game {
    fn moves_made(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|past| past.step)
    }

    /// Makes a move, and records it. After an error, nothing has changed.
    fn make_move(&mut self, step: Move) -> PyResult<()> {
        let before = self.current.clone();
        if let Err(why) = self.current.play(step) {
            let number = self.history.len() + 1;
            let message = format!("move {number} ({step}) cannot be made: {why}");
            return Err(IllegalMoveError::new_err(message));
        }
        self.history.push(PastMove { step, before });
        Ok(())
    }
}

fn rows_and_columns(positions: &[Pos]) -> Vec<(usize, usize)> {
    positions.iter().map(|pos| (pos.row(), pos.col())).collect()
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (level, route=None))]
    fn new(level: Level, route: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let route = match route {
            Some(route) => arguments::route(route, &level.level)?,
            None => Route::default(),
        };

        let mut game = Self {
            current: talchul::Game::owning(level.to_core()),
            level,
            history: Vec::new(),
        };
        for step in route {
            game.make_move(step)?;
        }
        Ok(game)
    }

    /// `"playing"`, `"won"` or `"lost"`. A game that is still playing may be impossible to win.
    #[getter]
    fn status(&self) -> &'static str {
        match self.current.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost(_) => "lost",
        }
    }

    /// How the game was lost, if it was.
    #[getter]
    fn reason(&self) -> Option<String> {
        match self.current.status() {
            Status::Lost(loss) => Some(loss.to_string()),
            Status::Playing | Status::Won => None,
        }
    }

    /// How many moves were made.
    #[getter]
    fn moves(&self) -> usize {
        self.current.moves()
    }

    /// The moves that were made.
    #[getter]
    fn route(&self) -> Vec<&'static str> {
        move_names(self.moves_made())
    }

    /// The row and the column of each hero that is still on the map, counted from 0.
    #[getter]
    fn heroes(&self) -> Vec<(usize, usize)> {
        rows_and_columns(self.current.heroes())
    }

    #[getter]
    fn decoys(&self) -> Vec<(usize, usize)> {
        rows_and_columns(self.current.decoys())
    }

    /// The letters of the keys held.
    #[getter]
    fn keys(&self) -> String {
        self.current.keys().to_string()
    }

    #[getter]
    fn climbs_left(&self) -> u16 {
        self.current.climbs_left()
    }

    #[getter]
    fn jumps_left(&self) -> u16 {
        self.current.jumps_left()
    }

    /// Returns the moves that `play` accepts in this position, including those that lose.
    fn legal_moves(&self) -> Vec<&'static str> {
        move_names(self.current.legal_moves())
    }

    /// Makes a move such as `"L"` or `"left"`, and returns the status. If it raises
    /// `IllegalMoveError`, nothing has changed.
    fn play(&mut self, r#move: &str) -> PyResult<&'static str> {
        let step = r#move.parse().map_err(bad_input)?;
        self.make_move(step)?;
        Ok(self.status())
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<&'static str> {
        let Some(last) = self.history.pop() else {
            return Err(IllegalMoveError::new_err("there is no move to take back"));
        };
        self.current = last.before;
        Ok(last.step.name())
    }

    /// Returns the fewest moves that win from here, or None if the game cannot be won. It raises
    /// `GaveUpError` if the search runs out of memory or time.
    #[pyo3(signature = (*, max_memory=None, timeout=None))]
    fn moves_to_win(
        &self,
        py: Python<'_>,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Option<usize>> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        let outcome = budget.run(py, |solver, check| {
            solver.solve_from_watched(&self.current, |_| check())
        })?;
        let route = budget.route_of(outcome)?;
        Ok(route.map(|route| route.len()))
    }

    /// Returns the moves that begin a shortest route from here.
    #[pyo3(signature = (*, max_memory=None, timeout=None))]
    fn best_moves(
        &self,
        py: Python<'_>,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<&'static str>> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        let oracle = Oracle::without_survey(self.current.clone());
        let outlook = budget.run(py, |solver, check| {
            oracle.outlook(&self.current, solver, |_| check())
        })?;
        let outlook = outlook.map_err(|shortage| budget.gave_up(shortage))?;

        // `best` has one bit for each move.
        let is_best = |step: &Move| outlook.best & (1 << *step as u32) != 0;
        Ok(move_names(Move::ALL.into_iter().filter(is_best)))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.current.to_string().trim_end().into()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let level = self.level.__repr__(py)?;
        let route: Route = self.moves_made().collect();
        Ok(format!("Game({level}, '{route}')"))
    }

    /// Shows the game in a notebook, as the level with the route so far.
    fn _repr_png_(&self) -> Option<Vec<u8>> {
        let level = &self.level.level;
        let route: Route = self.moves_made().collect();
        if !Picture::Png.holds(level, route.len()) {
            return None;
        }
        Picture::Png.draw(Animation::of(level, &route)).ok()
    }

    fn __getnewargs__(&self) -> (Level, Vec<&'static str>) {
        (self.level.clone(), self.route())
    }
}
