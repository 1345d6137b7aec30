//! Mistakes in breaking walls, which the rules call climbing.
//!
//! In the examples, `1` is a wall, and the route goes from the top left to the bottom right.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::Features;
use talchul_core::problem::{Field, Measure};
use talchul_core::rules::Move;
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "visited-ignores-climbs",
        text: Template::new(
            "A path that has broken {a_wall} reaches a cell first, and shuts out a later one \
             that still could. Index the visited set by the {walls} broken too.",
            "{wall:을/를} 부수고 먼저 도착한 경로 때문에, 아직 부술 수 있는 경로가 그 칸을 \
             지나지 못합니다. 방문 배열에 부순 개수 차원을 더하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(limits_climbs, Bugs::List(&[Bug::VisitedCapsClimbs(0)]))
                .order_dependent(),
        ],
        #[cfg(test)]
        examples: &[
            // A path that breaks the wall at the bottom left gets ahead, and cannot break the last
            // wall.
            Example {
                problem: "one-wall",
                input: "2 5/00101/10010",
                right: "6",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-flags-climbs",
        text: Template::new(
            "The visited set holds whether any {wall} is broken, not how many. Index it by the \
             count.",
            "{wall:을/를} 몇 개 부쉈는지가 아니라 부쉈는지만으로 방문 체크를 합니다. 부순 \
             개수를 방문 배열의 인덱스로 쓰세요.",
            &[],
        ),
        forms: &[
            // If only one climb is allowed, a flag is all that a program needs.
            Form::with_tests(
                |context| limits_climbs(context) && context.problem.settings().climbs != 1,
                Bugs::List(&[Bug::VisitedCapsClimbs(1)]),
            )
            .order_dependent(),
        ],
        #[cfg(test)]
        examples: &[
            // A path that has broken two walls marks a cell first, which blocks a path that has
            // broken only one.
            Example {
                problem: "k-walls",
                input: "2 5 2/00111/10110",
                right: "6",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-uses-old-count",
        text: Template::new(
            "After breaking {a_wall} or jumping, the program tests and marks the cell under the \
             count from before that move. Index the visited set by the new count.",
            "{wall:을/를} 부수거나 뛴 뒤에도 그 전의 횟수로 방문 체크를 합니다. 하나 늘어난 \
             횟수를 방문 배열의 인덱스로 쓰세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            |context| {
                context.walks_counting_length()
                    && context.has_any(Features::CLIMBS | Features::JUMPS)
            },
            Bugs::List(&[Bug::VisitedUsesOldCount]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // A jump marks the middle of the second row as if no jump were used, which blocks the
            // path that walks there.
            Example {
                problem: "monkey",
                input: "1/5 2/0 0 1 1 0/0 0 0 1 0",
                right: "5",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "wall-erased",
        text: Template::new(
            "{A_wall} that one path breaks is erased from the map, so every other path gets \
             through for free. Leave the map alone, and keep the count in each path's own \
             state.",
            "한 경로가 부순 {wall:을/를} 지도에서 지워 버려서, 다른 경로도 공짜로 지나갑니다. \
             지도는 그대로 두고 부순 개수는 경로마다 따로 상태에 담으세요.",
            &[],
        ),
        forms: &[Form::with_tests(limits_climbs, Bugs::List(&[Bug::WallErased])).order_dependent()],
        #[cfg(test)]
        examples: &[
            // Every route has two walls, but another path has erased one of them.
            Example {
                problem: "one-wall",
                input: "2 4/0011/0110",
                right: "-1",
                wrong: "5",
            },
        ],
    },
    Definition {
        id: "one-climb-too-many",
        text: Template::new(
            "The program breaks one {wall} more than it may. Break one only while fewer than \
             the allowed number are broken (<, not <=).",
            "{wall:을/를} 허용된 것보다 하나 더 부숩니다. 부순 개수가 허용된 수보다 작을 \
             때만(<=가 아니라 <) 부수세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            limits_climbs,
            Bugs::List(&[Bug::OneTooMany(Field::Climbs)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "one-wall",
            input: "1 4/0110",
            right: "-1",
            wrong: "4",
        }],
    },
    Definition {
        id: "one-climb-too-few",
        text: Template::new(
            "The program breaks one {wall} fewer than it may. Check the comparison, and that \
             the count runs from 0 to the allowed number inclusive.",
            "{wall:을/를} 허용된 것보다 하나 덜 부숩니다. 부등호와, 부순 개수가 0부터 허용된 \
             수까지 모두 가능한지 확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            limits_climbs,
            Bugs::List(&[Bug::OneTooFew(Field::Climbs)]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "one-wall",
            input: "1 3/010",
            right: "3",
            wrong: "-1",
        }],
    },
    Definition {
        id: "free-direction",
        text: Template::new(
            "{A_wall} costs nothing when it is entered going {direction}. Check that every \
             direction pays for the cell that it leads to.",
            "{direction}으로 들어가는 {wall:은/는} 세지 않습니다. 어느 방향이든 도착하는 칸의 \
             비용을 더하는지 확인하세요.",
            &["direction"],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_with(Features::CLIMBS),
            Bugs::EachListedMove(&Move::STRAIGHT, Bug::FreeDirection),
        )],
        #[cfg(test)]
        examples: &[
            // Walls are free when they are entered going right.
            Example {
                problem: "one-wall",
                input: "1 4/0110",
                right: "-1",
                wrong: "4",
            },
        ],
    },
    Definition {
        id: "first-visit-final",
        text: Template::new(
            "The first path to reach a cell keeps it, though a longer one may break fewer \
             {walls}. Use a deque with free steps at its front, or Dijkstra's algorithm.",
            "더 돌아가는 길이 {wall:을/를} 덜 부술 수 있는데, 먼저 도착한 경로의 값으로 \
             확정합니다. 비용이 0인 이동을 덱의 앞에 넣는 0-1 BFS나 다익스트라를 쓰세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.walks_counting(Measure::Climbs),
            Bugs::List(&[Bug::FirstVisitFinal]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // A path through a wall is as short as the free one, and may arrive first.
            Example {
                problem: "fewest-walls",
                input: "3 2/001/100",
                right: "0",
                wrong: "1",
            },
        ],
    },
];

/// Whether the problem allows a number of climbs, and does not ask for the fewest climbs.
fn limits_climbs(context: &Context) -> bool {
    context.walks_with(Features::CLIMBS) && !context.walks_counting(Measure::Climbs)
}
