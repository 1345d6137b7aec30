//! The list of sprites. A sprite is a small picture the size of one cell.
//!
//! A [`Sprite`] only names a picture, so it is cheap to copy and can be the key of a map. Each
//! format draws a sprite once and then reuses it. The pictures themselves are in the module
//! `drawings`.

use talchul_core::level::{Cell, Letter};

use super::{Colour, Hazard};
use crate::animation::{Ground, LimitedMove, Piece, SceneTile};

/// The name of a small picture. An SVG defines its sprites in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Sprite {
    /// A whole tile. It is the only sprite that covers its cell completely.
    Tile(SceneTile),
    Key(Letter),
    Door(Letter),
    Exit,
    /// A square on a cell that a hero can reach. It stays visible over the shading of water.
    Highlight,
    /// A ladder, on a wall that has been climbed.
    Ladder,
    /// A curved arrow, which stands for jumps in a caption.
    JumpArrow,
    /// One of the dots along a jump.
    JumpDot,
    Hero,
    Decoy,
    Block,
    /// A red border with a cross, on the cell where a move went wrong.
    Mark,
    /// A character of a caption.
    Glyph(char),
}

impl Sprite {
    pub(crate) fn of_piece(piece: &Piece) -> Self {
        if piece.is_hero {
            Self::Hero
        } else {
            Self::Decoy
        }
    }

    /// The sprite for a key, a locked door or an exit. A still picture draws these over the route,
    /// so that they stay readable.
    pub(crate) fn of_landmark(ground: Ground) -> Option<Self> {
        match ground {
            Ground::Key(letter) => Some(Self::Key(letter)),
            Ground::Door(letter) => Some(Self::Door(letter)),
            Ground::Exit => Some(Self::Exit),
            Ground::Floor | Ground::Wall { .. } | Ground::OpenDoor(_) => None,
        }
    }

    /// The icon beside the counter of climbs or jumps.
    pub(crate) fn of_limited_move(kind: LimitedMove) -> Self {
        match kind {
            LimitedMove::Climbs => Self::Ladder,
            LimitedMove::Jumps => Self::JumpArrow,
        }
    }

    /// The icon for a kind of cell in a legend, which is the list that explains a picture's
    /// symbols.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn of_cell(cell: Cell) -> Self {
        let floor = SceneTile::plain(Ground::Floor);
        match cell {
            Cell::Floor => Self::Tile(floor),
            Cell::Water => Self::Tile(SceneTile { wet: true, ..floor }),
            Cell::Wall => Self::Tile(SceneTile::plain(Ground::Wall { face: true })),
            Cell::Hero => Self::Hero,
            Cell::Decoy => Self::Decoy,
            Cell::Exit => Self::Exit,
            Cell::Key(letter) => Self::Key(letter),
            Cell::Door(letter) => Self::Door(letter),
            Cell::Block => Self::Block,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }
}

impl SceneTile {
    /// A single colour for the tile, for a terminal or for a map whose cells are too small for
    /// sprites.
    pub fn colour(self, hazard: Hazard) -> Colour {
        match self.ground {
            Ground::Wall { .. } if self.is_highlighted => Colour::TRAIL,
            Ground::Wall { .. } => Colour::WALL,
            Ground::Exit if !self.wet => Colour::EXIT,
            Ground::Door(letter) => Colour::of(letter),
            _ if self.wet => hazard.colour(),
            _ if self.is_highlighted => Colour::REACH,
            _ => Colour::FLOOR,
        }
    }
}
