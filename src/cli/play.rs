//! `talchul play`

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::budget::Budget;
use super::exit::Exit;
use super::input::LevelFlags;
use crate::cli::terminal::{HintSolver, capacity, is_interactive, play, run_menu};
use crate::report::Wording;
use crate::{Level, Shortage, Solver};

/// The first twelve build up to a mix of their mechanics. Each of the rest teaches one more.
const BUILT_IN: [&str; 16] = [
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
    include_str!("../../levels/13-over-the-wall.toml"),
    include_str!("../../levels/14-leap.toml"),
    include_str!("../../levels/15-knight-errant.toml"),
    include_str!("../../levels/16-full-stop.toml"),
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
        let mut hints = HintSolver {
            solver: Solver::new(),
            budget: self.budget,
            held: levels.iter().map(memory).sum(),
        };
        let words = Wording::english(self.flags.problem);
        match &levels[..] {
            [] => bail!("the input holds no level"),
            [level] => play(level, words, &mut hints)?,
            levels => run_menu(levels, words, &mut hints)?,
        }
        Ok(Exit::Good)
    }

    fn levels(&self) -> Result<Vec<Level>> {
        match &self.file {
            Some(path) if path.as_os_str() == "-" => {
                bail!("play reads the keyboard, so its level must be in a file")
            }
            Some(path) => {
                let (mut levels, mut held) = (Vec::new(), 0);
                for loaded in self.flags.within(self.budget).load_all(std::slice::from_ref(path)) {
                    if self.budget.left_beside(held) == 0 {
                        return Err(self.budget.gave_up_on(&loaded.label(), Shortage::Memory));
                    }
                    let level = loaded.level?;
                    held += memory(&level);
                    levels.push(level);
                }
                Ok(levels)
            }
            None if self.flags != LevelFlags::default() => {
                bail!("the flags for reading levels need a file; the built-in levels take none")
            }
            None => BUILT_IN.iter().map(|text| Ok(text.parse()?)).collect(),
        }
    }
}

/// About the bytes that a level takes.
fn memory(level: &Level) -> usize {
    let text = [level.title(), level.meta()].map(|text| text.map_or(0, str::len));
    Level::memory_for(level.rows(), level.cols()) + text[0] + text[1]
}
