//! The first lines of a report: what was judged, with which limits, and where those come from.

use talchul_report::document::Document;
use talchul_report::text::safe;
use talchul_report::{Size, say};

use super::JudgeReport;
use crate::program::{Language, Site, usual_limits};

impl JudgeReport<'_> {
    pub(super) fn add_header(&self, document: &mut Document) {
        let job = self.job;
        let program = safe(&job.program);
        let problem = job.problem;
        let time = job.limits.time.as_secs_f64();
        let memory = Size::from(job.limits.memory);
        document.paragraph(say!(
            job.lang,
            "{program} on {problem}, with {time} s of CPU time and {memory} for each input",
            "{problem} 채점: {program}, 입력마다 CPU 시간 {time}초, 메모리 {memory} 제한"
        ));
        if let Some(source) = self.source_of_limits() {
            document.paragraph(source);
        }
    }

    /// A sentence that says where the limits come from. It is `None` if the user set the limits, or
    /// if they come unchanged from the problem's file and no online judge is known.
    fn source_of_limits(&self) -> Option<String> {
        let job = self.job;
        let lang = job.lang;
        if !self.has_usual_limits_for(job.language) {
            return None;
        }

        let function = job.problem.function.as_ref();
        let stated_time = function.and_then(|function| function.site.stated_time());
        if stated_time == Some(job.limits.time) {
            return Some(say!(
                lang,
                "That is the time that Programmers gives a test. The memory is assumed.",
                "프로그래머스가 테스트마다 주는 시간입니다. 메모리는 가정한 값입니다."
            ));
        }
        if job.problem.limits.is_some_and(|limits| limits.assumed) {
            return Some(say!(
                lang,
                "The site states no limits, so these are assumed.",
                "사이트에 제한이 나와 있지 않아 가정한 값입니다."
            ));
        }
        if let Some(site) = job.site
            && !Site::is_like_baekjoon(job.site)
        {
            let name = site.name();
            return Some(say!(
                lang,
                "These are the limits of {name}, the same for every language.",
                "{name}의 제한이며, 모든 언어에 똑같습니다."
            ));
        }

        let has_language_allowance = !self.has_usual_limits_for(None);
        if has_language_allowance {
            return Some(say!(
                lang,
                "That is with Baekjoon's allowance for the language.",
                "백준이 이 언어에 더 주는 시간과 메모리를 포함한 값입니다."
            ));
        }
        job.site
            .map(|_| say!(lang, "These are Baekjoon's limits.", "백준의 제한입니다."))
    }

    /// Whether the job's limits are the ones that its online judge gives to `language`. `None` asks
    /// about the basic limits, without the extra time and memory for slow languages.
    fn has_usual_limits_for(&self, language: Option<Language>) -> bool {
        let job = self.job;
        usual_limits(job.problem, job.site, language).is_ok_and(|usual| usual == job.limits)
    }
}
