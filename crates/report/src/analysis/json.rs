//! An analysis as JSON, for `analyze --json`. The fields are written in the order of the structs.

use serde::{Serialize, Serializer};
use talchul_core::analyze::{DangerMap, Obstacle, Standing, Survey};
use talchul_core::base::budget::Metered;
use talchul_core::level::{Layer, Pos, Settings};
use talchul_core::rules::Route;
use talchul_core::solve::{Engine, Outcome};

use super::{AnalysisReport, Check};
use crate::solution::Solution;

/// The whole report. A finding whose search gave up is left out and is named in `gave_up`. It
/// cannot be `null` instead, because `null` is an answer: for example, that there is no dead end.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(optional_fields))]
pub struct AnalysisJson<'a> {
    #[serde(flatten)]
    solution: Solution<'a>,
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u64>"))]
    shortest_routes: Searched<u64>,
    // The turns that the player can wait at the start and still win. `null` means any number.
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Option<usize>>"))]
    slack: Searched<Option<usize>>,
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Option<DeadEndJson>>"))]
    dead_end: Searched<Option<DeadEndJson>>,
    // The fewest climbs that win. `null` means that no number is enough.
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Option<usize>>"))]
    least_climbs: Searched<Option<usize>>,
    /// The number of positions that can be reached.
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<usize>"))]
    reachable: Searched<usize>,
    /// The number of those positions from which the level cannot be won.
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<usize>"))]
    doomed: Searched<usize>,
    /// The mechanics that do not affect the fewest moves.
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>"))]
    unused: Searched<Vec<String>>,
    #[serde(skip_serializing_if = "Searched::gave_up")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    id: Searched<String>,
    obstacles: Vec<ObstacleJson>,
    #[cfg_attr(feature = "typescript", ts(as = "Vec<String>"))]
    broken: &'a [Check],
    /// The names of the fields that are left out because their search gave up.
    gave_up: Vec<&'static str>,
    /// Which budget ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    // TypeScript has this field already, from the flattened `solution`.
    #[cfg_attr(feature = "typescript", ts(skip))]
    reason: Option<String>,
    /// The rows of the danger map, with one symbol for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    danger: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Vec<Option<usize>>>>"))]
    deadlines: Option<DeadlineRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<PositionJson>>"))]
    positions: Option<PositionList<'a>>,
}

/// The result of a search that may have given up.
#[derive(Serialize)]
#[serde(untagged)]
enum Searched<T> {
    Found(T),
    GaveUp,
}

impl<T> Searched<T> {
    fn gave_up(&self) -> bool {
        matches!(self, Self::GaveUp)
    }
}

impl<T> From<Metered<T>> for Searched<T> {
    fn from(result: Metered<T>) -> Self {
        result.map_or(Self::GaveUp, Self::Found)
    }
}

/// A shortest route after which the level cannot be won.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DeadEndJson {
    moves: usize,
    route: String,
}

impl DeadEndJson {
    fn new(route: &Route) -> Self {
        Self {
            moves: route.len(),
            route: route.to_string(),
        }
    }
}

/// One reason why a level cannot be won. Which fields it has depends on its `kind`.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(optional_fields))]
struct ObstacleJson {
    /// The letter of the key that cannot be had.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mechanic: Option<String>,
    /// The fewest moves that would win without the obstacle.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    text: String,
}

impl ObstacleJson {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn new(obstacle: Obstacle) -> Self {
        let base = Self {
            text: obstacle.to_string(),
            ..Self::default()
        };
        match obstacle {
            Obstacle::Limit { moves, .. } => Self {
                kind: "limit",
                moves: Some(moves),
                ..base
            },
            Obstacle::Door { letter, .. } => Self {
                kind: "door",
                key: Some(letter.to_string()),
                ..base
            },
            Obstacle::Walls => Self {
                kind: "walls",
                ..base
            },
            Obstacle::Key { letter, .. } => Self {
                kind: "key",
                key: Some(letter.to_string()),
                ..base
            },
            Obstacle::Mechanic {
                mechanic, moves, ..
            } => Self {
                kind: "mechanic",
                mechanic: Some(mechanic.to_string()),
                moves: Some(moves),
                ..base
            },
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }
}

/// For each cell, the last turn on which a hero can be there and still win. It is serialized one
/// row at a time.
struct DeadlineRows {
    danger: DangerMap,
}

impl Serialize for DeadlineRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self
            .danger
            .rows::<_, Vec<_>>(|pos| self.danger.deadline(pos));
        serializer.collect_seq(rows)
    }
}

/// Every position that can be reached. They are serialized one at a time, as there may be millions.
struct PositionList<'a> {
    survey: &'a Survey<'a>,
    settings: Settings,
}

impl Serialize for PositionList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let positions = self.survey.positions();
        serializer
            .collect_seq(positions.map(|position| PositionJson::new(&position, self.settings)))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PositionJson {
    /// The row and the column of each hero, counted from 1.
    heroes: Vec<[usize; 2]>,
    decoys: Vec<[usize; 2]>,
    /// The letters of the keys that are held.
    keys: String,
    turn: usize,
    /// The climbs that are left, on a level that allows any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    climbs: Option<u16>,
    /// The jumps that are left, on a level that allows any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    jumps: Option<u16>,
    // `null` means that the level cannot be won from this position.
    moves_to_win: Option<usize>,
}

impl PositionJson {
    fn new(position: &Standing, settings: Settings) -> Self {
        let counted_from_one = |pos: &Pos| [pos.row() + 1, pos.col() + 1];
        Self {
            heroes: position.heroes().iter().map(counted_from_one).collect(),
            decoys: position.decoys().iter().map(counted_from_one).collect(),
            keys: position.keys().to_string(),
            turn: position.turn(),
            climbs: (settings.climbs > 0).then_some(position.climbs_left()),
            jumps: (settings.jumps > 0).then_some(position.jumps_left()),
            moves_to_win: position.moves_to_win(),
        }
    }
}

impl Serialize for AnalysisReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AnalysisJson::new(self).serialize(serializer)
    }
}

impl<'a> AnalysisJson<'a> {
    /// The JSON form of `report`.
    pub fn new(report: &AnalysisReport<'a>) -> Self {
        let AnalysisReport {
            level,
            analysis,
            cause,
            ..
        } = *report;
        let dead_end = analysis.dead_end().map(|route| route.map(DeadEndJson::new));
        let unused = analysis
            .unused()
            .map(|unused| unused.iter().map(ToString::to_string).collect());
        let mut json = Self {
            solution: Solution::new(analysis.outcome(), Engine::choose(level), cause),
            shortest_routes: analysis.shortest_routes().into(),
            slack: analysis.slack().into(),
            dead_end: dead_end.into(),
            least_climbs: analysis.least_climbs().into(),
            reachable: analysis.survey().map(Survey::reachable).into(),
            doomed: analysis.survey().map(Survey::doomed).into(),
            unused: unused.into(),
            id: analysis.id().into(),
            obstacles: analysis
                .obstacles()
                .iter()
                .copied()
                .map(ObstacleJson::new)
                .collect(),
            broken: report.broken,
            gave_up: Vec::new(),
            reason: None,
            danger: None,
            deadlines: None,
            positions: None,
        };
        json.gave_up = json.unfinished_fields();

        // If even the search for a route gave up, `solution` has the field `reason` already.
        if !matches!(analysis.outcome(), Outcome::GaveUp(_)) {
            json.reason = analysis.shortage().map(cause);
        }
        if report.maps_danger {
            json.add_danger(report);
        }
        if report.lists_positions
            && let Ok(survey) = analysis.survey()
        {
            let settings = level.settings();
            json.positions = Some(PositionList { survey, settings });
        }
        json
    }

    /// The names of the findings whose search gave up.
    fn unfinished_fields(&self) -> Vec<&'static str> {
        let fields = [
            ("shortest_routes", self.shortest_routes.gave_up()),
            ("slack", self.slack.gave_up()),
            ("dead_end", self.dead_end.gave_up()),
            ("least_climbs", self.least_climbs.gave_up()),
            ("reachable", self.reachable.gave_up()),
            ("doomed", self.doomed.gave_up()),
            ("unused", self.unused.gave_up()),
            ("id", self.id.gave_up()),
        ];
        let unfinished = fields.into_iter().filter(|&(_, gave_up)| gave_up);
        unfinished.map(|(name, _)| name).collect()
    }

    /// Adds the danger map and, on a level with water, the deadlines.
    fn add_danger(&mut self, report: &AnalysisReport<'_>) {
        let Ok(survey) = report.analysis.survey() else {
            self.gave_up.push("danger");
            return;
        };
        let danger = survey.danger();
        self.danger = Some(danger.rows(|pos| danger.fate(pos).symbol()).collect());
        if report.level.map().has(Layer::Water) {
            self.deadlines = Some(DeadlineRows { danger });
        }
    }
}
