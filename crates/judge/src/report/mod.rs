//! The judge's report as text: the failing input, both outputs, the routes and the cause.

mod browser;
mod causes;
mod excerpt;
mod gradebook;
mod json;
mod replay;
mod wording;

use std::cmp::Ordering;
use std::fmt::{self, Formatter};

use crate::finding::{Behind, Counterexample, Finding};
use crate::hint::Hint;
use crate::job::Job;
use crate::levels::{Case, Test};
use crate::program::{Site, usual_limits};
use crate::run::{OUTPUT_LIMIT, OutputEnd, Termination, Trial, Usage, Verdict, Workarounds};
use causes::Cause;
use excerpt::excerpt;
pub use gradebook::{Gradebook, Row};
use talchul_core::analyze::{edit, has_choices};
use talchul_core::rules::{Game, Route, Status};
use talchul_render::Animation;
use talchul_report::Diagram;
use talchul_report::Size;
use talchul_report::style::{BAD, BOLD, CAUTION, GOOD};
use talchul_report::text::{safe, safe_lines};
use talchul_report::{Lang, Wording, say};

/// The most lines, and the longest line, of an input that is printed whole.
const PRINTED: usize = 104;
/// The longest that is, where a whole board stands on one line.
const PRINTED_ARGUMENT: usize = 1000;
/// The most moves that are listed.
const LISTED: usize = 60;

/// A finding, for a person. It is displayed with colour codes.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    pub job: &'a Job,
    pub finding: &'a Finding,
    /// The command that repeats the run.
    pub command: &'a str,
    /// The name of the file that holds the counterexample, if one does.
    pub saved: Option<&'a str>,
}

impl Test {
    /// Whether the input can be copied from a terminal.
    pub fn is_printable(&self) -> bool {
        let longest = if self.problem.function.is_some() {
            PRINTED_ARGUMENT
        } else {
            PRINTED
        };
        self.input.lines().count() <= PRINTED
            && self.input.lines().all(|line| line.len() <= longest)
    }

    /// The input, or the start of one that is too large.
    fn listing(&self, lang: Lang) -> String {
        if self.is_printable() {
            self.input.clone()
        } else {
            excerpt(&self.input, 4, 0, lang)
        }
    }
}

/// The colour in which a verdict is shown.
fn style_of(verdict: Verdict) -> anstyle::Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Undecided => CAUTION,
        _ => BAD,
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.header(f)?;
        self.body(f)?;
        let warnings = self.finding.hints.iter().filter(|hint| hint.is_warning());
        warnings
            .map(|hint| self.job.hint(hint))
            .try_for_each(|cause| write_cause(f, &cause))?;
        heading(
            f,
            &say!(self.job.lang, "To repeat this run", "다시 실행하려면"),
        )?;
        writeln!(f, "{}", safe_lines(self.command))
    }
}

impl Report<'_> {
    fn header(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Job {
            problem,
            site,
            ref program,
            language,
            limits,
            lang,
            ..
        } = self.job;
        let (program, time, memory) = (
            safe(program),
            limits.time.as_secs_f64(),
            Size::from(limits.memory),
        );
        let text = say!(
            lang,
            "{program} on {problem}, with {time} s of CPU time and {memory} for each input",
            "{problem} 채점: {program}, 입력마다 CPU 시간 {time}초, 메모리 {memory} 제한"
        );
        writeln!(f, "{text}")?;
        let is_usual =
            |language| usual_limits(problem, site, language).is_ok_and(|it| it == limits);
        let site_time = problem
            .function
            .as_ref()
            .and_then(|function| function.site.stated_time());
        let whose = match site.map(Site::name) {
            _ if !is_usual(language) => return Ok(()),
            _ if site_time == Some(limits.time) => say!(
                lang,
                "That is the time that Programmers gives a test. The memory is assumed.",
                "프로그래머스가 테스트마다 주는 시간입니다. 메모리는 가정한 값입니다."
            ),
            _ if problem.limits.is_some_and(|limits| limits.assumed) => {
                say!(
                    lang,
                    "The site states no limits, so these are assumed.",
                    "사이트에 제한이 나와 있지 않아 가정한 값입니다."
                )
            }
            Some(name) if !Site::is_like_baekjoon(site) => {
                say!(
                    lang,
                    "These are the limits of {name}, the same for every language.",
                    "{name}의 제한이며, 모든 언어에 똑같습니다."
                )
            }
            Some(_) if is_usual(None) => {
                say!(lang, "These are Baekjoon's limits.", "백준의 제한입니다.")
            }
            None if is_usual(None) => return Ok(()),
            _ => say!(
                lang,
                "That is with Baekjoon's allowance for the language.",
                "백준이 이 언어에 더 주는 시간과 메모리를 포함한 값입니다."
            ),
        };
        writeln!(f, "{whose}")
    }

    /// The verdict, what shows it, and why; and the same for what is behind it.
    fn body(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lang, finding) = (self.job.lang, self.finding);
        let (verdict, causes) = (finding.verdict(), self.job.causes(finding));
        let style = style_of(verdict);
        let name = format!(
            "{style}{} ({verdict}){style:#}",
            wording::verdict(verdict, lang)
        );
        if let Some(failure) = &finding.counterexample {
            writeln!(f, "\n{name}: {}", self.origin(failure))?;
            self.evidence(f, &failure.trial)?;
            // A screen has room for the routes or for a listing.
            if finding.behind.is_none() && causes.iter().all(|cause| cause.listing.is_empty()) {
                self.routes(f, failure)?;
            }
        } else if let Some(output) = &finding.compiler_output {
            write!(f, "\n{name}\n\n{}", excerpt(output, 30, 3, lang))?;
        } else if let Some(hindrance) = &finding.hindrance {
            self.hindered(f, hindrance)?;
        } else if verdict == Verdict::Undecided {
            writeln!(f, "\n{name}: {}", self.undecided())?;
        } else {
            writeln!(f, "\n{name}: {}", self.pass())?;
        }
        let unknown = causes::unknown(self.job, verdict).filter(|_| causes.is_empty());
        causes
            .iter()
            .chain(&unknown)
            .try_for_each(|cause| write_cause(f, cause))?;
        let Some(Behind {
            workarounds,
            finding,
        }) = self.finding.behind.as_deref()
        else {
            return Ok(());
        };
        heading(f, &self.behind(workarounds))?;
        Self {
            finding,
            saved: None,
            ..*self
        }
        .body(f)
    }

    fn pass(&self) -> String {
        if self.finding.is_from_browser {
            return self.pass_in_browser();
        }
        let lang = self.job.lang;
        let tried = self.finding.tried;
        let most = self.figures(self.finding.peak);
        say!(
            lang,
            "right on all {tried} inputs tried, using at most {most}.\nThat is no proof: the real judge has other inputs. To search further, raise --search or change --seed.",
            "테스트 {tried}개를 모두 통과했습니다. 최대 사용량은 {most}입니다.\n실제 채점 데이터는 이와 다르므로 정답이라는 증명은 아닙니다. 더 찾아보려면 --search를 늘리거나 --seed를 바꿔 보세요."
        )
    }

    fn undecided(&self) -> String {
        let lang = self.job.lang;
        let seconds = self.job.timeout.as_secs_f64();
        let progress = match self.finding.tried {
            0 => say!(
                lang,
                "the time ran out after {seconds} s, before any test was tried.",
                "테스트를 하나도 실행하기 전에 {seconds}초가 지나 중단했습니다."
            ),
            tried => say!(
                lang,
                "the time ran out after {seconds} s, at test {tried}. No test has failed so far.",
                "{seconds}초가 지나 {tried}번째 테스트에서 중단했습니다. 여기까지 틀린 테스트는 없습니다."
            ),
        };
        let advice = if self.finding.is_from_browser {
            say!(
                lang,
                "To try them all, press the button below.",
                "모두 실행하려면 아래 버튼을 누르세요."
            )
        } else {
            say!(
                lang,
                "To try them all, raise --timeout.",
                "모두 실행하려면 --timeout을 늘리세요."
            )
        };
        say!(
            lang,
            "{progress}\nThis is not a pass, since tests remain. {advice}",
            "{progress}\n남은 테스트가 있으므로 통과가 아닙니다. {advice}"
        )
    }

    fn behind(&self, workarounds: &Workarounds) -> String {
        let (lang, file) = (
            self.job.lang,
            safe(workarounds.file.as_deref().unwrap_or_default()),
        );
        match workarounds.answer_at {
            Some(OutputEnd::First) => say!(
                lang,
                "Behind that, on small boards and by the start of the output alone:",
                "작은 판에서 출력의 앞부분만 보고 채점하면:"
            ),
            Some(OutputEnd::Last) => say!(
                lang,
                "Behind that, on small boards and by the end of the output alone:",
                "작은 판에서 출력의 끝부분만 보고 채점하면:"
            ),
            None => say!(
                lang,
                "Behind that, with the input in {file}:",
                "입력을 {file}에 넣어 주고 채점하면:"
            ),
        }
    }

    fn origin(&self, failure: &Counterexample) -> String {
        let (lang, number) = (self.job.lang, self.finding.tried);
        if self.finding.hints.contains(&Hint::StateBetweenCalls) {
            let calls = failure.trial.test.boards.len();
            return say!(
                lang,
                "when it is called on these {calls} inputs in one process, the last call fails.",
                "한 프로세스에서 아래 입력 {calls}개로 차례로 호출하면 마지막 호출이 실패합니다."
            );
        }
        let mut text = match &failure.own {
            Some(name) => {
                let name = safe(name);
                say!(
                    lang,
                    "your input {name} fails",
                    "직접 주신 입력({name})에서 실패했습니다"
                )
            }
            None => {
                say!(
                    lang,
                    "test {number} fails",
                    "{number}번째 테스트에서 실패했습니다"
                )
            }
        };
        text += &match failure.size {
            None => String::new(),
            Some(Ordering::Less) => {
                say!(
                    lang,
                    ", and so does this simpler one",
                    ". 아래는 더 간단하게 줄인 반례입니다"
                )
            }
            Some(_) => say!(
                lang,
                ", and so does this one",
                ". 아래는 원인이 더 잘 드러나는 다른 반례입니다"
            ),
        };
        text + "."
    }

    /// The input, both outputs, and how the run ended. Nothing is indented, so all can be copied.
    fn evidence(
        &self,
        f: &mut Formatter<'_>,
        Trial {
            test, run, verdict, ..
        }: &Trial<Test>,
    ) -> fmt::Result {
        let lang = self.job.lang;
        let [input, expected, got] = wording::listings(test.problem, lang);
        heading(f, &input)?;
        f.write_str(&test.listing(lang))?;
        if let Some(path) = self.saved.map(safe) {
            writeln!(
                f,
                "\n{}",
                say!(
                    lang,
                    "The input is saved in {path}",
                    "입력을 저장한 파일: {path}"
                )
            )?;
        }
        heading(f, &expected)?;
        f.write_str(&excerpt(&test.expected, 12, 3, lang))?;
        heading(f, &got)?;
        match excerpt(&String::from_utf8_lossy(&run.stdout), 12, 3, lang).as_str() {
            "" => writeln!(f, "{}", say!(lang, "(nothing)", "(없음)"))?,
            output => f.write_str(output)?,
        }
        let errors = excerpt(&run.stderr, 6, 6, lang);
        if !errors.is_empty() {
            let title = match test.problem.function {
                Some(_) => say!(lang, "What it printed", "내 함수가 출력한 내용"),
                None => say!(lang, "Standard error", "표준 에러"),
            };
            heading(f, &title)?;
            f.write_str(&errors)?;
        }
        let (used, wall) = (
            self.figures(run.usage),
            self.job.limits.wall().as_secs_f64(),
        );
        let most = Size(OUTPUT_LIMIT);
        let ending = match run.termination {
            Termination::OutOfWallTime => say!(
                lang,
                "It had not ended after {wall} s on the clock, having used {used}.",
                "실제 시간으로 {wall}초가 지나도 끝나지 않았습니다. 그때까지의 사용량은 {used}입니다."
            ),
            Termination::OutOfTime if self.finding.is_from_browser => {
                self.too_slow_in_browser(&used)
            }
            _ if *verdict == Verdict::MemoryLimit && self.finding.is_from_browser => {
                say!(
                    lang,
                    "It used more memory than the limit.",
                    "메모리를 제한보다 많이 썼습니다."
                )
            }
            _ if verdict.is_resource_limit() => {
                say!(
                    lang,
                    "It was stopped after using {used}.",
                    "중단될 때까지의 사용량은 {used}입니다."
                )
            }
            Termination::OutOfOutput => {
                say!(
                    lang,
                    "It was stopped after printing {most}.",
                    "출력이 {most}를 넘어 중단했습니다."
                )
            }
            Termination::Crash(cause) => {
                say!(
                    lang,
                    "It crashed with {cause}.",
                    "비정상 종료했습니다({cause})."
                )
            }
            Termination::StackOverflow => {
                say!(lang, "It ran out of stack.", "스택이 부족해 종료했습니다.")
            }
            Termination::Exit(code) if code != 0 => {
                say!(
                    lang,
                    "It exited with code {code}.",
                    "비정상 종료했습니다(종료 코드 {code})."
                )
            }
            _ => return Ok(()),
        };
        writeln!(f, "\n{ending}")
    }

    /// The right route, and the one that the program's mistake leads to.
    fn routes(&self, f: &mut Formatter<'_>, failure: &Counterexample) -> fmt::Result {
        let lang = self.job.lang;
        let [case] = &failure.trial.test.cases[..] else {
            return Ok(());
        };
        if failure.trial.verdict.is_resource_limit() {
            return Ok(());
        }
        match (&case.route, case.level.settings().limit) {
            _ if !has_choices(&case.level) => writeln!(f, "\n{}", self.animation(case).summary())?,
            (Some(route), _) => {
                self.draw(
                    f,
                    &wording::right_route(self.job.problem, lang),
                    case,
                    route,
                )?;
            }
            (None, Some(limit)) => {
                let text = say!(
                    lang,
                    "No route wins within {limit} moves.",
                    "{limit}번 안에 성공하는 방법이 없습니다."
                );
                writeln!(f, "\n{text}")?;
            }
            (None, None) => {
                writeln!(
                    f,
                    "\n{}",
                    say!(lang, "No route wins.", "탈출할 방법이 없습니다.")
                )?;
            }
        }
        let Some((title, route)) = self.wrong_route(failure) else {
            return Ok(());
        };
        let mut game = Game::new(&case.level);
        let ending = game.play_all(&route);
        if ending == Ok(Status::Won) {
            return Ok(());
        }
        self.draw(f, &title, case, &route)?;
        writeln!(
            f,
            "{}",
            wording::why_it_fails(&game, ending, self.job.problem, lang)
        )
    }

    /// The route that the program printed, or else the one that its mistake leads to, with a title.
    fn wrong_route(&self, failure: &Counterexample) -> Option<(String, Route)> {
        let (lang, Trial { test, run, .. }) = (self.job.lang, &failure.trial);
        if let Some(route) = test.printed_route(&run.stdout) {
            return Some((
                say!(
                    lang,
                    "The route that you printed",
                    "내 프로그램이 출력한 경로"
                ),
                route,
            ));
        }
        let route = self
            .finding
            .explanation
            .named_mistakes
            .as_ref()?
            .mistaken_route
            .clone()?;
        Some((
            say!(
                lang,
                "The route that the mistake leads to",
                "내 프로그램이 찾은 것으로 보이는 경로"
            ),
            route,
        ))
    }

    /// The right route, or how far the hero can get.
    fn animation<'a>(&self, case: &'a Case) -> Animation<'a> {
        let animation = match &case.route {
            Some(route) => Animation::of(&case.level, route),
            None => Animation::of_unsolvable(&case.level),
        };
        animation.in_words(Wording::of(self.job.problem, self.job.lang))
    }

    fn draw(&self, f: &mut Formatter<'_>, title: &str, case: &Case, route: &Route) -> fmt::Result {
        let moves = route.len();
        let listed: Route = route.iter().copied().take(LISTED).collect();
        let more = if moves > LISTED { " ..." } else { "" };
        let plural = if moves == 1 { "" } else { "s" };
        let count = say!(self.job.lang, "{moves} move{plural}", "총 {moves}번 이동");
        writeln!(f, "\n{BOLD}{title}{BOLD:#} ({count}): {listed}{more}")?;
        // A route that is too long is drawn to its end.
        let level = edit::unlimited(&case.level);
        let diagram = Diagram::new(&level, route).with_legend(&self.job.problem.legend);
        if !diagram.fits() {
            return Ok(());
        }
        write!(f, "{diagram}")?;
        // The mistaken route is the first to be drawn only if there is no right one.
        if case.route.as_ref().is_none_or(|right| right == route) {
            writeln!(
                f,
                "{}",
                wording::legend(self.job.problem, &case.level, self.job.lang)
            )?;
        }
        Ok(())
    }

    fn figures(&self, usage: Usage) -> String {
        let (time, memory) = (usage.time.as_secs_f64(), Size::from(usage.memory));
        if self.finding.is_from_browser {
            say!(
                self.job.lang,
                "{time:.2} s on the clock",
                "실제 시간 {time:.2}초"
            )
        } else if usage.memory == 0 {
            // A run can be too short for its memory to be seen.
            say!(
                self.job.lang,
                "{time:.2} s of CPU time",
                "CPU 시간 {time:.2}초"
            )
        } else {
            say!(
                self.job.lang,
                "{time:.2} s of CPU time and {memory}",
                "CPU 시간 {time:.2}초, 메모리 {memory}"
            )
        }
    }
}

fn heading(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    writeln!(f, "\n{BOLD}{text}{BOLD:#}")
}

/// Each sentence gets a line of its own.
fn write_cause(
    f: &mut Formatter<'_>,
    Cause {
        title,
        text,
        listing,
        ..
    }: &Cause,
) -> fmt::Result {
    write!(f, "\n{CAUTION}{title}{CAUTION:#}\n{listing}")?;
    text.split_inclusive(". ")
        .try_for_each(|sentence| writeln!(f, "{}", sentence.trim_end()))
}
