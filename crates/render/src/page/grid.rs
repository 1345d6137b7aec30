//! A grid on a page: a heading, the picture and its caption.

use std::fmt::{self, Write};

use crate::grid::{GridDrawing, GridPicture};
use crate::markup::Markup;
use crate::svg::escaped;

/// Writes the picture's `<section>`.
pub(super) fn write(out: &mut Markup<'_, '_>, picture: &GridPicture) -> fmt::Result {
    let GridDrawing {
        heading,
        svg,
        caption,
        is_failed,
        width,
    } = picture.draw();
    let class = if is_failed { "grid failed" } else { "grid" };
    let heading = escaped(&heading);
    write!(
        out,
        r#"<section class="{class}" style="--width:{width}"><h2>{heading}</h2><div>{svg}</div>"#
    )?;
    if !caption.is_empty() {
        write!(out, "<p>{}</p>", escaped(&caption))?;
    }
    writeln!(out, "</section>")
}
