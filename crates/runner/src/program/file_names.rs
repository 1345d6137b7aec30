//! Puts the user's own file names back into the messages of compilers and programs.
//!
//! A program is built from a copy, so its messages name files such as `/tmp/talchul-x1/main.py`.
//! The user should read `solution.py` instead.

/// A list of replacements, which are applied in the order in which they were added.
#[derive(Default)]
pub(super) struct FileNames {
    replacements: Vec<Replacement>,
}

struct Replacement {
    /// The text that appears in messages.
    internal: String,
    /// The text that the user should see in its place.
    shown: String,
}

impl FileNames {
    /// Adds the rule that the name `internal` is replaced with `shown`.
    pub(super) fn rename(&mut self, internal: String, shown: String) {
        self.replacements.push(Replacement { internal, shown });
    }

    /// Adds the rule that `prefix` is removed from every path.
    pub(super) fn hide_prefix(&mut self, prefix: String) {
        self.rename(prefix, String::new());
    }

    /// Applies the replacements to a message.
    pub(super) fn restore(&self, mut message: String) -> String {
        for Replacement { internal, shown } in &self.replacements {
            message = message.replace(internal, shown);
        }
        message
    }
}
