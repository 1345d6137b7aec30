//! The report as a web page. It shows the right search, the right route and the program's route
//! side by side, and the reader can step through them together.

use std::fmt;

use talchul_core::analyze::has_choices;
use talchul_core::rules::{Game, Status};
use talchul_render::{Animation, GridPicture, Page, Panel, Picture};
use talchul_report::document::Document;
use talchul_report::{Lang, Wording, say};

use super::evidence::ListingHeadings;
use super::excerpt::{Excerpt, excerpt};
use super::routes::{WrongRoute, heading_of_right_route, right_animation};
use super::{JudgeReport, causes, verdict};
use crate::finding::Counterexample;
use crate::levels::{Case, LevelTest};
use crate::run::Trial;
use crate::test::Test;

/// The most cases (boards) of one input that are shown.
pub(super) const MAX_CASES: usize = 4;
/// The most moves of the program's route that are played.
const MAX_MOVES: usize = 10_000;

/// The pictures of an input: animations for an escape, and still pictures for a grid problem.
#[derive(Debug, Default)]
pub struct Pictures<'a> {
    /// The animated boards.
    pub panels: Vec<Panel<'a>>,
    /// The still pictures.
    pub grids: Vec<GridPicture>,
    /// Whether a case of the input is left out, because the input is too large.
    pub(super) is_partial: bool,
}

impl<'r> JudgeReport<'r> {
    /// The HTML page that replays `failure`, which is this report's counterexample.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory to draw the page.
    pub fn replay(&self, failure: &'r Counterexample) -> Result<String, fmt::Error> {
        if let Some((report, failure)) = self.failure_behind() {
            return report.replay(failure);
        }
        let lang = self.job.lang;
        let pictures = self.pictures(failure);

        let mut notes = Document::new();
        let mut listings = input_and_outputs(&failure.trial, lang);
        for cause in causes::of_finding(self.job, self.finding) {
            notes.paragraph(format!("{}. {}", cause.title, cause.text));
            if !cause.listing.is_empty() {
                listings.listing(cause.title, cause.listing);
            }
        }
        if pictures.is_partial {
            notes.paragraph(say!(
                lang,
                "The input is too large to draw in full.",
                "입력이 너무 커서 전부 그리지는 못했습니다."
            ));
        }

        let verdict = verdict::name_of(self.finding.verdict(), lang);
        let page = Page {
            title: &format!("{}: {verdict}", self.job.problem),
            notes,
            panels: pictures.panels,
            grids: pictures.grids,
            listings,
            words: self.job.words(),
        };
        page.draw()
    }

    /// The second failure, with its report, if the judge found one after it had worked around a
    /// fault in reading or printing. Such a fault has nothing to do with the board, so a replay
    /// shows the second failure instead.
    fn failure_behind(&self) -> Option<(Self, &'r Counterexample)> {
        let behind = self.finding.behind.as_deref()?;
        let failure = behind.finding.counterexample.as_ref()?;
        Some((self.report_on(behind), failure))
    }

    /// The pictures of `failure`, which is this report's counterexample.
    pub fn pictures(&self, failure: &'r Counterexample) -> Pictures<'r> {
        if let Some((report, failure)) = self.failure_behind() {
            return report.pictures(failure);
        }
        match &failure.trial.test {
            Test::Escape(test) => self.panels(test, failure),
            Test::Grid(test) => self.grid_pictures(test, failure),
        }
    }

    fn panels(&self, test: &'r LevelTest, failure: &Counterexample) -> Pictures<'r> {
        let words = self.job.words();

        let failed_index = first_failed_case(test, &failure.trial.run.stdout);
        let first_index = first_shown_case(failed_index);
        let shown: Vec<_> = test
            .cases
            .iter()
            .skip(first_index)
            .take(MAX_CASES)
            .take_while(|case| fits_on_page(case))
            .collect();

        let mut panels = Vec::new();
        for (index, case) in (first_index..).zip(&shown) {
            if test.cases.len() == 1 {
                panels.extend(search_and_route_panels(case, words));
            } else {
                let mut panel = route_panel(case, words);
                panel.is_failed = failed_index == Some(index);
                panel.heading = numbered_heading(&panel, index + 1, words.lang);
                panels.push(panel);
            }
        }

        // The program's route is known only for the first board.
        if first_index == 0
            && let Some(case) = shown.first()
            && let Some(wrong_route) = self.wrong_route(failure)
        {
            panels.push(self.wrong_route_panel(case, wrong_route));
        }
        Pictures {
            panels,
            grids: Vec::new(),
            is_partial: shown.len() < test.cases.len(),
        }
    }

    fn wrong_route_panel(&self, case: &'r Case, wrong_route: WrongRoute) -> Panel<'r> {
        let WrongRoute { heading, route } = wrong_route;
        let shown_moves = &route[..route.len().min(MAX_MOVES)];
        let animation = Animation::of(&case.level, shown_moves).in_words(self.job.words());
        let mut panel = Panel::new(heading, animation);

        let mut game = Game::new(&case.level);
        let ending = game.play_all(&route);
        if ending != Ok(Status::Won) || route.len() > MAX_MOVES {
            panel.ending = self.why_route_fails(&game, ending);
        }
        panel
    }
}

impl Test {
    /// How the right answer is found, for each of the first few cases.
    pub fn pictures(&self, lang: Lang) -> Pictures<'_> {
        let mut pictures = Pictures::default();
        match self {
            Self::Escape(test) => {
                let words = Wording::of(test.problem, lang);
                // Each case gets two panels here, so only half as many cases are shown.
                let cases = test.cases.iter().take(MAX_CASES / 2);
                for case in cases.take_while(|case| fits_on_page(case)) {
                    pictures.panels.extend(search_and_route_panels(case, words));
                }
            }
            Self::Grid(test) => pictures.grids = test.pictures(0, None, lang),
        }
        pictures
    }
}

/// Listings of the input of `trial`, the right output and the program's output.
fn input_and_outputs(trial: &Trial<Test>, lang: Lang) -> Document {
    let test = &trial.test;
    let headings = ListingHeadings::of(test, lang);
    let output = String::from_utf8_lossy(&trial.run.stdout);

    let mut listings = Document::new();
    listings.listing(headings.input, test.printed_input(lang));
    listings.listing(
        headings.expected,
        excerpt(test.expected(), Excerpt::OUTPUT, lang),
    );
    listings.listing(headings.actual, excerpt(&output, Excerpt::OUTPUT, lang));
    listings
}

/// The index of the first case with a wrong answer, if the output can be split into answers.
fn first_failed_case(test: &LevelTest, printed: &[u8]) -> Option<usize> {
    let answers = test.claims(printed)?;
    answers
        .iter()
        .zip(test.right_claims())
        .position(|(answer, right_answer)| *answer != right_answer)
}

fn fits_on_page(case: &Case) -> bool {
    let moves = case.route.as_ref().map_or(0, |route| route.len());
    Picture::Html.holds(&case.level, moves)
}

/// The index of the first case to show. The cases just before the failed one are shown too, as they
/// may have left state behind.
pub(super) fn first_shown_case(failed_index: Option<usize>) -> usize {
    failed_index.map_or(0, |index| (index + 1).saturating_sub(MAX_CASES))
}

/// What a heading calls the case with this `number`.
pub(super) fn name_of_case(number: usize, is_failed: bool, lang: Lang) -> String {
    if is_failed {
        say!(
            lang,
            "Case {number}, which failed",
            "케이스 {number} (틀린 케이스)"
        )
    } else {
        say!(lang, "Case {number}", "케이스 {number}")
    }
}

/// The heading of `panel` with the `number` of its case before it.
fn numbered_heading(panel: &Panel<'_>, number: usize, lang: Lang) -> String {
    let name = name_of_case(number, panel.is_failed, lang);
    if panel.heading.is_empty() {
        name
    } else {
        format!("{name}: {}", panel.heading)
    }
}

/// The panel of the right search, if the search can be animated, and the panel of the right route.
fn search_and_route_panels<'a>(case: &'a Case, words: Wording<'a>) -> Vec<Panel<'a>> {
    match search_panel(case, words) {
        Some(search) => vec![search, route_panel(case, words)],
        None => vec![route_panel(case, words)],
    }
}

fn route_panel<'a>(case: &'a Case, words: Wording<'a>) -> Panel<'a> {
    let lang = words.lang;
    let heading = if !has_choices(&case.level) {
        String::new()
    } else if case.route.is_some() {
        heading_of_right_route(words)
    } else if let Some(limit) = case.level.settings().limit {
        say!(
            lang,
            "No route wins within {limit} moves",
            "{limit}번 안에는 성공할 수 없음"
        )
    } else {
        say!(lang, "No route wins", "탈출할 수 없음")
    };
    Panel::new(heading, right_animation(case, words))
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
