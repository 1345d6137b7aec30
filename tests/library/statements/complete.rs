//! Every rule that can change an answer is in every text, and no text speaks of what is not there.
//!
//! Puzzles are random mixes of the mechanics. A second model of the game must give talchul's answer
//! on each board, which shows that it has the judge's rules. Then one rule at a time is changed in
//! it. If that changes the answer, the texts must have the words that state the rule.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use talchul::{Level, Motion, Problem, Solver};
use talchul_report::{Briefing, Lang, Wording, prompt};

use super::changes::{CHANGES, says};
use super::model::Model;
use super::puzzle::{Puzzle, Question};
use super::{file, section};

const PUZZLES: usize = 2500;
const BOARDS: usize = 8;
const LANGUAGES: [Lang; 2] = [Lang::En, Lang::Ko];

fn sentences(text: &str) -> Vec<String> {
    text.split_inclusive(". ")
        .map(|sentence| sentence.trim().to_string())
        .collect()
}

fn stated(problem: &Problem, lang: Lang) -> Vec<String> {
    let [rules, goal] = if lang == Lang::En {
        ["Rules", "Goal"]
    } else {
        ["규칙", "목표"]
    };
    sentences(&format!(
        "{} {}",
        section(problem, lang, rules),
        section(problem, lang, goal)
    ))
}

fn briefed(level: &Level, words: Wording<'_>) -> Vec<String> {
    let briefing = Briefing::of(level, words);
    sentences(&format!("{} {}", briefing.rules.join(" "), briefing.goal))
}

/// For each change, whether the text rules it out in both languages.
fn ruled_out(text: impl Fn(Lang) -> Vec<String>) -> Vec<bool> {
    let [english, korean] = LANGUAGES.map(text);
    CHANGES
        .iter()
        .map(|(_, en, ko)| says(&english, en) && says(&korean, ko))
        .collect()
}

fn read(problem: &Problem, rows: &[String]) -> Option<Level> {
    let input = format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"));
    problem.read_strict(&input).ok()?.pop()
}

struct Audit {
    /// For each change, whether it has changed an answer yet.
    has_mattered: Vec<bool>,
    /// For each change, the first board on which it matters though a text is silent on it.
    gaps: Vec<Option<String>>,
}

impl Audit {
    /// Checks a `level` that is of no problem.
    fn check_level(&mut self, puzzle: &Puzzle, rows: &[String], level: &Level) {
        let briefing = ruled_out(|lang| {
            briefed(
                level,
                Wording {
                    lang,
                    problem: None,
                },
            )
        });
        let route = talchul::solve(level).into_result().unwrap();
        let answer = route.map_or("-1".into(), |route| route.len().to_string());
        self.check(
            puzzle,
            rows,
            &answer,
            &[("the level's briefing", &briefing)],
        );
    }

    /// Checks one board, which has this `answer`, against its `texts`.
    fn check(&mut self, puzzle: &Puzzle, rows: &[String], answer: &str, texts: &[(&str, &[bool])]) {
        let model = Model::new(puzzle, rows);
        assert_eq!(model.answer(), answer, "{rows:?} {puzzle:?}");
        for (index, &(change, english, korean)) in CHANGES.iter().enumerate() {
            let silent = texts.iter().find(|(_, ruled_out)| !ruled_out[index]);
            let is_settled = silent.is_none() && self.has_mattered[index];
            if is_settled || self.gaps[index].is_some() || model.with(change).answer() == answer {
                continue;
            }
            self.has_mattered[index] = true;
            self.gaps[index] = silent.map(|(text, _)| {
 format!("{change:?} matters, but {text} lacks {english:?} or {korean:?}: {rows:?} {puzzle:?}")
 });
        }
    }
}

#[test]
fn a_rule_that_can_change_an_answer_is_stated() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut solver = Solver::new();
    let mut audit = Audit {
        has_mattered: vec![false; CHANGES.len()],
        gaps: vec![None; CHANGES.len()],
    };
    for _ in 0..PUZZLES {
        let puzzle = Puzzle::random(&mut random);
        let Some(problem) = puzzle.problem() else {
            continue;
        };
        let statement = ruled_out(|lang| stated(&problem, lang));
        for _ in 0..BOARDS {
            let rows = puzzle.board(1, &mut random);
            let Some(level) = read(&problem, &rows) else {
                continue;
            };
            let briefing = ruled_out(|lang| {
                briefed(
                    &level,
                    Wording {
                        lang,
                        problem: Some(&problem),
                    },
                )
            });
            let answer = problem.output(&[level], &mut solver).unwrap();
            let texts = [
                ("the statement", &statement[..]),
                ("the board's briefing", &briefing),
            ];
            audit.check(&puzzle, &rows, answer.trim(), &texts);
        }

        // Only a level can have several heroes.
        let rows = puzzle.board(
            if puzzle.motion == Motion::Tilt { 2 } else { 1 },
            &mut random,
        );
        if let Some(level) = puzzle.level(&rows) {
            audit.check_level(&puzzle, &rows, &level);
        }
    }

    // Random boards hardly ever make the hero wait on a wall.
    let puzzle = Puzzle {
        climbs: 1,
        symbols: "#*".into(),
        ..Puzzle::plain()
    };
    let rows = ["*.*.", "@#.>"].map(String::from);
    audit.check_level(&puzzle, &rows, &puzzle.level(&rows).unwrap());

    let gaps: Vec<_> = audit.gaps.into_iter().flatten().collect();
    assert!(gaps.is_empty(), "{}", gaps.join("\n"));
    let idle = CHANGES
        .iter()
        .zip(audit.has_mattered)
        .filter(|(_, has_mattered)| !has_mattered);
    let idle: Vec<_> = idle.map(|((change, ..), _)| change).collect();
    assert!(
        idle.is_empty(),
        "these changed no answer, so their words were not tested: {idle:?}"
    );
}

#[test]
fn no_rule_is_about_what_a_problem_lacks() {
    let mut random = Pcg64::seed_from_u64(2);
    for _ in 0..1000 {
        let puzzle = Puzzle::random(&mut random);
        let Some(problem) = puzzle.problem() else {
            continue;
        };
        let has = |symbol| puzzle.symbols.contains(symbol);
        let is_climbed = puzzle.climbs > 0 || puzzle.question == Question::Climbs;
        for (is_there, english, korean) in [
            (has('#') || is_climbed, "wall", "벽"),
            (has('a'), "key", "열쇠"),
            (has('A'), "door", "문"),
            (has('~'), "water", "물"),
            (has('*'), "block", "블록"),
            (has('&'), "decoy", "미끼"),
            (
                puzzle.jumps > 0 || puzzle.motion == Motion::Knight,
                "jump",
                "체스",
            ),
        ] {
            assert_eq!(
                says(&stated(&problem, Lang::En), english),
                is_there,
                "{english} {puzzle:?}"
            );
            assert_eq!(
                says(&stated(&problem, Lang::Ko), korean),
                is_there,
                "{korean} {puzzle:?}"
            );
        }
    }
}

#[test]
fn a_statement_a_briefing_a_prompt_and_a_page_have_the_same_rules() {
    let mut random = Pcg64::seed_from_u64(3);
    let mut compared = 0;
    while compared < 150 {
        let puzzle = Puzzle::random(&mut random);
        let rows = puzzle.board(1, &mut random);
        // A board that has every symbol needs every rule. How keys and doors are told apart
        // depends on the symbols that are shown, so one kind of key is the most that is compared.
        let has_all = puzzle
            .symbols
            .chars()
            .all(|symbol| rows.concat().contains(symbol));
        if !has_all || puzzle.symbols.contains('b') || puzzle.has_distinct_keys {
            continue;
        }
        let Some(problem) = puzzle.problem() else {
            continue;
        };
        let Some(level) = read(&problem, &rows) else {
            continue;
        };
        compared += 1;
        for (lang, heading) in LANGUAGES.into_iter().zip(["Rules", "규칙"]) {
            let words = Wording {
                lang,
                problem: Some(&problem),
            };
            let briefing = Briefing::of(&level, words);
            let rules = briefing.rules.join(" ");
            // A board with one key has "the key", where its problem has "a key".
            let plain = |text: &str| text.replace("the key", "a key");
            assert_eq!(
                plain(&rules),
                plain(&section(&problem, lang, heading)),
                "{puzzle:?}"
            );

            let prompt = prompt(&level, words);
            assert!(prompt.contains(&briefing.goal), "{prompt}");
            assert!(
                briefing.rules.iter().all(|rule| prompt.contains(rule)),
                "{prompt}"
            );
            {
                use talchul_render::{Animation, Picture};
                let page = Picture::Html.draw(Animation::without_route(&level).in_words(words));
                let page = String::from_utf8(page.unwrap()).unwrap();
                assert!(
                    page.contains(&rules) && page.contains(&briefing.goal),
                    "{rules}"
                );
            }
        }
    }
}

#[test]
fn a_hero_who_starts_on_the_exit_fetches_a_key_and_comes_back() {
    for (motion, input) in [("walk", "2 1\n.\na\n"), ("knight", "2 3\n...\n..a\n")] {
        let fields = format!(
            "symbols.keys = 'a'; rules = {{ motion = '{motion}', goal = 'stop', start = 'top-left', exit = 'top-left' }}"
        );
        let problem = Problem::from_toml(&file(&fields)).unwrap();
        let levels = problem.read(input).unwrap();
        assert_eq!(problem.output(&levels, &mut Solver::new()).unwrap(), "2\n");
    }
}
