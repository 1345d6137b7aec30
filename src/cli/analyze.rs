//! `talchul analyze`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Exit;
use super::budget::Budget;
use super::input::{Feed, LevelFlags, Loaded};
use super::stream::{self, Worker};
use crate::cli::host::units::moves_range;
use crate::report::analysis::{Check, Report};
use crate::{Analysis, Solver};

/// Find a level's dead ends, its slack, and the parts that do not matter
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul analyze level.toml
  talchul analyze levels/*.toml --moves 30..40 --unique --deny dead-ends,unused")]
pub(super) struct Analyze {
    /// Levels in TOML, JSON or JSON Lines, or bare maps [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// List every position, with its fewest moves to a win
    #[arg(long)]
    positions: bool,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Checks (exit code 1 if a level breaks one)")]
struct Checks {
    /// The fewest moves must be this number, or in a range such as 30..40 with both ends
    #[arg(long, value_name = "RANGE", value_parser = moves_range)]
    moves: Option<RangeInclusive<usize>>,
    /// There must be just one shortest route
    #[arg(long)]
    unique: bool,
    /// What a level must not have, with commas between
    #[arg(long, value_name = "FAULTS", value_delimiter = ',', ignore_case = true)]
    deny: Vec<Denied>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Denied {
    /// A position that is not yet lost but can no longer be won
    DeadEnds,
    /// A key or a mechanic that does not matter
    Unused,
}

impl Checks {
    fn all(&self) -> impl Iterator<Item = Check> {
        let checks = [
            self.moves.clone().map(Check::Moves),
            self.unique.then_some(Check::Unique),
            self.deny.contains(&Denied::DeadEnds).then_some(Check::NoDeadEnds),
            self.deny.contains(&Denied::Unused).then_some(Check::NothingUnused),
        ];
        checks.into_iter().flatten()
    }
}

impl Analyze {
    pub(super) fn run(self) -> Exit {
        let feed = Feed::new(self.reading.within(self.budget), &self.files);
        stream::run(feed, self.budget, &Solver::new, !self.json, |loaded, worker| {
            self.answer(loaded, worker);
        })
    }

    fn answer(&self, loaded: &Loaded, worker: &mut Worker<'_>) {
        let Some(level) = worker.level_or_report(loaded, self.json) else { return };
        let analysis =
            worker.search(|solver, watch| solver.analyze_watched(level, watch), Analysis::shortage);
        let broken: Vec<_> = self.checks.all().filter(|it| it.is_broken_by(&analysis)).collect();
        if analysis.shortage().is_some() {
            worker.out.raise_exit(Exit::GaveUp);
        } else if !broken.is_empty() || analysis.outcome().route().is_none() {
            worker.out.raise_exit(Exit::Bad);
        }
        let report = Report {
            level,
            analysis: &analysis,
            broken: &broken,
            lists_positions: self.positions,
            problem: self.reading.problem,
            cause: &|shortage| self.budget.cause(shortage),
        };
        if self.json {
            worker.say_long_json(loaded, report);
        } else {
            worker.heading(loaded, self.files.len() > 1);
            worker.say(report);
        }
    }
}
