//! The section on a problem's limits of time and memory.

use talchul_core::problem::FunctionSite;

use super::Statement;
use crate::say;

impl Statement<'_> {
    /// The limits, and whether they are stated by the online judge or are our assumption.
    pub(super) fn limits(self) -> Vec<String> {
        let lang = self.lang;
        let Some(limits) = self.problem.limits else {
            return vec![say!(
                lang,
                "None: it can be solved, but not judged.",
                "없습니다. 풀 수는 있지만 채점할 수는 없습니다."
            )];
        };

        let time = limits.time.as_secs_f64();
        let memory = limits.megabytes;
        let mut sentences = vec![
            if limits.same_time && limits.python_and_jvm_time.is_none() {
                say!(
                    lang,
                    "{time} s in every language, and {memory} MB for C++.",
                    "모든 언어에서 {time}초, C++ 기준 {memory} MB."
                )
            } else {
                say!(
                    lang,
                    "{time} s and {memory} MB, for C++.",
                    "C++ 기준 {time}초, {memory} MB."
                )
            },
        ];

        if let Some(own_time) = limits.python_and_jvm_time {
            let own_time = own_time.as_secs_f64();
            sentences.push(say!(
                lang,
                "Python, Java and Kotlin get {own_time} s.",
                "Python, Java, Kotlin은 {own_time}초입니다."
            ));
        }

        let site = self.problem.function.as_ref().map(|function| function.site);
        let is_time_stated = site.and_then(FunctionSite::stated_time) == Some(limits.time);
        if limits.assumed && is_time_stated {
            sentences.push(say!(
                lang,
                "The memory is assumed, as the site does not state it.",
                "메모리는 사이트에 나와 있지 않아 가정한 값입니다."
            ));
        } else if limits.assumed {
            sentences.push(say!(
                lang,
                "These are assumed, as the site does not state them.",
                "사이트에 나와 있지 않아 가정한 값입니다."
            ));
        }
        sentences
    }
}
