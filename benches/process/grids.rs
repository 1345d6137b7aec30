//! This table shows the time and the memory that `solve --as` needs for the largest inputs of each
//! grid problem. The inputs are the judge's own tests.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;
use std::time::Duration;

use talchul::GridProblem;
use talchul_judge::GridSuite;

use crate::limits::{SOLVED, solve};

/// How many of a problem's longest inputs are measured.
const INPUTS: usize = 30;
/// The most time and memory that the project accepts.
const MUST_TIME: Duration = Duration::from_millis(300);
const MUST_MIB: f64 = 100.0;

/// Prints the worst time and memory of each problem, and returns whether all are within the musts.
/// `file` is a scratch file.
pub fn largest_inputs(file: &Path) -> bool {
    println!("\n| Grid problem | Slowest input | Peak memory |\n|---|--:|--:|");
    let mut are_all_within = true;
    for problem in GridProblem::all() {
        let mut inputs = GridSuite::new(problem).inputs();
        inputs.sort_by_key(|input| Reverse(input.len()));

        let mut slowest = Duration::ZERO;
        let mut peak = 0.0_f64;
        for input in inputs.iter().take(INPUTS) {
            fs::write(file, input).expect("room for an input");
            let (time, mib) = solve(file, &format!("--strict --as {problem}"), SOLVED, 3);
            slowest = slowest.max(time);
            peak = peak.max(mib);
        }

        let is_within = slowest <= MUST_TIME && peak <= MUST_MIB;
        let missed = if is_within { "" } else { ", missed" };
        println!("| {problem} | {slowest:.1?} | {peak:.0} MiB{missed} |");
        are_all_within &= is_within;
    }
    are_all_within
}
