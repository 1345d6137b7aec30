//! Mistakes that are typical of Python or JavaScript, where they cause no error message.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_report::Template;

use crate::model::bug::{Axes, Bug, Mover};
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "negative-index",
        text: Template::new(
            "A step off the top or the left side comes back in at the other, since Python \
             counts a negative index from the end. Test that each index is at least 0.",
            "파이썬은 음수 인덱스를 끝에서부터 세므로, 위나 왼쪽으로 벗어나면 반대편으로 \
             이어집니다. 인덱스가 0 이상인지도 검사하세요.",
            &[],
        ),
        forms: &[
            Form::without_tests(
                |context| context.is_walk_or_flood() && context.may_be_python(),
                Bugs::List(&[
                    Bug::NegativeIndex(Axes::Both, Mover::All),
                    Bug::NegativeIndex(Axes::Rows, Mover::All),
                    Bug::NegativeIndex(Axes::Columns, Mover::All),
                ]),
            )
            .order_dependent(),
            Form::without_tests(
                |context| context.races_water() && context.may_be_python(),
                Bugs::List(&[
                    Bug::NegativeIndex(Axes::Both, Mover::Hero),
                    Bug::NegativeIndex(Axes::Rows, Mover::Hero),
                    Bug::NegativeIndex(Axes::Columns, Mover::Hero),
                    Bug::NegativeIndex(Axes::Both, Mover::Water),
                    Bug::NegativeIndex(Axes::Rows, Mover::Water),
                    Bug::NegativeIndex(Axes::Columns, Mover::Water),
                ]),
            )
            .order_dependent(),
            Form::without_tests(
                |context| context.is_falling_walls() && context.may_be_python(),
                Bugs::List(&[Bug::BlocksWrap]),
            )
            .with_text(&Template::new(
                "{Walls} that drop off the bottom come back in at the top, since Python counts \
                 a negative index from the end. Test that row - time is at least 0.",
                "파이썬은 음수 인덱스를 끝에서부터 세므로, 아래로 사라진 벽이 맨 위에서 다시 \
                 내려옵니다. 행에서 시간을 뺀 값이 0 이상인지 검사하세요.",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // A step to the left leads to column -1, which holds the exit `D`.
            Example {
                problem: "flood",
                input: "1 3/SXD",
                right: "KAKTUS",
                wrong: "1",
            },
            // The only escape is to the second cell of the fourth row in turn 4. The program sees
            // the wall of the bottom row there.
            Example {
                problem: "moving-maze",
                input: "#......./.##...../..#...../......../..#...../......../.#....../.#......",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "aliased-rows",
        text: Template::new(
            "Marking one cell marks its whole column, as when all rows are the same list. Make \
             a new list for each row, not [[0] * c] * r or fill([]).",
            "모든 행이 같은 리스트여서, 한 칸에 표시하면 그 열 전체가 표시됩니다. [[0] * c] * \
             r이나 fill([]) 대신 행마다 새 리스트를 만드세요.",
            &[],
        ),
        forms: &[
            Form::without_tests(
                |context| context.is_walk() && context.may_alias_lists(),
                Bugs::List(&[
                    Bug::AliasedRows {
                        holds_answer: false,
                    },
                    Bug::AliasedRows { holds_answer: true },
                ]),
            )
            .order_dependent(),
            Form::without_tests(
                |context| context.walks_with_extra_state() && context.may_alias_lists(),
                Bugs::List(&[Bug::AliasedCells]),
            )
            .order_dependent()
            .with_text(&Template::new(
                "Marking one cell marks its whole row, as when all the cells of a row hold the \
                 same list. Make a new list for each cell, not [[0] * k] * c or fill([]).",
                "한 행의 모든 칸이 같은 리스트를 가리켜서, 한 칸에 표시하면 그 행 전체가 \
                 표시됩니다. [[0] * k] * c나 fill([]) 대신 칸마다 새 리스트를 만드세요.",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // The first step to the right writes the distance of the exit's whole column.
            Example {
                problem: "maze",
                input: "2 2/11/11",
                right: "3",
                wrong: "2",
            },
            // Marking the start marks the only row.
            Example {
                problem: "keys",
                input: "1 3/0.1",
                right: "2",
                wrong: "-1",
            },
        ],
    },
];
