//! The names and sentences of the [variants](crate::model::variants).

use super::mistake::{Mistake, direction, line, mistake};
use crate::model::bug::{Bug, directions};

pub(super) fn of_variants(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::NegativeIndex { .. } => mistake!(
            "negative-index",
            "A step off the top or the left side comes back in at the other, since Python counts a negative index from the end. Test that each index is at least 0.",
            "파이썬은 음수 인덱스를 끝에서부터 세므로, 위나 왼쪽으로 벗어나면 반대편으로 이어집니다. 인덱스가 0 이상인지도 검사하세요."
        ),
        Bug::AliasedRows { .. } => mistake!(
            "aliased-rows",
            "Marking one cell marks its whole column, as when all rows are the same list. Make a new list for each row, not [[0] * c] * r or fill([]).",
            "모든 행이 같은 리스트여서, 한 칸에 표시하면 그 열 전체가 표시됩니다. [[0] * c] * r이나 fill([]) 대신 행마다 새 리스트를 만드세요."
        ),
        Bug::AliasedCells => mistake!(
            "aliased-rows",
            "Marking one cell marks its whole row, as when all the cells of a row hold the same list. Make a new list for each cell, not [[0] * k] * c or fill([]).",
            "한 행의 모든 칸이 같은 리스트를 가리켜서, 한 칸에 표시하면 그 행 전체가 표시됩니다. [[0] * k] * c나 fill([]) 대신 칸마다 새 리스트를 만드세요."
        ),
        Bug::BlocksWrap => mistake!(
            "negative-index",
            "Walls that drop off the bottom come back in at the top, since Python counts a negative index from the end. Test that row - time is at least 0.",
            "파이썬은 음수 인덱스를 끝에서부터 세므로, 아래로 사라진 벽이 맨 위에서 다시 내려옵니다. 행에서 시간을 뺀 값이 0 이상인지 검사하세요."
        ),
        Bug::QueueLengthReread => mistake!(
            "queue-length-reread",
            "The water spreads too little or too much in a turn, as when a loop runs to the size of a queue that it is changing. Store the size before the loop.",
            "반복문 조건에서 큐의 크기를 매번 다시 읽을 때처럼, 한 턴에 <물>이 덜 번지거나 더 번집니다. 반복문 앞에서 크기를 변수에 담아 두세요."
        ),
        Bug::SkipsStillMarble { red_only } => {
            let (en, ko) = if red_only {
                ("red", "빨간 구슬이")
            } else {
                ("either marble", "어느 한 구슬이라도")
            };
            mistake!(
                "skips-still-marble",
                "The program skips a tilt in which {en} stays where it is. Moving just one marble can be needed, so skip it only if neither moves.",
                "{ko} 움직이지 않으면 그 방향을 건너뜁니다. 한 구슬만 움직여야 할 때도 있으니, 둘 다 그대로일 때만 건너뛰세요."
            )
        }
        Bug::LeaksToNextNeighbour => mistake!(
            "leaks-to-next-neighbour",
            "What is picked up or used on the way to one neighbour also counts for the neighbours after it. Inside the loop over directions, change a copy of the state that was popped.",
            "한 방향에서 얻거나 쓴 것이 그다음 방향에도 그대로 적용됩니다. 방향 반복문 안에서는 큐에서 꺼낸 값을 바꾸지 말고 새 변수에 담으세요."
        ),
        Bug::VisitedLags => mistake!(
            "visited-uses-old-count",
            "After breaking a wall or jumping, the program tests and marks the cell under the count from before that move. Index the visited set by the new count.",
            "<벽>을 부수거나 뛴 뒤에도 그 전의 횟수로 방문 체크를 합니다. 하나 늘어난 횟수를 방문 배열의 인덱스로 쓰세요."
        ),
        Bug::WaterDepthFirst => mistake!(
            "stack-for-queue",
            "The water spreads depth first, so a cell keeps a later turn than its own. Take cells from the front of its queue, as with popleft.",
            "<물>이 깊이 우선으로 번져서, 실제보다 늦은 시각이 기록됩니다. popleft처럼 큐의 앞에서 꺼내세요."
        ),
        Bug::OneSourceARow => mistake!(
            "one-source-a-row",
            "The water spreads only from the first source of each row, as when it is found with index or find. Look at every cell.",
            "index나 find로 찾을 때처럼, 각 행에서 첫 번째 <물>만 번집니다. 모든 칸을 하나씩 확인하세요."
        ),
        Bug::TopRowStays => mistake!(
            "top-row-stays",
            "The walls of the top row drop and also stay where they were. Clear that row after each drop.",
            "맨 위 행의 벽이 내려온 뒤에도 제자리에 남습니다. 벽을 내린 다음에는 맨 위 행을 비우세요."
        ),
        Bug::Limit(Some(limit)) => mistake!(
            "wrong-limit",
            "The program allows {limit} tilts, but the limit is 10. Check where the counter starts, and the comparison with it.",
            "10번까지 기울일 수 있는데 {limit}번까지로 계산합니다. 횟수의 시작 값과 비교 조건을 확인하세요."
        ),
        Bug::WrongMarbleBacksOff(sides) => {
            let (en, ko) = any_of(sides);
            mistake!(
                "wrong-marble-backs-off",
                "When a tilt {en} leaves both marbles in one cell, the wrong one is moved back. It is always the one that rolled further.",
                "{ko}으로 기울여 두 구슬이 한 칸에 겹치면 엉뚱한 구슬을 뒤로 물립니다. 어느 방향이든 더 많이 구른 쪽이 물러나야 합니다."
            )
        }
        Bug::AlwaysBacksOff { red } => {
            let (en, ko) = if red {
                ("red", "빨간")
            } else {
                ("blue", "파란")
            };
            mistake!(
                "wrong-marble-backs-off",
                "When both marbles end in one cell, it is always {en} that is moved back. It must be the one that rolled further.",
                "두 구슬이 한 칸에 겹치면 항상 {ko} 구슬을 뒤로 물립니다. 더 많이 구른 쪽이 물러나야 합니다."
            )
        }
        _ => return None,
    })
}

pub(super) fn of_halves(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::RearRollsFirst(sides) => {
            let (en, ko) = any_of(sides);
            mistake!(
                "rear-marble-first",
                "In a tilt {en}, the marble behind rolls first, and is stopped by the other before that has moved. Roll the one in front first.",
                "{ko}으로 기울일 때 뒤쪽 구슬을 먼저 굴려서, 아직 움직이지 않은 앞 구슬에 막힙니다. 앞에 있는 구슬부터 굴리세요."
            )
        }
        Bug::BothFallWins(sides) => {
            let (en, ko) = any_of(sides);
            mistake!(
                "both-fall-wins",
                "In a tilt {en}, the program counts it as a win when both marbles drop. Check blue first, in every direction.",
                "{ko}으로 기울일 때는 두 구슬이 같이 빠져도 성공으로 칩니다. 어느 방향이든 파란 구슬을 먼저 확인하세요."
            )
        }
        Bug::VisitedDropsCoordinate(_) => mistake!(
            "visited-drops-coordinate",
            "The visited set takes positions that differ in one coordinate for the same. Check that each of the four indices is used once.",
            "좌표 하나만 다른 두 상태를 같은 것으로 보고 방문 체크를 합니다. 네 좌표가 한 번씩 모두 쓰였는지 확인하세요."
        ),
        Bug::BottomRowStays => mistake!(
            "bottom-row-stays",
            "A wall that reaches the bottom row stays there, but it should vanish with the next drop. Overwrite that row too.",
            "맨 아래 행에 닿은 벽은 다음에 사라져야 하는데 그대로 남습니다. 그 행도 윗행으로 덮어쓰세요."
        ),
        Bug::QueuedInReadingOrder => mistake!(
            "hero-before-water",
            "The hero moves before any water that comes later in the input, as when both are queued while it is read. Queue all the water first, and then the hero.",
            "입력을 읽는 순서대로 큐에 넣을 때처럼, 뒤에 나오는 <물>보다 <주인공>이 먼저 움직입니다. <물>을 모두 넣은 다음에 <주인공>을 넣으세요."
        ),
        Bug::ClosedSide(side) => {
            let (en, ko) = line(side);
            mistake!(
                "side-not-an-exit",
                "The program never leaves the board from the {en}. Check the test for the border on each of the four sides.",
                "{ko}에서는 판 밖으로 나가지 못합니다. 가장자리 검사가 네 변 모두에 맞는지 확인하세요."
            )
        }
        Bug::BorderIgnoresWater => mistake!(
            "border-ignores-water",
            "The program escapes through a cell of the border that the water has reached first. Test for the water before the border.",
            "<물>이 먼저 닿은 가장자리 칸으로도 탈출합니다. 가장자리인지 보기 전에 <물>부터 검사하세요."
        ),
        Bug::DryCellsUnchecked(Some(side)) => {
            let (en, ko) = line(side);
            mistake!(
                "dry-cells-unchecked",
                "The program does not notice a cell of the {en} that the water never reaches. Check the bounds of the last scan.",
                "{ko}에 <물>이 닿지 않은 칸이 남아도 알아채지 못합니다. 마지막에 판을 훑는 반복문의 범위를 확인하세요."
            )
        }
        Bug::DoorsStuck { open: true } => mistake!(
            "door-without-key",
            "Every door lets you through without its key. Check the test of the mask, in which == binds tighter than & in C, C++ and JavaScript.",
            "<열쇠>가 없어도 모든 <문>을 지나갑니다. 비트 검사를 확인하세요(C, C++, JavaScript에서는 ==가 &보다 먼저 계산됩니다)."
        ),
        Bug::DoorsStuck { open: false } => mistake!(
            "doors-never-open",
            "No door ever opens, even with its key. Check that a key is stored, and that a door tests the same bit.",
            "<열쇠>가 있어도 <문>이 열리지 않습니다. <열쇠>를 제대로 저장하는지, <문>에서 같은 비트를 검사하는지 확인하세요."
        ),
        _ => return None,
    })
}

/// The directions whose bits are set, in English and in Korean.
fn any_of(sides: u8) -> (String, String) {
    let (en, ko): (Vec<_>, Vec<_>) = directions(sides).map(direction).unzip();
    (en.join(" or "), ko.join("이나 "))
}
