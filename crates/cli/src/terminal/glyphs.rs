//! Chooses the characters and the colours that show one cell of a [`Scene`], which is the picture
//! of a game at one moment.
//!
//! A cell is twice as many characters wide as it is high, which looks square. It comes in two
//! sizes: two characters on one line, or four characters on each of two lines. Only ASCII is used,
//! because Korean terminals draw box characters and arrows at double width. Every kind of cell can
//! be recognized without colour. With colour, each cell paints its own background, so the board
//! looks the same in any theme.

use talchul_core::level::Pos;
use talchul_core::rules::Move;
use talchul_render::animation::{CELL, Ground, Piece, Point, Scene};
use talchul_render::art::{Colour, Hazard};

/// The character of a pattern that stands for the letter of a key or a door.
const LETTER_PLACEHOLDER: char = '?';

/// One line of a cell, in one of the two sizes.
#[derive(Clone, Copy, Debug)]
pub(super) enum CellLine {
    Small,
    LargeTop,
    LargeBottom,
}

/// How one cell looks.
pub(super) struct Glyph {
    pub(super) background: Colour,
    pub(super) foreground: Colour,
    /// The text of the small cell, and then of the top and the bottom of the large cell.
    patterns: [&'static str; 3],
    /// The letter of a key or a door.
    letter: Option<char>,
}

impl Glyph {
    fn new(background: Colour, foreground: Colour, patterns: [&'static str; 3]) -> Self {
        Self {
            background,
            foreground,
            patterns,
            letter: None,
        }
    }

    fn with_letter(self, letter: char) -> Self {
        Self {
            letter: Some(letter),
            ..self
        }
    }

    /// Returns the characters on one `line` of the cell.
    pub(super) fn chars(&self, line: CellLine) -> impl Iterator<Item = char> {
        let [small, top, bottom] = self.patterns;
        let pattern = match line {
            CellLine::Small => small,
            CellLine::LargeTop => top,
            CellLine::LargeBottom => bottom,
        };
        pattern.chars().map(|c| match self.letter {
            Some(letter) if c == LETTER_PLACEHOLDER => letter,
            _ => c,
        })
    }

    /// Changes the colours to show that the player can jump to this cell.
    pub(super) fn highlight_as_landing(&mut self) {
        match self.background {
            Colour::FLOOR => {
                self.foreground = Colour::BLACK;
                self.background = Colour::MINT;
            }
            Colour::WALL => self.foreground = Colour::MINT,
            _ => {}
        }
    }
}

/// The settings that decide how cells look.
#[derive(Clone, Copy, Debug)]
pub(super) struct GlyphSet {
    pub(super) has_colour: bool,
    /// What the spreading water represents in this problem, such as fire. That decides its colour.
    pub(super) hazard: Hazard,
}

impl GlyphSet {
    /// Returns the glyph of the topmost thing at `pos`: the mark that shows where the game was
    /// lost, or a block, or a piece, or else the ground.
    pub(super) fn glyph_at(self, scene: &Scene, pos: Pos) -> Glyph {
        if scene.mark == Some(pos) {
            Glyph::new(Colour::ALARM, Colour::WHITE, ["!!", r" \/ ", r" /\ "])
        } else if has_block(scene, pos) {
            Glyph::new(Colour::BLOCK, Colour::BLACK, ["**", "[**]", "[**]"])
        } else if let Some(piece) = piece_at(scene, pos) {
            piece_glyph(piece, scene.tile(pos).colour(self.hazard))
        } else {
            self.ground_glyph(scene, pos)
        }
    }

    fn ground_glyph(self, scene: &Scene, pos: Pos) -> Glyph {
        let tile = scene.tile(pos);
        let colour = tile.colour(self.hazard);
        let on_tile = |foreground, patterns| Glyph::new(colour, foreground, patterns);
        let is_start_of_jump = scene.jump.is_some_and(|jump| jump.from == Point::of(pos));

        match tile.ground {
            Ground::Wall { .. } if tile.visited => {
                Glyph::new(Colour::WALL, Colour::GOLD, ["+#", "|--|", "|--|"])
            }
            Ground::Wall { .. } if tile.is_highlighted => {
                Glyph::new(Colour::WALL, Colour::REACH, [":#", "#::#", "#::#"])
            }
            Ground::Wall { .. } => on_tile(colour, ["##", "####", "####"]),

            Ground::Exit if tile.wet => on_tile(Colour::BLACK, [">~", "|>>|", "~ ~ "]),
            Ground::Exit => on_tile(Colour::BLACK, [">>", "|>>|", "|>>|"]),

            Ground::Key(letter) if tile.wet => {
                on_tile(Colour::BLACK, ["?~", "(?)=", "~ ~\""]).with_letter(letter.key_symbol())
            }
            Ground::Key(letter) => {
                Glyph::new(Colour::of(letter), Colour::BLACK, ["?=", "(?)=", "   \""])
                    .with_letter(letter.key_symbol())
            }
            Ground::Door(letter) => Glyph::new(Colour::BLACK, colour, ["??", "[??]", "[??]"])
                .with_letter(letter.door_symbol()),
            Ground::OpenDoor(_) => on_tile(Colour::FAINT, ["[]", "[  ]", "[  ]"]),

            Ground::Floor if tile.wet && tile.is_highlighted => {
                on_tile(Colour::BLACK, [":~", "~::~", "~::~"])
            }
            Ground::Floor if tile.wet => on_tile(Colour::WHITE, ["~~", "~ ~ ", " ~ ~"]),
            Ground::Floor if is_start_of_jump => on_tile(Colour::HERO, ["^ ", " ^  ", "    "]),
            Ground::Floor if tile.visited => on_tile(Colour::HERO, ["+ ", " +  ", "    "]),
            // With colour, the background already shows that a hero can reach the cell.
            Ground::Floor if tile.is_highlighted && !self.has_colour => {
                on_tile(colour, ["::", "::::", "::::"])
            }
            Ground::Floor => on_tile(Colour::BLOCK, [". ", " .  ", "    "]),
        }
    }
}

/// Returns whether a falling block is at `pos`. A scene lists only where the blocks started, so
/// this checks the cell that is `scene.fallen` above `pos`.
fn has_block(scene: &Scene, pos: Pos) -> bool {
    let start = Point::of(pos).towards(Move::Up, scene.fallen).cell();
    start.is_some_and(|start| scene.blocks.binary_search(&start).is_ok())
}

/// Returns the visible piece whose centre is in the cell at `pos`. A jumping piece is between
/// cells.
fn piece_at(scene: &Scene, pos: Pos) -> Option<&Piece> {
    scene.pieces.iter().find(|piece| {
        let centre = piece.at.towards(Move::DownRight, CELL / 2);
        piece.size > 0 && centre.cell() == Some(pos)
    })
}

/// Returns the glyph of a hero or a decoy, on a cell whose colour is `ground`.
fn piece_glyph(piece: &Piece, ground: Colour) -> Glyph {
    // A jumping piece is drawn larger than a cell, and a piece on a wall is drawn raised.
    let is_in_air = piece.size > CELL;
    let is_on_wall = piece.lift > 0;
    if is_in_air {
        Glyph::new(ground, Colour::HERO, ["@^", r"\@@/", " ^^ "])
    } else if is_on_wall {
        Glyph::new(Colour::HERO_RIM, Colour::WHITE, ["@#", r"/@@\", "####"])
    } else if piece.is_hero {
        Glyph::new(Colour::HERO, Colour::WHITE, ["@@", r"/@@\", r"\__/"])
    } else {
        Glyph::new(Colour::DECOY, Colour::WHITE, ["&&", r"/&&\", r"\__/"])
    }
}
