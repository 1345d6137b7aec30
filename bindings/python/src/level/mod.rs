//! The class `talchul.Level`, and the loading of levels from files.

mod source;

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use talchul::{Goal, Settings};
use talchul_core::load::Reading;
use talchul_render::{Animation, Picture};
use talchul_report::{Lang, Wording};

use self::source::{read_legend, read_text, read_value};
use crate::arguments::{named, optional_integer};
use crate::errors::{InputError, bad_input, bad_text, warn};

/// The `repr` of a level with more cells than this shows its size in place of its rows.
const MAX_CELLS_IN_REPR: usize = 1024;

/// A valid level: a map, and the rules that it is played by. It never changes.
///
/// `source` is a level's text in any format, a list of rows, or another level. A row is a string, or
/// a list of cells. The keywords override the rules in `source`. `legend` turns your own symbols into talchul's.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) level: Arc<talchul::Level>,
    /// The problem from whose input the level was read, if any. It decides the words of reports.
    pub(crate) problem: Option<talchul::Problem>,
}

/// A pickled level: its JSON, the text of its problem's file, and `None`.
///
/// In a pickle of release 0.1, the first value may be the problem's input instead of JSON. The
/// third value then holds the level's own fields.
type Pickle = (String, Option<String>, Option<String>);

// Equality and hashing ignore the problem.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level
    }
}

impl Hash for Level {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.level.hash(state);
    }
}

impl Level {
    pub(crate) fn of(level: talchul::Level, problem: Option<talchul::Problem>) -> Self {
        Self {
            level: level.into(),
            problem,
        }
    }

    /// Returns a copy of the core's level.
    pub(crate) fn to_core(&self) -> talchul::Level {
        talchul::Level::clone(&self.level)
    }

    /// Returns the words in which to describe the level, which are its problem's if it has one.
    pub(crate) fn words(&self, lang: Lang) -> Wording<'_> {
        Wording {
            lang,
            problem: self.problem.as_ref(),
        }
    }

    /// Whether the constructor can make this level from its rows and keywords. It cannot make a
    /// level whose goal is a flood, a problem's board that is decided before the first move, or a
    /// level with a hero or a block that the map does not show.
    fn can_be_made_from_rows(&self) -> bool {
        let settings = self.level.settings();
        if settings.goal == Goal::Flood {
            return false;
        }

        let cells: Vec<_> = self.level.cells().collect();
        let remade = talchul::Level::from_cells(self.level.cols(), &cells, settings);
        remade.is_ok_and(|remade| remade.blocks().eq(self.level.blocks()))
    }

    /// Returns the constructor's keywords whose values are not the defaults, as Python source.
    fn keyword_arguments(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let settings = self.level.settings();
        let defaults = Settings::default();

        let mut keywords = Vec::new();
        if settings.motion != defaults.motion {
            keywords.push(format!("motion='{}'", settings.motion));
        }
        if settings.goal != defaults.goal {
            keywords.push(format!("goal='{}'", settings.goal));
        }
        if let Some(limit) = settings.limit {
            keywords.push(format!("limit={limit}"));
        }
        if settings.climbs > 0 {
            keywords.push(format!("climbs={}", settings.climbs));
        }
        if settings.jumps > 0 {
            keywords.push(format!("jumps={}", settings.jumps));
        }
        if let Some(title) = self.title() {
            keywords.push(format!("title={}", PyString::new(py, title).repr()?));
        }
        Ok(keywords)
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (source, *, motion=None, goal=None, limit=None, climbs=None, jumps=None, title=None, legend=None))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them as keywords")]
    fn new(
        source: &Bound<'_, PyAny>,
        motion: Option<&str>,
        goal: Option<&str>,
        limit: Option<i128>,
        climbs: Option<i128>,
        jumps: Option<i128>,
        title: Option<String>,
        legend: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let reading = Reading {
            legend: legend.map(read_legend).transpose()?,
            motion: named(motion)?,
            goal: named(goal)?,
            limit: optional_integer("limit", limit, 1)?,
            climbs: optional_integer("climbs", climbs, 0)?,
            jumps: optional_integer("jumps", jumps, 0)?,
        };
        let mut levels = match source.cast::<Self>() {
            Ok(other) => read_text(source.py(), &other.get().to_json(), &reading)?,
            Err(_) => read_value(source, &reading)?,
        };
        if levels.len() != 1 {
            return Err(bad_input(format!(
                "the text holds {} levels; talchul.load reads them all from a file",
                levels.len()
            )));
        }

        let mut level = levels.remove(0);
        if let Some(title) = title {
            level = level.with_title(title);
        }
        Ok(Self::of(level, None))
    }

    /// The map's height.
    #[getter]
    fn rows(&self) -> usize {
        self.level.rows()
    }

    /// The map's width.
    #[getter]
    fn cols(&self) -> usize {
        self.level.cols()
    }

    /// The rows, in talchul's symbols.
    #[getter]
    fn map(&self) -> Vec<String> {
        self.level.to_string().lines().map(String::from).collect()
    }

    #[getter]
    fn motion(&self) -> &'static str {
        self.level.settings().motion.name()
    }

    #[getter]
    fn goal(&self) -> &'static str {
        self.level.settings().goal.name()
    }

    /// The most moves allowed.
    #[getter]
    fn limit(&self) -> Option<u32> {
        self.level.settings().limit
    }

    #[getter]
    fn climbs(&self) -> u16 {
        self.level.settings().climbs
    }

    #[getter]
    fn jumps(&self) -> u16 {
        self.level.settings().jumps
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.level.title()
    }

    /// A copy of the level's own fields.
    #[getter]
    fn meta<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = self.level.meta().unwrap_or("{}");
        py.import("json")?.call_method1("loads", (json,))
    }

    /// An identifier that is the same for levels that differ only by a symmetry. It does not change
    /// between releases.
    #[getter]
    fn id(&self) -> String {
        self.level.id()
    }

    /// Returns the text of a level file.
    fn to_toml(&self) -> String {
        self.level.to_toml()
    }

    /// Returns the level as one line of JSON, without a line break.
    fn to_json(&self) -> String {
        self.level.to_json()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.map().join("\n")
    }

    pub(crate) fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let map = if self.rows() * self.cols() > MAX_CELLS_IN_REPR {
            format!("<{} x {}>", self.rows(), self.cols())
        } else if self.can_be_made_from_rows() {
            format!("['{}']", self.map().join("', '"))
        } else {
            let json = PyString::new(py, &self.to_json()).repr()?;
            return Ok(format!("Level({json})"));
        };

        let mut arguments = vec![map];
        arguments.extend(self.keyword_arguments(py)?);
        Ok(format!("Level({})", arguments.join(", ")))
    }

    /// Shows the level in a notebook. It is a PNG, because the ids in several SVGs would clash.
    fn _repr_png_(&self) -> Option<Vec<u8>> {
        if !Picture::Png.holds(&self.level, 0) {
            return None;
        }
        let animation = Animation::without_route(&self.level).in_words(self.words(Lang::En));
        Picture::Png.draw(animation).ok()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickle)> {
        let level = this.get();
        let problem = level.problem.as_ref();
        let problem_file = problem.map(|problem| problem.source().to_owned());

        let restore = this.get_type().getattr("_restore")?;
        Ok((restore, (level.to_json(), problem_file, None)))
    }

    /// Makes a level from the values that `__reduce__` has pickled.
    #[staticmethod]
    fn _restore(text: &str, problem: Option<&str>, meta: Option<String>) -> PyResult<Self> {
        let problem = problem
            .map(talchul::Problem::from_toml)
            .transpose()
            .map_err(bad_text)?;

        let is_json = text.starts_with('{');
        let mut level = match &problem {
            // Release 0.1 pickled a problem's board as that problem's input.
            Some(problem) if !is_json => problem.read(text).map_err(bad_text)?.remove(0),
            _ => text.parse().map_err(bad_text)?,
        };
        if let Some(meta) = meta {
            level = level.with_meta(meta);
        }
        Ok(Self::of(level, problem))
    }
}

/// Reads all the levels of a file or a folder.
#[pyfunction]
pub(crate) fn read_levels(
    py: Python<'_>,
    path: PathBuf,
    legend: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<Level>> {
    let reading = Reading {
        legend: legend.map(read_legend).transpose()?,
        ..Reading::default()
    };
    let texts = py
        .detach(|| talchul_cli::level_texts(&path))
        .map_err(|error| bad_input(format!("{error:#}")))?;

    let mut all_levels = Vec::new();
    for (file, text) in texts {
        let (levels, notes) = py.detach(|| reading.levels(&text)).map_err(|error| {
            let message = format!("{}: {error}", file.display());
            InputError::new_err((message, error.line(), error.column()))
        })?;
        warn(py, &notes)?;
        all_levels.extend(levels.into_iter().map(|level| Level::of(level, None)));
    }
    Ok(all_levels)
}
