//! Replaces the game's nouns in a finished sentence. Only the texts of known mistakes use this.

use talchul_core::problem::Noun;

use super::grammar::plural;
use super::{Lang, Wording};

const NOUNS: [(Noun, &str, &str); 9] = [
    (Noun::Floor, "floor", "빈칸"),
    (Noun::Wall, "wall", "벽"),
    (Noun::Hero, "hero", "주인공"),
    (Noun::Decoy, "decoy", "미끼 구슬"),
    (Noun::Exit, "exit", "출구"),
    (Noun::Key, "key", "열쇠"),
    (Noun::Door, "door", "문"),
    (Noun::Water, "water", "물"),
    (Noun::Block, "block", "블록"),
];

/// Each particle as it follows a consonant, and a vowel.
const PARTICLES: [(&str, &str); 6] = [
    ("으로", "로"),
    ("이나", "나"),
    ("이", "가"),
    ("을", "를"),
    ("은", "는"),
    ("과", "와"),
];

impl Wording<'_> {
    /// `text`, which is in this language, with the problem's words.
    pub fn apply(self, text: &str) -> String {
        match self.lang {
            Lang::En if self.problem.is_none_or(|problem| problem.words.is_empty()) => text.into(),
            Lang::En => self.in_english(text),
            Lang::Ko => self.in_korean(text),
        }
    }

    fn in_english(self, text: &str) -> String {
        let mut out = String::new();
        for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
            let stem = word.strip_suffix('s').unwrap_or(word);
            let noun = NOUNS.iter().find(|it| it.1.eq_ignore_ascii_case(stem));
            let Some(own) = noun.and_then(|it| self.own_word(it.0)) else {
                out += piece;
                continue;
            };
            let article = out
                .trim_end_matches(' ')
                .rsplit(' ')
                .next()
                .unwrap_or_default();
            if matches!(article, "a" | "an" | "A" | "An") {
                out.truncate(out.trim_end_matches(['n', ' ']).len());
                out += if own.starts_with(['a', 'e', 'i', 'o', 'u']) {
                    "n "
                } else {
                    " "
                };
            }
            let own = if stem == word { own } else { plural(&own) };
            let mut letters = own.chars();
            if word.starts_with(char::is_uppercase) {
                out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
            }
            out.extend([letters.as_str(), &piece[word.len()..]]);
        }
        out
    }

    fn in_korean(self, text: &str) -> String {
        let (mut out, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('<') {
            out += before;
            let known = |(name, after)| Some((NOUNS.iter().find(|it| it.2 == name)?, after));
            let Some((&(noun, _, usual), after)) = after.split_once('>').and_then(known) else {
                (out, rest) = (out + "<", after);
                continue;
            };
            (out, rest) = (out + self.own_word(noun).as_deref().unwrap_or(usual), after);
            // A syllable's code gives its last consonant: 0 for none, and 8 for ㄹ.
            let last = out
                .chars()
                .next_back()
                .filter(|c| ('가'..='힣').contains(c));
            let consonant = last.map_or(0, |c| (u32::from(c) - u32::from('가')) % 28);
            for (long, short) in PARTICLES {
                if let Some(after) = rest.strip_prefix(long).or(rest.strip_prefix(short)) {
                    let is_open = consonant == 0 || (consonant == 8 && short == "로");
                    (out, rest) = (out + if is_open { short } else { long }, after);
                    break;
                }
            }
        }
        out + rest
    }
}
