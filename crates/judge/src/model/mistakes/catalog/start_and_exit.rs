//! Mistakes about where a route begins and ends, and about how its length is counted.
//!
//! A program that overlooks a special case may print anything on such a board. The examples of
//! those mistakes show one typical answer.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::{Cell, Decided, Features, Goal};
use talchul_core::problem::{Measure, Place};
use talchul_core::rules::Move;
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "counts-moves-not-cells",
        text: Template::new(
            "The program counts the moves, but the problem asks for the cells, the first and \
             the last included. Start the count at 1.",
            "이동 횟수를 세고 있지만, 문제는 시작 칸과 끝 칸을 포함한 칸의 수를 묻습니다. 1부터 \
             세세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_counting(Measure::Cells),
            Bugs::List(&[Bug::CountsMoves]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "maze",
            input: "2 2/11/11",
            right: "3",
            wrong: "2",
        }],
    },
    Definition {
        id: "counts-cells-not-moves",
        text: Template::new(
            "The program counts the starting cell too, but the problem asks for the moves. \
             Start the count at 0.",
            "시작 칸까지 세고 있지만, 문제는 이동 횟수를 묻습니다. 0부터 세세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            // A route that steps off the board has as many cells as moves, so both counts are
            // right.
            |context| context.walks_counting(Measure::Moves) && !context.walks_to(Goal::Edge),
            Bugs::List(&[Bug::CountsCells]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "flood",
            input: "1 2/SD",
            right: "1",
            wrong: "2",
        }],
    },
    Definition {
        id: "start-is-goal",
        text: Template::new(
            "The program is wrong only when it starts on the {exit}. Test for the {exit} when a \
             cell leaves the queue, not when it enters, or test the start first.",
            "시작 칸이 곧 {exit}일 때만 틀립니다. 큐에 넣을 때가 아니라 꺼낼 때 도착했는지 \
             확인하거나, 시작 칸을 먼저 검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            may_start_on_exit,
            Bugs::List(&[Bug::Misses(Decided::StartIsGoal)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "one-wall",
            input: "1 1/0",
            right: "1",
            wrong: "-1",
        }],
    },
    Definition {
        id: "walled-start",
        text: Template::new(
            "The program is wrong only when the start is {a_wall}. Test that cell before it \
             goes into the queue.",
            "시작 칸이 {wall}일 때만 틀립니다. 큐에 넣기 전에 그 칸부터 검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_walk() && context.problem.has_walled_ends,
            Bugs::List(&[Bug::Misses(Decided::StartIsWall)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "clear-path",
            input: "[[1,0],[0,0]]",
            right: "-1",
            wrong: "2",
        }],
    },
    Definition {
        id: "walled-goal",
        text: Template::new(
            "The program is wrong only when the last cell is {a_wall}. Test for {a_wall} before \
             you test for having arrived.",
            "도착 칸이 {wall}일 때만 틀립니다. 도착했는지 확인하기 전에 {wall}인지부터 \
             검사하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_walk() && context.problem.has_walled_ends,
            Bugs::List(&[Bug::Misses(Decided::NoExit)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "clear-path",
            input: "[[0,0],[0,1]]",
            right: "-1",
            wrong: "2",
        }],
    },
    Definition {
        id: "entrance-is-exit",
        text: Template::new(
            "The program takes a start on the border for {an_exit}, which it never is. Test for \
             the border only in cells that a move has led to.",
            "가장자리에 있는 시작 칸을 {exit:으로/로} 칩니다. 한 번 이상 움직여 도착한 칸에서만 \
             가장자리인지 확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_walk() && context.problem.exit == Place::Border,
            Bugs::List(&[Bug::EntranceIsExit]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "nearest-exit",
            input: r#"[[".","."]]/[0,0]"#,
            right: "1",
            wrong: "0",
        }],
    },
    Definition {
        id: "one-exit-only",
        text: Template::new(
            "Only one {exit} counts, but there can be several. Stop at any cell that holds its \
             symbol, instead of remembering one place.",
            "{exit:은/는} 여러 개일 수 있는데 하나만 {exit:으로/로} 칩니다. 좌표 하나를 \
             기억하지 말고, 그 기호가 있는 칸이면 어디든 탈출로 처리하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.is_walk() && context.problem.count_of(Cell::Exit).most > 1,
            Bugs::List(&[Bug::OneExit { last: false }, Bug::OneExit { last: true }]),
        )],
        #[cfg(test)]
        examples: &[
            // The program knows only the exit on the left.
            Example {
                problem: "keys",
                input: "1 4/1.01",
                right: "1",
                wrong: "2",
            },
        ],
    },
    Definition {
        id: "wins-rolling-over",
        text: Template::new(
            "The program wins on sliding over the {exit}, but it must stop there. Test for it \
             only where the slide ends.",
            "{exit}에 멈춰야 성공인데, 지나가기만 해도 성공으로 칩니다. 다 미끄러진 뒤에만 \
             확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::TILT),
            Bugs::List(&[Bug::WinsRollingOver]),
        )],
        #[cfg(test)]
        examples: &[
            // The robot can stop only in the corners.
            Example {
                problem: "ricochet",
                input: "RG./.../...",
                right: "-1",
                wrong: "1",
            },
        ],
    },
    Definition {
        id: "start-on-border",
        text: Template::new(
            "The program misses that a start on the border is already at the way out. Test for \
             the border when a cell leaves the queue, not when it enters.",
            "처음부터 가장자리에 있으면 바로 탈출할 수 있다는 것을 놓칩니다. 큐에 넣을 때가 \
             아니라 꺼낼 때 가장자리인지 확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_to(Goal::Edge),
            Bugs::List(&[Bug::BorderStartMissed]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "fire",
            input: "1 1/J",
            right: "1",
            wrong: "IMPOSSIBLE",
        }],
    },
    Definition {
        id: "last-step-uncounted",
        text: Template::new(
            "The program counts the steps to the border, but not the one off the board. Add one \
             to the answer.",
            "가장자리까지만 세고 밖으로 나가는 마지막 한 걸음을 빠뜨립니다. 답에 1을 더하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_to(Goal::Edge),
            Bugs::List(&[Bug::LastStepUncounted]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "fire",
            input: "3 3/###/#J./###",
            right: "2",
            wrong: "1",
        }],
    },
    Definition {
        id: "side-not-an-exit",
        text: Template::new(
            "The program never leaves the board from the {line}. Check the test for the border \
             on each of the four sides.",
            "{line}에서는 판 밖으로 나가지 못합니다. 가장자리 검사가 네 변 모두에 맞는지 \
             확인하세요.",
            &["line"],
        ),
        forms: &[Form::without_tests(
            |context| context.walks_to(Goal::Edge),
            Bugs::EachSide(&Move::STRAIGHT, Bug::ClosedSide),
        )],
        #[cfg(test)]
        examples: &[
            // The only way out is from the last column.
            Example {
                problem: "fire",
                input: "3 3/###/#J./###",
                right: "2",
                wrong: "IMPOSSIBLE",
            },
        ],
    },
];

/// Whether an input of the problem can put the start and the exit on the same cell.
fn may_start_on_exit(context: &Context) -> bool {
    let problem = context.problem;
    // A cell holds one symbol, so the start and the exit can share it only if neither is written.
    let are_unwritten = problem.implies(Cell::Hero) && problem.implies(Cell::Exit);
    let is_one_in_header = problem.start == Place::Given || problem.exit == Place::Given;
    let allows_single_cell = problem.nearest_size(1, 1) == (1, 1);

    context.is_walk()
        && are_unwritten
        && (is_one_in_header || allows_single_cell)
        && problem.exit != Place::Border
        && !problem.promises.distinct_ends
}
