//! An animation as one still PNG: the opening scene, with the route over it.

use std::fmt;

use super::canvas::Canvas;
use super::stage::Stage;
use crate::animation::{Animation, CELL, Ground, Point, units};
use crate::art::{Colour, Shape, Sprite, lettering};
use crate::route::{self, Surface};
use talchul_core::base::budget::{Meter, Metered, Shortage};
use talchul_report::text::safe;

pub(crate) fn draw(animation: &Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let (opening, end) = (&animation.opening, animation.scene_after(animation.moves()));
    // A multiple of 4 keeps the walls' faces on whole pixels.
    let cell = (1280 * CELL / units(opening.rows.max(opening.cols)) / 4 * 4).clamp(8, CELL);
    let mut stage = Stage::for_animation(animation, cell, meter)?;
    let mut picture = Still {
        canvas: stage.draw(opening),
        stage,
        meter,
        shortage: Shortage::Memory,
    };
    // Numbers must be legible, however small the cells are.
    let em = (48 * CELL / cell).max(CELL);
    route::lines(&mut picture, animation, em).map_err(|_| picture.shortage)?;
    // Over the route, so that their letters can be read.
    for ((pos, tile), after) in opening.placed_tiles().zip(&end.tiles) {
        let sprite = match tile.ground {
            Ground::Key(letter) => Sprite::Key(letter),
            Ground::Door(letter) => Sprite::Door(letter),
            Ground::Exit => Sprite::Exit,
            Ground::Wall { .. } if after.visited => Sprite::Ladder,
            _ => continue,
        };
        if opening.blocks.binary_search(&pos).is_err() {
            picture.put(sprite, Point::of(pos));
        }
    }
    opening
        .pieces
        .iter()
        .for_each(|piece| picture.put(Sprite::of(piece), piece.at));
    end.mark
        .into_iter()
        .for_each(|pos| picture.put(Sprite::Mark, Point::of(pos)));
    route::numbers(&mut picture, animation, em).map_err(|_| picture.shortage)?;
    picture
        .stage
        .caption(&mut picture.canvas, animation, &end, animation.moves());
    // The capacity bounds the size, so only allocation can fail.
    picture
        .encode(animation.level.title())
        .map_err(|_| Shortage::SystemMemory)
}

struct Still<'a, 'm> {
    stage: Stage,
    canvas: Canvas,
    meter: &'a mut Meter<'m>,
    /// What the last [`fmt::Error`] stood for.
    shortage: Shortage,
}

impl Still<'_, '_> {
    fn put(&mut self, sprite: Sprite, at: Point) {
        let (place, height) = (self.stage.place(at, CELL), self.canvas.height);
        self.stage
            .painter
            .draw(&mut self.canvas, sprite, place, height);
    }

    fn encode(&self, title: Option<&str>) -> Result<Vec<u8>, png::EncodingError> {
        let (
            Canvas {
                width,
                height,
                pixels,
            },
            mut bytes,
        ) = (&self.canvas, Vec::new());
        let mut encoder =
            png::Encoder::new(&mut bytes, width.unsigned_abs(), height.unsigned_abs());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.stage.painter.palette());
        // Drawing a title would take a font for every script.
        if let Some(title) = title {
            encoder.add_itxt_chunk("Title".into(), safe(title).into())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl Surface for Still<'_, '_> {
    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        let Stage {
            painter,
            board: [x, y, ..],
            cell,
            ..
        } = &mut self.stage;
        painter.draw_shape(&mut self.canvas, shape, Point { x: *x, y: *y }, *cell);
        self.spend(0, 64)
    }

    fn text(&mut self, text: &str, centre: Point, size: i32) -> fmt::Result {
        lettering(text, Colour::BLACK, (centre.x, centre.y), size / 9)
            .iter()
            .try_for_each(|it| self.shape(it))
    }

    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        self.meter
            .charge(bytes)
            .and_then(|()| self.meter.work(work))
            .map_err(|shortage| {
                self.shortage = shortage;
                fmt::Error
            })
    }
}
