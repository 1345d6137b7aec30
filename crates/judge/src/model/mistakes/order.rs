//! The order in which the judge tries the known bugs of a problem.
//!
//! The order is only a tie-breaker, but results depend on it. A board that exposes several main
//! bugs (those that get tests of their own) becomes a test for the first of them. If several bugs
//! explain a program equally well, the first is reported. So the order is fixed here, and moving a
//! definition in the catalog changes neither the tests nor the reports.
//!
//! The lists say nothing about where a bug applies. A bug that is not listed comes after those that
//! are, so a new mistake needs no entry.

use talchul_core::level::Decided;
use talchul_core::problem::Field;
use talchul_core::rules::Move;

use super::definition::Kind;
use super::{Context, KnownBug};
use crate::model::bug::{Axes, Bug, Coordinate, Mover, Swap, Tilts, Waiting};
use crate::model::{Model, move_orders};

/// The `bugs`, which are all of this `kind`, in the order in which to try them.
pub(super) fn sorted(mut bugs: Vec<KnownBug>, kind: Kind, context: &Context) -> Vec<KnownBug> {
    let order = match (kind, context.model) {
        (Kind::Main, Model::Marbles) => marbles(context),
        (Kind::Main, Model::FallingWalls) => falling_walls(context),
        (Kind::Main, Model::Walk) => walk(context),
        (Kind::Main, Model::Flood) => flood(context),
        (Kind::Variant, Model::Marbles) => marble_variants(),
        (Kind::Variant, Model::FallingWalls) => FALLING_WALL_VARIANTS.to_vec(),
        (Kind::Variant, Model::Walk | Model::Flood) => grid_variants(),
    };

    let mut sorted = Vec::new();
    for listed in order {
        if let Some(index) = bugs.iter().position(|known| known.bug == listed) {
            sorted.push(bugs.remove(index));
        }
    }
    sorted.append(&mut bugs);
    sorted
}

const LIMITS: [Bug; 3] = [
    Bug::OneTooFew(Field::Limit),
    Bug::OneTooMany(Field::Limit),
    Bug::NoLimit,
];

const BOUNDS: [Bug; 7] = [
    Bug::LostSide(Move::Up, Mover::All),
    Bug::LostSide(Move::Down, Mover::All),
    Bug::LostSide(Move::Left, Mover::All),
    Bug::LostSide(Move::Right, Mover::All),
    Bug::Swapped(Swap::Bounds),
    Bug::Swapped(Swap::Start),
    Bug::Swapped(Swap::Header),
];

const FALLING_WALL_VARIANTS: [Bug; 4] = [
    Bug::TopRowStays,
    Bug::BottomRowStays,
    Bug::LostMove(Move::Down, Mover::All),
    Bug::BlocksWrap,
];

/// One bug for each move that may be missing from the table of `mover`.
fn lost_moves(context: &Context, mover: Mover) -> impl Iterator<Item = Bug> {
    move_orders::moves(context.problem, context.model)
        .into_iter()
        .map(move |step| Bug::LostMove(step, mover))
}

fn marbles(context: &Context) -> Vec<Bug> {
    let mut order = vec![
        Bug::FallenRedBlocks,
        Bug::BothFallWins(Tilts::ALL),
        Bug::WrongMarbleBacksOff(Tilts::ALL),
        Bug::PassThrough,
        Bug::OneCellPerTilt,
        Bug::RollsOverHole,
        Bug::VisitedRedOnly,
    ];
    for flag in [false, true] {
        for both_win in [false, true] {
            order.push(Bug::BlueFallIgnored {
                rolls_out: flag,
                both_win,
            });
        }
        order.push(Bug::BlueFallStopsSearch { ends_search: flag });
        order.push(Bug::FixedOrder { red_first: flag });
        order.push(Bug::VisitedPerMarble { needs_both: flag });
    }
    order.extend([Some(9), Some(11), None, Some(10)].map(Bug::Limit));
    order.extend_from_slice(&LIMITS);
    order.extend(lost_moves(context, Mover::All));
    order
}

fn falling_walls(context: &Context) -> Vec<Bug> {
    let mut order = vec![
        Bug::NeverDown,
        Bug::NoDiagonals,
        Bug::EntersBlocks,
        Bug::NeverCrushed,
        Bug::BlocksFirst,
        Bug::LostSide(Move::Left, Mover::All),
        Bug::LostSide(Move::Down, Mover::All),
        Bug::BlockSpeed(0),
        Bug::BlockSpeed(2),
        Bug::BlockSpeed(8),
    ];
    for flag in [false, true] {
        order.push(Bug::BlocksDropPerEntry { for_crushed: flag });
        for waiting in [Waiting::Allowed, Waiting::Once, Waiting::Never] {
            order.push(Bug::VisitedIgnoresTime {
                waiting,
                marks_crushed: flag,
            });
        }
    }
    order.extend(lost_moves(context, Mover::All));
    order
}

fn flood(context: &Context) -> Vec<Bug> {
    let mut order = vec![
        Bug::SourcesOneByOne,
        Bug::CountsEmptyRound,
        Bug::DryCellsUnchecked(None),
        Bug::WaterCrossesWalls,
        Bug::OneSource { last: false },
        Bug::OneSource { last: true },
        Bug::Misses(Decided::NothingToFlood),
    ];
    order.extend(lost_moves(context, Mover::Water));
    order.extend_from_slice(&BOUNDS);
    order
}

fn walk(context: &Context) -> Vec<Bug> {
    let mut order = [water(), keys(context), counts()].concat();
    order.extend_from_slice(&[
        Bug::DepthFirst { on_push: true },
        Bug::CountsMoves,
        Bug::CountsCells,
        Bug::Misses(Decided::StartIsGoal),
        Bug::Misses(Decided::StartIsWall),
        Bug::Misses(Decided::NoExit),
        Bug::Misses(Decided::NothingToCollect),
        Bug::EntranceIsExit,
        Bug::NoDiagonals,
        Bug::WinsRollingOver,
    ]);
    order.extend(lost_moves(context, Mover::All));
    order.extend_from_slice(&BOUNDS);
    order
}

fn water() -> Vec<Bug> {
    let mut order = vec![
        Bug::BorderStartMissed,
        Bug::LastStepUncounted,
        Bug::HeroBeforeWater,
        Bug::WaterAhead,
        Bug::WaterPerEntry,
        Bug::WaterNeverSpreads,
        Bug::WaterCrossesWalls,
        Bug::DryReadAsFlooded { except_exit: true },
        Bug::WaterEntersExit { blocks_hero: true },
        Bug::TieAtExitLoses,
        Bug::OneSource { last: false },
        Bug::OneSource { last: true },
    ];
    for mover in [Mover::Hero, Mover::Water] {
        for step in Move::STRAIGHT {
            order.push(Bug::LostMove(step, mover));
        }
    }
    order
}

fn keys(context: &Context) -> Vec<Bug> {
    let mut order = vec![
        Bug::KeysVanish,
        Bug::VisitedIgnoresKeys,
        Bug::OnlyLatestKey,
        Bug::KeysUsedUp,
        Bug::AnyKeyOpens,
        Bug::StartIsWall,
        Bug::SkipsKeys,
        Bug::InsistsOnKeys,
        Bug::ExitBlocks,
    ];
    for flag in [false, true] {
        order.extend_from_slice(&[
            Bug::VisitedCountsKeys { keys_vanish: flag },
            Bug::SecondKeyUndoes { adds: flag },
            Bug::OneExit { last: flag },
            Bug::NearestFirst { on_push: flag },
            Bug::VisitedNotCleared { on_push: flag },
        ]);
    }
    for letter in context.problem.letters() {
        order.push(Bug::LostKey(letter));
        order.push(Bug::OpenDoor(letter));
    }
    order
}

/// The order of the bugs about the limit on moves, the climbs and the jumps.
fn counts() -> Vec<Bug> {
    let mut order = LIMITS.to_vec();
    order.extend_from_slice(&[
        Bug::FirstVisitFinal,
        Bug::VisitedCapsClimbs(0),
        Bug::VisitedCapsClimbs(1),
        Bug::OneTooFew(Field::Climbs),
        Bug::OneTooMany(Field::Climbs),
        Bug::WallErased,
        Bug::FreeDirection(Move::Up),
        Bug::FreeDirection(Move::Down),
        Bug::FreeDirection(Move::Left),
        Bug::FreeDirection(Move::Right),
        Bug::VisitedCapsJumps(0),
        Bug::VisitedCapsJumps(1),
        Bug::OneTooFew(Field::Jumps),
        Bug::OneTooMany(Field::Jumps),
        Bug::WallBlocksJump,
        Bug::JumpLandsOnWall,
    ]);
    order
}

fn marble_variants() -> Vec<Bug> {
    let mut order = Vec::new();
    for tilts in Tilts::singles_and_pairs() {
        order.push(Bug::WrongMarbleBacksOff(tilts));
        order.push(Bug::BothFallWins(tilts));
    }
    order.extend(Tilts::singles_and_pairs().map(Bug::RearRollsFirst));
    order.extend_from_slice(&[
        Bug::RearRollsFirst(Tilts::ALL),
        Bug::Limit(Some(5)),
        Bug::Limit(Some(6)),
        Bug::Limit(Some(7)),
        Bug::Limit(Some(8)),
        Bug::Limit(Some(12)),
        Bug::VisitedDropsCoordinate(Coordinate::RedRow),
        Bug::VisitedDropsCoordinate(Coordinate::RedColumn),
        Bug::VisitedDropsCoordinate(Coordinate::BlueRow),
        Bug::VisitedDropsCoordinate(Coordinate::BlueColumn),
    ]);
    for flag in [false, true] {
        order.push(Bug::AlwaysBacksOff { red: flag });
        order.push(Bug::DepthFirst { on_push: flag });
        order.push(Bug::SkipsStillMarble { red_only: flag });
    }
    order
}

fn grid_variants() -> Vec<Bug> {
    let mut order = vec![
        Bug::Swapped(Swap::RowBound),
        Bug::Swapped(Swap::ColumnBound),
        Bug::OneSourcePerRow,
        Bug::WaterDepthFirst,
        Bug::QueueLengthReread,
        Bug::QueuedInReadingOrder,
        Bug::DryReadAsFlooded { except_exit: false },
        Bug::BorderIgnoresWater,
        Bug::WaterEntersExit { blocks_hero: false },
        Bug::VisitedUsesOldCount,
        Bug::VisitedWantsMoreKeys,
        Bug::LeaksToNextNeighbour,
        Bug::AliasedCells,
    ];
    for flag in [false, true] {
        order.push(Bug::DepthFirst { on_push: flag });
        order.push(Bug::AliasedRows { holds_answer: flag });
        order.push(Bug::DoorsStuck { open: flag });
    }
    for side in Move::STRAIGHT {
        order.push(Bug::ClosedSide(side));
        order.push(Bug::DryCellsUnchecked(Some(side)));
    }
    for mover in [Mover::All, Mover::Hero, Mover::Water] {
        for side in Move::STRAIGHT {
            order.push(Bug::LostSide(side, mover));
        }
        for axes in [Axes::Both, Axes::Rows, Axes::Columns] {
            order.push(Bug::NegativeIndex(axes, mover));
        }
    }
    order
}
