//! The report as a page: the right route and the mistaken one, to step through side by side.

use std::fmt;

use super::{Report, excerpt, wording};
use crate::analyze::has_choices;
use crate::judge::check::Case;
use crate::judge::job::Counterexample;
use crate::problem::Problem;
use crate::render::{Animation, Page, Panel, Picture};
use crate::report::{Lang, say};
use crate::rules::{Game, Route, Status};

/// The most boards of one input that are shown.
const BOARDS: usize = 4;

impl Report<'_> {
    /// # Errors
    ///
    /// If the page cannot be drawn.
    pub fn replay(&self, failure: &Counterexample) -> Result<String, fmt::Error> {
        let (lang, test) = (self.job.lang, &failure.trial.test);
        let fits = |case: &&Case| {
            let moves = case.route.as_ref().map_or(0, |route| route.len());
            Picture::Html.holds(&case.level, moves)
        };
        let cases: Vec<_> = test.cases.iter().take(BOARDS).take_while(fits).collect();
        let mut panels: Vec<_> = cases.iter().map(|case| self.right_panel(case)).collect();
        let mut notes = Vec::new();
        if let Some(diagnosis) = &failure.diagnosis {
            notes.push(diagnosis.mistake.text(test.problem, lang));
            let mistaken_route = cases.first().zip(diagnosis.mistaken_route.as_ref());
            panels.extend(
                mistaken_route.map(|(case, route)| mistaken_panel(case, route, test.problem, lang)),
            );
        }
        notes.extend(self.finding.hints.iter().map(|hint| wording::hint(hint, lang)));
        if cases.len() < test.cases.len() {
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
        let listings = wording::listings(test.problem, lang).into_iter().zip(texts).collect();
        let verdict = wording::verdict(self.finding.verdict(), lang);
        let title = &format!("{}: {verdict}", self.job.problem);
        Page { title, notes, panels, listings, lang }.draw()
    }

    fn right_panel<'a>(&self, case: &'a Case) -> Panel<'a> {
        let (lang, animation) = (self.job.lang, self.animation(case));
        let heading = match (&case.route, case.level.settings().limit) {
            _ if !has_choices(&case.level) => String::new(),
            (Some(_), _) => wording::right_route(self.job.problem, lang),
            (None, Some(limit)) => {
                say!(lang, "No route wins within {limit} moves", "{limit}번 안에는 성공할 수 없음")
            }
            (None, None) => say!(lang, "No route wins", "탈출할 수 없음"),
        };
        Panel { heading, ending: animation.summary(), animation }
    }
}

fn mistaken_panel<'a>(case: &'a Case, route: &Route, problem: &Problem, lang: Lang) -> Panel<'a> {
    let mut game = Game::new(&case.level);
    let (ending, moves) = (game.play_all(route), route.len());
    let ending = if ending == Ok(Status::Won) {
        say!(
            lang,
            "It wins, but takes {moves} moves.",
            "탈출은 하지만 {moves}번 움직여야 하므로 최단이 아닙니다."
        )
    } else {
        wording::why_it_fails(&game, ending, problem, lang)
    };
    let heading =
        say!(lang, "The route that the mistake leads to", "내 프로그램이 찾은 것으로 보이는 경로");
    Panel { heading, animation: Animation::of(&case.level, route), ending }
}
