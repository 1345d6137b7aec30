//! What an editor lays over a [`Board`](crate::Board), as elements of SVG in its units.

use std::fmt::Write;

use crate::animation::{Animation, CELL, Point};
use crate::art::Colour;
use crate::markup::Markup;
use crate::route;
use talchul_core::analyze::{DangerMap, Fate};
use talchul_core::base::budget::Metered;
use talchul_core::level::{Layer, Level};

/// The line of the route.
pub fn route(animation: &Animation<'_>) -> Metered<String> {
    Markup::text(|out| route::lines(out, animation, CELL * 5 / 4))
}

/// A tint where a hero can be doomed, with a cross if it always is. With water, a cell has the
/// last turn in which a hero there can still win.
pub fn danger(level: &Level, danger: &DangerMap) -> Metered<String> {
    Markup::text(|out| {
        for pos in level.map().places() {
            let (Point { x, y }, fate) = (Point::of(pos), danger.fate(pos));
            let colour = match fate {
                Fate::Unreached | Fate::Safe => continue,
                Fate::Risky => Colour::GOLD,
                Fate::Doomed => Colour::ALARM,
            };
            let deadline = danger
                .deadline(pos)
                .filter(|_| level.map().has(Layer::Water));
            let text = deadline.map_or(fate.symbol().into(), |turn| turn.to_string());
            write!(
                out,
                r#"<rect x="{}" y="{}" width="60" height="60" rx="6" fill="{colour}" opacity=".25"/>"#,
                x + 2,
                y + 2
            )?;
            write!(out, r#"<text x="{}" y="{}">{text}</text>"#, x + 49, y + 13)?;
        }
        Ok(())
    })
}
