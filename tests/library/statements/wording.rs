//! Tests of the sentences on goals, promises and outputs whose wording depends on other fields of
//! the problem's file.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board. In a text of fields, `; ` separates the lines of the file.

use talchul::{Problem, Solver};
use talchul_core::problem::AnyProblem;
use talchul_report::analysis::AnalysisReport;
use talchul_report::statement::Statement;
use talchul_report::{Briefing, Lang, Wording};

use super::{MAZE, file, section};

/// All the paragraphs of a statement as one text.
fn whole_statement(problem: &Problem, lang: Lang) -> String {
    let problem = &AnyProblem::Escape(problem.clone());
    let sections = Statement { problem, lang }.sections();
    sections.map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}

/// Asserts that the English statement of a problem with these `fields` has every phrase in
/// `present`, and none in `absent`.
#[track_caller]
fn assert_states(fields: &str, present: &[&str], absent: &[&str]) {
    let statement = whole_statement(&Problem::from_toml(&file(fields)).unwrap(), Lang::En);
    for words in present {
        assert!(statement.contains(words), "no {words:?} in: {statement}");
    }
    for words in absent {
        assert!(!statement.contains(words), "{words:?} in: {statement}");
    }
}

#[test]
fn doors_stop_a_fire_in_the_problems_own_words() {
    let fields = format!(
        "{MAZE}; symbols.water = 'F'; symbols.keys = 'k'; symbols.doors = 'K'; \
         words.water = {{ en = 'fire', ko = '불' }}; words.door = {{ en = 'airlock', ko = '해치' }}"
    );
    assert_states(
        &fields,
        &["It never enters a wall, an airlock or an exit."],
        &["water", "door"],
    );
    let korean = whole_statement(&Problem::from_toml(&file(&fields)).unwrap(), Lang::Ko);
    assert!(korean.contains("해치는 불을 막습니다"), "{korean}");
}

#[test]
fn a_goal_says_which_keys_it_needs() {
    let cleaner = Problem::named("4991").unwrap();
    assert!(section(cleaner, Lang::En, "Goal").contains("visited every speck."));
    assert!(section(cleaner, Lang::Ko, "목표").contains("먼지가 있는 칸을 모두 지나고"));
    let level = &cleaner.read("3 1\n*o*\n0 0\n").unwrap()[0];
    assert!(
        Briefing::of(level, Wording::english(Some(cleaner)))
            .goal
            .contains("every speck.")
    );

    let levers = format!("{MAZE}; symbols.keys = 'L'; rules.goal = 'stop'");
    assert_states(&levers, &["any one key"], &["every key"]);
    assert_states(
        &format!("{levers}; rules.distinct_keys = true"),
        &["every key"],
        &[],
    );
    assert_states(
        &format!("{levers}; promises.keys = [1, 1]"),
        &["visited the key"],
        &["no key"],
    );
}

#[test]
fn a_flood_states_its_goal_even_if_only_yes_or_no_is_asked() {
    let flood = "symbols.water = '~'; rules.goal = 'flood'";
    assert_states(
        &format!("{flood}; output.win = 'YES'"),
        &["reach every floor cell"],
        &["hero"],
    );
    assert_states(
        &format!("{flood}; output.win = '{{cells}}'"),
        &["plus one"],
        &["cells on the way"],
    );
}

#[test]
fn cells_are_the_moves_plus_one_where_a_move_is_not_a_cell() {
    let cells = format!("{MAZE}; output.win = '{{cells}}'");
    assert_states(&cells, &["fewest cells on the way"], &[]);
    for other in [
        "rules.motion = 'tilt'",
        "rules.jumps = 1",
        "symbols.block = '*'",
    ] {
        assert_states(
            &format!("{cells}; {other}"),
            &["the fewest moves plus one"],
            &["fewest cells"],
        );
    }
}

#[test]
fn every_part_of_the_output_is_explained() {
    let one_line =
        format!("{MAZE}; output.win = 'exit in {{moves}}: {{route}}'; words.exit.en = 'den'");
    let parts = [
        "`exit in {moves}: {route}`",
        "`{moves}` is the fewest moves",
        "`{route}` is a route",
    ];
    assert_states(&one_line, &parts, &[]);
    let cases = format!("{MAZE}; input.cases = 'count'; output.prefix = \"Case {{case}}:\\n\"");
    assert_states(
        &cases,
        &[
            "`Case {case}:` and a line break",
            "number of the case, from 1",
        ],
        &[],
    );
    let border = "symbols.hero = 'S'; rules.goal = 'edge'; rules.limit = 5; output.route = 'to-border'; \
                  output.win = '{cells} {route}'";
    let parts = [
        "off the board, which takes a move",
        "length of the route plus one",
        "Leave out the last step",
    ];
    assert_states(border, &parts, &["fewest"]);
}

#[test]
fn only_what_is_promised_is_stated() {
    // None of these promises applies to a plain maze.
    let irrelevant = "promises.paired_keys = true; promises.counts_within_cells = true; rules.walled_ends = true";
    assert_states(
        &format!("{MAZE}; {irrelevant}"),
        &["any size"],
        &["key", "no more than", "wall on"],
    );
    assert_states(
        &format!("{MAZE}; promises.cols = [2, 9]"),
        &["has 2 to 9 columns"],
        &["any size"],
    );
    let corners = "rules.start = 'top-left'; rules.exit = 'top-right'; promises.rows = [2, 9]";
    assert_states(
        &format!("{corners}; promises.cols = [1, 9]"),
        &["starts on the exit"],
        &[],
    );
    assert_states(
        &format!("{corners}; promises.cols = [2, 9]"),
        &[],
        &["starts on the exit"],
    );
}

#[test]
fn the_cases_on_one_page_get_the_rules_of_them_all() {
    let fields = format!(
        "{MAZE}; symbols.water = '~'; symbols.block = '*'; input.header = ['rows cols limit']; input.cases = 'count'"
    );
    let problem = Problem::from_toml(&file(&fields)).unwrap();
    let levels = problem.read("2\n1 3 4\nSE~\n1 3 7\nSE*\n").unwrap();
    let words = Wording::english(Some(&problem));
    let briefing = Briefing::of_all(&[&levels[0], &levels[1]], words).unwrap();
    assert_eq!(
        briefing.rules.join(" "),
        section(&problem, Lang::En, "Rules")
    );
    assert!(
        briefing.goal.contains("At most T moves"),
        "{}",
        briefing.goal
    );
    let names: Vec<_> = briefing.pieces.iter().map(|(_, name)| name).collect();
    assert_eq!(names, ["hero", "exit", "water", "block"]);
    let alone = Briefing::of_all(&[&levels[0], &levels[0]], words).unwrap();
    assert!(alone.goal.contains("At most 4 moves"), "{}", alone.goal);
}

#[test]
fn no_built_in_statement_has_an_unfilled_placeholder() {
    for problem in Problem::all() {
        for lang in [Lang::En, Lang::Ko] {
            let statement = whole_statement(problem, lang);
            assert!(
                !statement.contains(['<', '{']) && !statement.contains("  "),
                "{statement}"
            );
        }
    }
}

#[test]
fn only_the_limits_that_a_site_leaves_out_are_called_assumed() {
    let limits = |name| section(Problem::named(name).unwrap(), Lang::En, "Limits");
    assert!(
        limits("pg-1844").starts_with("10 s in every language"),
        "{}",
        limits("pg-1844")
    );
    assert!(limits("pg-1844").contains("The memory is assumed"));
    assert!(limits("lc-994").contains("These are assumed"));
    assert!(!limits("2178").contains("assumed"));
}

#[test]
fn an_analysis_names_unused_mechanics_in_the_problems_own_words() {
    let problem = Problem::named("marbles").unwrap();
    let level = &problem
        .read("5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####\n")
        .unwrap()[0];
    let report = AnalysisReport {
        level,
        analysis: &Solver::new().analyze(level),
        broken: &[],
        lists_positions: false,
        maps_danger: false,
        problem: Some(problem),
        cause: &|shortage| shortage.to_string(),
    };
    let text = report.document().to_plain_text();
    assert!(text.contains("only decoration  blue marbles"), "{text}");
}
