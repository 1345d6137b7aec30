//! `talchul show`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::budget::Budget;
use super::exit::Exit;
use super::input::LevelFlags;
use crate::cli::host::files::{self, Existing};
use crate::cli::host::{interrupt, print};
use crate::cli::terminal::{capacity, is_interactive, show};
use crate::render::animation::Ending;
use crate::render::{Animation, Capacity, Picture};
use crate::report::text::safe;
use crate::{Level, Outcome, Route};

/// Animate a solution in the terminal, or draw it as a GIF, an SVG or a web page
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul show level.toml
  talchul show level.toml -o level.gif
  talchul show --as 13460 input.txt --route LDRDL -o attempt.html")]
pub(super) struct Show {
    /// A level [default: standard input]
    file: Option<PathBuf>,
    /// Show this route, up to the move that loses, instead of a shortest one
    #[arg(long)]
    route: Option<String>,
    /// Write a .gif, .svg or .html file, replacing any of that name
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

impl Show {
    pub(super) fn run(self) -> Result<Exit> {
        let mut target = None;
        if let Some(path) = &self.output {
            target = Some((
                path,
                Picture::from_extension(&path.extension().unwrap_or_default().to_string_lossy())
                    .with_context(|| {
                        format!(
                            "cannot tell what to write to {}; end its name in .gif, .svg or .html",
                            path.display()
                        )
                    })?,
            ));
            files::check_writable(path, Existing::Replace)?;
        }
        let level = self.flags.load_one(self.file.as_deref())?;
        let format = match target {
            Some((_, picture)) => picture.capacity(),
            None if is_interactive() => capacity::SCREEN,
            None => capacity::frames(&level),
        };
        capacity::check(format, &level, 0)?;
        let Some(animation) = self.animation(&level, format)? else { return Ok(Exit::GaveUp) };
        let exit = if animation.ending == Ending::Won { Exit::Good } else { Exit::Bad };
        match target {
            Some((path, picture)) => {
                let summary = animation.summary();
                files::write(path, picture.draw(animation)?, Existing::Replace)?;
                let path = path.to_string_lossy();
                print::styled(format!("{summary} Wrote {}\n", safe(&path)))?;
            }
            None => show(&animation)?,
        }
        Ok(exit)
    }

    /// None if the solver gave up, which has been reported.
    fn animation<'a>(&self, level: &'a Level, format: Capacity) -> Result<Option<Animation<'a>>> {
        if let Some(text) = &self.route {
            let route = Route::parse_for(text, level.settings().motion).context("--route")?;
            let animation = Animation::of(level, &route);
            if animation.ending == Ending::Won && animation.moves() < route.len() {
                print::warn(format_args!(
                    "the route goes on after move {} wins",
                    animation.moves()
                ));
            }
            return Ok(Some(animation));
        }
        Ok(match self.budget.solve(level) {
            Outcome::Solved(route) => {
                capacity::check(format, level, route.len())?;
                Some(Animation::of(level, &route))
            }
            Outcome::Unsolvable => Some(Animation::of_unsolvable(level)),
            Outcome::GaveUp(gave_up) => {
                interrupt::check()?;
                print::error_line(self.budget.explain(gave_up));
                None
            }
        })
    }
}
