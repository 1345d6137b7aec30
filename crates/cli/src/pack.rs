//! `talchul pack`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::budget::Budget;
use super::input::{Feed, LevelFlags, Loaded};
use super::stream;
use talchul_core::{Level, Solver};

/// Print the levels of files and folders as JSON Lines, one level a line
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul pack levels > pack.jsonl
  talchul pack --legend '-1=. 12=# 3=@ 4=>' --motion tilt exports > pack.jsonl")]
pub(super) struct Pack {
    /// Levels in any form, or folders of them [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

impl Pack {
    pub(super) fn run(self) -> Exit {
        let feed = Feed::new(self.reading.within(self.budget), &self.paths);
        stream::run(
            feed,
            self.budget,
            &Solver::new,
            false,
            |loaded, worker| match worker
                .level_or_report(loaded, false)
                .map(|level| line(loaded, level))
            {
                Some(Ok(line)) => worker.say(line),
                Some(Err(error)) => worker.out.fail(&error),
                None => {}
            },
        )
    }
}

fn line(loaded: &Loaded, level: &Level) -> Result<String> {
    let mut json = loaded.titled(level.clone()).to_json();
    if let Some(route) = &loaded.route {
        let route: serde_json::Value = serde_json::from_str(route)?;
        json.insert_str(json.len() - 1, &format!(r#","route":{route}"#));
    }
    Ok(json + "\n")
}
