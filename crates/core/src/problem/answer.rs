//! The answer that an online judge expects for a board.
//!
//! An answer is made in two steps. First, a shortest route gives a [`Score`], which is the number
//! that the problem asks for. Then the score is filled into one of the templates of [`Output`],
//! such as `"YES\n{moves}\n{route}"`. `talchul judge` compares scores, and uses the same templates
//! to read what a program printed.

use std::fmt::Display;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::Problem;
use crate::analyze::Probe;
use crate::base::budget::{Metered, Progress, Shortage};
use crate::level::Level;
use crate::rules::{Move, Route};
use crate::solve::Solver;

/// The placeholder for a route in [`Output::win`].
pub const ROUTE: &str = "{route}";

/// The placeholder for the number of the case in [`Output::prefix`].
pub const CASE: &str = "{case}";

/// The error of [`Problem::answer`] for a problem whose answer does not follow from a route alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answer has {0}, which a route does not tell; give the boards to `Problem::output`")]
pub struct AnswerError(&'static str);

/// The templates of the answer for one board: the table `[output]` of a problem file.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Output {
    /// The answer for a board that can be won. It may have the placeholder of one [`Measure`], and
    /// [`ROUTE`].
    pub win: String,
    /// The answer for a board that cannot be won.
    pub lose: String,
    /// The answer if the problem asks for the [slack](Measure::Slack), and the hero can wait
    /// forever.
    pub endless: Option<String>,
    /// The text before each answer. It may have the placeholder [`CASE`].
    pub prefix: String,
    /// Which routes the judge accepts.
    pub route: RouteForm,
    /// The measure whose placeholder is in `win`. It is `None` if the problem asks only whether the
    /// board can be won.
    #[serde(skip)]
    pub measure: Option<Measure>,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            win: Measure::Moves.word().into(),
            lose: "-1".into(),
            endless: None,
            prefix: String::new(),
            route: RouteForm::Shortest,
            measure: None,
        }
    }
}

/// Which routes the judge accepts in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RouteForm {
    /// Any shortest route.
    Shortest,
    /// Any route that leaves the map, but without its last step, so that it stops on the border.
    ToBorder,
}

/// The number that a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The fewest moves that win.
    Moves,
    /// The number of cells on a shortest route, which is the fewest moves plus one.
    Cells,
    /// The fewest climbs that win.
    Climbs,
    /// The most turns that the hero can wait at the start and still win.
    Slack,
}

impl Measure {
    const ALL: [Self; 4] = [Self::Moves, Self::Cells, Self::Climbs, Self::Slack];

    /// The placeholder for this measure in a template.
    pub fn word(self) -> &'static str {
        match self {
            Self::Moves => "{moves}",
            Self::Cells => "{cells}",
            Self::Climbs => "{climbs}",
            Self::Slack => "{slack}",
        }
    }

    /// The measure whose placeholder comes first in `template`, if it has any.
    pub(super) fn first_in(template: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .filter(|measure| template.contains(measure.word()))
            .min_by_key(|measure| template.find(measure.word()))
    }
}

/// The result of a board, in the problem's [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The board cannot be won.
    Lost,
    /// The board can be won, and the measure has this value.
    Won(usize),
    /// The measure is the slack, and the hero can wait forever.
    Endless,
}

impl Output {
    /// Infers `measure` from the placeholder in `win`. This is called once, after deserializing.
    pub(super) fn with_inferred_measure(mut self) -> Self {
        let is_in_win = |measure: &Measure| self.win.contains(measure.word());
        self.measure = Measure::ALL.into_iter().find(is_in_win);
        self
    }

    /// Whether the answer for a board that can be won includes a route.
    pub fn has_route(&self) -> bool {
        self.win.contains(ROUTE)
    }

    /// Returns the templates `win`, `lose` and (if the file has it) `endless`, each after its name.
    pub fn templates(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let mut templates = vec![("win", self.win.as_str()), ("lose", self.lose.as_str())];
        if let Some(endless) = &self.endless {
            templates.push(("endless", endless));
        }
        templates.into_iter()
    }

    /// The score of a board whose shortest route has this many `moves`. The measure must not be the
    /// climbs or the slack, which do not follow from the moves.
    pub fn score_of_moves(&self, moves: usize) -> Score {
        let moves = self.moves_in_answer(moves);
        if self.measure == Some(Measure::Cells) {
            Score::Won(moves + 1)
        } else {
            Score::Won(moves)
        }
    }

    /// How many of the `moves` of a winning route the answer counts and shows.
    fn moves_in_answer(&self, moves: usize) -> usize {
        match self.route {
            RouteForm::Shortest => moves,
            RouteForm::ToBorder => moves.saturating_sub(1),
        }
    }

    /// The answer for this `score` and `route`, without the prefix and the final line feed.
    pub fn spell(&self, score: Score, route: &[Move]) -> String {
        match score {
            Score::Lost => self.lose.clone(),
            Score::Won(number) => self.spell_win(number, route),
            Score::Endless => self.endless.clone().unwrap_or_default(),
        }
    }

    /// The template `win`, with `number` and `route` in place of its placeholders.
    pub fn spell_win(&self, number: impl Display, route: &[Move]) -> String {
        let placeholder = self.measure.unwrap_or(Measure::Moves).word();
        let text = self.win.replace(placeholder, &number.to_string());
        if !self.has_route() {
            return text;
        }

        let shown = &route[..self.moves_in_answer(route.len())];
        let letters: String = shown.iter().map(|step| step.name()).collect();
        text.replace(ROUTE, &letters)
    }

    /// The text before the answer for board number `case`, counted from 1.
    pub fn prefix_of(&self, case: usize) -> String {
        self.prefix.replace(CASE, &case.to_string())
    }

    /// The whole answer for board number `case`, with its prefix and its final line feed.
    pub fn line(&self, case: usize, score: Score, route: Option<&Route>) -> String {
        let moves: &[Move] = route.map_or(&[], |route| route);
        self.prefix_of(case) + &self.spell(score, moves) + "\n"
    }
}

impl Problem {
    /// Solves the boards of one input, and returns the whole output that the judge expects.
    /// `levels` are the levels that [`Problem::read`] returned. [`Problem`] has an example.
    ///
    /// # Errors
    ///
    /// If the solver runs out of its budget.
    pub fn output(&self, levels: &[Level], solver: &mut Solver) -> Result<String, Shortage> {
        self.output_watched(levels, solver, |_| ControlFlow::Continue(()))
    }

    /// Like [`Problem::output`], but it can be cancelled. During a search, `watch` is called every
    /// few milliseconds. It can return [`ControlFlow::Break`] to cancel.
    ///
    /// # Errors
    ///
    /// If the solver runs out of its budget, or if `watch` cancels a search.
    pub fn output_watched(
        &self,
        levels: &[Level],
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String, Shortage> {
        let mut probe = Probe::new(solver, &mut watch);
        let mut output = String::new();
        for (case, level) in (1..).zip(levels) {
            let route = probe.route(level)?;
            let score = self.score(level, route.as_ref(), &mut probe)?;
            output += &self.output.line(case, score, route.as_ref());
        }
        Ok(output)
    }

    /// The output that the judge expects for one board that you have already solved. `route` is a
    /// shortest route, or `None` if the board cannot be won. The output ends with a line feed.
    ///
    /// ```
    /// let flood = talchul::Problem::named("flood").unwrap();
    /// assert_eq!(flood.answer(Some(&"R R".parse()?))?, "2\n");
    /// assert_eq!(flood.answer(None)?, "KAKTUS\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the answer includes something that does not follow from a route: the fewest climbs, the
    /// slack or the number of the case. [`Problem::output`] works for every problem, because it
    /// takes the boards themselves.
    pub fn answer(&self, route: Option<&Route>) -> Result<String, AnswerError> {
        let output = &self.output;
        if output.prefix.contains(CASE) {
            return Err(AnswerError("the number of the case"));
        }

        let score = match (route, output.measure) {
            (None, _) => Score::Lost,
            (Some(_), Some(Measure::Climbs)) => return Err(AnswerError("the least climbs")),
            (Some(_), Some(Measure::Slack)) => return Err(AnswerError("the slack")),
            (Some(route), Some(Measure::Moves | Measure::Cells) | None) => {
                output.score_of_moves(route.len())
            }
        };
        Ok(output.line(1, score, route))
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Solves `level`, and returns a shortest route, if there is one, and the score.
    ///
    /// # Errors
    ///
    /// If the solver runs out of its budget.
    pub fn solve(&self, level: &Level, solver: &mut Solver) -> Metered<(Option<Route>, Score)> {
        let outcome = solver.solve(level);
        let route = outcome.into_result().map_err(|gave_up| gave_up.shortage)?;

        let mut never_cancel = |_| ControlFlow::Continue(());
        let mut probe = Probe::new(solver, &mut never_cancel);
        let score = self.score(level, route.as_ref(), &mut probe)?;
        Ok((route, score))
    }

    /// The score of `level`. `route` is a shortest route, or `None` if the level cannot be won.
    /// `probe` runs any further searches, within a budget.
    ///
    /// # Errors
    ///
    /// If the measure is the slack, and the searches for it run out of their budget.
    pub fn score(
        &self,
        level: &Level,
        route: Option<&Route>,
        probe: &mut Probe<'_>,
    ) -> Metered<Score> {
        let Some(route) = route else {
            return Ok(Score::Lost);
        };
        Ok(match self.output.measure {
            // `Problem::read` has already given the level exactly the fewest climbs that win.
            Some(Measure::Climbs) => Score::Won(level.settings().climbs.into()),
            Some(Measure::Slack) => probe.slack(level)?.map_or(Score::Endless, Score::Won),
            Some(Measure::Moves | Measure::Cells) | None => self.output.score_of_moves(route.len()),
        })
    }
}
