//! The drawing of each sprite (a picture the size of one cell), as rounded boxes and lines.
//!
//! The numbers in this file are coordinates in a cell of 64 by 64 board units, from its top left
//! corner. A point is `(x, y)`, and a box is `[left, top, width, height]`. Later shapes cover
//! earlier ones, so an outline is drawn as a larger dark shape under a smaller light one.

use talchul_core::level::Letter;

use super::{Colour, Hazard, Shape, Sprite, lettering};
use crate::animation::{CELL, Ground, Point, Rect, SceneTile};

const CENTRE: (i32, i32) = (CELL / 2, CELL / 2);
const WHOLE_CELL: [i32; 4] = [0, 0, CELL, CELL];

impl Sprite {
    /// The shapes that make up the sprite, from back to front. `hazard` says whether wet tiles are
    /// drawn as water, as fire or as something else.
    pub(crate) fn shapes(self, hazard: Hazard) -> Vec<Shape> {
        let mut pen = Pen::default();
        match self {
            Self::Tile(tile) => pen.tile(tile, hazard),
            Self::Key(letter) => pen.key(letter),
            Self::Door(letter) => pen.door(letter),
            Self::Exit => pen.exit(),
            Self::Highlight => pen.highlight(),
            Self::Ladder => pen.ladder(),
            Self::JumpArrow => pen.jump_arrow(),
            Self::JumpDot => pen.jump_dot(),
            Self::Hero => pen.hero(),
            Self::Decoy => pen.decoy(),
            Self::Block => pen.block(),
            Self::Mark => pen.mark(),
            Self::Glyph(symbol) => pen.glyph(Colour::TEXT, symbol, CENTRE, 5),
        }
        pen.shapes
    }
}

/// Collects the shapes of one sprite.
#[derive(Default)]
struct Pen {
    shapes: Vec<Shape>,
}

// Basic shapes.
impl Pen {
    fn rounded_box(&mut self, colour: Colour, [left, top, width, height]: [i32; 4], radius: i32) {
        let bounds = Rect::new(left, top, width, height);
        self.shapes.push(Shape::rounded_box(colour, bounds, radius));
    }

    fn disc(&mut self, colour: Colour, (x, y): (i32, i32), radius: i32) {
        self.shapes
            .push(Shape::disc(colour, Point::new(x, y), radius));
    }

    fn line(&mut self, colour: Colour, points: &[(i32, i32)], width: i32) {
        let points = points.iter().map(|&(x, y)| Point::new(x, y)).collect();
        self.shapes.push(Shape::line(colour, points, width));
    }

    /// Draws a character that is centred on `(x, y)` and whose height is `6 * scale`.
    fn glyph(&mut self, colour: Colour, symbol: char, (x, y): (i32, i32), scale: i32) {
        let strokes = lettering(&symbol.to_string(), colour, Point::new(x, y), scale);
        self.shapes.extend(strokes);
    }
}

// Tiles, and the things that lie on them.
impl Pen {
    fn tile(&mut self, tile: SceneTile, hazard: Hazard) {
        if tile.ground.is_wall() {
            self.wall(tile);
            return;
        }

        self.floor(tile, hazard);
        match tile.ground {
            Ground::Exit if tile.wet && hazard == Hazard::Water => self.flooded_exit(),
            Ground::Exit => self.exit(),
            Ground::Key(letter) => self.key(letter),
            Ground::Door(letter) => self.door(letter),
            Ground::OpenDoor(letter) => self.open_door(letter),
            Ground::Floor if tile.visited && tile.wet => {
                // The usual dot of the trail would be hard to see on water.
                self.disc(Colour::WHITE, CENTRE, 11);
                self.disc(Colour::HERO_RIM, CENTRE, 7);
            }
            Ground::Floor if tile.visited => self.disc(Colour::TRAIL, CENTRE, 6),
            Ground::Floor | Ground::Wall { .. } => {}
        }
    }

    fn wall(&mut self, tile: SceneTile) {
        self.rounded_box(Colour::WALL, WHOLE_CELL, 0);
        if matches!(tile.ground, Ground::Wall { face: true }) {
            self.rounded_box(Colour::WALL_FACE, [0, 48, CELL, 16], 0);
        }
        if tile.is_highlighted {
            self.highlight();
        }
        if tile.visited {
            self.ladder();
        }
    }

    /// The background of a tile that is not a wall: dry floor, or the hazard that covers it.
    fn floor(&mut self, tile: SceneTile, hazard: Hazard) {
        if tile.wet {
            self.rounded_box(hazard.colour(), WHOLE_CELL, 0);
            self.hazard_pattern(hazard);
            if tile.is_highlighted {
                self.rounded_box(Colour::HERO_RIM, [14, 14, 36, 36], 8);
                self.highlight();
            }
        } else {
            let colour = if tile.is_highlighted {
                Colour::REACH
            } else {
                Colour::FLOOR
            };
            self.rounded_box(Colour::GROUT, WHOLE_CELL, 0);
            self.rounded_box(colour, [2, 2, 60, 60], 6);
        }
    }

    fn hazard_pattern(&mut self, hazard: Hazard) {
        match hazard {
            Hazard::Water => {
                self.wave((9, 20));
                self.wave((27, 44));
            }
            Hazard::Fire => self.flame(),
            Hazard::Monsters => self.monster(),
            Hazard::Other => self.spots(),
        }
    }

    /// A zigzag that runs to the right from `(x, y)`.
    fn wave(&mut self, (x, y): (i32, i32)) {
        let zigzag = [
            (x, y),
            (x + 7, y - 4),
            (x + 14, y),
            (x + 21, y - 4),
            (x + 28, y),
        ];
        self.line(Colour::WAVE, &zigzag, 4);
    }

    /// A red flame with a yellow core.
    fn flame(&mut self) {
        let tongues = [(21, 36), (19, 22), (27, 29), (34, 11), (44, 35)];
        self.disc(Colour::FLAME, (32, 40), 16);
        self.line(Colour::FLAME, &tongues, 8);
        self.line(Colour::FLAME, &[(33, 22), (33, 30)], 10);

        self.disc(Colour::GOLD, (32, 45), 8);
        self.line(Colour::GOLD, &[(28, 43), (33, 33), (36, 43)], 5);
    }

    /// A head with horns, slanted eyes and teeth.
    fn monster(&mut self) {
        let horns = [(20, 24), (15, 11), (32, 24), (49, 11), (44, 24)];
        let teeth = [(22, 46), (27, 42), (32, 46), (37, 42), (42, 46)];
        self.line(Colour::DECOY_RIM, &horns, 6);
        self.rounded_box(Colour::DECOY_RIM, [12, 18, 40, 36], 14);
        self.line(Colour::GOLD, &[(20, 29), (27, 33)], 5);
        self.line(Colour::GOLD, &[(44, 29), (37, 33)], 5);
        self.line(Colour::WHITE, &teeth, 3);
    }

    /// Three spots, for a hazard of no known kind.
    fn spots(&mut self) {
        for (centre, radius) in [((21, 22), 9), ((45, 30), 6), ((29, 46), 7)] {
            self.disc(Colour::BLOCK_RIM, centre, radius);
        }
    }

    /// A square that marks a cell that a hero can reach.
    fn highlight(&mut self) {
        self.rounded_box(Colour::REACH, [17, 17, 30, 30], 6);
    }

    /// Two rails and three rungs, with a dark outline.
    fn ladder(&mut self) {
        for (colour, width) in [(Colour::BLACK, 9), (Colour::GOLD, 5)] {
            for x in [19, 45] {
                self.line(colour, &[(x, 7), (x, 58)], width);
            }
            for y in [16, 33, 50] {
                self.line(colour, &[(19, y), (45, y)], width);
            }
        }
    }

    /// A key with its letter on the handle, and a dark outline.
    fn key(&mut self, letter: Letter) {
        for (colour, outline) in [(Colour::BLACK, 3), (Colour::of(letter), 0)] {
            self.line(colour, &[(34, 34), (54, 54)], 6 + 2 * outline);
            self.line(colour, &[(52, 52), (57, 47)], 5 + 2 * outline);
            self.line(colour, &[(44, 44), (49, 39)], 5 + 2 * outline);
            self.disc(colour, (25, 25), 19 + outline);
        }
        self.glyph(Colour::BLACK, letter.key_symbol(), (25, 23), 4);
    }

    /// A door with its letter and a keyhole.
    fn door(&mut self, letter: Letter) {
        self.rounded_box(Colour::BLACK, [2, 2, 60, 60], 7);
        self.rounded_box(Colour::of(letter), [5, 5, 54, 54], 4);
        self.glyph(Colour::BLACK, letter.door_symbol(), (26, 32), 5);
        self.disc(Colour::BLACK, (49, 29), 4);
        self.line(Colour::BLACK, &[(49, 30), (49, 38)], 4);
    }

    /// Four corner posts around a faint letter.
    fn open_door(&mut self, letter: Letter) {
        for (x, y) in [(2, 2), (48, 2), (2, 48), (48, 48)] {
            self.rounded_box(Colour::BLACK, [x, y, 14, 14], 4);
            self.rounded_box(Colour::of(letter), [x + 2, y + 2, 10, 10], 2);
        }
        self.glyph(Colour::FAINT, letter.door_symbol(), CENTRE, 3);
    }

    /// A round hole with a flag in it.
    fn exit(&mut self) {
        self.disc(Colour::EXIT, CENTRE, 29);
        self.disc(Colour::HOLE, CENTRE, 23);
        self.line(Colour::WHITE, &[(26, 47), (26, 18), (43, 25), (26, 32)], 4);
        self.line(Colour::WHITE, &[(29, 22), (37, 25), (29, 28), (29, 24)], 5);
    }

    /// An exit whose lower half is under water.
    fn flooded_exit(&mut self) {
        self.exit();
        self.rounded_box(Colour::WATER, [0, 34, CELL, 30], 0);
        self.wave((4, 38));
        self.wave((32, 38));
        self.wave((18, 54));
    }
}

// Things that move, and signs.
impl Pen {
    /// A ball with two eyes and a smile.
    fn hero(&mut self) {
        self.disc(Colour::HERO_RIM, CENTRE, 26);
        self.disc(Colour::HERO, (32, 31), 23);
        for x in [23, 41] {
            self.rounded_box(Colour::WHITE, [x - 7, 18, 14, 18], 7);
            self.disc(Colour::BLACK, (x + 1, 28), 4);
        }
        let smile = [(26, 43), (30, 45), (34, 45), (38, 43)];
        self.line(Colour::HERO_RIM, &smile, 3);
    }

    /// A ball with a bar across it, like a "no entry" sign.
    fn decoy(&mut self) {
        self.disc(Colour::DECOY_RIM, CENTRE, 26);
        self.disc(Colour::DECOY, (32, 31), 23);
        self.rounded_box(Colour::WHITE, [18, 27, 28, 9], 4);
    }

    /// A crate with two arrowheads that point down.
    fn block(&mut self) {
        self.rounded_box(Colour::BLOCK_RIM, [4, 4, 56, 56], 8);
        self.rounded_box(Colour::BLOCK, [7, 7, 50, 47], 5);
        for y in [18, 32] {
            self.line(Colour::BLOCK_RIM, &[(21, y), (32, y + 10), (43, y)], 5);
        }
    }

    fn jump_arrow(&mut self) {
        let arc = [
            (6, 52),
            (11, 29),
            (19, 16),
            (29, 12),
            (39, 16),
            (46, 29),
            (50, 50),
        ];
        self.line(Colour::HERO, &arc, 7);
        self.line(Colour::HERO, &[(38, 42), (50, 52), (59, 39)], 7);
    }

    fn jump_dot(&mut self) {
        self.disc(Colour::WHITE, CENTRE, 7);
        self.disc(Colour::HERO, CENTRE, 5);
    }

    /// A border around the cell, with a cross in its top right corner.
    fn mark(&mut self) {
        let border = [(3, 3), (61, 3), (61, 61), (3, 61), (3, 3)];
        self.line(Colour::ALARM, &border, 6);
        self.disc(Colour::ALARM, (49, 15), 15);
        self.line(Colour::WHITE, &[(43, 9), (55, 21)], 5);
        self.line(Colour::WHITE, &[(55, 9), (43, 21)], 5);
    }
}
