//! The command `talchul pack`, which converts levels in any format to JSON Lines.
//!
//! A level without a title gets the name of its file, and a level's `route` field is kept.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use talchul_core::level::Level;
use talchul_core::solve::Solver;

use crate::budget::BudgetFlags;
use crate::exit::Exit;
use crate::input::{Feed, LevelFlags, LoadedLevel};
use crate::stream::{self, Worker};

/// Print the levels of files and folders as JSON Lines, one level a line
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul pack levels > pack.jsonl
  talchul pack --legend '-1=. 12=# 3=@ 4=>' --motion tilt exports > pack.jsonl")]
pub(crate) struct Pack {
    /// Levels in any form, or folders of them [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Pack {
    pub(crate) fn run(self) -> Result<Exit> {
        self.reading.check_has_levels()?;
        let feed = Feed::new(self.reading.within(self.budget), &self.paths);
        let is_styled = false;
        Ok(stream::run(
            feed,
            self.budget,
            &Solver::new,
            is_styled,
            pack_level,
        ))
    }
}

fn pack_level(loaded: &LoadedLevel, worker: &mut Worker<'_>) {
    // The output must hold only levels, so errors go to standard error.
    match &loaded.level {
        Ok(level) => match json_line(loaded, level) {
            Ok(line) => worker.say(line),
            Err(error) => worker.out.fail(&error),
        },
        Err(error) => worker.out.fail(error),
    }
}

fn json_line(loaded: &LoadedLevel, level: &Level) -> Result<String> {
    let mut json = loaded.with_default_title(level.clone()).to_json();
    if let Some(route) = &loaded.route {
        // Parsing the route and writing it again puts it on one line.
        let route: serde_json::Value = serde_json::from_str(route)?;
        // A route is not a part of a level, so it is added as the last field of the object.
        let closing_brace = json.len() - 1;
        json.insert_str(closing_brace, &format!(r#","route":{route}"#));
    }
    Ok(json + "\n")
}
