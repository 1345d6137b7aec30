//! Writes a [`Sketch`] as an SVG that can be a file of its own or a part of a page.
//!
//! It has no ids, so a page can hold any number of them. It has no styles either, which the web
//! app's content security policy would refuse. Every colour is an attribute, and that is how the
//! dark [theme](crate::theme) of a page finds it.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::area::Area;
use super::still_board::stroke_attribute;
use super::{FONT_FAMILY, baseline, escaped};
use crate::animation::Point;
use crate::art::{Anchor, Colour, Item, Mosaic, Sketch, Text};

/// Returns the `<svg>` element.
pub(crate) fn draw(sketch: &Sketch) -> String {
    let mut svg = String::new();
    // Writing to a `String` cannot fail.
    let _ = write_sketch(&mut svg, sketch);
    svg
}

fn write_sketch(out: &mut String, sketch: &Sketch) -> fmt::Result {
    let Sketch { width, height, .. } = sketch;
    let label = escaped(&sketch.description);
    let paper = Colour::PAPER;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}" font-family="{FONT_FAMILY}">
<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>"#
    )?;
    for item in &sketch.items {
        match item {
            Item::Shape(shape) => writeln!(out, "{shape}")?,
            Item::Mosaic(mosaic) => write_mosaic(out, mosaic)?,
            Item::Text(text) => write_text(out, text)?,
        }
    }
    writeln!(out, "</svg>")
}

/// Writes one path for each colour.
fn write_mosaic(out: &mut String, mosaic: &Mosaic) -> fmt::Result {
    let mut areas = BTreeMap::<Colour, Area>::new();
    for (row, colours) in mosaic.rows.iter().enumerate() {
        let mut col = 0;
        for run in colours.chunk_by(Colour::eq) {
            let area = areas.entry(run[0]).or_default();
            area.add_run(row, col, run.len())?;
            col += run.len();
        }
    }

    let Point { x, y } = mosaic.top_left;
    let side = mosaic.side;
    writeln!(
        out,
        r#"<g transform="translate({x} {y}) scale({side})" shape-rendering="crispEdges">"#
    )?;
    for (colour, Area { path, .. }) in areas {
        writeln!(out, r#"<path {} d="{path}"/>"#, stroke_attribute(colour))?;
    }
    writeln!(out, "</g>")
}

fn write_text(out: &mut String, text: &Text) -> fmt::Result {
    let Text {
        font_size, colour, ..
    } = text;
    let x = text.at.x;
    let y = baseline(text.at, *font_size);
    write!(
        out,
        r#"<text x="{x}" y="{y}" font-size="{font_size}" fill="{colour}""#
    )?;
    match text.anchor {
        Anchor::Start => {}
        Anchor::Middle => out.push_str(r#" text-anchor="middle""#),
    }
    if text.is_bold {
        out.push_str(r#" font-weight="bold""#);
    }
    writeln!(out, ">{}</text>", escaped(&text.content))
}
