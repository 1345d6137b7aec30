//! What a player is told about a level before playing it: its goal, the rules that it uses, and
//! the things on its map.

use serde::Serialize;
use talchul_core::level::{Cell, Goal, Layer, Level};

use crate::rulebook::Rulebook;
use crate::text::safe;
use crate::{Lang, Wording, say};

/// The most characters that are shown of a text in a level's `meta` table, such as its tip.
const MAX_META_TEXT_LENGTH: usize = 300;

/// All that a player needs to know to play a level. It says nothing about the solution.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Briefing {
    /// How the game is won.
    pub goal: String,
    /// The rules that the level uses, in a sentence or two each.
    pub rules: Vec<String>,
    /// The designer's advice: `tip` in the level's `meta` table, or `tip_ko` in Korean.
    pub tip: Option<String>,
    /// One cell of each kind that is on the map, with its name.
    #[serde(skip)]
    pub pieces: Vec<(Cell, String)>,
}

impl Briefing {
    /// The briefing for one level.
    pub fn of(level: &Level, words: Wording<'_>) -> Self {
        let rulebook = Rulebook::of_level(level, words);
        let mut goal = rulebook.goal();
        if level.settings().goal == Goal::Flood {
            goal += &say!(
                words.lang,
                " The only move is to wait.",
                " 기다리기만 하면 됩니다."
            );
        }
        Self {
            goal,
            rules: rulebook.rules(),
            tip: meta_text(level, "tip", words.lang),
            pieces: kinds_in(level)
                .into_iter()
                .map(|cell| (cell, words.name_of(cell)))
                .collect(),
        }
    }

    /// One briefing for levels that are shown together, or `None` if `levels` is empty.
    ///
    /// If the levels differ, they are the cases (the boards) of one input of a problem. Each case
    /// may have its own numbers and kinds of cell, so the briefing then states the rules of the
    /// whole problem.
    pub fn of_all(levels: &[&Level], words: Wording<'_>) -> Option<Self> {
        let (&first, others) = levels.split_first()?;
        let mut briefing = Self::of(first, words);
        if let Some(problem) = words.problem
            && others.iter().any(|&level| level != first)
        {
            let rulebook = Rulebook::of_problem(problem, words.lang);
            briefing.goal = rulebook.goal();
            briefing.rules = rulebook.rules();
        }
        for cell in others.iter().flat_map(|level| kinds_in(level)) {
            let is_listed = briefing
                .pieces
                .iter()
                .any(|(listed, _)| listed.noun() == cell.noun());
            if !is_listed {
                briefing.pieces.push((cell, words.name_of(cell)));
            }
        }
        Some(briefing)
    }
}

/// The level's title. In Korean, `title_ko` or `title` in its `meta` table is preferred.
pub fn title(level: &Level, lang: Lang) -> Option<String> {
    if lang == Lang::Ko
        && let Some(title) = meta_text(level, "title", lang)
    {
        return Some(title);
    }
    level.title().map(String::from)
}

/// The text of `field` in the level's `meta` table, with control codes escaped and its length
/// limited. In Korean, the field with the suffix `_ko` is preferred.
fn meta_text(level: &Level, field: &str, lang: Lang) -> Option<String> {
    let meta: serde_json::Value = serde_json::from_str(level.meta()?).ok()?;
    let translated = match lang {
        Lang::Ko => meta[format!("{field}_ko")].as_str(),
        Lang::En => None,
    };
    let text = translated.or(meta[field].as_str())?;
    Some(safe(text).chars().take(MAX_META_TEXT_LENGTH).collect())
}

/// One cell of each kind that is on the map of `level`, other than floor.
fn kinds_in(level: &Level) -> Vec<Cell> {
    let map = level.map();
    let first_in = |layer| map.plane(layer).cells().next().map(|pos| map.ground(pos));
    // A door that one of the level's keys opens is the better example.
    let first_lock = map.locks().letters().next().map(Cell::Door);

    let kinds = [
        map.pieces().heroes().first().map(|_| Cell::Hero),
        map.pieces().decoys().first().map(|_| Cell::Decoy),
        first_in(Layer::Exit),
        map.keys().letters().next().map(Cell::Key),
        first_lock.or_else(|| first_in(Layer::Door)),
        map.has(Layer::Water).then_some(Cell::Water),
        map.has(Layer::Block).then_some(Cell::Block),
        first_in(Layer::Wall),
    ];
    kinds.into_iter().flatten().collect()
}
