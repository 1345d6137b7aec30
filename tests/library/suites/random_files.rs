//! Property tests over random problem files.
//!
//! Every file that the reader accepts must get fixed tests and a generated board that keep its
//! promises, or else a refusal that says what to change.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Level, Order, Problem};

use super::{read_strictly, round_trip, tests_of, try_problem};

const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

/// A problem file that is being written at random. Its choices may contradict one another, and the
/// reader then refuses the file.
struct RandomFile {
    random: Pcg64Mcg,
    lines: Vec<String>,
    /// The lines of the header of the problem's input.
    header: Vec<&'static str>,
}

impl RandomFile {
    /// The text of the file that `seed` gives.
    fn text(seed: u64) -> String {
        let random = Pcg64Mcg::seed_from_u64(seed);
        let mut file = Self {
            random,
            lines: Vec::new(),
            header: vec!["rows cols"],
        };

        let motion = file.pick(&["walk", "walk", "king", "knight", "tilt"]);
        let goal = file.pick(&["exit", "exit", "exit", "stop", "keys", "edge"]);
        file.set("rules.motion", motion);
        file.set("rules.goal", goal);

        file.place("hero", "start", "start_row start_col");
        if matches!(goal, "exit" | "stop") {
            file.place("exit", "exit", "exit_row exit_col");
        }

        file.add_symbols(motion, goal);
        file.add_counts();
        file.add_promises();
        let cases = file.pick(&["one", "one", "count"]);
        file.set("input.cases", cases);
        file.set("input.header", file.header.clone());
        file.lines.join("\n")
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    /// Returns true with a probability of one in `chances`.
    fn one_in(&mut self, chances: u32) -> bool {
        self.random.random_ratio(1, chances)
    }

    /// Adds a line. The `Debug` form of a string, a number or a list is also valid TOML.
    fn set(&mut self, field: &str, value: impl std::fmt::Debug) {
        self.lines.push(format!("{field} = {value:?}"));
    }

    /// Promises a narrow range for `name`, which begins at one of the `lower_bounds`.
    fn promise_range(&mut self, name: &str, lower_bounds: &[usize]) {
        let least = self.pick(lower_bounds);
        let most = least + self.pick(&[0, 1, 3]);
        self.set(&format!("promises.{name}"), [least, most]);
    }

    /// Says where the start or the exit is, in one of the ways that a file can: by the field
    /// `symbol` of its symbols, by the field `rule` of its rules, or by the line `header` of its
    /// input.
    fn place(&mut self, symbol: &str, rule: &str, header: &'static str) {
        let way = self.pick(&["symbol", "symbol", "both", "corner", "header", "border"]);
        let corner = self.pick(&CORNERS);
        if matches!(way, "symbol" | "both") {
            let initial = &symbol[..1];
            self.set(&format!("symbols.{symbol}"), initial);
        }
        match (way, rule) {
            ("symbol", "exit") => self.promise_range("exits", &[0, 1, 2]),
            ("symbol", _) => {}
            ("header", _) => self.header.push(header),
            ("border", "exit") => self.set("rules.exit", "border"),
            _ => self.set(&format!("rules.{rule}"), corner),
        }
    }

    fn add_symbols(&mut self, motion: &str, goal: &str) {
        if !self.one_in(6) {
            self.set("symbols.wall", "#");
        }
        if self.one_in(3) {
            self.set("symbols.block", "*");
        }
        if self.one_in(3) {
            self.set("symbols.water", "~");
            self.promise_range("water", &[0, 1, 3]);
        }
        if motion == "tilt" && self.one_in(2) {
            self.set("symbols.decoy", "&");
            self.promise_range("decoys", &[0, 1, 2]);
        }
        if goal == "keys" || self.one_in(3) {
            self.set("symbols.keys", "xy");
            self.promise_range("keys", &[0, 1, 3]);
            let doors = self.pick(&["", "X", "XY"]);
            if !doors.is_empty() {
                self.set("symbols.doors", doors);
            }
            if doors == "XY" && self.one_in(2) {
                self.set("promises.paired_keys", true);
            }
        }
    }

    /// Leaves out each count (the limit, the climbs and the jumps), or fixes it in the rules, or
    /// lets each input give it.
    fn add_counts(&mut self) {
        for name in ["limit", "climbs", "jumps"] {
            let is_fixed = self.one_in(10);
            if is_fixed {
                self.set(&format!("rules.{name}"), 3);
            } else if self.one_in(10) {
                self.header.push(name);
                self.promise_range(name, &[1, 4]);
            }
        }
    }

    fn add_promises(&mut self) {
        self.promise_range("rows", &[1, 2, 4]);
        self.promise_range("cols", &[1, 3, 5]);
        for name in ["border", "solvable", "distinct_ends", "counts_within_cells"] {
            if self.one_in(6) {
                self.set(&format!("promises.{name}"), true);
            }
        }
        if self.one_in(8) {
            self.set("rules.walled_ends", true);
        }
    }
}

/// The problems of the first `count` random files that the reader accepts.
fn accepted_files(count: usize) -> impl Iterator<Item = &'static Problem> {
    (0..)
        .filter_map(|seed| try_problem(&RandomFile::text(seed)).ok())
        .take(count)
}

#[test]
fn each_file_gets_tests_that_keep_its_promises_or_is_told_what_to_change() {
    let mut files_with_tests = 0;
    for problem in accepted_files(30) {
        match tests_of(problem) {
            Ok(tests) => {
                files_with_tests += 1;
                for test in tests {
                    read_strictly(problem, test.input());
                }
            }
            Err(refusal) => {
                let source = problem.source();
                assert!(refusal.contains("promises"), "{source}\n{refusal}");
            }
        }
    }
    assert!(files_with_tests >= 20, "{files_with_tests}");
}

#[test]
fn a_generated_board_keeps_its_promises_and_no_winnable_board_is_rejected() {
    let mut files_with_board = 0;
    for problem in accepted_files(150) {
        let order = Order::for_problem(problem).with_effort(2000);
        let Ok(mut batch) = talchul::generate(&order) else {
            continue;
        };
        match batch.next().unwrap() {
            Ok(level) => {
                files_with_board += 1;
                round_trip(problem, level);
            }
            Err(unmet) => {
                // The order asks only for a board that can be won. If the generator has rejected
                // such a board, that board must have broken a promise.
                let has_rejected_a_winnable_board = unmet.nearest().is_some_and(is_won_by_moving);
                assert!(
                    !has_rejected_a_winnable_board,
                    "{}\n{unmet:?}",
                    problem.source()
                );
            }
        }
    }
    assert!(files_with_board >= 90, "{files_with_board}");
}

fn is_won_by_moving(level: &Level) -> bool {
    let outcome = talchul::solve(level);
    outcome.route().is_some_and(|route| !route.is_empty())
}
