//! What a source file holds: whether it is a program by itself, and the names that it declares.

use std::collections::HashSet;

use super::tokens::{Token, tokens};
use talchul_judge::Language;

/// How a file acts when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It does the whole job, even when it is only imported.
    Script,
    /// It does the whole job when it is the one that is started.
    Program,
    /// It starts something, but does not do the job itself. So it is a program if it uses other
    /// files, and otherwise a library that tests or prepares itself.
    Starter,
    /// It only defines things.
    Library,
}

#[derive(Debug)]
pub(super) struct Outline {
    pub(super) role: Role,
    pub(super) words: HashSet<String>,
    /// The names that other files can use without an import. No two files may declare the same.
    pub(super) declared: HashSet<String>,
    /// Go's methods, whose names other files may have too.
    pub(super) methods: HashSet<String>,
    /// In Java and Kotlin, the parts of its package's name.
    pub(super) package: Vec<String>,
}

impl Outline {
    pub(super) fn of(source: &str, language: Language) -> Self {
        let tokens = tokens(source, language);
        let words = tokens.iter().filter(|token| token.is_word());
        let mut outline = Self {
            role: Role::Library,
            words: words.map(|token| token.text.to_owned()).collect(),
            declared: HashSet::new(),
            methods: HashSet::new(),
            package: Vec::new(),
        };
        outline.role = match language {
            Language::Python | Language::PyPy => outline.python_role(&tokens),
            Language::JavaScript => outline.javascript_role(&tokens),
            _ if has_main(&tokens, language) => Role::Program,
            _ => Role::Library,
        };
        match language {
            Language::C | Language::Cpp => {
                outline.declared = c_functions(&tokens);
                outline.words = c_words(&tokens);
            }
            Language::Go => outline.add_go_names(&tokens),
            Language::Java => outline.declared = java_classes(&tokens),
            Language::Kotlin => outline.declared = kotlin_names(&tokens),
            Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => {}
        }
        if matches!(language, Language::Java | Language::Kotlin) {
            let names = dotted_names_after("package", &tokens);
            outline.package = names.into_iter().next().unwrap_or_default();
        }
        outline
    }

    fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|&word| self.words.contains(word))
    }

    fn python_role(&self, tokens: &[Token<'_>]) -> Role {
        let prints = self.has_any(&["print", "stdout", "write"]);
        let reads = self.has_any(&["input", "stdin", "open", "fileinput"]);
        let statements = python_statements(tokens);
        let is_guard = |statement: &[Token<'_>]| {
            statement[0].text == "if" && statement.iter().any(|token| token.text == "__name__")
        };
        let has_guard = statements.iter().any(|statement| is_guard(statement));
        let acts = statements
            .iter()
            .any(|statement| !is_guard(statement) && is_action(statement));
        if acts && prints {
            Role::Script
        } else if has_guard && reads {
            Role::Program
        } else if acts || has_guard {
            Role::Starter
        } else {
            Role::Library
        }
    }

    fn javascript_role(&self, tokens: &[Token<'_>]) -> Role {
        let prints = self.has_any(&["console", "stdout", "writeSync", "writeFileSync"]);
        let reads = self.has_any(&["stdin", "readFileSync", "readSync"]);
        let exports = self.has_any(&["export", "exports"]);
        let has_guard = tokens.windows(3).any(|three| {
            matches!(
                (three[0].text, three[2].text),
                ("require", "main") | ("import", "meta")
            )
        });
        if prints && (reads || !exports) {
            if has_guard {
                Role::Program
            } else {
                Role::Script
            }
        } else if exports {
            Role::Library
        } else {
            Role::Starter
        }
    }

    fn add_go_names(&mut self, tokens: &[Token<'_>]) {
        for (index, keyword) in tokens.iter().enumerate() {
            if keyword.depth > 0 || !["func", "type", "var", "const"].contains(&keyword.text) {
                continue;
            }
            let rest = &tokens[index + 1..];
            let Some(next) = rest.first() else { continue };
            if next.text != "(" {
                // `var rows, cols int` declares two.
                for pair in rest.chunks(2) {
                    self.declared.insert(pair[0].text.to_owned());
                    if pair.get(1).is_none_or(|token| token.text != ",") {
                        break;
                    }
                }
                continue;
            }
            let inside = rest[1..].iter().take_while(|token| token.depth > 0);
            if keyword.text == "func" {
                // The name comes after the receiver and its two brackets.
                let name = rest.get(inside.count() + 2).filter(|token| token.is_word());
                self.methods.extend(name.map(|token| token.text.to_owned()));
            } else {
                let names = inside.filter(|token| token.depth == 1 && token.is_first_on_line);
                let names = names.filter(|token| token.is_word());
                self.declared
                    .extend(names.map(|token| token.text.to_owned()));
            }
        }
        // Every file may have these.
        self.declared.remove("init");
        self.declared.remove("_");
    }
}

fn has_main(tokens: &[Token<'_>], language: Language) -> bool {
    tokens.windows(3).any(|window| {
        let &[before, name, after] = window else {
            return false;
        };
        let is_declared = match language {
            Language::Java => before.text == "void",
            Language::Kotlin => before.text == "fun",
            Language::Go => before.text == "func",
            Language::Rust => before.text == "fn",
            _ => name.depth == 0,
        };
        is_declared && name.text == "main" && after.text == "("
    })
}

/// The statements at the top level, each with its body. None is empty.
fn python_statements<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let mut statements = Vec::new();
    for line in tokens.chunk_by(|_, next| next.depth > 0 || !next.is_unindented || is_closing(next))
    {
        if has_body(line) {
            statements.push(line);
        } else {
            let parts = line.split(|token| token.text == ";");
            statements.extend(parts.filter(|part| !part.is_empty()));
        }
    }
    statements
}

fn is_closing(token: &Token<'_>) -> bool {
    [")", "]", "}"].contains(&token.text)
}

fn has_body(statement: &[Token<'_>]) -> bool {
    let keywords = [
        "async", "class", "def", "else", "except", "for", "if", "try", "while", "with",
    ];
    keywords.contains(&statement[0].text)
}

/// Whether a statement of Python does more than define a name or prepare the interpreter.
fn is_action(statement: &[Token<'_>]) -> bool {
    let first = statement[0];
    if ["@", "async", "class", "def", "from", "import"].contains(&first.text) {
        return false;
    }
    let is_docstring = first.string().is_some();
    let prepares = |token: &Token<'_>| {
        token.text == "setrecursionlimit" || (token.text == "=" && token.depth == 0)
    };
    has_body(statement) || !(is_docstring || statement.iter().any(prepares))
}

/// Members are left out, since `queue.push(x)` needs no other file's function `push`.
fn c_words(tokens: &[Token<'_>]) -> HashSet<String> {
    let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let mut words = HashSet::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_member = matches!(texts[..index], [.., "."] | [.., "-", ">"]);
        if token.is_word() && !is_member {
            words.insert(token.text.to_owned());
        }
    }
    words
}

/// The functions that a file defines for others to call.
fn c_functions(tokens: &[Token<'_>]) -> HashSet<String> {
    let outside: Vec<_> = tokens
        .iter()
        .filter(|token| token.depth == 0)
        .map(|token| token.text)
        .collect();
    let mut functions = HashSet::new();
    for declaration in outside.split(|&text| text == ";" || text == "}") {
        // A name after a colon is that of a class's member.
        if let [.., before, name, "(", ")", "{"] = *declaration
            && before != ":"
            && !declaration
                .iter()
                .any(|text| ["static", "inline"].contains(text))
        {
            functions.insert(name.to_owned());
        }
    }
    functions
}

fn java_classes(tokens: &[Token<'_>]) -> HashSet<String> {
    let keywords = ["class", "enum", "interface", "record"];
    let declarations = tokens
        .windows(2)
        .filter(|pair| keywords.contains(&pair[0].text));
    declarations.map(|pair| pair[1].text.to_owned()).collect()
}

fn kotlin_names(tokens: &[Token<'_>]) -> HashSet<String> {
    let outside: Vec<_> = tokens
        .iter()
        .filter(|token| token.depth == 0)
        .map(|token| token.text)
        .collect();
    let mut names = HashSet::new();
    for (index, &keyword) in outside.iter().enumerate() {
        if outside[..index].last() == Some(&"private") {
            continue;
        }
        let mut rest = outside[index + 1..].iter();
        let name = match keyword {
            "class" | "interface" | "object" | "typealias" | "val" | "var" => rest.next(),
            // A function's name may follow type parameters and a receiver.
            "fun" => rest.take_while(|&&text| !["(", "{"].contains(&text)).last(),
            _ => None,
        };
        names.extend(name.map(|&name| name.to_owned()));
    }
    names
}

/// The parts of each name, such as `a.b.C` or `a.b.*`, that follows `keyword` in Java or Kotlin.
pub(super) fn dotted_names_after(keyword: &str, tokens: &[Token<'_>]) -> Vec<Vec<String>> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text != keyword || token.depth > 0 {
            continue;
        }
        let mut rest = &tokens[index + 1..];
        if rest.first().is_some_and(|token| token.text == "static") {
            rest = &rest[1..];
        }
        let mut parts = Vec::new();
        for pair in rest.chunks(2) {
            parts.push(pair[0].text.to_owned());
            if pair.get(1).is_none_or(|token| token.text != ".") {
                break;
            }
        }
        names.push(parts);
    }
    names
}
