//! The findings of an analysis in words. A finding is one fact about a level, with a label such as
//! "fewest moves".

use talchul_core::analyze::{Analysis, MAX_ROUTES, Mechanic, Survey, has_choices};
use talchul_core::level::text::counted;
use talchul_core::rules::{Move, Route};
use talchul_core::solve::Outcome;

use super::obstacles::{mechanic_names, obstacle_in_words};
use super::{AnalysisReport, doomed_share};
use crate::document::{Line, Style};
use crate::{Lang, Wording, say};

/// The most moves of a route that are listed. `solve` prints a longer route whole.
const MAX_LISTED_MOVES: usize = 30;

/// One finding of an analysis, for people.
#[derive(Clone, Debug)]
pub struct LabelledFinding {
    /// What the finding is about, in a word or two.
    pub label: &'static str,
    /// What was found.
    pub text: Line,
}

/// What a finding is about.
#[derive(Clone, Copy)]
enum Topic {
    FewestMoves,
    ShortestRoutes,
    Slack,
    DeadEnd,
    WhatMatters,
    OnlyDecoration,
    LeastClimbs,
    Positions,
    Why,
    Id,
    GaveUpOn,
    Breaks,
}

impl Topic {
    fn label(self, lang: Lang) -> &'static str {
        let (en, ko) = match self {
            Self::FewestMoves => ("fewest moves", "최소 이동"),
            Self::ShortestRoutes => ("shortest routes", "최단 경로 수"),
            Self::Slack => ("slack", "여유"),
            Self::DeadEnd => ("dead end", "막다른 길"),
            Self::WhatMatters => ("what matters", "꼭 필요한 것"),
            Self::OnlyDecoration => ("only decoration", "장식뿐인 것"),
            Self::LeastClimbs => ("least climbs", "최소 벽 넘기"),
            Self::Positions => ("positions", "상태 수"),
            Self::Why => ("why", "이유"),
            Self::Id => ("id", "id"),
            Self::GaveUpOn => ("gave up on", "포기한 것"),
            Self::Breaks => ("breaks", "어긴 조건"),
        };
        match lang {
            Lang::En => en,
            Lang::Ko => ko,
        }
    }
}

/// A list of findings that is being written.
struct FindingList<'a> {
    words: Wording<'a>,
    findings: Vec<LabelledFinding>,
}

impl FindingList<'_> {
    fn add(&mut self, topic: Topic, text: impl Into<Line>) {
        self.findings.push(LabelledFinding {
            label: topic.label(self.words.lang),
            text: text.into(),
        });
    }
}

impl AnalysisReport<'_> {
    /// The findings in the order in which they are shown. If the search for a finding ran out of
    /// budget, the finding is left out, and its label is listed in the finding "gave up on".
    pub fn findings(&self, lang: Lang) -> Vec<LabelledFinding> {
        let analysis = self.analysis;
        // The player has no choices in a level without a hero, or one that is won or lost at once.
        let has_choices = has_choices(self.level);
        let words = Wording {
            lang,
            problem: self.problem,
        };
        let mut list = FindingList {
            words,
            findings: Vec::new(),
        };

        match analysis.outcome() {
            Outcome::Solved(route) if has_choices => add_solved(&mut list, route, analysis),
            Outcome::Solved(route) => {
                let remark = say!(lang, ", and nothing to choose", " (고를 것이 없습니다)");
                list.add(Topic::FewestMoves, move_count(route).then(remark));
            }
            Outcome::Unsolvable => add_unsolvable(&mut list, analysis),
            Outcome::GaveUp(_) => {}
        }

        if has_choices {
            if let Some(text) = self.least_climbs(lang) {
                list.add(Topic::LeastClimbs, text);
            }
            if let Ok(survey) = analysis.survey() {
                list.add(Topic::Positions, position_counts(survey, lang));
            }
        } else {
            list.add(Topic::Why, words.why_no_choices(self.level));
        }

        if let Ok(id) = analysis.id() {
            list.add(Topic::Id, id);
        }
        if let Some(shortage) = analysis.shortage() {
            let topics = Line::styled(Style::Caution, unfinished_topics(analysis, lang));
            list.add(
                Topic::GaveUpOn,
                topics.then(": ").then((self.cause)(shortage)),
            );
        }
        for check in self.broken {
            list.add(Topic::Breaks, Line::styled(Style::Bad, check.to_string()));
        }
        list.findings
    }

    /// How many climbs it takes to win, if the level allows climbs or could be won with some.
    fn least_climbs(&self, lang: Lang) -> Option<String> {
        if matches!(self.analysis.outcome(), Outcome::GaveUp(_)) {
            return None;
        }
        let allows_climbs = self.level.settings().climbs > 0;
        // If the level allows no climbs, they are mentioned only if they might make it solvable.
        let text = match self.analysis.least_climbs() {
            Ok(None | Some(0)) if !allows_climbs => return None,
            Ok(Some(least)) => {
                let climbs = counted(least, "climb");
                say!(
                    lang,
                    "it can be won with {climbs}",
                    "{least}번 넘으면 깰 수 있습니다"
                )
            }
            Ok(None) => say!(lang, "no number will do", "몇 번을 넘어도 안 됩니다"),
            Err(_) if !allows_climbs => say!(
                lang,
                "gave up; with --climbs 1 the search has the whole budget",
                "포기했습니다. 벽 넘기를 1로 두면 더 오래 찾습니다"
            ),
            Err(shortage) => {
                let cause = (self.cause)(shortage);
                say!(lang, "gave up: {cause}", "포기: {cause}")
            }
        };
        Some(text)
    }
}

/// Adds the findings about a level that `route` wins in the fewest moves.
fn add_solved(list: &mut FindingList<'_>, route: &Route, analysis: &Analysis<'_>) {
    let lang = list.words.lang;
    list.add(
        Topic::FewestMoves,
        move_count(route).then(": ").then(shortened(route)),
    );
    match analysis.shortest_routes() {
        // The count stops at this number.
        Ok(routes @ MAX_ROUTES) => {
            list.add(
                Topic::ShortestRoutes,
                say!(lang, "at least {routes}", "{routes} 이상"),
            );
        }
        Ok(routes) => list.add(Topic::ShortestRoutes, routes.to_string()),
        Err(_) => {}
    }
    if let Ok(slack) = analysis.slack() {
        list.add(Topic::Slack, slack_in_words(slack, lang));
    }
    if let Ok(dead_end) = analysis.dead_end() {
        list.add(Topic::DeadEnd, dead_end_in_words(dead_end, lang));
    }
    add_mechanics(list, analysis);
}

/// Adds which mechanics (keys, water, blocks and so on) affect the fewest moves, and which do not.
fn add_mechanics(list: &mut FindingList<'_>, analysis: &Analysis<'_>) {
    let words = list.words;
    let mut needed = Vec::new();
    let mut unused = Vec::new();
    for (mechanic, matters) in analysis.mechanics() {
        match matters {
            Ok(true) => needed.push(mechanic),
            Ok(false) => unused.push(mechanic),
            Err(_) => {}
        }
    }

    if !needed.is_empty() {
        list.add(Topic::WhatMatters, mechanic_names(&needed, words));
    }
    if !unused.is_empty() {
        // Climbs and jumps are not on the map. They are tested by allowing one fewer.
        let is_climb_or_jump = |mechanic: &Mechanic| mechanic.cell().is_none();
        let remark = if unused.iter().any(is_climb_or_jump) {
            say!(
                words.lang,
                " (one fewer has no effect on the fewest moves)",
                " (하나 줄여도 최소 이동 횟수가 같습니다)"
            )
        } else {
            say!(
                words.lang,
                " (no effect on the fewest moves)",
                " (없어도 최소 이동 횟수가 같습니다)"
            )
        };
        let names = Line::styled(Style::Caution, mechanic_names(&unused, words));
        list.add(Topic::OnlyDecoration, names.then(remark));
    }
}

/// Adds that the level cannot be won, and each known reason.
fn add_unsolvable(list: &mut FindingList<'_>, analysis: &Analysis<'_>) {
    let words = list.words;
    let unsolvable = Line::styled(Style::Bad, say!(words.lang, "unsolvable", "깰 수 없음"));
    let meaning = say!(
        words.lang,
        ": no route wins",
        ": 어떤 경로로도 성공하지 못합니다"
    );
    list.add(Topic::FewestMoves, unsolvable.then(meaning));
    for &obstacle in analysis.obstacles() {
        list.add(Topic::Why, obstacle_in_words(obstacle, words));
    }
}

fn move_count(route: &Route) -> Line {
    Line::styled(Style::Good, route.len().to_string())
}

/// How long the player can wait at the start and still win. `None` means any number of turns.
fn slack_in_words(slack: Option<usize>, lang: Lang) -> String {
    match slack {
        None => say!(
            lang,
            "the player may wait at the start for ever",
            "시작 칸에서 얼마든지 기다려도 됩니다"
        ),
        Some(0) => say!(
            lang,
            "0: the player must move at once",
            "0: 곧바로 움직여야 합니다"
        ),
        Some(slack) => {
            let waits = counted(slack, "wait");
            say!(
                lang,
                "{waits} to spare at the start",
                "시작 칸에서 {slack}번까지 기다려도 됩니다"
            )
        }
    }
}

/// Describes the shortest `route` after which the level cannot be won. `None` means that there is
/// no such route.
fn dead_end_in_words(route: Option<&Route>, lang: Lang) -> Line {
    let Some(route) = route else {
        let meaning = say!(
            lang,
            ": the player cannot get stuck",
            ": 갇히는 일이 없습니다"
        );
        return Line::styled(Style::Good, say!(lang, "none", "없음")).then(meaning);
    };
    let length = route.len();
    let moves = counted(length, "move");
    let when = say!(lang, "after {moves}", "{length}번 움직인 뒤");
    Line::styled(Style::Caution, when)
        .then(": ")
        .then(shortened(route))
}

/// How many positions can be reached, and from how many of them the level cannot be won.
fn position_counts(survey: &Survey<'_>, lang: Lang) -> String {
    let all = survey.reachable();
    let doomed = survey.doomed();
    if doomed == 0 {
        say!(
            lang,
            "{all}, none of them doomed",
            "{all}개, 어디서든 깰 수 있음"
        )
    } else if doomed == all {
        say!(lang, "{all}, all doomed", "{all}개, 모두 가망 없음")
    } else {
        let share = doomed_share(survey);
        say!(
            lang,
            "{all}, with {doomed} doomed ({share})",
            "{all}개 중 {doomed}개({share})는 가망 없음"
        )
    }
}

/// The labels of the findings whose search gave up, with commas between them.
fn unfinished_topics(analysis: &Analysis<'_>, lang: Lang) -> String {
    let topics = [
        (
            Topic::FewestMoves,
            matches!(analysis.outcome(), Outcome::GaveUp(_)),
        ),
        (Topic::ShortestRoutes, analysis.shortest_routes().is_err()),
        (Topic::Slack, analysis.slack().is_err()),
        (Topic::DeadEnd, analysis.dead_end().is_err()),
        (Topic::WhatMatters, analysis.unused().is_err()),
        (Topic::Positions, analysis.survey().is_err()),
        (Topic::Id, analysis.id().is_err()),
    ];
    let mut labels = Vec::new();
    for (topic, gave_up) in topics {
        if gave_up {
            labels.push(topic.label(lang));
        }
    }

    // Some search gave up, and it is none of those above. So it is the search for the reasons why
    // the level is unsolvable.
    if labels.is_empty() {
        return say!(lang, "why it is unsolvable", "깰 수 없는 이유");
    }
    labels.join(", ")
}

/// The moves of `route`, cut short with `...` if there are many.
fn shortened(route: &[Move]) -> String {
    let mut names: Vec<_> = route
        .iter()
        .take(MAX_LISTED_MOVES)
        .map(|step| step.name())
        .collect();
    if route.len() > MAX_LISTED_MOVES {
        names.push("...");
    }
    names.join(" ")
}
