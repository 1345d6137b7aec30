//! The forms that an animation can take, and how much each can hold.

use std::path::Path;

use anyhow::{Result, bail};

use super::animation::Animation;
use super::page::{Controls, Page, Panel};
use super::{gif, svg};
use crate::level::Level;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    Gif,
    Svg,
    Html,
}

impl Picture {
    /// The kind that a file's name asks for.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("gif") => Self::Gif,
            Some("svg") => Self::Svg,
            Some("html" | "htm") => Self::Html,
            _ => bail!(
                "cannot tell what to write to {}; end its name in .gif, .svg or .html",
                path.display()
            ),
        })
    }

    pub(crate) fn draw(self, animation: Animation<'_>) -> Result<Vec<u8>> {
        Format::File(self).check(animation.level, animation.moves())?;
        match self {
            Self::Gif => gif::draw(&animation),
            Self::Svg => Ok(svg::still::draw(&animation)?.into()),
            Self::Html => {
                let title = animation.level.title().unwrap_or("talchul");
                let panels =
                    vec![Panel { heading: String::new(), ending: animation.summary(), animation }];
                let (notes, listings) = Default::default();
                Ok(Page { title, notes, panels, listings, controls: &Controls::ENGLISH }
                    .draw()?
                    .into())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    File(Picture),
    /// A terminal, which scrolls.
    Screen,
    /// Text, one frame after another.
    Frames,
}

impl Format {
    /// Refuses what would not be worth looking at, and says what to do instead.
    pub(crate) fn check(self, level: &Level, moves: usize) -> Result<()> {
        const SOLVE: &str = "`talchul solve` prints the route";
        let (rows, cols) = (level.rows(), level.cols());
        let (name, side, most_moves) = self.capacity(level);
        let excess = if !self.holds(level, 0) {
            format!("the map is {rows} x {cols}, and {name} shows up to about {side} x {side}")
        } else if moves > most_moves {
            format!("the route has {moves} moves, and {name} of this map shows up to {most_moves}")
        } else {
            return Ok(());
        };
        let cures = [
            (Self::File(Picture::Svg), "-o FILE.svg draws a still picture"),
            (Self::Screen, "`talchul show` in a terminal scrolls"),
        ];
        let cure = cures.into_iter().find(|(format, _)| format.holds(level, moves));
        bail!("{excess}; {}", cure.map_or(SOLVE, |(_, cure)| cure))
    }

    /// A narrow map may be up to four times as long as a square one.
    fn holds(self, level: &Level, moves: usize) -> bool {
        let ((_, side, most_moves), rows, cols) =
            (self.capacity(level), level.rows(), level.cols());
        rows * cols <= side * side && rows.max(cols) <= 4 * side && moves <= most_moves
    }

    /// Its name, the side of the largest square map, and the most moves.
    fn capacity(self, level: &Level) -> (&'static str, usize, usize) {
        match self {
            Self::File(Picture::Gif) => ("a GIF", 100, 3000),
            Self::File(Picture::Html) => ("a page", 100, 10_000),
            Self::File(Picture::Svg) => ("an SVG", 1024, 1_000_000),
            Self::Screen => ("a terminal", 4096, 1_000_000),
            Self::Frames => ("a list of frames", 1024, (1 << 24) / (level.rows() * level.cols())),
        }
    }
}
