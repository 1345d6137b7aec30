//! The bugs that need no tests of their own: one side of a known bug, and slips of the language.
//!
//! The tests for the whole bug are turned and mirrored, and nearly any board shows a slip.

use super::Model;
use super::bug::{Bug, Mover, Swap};
use super::families::{EITHER, those};
use crate::program::Language;
use talchul_core::level::{Cell, Features, Goal, Letter};
use talchul_core::problem::{Measure, Problem};
use talchul_core::rules::Move;

pub(super) fn all(problem: &Problem, model: Model, language: Option<Language>) -> Vec<Bug> {
    match model {
        Model::Marbles => {
            let sides = (1..0b1111_u8).filter(|sides| sides.count_ones() <= 2);
            let limits = [5, 6, 7, 8, 12].map(|limit| Bug::Limit(Some(limit)));
            let either = |choice| {
                [
                    Bug::AlwaysBacksOff { red: choice },
                    Bug::DepthFirst { on_push: choice },
                    Bug::SkipsStillMarble { red_only: choice },
                ]
            };
            let limits = limits
                .into_iter()
                .filter(|_| problem.settings().limit == Some(10));
            let one_sided = sides
                .clone()
                .flat_map(|sides| [Bug::WrongMarbleBacksOff(sides), Bug::BothFallWins(sides)])
                .chain(sides.chain([0b1111]).map(Bug::RearRollsFirst));
            let others = (0..4)
                .map(Bug::VisitedDropsCoordinate)
                .chain(EITHER.into_iter().flat_map(either));
            one_sided.chain(limits).chain(others).collect()
        }
        Model::FallingWalls => {
            let any = [
                Bug::TopRowStays,
                Bug::BottomRowStays,
                Bug::LostMove(Move::Down, Mover::All),
            ];
            any.into_iter()
                .chain(is_python(language).then_some(Bug::BlocksWrap))
                .collect()
        }
        Model::Walk | Model::Flood => of_grids(problem, language),
    }
}

fn is_python(language: Option<Language>) -> bool {
    matches!(language, None | Some(Language::Python | Language::PyPy))
}

fn shares_rows(language: Option<Language>) -> bool {
    is_python(language) || language == Some(Language::JavaScript)
}

fn of_grids(problem: &Problem, language: Option<Language>) -> Vec<Bug> {
    let (features, has_water) = (problem.features(), problem.legend.has(Cell::Water));
    let has_hero = problem.settings().goal != Goal::Flood;
    let has_layers = features.intersects(Features::KEYS | Features::CLIMBS | Features::JUMPS);
    let (is_edge, has_doors) = (
        features.contains(Features::GOAL_EDGE),
        problem.legend.has(Cell::Door(Letter::FIRST)),
    );
    let counts_steps = matches!(
        problem.output.measure,
        Some(Measure::Moves | Measure::Cells)
    );
    let mut bugs = those([
        (!problem.is_square(), Bug::Swapped(Swap::RowBound)),
        (!problem.is_square(), Bug::Swapped(Swap::ColumnBound)),
        (has_water, Bug::OneSourceARow),
        (has_water, Bug::WaterDepthFirst),
        (has_water, Bug::QueueLengthReread),
        (has_water && has_hero, Bug::QueuedInReadingOrder),
        (
            has_water && has_hero,
            Bug::DryReadAsFlooded { spares_exit: false },
        ),
        (has_water && is_edge, Bug::BorderIgnoresWater),
        (
            has_water && features.contains(Features::GOAL_EXIT),
            Bug::WaterEntersExit { closes_it: false },
        ),
        (
            features.intersects(Features::CLIMBS | Features::JUMPS) && counts_steps,
            Bug::VisitedLags,
        ),
        (problem.letters().count() > 1, Bug::VisitedWantsMoreKeys),
        (has_layers, Bug::LeaksToNextNeighbour),
        (has_layers && shares_rows(language), Bug::AliasedCells),
    ]);
    for choice in EITHER {
        bugs.extend(those([
            (
                has_hero && counts_steps,
                Bug::DepthFirst { on_push: choice },
            ),
            (
                has_hero && shares_rows(language),
                Bug::AliasedRows {
                    holds_answer: choice,
                },
            ),
            (has_doors, Bug::DoorsStuck { open: choice }),
        ]));
    }
    for side in Move::STRAIGHT {
        bugs.extend(those([
            (is_edge, Bug::ClosedSide(side)),
            (!has_hero, Bug::DryCellsUnchecked(Some(side))),
        ]));
    }
    let movers = [Mover::All, Mover::Hero, Mover::Water];
    for &mover in &movers[..if has_hero && has_water { 3 } else { 1 }] {
        bugs.extend(Move::STRAIGHT.map(|side| Bug::LostSide(side, mover)));
        let axes = [(true, true), (true, false), (false, true)]
            .into_iter()
            .filter(|_| is_python(language));
        bugs.extend(axes.map(|(rows, cols)| Bug::NegativeIndex { rows, cols, mover }));
    }
    bugs
}
