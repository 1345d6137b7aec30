//! Sprites as SVG, for the still picture and for the page.

pub mod overlay;
pub(super) mod still;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::animation::{Animation, Point, units};
use super::art::{Colour, Form, Hazard, Shape, Sprite};
use super::markup::Markup;
use super::route::Surface;
pub(super) use talchul_report::document::escape_markup as escaped;

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.light)
    }
}

/// The attributes of a line drawn with a round pen.
const PEN: &str = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour;
        match &self.form {
            Form::Box([x, y, width, height], radius) => {
                write!(
                    f,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#
                )?;
                match radius {
                    // Smoothed edges would leave seams between tiles.
                    0 => write!(f, r#"shape-rendering="crispEdges" fill="{colour}"/>"#),
                    _ => write!(f, r#"rx="{radius}" fill="{colour}"/>"#),
                }
            }
            Form::Line(points, width) => {
                write!(
                    f,
                    r#"<polyline {PEN} stroke="{colour}" stroke-width="{width}" points=""#
                )?;
                points.iter().try_for_each(|(x, y)| write!(f, "{x},{y} "))?;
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
        let (x, y) = (centre.x, centre.y + size * 3 / 8);
        writeln!(
            self,
            r#"<text x="{x}" y="{y}" font-size="{size}">{text}</text>"#
        )
    }

    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        Markup::spend(self, bytes, work)
    }
}

/// The sprites in use, each defined once. It is displayed as their definitions.
#[derive(Debug)]
pub(super) struct SpriteSheet {
    ids: BTreeMap<Sprite, usize>,
    hazard: Hazard,
    /// Starts every id. Sheets in one document need one each.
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

    /// Writes an element that shows `sprite` at `at`.
    pub(super) fn put(&mut self, out: &mut impl Write, sprite: Sprite, at: Point) -> fmt::Result {
        let next = self.ids.len();
        let id = self.ids.entry(sprite).or_insert(next);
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
            sprite
                .shapes(self.hazard)
                .iter()
                .try_for_each(|shape| write!(f, "{shape}"))?;
            f.write_str("</g>\n")?;
        }
        f.write_str("</defs>")
    }
}

/// A border `width` thick round the board.
pub(super) fn rim(animation: &Animation<'_>, width: i32) -> Shape {
    let colour = Colour::of_rim(animation.level);
    let [across, down] =
        [animation.opening.cols, animation.opening.rows].map(|n| units(n) + 2 * width);
    Shape {
        colour,
        form: Form::Box([-width, -width, across, down], width),
    }
}
