//! A summary of one source file: whether it is a program by itself, and which names it has.
//!
//! The summary is a guess from the file's tokens. Nothing is compiled or run for it.

mod names;
mod role;

use std::collections::HashSet;

use talchul_judge::Language;

pub(super) use self::role::Role;
use super::tokens::{dotted_names_after, tokenize};

/// What `grade` needs to know about a source file in order to find the program that it belongs to.
#[derive(Debug)]
pub(super) struct Outline {
    pub(super) role: Role,
    /// Every word in the code. Any of them may refer to something that another file declares.
    pub(super) words: HashSet<String>,
    /// The names that other files can use without an import. Two files that declare the same name
    /// cannot be compiled together.
    pub(super) declared: HashSet<String>,
    /// The names of the methods in a Go file. Another file may have a method of the same name.
    pub(super) methods: HashSet<String>,
    /// The package of a Java or Kotlin file, split at its dots.
    pub(super) package: Vec<String>,
}

impl Outline {
    pub(super) fn of(source: &str, language: Language) -> Self {
        let tokens = tokenize(source, language);
        let mut outline = Self {
            role: Role::of(&tokens, language),
            words: names::all_words(&tokens),
            declared: HashSet::new(),
            methods: HashSet::new(),
            package: Vec::new(),
        };

        match language {
            Language::C | Language::Cpp => {
                outline.declared = names::c_functions(&tokens);
                outline.words = names::c_words(&tokens);
            }
            Language::Go => {
                let go_names = names::GoNames::of(&tokens);
                outline.declared = go_names.declared;
                outline.methods = go_names.methods;
            }
            Language::Java => outline.declared = names::java_classes(&tokens),
            Language::Kotlin => outline.declared = names::kotlin_names(&tokens),
            // In these languages a file can use another only by naming it in an import.
            Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => {}
        }
        if matches!(language, Language::Java | Language::Kotlin) {
            let packages = dotted_names_after("package", &tokens);
            outline.package = packages.into_iter().next().unwrap_or_default();
        }
        outline
    }

    /// Whether the file mentions `name` without declaring it, so that another file must declare it.
    pub(super) fn needs_name(&self, name: &str) -> bool {
        self.words.contains(name) && !self.declared.contains(name)
    }
}
