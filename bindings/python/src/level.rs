//! `talchul.Level`

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use talchul::{CustomLegend, Note};
use talchul_core::load::Reading;
use talchul_render::{Animation, Picture};
use talchul_report::{Lang, Wording};

use crate::arguments::{InputError, bad_input, bad_text, bad_word, count, named};

/// A valid level: a map, and the rules that it is played by. It never changes.
///
/// `source` is a level's text in any format, a list of rows, or another level. A row is a string, or
/// a list of cells. The keywords override what it says. `legend` turns your own symbols into talchul's.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) level: Arc<talchul::Level>,
    /// The problem that it is an input of.
    pub(crate) problem: Option<talchul::Problem>,
}

/// A pickle: a level's JSON, and the text of its problem's file. Pickles of release 0.1 may have
/// the problem's input in place of the JSON, and then the level's own fields.
type State = (String, Option<String>, Option<String>);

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

    /// Whether its rows and the keywords make this level again. They do not make a flood, a
    /// decided board, or a hero or a block that the map does not show.
    fn is_told_by_keywords(&self) -> bool {
        let cells: Vec<_> = self.level.cells().collect();
        let settings = self.level.settings();
        let plain = talchul::Level::from_cells(self.level.cols(), &cells, settings);
        settings.goal != talchul::Goal::Flood
            && plain.is_ok_and(|plain| plain.blocks().eq(self.level.blocks()))
    }

    pub(crate) fn words(&self, lang: Lang) -> Wording<'_> {
        Wording {
            lang,
            problem: self.problem.as_ref(),
        }
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (source, *, motion=None, goal=None, limit=None, climbs=None, jumps=None, title=None, legend=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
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
            legend: legend.map(custom_legend).transpose()?,
            motion: named(motion)?,
            goal: named(goal)?,
            limit: count("limit", limit, 1)?,
            climbs: count("climbs", climbs, 0)?,
            jumps: count("jumps", jumps, 0)?,
        };
        let py = source.py();
        let levels = if let Ok(text) = source.cast::<PyString>() {
            read(py, text.to_str()?, &reading)?
        } else if let Some(json) = json_of(source)? {
            read(py, &json, &reading)?
        } else {
            let lines = lines_of(source, legend.is_some())?;
            let (level, notes) = py.detach(|| reading.rows(&lines)).map_err(bad_text)?;
            warn(py, &notes)?;
            vec![level]
        };
        let [level] = <[_; 1]>::try_from(levels).map_err(|all: Vec<_>| {
            bad_input(format!(
                "the text holds {} levels; talchul.load reads them all from a file",
                all.len()
            ))
        })?;
        Ok(Self::of(
            title.into_iter().fold(level, talchul::Level::with_title),
            None,
        ))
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
        py.import("json")?
            .call_method1("loads", (self.level.meta().unwrap_or("{}"),))
    }

    /// The same for levels that differ only by their symmetries, in every release.
    #[getter]
    fn id(&self) -> String {
        self.level.id()
    }

    /// The text of a level file.
    fn to_toml(&self) -> String {
        self.level.to_toml()
    }

    /// One line of JSON Lines, without its end.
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
        let is_large = self.rows() * self.cols() > 1024;
        if !is_large && !self.is_told_by_keywords() {
            return Ok(format!(
                "Level({})",
                PyString::new(py, &self.to_json()).repr()?
            ));
        }
        let (settings, usual) = (self.level.settings(), talchul::Settings::default());
        let title = self
            .title()
            .map(|title| PyString::new(py, title).repr())
            .transpose()?;
        let map = match (self.rows(), self.cols()) {
            (rows, cols) if is_large => format!("<{rows} x {cols}>"),
            _ => format!("['{}']", self.map().join("', '")),
        };
        let arguments = [
            Some(map),
            (settings.motion != usual.motion).then(|| format!("motion='{}'", settings.motion)),
            (settings.goal != usual.goal).then(|| format!("goal='{}'", settings.goal)),
            settings.limit.map(|limit| format!("limit={limit}")),
            (settings.climbs > 0).then(|| format!("climbs={}", settings.climbs)),
            (settings.jumps > 0).then(|| format!("jumps={}", settings.jumps)),
            title.map(|title| format!("title={title}")),
        ];
        Ok(format!(
            "Level({})",
            arguments
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", ")
        ))
    }

    /// For notebooks. An SVG's ids would clash with those of the next.
    fn _repr_png_(&self) -> Option<Vec<u8>> {
        let draw = || {
            Picture::Png
                .draw(Animation::without_route(&self.level).in_words(self.words(Lang::En)))
                .ok()
        };
        Picture::Png.holds(&self.level, 0).then(draw)?
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let source = this
            .get()
            .problem
            .as_ref()
            .map(|problem| problem.source().to_owned());
        let state = (this.get().to_json(), source, None);
        Ok((this.get_type().getattr("_restore")?, state))
    }

    #[staticmethod]
    fn _restore(text: &str, problem: Option<&str>, meta: Option<String>) -> PyResult<Self> {
        let problem = problem
            .map(talchul::Problem::from_toml)
            .transpose()
            .map_err(bad_text)?;
        let is_json = text.starts_with('{');
        let level = match &problem {
            Some(problem) if !is_json => problem.read(text).map(|mut levels| levels.remove(0)),
            _ => text.parse(),
        };
        let level = meta
            .into_iter()
            .fold(level.map_err(bad_text)?, talchul::Level::with_meta);
        Ok(Self::of(level, problem))
    }
}

/// The JSON of a level, or of a dict of a level's fields.
fn json_of(source: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if let Ok(level) = source.cast::<Level>() {
        return Ok(Some(level.get().to_json()));
    }
    if source.is_instance_of::<PyDict>() {
        return source
            .py()
            .import("json")?
            .call_method1("dumps", (source,))?
            .extract();
    }
    Ok(None)
}

/// A list of rows as the lines of a map.
fn lines_of(source: &Bound<'_, PyAny>, has_legend: bool) -> PyResult<String> {
    let rows = source
        .try_iter()
        .ok()
        .filter(|_| !source.is_instance_of::<PyBytes>())
        .ok_or_else(|| {
            PyTypeError::new_err(
                "a level is made from a str or a list of rows; talchul.load reads a file",
            )
        })?;
    let mut lines = Vec::new();
    for row in rows {
        let row = row?;
        lines.push(if let Ok(text) = row.extract::<String>() {
            text.trim_end_matches(['\r', '\n']).to_owned()
        } else {
            let cells = row.try_iter()?.map(|cell| symbol_of(&cell?, has_legend));
            cells
                .collect::<PyResult<Vec<_>>>()?
                .join(if has_legend { "\t" } else { "" })
        });
    }
    Ok(lines.join("\n"))
}

fn symbol_of(cell: &Bound<'_, PyAny>, has_legend: bool) -> PyResult<String> {
    match cell.extract::<f64>() {
        Ok(_) if !has_legend => Err(bad_input(
            "the cells are numbers; say what each is, as in legend={0: '.', 1: '#', 2: '@', 3: '>'}",
        )),
        // This spells 3.0 as 3, which is how NumPy's floats meet a legend of integers.
        Ok(number) => Ok(number.to_string()),
        Err(_) => Ok(cell.str()?.to_string()),
    }
}

fn custom_legend(legend: &Bound<'_, PyAny>) -> PyResult<CustomLegend> {
    let pairs = match legend.cast::<PyDict>() {
        Ok(table) => {
            let pair =
                |(own, ours): (Bound<'_, PyAny>, _)| format!("{}={ours}", own.to_string().trim());
            table.iter().map(pair).collect::<Vec<_>>().join(" ")
        }
        Err(_) => legend.extract()?,
    };
    pairs.parse().map_err(bad_word)
}

fn read(py: Python<'_>, text: &str, reading: &Reading) -> PyResult<Vec<talchul::Level>> {
    let (levels, notes) = py.detach(|| reading.levels(text)).map_err(bad_text)?;
    warn(py, &notes).map(|()| levels)
}

/// Tells of what was skipped.
pub(crate) fn warn(py: Python<'_>, notes: &[Note]) -> PyResult<()> {
    notes.iter().try_for_each(|note| {
        py.import("warnings")?
            .call_method1("warn", (note.to_string(), py.get_type::<PyUserWarning>()))
            .map(drop)
    })
}

/// The levels of a file or a folder.
#[pyfunction]
pub(crate) fn read_levels(
    py: Python<'_>,
    path: std::path::PathBuf,
    legend: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<Level>> {
    let (reading, mut all) = (
        Reading {
            legend: legend.map(custom_legend).transpose()?,
            ..Reading::default()
        },
        Vec::new(),
    );
    let texts = py.detach(|| talchul_cli::level_texts(&path));
    for (file, text) in texts.map_err(|error| bad_input(format!("{error:#}")))? {
        let (levels, notes) = py.detach(|| reading.levels(&text)).map_err(|error| {
            InputError::new_err((
                format!("{}: {error}", file.display()),
                error.line(),
                error.column(),
            ))
        })?;
        warn(py, &notes)?;
        all.extend(levels.into_iter().map(|level| Level::of(level, None)));
    }
    Ok(all)
}
