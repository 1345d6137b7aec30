//! The words that a problem file can supply for reports: its summary, and the table `[words]`.

use serde::Deserialize;

use crate::base::lang::Lang;

/// A short text in English, in Korean or in both.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { en = "fire", ko = "불" }"#
)]
pub struct BilingualText {
    /// The English text.
    pub en: Option<String>,
    /// The Korean text.
    pub ko: Option<String>,
}

impl BilingualText {
    /// The text in `lang`. If that is missing, the text in the other language.
    pub fn get(&self, lang: Lang) -> Option<&str> {
        let english = self.en.as_deref();
        let korean = self.ko.as_deref();
        if lang == Lang::Ko {
            korean.or(english)
        } else {
            english.or(korean)
        }
    }
}

/// A thing for which a problem can have its own word. Each is a field of `[words]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Noun {
    /// An empty cell.
    Floor,
    /// A fixed obstacle.
    Wall,
    /// The piece that must reach the goal.
    Hero,
    /// A marble that must stay on the map.
    Decoy,
    /// The cell that the hero must reach.
    Exit,
    /// A thing to collect.
    Key,
    /// An obstacle that a key opens.
    Door,
    /// The hazard that spreads.
    Water,
    /// The obstacle that falls.
    Block,
}
