//! The standards of C and C++, such as C++17, and the compiler flags that select them.

use std::fmt;
use std::str::FromStr;

use talchul_judge::Language;

/// Every standard. Those of one language are in the order in which a build tries them.
const ALL: [Standard; 9] = [
    Standard::cpp(17),
    Standard::cpp(14),
    Standard::cpp(20),
    Standard::cpp(11),
    Standard::cpp(23),
    Standard::c(11),
    Standard::c(23),
    Standard::c(17),
    Standard::c(99),
];

/// A standard of C or C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    pub(super) language: Language,
    /// The last two digits of the standard's year.
    year: u8,
}

impl Standard {
    const fn c(year: u8) -> Self {
        Self {
            language: Language::C,
            year,
        }
    }

    pub(super) const fn cpp(year: u8) -> Self {
        Self {
            language: Language::Cpp,
            year,
        }
    }

    /// The standards of `language`, in the order in which a build tries them.
    pub(super) fn all_of(language: Language) -> Vec<Self> {
        ALL.into_iter()
            .filter(|standard| standard.language == language)
            .collect()
    }

    /// The compiler flag for this standard with GNU's extensions.
    ///
    /// For a recent standard, the flag has the name of the draft, such as `2a`, because older
    /// compilers know only that name.
    pub(super) fn flag(self) -> String {
        match (self.language, self.year) {
            (Language::Cpp, 20) => "-std=gnu++2a".into(),
            (Language::Cpp, 23) => "-std=gnu++2b".into(),
            (Language::Cpp, year) => format!("-std=gnu++{year}"),
            (_, 23) => "-std=gnu2x".into(),
            (_, year) => format!("-std=gnu{year}"),
        }
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.language.name(), self.year)
    }
}

impl FromStr for Standard {
    type Err = &'static str;

    /// Reads a name such as `c++17`, `gnu++17` or `C99`. A year alone means C++ if C++ has that
    /// year.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_uppercase().replace("GNU", "C");
        ALL.into_iter()
            .find(|standard| text == standard.to_string() || text == standard.year.to_string())
            .ok_or("write c++11, c++14, c++17, c++20, c++23, c99, c11, c17 or c23")
    }
}
