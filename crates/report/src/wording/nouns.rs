//! The nouns of the game that a problem may rename, and their placeholders in a template, such as
//! `{wall}`.

use talchul_core::level::Cell;
use talchul_core::problem::Noun;

use super::{Wording, grammar};
use crate::Lang;

/// A noun of the game, with its usual words. The English words are also its placeholders.
#[derive(Clone, Copy, Debug)]
pub(super) struct GameNoun {
    noun: Noun,
    singular: &'static str,
    plural: &'static str,
    /// The placeholder that asks for the singular with "a" or "an" before it.
    indefinite: &'static str,
    korean: &'static str,
}

const GAME_NOUNS: [GameNoun; 9] = [
    GameNoun::new(Noun::Floor, ["floor", "floors", "a_floor"], "빈칸"),
    GameNoun::new(Noun::Wall, ["wall", "walls", "a_wall"], "벽"),
    GameNoun::new(Noun::Hero, ["hero", "heroes", "a_hero"], "주인공"),
    GameNoun::new(Noun::Decoy, ["decoy", "decoys", "a_decoy"], "미끼 구슬"),
    GameNoun::new(Noun::Exit, ["exit", "exits", "an_exit"], "출구"),
    GameNoun::new(Noun::Key, ["key", "keys", "a_key"], "열쇠"),
    GameNoun::new(Noun::Door, ["door", "doors", "a_door"], "문"),
    GameNoun::new(Noun::Water, ["water", "waters", "a_water"], "물"),
    GameNoun::new(Noun::Block, ["block", "blocks", "a_block"], "블록"),
];

/// The English form that a placeholder asks for. In Korean all three are the same word.
#[derive(Clone, Copy, Debug)]
pub(super) enum NounForm {
    Singular,
    Plural,
    /// The singular with "a" or "an".
    Indefinite,
}

impl GameNoun {
    const fn new(noun: Noun, placeholders: [&'static str; 3], korean: &'static str) -> Self {
        let [singular, plural, indefinite] = placeholders;
        Self {
            noun,
            singular,
            plural,
            indefinite,
            korean,
        }
    }

    /// The noun for a kind of cell.
    pub(super) fn of_cell(cell: Cell) -> Self {
        GAME_NOUNS
            .into_iter()
            .find(|noun| noun.singular == cell.noun())
            .expect("every kind of cell has a noun")
    }

    /// The noun and the form that the placeholder `name` stands for, ignoring upper and lower case.
    pub(super) const fn of_placeholder(name: &str) -> Option<(Self, NounForm)> {
        let mut index = 0;
        while index < GAME_NOUNS.len() {
            let noun = GAME_NOUNS[index];
            if name.eq_ignore_ascii_case(noun.singular) {
                return Some((noun, NounForm::Singular));
            }
            if name.eq_ignore_ascii_case(noun.plural) {
                return Some((noun, NounForm::Plural));
            }
            if name.eq_ignore_ascii_case(noun.indefinite) {
                return Some((noun, NounForm::Indefinite));
            }
            index += 1;
        }
        None
    }

    /// This noun in the given form: the problem's own word if it has one, or else the usual word.
    pub(super) fn spell(self, form: NounForm, words: Wording<'_>) -> String {
        let own_word = words.own_word(self.noun);
        if words.lang == Lang::Ko {
            return own_word.unwrap_or_else(|| self.korean.into());
        }

        let singular = own_word.as_deref().unwrap_or(self.singular);
        match form {
            NounForm::Singular => singular.into(),
            NounForm::Plural if own_word.is_some() => grammar::plural(singular),
            NounForm::Plural => self.plural.into(),
            NounForm::Indefinite => grammar::with_article(singular),
        }
    }
}
