//! The name of each mistake, and two sentences: what the program does, and the usual cure.

mod mistake;
mod variants;

pub(crate) use mistake::Mistake;
use mistake::{direction, line, mistake};
use variants::{of_halves, of_variants};

use super::bug::{Bug, Mover};
use talchul_core::level::{Cell, Decided, Legend};
use talchul_core::problem::Field;
use talchul_core::rules::Move;

impl Mistake {
    pub(super) fn of(bug: Bug, legend: &Legend) -> Self {
        let families = [
            of_any,
            of_ends,
            of_marbles,
            of_blocks,
            of_water,
            of_floods,
            of_keys,
            of_errands,
            of_budgets,
            of_moves,
            of_variants,
            of_halves,
        ];
        let found = families.into_iter().find_map(|of| of(bug));
        found
            .or_else(|| of_letters(bug, legend))
            .expect("every bug is in a family")
    }

    pub(crate) fn rows_read_as_numbers() -> Self {
        mistake!(
            "rows-read-as-numbers",
            "The program expects spaces between the cells, and there are none. Read each row as one string, and take it a character at a time.",
            "칸 사이에 공백이 있다고 보고 읽지만, 입력에는 공백이 없습니다. 한 행을 문자열 하나로 읽은 뒤 한 글자씩 나누세요."
        )
    }

    pub(crate) fn search_for_each_wall() -> Self {
        mistake!(
            "search-for-each-wall",
            "The time grows with the number of walls, as it does with a new search for each wall to break. Search once, and make whether one is broken a part of the state.",
            "<벽>을 하나씩 부숴 보며 매번 새로 탐색할 때처럼, <벽>이 많을수록 오래 걸립니다. 부쉈는지 여부를 상태에 넣어 한 번만 탐색하세요."
        )
    }
}

fn of_any(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::LostMove(Move::Wait, _) => mistake!(
            "never-stands-still",
            "The program never stands still, and here only waiting is safe. Add (0, 0) to the eight directions.",
            "제자리에 머무르는 경우를 빠뜨렸습니다. 여덟 방향에 (0, 0)을 더해 아홉 가지를 모두 시도하세요."
        ),
        Bug::LostMove(step, Mover::Water) => {
            let (en, ko) = direction(step);
            mistake!(
                "water-lost-direction",
                "The water never spreads {en}. Check that its loop covers all four directions.",
                "<물>이 {ko}으로는 번지지 않습니다. 번지는 부분의 반복문이 네 방향을 모두 도는지 확인하세요."
            )
        }
        Bug::LostMove(step, _) => {
            let (en, ko) = direction(step);
            mistake!(
                "lost-direction",
                "The program never moves {en}. Check the table of directions for a repeated entry, and the bound of the loop over it.",
                "{ko}으로는 움직이지 않습니다. 방향 배열에 중복된 값이 없는지, 반복문이 배열 끝까지 도는지 확인하세요."
            )
        }
        Bug::LostSide(side, mover) => {
            let (en, ko) = line(side);
            let (who, whose) = if mover == Mover::Water {
                ("water", "<물>이 번질 때 ")
            } else {
                ("program", "")
            };
            mistake!(
                "bound-off-by-one",
                "The {who} takes the {en} to be off the board. The test for being inside is 0 <= i && i < size, for rows and for columns.",
                "{whose}{ko}을 판 바깥으로 취급합니다. 범위 검사는 행과 열 모두 0 <= i && i < 크기 형태여야 합니다."
            )
        }
        Bug::Swapped(_) => mistake!(
            "row-column-swapped",
            "The program mixes up rows and columns somewhere. Check the order of the two sizes in the input, and that every index and bound puts the row first.",
            "어딘가에서 행과 열이 뒤바뀌었습니다. 입력의 두 크기를 읽는 순서와, 인덱스와 범위 검사가 모두 [행][열] 순서인지 확인하세요."
        ),
        _ => return None,
    })
}

fn of_marbles(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::Limit(Some(11)) => mistake!(
            "eleventh-move",
            "The program allows an 11th tilt, but the limit is 10. Do not expand a position that has already taken 10 tilts (>= 10, not > 10).",
            "10번까지만 기울일 수 있는데 11번 기울이는 경우까지 셉니다. 이미 10번 움직인 상태에서는 더 탐색하지 마세요(> 10이 아니라 >= 10)."
        ),
        Bug::Limit(Some(10)) => mistake!(
            "needless-limit",
            "The program gives up after 10 tilts, but this problem has no limit. Remove the test; the visited set ends the search.",
            "10번 기울이고 나면 포기하지만, 이 문제에는 횟수 제한이 없습니다. 방문 체크만으로 탐색이 끝나므로 그 조건을 지우세요."
        ),
        Bug::Limit(Some(9)) => mistake!(
            "stops-at-nine",
            "The program stops after 9 tilts, but exactly 10 is allowed. Check whether the counter starts at 0 or 1, and the comparison with it.",
            "정확히 10번 만에 빼내는 것도 성공인데 9번까지만 탐색합니다. 횟수를 0부터 세는지 1부터 세는지, 부등호가 그에 맞는지 확인하세요."
        ),
        Bug::Limit(None) => mistake!(
            "no-limit",
            "The program accepts any number of tilts. A board that needs more than 10 counts as a failure.",
            "기울이는 횟수를 제한하지 않습니다. 10번을 넘겨야 하는 경우는 실패로 처리하세요."
        ),
        Bug::FallenRedBlocks => mistake!(
            "fallen-red-blocks-blue",
            "After red drops into the hole it still blocks blue, so blue is not seen to follow it in. Take a fallen marble off the board, and check for the hole before you separate marbles that meet.",
            "구멍에 빠진 빨간 구슬이 여전히 파란 구슬을 막아서, 파란 구슬이 뒤따라 빠지는 것을 놓칩니다. 빠진 구슬은 판에서 치우고, 겹친 구슬을 떼어 놓기 전에 구멍부터 확인하세요."
        ),
        Bug::BothFallWins(0b1111) => mistake!(
            "both-fall-wins",
            "The program counts it as a win when both marbles drop in the same tilt. Check blue first: if it drops, the tilt fails whatever red did.",
            "두 구슬이 한 번에 같이 빠져도 성공으로 칩니다. 파란 구슬을 먼저 확인해서, 빠졌다면 빨간 구슬과 상관없이 실패로 처리하세요."
        ),
        Bug::BlueFallIgnored { .. } => mistake!(
            "plays-on-after-blue-falls",
            "The program plays on after blue has dropped into the hole. That position is lost, so do not put it in the queue.",
            "파란 구슬이 구멍에 빠진 뒤에도 탐색을 이어 갑니다. 이미 실패한 상태이므로 큐에 넣지 마세요."
        ),
        Bug::BlueFallStopsSearch { .. } => mistake!(
            "gives-up-when-blue-falls",
            "When blue drops, the program stops trying the other tilts too. Only that one tilt fails: use continue, not break or return.",
            "파란 구슬이 빠지면 다른 방향까지 포기해 버립니다. 그 방향만 실패한 것이므로 break나 return 대신 continue를 쓰세요."
        ),
        Bug::WrongMarbleBacksOff(0b1111) => mistake!(
            "wrong-marble-backs-off",
            "When both marbles stop in one cell, the wrong one steps back. The marble that rolled further came second, so that is the one to move.",
            "두 구슬이 같은 칸에 멈췄을 때 엉뚱한 구슬을 뒤로 물립니다. 더 멀리 굴러온 구슬이 나중에 도착한 것이므로 그 구슬을 한 칸 물리세요."
        ),
        Bug::PassThrough => mistake!(
            "marbles-pass-through",
            "The marbles do not block each other, and can end in one cell. When they do, move the one that rolled further a step back.",
            "두 구슬이 서로를 막지 않아 같은 칸에 겹칩니다. 겹쳤다면 더 멀리 굴러온 구슬을 한 칸 뒤로 물리세요."
        ),
        Bug::OneCellATilt => mistake!(
            "one-cell-a-tilt",
            "A tilt moves the marbles only one cell. Keep each rolling until a wall, the other marble or the hole stops it.",
            "한 번 기울일 때 구슬이 한 칸만 움직입니다. 벽이나 다른 구슬, 구멍을 만날 때까지 계속 굴리세요."
        ),
        Bug::FixedOrder { .. } => mistake!(
            "fixed-marble-order",
            "The same marble always rolls first, and is stopped by the other before that has moved. Roll the one in front first.",
            "항상 같은 구슬을 먼저 굴려서, 아직 움직이지 않은 다른 구슬에 막힙니다. 기울이는 방향으로 앞에 있는 구슬부터 굴리세요."
        ),
        Bug::RollsOverHole => mistake!(
            "rolls-over-hole",
            "A marble drops only if it comes to rest on the hole. Check for the hole at every cell on the way.",
            "구슬이 구멍 위에 멈췄을 때만 빠진 것으로 칩니다. 굴러가는 도중에도 칸마다 구멍인지 확인하세요."
        ),
        Bug::VisitedPerMarble { .. } | Bug::VisitedRedOnly => mistake!(
            "visited-per-marble",
            "The program remembers where a marble has been, not where the pair has been. Keep one visited set over all four coordinates.",
            "두 구슬의 위치 쌍이 아니라 구슬 하나의 위치로 방문 체크를 합니다. 네 좌표를 모두 담은 방문 배열 하나를 쓰세요."
        ),
        _ => return None,
    })
}

fn of_blocks(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::VisitedIgnoresTime { .. } => mistake!(
            "visited-ignores-time",
            "The program never returns to a cell, though the walls have moved since. Make the time part of the visited set, or clear the set every second.",
            "벽이 움직여 상황이 달라졌는데도 한 번 방문한 칸에는 다시 가지 않습니다. 방문 배열에 시간을 넣거나 매초 초기화하세요."
        ),
        Bug::BlocksDropPerEntry { .. } => mistake!(
            "walls-drop-per-entry",
            "The walls drop once for every entry taken from the queue, not once a second. Handle all the entries of one second, and then drop them.",
            "벽이 1초에 한 번이 아니라 큐에서 하나 꺼낼 때마다 내려옵니다. 같은 시각의 원소를 모두 처리한 다음에 벽을 내리세요."
        ),
        Bug::NeverDown => mistake!(
            "never-moves-down",
            "The program never moves down, but backing away can be the only escape. Try all eight directions and standing still.",
            "아래쪽으로는 움직이지 않는데, 물러나야만 살 수 있는 경우가 있습니다. 여덟 방향과 제자리를 모두 시도하세요."
        ),
        Bug::NoDiagonals => mistake!(
            "no-diagonals",
            "The program never moves diagonally. Try all eight directions.",
            "대각선으로는 움직이지 않습니다. 여덟 방향을 모두 시도하세요."
        ),
        Bug::EntersBlocks => mistake!(
            "steps-into-wall",
            "The program steps into a cell that holds a wall, because that wall is about to drop. The cell must be free both before and after the drop.",
            "곧 내려갈 벽이라는 이유로 지금 벽이 있는 칸에 들어갑니다. 이동할 칸은 벽이 내려오기 전과 후에 모두 비어 있어야 합니다."
        ),
        Bug::NeverCrushed => mistake!(
            "never-crushed",
            "The program walks on after a wall has come down on it. After each drop, discard the positions that are under a wall.",
            "내려온 벽에 깔린 뒤에도 계속 움직입니다. 벽을 내린 다음에는 벽과 겹친 위치를 버리세요."
        ),
        Bug::BlocksFirst => mistake!(
            "walls-move-first",
            "The walls drop before the first step is taken. In every second the step comes first, and then the drop.",
            "캐릭터가 움직이기 전에 벽이 먼저 내려옵니다. 매초 캐릭터가 먼저 움직이고 그다음에 벽이 내려와야 합니다."
        ),
        Bug::BlockSpeed(0) => mistake!(
            "walls-never-drop",
            "The walls stay where they are. Drop them one row after every second.",
            "벽이 제자리에 그대로 있습니다. 1초가 지날 때마다 한 행씩 내리세요."
        ),
        Bug::BlockSpeed(_) => mistake!(
            "walls-drop-too-far",
            "The walls drop more than one row a second. Drop them once a second, starting from the bottom row so that none is moved twice.",
            "벽이 1초에 두 행 이상 내려옵니다. 1초에 한 번만 내리고, 같은 벽을 또 옮기지 않도록 맨 아래 행부터 처리하세요."
        ),
        _ => return None,
    })
}

fn of_water(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::HeroBeforeWater => mistake!(
            "hero-before-water",
            "The program steps onto a cell that the water reaches in the same turn. Spread it first, or require arriving strictly earlier than it does.",
            "같은 시각에 <물>이 번질 칸으로 이동합니다. <물>을 먼저 번지게 하거나, <물>보다 먼저 도착할 때만(<) 이동하세요."
        ),
        Bug::WaterAhead => mistake!(
            "water-a-turn-early",
            "The water is one turn ahead of where it should be. Start its clock and the walker's at the same value, and spread it once a turn.",
            "<물>이 실제보다 한 턴 빨리 번집니다. 두 탐색의 시간을 같은 값에서 시작하고, 한 턴에 한 번만 번지게 하세요."
        ),
        Bug::WaterPerEntry => mistake!(
            "water-spreads-per-entry",
            "The water spreads once for every entry taken from the queue, not once a turn. Handle all the entries of one turn between two spreads.",
            "<물>이 한 턴에 한 번이 아니라 큐에서 하나 꺼낼 때마다 번집니다. 같은 시각의 원소를 모두 처리한 다음에 번지게 하세요."
        ),
        Bug::WaterStands => mistake!(
            "water-never-spreads",
            "The water stays where it started. Put every source in its queue before the search begins.",
            "<물>이 처음 자리에서 번지지 않습니다. 탐색을 시작하기 전에 모든 시작 칸을 큐에 넣으세요."
        ),
        Bug::WaterEntersExit { .. } => mistake!(
            "water-enters-den",
            "The water flows into the exit, which it never does. When spreading it, treat that cell like a wall.",
            "<물>이 <출구>로 흘러듭니다. 번지게 할 때는 그 칸도 <벽>처럼 막힌 칸으로 취급하세요."
        ),
        Bug::WaterCrossesWalls => mistake!(
            "water-crosses-walls",
            "The water passes through walls. Test for a wall when spreading it, as you do when walking.",
            "<물>이 <벽>을 뚫고 번집니다. 이동할 때처럼 번질 때도 <벽>인지 확인하세요."
        ),
        Bug::OneSource { .. } => mistake!(
            "one-source-only",
            "Only one source of the water spreads, but there can be any number. Put all of them in the queue at the start.",
            "<물>은 여러 곳에 있을 수 있는데 한 곳에서만 번집니다. 시작할 때 모든 칸을 큐에 넣으세요."
        ),
        Bug::DryReadAsFlooded { .. } => mistake!(
            "dry-cell-read-as-flooded",
            "A cell that the water never reaches keeps the time -1 or 0, so it looks as if it was reached first. Start the times at infinity, or test for that value apart.",
            "<물>이 끝내 닿지 않는 칸의 시간이 -1이나 0으로 남아, 이미 번진 칸처럼 취급됩니다. 시간을 아주 큰 값으로 초기화하거나 그 경우를 따로 검사하세요."
        ),
        Bug::BorderStartMissed => mistake!(
            "start-on-border",
            "The program misses that a start on the border is already at the way out. Test for the border when a cell leaves the queue, not when it enters.",
            "처음부터 가장자리에 있으면 바로 탈출할 수 있다는 것을 놓칩니다. 큐에 넣을 때가 아니라 꺼낼 때 가장자리인지 확인하세요."
        ),
        Bug::LastStepUncounted => mistake!(
            "last-step-uncounted",
            "The program counts the steps to the border, but not the one off the board. Add one to the answer.",
            "가장자리까지만 세고 밖으로 나가는 마지막 한 걸음을 빠뜨립니다. 답에 1을 더하세요."
        ),
        _ => return None,
    })
}

fn of_keys(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::KeysVanish => mistake!(
            "key-taken-off-map",
            "The first path to reach a key erases it from the map, so no other path can pick it up. Leave the map alone, and keep the keys in each path's own state.",
            "먼저 도착한 경로가 <열쇠>를 지도에서 지워 버려서, 다른 경로는 그 <열쇠>를 줍지 못합니다. 지도는 그대로 두고 <열쇠>는 경로마다 따로 상태에 담으세요."
        ),
        Bug::VisitedCountsKeys { .. } | Bug::VisitedWantsMoreKeys => mistake!(
            "visited-counts-keys",
            "The visited set holds how many keys you have, not which. Index it by a bit mask of the keys.",
            "어떤 <열쇠>를 가졌는지가 아니라 <열쇠>의 개수로 방문 체크를 합니다. <열쇠> 비트마스크를 방문 배열의 인덱스로 쓰세요."
        ),
        Bug::VisitedIgnoresKeys | Bug::VisitedKept { .. } => mistake!(
            "visited-ignores-keys",
            "The program never returns to a cell, even with a new key. Make the keys held a part of the visited set, or clear it for each new search.",
            "새 <열쇠>를 얻은 뒤에도 지나온 칸으로는 돌아가지 않습니다. 방문 배열에 <열쇠> 상태 차원을 더하거나, 새로 탐색할 때마다 초기화하세요."
        ),
        Bug::SecondKeyUndoes { .. } => mistake!(
            "second-key-undoes-first",
            "Picking up a key that is already held spoils the set of keys. Set its bit with |, not with + or ^.",
            "이미 가진 <열쇠>를 다시 주우면 <열쇠> 상태가 망가집니다. +나 ^ 대신 |로 비트를 켜세요."
        ),
        Bug::OnlyLatestKey => mistake!(
            "only-latest-key",
            "Picking up a key drops all the others. Add its bit to the set with |= instead of assigning it.",
            "<열쇠>를 주우면 전에 가진 <열쇠>가 사라집니다. 대입하지 말고 |=로 비트를 더하세요."
        ),
        Bug::KeysUsedUp => mistake!(
            "keys-used-up",
            "Opening a door uses up its key. A key works any number of times, so leave the set as it is.",
            "<문>을 열면 <열쇠>가 없어집니다. <열쇠>는 몇 번이든 쓸 수 있으므로 그대로 두세요."
        ),
        Bug::AnyKeyOpens => mistake!(
            "any-key-opens",
            "Any key opens any door. Test the one bit that belongs to the door's letter, with & and not &&.",
            "아무 <열쇠>로나 모든 <문>이 열립니다. &&가 아닌 &로 그 <문>에 해당하는 비트만 검사하세요."
        ),
        Bug::OneExit { .. } => mistake!(
            "one-exit-only",
            "Only one exit counts, but there can be several. Stop at any cell that holds its symbol, instead of remembering one place.",
            "<출구>는 여러 개일 수 있는데 하나만 <출구>로 칩니다. 좌표 하나를 기억하지 말고, 그 기호가 있는 칸이면 어디든 탈출로 처리하세요."
        ),
        Bug::StartIsWall => mistake!(
            "start-is-wall",
            "The program cannot walk back over the starting cell. Treat it as floor once you have noted where it is.",
            "시작 칸을 다시 지나가지 못합니다. 위치를 기록한 뒤에는 그 칸도 <빈칸>으로 취급하세요."
        ),
        _ => return None,
    })
}

fn of_ends(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::CountsMoves => mistake!(
            "counts-moves-not-cells",
            "The program counts the moves, but the problem asks for the cells, the first and the last included. Start the count at 1.",
            "이동 횟수를 세고 있지만, 문제는 시작 칸과 끝 칸을 포함한 칸의 수를 묻습니다. 1부터 세세요."
        ),
        Bug::CountsCells => mistake!(
            "counts-cells-not-moves",
            "The program counts the starting cell too, but the problem asks for the moves. Start the count at 0.",
            "시작 칸까지 세고 있지만, 문제는 이동 횟수를 묻습니다. 0부터 세세요."
        ),
        Bug::Misses(Decided::StartIsGoal) => mistake!(
            "start-is-goal",
            "The program is wrong only when it starts on the exit. Test for the exit when a cell leaves the queue, not when it enters, or test the start first.",
            "시작 칸이 곧 <출구>일 때만 틀립니다. 큐에 넣을 때가 아니라 꺼낼 때 도착했는지 확인하거나, 시작 칸을 먼저 검사하세요."
        ),
        Bug::Misses(Decided::StartIsWall) => mistake!(
            "walled-start",
            "The program is wrong only when the start is a wall. Test that cell before it goes into the queue.",
            "시작 칸이 <벽>일 때만 틀립니다. 큐에 넣기 전에 그 칸부터 검사하세요."
        ),
        Bug::Misses(Decided::NoExit) => mistake!(
            "walled-goal",
            "The program is wrong only when the last cell is a wall. Test for a wall before you test for having arrived.",
            "도착 칸이 <벽>일 때만 틀립니다. 도착했는지 확인하기 전에 <벽>인지부터 검사하세요."
        ),
        Bug::Misses(Decided::NothingToCollect) => mistake!(
            "nothing-to-collect",
            "The program is wrong only when there is no key at all. That takes 0 moves, so test for it before the search.",
            "<열쇠>가 하나도 없을 때만 틀립니다. 이때는 0번이 답이므로 탐색하기 전에 검사하세요."
        ),
        Bug::Misses(Decided::NothingToFlood) => mistake!(
            "nothing-to-flood",
            "The program is wrong only when there is no floor to begin with. That takes 0 turns, so test for it before the search.",
            "처음부터 <빈칸>이 하나도 없을 때만 틀립니다. 이때는 0이 답이므로 탐색하기 전에 검사하세요."
        ),
        Bug::EntranceIsExit => mistake!(
            "entrance-is-exit",
            "The program takes a start on the border for an exit, which it never is. Test for the border only in cells that a move has led to.",
            "가장자리에 있는 시작 칸을 <출구>로 칩니다. 한 번 이상 움직여 도착한 칸에서만 가장자리인지 확인하세요."
        ),
        _ => return None,
    })
}

fn of_floods(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::TieAtExitLoses => mistake!(
            "tie-at-exit-loses",
            "The program loses when the water reaches the exit in the same turn as the hero, but that wins. Allow a tie in that one cell.",
            "<물>과 같은 턴에 <출구>에 도착하면 실패로 치지만, 이 경우는 성공입니다. 그 칸에서만은 같은 시각을 허용하세요."
        ),
        Bug::SourcesInTurn => mistake!(
            "sources-in-turn",
            "Each source spreads as far as it can before the next begins, but they all spread at once. Put every source in the queue first, and search once.",
            "모든 곳에서 동시에 번져야 하는데, 한 곳에서 끝까지 번진 뒤에 다음 곳으로 넘어갑니다. 시작 칸을 모두 큐에 넣은 다음 한 번만 탐색하세요."
        ),
        Bug::CountsEmptyRound => mistake!(
            "counts-empty-round",
            "The answer is one too high, as when the last round is counted though nothing spreads in it. Count only rounds that change a cell, or take 1 from times that start at 1.",
            "아무것도 번지지 않는 마지막 차례까지 센 것처럼 답이 1 큽니다. 칸이 바뀐 차례만 세거나, 시간을 1부터 매겼다면 1을 빼세요."
        ),
        Bug::DryCellsUnchecked(None) => mistake!(
            "dry-cells-unchecked",
            "The program does not notice a cell that the water never reaches. After the search, look over the whole board for one.",
            "<물>이 끝내 닿지 않는 칸이 있어도 알아채지 못합니다. 탐색이 끝난 뒤 판 전체에 그런 칸이 남았는지 확인하세요."
        ),
        _ => return None,
    })
}

fn of_errands(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::SkipsKeys => mistake!(
            "skips-the-key",
            "The program fetches the key only if there is no way without it, but with it the way may be shorter. Work out both, and take the smaller.",
            "<열쇠> 없이 갈 수 있으면 그 길만 보는데, 얻어서 가는 쪽이 더 빠를 수 있습니다. 두 경우를 모두 구해 작은 값을 고르세요."
        ),
        Bug::InsistsOnKeys => mistake!(
            "insists-on-the-key",
            "The program always fetches the key, though that may be slower or impossible. Work out the way without it too, and take the smaller.",
            "<열쇠>를 얻으러 가는 것이 더 느리거나 불가능해도 항상 그 길만 봅니다. 얻지 않고 가는 경우도 구해 작은 값을 고르세요."
        ),
        Bug::NearestFirst { .. } => mistake!(
            "nearest-first",
            "The program always goes to the nearest key next, which is not always best. Search over the cell and the set that is done, or try every order.",
            "항상 가장 가까운 <열쇠>부터 찾아가지만, 그것이 최선은 아닙니다. 위치와 이미 들른 곳의 집합을 함께 상태로 삼거나, 모든 순서를 시도하세요."
        ),
        Bug::ExitBlocks => mistake!(
            "exit-blocks-the-way",
            "The program cannot cross the exit on its way to the key. Until then, treat that cell as floor.",
            "<열쇠>를 찾아가는 길에 <출구> 칸을 지나가지 못합니다. 그때까지는 그 칸도 <빈칸>으로 취급하세요."
        ),
        _ => return None,
    })
}

fn of_budgets(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::OffByOne {
            count: Field::Limit,
            more: false,
        } => mistake!(
            "limit-too-strict",
            "The program fails a route that takes exactly as many moves as the limit, which is allowed. Compare with <=, not <.",
            "정확히 제한만큼 걸리는 경우도 성공인데 실패로 칩니다. <가 아니라 <=로 비교하세요."
        ),
        Bug::OffByOne {
            count: Field::Limit,
            more: true,
        } => mistake!(
            "limit-too-lax",
            "The program allows one move more than the limit. Compare the moves with the limit after the last one is counted.",
            "제한보다 한 번 더 움직이는 경우까지 성공으로 칩니다. 마지막 이동까지 센 다음에 제한과 비교하세요."
        ),
        Bug::NoLimit => mistake!(
            "no-limit",
            "The program accepts any number of moves. A route that is longer than the limit counts as a failure.",
            "이동 횟수를 제한하지 않습니다. 제한을 넘는 경우는 실패로 처리하세요."
        ),
        Bug::OffByOne {
            count: Field::Climbs,
            more: true,
        } => mistake!(
            "one-climb-too-many",
            "The program breaks one wall more than it may. Break one only while fewer than the allowed number are broken (<, not <=).",
            "<벽>을 허용된 것보다 하나 더 부숩니다. 부순 개수가 허용된 수보다 작을 때만(<=가 아니라 <) 부수세요."
        ),
        Bug::OffByOne {
            count: Field::Climbs,
            more: false,
        } => mistake!(
            "one-climb-too-few",
            "The program breaks one wall fewer than it may. Check the comparison, and that the count runs from 0 to the allowed number inclusive.",
            "<벽>을 허용된 것보다 하나 덜 부숩니다. 부등호와, 부순 개수가 0부터 허용된 수까지 모두 가능한지 확인하세요."
        ),
        Bug::OffByOne {
            count: Field::Jumps,
            more: true,
        } => mistake!(
            "one-jump-too-many",
            "The program makes one jump more than it may. Jump only while fewer than the allowed number are made (<, not <=).",
            "허용된 것보다 한 번 더 뜁니다. 뛴 횟수가 허용된 수보다 작을 때만(<=가 아니라 <) 뛰세요."
        ),
        Bug::OffByOne {
            count: Field::Jumps,
            more: false,
        } => mistake!(
            "one-jump-too-few",
            "The program makes one jump fewer than it may. Check the comparison, and that the count runs from 0 to the allowed number inclusive.",
            "허용된 것보다 한 번 덜 뜁니다. 부등호와, 뛴 횟수가 0부터 허용된 수까지 모두 가능한지 확인하세요."
        ),
        Bug::VisitedCapsClimbs(0) => mistake!(
            "visited-ignores-climbs",
            "A path that has broken a wall reaches a cell first, and shuts out a later one that still could. Index the visited set by the walls broken too.",
            "<벽>을 부수고 먼저 도착한 경로 때문에, 아직 부술 수 있는 경로가 그 칸을 지나지 못합니다. 방문 배열에 부순 개수 차원을 더하세요."
        ),
        Bug::VisitedCapsClimbs(_) => mistake!(
            "visited-flags-climbs",
            "The visited set holds whether any wall is broken, not how many. Index it by the count.",
            "<벽>을 몇 개 부쉈는지가 아니라 부쉈는지만으로 방문 체크를 합니다. 부순 개수를 방문 배열의 인덱스로 쓰세요."
        ),
        Bug::VisitedCapsJumps(0) => mistake!(
            "visited-ignores-jumps",
            "A path that has jumped reaches a cell first, and shuts out a later one with more jumps left. Index the visited set by the jumps made too.",
            "뛰어서 먼저 도착한 경로 때문에, 뛸 기회가 더 남은 경로가 그 칸을 지나지 못합니다. 방문 배열에 뛴 횟수 차원을 더하세요."
        ),
        Bug::VisitedCapsJumps(_) => mistake!(
            "visited-flags-jumps",
            "The visited set holds whether any jump is made, not how many. Index it by the count.",
            "몇 번 뛰었는지가 아니라 뛰었는지만으로 방문 체크를 합니다. 뛴 횟수를 방문 배열의 인덱스로 쓰세요."
        ),
        _ => return None,
    })
}

fn of_moves(bug: Bug) -> Option<Mistake> {
    Some(match bug {
        Bug::DepthFirst { .. } => mistake!(
            "stack-for-queue",
            "The program goes on from the newest cell, so it first reaches a cell by some way that need not be the shortest. Take cells from the front of a queue, not from a stack or by recursion.",
            "가장 나중에 넣은 칸부터 탐색해서, 처음 도착한 길이 최단이 아닐 수 있습니다. 스택이나 재귀 대신 큐를 쓰고, 앞에서부터 꺼내세요."
        ),
        Bug::WallErased => mistake!(
            "wall-erased",
            "A wall that one path breaks is erased from the map, so every other path gets through for free. Leave the map alone, and keep the count in each path's own state.",
            "한 경로가 부순 <벽>을 지도에서 지워 버려서, 다른 경로도 공짜로 지나갑니다. 지도는 그대로 두고 부순 개수는 경로마다 따로 상태에 담으세요."
        ),
        Bug::FreeDirection(step) => {
            let (en, ko) = direction(step);
            mistake!(
                "free-direction",
                "A wall costs nothing when it is entered going {en}. Check that every direction pays for the cell that it leads to.",
                "{ko}으로 들어가는 <벽>은 세지 않습니다. 어느 방향이든 도착하는 칸의 비용을 더하는지 확인하세요."
            )
        }
        Bug::FirstVisitFinal => mistake!(
            "first-visit-final",
            "The first path to reach a cell keeps it, though a longer one may break fewer walls. Use a deque with free steps at its front, or Dijkstra's algorithm.",
            "더 돌아가는 길이 <벽>을 덜 부술 수 있는데, 먼저 도착한 경로의 값으로 확정합니다. 비용이 0인 이동을 덱의 앞에 넣는 0-1 BFS나 다익스트라를 쓰세요."
        ),
        Bug::WallBlocksJump => mistake!(
            "wall-blocks-jump",
            "A wall on the way stops a jump, but a jump goes over anything. Test only the cell where it lands.",
            "뛰는 길에 있는 <벽>에 막히지만, 실제로는 무엇이든 넘을 수 있습니다. 도착하는 칸만 검사하세요."
        ),
        Bug::JumpLandsOnWall => mistake!(
            "jump-lands-on-wall",
            "A jump may land on a wall here, but it can only go over one. Test the cell where it lands, as for a step.",
            "<벽>은 뛰어넘을 수만 있는데 그 위에 내려앉습니다. 걸을 때처럼 도착하는 칸을 검사하세요."
        ),
        Bug::WinsRollingOver => mistake!(
            "wins-rolling-over",
            "The program wins on sliding over the exit, but it must stop there. Test for it only where the slide ends.",
            "<출구>에 멈춰야 성공인데, 지나가기만 해도 성공으로 칩니다. 다 미끄러진 뒤에만 확인하세요."
        ),
        _ => return None,
    })
}

fn of_letters(bug: Bug, legend: &Legend) -> Option<Mistake> {
    let (Bug::LostKey(letter) | Bug::OpenDoor(letter)) = bug else {
        return None;
    };
    let (key, door) = (
        legend.symbol(Cell::Key(letter))?,
        legend.symbol(Cell::Door(letter))?,
    );
    Some(match bug {
        Bug::LostKey(_) => mistake!(
            "lost-key",
            "Key {key} never opens door {door}. Check that the first and the last symbol count too, and that the mask has a bit for each.",
            "{key} <열쇠>로 {door} <문>을 열지 못합니다. 첫 기호와 마지막 기호까지 검사하는지, 비트 수가 충분한지 확인하세요."
        ),
        _ => mistake!(
            "door-without-key",
            "Door {door} lets you through without its key. Check that the first and the last symbol count too.",
            "<열쇠>가 없어도 {door} <문>을 지나갑니다. 첫 기호와 마지막 기호까지 검사하는지 확인하세요."
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Mutant;
    use talchul_core::problem::Problem;
    use talchul_report::Lang;

    #[test]
    fn every_mistake_has_two_sentences_in_each_language_and_is_in_the_manual() {
        let manual = include_str!("../../../../../docs/causes.md");
        for problem in Problem::all() {
            let others = [
                Mistake::rows_read_as_numbers(),
                Mistake::search_for_each_wall(),
            ];
            for mistake in Mutant::with_variants(problem, None)
                .into_iter()
                .map(Mutant::mistake)
                .chain(others)
            {
                assert!(
                    manual.contains(&format!("`{}`", mistake.id)),
                    "{}",
                    mistake.id
                );
                for text in [Lang::En, Lang::Ko].map(|lang| mistake.text(problem, lang)) {
                    assert!(
                        text.split(". ").count() == 2 && !text.contains("<물"),
                        "{text}"
                    );
                }
            }
        }
    }
}
