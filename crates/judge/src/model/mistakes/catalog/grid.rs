//! Mistakes that any search on a grid can have: in its table of moves, its bounds and its queue.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::Features;
use talchul_core::problem::{Field, Place};
use talchul_core::rules::Move;
use talchul_report::Template;

use crate::model::bug::{Bug, Mover, Swap};
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "lost-direction",
        text: Template::new(
            "The program never moves {direction}. Check the table of directions for a repeated \
             entry, and the bound of the loop over it.",
            "{direction}으로는 움직이지 않습니다. 방향 배열에 중복된 값이 없는지, 반복문이 배열 \
             끝까지 도는지 확인하세요.",
            &["direction"],
        ),
        forms: &[
            Form::with_tests(
                |context| context.is_walk() || context.is_marbles(),
                Bugs::EachMoveOfProblem(|step| Bug::LostMove(step, Mover::All)),
            ),
            Form::with_tests(
                Context::races_water,
                Bugs::EachListedMove(&Move::STRAIGHT, |step| Bug::LostMove(step, Mover::Hero)),
            ),
            Form::with_tests(
                Context::is_falling_walls,
                Bugs::EachListedMove(
                    &[
                        Move::Up,
                        Move::Left,
                        Move::Right,
                        Move::UpLeft,
                        Move::UpRight,
                        Move::DownLeft,
                        Move::DownRight,
                    ],
                    |step| Bug::LostMove(step, Mover::All),
                ),
            ),
            // The walls fall by one row in each turn, so a hero who steps straight down stays in
            // the same place relative to them. That move hardly ever helps. So boards that expose
            // its loss are rare, and the suite does not look for them.
            Form::without_tests(
                Context::is_falling_walls,
                Bugs::EachListedMove(&[Move::Down], |step| Bug::LostMove(step, Mover::All)),
            ),
        ],
        #[cfg(test)]
        examples: &[
            // The program never moves right.
            Example {
                problem: "flood",
                input: "1 2/SD",
                right: "1",
                wrong: "KAKTUS",
            },
        ],
    },
    Definition {
        id: "no-diagonals",
        text: Template::new(
            "The program never moves diagonally. Try all eight directions.",
            "대각선으로는 움직이지 않습니다. 여덟 방향을 모두 시도하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_falling_walls() || context.walks_with(Features::KING),
            Bugs::List(&[Bug::NoDiagonals]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "clear-path",
            input: "[[0,0],[0,0]]",
            right: "2",
            wrong: "3",
        }],
    },
    Definition {
        id: "bound-off-by-one",
        text: Template::new(
            "The program takes the {line} to be off the board. The test for being inside is 0 \
             <= i && i < size, for rows and for columns.",
            "{line}을 판 바깥으로 취급합니다. 범위 검사는 행과 열 모두 0 <= i && i < 크기 \
             형태여야 합니다.",
            &["line"],
        ),
        forms: &[
            Form::with_tests(
                Context::is_walk_or_flood,
                Bugs::EachSide(&Move::STRAIGHT, |side| Bug::LostSide(side, Mover::All)),
            ),
            Form::with_tests(
                Context::is_falling_walls,
                Bugs::EachSide(&[Move::Left, Move::Down], |side| {
                    Bug::LostSide(side, Mover::All)
                }),
            ),
            Form::without_tests(
                Context::races_water,
                Bugs::EachSide(&Move::STRAIGHT, |side| Bug::LostSide(side, Mover::Hero)),
            ),
            Form::without_tests(
                Context::races_water,
                Bugs::EachSide(&Move::STRAIGHT, |side| Bug::LostSide(side, Mover::Water)),
            )
            .with_text(&Template::new(
                "The {water} takes the {line} to be off the board. The test for being inside is \
                 0 <= i && i < size, for rows and for columns.",
                "{water:이/가} 번질 때 {line}을 판 바깥으로 취급합니다. 범위 검사는 행과 열 \
                 모두 0 <= i && i < 크기 형태여야 합니다.",
                &["line"],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // The exit `D` is in the last column, which the program treats as outside the board.
            Example {
                problem: "flood",
                input: "1 2/SD",
                right: "1",
                wrong: "KAKTUS",
            },
            // The water never enters the first row.
            Example {
                problem: "flood",
                input: "2 3/S.D/X*X",
                right: "KAKTUS",
                wrong: "2",
            },
        ],
    },
    Definition {
        id: "row-column-swapped",
        text: Template::new(
            "The program mixes up rows and columns somewhere. Check the order of the two sizes \
             in the input, and that every index and bound puts the row first.",
            "어딘가에서 행과 열이 뒤바뀌었습니다. 입력의 두 크기를 읽는 순서와, 인덱스와 범위 \
             검사가 모두 [행][열] 순서인지 확인하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                has_non_square_boards,
                Bugs::List(&[Bug::Swapped(Swap::Bounds)]),
            ),
            Form::with_tests(input_gives_start, Bugs::List(&[Bug::Swapped(Swap::Start)])),
            Form::with_tests(
                // The sizes can be read in the wrong order only if the input states them.
                |context| has_non_square_boards(context) && context.problem.input.has(Field::Rows),
                Bugs::List(&[Bug::Swapped(Swap::Header)]),
            ),
            Form::without_tests(
                has_non_square_boards,
                Bugs::List(&[
                    Bug::Swapped(Swap::RowBound),
                    Bug::Swapped(Swap::ColumnBound),
                ]),
            ),
        ],
        #[cfg(test)]
        examples: &[
            // The program tests row < 1, so it treats the exit `D` as outside the board.
            Example {
                problem: "flood",
                input: "3 1/./D/S",
                right: "1",
                wrong: "KAKTUS",
            },
        ],
    },
    Definition {
        id: "stack-for-queue",
        text: Template::new(
            "The program goes on from the newest cell, so it first reaches a cell by some way \
             that need not be the shortest. Take cells from the front of a queue, not from a \
             stack or by recursion.",
            "가장 나중에 넣은 칸부터 탐색해서, 처음 도착한 길이 최단이 아닐 수 있습니다. \
             스택이나 재귀 대신 큐를 쓰고, 앞에서부터 꺼내세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                is_plain_maze,
                Bugs::List(&[Bug::DepthFirst { on_push: true }]),
            )
            .order_dependent(),
            Form::without_tests(
                |context| context.walks_counting_length() || context.is_marbles(),
                Bugs::List(&[
                    Bug::DepthFirst { on_push: false },
                    Bug::DepthFirst { on_push: true },
                ]),
            )
            .order_dependent(),
            Form::without_tests(Context::spreads_water, Bugs::List(&[Bug::WaterDepthFirst]))
                .order_dependent()
                .with_text(&Template::new(
                    "The {water} spreads depth first, so a cell keeps a later turn than its own. \
                     Take cells from the front of its queue, as with popleft.",
                    "{water:이/가} 깊이 우선으로 번져서, 실제보다 늦은 시각이 기록됩니다. \
                     popleft처럼 큐의 앞에서 꺼내세요.",
                    &[],
                )),
        ],
        #[cfg(test)]
        examples: &[
            // The search zigzags between the two columns.
            Example {
                problem: "flood",
                input: "5 2/S./../../../.D",
                right: "5",
                wrong: "7",
            },
            Example {
                problem: "maze",
                input: "2 5/11111/11101",
                right: "6",
                wrong: "8",
            },
            // The top right cell is reached through the bottom row.
            Example {
                problem: "tomatoes",
                input: "3 2/1 0 0/0 0 0",
                right: "3",
                wrong: "4",
            },
        ],
    },
    Definition {
        id: "leaks-to-next-neighbour",
        text: Template::new(
            "What is picked up or used on the way to one neighbour also counts for the \
             neighbours after it. Inside the loop over directions, change a copy of the state \
             that was popped.",
            "한 방향에서 얻거나 쓴 것이 그다음 방향에도 그대로 적용됩니다. 방향 반복문 안에서는 \
             큐에서 꺼낸 값을 바꾸지 말고 새 변수에 담으세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::walks_with_extra_state,
            Bugs::List(&[Bug::LeaksToNextNeighbour]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // Trying the step to the left gives the key to the step to the right.
            Example {
                problem: "keys",
                input: "1 4/a0A1",
                right: "4",
                wrong: "2",
            },
        ],
    },
];

/// Whether a board may have different numbers of rows and columns. On a square board, mixing up the
/// two numbers does no harm.
fn has_non_square_boards(context: &Context) -> bool {
    context.is_walk_or_flood() && !context.problem.is_square()
}

/// Whether the input says where the start is. Only then does the program store the start's row and
/// column, which it could swap. A start in a fixed corner is a constant.
fn input_gives_start(context: &Context) -> bool {
    context.is_walk() && matches!(context.problem.start, Place::Marked | Place::Given)
}

/// Whether the problem asks for the length of a shortest route, with no further mechanic.
fn is_plain_maze(context: &Context) -> bool {
    let mechanics = Features::WATER | Features::KEYS | Features::CLIMBS | Features::JUMPS;
    context.walks_counting_length() && !context.has_any(mechanics)
}
