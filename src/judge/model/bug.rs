//! The known bugs: each is one wrong rule, in one of the forms that programs give it.

use crate::level::{Goal, Letter};
use crate::problem::{Model, Problem};
use crate::rules::Move;

/// A wrong rule. `mistakes.rs` has the name and the explanation of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    /// One direction is missing from a table of moves.
    LostMove(Move, Mover),
    /// A bound is off by one, so the outermost line on this side is off the board.
    LostSide(Move),
    /// Rows and columns are mixed up.
    Swapped(Swap),

    /// The limit on tilts is this one.
    Limit(Option<u32>),
    FallenRedBlocks,
    BothFallWins,
    BlueFallIgnored {
        rolls_out: bool,
        both_win: bool,
    },
    BlueFallStopsSearch {
        for_good: bool,
    },
    WrongMarbleBacksOff,
    PassThrough,
    OneCellATilt,
    FixedOrder {
        red_first: bool,
    },
    RollsOverHole,
    /// A position is new if either marble's cell is, or only if both are.
    VisitedPerMarble {
        needs_both: bool,
    },
    VisitedRedOnly,

    /// Whether a cell is marked though a block is about to land on it is one more choice.
    VisitedIgnoresTime {
        waiting: Waiting,
        marks_crushed: bool,
    },
    /// The crushed may be dropped from the queue before the blocks move, or after.
    BlocksDropPerEntry {
        for_crushed: bool,
    },
    NeverDown,
    NoDiagonals,
    EntersBlocks,
    NeverCrushed,
    BlocksFirst,
    /// Blocks drop so many rows a turn.
    BlockSpeed(usize),

    HeroBeforeWater,
    WaterAhead,
    WaterPerEntry,
    WaterStands,
    WaterEntersExit,
    WaterCrossesWalls,
    OneSource {
        last: bool,
    },
    DryReadAsFlooded,
    BorderStartMissed,
    LastStepUncounted,

    VisitedCountsKeys {
        keys_vanish: bool,
    },
    /// The first path to reach a key takes it off the map for all the others.
    KeysVanish,
    VisitedIgnoresKeys,
    /// Keys are picked up with `+`, or with `^`.
    SecondKeyUndoes {
        adds: bool,
    },
    OnlyLatestKey,
    KeysUsedUp,
    AnyKeyOpens,
    LostKey(Letter),
    OpenDoor(Letter),
    OneExit {
        last: bool,
    },
    StartIsWall,
}

/// Whose table of moves has the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    All,
    Hero,
    Water,
}

/// Where rows and columns are mixed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap {
    Bounds,
    Start,
    Header,
}

/// What a visited set without time does to standing still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiting {
    Allowed,
    /// The start is left unmarked, so the hero can wait there once.
    Once,
    Never,
}

const EITHER: [bool; 2] = [false, true];

impl Bug {
    /// Every bug that a solution to `problem` can have.
    pub(crate) fn all(problem: &Problem) -> Vec<Self> {
        let lost = |moves: &[Move]| -> Vec<_> {
            moves.iter().map(|&step| Self::LostMove(step, Mover::All)).collect()
        };
        let walking = |own: Vec<Self>| {
            let swaps = [Swap::Bounds, Swap::Start, Swap::Header].map(Self::Swapped);
            [&own, &lost(&Move::STRAIGHT), &Move::STRAIGHT.map(Self::LostSide)[..], &swaps].concat()
        };
        match problem.model {
            None => Vec::new(),
            Some(Model::Marbles) => [Self::of_marbles(problem), lost(&Move::STRAIGHT)].concat(),
            Some(Model::FallingWalls) => {
                // Going straight down keeps pace with the blocks, which never helps.
                let mut moves = Move::KING.to_vec();
                moves.retain(|&step| step != Move::Down);
                [Self::of_blocks(), lost(&moves)].concat()
            }
            Some(Model::Water) => walking(Self::of_water(problem)),
            Some(Model::Keys) => walking(Self::of_keys(problem)),
        }
    }

    fn of_marbles(problem: &Problem) -> Vec<Self> {
        let mut bugs = vec![
            Self::FallenRedBlocks,
            Self::BothFallWins,
            Self::WrongMarbleBacksOff,
            Self::PassThrough,
            Self::OneCellATilt,
            Self::RollsOverHole,
            Self::VisitedRedOnly,
        ];
        for choice in EITHER {
            bugs.extend(
                EITHER.map(|both_win| Self::BlueFallIgnored { rolls_out: choice, both_win }),
            );
            bugs.push(Self::BlueFallStopsSearch { for_good: choice });
            bugs.push(Self::FixedOrder { red_first: choice });
            bugs.push(Self::VisitedPerMarble { needs_both: choice });
        }
        match problem.settings().limit {
            Some(limit) => bugs.extend([Some(limit - 1), Some(limit + 1), None].map(Self::Limit)),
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
            Self::LostSide(Move::Left),
            Self::LostSide(Move::Down),
        ];
        bugs.extend([0, 2, 8].map(Self::BlockSpeed));
        for choice in EITHER {
            bugs.push(Self::BlocksDropPerEntry { for_crushed: choice });
            for waiting in [Waiting::Allowed, Waiting::Once, Waiting::Never] {
                bugs.push(Self::VisitedIgnoresTime { waiting, marks_crushed: choice });
            }
        }
        bugs
    }

    fn of_water(problem: &Problem) -> Vec<Self> {
        let mut bugs = vec![
            Self::HeroBeforeWater,
            Self::WaterAhead,
            Self::WaterPerEntry,
            Self::WaterStands,
            Self::WaterCrossesWalls,
            Self::DryReadAsFlooded,
        ];
        bugs.extend(EITHER.map(|last| Self::OneSource { last }));
        for mover in [Mover::Hero, Mover::Water] {
            bugs.extend(Move::STRAIGHT.map(|step| Self::LostMove(step, mover)));
        }
        if problem.settings().goal == Goal::Edge {
            bugs.extend([Self::BorderStartMissed, Self::LastStepUncounted]);
        } else {
            bugs.push(Self::WaterEntersExit);
        }
        bugs
    }

    fn of_keys(problem: &Problem) -> Vec<Self> {
        let mut bugs = vec![
            Self::KeysVanish,
            Self::VisitedIgnoresKeys,
            Self::OnlyLatestKey,
            Self::KeysUsedUp,
            Self::AnyKeyOpens,
            Self::StartIsWall,
        ];
        for choice in EITHER {
            bugs.push(Self::VisitedCountsKeys { keys_vanish: choice });
            bugs.extend([Self::SecondKeyUndoes { adds: choice }, Self::OneExit { last: choice }]);
        }
        for letter in (0..problem.legend.letters).map(Letter::from_index) {
            bugs.extend([Self::LostKey(letter), Self::OpenDoor(letter)]);
        }
        bugs
    }

    /// Whether the hero still has this move.
    pub(crate) fn allows(self, step: Move) -> bool {
        match self {
            Self::LostMove(lost, Mover::All | Mover::Hero) => step != lost,
            Self::NeverDown => step.offset().0 <= 0,
            Self::NoDiagonals => !step.is_diagonal(),
            _ => true,
        }
    }

    /// Whether the answer can depend on the order in which moves are tried.
    pub(crate) fn depends_on_order(self) -> bool {
        matches!(
            self,
            Self::BlueFallStopsSearch { .. }
                | Self::VisitedPerMarble { .. }
                | Self::VisitedRedOnly
                | Self::BlocksDropPerEntry { .. }
                | Self::WaterPerEntry
                | Self::VisitedCountsKeys { .. }
                | Self::KeysVanish
                | Self::VisitedIgnoresKeys
        )
    }

    /// Whether this is one of a family that has a bug for each direction or letter.
    pub(crate) fn has_siblings(self) -> bool {
        matches!(
            self,
            Self::LostMove(..) | Self::LostSide(_) | Self::LostKey(_) | Self::OpenDoor(_)
        )
    }
}
