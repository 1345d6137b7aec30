//! Checks that the texts are complete: every rule that can change an answer is in every text, and
//! no text mentions a thing that its puzzle does not have.
//!
//! This is mutation testing for prose. The puzzles are random mixes of the mechanics. A second
//! model of the game must give talchul's answer on each board, which shows that the model has the
//! real rules. Then one rule at a time is changed in that model. If this changes the answer, the
//! texts must contain the words that state the real rule.
//!
//! The texts are a problem's statement, a briefing (the rules of one level, as a player is shown
//! them), a prompt for a language model, and an HTML page. A text *rules out* a change if it states
//! the real rule.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use talchul::{Level, Motion, Problem, Solver};
use talchul_render::{Animation, Picture};
use talchul_report::{Briefing, Lang, Wording, prompt};

use super::changes::{CHANGES, says};
use super::model::Model;
use super::puzzle::{Puzzle, Question};
use super::{file, section};

/// The number of random puzzles in the main test.
const PUZZLES: usize = 2500;
/// The number of random boards for each of those puzzles.
const BOARDS_PER_PUZZLE: usize = 8;
const LANGUAGES: [Lang; 2] = [Lang::En, Lang::Ko];

fn sentences(text: &str) -> Vec<String> {
    text.split_inclusive(". ")
        .map(|sentence| sentence.trim().to_string())
        .collect()
}

/// The sentences on the rules and the goal in the statement of `problem`.
fn statement_sentences(problem: &Problem, lang: Lang) -> Vec<String> {
    let headings = match lang {
        Lang::En => ["Rules", "Goal"],
        Lang::Ko => ["규칙", "목표"],
    };
    let paragraphs = headings.map(|heading| section(problem, lang, heading));
    sentences(&paragraphs.join(" "))
}

/// The board with these `rows` as an input of `problem`, if the board keeps the problem's promises.
fn read(problem: &Problem, rows: &[String]) -> Option<Level> {
    let input = format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"));
    problem.read_strict(&input).ok()?.pop()
}

/// Which of the changes one text rules out.
struct Coverage {
    /// What to call the text when the test fails.
    name: &'static str,
    /// For each of [`CHANGES`], whether the text rules it out in both languages.
    rules_out: Vec<bool>,
}

impl Coverage {
    fn new(name: &'static str, sentences_in: impl Fn(Lang) -> Vec<String>) -> Self {
        let [english, korean] = LANGUAGES.map(sentences_in);
        let rules_out = CHANGES
            .iter()
            .map(|(_, en, ko)| says(&english, en) && says(&korean, ko))
            .collect();
        Self { name, rules_out }
    }

    fn of_statement(problem: &Problem) -> Self {
        Self::new("the statement", |lang| statement_sentences(problem, lang))
    }

    fn of_briefing(level: &Level, problem: Option<&Problem>) -> Self {
        Self::new("the briefing", |lang| {
            let briefing = Briefing::of(level, Wording { lang, problem });
            sentences(&format!("{} {}", briefing.rules.join(" "), briefing.goal))
        })
    }
}

/// What the boards so far have shown about each of [`CHANGES`].
struct Audit {
    /// For each change, whether it has changed an answer yet.
    has_mattered: Vec<bool>,
    /// For each change, a message about the first board on which the change alters the answer
    /// although some text does not state the real rule.
    gaps: Vec<Option<String>>,
}

impl Audit {
    fn new() -> Self {
        Self {
            has_mattered: vec![false; CHANGES.len()],
            gaps: vec![None; CHANGES.len()],
        }
    }

    /// Checks the briefing of a `level` that belongs to no problem.
    fn check_level(&mut self, puzzle: &Puzzle, rows: &[String], level: &Level) {
        let route = talchul::solve(level).into_result().unwrap();
        let answer = route.map_or("-1".into(), |route| route.len().to_string());
        self.check(
            puzzle,
            rows,
            &answer,
            &[&Coverage::of_briefing(level, None)],
        );
    }

    /// Checks the `texts` about one board, for which talchul gives `answer`.
    fn check(&mut self, puzzle: &Puzzle, rows: &[String], answer: &str, texts: &[&Coverage]) {
        let model = Model::new(puzzle, rows);
        assert_eq!(model.answer(), answer, "{rows:?} {puzzle:?}");

        for (index, &(change, english, korean)) in CHANGES.iter().enumerate() {
            let text_without_rule = texts.iter().find(|text| !text.rules_out[index]);
            // Solving the changed model is slow, so that step is skipped if it can show nothing
            // new.
            let is_settled = text_without_rule.is_none() && self.has_mattered[index];
            if is_settled || self.gaps[index].is_some() || model.with(change).answer() == answer {
                continue;
            }

            self.has_mattered[index] = true;
            if let Some(Coverage { name, .. }) = text_without_rule {
                let gap = format!("{change:?} matters, but {name} lacks {english:?} or {korean:?}");
                self.gaps[index] = Some(format!("{gap}: {rows:?} {puzzle:?}"));
            }
        }
    }

    /// Fails if a text has a gap, or if some change never mattered.
    fn assert_complete(self) {
        let gaps: Vec<_> = self.gaps.into_iter().flatten().collect();
        assert!(gaps.is_empty(), "{}", gaps.join("\n"));

        let mut untested = Vec::new();
        for ((change, ..), has_mattered) in CHANGES.iter().zip(self.has_mattered) {
            if !has_mattered {
                untested.push(change);
            }
        }
        assert!(
            untested.is_empty(),
            "these changed no answer, so their words were not tested: {untested:?}"
        );
    }
}

#[test]
fn a_rule_that_can_change_an_answer_is_stated() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut solver = Solver::new();
    let mut audit = Audit::new();
    for _ in 0..PUZZLES {
        let puzzle = Puzzle::random(&mut random);
        let Some(problem) = puzzle.problem() else {
            continue;
        };
        let statement = Coverage::of_statement(&problem);
        for _ in 0..BOARDS_PER_PUZZLE {
            let rows = puzzle.board(1, &mut random);
            let Some(level) = read(&problem, &rows) else {
                continue;
            };
            let briefing = Coverage::of_briefing(&level, Some(&problem));
            let answer = problem.output(&[level], &mut solver).unwrap();
            audit.check(&puzzle, &rows, answer.trim(), &[&statement, &briefing]);
        }

        // Only a level file can have several heroes, and only with the motion tilt.
        let heroes = if puzzle.motion == Motion::Tilt { 2 } else { 1 };
        let rows = puzzle.board(heroes, &mut random);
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

    audit.assert_complete();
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
                says(&statement_sentences(&problem, Lang::En), english),
                is_there,
                "{english} {puzzle:?}"
            );
            assert_eq!(
                says(&statement_sentences(&problem, Lang::Ko), korean),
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
        // Only a board that has every symbol needs every rule of its problem. The words that match
        // keys to doors depend on the symbols that are shown, so puzzles with two kinds are
        // skipped.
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
        assert_same_rules(&puzzle, &problem, &level);
    }
}

/// Asserts that the statement of `problem`, and the briefing, prompt and page of its board `level`,
/// all have the same rules.
fn assert_same_rules(puzzle: &Puzzle, problem: &Problem, level: &Level) {
    for (lang, heading) in LANGUAGES.into_iter().zip(["Rules", "규칙"]) {
        let words = Wording::of(problem, lang);
        let briefing = Briefing::of(level, words);
        let rules = briefing.rules.join(" ");

        // A board with one key says "the key", where its problem says "a key".
        let normalized = |text: &str| text.replace("the key", "a key");
        assert_eq!(
            normalized(&rules),
            normalized(&section(problem, lang, heading)),
            "{puzzle:?}"
        );

        let prompt = prompt(level, words);
        assert!(prompt.contains(&briefing.goal), "{prompt}");
        assert!(
            briefing.rules.iter().all(|rule| prompt.contains(rule)),
            "{prompt}"
        );

        let page = Picture::Html.draw(Animation::without_route(level).in_words(words));
        let page = String::from_utf8(page.unwrap()).unwrap();
        assert!(
            page.contains(&rules) && page.contains(&briefing.goal),
            "{rules}"
        );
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
