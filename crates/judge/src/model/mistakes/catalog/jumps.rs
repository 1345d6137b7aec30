//! Mistakes in jumping like a knight.
//!
//! An input of `monkey` gives the jumps, then the columns and the rows. In its cells, `1` is a
//! wall. The route goes from the top left to the bottom right.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::{Cell, Features};
use talchul_core::problem::Field;
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "visited-ignores-jumps",
        text: Template::new(
            "A path that has jumped reaches a cell first, and shuts out a later one with more \
             jumps left. Index the visited set by the jumps made too.",
            "뛰어서 먼저 도착한 경로 때문에, 뛸 기회가 더 남은 경로가 그 칸을 지나지 못합니다. \
             방문 배열에 뛴 횟수 차원을 더하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::JUMPS),
            Bugs::List(&[Bug::VisitedCapsJumps(0)]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The last jump must begin in the middle of the second row, which a jump reaches
            // first.
            Example {
                problem: "monkey",
                input: "1/5 2/0 0 1 1 0/0 0 0 1 0",
                right: "5",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-flags-jumps",
        text: Template::new(
            "The visited set holds whether any jump is made, not how many. Index it by the \
             count.",
            "몇 번 뛰었는지가 아니라 뛰었는지만으로 방문 체크를 합니다. 뛴 횟수를 방문 배열의 \
             인덱스로 쓰세요.",
            &[],
        ),
        forms: &[
            // If only one jump is allowed, a flag is all that a program needs.
            Form::with_tests(
                |context| {
                    context.walks_with(Features::JUMPS) && context.problem.settings().jumps != 1
                },
                Bugs::List(&[Bug::VisitedCapsJumps(1)]),
            )
            .order_dependent(),
        ],
        #[cfg(test)]
        examples: &[
            // The last jump must begin in the third cell of the first row. A path that has used
            // both jumps gets there first.
            Example {
                problem: "monkey",
                input: "2/4 3/0 1 0 0/1 1 0 1/0 0 1 0",
                right: "3",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "one-jump-too-many",
        text: Template::new(
            "The program makes one jump more than it may. Jump only while fewer than the \
             allowed number are made (<, not <=).",
            "허용된 것보다 한 번 더 뜁니다. 뛴 횟수가 허용된 수보다 작을 때만(<=가 아니라 <) \
             뛰세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::JUMPS),
            Bugs::List(&[Bug::OneTooMany(Field::Jumps)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "monkey",
            input: "1/5 2/0 0 1 0 0/0 0 0 1 0",
            right: "5",
            wrong: "3",
        }],
    },
    Definition {
        id: "one-jump-too-few",
        text: Template::new(
            "The program makes one jump fewer than it may. Check the comparison, and that the \
             count runs from 0 to the allowed number inclusive.",
            "허용된 것보다 한 번 덜 뜁니다. 부등호와, 뛴 횟수가 0부터 허용된 수까지 모두 \
             가능한지 확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::JUMPS),
            Bugs::List(&[Bug::OneTooFew(Field::Jumps)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "monkey",
            input: "1/3 2/0 0 0/0 0 0",
            right: "1",
            wrong: "3",
        }],
    },
    Definition {
        id: "wall-blocks-jump",
        text: Template::new(
            "{A_wall} on the way stops a jump, but a jump goes over anything. Test only the \
             cell where it lands.",
            "뛰는 길에 있는 {wall}에 막히지만, 실제로는 무엇이든 넘을 수 있습니다. 도착하는 \
             칸만 검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            jumps_among_walls,
            Bugs::List(&[Bug::WallBlocksJump]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "monkey",
            input: "1/3 2/0 1 0/0 0 0",
            right: "1",
            wrong: "3",
        }],
    },
    Definition {
        id: "jump-lands-on-wall",
        text: Template::new(
            "A jump may land on {a_wall} here, but it can only go over one. Test the cell where \
             it lands, as for a step.",
            "{wall:은/는} 뛰어넘을 수만 있는데 그 위에 내려앉습니다. 걸을 때처럼 도착하는 칸을 \
             검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            jumps_among_walls,
            Bugs::List(&[Bug::JumpLandsOnWall]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "monkey",
            input: "1/4 2/0 1 0 0/0 0 1 0",
            right: "4",
            wrong: "2",
        }],
    },
];

/// Whether the hero can jump like a knight, and the problem's boards can have walls.
fn jumps_among_walls(context: &Context) -> bool {
    context.walks_with(Features::JUMPS | Features::KNIGHT) && context.problem.legend.has(Cell::Wall)
}
