//! Solutions that are one function, which is what the online judges LeetCode and Programmers ask
//! for.
//!
//! The runner wraps such a function in a harness, which reads the arguments and prints the value.
//! This file holds what the judge and the frontends must know about the function's source.

use std::ops::Range;

use anyhow::{Result, bail};
use talchul_core::problem::{FunctionSite, ProblemInfo};

use super::Language;
use super::syntax::has_word;

/// The comments before and after the code that is submitted, in the LeetCode plug-ins for
/// JetBrains, VS Code and Neovim.
const PLUG_IN_MARKS: [(&str, &str); 3] = [
    ("leetcode submit region begin", "leetcode submit region end"),
    ("@lc code=start", "@lc code=end"),
    ("@leet start", "@leet end"),
];

/// The name of the site and the name of the function, if `problem` asks for a function.
#[must_use]
pub fn names(problem: &ProblemInfo) -> Option<[&str; 2]> {
    let function = problem.function.as_ref()?;
    Some([function.site.name(), &function.name])
}

/// Whether the problem's site makes all its calls of a solution in one process.
///
/// LeetCode does. Programmers starts a new process for each test.
pub(crate) fn shares_a_process(problem: &ProblemInfo) -> bool {
    let function = problem.function.as_ref();
    function.is_some_and(|function| function.site == FunctionSite::Leetcode)
}

/// The part of `source` that is submitted to the online judge.
///
/// An editor's plug-in for LeetCode marks a region of the file, and submits only that. The lines
/// outside the region become empty here, so that the others keep their numbers.
#[must_use]
pub fn submitted(problem: &ProblemInfo, source: &str) -> String {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let Some(region) = marked_region(problem, &lines) else {
        return source.to_owned();
    };

    let mut kept = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        // A first line that begins with `#!` stays too, since it can choose PyPy.
        let is_shebang = index == 0 && line.starts_with("#!");
        if region.contains(&index) || is_shebang {
            kept.push_str(line);
        } else {
            kept.push('\n');
        }
    }
    kept
}

/// The indexes of the lines between a plug-in's marks, if the function is among those lines.
fn marked_region(problem: &ProblemInfo, lines: &[&str]) -> Option<Range<usize>> {
    let function = problem.function.as_ref()?;
    for (opening, closing) in PLUG_IN_MARKS {
        if let Some(first) = lines.iter().position(|line| is_comment_with(line, opening))
            && let Some(last) = lines
                .iter()
                .rposition(|line| is_comment_with(line, closing))
            && let Some(inside) = lines.get(first + 1..last)
            && inside.iter().any(|line| has_word(line, &function.name))
        {
            return Some(first + 1..last);
        }
    }
    None
}

fn is_comment_with(line: &str, mark: &str) -> bool {
    line.trim_start().starts_with(['/', '#']) && line.contains(mark)
}

/// A message like a compiler's, if `source` clearly lacks the function that `problem` asks for.
///
/// # Errors
///
/// Returns an error if the problem asks for a function, and talchul has no harness for `language`.
pub fn missing_definition(
    problem: &ProblemInfo,
    language: Language,
    source: &str,
) -> Result<Option<String>> {
    let Some(function) = &problem.function else {
        return Ok(None);
    };
    let site = function.site.name();
    let is_method = match language {
        Language::Python | Language::PyPy | Language::Cpp => {
            function.site == FunctionSite::Leetcode
        }
        Language::Java => true,
        Language::JavaScript => false,
        Language::C | Language::Kotlin | Language::Rust | Language::Go => bail!(
            "a function for {site} can be judged in Python, Java, C++ and JavaScript, but not {}\n\
             A whole program can read the arguments as JSON, one to a line, and print the value: \
             talchul judge PROBLEM -- COMMAND",
            language.name()
        ),
    };

    let name = &function.name;
    let lacks_class = is_method && !has_word(source, "Solution");
    if has_word(source, name) && !lacks_class {
        return Ok(None);
    }

    let arguments = function.arguments.join(", ");
    let place = if is_method {
        "as a method of `class Solution`"
    } else {
        "outside any class"
    };
    Ok(Some(format!(
        "The file must define {name}({arguments}) {place}, as {site} has it.\n"
    )))
}
