//! Tests that run through every definition of the catalog.

use std::collections::HashSet;

use talchul_core::level::Board;
use talchul_core::problem::Problem;
use talchul_core::solve::Solver;
use talchul_report::{Lang, Template, Wording};

use super::definition::{Definition, Example};
use super::{Mistake, catalog, mistake_ids};
use crate::levels::claim;
use crate::model::Mutant;

#[test]
fn every_mistake_gives_the_wrong_answer_of_its_examples() {
    for definition in catalog::definitions() {
        let mut shown_texts = Vec::new();
        for example in definition.examples {
            shown_texts.extend(check_example(definition, example));
        }

        let own_texts = definition.forms.iter().filter_map(|form| form.own_text);
        for text in own_texts.chain([&definition.text]) {
            assert!(
                shown_texts.contains(&text),
                "{} has no example for {text:?}",
                definition.id
            );
        }
    }
}

/// Checks that the mistake applies to the example's problem, that the solver gives the right
/// answer, and that a mutant (a simulated solution with the mistake) gives the wrong one. Returns
/// the texts of the mutants that do so.
fn check_example(definition: &Definition, example: &Example) -> Vec<&'static Template> {
    let name = format!("{} on {}", definition.id, example.input);
    let problem = Problem::named(example.problem).unwrap();
    let input = example.input.replace('/', "\n") + "\n";
    let level = problem.read(&input).expect(&name).remove(0);
    let board = Board::of(&level);
    assert!(
        problem.level_of(&board).is_some(),
        "{name} breaks a promise"
    );

    let (_, score) = problem.solve(&level, &mut Solver::new()).unwrap();
    assert_eq!(claim(problem, score), example.right, "{name}");
    assert_ne!(example.wrong, example.right, "{name}");

    let mut mutants = Mutant::with_variants(problem, None);
    mutants.retain(|mutant| mutant.mistake().id == definition.id);
    assert!(!mutants.is_empty(), "{name}: the mistake does not apply");

    mutants.retain(|mutant| mutant.prediction(&board, example.wrong).is_some());
    assert!(!mutants.is_empty(), "{name}: no mutant gives that answer");
    mutants.iter().map(|mutant| mutant.mistake().text).collect()
}

#[test]
fn no_two_definitions_share_an_id() {
    let mut ids = HashSet::new();
    for id in mistake_ids() {
        assert!(ids.insert(id), "{id}");
    }
}

#[test]
fn every_mistake_has_two_sentences_in_each_language() {
    for problem in Problem::all() {
        let mutants = Mutant::with_variants(problem, None);
        let modelled = mutants.into_iter().map(Mutant::mistake);
        let found_by_experiment = catalog::experiments::ALL.map(Mistake::without_detail);

        for mistake in modelled.chain(found_by_experiment) {
            for lang in [Lang::En, Lang::Ko] {
                let text = mistake.text(Wording::of(problem, lang));
                assert_eq!(text.split(". ").count(), 2, "{text}");
                assert!(!text.contains('{'), "{text}");
            }
        }
    }
}
