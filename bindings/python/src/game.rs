//! `talchul.Game`

use pyo3::prelude::*;
use talchul::{Move, Pos, Route, Status};
use talchul_core::analyze::Oracle;
use talchul_render::{Animation, Picture};

use crate::arguments::{self, IllegalMoveError, bad_input, names};
use crate::budget::{Budget, BudgetExt};
use crate::level::Level;

/// A level being played, after the moves of `route` if that is given.
///
/// Games are equal if the same moves were made in equal levels.
#[pyclass(module = "talchul", eq)]
#[derive(Clone, Debug)]
pub(crate) struct Game {
    #[pyo3(get)]
    level: Level,
    now: talchul::Game<'static>,
    /// Each move, and the game before it.
    history: Vec<(Move, talchul::Game<'static>)>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.steps().eq(other.steps())
    }
}

impl Game {
    fn steps(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|(step, _)| *step)
    }

    fn step(&mut self, step: Move) -> PyResult<()> {
        let (before, number) = (self.now.clone(), self.history.len() + 1);
        self.now.play(step).map_err(|why| {
            IllegalMoveError::new_err(format!("move {number} ({step}) cannot be made: {why}"))
        })?;
        self.history.push((step, before));
        Ok(())
    }
}

fn places(all: &[Pos]) -> Vec<(usize, usize)> {
    all.iter().map(|at| (at.row(), at.col())).collect()
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (level, route=None))]
    fn new(level: Level, route: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let route = route
            .map(|route| arguments::route(route, &level.level))
            .transpose()?;
        let mut game = Self {
            now: talchul::Game::owning((*level.level).clone()),
            level,
            history: Vec::new(),
        };
        route
            .unwrap_or_default()
            .into_iter()
            .try_for_each(|step| game.step(step))?;
        Ok(game)
    }

    /// `"playing"`, `"won"` or `"lost"`. A game that is playing may be past winning.
    #[getter]
    fn status(&self) -> &'static str {
        match self.now.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost(_) => "lost",
        }
    }

    /// How the game was lost, if it was.
    #[getter]
    fn reason(&self) -> Option<String> {
        if let Status::Lost(loss) = self.now.status() {
            Some(loss.to_string())
        } else {
            None
        }
    }

    /// How many moves were made.
    #[getter]
    fn moves(&self) -> usize {
        self.now.moves()
    }

    /// The moves that were made.
    #[getter]
    fn route(&self) -> Vec<&'static str> {
        names(self.steps())
    }

    /// The row and the column of each hero that is still on the map, counted from 0.
    #[getter]
    fn heroes(&self) -> Vec<(usize, usize)> {
        places(self.now.heroes())
    }

    #[getter]
    fn decoys(&self) -> Vec<(usize, usize)> {
        places(self.now.decoys())
    }

    /// The letters of the keys held.
    #[getter]
    fn keys(&self) -> String {
        self.now.keys().to_string()
    }

    #[getter]
    fn climbs_left(&self) -> u16 {
        self.now.climbs_left()
    }

    #[getter]
    fn jumps_left(&self) -> u16 {
        self.now.jumps_left()
    }

    /// The moves that `play` accepts now, those that lose included.
    fn legal_moves(&self) -> Vec<&'static str> {
        names(self.now.legal_moves())
    }

    /// Makes a move such as `"L"` or `"left"`, and returns the status. If it raises `IllegalMoveError`, nothing has changed.
    fn play(&mut self, r#move: &str) -> PyResult<&'static str> {
        self.step(r#move.parse().map_err(bad_input)?)
            .map(|()| self.status())
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<&'static str> {
        let (step, before) = self
            .history
            .pop()
            .ok_or_else(|| IllegalMoveError::new_err("there is no move to take back"))?;
        self.now = before;
        Ok(step.name())
    }

    /// The fewest moves that win from here, or None if none do. It raises `GaveUpError` if that is not known.
    #[pyo3(signature = (*, max_memory=None, timeout=None))]
    fn moves_to_win(
        &self,
        py: Python<'_>,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Option<usize>> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        let outcome = budget.run(py, |solver, check| {
            solver.solve_from_watched(&self.now, |_| check())
        })?;
        Ok(outcome
            .into_result()
            .map_err(|why| budget.gave_up(why.shortage))?
            .map(|route| route.len()))
    }

    /// The moves that begin a shortest route from here.
    #[pyo3(signature = (*, max_memory=None, timeout=None))]
    fn best_moves(
        &self,
        py: Python<'_>,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<&'static str>> {
        let (budget, oracle) = (
            Budget::from_arguments(max_memory, timeout)?,
            Oracle::without_survey(self.now.clone()),
        );
        let outlook = budget.run(py, |solver, check| {
            oracle.outlook(&self.now, solver, |_| check())
        })?;
        let best = outlook.map_err(|shortage| budget.gave_up(shortage))?.best;
        Ok(names(
            Move::ALL
                .into_iter()
                .filter(|&step| best >> step as u32 & 1 == 1),
        ))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.now.to_string().trim_end().into()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Game({}, '{}')",
            self.level.__repr__(py)?,
            self.steps().collect::<Route>()
        ))
    }

    /// For notebooks: the moves so far.
    fn _repr_png_(&self) -> Option<Vec<u8>> {
        let (level, route) = (&self.level.level, self.steps().collect::<Route>());
        Picture::Png
            .holds(level, route.len())
            .then(|| Picture::Png.draw(Animation::of(level, &route)).ok())?
    }

    fn __getnewargs__(&self) -> (Level, Vec<&'static str>) {
        (self.level.clone(), self.route())
    }
}
