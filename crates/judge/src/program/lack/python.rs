//! What a Python program may need and this computer may lack: a package, a later version of Python,
//! or Python 2.

use super::{FailedProgram, LackKind, Missing};
use crate::program::syntax::{has_word, without_comments_and_strings};
use crate::program::{Language, Site};

/// Packages that some online judges have.
const PACKAGES: [&str; 10] = [
    "more_itertools",
    "networkx",
    "numba",
    "numpy",
    "orjson",
    "pandas",
    "scipy",
    "sortedcontainers",
    "sympy",
    "ujson",
];
/// Standard modules that Python has on Linux and not on Windows.
const LINUX_MODULES: [&str; 2] = ["resource", "fcntl"];
/// The names from `sortedcontainers` that LeetCode imports for every solution.
const SORTED_CONTAINERS: [&str; 4] = ["SortedList", "SortedKeyList", "SortedDict", "SortedSet"];
/// Classes that LeetCode defines for its other problems.
const LEETCODE_CLASSES: [&str; 2] = ["ListNode", "TreeNode"];

/// Names that later versions added to the standard library, each with its module and that version.
const NEWER_NAMES: [(&str, &str, &str); 10] = [
    ("comb", "math", "Python 3.8"),
    ("isqrt", "math", "Python 3.8"),
    ("prod", "math", "Python 3.8"),
    ("cache", "functools", "Python 3.9"),
    ("lcm", "math", "Python 3.9"),
    ("pairwise", "itertools", "Python 3.10"),
    ("Self", "typing", "Python 3.11"),
    ("batched", "itertools", "Python 3.12"),
    ("heappush_max", "heapq", "Python 3.14"),
    ("heappop_max", "heapq", "Python 3.14"),
];
/// Errors that only older versions give, each with the first version that accepts such code.
const NEWER_ERRORS: [(&str, &str); 6] = [
    ("'int' object has no attribute 'bit_count'", "Python 3.10"),
    (
        "'key' is an invalid keyword argument for bisect",
        "Python 3.10",
    ),
    ("got an unexpected keyword argument 'key'", "Python 3.10"),
    (
        "unsupported operand type(s) for |: 'type' and",
        "Python 3.10",
    ),
    (
        "unsupported operand type(s) for |: 'types.GenericAlias' and",
        "Python 3.10",
    ),
    ("zip() takes no keyword arguments", "Python 3.10"),
];

/// Errors that name something which only Python 2 has.
const PYTHON_2_ERRORS: [&str; 21] = [
    "Missing parentheses in call to 'print'",
    "name 'xrange' is not defined",
    "name 'raw_input' is not defined",
    "name 'unichr' is not defined",
    "name 'unicode' is not defined",
    "name 'basestring' is not defined",
    "name 'long' is not defined",
    "name 'cmp' is not defined",
    "name 'maxint' is not defined",
    "name 'izip' is not defined",
    "has no attribute 'maxint'",
    "cannot import name 'maxint'",
    "has no attribute 'iteritems'",
    "has no attribute 'itervalues'",
    "has no attribute 'iterkeys'",
    "has no attribute 'has_key'",
    "has no attribute 'izip'",
    "module 'string' has no attribute 'lowercase'",
    "module 'string' has no attribute 'uppercase'",
    "No module named 'Queue'",
    "No module named 'sets'",
];
/// Errors that correct Python 2 code causes in Python 3. Faulty Python 3 code can cause them too.
const AMBIGUOUS_ERRORS: [&str; 13] = [
    "TabError",
    "'map'",
    "'zip'",
    "'filter'",
    "'range'",
    "'dict_keys'",
    "'dict_values'",
    "'dict_items'",
    "not supported between instances of",
    "'cmp' is an invalid keyword argument",
    "parameters cannot be parenthesized",
    "multiple exception types must be parenthesized",
    "invalid decimal literal",
];

/// Finds what this computer lacks, according to the program's error `output`.
pub(super) fn find(program: &FailedProgram<'_>, output: &str) -> Option<Missing> {
    // The last error is the one that ended the program. After a wrong answer there is none.
    let error = output
        .lines()
        .rfind(|line| is_error(line))
        .unwrap_or_default();
    if error.starts_with("PermissionError") && output.contains("_multiprocessing.SemLock(") {
        return Some(Missing::new(
            LackKind::SharedMemory,
            "multiprocessing",
            error,
        ));
    }

    let code = without_comments_and_strings(program.source, Language::Python);
    missing_library(program, error)
        .or_else(|| newer_version(program, &code, error))
        .or_else(|| python_2(program, &code, error))
}

/// Whether `line` is the last line of a traceback, such as `NameError: name 'x' is not defined`.
fn is_error(line: &str) -> bool {
    line.split_once(": ")
        .is_some_and(|(name, _)| name.ends_with("Error") && !name.contains(' '))
}

/// The name that a `NameError` is about.
fn undefined_name(error: &str) -> Option<&str> {
    let rest = error.strip_prefix("NameError: name '")?;
    let (name, _) = rest.split_once("' is not defined")?;
    Some(name)
}

fn missing_library(program: &FailedProgram<'_>, error: &str) -> Option<Missing> {
    if let Some(rest) = error.strip_prefix("ModuleNotFoundError: No module named '") {
        let (module, _) = rest.split_once('\'')?;
        if PACKAGES.contains(&module) {
            return Some(Missing::new(LackKind::PythonPackage, module, error));
        }
        if LINUX_MODULES.contains(&module) {
            return Some(Missing::new(LackKind::LinuxModule, module, error));
        }
    }

    if program.is_for_leetcode() {
        let name = undefined_name(error)?;
        if SORTED_CONTAINERS.contains(&name) {
            return Some(Missing::new(
                LackKind::PythonPackage,
                "sortedcontainers",
                error,
            ));
        }
        if LEETCODE_CLASSES.contains(&name) {
            return Some(Missing::new(LackKind::Unsupported, name, error));
        }
    }
    None
}

/// Recognises an `error` that a later Python would not give. `code` is the source without its
/// comments and strings.
fn newer_version(program: &FailedProgram<'_>, code: &str, error: &str) -> Option<Missing> {
    for (name, module, version) in NEWER_NAMES {
        // LeetCode imports these modules for every solution, so there the name may be used with no
        // import.
        let is_missing = error.contains(&format!("cannot import name '{name}' from '{module}'"))
            || error.contains(&format!("module '{module}' has no attribute '{name}'"))
            || (program.is_for_leetcode() && undefined_name(error) == Some(name));
        if is_missing {
            return Some(Missing::new(LackKind::NewerVersion, version, error));
        }
    }

    let (words, version) = NEWER_ERRORS
        .into_iter()
        .find(|(words, _)| error.contains(words))?;
    // Any function can be given a wrong keyword, but only those of `bisect` gained `key`.
    let is_about_bisect = error.contains("bisect") && code.contains("bisect");
    if words.contains("'key'") && !is_about_bisect {
        return None;
    }
    Some(Missing::new(LackKind::NewerVersion, version, error))
}

fn python_2(program: &FailedProgram<'_>, code: &str, error: &str) -> Option<Missing> {
    // Baekjoon accepts only Python 3, so there Python 2 is the program's own mistake.
    let is_for_baekjoon = program.function.is_none() && Site::is_like_baekjoon(program.site);
    // Python 2 has none of this syntax.
    let is_python_3 = code.contains("->") || has_word(code, "nonlocal") || code.contains(":=");
    if is_for_baekjoon || is_python_3 {
        return None;
    }
    let evidence = evidence_of_python_2(code, error)?;
    Some(Missing::new(LackKind::Python2, "Python 2", evidence))
}

/// The `error`, or a line of the `code`, if it suggests that the program needs Python 2.
fn evidence_of_python_2<'a>(code: &'a str, error: &'a str) -> Option<&'a str> {
    if PYTHON_2_ERRORS.iter().any(|words| error.contains(words)) {
        return Some(error);
    }

    // Weaker evidence counts only in LeetCode's template for Python 2. The template alone proves
    // nothing, since most code that is written in it runs in both versions.
    if !code.contains("class Solution(object)") {
        return None;
    }
    let is_syntax_error = error.starts_with("SyntaxError");
    let uses_old_inequality = is_syntax_error && code.contains("<>");
    if uses_old_inequality || AMBIGUOUS_ERRORS.iter().any(|words| error.contains(words)) {
        return Some(error);
    }

    // In Python 2, `/` between integers rounds down, so it can explain any failure of a run. The
    // line `from __future__ import division` turns that off.
    if is_syntax_error || has_word(code, "division") {
        return None;
    }
    code.lines()
        .find(|line| line.replace("//", "").contains('/'))
}
