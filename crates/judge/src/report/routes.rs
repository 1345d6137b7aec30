//! The routes of a failing board: the right one, and the one that the program took or printed.

use talchul_core::analyze::{edit, has_choices};
use talchul_core::level::{Cell, Features, Layer, Legend, Level, Motion};
use talchul_core::problem::Measure;
use talchul_core::rules::{Game, IllegalMove, Loss, Route, Status};
use talchul_render::Animation;
use talchul_report::document::{Document, Line, Style};
use talchul_report::{Diagram, Wording, say, tell};

use super::JudgeReport;
use crate::finding::Counterexample;
use crate::levels::{Case, LevelTest};

/// The most moves of a route that are listed.
const MAX_LISTED_MOVES: usize = 60;

/// A route that the program printed or is believed to have taken.
pub(super) struct WrongRoute {
    /// A heading that says whether the route was printed or inferred.
    pub(super) heading: String,
    pub(super) route: Route,
}

impl JudgeReport<'_> {
    /// Adds the right route, and the program's route if that does not win. Routes help only if the
    /// input has a single board and the program did not run out of time or memory.
    pub(super) fn add_routes(
        &self,
        document: &mut Document,
        test: &LevelTest,
        failure: &Counterexample,
    ) {
        let [case] = &test.cases[..] else {
            return;
        };
        if failure.trial.verdict.is_resource_limit() {
            return;
        }

        document.blank();
        self.add_right_route(document, case);
        if let Some(WrongRoute { heading, route }) = self.wrong_route(failure) {
            let mut game = Game::new(&case.level);
            let ending = game.play_all(&route);
            if ending != Ok(Status::Won) {
                document.blank();
                self.add_route(document, heading, case, &route);
                document.paragraph(self.why_route_fails(&game, ending));
            }
        }
    }

    fn add_right_route(&self, document: &mut Document, case: &Case) {
        let lang = self.job.lang;
        // A level with no choices, such as a flood, has no route. Only its outcome is described.
        if !has_choices(&case.level) {
            document.paragraph(right_animation(case, self.job.words()).summary());
        } else if let Some(route) = &case.route {
            self.add_route(
                document,
                heading_of_right_route(self.job.words()),
                case,
                route,
            );
        } else if let Some(limit) = case.level.settings().limit {
            document.paragraph(say!(
                lang,
                "No route wins within {limit} moves.",
                "{limit}번 안에 성공하는 방법이 없습니다."
            ));
        } else {
            document.paragraph(say!(lang, "No route wins.", "탈출할 방법이 없습니다."));
        }
    }

    /// The route that the program printed, or else the one that its mistake leads to.
    pub(super) fn wrong_route(&self, failure: &Counterexample) -> Option<WrongRoute> {
        let lang = self.job.lang;
        let trial = &failure.trial;
        if let Some(route) = trial.test.as_escape()?.printed_route(&trial.run.stdout) {
            let heading = say!(
                lang,
                "The route that you printed",
                "내 프로그램이 출력한 경로"
            );
            return Some(WrongRoute { heading, route });
        }

        let mistakes = self.finding.explanation.named_mistakes.as_ref()?;
        let route = mistakes.mistaken_route.clone()?;
        let heading = say!(
            lang,
            "The route that the mistake leads to",
            "내 프로그램이 찾은 것으로 보이는 경로"
        );
        Some(WrongRoute { heading, route })
    }

    /// Adds the moves of `route`, and a diagram of them if the board fits on a screen.
    fn add_route(&self, document: &mut Document, heading: String, case: &Case, route: &Route) {
        let moves = route.len();
        let plural = if moves == 1 { "" } else { "s" };
        let count = say!(self.job.lang, "{moves} move{plural}", "총 {moves}번 이동");
        let listed: Route = route.iter().copied().take(MAX_LISTED_MOVES).collect();
        let more = if moves > MAX_LISTED_MOVES { " ..." } else { "" };
        document.paragraph(
            Line::styled(Style::Bold, heading).then(format!(" ({count}): {listed}{more}")),
        );

        // A route that is longer than the limit on moves is still drawn to its end.
        let level = edit::unlimited(&case.level);
        let diagram = Diagram::new(&level, route).with_legend(self.legend());
        if !diagram.fits() {
            return;
        }
        document.extend(diagram.document());

        // The symbols are explained once. The right route is drawn first, if there is one.
        let is_first_diagram = case.route.as_ref().is_none_or(|right| right == route);
        if is_first_diagram {
            document.paragraph(self.explain_diagram(&case.level));
        }
    }

    /// The symbols in which the problem writes its boards.
    fn legend(&self) -> &'static Legend {
        let problem = self.job.problem.as_escape();
        problem.map_or(Legend::LEVEL, |problem| &problem.legend)
    }

    /// What the symbols in a diagram of `level` mean.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn explain_diagram(&self, level: &Level) -> String {
        let words = self.job.words();
        let legend = self.legend();
        let features = level.features();
        let hero_symbol = legend.drawn(Cell::Hero);
        let decoy_symbol = legend.drawn(Cell::Decoy);

        let mut sentences = vec![match level.settings().motion {
            Motion::Tilt if features.contains(Features::DECOYS) => tell!(
                words,
                "The {hero} rolls from {hero_symbol} along - and |, and stops at +. The {decoy} rolls from {decoy_symbol} along = and :.",
                "{hero_symbol}, {decoy_symbol}: 출발 위치입니다. {hero}의 길은 -와 |, 멈춘 칸은 +, {decoy}의 길은 =와 :입니다.",
                hero_symbol,
                decoy_symbol
            ),
            Motion::Knight => tell!(
                words,
                "The {hero} starts at {hero_symbol}.",
                "{hero_symbol}에서 출발합니다.",
                hero_symbol
            ),
            Motion::Walk | Motion::King | Motion::Tilt => say!(
                words.lang,
                "The line is the way taken; + is where it turns or stops.",
                "선은 지나간 길이고, +는 방향을 바꾸거나 멈춘 칸입니다."
            ),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }];
        if legend.is_numeric() {
            let pairs: Vec<_> = legend
                .symbols
                .iter()
                .map(|(symbol, cell)| format!("{symbol} -> {}", legend.drawn(*cell)))
                .collect();
            let pairs = pairs.join(", ");
            sentences.push(say!(
                words.lang,
                "Drawn with {pairs}.",
                "입력의 기호는 {pairs} 처럼 바꿔 그렸습니다."
            ));
        }
        if features.contains(Features::CLIMBS) && level.map().cells_of(Layer::Wall).next().is_some()
        {
            sentences.push(tell!(
                words,
                "^ is {a_wall} that it breaks.",
                "^는 부순 {wall}입니다."
            ));
        }
        if features.intersects(Features::JUMPS | Features::KNIGHT) {
            sentences.push(say!(
                words.lang,
                "A digit is where that move's jump lands.",
                "숫자는 몇 번째 이동에서 뛰어 도착했는지를 나타냅니다."
            ));
        }
        format!("({})", sentences.join(" "))
    }

    /// Why a route does not win, given the `game` in which the route was played, and the `ending`
    /// that playing it returned.
    pub(super) fn why_route_fails(
        &self,
        game: &Game<'_>,
        ending: Result<Status, IllegalMove>,
    ) -> String {
        let words = self.job.words();
        let lang = words.lang;
        let last = game.moves();
        let next = last + 1;
        match (game.status(), ending) {
            (Status::Lost(Loss::OutOfMoves), _) => say!(
                lang,
                "But only {last} moves are allowed.",
                "하지만 {last}번까지만 움직일 수 있습니다."
            ),
            (Status::Lost(loss), _) => {
                let loss = words.loss(loss);
                say!(
                    lang,
                    "But on move {last} {loss}.",
                    "하지만 {last}번째 이동 때 {loss}."
                )
            }
            (Status::Won, _) => say!(
                lang,
                "But it has already won after move {last}.",
                "하지만 {last}번째 이동에서 이미 탈출합니다."
            ),
            (_, Err(IllegalMove::Door(_, letter))) => {
                let legend = self.legend();
                let key_symbol = legend.symbol(Cell::Key(letter)).unwrap_or_default();
                tell!(
                    words,
                    "But move {next} needs {key} {key_symbol}.",
                    "하지만 {next}번째 이동에는 {key_symbol} {key:이/가} 필요합니다.",
                    next,
                    key_symbol
                )
            }
            (_, Err(illegal_move)) => {
                let why = words.refusal(illegal_move);
                say!(
                    lang,
                    "But move {next} cannot be made: {why}.",
                    "하지만 {next}번째 이동은 할 수 없습니다. {why}."
                )
            }
            (_, Ok(_)) => say!(
                lang,
                "But by the real rules that does not win.",
                "하지만 실제 규칙대로 움직이면 탈출하지 못합니다."
            ),
        }
    }
}

/// An animation of the right route of `case`, or of how far the hero can get if there is none.
pub(super) fn right_animation<'a>(case: &'a Case, words: Wording<'a>) -> Animation<'a> {
    let animation = match &case.route {
        Some(route) => Animation::of(&case.level, route),
        None => Animation::of_unsolvable(&case.level),
    };
    animation.in_words(words)
}

/// The heading of the route that the right answer comes from. It depends on what the problem asks.
pub(super) fn heading_of_right_route(words: Wording<'_>) -> String {
    match words.problem.and_then(|problem| problem.output.measure) {
        Some(Measure::Climbs) => tell!(
            words,
            "A route through the fewest {walls}",
            "{wall:을/를} 가장 적게 부수는 경로"
        ),
        Some(Measure::Slack) => say!(
            words.lang,
            "A shortest route with no wait",
            "기다리지 않을 때의 최단 경로"
        ),
        Some(Measure::Moves | Measure::Cells) | None => {
            say!(words.lang, "A shortest route", "최단 경로")
        }
    }
}
