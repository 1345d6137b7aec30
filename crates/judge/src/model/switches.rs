//! The set of bugs that are switched on in one run of a model (a simulated solution).
//!
//! A model asks this set a few questions at every step of its search. So the set is a small array
//! that is copied, and those questions are always inlined.

use std::mem::discriminant;

use talchul_core::level::{Goal, Settings};
use talchul_core::problem::Field;
use talchul_core::rules::Move;

use super::bug::{Bug, Mover};
use super::search::Algorithm;

/// The bugs of one program, of which there are at most two. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Switches {
    first: Option<Bug>,
    second: Option<Bug>,
}

impl Switches {
    pub(super) fn new(first: Bug, second: Option<Bug>) -> Self {
        Self {
            first: Some(first),
            second,
        }
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Bug> {
        [self.first, self.second].into_iter().flatten()
    }

    #[inline(always)]
    pub(super) fn has(&self, bug: Bug) -> bool {
        // Comparing the variants first avoids most calls of the large derived `eq`.
        self.any(|other| discriminant(&other) == discriminant(&bug) && other == bug)
    }

    #[inline(always)]
    pub(super) fn any(&self, predicate: impl Fn(Bug) -> bool) -> bool {
        self.first.is_some_and(&predicate) || self.second.is_some_and(predicate)
    }

    /// The first value that `effect` gives for a bug. So if two bugs change the same rule, the
    /// first one takes effect.
    #[inline(always)]
    pub(super) fn find_map<T>(&self, mut effect: impl FnMut(Bug) -> Option<T>) -> Option<T> {
        self.first
            .and_then(&mut effect)
            .or_else(|| self.second.and_then(effect))
    }

    /// The search algorithm that the program uses.
    pub(super) fn algorithm(self) -> Algorithm {
        let wrong_algorithm = self.find_map(|bug| match bug {
            Bug::DepthFirst { on_push: true } => Some(Algorithm::Stack),
            Bug::DepthFirst { on_push: false } => Some(Algorithm::Recursion),
            Bug::NearestFirst { on_push } | Bug::VisitedNotCleared { on_push } => {
                Some(if on_push {
                    Algorithm::RestartOnPush
                } else {
                    Algorithm::RestartOnPop
                })
            }
            _ => None,
        });
        wrong_algorithm.unwrap_or(Algorithm::BreadthFirst)
    }

    /// The `settings` that the program really applies, after its bugs have changed the limits or
    /// the goal.
    pub(super) fn effective_settings(self, mut settings: Settings) -> Settings {
        for bug in self.iter() {
            match bug {
                Bug::Limit(limit) => settings.limit = limit,
                Bug::NoLimit => settings.limit = None,
                Bug::OneTooMany(field) => {
                    settings = field.set_in(settings, field.of(settings).saturating_add(1));
                }
                // A limit that is absent stays absent.
                Bug::OneTooFew(Field::Limit) => {
                    settings.limit = settings.limit.map(|limit| limit.saturating_sub(1));
                }
                Bug::OneTooFew(field) => {
                    settings = field.set_in(settings, field.of(settings).saturating_sub(1));
                }
                // `Goal::Stop` is the goal that needs all the keys as well as the exit.
                Bug::InsistsOnKeys => settings.goal = Goal::Stop,
                _ => {}
            }
        }
        settings
    }

    /// Whether `step` is in the program's table of the hero's moves.
    pub(super) fn lets_hero_make(self, step: Move) -> bool {
        let (rows_down, _) = step.offset();
        !self.any(|bug| match bug {
            Bug::LostMove(lost, mover) => step == lost && mover.includes(Mover::Hero),
            Bug::NeverDown => rows_down > 0,
            Bug::NoDiagonals => step.is_diagonal(),
            _ => false,
        })
    }
}
