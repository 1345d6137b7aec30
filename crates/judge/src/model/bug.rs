//! The known bugs: each is one wrong rule, in one of the forms that programs give it.

use std::mem::discriminant;

use super::bfs::Discipline;
use talchul_core::level::{Decided, Goal, Letter, Settings};
use talchul_core::problem::Field;
use talchul_core::rules::Move;

/// A wrong rule. `mistakes` has the name and the explanation of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    /// One direction is missing from a table of moves.
    LostMove(Move, Mover),
    /// A bound is off by one, so the outermost line on this side is off the board.
    LostSide(Move, Mover),
    /// Rows and columns are mixed up.
    Swapped(Swap),
    /// The first path to a cell keeps it, as the cell is pushed or, in a recursion, as it is popped.
    /// A recursion goes on after a win, and answers with the best.
    DepthFirst {
        on_push: bool,
    },
    /// The lower bound of an index is not tested, and Python counts from the end.
    NegativeIndex {
        rows: bool,
        cols: bool,
        mover: Mover,
    },
    /// All the rows of the visited set are one list, from which the answer may be read too.
    AliasedRows {
        holds_answer: bool,
    },
    /// All the cells of a row share their marks, for each set of keys or count.
    AliasedCells,
    /// A key or a climb on the way to one neighbour counts for the later ones too.
    LeaksToNextNeighbour,
    /// A climb or a jump is tested and marked with the count from before it.
    VisitedLags,
    /// The answer is one too low, or one too high.
    CountsMoves,
    CountsCells,
    /// Boards that are decided in this way get any answer at all.
    Misses(Decided),
    EntranceIsExit,
    /// One more than a count allows, or one fewer.
    OffByOne {
        count: Field,
        more: bool,
    },
    NoLimit,

    /// The limit on tilts is this one.
    Limit(Option<u32>),
    FallenRedBlocks,
    /// In each of [`Move::STRAIGHT`] that has its bit set.
    BothFallWins(u8),
    /// A tilt is skipped if red has no room to roll, or else if either has none.
    SkipsStillMarble {
        red_only: bool,
    },
    BlueFallIgnored {
        rolls_out: bool,
        both_win: bool,
    },
    BlueFallStopsSearch {
        for_good: bool,
    },
    /// In the directions that are set as for [`Self::BothFallWins`].
    WrongMarbleBacksOff(u8),
    AlwaysBacksOff {
        red: bool,
    },
    PassThrough,
    OneCellATilt,
    FixedOrder {
        red_first: bool,
    },
    /// The marble behind rolls first, in the directions that are set as for backing off.
    RearRollsFirst(u8),
    RollsOverHole,
    /// A position is new if either marble's cell is, or only if both are.
    VisitedPerMarble {
        needs_both: bool,
    },
    VisitedRedOnly,
    /// One of red's row and column, and blue's.
    VisitedDropsCoordinate(u8),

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
    BlockSpeed(u8),
    TopRowStays,
    BottomRowStays,
    /// The row that a block came from is indexed from the end once it is negative.
    BlocksWrap,

    HeroBeforeWater,
    WaterAhead,
    WaterPerEntry,
    WaterStands,
    /// The exit may be tested first, so that the hero can enter it all the same.
    WaterEntersExit {
        closes_it: bool,
    },
    WaterCrossesWalls,
    OneSource {
        last: bool,
    },
    OneSourceARow,
    WaterDepthFirst,
    /// The loop over one turn's water runs to the length of the queue that it is changing.
    QueueLengthReread,
    /// The hero is queued among the sources, so those after it in reading order spread late.
    QueuedInReadingOrder,
    DryReadAsFlooded {
        spares_exit: bool,
    },
    /// The hero cannot leave by this side.
    ClosedSide(Move),
    BorderIgnoresWater,
    BorderStartMissed,
    LastStepUncounted,
    TieAtExitLoses,
    SourcesInTurn,
    CountsEmptyRound,
    /// On one side, or else anywhere.
    DryCellsUnchecked(Option<Move>),

    VisitedCountsKeys {
        keys_vanish: bool,
    },
    /// A cell is entered again only with more keys than before.
    VisitedWantsMoreKeys,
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
    /// Whatever the keys, every door is open, or else shut.
    DoorsStuck {
        open: bool,
    },
    OneExit {
        last: bool,
    },
    StartIsWall,
    /// Keys are fetched only if there is no way without them.
    SkipsKeys,
    InsistsOnKeys,
    /// A new search begins at each key, as it enters the queue or as it leaves.
    NearestFirst {
        on_push: bool,
    },
    /// The same, and the visited set is not cleared.
    VisitedKept {
        on_push: bool,
    },
    ExitBlocks,

    /// The visited set tells so many climbs apart, and no more.
    VisitedCapsClimbs(u16),
    WallErased,
    /// A wall costs nothing to enter in this direction.
    FreeDirection(Move),
    FirstVisitFinal,

    VisitedCapsJumps(u16),
    WallBlocksJump,
    JumpLandsOnWall,
    WinsRollingOver,
}

/// Whose moves have the bug.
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
    /// The rows are bounded by the number of columns, or the other way round.
    RowBound,
    ColumnBound,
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

/// The bugs of one program, of which there are at most two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bugs(pub(super) [Option<Bug>; 2]);

impl Bugs {
    pub(super) fn iter(self) -> impl Iterator<Item = Bug> {
        self.0.into_iter().flatten()
    }

    // These three are asked at every step of a search.
    #[inline(always)]
    pub(super) fn has(&self, bug: Bug) -> bool {
        self.any(|other| discriminant(&other) == discriminant(&bug) && other == bug)
    }

    #[inline(always)]
    pub(super) fn any(&self, holds: impl Fn(Bug) -> bool) -> bool {
        self.0[0].is_some_and(&holds) || self.0[1].is_some_and(holds)
    }

    /// What `change` makes of the first bug that it has an answer for.
    #[inline(always)]
    pub(super) fn find<T>(&self, mut change: impl FnMut(Bug) -> Option<T>) -> Option<T> {
        self.0[0]
            .and_then(&mut change)
            .or_else(|| self.0[1].and_then(change))
    }

    pub(super) fn discipline(self) -> Discipline {
        let wrong = self.find(|bug| match bug {
            Bug::DepthFirst { on_push } => Some(Discipline::Stack { on_push }),
            Bug::NearestFirst { on_push } | Bug::VisitedKept { on_push } => {
                Some(Discipline::Staged { on_push })
            }
            _ => None,
        });
        wrong.unwrap_or(Discipline::Queue)
    }

    /// A board's `settings`, as the program has them.
    pub(super) fn settings(self, settings: Settings) -> Settings {
        self.iter()
            .fold(settings, |settings, bug| bug.settings(settings))
    }
}

impl Mover {
    pub(super) fn includes(self, other: Self) -> bool {
        self == other || self == Self::All
    }
}

impl Bug {
    fn settings(self, mut settings: Settings) -> Settings {
        match self {
            Self::Limit(limit) => settings.limit = limit,
            Self::NoLimit => settings.limit = None,
            Self::OffByOne { count, more: true } => {
                settings = count.set_in(settings, count.of(settings).saturating_add(1));
            }
            Self::OffByOne {
                count: Field::Limit,
                ..
            } => {
                settings.limit = settings.limit.map(|limit| limit.saturating_sub(1));
            }
            Self::OffByOne { count, .. } => {
                settings = count.set_in(settings, count.of(settings).saturating_sub(1));
            }
            Self::InsistsOnKeys => settings.goal = Goal::Stop,
            _ => {}
        }
        settings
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
                | Self::VisitedDropsCoordinate(_)
                | Self::BlocksDropPerEntry { .. }
                | Self::WaterPerEntry
                | Self::VisitedCountsKeys { .. }
                | Self::KeysVanish
                | Self::VisitedIgnoresKeys
                | Self::DepthFirst { .. }
                | Self::WaterDepthFirst
                | Self::QueueLengthReread
                | Self::AliasedCells
                | Self::NegativeIndex { .. }
                | Self::AliasedRows { .. }
                | Self::LeaksToNextNeighbour
                | Self::VisitedLags
                | Self::VisitedWantsMoreKeys
                | Self::NearestFirst { .. }
                | Self::VisitedKept { .. }
                | Self::VisitedCapsClimbs(_)
                | Self::WallErased
                | Self::FirstVisitFinal
                | Self::VisitedCapsJumps(_)
        )
    }

    /// Whether this is one of a family that has a bug for each direction or letter.
    pub(crate) fn has_siblings(self) -> bool {
        matches!(
            self,
            Self::LostMove(..)
                | Self::LostSide(..)
                | Self::LostKey(_)
                | Self::OpenDoor(_)
                | Self::FreeDirection(_)
        )
    }
}

/// Those of [`Move::STRAIGHT`] whose bits are set.
pub(super) fn directions(bits: u8) -> impl Iterator<Item = Move> {
    (0..4)
        .filter(move |bit| bits >> bit & 1 == 1)
        .map(|bit| Move::STRAIGHT[bit])
}
