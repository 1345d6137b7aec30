//! The file of a grid problem as it is written, and its conversion into a [`GridProblem`].

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::layout::{COUNT_WORD, PLACE_WORDS, SIZE_WORDS};
use super::{
    GridDefinition, GridInput, GridOutput, GridProblem, GridPromises, Interval, Parameter,
    ParameterKind, Values,
};
use crate::grid::Question;
use crate::grid::questions::QUESTIONS;
use crate::level::text::choice::suggest;
use crate::level::text::cited;
use crate::problem::consistency::{Conflict, refuse, require};
use crate::problem::file::check_symbol;
use crate::problem::{BilingualText, Bounds, Function, ProblemInfo, StatedLimits};

/// The most symbols that a problem may have.
const MOST_SYMBOLS: usize = 100;

/// A problem file that has the table `[grid]`. [`GridDefinition`] describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::problem) struct GridFile {
    /// The version has already been checked. It is listed only so that serde does not refuse it.
    #[serde(rename = "format")]
    _format: u64,
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    titles: Vec<String>,
    #[serde(default)]
    summary: BilingualText,
    example: Option<String>,
    #[serde(default)]
    tests: Vec<String>,
    grid: GridTable,
    #[serde(default)]
    statement: GridStatement,
    #[serde(default)]
    input: GridInput,
    function: Option<Function>,
    #[serde(default)]
    promises: GridPromises,
    #[serde(default)]
    output: GridOutput,
    limits: Option<StatedLimits>,
}

/// The table `[grid]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct GridTable {
    symbols: Option<Vec<String>>,
    numbers: Option<Interval>,
    /// The bounds on the number of cells, for some of the symbols or numbers.
    counts: BTreeMap<String, Bounds>,
    question: Option<String>,
}

/// The table `[statement]`: what only the author of a problem can say about it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct GridStatement {
    /// The rules, and what is asked.
    pub task: BilingualText,
    /// What the symbols or numbers mean.
    pub symbols: BilingualText,
    /// What to print or return.
    pub output: BilingualText,
    /// What the colours and numbers in the picture of a solved grid mean.
    pub picture: BilingualText,
}

impl GridFile {
    /// Converts the file into a problem, and checks that its fields agree with each other. `source`
    /// is the text of the file.
    pub(in crate::problem) fn into_problem(
        self,
        source: &str,
        path: Option<String>,
    ) -> Result<GridProblem, Conflict> {
        let values = self.grid.values()?;
        let has_numbers = matches!(values, Values::Numbers(_));
        let input = self
            .input
            .with_defaults(self.function.is_some(), has_numbers);
        let promises = self.promises.with_all_parameters();
        let function = self.function.map(|function| {
            let header_lengths = input.header().map(|words| words.len());
            function.with_argument_types(input.cells().rows(), header_lengths)
        });

        let problem = GridProblem(Arc::new(GridDefinition {
            info: ProblemInfo {
                name: self.name,
                aliases: self.aliases,
                titles: self.titles,
                summary: self.summary,
                example: self.example.map(|example| example.replace("\r\n", "\n")),
                function,
                limits: self.limits,
                source: source.into(),
                path,
            },
            counts: self.grid.counts(&values)?,
            question: self.grid.question()?,
            parameters: parameters_of(&input, &promises)?,
            values,
            statement: self.statement,
            tests: self.tests,
            input,
            promises,
            output: self.output,
        }));
        problem.check_consistency()?;
        Ok(problem)
    }
}

impl GridTable {
    fn values(&self) -> Result<Values, Conflict> {
        let symbols = match (&self.symbols, self.numbers) {
            (None, Some(interval)) => return Ok(Values::Numbers(interval)),
            (Some(symbols), None) => symbols,
            (None, None) => refuse!(
                "grid",
                r#"the file does not say what a cell holds; add symbols = ["0", "1"] or numbers = [0, 9] under [grid]"#
            ),
            (Some(_), Some(_)) => refuse!(
                "grid.numbers",
                "a cell holds either `symbols` or `numbers`; remove one of them"
            ),
        };

        require!(
            (1..=MOST_SYMBOLS).contains(&symbols.len()),
            "grid.symbols",
            "a grid has 1 to {MOST_SYMBOLS} symbols; list those, or write a range as in numbers = [0, 1000]"
        );
        for (index, symbol) in symbols.iter().enumerate() {
            check_symbol("grid.symbols", symbol)?;
            require!(
                !symbols[..index].contains(symbol),
                "grid.symbols",
                "`{symbol}` stands twice; remove one"
            );
        }
        Ok(Values::of_symbols(symbols.clone()))
    }

    fn counts(&self, values: &Values) -> Result<Vec<(i32, Bounds)>, Conflict> {
        let mut counts = Vec::new();
        for (symbol, &bounds) in &self.counts {
            let value = values.parse(symbol);
            let Some(value) = value.filter(|&value| values.text_of(value) == *symbol) else {
                refuse!(
                    "grid.counts",
                    "no cell can hold {}; a cell holds {values}",
                    cited(symbol)
                );
            };
            counts.push((value, bounds));
        }
        Ok(counts)
    }

    fn question(&self) -> Result<Option<&'static Question>, Conflict> {
        let Some(name) = &self.question else {
            return Ok(None);
        };
        let Some(question) = Question::named(name) else {
            let known: Vec<&str> = QUESTIONS.iter().map(|question| question.name).collect();
            refuse!(
                "grid.question",
                "talchul has no question {}; {}",
                cited(name),
                suggest(name, &known)
            );
        };
        Ok(Some(question))
    }
}

/// The parameters of the header, in its order. Fails if the header has a word without a meaning.
fn parameters_of(input: &GridInput, promises: &GridPromises) -> Result<Vec<Parameter>, Conflict> {
    let mut parameters = Vec::new();
    for word in input.words() {
        if SIZE_WORDS.contains(&word) || (word == COUNT_WORD && input.cells().is_listed()) {
            continue;
        }

        let kind = if PLACE_WORDS.iter().any(|&(row, _)| row == word) {
            ParameterKind::Row
        } else if PLACE_WORDS.iter().any(|&(_, col)| col == word) {
            ParameterKind::Column
        } else if let Some(&bounds) = promises.parameters.get(word) {
            ParameterKind::Number(bounds)
        } else {
            refuse!(
                "input.header",
                "the header has {}, which is not a size and has no bounds; for a size, write `rows`, `cols`, `side` or `floors`, and for a parameter, add parameters = {{ {word} = [1, 10] }} under [promises]",
                cited(word)
            );
        };
        parameters.push(Parameter {
            name: word.into(),
            kind,
        });
    }
    Ok(parameters)
}
