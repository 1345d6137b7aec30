//! The ways in which a reader could misunderstand a rule, each with the words that prevent it.

/// One difference from the real rules. Its name states the changed rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    WallsAreFloor,
    EdgesWrapRound,
    /// The step off the board is not counted as a move.
    LeavingIsFree,
    /// The limit on moves is one higher.
    OneMoreMove,
    NoWaiting,
    /// A diagonal step needs both cells beside it to be free.
    DiagonalsNeedRoom,
    /// A jump needs the first cell that it passes to be free.
    JumpsNeedRoom,
    JumpsLeaveTheBoard,
    OneMoreJump,
    OneMoreClimb,
    ClimbedWallsAreGone,
    WallToWallIsFree,
    WaitingOnAWallCosts,
    JumpsCannotClimb,
    DoorsCanBeClimbed,
    DoorsAreFloor,
    AnyKeyOpens,
    KeysAreUsedUp,
    KeysOnlyWhereARollEnds,
    DecoysTakeKeys,
    DoorsOpenAtOnce,
    DoorsAreShutToDecoys,
    MarblesOverlap,
    ExitsOnlyWhereARollEnds,
    /// A decoy may drop into an exit in the move that wins.
    DecoyMayDropLast,
    OneHeroIsEnough,
    PassingTheExitIsEnough,
    /// Nothing can enter an exit, except in the move that wins.
    ExitIsSolidUntilTheEnd,
    EveryKeyCellIsNeeded,
    OneKeyIsEnough,
    /// Blocks do not fall.
    BlocksStand,
    BlocksAreNotSolid,
    BlocksDoNotCrush,
    /// A block does not crush a decoy.
    BlocksSpareDecoys,
    /// A block does not crush a hero who has climbed a wall.
    BlocksSpareWalls,
    /// A block vanishes when it falls onto a wall, a door, a key or water.
    BlocksBreakOnThings,
    BlocksDropBeforeAWin,
    WaterSpreadsDiagonally,
    WaterEntersWalls,
    WaterEntersDoors,
    WaterEntersOpenDoors,
    WaterEntersExits,
    WaterStopsAtExits,
    WaterStopsAtKeys,
    WaterStopsAtBlocks,
    /// A piece may enter a cell in the same turn as the water does.
    WaterLosesTies,
    /// Water does not harm a decoy.
    WaterSparesDecoys,
    MarblesRollThroughWater,
    WaterSpreadsBeforeAWin,
    /// A move into the water wins, if it also reaches the goal.
    AWetMoveCanWin,
    StartOnExitIsNoWin,
    /// With the goal `keys`, a board that has no key is lost instead of won.
    NoKeyIsNoWin,
    /// A flood that has no floor to cover is lost instead of won.
    NoFloorIsNoWin,
    /// A wall on the start or on the exit counts as floor.
    WalledEndsAreFloor,
}

/// Each change, with what a text must say in English and in Korean to rule it out. These are
/// patterns for [`says`].
pub const CHANGES: &[(Change, &str, &str)] = &[
    (
        Change::WallsAreFloor,
        "cannot move into a wall|until a wall|climb onto a wall|break..wall",
        "벽..들어가거나|벽..들어갈 수 없|벽..막힐 때까지|벽 위로|벽..부수고",
    ),
    (
        Change::EdgesWrapRound,
        "cannot..leave the board|until..edge of the board",
        "판 밖으로..없습니다|판의 끝에 막힐",
    ),
    (
        Change::LeavingIsFree,
        "off the board, which takes a move",
        "나가는 것도 한 번의 이동",
    ),
    (
        Change::OneMoreMove,
        "At most..move..allowed",
        "번까지만 움직일",
    ),
    (
        Change::NoWaiting,
        "Waiting in place is allowed",
        "기다릴 수도 있고",
    ),
    (
        Change::DiagonalsNeedRoom,
        "diagonal step is allowed whatever",
        "양옆 칸에는 무엇이 있어도",
    ),
    (
        Change::JumpsNeedRoom,
        "jump passes over anything",
        "뛰어넘는 칸에는 무엇이 있어도",
    ),
    (
        Change::JumpsLeaveTheBoard,
        "jump must land on the board",
        "뛰어서 판 밖으로 나갈 수는 없",
    ),
    (
        Change::OneMoreJump,
        "At most once..jump",
        "한 번까지는..뛸 수",
    ),
    (
        Change::OneMoreClimb,
        "At most..climb onto a wall|At most..break a wall",
        "번까지는 벽",
    ),
    (
        Change::ClimbedWallsAreGone,
        "The wall stays",
        "벽은 그대로 남고",
    ),
    (
        Change::WallToWallIsFree,
        "even from another wall|break..wall by moving into its cell",
        "다른 벽 위에서 오더라도|부수고 그 칸으로",
    ),
    (
        Change::WaitingOnAWallCosts,
        "Waiting there is not a climb",
        "기다리는 것은 세지 않",
    ),
    (
        Change::JumpsCannotClimb,
        "jump may end on a wall",
        "뛰어서 벽 칸에 들어갈 수도",
    ),
    (
        Change::DoorsCanBeClimbed,
        "door cannot be climbed",
        "문 위로는 올라갈 수 없",
    ),
    (
        Change::DoorsAreFloor,
        "enter a door only if|door is closed until",
        "문 칸에는..있어야만|문은 닫혀 있다가",
    ),
    (
        Change::AnyKeyOpens,
        "door..key of the same letter|door..matching key",
        "문..같은 글자의 열쇠|문..짝이 맞는 열쇠",
    ),
    (
        Change::KeysAreUsedUp,
        "never uses it up",
        "써도 없어지지 않",
    ),
    (
        Change::KeysOnlyWhereARollEnds,
        "each key that it passes",
        "지나가거나 멈춘 칸의 열쇠|지나가기만 해도",
    ),
    (
        Change::DecoysTakeKeys,
        "Nothing happens when..decoy rolls over a key",
        "미끼 구슬이 열쇠를 지나가도",
    ),
    (
        Change::DoorsOpenAtOnce,
        "only from the next move",
        "다음 이동부터",
    ),
    (
        Change::DoorsAreShutToDecoys,
        "open to everything that rolls",
        "구르는 것 모두가",
    ),
    (
        Change::MarblesOverlap,
        "never share a cell",
        "한 칸에 둘이 있을 수는 없",
    ),
    (
        Change::ExitsOnlyWhereARollEnds,
        "onto..exit..drops in at once",
        "출구에 닿..바로 빠",
    ),
    (
        Change::DecoyMayDropLast,
        "lost if..decoy drops in, even in the same move",
        "함께 빠졌더라도 실패",
    ),
    (
        Change::OneHeroIsEnough,
        "when every hero has dropped",
        "모든 주인공을",
    ),
    (
        Change::PassingTheExitIsEnough,
        "by stopping on..exit",
        "출구에 멈추면",
    ),
    (
        Change::ExitIsSolidUntilTheEnd,
        "exit can be crossed like any floor",
        "출구도 빈칸처럼",
    ),
    (
        Change::EveryKeyCellIsNeeded,
        "any one key|one key of each kind",
        "하나라도|종류별로 하나씩",
    ),
    (
        Change::OneKeyIsEnough,
        "every key|one key of each kind",
        "모두 모으고|모두 지나고|종류별로 하나씩",
    ),
    (
        Change::BlocksStand,
        "After each move every block drops one row",
        "블록이 한 행씩 내려오고",
    ),
    (
        Change::BlocksAreNotSolid,
        "cannot move into..a block|until..a block",
        "블록 칸에..없습니다|블록..막힐 때까지",
    ),
    (
        Change::BlocksDoNotCrush,
        "lost if a block drops onto",
        "블록에 깔리면",
    ),
    (
        Change::BlocksSpareDecoys,
        "block drops onto..decoy",
        "미끼 구슬이 내려온 블록에",
    ),
    (
        Change::BlocksSpareWalls,
        "block drops onto..even on a wall",
        "벽 위에서도 실패",
    ),
    (
        Change::BlocksBreakOnThings,
        "falls through anything",
        "무엇이든 그대로 통과",
    ),
    (
        Change::BlocksDropBeforeAWin,
        "wins ends the game before any block drops",
        "블록이 내려오..전에 게임이 끝",
    ),
    (
        Change::WaterSpreadsDiagonally,
        "water spreads one cell up, down, left and right",
        "물이..상하좌우로 한 칸씩",
    ),
    (
        Change::WaterEntersWalls,
        "never enters a wall",
        "벽..번지지 않",
    ),
    (
        Change::WaterEntersDoors,
        "never enters..a door",
        "문..번지지 않",
    ),
    (
        Change::WaterEntersOpenDoors,
        "door stops it even after",
        "얻은 뒤에도 문은 물을 막",
    ),
    (
        Change::WaterEntersExits,
        "never enters..exit",
        "출구에는 번지지 않",
    ),
    (
        Change::WaterStopsAtExits,
        "does enter..exit",
        "출구..칸에는 번집니다",
    ),
    (
        Change::WaterStopsAtKeys,
        "does enter..a key",
        "열쇠..칸에는 번집니다",
    ),
    (
        Change::WaterStopsAtBlocks,
        "does enter..a block",
        "블록..칸에는 번집니다",
    ),
    (
        Change::WaterLosesTies,
        "lost if..water then spreads to its cell",
        "곧이어 물이 번지면 실패",
    ),
    (
        Change::WaterSparesDecoys,
        "lost if..decoy touches the water",
        "미끼 구슬이 가는 도중에 물에",
    ),
    (
        Change::MarblesRollThroughWater,
        "touches the water on its way",
        "가는 도중에 물에 닿거나",
    ),
    (
        Change::WaterSpreadsBeforeAWin,
        "wins ends the game before..water spreads",
        "물이 번지기 전에 게임이 끝",
    ),
    (
        Change::AWetMoveCanWin,
        "move into the water never wins",
        "들어가는 이동으로는 성공할 수 없",
    ),
    (
        Change::StartOnExitIsNoWin,
        "starts on the exit..wins in 0 moves",
        "시작 칸이 곧 출구일 때는 이동 0번",
    ),
    (
        Change::NoKeyIsNoWin,
        "no key is won in 0 moves",
        "하나도 없으면 이동 0번",
    ),
    (
        Change::NoFloorIsNoWin,
        "none to begin with",
        "처음부터 빈칸이 없으면",
    ),
    (
        Change::WalledEndsAreFloor,
        "wall on..cannot be won",
        "벽이 있으면 성공할 수 없",
    ),
];

/// Whether one of the `sentences` matches `pattern`. In a pattern, `|` separates alternatives, and
/// `..` stands for any text.
pub fn says(sentences: &[String], pattern: &str) -> bool {
    pattern.split('|').any(|alternative| {
        sentences
            .iter()
            .any(|sentence| contains_in_order(sentence, alternative))
    })
}

/// Whether `sentence` contains the parts of `pattern` that `..` separates, in their order.
fn contains_in_order(sentence: &str, pattern: &str) -> bool {
    let mut rest = sentence;
    for part in pattern.split("..") {
        let Some((_, after)) = rest.split_once(part) else {
            return false;
        };
        rest = after;
    }
    true
}
