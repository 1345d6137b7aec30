//! Any problem file that is accepted gets tests and a generated board, or a refusal with a cause.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Order, Problem};

use super::{read_strictly, tests_of, try_problem};

const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

/// The tables of a problem file, chosen at random. Some of its choices may not go together.
struct File {
    random: Pcg64Mcg,
    lines: Vec<String>,
    header: Vec<&'static str>,
}

impl File {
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
        format!(
            "{}\ninput.header = {:?}",
            file.lines.join("\n"),
            file.header
        )
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.random_ratio(1, chances)
    }

    fn set(&mut self, field: &str, value: impl std::fmt::Debug) {
        self.lines.push(format!("{field} = {value:?}"));
    }

    fn promise(&mut self, name: &str, leasts: &[usize]) {
        let least = self.pick(leasts);
        let most = least + self.pick(&[0, 1, 3]);
        self.set(&format!("promises.{name}"), [least, most]);
    }

    /// Says where the start or the exit is, in one of the ways that a file can.
    fn place(&mut self, symbol: &str, rule: &str, header: &'static str) {
        let way = self.pick(&["symbol", "symbol", "both", "corner", "header", "border"]);
        let corner = self.pick(&CORNERS);
        if matches!(way, "symbol" | "both") {
            self.set(&format!("symbols.{symbol}"), &symbol[..1]);
        }
        match (way, rule) {
            ("symbol", "exit") => self.promise("exits", &[0, 1, 2]),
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
            self.promise("water", &[0, 1, 3]);
        }
        if motion == "tilt" && self.one_in(2) {
            self.set("symbols.decoy", "&");
            self.promise("decoys", &[0, 1, 2]);
        }
        if goal == "keys" || self.one_in(3) {
            self.set("symbols.keys", "xy");
            self.promise("keys", &[0, 1, 3]);
            let doors = self.pick(&["", "X", "XY"]);
            if !doors.is_empty() {
                self.set("symbols.doors", doors);
            }
            if doors == "XY" && self.one_in(2) {
                self.set("promises.paired_keys", true);
            }
        }
    }

    fn add_counts(&mut self) {
        for name in ["limit", "climbs", "jumps"] {
            let is_fixed = self.one_in(10);
            if is_fixed {
                self.set(&format!("rules.{name}"), 3);
            } else if self.one_in(10) {
                self.header.push(name);
                self.promise(name, &[1, 4]);
            }
        }
    }

    fn add_promises(&mut self) {
        self.promise("rows", &[1, 2, 4]);
        self.promise("cols", &[1, 3, 5]);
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

fn accepted_files(count: usize) -> impl Iterator<Item = &'static Problem> {
    (0..)
        .filter_map(|seed| try_problem(&File::text(seed)).ok())
        .take(count)
}

#[test]
fn each_gets_tests_that_keep_its_promises_or_is_told_what_to_change() {
    let mut with_tests = 0;
    for problem in accepted_files(30) {
        match tests_of(problem) {
            Ok(tests) => {
                with_tests += 1;
                for test in tests {
                    read_strictly(problem, &test.input);
                }
            }
            Err(refusal) => {
                assert!(
                    refusal.contains("promises"),
                    "{}\n{refusal}",
                    problem.source()
                );
            }
        }
    }
    assert!(with_tests >= 20, "{with_tests}");
}

#[test]
fn a_generated_board_keeps_its_promises_and_no_promise_is_why_none_is_found() {
    let mut with_board = 0;
    for problem in accepted_files(150) {
        let order = Order::for_problem(problem).with_effort(2000);
        let Ok(mut batch) = talchul::generate(&order) else {
            continue;
        };
        match batch.next().unwrap() {
            Ok(level) => {
                with_board += 1;
                read_strictly(problem, &problem.write(&[level]).unwrap());
            }
            Err(unmet) => {
                // A board that can be won within its limit would have met so loose an order.
                let is_won = |level| {
                    talchul::solve(level)
                        .route()
                        .is_some_and(|route| !route.is_empty())
                };
                assert!(
                    !unmet.nearest().is_some_and(is_won),
                    "{}\n{unmet:?}",
                    problem.source()
                );
            }
        }
    }
    assert!(with_board >= 90, "{with_board}");
}
