//! `talchul solve`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Exit;
use super::budget::Budget;
use super::host::print;
use super::input::{Feed, LevelFlags, Loaded};
use super::stream::{self, Worker};
use talchul_core::analyze::Probe;
use talchul_core::solve::Engine;
use talchul_core::{Level, Outcome, Problem, Solver};
use talchul_report::solution::{self, Solution};

/// Find the fewest moves that win, and a route
#[derive(Debug, Args)]
#[command(after_help = r"Examples:
  talchul solve level.toml
  talchul solve --as 13460 input.txt
  talchul generate --count 1000 --json | talchul solve --json")]
pub(super) struct Solve {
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
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum EngineChoice {
    Auto,
    Reference,
}

impl Solve {
    pub(super) fn run(self) -> Exit {
        let new_solver = || match self.engine {
            EngineChoice::Auto => Solver::new(),
            EngineChoice::Reference => Solver::new().with_reference_engine(),
        };
        let feed = Feed::new(self.reading.within(self.budget), &self.files);
        let is_styled = !self.json && self.reading.problem.is_none();
        stream::run(
            feed,
            self.budget,
            &new_solver,
            is_styled,
            |loaded, worker| {
                self.answer(loaded, worker);
            },
        )
    }

    fn answer(&self, loaded: &Loaded, worker: &mut Worker<'_>) {
        let Some(level) = worker.level_or_report(loaded, self.json) else {
            return;
        };
        let outcome = worker.solve(level);
        worker.out.raise_exit(match outcome {
            Outcome::GaveUp(_) => Exit::GaveUp,
            Outcome::Unsolvable if self.reading.problem.is_none() => Exit::Bad,
            Outcome::Solved(_) | Outcome::Unsolvable => Exit::Good,
        });
        let cause = |shortage| self.budget.cause(shortage);
        let answer = self
            .reading
            .problem
            .and_then(|problem| self.expected(problem, loaded, level, &outcome, worker));
        if self.json {
            let engine = match self.engine {
                EngineChoice::Auto => Engine::choose(level),
                EngineChoice::Reference => Engine::Reference,
            };
            worker.say_json(
                loaded,
                Solution::new(&outcome, engine, &cause).with_answer(answer.as_deref()),
            );
        } else if self.reading.problem.is_some() {
            if let Outcome::GaveUp(why) = outcome {
                worker.out.say_on_stderr(format!(
                    "{}: {}",
                    loaded.label(),
                    self.budget.explain(why)
                ));
            }
            worker.say(answer.unwrap_or_default());
        } else {
            worker.heading(loaded);
            print::report_to(worker, solution::document(level, &outcome, &cause));
        }
    }

    /// What the judge expects, unless a search gave up.
    fn expected(
        &self,
        problem: &Problem,
        loaded: &Loaded,
        level: &Level,
        outcome: &Outcome,
        worker: &mut Worker<'_>,
    ) -> Option<String> {
        if matches!(outcome, Outcome::GaveUp(_)) {
            return None;
        }
        let score = worker.search(
            |solver, watch| problem.score(level, outcome.route(), &mut Probe::new(solver, watch)),
            |score| score.err(),
        );
        let score = score.map_err(|shortage| {
            worker
                .out
                .fail(&self.budget.gave_up_on(&loaded.label(), shortage));
        });
        Some(
            problem
                .output
                .line(loaded.case.unwrap_or(1), score.ok()?, outcome.route()),
        )
    }
}
