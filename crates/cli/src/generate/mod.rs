//! `talchul generate`

mod sink;
mod workers;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::budget::Budget;
use super::input::{LevelFlags, ProblemParser, goal_parser, motion_parser};
use crate::host::files::Existing;
use crate::host::print;
use crate::host::units::moves_range;
use sink::Sink;
use talchul_core::generate::Denied;
use talchul_core::generate::OrderFields;
use talchul_core::generate::UnmetReason;
use talchul_core::generate::With;
use talchul_core::{Goal, Motion, Order, Problem, Unmet};
use talchul_report::style::CAUTION;

/// Make levels to order, each checked by the solver
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul generate > level.toml
  talchul generate --with keys,water --moves 35..60 --unique --count 100 -o levels
  talchul generate --as marbles --moves 10 --seed 7")]
pub(super) struct Generate {
    #[command(flatten)]
    kind: KindFlags,
    /// How many levels, all different and spread over the range of moves
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        help_heading = "The batch"
    )]
    count: NonZeroUsize,
    /// Make the same levels as the last time with this seed [default: any]
    #[arg(long, value_name = "N", help_heading = "The batch")]
    seed: Option<u64>,
    /// Make none of the levels in this file or folder, nor any that is the same but for symmetry
    #[arg(long, value_name = "FILE", help_heading = "The batch")]
    exclude: Vec<PathBuf>,
    /// Write a file for each level into this folder
    #[arg(short, long, value_name = "DIR", help_heading = "The batch")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, requires = "output", help_heading = "The batch")]
    force: bool,
    /// Print one JSON object a level
    #[arg(long, help_heading = "The batch")]
    json: bool,
    /// Give up on a level after trying this many boards [default: by size, 2000000 at most]
    #[arg(long, value_name = "BOARDS", help_heading = "Budget")]
    effort: Option<NonZeroUsize>,
    /// How many threads; the levels are the same on any number [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Budget")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Each level")]
struct KindFlags {
    /// Make a judge's input: one from `talchul problems`, or a problem's .toml file
    #[arg(long = "as", value_name = "PROBLEM", value_parser = ProblemParser)]
    #[arg(hide_possible_values = true)]
    problem: Option<&'static Problem>,
    /// The map's height
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// The map's width
    #[arg(long, value_name = "N")]
    cols: Option<usize>,
    /// How the pieces move
    #[arg(long, ignore_case = true, value_parser = motion_parser())]
    motion: Option<Motion>,
    /// What wins
    #[arg(long, ignore_case = true, value_parser = goal_parser())]
    goal: Option<Goal>,
    /// Mechanics that must matter, with commas between them
    #[arg(
        long,
        value_name = "MECHANICS",
        value_delimiter = ',',
        ignore_case = true
    )]
    with: Vec<With>,
    /// How many key letters
    #[arg(long, value_name = "N")]
    keys: Option<usize>,
    /// How many marbles must get out
    #[arg(long, value_name = "N")]
    heroes: Option<usize>,
    /// How many marbles must stay in
    #[arg(long, value_name = "N")]
    decoys: Option<usize>,
    /// How many steps onto walls the hero may take; the last one must matter
    #[arg(long, value_name = "N")]
    climbs: Option<u16>,
    /// How many knight's jumps the hero may make; the last one must matter
    #[arg(long, value_name = "N")]
    jumps: Option<u16>,
    /// The fewest moves that win: a number, or a range such as 30..40 with both ends
    #[arg(long, value_name = "RANGE", value_parser = moves_range)]
    moves: Option<RangeInclusive<usize>>,
    /// Just one shortest route
    #[arg(long)]
    unique: bool,
    /// How many turns the player can wait at the start and still win, such as 3..6
    #[arg(long, value_name = "RANGE", value_parser = moves_range)]
    slack: Option<RangeInclusive<usize>>,
    /// What no level may have, with commas between
    #[arg(long, value_name = "FAULTS", value_delimiter = ',', ignore_case = true)]
    deny: Vec<Denied>,
}

impl KindFlags {
    fn order(&self) -> Result<Order> {
        let Self {
            problem,
            rows,
            cols,
            motion,
            goal,
            with,
            keys,
            heroes,
            decoys,
            climbs,
            jumps,
            moves,
            unique,
            slack,
            deny,
        } = self.clone();
        let fields = OrderFields {
            problem: problem.cloned(),
            rows,
            cols,
            motion,
            goal,
            with,
            keys,
            heroes,
            decoys,
            climbs,
            jumps,
            moves,
            unique,
            slack,
            deny,
        };
        match fields.contradiction() {
            Some(name) => anyhow::bail!("--with {name}, but --{name} 0"),
            None => Ok(fields.order()),
        }
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        // Six digits are easy to copy.
        let seed = self
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut order = self
            .kind
            .order()?
            .with_count(self.count.get())
            .with_seed(seed);
        if let Some(effort) = self.effort {
            order = order.with_effort(effort.get());
        }
        for path in &self.exclude {
            for loaded in self
                .reading(path)
                .within(self.budget)
                .load_all(std::slice::from_ref(path))
            {
                order = order.excluding(&loaded.level?);
            }
        }
        let batch = talchul_core::generate(&order)?;
        let folder = self
            .output
            .as_deref()
            .map(|folder| (folder, Existing::forced(self.force)));
        let mut sink = Sink::open(self.kind.problem, self.count.get(), self.json, folder)?;
        if self.seed.is_none() && self.kind.problem.is_some() && !self.json {
            print::note(format_args!("--seed {seed} makes the same again"));
        }
        let threads = self.threads.or(std::thread::available_parallelism().ok());
        let threads = threads.map_or(1, |threads| threads.get().min(256));
        let unmet = workers::run(batch, self.budget, threads, &mut sink)?;
        let made = sink.close()?;
        Ok(unmet.map_or(Exit::Good, |unmet| {
            print::error_line(self.explain(&unmet, made).trim_end());
            Exit::GaveUp
        }))
    }

    /// With `--as`, a file to exclude holds that problem's inputs, unless its name says otherwise.
    fn reading(&self, path: &Path) -> LevelFlags {
        let is_level_file = path
            .extension()
            .is_some_and(|end| ["json", "jsonl", "toml"].iter().any(|it| end == *it));
        self.kind
            .problem
            .filter(|_| !is_level_file)
            .map(LevelFlags::of)
            .unwrap_or_default()
    }

    fn explain(&self, unmet: &Unmet, made: usize) -> String {
        let why = match unmet.cause {
            UnmetReason::Effort(_) => format!("{unmet}; ask for less, or raise --effort"),
            UnmetReason::Repeats => {
                format!("{unmet}; lower --count, or allow a larger map or more moves")
            }
            UnmetReason::Stopped(shortage) => self.budget.cause(shortage),
        };
        let kept = if self.count.get() > 1 {
            format!(" after {made} of {} levels", self.count)
        } else {
            String::new()
        };
        let mut said = format!("{CAUTION}gave up{CAUTION:#}{kept}: {why}\n");
        if let Some(nearest) = unmet.nearest().filter(|_| !unmet.shortfalls.is_empty()) {
            said += &[
                "This came nearest, but ",
                &unmet.shortfalls.join(", and "),
                ".\n",
            ]
            .concat();
            if talchul_report::Diagram::new(nearest, &[]).fits() {
                let input = self
                    .kind
                    .problem
                    .and_then(|problem| problem.write(std::slice::from_ref(nearest)).ok());
                said += &input.unwrap_or_else(|| nearest.to_string());
            }
        }
        said
    }
}
