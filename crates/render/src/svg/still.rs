//! Lays out an animation as one still SVG picture.
//!
//! From top to bottom, the picture has the title, the [board](super::still_board), the caption, a
//! line each for climbs and jumps, and a legend for the shades of water. Lengths here are pixels.
//!
//! The picture's height and the sprites that it uses are known only at the end. So the body is
//! written first, and the opening tag and the sprite sheet are then put before it.

use std::fmt::{self, Write};

use talchul_report::text::{clipped, wrapped};
use talchul_report::{say, tell};

use super::still_board::{SHADES, StillBoard, last_flood_turn, shade, stroke_attribute};
use super::{FONT_FAMILY, SpriteSheet, escaped};
use crate::animation::{Animation, CELL, LimitedMove, RouteEnd, signed};
use crate::art::{Colour, Hazard};
use crate::markup::Markup;

/// The length that the longer side of the board should not exceed.
const BOARD_SIDE: i32 = 1000;
const MAX_CELL_PIXELS: i32 = 56;
/// The least width of the picture, which leaves room for the caption under a narrow board.
const MIN_WIDTH: i32 = 460;
const MARGIN: i32 = 28;
const BOTTOM_MARGIN: i32 = 20;
const GAP_BELOW_BOARD: i32 = 14;
const LINE_HEIGHT: i32 = 21;
/// The estimated width of a character of the caption.
const CHAR_WIDTH: i32 = 8;
/// The side of a coloured square in the legend.
const SWATCH: i32 = 14;

/// Writes the whole SVG document.
pub(crate) fn write(out: &mut Markup<'_, '_>, animation: &Animation<'_>) -> fmt::Result {
    let cols = signed(animation.opening.cols);
    let rows = signed(animation.opening.rows);
    let cell_pixels = (BOARD_SIDE / cols.max(rows)).clamp(1, MAX_CELL_PIXELS);
    let width = (cols * cell_pixels + 2 * MARGIN).max(MIN_WIDTH);
    let summary = animation.summary();
    let mut sheet = SpriteSheet::new(Hazard::of(animation.words), "s");

    let mut layout = Layout {
        out,
        animation,
        width,
        y: MARGIN,
    };
    layout.title()?;
    layout.board(&mut sheet, cell_pixels)?;
    layout.caption(&summary)?;
    if animation.ending != RouteEnd::NoRoute {
        layout.climbs_and_jumps()?;
    }
    if let Some(last_turn @ 1..) = last_flood_turn(animation) {
        layout.water_legend(last_turn)?;
    }
    let height = layout.y + BOTTOM_MARGIN;

    let title = escaped(animation.level.title().unwrap_or(&summary));
    let paper = Colour::PAPER;
    let text = Colour::TEXT;
    out.prepend(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONT_FAMILY}" font-size="14" fill="{text}">
<title>{title}</title>
{sheet}
<rect width="{width}" height="{height}" rx="10" fill="{paper}"/>
"#
    ))?;
    writeln!(out, "</svg>")
}

/// Writes the parts of the picture, each below the one before.
struct Layout<'a, 'o, 'm> {
    out: &'a mut Markup<'o, 'm>,
    animation: &'a Animation<'a>,
    width: i32,
    /// The lower edge of what has been written so far.
    y: i32,
}

impl Layout<'_, '_, '_> {
    /// The number of characters that fit in a line of the caption.
    fn columns(&self) -> usize {
        usize::try_from((self.width - 2 * MARGIN) / CHAR_WIDTH).unwrap_or_default()
    }

    fn title(&mut self) -> fmt::Result {
        let Some(title) = self.animation.level.title() else {
            return Ok(());
        };
        // The title's font is larger, so only two thirds as many characters fit.
        let title = escaped(&clipped(title, self.columns() * 2 / 3));
        let style = r#"font-size="20" font-weight="bold""#;
        let baseline = self.y + 10;
        self.y += MARGIN + 4;
        writeln!(
            self.out,
            r#"<text x="{MARGIN}" y="{baseline}" {style}>{title}</text>"#
        )
    }

    /// Centres the board, and scales it so that the side of a cell is `cell_pixels`.
    fn board(&mut self, sheet: &mut SpriteSheet, cell_pixels: i32) -> fmt::Result {
        let scene = &self.animation.opening;
        let left = (self.width - signed(scene.cols) * cell_pixels) / 2;
        let top = self.y;
        let scale = f64::from(cell_pixels) / f64::from(CELL);
        self.y += signed(scene.rows) * cell_pixels + GAP_BELOW_BOARD;

        writeln!(
            self.out,
            r#"<g transform="translate({left} {top}) scale({scale})">"#
        )?;
        StillBoard::new(self.out, self.animation, sheet, cell_pixels).write()?;
        writeln!(self.out, "</g>")
    }

    fn caption(&mut self, summary: &str) -> fmt::Result {
        for line in wrapped(summary, self.columns()) {
            self.y += LINE_HEIGHT;
            let y = self.y;
            let line = escaped(&line);
            writeln!(self.out, r#"<text x="{MARGIN}" y="{y}">{line}</text>"#)?;
        }
        Ok(())
    }

    /// Says how many climbs and jumps are left at the end, and how each is drawn.
    fn climbs_and_jumps(&mut self) -> fmt::Result {
        let animation = self.animation;
        let words = animation.words;
        for (kind, total) in animation.opening.limited_moves() {
            let last_frame = animation.frames.last();
            let left = last_frame
                .and_then(|frame| frame.remaining.get(kind))
                .unwrap_or(total);
            let label = kind.label(words.lang);
            let look = escaped(&match kind {
                LimitedMove::Climbs => tell!(
                    words,
                    "A ladder marks each climbed {wall}.",
                    "사다리는 통과한 {wall}입니다."
                ),
                LimitedMove::Jumps => {
                    say!(words.lang, "A dotted arc is a jump.", "점선은 점프입니다.")
                }
            });
            let line = say!(
                words.lang,
                "{label}: {left} of {total}. {look}",
                "{label}: {left}번(처음에는 {total}번). {look}"
            );

            self.y += LINE_HEIGHT;
            self.faint_text(MARGIN, &line)?;
        }
        Ok(())
    }

    /// Draws the shades of water in a row, between the numbers 1 and `last_turn`.
    fn water_legend(&mut self, last_turn: u32) -> fmt::Result {
        let words = self.animation.words;
        self.y += LINE_HEIGHT + 4;

        // A shade is translucent, so each coloured square has the colour of the floor under it.
        let floor = stroke_attribute(Colour::FLOOR);
        let middle = self.y - 5;
        let mut x = MARGIN + SWATCH;
        for step in 0..SHADES {
            for style in [&floor, &shade(Hazard::of(words), step)] {
                write!(
                    self.out,
                    r#"<path stroke-width="{SWATCH}" {style} d="M{x} {middle}h{SWATCH}"/>"#
                )?;
            }
            x += SWATCH;
        }

        let meaning = tell!(
            words,
            "{last_turn}: the move after which {water} arrives",
            "{last_turn}: {water:이/가} 몇 번째 턴에 닿는지",
            last_turn
        );
        self.faint_text(MARGIN, "1")?;
        self.faint_text(x + 6, &escaped(&meaning))
    }

    /// Writes `markup` on the current line, starting at `x`.
    fn faint_text(&mut self, x: i32, markup: &str) -> fmt::Result {
        let y = self.y;
        let colour = Colour::FAINT;
        writeln!(
            self.out,
            r#"<text x="{x}" y="{y}" fill="{colour}">{markup}</text>"#
        )
    }
}
