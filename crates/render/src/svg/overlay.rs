//! What the level editor draws over a [`BoardDrawing`](crate::BoardDrawing).
//!
//! Each function returns SVG elements in board units, to be placed inside the board's `<svg>`.

use std::fmt::Write;

use talchul_core::analyze::{DangerMap, Fate};
use talchul_core::base::budget::Metered;
use talchul_core::level::{Layer, Level};

use crate::animation::{Animation, CELL, Point};
use crate::art::Colour;
use crate::markup::Markup;
use crate::route::draw_lines;

/// The lines of the route, a quarter thicker than on a still picture, and without move numbers.
///
/// # Errors
///
/// Returns an error if the system refuses memory.
pub fn route(animation: &Animation<'_>) -> Metered<String> {
    Markup::text(|out| draw_lines(out, animation, CELL * 5 / 4))
}

/// Tints the cells on which a hero may be unable to win: yellow if some of the positions with a
/// hero on the cell cannot be won, and red if none of them can be won.
///
/// A corner of each such cell shows the symbol of its [`Fate`]. In a level with water, the corner
/// instead shows the last turn in which a hero there can still win, if there is such a turn.
///
/// # Errors
///
/// Returns an error if the system refuses memory.
pub fn danger(level: &Level, danger: &DangerMap) -> Metered<String> {
    let has_water = level.map().has(Layer::Water);
    Markup::text(|out| {
        for pos in level.map().places() {
            let fate = danger.fate(pos);
            let colour = match fate {
                Fate::Unreached | Fate::Safe => continue,
                Fate::Risky => Colour::GOLD,
                Fate::Doomed => Colour::ALARM,
            };
            let text = match danger.deadline(pos) {
                Some(turn) if has_water => turn.to_string(),
                _ => fate.symbol().into(),
            };

            // The tint covers the floor tile, and the text is in its top right corner.
            let tint_at = Point::of(pos).plus(Point::new(2, 2));
            let text_at = Point::of(pos).plus(Point::new(49, 13));
            write!(
                out,
                r#"<rect x="{}" y="{}" width="60" height="60" rx="6" fill="{colour}" opacity=".25"/>"#,
                tint_at.x, tint_at.y
            )?;
            write!(
                out,
                r#"<text x="{}" y="{}">{text}</text>"#,
                text_at.x, text_at.y
            )?;
        }
        Ok(())
    })
}
