//! `talchul analyze`

mod json;
mod text;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::Exit;
use super::budget::Budget;
use super::input::{Feed, LevelFlags, Loaded};
use super::stream::{self, Desk};
use crate::cli::host::units::moves_range;
use crate::{Analysis, Outcome, Solver};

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

/// A check that a level is proven to break.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Broken {
    Moves,
    Unique,
    DeadEnds,
    Unused,
}

impl Checks {
    fn broken_by(&self, analysis: &Analysis<'_>) -> Vec<Broken> {
        let misses = |range: &RangeInclusive<usize>| match analysis.outcome() {
            Outcome::Solved(route) => !range.contains(&route.len()),
            Outcome::Unsolvable => true,
            Outcome::GaveUp(why) => why.progress.no_shorter_than > *range.end(),
        };
        let has_dead_end = matches!(analysis.dead_end(), Ok(Some(_)));
        let has_unused = analysis.mechanics().any(|(_, matters)| matters == Ok(false));
        let checks = [
            (Broken::Moves, self.moves.as_ref().is_some_and(misses)),
            (Broken::Unique, self.unique && analysis.shortest_routes().is_ok_and(|n| n != 1)),
            (Broken::DeadEnds, self.deny.contains(&Denied::DeadEnds) && has_dead_end),
            (Broken::Unused, self.deny.contains(&Denied::Unused) && has_unused),
        ];
        checks.into_iter().filter_map(|(check, is_broken)| is_broken.then_some(check)).collect()
    }
}

impl Analyze {
    pub(super) fn run(self) -> Exit {
        let feed = Feed::new(self.reading.within(self.budget), &self.files);
        stream::run(feed, self.budget, &Solver::new, !self.json, |loaded, desk| {
            self.answer(loaded, desk);
        })
    }

    fn answer(&self, loaded: &Loaded, desk: &mut Desk<'_>) {
        let Some(level) = desk.out.level_or_why_not(loaded, self.json) else { return };
        let analysis =
            desk.search(|solver, watch| solver.analyze_watched(level, watch), Analysis::shortage);
        let broken = self.checks.broken_by(&analysis);
        if analysis.shortage().is_some() {
            desk.out.earn(Exit::GaveUp);
        } else if !broken.is_empty() || analysis.outcome().route().is_none() {
            desk.out.earn(Exit::Bad);
        }
        if self.json {
            self.say_json(loaded, level, &analysis, &broken, desk);
        } else {
            desk.heading(loaded, self.files.len() > 1);
            self.say_text(level, &analysis, &broken, desk);
        }
    }
}
