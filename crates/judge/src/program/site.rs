//! The online judges, and the limits that each gives a language.
//!
//! A problem's file states the limits for C and C++. Baekjoon gives slower languages extra time and
//! memory, and the other sites do not.

use std::time::Duration;

use anyhow::{Context, Result};
use talchul_core::problem::ProblemInfo;

use super::Language;
use crate::run::Limits;

/// An online judge that accepts whole programs (and not single functions), and states limits for
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// Baekjoon Online Judge.
    Baekjoon,
    /// Codeforces.
    Codeforces,
    /// The CSES Problem Set.
    Cses,
    /// Kattis.
    Kattis,
    /// The Online Judge of the University of Valladolid.
    Uva,
}

impl Site {
    /// The online judge that the user means, given the `name` that they typed for `problem`.
    ///
    /// An alias, such as `cses-1193`, means the site that it comes from. Any other name means
    /// Baekjoon, if Baekjoon has the problem. A problem that asks for a function is on none of
    /// these sites.
    #[must_use]
    pub fn of(problem: &ProblemInfo, name: &str) -> Option<Self> {
        if problem.function.is_some() {
            return None;
        }
        let aliases = problem.aliases();
        if let Some(alias) = aliases
            .iter()
            .find(|alias| alias.eq_ignore_ascii_case(name))
        {
            return Self::of_alias(alias);
        }
        let mut sites = aliases.iter().filter_map(|alias| Self::of_alias(alias));
        sites.find(|&site| site == Self::Baekjoon)
    }

    fn of_alias(alias: &str) -> Option<Self> {
        match alias {
            "11624" => Some(Self::Uva),
            "128A" => Some(Self::Codeforces),
            "slikar" | "fire2" | "fire3" => Some(Self::Kattis),
            _ if alias.starts_with("cses-") => Some(Self::Cses),
            _ if alias.parse::<u32>().is_ok() => Some(Self::Baekjoon),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Baekjoon => "Baekjoon",
            Self::Codeforces => "Codeforces",
            Self::Cses => "CSES",
            Self::Kattis => "Kattis",
            Self::Uva => "UVa",
        }
    }

    /// Whether programs get Baekjoon's extra time and memory, and its compiler macros. This is also
    /// true if no site is known.
    #[must_use]
    pub fn is_like_baekjoon(site: Option<Self>) -> bool {
        site.is_none_or(|site| site == Self::Baekjoon)
    }
}

/// How Baekjoon raises the stated limits for a language: each limit is multiplied by a factor, and
/// then an extra amount is added.
struct LanguageBonus {
    time_factor: u32,
    extra_seconds: u64,
    memory_factor: u64,
    extra_megabytes: u64,
}

impl LanguageBonus {
    fn of(site: Option<Site>, language: Option<Language>) -> Self {
        let (time_factor, extra_seconds, memory_factor, extra_megabytes) = match language {
            _ if !Site::is_like_baekjoon(site) => (1, 0, 1, 0),
            None | Some(Language::C | Language::Cpp) => (1, 0, 1, 0),
            Some(Language::Rust) => (1, 0, 1, 16),
            Some(Language::Go) => (1, 2, 1, 512),
            Some(Language::Java | Language::Kotlin) => (2, 1, 2, 16),
            Some(Language::JavaScript) => (3, 2, 2, 0),
            Some(Language::Python) => (3, 2, 2, 32),
            Some(Language::PyPy) => (3, 2, 2, 128),
        };
        Self {
            time_factor,
            extra_seconds,
            memory_factor,
            extra_megabytes,
        }
    }
}

/// The problem's limits, with the extra time and memory that `site` gives to `language`.
///
/// # Errors
///
/// Returns an error if the problem states no limits, and so cannot be judged.
pub fn usual_limits(
    problem: &ProblemInfo,
    site: Option<Site>,
    language: Option<Language>,
) -> Result<Limits> {
    let stated = problem.limits.with_context(|| {
        format!("{problem} can be solved but not judged; give its file [limits], and sizes under [promises]")
    })?;
    let bonus = LanguageBonus::of(site, language);

    let is_python_or_jvm = matches!(
        language,
        Some(Language::Python | Language::PyPy | Language::Java | Language::Kotlin)
    );
    let time = if is_python_or_jvm && let Some(own_time) = stated.python_and_jvm_time {
        own_time
    } else if stated.same_time {
        stated.time
    } else {
        stated.time * bonus.time_factor + Duration::from_secs(bonus.extra_seconds)
    };
    let megabytes = u64::from(stated.megabytes) * bonus.memory_factor + bonus.extra_megabytes;
    Ok(Limits {
        time,
        memory: megabytes << 20,
    })
}

#[cfg(test)]
mod tests {
    use talchul_core::problem::AnyProblem;

    use super::*;

    #[test]
    fn limits_follow_the_alias() {
        for (name, language, seconds, megabytes) in [
            ("1194", Language::Python, 8, 288),
            ("keys", Language::PyPy, 8, 384),
            ("1194", Language::Kotlin, 5, 272),
            ("4179", Language::Go, 3, 768),
            ("FIRE3", Language::Go, 1, 256),
            ("1261", Language::Java, 1, 272),
            ("cses-1193", Language::Python, 1, 512),
            ("labyrinth", Language::Python, 5, 1056),
            ("21736", Language::Cpp, 1, 1024),
            ("21736", Language::Java, 2, 2064),
            ("864", Language::JavaScript, 8, 1024),
        ] {
            let problem = AnyProblem::named(name).unwrap();
            let limits = usual_limits(problem, Site::of(problem, name), Some(language)).unwrap();
            assert_eq!(limits.time.as_secs(), seconds, "{name}");
            assert_eq!(limits.memory >> 20, megabytes, "{name}");
        }
    }
}
