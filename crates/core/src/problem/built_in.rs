//! The problems that come with talchul, and how one is found by its name or title.
//!
//! Each problem is a file in `crates/core/problems`, which is embedded in the program. A command
//! usually needs one problem, so the work is done lazily, in two stages. A search by name reads
//! only the name and the aliases from each file, until one matches. The file that matches is then
//! read in full and checked. Both results are kept for later calls.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::Problem;

/// Embeds the problem files with these names, as an array of [`BuiltIn`].
macro_rules! embed {
    ($($name:literal,)*) => {
        [$(BuiltIn::new(include_str!(concat!("../../problems/", $name, ".toml")))),*]
    };
}

/// The built-in problems, in the order of [`Problem::all`].
static BUILT_INS: [BuiltIn; 33] = embed![
    "marbles",
    "marbles-possible",
    "marbles-route",
    "marbles-uncapped",
    "moving-maze",
    "statues",
    "flood",
    "fire",
    "fire-cases",
    "building",
    "monsters",
    "keys",
    "vault",
    "maze",
    "labyrinth",
    "sword",
    "cleaner",
    "one-wall",
    "k-walls",
    "wand",
    "fewest-walls",
    "dark-rooms",
    "knight",
    "monkey",
    "tomatoes",
    "game-map",
    "lever",
    "ricochet",
    "clear-path",
    "nearest-exit",
    "obstacles",
    "head-start",
    "oranges",
];

/// An embedded problem file, and what has been read from it so far.
struct BuiltIn {
    source: &'static str,
    names: OnceLock<Names>,
    problem: OnceLock<Problem>,
}

/// The fields of a problem file that a search by name needs.
#[derive(Deserialize)]
struct Names {
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
}

impl BuiltIn {
    const fn new(source: &'static str) -> Self {
        Self {
            source,
            names: OnceLock::new(),
            problem: OnceLock::new(),
        }
    }

    /// The problem's name, followed by its aliases.
    fn names(&self) -> impl Iterator<Item = &str> {
        let Names { name, aliases } = self
            .names
            .get_or_init(|| toml::from_str(self.source).expect("the built-in problems are tested"));
        std::iter::once(name).chain(aliases).map(String::as_str)
    }

    /// Whether `name` is the problem's name or one of its aliases, in upper or lower case.
    fn is_named(&self, name: &str) -> bool {
        // Parsing every file would take most of a short run, so a file that does not even contain
        // the name is skipped.
        let source = self.source.to_ascii_lowercase();
        source.contains(&name.to_ascii_lowercase())
            && self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn problem(&self) -> &Problem {
        self.problem.get_or_init(|| {
            Problem::from_toml(self.source).expect("the built-in problems are tested")
        })
    }
}

impl Problem {
    /// All the built-in problems. Later releases may add more.
    #[must_use]
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Problem>> =
            LazyLock::new(|| BUILT_INS.iter().map(BuiltIn::problem).cloned().collect());
        &ALL
    }

    /// Finds a built-in problem by its name or an alias, in upper or lower case, or by its Korean
    /// title. Returns `None` if no problem has that name, or if several share that title.
    ///
    /// ```
    /// use talchul::Problem;
    ///
    /// assert_eq!(Problem::named("2178").unwrap().name(), "maze");
    /// assert_eq!(Problem::named("미로 탐색"), Problem::named("MAZE"));
    /// ```
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {
        for built_in in &BUILT_INS {
            if built_in.is_named(name) {
                return Some(built_in.problem());
            }
        }

        match Self::titled(name)[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// The built-in problems that have this title. Spaces are ignored.
    ///
    /// Punctuation is ignored too, unless `title` has punctuation and some problem's title has the
    /// same punctuation. So "불" finds both "불" and "불!", but "불!" finds only itself.
    pub fn titled(title: &str) -> Vec<&'static Self> {
        if title.contains(|c: char| c.is_ascii_punctuation()) {
            let exact = with_title(title, |c| !c.is_whitespace());
            if !exact.is_empty() {
                return exact;
            }
        }
        with_title(title, |c| c.is_alphanumeric())
    }

    /// The names and aliases of all the built-in problems.
    pub fn all_names() -> impl Iterator<Item = &'static str> {
        BUILT_INS.iter().flat_map(BuiltIn::names)
    }
}

/// The built-in problems that have `title`, if only the characters that `is_compared` accepts are
/// compared.
fn with_title(title: &str, is_compared: fn(&char) -> bool) -> Vec<&'static Problem> {
    let is_same = |own: &String| {
        let wanted = title.chars().filter(is_compared);
        own.chars().filter(is_compared).eq(wanted)
    };
    Problem::all()
        .iter()
        .filter(|problem| problem.titles.iter().any(is_same))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_found_by_all_its_names_and_has_a_strict_example() {
        for (problem, built_in) in Problem::all().iter().zip(&BUILT_INS) {
            let mut names = vec![problem.name()];
            names.extend(problem.aliases().iter().map(String::as_str));
            assert_eq!(built_in.names().collect::<Vec<_>>(), names);
            for name in names {
                assert_eq!(Problem::named(&name.to_uppercase()), Some(problem));
            }

            let example = problem.example.as_deref().unwrap();
            assert_eq!(problem.read_strict(example).err(), None, "{problem}");
            assert!(problem.summary.en.is_some(), "{problem}");
            assert!(problem.summary.ko.is_some(), "{problem}");
        }
    }

    #[test]
    fn titles_are_found_however_they_are_spaced() {
        let names = |title| -> Vec<_> {
            let problems = Problem::titled(title);
            problems.into_iter().map(Problem::name).collect()
        };
        assert_eq!(Problem::named("미로탐색").map(Problem::name), Some("maze"));
        assert_eq!(names("달이 차오른다 가자"), ["keys"]);
        assert_eq!(names("불"), ["fire", "building"]);
        assert_eq!(names("불!"), ["fire"]);
        assert_eq!(names("미로 탈출"), ["wand", "lever"]);
        assert_eq!(Problem::named("미로 탈출"), None);
    }
}
