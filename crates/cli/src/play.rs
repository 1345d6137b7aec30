//! The command `talchul play`, which loads levels and starts the game in the terminal.
//!
//! A single level starts immediately, and several levels are offered in a menu. All the levels stay
//! in memory, so they count against the budget that the solver has for hints.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use talchul_core::base::budget::Shortage;
use talchul_core::level::Level;
use talchul_report::{Lang, Wording};

use crate::budget::BudgetFlags;
use crate::exit::Exit;
use crate::host::system_lang;
use crate::input::{LevelFlags, STDIN};
use crate::terminal::{HintSolver, capacity, is_interactive, play, run_menu};

/// Play levels in the terminal, with undo and hints
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul play
  talchul play level.toml
  talchul play pack/
  talchul play --as 13460 input.txt")]
pub(crate) struct Play {
    /// Levels to choose from: files, or folders of them [default: the built-in levels]
    files: Vec<PathBuf>,
    /// The language of the game [default: the system's]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Play {
    pub(crate) fn run(self, built_in_levels: &[&str]) -> Result<Exit> {
        self.reading.check_has_levels()?;
        let levels = if self.files.is_empty() {
            self.parse_built_in(built_in_levels)?
        } else {
            self.load_files()?
        };

        if !(stdin().is_terminal() && is_interactive()) {
            bail!(
                "play needs a terminal for both input and output; `talchul show --route` and \
                 `talchul verify` play a route without one"
            );
        }
        for level in &levels {
            capacity::check_size(capacity::SCREEN, level)?;
        }

        let level_bytes = levels.iter().map(estimated_bytes).sum();
        let mut hints = HintSolver::new(self.budget, level_bytes);
        let words = Wording {
            lang: self.lang.unwrap_or_else(system_lang),
            problem: self.reading.escape(),
        };
        match levels.as_slice() {
            [] => bail!("the input holds no level"),
            [level] => play(level, words, &mut hints)?,
            levels => run_menu(levels, words, &mut hints)?,
        }
        Ok(Exit::Good)
    }

    fn parse_built_in(&self, texts: &[&str]) -> Result<Vec<Level>> {
        if self.reading != LevelFlags::default() {
            bail!("the flags for reading levels need a file; the built-in levels take none");
        }
        texts.iter().map(|text| Ok(text.parse()?)).collect()
    }

    /// Loads all levels of the files, and gives up if they do not fit in the budget together.
    fn load_files(&self) -> Result<Vec<Level>> {
        if self.files.iter().any(|path| path.as_os_str() == STDIN) {
            bail!("play reads the keyboard, so its level must be in a file");
        }

        let mut levels = Vec::new();
        let mut level_bytes = 0;
        for loaded in self.reading.within(self.budget).load_all(&self.files) {
            if self.budget.memory_left_beside(level_bytes) == 0 {
                return Err(self.budget.gave_up_on(&loaded.label(), Shortage::Memory));
            }
            let level = match loaded.level {
                Ok(ref level) => loaded.with_default_title(level.clone()),
                Err(error) => return Err(error),
            };
            level_bytes += estimated_bytes(&level);
            levels.push(level);
        }
        Ok(levels)
    }
}

/// Estimates the memory that a level takes.
fn estimated_bytes(level: &Level) -> usize {
    let title = level.title().unwrap_or_default();
    let meta = level.meta().unwrap_or_default();
    Level::memory_for(level.rows(), level.cols()) + title.len() + meta.len()
}
