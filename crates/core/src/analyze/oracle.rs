//! The exact distance to a win from any position of one level, for labelling every step of a game.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::analyze::Survey;
use crate::base::budget::{Meter, Progress, Shortage};
use crate::level::Features;
use crate::rules::{Game, Move, Position, Status};
use crate::solve::Solver;

/// A level with more positions than fit in this is solved anew at each step.
const SURVEY_MEMORY: usize = 64 << 20;

/// Answers for the games of one level.
#[derive(Debug)]
pub struct Oracle {
    start: Game<'static>,
    survey: Option<Survey<'static>>,
    /// The outlooks that have been asked for, by the survey's number for the position. Empty under
    /// water or a limit, where that number does not tell how late it is.
    known: Vec<OnceLock<Outlook>>,
}

/// Where a game stands. A set of moves has the bit `step as usize` for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The fewest moves that win within the limit.
    pub to_win: Option<usize>,
    pub legal: u32,
    /// The moves that begin a shortest route.
    pub best: u32,
}

impl Oracle {
    /// One that surveys the level of `start`, if that is small enough.
    ///
    /// # Errors
    ///
    /// If `watch` cancels.
    pub fn new(
        start: Game<'static>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Shortage> {
        let survey = match Survey::new(
            start.level(),
            &mut Meter::new(SURVEY_MEMORY, Some(&mut watch)),
        ) {
            Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
            survey => survey.ok().map(Survey::into_owned),
        };
        let is_timed = start
            .level()
            .features()
            .intersects(Features::WATER | Features::LIMIT);
        let positions = survey
            .as_ref()
            .filter(|_| !is_timed)
            .map_or(0, Survey::reachable);
        Ok(Self {
            start,
            survey,
            known: vec![OnceLock::new(); positions],
        })
    }

    /// One that asks the solver each time, which suits a few questions.
    #[must_use]
    pub fn without_survey(start: Game<'static>) -> Self {
        Self {
            start,
            survey: None,
            known: Vec::new(),
        }
    }

    #[must_use]
    pub fn start(&self) -> &Game<'static> {
        &self.start
    }

    /// About the bytes that it holds.
    #[must_use]
    pub fn memory(&self) -> usize {
        let level = self.start.level();
        let survey = self.survey.as_ref().map_or(0, |survey| survey.memory);
        survey + size_of_val(&*self.known) + 8 * level.rows() * level.cols()
    }

    /// `game` must have been played from [`Self::start`].
    ///
    /// # Errors
    ///
    /// If there is no survey, and the solver gives up.
    pub fn outlook(
        &self,
        game: &Game<'_>,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Outlook, Shortage> {
        if game.status() != Status::Playing {
            return Ok(Outlook {
                to_win: (game.status() == Status::Won).then_some(0),
                ..Outlook::default()
            });
        }
        let survey = self.survey.as_ref().filter(|_| !self.known.is_empty());
        let known = survey.map(|survey| &self.known[survey.id_of(game.position()) as usize]);
        if let Some(&outlook) = known.and_then(OnceLock::get) {
            return Ok(outlook);
        }
        let (rules, mut outlook) = (game.rules(), Outlook::default());
        let left = rules.level.settings().most_moves() - game.moves();
        for &step in rules.moves() {
            let mut next = *game.position();
            let rest = match rules.turn(&mut next, step) {
                Err(_) => continue,
                Ok(Status::Won) => Some(0),
                Ok(Status::Playing) if left > 1 => {
                    self.distance(game, step, &next, solver, &mut watch)?
                }
                Ok(_) => None,
            };
            outlook.legal |= 1 << step as u32;
            let Some(moves) = rest.map(|rest| rest + 1).filter(|&moves| moves <= left) else {
                continue;
            };
            if outlook.to_win.is_none_or(|fewest| moves < fewest) {
                (outlook.to_win, outlook.best) = (Some(moves), 0);
            }
            outlook.best |= u32::from(outlook.to_win == Some(moves)) << step as u32;
        }
        Ok(known.map_or(outlook, |known| *known.get_or_init(|| outlook)))
    }

    /// From `next`, which is where `step` takes `game`.
    fn distance(
        &self,
        game: &Game<'_>,
        step: Move,
        next: &Position,
        solver: &mut Solver,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<usize>, Shortage> {
        if let Some(survey) = &self.survey {
            return Ok(survey.distance_from(next));
        }
        let mut game = game.clone();
        let _ = game.play(step);
        let route = solver
            .solve_from_watched(&game, watch)
            .into_result()
            .map_err(|why| why.shortage)?;
        Ok(route.map(|route| route.len()))
    }
}
