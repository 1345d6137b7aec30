//! The known bugs: each is one wrong rule, in one of the forms that programs give it.

use std::mem::discriminant;

use super::Model;
use super::bfs::Discipline;
use crate::level::{Cell, Decided, Features, Goal, Letter, Settings};
use crate::problem::{Field, Measure, Place, Problem};
use crate::rules::Move;

/// A wrong rule. `mistakes.rs` has the name and the explanation of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    /// One direction is missing from a table of moves.
    LostMove(Move, Mover),
    /// A bound is off by one, so the outermost line on this side is off the board.
    LostSide(Move, Mover),
    /// Rows and columns are mixed up.
    Swapped(Swap),
    /// The first path to a cell keeps it, as the cell is pushed or, in a recursion, as it is popped.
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
    BothFallWins,
    BlueFallIgnored {
        rolls_out: bool,
        both_win: bool,
    },
    BlueFallStopsSearch {
        for_good: bool,
    },
    /// In each of [`Move::STRAIGHT`] that has its bit set.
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
        self.0[0].and_then(&mut change).or_else(|| self.0[1].and_then(change))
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
        self.iter().fold(settings, |settings, bug| bug.settings(settings))
    }
}

impl Mover {
    pub(super) fn includes(self, other: Self) -> bool {
        self == other || self == Self::All
    }
}

pub(super) const EITHER: [bool; 2] = [false, true];

impl Bug {
    /// Every bug that a solution to `problem` can have.
    pub(super) fn all(problem: &Problem, model: Model) -> Vec<Self> {
        let mut steps = super::moves(problem, model);
        // Going straight down keeps pace with the blocks, which never helps.
        steps.retain(|&step| model != Model::FallingWalls || step != Move::Down);
        let mover = if model == Model::Flood { Mover::Water } else { Mover::All };
        let lost = steps.into_iter().map(|step| Self::LostMove(step, mover)).collect();
        let families = match model {
            Model::Marbles => vec![Self::of_marbles(problem), lost],
            Model::FallingWalls => vec![Self::of_blocks(), lost],
            Model::Flood => vec![Self::of_floods(), lost, Self::of_grids(problem)],
            Model::Walk => {
                let own = [Self::of_water, Self::of_keys, Self::of_counts, Self::of_walks];
                vec![own.map(|of| of(problem)).concat(), lost, Self::of_grids(problem)]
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
            (problem.input.has(Field::Rows) && !problem.is_square(), Self::Swapped(Swap::Header)),
        ]);
        [Move::STRAIGHT.map(|side| Self::LostSide(side, Mover::All)).into(), swaps].concat()
    }

    fn of_walks(problem: &Problem) -> Vec<Self> {
        let (features, measure) = (problem.features(), problem.output.measure);
        let counts_steps = matches!(measure, Some(Measure::Moves | Measure::Cells));
        let is_plain = !features
            .intersects(Features::WATER | Features::KEYS | Features::CLIMBS | Features::JUMPS);
        let is_given = [problem.start, problem.exit].contains(&Place::Given);
        let may_meet = (is_given || problem.nearest_size(1, 1) == (1, 1))
            && [Cell::Hero, Cell::Exit].into_iter().all(|end| problem.implies(end))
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
            (features.contains(Features::GOAL_KEYS), Self::Misses(Decided::NothingToCollect)),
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
                caps(Field::Climbs).map(Self::VisitedCapsClimbs).chain(off_by_one(Field::Climbs)),
            );
            bugs.push(Self::WallErased);
        }
        if features.contains(Features::CLIMBS) {
            bugs.extend(Move::STRAIGHT.map(Self::FreeDirection));
        }
        if features.contains(Features::JUMPS) {
            bugs.extend(
                caps(Field::Jumps).map(Self::VisitedCapsJumps).chain(off_by_one(Field::Jumps)),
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
            Self::BothFallWins,
            Self::WrongMarbleBacksOff(0b1111),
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
            bugs.push(Self::BlocksDropPerEntry { for_crushed: choice });
            for waiting in [Waiting::Allowed, Waiting::Once, Waiting::Never] {
                bugs.push(Self::VisitedIgnoresTime { waiting, marks_crushed: choice });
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
            (problem.output.measure != Some(Measure::Slack), Self::WaterPerEntry),
            (true, Self::WaterStands),
            (true, Self::WaterCrossesWalls),
            (true, Self::DryReadAsFlooded { spares_exit: true }),
            (goal == Goal::Exit, Self::WaterEntersExit { closes_it: true }),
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
            (has_keys && problem.legend.has(Cell::Hero), Self::StartIsWall),
            (is_optional, Self::SkipsKeys),
            (is_optional && goal == Goal::Exit, Self::InsistsOnKeys),
            (has_keys && goal == Goal::Stop, Self::ExitBlocks),
        ]);
        for choice in EITHER {
            bugs.extend(those([
                (are_several, Self::VisitedCountsKeys { keys_vanish: choice }),
                // Sums run through every set of keys, so there must be few.
                (
                    keys.most > 1 && (!choice || letters.len() <= 6),
                    Self::SecondKeyUndoes { adds: choice },
                ),
                (problem.count_of(Cell::Exit).most > 1, Self::OneExit { last: choice }),
                (
                    are_several && matches!(goal, Goal::Keys | Goal::Stop),
                    Self::NearestFirst { on_push: choice },
                ),
                (has_keys && goal == Goal::Stop, Self::VisitedKept { on_push: choice }),
            ]));
        }
        for letter in
            letters.into_iter().filter(|&it| are_several && problem.legend.has(Cell::Door(it)))
        {
            bugs.extend([Self::LostKey(letter), Self::OpenDoor(letter)]);
        }
        bugs
    }

    fn settings(self, settings: Settings) -> Settings {
        match self {
            Self::Limit(limit) => Settings { limit, ..settings },
            Self::NoLimit => settings.without_limit(),
            Self::OffByOne { count, more: true } => {
                count.set_in(settings, count.of(settings).saturating_add(1))
            }
            Self::OffByOne { count: Field::Limit, .. } => {
                Settings { limit: settings.limit.map(|it| it.saturating_sub(1)), ..settings }
            }
            Self::OffByOne { count, .. } => {
                count.set_in(settings, count.of(settings).saturating_sub(1))
            }
            Self::InsistsOnKeys => Settings { goal: Goal::Stop, ..settings },
            _ => settings,
        }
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

/// The bugs whose conditions hold.
pub(super) fn those<const N: usize>(all: [(bool, Bug); N]) -> Vec<Bug> {
    all.into_iter().filter_map(|(holds, bug)| holds.then_some(bug)).collect()
}

/// Those of [`Move::STRAIGHT`] whose bits are set.
pub(super) fn directions(bits: u8) -> impl Iterator<Item = Move> {
    (0..4).filter(move |bit| bits >> bit & 1 == 1).map(|bit| Move::STRAIGHT[bit])
}
