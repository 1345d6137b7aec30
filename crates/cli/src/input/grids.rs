//! Loads the inputs of a grid problem, whose cases are not levels.

use std::path::Path;

use anyhow::Result;
use talchul_core::base::budget::Meter;
use talchul_core::grid::Case;
use talchul_core::level::text::Notes;
use talchul_core::problem::{GridProblem, ReadFailure};

use super::{LevelFlags, display_name, reader};
use crate::diagnostics::{self, BadText};

impl LevelFlags {
    /// Reads all the cases of `problem` from a file, or from standard input if `path` is `-`.
    pub(crate) fn load_grids(self, problem: &GridProblem, path: &Path) -> Result<Vec<Case>> {
        let text = reader::read_file(path, self.size_limit())?;
        let source = path.to_string_lossy();
        let name = display_name(&source);

        let budget = self.budget.unwrap_or_default();
        let mut notes = Notes::new();
        let result = {
            let mut watch = budget.watch();
            let mut watcher = |_| watch.check_with(|| "reading".into());
            let mut meter = Meter::new(budget.memory_left_beside(text.len()), Some(&mut watcher));
            problem.read_cases(&text, self.strict, &mut meter, &mut notes)
        };
        diagnostics::print_notes(notes, &text, name, 1);

        result.map_err(|failure| match failure {
            ReadFailure::Fault(fault) => BadText::new(name, fault.locate(&text)).into(),
            ReadFailure::GaveUp { shortage, .. } => budget.gave_up_on(name, shortage),
        })
    }
}
