//! Guesses whether a source file is a program, or only a library for other files.
//!
//! In a compiled language, a program is a file with a `main` function. Python and JavaScript have
//! no such function, so there we look for signs that the file reads input and prints an answer.

use talchul_judge::Language;

use crate::grade::tokens::{Token, texts_of};

/// How a file acts when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Role {
    /// The file solves the problem, even when it is only imported.
    Script,
    /// The file solves the problem only when it is run as the main file.
    Program,
    /// The file runs some code, but does not solve the problem itself. If it imports other files,
    /// it is the start of a program. Otherwise it is a library that tests or prepares itself.
    Starter,
    /// The file only defines things.
    Library,
}

impl Role {
    pub(super) fn of(tokens: &[Token<'_>], language: Language) -> Self {
        match language {
            Language::Python | Language::PyPy => python_role(tokens),
            Language::JavaScript => javascript_role(tokens),
            _ if has_main_function(tokens, language) => Self::Program,
            _ => Self::Library,
        }
    }
}

fn has_main_function(tokens: &[Token<'_>], language: Language) -> bool {
    tokens.windows(3).any(|window| {
        let &[before, name, after] = window else {
            return false;
        };
        let is_declaration = match language {
            Language::Java => before.text == "void",
            Language::Kotlin => before.text == "fun",
            Language::Go => before.text == "func",
            Language::Rust => before.text == "fn",
            // In C and C++ the return type varies, but a call would be inside some braces.
            _ => name.depth == 0,
        };
        is_declaration && name.text == "main" && after.text == "("
    })
}

fn mentions_any(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is_one_of(words))
}

fn javascript_role(tokens: &[Token<'_>]) -> Role {
    let prints = mentions_any(tokens, &["console", "stdout", "writeSync", "writeFileSync"]);
    let reads = mentions_any(tokens, &["stdin", "readFileSync", "readSync"]);
    let exports = mentions_any(tokens, &["export", "exports"]);
    // A file uses `require.main` or `import.meta` to check whether it is the one that was started.
    let has_main_guard = texts_of(tokens)
        .windows(3)
        .any(|window| matches!(window, ["require", _, "main"] | ["import", _, "meta"]));

    // A module that prints but reads nothing is more likely a library that logs.
    let solves = prints && (reads || !exports);
    if solves && has_main_guard {
        Role::Program
    } else if solves {
        Role::Script
    } else if exports {
        Role::Library
    } else {
        Role::Starter
    }
}

fn python_role(tokens: &[Token<'_>]) -> Role {
    let prints = mentions_any(tokens, &["print", "stdout", "write"]);
    let reads = mentions_any(tokens, &["input", "stdin", "open", "fileinput"]);

    let mut has_main_guard = false;
    let mut acts_when_imported = false;
    for statement in top_level_statements(tokens) {
        if statement.is_main_guard() {
            has_main_guard = true;
        } else if statement.is_action() {
            acts_when_imported = true;
        }
    }

    if acts_when_imported && prints {
        Role::Script
    } else if has_main_guard && reads {
        Role::Program
    } else if acts_when_imported || has_main_guard {
        Role::Starter
    } else {
        Role::Library
    }
}

/// Splits a Python file into the statements at its top level.
fn top_level_statements<'a>(tokens: &'a [Token<'a>]) -> Vec<PythonStatement<'a>> {
    let continues_statement = |_previous: &Token<'_>, token: &Token<'_>| {
        token.depth > 0 || !token.is_unindented || token.is_closing_bracket()
    };

    let mut statements = Vec::new();
    for tokens in tokens.chunk_by(continues_statement) {
        let statement = PythonStatement { tokens };
        if statement.has_body() {
            statements.push(statement);
            continue;
        }
        // One line can hold several simple statements.
        for tokens in tokens.split(|token| token.text == ";") {
            if !tokens.is_empty() {
                statements.push(PythonStatement { tokens });
            }
        }
    }
    statements
}

/// A statement at the top level of a Python file, together with its indented body.
struct PythonStatement<'a> {
    /// There is always at least one token.
    tokens: &'a [Token<'a>],
}

impl PythonStatement<'_> {
    fn first(&self) -> Token<'_> {
        self.tokens[0]
    }

    fn has_body(&self) -> bool {
        self.first().is_one_of(&[
            "async", "class", "def", "else", "except", "for", "if", "try", "while", "with",
        ])
    }

    /// Whether the statement looks like `if __name__ == "__main__":`.
    fn is_main_guard(&self) -> bool {
        self.first().text == "if" && mentions_any(self.tokens, &["__name__"])
    }

    /// Whether the statement does more than define a name or prepare the interpreter.
    fn is_action(&self) -> bool {
        if self
            .first()
            .is_one_of(&["@", "async", "class", "def", "from", "import"])
        {
            return false;
        }
        if self.has_body() {
            return true;
        }

        let is_docstring = self.first().string_contents().is_some();
        let is_assignment = self
            .tokens
            .iter()
            .any(|token| token.text == "=" && token.depth == 0);
        let sets_recursion_limit = mentions_any(self.tokens, &["setrecursionlimit"]);
        !is_docstring && !is_assignment && !sets_recursion_limit
    }
}
