//! `talchul analyze`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::budget::Budget;
use super::input::{Feed, LevelFlags, Loaded, name_of};
use super::stream::{self, Worker};
use crate::host::print;
use talchul_core::generate::{Denied, MoveRange};
use talchul_core::level::text::counted;
use talchul_core::{Analysis, Outcome, Solver};
use talchul_report::analysis::{AnalysisReport, AnalysisTable, Check};

/// Find a level's dead ends, its slack, and the parts that do not matter
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul analyze level.toml --danger
  talchul analyze levels --moves 30..40 --unique --deny dead-ends,unused")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Analyze {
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
    budget: Budget,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Checks (exit code 1 if a level breaks one)")]
struct Checks {
    /// The fewest moves must be this number, or in a range such as 30..40 with both ends
    #[arg(long, value_name = "RANGE")]
    moves: Option<MoveRange>,
    /// The player must be able to wait so many turns at the start, such as 3..6, and no more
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
    fn all(&self) -> impl Iterator<Item = Check> {
        let checks = [
            self.moves.map(MoveRange::inclusive).map(Check::Moves),
            self.slack.map(MoveRange::inclusive).map(Check::Slack),
            self.unique.then_some(Check::Unique),
            self.deny
                .contains(&Denied::DeadEnds)
                .then_some(Check::NoDeadEnds),
            self.deny
                .contains(&Denied::Unused)
                .then_some(Check::NothingUnused),
        ];
        checks.into_iter().flatten()
    }
}

/// A table of many levels, and the counts that go under it.
struct Overview {
    table: AnalysisTable,
    /// The folder that all the levels are in, which their rows leave out.
    folder: PathBuf,
    /// The levels, and those that cannot be read, are unsolvable, break a check and gave up.
    counts: [AtomicUsize; 5],
}

impl Overview {
    /// None unless the feed has several levels.
    fn of(feed: &mut Feed) -> Option<Self> {
        let files: Vec<_> = feed.files().map(Path::to_owned).collect();
        let first = feed.peek_of_several()?;
        let folder = files[0]
            .parent()
            .filter(|it| files.iter().all(|file| file.parent() == Some(it)));
        let folder = folder.map(Path::to_owned).unwrap_or_default();
        let room = if first.line.or(first.case).is_some() {
            "000"
        } else {
            ""
        };
        let name = |file: &PathBuf| first.label_as(&name_in(&folder, file)) + room;
        let has_titles = first
            .level
            .as_ref()
            .is_ok_and(|level| level.title().is_some());
        let table = AnalysisTable::new(files.iter().map(name), has_titles);
        Some(Self {
            table,
            folder,
            counts: Default::default(),
        })
    }

    fn count(&self, which: [bool; 5]) {
        for (count, applies) in self.counts.iter().zip(which) {
            count.fetch_add(applies.into(), Relaxed);
        }
    }

    fn totals(self) -> String {
        let [all, others @ ..] = self.counts.map(AtomicUsize::into_inner);
        let kinds = [
            "unreadable",
            "unsolvable",
            "breaking a check",
            "given up on",
        ];
        let others = others
            .into_iter()
            .zip(kinds)
            .filter(|&(count, _)| count > 0);
        let others = others
            .map(|(count, kind)| format!(", {count} {kind}"))
            .collect::<Vec<_>>();
        format!(
            "\n{}{}. --details reports on each.\n",
            counted(all, "level"),
            others.concat()
        )
    }
}

fn name_in(folder: &Path, file: &Path) -> String {
    name_of(&file.strip_prefix(folder).unwrap_or(file).to_string_lossy()).into()
}

impl Analyze {
    pub(super) fn run(self) -> Result<Exit> {
        let mut feed = Feed::new(self.reading.within(self.budget), &self.files);
        let is_in_full = self.json || self.details || self.danger || self.positions;
        let overview = if is_in_full {
            None
        } else {
            Overview::of(&mut feed)
        };
        overview
            .iter()
            .try_for_each(|overview| print::styled(print::rendered(&overview.table.headings())))?;
        let exit = stream::run(
            feed,
            self.budget,
            &Solver::new,
            !self.json,
            |loaded, worker| {
                self.answer(loaded, overview.as_ref(), worker);
            },
        );
        overview
            .into_iter()
            .try_for_each(|overview| print::styled(overview.totals()))?;
        Ok(exit)
    }

    fn answer(&self, loaded: &Loaded, overview: Option<&Overview>, worker: &mut Worker<'_>) {
        let Some(level) = worker.level_or_report(loaded, self.json) else {
            return overview
                .into_iter()
                .for_each(|it| it.count([true, true, false, false, false]));
        };
        let analysis = worker.search(
            |solver, watch| solver.analyze_watched(level, watch),
            Analysis::shortage,
        );
        let broken: Vec<_> = self
            .checks
            .all()
            .filter(|it| it.is_broken_by(&analysis))
            .collect();
        let (gave_up, is_unsolvable) = (
            analysis.shortage().is_some(),
            *analysis.outcome() == Outcome::Unsolvable,
        );
        if gave_up {
            worker.out.raise_exit(Exit::GaveUp);
        } else if !broken.is_empty() || is_unsolvable {
            worker.out.raise_exit(Exit::Bad);
        }
        let report = AnalysisReport {
            level,
            analysis: &analysis,
            broken: &broken,
            lists_positions: self.positions,
            maps_danger: self.danger,
            problem: self.reading.problem,
            cause: &|shortage| self.budget.cause(shortage),
        };
        if self.json {
            worker.say_long_json(loaded, report);
        } else if let Some(overview) = overview {
            overview.count([true, false, is_unsolvable, !broken.is_empty(), gave_up]);
            let name = &loaded.label_as(&name_in(&overview.folder, (*loaded.source).as_ref()));
            print::report_to(worker, overview.table.row(name, &report));
        } else {
            worker.heading(loaded);
            print::report_to(worker, report.blocks());
        }
    }
}
