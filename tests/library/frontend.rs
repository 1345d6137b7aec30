//! Tests of what a frontend other than the command line needs: the judge over a runner of its own,
//! reports, and seeded generation.
//!
//! `scripts/wasm.sh` also runs these tests as wasm32, where `usize` has 32 bits and there are no
//! threads, files or clock.
//!
//! A runner (`Runner`) starts the program that is judged. A cold run starts a new process, and a
//! warm run reuses a running one.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use talchul::{Level, Order, Problem, Shortage, Solver};
use talchul_core::problem::AnyProblem;
use talchul_judge::{
    Finding, Hint, Job, JudgeReport, Mode, Request, Run, Runner, SearchLength, Suite, Termination,
    Usage, Verdict, usual_limits,
};
use talchul_report::Lang;
use talchul_report::statement::Statement;
use talchul_report::verification::Attempt;

/// A runner whose program is a closure.
struct ClosureRunner<F> {
    /// Takes an input and the number of the run, counted from 0, and returns the output.
    program: F,
    parallelism: usize,
    /// What every warm run prints. If this is `None`, the runner offers no warm runs.
    warm_output: Option<&'static str>,
    runs_started: Cell<usize>,
}

impl<F: Fn(&str, usize) -> String> ClosureRunner<F> {
    /// A runner that makes cold runs, one at a time.
    fn new(program: F) -> Self {
        Self {
            program,
            parallelism: 1,
            warm_output: None,
            runs_started: Cell::new(0),
        }
    }

    fn with_parallelism(self, parallelism: usize) -> Self {
        Self {
            parallelism,
            ..self
        }
    }

    fn with_warm_output(self, output: &'static str) -> Self {
        Self {
            warm_output: Some(output),
            ..self
        }
    }
}

impl<F: Fn(&str, usize) -> String> Runner for ClosureRunner<F> {
    fn start(&self, request: Request) -> impl Future<Output = anyhow::Result<Run>> {
        let run_number = self.runs_started.get();
        self.runs_started.set(run_number + 1);

        async move {
            yield_once().await;
            let output = match self.warm_output {
                Some(output) if request.mode == Mode::Warm => output.to_owned(),
                _ => (self.program)(&request.input, run_number),
            };
            Ok(Run {
                termination: Termination::Exit(0),
                usage: Usage::default(),
                stdout: output.into_bytes(),
                stderr: String::new(),
            })
        }
    }

    fn offers(&self, mode: Mode) -> bool {
        mode == Mode::Cold || (mode == Mode::Warm && self.warm_output.is_some())
    }

    fn parallelism(&self) -> usize {
        self.parallelism
    }
}

/// A future that is ready only the second time it is polled. It makes the judge wait, as a
/// browser's worker does.
fn yield_once() -> impl Future<Output = ()> {
    let mut was_polled = false;
    std::future::poll_fn(move |_| {
        if was_polled {
            return Poll::Ready(());
        }
        was_polled = true;
        Poll::Pending
    })
}

/// Polls `future` until it is ready.
fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    let mut context = Context::from_waker(Waker::noop());
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut context) {
            return value;
        }
    }
}

fn flood() -> &'static AnyProblem {
    AnyProblem::named("flood").unwrap()
}

fn right_answer(input: &str) -> String {
    let problem = Problem::named("flood").unwrap();
    let levels = problem.read(input).unwrap();
    let solution = talchul::solve(&levels[0]);
    problem.answer(solution.route()).unwrap()
}

/// The answer of a program that treats water as rock, so that the water never spreads.
fn answer_if_water_never_spreads(input: &str) -> String {
    right_answer(&input.replace('*', "X"))
}

/// A finished judging of a program for the problem `flood`.
struct Judged {
    job: Job,
    finding: Finding,
}

impl Judged {
    fn report(&self) -> JudgeReport<'_> {
        JudgeReport {
            job: &self.job,
            finding: &self.finding,
            command: "again",
            saved: None,
        }
    }

    fn json(&self) -> String {
        self.report().json(None)
    }

    fn text(&self) -> String {
        self.report().document().to_ansi()
    }
}

/// Judges the program of `runner` on the problem `flood`.
fn judge(runner: &impl Runner) -> Judged {
    let job = Job {
        problem: flood(),
        program: "a closure".into(),
        language: None,
        site: None,
        file: String::new(),
        source: String::new(),
        limits: usual_limits(flood(), None, None).unwrap(),
        seed: 0,
        search: SearchLength::Usual,
        timeout: Duration::from_secs(60),
        is_graded: false,
        own_inputs: Vec::new(),
        lang: Lang::En,
    };
    let suite = Suite::new(flood());
    let finding = block_on(job.run(runner, &suite)).unwrap();
    Judged { job, finding }
}

#[test]
fn a_right_program_passes_with_no_clock_to_end_the_search() {
    let finding = judge(&ClosureRunner::new(|input, _| right_answer(input))).finding;

    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert!(finding.tried > Suite::new(flood()).solved().unwrap().count());
}

#[test]
fn a_wrong_program_gets_the_same_report_however_many_runs_go_at_once() {
    let mut texts = Vec::new();
    for parallelism in [1, 3] {
        let runner = ClosureRunner::new(|input, _| answer_if_water_never_spreads(input));
        let judged = judge(&runner.with_parallelism(parallelism));

        let counterexample = judged.finding.counterexample.as_ref().unwrap();
        let page = judged.report().replay(counterexample).unwrap();
        assert!(page.contains("The route that the mistake leads to"));

        let json = judged.json();
        assert!(
            json.contains(r#""mistake":"water-never-spreads""#),
            "{json}"
        );
        texts.push(judged.text());
    }
    assert_eq!(texts[0], texts[1]);
}

#[test]
fn a_failure_that_does_not_happen_alone_is_no_verdict() {
    let runner = ClosureRunner::new(|input, run_number| {
        if run_number == 5 {
            "?".into()
        } else {
            right_answer(input)
        }
    });
    let finding = judge(&runner.with_parallelism(3)).finding;

    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert_eq!(finding.hints, [Hint::Flaky]);
}

#[test]
fn a_program_that_is_only_sometimes_wrong_on_one_input_does_not_pass() {
    // The program is wrong on the input of run 5, but only in every tenth run.
    let flaky_input = OnceCell::new();
    let runner = ClosureRunner::new(|input, run_number| {
        let is_flaky = run_number >= 5 && flaky_input.get_or_init(|| input.to_owned()) == input;
        if is_flaky && run_number % 10 == 5 {
            "?".into()
        } else {
            right_answer(input)
        }
    });
    let finding = judge(&runner.with_parallelism(3)).finding;

    assert_eq!(finding.verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_warm_run_alone_never_fails_a_program() {
    let runner = ClosureRunner::new(|input, _| right_answer(input));
    let finding = judge(&runner.with_parallelism(2).with_warm_output("?")).finding;

    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert!(!finding.was_warm);
    assert_eq!(finding.hints, []);
}

/// A bug that is none of the mistakes that the judge knows, and what the report must say about it.
struct UnknownBug {
    /// Takes an input and its right number of moves, if the input can be won. Returns the wrong
    /// output, or `None` if the bug does not affect that input.
    wrong_output: fn(&str, Option<usize>) -> Option<String>,
    /// A text that the JSON report must contain.
    in_json: &'static str,
    /// A text that the report for people must contain.
    in_text: &'static str,
}

const UNKNOWN_BUGS: [UnknownBug; 6] = [
    UnknownBug {
        wrong_output: |_, _| Some("KAKTUS".into()),
        in_json: r#""pattern":"same-answer""#,
        in_text: "whatever the board",
    },
    UnknownBug {
        wrong_output: |_, moves| moves.is_none().then(|| "-1".into()),
        in_json: r#""pattern":"other-spelling""#,
        in_text: "KAKTUS, it prints -1",
    },
    UnknownBug {
        wrong_output: |_, moves| Some((moves? + 2).to_string()),
        in_json: r#""by":2"#,
        in_text: "off by +2",
    },
    UnknownBug {
        wrong_output: |input, _| (input.matches('*').count() > 50).then(|| "0".into()),
        in_json: r#""from":51"#,
        in_text: "is 51 or more",
    },
    UnknownBug {
        wrong_output: |_, moves| (moves == Some(3)).then(|| "4".into()),
        in_json: r#""probe":"move-exit""#,
        in_text: "[4]",
    },
    UnknownBug {
        wrong_output: |input, _| Some(format!("debug\n{}", right_answer(input))),
        in_json: r#""behind":{"verdict":"AC""#,
        in_text: "Behind that",
    },
];

#[test]
fn a_program_with_no_known_mistake_gets_evidence_and_no_suspect() {
    for bug in UNKNOWN_BUGS {
        let judged = judge(&ClosureRunner::new(|input, _| {
            let right = right_answer(input);
            let moves = right.trim().parse().ok();
            (bug.wrong_output)(input, moves).unwrap_or(right)
        }));

        let json = judged.json();
        let text = judged.text();
        assert!(json.contains(bug.in_json), "{json}");
        assert!(text.contains(bug.in_text), "{text}");
        assert!(json.contains(r#""mistake":null"#), "{json}");
        assert!(json.contains(r#""suspects":[]"#), "{json}");
    }
}

#[test]
fn a_mistake_is_suspected_beside_an_unknown_bug() {
    let judged = judge(&ClosureRunner::new(|input, _| {
        let answer = answer_if_water_never_spreads(input);
        if answer == "9\n" { "10".into() } else { answer }
    }));

    // No mistake is named for certain, but one is in the list of suspects.
    let json = judged.json();
    assert!(json.contains(r#""mistake":null"#), "{json}");
    assert!(
        json.contains(r#""mistake":"water-never-spreads""#),
        "{json}"
    );
}

#[test]
fn reports_need_no_command_line() {
    let level: Level = "a.@A>".parse().unwrap();
    let route = "L L R L R R R R".parse().unwrap();
    let attempt = Attempt {
        level: &level,
        route: &route,
        problem: None,
        finds_mistake: true,
        scores_moves: false,
        cause: &|shortage: Shortage| shortage.to_string(),
    };
    let verified = attempt.verify(&mut Solver::new(), |_| ControlFlow::Continue(()));
    let text = verified.unwrap().document().to_plain_text();
    assert!(text.contains("move 4 (L) is the first that loses time"));

    let statement = Statement {
        problem: flood(),
        lang: Lang::En,
    };
    let text = statement.document().to_plain_text();
    assert!(text.contains("After each move the water spreads"));
}

/// A checksum of the two levels that `order` gives for a fixed seed.
fn checksum_of_levels(order: Order) -> u32 {
    let mut checksum = 0_u32;
    for level in talchul::generate(&order.with_count(2).with_seed(7)).unwrap() {
        for byte in level.unwrap().to_string().bytes() {
            checksum = checksum.wrapping_mul(31).wrapping_add(byte.into());
        }
    }
    checksum
}

#[test]
fn a_seed_gives_the_same_levels_on_every_target() {
    let orders = [
        Order::new().with_keys().with_water(),
        Order::new().with_rows(300).with_cols(300),
        Order::for_problem(Problem::named("marbles").unwrap()).with_moves(8..=10),
    ];
    let checksums = orders.map(checksum_of_levels);
    assert_eq!(checksums, [3_417_652_191, 913_632_490, 2_916_386_612]);
}
