//! Mistakes in the puzzle of falling walls.
//!
//! In the examples, the hero starts at the bottom left and must reach the top right. The answer is
//! 1 if that can be done.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::rules::Move;
use talchul_report::Template;

use crate::model::bug::{Bug, Mover, Waiting};
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "never-stands-still",
        text: Template::new(
            "The program never stands still, and here only waiting is safe. Add (0, 0) to the \
             eight directions.",
            "제자리에 머무르는 경우를 빠뜨렸습니다. 여덟 방향에 (0, 0)을 더해 아홉 가지를 모두 \
             시도하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::EachListedMove(&[Move::Wait], |step| Bug::LostMove(step, Mover::All)),
        )],
        #[cfg(test)]
        examples: &[
            // Every first step ends in a wall or under one.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../......../#......./.#....../........",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "never-moves-down",
        text: Template::new(
            "The program never moves down, but backing away can be the only escape. Try all \
             eight directions and standing still.",
            "아래쪽으로는 움직이지 않는데, 물러나야만 살 수 있는 경우가 있습니다. 여덟 방향과 \
             제자리를 모두 시도하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::NeverDown]),
        )],
        #[cfg(test)]
        examples: &[
            // The hero gets round the three walls by going up and right, and then down and right.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../###...../......../......../.#......",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "steps-into-wall",
        text: Template::new(
            "The program steps into a cell that holds {a_wall}, because that {wall} is about to \
             drop. The cell must be free both before and after the drop.",
            "곧 내려갈 벽이라는 이유로 지금 벽이 있는 칸에 들어갑니다. 이동할 칸은 벽이 \
             내려오기 전과 후에 모두 비어 있어야 합니다.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::EntersBlocks]),
        )],
        #[cfg(test)]
        examples: &[
            // The program steps up into a wall, which then drops past it.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../......../......../##....../........",
                right: "0",
                wrong: "1",
            },
        ],
    },
    Definition {
        id: "never-crushed",
        text: Template::new(
            "The program walks on after {a_wall} has come down on it. After each drop, discard \
             the positions that are under {a_wall}.",
            "내려온 벽에 깔린 뒤에도 계속 움직입니다. 벽을 내린 다음에는 벽과 겹친 위치를 \
             버리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::NeverCrushed]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "moving-maze",
            input: "......../......../......../......../......../......../##....../........",
            right: "0",
            wrong: "1",
        }],
    },
    Definition {
        id: "walls-move-first",
        text: Template::new(
            "The {walls} drop before the first step is taken. In every second the step comes \
             first, and then the drop.",
            "캐릭터가 움직이기 전에 벽이 먼저 내려옵니다. 매초 캐릭터가 먼저 움직이고 그다음에 \
             벽이 내려와야 합니다.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::BlocksFirst]),
        )],
        #[cfg(test)]
        examples: &[
            // The wall lands on the hero before it can step aside.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../......../......../#......./........",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "walls-never-drop",
        text: Template::new(
            "The {walls} stay where they are. Drop them one row after every second.",
            "벽이 제자리에 그대로 있습니다. 1초가 지날 때마다 한 행씩 내리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::BlockSpeed(0)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "moving-maze",
            input: "......../......../......../......../......../......../##....../........",
            right: "0",
            wrong: "1",
        }],
    },
    Definition {
        id: "walls-drop-too-far",
        text: Template::new(
            "The {walls} drop more than one row a second. Drop them once a second, starting \
             from the bottom row so that none is moved twice.",
            "벽이 1초에 두 행 이상 내려옵니다. 1초에 한 번만 내리고, 같은 벽을 또 옮기지 않도록 \
             맨 아래 행부터 처리하세요.",
            &[],
        ),
        forms: &[
            // A loop that runs from the top row down carries a wall through all eight rows at
            // once.
            Form::with_tests(
                Context::is_falling_walls,
                Bugs::List(&[Bug::BlockSpeed(2), Bug::BlockSpeed(8)]),
            ),
        ],
        #[cfg(test)]
        examples: &[
            // The walls skip the bottom row.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../......../......../##....../........",
                right: "0",
                wrong: "1",
            },
        ],
    },
    Definition {
        id: "walls-drop-per-entry",
        text: Template::new(
            "The {walls} drop once for every entry taken from the queue, not once a second. \
             Handle all the entries of one second, and then drop them.",
            "벽이 1초에 한 번이 아니라 큐에서 하나 꺼낼 때마다 내려옵니다. 같은 시각의 원소를 \
             모두 처리한 다음에 벽을 내리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[
                Bug::BlocksDropPerEntry { for_crushed: false },
                Bug::BlocksDropPerEntry { for_crushed: true },
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The walls drop several times in one second, and so pass the hero.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../.#....../#......./.#....../........",
                right: "0",
                wrong: "1",
            },
        ],
    },
    Definition {
        id: "top-row-stays",
        text: Template::new(
            "The {walls} of the top row drop and also stay where they were. Clear that row \
             after each drop.",
            "맨 위 행의 벽이 내려온 뒤에도 제자리에 남습니다. 벽을 내린 다음에는 맨 위 행을 \
             비우세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::TopRowStays]),
        )],
        #[cfg(test)]
        examples: &[
            // The wall stays on the exit.
            Example {
                problem: "moving-maze",
                input: ".......#/......../......../......../......../......../......../........",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "bottom-row-stays",
        text: Template::new(
            "{A_wall} that reaches the bottom row stays there, but it should vanish with the \
             next drop. Overwrite that row too.",
            "맨 아래 행에 닿은 벽은 다음에 사라져야 하는데 그대로 남습니다. 그 행도 윗행으로 \
             덮어쓰세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::is_falling_walls,
            Bugs::List(&[Bug::BottomRowStays]),
        )],
        #[cfg(test)]
        examples: &[
            // The only way round the three walls is along the bottom row.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../###...../......../......../..#.....",
                right: "1",
                wrong: "0",
            },
        ],
    },
    Definition {
        id: "visited-ignores-time",
        text: Template::new(
            "The program never returns to a cell, though the {walls} have moved since. Make the \
             time part of the visited set, or clear the set every second.",
            "벽이 움직여 상황이 달라졌는데도 한 번 방문한 칸에는 다시 가지 않습니다. 방문 \
             배열에 시간을 넣거나 매초 초기화하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_falling_walls,
            Bugs::List(&[
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Allowed,
                    marks_crushed: false,
                },
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Once,
                    marks_crushed: false,
                },
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Never,
                    marks_crushed: false,
                },
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Allowed,
                    marks_crushed: true,
                },
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Once,
                    marks_crushed: true,
                },
                Bug::VisitedIgnoresTime {
                    waiting: Waiting::Never,
                    marks_crushed: true,
                },
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The hero has to wait on the start, which is already marked.
            Example {
                problem: "moving-maze",
                input: "......../......../......../......../......../#......./.#....../........",
                right: "1",
                wrong: "0",
            },
            Example {
                problem: "moving-maze",
                input: ".#####../.#....../.....#../......../.##...../##....../......../........",
                right: "1",
                wrong: "0",
            },
        ],
    },
];
