//! What each judge expects to be printed.

use std::fmt::Display;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::Problem;
use crate::analyze::Probe;
use crate::base::budget::{Metered, Progress, Shortage};
use crate::level::Level;
use crate::rules::{Move, Route};
use crate::solve::Solver;

pub const ROUTE: &str = "{route}";
pub const CASE: &str = "{case}";

/// Why [`Problem::answer`] cannot tell the answer from a route.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answer has {0}, which a route does not tell; give the boards to `Problem::output`")]
pub struct AnswerError(&'static str);

/// The templates of the answer for one board.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Output {
    pub win: String,
    pub lose: String,
    /// For a slack with no end.
    pub endless: Option<String>,
    /// What stands before each.
    pub prefix: String,
    pub route: RouteForm,
    /// What `win` has. None if it asks only whether the board can be won.
    #[serde(skip)]
    pub measure: Option<Measure>,
}

impl Default for Output {
    fn default() -> Self {
        let (win, lose) = (Measure::Moves.word().into(), "-1".into());
        Self {
            win,
            lose,
            endless: None,
            prefix: String::new(),
            route: RouteForm::Shortest,
            measure: None,
        }
    }
}

/// Which routes are accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RouteForm {
    Shortest,
    /// Any that stops short of the step off the map.
    ToBorder,
}

/// The number that a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Moves,
    /// The moves and one.
    Cells,
    /// The least that win.
    Climbs,
    Slack,
}

impl Measure {
    const ALL: [Self; 4] = [Self::Moves, Self::Cells, Self::Climbs, Self::Slack];

    pub fn word(self) -> &'static str {
        ["{moves}", "{cells}", "{climbs}", "{slack}"][self as usize]
    }

    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|measure| measure.word() == word)
    }
}

/// How a board comes out, in the problem's [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Lost,
    Won(usize),
    Endless,
}

impl Output {
    pub(super) fn with_measure(self) -> Self {
        Self {
            measure: Measure::ALL
                .into_iter()
                .find(|it| self.win.contains(it.word())),
            ..self
        }
    }

    pub fn has_route(&self) -> bool {
        self.win.contains(ROUTE)
    }

    /// Each with the name of its field.
    pub fn templates(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let endless = self.endless.as_deref().map(|endless| ("endless", endless));
        [("win", &*self.win), ("lose", &self.lose)]
            .into_iter()
            .chain(endless)
    }

    /// The score of a win in so many `moves`, where that is all it takes to know it.
    pub fn score_of_moves(&self, moves: usize) -> Score {
        let counted = moves.saturating_sub((self.route == RouteForm::ToBorder).into());
        Score::Won(counted + usize::from(self.measure == Some(Measure::Cells)))
    }

    /// The answer, without its prefix and its newline.
    pub fn spell(&self, score: Score, route: &[Move]) -> String {
        match score {
            Score::Lost => self.lose.clone(),
            Score::Won(number) => self.spell_win(number, route),
            Score::Endless => self.endless.clone().unwrap_or_default(),
        }
    }

    pub fn spell_win(&self, number: impl Display, route: &[Move]) -> String {
        let word = self.measure.unwrap_or(Measure::Moves).word();
        let text = self.win.replace(word, &number.to_string());
        if !self.has_route() {
            return text;
        }
        let shown = route
            .len()
            .saturating_sub((self.route == RouteForm::ToBorder).into());
        text.replace(
            ROUTE,
            &route[..shown]
                .iter()
                .map(|step| step.name())
                .collect::<String>(),
        )
    }

    /// What stands before the answer to the `case`th board, from 1.
    pub fn prefix_of(&self, case: usize) -> String {
        self.prefix.replace(CASE, &case.to_string())
    }

    /// The whole answer to the `case`th board.
    pub fn line(&self, case: usize, score: Score, route: Option<&Route>) -> String {
        self.prefix_of(case) + &self.spell(score, route.map_or(&[], |route| route)) + "\n"
    }
}

impl Problem {
    /// All that the judge expects for an input of these `levels`, as [`Problem::read`] gave them.
    /// [`Problem`] has an example.
    ///
    /// # Errors
    ///
    /// If the solver gives up.
    pub fn output(&self, levels: &[Level], solver: &mut Solver) -> Result<String, Shortage> {
        self.output_watched(levels, solver, |_| ControlFlow::Continue(()))
    }

    /// As [`Problem::output`], and calls `watch` every few milliseconds.
    ///
    /// # Errors
    ///
    /// If the solver gives up, or `watch` cancels.
    pub fn output_watched(
        &self,
        levels: &[Level],
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String, Shortage> {
        let probe = &mut Probe::new(solver, &mut watch);
        let answer = |(case, level)| {
            let route = probe.route(level)?;
            Ok(self.output.line(
                case,
                self.score(level, route.as_ref(), probe)?,
                route.as_ref(),
            ))
        };
        (1..).zip(levels).map(answer).collect()
    }

    /// What the judge expects for one board, given its shortest route or that it has none. It
    /// ends with a newline.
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
    /// If the answer has what a route does not tell: the least climbs, the slack or the number of
    /// the case. [`Problem::output`] takes the boards, and answers every problem.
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

    /// A shortest route, and the score.
    pub fn solve(&self, level: &Level, solver: &mut Solver) -> Metered<(Option<Route>, Score)> {
        let route = solver
            .solve(level)
            .into_result()
            .map_err(|why| why.shortage)?;
        let mut watch = |_| ControlFlow::Continue(());
        let score = self.score(level, route.as_ref(), &mut Probe::new(solver, &mut watch))?;
        Ok((route, score))
    }

    /// The score of `level`, whose shortest `route` is known.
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
            // Reading gave it just so many.
            Some(Measure::Climbs) => Score::Won(level.settings().climbs.into()),
            Some(Measure::Slack) => probe.slack(level)?.map_or(Score::Endless, Score::Won),
            Some(Measure::Moves | Measure::Cells) | None => self.output.score_of_moves(route.len()),
        })
    }
}
