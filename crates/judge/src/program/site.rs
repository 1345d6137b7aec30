//! The online judges, and the limits that each gives a language.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::program::language::Language;
use crate::run::runner::Limits;
use talchul_core::problem::Problem;

/// An online judge that states limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Baekjoon,
    Codeforces,
    Cses,
    Kattis,
    Uva,
}

impl Site {
    /// The judge whose alias of `problem` is `name`. Any other name means Baekjoon, if it has
    /// the problem.
    #[must_use]
    pub fn of(problem: &Problem, name: &str) -> Option<Self> {
        let of_alias = |alias: &str| match alias {
            "11624" => Some(Self::Uva),
            "128A" => Some(Self::Codeforces),
            "slikar" | "fire2" | "fire3" => Some(Self::Kattis),
            _ if alias.starts_with("cses-") => Some(Self::Cses),
            _ => alias.parse::<u32>().ok().map(|_| Self::Baekjoon),
        };
        let mut aliases = problem
            .aliases()
            .iter()
            .filter(|_| problem.function.is_none());
        match aliases
            .clone()
            .find(|alias| alias.eq_ignore_ascii_case(name))
        {
            Some(alias) => of_alias(alias),
            None => aliases.find_map(|it| of_alias(it).filter(|&site| site == Self::Baekjoon)),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["Baekjoon", "Codeforces", "CSES", "Kattis", "UVa"][self as usize]
    }

    /// Whether programs get Baekjoon's allowances and macros, as they do where no judge is named.
    #[must_use]
    pub fn is_like_baekjoon(site: Option<Self>) -> bool {
        site.is_none_or(|site| site == Self::Baekjoon)
    }
}

/// The problem's limits, with the allowance that `site` gives the program's language.
///
/// # Errors
///
/// If the problem cannot be judged.
pub fn usual_limits(
    problem: &Problem,
    site: Option<Site>,
    language: Option<Language>,
) -> Result<Limits> {
    let stated = problem.as_judged().limits.with_context(|| {
        format!("{problem} can be solved but not judged; give its file [limits], and sizes under [promises]")
    })?;
    // For the seconds and for the megabytes: a factor, and so many more.
    let ((times, seconds), (factor, megabytes)) =
        match language.filter(|_| Site::is_like_baekjoon(site)) {
            None | Some(Language::C | Language::Cpp) => ((1, 0), (1, 0)),
            Some(Language::Rust) => ((1, 0), (1, 16)),
            Some(Language::Go) => ((1, 2), (1, 512)),
            Some(Language::Java | Language::Kotlin) => ((2, 1), (2, 16)),
            Some(Language::JavaScript) => ((3, 2), (2, 0)),
            Some(Language::Python) => ((3, 2), (2, 32)),
            Some(Language::PyPy) => ((3, 2), (2, 128)),
        };
    let allowed = stated.time * times + Duration::from_secs(seconds);
    Ok(Limits {
        time: if stated.same_time {
            stated.time
        } else {
            allowed
        },
        memory: (u64::from(stated.megabytes) * factor + megabytes) << 20,
    })
}

#[cfg(test)]
mod tests {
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
            ("864", Language::JavaScript, 8, 1024),
        ] {
            let problem = Problem::named(name).unwrap().as_judged();
            let limits = usual_limits(problem, Site::of(problem, name), Some(language)).unwrap();
            assert_eq!(
                (limits.time.as_secs(), limits.memory >> 20),
                (seconds, megabytes),
                "{name}"
            );
        }
    }
}
