//! The file formats that an animation is drawn in, and how much each can hold.

use super::animation::Animation;
use super::markup::Markup;
use super::page::{Page, Panel};
use super::raster::{gif, png};
use super::svg;
use talchul_core::base::budget::{Meter, Shortage};
use talchul_core::level::Level;
use talchul_report::title;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// An animation that loops.
    Gif,
    /// A still picture of the route.
    Svg,
    /// A web page to step through.
    Html,
    /// A still picture of the route, in pixels.
    Png,
}

impl Picture {
    /// The format that a file name's extension stands for, in either case and without its dot.
    #[must_use]
    pub fn from_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Whether the format has room for `level` and a route of so many `moves`.
    #[must_use]
    pub fn holds(self, level: &Level, moves: usize) -> bool {
        self.check(level, moves).is_ok()
    }

    /// # Errors
    ///
    /// Unless it [holds](Self::holds) them.
    pub fn check(self, level: &Level, moves: usize) -> Result<(), DrawError> {
        self.capacity().check(level, moves)
    }

    pub fn capacity(self) -> Capacity {
        match self {
            Self::Gif => Capacity {
                name: "a GIF",
                side: 100,
                moves: 3000,
            },
            Self::Html => Capacity {
                name: "a page",
                side: 100,
                moves: 10_000,
            },
            Self::Png => Capacity {
                name: "a PNG",
                side: 256,
                moves: 100_000,
            },
            Self::Svg => Capacity {
                name: "an SVG",
                side: 1024,
                moves: 1_000_000,
            },
        }
    }

    /// The file's bytes, which for SVG and HTML are UTF-8.
    ///
    /// # Errors
    ///
    /// If the format does not [hold](Self::holds) the animation, or the system refuses memory.
    pub fn draw(self, animation: Animation<'_>) -> Result<Vec<u8>, DrawError> {
        self.draw_within(animation, &mut Meter::unlimited())
    }

    pub fn draw_within(
        self,
        animation: Animation<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u8>, DrawError> {
        self.capacity().check(animation.level, animation.moves())?;
        Ok(match self {
            Self::Gif => gif::draw(&animation, meter),
            Self::Png => png::draw(&animation, meter),
            Self::Svg => Markup::collect(meter, |out| svg::still::write(out, &animation)),
            Self::Html => {
                let (title, words) = (
                    title(animation.level, animation.words.lang),
                    animation.words,
                );
                let title = title.as_deref().unwrap_or("talchul");
                let panels = vec![Panel::new(String::new(), animation)];
                let (notes, listings) = Default::default();
                let page = Page {
                    title,
                    notes,
                    panels,
                    listings,
                    words,
                };
                Markup::collect(meter, |out| page.write(out))
            }
        }?)
    }
}

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// The map or the route is too large for the format, as the text says.
    #[error("{0}")]
    TooLarge(String),
    /// Memory or time ran out.
    #[error(transparent)]
    GaveUp(#[from] Shortage),
}

/// The most that an output can show and still be worth looking at.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub name: &'static str,
    /// Of the largest square map. A narrow map of as many cells may be four times as long.
    pub side: usize,
    pub moves: usize,
}

impl Capacity {
    pub fn check(self, level: &Level, moves: usize) -> Result<(), DrawError> {
        let (
            Self {
                name,
                side,
                moves: most,
            },
            rows,
            cols,
        ) = (self, level.rows(), level.cols());
        Err(DrawError::TooLarge(
            if rows * cols > side * side || rows.max(cols) > 4 * side {
                format!("the map is {rows} x {cols}, and {name} shows up to about {side} x {side}")
            } else if moves > most {
                format!("the route has {moves} moves, and {name} of this map shows up to {most}")
            } else {
                return Ok(());
            },
        ))
    }
}
