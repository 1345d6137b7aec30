//! The command `talchul analyze`, which reports what a designer wants to know about each level,
//! such as its dead ends.
//!
//! A single level gets a full report. Several levels get one row each in an [`Overview`], unless a
//! flag asks for more than a row can hold.

mod overview;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use talchul_core::analyze::Analysis;
use talchul_core::generate::{Denied, MoveRange};
use talchul_core::solve::{Outcome, Solver};
use talchul_report::analysis::{AnalysisReport, Check};

use crate::budget::BudgetFlags;
use crate::exit::Exit;
use crate::host::print;
use crate::input::{Feed, LevelFlags, LoadedLevel};
use crate::stream::{self, Worker};
use overview::Overview;

/// Find a level's dead ends, its slack, and the parts that do not matter
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul analyze level.toml --danger
  talchul analyze levels --moves 30..40 --unique --deny dead-ends,unused")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Analyze {
    /// Levels in TOML, JSON or JSON Lines, bare maps, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// Report on each of several levels in full, and not as a row of a table
    #[arg(long)]
    details: bool,
    /// Map where a hero is doomed, and with water by when it must have left each cell
    #[arg(long)]
    danger: bool,
    /// List every position, with its fewest moves to a win
    #[arg(long)]
    positions: bool,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

// The flags that set requirements for each level.
#[derive(Debug, Args)]
#[command(next_help_heading = "Checks (exit code 1 if a level breaks one)")]
struct Checks {
    /// The fewest moves must be this number, or in a range such as 30..40 with both ends
    #[arg(long, value_name = "RANGE")]
    moves: Option<MoveRange>,
    /// The player must be able to wait this many turns at the start, such as 3..6, and no more
    #[arg(long, value_name = "RANGE")]
    slack: Option<MoveRange>,
    /// There must be just one shortest route
    #[arg(long)]
    unique: bool,
    /// What a level must not have, with commas between
    #[arg(long, value_name = "FAULTS", value_delimiter = ',', ignore_case = true)]
    deny: Vec<Denied>,
}

impl Checks {
    /// Returns the checks that these flags ask for and that a level fails.
    fn broken_by(&self, analysis: &Analysis) -> Vec<Check> {
        let mut checks = Vec::new();
        if let Some(range) = self.moves {
            checks.push(Check::Moves(range.inclusive()));
        }
        if let Some(range) = self.slack {
            checks.push(Check::Slack(range.inclusive()));
        }
        if self.unique {
            checks.push(Check::Unique);
        }
        if self.deny.contains(&Denied::DeadEnds) {
            checks.push(Check::NoDeadEnds);
        }
        if self.deny.contains(&Denied::Unused) {
            checks.push(Check::NothingUnused);
        }

        checks.retain(|check| check.is_broken_by(analysis));
        checks
    }
}

impl Analyze {
    pub(crate) fn run(self) -> Result<Exit> {
        self.reading.check_has_levels()?;
        let mut feed = Feed::new(self.reading.within(self.budget), &self.files);
        let wants_full_reports = self.json || self.details || self.danger || self.positions;
        let overview = if wants_full_reports {
            None
        } else {
            Overview::if_several(&mut feed)
        };
        if let Some(overview) = &overview {
            overview.print_headings()?;
        }

        let is_styled = !self.json;
        let answer = |loaded: &LoadedLevel, worker: &mut Worker<'_>| {
            self.answer(loaded, overview.as_ref(), worker);
        };
        let exit = stream::run(feed, self.budget, &Solver::new, is_styled, answer);

        if let Some(overview) = &overview {
            overview.print_totals()?;
        }
        Ok(exit)
    }

    /// Analyzes one level, and writes its line of JSON, its row of the overview or its full report.
    fn answer(&self, loaded: &LoadedLevel, overview: Option<&Overview>, worker: &mut Worker<'_>) {
        let Some(level) = worker.level_or_report_error(loaded, self.json) else {
            if let Some(overview) = overview {
                overview.count_unreadable();
            }
            return;
        };

        let analysis = worker.search(
            |solver, watch| solver.analyze_watched(level, watch),
            Analysis::shortage,
        );
        let broken = self.checks.broken_by(&analysis);
        if analysis.shortage().is_some() {
            worker.out.raise_exit(Exit::GaveUp);
        } else if !broken.is_empty() || *analysis.outcome() == Outcome::Unsolvable {
            worker.out.raise_exit(Exit::Bad);
        }

        let report = AnalysisReport {
            level,
            analysis: &analysis,
            broken: &broken,
            lists_positions: self.positions,
            maps_danger: self.danger,
            problem: self.reading.escape(),
            cause: &|shortage| self.budget.cause(shortage),
        };
        if self.json {
            worker.say_long_json(loaded, report);
        } else if let Some(overview) = overview {
            overview.add_row(loaded, &report, worker);
        } else {
            worker.heading(loaded);
            print::report_to(worker, report.blocks());
        }
    }
}
