//! What a Python program can lack: a package, a later version of Python, or Python 2.

use super::{Found, Kind, Subject};
use crate::program::site::Site;
use crate::program::syntax::has_word;

/// Packages that some sites have.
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
const LINUX_MODULES: [&str; 2] = ["resource", "fcntl"];
/// What LeetCode imports unasked from `sortedcontainers`.
const SORTED_CONTAINERS: [&str; 4] = ["SortedList", "SortedKeyList", "SortedDict", "SortedSet"];
/// Classes that LeetCode defines for its other problems.
const LEETCODE_CLASSES: [&str; 2] = ["ListNode", "TreeNode"];

/// Names in the standard library, each with its module and the version that brought it.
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
/// Errors that later versions do not give.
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
/// Errors that right Python 2 code meets in Python 3, and that wrong Python 3 code meets too.
const DOUBTFUL_ERRORS: [&str; 13] = [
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

pub(super) fn find(subject: &Subject<'_>, output: &str) -> Option<Found> {
    let errors: Vec<&str> = output.lines().filter(|line| is_error(line)).collect();
    // The last error is the one that ended the program.
    let error = errors.last().copied().unwrap_or_default();
    let code = without_comments_and_strings(subject.source);
    if error.starts_with("PermissionError") && output.contains("_multiprocessing.SemLock(") {
        return Some(Found::new(Kind::SharedMemory, "multiprocessing", error));
    }
    missing_library(subject, error)
        .or_else(|| newer_version(subject, &code, error))
        .or_else(|| python_2(subject, &code, error))
}

/// Whether the line is the last of a traceback, such as `NameError: name 'x' is not defined`.
fn is_error(line: &str) -> bool {
    line.split_once(": ")
        .is_some_and(|(name, _)| name.ends_with("Error") && !name.contains(' '))
}

fn undefined_name(error: &str) -> Option<&str> {
    let rest = error.strip_prefix("NameError: name '")?;
    rest.split_once("' is not defined").map(|(name, _)| name)
}

fn missing_library(subject: &Subject<'_>, error: &str) -> Option<Found> {
    if let Some(quoted) = error.strip_prefix("ModuleNotFoundError: No module named '") {
        let (module, _) = quoted.split_once('\'')?;
        if PACKAGES.contains(&module) {
            return Some(Found::new(Kind::PythonPackage, module, error));
        }
        if LINUX_MODULES.contains(&module) {
            return Some(Found::new(Kind::LinuxModule, module, error));
        }
    }
    if subject.is_for_leetcode() {
        let name = undefined_name(error)?;
        if SORTED_CONTAINERS.contains(&name) {
            return Some(Found::new(Kind::PythonPackage, "sortedcontainers", error));
        }
        if LEETCODE_CLASSES.contains(&name) {
            return Some(Found::new(Kind::Unsupported, name, error));
        }
    }
    None
}

fn newer_version(subject: &Subject<'_>, code: &str, error: &str) -> Option<Found> {
    for (name, module, version) in NEWER_NAMES {
        let is_missing = error.contains(&format!("cannot import name '{name}' from '{module}'"))
            || error.contains(&format!("module '{module}' has no attribute '{name}'"))
            || (subject.is_for_leetcode() && undefined_name(error) == Some(name));
        if is_missing {
            return Some(Found::new(Kind::Newer, version, error));
        }
    }
    let (words, version) = NEWER_ERRORS
        .into_iter()
        .find(|(words, _)| error.contains(words))?;
    // Any function can be given a wrong keyword, but only those of `bisect` gained this one.
    if words.contains("'key'") && !(error.contains("bisect") && code.contains("bisect")) {
        return None;
    }
    Some(Found::new(Kind::Newer, version, error))
}

fn python_2(subject: &Subject<'_>, code: &str, error: &str) -> Option<Found> {
    // Baekjoon takes only Python 3, so there these are mistakes.
    let is_for_baekjoon =
        subject.problem.function.is_none() && Site::is_like_baekjoon(subject.site);
    let is_python_3 = code.contains("->") || has_word(code, "nonlocal") || code.contains(":=");
    if is_for_baekjoon || is_python_3 {
        return None;
    }
    let found = |evidence| Some(Found::new(Kind::Python2, "Python 2", evidence));
    if PYTHON_2_ERRORS.iter().any(|words| error.contains(words)) {
        return found(error);
    }
    // LeetCode's template for Python 2 begins so. Most of what is written in it runs in both.
    if !code.contains("class Solution(object)") {
        return None;
    }
    let is_old_syntax = error.starts_with("SyntaxError") && code.contains("<>");
    if is_old_syntax || DOUBTFUL_ERRORS.iter().any(|words| error.contains(words)) {
        return found(error);
    }
    // Between whole numbers `/` rounds down in Python 2, so here any failure may come of it.
    if error.starts_with("SyntaxError") || has_word(code, "division") {
        return None;
    }
    code.lines()
        .find(|line| line.replace("//", "").contains('/'))
        .and_then(found)
}

fn without_comments_and_strings(source: &str) -> String {
    const SKIPPED: [(&str, &str); 5] = [
        ("#", "\n"),
        ("\"\"\"", "\"\"\""),
        ("'''", "'''"),
        ("\"", "\""),
        ("'", "'"),
    ];
    let mut code = String::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let mut inside = rest[open.len()..].chars();
        while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
            if inside.next() == Some('\\') && first != '#' {
                inside.next();
            }
        }
        rest = inside.as_str().strip_prefix(close).unwrap_or_default();
        code.push_str(if first == '#' { "\n" } else { "''" });
    }
    code
}
