//! The findings of an analysis in words, each under its label.

use std::fmt::Display;

use super::Report;
use crate::style::{BAD, CAUTION, GOOD};
use crate::{Lang, Wording, say};
use talchul_core::analyze::{MOST_ROUTES, has_choices};
use talchul_core::level::text::counted;
use talchul_core::{Analysis, Cell, Mechanic, Move, Obstacle, Outcome, Route, Survey};

/// A longer route is cut short. `solve` prints it whole.
const MOST_SHOWN: usize = 30;

/// A label in English and in Korean.
type Label = [&'static str; 2];
const FEWEST_MOVES: Label = ["fewest moves", "최소 이동"];
const SHORTEST_ROUTES: Label = ["shortest routes", "최단 경로 수"];
const SLACK: Label = ["slack", "여유"];
const DEAD_END: Label = ["dead end", "막다른 길"];
const WHAT_MATTERS: Label = ["what matters", "꼭 필요한 것"];
const POSITIONS: Label = ["positions", "상태 수"];
const WHY: Label = ["why", "이유"];
const ID: Label = ["id", "id"];

impl Report<'_> {
    /// Each finding after its label, with colour codes.
    #[must_use]
    pub fn findings(&self, lang: Lang) -> Vec<(&'static str, String)> {
        let &Self {
            level,
            analysis,
            cause,
            ..
        } = self;
        let (has_choices, words) = (
            has_choices(level),
            Wording {
                lang,
                problem: self.problem,
            },
        );
        let mut lines = match analysis.outcome() {
            Outcome::Solved(route) if !has_choices => {
                let moves = format!("{GOOD}{}{GOOD:#}", route.len());
                vec![(
                    FEWEST_MOVES,
                    say!(
                        lang,
                        "{moves}, and nothing to choose",
                        "{moves} (고를 것이 없습니다)"
                    ),
                )]
            }
            Outcome::Solved(route) => solved(route, analysis, lang),
            Outcome::Unsolvable => {
                let none = say!(
                    lang,
                    "{BAD}unsolvable{BAD:#}: no route wins",
                    "{BAD}깰 수 없음{BAD:#}: 어떤 경로로도 성공하지 못합니다"
                );
                let obstacles = analysis
                    .obstacles()
                    .iter()
                    .map(|&it| (WHY, obstacle(it, lang)));
                [(FEWEST_MOVES, none)]
                    .into_iter()
                    .chain(obstacles)
                    .collect()
            }
            Outcome::GaveUp(_) => Vec::new(),
        };
        if has_choices {
            lines.extend(
                self.least_climbs(lang)
                    .map(|finding| (["least climbs", "최소 벽 넘기"], finding)),
            );
            lines.extend(
                analysis
                    .survey()
                    .ok()
                    .map(|survey| (POSITIONS, position_counts(survey, lang))),
            );
        } else {
            lines.push((WHY, words.why_no_choices(level)));
        }
        lines.extend(analysis.id().ok().map(|id| (ID, id)));
        if let Some(shortage) = analysis.shortage() {
            let (parts, cause) = (unfinished(analysis, lang), cause(shortage));
            lines.push((
                ["gave up on", "포기한 것"],
                format!("{CAUTION}{parts}{CAUTION:#}: {cause}"),
            ));
        }
        lines.extend(
            self.broken
                .iter()
                .map(|check| (["breaks", "어긴 조건"], format!("{BAD}{check}{BAD:#}"))),
        );
        let in_words = |finding: String| {
            if has_choices {
                words.apply(&finding)
            } else {
                finding
            }
        };
        lines
            .into_iter()
            .map(|(label, finding)| (label[lang as usize], in_words(finding)))
            .collect()
    }

    fn least_climbs(&self, lang: Lang) -> Option<String> {
        Some(
            match (self.analysis.least_climbs(), self.level.settings().climbs) {
                _ if matches!(self.analysis.outcome(), Outcome::GaveUp(_)) => return None,
                (Ok(None | Some(0)), 0) => return None,
                (Ok(Some(least)), _) => {
                    let climbs = counted(least, "climb");
                    say!(
                        lang,
                        "it can be won with {climbs}",
                        "{least}번 넘으면 깰 수 있습니다"
                    )
                }
                (Ok(None), _) => say!(lang, "no number will do", "몇 번을 넘어도 안 됩니다"),
                (Err(_), 0) => say!(
                    lang,
                    "gave up; with --climbs 1 the search has the whole budget",
                    "포기했습니다. 벽 넘기를 1로 두면 더 오래 찾습니다"
                ),
                (Err(shortage), _) => say!(lang, "gave up: ", "포기: ") + &(self.cause)(shortage),
            },
        )
    }
}

fn solved(route: &Route, analysis: &Analysis<'_>, lang: Lang) -> Vec<(Label, String)> {
    let routes = analysis.shortest_routes().map(|routes| {
        if routes == MOST_ROUTES {
            say!(lang, "at least {routes}", "{routes} 이상")
        } else {
            routes.to_string()
        }
    });
    let slack = analysis
        .slack()
        .map(|slack| match (slack, counted(slack.unwrap_or(0), "wait")) {
            (None, _) => say!(
                lang,
                "the player may wait at the start for ever",
                "시작 칸에서 얼마든지 기다려도 됩니다"
            ),
            (Some(0), _) => say!(
                lang,
                "0: the player must move at once",
                "0: 곧바로 움직여야 합니다"
            ),
            (Some(slack), waits) => {
                say!(
                    lang,
                    "{waits} to spare at the start",
                    "시작 칸에서 {slack}번까지 기다려도 됩니다"
                )
            }
        });
    let dead_end = analysis.dead_end().map(|route| match route {
        None => say!(
            lang,
            "{GOOD}none{GOOD:#}: the player cannot get stuck",
            "{GOOD}없음{GOOD:#}: 갇히는 일이 없습니다"
        ),
        Some(route) => {
            let (len, moves, route) = (route.len(), counted(route.len(), "move"), shortened(route));
            say!(
                lang,
                "{CAUTION}after {moves}{CAUTION:#}: {route}",
                "{CAUTION}{len}번 움직인 뒤{CAUTION:#}: {route}"
            )
        }
    });
    let those = |matter| {
        let those = analysis
            .mechanics()
            .filter(move |&(_, matters)| matters == Ok(matter));
        those.map(|(mechanic, _)| mechanic)
    };
    let named = |matter| {
        let names: Vec<_> = those(matter).map(|it| mechanic(it, lang)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let has_spare = those(false).any(|it| it.cell().is_none());
    let (en, ko) = if has_spare {
        ("one fewer has no effect", "하나 줄여도")
    } else {
        ("no effect", "없어도")
    };
    let decoration = named(false).map(|unused| {
        say!(
            lang,
            "{CAUTION}{unused}{CAUTION:#} ({en} on the fewest moves)",
            "{CAUTION}{unused}{CAUTION:#} ({ko} 최소 이동 횟수가 같습니다)"
        )
    });
    let lines = [
        (
            FEWEST_MOVES,
            Some(format!(
                "{GOOD}{}{GOOD:#}: {}",
                route.len(),
                shortened(route)
            )),
        ),
        (SHORTEST_ROUTES, routes.ok()),
        (SLACK, slack.ok()),
        (DEAD_END, dead_end.ok()),
        (WHAT_MATTERS, named(true)),
        (["only decoration", "장식뿐인 것"], decoration),
    ];
    lines
        .into_iter()
        .filter_map(|(label, finding)| Some((label, finding?)))
        .collect()
}

#[deny(clippy::wildcard_enum_match_arm)]
fn mechanic(mechanic: Mechanic, lang: Lang) -> String {
    match mechanic {
        _ if lang == Lang::En => mechanic.to_string(),
        Mechanic::Key(letter) => format!("<열쇠> {letter}"),
        Mechanic::Water => "<물>".into(),
        Mechanic::Blocks => "<블록>".into(),
        Mechanic::Decoys => "<미끼 구슬>".into(),
        Mechanic::Climbs => "벽 넘기".into(),
        Mechanic::Jumps => "점프".into(),
        _ => unreachable!("every variant has an arm above"),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn obstacle(obstacle: Obstacle, lang: Lang) -> String {
    match obstacle {
        _ if lang == Lang::En => obstacle.to_string(),
        Obstacle::Limit { moves, .. } => {
            format!("이동 제한이 너무 낮습니다. {moves}번은 움직여야 합니다")
        }
        Obstacle::Door {
            letter, has_key, ..
        } => {
            let (door, key) = (
                Cell::Door(letter),
                if has_key {
                    "주우러 갈 수 없습니다"
                } else {
                    "판에 없습니다"
                },
            );
            format!("{door} <문>이 길을 막는데, {letter} <열쇠>는 {key}")
        }
        Obstacle::Key { letter, .. } => format!("{letter} <열쇠>를 주우러 갈 수 없습니다"),
        Obstacle::Mechanic {
            mechanic: part,
            moves,
            ..
        } => {
            format!(
                "{}만 없으면 {moves}번 만에 깰 수 있습니다",
                mechanic(part, lang)
            )
        }
        Obstacle::Walls => "판의 모양과 <벽> 때문에 길이 없습니다".into(),
        _ => unreachable!("every variant has an arm above"),
    }
}

fn position_counts(survey: &Survey<'_>, lang: Lang) -> String {
    match (survey.reachable(), survey.doomed(), doomed_share(survey)) {
        (all, 0, _) => say!(
            lang,
            "{all}, none of them doomed",
            "{all}개, 어디서든 깰 수 있음"
        ),
        (all, doomed, _) if doomed == all => {
            say!(lang, "{all}, all doomed", "{all}개, 모두 가망 없음")
        }
        (all, doomed, share) => say!(
            lang,
            "{all}, with {doomed} doomed ({share})",
            "{all}개 중 {doomed}개({share})는 가망 없음"
        ),
    }
}

/// In per cent, which is 0 or 100 only if it is just that.
pub(super) fn doomed_share(survey: &Survey<'_>) -> String {
    let (all, doomed) = (survey.reachable().max(1), survey.doomed());
    match (200 * doomed as u64 / all as u64).div_ceil(2) {
        0 if doomed > 0 => "<1%".into(),
        100 if doomed < all => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

fn unfinished(analysis: &Analysis<'_>, lang: Lang) -> String {
    let parts = [
        (
            FEWEST_MOVES,
            matches!(analysis.outcome(), Outcome::GaveUp(_)),
        ),
        (SHORTEST_ROUTES, analysis.shortest_routes().is_err()),
        (SLACK, analysis.slack().is_err()),
        (DEAD_END, analysis.dead_end().is_err()),
        (WHAT_MATTERS, analysis.unused().is_err()),
        (POSITIONS, analysis.survey().is_err()),
        (ID, analysis.id().is_err()),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .filter_map(|(label, gave_up)| gave_up.then_some(label[lang as usize]))
        .collect();
    if parts.is_empty() {
        say!(lang, "why it is unsolvable", "깰 수 없는 이유")
    } else {
        parts.join(", ")
    }
}

fn shortened(route: &[Move]) -> String {
    let more = if route.len() > MOST_SHOWN { " ..." } else { "" };
    joined(&route[..route.len().min(MOST_SHOWN)], " ") + more
}

pub(super) fn joined(items: &[impl Display], gap: &str) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(gap)
}
