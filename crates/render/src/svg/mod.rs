//! Writes colours, shapes and sprites as SVG, for the still picture and for the web page.
//!
//! The `Display` of a colour or a shape writes its SVG. A sprite (a picture the size of one cell)
//! is defined once in a [`SpriteSheet`], and each cell then refers to it with a short `<use>`
//! element.

mod area;
pub mod overlay;
pub(super) mod sketch;
pub(super) mod still;
mod still_board;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

pub(super) use talchul_report::document::escape_markup as escaped;

use crate::animation::{Animation, Point, Rect};
use crate::art::{Colour, Hazard, Outline, Shape, Sprite};
use crate::markup::Markup;
use crate::route::Surface;

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.light)
    }
}

/// The fonts of a picture's text, from the most to the least wanted.
const FONT_FAMILY: &str = "system-ui, Helvetica, Arial, sans-serif";

/// The attributes of a line drawn with a round pen.
const PEN: &str = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour;
        match &self.outline {
            Outline::Box { bounds, radius } => {
                let Rect {
                    left,
                    top,
                    width,
                    height,
                } = bounds;
                write!(
                    f,
                    r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" "#
                )?;
                match radius {
                    // Smoothed edges would leave seams between tiles.
                    0 => write!(f, r#"shape-rendering="crispEdges" fill="{colour}"/>"#),
                    _ => write!(f, r#"rx="{radius}" fill="{colour}"/>"#),
                }
            }
            Outline::Line { points, width } => {
                write!(
                    f,
                    r#"<polyline {PEN} stroke="{colour}" stroke-width="{width}" points=""#
                )?;
                for Point { x, y } in points {
                    write!(f, "{x},{y} ")?;
                }
                f.write_str(r#""/>"#)
            }
        }
    }
}

impl Surface for Markup<'_, '_> {
    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        writeln!(self, "{shape}")
    }

    fn dashed(&mut self, line: &Shape, dash: i32) -> fmt::Result {
        writeln!(self, r#"<g stroke-dasharray="{dash} {dash}">{line}</g>"#)
    }

    fn text(&mut self, text: &str, centre: Point, size: i32) -> fmt::Result {
        let x = centre.x;
        let y = baseline(centre, size);
        writeln!(
            self,
            r#"<text x="{x}" y="{y}" font-size="{size}">{text}</text>"#
        )
    }

    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        Markup::spend(self, bytes, work)
    }
}

/// SVG places text by its baseline, which is half a digit's height below the text's `centre`.
fn baseline(centre: Point, font_size: i32) -> i32 {
    centre.y + font_size * 3 / 8
}

/// The sprites that a document uses. Its `Display` writes a `<defs>` element that defines each
/// sprite once.
#[derive(Debug)]
pub(super) struct SpriteSheet {
    /// The number in each sprite's id. Sprites are numbered in the order of their first use.
    ids: BTreeMap<Sprite, usize>,
    hazard: Hazard,
    /// The start of every id. Each sheet in one document needs a different prefix.
    prefix: String,
}

impl SpriteSheet {
    pub(super) fn new(hazard: Hazard, prefix: &str) -> Self {
        Self {
            ids: BTreeMap::new(),
            hazard,
            prefix: escaped(prefix),
        }
    }

    /// Writes an element that shows `sprite` with its top left corner at `at`, and adds the sprite
    /// to the sheet if it is new.
    pub(super) fn put(&mut self, out: &mut impl Write, sprite: Sprite, at: Point) -> fmt::Result {
        let next_id = self.ids.len();
        let id = self.ids.entry(sprite).or_insert(next_id);
        write!(
            out,
            r##"<use href="#{}{id}" x="{}" y="{}"/>"##,
            self.prefix, at.x, at.y
        )
    }
}

impl fmt::Display for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<defs>\n")?;
        for (sprite, id) in &self.ids {
            write!(f, r#"<g id="{}{id}">"#, self.prefix)?;
            for shape in sprite.shapes(self.hazard) {
                write!(f, "{shape}")?;
            }
            f.write_str("</g>\n")?;
        }
        f.write_str("</defs>")
    }
}

/// The border around the board. It is a filled box that the tiles cover, except for `width` on
/// each side.
pub(super) fn rim(animation: &Animation<'_>, width: i32) -> Shape {
    let bounds = animation.opening.bounds().grown(width);
    Shape::rounded_box(Colour::of_rim(animation.level), bounds, width)
}
