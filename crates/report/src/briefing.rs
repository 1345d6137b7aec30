//! What a player is told of a level: its goal, the rules that it uses, and its pieces.

use serde::Serialize;

use super::rulebook::Rulebook;
use super::text::safe;
use super::{Lang, Wording, say};
use talchul_core::level::{Cell, Goal, Layer, Level};

/// The most characters of a tip that are shown.
const LONGEST_TIP: usize = 300;

/// All that it takes to play a level, and nothing of its solution.
#[derive(Clone, Debug, Serialize)]
pub struct Briefing {
    pub goal: String,
    /// A sentence or two each.
    pub rules: Vec<String>,
    /// The `tip` among the level's own fields, or `tip_ko` in Korean.
    pub tip: Option<String>,
    /// One of each kind of cell on the map, and its name.
    #[serde(skip)]
    pub pieces: Vec<(Cell, String)>,
}

impl Briefing {
    #[must_use]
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
            tip: own_text(level, "tip", words.lang),
            pieces: kinds_in(level)
                .into_iter()
                .map(|cell| (cell, words.name_of(cell)))
                .collect(),
        }
    }

    /// One briefing for boards that are shown together. Different boards are the cases of a
    /// problem, and each may have its own counts and kinds of cell, so they get its whole rules.
    #[must_use]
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
            if briefing
                .pieces
                .iter()
                .all(|(known, _)| known.noun() != cell.noun())
            {
                briefing.pieces.push((cell, words.name_of(cell)));
            }
        }
        Some(briefing)
    }
}

/// The level's title, or in Korean the `title_ko` among its own fields.
#[must_use]
pub fn title(level: &Level, lang: Lang) -> Option<String> {
    own_text(level, "title", lang)
        .filter(|_| lang == Lang::Ko)
        .or(level.title().map(String::from))
}

/// A text among the level's own fields. In Korean, that of `{field}_ko` comes first.
fn own_text(level: &Level, field: &str, lang: Lang) -> Option<String> {
    let meta: serde_json::Value = serde_json::from_str(level.meta()?).ok()?;
    let korean = meta[format!("{field}_ko")]
        .as_str()
        .filter(|_| lang == Lang::Ko);
    Some(
        safe(korean.or(meta[field].as_str())?)
            .chars()
            .take(LONGEST_TIP)
            .collect(),
    )
}

fn kinds_in(level: &Level) -> Vec<Cell> {
    let (map, pieces) = (level.map(), level.map().pieces());
    let first = |layer| map.plane(layer).cells().next().map(|pos| map.ground(pos));
    let kinds = [
        pieces.heroes().first().map(|_| Cell::Hero),
        pieces.decoys().first().map(|_| Cell::Decoy),
        first(Layer::Exit),
        map.keys().letters().next().map(Cell::Key),
        map.locks()
            .letters()
            .next()
            .map(Cell::Door)
            .or_else(|| first(Layer::Door)),
        map.has(Layer::Water).then_some(Cell::Water),
        map.has(Layer::Block).then_some(Cell::Block),
        first(Layer::Wall),
    ];
    kinds.into_iter().flatten().collect()
}
