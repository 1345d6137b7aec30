//! The problems, one row each.

use super::{Answer, Guarantees, Layout, Limits, Problem};
use crate::level::Cell::{Block, Decoy, Exit, Hero, Wall, Water};
use crate::level::{Goal, Letter, Motion, Settings, Spelling};

const WALK: Settings = Settings::new(Motion::Walk, Goal::Exit);
const WALK_OFF: Settings = Settings::new(Motion::Walk, Goal::Edge);
const TILT: Settings = Settings::new(Motion::Tilt, Goal::Exit);

const MARBLES: Problem = Problem {
    name: "marbles",
    aliases: &["13460"],
    layout: Layout::Header,
    spelling: Spelling::new(&[(b'R', Hero), (b'B', Decoy), (b'O', Exit), (b'#', Wall)], 0),
    settings: TILT.with_limit(10),
    answer: Answer::Moves { none: "-1" },
    sides: Some((3, 10)),
    guarantees: Guarantees { border: true, one_exit: true, decoys: 1, corners: false },
    limits: Some(Limits { seconds: 2, megabytes: 512 }),
};

const MOVING_MAZE: Problem = Problem {
    name: "moving-maze",
    aliases: &["16954"],
    layout: Layout::Rows,
    spelling: Spelling::new(&[(b'#', Block)], 0),
    settings: Settings::new(Motion::King, Goal::Exit),
    answer: Answer::Verdict { win: "1", lose: "0" },
    sides: Some((8, 8)),
    guarantees: Guarantees { corners: true, one_exit: true, ..Guarantees::NONE },
    limits: Some(Limits { seconds: 2, megabytes: 512 }),
};

const FIRE: Problem = Problem {
    name: "fire",
    aliases: &["4179", "fire3"],
    layout: Layout::Header,
    spelling: Spelling::new(&[(b'J', Hero), (b'F', Water), (b'#', Wall)], 0),
    settings: WALK_OFF,
    answer: Answer::Moves { none: "IMPOSSIBLE" },
    sides: Some((1, 1000)),
    guarantees: Guarantees::NONE,
    limits: Some(Limits { seconds: 1, megabytes: 256 }),
};

pub(super) static PROBLEMS: [Problem; 13] = [
    MARBLES,
    Problem {
        name: "marbles-possible",
        aliases: &["13459"],
        answer: Answer::Verdict { win: "1", lose: "0" },
        ..MARBLES
    },
    Problem {
        name: "marbles-route",
        aliases: &["15644"],
        answer: Answer::ShortestRoute,
        ..MARBLES
    },
    Problem { name: "marbles-uncapped", aliases: &["15653"], settings: TILT, ..MARBLES },
    MOVING_MAZE,
    Problem {
        name: "statues",
        aliases: &["128A"],
        spelling: Spelling::new(&[(b'M', Hero), (b'A', Exit), (b'S', Block)], 0),
        answer: Answer::Verdict { win: "WIN", lose: "LOSE" },
        limits: Some(Limits { seconds: 2, megabytes: 256 }),
        ..MOVING_MAZE
    },
    Problem {
        name: "flood",
        aliases: &["3055", "slikar"],
        layout: Layout::Header,
        spelling: Spelling::new(&[(b'S', Hero), (b'D', Exit), (b'*', Water), (b'X', Wall)], 0),
        settings: WALK,
        answer: Answer::Moves { none: "KAKTUS" },
        sides: Some((1, 50)),
        guarantees: Guarantees { one_exit: true, ..Guarantees::NONE },
        limits: Some(Limits { seconds: 1, megabytes: 128 }),
    },
    FIRE,
    Problem {
        name: "fire-cases",
        aliases: &["11624"],
        layout: Layout::Cases { columns_first: false, most: None },
        ..FIRE
    },
    Problem {
        name: "building",
        aliases: &["5427", "fire2"],
        layout: Layout::Cases { columns_first: true, most: Some(100) },
        spelling: Spelling::new(&[(b'@', Hero), (b'*', Water), (b'#', Wall)], 0),
        ..FIRE
    },
    Problem {
        name: "monsters",
        aliases: &["cses-1194"],
        spelling: Spelling::new(&[(b'A', Hero), (b'M', Water), (b'#', Wall)], 0),
        answer: Answer::AnyRouteToBorder,
        limits: Some(Limits { seconds: 1, megabytes: 512 }),
        ..FIRE
    },
    Problem {
        name: "keys",
        aliases: &["1194"],
        layout: Layout::Header,
        spelling: Spelling::new(&[(b'0', Hero), (b'1', Exit), (b'#', Wall)], 6),
        settings: WALK,
        answer: Answer::Moves { none: "-1" },
        sides: Some((1, 50)),
        guarantees: Guarantees::NONE,
        limits: Some(Limits { seconds: 2, megabytes: 128 }),
    },
    Problem {
        name: "vault",
        aliases: &["864", "aoc-2019-18"],
        layout: Layout::Rows,
        spelling: Spelling::new(&[(b'@', Hero), (b'#', Wall)], Letter::COUNT),
        settings: Settings::new(Motion::Walk, Goal::Keys),
        answer: Answer::Moves { none: "-1" },
        sides: None,
        guarantees: Guarantees::NONE,
        limits: None,
    },
];
