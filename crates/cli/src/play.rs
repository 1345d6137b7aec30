//! `talchul play`

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::budget::Budget;
use super::exit::Exit;
use super::input::LevelFlags;
use crate::host::system_lang;
use crate::terminal::{HintSolver, capacity, is_interactive, play, run_menu};
use talchul_core::{Level, Shortage, Solver};
use talchul_report::{Lang, Wording};

/// Play levels in the terminal, with undo and hints
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul play
  talchul play level.toml
  talchul play pack/
  talchul play --as 13460 input.txt")]
pub(super) struct Play {
    /// Levels to choose from: files, or folders of them [default: the built-in levels]
    files: Vec<PathBuf>,
    /// The language of the game [default: the system's]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    #[command(flatten)]
    flags: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

impl Play {
    pub(super) fn run(self, built_in_levels: &[&str]) -> Result<Exit> {
        let levels = self.levels(built_in_levels)?;
        if !(stdin().is_terminal() && is_interactive()) {
            bail!(
                "play needs a terminal for both input and output; `talchul show --route` and \
                 `talchul verify` play a route without one"
            );
        }
        levels
            .iter()
            .try_for_each(|level| capacity::check(capacity::SCREEN, level, 0))?;
        let mut hints = HintSolver {
            solver: Solver::new(),
            budget: self.budget,
            held: levels.iter().map(memory).sum(),
        };
        let words = Wording {
            lang: self.lang.unwrap_or_else(system_lang),
            problem: self.flags.problem,
        };
        match &levels[..] {
            [] => bail!("the input holds no level"),
            [level] => play(level, words, &mut hints)?,
            levels => run_menu(levels, words, &mut hints)?,
        }
        Ok(Exit::Good)
    }

    fn levels(&self, built_in_levels: &[&str]) -> Result<Vec<Level>> {
        if self.files.is_empty() {
            let has_no_flags = self.flags == LevelFlags::default();
            ensure!(
                has_no_flags,
                "the flags for reading levels need a file; the built-in levels take none"
            );
            return built_in_levels
                .iter()
                .map(|text| Ok(text.parse()?))
                .collect();
        }
        let is_typed = self.files.iter().any(|path| path.as_os_str() == "-");
        ensure!(
            !is_typed,
            "play reads the keyboard, so its level must be in a file"
        );
        let (mut levels, mut held) = (Vec::new(), 0);
        for loaded in self.flags.within(self.budget).load_all(&self.files) {
            if self.budget.left_beside(held) == 0 {
                return Err(self.budget.gave_up_on(&loaded.label(), Shortage::Memory));
            }
            let level = match loaded.level {
                Ok(ref level) => loaded.titled(level.clone()),
                Err(error) => return Err(error),
            };
            held += memory(&level);
            levels.push(level);
        }
        Ok(levels)
    }
}

/// About the bytes that a level takes.
fn memory(level: &Level) -> usize {
    let text = [level.title(), level.meta()].map(|text| text.map_or(0, str::len));
    Level::memory_for(level.rows(), level.cols()) + text[0] + text[1]
}
