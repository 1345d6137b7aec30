//! The command `talchul show`, which animates a route in the terminal or draws it into a file.
//!
//! It chooses a route, records the route as an [`Animation`], and outputs that. Every kind of
//! output has a limit on the size of the level and on the number of moves. The limit is checked as
//! soon as each of those is known, so that no time is spent on what could not be shown. One
//! `--timeout` covers all the steps together.

mod grid;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use talchul_core::base::budget::{Meter, Shortage};
use talchul_core::level::Level;
use talchul_core::rules::Route;
use talchul_core::solve::Solver;
use talchul_render::animation::RouteEnd;
use talchul_render::{Animation, Capacity, DrawError, Picture};
use talchul_report::text::safe;
use talchul_report::{Lang, Wording, say};

use crate::budget::{BudgetFlags, OverBudget};
use crate::exit::Exit;
use crate::host::files::{self, Existing};
use crate::host::{interrupt, print, system_lang};
use crate::input::{LevelFlags, STDIN};
use crate::terminal::{self, capacity};

/// Animate a solution in the terminal, or draw it as a picture or a web page
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul show level.toml
  talchul show level.toml -o level.gif
  talchul show level.toml --no-route -o puzzle.png
  talchul show --as 13460 input.txt --route LDRDL -o attempt.html")]
pub(crate) struct Show {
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
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

/// The file that `--output` names.
#[derive(Clone, Copy)]
struct PictureFile<'a> {
    path: &'a Path,
    format: Picture,
}

/// A clock for work that may have a timeout.
struct Countdown {
    start: Instant,
    timeout: Option<Duration>,
}

impl Countdown {
    fn start(timeout: Option<Duration>) -> Self {
        Self {
            start: Instant::now(),
            timeout,
        }
    }

    /// Returns the time that is left, or `None` if there is no timeout.
    fn remaining(&self) -> Option<Duration> {
        Some(self.timeout?.saturating_sub(self.start.elapsed()))
    }

    fn is_half_over(&self) -> bool {
        self.timeout
            .is_some_and(|timeout| self.start.elapsed() >= timeout / 2)
    }

    fn is_over(&self) -> bool {
        self.remaining() == Some(Duration::ZERO)
    }
}

impl Show {
    pub(crate) fn run(self) -> Result<Exit> {
        if let Some(problem) = self.reading.grid_problem() {
            return self.show_grids(problem);
        }
        let picture_file = self.picture_file()?;
        let reading = self.reading.within(self.budget);
        let level = reading.load_one(self.file.as_deref())?;

        let output_limits = match picture_file {
            Some(file) => file.format.capacity(),
            None if terminal::is_interactive() => capacity::SCREEN,
            None => capacity::printed_frames(&level),
        };
        capacity::check_size(output_limits, &level)?;

        let solving = Countdown::start(self.budget.timeout);
        let memory = self.budget.memory_left_beside(level.rows() * level.cols());
        let route = self.choose_route(&level, output_limits, memory)?;

        // Recording and drawing get the time that remains after solving.
        let drawing = Countdown::start(solving.remaining());
        let drawing_budget = BudgetFlags {
            timeout: drawing.timeout,
            ..self.budget
        };
        let mut watch = drawing_budget.watch();
        let mut watcher = |_| watch.check_with(|| "drawing".into());
        let mut meter = Meter::new(memory, Some(&mut watcher));
        let animation = self.record(&level, route, output_limits, &drawing, &mut meter)?;
        let is_good = animation.ending == RouteEnd::Won || self.no_route;

        // In both cases, dropping the watch erases its line of progress before anything is printed.
        if let Some(file) = picture_file {
            let summary = animation.summary();
            let bytes = self.draw(file.format, animation, &mut meter)?;
            drop(watch);
            self.save(file.path, &bytes, &summary)?;
        } else {
            drop(watch);
            terminal::show(&animation, || self.check_time(&drawing))?;
        }
        Ok(if is_good { Exit::Good } else { Exit::Bad })
    }

    /// Returns the file to draw into, if there is one, after checking that it may be written.
    fn picture_file(&self) -> Result<Option<PictureFile<'_>>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let extension = path.extension().and_then(|extension| extension.to_str());
        let Some(format) = extension.and_then(Picture::from_extension) else {
            let name = path.display();
            bail!("cannot tell what to write to {name}; end its name in .gif, .png, .svg or .html");
        };

        let input = self.file.as_deref().unwrap_or(Path::new(STDIN));
        files::check_not_input(path, [input])?;
        files::check_writable(path, Existing::from_force_flag(self.force))?;
        Ok(Some(PictureFile { path, format }))
    }

    /// Returns the user's route, an empty route, or a shortest route, as the flags ask. It returns
    /// `None` if a shortest route is wanted but the level is unsolvable.
    fn choose_route(
        &self,
        level: &Level,
        output_limits: Capacity,
        memory: usize,
    ) -> Result<Option<Route>> {
        if let Some(text) = &self.route {
            // Its length is checked later, because only the moves up to a win or a loss are shown.
            let route = Route::parse_for(text, level.settings().motion).context("--route")?;
            return Ok(Some(route));
        }
        if self.no_route {
            return Ok(Some(Route::default()));
        }

        let Some(shortest) = self.solve(level, memory)? else {
            return Ok(None);
        };
        let shortest = shortest.with_waits(level);
        capacity::check(output_limits, level, shortest.len())?;
        Ok(Some(shortest))
    }

    fn solve(&self, level: &Level, memory: usize) -> Result<Option<Route>, OverBudget> {
        let mut watch = self.budget.watch();
        let mut solver = Solver::new().with_max_memory(memory);
        let outcome = solver.solve_watched(level, |progress| watch.check(progress));
        outcome
            .into_result()
            .map_err(|why| OverBudget(self.budget.explain(why)))
    }

    /// Records the animation of `route`. If `route` is `None`, the level is unsolvable, and the
    /// animation shows how far a hero can get. `meter` enforces the limits on memory and time.
    fn record<'a>(
        &self,
        level: &'a Level,
        route: Option<Route>,
        output_limits: Capacity,
        countdown: &Countdown,
        meter: &mut Meter<'_>,
    ) -> Result<Animation<'a>> {
        // The search for the cells that a hero can reach gets half of the time, so that there is
        // time left to draw what it has found.
        let mut watch_search = |_| {
            if countdown.is_half_over() || interrupt::requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let recorded = match &route {
            Some(route) => Animation::of_within(level, route, meter),
            None => Animation::of_unsolvable_within(level, meter, Some(&mut watch_search)),
        };
        let mut animation = recorded.map_err(|shortage| self.gave_up(shortage))?;

        let moves = animation.moves();
        capacity::check(output_limits, level, moves)?;
        if animation.ending == RouteEnd::Won && route.is_some_and(|route| route.len() > moves) {
            print::warn(format_args!("the route goes on after move {moves} wins"));
        }

        if self.no_route {
            animation = animation.without_ending();
        }
        Ok(animation.in_words(Wording {
            lang: self.lang(),
            problem: self.reading.escape(),
        }))
    }

    /// Returns the bytes of the picture's file.
    fn draw(
        &self,
        format: Picture,
        animation: Animation<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u8>> {
        match format.draw_within(animation, meter) {
            Ok(bytes) => Ok(bytes),
            Err(DrawError::GaveUp(shortage)) => Err(self.gave_up(shortage)),
            Err(error @ DrawError::TooLarge(_)) => Err(error.into()),
        }
    }

    /// Writes the picture's file, and prints the animation's `summary` with the file's name.
    fn save(&self, path: &Path, bytes: &[u8], summary: &str) -> Result<()> {
        files::write(path, bytes, Existing::from_force_flag(self.force))?;

        let path = path.to_string_lossy();
        let path = safe(&path);
        let summary = safe(summary);
        let message = say!(
            self.lang(),
            "{summary} Wrote {path}\n",
            "{summary} 저장한 파일: {path}\n"
        );
        print::styled(message.trim_start())?;
        Ok(())
    }

    fn check_time(&self, countdown: &Countdown) -> Result<()> {
        if countdown.is_over() {
            return Err(self.gave_up(Shortage::Cancelled));
        }
        Ok(())
    }

    fn gave_up(&self, shortage: Shortage) -> anyhow::Error {
        self.budget.gave_up_on("the picture", shortage)
    }

    fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(system_lang)
    }
}
