//! The bugs that can be switched on in a [model](super::Model), which is a simulated solution. Each
//! bug changes one rule in a way that real programs do.
//!
//! This file only declares them. A model checks for a bug at the line where a learner would make
//! it, and a definition in [`mistakes`](super::mistakes) says where the bug applies and what the
//! judge says about it.

use talchul_core::level::{Decided, Letter};
use talchul_core::problem::Field;
use talchul_core::rules::Move;

/// One wrong rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    // Moves, bounds and the search itself.
    /// This move is missing from a table of moves.
    LostMove(Move, Mover),
    /// The hero has no diagonal moves.
    NoDiagonals,
    /// A bound is off by one, so the program treats the outermost row or column on this side as
    /// outside the board.
    LostSide(Move, Mover),
    /// Rows and columns are mixed up.
    Swapped(Swap),
    /// The search is depth-first, so a cell gets the distance of the first path that reaches it.
    /// With `on_push`, the search is a loop over a stack that marks cells as it pushes them.
    /// Otherwise it is a recursion.
    DepthFirst { on_push: bool },
    /// The lower bound of an index is not tested, and Python counts a negative one from the end.
    NegativeIndex(Axes, Mover),
    /// All the rows of the visited set are one list. With `holds_answer`, the answer is read from
    /// that list too.
    AliasedRows { holds_answer: bool },
    /// All the cells of a row share one list of marks, which is indexed by the keys or a count.
    AliasedCells,
    /// A key, a climb or a jump on the way to one neighbour also counts for the later neighbours.
    LeaksToNextNeighbour,

    // Starts, exits and answers.
    /// The answer counts moves where it should count cells, so it is one too low.
    CountsMoves,
    /// The answer counts cells where it should count moves, so it is one too high.
    CountsCells,
    /// The program overlooks this kind of board, which is won or lost before any move. On such a
    /// board it may print any answer.
    Misses(Decided),
    /// A start on the border is treated as an exit.
    EntranceIsExit,
    /// Only the first exit counts, or only the `last`.
    OneExit { last: bool },
    /// A sliding piece wins as it passes over the exit, where it should have to stop.
    WinsRollingOver,
    /// The hero cannot leave the board by this side.
    ClosedSide(Move),
    /// The hero cannot leave the board with the first move.
    BorderStartMissed,
    /// The step off the board is not counted.
    LastStepUncounted,

    // Limits on moves, climbs and jumps.
    /// One more move, climb or jump is allowed than should be.
    OneTooMany(Field),
    /// One fewer move, climb or jump is allowed than should be.
    OneTooFew(Field),
    /// The limit on moves is ignored.
    NoLimit,
    /// The program has this limit on tilts in place of the problem's.
    Limit(Option<u32>),

    // Marbles.
    /// After the red marble has dropped into the hole, it still keeps the blue marble out of the
    /// hole.
    FallenRedBlocks,
    /// In these tilts, it counts as a win if both marbles drop.
    BothFallWins(Tilts),
    /// A tilt is skipped if either marble has no room to roll, or with `red_only` if red has none.
    SkipsStillMarble { red_only: bool },
    /// Play goes on after blue has dropped. With `rolls_out`, blue leaves the hole in the next
    /// tilt. With `both_win`, it counts as a win if both marbles drop in one tilt.
    BlueFallIgnored { rolls_out: bool, both_win: bool },
    /// When blue drops, the remaining tilts are skipped (`break`), or with `ends_search` the whole
    /// search ends (`return`).
    BlueFallStopsSearch { ends_search: bool },
    /// When the marbles meet in one of these tilts, the one in front steps back.
    WrongMarbleBacksOff(Tilts),
    /// When the marbles meet, it is always `red` that steps back, or always blue.
    AlwaysBacksOff { red: bool },
    /// The marbles may end in the same cell.
    PassThrough,
    /// A tilt moves each marble by at most one cell.
    OneCellPerTilt,
    /// The same marble always rolls first, while the other stands in its way.
    FixedOrder { red_first: bool },
    /// In these tilts, the marble behind rolls first, while the other stands in its way.
    RearRollsFirst(Tilts),
    /// A marble drops only if it comes to rest on the hole.
    RollsOverHole,
    /// Each marble has its own visited set. A position is new if either marble's cell is new, or
    /// with `needs_both` only if both cells are.
    VisitedPerMarble { needs_both: bool },
    /// The visited set holds only red's cell.
    VisitedRedOnly,
    /// The visited set leaves out one of the four coordinates.
    VisitedDropsCoordinate(Coordinate),

    // Falling walls, which the rules call blocks.
    /// The visited set leaves out the time. With `marks_crushed`, a cell is marked even if a block
    /// is about to land on it.
    VisitedIgnoresTime {
        waiting: Waiting,
        marks_crushed: bool,
    },
    /// The blocks drop once for each entry of the queue. With `for_crushed`, they also drop for an
    /// entry that is discarded because the hero was crushed.
    BlocksDropPerEntry { for_crushed: bool },
    /// The hero has no move that leads to a lower row.
    NeverDown,
    /// The hero may step into a cell that holds a block.
    EntersBlocks,
    /// The hero survives a block that lands on it.
    NeverCrushed,
    /// The blocks drop before the hero moves.
    BlocksFirst,
    /// The blocks drop by this number of rows in a turn.
    BlockSpeed(u8),
    /// The top row is not cleared after a drop.
    TopRowStays,
    /// Blocks that reach the bottom row stay there.
    BottomRowStays,
    /// The program computes the row that a block came from. If that row is negative, Python counts
    /// it from the end, so blocks that have left the bottom return at the top.
    BlocksWrap,

    // Water.
    /// The hero may enter a cell in the turn in which it floods.
    HeroBeforeWater,
    /// The water is one turn ahead.
    WaterAhead,
    /// The water spreads once for each entry of the hero's queue.
    WaterPerEntry,
    /// The water does not spread.
    WaterNeverSpreads,
    /// The water flows into the exit. Unless `blocks_hero` is set, the hero can still enter,
    /// because the program tests for the exit first.
    WaterEntersExit { blocks_hero: bool },
    /// The water flows through walls.
    WaterCrossesWalls,
    /// Only the first source spreads, or only the `last`.
    OneSource { last: bool },
    /// Only the first source of each row spreads.
    OneSourcePerRow,
    /// The water's search takes cells from a stack.
    WaterDepthFirst,
    /// The loop over one turn's water reads the length of the queue again in each iteration, though
    /// the loop changes that length.
    QueueLengthReread,
    /// The hero is queued among the sources, so the sources that follow the hero in reading order
    /// spread a turn late.
    QueuedInReadingOrder,
    /// A cell that never floods looks as if it flooded first. With `except_exit`, this does not
    /// apply to the exit.
    DryReadAsFlooded { except_exit: bool },
    /// The hero may enter a cell of the border that the water has spread to.
    BorderIgnoresWater,
    /// The hero loses if the water reaches the exit in the same turn.
    TieAtExitLoses,
    /// Each source spreads as far as it can before the next one begins.
    SourcesOneByOne,
    /// The last round of a flood is counted, though nothing spreads in it.
    CountsEmptyRound,
    /// Cells that stay dry are overlooked along this side of the board, or with `None` everywhere.
    DryCellsUnchecked(Option<Move>),

    // Keys and doors.
    /// The visited set holds the number of keys. With `keys_vanish`, the program also has
    /// [`Self::KeysVanish`].
    VisitedCountsKeys { keys_vanish: bool },
    /// A cell is entered again only with more keys than before.
    VisitedWantsMoreKeys,
    /// The visited set leaves out the keys.
    VisitedIgnoresKeys,
    /// The first path to reach a key takes it off the map for all other paths.
    KeysVanish,
    /// A key's bit is set with `+` if `adds` is true, and otherwise with `^`. So picking up a
    /// second copy of the key clears the bit.
    SecondKeyUndoes { adds: bool },
    /// A new key replaces all the others.
    OnlyLatestKey,
    /// A door takes away the key that opens it.
    KeysUsedUp,
    /// Any key opens any door.
    AnyKeyOpens,
    /// This key is never picked up.
    LostKey(Letter),
    /// This door needs no key.
    OpenDoor(Letter),
    /// Whatever keys the hero has, all doors are `open`, or all are shut.
    DoorsStuck { open: bool },
    /// The hero cannot walk over the starting cell again.
    StartIsWall,
    /// Keys are fetched only if there is no route without them.
    SkipsKeys,
    /// Keys are fetched even if the goal does not need them.
    InsistsOnKeys,
    /// A new search begins at the nearest key: as that key enters the queue with `on_push`, and
    /// otherwise as it leaves the queue.
    NearestFirst { on_push: bool },
    /// Like [`Self::NearestFirst`], but the visited set is not cleared for the new search.
    VisitedNotCleared { on_push: bool },
    /// The hero cannot cross the exit while a key is still to be fetched.
    ExitBlocks,

    // Climbs and jumps.
    /// The visited set treats any higher number of climbs as this number.
    VisitedCapsClimbs(u16),
    /// The visited set treats any higher number of jumps as this number.
    VisitedCapsJumps(u16),
    /// After a climb or a jump, the cell is tested and marked with the count from before it.
    VisitedUsesOldCount,
    /// A wall that one path has climbed is erased from the map for all other paths.
    WallErased,
    /// A wall costs nothing to enter in this direction.
    FreeDirection(Move),
    /// The answer is the climbs of the first route found, though a longer route may have fewer.
    FirstVisitFinal,
    /// A wall on the first cell of a jump's long leg stops the jump.
    WallBlocksJump,
    /// A jump may land on a wall.
    JumpLandsOnWall,
}

/// The search that has a bug: the hero's, the water's, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    All,
    Hero,
    Water,
}

impl Mover {
    /// Whether a bug in the moves of `self` affects the moves of `other`.
    pub(super) fn includes(self, other: Self) -> bool {
        self == other || self == Self::All
    }
}

/// The place in a program where rows and columns are mixed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap {
    /// Each index is compared with the other's bound.
    Bounds,
    /// The row is compared with the number of columns.
    RowBound,
    /// The column is compared with the number of rows.
    ColumnBound,
    /// The row and the column of the start are exchanged.
    Start,
    /// The two sizes are read in the wrong order.
    Header,
}

/// The indices that have a bug: the row, the column, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axes {
    Both,
    Rows,
    Columns,
}

/// One of the four numbers in a position of two marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinate {
    RedRow,
    RedColumn,
    BlueRow,
    BlueColumn,
}

/// How a visited set without the time treats standing still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiting {
    /// Standing still is exempt from the visited set.
    Allowed,
    /// The start is left unmarked, so the hero can wait there once.
    Once,
    /// The hero's own cell is always marked, so the hero can never wait.
    Never,
}

/// A set of directions in which to tilt a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tilts {
    /// One bit for each of [`Move::STRAIGHT`].
    bits: u8,
}

impl Tilts {
    pub(super) const ALL: Self = Self { bits: 0b1111 };

    /// Every set of one or two directions. A program with separate code for each direction, or for
    /// each axis, can have a bug in just those.
    pub(super) fn singles_and_pairs() -> impl Iterator<Item = Self> {
        (1..Self::ALL.bits)
            .filter(|bits| bits.count_ones() <= 2)
            .map(|bits| Self { bits })
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Move> {
        (0..Move::STRAIGHT.len())
            .filter(move |index| self.bits & (1 << index) != 0)
            .map(|index| Move::STRAIGHT[index])
    }

    pub(super) fn contains(self, tilt: Move) -> bool {
        self.iter().any(|member| member == tilt)
    }
}
