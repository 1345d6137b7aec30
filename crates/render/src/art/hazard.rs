//! What spreads over a board: water, or what a problem has in its place.

use super::Colour;
use talchul_core::problem::Noun;
use talchul_report::{Lang, Wording};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hazard {
    #[default]
    Water,
    Fire,
    Monsters,
    /// Whatever else a problem calls it.
    Other,
}

impl Hazard {
    /// By the problem's own word for water.
    pub fn of(words: Wording<'_>) -> Self {
        let word = Wording {
            lang: Lang::En,
            ..words
        }
        .own_word(Noun::Water);
        match word.as_deref() {
            None | Some("water" | "물") => Self::Water,
            Some("fire" | "lava" | "불") => Self::Fire,
            Some(word) if word.contains("monster") || word == "괴물" => Self::Monsters,
            Some(_) => Self::Other,
        }
    }

    /// The colour of a cell that it covers, and a deeper one that shades a cell that it will.
    pub(crate) fn colours(self) -> [Colour; 2] {
        match self {
            Self::Water => [Colour::WATER, Colour::DEEP],
            Self::Fire => [Colour::FIRE, Colour::FLAME],
            Self::Monsters => [Colour::LILAC, Colour::DECOY],
            Self::Other => [Colour::LIME, Colour::BLOCK_RIM],
        }
    }
}
