//! The languages that the judge knows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Kotlin,
    Python,
    PyPy,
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
        Some(
            match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
                "python" | "py" => Self::Python,
                "pypy" => Self::PyPy,
                "node" | "nodejs" => Self::JavaScript,
                "java" => Self::Java,
                "kotlin" => Self::Kotlin,
                _ => return None,
            },
        )
    }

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
