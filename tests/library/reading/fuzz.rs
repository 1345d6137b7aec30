//! Seeded fuzzing: sound texts are cut, spliced and strewn with awkward pieces.
//!
//! `TALCHUL_FUZZ_ROUNDS` sets how many texts each reader gets.

use std::panic::catch_unwind;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::files::FORMAT_1;
use super::promises;

const PIECES: &str = "\n|\r|\r\n| |\t|,|.|#|@|&|>|~|*|a|A|R|j|0|1|2|9|65536|4294967296|-|\"|'|\"\"\"|\\|\\n\
    |\\u003e|\\ud800|[|]|{|}|:|=|null|```|\n```\n|Sample Input\n|예제 1\n|\u{feff}|\u{a0}|\u{200b}|…|\0\
    |map|meta|[meta]\n|limit = 1\n|grid = |1e999|UL|W";

fn mutate(rng: &mut Pcg64Mcg, seeds: &[String], pieces: &[&str]) -> String {
    let mut text: Vec<char> = seeds.choose(rng).unwrap().chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..=text.len());
        let end = (at + rng.random_range(0..3) * rng.random_range(0..4)).min(text.len());
        let new: Vec<char> = match rng.random_range(0..8) {
            0 => Vec::new(),
            1 => text[at..end].repeat(rng.random_range(2..40)),
            2 => seeds.choose(rng).unwrap().chars().skip(at).collect(),
            _ => pieces.choose(rng).unwrap().chars().collect(),
        };
        text.splice(at..end, new);
    }
    text.into_iter().collect()
}

fn fuzz(seeds: &[impl AsRef<str>], check: fn(&str) -> bool) {
    let rounds =
        std::env::var("TALCHUL_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let seeds: Vec<_> = seeds.iter().map(|seed| seed.as_ref().to_owned()).collect();
    let (mut rng, pieces) = (
        Pcg64Mcg::seed_from_u64(1),
        PIECES.split('|').collect::<Vec<_>>(),
    );
    let texts = (0..rounds).map(|_| mutate(&mut rng, &seeds, &pieces));
    let accepted = texts
        .filter(|text| catch_unwind(|| check(text)).unwrap_or_else(|_| panic!("on {text:?}")))
        .count();
    assert!(
        (rounds / 50..rounds / 2).contains(&accepted),
        "{accepted} of {rounds} are accepted"
    );
}

#[test]
fn levels() {
    let text = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"]
            .as_str()
            .map(String::from)
    };
    fuzz(
        &FORMAT_1.lines().filter_map(text).collect::<Vec<_>>(),
        promises::level,
    );
}

#[test]
fn judges_inputs() {
    let seeds = [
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
    fuzz(&seeds, promises::input);
}

#[test]
fn routes() {
    fuzz(&["R R UL W D", "ldrdl", "U,D, dr\r\n"], promises::route);
}
