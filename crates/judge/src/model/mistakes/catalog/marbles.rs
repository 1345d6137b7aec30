//! Mistakes in the puzzle of two marbles: in a tilt, at the hole, and in the visited set.
//!
//! In the examples, `R` and `B` are the red and the blue marble, and `O` is the hole.
//!
//! Each [`Form`] of a mistake has a condition, which selects problems, and the bugs that simulate
//! the mistake in those problems. In the input of an example, `/` is a line break.

use talchul_report::Template;

use crate::model::bug::{Bug, Coordinate, Tilts};
use crate::model::mistakes::Context;
#[cfg(test)]
use crate::model::mistakes::definition::Example;
use crate::model::mistakes::definition::{Bugs, Definition, Form};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        id: "one-cell-a-tilt",
        text: Template::new(
            "A tilt moves the marbles only one cell. Keep each rolling until {a_wall}, the \
             other marble or the hole stops it.",
            "한 번 기울일 때 구슬이 한 칸만 움직입니다. 벽이나 다른 구슬, 구멍을 만날 때까지 \
             계속 굴리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[Bug::OneCellPerTilt]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: "3 6/######/#R.OB#/######",
            right: "1",
            wrong: "2",
        }],
    },
    Definition {
        id: "marbles-pass-through",
        text: Template::new(
            "The marbles do not block each other, and can end in one cell. When they do, move \
             the one that rolled further a step back.",
            "두 구슬이 서로를 막지 않아 같은 칸에 겹칩니다. 겹쳤다면 더 멀리 굴러온 구슬을 한 \
             칸 뒤로 물리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[Bug::PassThrough]),
        )],
        #[cfg(test)]
        examples: &[
            // Red stops above the hole only if blue is in its way.
            Example {
                problem: "marbles",
                input: "4 5/#####/#B.R#/##O##/#####",
                right: "2",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "wrong-marble-backs-off",
        text: Template::new(
            "When both marbles stop in one cell, the wrong one steps back. The marble that \
             rolled further came second, so that is the one to move.",
            "두 구슬이 같은 칸에 멈췄을 때 엉뚱한 구슬을 뒤로 물립니다. 더 멀리 굴러온 구슬이 \
             나중에 도착한 것이므로 그 구슬을 한 칸 물리세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::WrongMarbleBacksOff(Tilts::ALL)]),
            ),
            Form::without_tests(
                Context::is_marbles,
                Bugs::EachOneOrTwoTilts(Bug::WrongMarbleBacksOff),
            )
            .with_text(&Template::new(
                "When a tilt {directions} leaves both marbles in one cell, the wrong one is \
                 moved back. It is always the one that rolled further.",
                "{directions}으로 기울여 두 구슬이 한 칸에 겹치면 엉뚱한 구슬을 뒤로 물립니다. \
                 어느 방향이든 더 많이 구른 쪽이 물러나야 합니다.",
                &["directions"],
            )),
            Form::without_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::AlwaysBacksOff { red: false }]),
            )
            .with_text(&Template::new(
                "When both marbles end in one cell, it is always blue that is moved back. It \
                 must be the one that rolled further.",
                "두 구슬이 한 칸에 겹치면 항상 파란 구슬을 뒤로 물립니다. 더 많이 구른 쪽이 \
                 물러나야 합니다.",
                &[],
            )),
            Form::without_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::AlwaysBacksOff { red: true }]),
            )
            .with_text(&Template::new(
                "When both marbles end in one cell, it is always red that is moved back. It \
                 must be the one that rolled further.",
                "두 구슬이 한 칸에 겹치면 항상 빨간 구슬을 뒤로 물립니다. 더 많이 구른 쪽이 \
                 물러나야 합니다.",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // A tilt down moves blue back, which swaps the marbles. Then a tilt left drops red.
            Example {
                problem: "marbles",
                input: "4 4/####/#.R#/#OB#/####",
                right: "-1",
                wrong: "2",
            },
            // A tilt right moves red back, which swaps the marbles. Then down and left drop red.
            Example {
                problem: "marbles",
                input: "4 5/#####/#OBR#/###.#/#####",
                right: "-1",
                wrong: "3",
            },
        ],
    },
    Definition {
        id: "fixed-marble-order",
        text: Template::new(
            "The same marble always rolls first, and is stopped by the other before that has \
             moved. Roll the one in front first.",
            "항상 같은 구슬을 먼저 굴려서, 아직 움직이지 않은 다른 구슬에 막힙니다. 기울이는 \
             방향으로 앞에 있는 구슬부터 굴리세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[
                Bug::FixedOrder { red_first: false },
                Bug::FixedOrder { red_first: true },
            ]),
        )],
        #[cfg(test)]
        examples: &[
            // Red rolls first, so it takes two tilts to the left to get above the hole.
            Example {
                problem: "marbles",
                input: "4 6/######/#.B.R#/##O###/######",
                right: "2",
                wrong: "3",
            },
        ],
    },
    Definition {
        id: "rear-marble-first",
        text: Template::new(
            "In a tilt {directions}, the marble behind rolls first, and is stopped by the other \
             before that has moved. Roll the one in front first.",
            "{directions}으로 기울일 때 뒤쪽 구슬을 먼저 굴려서, 아직 움직이지 않은 앞 구슬에 \
             막힙니다. 앞에 있는 구슬부터 굴리세요.",
            &["directions"],
        ),
        forms: &[
            Form::without_tests(
                Context::is_marbles,
                Bugs::EachOneOrTwoTilts(Bug::RearRollsFirst),
            ),
            Form::without_tests(Context::is_marbles, Bugs::AllTilts(Bug::RearRollsFirst)),
        ],
        #[cfg(test)]
        examples: &[
            // Red rolls first, so it takes two tilts to the left to get above the hole.
            Example {
                problem: "marbles",
                input: "4 6/######/#.B.R#/##O###/######",
                right: "2",
                wrong: "3",
            },
        ],
    },
    Definition {
        id: "skips-still-marble",
        text: Template::new(
            "The program skips a tilt in which either marble stays where it is. Moving just one \
             marble can be needed, so skip it only if neither moves.",
            "어느 한 구슬이라도 움직이지 않으면 그 방향을 건너뜁니다. 한 구슬만 움직여야 할 \
             때도 있으니, 둘 다 그대로일 때만 건너뛰세요.",
            &[],
        ),
        forms: &[
            Form::without_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::SkipsStillMarble { red_only: false }]),
            ),
            Form::without_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::SkipsStillMarble { red_only: true }]),
            )
            .with_text(&Template::new(
                "The program skips a tilt in which red stays where it is. Moving just one \
                 marble can be needed, so skip it only if neither moves.",
                "빨간 구슬이 움직이지 않으면 그 방향을 건너뜁니다. 한 구슬만 움직여야 할 때도 \
                 있으니, 둘 다 그대로일 때만 건너뛰세요.",
                &[],
            )),
        ],
        #[cfg(test)]
        examples: &[
            // The route is down and then right, and the tilt down moves only blue.
            Example {
                problem: "marbles",
                input: "4 5/#####/#RBO#/##.##/#####",
                right: "2",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "rolls-over-hole",
        text: Template::new(
            "A marble drops only if it comes to rest on the hole. Check for the hole at every \
             cell on the way.",
            "구슬이 구멍 위에 멈췄을 때만 빠진 것으로 칩니다. 굴러가는 도중에도 칸마다 구멍인지 \
             확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[Bug::RollsOverHole]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: "3 6/######/#RO.B#/######",
            right: "1",
            wrong: "-1",
        }],
    },
    Definition {
        id: "fallen-red-blocks-blue",
        text: Template::new(
            "After red drops into the hole it still blocks blue, so blue is not seen to follow \
             it in. Take a fallen marble off the board, and check for the hole before you \
             separate marbles that meet.",
            "구멍에 빠진 빨간 구슬이 여전히 파란 구슬을 막아서, 파란 구슬이 뒤따라 빠지는 것을 \
             놓칩니다. 빠진 구슬은 판에서 치우고, 겹친 구슬을 떼어 놓기 전에 구멍부터 \
             확인하세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[Bug::FallenRedBlocks]),
        )],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: "3 5/#####/#BRO#/#####",
            right: "-1",
            wrong: "1",
        }],
    },
    Definition {
        id: "both-fall-wins",
        text: Template::new(
            "The program counts it as a win when both marbles drop in the same tilt. Check blue \
             first: if it drops, the tilt fails whatever red did.",
            "두 구슬이 한 번에 같이 빠져도 성공으로 칩니다. 파란 구슬을 먼저 확인해서, 빠졌다면 \
             빨간 구슬과 상관없이 실패로 처리하세요.",
            &[],
        ),
        forms: &[
            Form::with_tests(
                Context::is_marbles,
                Bugs::List(&[Bug::BothFallWins(Tilts::ALL)]),
            ),
            Form::without_tests(
                Context::is_marbles,
                Bugs::EachOneOrTwoTilts(Bug::BothFallWins),
            )
            .with_text(&Template::new(
                "In a tilt {directions}, the program counts it as a win when both marbles \
                     drop. Check blue first, in every direction.",
                "{directions}으로 기울일 때는 두 구슬이 같이 빠져도 성공으로 칩니다. \
                     어느 방향이든 파란 구슬을 먼저 확인하세요.",
                &["directions"],
            )),
        ],
        #[cfg(test)]
        examples: &[Example {
            problem: "marbles",
            input: "3 5/#####/#BRO#/#####",
            right: "-1",
            wrong: "1",
        }],
    },
    Definition {
        id: "plays-on-after-blue-falls",
        text: Template::new(
            "The program plays on after blue has dropped into the hole. That position is lost, \
             so do not put it in the queue.",
            "파란 구슬이 구멍에 빠진 뒤에도 탐색을 이어 갑니다. 이미 실패한 상태이므로 큐에 \
             넣지 마세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[
                Bug::BlueFallIgnored {
                    rolls_out: false,
                    both_win: false,
                },
                Bug::BlueFallIgnored {
                    rolls_out: false,
                    both_win: true,
                },
                Bug::BlueFallIgnored {
                    rolls_out: true,
                    both_win: false,
                },
                Bug::BlueFallIgnored {
                    rolls_out: true,
                    both_win: true,
                },
            ]),
        )],
        #[cfg(test)]
        examples: &[
            // A tilt up drops blue, and a tilt left then drops red.
            Example {
                problem: "marbles",
                input: "4 4/####/#O.#/#BR#/####",
                right: "-1",
                wrong: "2",
            },
        ],
    },
    Definition {
        id: "gives-up-when-blue-falls",
        text: Template::new(
            "When blue drops, the program stops trying the other tilts too. Only that one tilt \
             fails: use continue, not break or return.",
            "파란 구슬이 빠지면 다른 방향까지 포기해 버립니다. 그 방향만 실패한 것이므로 \
             break나 return 대신 continue를 쓰세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[
                Bug::BlueFallStopsSearch { ends_search: false },
                Bug::BlueFallStopsSearch { ends_search: true },
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The program tries left before right.
            Example {
                problem: "marbles",
                input: "3 5/#####/#ROB#/#####",
                right: "1",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-per-marble",
        text: Template::new(
            "The program remembers where a marble has been, not where the pair has been. Keep \
             one visited set over all four coordinates.",
            "두 구슬의 위치 쌍이 아니라 구슬 하나의 위치로 방문 체크를 합니다. 네 좌표를 모두 \
             담은 방문 배열 하나를 쓰세요.",
            &[],
        ),
        forms: &[Form::with_tests(
            Context::is_marbles,
            Bugs::List(&[
                Bug::VisitedRedOnly,
                Bug::VisitedPerMarble { needs_both: false },
                Bug::VisitedPerMarble { needs_both: true },
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // After the tilt down, red is on a cell where it has been.
            Example {
                problem: "marbles",
                input: "4 5/#####/#RBO#/##.##/#####",
                right: "2",
                wrong: "-1",
            },
            Example {
                problem: "marbles",
                input: "6 7/#######/#.....#/#.#...#/##.#.R#/#.OB..#/#######",
                right: "8",
                wrong: "-1",
            },
        ],
    },
    Definition {
        id: "visited-drops-coordinate",
        text: Template::new(
            "The visited set takes positions that differ in one coordinate for the same. Check \
             that each of the four indices is used once.",
            "좌표 하나만 다른 두 상태를 같은 것으로 보고 방문 체크를 합니다. 네 좌표가 한 번씩 \
             모두 쓰였는지 확인하세요.",
            &[],
        ),
        forms: &[Form::without_tests(
            Context::is_marbles,
            Bugs::List(&[
                Bug::VisitedDropsCoordinate(Coordinate::RedRow),
                Bug::VisitedDropsCoordinate(Coordinate::RedColumn),
                Bug::VisitedDropsCoordinate(Coordinate::BlueRow),
                Bug::VisitedDropsCoordinate(Coordinate::BlueColumn),
            ]),
        )
        .order_dependent()],
        #[cfg(test)]
        examples: &[
            // The tilt down changes only blue's row.
            Example {
                problem: "marbles",
                input: "4 5/#####/#RBO#/##.##/#####",
                right: "2",
                wrong: "-1",
            },
        ],
    },
];
