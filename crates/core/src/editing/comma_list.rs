//! Adds items to a comma-separated list and removes them, in the style that the list already has.
//!
//! A list may stand on one line or have a line for each item, and it may have comments and a
//! trailing comma. The same code serves a list of rows, a JSON object and a TOML inline table.

use std::ops::Range;

use super::splices::{
    Splices, indentation, line_break_of, line_end, line_start, next_line_start, starts_line,
};

/// Where the items of a comma-separated list are written.
#[derive(Debug)]
pub(super) struct CommaList<'a> {
    /// The whole text that the list stands in.
    pub(super) text: &'a str,
    /// The byte range of each item, without its comma.
    pub(super) items: Vec<Range<usize>>,
    /// What to put between two items if the list shows no example.
    pub(super) usual_separator: &'static str,
}

impl CommaList<'_> {
    /// Inserts `new_items` after the item at `index`. If that item is alone on its line, each new
    /// item also gets its own line.
    pub(super) fn insert_after(&self, index: usize, new_items: &[String], splices: &mut Splices) {
        let item = &self.items[index];
        if !starts_line(self.text, item.start) || !self.ends_line(item) {
            let separator = self.separator();
            for new_item in new_items {
                splices.insert(item.end, [separator, new_item].concat());
            }
            return;
        }

        // The new lines go after any comment on the item's line, so that it stays with its item.
        let new_line = [line_break_of(self.text), indentation(self.text, item.start)].concat();
        let mut lines = new_line.clone() + &new_items.join(&format!(",{new_line}"));
        if self.comma_after(item).is_some() {
            lines.push(',');
        } else {
            splices.insert(item.end, ",");
        }
        splices.insert(line_end(self.text, item.end), lines);
    }

    /// Removes the items with these indices, of which there must be at least one.
    pub(super) fn remove(&self, indices: Range<usize>, splices: &mut Splices) {
        let first = &self.items[indices.start];
        let last = &self.items[indices.end - 1];
        let previous = self.items[..indices.start].last();
        let next = self.items.get(indices.end);
        let comma = self.comma_after(last);

        let has_own_lines = starts_line(self.text, first.start) && self.ends_line(last);
        if has_own_lines && (comma.is_some() || next.is_none()) {
            let start = line_start(self.text, first.start);
            splices.remove(start..next_line_start(self.text, last.end));
            // JSON allows no comma after the last item.
            if comma.is_none()
                && let Some(spare) = previous.and_then(|item| self.comma_after(item))
            {
                splices.remove(spare..spare + 1);
            }
            return;
        }

        // The items share a line with something else. One separator is removed with them,
        // preferably one that has no comment in it.
        let is_comment_free = |gap: Range<usize>| !self.text[gap].contains('#');
        match (previous, next) {
            (_, Some(next)) if is_comment_free(last.end..next.start) => {
                splices.remove(first.start..next.start);
            }
            (Some(previous), _) if is_comment_free(previous.end..first.start) => {
                splices.remove(previous.end..last.end);
            }
            _ => splices.remove(first.start..comma.map_or(last.end, |comma| comma + 1)),
        }
    }

    /// The text between two items, copied from the first gap in the list that has no comment.
    fn separator(&self) -> &str {
        let mut gaps = self
            .items
            .windows(2)
            .map(|pair| &self.text[pair[0].end..pair[1].start]);
        gaps.find(|gap| gap.trim() == ",")
            .unwrap_or(self.usual_separator)
    }

    /// The offset of the comma that follows `item` on its line.
    fn comma_after(&self, item: &Range<usize>) -> Option<usize> {
        let end = line_end(self.text, item.end);
        let rest = self.text[item.end..end].trim_start();
        if rest.starts_with(',') {
            Some(end - rest.len())
        } else {
            None
        }
    }

    /// Whether at most a comma and a comment follow `item` on its line.
    fn ends_line(&self, item: &Range<usize>) -> bool {
        let rest = &self.text[item.end..line_end(self.text, item.end)];
        let rest = rest.trim_start().trim_start_matches(',').trim_start();
        rest.is_empty() || rest.starts_with('#')
    }
}
