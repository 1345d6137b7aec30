//! Mistakes about a limit on the number of moves.
//!
//! The classic puzzle of two marbles allows 10 tilts. It has separate definitions, whose texts
//! mention that number.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::Features;
use talchul_core::problem::Field;
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "limit-too-strict",
        text: Template::new(
            "The program fails a route that takes exactly as many moves as the limit, which is \
             allowed. Compare with <=, not <.",
            "정확히 제한만큼 걸리는 경우도 성공인데 실패로 칩니다. <가 아니라 <=로 비교하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            has_other_limit,
            Bugs::List(&[Bug::OneTooFew(Field::Limit)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "sword",
            input: "3 3 4/0 2 1/1 1 1/1 1 0",
            right: "4",
            wrong: "Fail",
        }],
    },
    Definition {
        id: "limit-too-lax",
        text: Template::new(
            "The program allows one move more than the limit. Compare the moves with the limit \
             after the last one is counted.",
            "제한보다 한 번 더 움직이는 경우까지 성공으로 칩니다. 마지막 이동까지 센 다음에 \
             제한과 비교하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            has_other_limit,
            Bugs::List(&[Bug::OneTooMany(Field::Limit)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "sword",
            input: "3 3 3/0 2 1/1 1 1/1 1 0",
            right: "Fail",
            wrong: "4",
        }],
    },
    Definition {
        id: "no-limit",
        text: Template::new(
            "The program accepts any number of moves. A route that is longer than the limit \
             counts as a failure.",
            "이동 횟수를 제한하지 않습니다. 제한을 넘는 경우는 실패로 처리하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(has_other_limit, Bugs::List(&[Bug::NoLimit])),
            Form::with_tests(allows_ten_tilts, Bugs::List(&[Bug::Limit(None)])).with_text(
                &Template::new(
                    "The program accepts any number of tilts. A board that needs more than 10 \
                     counts as a failure.",
                    "기울이는 횟수를 제한하지 않습니다. 10번을 넘겨야 하는 경우는 실패로 \
                     처리하세요.",
                    &[],
                ),
            ),
        ],
        #[cfg(test)]
        examples: &[
            Example {
                problem: "sword",
                input: "3 3 1/0 2 1/1 1 1/1 1 0",
                right: "Fail",
                wrong: "4",
            },
            Example {
                problem: "marbles",
                input: NEEDS_ELEVEN_TILTS,
                right: "-1",
                wrong: "11",
            },
        ],
    },
    Definition {
        id: "eleventh-move",
        text: Template::new(
            "The program allows an 11th tilt, but the limit is 10. Do not expand a position \
             that has already taken 10 tilts (>= 10, not > 10).",
            "10번까지만 기울일 수 있는데 11번 기울이는 경우까지 셉니다. 이미 10번 움직인 \
             상태에서는 더 탐색하지 마세요(> 10이 아니라 >= 10).",
            &[],
        ),
        forms: &[Form::with_tests(
            allows_ten_tilts,
            Bugs::List(&[Bug::Limit(Some(11))]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: NEEDS_ELEVEN_TILTS,
            right: "-1",
            wrong: "11",
        }],
    },
    Definition {
        id: "stops-at-nine",
        text: Template::new(
            "The program stops after 9 tilts, but exactly 10 is allowed. Check whether the \
             counter starts at 0 or 1, and the comparison with it.",
            "정확히 10번 만에 빼내는 것도 성공인데 9번까지만 탐색합니다. 횟수를 0부터 세는지 \
             1부터 세는지, 부등호가 그에 맞는지 확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            allows_ten_tilts,
            Bugs::List(&[Bug::Limit(Some(9))]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: "5 6/######/#.OB##/#.#..#/#...R#/######",
            right: "10",
            wrong: "-1",
        }],
    },
    Definition {
        id: "wrong-limit",
        text: Template::new(
            "The program allows {limit} tilts, but the limit is 10. Check where the counter \
             starts, and the comparison with it.",
            "10번까지 기울일 수 있는데 {limit}번까지로 계산합니다. 횟수의 시작 값과 비교 조건을 \
             확인하세요.",
            &["limit"],
        ),
        forms: &[Form::without_tests(
            |context| context.is_marbles() && context.problem.settings().limit == Some(10),
            Bugs::EachLimit(&[5, 6, 7, 8, 12]),
        )],
        #[cfg(test)]
        examples: &[
            // The program allows 12 tilts.
            Example {
                problem: "marbles",
                input: NEEDS_ELEVEN_TILTS,
                right: "-1",
                wrong: "11",
            },
        ],
    },
    Definition {
        id: "needless-limit",
        text: Template::new(
            "The program gives up after 10 tilts, but this problem has no limit. Remove the \
             test; the visited set ends the search.",
            "10번 기울이고 나면 포기하지만, 이 문제에는 횟수 제한이 없습니다. 방문 체크만으로 \
             탐색이 끝나므로 그 조건을 지우세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_marbles() && context.problem.widest_settings().limit.is_none(),
            Bugs::List(&[Bug::Limit(Some(10))]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles-uncapped",
            input: NEEDS_ELEVEN_TILTS,
            right: "11",
            wrong: "-1",
        }],
    },
];

fn allows_ten_tilts(context: &Context) -> bool {
    context.is_marbles() && context.problem.widest_settings().limit == Some(10)
}

/// Whether the problem has a limit on moves, other than the classic one of 10 tilts.
fn has_other_limit(context: &Context) -> bool {
    (context.is_walk() || context.is_marbles())
        && context.has_any(Features::LIMIT)
        && !allows_ten_tilts(context)
}

/// An input of the puzzle of two marbles whose shortest route has 11 tilts.
#[cfg(test)]
const NEEDS_ELEVEN_TILTS: &str = "7 5/#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####";
