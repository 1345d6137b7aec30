//! What each thing looks like, as boxes and lines in a cell of 64 by 64.

use super::{Colour, Hazard, font};
use crate::animation::{Allowance, CELL, Ground, Piece, SceneTile};
use talchul_core::level::{Cell, Letter};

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
    /// Marks a wall that has been climbed.
    Ladder,
    /// Stands for jumps in a caption.
    Hop,
    /// One of the dots along a jump.
    Dot,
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
        if piece.is_hero {
            Self::Hero
        } else {
            Self::Decoy
        }
    }

    pub(crate) fn of_allowance(allowance: Allowance) -> Self {
        match allowance {
            Allowance::Climbs => Self::Ladder,
            Allowance::Jumps => Self::Hop,
        }
    }

    /// What stands for a kind of cell in a legend.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn of_cell(cell: Cell) -> Self {
        let tile = |ground, wet| {
            Self::Tile(SceneTile {
                ground,
                wet,
                visited: false,
                in_reach: false,
            })
        };
        match cell {
            Cell::Floor | Cell::Water => tile(Ground::Floor, cell == Cell::Water),
            Cell::Wall => tile(Ground::Wall { face: true }, false),
            Cell::Hero => Self::Hero,
            Cell::Decoy => Self::Decoy,
            Cell::Exit => Self::Exit,
            Cell::Key(letter) => Self::Key(letter),
            Cell::Door(letter) => Self::Door(letter),
            Cell::Block => Self::Block,
            _ => unreachable!("every variant has an arm above"),
        }
    }

    /// From the back to the front.
    pub(crate) fn shapes(self, hazard: Hazard) -> Vec<Shape> {
        let mut pen = Pen::default();
        match self {
            Self::Tile(tile) => pen.tile(tile, hazard),
            Self::Key(letter) => pen.key(letter),
            Self::Door(letter) => pen.door(letter),
            Self::Exit => pen.exit(),
            Self::Reach => pen.reach(),
            Self::Ladder => pen.ladder(),
            Self::Hop => {
                let arc = [
                    (6, 52),
                    (11, 29),
                    (19, 16),
                    (29, 12),
                    (39, 16),
                    (46, 29),
                    (50, 50),
                ];
                pen.line(Colour::HERO, &arc, 7);
                pen.line(Colour::HERO, &[(38, 42), (50, 52), (59, 39)], 7);
            }
            Self::Dot => {
                pen.disc(Colour::WHITE, (32, 32), 7);
                pen.disc(Colour::HERO, (32, 32), 5);
            }
            Self::Hero => {
                pen.disc(Colour::HERO_RIM, (32, 32), 26);
                pen.disc(Colour::HERO, (32, 31), 23);
                for x in [23, 41] {
                    pen.rounded_box(Colour::WHITE, [x - 7, 18, 14, 18], 7);
                    pen.disc(Colour::BLACK, (x + 1, 28), 4);
                }
                pen.line(
                    Colour::HERO_RIM,
                    &[(26, 43), (30, 45), (34, 45), (38, 43)],
                    3,
                );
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
                pen.line(
                    Colour::ALARM,
                    &[(3, 3), (61, 3), (61, 61), (3, 61), (3, 3)],
                    6,
                );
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
    pub fn colour(self, hazard: Hazard) -> Colour {
        match self.ground {
            Ground::Wall { .. } if self.in_reach => Colour::TRAIL,
            Ground::Wall { .. } => Colour::WALL,
            Ground::Exit if !self.wet => Colour::EXIT,
            Ground::Door(letter) => Colour::of(letter),
            _ if self.wet => hazard.colours()[0],
            _ if self.in_reach => Colour::REACH,
            _ => Colour::FLOOR,
        }
    }
}

/// `text` round `centre`, in letters that are six times `scale` high.
pub(crate) fn lettering(text: &str, colour: Colour, centre: (i32, i32), scale: i32) -> Vec<Shape> {
    let (mut pen, pitch) = (Pen::default(), 6 * scale);
    let mut x = centre.0 - text.chars().skip(1).map(|_| pitch).sum::<i32>() / 2;
    for symbol in text.chars() {
        pen.glyph(colour, symbol, (x, centre.1), scale);
        x += pitch;
    }
    pen.0
}

#[derive(Default)]
struct Pen(Vec<Shape>);

impl Pen {
    fn rounded_box(&mut self, colour: Colour, bounds: [i32; 4], radius: i32) {
        self.0.push(Shape {
            colour,
            form: Form::Box(bounds, radius),
        });
    }

    fn disc(&mut self, colour: Colour, (x, y): (i32, i32), radius: i32) {
        self.rounded_box(
            colour,
            [x - radius, y - radius, 2 * radius, 2 * radius],
            radius,
        );
    }

    fn line(&mut self, colour: Colour, points: &[(i32, i32)], width: i32) {
        self.0.push(Shape {
            colour,
            form: Form::Line(points.to_vec(), width),
        });
    }

    fn glyph(&mut self, colour: Colour, symbol: char, (x, y): (i32, i32), scale: i32) {
        for stroke in font::strokes(symbol) {
            let points = stroke.map(|(dx, dy)| (x + (dx - 2) * scale, y + (dy - 3) * scale));
            self.0.push(Shape {
                colour,
                form: Form::Line(points.collect(), scale + 1),
            });
        }
    }

    fn tile(&mut self, tile: SceneTile, hazard: Hazard) {
        const WHOLE: [i32; 4] = [0, 0, CELL, CELL];
        if let Ground::Wall { face } = tile.ground {
            self.rounded_box(Colour::WALL, WHOLE, 0);
            if face {
                self.rounded_box(Colour::WALL_FACE, [0, 48, CELL, 16], 0);
            }
            if tile.in_reach {
                self.reach();
            }
            if tile.visited {
                self.ladder();
            }
            return;
        }
        if tile.wet {
            self.rounded_box(hazard.colours()[0], WHOLE, 0);
            self.hazard(hazard);
            if tile.in_reach {
                self.rounded_box(Colour::HERO_RIM, [14, 14, 36, 36], 8);
                self.reach();
            }
        } else {
            self.rounded_box(Colour::GROUT, WHOLE, 0);
            self.rounded_box(
                if tile.in_reach {
                    Colour::REACH
                } else {
                    Colour::FLOOR
                },
                [2, 2, 60, 60],
                6,
            );
        }
        match tile.ground {
            Ground::Exit if tile.wet && hazard == Hazard::Water => {
                self.exit();
                self.rounded_box(Colour::WATER, [0, 34, CELL, 30], 0);
                self.wave((4, 38));
                self.wave((32, 38));
                self.wave((18, 54));
            }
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
            Ground::Floor if tile.visited && tile.wet => {
                self.disc(Colour::WHITE, (32, 32), 11);
                self.disc(Colour::HERO_RIM, (32, 32), 7);
            }
            Ground::Floor if tile.visited => self.disc(Colour::TRAIL, (32, 32), 6),
            Ground::Floor | Ground::Wall { .. } => {}
        }
    }

    fn hazard(&mut self, hazard: Hazard) {
        match hazard {
            Hazard::Water => {
                self.wave((9, 20));
                self.wave((27, 44));
            }
            Hazard::Fire => {
                self.disc(Colour::FLAME, (32, 40), 16);
                self.line(
                    Colour::FLAME,
                    &[(21, 36), (19, 22), (27, 29), (34, 11), (44, 35)],
                    8,
                );
                self.line(Colour::FLAME, &[(33, 22), (33, 30)], 10);
                self.disc(Colour::GOLD, (32, 45), 8);
                self.line(Colour::GOLD, &[(28, 43), (33, 33), (36, 43)], 5);
            }
            Hazard::Monsters => {
                self.line(
                    Colour::DECOY_RIM,
                    &[(20, 24), (15, 11), (32, 24), (49, 11), (44, 24)],
                    6,
                );
                self.rounded_box(Colour::DECOY_RIM, [12, 18, 40, 36], 14);
                self.line(Colour::GOLD, &[(20, 29), (27, 33)], 5);
                self.line(Colour::GOLD, &[(44, 29), (37, 33)], 5);
                self.line(
                    Colour::WHITE,
                    &[(22, 46), (27, 42), (32, 46), (37, 42), (42, 46)],
                    3,
                );
            }
            Hazard::Other => {
                for (centre, radius) in [((21, 22), 9), ((45, 30), 6), ((29, 46), 7)] {
                    self.disc(Colour::BLOCK_RIM, centre, radius);
                }
            }
        }
    }

    fn wave(&mut self, (x, y): (i32, i32)) {
        let wave = [
            (x, y),
            (x + 7, y - 4),
            (x + 14, y),
            (x + 21, y - 4),
            (x + 28, y),
        ];
        self.line(Colour::WAVE, &wave, 4);
    }

    fn reach(&mut self) {
        self.rounded_box(Colour::REACH, [17, 17, 30, 30], 6);
    }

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
        self.glyph(Colour::BLACK, letter.key_symbol(), (25, 23), 4);
    }
}
