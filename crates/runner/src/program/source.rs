//! What must be known of a source file to build it: Java's class names, Python's coding comment.

use std::path::Path;

use talchul_judge::syntax::is_word;

/// Blanks a Python comment such as `# coding: cp949`, which is untrue of the decoded text.
pub(crate) fn without_coding_comment(source: &str) -> String {
    let declares = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = source.split_inclusive('\n').enumerate();
    lines
        .map(|(number, line)| {
            if number < 2 && declares(line) {
                "\n"
            } else {
                line
            }
        })
        .collect()
}

/// What to save as a copy in UTF-8 of the file `path`, whose decoded text is `source`.
pub(crate) fn as_utf8_file(path: &Path, source: &str) -> String {
    let is_python = path.extension().is_some_and(|end| end == "py");
    if is_python {
        without_coding_comment(source)
    } else {
        source.to_owned()
    }
}

/// The names that a Java file must be compiled and started under.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JavaNames {
    /// The public class, which the file must be named after.
    pub(crate) public: Option<String>,
    /// The class that holds `main`, with its package.
    pub(crate) main: String,
}

impl JavaNames {
    pub(crate) fn of(source: &str) -> Self {
        let outline = Outline::of(source);
        // A file with a `main` outside any class is a compact source file. It is one class that is
        // named after the file, and the classes in it are its members.
        if outline.mains.iter().any(String::is_empty) {
            let name = if outline.classes.contains(&"Main".into()) {
                "Compact"
            } else {
                "Main"
            };
            return Self {
                public: Some(name.into()),
                main: name.into(),
            };
        }
        let file = outline.public.clone().unwrap_or_else(|| "Main".into());
        let main = match outline.mains.first() {
            Some(first) if !outline.mains.contains(&file) => first,
            _ => &file,
        };
        Self {
            main: format!("{}{main}", outline.package),
            public: outline.public,
        }
    }
}

/// The name under which the class `Solution` is loaded, without its package. It may be nested.
pub(crate) fn java_solution_class(source: &str) -> String {
    let classes = Outline::of(source).classes.into_iter();
    let solutions = classes.filter(|name| name.rsplit('$').next() == Some("Solution"));
    solutions
        .min_by_key(String::len)
        .unwrap_or_else(|| "Solution".into())
}

/// What a Java file declares. A nested class has a name such as `Outer$Inner`.
#[derive(Default)]
struct Outline {
    /// With a dot after it, or else empty.
    package: String,
    public: Option<String>,
    classes: Vec<String>,
    /// The class of each `main`, which is empty for one outside any class.
    mains: Vec<String>,
}

impl Outline {
    fn of(source: &str) -> Self {
        let tokens = java_tokens(source);
        let mut outline = Self::default();
        let mut is_public = false;
        // For each open brace, the class whose body it opens.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let class_of = |scopes: &[Option<&str>]| {
            scopes
                .iter()
                .flatten()
                .copied()
                .collect::<Vec<_>>()
                .join("$")
        };
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] if scopes.is_empty() => {
                    let parts = rest.iter().copied().take_while(|&token| token != ";");
                    outline.package = parts.chain(["."]).collect();
                }
                ["public", ..] => is_public = scopes.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..]
                    if name.starts_with(is_word) =>
                {
                    declared = Some(name);
                    if is_public && outline.public.is_none() {
                        outline.public = Some(name.into());
                    }
                }
                ["{", ..] => {
                    scopes.push(declared);
                    if declared.take().is_some() {
                        outline.classes.push(class_of(&scopes));
                    }
                }
                ["}", ..] => drop(scopes.pop()),
                ["void", "main", "(", ..] => outline.mains.push(class_of(&scopes)),
                _ => {}
            }
        }
        outline
    }
}

/// The words and punctuation of Java source, without comments and literals.
fn java_tokens(mut source: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] = [
        ("//", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| source.starts_with(open)) {
            let mut rest = source[open.len()..].chars();
            while !rest.as_str().starts_with(close) {
                match rest.next() {
                    Some('\\') if first != '/' => drop(rest.next()),
                    Some(_) => {}
                    None => return tokens,
                }
            }
            source = &rest.as_str()[close.len()..];
            continue;
        }
        let word = source
            .find(|letter| !is_word(letter))
            .unwrap_or(source.len());
        let (token, rest) = source.split_at(word.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        source = rest;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_comment_goes_and_line_numbers_stay() {
        let source = "#!/bin/python\n# -*- coding: cp949 -*-\n# coding test\n";
        assert_eq!(
            without_coding_comment(source),
            "#!/bin/python\n\n# coding test\n"
        );
    }

    #[test]
    fn java_names_are_found() {
        let main = "public static void main(String[] args) {}";
        for (source, file, class) in [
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
        ] {
            let JavaNames { public, main } = JavaNames::of(&source);
            assert_eq!(
                (public.as_deref().unwrap_or("Main"), &*main),
                (file, class),
                "{source}"
            );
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
