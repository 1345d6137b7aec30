//! The games behind the Gymnasium environments of `gym.py`.
//!
//! One [`Envs`] holds all the games of a vector environment, so that one call from Python steps
//! them all. A single environment is an `Envs` with one game. Arrays cross to Python as bytes, so
//! this module does not depend on NumPy.

mod episode;
mod levels;
mod observation;
mod spaces;

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use talchul::{Move, Solver};
use talchul_render::Image;

use self::episode::{EarlyEnd, Episode, Labels};
use self::levels::{LevelSupply, Source, make_oracle};
use self::spaces::Spaces;
use crate::arguments::move_names;
use crate::budget::{BudgetExt, Check, DEFAULT_BUDGET};
use crate::errors::bad_input;
use crate::level::Level;

/// By default, an episode is truncated after this many steps for each cell of the observation.
const DEFAULT_STEPS_PER_CELL: usize = 4;

/// The games to reset, by their index, each with the seed that picks its next level.
type Seeds = BTreeMap<usize, u64>;

/// Two arrays that describe all the games: their observations, and their [`Labels`].
type Arrays<'py> = [Bound<'py, PyByteArray>; 2];

/// The games of one environment or vector environment.
#[pyclass(module = "talchul._core")]
#[derive(Clone, Debug)]
pub(crate) struct Envs {
    levels: LevelSupply,
    spaces: Spaces,
    early_end: EarlyEnd,
    /// One episode for each game. It is empty until the first reset.
    episodes: Vec<Episode>,
}

#[pymethods]
impl Envs {
    #[new]
    fn new(
        py: Python<'_>,
        source: Source,
        shape: Option<(usize, usize)>,
        letters: Option<usize>,
        max_steps: Option<usize>,
        ends_when_doomed: bool,
    ) -> PyResult<Self> {
        let generated_letters = source.generated_letters()?;
        let samples = source.samples(py)?;

        let mut spaces = Spaces::smallest_for(&samples);
        let layout = &mut spaces.layout;
        if let Some((rows, cols)) = shape {
            layout.rows = rows;
            layout.cols = cols;
        }
        layout.letters = letters.unwrap_or(layout.letters.max(generated_letters));

        spaces.check_size()?;
        for level in &samples {
            spaces.check_fit(level)?;
        }

        let default_steps = DEFAULT_STEPS_PER_CELL * spaces.layout.area();
        Ok(Self {
            levels: LevelSupply::new(source),
            spaces,
            early_end: EarlyEnd {
                max_steps: max_steps.unwrap_or(default_steps),
                when_doomed: ends_when_doomed,
            },
            episodes: Vec::new(),
        })
    }

    /// The largest number that an observation can hold.
    #[getter]
    #[expect(clippy::unused_self, reason = "Python reads it from an instance")]
    fn high(&self) -> u32 {
        observation::MAX_VALUE
    }

    /// The rows and the columns of each plane of an observation.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.spaces.layout.rows, self.spaces.layout.cols)
    }

    /// The names of an observation's planes.
    #[getter]
    fn planes(&self) -> Vec<String> {
        self.spaces.layout.plane_names()
    }

    /// The name of the move for each action.
    #[getter]
    fn moves(&self) -> Vec<&'static str> {
        move_names(Move::ALL.into_iter().take(self.spaces.action_count))
    }

    /// Resets the games that have `seeds`, on `level` if that is given. The first reset must have
    /// a seed for every game. After an error, every game is as it was.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Seeds,
        level: Option<Level>,
    ) -> PyResult<Arrays<'py>> {
        let new_episodes: Vec<_> = DEFAULT_BUDGET.run(py, |solver, check| {
            seeds
                .values()
                .map(|&seed| self.begin_episode(level.as_ref(), seed, solver, check))
                .collect::<PyResult<_>>()
        })??;

        for (index, episode) in seeds.into_keys().zip(new_episodes) {
            match self.episodes.get_mut(index) {
                Some(old) => *old = episode,
                None => self.episodes.push(episode),
            }
        }
        self.arrays(py)
    }

    /// Steps the only game, and returns its observation and its labels.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Bound<'py, PyByteArray>, Labels)> {
        self.check_was_reset()?;
        let action = self.spaces.move_of(action)?;

        DEFAULT_BUDGET.run(py, |solver, check| {
            self.episodes[0].advance(action, self.early_end, solver, check)
        })??;
        Ok((self.observations(py)?, self.episodes[0].labels()))
    }

    /// Resets the games that have `seeds`, and steps all the others. `actions` holds the bytes of
    /// an `i64` for every game.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
        seeds: Seeds,
    ) -> PyResult<Arrays<'py>> {
        self.check_was_reset()?;
        // All the actions are checked before any game changes.
        let steps = self.read_actions(actions, &seeds)?;

        DEFAULT_BUDGET.run(py, |solver, check| -> PyResult<()> {
            for (index, seed) in seeds {
                self.episodes[index] = self.begin_episode(None, seed, solver, check)?;
            }
            for (index, action) in steps {
                self.episodes[index].advance(action, self.early_end, solver, check)?;
            }
            Ok(())
        })??;
        self.arrays(py)
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// Returns the level of one game.
    fn level(&self, index: usize) -> PyResult<Level> {
        let game = &self.episode(index)?.game;
        Ok(Level::of(game.level().clone(), None))
    }

    /// Returns the position of one game as a map.
    fn text(&self, index: usize) -> PyResult<String> {
        Ok(self.episode(index)?.game.to_string())
    }

    /// Draws one game with cells that are `cell` pixels wide. Returns the picture's height, its
    /// width and its RGB bytes.
    fn image(&self, index: usize, cell: u8) -> PyResult<(usize, usize, Vec<u8>)> {
        let game = &self.episode(index)?.game;
        let image = Image::of(game, cell).map_err(|shortage| DEFAULT_BUDGET.gave_up(shortage))?;
        Ok((image.height, image.width, image.rgb))
    }
}

impl Envs {
    /// Begins an episode on `level`, or else on the level that `seed` picks.
    fn begin_episode(
        &mut self,
        level: Option<&Level>,
        seed: u64,
        solver: &mut Solver,
        check: Check<'_>,
    ) -> PyResult<Episode> {
        let oracle = match level {
            Some(level) => make_oracle(level.to_core(), self.spaces, check)?,
            None => self.levels.oracle_for(seed, self.spaces, check)?,
        };
        Episode::new(oracle, self.spaces.layout, solver, check)
    }

    fn episode(&self, index: usize) -> PyResult<&Episode> {
        self.episodes
            .get(index)
            .ok_or_else(|| bad_input("reset the environment first"))
    }

    fn check_was_reset(&self) -> PyResult<()> {
        self.episode(0)?;
        Ok(())
    }

    /// Returns the index and the move of each game that takes a step. The action of a game that is
    /// being reset is ignored, and need not be valid.
    fn read_actions(&self, bytes: &[u8], resets: &Seeds) -> PyResult<Vec<(usize, Move)>> {
        let (actions, _remainder) = bytes.as_chunks();
        let games = self.episodes.len();
        if actions.len() != games {
            return Err(bad_input(format!(
                "there are {games} games, but {} actions",
                actions.len()
            )));
        }

        let mut steps = Vec::with_capacity(games);
        // The keys are sorted, so walking along them is faster than looking up every game.
        let mut next_resets = resets.keys().copied().peekable();
        for (index, &action) in actions.iter().enumerate() {
            let is_reset = next_resets.next_if_eq(&index).is_some();
            if !is_reset {
                steps.push((index, self.spaces.move_of(i64::from_ne_bytes(action))?));
            }
        }
        Ok(steps)
    }

    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Arrays<'py>> {
        Ok([self.observations(py)?, self.labels(py)])
    }

    /// Returns the observations of all the games, one after another.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let size = self.spaces.layout.value_count() * size_of::<i16>();
        PyByteArray::new_with(py, size * self.episodes.len(), |bytes| {
            for (chunk, episode) in bytes.chunks_mut(size).zip(&self.episodes) {
                chunk.copy_from_slice(episode.observation.bytes());
            }
            Ok(())
        })
    }

    /// Returns the labels of all the games, as `i32` values in the machine's byte order.
    fn labels<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        let values: Vec<_> = self
            .episodes
            .iter()
            .flat_map(|episode| <[i32; 4]>::from(episode.labels()))
            .map(i32::to_ne_bytes)
            .collect();
        PyByteArray::new(py, values.as_flattened())
    }
}
