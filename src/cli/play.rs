//! `talchul play`

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::budget::Budget;
use super::exit::Exit;
use super::input::LevelFlags;
use crate::Level;
use crate::cli::terminal::{Adviser, capacity, is_interactive, offer, play};

/// Each mechanic alone, and then mixed.
const BUILT_IN: [&str; 12] = [
    include_str!("../../levels/01-first-key.toml"),
    include_str!("../../levels/02-locksmith.toml"),
    include_str!("../../levels/03-high-water.toml"),
    include_str!("../../levels/04-any-way-out.toml"),
    include_str!("../../levels/05-look-up.toml"),
    include_str!("../../levels/06-hailstorm.toml"),
    include_str!("../../levels/07-no-brakes.toml"),
    include_str!("../../levels/08-stay-behind.toml"),
    include_str!("../../levels/09-salvage.toml"),
    include_str!("../../levels/10-twins.toml"),
    include_str!("../../levels/11-cave-in.toml"),
    include_str!("../../levels/12-all-at-once.toml"),
];

/// Play a level in the terminal, with undo and hints
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul play
  talchul play level.toml
  talchul play --as 13460 input.txt")]
pub(super) struct Play {
    /// A level, or JSON Lines of levels to choose from [default: the built-in levels]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

impl Play {
    pub(super) fn run(self) -> Result<Exit> {
        let levels = self.levels()?;
        if !(stdin().is_terminal() && is_interactive()) {
            bail!(
                "play needs a terminal for both input and output; `talchul show --route` and \
                 `talchul verify` play a route without one"
            );
        }
        levels.iter().try_for_each(|level| capacity::check(capacity::SCREEN, level, 0))?;
        let mut adviser = Adviser { solver: self.budget.solver(), timeout: self.budget.timeout };
        match &levels[..] {
            [] => bail!("the input holds no level"),
            [level] => play(level, &mut adviser)?,
            levels => offer(levels, &mut adviser)?,
        }
        Ok(Exit::Good)
    }

    fn levels(&self) -> Result<Vec<Level>> {
        match &self.file {
            Some(path) if path.as_os_str() == "-" => {
                bail!("play reads the keyboard, so its level must be in a file")
            }
            Some(path) => {
                self.flags.load_all(std::slice::from_ref(path)).map(|loaded| loaded.level).collect()
            }
            None if self.flags != LevelFlags::default() => {
                bail!("the flags for reading levels need a file; the built-in levels take none")
            }
            None => BUILT_IN.iter().map(|text| Ok(text.parse()?)).collect(),
        }
    }
}
