//! What a Java program may need and this computer may lack: a later version of Java.

use super::{FailedProgram, LackKind, Missing};

/// Symbols that later versions of Java added. Each row has three parts:
///
/// 1. The symbol as `javac` names it. If it ends in `(`, any arguments may follow.
/// 2. A part of the location where `javac` says that it looked.
/// 3. The first version that has the symbol in that location.
const NEWER_SYMBOLS: [(&str, &str, &str); 15] = [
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

/// What versions of `javac` without compact source files say about a method outside any class.
const COMPACT_FILE_ERRORS: [&str; 4] = [
    "class, interface, or enum expected",
    "class, interface, enum, or record expected",
    "unnamed classes are a preview feature",
    "implicitly declared classes are a preview feature",
];

/// Finds what this computer lacks, according to the compiler's `output`.
pub(super) fn find(program: &FailedProgram<'_>, output: &str) -> Option<Missing> {
    let lines: Vec<&str> = output.lines().map(str::trim).collect();
    compact_source_file(program.source, &lines).or_else(|| newer_symbol(program, &lines))
}

/// Recognises a *compact source file*, whose `main` stands outside any class.
fn compact_source_file(source: &str, output: &[&str]) -> Option<Missing> {
    let has_bare_main = source.lines().any(|line| line.starts_with("void main("));
    if !has_bare_main || source.contains("class Main") {
        return None;
    }
    let error = output
        .iter()
        .find(|line| COMPACT_FILE_ERRORS.iter().any(|words| line.contains(words)))?;
    Some(Missing::new(LackKind::NewerVersion, "Java 25", error))
}

/// Recognises a missing symbol. `javac` prints it on one line, and its location on the next.
fn newer_symbol(program: &FailedProgram<'_>, output: &[&str]) -> Option<Missing> {
    for pair in output.windows(2) {
        let Some(symbol) = pair[0].strip_prefix("symbol:") else {
            continue;
        };
        let symbol = symbol.trim();
        let location = pair[1];

        for (newer, part_of_location, version) in NEWER_SYMBOLS {
            let is_that_symbol =
                symbol == newer || (newer.ends_with('(') && symbol.starts_with(newer));
            // Baekjoon's Java is old, so there a newer symbol is a real compile error. The
            // exception is `IO`, which was added together with compact source files, and is treated
            // like them.
            let site_may_have_it = program.is_for_leetcode() || newer == "variable IO";
            if is_that_symbol && site_may_have_it && location.contains(part_of_location) {
                let evidence = format!("cannot find symbol: {symbol}");
                return Some(Missing::new(LackKind::NewerVersion, version, &evidence));
            }
        }
    }
    None
}
