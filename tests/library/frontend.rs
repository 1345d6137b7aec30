//! What a front other than the command line needs. `scripts/wasm.sh` also runs these as wasm32,
//! where `usize` has 32 bits and there are no threads, files or clock.

use std::cell::Cell;
use std::task::{Context, Poll, Waker};

use talchul::{Level, Order, Problem, Solver};
use talchul_judge::{
    Finding, Job, Mode, Report as JudgeReport, Request, Run, Runner, SearchLength, Suite,
    Termination, Usage, Verdict, usual_limits,
};
use talchul_report::Lang;
use talchul_report::statement::Statement;
use talchul_report::verification::Attempt;

/// Runs a closure in place of a program, and makes the judge wait for each answer.
struct InProcess<F> {
    answer: F,
    parallelism: usize,
    /// What every warm run prints, if it offers them.
    warm: Option<&'static str>,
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
            let warm = self
                .warm
                .filter(|_| request.mode == Mode::Warm)
                .map(String::from);
            let (stdout, stderr) = (
                warm.unwrap_or_else(|| (self.answer)(&request.input, number))
                    .into(),
                String::new(),
            );
            let (termination, usage) = (Termination::Exit(0), Usage::default());
            Poll::Ready(Ok(Run {
                termination,
                usage,
                stdout,
                stderr,
            }))
        })
    }

    fn offers(&self, mode: Mode) -> bool {
        mode == Mode::Cold || (mode == Mode::Warm && self.warm.is_some())
    }

    fn parallelism(&self) -> usize {
        self.parallelism
    }
}

fn flood() -> &'static Problem {
    Problem::named("flood").unwrap()
}

fn right_answer(input: &str) -> String {
    flood()
        .answer(talchul::solve(&flood().read(input).unwrap()[0]).route())
        .unwrap()
}

fn judge(parallelism: usize, answer: impl Fn(&str, usize) -> String) -> (Job, Finding) {
    judge_on(&InProcess {
        answer,
        parallelism,
        warm: None,
        runs: 0.into(),
    })
}

fn judge_on(runner: &impl Runner) -> (Job, Finding) {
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
        timeout: std::time::Duration::from_secs(60),
        is_graded: false,
        own: Vec::new(),
        lang: Lang::En,
    };
    let suite = Suite::new(flood());
    let mut judging = Box::pin(job.run(runner, &suite));
    let poll = || {
        judging
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
    };
    let finding = std::iter::repeat_with(poll).find(Poll::is_ready);
    let Some(Poll::Ready(finding)) = finding else {
        unreachable!()
    };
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
        let (job, finding) = judge(parallelism, |input, _| {
            right_answer(&input.replace('*', "X"))
        });
        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command: "again",
            saved: None,
        };
        let page = report
            .replay(finding.counterexample.as_ref().unwrap())
            .unwrap();
        assert!(page.contains("The route that the mistake leads to"));
        assert!(
            report
                .json(None)
                .contains(r#""mistake":"water-never-spreads""#),
            "{}",
            report.json(None)
        );
        report.document().to_ansi()
    });
    assert_eq!(reports[0], reports[1]);
}

#[test]
fn a_failure_that_does_not_happen_alone_is_no_verdict() {
    let (_, finding) = judge(3, |input, run| {
        if run == 5 {
            "?".into()
        } else {
            right_answer(input)
        }
    });
    assert_eq!(finding.verdict(), Verdict::Accepted);
    assert_eq!(finding.hints, [talchul_judge::Hint::Flaky]);
}

#[test]
fn a_program_that_is_only_sometimes_wrong_on_one_input_does_not_pass() {
    let unsteady_input = std::cell::OnceCell::new();
    let (_, finding) = judge(3, |input, run| {
        let is_unsteady = run >= 5 && unsteady_input.get_or_init(|| input.to_owned()) == input;
        if is_unsteady && run % 10 == 5 {
            "?".into()
        } else {
            right_answer(input)
        }
    });
    assert_eq!(finding.verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_warm_run_never_convicts() {
    let answer = |input: &str, _| right_answer(input);
    let (_, finding) = judge_on(&InProcess {
        answer,
        parallelism: 2,
        warm: Some("?"),
        runs: 0.into(),
    });
    assert_eq!(
        (finding.verdict(), finding.was_warm, finding.hints),
        (Verdict::Accepted, false, vec![])
    );
}

#[test]
fn a_program_with_no_known_mistake_gets_evidence_and_no_suspect() {
    type Program = fn(&str, Option<usize>) -> Option<String>;
    let programs: [(Program, &str, &str); 6] = [
        (
            |_, _| Some("KAKTUS".into()),
            r#""pattern":"same-answer""#,
            "whatever the board",
        ),
        (
            |_, moves| moves.is_none().then(|| "-1".into()),
            r#""pattern":"other-spelling""#,
            "KAKTUS, it prints -1",
        ),
        (
            |_, moves| Some((moves? + 2).to_string()),
            r#""by":2"#,
            "off by +2",
        ),
        (
            |input, _| (input.matches('*').count() > 50).then(|| "0".into()),
            r#""from":51"#,
            "is 51 or more",
        ),
        (
            |_, moves| (moves? == 3).then(|| "4".into()),
            r#""probe":"move-exit""#,
            "[4]",
        ),
        (
            |input, _| Some(format!("debug\n{}", right_answer(input))),
            r#""behind":{"verdict":"AC""#,
            "Behind that",
        ),
    ];
    for (program, field, sentence) in programs {
        let (job, finding) = judge(1, |input, _| {
            let right = right_answer(input);
            program(input, right.trim().parse().ok()).unwrap_or(right)
        });
        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command: "again",
            saved: None,
        };
        let (json, text) = (report.json(None), report.document().to_ansi());
        assert!(
            json.contains(field) && text.contains(sentence),
            "{json}\n{text}"
        );
        assert!(
            json.contains(r#""mistake":null"#) && json.contains(r#""suspects":[]"#),
            "{json}"
        );
    }
}

#[test]
fn a_mistake_is_suspected_beside_a_fault_that_is_not_known() {
    let (job, finding) = judge(1, |input, _| {
        let answer = right_answer(&input.replace('*', "X"));
        if answer == "9\n" { "10".into() } else { answer }
    });
    let json = JudgeReport {
        job: &job,
        finding: &finding,
        command: "again",
        saved: None,
    }
    .json(None);
    assert!(
        json.contains(r#""mistake":null"#) && json.contains(r#""mistake":"water-never-spreads""#),
        "{json}"
    );
}

#[test]
fn reports_need_no_command_line() {
    let level: Level = "a.@A>".parse().unwrap();
    let (route, cause) = (
        "L L R L R R R R".parse().unwrap(),
        |it: talchul::Shortage| it.to_string(),
    );
    let attempt = Attempt {
        level: &level,
        route: &route,
        problem: None,
        finds_mistake: true,
        scores_moves: false,
        cause: &cause,
    };
    let verified = attempt.verify(&mut Solver::new(), |_| std::ops::ControlFlow::Continue(()));
    assert!(
        verified
            .unwrap()
            .document()
            .to_plain_text()
            .contains("move 4 (L) is the first that loses time")
    );
    let statement = Statement {
        problem: flood(),
        lang: Lang::En,
    };
    assert!(
        statement
            .document()
            .to_plain_text()
            .contains("After each move the water spreads")
    );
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
        text.bytes().fold(0_u32, |sum, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        })
    });
    assert_eq!(checksums, [3_417_652_191, 913_632_490, 2_916_386_612]);
}
