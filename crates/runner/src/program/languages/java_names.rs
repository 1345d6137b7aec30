//! Finds the class names that are needed to compile and start a Java source.
//!
//! Java requires a file to be named after its public class, and starts a program by the name of the
//! class that has `main`. Learners use any names, so we read both from the source. Matching a few
//! patterns of tokens is enough for that, and no real parser is needed.

use talchul_judge::syntax::is_word_char;

/// The names under which a Java file must be compiled and started.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaNames {
    /// The class that the file must be named after, if there is one.
    pub(super) public_class: Option<String>,
    /// The class that holds `main`, with its package.
    pub(super) main_class: String,
}

impl JavaNames {
    pub(super) fn of(source: &str) -> Self {
        let declared = Declarations::of(source);
        if declared.has_top_level_main {
            return Self::of_compact_file(&declared);
        }

        // If several classes have a `main`, the class that the file is named after is preferred.
        let file_class = declared
            .public_class
            .as_deref()
            .unwrap_or("Main")
            .to_owned();
        let main_class = match declared.classes_with_main.first() {
            Some(first) if !declared.classes_with_main.contains(&file_class) => first,
            _ => &file_class,
        };
        Self {
            main_class: format!("{}{main_class}", declared.package_prefix),
            public_class: declared.public_class,
        }
    }

    /// The names for a "compact source file", which has a `main` outside any class.
    ///
    /// Java wraps such a file in a class that is named after the file. The file's own classes
    /// become members of that class, so none of them may have the same name.
    fn of_compact_file(declared: &Declarations) -> Self {
        let name = if declared.classes.iter().any(|class| class == "Main") {
            "Compact"
        } else {
            "Main"
        };
        Self {
            public_class: Some(name.into()),
            main_class: name.into(),
        }
    }
}

/// Returns the name under which the class `Solution` is loaded, without its package.
///
/// The class may be nested in another. If there are several, the one with the shortest full name is
/// chosen.
pub(in crate::program) fn java_solution_class(source: &str) -> String {
    let classes = Declarations::of(source).classes.into_iter();
    let solutions = classes.filter(|name| name.rsplit('$').next() == Some("Solution"));
    solutions
        .min_by_key(String::len)
        .unwrap_or_else(|| "Solution".into())
}

/// What a Java file declares. A nested class has a name such as `Outer$Inner`.
#[derive(Default)]
struct Declarations {
    /// The file's package followed by a dot, or an empty string if it has no package.
    package_prefix: String,
    public_class: Option<String>,
    classes: Vec<String>,
    classes_with_main: Vec<String>,
    /// Whether there is a `main` outside any class.
    has_top_level_main: bool,
}

impl Declarations {
    fn of(source: &str) -> Self {
        let tokens = java_tokens(source);
        let mut declared = Self::default();
        // Whether the latest `public` was outside all braces.
        let mut follows_top_level_public = false;
        // For each open brace, the class whose body it opens, or `None` for any other block.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        // The class whose name has been read, but whose body has not begun.
        let mut pending_class = None;

        for start in 0..tokens.len() {
            match tokens[start..] {
                ["package", ref rest @ ..] if scopes.is_empty() => {
                    let name = rest.iter().copied().take_while(|&token| token != ";");
                    declared.package_prefix = name.chain(["."]).collect();
                }
                ["public", ..] => follows_top_level_public = scopes.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..]
                    if name.starts_with(is_word_char) =>
                {
                    pending_class = Some(name);
                    if follows_top_level_public && declared.public_class.is_none() {
                        declared.public_class = Some(name.into());
                    }
                }
                ["{", ..] => {
                    let class = pending_class.take();
                    scopes.push(class);
                    if class.is_some() {
                        declared.classes.push(innermost_class(&scopes));
                    }
                }
                ["}", ..] => {
                    scopes.pop();
                }
                ["void", "main", "(", ..] => {
                    let class = innermost_class(&scopes);
                    if class.is_empty() {
                        declared.has_top_level_main = true;
                    } else {
                        declared.classes_with_main.push(class);
                    }
                }
                _ => {}
            }
        }
        declared
    }
}

/// The full name of the innermost class among the open `scopes`. It is empty outside any class.
fn innermost_class(scopes: &[Option<&str>]) -> String {
    let classes: Vec<&str> = scopes.iter().flatten().copied().collect();
    classes.join("$")
}

/// Splits Java source into words and punctuation. Comments and quoted literals are left out.
fn java_tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        if let Some(after) = skip_comment_or_literal(rest) {
            rest = after;
            continue;
        }

        let word_length = rest
            .find(|letter| !is_word_char(letter))
            .unwrap_or(rest.len());
        // Anything that is not a word is a token of one character.
        let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        rest = after;
    }
    tokens
}

/// If `text` begins with a comment or a quoted literal, returns the text that follows it.
fn skip_comment_or_literal(text: &str) -> Option<&str> {
    for (opening, closing) in [("//", "\n"), ("/*", "*/")] {
        if let Some(comment) = text.strip_prefix(opening) {
            return Some(comment.split_once(closing).map_or("", |(_, after)| after));
        }
    }

    let quotes = ["\"\"\"", "\"", "'"];
    let quote = quotes.into_iter().find(|&quote| text.starts_with(quote))?;
    let mut letters = text[quote.len()..].chars();
    loop {
        if let Some(after) = letters.as_str().strip_prefix(quote) {
            return Some(after);
        }
        match letters.next() {
            None => return Some(""),
            // The letter after a backslash cannot close the literal.
            Some('\\') => _ = letters.next(),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_are_found() {
        let main = "public static void main(String[] args) {}";
        // Each case is a source, the name of its file, and the class to start.
        let cases = [
            (format!("class Main {{ {main} }}"), "Main", "Main"),
            (
                format!("package a.b ;public final class 탈출_2 {{ {main} }}"),
                "탈출_2",
                "a.b.탈출_2",
            ),
            (
                format!("class P {{ public int x; }} class Sol {{ {main} }}"),
                "Main",
                "Sol",
            ),
            (
                format!("class Old {{ {main} }} public class New {{ {main} }}"),
                "New",
                "New",
            ),
            (
                format!("public class A {{ static class B {{ {main} }} }}"),
                "A",
                "A$B",
            ),
            (
                format!(
                    "// package x;\n/* public class No {{ */ public class Yes {{ char c = '{{'; \
                     String s = \"\\\" class Nor {{\"; public class In {{}} {main} }}"
                ),
                "Yes",
                "Yes",
            ),
            (
                "public void main() {} public record P(int x) {}".to_owned(),
                "Main",
                "Main",
            ),
            (
                "class Main {} void main() {}".to_owned(),
                "Compact",
                "Compact",
            ),
            ("/* never closed".to_owned(), "Main", "Main"),
        ];

        for (source, file, class) in cases {
            let names = JavaNames::of(&source);
            let found_file = names.public_class.as_deref().unwrap_or("Main");
            assert_eq!(found_file, file, "{source}");
            assert_eq!(names.main_class, class, "{source}");
        }
    }

    #[test]
    fn a_nested_solution_is_found() {
        assert_eq!(
            java_solution_class("class A { class B {} class Solution {} }"),
            "A$Solution"
        );
        assert_eq!(
            java_solution_class("class A { class Solution {} } class Solution {}"),
            "Solution"
        );
    }
}
