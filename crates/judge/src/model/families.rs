//! Which bugs a solution to a problem can have, family by family. Each gets tests of its own.

use super::Model;
use super::bug::{Bug, Mover, Swap, Waiting};
use talchul_core::level::{Cell, Decided, Features, Goal, Letter};
use talchul_core::problem::{Field, Measure, Place, Problem};
use talchul_core::rules::Move;

pub(super) const EITHER: [bool; 2] = [false, true];

impl Bug {
    /// Every bug that a solution to `problem` can have.
    pub(super) fn all(problem: &Problem, model: Model) -> Vec<Self> {
        let mut steps = super::moves(problem, model);
        // Going straight down keeps pace with the blocks, which never helps.
        steps.retain(|&step| model != Model::FallingWalls || step != Move::Down);
        let mover = if model == Model::Flood {
            Mover::Water
        } else {
            Mover::All
        };
        let lost = steps
            .into_iter()
            .map(|step| Self::LostMove(step, mover))
            .collect();
        let families = match model {
            Model::Marbles => vec![Self::of_marbles(problem), lost],
            Model::FallingWalls => vec![Self::of_blocks(), lost],
            Model::Flood => vec![Self::of_floods(), lost, Self::of_grids(problem)],
            Model::Walk => {
                let own = [
                    Self::of_water,
                    Self::of_keys,
                    Self::of_counts,
                    Self::of_walks,
                ];
                vec![
                    own.map(|of| of(problem)).concat(),
                    lost,
                    Self::of_grids(problem),
                ]
            }
        };
        families.concat()
    }

    fn of_grids(problem: &Problem) -> Vec<Self> {
        let has_row_and_column = matches!(problem.start, Place::Marked | Place::Given)
            && problem.settings().goal != Goal::Flood;
        let swaps = those([
            (!problem.is_square(), Self::Swapped(Swap::Bounds)),
            (has_row_and_column, Self::Swapped(Swap::Start)),
            (
                problem.input.has(Field::Rows) && !problem.is_square(),
                Self::Swapped(Swap::Header),
            ),
        ]);
        [
            Move::STRAIGHT
                .map(|side| Self::LostSide(side, Mover::All))
                .into(),
            swaps,
        ]
        .concat()
    }

    fn of_walks(problem: &Problem) -> Vec<Self> {
        let (features, measure) = (problem.features(), problem.output.measure);
        let counts_steps = matches!(measure, Some(Measure::Moves | Measure::Cells));
        let is_plain = !features
            .intersects(Features::WATER | Features::KEYS | Features::CLIMBS | Features::JUMPS);
        let is_given = [problem.start, problem.exit].contains(&Place::Given);
        let may_meet = (is_given || problem.nearest_size(1, 1) == (1, 1))
            && [Cell::Hero, Cell::Exit]
                .into_iter()
                .all(|end| problem.implies(end))
            && problem.exit != Place::Border
            && !problem.promises.distinct_ends;
        those([
            (counts_steps && is_plain, Self::DepthFirst { on_push: true }),
            (measure == Some(Measure::Cells), Self::CountsMoves),
            (
                measure == Some(Measure::Moves) && !features.contains(Features::GOAL_EDGE),
                Self::CountsCells,
            ),
            (may_meet, Self::Misses(Decided::StartIsGoal)),
            (problem.has_walled_ends, Self::Misses(Decided::StartIsWall)),
            (problem.has_walled_ends, Self::Misses(Decided::NoExit)),
            (
                features.contains(Features::GOAL_KEYS),
                Self::Misses(Decided::NothingToCollect),
            ),
            (problem.exit == Place::Border, Self::EntranceIsExit),
            (features.contains(Features::KING), Self::NoDiagonals),
            (features.contains(Features::TILT), Self::WinsRollingOver),
        ])
    }

    fn of_counts(problem: &Problem) -> Vec<Self> {
        let (features, mut bugs) = (problem.features(), Vec::new());
        let off_by_one = |count| EITHER.map(|more| Self::OffByOne { count, more });
        // With just one, a flag is all that there is to keep.
        let caps = |count: Field| 0..=u16::from(count.of(problem.settings()) != 1);
        if features.contains(Features::LIMIT) {
            bugs.extend(off_by_one(Field::Limit).into_iter().chain([Self::NoLimit]));
        }
        if problem.output.measure == Some(Measure::Climbs) {
            bugs.push(Self::FirstVisitFinal);
        } else if features.contains(Features::CLIMBS) {
            bugs.extend(
                caps(Field::Climbs)
                    .map(Self::VisitedCapsClimbs)
                    .chain(off_by_one(Field::Climbs)),
            );
            bugs.push(Self::WallErased);
        }
        if features.contains(Features::CLIMBS) {
            bugs.extend(Move::STRAIGHT.map(Self::FreeDirection));
        }
        if features.contains(Features::JUMPS) {
            bugs.extend(
                caps(Field::Jumps)
                    .map(Self::VisitedCapsJumps)
                    .chain(off_by_one(Field::Jumps)),
            );
        }
        if features.intersects(Features::JUMPS | Features::KNIGHT) && problem.legend.has(Cell::Wall)
        {
            bugs.extend([Self::WallBlocksJump, Self::JumpLandsOnWall]);
        }
        bugs
    }

    fn of_floods() -> Vec<Self> {
        let own = [
            Self::SourcesInTurn,
            Self::CountsEmptyRound,
            Self::DryCellsUnchecked(None),
            Self::WaterCrossesWalls,
        ];
        [
            &own[..],
            &EITHER.map(|last| Self::OneSource { last }),
            &[Self::Misses(Decided::NothingToFlood)],
        ]
        .concat()
    }

    fn of_marbles(problem: &Problem) -> Vec<Self> {
        let mut bugs = vec![
            Self::FallenRedBlocks,
            Self::BothFallWins(0b1111),
            Self::WrongMarbleBacksOff(0b1111),
            Self::PassThrough,
            Self::OneCellATilt,
            Self::RollsOverHole,
            Self::VisitedRedOnly,
        ];
        for choice in EITHER {
            bugs.extend(EITHER.map(|both_win| Self::BlueFallIgnored {
                rolls_out: choice,
                both_win,
            }));
            bugs.push(Self::BlueFallStopsSearch { for_good: choice });
            bugs.push(Self::FixedOrder { red_first: choice });
            bugs.push(Self::VisitedPerMarble { needs_both: choice });
        }
        match problem.widest_settings().limit {
            Some(10) => bugs.extend([Some(9), Some(11), None].map(Self::Limit)),
            Some(_) => bugs.extend(Self::of_counts(problem)),
            None => bugs.push(Self::Limit(Some(10))),
        }
        bugs
    }

    fn of_blocks() -> Vec<Self> {
        let mut bugs = vec![
            Self::NeverDown,
            Self::NoDiagonals,
            Self::EntersBlocks,
            Self::NeverCrushed,
            Self::BlocksFirst,
            Self::LostSide(Move::Left, Mover::All),
            Self::LostSide(Move::Down, Mover::All),
        ];
        bugs.extend([0, 2, 8].map(Self::BlockSpeed));
        for choice in EITHER {
            bugs.push(Self::BlocksDropPerEntry {
                for_crushed: choice,
            });
            for waiting in [Waiting::Allowed, Waiting::Once, Waiting::Never] {
                bugs.push(Self::VisitedIgnoresTime {
                    waiting,
                    marks_crushed: choice,
                });
            }
        }
        bugs
    }

    fn of_water(problem: &Problem) -> Vec<Self> {
        let goal = problem.settings().goal;
        let mut bugs = those(
            [Self::BorderStartMissed, Self::LastStepUncounted].map(|bug| (goal == Goal::Edge, bug)),
        );
        if !problem.legend.has(Cell::Water) {
            return bugs;
        }
        bugs.extend(those([
            (true, Self::HeroBeforeWater),
            (true, Self::WaterAhead),
            (
                problem.output.measure != Some(Measure::Slack),
                Self::WaterPerEntry,
            ),
            (true, Self::WaterStands),
            (true, Self::WaterCrossesWalls),
            (true, Self::DryReadAsFlooded { spares_exit: true }),
            (
                goal == Goal::Exit,
                Self::WaterEntersExit { closes_it: true },
            ),
            (goal == Goal::Stop, Self::TieAtExitLoses),
        ]));
        bugs.extend(EITHER.map(|last| Self::OneSource { last }));
        for mover in [Mover::Hero, Mover::Water] {
            bugs.extend(Move::STRAIGHT.map(|step| Self::LostMove(step, mover)));
        }
        bugs
    }

    fn of_keys(problem: &Problem) -> Vec<Self> {
        let (letters, goal): (Vec<_>, _) = (problem.letters().collect(), problem.settings().goal);
        let (keys, has_doors) = (
            problem.count_of(Cell::Key(Letter::FIRST)),
            problem.legend.has(Cell::Door(Letter::FIRST)),
        );
        let (has_keys, are_several) = (!letters.is_empty(), letters.len() > 1);
        let is_optional = has_doors && !are_several && matches!(goal, Goal::Exit | Goal::Edge);
        let mut bugs = those([
            (are_several, Self::KeysVanish),
            (has_keys, Self::VisitedIgnoresKeys),
            (are_several, Self::OnlyLatestKey),
            (has_doors, Self::KeysUsedUp),
            (has_doors && are_several, Self::AnyKeyOpens),
            (
                has_keys && problem.legend.has(Cell::Hero),
                Self::StartIsWall,
            ),
            (is_optional, Self::SkipsKeys),
            (is_optional && goal == Goal::Exit, Self::InsistsOnKeys),
            (has_keys && goal == Goal::Stop, Self::ExitBlocks),
        ]);
        for choice in EITHER {
            bugs.extend(those([
                (
                    are_several,
                    Self::VisitedCountsKeys {
                        keys_vanish: choice,
                    },
                ),
                // Sums run through every set of keys, so there must be few.
                (
                    keys.most > 1 && (!choice || letters.len() <= 6),
                    Self::SecondKeyUndoes { adds: choice },
                ),
                (
                    problem.count_of(Cell::Exit).most > 1,
                    Self::OneExit { last: choice },
                ),
                (
                    are_several && goal.needs_keys(),
                    Self::NearestFirst { on_push: choice },
                ),
                (
                    has_keys && goal == Goal::Stop,
                    Self::VisitedKept { on_push: choice },
                ),
            ]));
        }
        for letter in letters
            .into_iter()
            .filter(|&it| are_several && problem.legend.has(Cell::Door(it)))
        {
            bugs.extend([Self::LostKey(letter), Self::OpenDoor(letter)]);
        }
        bugs
    }
}

/// The bugs whose conditions hold.
pub(super) fn those<const N: usize>(all: [(bool, Bug); N]) -> Vec<Bug> {
    all.into_iter()
        .filter_map(|(holds, bug)| holds.then_some(bug))
        .collect()
}
