//! `talchul suite`

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::input::ProblemParser;
use crate::host::files::{self, Existing};
use crate::host::progress::ProgressLine;
use crate::host::{interrupt, print};
use talchul_core::Problem;
use talchul_report::text::safe;

/// Write the judge's fixed tests for a problem to a folder
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  talchul suite 13460 -o tests")]
pub(super) struct Suite {
    /// The problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    problem: &'static Problem,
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
}

impl Suite {
    pub(super) fn run(self) -> anyhow::Result<Exit> {
        talchul_judge::usual_limits(self.problem, None, None)?;
        let problem = self.problem;
        let suite = super::suite_cache::get_or_make(problem, || make(problem))?;
        // Ctrl-C must wait until the line of progress is wiped, and must leave no file half written.
        let _cleanup = interrupt::defer();
        let tests = solve(&suite)?;
        let existing = Existing::forced(self.force);
        let paths = |name: &str| {
            ["in", if self.ans { "ans" } else { "out" }]
                .map(|end| self.output.join(format!("{name}.{end}")))
        };
        files::create_folder(&self.output)?;
        // If any file is in the way, none is written.
        for path in tests.iter().flat_map(|(name, _)| paths(name)) {
            files::check_writable(&path, existing)?;
        }
        let mut lines = Vec::new();
        for (name, test) in &tests {
            interrupt::check()?;
            let [input, answer] = paths(name);
            files::write(&input, &test.input, existing)?;
            files::write(&answer, &test.expected, existing)?;
            let [input, answer] = [input, answer].map(|path| path.display().to_string());
            lines.push(format!(
                "{}\n",
                serde_json::json!({ "name": name, "input": input, "answer": answer })
            ));
        }
        let folder = self.output.display().to_string();
        let summary = format!(
            "Wrote {} tests of {} to {}\n",
            tests.len(),
            self.problem,
            safe(&folder)
        );
        print::styled(if self.json { lines.concat() } else { summary })?;
        Ok(Exit::Good)
    }
}

/// Makes the tests with a line of progress, and stops at Ctrl-C.
fn make(problem: &'static Problem) -> anyhow::Result<talchul_judge::Suite> {
    let _cleanup = interrupt::defer();
    let mut line = ProgressLine::start();
    let suite = talchul_judge::Suite::watched(problem, |boards| {
        line.update(|| format!("making the tests; {boards} boards tried"));
        if interrupt::requested() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    interrupt::check()?;
    Ok(suite?)
}

/// Each test with its name and its answer.
fn solve(suite: &talchul_judge::Suite) -> anyhow::Result<Vec<(String, talchul_judge::Test)>> {
    let mut line = ProgressLine::start();
    let mut tests = Vec::new();
    for test in suite.solved() {
        tests.push(test?);
        line.update(|| format!("solving the tests; {} done", tests.len()));
        interrupt::check()?;
    }
    Ok(tests)
}
