//! What a front other than the command line needs. `scripts/wasm.sh` also runs these as wasm32,
//! where `usize` has 32 bits and there are no threads, files or clock.

#![cfg(feature = "judge")]

use std::cell::Cell;
use std::task::{Context, Poll, Waker};

use talchul::judge::{
    Finding, Job, Report, Request, Run, Runner, Suite, Termination, Usage, Verdict, usual_limits,
};
use talchul::report::verification::Attempt;
use talchul::report::{Lang, problems};
use talchul::{Level, Order, Problem, Solver};

/// Runs a closure in place of a program, and makes the judge wait for each answer.
struct InProcess<F> {
    answer: F,
    parallelism: usize,
    runs: Cell<usize>,
}

impl<F: Fn(&str, usize) -> String> Runner for InProcess<F> {
    fn start(&self, request: Request) -> impl Future<Output = anyhow::Result<Run>> {
        let number = self.runs.replace(self.runs.get() + 1);
        let mut has_waited = false;
        std::future::poll_fn(move |_| {
            if !std::mem::replace(&mut has_waited, true) {
                return Poll::Pending;
            }
            let (stdout, stderr) = ((self.answer)(&request.input, number).into(), String::new());
            let (termination, usage) = (Termination::Exit(0), Usage::default());
            Poll::Ready(Ok(Run { termination, usage, stdout, stderr }))
        })
    }

    fn parallelism(&self) -> usize {
        self.parallelism
    }
}

fn flood() -> &'static Problem {
    Problem::named("flood").unwrap()
}

fn right_answer(input: &str) -> String {
    flood().answer(talchul::solve(&flood().read(input).unwrap()[0]).route())
}

fn judge(parallelism: usize, answer: impl Fn(&str, usize) -> String) -> (Job, Finding) {
    let job = Job {
        problem: flood(),
        program: "a closure".into(),
        language: None,
        source: String::new(),
        limits: usual_limits(flood(), None).unwrap(),
        seed: 0,
        search: None,
        own: Vec::new(),
        lang: Lang::En,
    };
    let (runner, suite) = (InProcess { answer, parallelism, runs: 0.into() }, Suite::new(flood()));
    let mut judging = Box::pin(job.run(&runner, &suite));
    let poll = || judging.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    let finding = std::iter::repeat_with(poll).find(Poll::is_ready);
    let Some(Poll::Ready(finding)) = finding else { unreachable!() };
    drop(judging);
    (job, finding.unwrap())
}

#[test]
fn a_right_program_passes_with_no_clock_to_end_the_search() {
    let (_, finding) = judge(1, |input, _| right_answer(input));
    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert!(finding.tried > Suite::new(flood()).solved().count());
}

#[test]
fn a_wrong_program_gets_the_same_report_however_many_runs_go_at_once() {
    let reports = [1, 3].map(|parallelism| {
        let (job, finding) = judge(parallelism, |input, _| right_answer(&input.replace('*', "X")));
        let report = Report { job: &job, finding: &finding, command: "again", saved: None };
        let page = report.replay(finding.counterexample.as_ref().unwrap()).unwrap();
        assert!(page.contains("The route that the mistake leads to"));
        assert!(report.json().contains(r#""mistake":"water-never-spreads""#), "{}", report.json());
        report.to_string()
    });
    assert_eq!(reports[0], reports[1]);
}

#[test]
fn a_failure_that_does_not_happen_alone_is_no_verdict() {
    let (_, finding) =
        judge(3, |input, run| if run == 5 { "?".into() } else { right_answer(input) });
    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert_eq!(finding.hints, [talchul::judge::Hint::Flaky]);
}

#[test]
fn reports_need_no_command_line() {
    let level: Level = "a.@A>".parse().unwrap();
    let (route, cause) =
        ("L L R L R R R R".parse().unwrap(), |it: talchul::Shortage| it.to_string());
    let attempt =
        Attempt { level: &level, route: &route, problem: None, finds_mistake: true, cause: &cause };
    let verified = attempt.verify(&mut Solver::new(), |_| std::ops::ControlFlow::Continue(()));
    assert!(verified.unwrap().to_string().contains("move 4 (L) is the first that loses time"));
    assert!(problems::statement(flood()).contains("Then the water spreads"));
}

#[test]
fn a_seed_gives_the_same_levels_on_every_target() {
    let orders = [
        Order::new().with_keys().with_water(),
        Order::new().with_rows(300).with_cols(300),
        Order::for_problem(Problem::named("marbles").unwrap()).with_moves(8..=10),
    ];
    let checksums = orders.map(|order| {
        let levels = talchul::generate(&order.with_count(2).with_seed(7)).unwrap();
        let text: String = levels.map(|level| level.unwrap().to_string()).collect();
        text.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    });
    assert_eq!(checksums, [2_223_934_173, 913_632_490, 2_916_386_612]);
}
