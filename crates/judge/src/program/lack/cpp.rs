//! What a C++ program may need and this computer may lack: a compiler for a later version of C++.
//!
//! This applies only to LeetCode, which compiles as C++23 with a recent compiler.

use super::{FailedProgram, LackKind, Missing};

/// Names that later standards added to the library. Each row has a text that must appear in the
/// program's source, the name that an older compiler reports as unknown, and the first GCC that
/// knows it.
const NEWER_NAMES: [(&str, &str, &str); 12] = [
    ("ranges::", "ranges", "GCC 10"),
    ("views::", "views", "GCC 10"),
    ("popcount(", "popcount", "GCC 10"),
    ("format(", "format", "GCC 13"),
    ("views::zip", "zip", "GCC 13"),
    ("views::enumerate", "enumerate", "GCC 13"),
    ("views::pairwise", "pairwise", "GCC 13"),
    ("views::cartesian_product", "cartesian_product", "GCC 13"),
    ("ranges::contains", "contains", "GCC 13"),
    ("ranges::fold_left", "fold_left", "GCC 13"),
    ("ranges::to<", "to", "GCC 14"),
    ("println(", "println", "GCC 14"),
];

/// How GCC and Clang say that they do not know a name.
const UNKNOWN_NAME_ERRORS: [&str; 5] = [
    "is not a member of",
    "was not declared",
    "has not been declared",
    "no member named",
    "undeclared identifier",
];

/// Syntax that later standards added. Each row has a text that must be in the source, what an older
/// compiler says about it, and the first GCC that accepts it.
const NEWER_SYNTAX: [(&str, &str, &str); 4] = [
    ("(this auto", "expected identifier before 'this'", "GCC 14"),
    ("(this auto", "expected parameter declarator", "GCC 14"),
    (
        "auto [",
        "expected unqualified-id before '[' token",
        "GCC 7",
    ),
    (
        "auto& [",
        "expected unqualified-id before '[' token",
        "GCC 7",
    ),
];

/// Finds what this computer lacks, according to the compiler's `output`.
pub(super) fn find(program: &FailedProgram<'_>, output: &str) -> Option<Missing> {
    if !program.is_for_leetcode() {
        return None;
    }
    // Only the first error counts, since later ones often follow from it.
    let error = output.lines().find(|line| line.contains(" error: "))?;
    let error = error.replace(['‘', '’'], "'");

    let is_about_a_name = UNKNOWN_NAME_ERRORS
        .iter()
        .any(|words| error.contains(words));
    let version = if is_about_a_name {
        version_with_name(program.source, &error)?
    } else {
        version_with_syntax(program.source, &error)?
    };
    Some(Missing::new(LackKind::NewerVersion, version, &error))
}

/// The first GCC that knows the name which `error` quotes first.
fn version_with_name(source: &str, error: &str) -> Option<&'static str> {
    let unknown = error.split('\'').nth(1)?.trim_start_matches("std::");
    for (text, name, version) in NEWER_NAMES {
        if name == unknown && source.contains(text) {
            return Some(version);
        }
    }
    None
}

/// The first GCC that accepts the syntax which `error` complains about.
fn version_with_syntax(source: &str, error: &str) -> Option<&'static str> {
    for (text, words, version) in NEWER_SYNTAX {
        if source.contains(text) && error.contains(words) {
            return Some(version);
        }
    }
    None
}
