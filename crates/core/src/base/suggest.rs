//! Guessing what a mistyped word was meant to be.

/// Those of the `known` words that are nearest to `word`, if any is near.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let near = known.into_iter().filter_map(|known| {
        let slips = strsim::damerau_levenshtein(&word, &known.to_lowercase());
        let is_part = word.len() >= 3 && (known.contains(&word) || word.contains(known));
        (is_part || slips <= known.len().div_ceil(3)).then_some((slips, known))
    });
    let near: Vec<_> = near.collect();
    let fewest = near.iter().map(|&(slips, _)| slips).min();
    near.into_iter()
        .filter(|&(slips, _)| Some(slips) == fewest)
        .map(|(_, known)| known)
        .collect()
}
