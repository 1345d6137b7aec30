//! Compares the library with a brute force on random inputs, and checks that the inputs varied.

use std::collections::BTreeSet;

use talchul::GridProblem;

use super::dice::Dice;

/// The number of random inputs for each problem.
const INPUTS: usize = 400;

/// The fewest inputs of a problem that must keep its promises.
const FEWEST_COMPARED: usize = 150;

/// The fewest different outputs that those inputs must have.
const FEWEST_DIFFERENT_OUTPUTS: usize = 5;

/// The fewest inputs that must show a situation before it counts as tested.
pub const FEWEST_OF_A_KIND: usize = 5;

/// An input in the site's layout, and what the brute force makes of it.
pub struct Example {
    pub input: String,
    /// The whole output, or `None` if the input breaks a promise of the statement.
    pub output: Option<String>,
}

impl Example {
    /// An input that keeps every promise.
    pub fn valid(input: String, output: String) -> Self {
        Self {
            input,
            output: Some(output),
        }
    }

    /// An input that breaks a promise.
    pub fn invalid(input: String) -> Self {
        Self {
            input,
            output: None,
        }
    }

    /// An input that holds several cases between a `header` and a `footer`. It keeps the promises
    /// only if every case does.
    pub fn of_cases(header: &str, cases: Vec<Self>, footer: &str) -> Self {
        let body: String = cases.iter().map(|case| case.input.as_str()).collect();
        Self {
            input: format!("{header}{body}{footer}"),
            output: cases.into_iter().map(|case| case.output).collect(),
        }
    }
}

/// What the random inputs of one problem covered.
#[derive(Default)]
pub struct Coverage {
    /// The output for each input that kept the promises.
    outputs: Vec<String>,
    /// The number of inputs that broke a promise.
    invalid_inputs: usize,
}

impl Coverage {
    #[track_caller]
    pub fn assert_some_broke_a_promise(&self) {
        let count = self.invalid_inputs;
        assert!(
            count >= FEWEST_OF_A_KIND,
            "only {count} inputs broke a promise"
        );
    }

    #[track_caller]
    pub fn assert_some_printed(&self, wanted: &str) {
        let lines = self.outputs.iter().flat_map(|output| output.lines());
        let count = lines.filter(|&line| line == wanted).count();
        assert!(
            count >= FEWEST_OF_A_KIND,
            "only {count} lines were `{wanted}`"
        );
    }

    #[track_caller]
    fn assert_varied(&self) {
        let compared = self.outputs.len();
        assert!(
            compared >= FEWEST_COMPARED,
            "only {compared} answers were compared"
        );

        let different: BTreeSet<&String> = self.outputs.iter().collect();
        assert!(
            different.len() >= FEWEST_DIFFERENT_OUTPUTS,
            "the only outputs were {different:?}"
        );
    }
}

/// Runs random examples through the problem named `alias`. The strict check must accept exactly
/// the inputs that keep the promises, and on those the answer must be the brute force's.
#[track_caller]
pub fn compare(alias: &str, mut make_example: impl FnMut(&mut Dice) -> Example) -> Coverage {
    let problem = GridProblem::named(alias).expect("the problem should be built in");
    let mut dice = Dice::new();
    let mut coverage = Coverage::default();

    for _ in 0..INPUTS {
        let Example { input, output } = make_example(&mut dice);
        let verdict = problem.check_strict(&input);

        let Some(expected) = output else {
            assert!(
                verdict.is_err(),
                "{alias} missed a broken promise in\n{input}"
            );
            coverage.invalid_inputs += 1;
            continue;
        };
        assert!(verdict.is_ok(), "{alias} gave {verdict:?} for\n{input}");

        match problem.answer(&input) {
            Ok(answer) => assert_eq!(answer, expected, "{alias} on\n{input}"),
            Err(error) => panic!("{alias} failed with {error:?} on\n{input}"),
        }
        coverage.outputs.push(expected);
    }
    coverage.assert_varied();
    coverage
}
