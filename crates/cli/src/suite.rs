//! The command `talchul suite`, which writes the judge's fixed tests to a folder.
//!
//! It makes the tests, solves them all, and only then writes an input file and an answer file for
//! each. If any of those files may not be written, for example because it exists, none is written.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use talchul_core::problem::AnyProblem;
use talchul_judge::{Suite, Test};
use talchul_report::text::safe;

use crate::exit::Exit;
use crate::host::files::{self, Existing};
use crate::host::progress::ProgressLine;
use crate::host::{interrupt, print};
use crate::input::ProblemParser;
use crate::reference::ReferenceFlag;
use crate::suite_cache;

/// Write the judge's fixed tests for a problem to a folder
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  talchul suite 13460 -o tests")]
pub(crate) struct SuiteCommand {
    /// The problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    problem: &'static AnyProblem,
    /// The folder for NAME.in and NAME.out
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Name the answers NAME.ans, as Kattis does
    #[arg(long)]
    ans: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Print a line of JSON for each test
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceFlag,
}

/// A solved test, and the two files to write it to.
struct TestFiles {
    name: String,
    test: Test,
    input_path: PathBuf,
    answer_path: PathBuf,
}

impl SuiteCommand {
    pub(crate) fn run(self) -> Result<Exit> {
        // This fails for a problem that cannot be judged.
        talchul_judge::usual_limits(self.problem, None, None)?;
        let suite = match self.reference.suite(self.problem, None)? {
            Some(suite) => suite,
            None => suite_cache::get_or_make(self.problem, || make_suite(self.problem))?,
        };

        // Ctrl-C must wait until the line of progress is erased, and must leave no file half
        // written.
        let _cleanup = interrupt::defer();
        let tests = self.solve(&suite)?;
        self.write(&tests)?;

        print::styled(self.summary(&tests))?;
        Ok(Exit::Good)
    }

    /// Solves every test of `suite`, and chooses the names of its files.
    fn solve(&self, suite: &Suite) -> Result<Vec<TestFiles>> {
        let answer_extension = if self.ans { "ans" } else { "out" };
        let mut progress = ProgressLine::start();

        let mut tests = Vec::new();
        for solved in suite.solved()? {
            let (name, test) = solved?;
            tests.push(TestFiles {
                input_path: self.output.join(format!("{name}.in")),
                answer_path: self.output.join(format!("{name}.{answer_extension}")),
                name,
                test,
            });
            progress.update(|| format!("solving the tests; {} done", tests.len()));
            interrupt::check()?;
        }
        Ok(tests)
    }

    /// Writes all the files, after checking that each of them may be written.
    fn write(&self, tests: &[TestFiles]) -> Result<()> {
        let existing = Existing::from_force_flag(self.force);
        files::create_folder(&self.output)?;
        for entry in tests {
            files::check_writable(&entry.input_path, existing)?;
            files::check_writable(&entry.answer_path, existing)?;
        }

        for entry in tests {
            interrupt::check()?;
            files::write(&entry.input_path, entry.test.input(), existing)?;
            files::write(&entry.answer_path, entry.test.expected(), existing)?;
        }
        Ok(())
    }

    /// Says what was written: in one sentence, or in a line of JSON for each test.
    fn summary(&self, tests: &[TestFiles]) -> String {
        if self.json {
            return tests.iter().map(TestFiles::json_line).collect();
        }
        let count = tests.len();
        let folder = self.output.to_string_lossy();
        let folder = safe(&folder);
        format!("Wrote {count} tests of {} to {folder}\n", self.problem)
    }
}

impl TestFiles {
    fn json_line(&self) -> String {
        let object = serde_json::json!({
            "name": self.name,
            "input": self.input_path.to_string_lossy(),
            "answer": self.answer_path.to_string_lossy(),
        });
        format!("{object}\n")
    }
}

/// Makes the tests while showing a line of progress. Ctrl-C stops it.
fn make_suite(problem: &'static AnyProblem) -> Result<Suite> {
    let _cleanup = interrupt::defer();
    let mut progress = ProgressLine::start();
    let suite = Suite::watched(problem, |boards| {
        progress.update(|| format!("making the tests; {boards} boards tried"));
        if interrupt::requested() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    interrupt::check()?;
    Ok(suite?)
}
