//! The programming languages that the judge knows, and how to recognise them.

/// A programming language. CPython and PyPy count as two, because they get different limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Java.
    Java,
    /// Kotlin, on the Java virtual machine.
    Kotlin,
    /// Python 3, run by CPython.
    Python,
    /// Python 3, run by PyPy.
    PyPy,
    /// JavaScript, run by Node or by a browser.
    JavaScript,
    /// Rust.
    Rust,
    /// Go.
    Go,
}

impl Language {
    /// The language of a source file with this `extension`, which is given without its dot.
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
        let without_version = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some(match without_version.to_ascii_lowercase().as_str() {
            "python" | "py" => Self::Python,
            "pypy" => Self::PyPy,
            "node" | "nodejs" => Self::JavaScript,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            _ => return None,
        })
    }

    /// The name that reports use for this language.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::Python => "Python",
            Self::PyPy => "PyPy",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Go => "Go",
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
}
