//! Tests of reading and writing the inputs of grid problems, and of reading their files.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{GridError, GridProblem};
use crate::base::budget::{Meter, Shortage};
use crate::generate::random;
use crate::level::ReadError;

fn problem(name: &str) -> &'static GridProblem {
    GridProblem::named(name).unwrap()
}

fn invalid<T: std::fmt::Debug>(result: Result<T, GridError>) -> ReadError {
    match result {
        Err(GridError::Invalid(error)) => error,
        other => panic!("expected an invalid input, not {other:?}"),
    }
}

#[test]
fn every_example_is_written_back_exactly() {
    for problem in GridProblem::all() {
        let example = problem.example.as_deref().unwrap();
        let (cases, _) = problem
            .read_within(example, true, &mut Meter::unlimited())
            .unwrap();
        assert_eq!(problem.write(&cases), example, "{problem}");
    }
}

#[test]
fn every_example_gets_the_same_answer_however_it_is_pasted() {
    for problem in GridProblem::all() {
        let clean = problem.example.as_deref().unwrap();
        let answer = problem.answer(clean).unwrap();
        for pasted in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', " \n\n  "),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', "\t"),
            clean.replace(',', ", "),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
            format!("예제 입력 1 복사\n{clean}"),
            format!("Sample Input\n```text\n{clean}```\n"),
        ] {
            assert_eq!(
                problem.answer(&pasted).as_ref(),
                Ok(&answer),
                "{problem}: {pasted:?}"
            );
            let is_strictly_valid = problem.check_strict(&pasted).is_ok();
            assert!(
                !is_strictly_valid || pasted == clean || problem.function.is_some(),
                "{problem}"
            );
        }
    }
}

#[test]
fn other_spellings_of_a_grid_are_read() {
    for (name, input, answer) in [
        ("paintings", "2 3\n101\n100\n", "2\n2\n"),
        ("paintings", "2,3\n1,0,1\n1,0,0\n", "2\n2\n"),
        ("paintings", "2 3\n[[1,0,1],[1,0,0]]\n", "2\n2\n"),
        ("housing", "2\n1 0\n0 1\n", "2\n1\n1\n"),
        ("rooms", ".#.\n##.\n", "2\n"),
        ("treasure", "1 3\nl l w\n", "1\n"),
        ("islands", "1 1\n1\n", "1\n"),
        (
            "dungeon",
            "2 1 1\nS\nE\n0 0 0\n",
            "Escaped in 1 minute(s).\n",
        ),
        ("island-trip", "X5\n1X\n", "[1,5]\n"),
        ("count-islands", "Input: grid = [['1','0','1']]", "2\n"),
        (
            "flood-fill",
            "image = [[1,2]], sr = 0, sc = 1, color = 7",
            "[[1,7]]\n",
        ),
    ] {
        assert_eq!(
            problem(name).answer(input).as_deref(),
            Ok(answer),
            "{name}: {input}"
        );
    }
}

#[test]
fn bad_input_is_refused_at_its_line_with_the_cause() {
    for (name, input, line, cause) in [
        ("paintings", "2 3\n1 0\n0 0\n1 1\n", 1, "swapped"),
        (
            "paintings",
            "2 2\n1 0\n",
            1,
            "the grid has 1 row of 2 cells",
        ),
        ("paintings", "1 2\n1 0\n0 1\n", 1, "the grid has 2 rows"),
        ("paintings", "2 2\n1 0\n1\n", 3, "this row has 1 cell"),
        ("paintings", "1 3\n10 1\n", 2, "separate all the cells"),
        ("paintings", "1 2\n1,,0\n", 2, "an empty cell"),
        ("paintings", "1 2\n1 O\n", 2, "did you mean `0`"),
        (
            "paintings",
            "1 2\n1 0\n예제 출력\n1\n",
            3,
            "the sample's output",
        ),
        ("paintings", "0 2\n", 1, "write 1 or more"),
        ("paintings", "99999 99999\n1\n", 1, "too large"),
        ("laboratory", "100 100\n", 1, "at most 144 cells"),
        ("safe-areas", "2\n1 101\n1 1\n", 2, "from 1 to 100"),
        (
            "cabbages",
            "1\n2 3 1\n2 0\n",
            3,
            "no column with this number",
        ),
        ("cabbages", "1\n2 3 2\n1 0\n", 4, "expected point 2 of 2"),
        ("cabbages", "2\n1 1 1\n0 0\n", 1, "more cases"),
        ("graph-paper", "2 2 1\n1 1 1 2\n", 2, "covers no cell"),
        ("campus", "1 3\nIOI\n", 1, "`I` in 2 cells"),
        ("rooms", "..\n..\n\n..\n..\n", 4, "second board"),
        ("largest-island", "[[10]]", 1, "is not one cell"),
        ("largest-island", "[[1,0],[1]]", 1, "this row has 1 cell"),
        ("largest-island", "10\n01\n", 1, "expected a list"),
        (
            "flood-fill",
            "[[1]]\n0\n1\n5\n",
            3,
            "no column with this number",
        ),
        ("flood-fill", "[[1]]\n0\n0\n", 4, "the argument `color`"),
    ] {
        let error = invalid(problem(name).answer(input));
        assert!(error.to_string().contains(cause), "{name}: {error}");
        assert_eq!(error.line(), line, "{name}: {error}");
    }
}

#[test]
fn a_changed_input_is_answered_or_refused_but_never_panics() {
    let pieces = [
        "0",
        "1",
        "9",
        "-1",
        " ",
        "\n",
        "[",
        "]",
        ",",
        "\"",
        "#",
        "가",
        "99999999999",
        "",
    ];
    let mut random = random(7, 0);
    let mut answered = 0;
    for problem in GridProblem::all() {
        for _ in 0..300 {
            let mut text = problem.example.clone().unwrap();
            let start = random.random_range(0..text.len());
            let end = text.len().min(start + random.random_range(0..3));
            text.replace_range(start..end, pieces.choose(&mut random).unwrap());

            let is_answered = problem.answer(&text).is_ok();
            assert!(
                is_answered || problem.check_strict(&text).is_err(),
                "{problem}: {text}"
            );
            answered += usize::from(is_answered);
        }
    }
    assert!(answered > 500, "{answered}");
}

#[test]
fn a_question_gives_up_when_its_budget_runs_out() {
    let treasure = problem("treasure");
    let input = format!("50 50\n{}", format!("{}\n", "L".repeat(50)).repeat(50));
    let (cases, _) = treasure
        .read_within(&input, true, &mut Meter::unlimited())
        .unwrap();

    let mut cancel = |_| std::ops::ControlFlow::Break(());
    let cancelled = treasure.output_within(&cases, &mut Meter::new(usize::MAX, Some(&mut cancel)));
    assert_eq!(cancelled, Err(GridError::GaveUp(Shortage::Cancelled)));
    let cramped = treasure.output_within(&cases, &mut Meter::new(1000, None));
    assert_eq!(cramped, Err(GridError::GaveUp(Shortage::Memory)));
}

const VIRUS: &str = r#"format = 1
name = "virus"

[grid]
symbols = ["0", "1", "2"]
counts = { "2" = [1, 10] }

[input]
header = ["rows cols k"]
cells = "spaced"

[promises]
rows = [3, 8]
cols = [3, 8]
parameters = { k = [1, 3] }

[limits]
seconds = 2
megabytes = 256
"#;

#[test]
fn a_file_without_a_question_checks_inputs_but_gives_no_answer() {
    let virus = GridProblem::from_toml(VIRUS).unwrap();
    let input = "3 3 2\n2 0 0\n0 1 0\n0 0 0\n";
    assert_eq!(virus.check_strict(input), Ok(()));
    assert_eq!(virus.answer(input), Err(GridError::NoQuestion));

    let error = invalid(virus.check_strict(&input.replace("3 3 2", "3 3 4")));
    assert_eq!(error.message(), "the statement has 1 to 3 for `k`");
}

#[test]
fn a_faulty_file_gets_its_line_and_a_suggestion() {
    for (old, new, line, suggestion) in [
        ("symbols =", "symbol =", 5, "did you mean `symbols`"),
        (r#"["0", "1", "2"]"#, "[0, 1, 2]", 5, "text in quotes"),
        (r#""1", "2"]"#, r#""2", "2"]"#, 5, "remove one"),
        (
            "counts",
            "numbers = [0, 2]\ncounts",
            6,
            "remove one of them",
        ),
        (
            r#""2" = [1"#,
            r#""3" = [1"#,
            6,
            "a cell holds `0`, `1`, `2`",
        ),
        ("[1, 10]", "[70, 80]", 6, "lower them"),
        (
            "counts",
            "question = 'count-region'\ncounts",
            6,
            "did you mean `count-regions`",
        ),
        (
            "counts",
            "question = 'count-regions'\ncounts",
            6,
            "change the symbols",
        ),
        ("counts", "reference = 'a.py'\ncounts", 6, "the choices are"),
        ("cols k", "cols k j", 9, "parameters = { j = [1, 10] }"),
        ("cols k", "cols", 15, "add it to `header`"),
        ("rows cols k", "rows k", 9, "add the other"),
        (r#""spaced""#, r#""points""#, 9, "add `count`"),
        ("cols = [3, 8]\n", "", 12, "write cols = [1, 50]"),
        (
            "rows = [3, 8]",
            "rows = [3, 8]\nfloors = [1, 2]",
            14,
            "add it there",
        ),
        (
            "\n\n",
            "\ntests = ['1 1 1\\n2']\n",
            3,
            "mend it or remove it",
        ),
        (
            "cells =",
            "blank_after_floor = true\ncells =",
            10,
            "remove this field",
        ),
        ("[1, 3]", "[3, 1]", 15, "the least and then the most"),
    ] {
        let error = GridProblem::from_toml(&VIRUS.replacen(old, new, 1)).unwrap_err();
        assert!(error.cure().contains(suggestion), "{new}: {error}");
        assert_eq!(error.line(), line, "{new}: {error}");
    }
}
