//! What each thing looks like, as boxes and lines in a cell of 64 by 64.

use super::{Colour, font};
use crate::level::Letter;
use crate::render::animation::{CELL, Ground, Piece, SceneTile};

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// Left, top, width and height, and the radius of the corners.
    Box([i32; 4], i32),
    /// Points, joined by a round pen of this width.
    Line(Vec<(i32, i32)>, i32),
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) colour: Colour,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Sprite {
    /// Fills its cell.
    Tile(SceneTile),
    Key(Letter),
    Door(Letter),
    Exit,
    /// A cell that a hero can reach, over the shade of water.
    Reach,
    Hero,
    Decoy,
    Block,
    /// Points at where a move went wrong.
    Mark,
    /// A character of a caption.
    Glyph(char),
}

impl Sprite {
    pub(crate) fn of(piece: &Piece) -> Self {
        if piece.is_hero { Self::Hero } else { Self::Decoy }
    }

    /// From the back to the front.
    pub(crate) fn shapes(self) -> Vec<Shape> {
        let mut pen = Pen::default();
        match self {
            Self::Tile(tile) => pen.tile(tile),
            Self::Key(letter) => pen.key(letter),
            Self::Door(letter) => pen.door(letter),
            Self::Exit => pen.exit(),
            Self::Reach => pen.rounded_box(Colour::REACH, [17, 17, 30, 30], 6),
            Self::Hero => {
                pen.disc(Colour::HERO_RIM, (32, 32), 26);
                pen.disc(Colour::HERO, (32, 31), 23);
                for x in [23, 41] {
                    pen.rounded_box(Colour::WHITE, [x - 7, 18, 14, 18], 7);
                    pen.disc(Colour::BLACK, (x + 1, 28), 4);
                }
                pen.line(Colour::HERO_RIM, &[(26, 43), (30, 45), (34, 45), (38, 43)], 3);
            }
            Self::Decoy => {
                pen.disc(Colour::DECOY_RIM, (32, 32), 26);
                pen.disc(Colour::DECOY, (32, 31), 23);
                pen.rounded_box(Colour::WHITE, [18, 27, 28, 9], 4);
            }
            Self::Block => {
                pen.rounded_box(Colour::BLOCK_RIM, [4, 4, 56, 56], 8);
                pen.rounded_box(Colour::BLOCK, [7, 7, 50, 47], 5);
                for y in [18, 32] {
                    pen.line(Colour::BLOCK_RIM, &[(21, y), (32, y + 10), (43, y)], 5);
                }
            }
            Self::Mark => {
                pen.line(Colour::ALARM, &[(3, 3), (61, 3), (61, 61), (3, 61), (3, 3)], 6);
                pen.disc(Colour::ALARM, (49, 15), 15);
                pen.line(Colour::WHITE, &[(43, 9), (55, 21)], 5);
                pen.line(Colour::WHITE, &[(55, 9), (43, 21)], 5);
            }
            Self::Glyph(symbol) => pen.glyph(Colour::TEXT, symbol, (32, 32), 5),
        }
        pen.0
    }
}

impl SceneTile {
    /// The one colour that stands for the tile where shapes cannot be drawn.
    pub(crate) fn colour(self) -> Colour {
        match self.ground {
            Ground::Wall { .. } => Colour::WALL,
            Ground::Exit => Colour::EXIT,
            Ground::Door(letter) => Colour::of(letter),
            _ if self.wet => Colour::WATER,
            _ if self.in_reach => Colour::REACH,
            _ => Colour::FLOOR,
        }
    }
}

#[derive(Default)]
struct Pen(Vec<Shape>);

impl Pen {
    fn rounded_box(&mut self, colour: Colour, bounds: [i32; 4], radius: i32) {
        self.0.push(Shape { colour, form: Form::Box(bounds, radius) });
    }

    fn disc(&mut self, colour: Colour, (x, y): (i32, i32), radius: i32) {
        self.rounded_box(colour, [x - radius, y - radius, 2 * radius, 2 * radius], radius);
    }

    fn line(&mut self, colour: Colour, points: &[(i32, i32)], width: i32) {
        self.0.push(Shape { colour, form: Form::Line(points.to_vec(), width) });
    }

    fn glyph(&mut self, colour: Colour, symbol: char, (x, y): (i32, i32), scale: i32) {
        for stroke in font::strokes(symbol) {
            let points = stroke.map(|(dx, dy)| (x + (dx - 2) * scale, y + (dy - 3) * scale));
            self.0.push(Shape { colour, form: Form::Line(points.collect(), scale + 1) });
        }
    }

    fn tile(&mut self, tile: SceneTile) {
        const WHOLE: [i32; 4] = [0, 0, CELL, CELL];
        if let Ground::Wall { face } = tile.ground {
            self.rounded_box(Colour::WALL, WHOLE, 0);
            if face {
                self.rounded_box(Colour::WALL_FACE, [0, 48, CELL, 16], 0);
            }
            return;
        }
        if tile.wet {
            self.rounded_box(Colour::WATER, WHOLE, 0);
            for (x, y) in [(9, 20), (27, 44)] {
                let wave = [(x, y), (x + 7, y - 4), (x + 14, y), (x + 21, y - 4), (x + 28, y)];
                self.line(Colour::WAVE, &wave, 4);
            }
        } else {
            self.rounded_box(Colour::GROUT, WHOLE, 0);
            self.rounded_box(
                if tile.in_reach { Colour::REACH } else { Colour::FLOOR },
                [2, 2, 60, 60],
                6,
            );
        }
        match tile.ground {
            Ground::Exit => self.exit(),
            Ground::Key(letter) => self.key(letter),
            Ground::Door(letter) => self.door(letter),
            Ground::OpenDoor(letter) => {
                for (x, y) in [(2, 2), (48, 2), (2, 48), (48, 48)] {
                    self.rounded_box(Colour::BLACK, [x, y, 14, 14], 4);
                    self.rounded_box(Colour::of(letter), [x + 2, y + 2, 10, 10], 2);
                }
                self.glyph(Colour::FAINT, letter.door_symbol(), (32, 32), 3);
            }
            Ground::Floor if tile.visited && !tile.wet => self.disc(Colour::TRAIL, (32, 32), 6),
            Ground::Floor | Ground::Wall { .. } => {}
        }
    }

    fn door(&mut self, letter: Letter) {
        self.rounded_box(Colour::BLACK, [2, 2, 60, 60], 7);
        self.rounded_box(Colour::of(letter), [5, 5, 54, 54], 4);
        self.glyph(Colour::BLACK, letter.door_symbol(), (26, 32), 5);
        self.disc(Colour::BLACK, (49, 29), 4);
        self.line(Colour::BLACK, &[(49, 30), (49, 38)], 4);
    }

    fn exit(&mut self) {
        self.disc(Colour::EXIT, (32, 32), 29);
        self.disc(Colour::HOLE, (32, 32), 23);
        self.line(Colour::WHITE, &[(26, 47), (26, 18), (43, 25), (26, 32)], 4);
        self.line(Colour::WHITE, &[(29, 22), (37, 25), (29, 28), (29, 24)], 5);
    }

    fn key(&mut self, letter: Letter) {
        for (colour, swell) in [(Colour::BLACK, 3), (Colour::of(letter), 0)] {
            self.line(colour, &[(34, 34), (54, 54)], 6 + 2 * swell);
            self.line(colour, &[(52, 52), (57, 47)], 5 + 2 * swell);
            self.line(colour, &[(44, 44), (49, 39)], 5 + 2 * swell);
            self.disc(colour, (25, 25), 19 + swell);
        }
        self.glyph(Colour::BLACK, letter.door_symbol(), (25, 25), 4);
    }
}
