//! Mistakes in picking up keys and opening doors.
//!
//! In the examples of `keys`, `0` is the start and `1` an exit. Key `a` opens door `A`.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::{Cell, Goal, Letter};
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "visited-ignores-keys",
        text: Template::new(
            "The program never returns to a cell, even with a new {key}. Make the {keys} held a \
             part of the visited set, or clear it for each new search.",
            "새 {key:을/를} 얻은 뒤에도 지나온 칸으로는 돌아가지 않습니다. 방문 배열에 {key} \
             상태 차원을 더하거나, 새로 탐색할 때마다 초기화하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::walks_with_keys,
                Bugs::List(&[Bug::VisitedIgnoresKeys]),
            )
            .order_dependent(),
            Form::with_tests(
                |context| context.walks_with_keys() && context.walks_to(Goal::Stop),
                Bugs::List(&[
                    Bug::VisitedNotCleared { on_push: false },
                    Bug::VisitedNotCleared { on_push: true },
                ]),
            )
            .order_dependent(),
        ],
        #[cfg(test)]
        examples: &[
            // The route returns over the start.
            Example {
                problem: "keys",
                input: "1 4/a0A1",
                right: "4",
                wrong: "-1",
            },
            Example {
                problem: "lever",
                input: "SELXX/XXXXX/XXXXX/XXXXX/XXXXX",
                right: "3",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-counts-keys",
        text: Template::new(
            "The visited set holds how many {keys} you have, not which. Index it by a bit mask \
             of the {keys}.",
            "어떤 {key:을/를} 가졌는지가 아니라 {key}의 개수로 방문 체크를 합니다. {key} \
             비트마스크를 방문 배열의 인덱스로 쓰세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::walks_with_several_keys,
                Bugs::List(&[
                    Bug::VisitedCountsKeys { keys_vanish: false },
                    Bug::VisitedCountsKeys { keys_vanish: true },
                ]),
            )
            .order_dependent(),
            Form::without_tests(
                Context::walks_with_several_keys,
                Bugs::List(&[Bug::VisitedWantsMoreKeys]),
            )
            .order_dependent(),
        ],
        #[cfg(test)]
        examples: &[
            // The path with key d returns to the start first, and its mark blocks the path with key
            // a.
            Example {
                problem: "keys",
                input: "1 5/a0dA1",
                right: "5",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "key-taken-off-map",
        text: Template::new(
            "The first path to reach {a_key} erases it from the map, so no other path can pick \
             it up. Leave the map alone, and keep the {keys} in each path's own state.",
            "먼저 도착한 경로가 {key:을/를} 지도에서 지워 버려서, 다른 경로는 그 {key:을/를} \
             줍지 못합니다. 지도는 그대로 두고 {key:은/는} 경로마다 따로 상태에 담으세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::walks_with_several_keys,
            Bugs::List(&[Bug::KeysVanish]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // One path takes key a and another takes key b, so none gets both.
            Example {
                problem: "keys",
                input: "1 6/a0bAB1",
                right: "6",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "second-key-undoes-first",
        text: Template::new(
            "Picking up {a_key} that is already held spoils the set of {keys}. Set its bit with \
             |, not with + or ^.",
            "이미 가진 {key:을/를} 다시 주우면 {key} 상태가 망가집니다. +나 ^ 대신 |로 비트를 \
             켜세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                may_have_more_than_one_key,
                Bugs::List(&[Bug::SecondKeyUndoes { adds: false }]),
            ),
            // Adding a key again and again produces every possible mask of keys. With many letters,
            // searching all those masks takes too long.
            Form::with_tests(
                |context| {
                    may_have_more_than_one_key(context) && context.problem.letters().count() <= 6
                },
                Bugs::List(&[Bug::SecondKeyUndoes { adds: true }]),
            ),
        ],
        #[cfg(test)]
        examples: &[
            // The second key a undoes the first, so the program steps back to pick it up a third
            // time.
            Example {
                problem: "keys",
                input: "1 5/0aaA1",
                right: "4",
                wrong: "6",
            },
        ],
    },
    Definition {
        id: "only-latest-key",
        text: Template::new(
            "Picking up {a_key} drops all the others. Add its bit to the set with |= instead of \
             assigning it.",
            "{key:을/를} 주우면 전에 가진 {key:이/가} 사라집니다. 대입하지 말고 |=로 비트를 \
             더하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::walks_with_several_keys,
            Bugs::List(&[Bug::OnlyLatestKey]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 5/0abA1",
            right: "4",
            wrong: "-1",
        }],
    },
    Definition {
        id: "start-is-wall",
        text: Template::new(
            "The program cannot walk back over the starting cell. Treat it as {floor} once you \
             have noted where it is.",
            "시작 칸을 다시 지나가지 못합니다. 위치를 기록한 뒤에는 그 칸도 {floor:으로/로} \
             취급하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with_keys() && context.problem.legend.has(Cell::Hero),
            Bugs::List(&[Bug::StartIsWall]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 4/a0A1",
            right: "4",
            wrong: "-1",
        }],
    },
    Definition {
        id: "keys-used-up",
        text: Template::new(
            "Opening {a_door} uses up its {key}. {A_key} works any number of times, so leave \
             the set as it is.",
            "{door:을/를} 열면 {key:이/가} 없어집니다. {key:은/는} 몇 번이든 쓸 수 있으므로 \
             그대로 두세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::walks_with_doors,
            Bugs::List(&[Bug::KeysUsedUp]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 5/0aAA1",
            right: "4",
            wrong: "-1",
        }],
    },
    Definition {
        id: "any-key-opens",
        text: Template::new(
            "Any {key} opens any {door}. Test the one bit that belongs to the {door}'s letter, \
             with & and not &&.",
            "아무 {key:으로/로}나 모든 {door:이/가} 열립니다. &&가 아닌 &로 그 {door}에 \
             해당하는 비트만 검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with_doors() && context.walks_with_several_keys(),
            Bugs::List(&[Bug::AnyKeyOpens]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 4/0aB1",
            right: "-1",
            wrong: "3",
        }],
    },
    Definition {
        id: "lost-key",
        text: Template::new(
            "{Key} {key_symbol} never opens {door} {door_symbol}. Check that the first and the \
             last symbol count too, and that the mask has a bit for each.",
            "{key_symbol} {key:으로/로} {door_symbol} {door:을/를} 열지 못합니다. 첫 기호와 \
             마지막 기호까지 검사하는지, 비트 수가 충분한지 확인하세요.",
            &["door_symbol", "key_symbol"],
        ),
        forms: &[Form::with_tests(
            Context::walks_with_several_keys,
            Bugs::EachDoor(Bug::LostKey),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 4/0aA1",
            right: "3",
            wrong: "-1",
        }],
    },
    Definition {
        id: "door-without-key",
        text: Template::new(
            "{Door} {door_symbol} lets you through without its {key}. Check that the first and \
             the last symbol count too.",
            "{key:이/가} 없어도 {door_symbol} {door:을/를} 지나갑니다. 첫 기호와 마지막 \
             기호까지 검사하는지 확인하세요.",
            &["door_symbol", "key_symbol"],
        ),
        forms: &[
            Form::with_tests(
                Context::walks_with_several_keys,
                Bugs::EachDoor(Bug::OpenDoor),
            ),
            Form::without_tests(
                Context::walks_with_doors,
                Bugs::List(&[Bug::DoorsStuck { open: true }]),
            )
            .with_text(&Template::new(
                "Every {door} lets you through without its {key}. Check the test of the mask, \
                 in which == binds tighter than & in C, C++ and JavaScript.",
                "{key:이/가} 없어도 모든 {door:을/를} 지나갑니다. 비트 검사를 확인하세요(C, \
                 C++, JavaScript에서는 ==가 &보다 먼저 계산됩니다).",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 3/0A1",
            right: "-1",
            wrong: "2",
        }],
    },
    Definition {
        id: "doors-never-open",
        text: Template::new(
            "No {door} ever opens, even with its {key}. Check that {a_key} is stored, and that \
             {a_door} tests the same bit.",
            "{key:이/가} 있어도 {door:이/가} 열리지 않습니다. {key:을/를} 제대로 저장하는지, \
             {door}에서 같은 비트를 검사하는지 확인하세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::walks_with_doors,
            Bugs::List(&[Bug::DoorsStuck { open: false }]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "keys",
            input: "1 4/0aA1",
            right: "3",
            wrong: "-1",
        }],
    },
];

/// Whether a single piece moves, and a board may hold more than one key.
fn may_have_more_than_one_key(context: &Context) -> bool {
    context.is_walk() && context.problem.count_of(Cell::Key(Letter::FIRST)).most > 1
}
