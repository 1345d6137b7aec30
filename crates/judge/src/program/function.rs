//! Solutions that are one function, as some sites take them.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::program::language::Language;
use crate::program::syntax::has_word;
use talchul_core::problem::{Function, Problem, Site};

/// The comments around what is submitted, in the plug-ins for JetBrains, VS Code and Neovim.
const PLUG_IN_MARKS: [(&str, &str); 3] = [
    ("leetcode submit region begin", "leetcode submit region end"),
    ("@lc code=start", "@lc code=end"),
    ("@leet start", "@leet end"),
];

/// The name of the site and of the function, if a solution of `problem` is one.
#[must_use]
pub fn names(problem: &Problem) -> Option<[&str; 2]> {
    problem
        .function
        .as_ref()
        .map(|function| [function.site.name(), &function.name])
}

/// Whether the site makes all its calls of a solution in one process.
///
/// Programmers does not: it starts a process for each test.
pub(crate) fn shares_a_process(problem: &Problem) -> bool {
    problem
        .function
        .as_ref()
        .is_some_and(|function| function.site == Site::Leetcode)
}

/// The part of `source` that reaches the site.
///
/// An editor's plug-in for LeetCode marks a region of the file, and submits only that. The lines
/// outside it become empty here, so that the others keep their numbers.
#[must_use]
pub fn submitted(problem: &Problem, source: &str) -> String {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let Some(region) = marked_region(problem, &lines) else {
        return source.to_owned();
    };
    let numbered = lines.into_iter().enumerate();
    // A first line that begins with `#!` stays too, since it can choose PyPy.
    let is_kept =
        |number, line: &str| region.contains(&number) || (number == 0 && line.starts_with("#!"));
    numbered
        .map(|(number, line)| if is_kept(number, line) { line } else { "\n" })
        .collect()
}

/// The lines between a plug-in's marks, if the function is among them.
fn marked_region(problem: &Problem, lines: &[&str]) -> Option<Range<usize>> {
    let function = problem.function.as_ref()?;
    let is_mark = |line: &str, mark: &str| {
        let comment = line.trim_start();
        comment.starts_with(['/', '#']) && comment.contains(mark)
    };
    PLUG_IN_MARKS.into_iter().find_map(|(opening, closing)| {
        let start = lines.iter().position(|line| is_mark(line, opening))? + 1;
        let end = lines.iter().rposition(|line| is_mark(line, closing))?;
        let has_function = lines
            .get(start..end)?
            .iter()
            .any(|line| has_word(line, &function.name));
        has_function.then_some(start..end)
    })
}

/// What a compiler would say, if `source` plainly lacks the function that `problem` asks for.
///
/// # Errors
///
/// If the language has no harness.
pub fn missing_definition(
    problem: &Problem,
    language: Language,
    source: &str,
) -> Result<Option<String>> {
    problem
        .function
        .as_ref()
        .map_or(Ok(None), |function| check(function, language, source))
}

fn check(function: &Function, language: Language, source: &str) -> Result<Option<String>> {
    let (site, name, arguments) = (
        function.site.name(),
        &function.name,
        function.arguments.join(", "),
    );
    let is_method = match language {
        Language::Python | Language::PyPy | Language::Cpp => function.site == Site::Leetcode,
        Language::Java => true,
        Language::JavaScript => false,
        Language::C | Language::Kotlin | Language::Rust | Language::Go => bail!(
            "a function for {site} can be judged in Python, Java, C++ and JavaScript, but not {}\n\
             A whole program can read the arguments as JSON, one to a line, and print the value: \
             talchul judge PROBLEM -- COMMAND",
            language.name()
        ),
    };
    let has = |word| has_word(source, word);
    let place = if is_method {
        "as a method of `class Solution`"
    } else {
        "outside any class"
    };
    Ok((!has(name) || (is_method && !has("Solution")))
        .then(|| format!("The file must define {name}({arguments}) {place}, as {site} has it.\n")))
}
