//! What a compiler can lack: a part of Java or C++ that is newer than it is.

use super::{Found, Kind, Subject};

/// How `javac` names a missing symbol, a part of where it says that it looked, and the version that
/// has the symbol there.
const JAVA_SYMBOLS: [(&str, &str, &str); 15] = [
    ("method of(", "interface List", "Java 9"),
    ("method of(", "interface Set", "Java 9"),
    ("method of(", "interface Map", "Java 9"),
    ("class var", "", "Java 10"),
    ("class record", "", "Java 16"),
    ("method toList()", "Stream<", "Java 16"),
    ("method getFirst()", "List<", "Java 21"),
    ("method getLast()", "List<", "Java 21"),
    ("method removeFirst()", "List<", "Java 21"),
    ("method removeLast()", "List<", "Java 21"),
    ("method addFirst(", "List<", "Java 21"),
    ("method addLast(", "List<", "Java 21"),
    ("method reversed()", "List<", "Java 21"),
    ("method clamp(", "class Math", "Java 21"),
    ("variable IO", "", "Java 25"),
];

/// What `javac` says of a method outside any class, before it knew of compact source files.
const NO_COMPACT_FILES: [&str; 4] = [
    "class, interface, or enum expected",
    "class, interface, enum, or record expected",
    "unnamed classes are a preview feature",
    "implicitly declared classes are a preview feature",
];

/// What the source has, the name that an older compiler does not know, and the GCC that does.
const CPP_NAMES: [(&str, &str, &str); 12] = [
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
const UNKNOWN_NAME: [&str; 5] = [
    "is not a member of",
    "was not declared",
    "has not been declared",
    "no member named",
    "undeclared identifier",
];

/// What the line of the source has, what an older compiler says of it, and the GCC that takes it.
const CPP_SYNTAX: [(&str, &str, &str); 4] = [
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

pub(super) fn in_java(subject: &Subject<'_>, output: &str) -> Option<Found> {
    let lines: Vec<&str> = output.lines().map(str::trim).collect();
    let has_bare_main = subject
        .source
        .lines()
        .any(|line| line.starts_with("void main("));
    if has_bare_main && !subject.source.contains("class Main") {
        let is_refusal = |line: &&&str| NO_COMPACT_FILES.iter().any(|words| line.contains(words));
        if let Some(line) = lines.iter().find(is_refusal) {
            return Some(Found::new(Kind::Newer, "Java 25", line));
        }
    }
    for pair in lines.windows(2) {
        let Some(symbol) = pair[0].strip_prefix("symbol:") else {
            continue;
        };
        let symbol = symbol.trim();
        let location = pair[1];
        for (missing, place, version) in JAVA_SYMBOLS {
            let is_meant =
                symbol == missing || (missing.ends_with('(') && symbol.starts_with(missing));
            // Baekjoon's Java is an old one, where this is the verdict.
            let may_be_there = subject.is_for_leetcode() || missing.ends_with(" IO");
            if is_meant && may_be_there && location.contains(place) {
                let evidence = format!("cannot find symbol: {symbol}");
                return Some(Found::new(Kind::Newer, version, &evidence));
            }
        }
    }
    None
}

/// LeetCode compiles as C++23, with a compiler of the last few years.
pub(super) fn in_cpp(subject: &Subject<'_>, output: &str) -> Option<Found> {
    if !subject.is_for_leetcode() {
        return None;
    }
    // Later errors often follow from the first.
    let error = output.lines().find(|line| line.contains(" error: "))?;
    let error = error.replace(['‘', '’'], "'");
    let has = |text: &str| subject.source.contains(text);
    if UNKNOWN_NAME.iter().any(|words| error.contains(words)) {
        let unknown = error.split('\'').nth(1)?.trim_start_matches("std::");
        for (text, name, version) in CPP_NAMES {
            if name == unknown && has(text) {
                return Some(Found::new(Kind::Newer, version, &error));
            }
        }
        return None;
    }
    for (text, words, version) in CPP_SYNTAX {
        if has(text) && error.contains(words) {
            return Some(Found::new(Kind::Newer, version, &error));
        }
    }
    None
}
