//! A panel of a page: a heading, a board, a status line, and the sentence on how the route ends.

use std::fmt::{self, Write};

use serde::Serialize;
use talchul_core::base::budget::Metered;
use talchul_report::to_json;

use super::board::{BoardDrawing, frame_json, inventory_html, write_board};
use crate::animation::{Animation, RouteEnd};
use crate::markup::Markup;
use crate::svg::{SpriteSheet, escaped};

/// One animation on a page, with the text around it.
#[derive(Debug)]
pub struct Panel<'a> {
    /// The heading above the board, which may be empty.
    pub heading: String,
    /// What the board shows.
    pub animation: Animation<'a>,
    /// The sentence that says how the route ends.
    pub ending: String,
    /// Whether the panel shows a test case that a program failed. It then has a red border.
    pub is_failed: bool,
}

/// A drawn panel that a frontend, such as the web app, places on a page of its own.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PanelDrawing {
    /// The heading above the board, which may be empty.
    heading: String,
    board: BoardDrawing,
    /// The sentence that says how the route ends.
    ending: String,
    /// The number of moves after which the `ending` is shown.
    told_at: usize,
    /// Whether the panel shows a test case that a program failed.
    is_failed: bool,
}

impl<'a> Panel<'a> {
    /// A panel whose ending is the animation's summary.
    #[must_use]
    pub fn new(heading: String, animation: Animation<'a>) -> Self {
        // Without a route the summary is the goal, which the page shows already.
        let ending = if animation.ending == RouteEnd::NoRoute {
            String::new()
        } else {
            animation.summary()
        };
        Self {
            heading,
            animation,
            ending,
            is_failed: false,
        }
    }

    /// The move from which the ending is shown, which is normally the last. For a level that cannot
    /// be won, the ending is shown from the start, because it explains the highlighted cells.
    fn ending_shown_from(&self) -> usize {
        match self.animation.ending {
            RouteEnd::NoEscape { .. } => 0,
            _ => self.animation.moves(),
        }
    }

    /// The panel as data, for a frontend that lays out its own page. The ids in the board's markup
    /// start with `prefix`.
    ///
    /// # Errors
    ///
    /// Returns an error if the system refuses memory.
    pub fn draw(&self, prefix: &str) -> Metered<PanelDrawing> {
        Ok(PanelDrawing {
            heading: self.heading.clone(),
            board: BoardDrawing::of(&self.animation, prefix)?,
            ending: self.ending.clone(),
            told_at: self.ending_shown_from(),
            is_failed: self.is_failed,
        })
    }

    /// Writes the panel's `<section>`, and adds the sprites that it uses to `sheet`.
    pub(super) fn write(&self, out: &mut Markup<'_, '_>, sheet: &mut SpriteSheet) -> fmt::Result {
        let animation = &self.animation;
        let class = if self.is_failed {
            "panel failed"
        } else {
            "panel"
        };
        let heading = escaped(&self.heading);
        write!(
            out,
            r#"<section class="{class}"><h2>{heading}</h2><div class="view">"#
        )?;
        write_board(out, sheet, animation)?;
        writeln!(out, "</div>")?;

        let inventory = inventory_html(sheet, animation)?;
        writeln!(
            out,
            r#"<div class="status"><span class="move"></span><span class="keys">{inventory}</span></div>"#
        )?;
        let shown_from = self.ending_shown_from();
        let ending = escaped(&self.ending);
        writeln!(
            out,
            r#"<p class="ending" data-frame="{shown_from}" aria-live="polite">{ending}</p>"#
        )?;

        // The frames are written one at a time, so that the whole list is never in memory as JSON.
        out.write_str(r#"<script type="application/json">["#)?;
        for (index, frame) in animation.frames.iter().enumerate() {
            if index > 0 {
                out.write_str(",")?;
            }
            out.write_str(&to_json(&frame_json(animation, frame)))?;
        }
        writeln!(out, "]</script></section>")
    }
}
