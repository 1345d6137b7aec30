//! The command `talchul generate`.
//!
//! It turns its flags into an [`Order`], which describes the levels that the user wants. The module
//! [`workers`] makes the levels and passes them to a [`Sink`], which prints them or writes them to
//! files.

mod sink;
mod workers;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use talchul_core::generate::{Order, OrderFields, Unmet, UnmetReason, generate};
use talchul_core::level::Level;
use talchul_core::problem::{AnyProblem, Problem};
use talchul_report::Diagram;
use talchul_report::style::CAUTION;

use crate::budget::BudgetFlags;
use crate::exit::Exit;
use crate::host::files::Existing;
use crate::host::print;
use crate::input::{EscapeParser, LevelFlags};
use crate::pool;
use sink::{Destination, Folder, Sink};

/// Make levels to order, each checked by the solver
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul generate > level.toml
  talchul generate --with keys,water --moves 35..60 --unique --count 100 -o levels
  talchul generate --as marbles --moves 10 --seed 7")]
pub(super) struct Generate {
    /// Make a judge's input: one from `talchul problems`, or a problem's .toml file
    #[arg(long = "as", value_name = "PROBLEM", value_parser = EscapeParser)]
    #[arg(hide_possible_values = true, help_heading = "Each level")]
    problem: Option<&'static Problem>,
    #[command(flatten)]
    fields: OrderFields,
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
    /// How many threads; the levels are the same on any number [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Budget")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let seed = self.fields.seed.unwrap_or_else(random_seed);
        let batch = generate(&self.order()?.with_seed(seed))?;
        let mut sink = Sink::open(self.destination())?;

        // A level records its seed in its `meta`, but a problem's input has no place for it.
        let is_seed_recorded = self.problem.is_none() || self.json;
        if self.fields.seed.is_none() && !is_seed_recorded {
            print::note(format_args!("--seed {seed} makes the same again"));
        }

        let threads = pool::thread_count(self.threads.map(NonZeroUsize::get));
        let unmet = workers::run(batch, self.budget.limits(), threads, &mut sink)?;
        let levels_made = sink.close()?;

        let Some(unmet) = unmet else {
            return Ok(Exit::Good);
        };
        print::error_line(self.explain(&unmet, levels_made).trim_end());
        Ok(Exit::GaveUp)
    }

    /// Returns the [`Order`] (the requirements for the levels) that the flags describe. This reads
    /// the files to exclude.
    fn order(&self) -> Result<Order> {
        if let Some(name) = self.fields.contradiction() {
            bail!("--with {name}, but --{name} 0");
        }
        let mut order = Order::from_fields(self.fields.clone(), self.problem.cloned());

        for path in &self.exclude {
            let flags = self.flags_for_reading(path).within(self.budget);
            for loaded in flags.load_all(std::slice::from_ref(path)) {
                order = order.excluding(&loaded.level?);
            }
        }
        Ok(order)
    }

    /// Returns how to read a file to exclude. With `--as`, the file holds inputs of that problem,
    /// unless it has the extension of a level file.
    fn flags_for_reading(&self, path: &Path) -> LevelFlags {
        match self.problem {
            Some(problem) if !has_extension(path, &["json", "jsonl", "toml"]) => {
                // The flags hold a problem of either kind, and are needed until the program ends.
                let problem = Box::leak(Box::new(AnyProblem::Escape(problem.clone())));
                LevelFlags::for_problem(problem)
            }
            _ => LevelFlags::default(),
        }
    }

    fn destination(&self) -> Destination<'_> {
        Destination {
            problem: self.problem,
            count: self.fields.level_count(),
            wants_json: self.json,
            folder: self.output.as_deref().map(|path| Folder {
                path,
                existing: Existing::from_force_flag(self.force),
            }),
        }
    }

    /// Says why the generator gave up, and shows the board that came nearest to meeting the
    /// requirements.
    fn explain(&self, unmet: &Unmet, levels_made: usize) -> String {
        let reason = match unmet.reason() {
            UnmetReason::Effort(_) => format!("{unmet}; ask for less, or raise --effort"),
            UnmetReason::Repeats => {
                format!("{unmet}; lower --count, or allow a larger map or more moves")
            }
            UnmetReason::Stopped(shortage) => self.budget.cause(shortage),
        };
        let progress = match self.fields.level_count() {
            1 => String::new(),
            count => format!(" after {levels_made} of {count} levels"),
        };
        let summary = format!("{CAUTION}gave up{CAUTION:#}{progress}: {reason}");

        match unmet.nearest() {
            Some(nearest) if !unmet.shortfalls().is_empty() => {
                let shortfalls = unmet.shortfalls().join(", and ");
                let board = self.board_text(nearest);
                format!("{summary}\nThis came nearest, but {shortfalls}.\n{board}")
            }
            _ => summary,
        }
    }

    /// Returns the text of a board, as an input of the problem if that is possible. The text is
    /// empty if the board is too large to show.
    fn board_text(&self, level: &Level) -> String {
        if !Diagram::new(level, &[]).fits() {
            return String::new();
        }
        if let Some(problem) = self.problem
            && let Ok(input) = problem.write(std::slice::from_ref(level))
        {
            return input;
        }
        level.to_string()
    }
}

/// Returns a random seed of at most six digits, which is easy to copy.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(actual) = path.extension() else {
        return false;
    };
    extensions.iter().any(|&extension| actual == extension)
}
