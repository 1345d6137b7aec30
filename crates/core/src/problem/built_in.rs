//! The problems that come with talchul, and how one is found by its name or title.
//!
//! Each problem is a file in `crates/core/problems`, which is embedded in the program. A command
//! usually needs one problem, so the work is done lazily, in two stages. A search by name reads
//! only the name and the aliases from each file, until one matches. The file that matches is then
//! read in full and checked. Both results are kept for later calls.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::{AnyProblem, GridProblem, Problem};

/// Embeds the problem files with these names, as an array of [`BuiltIn`].
macro_rules! embed {
    ($($name:literal,)*) => {
        [$(BuiltIn::new(include_str!(concat!("../../problems/", $name, ".toml")))),*]
    };
}

/// The built-in escapes, in the order of [`Problem::all`].
static ESCAPES: [BuiltIn; 33] = embed![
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

/// The built-in grid problems, in the order of [`GridProblem::all`].
static GRIDS: [BuiltIn; 27] = embed![
    "grids/paintings",
    "grids/housing",
    "grids/cabbages",
    "grids/islands",
    "grids/colour-blind",
    "grids/graph-paper",
    "grids/campus",
    "grids/rooms",
    "grids/tomatoes-3d",
    "grids/dungeon",
    "grids/all-distances",
    "grids/cave",
    "grids/treasure",
    "grids/bridge",
    "grids/safe-areas",
    "grids/laboratory",
    "grids/iceberg",
    "grids/cheese",
    "grids/migration",
    "grids/shark",
    "grids/count-islands",
    "grids/largest-island",
    "grids/flood-fill",
    "grids/nearest-zero",
    "grids/island-trip",
    "grids/oil",
    "grids/race-track",
];

fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    ESCAPES.iter().chain(&GRIDS)
}

/// An embedded problem file, and what has been read from it so far.
struct BuiltIn {
    source: &'static str,
    names: OnceLock<Names>,
    problem: OnceLock<AnyProblem>,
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

    fn problem(&self) -> &AnyProblem {
        self.problem.get_or_init(|| {
            AnyProblem::parse(self.source, None).expect("the built-in problems are tested")
        })
    }
}

impl Problem {
    /// All the built-in problems whose boards are levels. Later releases may add more.
    /// [`GridProblem::all`] has the others.
    #[must_use]
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Problem>> = LazyLock::new(|| {
            let problems = ESCAPES.iter().map(BuiltIn::problem);
            problems
                .filter_map(AnyProblem::as_escape)
                .cloned()
                .collect()
        });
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
        AnyProblem::named(name)?.as_escape()
    }
}

impl GridProblem {
    /// All the built-in grid problems. Later releases may add more.
    #[must_use]
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<GridProblem>> = LazyLock::new(|| {
            let problems = GRIDS.iter().map(BuiltIn::problem);
            problems.filter_map(AnyProblem::as_grid).cloned().collect()
        });
        &ALL
    }

    /// Finds a built-in grid problem, in the same way as [`Problem::named`].
    ///
    /// ```
    /// use talchul::GridProblem;
    ///
    /// assert_eq!(GridProblem::named("lc-200").unwrap().name(), "count-islands");
    /// assert_eq!(GridProblem::named("maze"), None);
    /// ```
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {
        AnyProblem::named(name)?.as_grid()
    }
}

impl AnyProblem {
    /// All the built-in problems, the escapes first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        built_ins().map(BuiltIn::problem)
    }

    /// Finds a built-in problem by its name, an alias or its Korean title.
    pub fn named(name: &str) -> Option<&'static Self> {
        if let Some(built_in) = built_ins().find(|built_in| built_in.is_named(name)) {
            return Some(built_in.problem());
        }

        match Self::titled(name)[..] {
            [only] => Some(only),
            // "토마토" is the title of the classic problem, and of its variant with floors.
            [escape @ Self::Escape(_), Self::Grid(_)] => Some(escape),
            _ => None,
        }
    }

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
        built_ins().flat_map(BuiltIn::names)
    }
}

/// The built-in problems that have `title`, if only the characters that `is_compared` accepts are
/// compared.
fn with_title(title: &str, is_compared: fn(&char) -> bool) -> Vec<&'static AnyProblem> {
    let is_same = |own: &String| {
        let wanted = title.chars().filter(is_compared);
        own.chars().filter(is_compared).eq(wanted)
    };
    AnyProblem::all()
        .filter(|problem| problem.titles.iter().any(is_same))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_found_by_all_its_names_and_has_a_strict_example() {
        for (problem, built_in) in AnyProblem::all().zip(built_ins()) {
            let mut names = vec![problem.name()];
            names.extend(problem.aliases().iter().map(String::as_str));
            assert_eq!(built_in.names().collect::<Vec<_>>(), names);
            for name in names {
                assert_eq!(AnyProblem::named(&name.to_uppercase()), Some(problem));
            }

            assert!(problem.example.is_some(), "{problem}");
            assert_eq!(problem.check_example(), Ok(()), "{problem}");
            assert!(problem.summary.en.is_some(), "{problem}");
            assert!(problem.summary.ko.is_some(), "{problem}");
        }
    }

    #[test]
    fn titles_are_found_however_they_are_spaced() {
        let names = |title| -> Vec<_> {
            let problems = AnyProblem::titled(title);
            problems.into_iter().map(|problem| problem.name()).collect()
        };
        assert_eq!(Problem::named("미로탐색").map(Problem::name), Some("maze"));
        assert_eq!(names("달이 차오른다 가자"), ["keys"]);
        assert_eq!(names("불"), ["fire", "building"]);
        assert_eq!(names("불!"), ["fire"]);
        assert_eq!(names("미로 탈출"), ["wand", "lever"]);
        assert_eq!(Problem::named("미로 탈출"), None);
        assert_eq!(Problem::named("토마토"), Problem::named("7576"));
        assert_eq!(GridProblem::named("치즈"), GridProblem::named("2636"));
    }
}
