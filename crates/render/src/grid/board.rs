//! Draws the floors of a picture as the items of a sketch. Lengths here are pixels.
//!
//! A large cell is a rounded tile with text. A small cell is a plain square, and its computed
//! number becomes a shade, which a scale under the floors explains.

use talchul_core::grid::Place;
use talchul_report::Lang;

use super::cell::{Cell, Mark};
use super::layout::{Fonts, LABEL_FONT, LABEL_HEIGHT, Layout};
use super::tints::{NUMBER_SHADES, Scale, ink_on};
use super::{GridPicture, floor_label};
use crate::animation::{Point, Rect, signed};
use crate::art::{Anchor, Colour, Item, Mosaic, Shape, Text};

/// The thickness of an outline. Around a small cell it reaches this far outside the floor.
pub(super) const OUTLINE: i32 = 3;
const TILE_RADIUS: i32 = 5;
/// How far a computed number is below the centre of its cell, which leaves room for the corner.
const NUMBER_DROP: i32 = 5;
/// The outline of a small cell covers its neighbours. With more outlines than this, they would hide
/// the grid, so the cells themselves take the outline's colour instead.
const MAX_SMALL_OUTLINES: usize = 2000;
/// The side of a coloured square in the scale.
const SWATCH: i32 = 14;
/// The space between the squares of the scale and the numbers at its ends.
const SWATCH_GAP: i32 = 6;

/// The items that show `picture` with its top left corner at `origin`. The floors are labelled in
/// `lang`.
pub(super) fn draw(picture: &GridPicture, layout: Layout, origin: Point, lang: Lang) -> Vec<Item> {
    let mut board = Board {
        picture,
        layout,
        origin,
        items: Vec::new(),
    };
    match layout.fonts {
        Some(fonts) => board.tiles(fonts),
        None => board.plain_squares(),
    }
    if layout.labels_floors() {
        board.floor_labels(lang);
    }
    if let Some(scale) = layout.scale {
        board.scale(scale);
    }
    board.items
}

/// Collects the items of one picture.
struct Board<'a> {
    picture: &'a GridPicture,
    layout: Layout,
    origin: Point,
    items: Vec<Item>,
}

impl<'a> Board<'a> {
    fn tiles(&mut self, fonts: Fonts) {
        let has_numbers = self.picture.has_numbers();
        for (place, cell) in self.placed_cells() {
            let tile = self.bounds_of(place).grown(-1);
            let fill = self.fill_of(cell);
            if cell.mark == Some(Mark::Outlined) {
                // A line of paper inside the outline sets it off from a region of a similar colour.
                self.rounded_box(Colour::HERO, tile.grown(1), TILE_RADIUS + 1);
                self.rounded_box(Colour::PAPER, tile.grown(1 - OUTLINE), TILE_RADIUS - 2);
                self.rounded_box(fill, tile.grown(-OUTLINE), TILE_RADIUS - 3);
            } else {
                self.rounded_box(fill, tile, TILE_RADIUS);
            }

            if has_numbers {
                self.number_and_corner(cell, tile, fonts);
            } else {
                let is_bold = cell.mark == Some(Mark::FirstWrong);
                let own = Text::new(cell.own.clone(), centre_of(tile), fonts.main, ink_on(fill));
                self.text(Text {
                    anchor: Anchor::Middle,
                    is_bold,
                    ..own
                });
            }
        }
    }

    /// Writes the text of a cell in a picture that has computed numbers. Only those are in the
    /// middle, so a cell's own value can never be taken for one.
    fn number_and_corner(&mut self, cell: &Cell, tile: Rect, fonts: Fonts) {
        let ink = ink_on(self.fill_of(cell));
        let has_corner = cell.number.is_none() || cell.own_matters;
        if has_corner {
            let inset = Point::new(OUTLINE + 1, OUTLINE + 1 + fonts.corner / 2);
            let at = tile.top_left().plus(inset);
            self.text(Text::new(cell.own.clone(), at, fonts.corner, ink));
        }
        if let Some(number) = cell.number {
            let at = centre_of(tile).plus(Point::new(0, NUMBER_DROP));
            let text = Text::new(number.to_string(), at, fonts.main, ink);
            self.text(Text {
                anchor: Anchor::Middle,
                is_bold: true,
                ..text
            });
        }
    }

    fn plain_squares(&mut self) {
        let framed: Vec<_> = self
            .placed_cells()
            .filter(|(_, cell)| cell.is_framed())
            .collect();
        let has_outlines = framed.len() <= MAX_SMALL_OUTLINES;

        for floor in 0..self.picture.size.floors {
            let colour_of = |cell: &Cell| {
                if cell.is_framed() && !has_outlines {
                    outline_colour(cell)
                } else {
                    self.fill_of(cell)
                }
            };
            let rows = self.picture.rows_of(floor);
            let mosaic = Mosaic {
                top_left: self.top_left_of(floor),
                side: self.layout.cell_height,
                rows: rows
                    .map(|row| row.iter().map(colour_of).collect())
                    .collect(),
            };
            self.items.push(Item::Mosaic(mosaic));
        }

        if has_outlines {
            // All the outlines go first, so that neighbouring cells end up sharing one.
            for &(place, cell) in &framed {
                let outline = self.bounds_of(place).grown(OUTLINE);
                self.rounded_box(outline_colour(cell), outline, 0);
            }
            for &(place, cell) in &framed {
                self.rounded_box(self.fill_of(cell), self.bounds_of(place), 0);
            }
        }
    }

    fn floor_labels(&mut self, lang: Lang) {
        for floor in 0..self.picture.size.floors {
            let at = self
                .top_left_of(floor)
                .plus(Point::new(1, -LABEL_HEIGHT / 2));
            self.text(Text::new(
                floor_label(floor, lang),
                at,
                LABEL_FONT,
                Colour::FAINT,
            ));
        }
    }

    /// Draws the shades of the numbers in a row, between the least number and the greatest.
    fn scale(&mut self, scale: Scale) {
        let least = scale.least.to_string();
        let middle = self.layout.height() - LABEL_HEIGHT / 2;
        let start = self.origin.plus(Point::new(0, middle));
        let swatches_left = start.x + Text::room_for(least.len(), LABEL_FONT) + SWATCH_GAP;
        let swatches_right = swatches_left + signed(NUMBER_SHADES.len()) * SWATCH;
        let end = Point::new(swatches_right + SWATCH_GAP, start.y);

        self.text(Text::new(least, start, LABEL_FONT, Colour::TEXT));
        self.items.push(Item::Mosaic(Mosaic {
            top_left: Point::new(swatches_left, start.y - SWATCH / 2),
            side: SWATCH,
            rows: vec![NUMBER_SHADES.to_vec()],
        }));
        self.text(Text::new(
            scale.most.to_string(),
            end,
            LABEL_FONT,
            Colour::TEXT,
        ));
    }

    fn fill_of(&self, cell: &Cell) -> Colour {
        match cell.mark {
            Some(Mark::FirstWrong) => return Colour::ALARM,
            Some(Mark::Wrong) => return Colour::MISTAKE,
            Some(Mark::Outlined) | None => {}
        }
        if let Some(region) = cell.region {
            return region.colour;
        }
        match (cell.number, self.layout.scale) {
            (Some(number), Some(scale)) => scale.shade_of(number, &NUMBER_SHADES),
            // The usual colour of a wall is too close to some shades of the scale.
            (None, Some(_)) if cell.tint == Colour::SOLID => Colour::BLACK,
            _ => cell.tint,
        }
    }

    fn placed_cells(&self) -> impl Iterator<Item = (Place, &'a Cell)> + use<'a> {
        self.picture.size.places().zip(&self.picture.cells)
    }

    fn top_left_of(&self, floor: usize) -> Point {
        self.origin.plus(self.layout.floor_bounds(floor).top_left())
    }

    fn bounds_of(&self, place: Place) -> Rect {
        let bounds = self.layout.cell_bounds(place);
        let top_left = self.origin.plus(bounds.top_left());
        Rect::new(top_left.x, top_left.y, bounds.width, bounds.height)
    }

    fn rounded_box(&mut self, colour: Colour, bounds: Rect, radius: i32) {
        self.items
            .push(Item::Shape(Shape::rounded_box(colour, bounds, radius)));
    }

    fn text(&mut self, text: Text) {
        self.items.push(Item::Text(text));
    }
}

fn outline_colour(cell: &Cell) -> Colour {
    if cell.mark == Some(Mark::FirstWrong) {
        Colour::ALARM
    } else {
        Colour::HERO
    }
}

fn centre_of(tile: Rect) -> Point {
    Point::new(tile.left + tile.width / 2, tile.top + tile.height / 2)
}
