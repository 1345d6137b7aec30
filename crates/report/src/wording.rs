//! Puts a problem's own words into a sentence: fire, say, in place of water.
//!
//! An English sentence has the game's nouns as they are. A Korean one has them in angle brackets,
//! since the particle after each depends on how it ends.

use super::Lang;
use super::text::safe;
use talchul_core::level::{Cell, Decided, Level, Pos};
use talchul_core::problem::{Noun, Problem, RouteForm};
use talchul_core::rules::{IllegalMove, Loss, Move};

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

/// A language, and the problem whose words to use.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    pub lang: Lang,
    pub problem: Option<&'a Problem>,
}

/// As `say!`, in a [`Wording`].
#[macro_export]
macro_rules! tell {
    ($wording:expr, $en:literal, $ko:literal $(,)?) => {
        $wording.apply(&match $wording.lang {
            $crate::Lang::En => format!($en),
            $crate::Lang::Ko => format!($ko),
        })
    };
}

impl<'a> Wording<'a> {
    #[must_use]
    pub fn english(problem: Option<&'a Problem>) -> Self {
        Self {
            lang: Lang::En,
            problem,
        }
    }

    pub fn of(problem: &'a Problem, lang: Lang) -> Self {
        Self {
            lang,
            problem: Some(problem),
        }
    }

    /// Whether the problem counts a route as over on the border, a step before the game does.
    pub fn ends_on_border(self) -> bool {
        self.problem
            .is_some_and(|problem| problem.output.route == RouteForm::ToBorder)
    }

    /// A move in words.
    #[must_use]
    pub fn step(self, step: Move) -> String {
        let (down, right) = step.offset();
        let mut legs = [
            (down, ["up", "down"], ["위", "아래"]),
            (right, ["left", "right"], ["왼쪽", "오른쪽"]),
        ]
        .map(|(cells, en, ko)| {
            (
                cells.abs(),
                [en, ko][self.lang as usize][usize::from(cells > 0)],
            )
        });
        legs.sort_by_key(|leg| -leg.0);
        match legs {
            [(0, _), _] => tell!(self, "wait", "기다리기"),
            [(_, way), (0, _)] => way.into(),
            [(1, a), (_, b)] => tell!(self, "{a} and {b}", "{b} {a}"),
            [(_, a), (_, b)] => tell!(self, "jump two {a}, one {b}", "{a} 두 칸, {b} 한 칸 점프"),
        }
    }

    pub fn own_word(self, noun: Noun) -> Option<String> {
        Some(safe(self.problem?.words.get(&noun)?.get(self.lang)?).into())
    }

    /// The word for a kind of cell.
    #[must_use]
    pub fn name_of(self, cell: Cell) -> String {
        self.noun(cell.noun())
    }

    /// The word for a kind of cell, given that of [`Cell`].
    pub fn noun(self, english: &str) -> String {
        let korean = NOUNS
            .iter()
            .find(|it| it.1 == english)
            .map_or(english, |it| it.2);
        tell!(self, "{english}", "<{korean}>")
    }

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

    /// A clause that tells why no move has a say in how `level` ends.
    pub(crate) fn without_choices(self, level: &Level) -> String {
        match level.decided() {
            Some(Decided::StartIsGoal) => {
                tell!(self, "the hero starts on the exit", "<출구>에서 시작합니다")
            }
            Some(Decided::NothingToCollect) => {
                tell!(self, "there is no key to collect", "모을 <열쇠>가 없습니다")
            }
            Some(Decided::NothingToFlood) => {
                tell!(
                    self,
                    "there is no floor to begin with",
                    "처음부터 <빈칸>이 없습니다"
                )
            }
            Some(Decided::StartIsWall) => {
                tell!(self, "the start is a wall", "시작 칸이 <벽>입니다")
            }
            Some(Decided::NoExit) => {
                tell!(self, "there is no open exit", "열려 있는 <출구>가 없습니다")
            }
            None => tell!(self, "only the water moves", "<물>만 번집니다"),
        }
    }

    /// A clause that tells how a game was lost.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn loss(self, loss: Loss) -> String {
        let (at, korean) = match loss {
            Loss::EnteredWater(at) => (Some(at), "<물>이 있는 칸에 들어갑니다"),
            Loss::Flooded(at) => (Some(at), "<물>에 따라잡힙니다"),
            Loss::Crushed(at) => (Some(at), "내려온 <블록>에 깔립니다"),
            Loss::DecoyLeft(at) => (Some(at), "<미끼 구슬>이 <출구>로 빠집니다"),
            Loss::OutOfMoves => (None, "이동 횟수를 다 썼습니다"),
            Loss::FromTheStart => (None, "움직이기 전부터 실패입니다"),
            _ => unreachable!("every variant has an arm above"),
        };
        let at = in_korean_at(at);
        tell!(self, "{loss}", "{at}{korean}")
    }

    /// A clause that tells why a move cannot be made.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn refusal(self, why: IllegalMove) -> String {
        let (at, korean) = match why {
            IllegalMove::Wall(at) => (Some(at), "<벽>에 막힙니다"),
            IllegalMove::Door(at, _) => (Some(at), "<문>을 지날 <열쇠>가 없습니다"),
            IllegalMove::Block(at) => (Some(at), "<블록>에 막힙니다"),
            IllegalMove::OffMap | IllegalMove::JumpOffMap => (None, "판을 벗어납니다"),
            IllegalMove::Diagonal => (None, "대각선으로는 갈 수 없습니다"),
            IllegalMove::Jump => (None, "남은 점프가 없습니다"),
            IllegalMove::Step => (None, "나이트는 뛰거나 기다릴 수만 있습니다"),
            IllegalMove::NoHero => (None, "움직일 말이 없습니다"),
            IllegalMove::GameOver => (None, "이미 끝났습니다"),
            _ => unreachable!("every variant has an arm above"),
        };
        let at = in_korean_at(at);
        tell!(self, "{why}", "{at}{korean}")
    }
}

/// The plural of a problem's word, by the regular rules of English.
fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix("lf") {
        return format!("{stem}lves");
    }
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{stem}ies");
    }
    let hisses = ["s", "x", "z", "ch", "sh"]
        .iter()
        .any(|ending| noun.ends_with(ending));
    format!("{noun}{}", if hisses { "es" } else { "s" })
}

fn in_korean_at(pos: Option<Pos>) -> String {
    pos.map(|pos| format!("{}행 {}열에서 ", pos.row() + 1, pos.col() + 1))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(problem: &str, lang: Lang, text: &str) -> String {
        Wording::of(Problem::named(problem).unwrap(), lang).apply(text)
    }

    #[test]
    fn english_keeps_its_capitals_plurals_and_articles() {
        assert_eq!(
            said("fire", Lang::En, "Water, not waterfalls."),
            "Fire, not waterfalls."
        );
        assert_eq!(
            said("obstacles", Lang::En, "A wall, 2 walls"),
            "An obstacle, 2 obstacles"
        );
        assert_eq!(said("flood", Lang::En, "into an exit"), "into a den");
        assert_eq!(
            said("sword", Lang::En, "a door is no wall"),
            "a wall is no wall"
        );
    }

    #[test]
    fn plurals_follow_the_regular_rules() {
        let plurals = ["shelf", "box", "bush", "berry", "alley", "roof"].map(plural);
        assert_eq!(
            plurals,
            ["shelves", "boxes", "bushes", "berries", "alleys", "roofs"]
        );
    }

    #[test]
    fn moves_are_put_in_words() {
        let moves = [Move::Wait, Move::Left, Move::UpRight, Move::Right2Down];
        let said = |lang| {
            moves
                .map(|step| {
                    Wording {
                        lang,
                        problem: None,
                    }
                    .step(step)
                })
                .join("; ")
        };
        assert_eq!(
            said(Lang::En),
            "wait; left; up and right; jump two right, one down"
        );
        assert_eq!(
            said(Lang::Ko),
            "기다리기; 왼쪽; 오른쪽 위; 오른쪽 두 칸, 아래 한 칸 점프"
        );
    }

    #[test]
    fn korean_particles_follow_the_word() {
        assert_eq!(
            said("oranges", Lang::Ko, "<물>이 <물>을 i < 3"),
            "부패가 부패를 i < 3"
        );
        assert_eq!(
            said("sword", Lang::Ko, "<열쇠>로 <열쇠>는 <물>로"),
            "검으로 검은 물로"
        );
    }
}
