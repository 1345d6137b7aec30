//! The games behind the Gymnasium environments. Arrays cross as bytes, so that NumPy stays optional.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Game, Move, Solver, Status};
use talchul_core::analyze::Oracle;
use talchul_core::analyze::Outlook;
use talchul_render::Image;

use crate::arguments::{bad_input, names};
use crate::budget::{BudgetExt, Check, DEFAULT_BUDGET};
use crate::generate::{Order, gave_up};
use crate::level::Level;
use crate::observation::{Layout, Observation, largest_budget, letters};

/// The oracles of a list of levels are kept until they take this many bytes.
const CACHE_MEMORY: usize = 256 << 20;

/// What a step came to: 0 if the game goes on, then won, lost, out of steps, begun anew, and over already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    Step,
    Won,
    Lost,
    Truncated,
    Reset,
    Over,
}

/// The event, the moves to a win or -1, and the legal and the best actions as bits.
type Labels = (i32, i32, i32, i32);

/// The games that are to begin anew, by their index, each with the seed that picks its level.
type Seeds = BTreeMap<usize, u64>;

#[derive(Clone, Debug)]
struct Episode {
    oracle: Arc<Oracle>,
    game: Game<'static>,
    observation: Observation,
    outlook: Outlook,
    steps: usize,
    event: Event,
}

impl Episode {
    fn labels(&self) -> Labels {
        let Outlook {
            to_win,
            legal,
            best,
        } = self.outlook;
        let to_win = to_win.map_or(-1, |moves| moves.try_into().unwrap_or(i32::MAX));
        (
            self.event as i32,
            to_win,
            legal.cast_signed(),
            best.cast_signed(),
        )
    }
}

/// Where the levels come from.
#[derive(Clone, Debug, FromPyObject)]
enum Source {
    Order(Order),
    Levels(Vec<Level>),
}

#[pyclass(module = "talchul._core")]
#[derive(Clone, Debug)]
pub(crate) struct Envs {
    source: Source,
    layout: Layout,
    actions: usize,
    /// The largest number that an observation holds.
    #[pyo3(get)]
    high: u32,
    max_steps: usize,
    ends_when_doomed: bool,
    /// By the level's place in the list, and the bytes that they take.
    cache: (HashMap<usize, Arc<Oracle>>, usize),
    episodes: Vec<Episode>,
}

fn generate(order: &talchul::Order, seed: u64, check: Check<'_>) -> PyResult<talchul::Level> {
    let order = order
        .clone()
        .with_seed(Pcg64Mcg::seed_from_u64(seed).next_u64());
    let mut batch = talchul::generate(&order).map_err(bad_input)?;
    let level = batch
        .next_watched(|_| check())
        .expect("an order is for one level");
    level.map_err(|unmet| gave_up(&unmet, DEFAULT_BUDGET))
}

impl Envs {
    fn check_fit(&self, level: &talchul::Level) -> PyResult<()> {
        let (
            Layout {
                rows,
                cols,
                letters: most,
            },
            has,
        ) = (self.layout, letters(level).len());
        if level.rows() > rows || level.cols() > cols || has > most {
            let size = format!("{} x {} with letters={has}", level.rows(), level.cols());
            return Err(bad_input(format!(
                "a level of {size} does not fit shape=({rows}, {cols}), letters={most}"
            )));
        }
        if largest_budget(level) > self.high
            || Move::all_in(level.settings())
                .iter()
                .any(|&step| step as usize >= self.actions)
        {
            return Err(bad_input(
                "the level has more moves, climbs or jumps than this environment was made for",
            ));
        }
        Ok(())
    }

    fn begin(
        &mut self,
        given: Option<&Level>,
        seed: u64,
        solver: &mut Solver,
        check: Check<'_>,
    ) -> PyResult<Episode> {
        let budget = DEFAULT_BUDGET;
        let (level, place) = match (given, &self.source) {
            (Some(given), _) => (given.level.clone(), None),
            (None, Source::Order(order)) => (generate(&order.order, seed, check)?.into(), None),
            (None, Source::Levels(levels)) => {
                let place = Pcg64Mcg::seed_from_u64(seed).random_range(0..levels.len());
                (levels[place].level.clone(), Some(place))
            }
        };
        let oracle = if let Some(known) = place.and_then(|place| self.cache.0.get(&place)) {
            known.clone()
        } else {
            self.check_fit(&level)?;
            let oracle = Oracle::new(Game::owning(Arc::unwrap_or_clone(level)), |_| check());
            let oracle = Arc::new(oracle.map_err(|shortage| budget.gave_up(shortage))?);
            if self.cache.1 > CACHE_MEMORY {
                self.cache = Default::default();
            }
            self.cache.1 += place.map_or(0, |_| oracle.memory());
            self.cache
                .0
                .extend(place.map(|place| (place, oracle.clone())));
            oracle
        };
        let game = oracle.start().clone();
        let outlook = oracle
            .outlook(&game, solver, |_| check())
            .map_err(|shortage| budget.gave_up(shortage))?;
        Ok(Episode {
            observation: Observation::new(self.layout, &game),
            oracle,
            game,
            outlook,
            steps: 0,
            event: Event::Reset,
        })
    }

    /// An action that cannot be made takes a step, and changes nothing.
    fn advance(
        &mut self,
        index: usize,
        action: usize,
        solver: &mut Solver,
        check: Check<'_>,
    ) -> PyResult<()> {
        let Episode {
            oracle,
            game,
            observation,
            outlook,
            steps,
            event,
        } = &mut self.episodes[index];
        if matches!(event, Event::Won | Event::Lost | Event::Over) {
            *event = Event::Over;
            return Ok(());
        }
        let is_idle = Move::ALL[action] == Move::Wait && observation.is_timeless;
        if game.play(Move::ALL[action]).is_ok() && !is_idle {
            observation.update(game);
            *outlook = oracle
                .outlook(game, solver, |_| check())
                .map_err(|it| DEFAULT_BUDGET.gave_up(it))?;
        }
        *steps += 1;
        *event = match game.status() {
            Status::Won => Event::Won,
            Status::Lost(_) => Event::Lost,
            Status::Playing if self.ends_when_doomed && outlook.to_win.is_none() => Event::Lost,
            Status::Playing if *steps >= self.max_steps => Event::Truncated,
            Status::Playing => Event::Step,
        };
        Ok(())
    }

    fn action(&self, action: i64) -> PyResult<usize> {
        let last = self.actions - 1;
        let known = usize::try_from(action)
            .ok()
            .filter(|&action| action <= last);
        known.ok_or_else(|| bad_input(format!("an action is from 0 to {last}, not {action}")))
    }

    fn episode(&self, index: usize) -> PyResult<&Episode> {
        self.episodes
            .get(index)
            .ok_or_else(|| bad_input("reset the environment first"))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let size = 2 * self.layout.len();
        PyByteArray::new_with(py, size * self.episodes.len(), |bytes| {
            bytes
                .chunks_mut(size)
                .zip(&self.episodes)
                .for_each(|(to, from)| to.copy_from_slice(from.observation.bytes()));
            Ok(())
        })
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let labels: Vec<_> = self
            .episodes
            .iter()
            .flat_map(|it| <[_; 4]>::from(it.labels()))
            .map(i32::to_ne_bytes)
            .collect();
        Ok([
            self.observations(py)?,
            PyByteArray::new(py, labels.as_flattened()),
        ])
    }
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
        let mut new = Self {
            source,
            layout: Layout::default(),
            actions: 0,
            high: i16::MAX as u32,
            max_steps: 0,
            ends_when_doomed,
            cache: Default::default(),
            episodes: Vec::new(),
        };
        let (mut most_letters, samples) = match &new.source {
            Source::Levels(levels) if levels.is_empty() => {
                return Err(bad_input(
                    "the list of levels is empty, or is an iterator that was used up",
                ));
            }
            Source::Levels(levels) => (0, levels.iter().map(|it| it.level.clone()).collect()),
            Source::Order(Order { order, .. }) => {
                let keys = talchul::generate(order).map_err(bad_input)?.key_count();
                let sample = DEFAULT_BUDGET.run(py, |_, check| generate(order, 0, check))??;
                (keys, vec![Arc::new(sample)])
            }
        };
        let (mut rows, mut cols) = (0, 0);
        for level in &samples {
            (rows, cols, most_letters) = (
                rows.max(level.rows()),
                cols.max(level.cols()),
                most_letters.max(self::letters(level).len()),
            );
            new.actions = Move::all_in(level.settings())
                .iter()
                .fold(new.actions, |most, &step| most.max(step as usize + 1));
        }
        let ((rows, cols), letters) = (
            shape.unwrap_or((rows, cols)),
            letters.unwrap_or(most_letters),
        );
        if rows.saturating_mul(cols) > 1 << 20 || letters > 26 {
            return Err(bad_input(
                "an observation has at most 2^20 cells and 26 letters",
            ));
        }
        (new.layout, new.max_steps) = (
            Layout {
                rows,
                cols,
                letters,
            },
            max_steps.unwrap_or(4 * rows * cols),
        );
        samples.iter().try_for_each(|level| new.check_fit(level))?;
        Ok(new)
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.layout.rows, self.layout.cols)
    }

    #[getter]
    fn planes(&self) -> Vec<String> {
        self.layout.plane_names()
    }

    #[getter]
    fn moves(&self) -> Vec<&'static str> {
        names(Move::ALL.into_iter().take(self.actions))
    }

    /// Begins the games that have `seeds`, which the first time must be all of them. Returns the
    /// observations and the labels of all. After an error, every game is as it was.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Seeds,
        level: Option<Level>,
    ) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let begun: PyResult<Vec<_>> = DEFAULT_BUDGET.run(py, |solver, check| {
            seeds
                .values()
                .map(|&seed| self.begin(level.as_ref(), seed, solver, check))
                .collect()
        })?;
        for (index, episode) in seeds.into_keys().zip(begun?) {
            match self.episodes.get_mut(index) {
                Some(old) => *old = episode,
                None => self.episodes.push(episode),
            }
        }
        self.all(py)
    }

    /// Steps the only game.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Bound<'py, PyByteArray>, Labels)> {
        let action = self.episode(0).and_then(|_| self.action(action))?;
        DEFAULT_BUDGET.run(py, |solver, check| self.advance(0, action, solver, check))??;
        Ok((self.observations(py)?, self.episodes[0].labels()))
    }

    /// Begins the games that have `seeds`, and steps each other one by its `i64` among `actions`.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
        seeds: Seeds,
    ) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        self.episode(0)?;
        let actions = actions.as_chunks().0;
        let games = self.episodes.len();
        if actions.len() != games {
            return Err(bad_input(format!(
                "there are {games} games, but {} actions",
                actions.len()
            )));
        }
        // All the actions are checked before any game changes.
        let mut steps = Vec::with_capacity(games);
        let mut beginning = seeds.keys().peekable();
        for (index, &bytes) in actions.iter().enumerate() {
            if beginning.next_if_eq(&&index).is_none() {
                steps.push((index, self.action(i64::from_ne_bytes(bytes))?));
            }
        }
        DEFAULT_BUDGET.run(py, |solver, check| -> PyResult<()> {
            for (index, seed) in seeds {
                self.episodes[index] = self.begin(None, seed, solver, check)?;
            }
            for (index, action) in steps {
                self.advance(index, action, solver, check)?;
            }
            Ok(())
        })??;
        self.all(py)
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn level(&self, index: usize) -> PyResult<Level> {
        Ok(Level::of(self.episode(index)?.game.level().clone(), None))
    }

    fn text(&self, index: usize) -> PyResult<String> {
        Ok(self.episode(index)?.game.to_string())
    }

    /// The height, the width and the pixels, at `cell` pixels to a cell's side.
    fn image(&self, index: usize, cell: u8) -> PyResult<(usize, usize, Vec<u8>)> {
        let Image { width, height, rgb } =
            Image::of(&self.episode(index)?.game, cell).map_err(|it| DEFAULT_BUDGET.gave_up(it))?;
        Ok((height, width, rgb))
    }
}
