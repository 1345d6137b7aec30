//! Seeded mutation fuzzing of the readers. Valid texts are damaged at random, and each reader must
//! pass the checks in the module `promises` on the result.
//!
//! `TALCHUL_FUZZ_ROUNDS` sets how many texts each reader gets.

use std::panic::catch_unwind;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::files::FORMAT_1;
use super::promises;

/// Pieces of text that are likely to confuse a reader, separated by `|`.
const PIECES: &str = "\n|\r|\r\n| |\t|,|.|#|@|&|>|~|*|a|A|R|j|0|1|2|9|65536|4294967296|-|\"|'|\"\"\"|\\|\\n\
    |\\u003e|\\ud800|[|]|{|}|:|=|null|```|\n```\n|Sample Input\n|예제 1\n|\u{feff}|\u{a0}|\u{200b}|…|\0\
    |map|meta|[meta]\n|limit = 1\n|grid = |1e999|UL|W";

/// Makes a text from one of `samples` by one to three changes. Each change replaces a short span
/// with nothing, with many copies of itself, with the end of a sample, or with one of `pieces`.
fn mutate(rng: &mut Pcg64Mcg, samples: &[String], pieces: &[&str]) -> String {
    let mut text: Vec<char> = samples.choose(rng).unwrap().chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..=text.len());
        // The product of these two numbers is often 0, so half of the changes only insert.
        let length = rng.random_range(0..3_usize) * rng.random_range(0..4_usize);
        let end = (at + length).min(text.len());
        let replacement: Vec<char> = match rng.random_range(0..8) {
            0 => Vec::new(),
            1 => text[at..end].repeat(rng.random_range(2..40)),
            2 => samples.choose(rng).unwrap().chars().skip(at).collect(),
            _ => pieces.choose(rng).unwrap().chars().collect(),
        };
        text.splice(at..end, replacement);
    }
    text.into_iter().collect()
}

/// Runs `check` on mutations of `samples`. From 2% to 50% of the mutations must be accepted, which
/// shows that both the accepting and the refusing code are reached.
fn fuzz(samples: &[impl AsRef<str>], check: fn(&str) -> bool) {
    let rounds: usize = match std::env::var("TALCHUL_FUZZ_ROUNDS") {
        Ok(rounds) => rounds.parse().unwrap(),
        Err(_) => 20_000,
    };
    let samples: Vec<_> = samples
        .iter()
        .map(|sample| sample.as_ref().to_owned())
        .collect();
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut rng = Pcg64Mcg::seed_from_u64(1);

    let mut accepted = 0;
    for _ in 0..rounds {
        let text = mutate(&mut rng, &samples, &pieces);
        // A panic is caught only to report the text that caused it.
        let Ok(is_accepted) = catch_unwind(|| check(&text)) else {
            panic!("on {text:?}");
        };
        if is_accepted {
            accepted += 1;
        }
    }
    assert!(
        (rounds / 50..rounds / 2).contains(&accepted),
        "{accepted} of {rounds} are accepted"
    );
}

#[test]
fn levels() {
    let mut samples = Vec::new();
    for line in FORMAT_1.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        samples.push(case["text"].as_str().unwrap().to_owned());
    }
    fuzz(&samples, promises::level);
}

#[test]
fn judges_inputs() {
    let samples = [
        "3 5\n#####\n#ROB#\n#####\n",
        "#..\n.#.\n...\n",
        "S.A\nM..\n",
        "Sample Input 1\n2,3\nx x d\ns . *\n",
        "2\n1 2\nJF\n2 1\n#\nJ\n",
        "1\n3 1\n*@.\n",
        "```\n1 2\nAM\n```",
        "2 3\n0a1\n.A#\n",
        "[\"@.a\",\"bAB\"]\n",
    ];
    fuzz(&samples, promises::input);
}

#[test]
fn routes() {
    fuzz(&["R R UL W D", "ldrdl", "U,D, dr\r\n"], promises::route);
}
