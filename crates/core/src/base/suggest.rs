//! Spelling suggestions: guessing which known word a user meant to type.
//!
//! Words are compared by their Damerau-Levenshtein distance, which is the number of letters that
//! must be inserted, deleted, replaced or swapped to turn one word into the other.

/// Only this many characters of the typed word are compared, so that a huge input stays cheap.
const MAX_COMPARED_CHARS: usize = 40;
/// A known word is similar if at most one edit is needed for this many of its bytes, rounded up.
const BYTES_PER_EDIT: usize = 3;
/// A typed word of at least this many bytes is also similar to a known word if one contains the
/// other.
const MIN_SUBSTRING_BYTES: usize = 3;

/// Returns the `known` words that are most similar to `word`, in their original order. There are
/// several if they are equally similar, and none if no word is similar enough.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = word
        .chars()
        .take(MAX_COMPARED_CHARS)
        .flat_map(char::to_lowercase)
        .collect();

    let mut best = Vec::new();
    let mut fewest_edits = usize::MAX;
    for candidate in known {
        let edits = strsim::damerau_levenshtein(&typed, &candidate.to_lowercase());
        let needs_few_edits = edits <= candidate.len().div_ceil(BYTES_PER_EDIT);
        let is_substring = typed.len() >= MIN_SUBSTRING_BYTES
            && (candidate.contains(&typed) || typed.contains(candidate));
        if !needs_few_edits && !is_substring {
            continue;
        }

        if edits < fewest_edits {
            fewest_edits = edits;
            best.clear();
        }
        if edits == fewest_edits {
            best.push(candidate);
        }
    }
    best
}
