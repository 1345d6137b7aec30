//! The languages that the judge knows, and the allowance that each gets.

use std::time::Duration;

use super::runner::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Kotlin,
    Python,
    JavaScript,
    Rust,
    Go,
}

impl Language {
    /// The language of a source file whose name ends in `extension`, without its dot.
    #[must_use]
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// The language that a well-known interpreter runs, such as `pypy3` or `python3`.
    #[must_use]
    pub fn of_interpreter(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Some(match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "python" | "pypy" | "py" => Self::Python,
            "node" | "nodejs" => Self::JavaScript,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Go => "Go",
        }
    }

    /// A problem's limits, with the allowance that online judges usually give this language.
    pub(crate) fn allow(self, Limits { time, memory }: Limits) -> Limits {
        let second = Duration::from_secs(1);
        match self {
            Self::Python | Self::JavaScript => {
                Limits { time: 3 * time + 2 * second, memory: 2 * memory }
            }
            Self::Java | Self::Kotlin => Limits { time: 2 * time + second, memory: 2 * memory },
            Self::C | Self::Cpp | Self::Rust | Self::Go => Limits { time, memory },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interpreters_are_known_by_name() {
        assert_eq!(Language::of_interpreter("python3"), Some(Language::Python));
        assert_eq!(Language::of_interpreter("Java"), Some(Language::Java));
        assert_eq!(Language::of_interpreter("pyramid"), None);
    }

    #[test]
    fn slow_languages_get_the_usual_allowance() {
        let limits = |seconds, memory| Limits { time: Duration::from_secs(seconds), memory };
        assert_eq!(Language::Python.allow(limits(2, 128)), limits(8, 256));
        assert_eq!(Language::Kotlin.allow(limits(2, 128)), limits(5, 256));
        assert_eq!(Language::Go.allow(limits(2, 128)), limits(2, 128));
    }
}
