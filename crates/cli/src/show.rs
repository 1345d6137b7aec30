//! `talchul show`

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;

use super::budget::{Budget, OverBudget};
use super::exit::Exit;
use super::input::LevelFlags;
use crate::host::files::{self, Existing};
use crate::host::{interrupt, print, system_lang};
use crate::terminal::{capacity, is_interactive, show};
use talchul_core::base::budget::Meter;
use talchul_core::{Level, Route, Shortage, Solver};
use talchul_render::animation::RouteEnd;
use talchul_render::{Animation, DrawError, Picture};
use talchul_report::text::safe;
use talchul_report::{Lang, Wording, say};

/// Animate a solution in the terminal, or draw it as a picture or a web page
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul show level.toml
  talchul show level.toml -o level.gif
  talchul show level.toml --no-route -o puzzle.png
  talchul show --as 13460 input.txt --route LDRDL -o attempt.html")]
pub(super) struct Show {
    /// A level [default: standard input]
    file: Option<PathBuf>,
    /// Show this route, up to the move that loses, instead of a shortest one
    #[arg(long)]
    route: Option<String>,
    /// Show the level alone, with no spoiler
    #[arg(long, conflicts_with = "route")]
    no_route: bool,
    /// Write a .gif, .png, .svg or .html file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// The language of the captions [default: the system's]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    #[command(flatten)]
    flags: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

impl Show {
    pub(super) fn run(self) -> Result<Exit> {
        let mut target = None;
        if let Some(path) = &self.output {
            target = Some((path, format_of(path)?));
            files::check_not_input(path, [self.file.as_deref().unwrap_or("-".as_ref())])?;
            files::check_writable(path, Existing::forced(self.force))?;
        }
        let (level, budget) = (
            &self
                .flags
                .within(self.budget)
                .load_one(self.file.as_deref())?,
            self.budget,
        );
        let output = match target {
            Some((_, picture)) => picture.capacity(),
            None if is_interactive() => capacity::SCREEN,
            None => capacity::frames(level),
        };
        capacity::check(output, level, 0)?;

        let (start, memory) = (
            Instant::now(),
            budget.left_beside(level.rows() * level.cols()),
        );
        let route = match &self.route {
            Some(text) => Some(Route::parse_for(text, level.settings().motion).context("--route")?),
            None if self.no_route => Some(Route::default()),
            None => solve(level, budget, memory)?.map(|route| route.with_waits(level)),
        };
        if let (None, Some(shortest)) = (&self.route, &route) {
            capacity::check(output, level, shortest.len())?;
        }

        // Animating and drawing have the time that solving left.
        let (timeout, start) = (
            budget
                .timeout
                .map(|all| all.saturating_sub(start.elapsed())),
            Instant::now(),
        );
        let is_past = |part: u32| timeout.is_some_and(|timeout| start.elapsed() >= timeout / part);
        let mut watch = Budget { timeout, ..budget }.watch();
        let give_up = |shortage| budget.gave_up_on("the picture", shortage);
        let mut watcher = |_| watch.check_with(|| "drawing".into());
        let mut meter = Meter::new(memory, Some(&mut watcher));
        // The search for what a hero can reach stops halfway, so that there is time to draw it.
        let mut watch_search = |_| {
            if is_past(2) || interrupt::requested() {
                Break(())
            } else {
                Continue(())
            }
        };
        let animation = match &route {
            Some(route) => Animation::of_within(level, route, &mut meter),
            None => Animation::of_unsolvable_within(level, &mut meter, Some(&mut watch_search)),
        };
        let words = Wording {
            lang: self.lang.unwrap_or_else(system_lang),
            problem: self.flags.problem,
        };
        let animation = animation.map_err(give_up)?;
        capacity::check(output, level, animation.moves())?;
        let (is_won, moves) = (animation.ending == RouteEnd::Won, animation.moves());
        if is_won && route.is_some_and(|route| moves < route.len()) {
            print::warn(format_args!("the route goes on after move {moves} wins"));
        }
        let animation = if self.no_route {
            animation.untold()
        } else {
            animation
        }
        .in_words(words);
        if let Some((path, picture)) = target {
            let summary = animation.summary();
            let bytes =
                picture
                    .draw_within(animation, &mut meter)
                    .map_err(|error| match error {
                        DrawError::GaveUp(shortage) => give_up(shortage),
                        error @ DrawError::TooLarge(_) => error.into(),
                    })?;
            drop(watch);
            files::write(path, bytes, Existing::forced(self.force))?;
            let path = path.to_string_lossy();
            let path = safe(&path);
            print::styled(say!(
                words.lang,
                "{summary} Wrote {path}\n",
                "{summary} 저장한 파일: {path}\n"
            ))?;
        } else {
            drop(watch);
            show(&animation, || {
                if is_past(1) {
                    Err(give_up(Shortage::Cancelled))
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(if is_won || self.no_route {
            Exit::Good
        } else {
            Exit::Bad
        })
    }
}

fn solve(level: &Level, budget: Budget, memory: usize) -> Result<Option<Route>> {
    let mut watch = budget.watch();
    let outcome = Solver::new()
        .with_max_memory(memory)
        .solve_watched(level, |it| watch.check(it));
    Ok(outcome
        .into_result()
        .map_err(|why| OverBudget(budget.explain(why)))?)
}

fn format_of(path: &Path) -> Result<Picture> {
    let name = path.display();
    path.extension()
        .and_then(|end| Picture::from_extension(end.to_str()?))
        .with_context(|| {
            format!(
                "cannot tell what to write to {name}; end its name in .gif, .png, .svg or .html"
            )
        })
}
