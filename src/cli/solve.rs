//! `talchul solve`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Exit;
use super::budget::Budget;
use super::input::{Feed, LevelFlags, Loaded};
use super::json::{About, Solution};
use super::stream::{self, Desk, Output};
use crate::level::text::counted;
use crate::report::Diagram;
use crate::report::style::{BAD, CAUTION, GOOD};
use crate::solve::Engine;
use crate::{Level, Outcome, Problem, Solver};

/// Find the fewest moves that win, and a route
#[derive(Debug, Args)]
#[command(after_help = r"Examples:
  talchul solve level.toml
  talchul solve --as 13460 input.txt
  talchul generate --count 1000 --json | talchul solve --json")]
pub(super) struct Solve {
    /// Levels in TOML, JSON or JSON Lines, or bare maps [default: standard input]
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
        stream::run(feed, self.budget, &new_solver, is_styled, |loaded, desk| {
            self.answer(loaded, desk);
        })
    }

    fn answer(&self, loaded: &Loaded, desk: &mut Desk<'_>) {
        let Some(level) = desk.out.level_or_why_not(loaded, self.json) else { return };
        let outcome = desk.solve(level);
        desk.out.earn(match outcome {
            Outcome::GaveUp(_) => Exit::GaveUp,
            Outcome::Unsolvable if self.reading.problem.is_none() => Exit::Bad,
            Outcome::Solved(_) | Outcome::Unsolvable => Exit::Good,
        });
        if self.json {
            let engine = match self.engine {
                EngineChoice::Auto => Engine::choose(level),
                EngineChoice::Reference => Engine::Reference,
            };
            desk.out.say_json(&About::new(loaded, Solution::new(&outcome, engine, self.budget)));
        } else if let Some(problem) = self.reading.problem {
            self.answer_judge(problem, loaded, &outcome, &mut desk.out);
        } else {
            desk.heading(loaded, self.files.len() > 1);
            self.answer_person(level, &outcome, &mut desk.out);
        }
    }

    fn answer_judge(
        &self,
        problem: &Problem,
        loaded: &Loaded,
        outcome: &Outcome,
        out: &mut Output,
    ) {
        match *outcome {
            Outcome::GaveUp(why) => {
                out.complain(format!("{}: {}", loaded.label(), self.budget.explain(why)));
            }
            _ => out.say(problem.answer(outcome.route())),
        }
    }

    fn answer_person(&self, level: &Level, outcome: &Outcome, out: &mut Output) {
        match outcome {
            Outcome::Solved(route) => {
                out.say(format_args!("{GOOD}{}{GOOD:#}: {route}\n", counted(route.len(), "move")));
            }
            Outcome::Unsolvable => {
                let limit = level.settings().limit.map(|limit| counted(limit as usize, "move"));
                let within = limit.map(|limit| format!(" within the limit of {limit}"));
                out.say(format_args!(
                    "{BAD}unsolvable{BAD:#}: no route wins{}\n",
                    within.unwrap_or_default()
                ));
            }
            Outcome::GaveUp(why) => {
                return out
                    .say(format_args!("{CAUTION}{}{CAUTION:#}\n", self.budget.explain(*why)));
            }
        }
        let diagram = Diagram::new(level, outcome.route().map_or(&[], |route| route));
        if diagram.fits() {
            out.say(format_args!("\n{diagram}"));
        }
    }
}
