//! Paints a [`Sketch`] as a PNG, or as a GIF with one frame.

use talchul_core::base::budget::{Metered, Shortage};

use super::canvas::{Canvas, Painter};
use super::palette::Palette;
use super::{gif, png};
use crate::animation::{CELL, Point, Rect, signed};
use crate::art::{Anchor, Colour, Hazard, Item, Mosaic, Sketch, Text, font, lettering};

/// Shapes have whole coordinates, and a pixel is too coarse for the strokes of a letter. So letters
/// are measured in units of which a pixel has this many.
const LETTER_UNITS_PER_PIXEL: i32 = 16;

/// Returns the contents of the PNG file.
pub(crate) fn draw_png(sketch: &Sketch, title: &str) -> Metered<Vec<u8>> {
    let (canvas, palette) = paint(sketch);
    // The size was already checked against the limits, so only an allocation can fail here.
    png::encode(&canvas, &palette, Some(title)).map_err(|_| Shortage::SystemMemory)
}

/// Returns the contents of the GIF file.
pub(crate) fn draw_gif(sketch: &Sketch, title: &str) -> Metered<Vec<u8>> {
    let (canvas, palette) = paint(sketch);
    // The size was already checked against the limits, so only an allocation can fail here.
    gif::encode_still(&canvas, &palette, Some(title)).map_err(|_| Shortage::SystemMemory)
}

fn paint(sketch: &Sketch) -> (Canvas, Palette) {
    let mut canvas = Canvas::new(sketch.width, sketch.height);
    canvas.fill(Colour::PAPER, Rect::new(0, 0, sketch.width, sketch.height));
    // The hazard matters only for sprites, and a sketch has none.
    let mut painter = Painter::new(Hazard::Water);

    for item in &sketch.items {
        match item {
            // With cells of `CELL` pixels, the unit of a shape is one pixel.
            Item::Shape(shape) => painter.draw_shape(&mut canvas, shape, Point::default(), CELL),
            Item::Mosaic(mosaic) => paint_mosaic(&mut canvas, mosaic),
            Item::Text(text) => paint_text(&mut painter, &mut canvas, text),
        }
    }
    (canvas, painter.palette)
}

fn paint_mosaic(canvas: &mut Canvas, mosaic: &Mosaic) {
    let side = mosaic.side;
    for (row, colours) in (0..).zip(&mosaic.rows) {
        for (col, &colour) in (0..).zip(colours) {
            let corner = mosaic.top_left.plus(Point::new(col * side, row * side));
            canvas.fill(colour, Rect::new(corner.x, corner.y, side, side));
        }
    }
}

/// Paints `text` in the stroke font, with a question mark for each character that the font lacks.
fn paint_text(painter: &mut Painter, canvas: &mut Canvas, text: &Text) {
    let advance = Text::room_for(1, text.font_size * LETTER_UNITS_PER_PIXEL);
    let step = advance / font::PITCH;
    let pitch = step * font::PITCH;
    let left = match text.anchor {
        Anchor::Start => 0,
        Anchor::Middle => -signed(text.content.chars().count()) * pitch / 2,
    };

    let cell_pixels = CELL / LETTER_UNITS_PER_PIXEL;
    for (index, symbol) in (0..).zip(text.content.chars()) {
        let symbol = if font::has_glyph(symbol) { symbol } else { '?' };
        let centre = Point::new(
            left + index * pitch + pitch / 2,
            font::descent(symbol) * step,
        );
        for stroke in lettering(&symbol.to_string(), text.colour, centre, step) {
            painter.draw_shape(canvas, &stroke, text.at, cell_pixels);
        }
    }
}
