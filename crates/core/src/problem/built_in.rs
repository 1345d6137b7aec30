//! The problems that come with talchul. Only the one that is asked for is parsed.

use std::sync::{LazyLock, OnceLock};

use super::Problem;

macro_rules! files {
    ($($name:literal)*) => { [$(include_str!(concat!("../../problems/", $name, ".toml"))),*] };
}

/// The last is `vault` again, as it is posed with limits and a fixed format.
const FILES: [&str; 34] = files![
    "marbles" "marbles-possible" "marbles-route" "marbles-uncapped" "moving-maze" "statues" "flood"
    "fire" "fire-cases" "building" "monsters" "keys" "vault" "maze" "labyrinth" "sword" "cleaner"
    "one-wall" "k-walls" "wand" "fewest-walls" "dark-rooms" "knight" "monkey" "tomatoes" "game-map"
    "lever" "ricochet" "clear-path" "nearest-exit" "obstacles" "head-start" "oranges" "lc-864"
];
const JUDGED_VAULT: usize = FILES.len() - 1;

fn parse(text: &str) -> Problem {
    Problem::from_toml(text).expect("the built-in problems are tested")
}

fn parsed(index: usize) -> &'static Problem {
    static PARSED: [OnceLock<Problem>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    PARSED[index].get_or_init(|| parse(FILES[index]))
}

/// The name and the aliases, which a built-in file has on the two lines after its `format`.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let lines = text
        .lines()
        .skip_while(|line| !line.starts_with("name"))
        .take(2);
    lines.flat_map(|line| line.split('"').skip(1).step_by(2))
}

impl Problem {
    /// Every built-in problem.
    #[must_use]
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Problem>> =
            LazyLock::new(|| FILES[..JUDGED_VAULT].iter().copied().map(parse).collect());
        &ALL
    }

    /// The built-in problem with this name or alias, in any letter case, or the only one with
    /// this Korean title.
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {
        if name.eq_ignore_ascii_case("lc-864") {
            return Some(parsed(JUDGED_VAULT));
        }
        let is_named = |text: &&str| names_in(text).any(|own| own.eq_ignore_ascii_case(name));
        match FILES.iter().position(is_named) {
            Some(index) => Some(parsed(index)),
            None => <[_; 1]>::try_from(Self::titled(name))
                .ok()
                .map(|[only]| only),
        }
    }

    /// The built-in problems with this title, whatever its spaces. Punctuation counts only if
    /// `title` has some, and it tells them apart.
    pub fn titled(title: &str) -> Vec<&'static Self> {
        let those = |counts: fn(&char) -> bool| {
            let is_same =
                |own: &String| own.chars().filter(counts).eq(title.chars().filter(counts));
            Self::all()
                .iter()
                .filter(|it| it.titles.iter().any(is_same))
                .collect::<Vec<_>>()
        };
        let exact = those(|c| !c.is_whitespace());
        let has_punctuation = title.contains(|c: char| c.is_ascii_punctuation());
        if has_punctuation && !exact.is_empty() {
            exact
        } else {
            those(|c| c.is_alphanumeric())
        }
    }

    /// Every built-in name and alias.
    pub fn all_names() -> impl Iterator<Item = &'static str> {
        FILES[..JUDGED_VAULT].iter().flat_map(|text| names_in(text))
    }

    /// The form in which it is judged: itself, but for `vault`.
    #[doc(hidden)]
    #[must_use]
    pub fn as_judged(&self) -> &Self {
        let is_vault = self.limits.is_none() && Self::named("vault") == Some(self);
        if is_vault { parsed(JUDGED_VAULT) } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Goal, Settings};
    use crate::problem::Field;

    #[test]
    fn each_is_found_by_all_its_names_and_has_a_strict_example() {
        for problem in Problem::all() {
            let mut names = vec![problem.name()];
            names.extend(problem.aliases().iter().map(String::as_str));
            assert!(
                names_in(&problem.source).eq(names.iter().copied()),
                "{problem}"
            );
            for name in names {
                let expected = if name == "lc-864" {
                    problem.as_judged()
                } else {
                    problem
                };
                assert_eq!(Problem::named(&name.to_uppercase()), Some(expected));
            }
            for problem in [problem, problem.as_judged()] {
                let example = problem.example.as_deref().unwrap();
                assert_eq!(problem.read_strict(example).err(), None, "{problem}");
                assert!(
                    problem.summary.en.is_some() && problem.summary.ko.is_some(),
                    "{problem}"
                );
            }
        }
    }

    /// The manual's tables were written from the statements, and not from the files.
    #[test]
    fn the_manual_says_of_each_problem_what_its_file_does() {
        let manual = include_str!("../../../../docs/problems.md");
        for problem in Problem::all() {
            let name = format!("`{problem}`");
            let rows = manual
                .lines()
                .map(|line| line.split(" | ").collect::<Vec<_>>());
            let rows: Vec<_> = rows
                .filter(|row| row.len() > 3 && row[0].contains(&name))
                .collect();
            let [formats, promises] = &rows[..] else {
                panic!("{problem} needs a row in each")
            };
            let Settings {
                motion,
                goal,
                limit,
                ..
            } = problem.settings();
            assert_eq!(formats[1], format!("`{}`", problem.aliases().join("`, `")));
            assert!(
                formats[4].starts_with(motion.name()) || motion.name() == "walk",
                "{problem}"
            );
            assert_eq!(
                formats[4].contains(goal.name()) && goal != Goal::Exit,
                goal != Goal::Exit
            );
            assert_eq!(
                formats[4]
                    .split_once("limit ")
                    .and_then(|it| it.1.parse().ok()),
                limit
            );
            let lose = &problem.output.lose;
            assert!(
                lose == "-1" || formats[5].contains(&format!("`{lose}`")),
                "{problem}"
            );
            let sides = problem.promises.stated(Field::Rows);
            assert_eq!(
                promises[1],
                sides.map_or("any".into(), |sides| sides.to_string())
            );
            let limits = problem.as_judged().limits.unwrap();
            let stated = format!("{} s, {} MB", limits.time.as_secs(), limits.megabytes);
            assert!(promises[3].contains(&stated), "{problem}");
        }
    }

    #[test]
    fn titles_are_found_however_they_are_spaced() {
        let names = |title| {
            Problem::titled(title)
                .iter()
                .map(|it| it.name())
                .collect::<Vec<_>>()
        };
        assert_eq!(Problem::named("미로탐색").map(Problem::name), Some("maze"));
        assert_eq!(names("달이 차오른다 가자"), ["keys"]);
        assert_eq!(names("불"), ["fire", "building"]);
        assert_eq!(names("불!"), ["fire"]);
        assert_eq!(
            (names("미로 탈출"), Problem::named("미로 탈출")),
            (vec!["wand", "lever"], None)
        );
    }
}
