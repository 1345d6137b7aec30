//! The look of the hazard, which is the thing that spreads over a board.
//!
//! The rules know only water. A problem may call it fire or monsters instead, and its pictures
//! should then show that.

use talchul_core::problem::Noun;
use talchul_report::{Lang, Wording};

use super::Colour;

/// What wet cells are drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hazard {
    /// Blue water with waves.
    #[default]
    Water,
    /// Fire or lava.
    Fire,
    /// A monster in each cell.
    Monsters,
    /// Neutral spots, for any other word that a problem uses.
    Other,
}

impl Hazard {
    /// Chooses the look by the word that the problem uses for water.
    pub fn of(words: Wording<'_>) -> Self {
        // The English word is preferred, but a problem may have only a Korean one.
        let english = Wording {
            lang: Lang::En,
            ..words
        };
        match english.own_word(Noun::Water).as_deref() {
            None | Some("water" | "물") => Self::Water,
            Some("fire" | "lava" | "불") => Self::Fire,
            Some(word) if word.contains("monster") || word == "괴물" => Self::Monsters,
            Some(_) => Self::Other,
        }
    }

    /// The colour of a cell that the hazard covers.
    pub(crate) fn colour(self) -> Colour {
        match self {
            Self::Water => Colour::WATER,
            Self::Fire => Colour::FIRE,
            Self::Monsters => Colour::LILAC,
            Self::Other => Colour::LIME,
        }
    }

    /// A darker colour, which shades the cells that the hazard will cover later.
    pub(crate) fn shade(self) -> Colour {
        match self {
            Self::Water => Colour::DEEP,
            Self::Fire => Colour::FLAME,
            Self::Monsters => Colour::DECOY,
            Self::Other => Colour::BLOCK_RIM,
        }
    }
}
