//! The problems, one row each.

use super::{Answer, Guarantees, Layout, Limits, Model, Name, Problem};
use crate::level::Cell::{Block, Decoy, Exit, Hero, Wall, Water};
use crate::level::{Goal, Legend, Letter, Motion, Settings};

const WALK: Settings = Settings::new(Motion::Walk, Goal::Exit);
const WALK_OFF: Settings = Settings::new(Motion::Walk, Goal::Edge);
const TILT: Settings = Settings::new(Motion::Tilt, Goal::Exit);

const MARBLES: Problem = Problem {
    name: "marbles",
    aliases: &["13460"],
    summary: "fewest tilts to drop one marble, up to 10",
    example: "5 6\n######\n#R..B#\n#.#..#\n#..O.#\n######\n",
    layout: Layout::Header,
    legend: Legend::new(&[(b'R', Hero), (b'B', Decoy), (b'O', Exit), (b'#', Wall)], 0),
    settings: TILT.with_limit(10),
    answer: Answer::Moves { none: "-1" },
    sides: Some((3, 10)),
    guarantees: Guarantees { border: true, one_exit: true, decoys: 1, corners: false },
    limits: Some(Limits { seconds: 2, megabytes: 512 }),
    model: Some(Model::Marbles),
    hazard: None,
    several_heroes: None,
};

const MOVING_MAZE: Problem = Problem {
    name: "moving-maze",
    aliases: &["16954"],
    summary: "whether falling walls can be dodged",
    example: "........\n........\n........\n........\n..#.....\n........\n##......\n........\n",
    layout: Layout::Rows,
    legend: Legend::new(&[(b'#', Block)], 0),
    settings: Settings::new(Motion::King, Goal::Exit),
    answer: Answer::Verdict { win: "1", lose: "0" },
    sides: Some((8, 8)),
    guarantees: Guarantees { corners: true, one_exit: true, ..Guarantees::NONE },
    limits: Some(Limits { seconds: 2, megabytes: 512 }),
    model: Some(Model::FallingWalls),
    hazard: None,
    several_heroes: None,
};

const FIRE: Problem = Problem {
    name: "fire",
    aliases: &["4179", "fire3"],
    summary: "fewest steps out of a burning maze",
    example: "4 5\n#####\n#F.J#\n###.#\n###.#\n",
    layout: Layout::Header,
    legend: Legend::new(&[(b'J', Hero), (b'F', Water), (b'#', Wall)], 0),
    settings: WALK_OFF,
    answer: Answer::Moves { none: "IMPOSSIBLE" },
    sides: Some((1, 1000)),
    guarantees: Guarantees::NONE,
    limits: Some(Limits { seconds: 1, megabytes: 256 }),
    model: Some(Model::Water),
    hazard: Some(Name { en: "fire", ko: "불" }),
    several_heroes: None,
};

pub(super) static PROBLEMS: [Problem; 13] = [
    MARBLES,
    Problem {
        name: "marbles-possible",
        aliases: &["13459"],
        summary: "whether 10 tilts are enough",
        answer: Answer::Verdict { win: "1", lose: "0" },
        ..MARBLES
    },
    Problem {
        name: "marbles-route",
        aliases: &["15644"],
        summary: "fewest tilts up to 10, with the route",
        answer: Answer::ShortestRoute,
        ..MARBLES
    },
    Problem {
        name: "marbles-uncapped",
        aliases: &["15653"],
        summary: "fewest tilts, with no limit",
        settings: TILT,
        ..MARBLES
    },
    MOVING_MAZE,
    Problem {
        name: "statues",
        aliases: &["128A"],
        summary: "whether falling statues can be dodged",
        example: ".......A\n........\n........\n........\n..S.....\n........\nSS......\nM.......\n",
        legend: Legend::new(&[(b'M', Hero), (b'A', Exit), (b'S', Block)], 0),
        answer: Answer::Verdict { win: "WIN", lose: "LOSE" },
        limits: Some(Limits { seconds: 2, megabytes: 256 }),
        ..MOVING_MAZE
    },
    Problem {
        name: "flood",
        aliases: &["3055", "slikar"],
        summary: "fewest steps to the den before the flood",
        example: "3 5\n*.X.D\n..X..\n..S..\n",
        layout: Layout::Header,
        legend: Legend::new(&[(b'S', Hero), (b'D', Exit), (b'*', Water), (b'X', Wall)], 0),
        settings: WALK,
        answer: Answer::Moves { none: "KAKTUS" },
        sides: Some((1, 50)),
        guarantees: Guarantees { one_exit: true, ..Guarantees::NONE },
        limits: Some(Limits { seconds: 1, megabytes: 128 }),
        model: Some(Model::Water),
        hazard: Some(Name { en: "water", ko: "물" }),
        several_heroes: None,
    },
    FIRE,
    Problem {
        name: "fire-cases",
        aliases: &["11624"],
        summary: "as fire, for several mazes",
        example: "2\n3 4\n####\nF.J.\n####\n3 4\n####\n#J.F\n####\n",
        layout: Layout::Cases { columns_first: false, most: None },
        ..FIRE
    },
    Problem {
        name: "building",
        aliases: &["5427", "fire2"],
        summary: "as fire-cases, columns first",
        example: "2\n4 3\n####\n*.@.\n####\n4 3\n####\n#@.*\n####\n",
        layout: Layout::Cases { columns_first: true, most: Some(100) },
        legend: Legend::new(&[(b'@', Hero), (b'*', Water), (b'#', Wall)], 0),
        ..FIRE
    },
    Problem {
        name: "monsters",
        aliases: &["cses-1194"],
        summary: "any route to the border, ahead of monsters",
        example: "4 5\n#####\n#M.A#\n###.#\n###.#\n",
        legend: Legend::new(&[(b'A', Hero), (b'M', Water), (b'#', Wall)], 0),
        answer: Answer::AnyRouteToBorder,
        hazard: Some(Name { en: "swarm of monsters", ko: "괴물" }),
        limits: Some(Limits { seconds: 1, megabytes: 512 }),
        ..FIRE
    },
    Problem {
        name: "keys",
        aliases: &["1194"],
        summary: "fewest steps to an exit, with keys and doors",
        example: "2 5\na.0A1\n##.##\n",
        layout: Layout::Header,
        legend: Legend::new(&[(b'0', Hero), (b'1', Exit), (b'#', Wall)], 6),
        settings: WALK,
        answer: Answer::Moves { none: "-1" },
        sides: Some((1, 50)),
        guarantees: Guarantees::NONE,
        limits: Some(Limits { seconds: 2, megabytes: 128 }),
        model: Some(Model::Keys),
        hazard: None,
        several_heroes: None,
    },
    Problem {
        name: "vault",
        aliases: &["864", "aoc-2019-18"],
        summary: "fewest steps to collect every key",
        example: "b.A@.a\n###.##\n",
        layout: Layout::Rows,
        legend: Legend::new(&[(b'@', Hero), (b'#', Wall)], Letter::COUNT),
        settings: Settings::new(Motion::Walk, Goal::Keys),
        answer: Answer::Moves { none: "-1" },
        sides: None,
        guarantees: Guarantees::NONE,
        limits: None,
        model: None,
        hazard: None,
        several_heroes: Some("Advent of Code's part 2 is another game, with four"),
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    /// The manual's tables were written from the statements, and not from the rows here.
    #[test]
    fn the_manual_says_of_each_problem_what_its_row_does() {
        let manual = include_str!("../../docs/problems.md");
        for problem in &PROBLEMS {
            let name = format!("`{problem}`");
            let rows = manual.lines().map(|line| line.split(" | ").collect::<Vec<_>>());
            let rows: Vec<_> = rows.filter(|row| row.len() > 3 && row[0].contains(&name)).collect();
            let [formats, promises] = &rows[..] else { panic!("{problem} needs a row in each") };
            let Settings { motion, goal, limit, .. } = problem.settings();
            assert_eq!(formats[1], format!("`{}`", problem.aliases().join("`, `")));
            assert!(formats[4].starts_with(motion.name()), "{problem}");
            assert_eq!(formats[4].contains(&format!("goal {goal}")), goal != Goal::Exit);
            assert_eq!(formats[4].split_once("limit ").and_then(|it| it.1.parse().ok()), limit);
            assert!(
                formats[5].contains(&format!("`{}`", problem.answer(None).trim())),
                "{problem}"
            );
            let sides =
                problem.sides.map_or("any".into(), |(low, high)| format!("{low} to {high}"));
            assert_eq!(promises[1], sides);
            let limits = problem.limits.map(|it| format!("{} s, {} MB", it.seconds, it.megabytes));
            assert!(promises[3].starts_with(limits.as_deref().unwrap_or("None")), "{problem}");
        }
    }

    #[test]
    fn the_parts_of_each_row_agree() {
        for problem in &PROBLEMS {
            let has = |cell| problem.legend.symbol(cell).is_some();
            let fits = problem.model.is_none_or(|model| match (model, problem.settings().motion) {
                (Model::Marbles, Motion::Tilt) => problem.guarantees.border && has(Decoy),
                (Model::FallingWalls, Motion::King) => problem.guarantees.corners && has(Block),
                (Model::Water, Motion::Walk) => has(Water),
                (Model::Keys, Motion::Walk) => problem.legend.letters == 6 && has(Exit),
                _ => false,
            });
            assert!(fits && has(Water) == problem.hazard.is_some(), "{problem}");
            assert!(problem.names().all(|name| Problem::named(name) == Some(problem)), "{problem}");
        }
    }

    #[test]
    fn each_row_has_a_summary_of_its_own_and_a_strict_example() {
        for problem in &PROBLEMS {
            assert_eq!(PROBLEMS.iter().filter(|other| other.summary == problem.summary).count(), 1);
            assert_eq!(problem.read_strict(problem.example).err(), None, "{problem}");
        }
    }
}
