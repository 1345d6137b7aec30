//! The file of an escape as it is written, and its conversion into a [`Problem`].

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::symbols::SymbolsTable;
use crate::level::{Goal, Motion, Settings};
use crate::problem::consistency::{Conflict, require};
use crate::problem::{
    BilingualText, Definition, Field, Function, Input, Noun, Output, Place, Problem, ProblemInfo,
    Promises, ReturnType, StatedLimits,
};

/// The file of an escape. [`Definition`] describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EscapeFile {
    /// The version has already been checked. It is listed only so that serde does not
    /// refuse it as an unknown field.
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
    symbols: SymbolsTable,
    #[serde(default)]
    words: BTreeMap<Noun, BilingualText>,
    #[serde(default)]
    rules: RulesTable,
    #[serde(default)]
    input: Input,
    function: Option<Function>,
    #[serde(default)]
    promises: Promises,
    #[serde(default)]
    output: Output,
    limits: Option<StatedLimits>,
}

/// The table `[rules]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct RulesTable {
    #[serde(with = "MotionName")]
    motion: Motion,
    #[serde(with = "GoalName")]
    goal: Goal,
    limit: Option<u32>,
    climbs: u16,
    jumps: u16,
    start: Place,
    exit: Place,
    /// Whether a wall may stand on the start or the exit.
    walled_ends: bool,
    /// Whether all keys have one symbol, but each counts as a different key.
    distinct_keys: bool,
}

/// A copy of [`Motion`] for serde. If `Motion` itself implemented `Deserialize`, serde would become
/// a part of the library's API.
#[derive(Deserialize)]
#[serde(remote = "Motion", rename_all = "lowercase")]
enum MotionName {
    Walk,
    King,
    Tilt,
    Knight,
}

/// A copy of [`Goal`] for serde, for the same reason as [`MotionName`].
#[derive(Deserialize)]
#[serde(remote = "Goal", rename_all = "lowercase")]
enum GoalName {
    Exit,
    Edge,
    Keys,
    Stop,
    Flood,
}

impl EscapeFile {
    /// Converts the file into a problem, and checks that its fields agree with each other. `source`
    /// is the text of the file.
    pub(super) fn into_problem(
        self,
        source: &str,
        path: Option<String>,
    ) -> Result<Problem, Conflict> {
        let rules = self.rules;
        let mut legend = self.symbols.into_legend()?;
        legend.has_distinct_keys = rules.distinct_keys;

        let start = resolve_place("start", rules.start, self.input.has(Field::StartRow))?;
        let exit = resolve_place("exit", rules.exit, self.input.has(Field::ExitRow))?;
        let input = self.input.with_defaults(self.function.as_ref());
        let function = self.function.map(|function| Function {
            returns: match self.output.win.as_str() {
                "true" | "false" => ReturnType::Boolean,
                _ => ReturnType::Number,
            },
            ..function.with_argument_types(input.cells(), input.header().map(<[Field]>::len))
        });

        let problem = Problem(Arc::new(Definition {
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
            legend,
            words: self.words,
            settings: Settings {
                motion: rules.motion,
                goal: rules.goal,
                limit: rules.limit,
                climbs: rules.climbs,
                jumps: rules.jumps,
            },
            start,
            exit,
            has_walled_ends: rules.walled_ends,
            input,
            promises: self.promises,
            output: self.output.with_inferred_measure(),
        }));
        problem.check_consistency()?;
        Ok(problem)
    }
}

/// Decides where the start or the exit is. `name` is its field in `[rules]`, and `in_rules` is the
/// value of that field. `is_in_header` says whether each board's header gives the coordinates.
fn resolve_place(name: &str, in_rules: Place, is_in_header: bool) -> Result<Place, Conflict> {
    if !is_in_header {
        return Ok(in_rules);
    }
    // `Marked` is the default, and no file can write it. So it means that the field was left out.
    require!(
        in_rules == Place::Marked,
        "rules.{name}",
        "the header gives the {name} too; leave out one of them"
    );
    Ok(Place::Given)
}
