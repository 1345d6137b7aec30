//! What a player is told of a level: its goal, the rules that it uses, and its pieces.

use serde::Serialize;

use super::rulebook::Rulebook;
use super::text::safe;
use super::{Lang, Wording, tell};
use crate::level::{Cell, Features, Goal, Layer, Level};
use crate::problem::Field;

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
        let (kinds, settings) = (kinds_in(level), level.settings());
        let rulebook = Rulebook {
            words,
            settings,
            has: &|cell| kinds.iter().any(|kind| kind.noun() == cell.noun()),
            has_many_heroes: level.features().contains(Features::SEVERAL_HEROES),
            count: &|field: Field| {
                Some(field.of(settings))
                    .filter(|&it| it > 0 && it < usize::MAX)
                    .map(|it| it.to_string())
            },
        };
        let goal = match settings.goal {
            Goal::Flood => tell!(
                words,
                "There is no hero: wait, and watch the water spread.",
                "움직일 말이 없습니다. <물>이 번지는 모습을 지켜보세요."
            ),
            _ => rulebook.goal().join(" "),
        };
        Self {
            goal,
            rules: [rulebook.rules(), interactions(level, words)].concat(),
            tip: own_text(level, "tip", words.lang),
            pieces: kinds.into_iter().map(|cell| (cell, words.name_of(cell))).collect(),
        }
    }
}

/// The level's title, or in Korean the `title_ko` among its own fields.
#[must_use]
pub fn title(level: &Level, lang: Lang) -> Option<String> {
    own_text(level, "title", lang).filter(|_| lang == Lang::Ko).or(level.title().map(String::from))
}

/// A text among the level's own fields. In Korean, that of `{field}_ko` comes first.
fn own_text(level: &Level, field: &str, lang: Lang) -> Option<String> {
    let meta: serde_json::Value = serde_json::from_str(level.meta()?).ok()?;
    let korean = meta[format!("{field}_ko")].as_str().filter(|_| lang == Lang::Ko);
    Some(safe(korean.or(meta[field].as_str())?).chars().take(LONGEST_TIP).collect())
}

fn kinds_in(level: &Level) -> Vec<Cell> {
    let (map, pieces) = (level.map(), level.map().pieces());
    let first = |layer| map.plane(layer).cells().next().map(|pos| map.ground(pos));
    let kinds = [
        pieces.heroes().first().map(|_| Cell::Hero),
        pieces.decoys().first().map(|_| Cell::Decoy),
        first(Layer::Exit),
        map.keys().letters().next().map(Cell::Key),
        map.locks().letters().next().map(Cell::Door).or_else(|| first(Layer::Door)),
        map.has(Layer::Water).then_some(Cell::Water),
        map.has(Layer::Block).then_some(Cell::Block),
        first(Layer::Wall),
    ];
    kinds.into_iter().flatten().collect()
}

/// What no problem needs to say, since none mixes these mechanics.
fn interactions(level: &Level, words: Wording<'_>) -> Vec<String> {
    let (features, has) = (level.features(), |layer| level.map().has(layer));
    let (is_tilt, climbs) =
        (features.contains(Features::TILT), features.contains(Features::CLIMBS));
    let (water, blocks, goal) = (has(Layer::Water), has(Layer::Block), level.settings().goal);
    let all = [
        (
            is_tilt && has(Layer::Key) && has(Layer::Door),
            tell!(
                words,
                "A hero picks up the keys that it rolls over, and their doors open for every marble from the next tilt.",
                "<주인공>은 굴러가며 <열쇠>를 줍고, 그 <문>은 다음 차례부터 모든 구슬에게 열립니다."
            ),
        ),
        (
            is_tilt && goal == Goal::Exit && level.map().pieces().all().len() == 1,
            tell!(
                words,
                "It drops into an exit that it slides over.",
                "미끄러지다가 <출구>를 만나면 그대로 빠집니다."
            ),
        ),
        (
            is_tilt && water,
            tell!(
                words,
                "To roll into the water, even on the way, loses the game.",
                "굴러가는 도중에라도 <물>에 닿으면 실패입니다."
            ),
        ),
        (
            features.contains(Features::KING) && has(Layer::Wall),
            tell!(
                words,
                "A diagonal step may pass between two walls.",
                "대각선으로는 두 <벽> 사이도 지나갈 수 있습니다."
            ),
        ),
        (
            features.contains(Features::JUMPS) && goal == Goal::Edge,
            tell!(words, "A jump must land on the map.", "뛰어서 판 밖으로 나갈 수는 없습니다."),
        ),
        (
            water && has(Layer::Door),
            tell!(
                words,
                "A door holds the water back, even when it is open.",
                "<문>은 열려 있어도 <물>을 막습니다."
            ),
        ),
        (
            water && climbs,
            tell!(
                words,
                "On a wall, the hero is safe from the water.",
                "<벽> 위에는 <물>이 닿지 않습니다."
            ),
        ),
        (
            blocks,
            tell!(
                words,
                "Blocks fall through everything, walls too, and nothing can move into one. A move that wins does so before they drop.",
                "<블록>은 <벽>까지도 그대로 통과해 내려오고, <블록>이 있는 칸으로는 움직일 수 없습니다. 성공하는 이동은 <블록>이 내려오기 전에 끝납니다."
            ),
        ),
        (
            features.contains(Features::DECOYS) && (water || blocks),
            tell!(
                words,
                "What would lose the game for a hero loses it for a decoy too.",
                "<미끼 구슬>이 젖거나 깔려도 실패입니다."
            ),
        ),
        (
            blocks,
            tell!(words, "To wait is a move too.", "제자리에서 기다리는 것도 한 번의 이동입니다."),
        ),
    ];
    all.into_iter().filter_map(|(applies, rule)| applies.then_some(rule)).collect()
}
