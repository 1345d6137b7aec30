//! Mistakes in deciding which keys to fetch, and in which order.
//!
//! In the examples of `sword`, the key is `2`, and it opens the cells that hold `1`.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::{Decided, Features, Goal};
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "skips-the-key",
        text: Template::new(
            "The program fetches the {key} only if there is no way without it, but with it the \
             way may be shorter. Work out both, and take the smaller.",
            "{key} 없이 갈 수 있으면 그 길만 보는데, 얻어서 가는 쪽이 더 빠를 수 있습니다. 두 \
             경우를 모두 구해 작은 값을 고르세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            has_optional_key,
            Bugs::List(&[Bug::SkipsKeys]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "sword",
            input: "3 5 99/0 1 0 0 0/0 1 0 1 0/2 0 0 1 0",
            right: "6",
            wrong: "10",
        }],
    },
    Definition {
        id: "insists-on-the-key",
        text: Template::new(
            "The program always fetches the {key}, though that may be slower or impossible. \
             Work out the way without it too, and take the smaller.",
            "{key:을/를} 얻으러 가는 것이 더 느리거나 불가능해도 항상 그 길만 봅니다. 얻지 않고 \
             가는 경우도 구해 작은 값을 고르세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| has_optional_key(context) && context.walks_to(Goal::Exit),
            Bugs::List(&[Bug::InsistsOnKeys]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "sword",
            input: "3 3 99/0 0 0/1 1 0/2 1 0",
            right: "4",
            wrong: "Fail",
        }],
    },
    Definition {
        id: "nearest-first",
        text: Template::new(
            "The program always goes to the nearest {key} next, which is not always best. \
             Search over the cell and the set that is done, or try every order.",
            "항상 가장 가까운 {key}부터 찾아가지만, 그것이 최선은 아닙니다. 위치와 이미 들른 \
             곳의 집합을 함께 상태로 삼거나, 모든 순서를 시도하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| {
                context.walks_with_several_keys() && context.problem.settings().goal.needs_keys()
            },
            Bugs::List(&[
                Bug::NearestFirst { on_push: false },
                Bug::NearestFirst { on_push: true },
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The program goes 1 to the right, 3 to the left and 7 to the right.
            Example {
                problem: "cleaner",
                input: "8 1/*.o*...*",
                right: "9",
                wrong: "11",
            },
        ],
    },
    Definition {
        id: "exit-blocks-the-way",
        text: Template::new(
            "The program cannot cross the {exit} on its way to the {key}. Until then, treat \
             that cell as {floor}.",
            "{key:을/를} 찾아가는 길에 {exit} 칸을 지나가지 못합니다. 그때까지는 그 칸도 \
             {floor:으로/로} 취급하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with_keys() && context.walks_to(Goal::Stop),
            Bugs::List(&[Bug::ExitBlocks]),
        )],
        #[cfg(test)]
        examples: &[
            // The lever L lies behind the exit E.
            Example {
                problem: "lever",
                input: "SELXX/XXXXX/XXXXX/XXXXX/XXXXX",
                right: "3",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "nothing-to-collect",
        text: Template::new(
            "The program is wrong only when there is no {key} at all. That takes 0 moves, so \
             test for it before the search.",
            "{key:이/가} 하나도 없을 때만 틀립니다. 이때는 0번이 답이므로 탐색하기 전에 \
             검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::GOAL_KEYS),
            Bugs::List(&[Bug::Misses(Decided::NothingToCollect)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "cleaner",
            input: "2 1/o.",
            right: "0",
            wrong: "-1",
        }],
    },
];

/// Whether there is one kind of key, which the goal does not need but which may open a shortcut.
fn has_optional_key(context: &Context) -> bool {
    context.walks_with_doors()
        && !context.walks_with_several_keys()
        && (context.walks_to(Goal::Exit) || context.walks_to(Goal::Edge))
}
