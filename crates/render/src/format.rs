//! The file formats in which an animation or a grid can be drawn, and the size limits of each.
//!
//! The limits are checked before anything is drawn. They keep pictures readable, and they bound
//! the memory and the time that drawing takes.

use talchul_core::base::budget::{Meter, Metered, Shortage};
use talchul_core::level::Level;
use talchul_report::document::Document;
use talchul_report::{Lang, Wording, title};

use crate::animation::Animation;
use crate::grid::{self, GridPicture, Script};
use crate::markup::Markup;
use crate::page::{Arrangement, Page, Panel};
use crate::raster::{self, gif, png};
use crate::svg;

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
    /// The format for a file extension, which is given without its dot, in upper or lower case.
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

    /// Whether the format has room for `level` and for a route with this number of `moves`.
    #[must_use]
    pub fn holds(self, level: &Level, moves: usize) -> bool {
        self.check(level, moves).is_ok()
    }

    /// Checks that the format [has room](Self::holds) for `level` and the route.
    ///
    /// # Errors
    ///
    /// Returns [`DrawError::TooLarge`] with the limit that is exceeded.
    pub fn check(self, level: &Level, moves: usize) -> Result<(), DrawError> {
        self.capacity().check(level, moves)
    }

    /// The size limits of the format.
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

    /// Draws `animation`, and returns the contents of the file. SVG and HTML are in UTF-8.
    ///
    /// # Errors
    ///
    /// Returns an error if the animation is too large for the format, or the system refuses memory.
    pub fn draw(self, animation: Animation<'_>) -> Result<Vec<u8>, DrawError> {
        self.draw_within(animation, &mut Meter::unlimited())
    }

    /// Does the same as [`Self::draw`], within a budget.
    ///
    /// # Errors
    ///
    /// Returns an error if the animation is too large for the format, or the budget runs out.
    pub fn draw_within(
        self,
        animation: Animation<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u8>, DrawError> {
        self.check(animation.level, animation.moves())?;
        let bytes = match self {
            Self::Gif => gif::draw(&animation, meter)?,
            Self::Png => png::draw(&animation, meter)?,
            Self::Svg => Markup::collect(meter, |out| svg::still::write(out, &animation))?,
            Self::Html => draw_page(animation, meter)?,
        };
        Ok(bytes)
    }

    /// Draws `pictures` one under another, and returns the contents of the file. They are normally
    /// the cases of one input. A GIF has one still frame.
    ///
    /// # Errors
    ///
    /// Returns an error if the pictures are too large or too many, or the system refuses memory.
    pub fn draw_grids(
        self,
        pictures: &[GridPicture],
        title: &str,
        lang: Lang,
    ) -> Result<Vec<u8>, DrawError> {
        grid::limits::check(pictures, self)?;
        let bytes = match self {
            Self::Gif => {
                let sheet = grid::sheet(pictures, title, Script::Latin);
                raster::sketch::draw_gif(&sheet, title)?
            }
            Self::Png => {
                let sheet = grid::sheet(pictures, title, Script::Latin);
                raster::sketch::draw_png(&sheet, title)?
            }
            Self::Svg => {
                let sheet = grid::sheet(pictures, title, Script::Any);
                svg::sketch::draw(&sheet).into_bytes()
            }
            Self::Html => draw_page_of_grids(pictures, title, lang)?,
        };
        Ok(bytes)
    }
}

/// Draws a web page that shows only `animation`.
fn draw_page(animation: Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let words = animation.words;
    let title = title(animation.level, words.lang);
    let page = Page {
        title: title.as_deref().unwrap_or("talchul"),
        notes: Document::default(),
        panels: vec![Panel::new(String::new(), animation)],
        grids: Vec::new(),
        listings: Document::default(),
        words,
    };
    Markup::collect(meter, |out| page.write(out, Arrangement::SideBySide))
}

/// Draws a web page that shows only `pictures`.
fn draw_page_of_grids(pictures: &[GridPicture], title: &str, lang: Lang) -> Metered<Vec<u8>> {
    let page = Page {
        title,
        notes: Document::default(),
        panels: Vec::new(),
        grids: pictures.to_vec(),
        listings: Document::default(),
        words: Wording {
            lang,
            problem: None,
        },
    };
    Markup::collect(&mut Meter::unlimited(), |out| {
        page.write(out, Arrangement::Stacked)
    })
}

/// The reason why a picture could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// The map or the route is too large for the format. The message says which, and gives the
    /// limit.
    #[error("{0}")]
    TooLarge(String),
    /// Memory or time ran out.
    #[error(transparent)]
    GaveUp(#[from] Shortage),
}

/// The largest map and the longest route that an output can show readably.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// The output's name in an error message, such as "a GIF".
    pub name: &'static str,
    /// The side of the largest square map. A narrow map may have a side of up to `4 * side`, if it
    /// has at most `side * side` cells.
    pub side: usize,
    /// The number of moves in the longest route.
    pub moves: usize,
}

impl Capacity {
    /// Checks that `level`, and a route with this number of `moves`, are within the limits.
    ///
    /// # Errors
    ///
    /// Returns [`DrawError::TooLarge`] with the limit that is exceeded.
    pub fn check(self, level: &Level, moves: usize) -> Result<(), DrawError> {
        let Self {
            name,
            side,
            moves: max_moves,
        } = self;
        let rows = level.rows();
        let cols = level.cols();

        if rows * cols > side * side || rows.max(cols) > 4 * side {
            return Err(DrawError::TooLarge(format!(
                "the map is {rows} x {cols}, and {name} shows up to about {side} x {side}"
            )));
        }
        if moves > max_moves {
            return Err(DrawError::TooLarge(format!(
                "the route has {moves} moves, and {name} of this map shows up to {max_moves}"
            )));
        }
        Ok(())
    }
}
