//! Mistakes in a race between the hero and spreading water or fire.
//!
//! In the examples of `flood`, `S` is the start, `D` the exit (a den), `*` water and `X` a wall.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_core::level::Goal;
use talchul_core::problem::Measure;
use talchul_report::Template;

use crate::model::bug::Bug;
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "hero-before-water",
        text: Template::new(
            "The program steps onto a cell that the {water} reaches in the same turn. Spread the \
             {water} before each move, or enter a cell only if you get there first.",
            "같은 시각에 {water:이/가} 번질 칸으로 이동합니다. {water:을/를} 먼저 번지게 \
             하거나, {water}보다 먼저 도착할 때만(<) 이동하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(Context::races_water, Bugs::List(&[Bug::HeroBeforeWater])),
            Form::without_tests(
                Context::races_water,
                Bugs::List(&[Bug::QueuedInReadingOrder]),
            )
            .with_text(&Template::new(
                "The {hero} moves before any {water} that comes later in the input, as when \
                 both are queued while it is read. Queue all the {water} first, and then the \
                 {hero}.",
                "입력을 읽는 순서대로 큐에 넣을 때처럼, 뒤에 나오는 {water}보다 {hero:이/가} \
                 먼저 움직입니다. {water:을/를} 모두 넣은 다음에 {hero:을/를} 넣으세요.",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // The hero and the water reach the middle of the first row in the same turn.
            Example {
                problem: "flood",
                input: "2 3/S.D/X*X",
                right: "KAKTUS",
                wrong: "2",
            },
        ],
    },
    Definition {
        id: "water-a-turn-early",
        text: Template::new(
            "The {water} is one turn ahead of where it should be. Start its clock and the \
             walker's at the same value, and spread it once a turn.",
            "{water:이/가} 실제보다 한 턴 빨리 번집니다. 두 탐색의 시간을 같은 값에서 시작하고, \
             한 턴에 한 번만 번지게 하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::races_water,
            Bugs::List(&[Bug::WaterAhead]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "flood",
            input: "1 4/*S.D",
            right: "2",
            wrong: "KAKTUS",
        }],
    },
    Definition {
        id: "water-spreads-per-entry",
        text: Template::new(
            "The {water} spreads once for every entry taken from the queue, not once a turn. \
             Handle all the entries of one turn between two spreads.",
            "{water:이/가} 한 턴에 한 번이 아니라 큐에서 하나 꺼낼 때마다 번집니다. 같은 시각의 \
             원소를 모두 처리한 다음에 번지게 하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.races_water() && !context.walks_counting(Measure::Slack),
            Bugs::List(&[Bug::WaterPerEntry]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The queue has an entry for the dead end in the second row, so the water spreads once
            // too often.
            Example {
                problem: "flood",
                input: "2 5/*S..D/X.XXX",
                right: "3",
                wrong: "KAKTUS",
            },
        ],
    },
    Definition {
        id: "water-never-spreads",
        text: Template::new(
            "The {water} stays where it started. Put every source in its queue before the \
             search begins.",
            "{water:이/가} 처음 자리에서 번지지 않습니다. 탐색을 시작하기 전에 모든 시작 칸을 \
             큐에 넣으세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::races_water,
            Bugs::List(&[Bug::WaterNeverSpreads]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "flood",
            input: "2 3/S.D/X*X",
            right: "KAKTUS",
            wrong: "2",
        }],
    },
    Definition {
        id: "water-enters-den",
        text: Template::new(
            "The {water} flows into the {exit}, which it never does. When spreading it, treat \
             that cell like {a_wall}.",
            "{water:이/가} {exit:으로/로} 흘러듭니다. 번지게 할 때는 그 칸도 {wall}처럼 막힌 \
             칸으로 취급하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                |context| context.races_water() && context.walks_to(Goal::Exit),
                Bugs::List(&[Bug::WaterEntersExit { blocks_hero: true }]),
            ),
            Form::without_tests(
                |context| context.races_water() && context.walks_to(Goal::Exit),
                Bugs::List(&[Bug::WaterEntersExit { blocks_hero: false }]),
            ),
        ],
        #[cfg(test)]
        examples: &[Example {
            problem: "flood",
            input: "1 3/SD*",
            right: "1",
            wrong: "KAKTUS",
        }],
    },
    Definition {
        id: "dry-cell-read-as-flooded",
        text: Template::new(
            "A cell that the {water} never reaches keeps the time -1 or 0, so it looks as if it \
             was reached first. Start the times at infinity, or test for that value apart.",
            "{water:이/가} 끝내 닿지 않는 칸의 시간이 -1이나 0으로 남아, 이미 번진 칸처럼 \
             취급됩니다. 시간을 아주 큰 값으로 초기화하거나 그 경우를 따로 검사하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::races_water,
                Bugs::List(&[Bug::DryReadAsFlooded { except_exit: true }]),
            ),
            Form::without_tests(
                Context::races_water,
                Bugs::List(&[Bug::DryReadAsFlooded { except_exit: false }]),
            ),
        ],
        #[cfg(test)]
        examples: &[Example {
            problem: "flood",
            input: "1 3/S.D",
            right: "2",
            wrong: "KAKTUS",
        }],
    },
    Definition {
        id: "border-ignores-water",
        text: Template::new(
            "The program escapes through a cell of the border that the {water} has reached \
             first. Test for the {water} before the border.",
            "{water:이/가} 먼저 닿은 가장자리 칸으로도 탈출합니다. 가장자리인지 보기 전에 \
             {water}부터 검사하세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            |context| context.races_water() && context.walks_to(Goal::Edge),
            Bugs::List(&[Bug::BorderIgnoresWater]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "fire",
            input: "3 3/##F/#J./###",
            right: "IMPOSSIBLE",
            wrong: "2",
        }],
    },
    Definition {
        id: "tie-at-exit-loses",
        text: Template::new(
            "The program loses when the {water} reaches the {exit} in the same turn as the \
             {hero}, but that wins. Allow a tie in that one cell.",
            "{water:과/와} 같은 턴에 {exit}에 도착하면 실패로 치지만, 이 경우는 성공입니다. 그 \
             칸에서만은 같은 시각을 허용하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            |context| context.races_water() && context.walks_to(Goal::Stop),
            Bugs::List(&[Bug::TieAtExitLoses]),
        )],
        #[cfg(test)]
        examples: &[
            // The fire starts at the 1. It comes to the exit from the left, and the hero from
            // above, both in turn 6.
            Example {
                problem: "head-start",
                input: "[[0,0,0,0,0],[0,0,0,2,0],[1,2,0,0,0]]",
                right: "0",
                wrong: "-1",
            },
        ],
    },
];
