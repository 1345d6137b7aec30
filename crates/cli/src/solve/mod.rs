//! The command `talchul solve`, which finds a shortest route for each level of its input.
//!
//! The answer is a report for people, or a line of JSON. With `--as`, the report is replaced by the
//! exact output that the problem's online judge expects.

mod grid;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use talchul_core::analyze::Probe;
use talchul_core::level::Level;
use talchul_core::problem::Problem;
use talchul_core::solve::{Engine, Outcome, Solver};
use talchul_report::solution::{self, Solution};

use crate::budget::BudgetFlags;
use crate::exit::Exit;
use crate::host::print;
use crate::input::{Feed, LevelFlags, LoadedLevel};
use crate::stream::{self, Worker};

/// Find the fewest moves that win, and a route
#[derive(Debug, Args)]
#[command(after_help = r"Examples:
  talchul solve level.toml
  talchul solve --as 13460 input.txt
  talchul generate --count 1000 --json | talchul solve --json")]
pub(crate) struct Solve {
    /// Levels in TOML, JSON or JSON Lines, bare maps, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// The fastest engine for each level, or the plain search
    #[arg(long, value_enum, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum EngineChoice {
    Auto,
    Reference,
}

impl EngineChoice {
    fn new_solver(self) -> Solver {
        match self {
            Self::Auto => Solver::new(),
            Self::Reference => Solver::new().with_reference_engine(),
        }
    }

    /// Returns the engine that the solver from [`Self::new_solver`] uses for `level`.
    fn engine_for(self, level: &Level) -> Engine {
        match self {
            Self::Auto => Engine::choose(level),
            Self::Reference => Engine::Reference,
        }
    }
}

impl Solve {
    pub(crate) fn run(self) -> Result<Exit> {
        if let Some(problem) = self.reading.grid_problem() {
            return self.answer_grids(problem);
        }
        let feed = Feed::new(self.reading.within(self.budget), &self.files);
        let new_solver = || self.engine.new_solver();
        let is_styled = !self.json && self.reading.problem.is_none();
        let answer = |loaded: &LoadedLevel, worker: &mut Worker<'_>| self.answer(loaded, worker);
        Ok(stream::run(
            feed,
            self.budget,
            &new_solver,
            is_styled,
            answer,
        ))
    }

    /// Solves one level, and writes the answer in the form that the flags ask for.
    fn answer(&self, loaded: &LoadedLevel, worker: &mut Worker<'_>) {
        let Some(level) = worker.level_or_report_error(loaded, self.json) else {
            return;
        };
        let outcome = worker.solve(level);
        worker.out.raise_exit(self.exit_for(&outcome));

        let judge_output = match self.reading.escape() {
            Some(problem) => self.judge_output(problem, loaded, level, &outcome, worker),
            None => None,
        };

        let cause = |shortage| self.budget.cause(shortage);
        if self.json {
            let solution = Solution::new(&outcome, self.engine.engine_for(level), &cause);
            worker.say_json(loaded, solution.with_answer(judge_output.as_deref()));
        } else if self.reading.problem.is_some() {
            if let Outcome::GaveUp(why) = outcome {
                let message = format!("{}: {}", loaded.label(), self.budget.explain(why));
                worker.out.say_on_stderr(message);
            }
            worker.say(judge_output.unwrap_or_default());
        } else {
            worker.heading(loaded);
            print::report_to(worker, solution::document(level, &outcome, &cause));
        }
    }

    fn exit_for(&self, outcome: &Outcome) -> Exit {
        match outcome {
            Outcome::GaveUp(_) => Exit::GaveUp,
            // For a problem's input, "there is no route" is an ordinary answer.
            Outcome::Unsolvable if self.reading.problem.is_none() => Exit::Bad,
            Outcome::Solved(_) | Outcome::Unsolvable => Exit::Good,
        }
    }

    /// Returns the output that the online judge of `problem` expects, or `None` if a search gave
    /// up.
    ///
    /// Some problems ask for something other than the fewest moves, which takes a further search.
    fn judge_output(
        &self,
        problem: &Problem,
        loaded: &LoadedLevel,
        level: &Level,
        outcome: &Outcome,
        worker: &mut Worker<'_>,
    ) -> Option<String> {
        if matches!(outcome, Outcome::GaveUp(_)) {
            return None;
        }

        let route = outcome.route();
        let score = worker.search(
            |solver, watch| problem.score(level, route, &mut Probe::new(solver, watch)),
            |score| score.err(),
        );
        match score {
            Ok(score) => Some(problem.output.line(loaded.case.unwrap_or(1), score, route)),
            Err(shortage) => {
                let error = self.budget.gave_up_on(&loaded.label(), shortage);
                worker.out.fail(&error);
                None
            }
        }
    }
}
