//! The report as a page: the right search, the right route and the mistaken one, to step through side by side.

use std::fmt;

use super::{Report, excerpt, wording};
use crate::finding::Counterexample;
use crate::levels::{Case, Test};
use talchul_core::analyze::has_choices;
use talchul_core::rules::{Game, Route, Status};
use talchul_render::{Animation, Page, Panel, Picture};
use talchul_report::{Lang, Wording, say};

/// The most boards of one input that are shown.
const BOARDS: usize = 4;
/// The most moves of a printed route that are played.
const LONGEST: usize = 10_000;

impl<'r> Report<'r> {
    /// # Errors
    ///
    /// If the page cannot be drawn.
    pub fn replay(&self, failure: &'r Counterexample) -> Result<String, fmt::Error> {
        if let Some((report, failure)) = self.deeper() {
            return report.replay(failure);
        }
        let (lang, test) = (self.job.lang, &failure.trial.test);
        let (panels, is_whole) = self.panels(failure);
        let found = self.job.causes(self.finding);
        let mut notes: Vec<_> = found
            .iter()
            .map(|it| format!("{}. {}", it.title, it.text))
            .collect();
        if !is_whole {
            notes.push(say!(
                lang,
                "The input is too large to draw in full.",
                "입력이 너무 커서 전부 그리지는 못했습니다."
            ));
        }

        let output = String::from_utf8_lossy(&failure.trial.run.stdout);
        let texts = [
            test.listing(lang),
            excerpt(&test.expected, 12, 3, lang),
            excerpt(&output, 12, 3, lang),
        ];
        let listings = wording::listings(test.problem, lang).into_iter().zip(texts);
        let of_causes = found.into_iter().filter(|it| !it.listing.is_empty());
        let listings = listings
            .chain(of_causes.map(|it| (it.title, it.listing)))
            .collect();
        let verdict = wording::verdict(self.finding.verdict(), lang);
        let title = &format!("{}: {verdict}", self.job.problem);
        Page {
            title,
            notes,
            panels,
            listings,
            words: Wording::of(self.job.problem, lang),
        }
        .draw()
    }

    /// A fault on the surface has nothing to do with the board, so what is behind it is shown.
    fn deeper(&self) -> Option<(Self, &'r Counterexample)> {
        let finding = &self.finding.behind.as_deref()?.finding;
        Some((Self { finding, ..*self }, finding.counterexample.as_ref()?))
    }

    /// The boards of a replay, and whether they show every case.
    #[must_use]
    pub fn panels(&self, failure: &'r Counterexample) -> (Vec<Panel<'r>>, bool) {
        if let Some((report, failure)) = self.deeper() {
            return report.panels(failure);
        }
        let (lang, test) = (self.job.lang, &failure.trial.test);
        let words = Wording::of(self.job.problem, lang);
        let wrong_claim = |claims: Vec<String>| {
            claims
                .iter()
                .zip(test.right_claims())
                .position(|(a, b)| *a != b)
        };
        let failed = test.claims(&failure.trial.run.stdout).and_then(wrong_claim);
        // The cases just before the one that failed are those that can have spoiled it.
        let first = failed.map_or(0, |failed| (failed + 1).saturating_sub(BOARDS));
        let cases: Vec<_> = test
            .cases
            .iter()
            .skip(first)
            .take(BOARDS)
            .take_while(|it| fits(it))
            .collect();
        let mut panels = Vec::new();
        if let [case] = &test.cases[..]
            && !cases.is_empty()
        {
            panels.extend(search_panel(case, words));
        }
        for (index, case) in (first..).zip(&cases) {
            let (mut panel, number) = (right_panel(case, words), index + 1);
            if test.cases.len() > 1 {
                panel.is_failed = failed == Some(index);
                let name = if panel.is_failed {
                    say!(
                        lang,
                        "Case {number}, which failed",
                        "케이스 {number} (틀린 케이스)"
                    )
                } else {
                    say!(lang, "Case {number}", "케이스 {number}")
                };
                panel.heading = if panel.heading.is_empty() {
                    name
                } else {
                    format!("{name}: {}", panel.heading)
                };
            }
            panels.push(panel);
        }
        if let Some((case, (heading, route))) = cases
            .first()
            .filter(|_| first == 0)
            .zip(self.wrong_route(failure))
        {
            panels.push(self.wrong_panel(case, heading, &route));
        }
        (panels, cases.len() == test.cases.len())
    }

    fn wrong_panel<'a>(&self, case: &'a Case, heading: String, route: &Route) -> Panel<'a> {
        let (lang, mut game) = (self.job.lang, Game::new(&case.level));
        let (ending, shown) = (game.play_all(route), &route[..route.len().min(LONGEST)]);
        let words = Wording::of(self.job.problem, lang);
        let panel = Panel::new(heading, Animation::of(&case.level, shown).in_words(words));
        match ending {
            Ok(Status::Won) if shown.len() == route.len() => panel,
            _ => Panel {
                ending: wording::why_it_fails(&game, ending, self.job.problem, lang),
                ..panel
            },
        }
    }
}

impl Test {
    /// The right search and the right route, for each of the first few cases.
    #[must_use]
    pub fn panels(&self, lang: Lang) -> Vec<Panel<'_>> {
        let words = Wording::of(self.problem, lang);
        let both = |case| {
            search_panel(case, words)
                .into_iter()
                .chain([right_panel(case, words)])
        };
        self.cases
            .iter()
            .take(BOARDS / 2)
            .take_while(|it| fits(it))
            .flat_map(both)
            .collect()
    }
}

fn fits(case: &Case) -> bool {
    Picture::Html.holds(
        &case.level,
        case.route.as_ref().map_or(0, |route| route.len()),
    )
}

fn right_panel<'a>(case: &'a Case, words: Wording<'a>) -> Panel<'a> {
    let animation = case.route.as_ref().map_or_else(
        || Animation::of_unsolvable(&case.level),
        |route| Animation::of(&case.level, route),
    );
    let (lang, animation) = (words.lang, animation.in_words(words));
    let heading = match (&case.route, case.level.settings().limit) {
        _ if !has_choices(&case.level) => String::new(),
        (Some(_), _) => words
            .problem
            .map(|problem| wording::right_route(problem, lang))
            .unwrap_or_default(),
        (None, Some(limit)) => {
            say!(
                lang,
                "No route wins within {limit} moves",
                "{limit}번 안에는 성공할 수 없음"
            )
        }
        (None, None) => say!(lang, "No route wins", "탈출할 수 없음"),
    };
    Panel::new(heading, animation)
}

fn search_panel<'a>(case: &'a Case, words: Wording<'a>) -> Option<Panel<'a>> {
    let lang = words.lang;
    let animation = Animation::of_search(&case.level)?.in_words(words);
    let turns = animation.moves();
    let ending = match case.route {
        Some(_) => {
            say!(
                lang,
                "It finds a win in turn {turns}.",
                "{turns}번째 턴에 성공합니다."
            )
        }
        None => say!(
            lang,
            "Nothing new can be reached after this.",
            "더는 새로 갈 수 있는 곳이 없습니다."
        ),
    };
    let heading = say!(
        lang,
        "The right search, turn by turn",
        "올바른 탐색이 한 턴씩 퍼지는 모습"
    );
    Some(Panel {
        ending,
        ..Panel::new(heading, animation)
    })
}
