//! Mistakes in the search that spreads water, fire or ripeness, with or without a hero.
//!
//! The header of `tomatoes` gives the columns first. In its cells, 1 is a source and -1 is a wall.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::Decided;
use talchul_core::rules::Move;
use talchul_report::Template;

use crate::model::bug::{Bug, Mover};
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "water-lost-direction",
        text: Template::new(
            "The {water} never spreads {direction}. Check that its loop covers all four \
             directions.",
            "{water:이/가} {direction}으로는 번지지 않습니다. 번지는 부분의 반복문이 네 방향을 \
             모두 도는지 확인하세요.",
            &["direction"],
        ),
        forms: &[
            Form::with_tests(
                Context::is_flood,
                Bugs::EachMoveOfProblem(|step| Bug::LostMove(step, Mover::Water)),
            ),
            Form::with_tests(
                Context::races_water,
                Bugs::EachListedMove(&Move::STRAIGHT, |step| Bug::LostMove(step, Mover::Water)),
            ),
        ],
        #[cfg(test)]
        examples: &[
            // Nothing spreads to the right.
            Example {
                problem: "tomatoes",
                input: "2 2/1 0/1 0",
                right: "1",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "water-crosses-walls",
        text: Template::new(
            "The {water} passes through {walls}. Test for {a_wall} when spreading it, as you do \
             when walking.",
            "{water:이/가} {wall:을/를} 뚫고 번집니다. 이동할 때처럼 번질 때도 {wall}인지 \
             확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::spreads_water,
            Bugs::List(&[Bug::WaterCrossesWalls]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "tomatoes",
            input: "3 2/1 -1 0/1 -1 0",
            right: "-1",
            wrong: "2",
        }],
    },
    Definition {
        id: "one-source-only",
        text: Template::new(
            "Only one source of the {water} spreads, but there can be any number. Put all of \
             them in the queue at the start.",
            "{water:은/는} 여러 곳에 있을 수 있는데 한 곳에서만 번집니다. 시작할 때 모든 칸을 \
             큐에 넣으세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::spreads_water,
            Bugs::List(&[
                Bug::OneSource { last: false },
                Bug::OneSource { last: true },
            ]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "tomatoes",
            input: "2 2/1 1/0 0",
            right: "1",
            wrong: "2",
        }],
    },
    Definition {
        id: "one-source-a-row",
        text: Template::new(
            "The {water} spreads only from the first source of each row, as when it is found \
             with index or find. Look at every cell.",
            "index나 find로 찾을 때처럼, 각 행에서 첫 번째 {water}만 번집니다. 모든 칸을 하나씩 \
             확인하세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::spreads_water,
            Bugs::List(&[Bug::OneSourcePerRow]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "tomatoes",
            input: "2 2/1 1/0 0",
            right: "1",
            wrong: "2",
        }],
    },
    Definition {
        id: "sources-in-turn",
        text: Template::new(
            "Each source spreads as far as it can before the next begins, but they all spread \
             at once. Put every source in the queue first, and search once.",
            "모든 곳에서 동시에 번져야 하는데, 한 곳에서 끝까지 번진 뒤에 다음 곳으로 \
             넘어갑니다. 시작 칸을 모두 큐에 넣은 다음 한 번만 탐색하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_flood,
            Bugs::List(&[Bug::SourcesOneByOne]),
        )],
        #[cfg(test)]
        examples: &[
            // The first source reaches the bottom right before the second one begins.
            Example {
                problem: "tomatoes",
                input: "3 2/1 0 1/0 0 0",
                right: "2",
                wrong: "3",
            },
        ],
    },
    Definition {
        id: "queue-length-reread",
        text: Template::new(
            "The {water} spreads too little or too much in a turn, as when a loop runs to the \
             size of a queue that it is changing. Store the size before the loop.",
            "반복문 조건에서 큐의 크기를 매번 다시 읽을 때처럼, 한 턴에 {water:이/가} 덜 \
             번지거나 더 번집니다. 반복문 앞에서 크기를 변수에 담아 두세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::spreads_water,
            Bugs::List(&[Bug::QueueLengthReread]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The queue grows to two cells, so the loop of the first day runs a second time.
            Example {
                problem: "tomatoes",
                input: "2 2/1 0/0 0",
                right: "2",
                wrong: "1",
            },
        ],
    },
    Definition {
        id: "counts-empty-round",
        text: Template::new(
            "The answer is one too high, as when the last round is counted though nothing \
             spreads in it. Count only rounds that change a cell, or take 1 from times that \
             start at 1.",
            "아무것도 번지지 않는 마지막 차례까지 센 것처럼 답이 1 큽니다. 칸이 바뀐 차례만 \
             세거나, 시간을 1부터 매겼다면 1을 빼세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_flood,
            Bugs::List(&[Bug::CountsEmptyRound]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "tomatoes",
            input: "2 2/1 1/1 1",
            right: "0",
            wrong: "1",
        }],
    },
    Definition {
        id: "dry-cells-unchecked",
        text: Template::new(
            "The program does not notice a cell that the {water} never reaches. After the \
             search, look over the whole board for one.",
            "{water:이/가} 끝내 닿지 않는 칸이 있어도 알아채지 못합니다. 탐색이 끝난 뒤 판 \
             전체에 그런 칸이 남았는지 확인하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::is_flood,
                Bugs::List(&[Bug::DryCellsUnchecked(None)]),
            ),
            Form::without_tests(
                Context::is_flood,
                Bugs::EachSide(&Move::STRAIGHT, |side| Bug::DryCellsUnchecked(Some(side))),
            )
            .with_text(&Template::new(
                "The program does not notice a cell of the {line} that the {water} never \
                 reaches. Check the bounds of the last scan.",
                "{line}에 {water:이/가} 닿지 않은 칸이 남아도 알아채지 못합니다. 마지막에 판을 \
                 훑는 반복문의 범위를 확인하세요.",
                &["line"],
            )),
        ],
        #[cfg(test)]
        examples: &[Example {
            problem: "tomatoes",
            input: "2 2/1 -1/-1 0",
            right: "-1",
            wrong: "0",
        }],
    },
    Definition {
        id: "nothing-to-flood",
        text: Template::new(
            "The program is wrong only when there is no {floor} to begin with. That takes 0 \
             turns, so test for it before the search.",
            "처음부터 {floor:이/가} 하나도 없을 때만 틀립니다. 이때는 0이 답이므로 탐색하기 \
             전에 검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_flood,
            Bugs::List(&[Bug::Misses(Decided::NothingToFlood)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "oranges",
            input: "[[0]]",
            right: "0",
            wrong: "-1",
        }],
    },
];
