//! Problems whose input is a plain grid, and whose answer is not a route.
//!
//! The file of such a problem has a table `[grid]`, and `docs/grid-files.md` describes it. The file
//! describes the input. It may also name a built-in [`Question`], which gives the answers. If it
//! names none, the judge takes the answers from a program that the user supplies.
//!
//! | File | Job |
//! |---|---|
//! | `file`, `consistency` | Read a problem's file, and check that its fields agree. |
//! | `values`, `layout`, `promises`, `output` | The tables of that file. |
//! | `read`, `header`, `rows`, `listed` | From the text of an input to its [`Case`]s. |
//! | `write` | From cases to the text of an input. |
//! | `breach` | Whether a case keeps the promises. |

mod breach;
mod consistency;
mod file;
mod header;
mod layout;
mod listed;
mod output;
mod promises;
mod read;
mod rows;
#[cfg(test)]
mod tests;
mod values;
mod write;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub(super) use file::GridFile;
pub use file::GridStatement;
pub use layout::{GridCells, GridInput, Parameter, ParameterKind, PointOrder};
pub use output::GridOutput;
pub use promises::GridPromises;
pub use values::{Interval, Values};

use super::{Bounds, InputError, ProblemInfo};
use crate::base::budget::{Meter, Shortage};
use crate::grid::{Case, Question};
use crate::level::text::Notes;
use crate::level::{Note, ReadError};
use crate::solve::DEFAULT_MAX_MEMORY;

/// A practice problem about a plain grid, such as counting its regions or printing a table of
/// distances.
///
/// Unlike a [`Problem`](super::Problem), it has no hero, no levels and no routes. It goes straight
/// from the text of an input to the text of its answer. Cloning it is cheap.
///
/// ```
/// use talchul::GridProblem;
///
/// let paintings = GridProblem::named("1926").unwrap();
/// assert_eq!(paintings.answer("2 3\n1 0 1\n1 0 0\n")?, "2\n2\n");
/// # Ok::<(), talchul::GridError>(())
/// ```
#[derive(Clone)]
pub struct GridProblem(Arc<GridDefinition>);

/// The checked contents of the file of a grid problem.
///
/// A [`GridProblem`] dereferences to this type, so the other crates of the workspace can read its
/// fields. They are not part of the API.
#[doc(hidden)]
pub struct GridDefinition {
    info: ProblemInfo,
    /// What a cell can hold.
    #[doc(hidden)]
    pub values: Values,
    /// The values whose number of cells is bounded, with those bounds.
    #[doc(hidden)]
    pub counts: Vec<(i32, Bounds)>,
    /// What the problem asks, unless a reference program must supply the answers.
    #[doc(hidden)]
    pub question: Option<&'static Question>,
    /// The sentences of the statement that do not follow from the other fields.
    #[doc(hidden)]
    pub statement: GridStatement,
    /// Inputs that the judge tries besides those that it makes. Each keeps the promises.
    #[doc(hidden)]
    pub tests: Vec<String>,
    /// The layout of the input.
    #[doc(hidden)]
    pub input: GridInput,
    /// The numbers of the header, apart from the size and the length of a list of cells.
    #[doc(hidden)]
    pub parameters: Vec<Parameter>,
    /// What the statement guarantees about every input.
    #[doc(hidden)]
    pub promises: GridPromises,
    /// The form of the answer.
    #[doc(hidden)]
    pub output: GridOutput,
}

/// The reason why a [`GridProblem`] gave no answer, or refused an input.
///
/// ```
/// use talchul::{GridError, GridProblem};
///
/// let error = GridProblem::named("1926").unwrap().answer("1 2\n1 7\n").unwrap_err();
/// assert!(matches!(error, GridError::Invalid(error) if error.line() == 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The text is not an input of the problem.
    #[error(transparent)]
    Invalid(ReadError),
    /// The work ran out of its budget, or was cancelled.
    #[error(transparent)]
    GaveUp(#[from] Shortage),
    /// The problem's file describes only the input.
    #[error(
        "the problem's file names no `question`, so only a reference program knows its answers"
    )]
    NoQuestion,
}

impl From<InputError> for GridError {
    fn from(error: InputError) -> Self {
        match error {
            InputError::Invalid(error) => Self::Invalid(error),
            InputError::GaveUp(shortage) => Self::GaveUp(shortage),
        }
    }
}

impl GridProblem {
    /// The name that talchul gives the problem, such as `paintings`.
    #[must_use]
    pub fn name(&self) -> &str {
        self.info.name()
    }

    /// The problem's other names. These are its numbers and names on the judges, such as `1926`.
    #[must_use]
    pub fn aliases(&self) -> &[String] {
        self.info.aliases()
    }

    /// The text of the problem's file. To make a variant of the problem, change this text and give
    /// it to [`GridProblem::from_toml`].
    #[must_use]
    pub fn source(&self) -> &str {
        &self.info.source
    }

    /// Reads an input, and returns the whole output that the judge expects.
    ///
    /// The text may be as untidy as pasted text often is. A grid may be larger than the statement
    /// allows, or break its other promises. [`GridProblem::check_strict`] refuses such inputs.
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem, if the work needs more than 2 GiB of memory, or
    /// if the problem's file names no question.
    pub fn answer(&self, input: &str) -> Result<String, GridError> {
        let mut meter = Meter::new(DEFAULT_MAX_MEMORY, None);
        let is_strict = false;
        let (cases, _notes) = self.read_within(input, is_strict, &mut meter)?;
        self.output_within(&cases, &mut meter)
    }

    /// Checks that the judge could give `input`: that its layout is exact, and that it keeps every
    /// promise of the statement.
    ///
    /// ```
    /// let housing = talchul::GridProblem::named("2667").unwrap();
    /// assert!(housing.answer("1\n1\n").is_ok());
    /// assert!(housing.check_strict("1\n1\n").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If the judge could not give this text as an input.
    pub fn check_strict(&self, input: &str) -> Result<(), GridError> {
        let is_strict = true;
        self.read_within(input, is_strict, &mut Meter::new(DEFAULT_MAX_MEMORY, None))?;
        Ok(())
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// Reads the cases of an input. Returns them with a note for each part that was skipped.
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem, or if the budget of `meter` runs out.
    pub fn read_within(
        &self,
        text: &str,
        is_strict: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<Case>, Vec<Note>), InputError> {
        let mut notes = Notes::new();
        match self.read_cases(text, is_strict, meter, &mut notes) {
            Ok(cases) => Ok((cases, Note::all(notes, text))),
            Err(failure) => Err(failure.into_input_error(text)),
        }
    }

    /// Reads an input of the problem's own file. Its layout may be untidy, but it must keep the
    /// promises.
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem, or breaks a promise.
    pub fn read_test(&self, text: &str) -> Result<Vec<Case>, GridError> {
        let is_strict = false;
        let mut meter = Meter::new(DEFAULT_MAX_MEMORY, None);
        let (cases, _notes) = self.read_within(text, is_strict, &mut meter)?;
        self.check_strict(&self.write(&cases))?;
        Ok(cases)
    }

    /// Solves the `cases` of one input, and returns the whole output.
    ///
    /// # Errors
    ///
    /// If the file names no question, or if the budget of `meter` runs out.
    pub fn output_within(
        &self,
        cases: &[Case],
        meter: &mut Meter<'_>,
    ) -> Result<String, GridError> {
        let question = self.question.ok_or(GridError::NoQuestion)?;
        let mut output = String::new();
        for (number, case) in (1..).zip(cases) {
            let solution = question.solve(case, meter)?;
            output += &self.write_answer(number, &solution.answer);
        }
        Ok(output)
    }
}

#[doc(hidden)]
impl Deref for GridProblem {
    type Target = GridDefinition;

    fn deref(&self) -> &GridDefinition {
        &self.0
    }
}

#[doc(hidden)]
impl Deref for GridDefinition {
    type Target = ProblemInfo;

    fn deref(&self) -> &ProblemInfo {
        &self.info
    }
}

impl PartialEq for GridProblem {
    fn eq(&self, other: &Self) -> bool {
        // `info` has the text of the file, from which all the other fields follow.
        self.info == other.info
    }
}

impl Eq for GridProblem {}

impl fmt::Display for GridProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for GridProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GridProblem").field(&self.name()).finish()
    }
}
