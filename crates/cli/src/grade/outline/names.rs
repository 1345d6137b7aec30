//! Finds the names that a source file mentions, and those that it declares for other files.
//!
//! In C, C++, Go, Java and Kotlin, a file can use another file without naming it. Comparing these
//! names is then the only way to see that two files belong together.

use std::collections::HashSet;

use crate::grade::tokens::{Token, leading_list, texts_of};

/// Returns every word in a file.
pub(super) fn all_words(tokens: &[Token<'_>]) -> HashSet<String> {
    let words = tokens.iter().filter(|token| token.is_word());
    words.map(|word| word.text.to_owned()).collect()
}

/// Returns the words of a C or C++ file, except for the names of members.
///
/// `queue.push(x)` does not need a function `push` from another file.
pub(super) fn c_words(tokens: &[Token<'_>]) -> HashSet<String> {
    let texts = texts_of(tokens);
    let mut words = HashSet::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_member = matches!(texts[..index], [.., "."] | [.., "-", ">"]);
        if token.is_word() && !is_member {
            words.insert(token.text.to_owned());
        }
    }
    words
}

/// Returns the functions that a C or C++ file defines for other files to call.
pub(super) fn c_functions(tokens: &[Token<'_>]) -> HashSet<String> {
    let top_level = top_level_texts(tokens);
    let mut functions = HashSet::new();
    for declaration in top_level.split(|&text| text == ";" || text == "}") {
        let [.., before, name, "(", ")", "{"] = *declaration else {
            continue;
        };
        // In `Queue::push`, the name is that of a member.
        let is_member = before == ":";
        let is_file_local = declaration.contains(&"static") || declaration.contains(&"inline");
        if !is_member && !is_file_local {
            functions.insert(name.to_owned());
        }
    }
    functions
}

/// Returns the classes that a Java file declares, including nested ones.
pub(super) fn java_classes(tokens: &[Token<'_>]) -> HashSet<String> {
    let mut classes = HashSet::new();
    for window in texts_of(tokens).windows(2) {
        if let ["class" | "enum" | "interface" | "record", name] = *window {
            classes.insert(name.to_owned());
        }
    }
    classes
}

/// Returns the names that a Kotlin file declares at its top level, except for private ones.
pub(super) fn kotlin_names(tokens: &[Token<'_>]) -> HashSet<String> {
    let top_level = top_level_texts(tokens);
    let mut names = HashSet::new();
    for (index, &keyword) in top_level.iter().enumerate() {
        if top_level[..index].ends_with(&["private"]) {
            continue;
        }
        let mut rest = top_level[index + 1..].iter().copied();
        let name = match keyword {
            "class" | "interface" | "object" | "typealias" | "val" | "var" => rest.next(),
            // Type parameters and a receiver may come first, as in `fun <T> List<T>.name(`.
            "fun" => rest.take_while(|&text| text != "(" && text != "{").last(),
            _ => None,
        };
        if let Some(name) = name {
            names.insert(name.to_owned());
        }
    }
    names
}

/// The names that a Go file declares at its top level.
#[derive(Default)]
pub(super) struct GoNames {
    /// The names of its functions, types, variables and constants.
    pub(super) declared: HashSet<String>,
    pub(super) methods: HashSet<String>,
}

impl GoNames {
    pub(super) fn of(tokens: &[Token<'_>]) -> Self {
        let mut names = Self::default();
        for (index, token) in tokens.iter().enumerate() {
            if token.depth == 0 && token.is_one_of(&["func", "type", "var", "const"]) {
                names.add_declaration(token.text, &tokens[index + 1..]);
            }
        }
        // Every file of a program may declare these two, so they do not make files clash.
        names.declared.remove("init");
        names.declared.remove("_");
        names
    }

    /// Adds the names of one declaration. `rest` has all the tokens after its `keyword`.
    fn add_declaration(&mut self, keyword: &str, rest: &[Token<'_>]) {
        let starts_with_bracket = rest.first().is_some_and(|token| token.text == "(");
        if !starts_with_bracket {
            // One declaration can have several names, as in `var rows, cols int`.
            self.declared.extend(leading_list(rest, ","));
            return;
        }

        let in_brackets = rest[1..].iter().take_while(|token| token.depth > 0);
        if keyword == "func" {
            // In `func (q *Queue) push(`, the name comes after the receiver and its two brackets.
            if let Some(name) = rest.get(in_brackets.count() + 2)
                && name.is_word()
            {
                self.methods.insert(name.text.to_owned());
            }
            return;
        }
        // In a group such as `const ( ... )`, each line begins with a name.
        for token in in_brackets {
            if token.depth == 1 && token.is_first_on_line && token.is_word() {
                self.declared.insert(token.text.to_owned());
            }
        }
    }
}

/// The texts of the tokens outside all brackets. So `int f(int x) { ... }` becomes `int f ( ) { }`.
fn top_level_texts<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let top_level = tokens.iter().filter(|token| token.depth == 0);
    top_level.map(|token| token.text).collect()
}
