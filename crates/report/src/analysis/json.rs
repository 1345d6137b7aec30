//! An analysis as JSON. A finding that gave up is left out, as `null` is an answer.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Check, Report};
use crate::solution::Solution;
use talchul_core::level::Layer;
use talchul_core::solve::Engine;
use talchul_core::{DangerMap, Obstacle, Pos, Settings, Survey};

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    solution: Solution<'a>,
    #[serde(flatten, serialize_with = "as_map")]
    findings: Vec<(&'static str, Value)>,
    obstacles: Vec<Value>,
    broken: &'a [Check],
    gave_up: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    danger: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deadlines: Option<Deadlines<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Positions<'a>>,
}

fn as_map<S: Serializer>(fields: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

struct Deadlines<'a>(&'a DangerMap);

impl Serialize for Deadlines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows::<_, Vec<_>>(|pos| self.0.deadline(pos)))
    }
}

/// Written one at a time, since there may be millions.
struct Positions<'a>(&'a Survey<'a>, Settings);

#[derive(Serialize)]
struct Position {
    heroes: Vec<[usize; 2]>,
    decoys: Vec<[usize; 2]>,
    keys: String,
    turn: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    climbs: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    jumps: Option<u16>,
    moves_to_win: Option<usize>,
}

impl Serialize for Positions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let from_one = |places: &[Pos]| {
            places
                .iter()
                .map(|at| [at.row() + 1, at.col() + 1])
                .collect()
        };
        serializer.collect_seq(self.0.positions().map(|standing| Position {
            heroes: from_one(standing.heroes()),
            decoys: from_one(standing.decoys()),
            keys: standing.keys().to_string(),
            turn: standing.turn(),
            climbs: (self.1.climbs > 0).then(|| standing.climbs_left()),
            jumps: (self.1.jumps > 0).then(|| standing.jumps_left()),
            moves_to_win: standing.moves_to_win(),
        }))
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self {
            level,
            analysis,
            broken,
            cause,
            ..
        } = self;
        let dead_end =
            |route: &talchul_core::Route| json!({"moves": route.len(), "route": route.to_string()});
        let findings = [
            (
                "shortest_routes",
                analysis.shortest_routes().map(Value::from),
            ),
            ("slack", analysis.slack().map(Value::from)),
            (
                "dead_end",
                analysis.dead_end().map(|route| route.map(dead_end).into()),
            ),
            ("least_climbs", analysis.least_climbs().map(Value::from)),
            (
                "reachable",
                analysis.survey().map(|survey| survey.reachable().into()),
            ),
            (
                "doomed",
                analysis.survey().map(|survey| survey.doomed().into()),
            ),
            (
                "unused",
                analysis
                    .unused()
                    .map(|unused| unused.iter().map(ToString::to_string).collect()),
            ),
            ("id", analysis.id().map(Value::from)),
        ];
        let danger = self
            .maps_danger
            .then(|| analysis.survey().map(Survey::danger));
        let lacks_danger = matches!(danger, Some(Err(_))).then_some("danger");
        let danger = danger.and_then(Result::ok);
        let is_answered = analysis.outcome().clone().into_result().is_ok();
        let fields = Fields {
            solution: Solution::new(analysis.outcome(), Engine::choose(level), cause),
            gave_up: findings
                .iter()
                .filter(|(_, found)| found.is_err())
                .map(|&(name, _)| name)
                .chain(lacks_danger)
                .collect(),
            findings: findings
                .into_iter()
                .filter_map(|(name, found)| Some((name, found.ok()?)))
                .collect(),
            obstacles: analysis
                .obstacles()
                .iter()
                .map(|&found| obstacle(found))
                .collect(),
            broken,
            // A solution that gave up has a reason of its own.
            reason: analysis.shortage().filter(|_| is_answered).map(cause),
            danger: danger
                .as_ref()
                .map(|it| it.rows(|pos| it.fate(pos).symbol()).collect()),
            deadlines: danger
                .as_ref()
                .filter(|_| level.map().has(Layer::Water))
                .map(Deadlines),
            positions: analysis
                .survey()
                .ok()
                .filter(|_| self.lists_positions)
                .map(|survey| Positions(survey, level.settings())),
        };
        fields.serialize(serializer)
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn obstacle(obstacle: Obstacle) -> Value {
    let mut fields = match obstacle {
        Obstacle::Limit { moves, .. } => json!({"kind": "limit", "moves": moves}),
        Obstacle::Door { letter, .. } => json!({"kind": "door", "key": letter.to_string()}),
        Obstacle::Walls => json!({"kind": "walls"}),
        Obstacle::Key { letter, .. } => json!({"kind": "key", "key": letter.to_string()}),
        Obstacle::Mechanic {
            mechanic, moves, ..
        } => {
            json!({"kind": "mechanic", "mechanic": mechanic.to_string(), "moves": moves})
        }
        _ => unreachable!("every variant has an arm above"),
    };
    fields["text"] = obstacle.to_string().into();
    fields
}
