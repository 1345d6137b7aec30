//! What must be known of a source file to build it: Java's class names, Python's coding comment.

use crate::judge::function::is_word;

/// Blanks a Python comment such as `# coding: cp949`, which is untrue of the decoded text.
pub(crate) fn without_coding_comment(source: &str) -> String {
    let declares = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = source.split_inclusive('\n').enumerate();
    lines.map(|(number, line)| if number < 2 && declares(line) { "\n" } else { line }).collect()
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
        let tokens = java_tokens(source);
        let mut package = String::new();
        let (mut public, mut is_public) = (None, false);
        let mut mains = Vec::new();
        // For each open brace, the class whose body it opens.
        let (mut scopes, mut declared) = (Vec::new(), None);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] if scopes.is_empty() => {
                    package = rest.iter().copied().take_while(|&token| token != ";").collect();
                    package.push('.');
                }
                ["public", ..] => is_public = scopes.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..]
                    if name.starts_with(is_word) =>
                {
                    declared = Some(name);
                    public = public.or(is_public.then_some(name));
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                ["void", "main", "(", ..] => {
                    mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                _ => {}
            }
        }
        let file = public.unwrap_or("Main").to_owned();
        mains.retain(|main| !main.is_empty());
        let main = if mains.contains(&file) { &file } else { mains.first().unwrap_or(&file) };
        Self { main: package + main, public: public.map(String::from) }
    }
}

/// The words and punctuation of Java source, without comments and literals.
fn java_tokens(mut source: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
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
        let word = source.find(|letter| !is_word(letter)).unwrap_or(source.len());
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
        assert_eq!(without_coding_comment(source), "#!/bin/python\n\n# coding test\n");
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
            (format!("class P {{ public int x; }} class Sol {{ {main} }}"), "Main", "Sol"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New", "New"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            (
                format!(
                    "// package x;\n/* public class No {{ */ public class Yes {{ char c = '{{'; \
                     String s = \"\\\" class Nor {{\"; public class In {{}} {main} }}"
                ),
                "Yes",
                "Yes",
            ),
            ("/* never closed".to_owned(), "Main", "Main"),
        ] {
            let JavaNames { public, main } = JavaNames::of(&source);
            assert_eq!((public.as_deref().unwrap_or("Main"), &*main), (file, class), "{source}");
        }
    }
}
