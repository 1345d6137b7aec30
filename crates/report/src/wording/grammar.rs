//! The few rules of grammar that a problem's own words need: English plurals, articles and
//! capitals, and Korean particles.

/// The plural of an English noun, by the regular rules.
pub(super) fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix("lf") {
        return format!("{stem}lves");
    }
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{stem}ies");
    }

    let takes_es = ["s", "x", "z", "ch", "sh"]
        .iter()
        .any(|ending| noun.ends_with(ending));
    if takes_es {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

/// An English noun with "a" or "an" before it, chosen by its first letter.
pub(super) fn with_article(noun: &str) -> String {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        format!("an {noun}")
    } else {
        format!("a {noun}")
    }
}

/// `text` with its first letter in upper case.
pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// The Korean particles (suffixes that mark a noun's role in a sentence) whose form depends on the
/// word before them. Each is written as in a template: the form that follows a consonant, a slash,
/// and the form that follows a vowel.
pub(super) const PARTICLES: [&str; 6] = ["이/가", "을/를", "은/는", "과/와", "으로/로", "이나/나"];

/// Unicode orders the Hangul syllables so that their final consonant repeats with this period.
const FINAL_CONSONANTS: u32 = 28;
/// The number that a syllable has in place of a final consonant if it ends in a vowel.
const NO_FINAL_CONSONANT: u32 = 0;
/// The number of the final consonant ㄹ.
const FINAL_RIEUL: u32 = 8;

/// The form of `particle`, one of [`PARTICLES`], that is correct after `word`.
pub(super) fn particle_after<'a>(word: &str, particle: &'a str) -> &'a str {
    let (after_consonant, after_vowel) =
        particle.split_once('/').expect("a particle has two forms");
    match final_consonant(word) {
        NO_FINAL_CONSONANT => after_vowel,
        // This one particle treats ㄹ like a vowel.
        FINAL_RIEUL if after_vowel == "로" => after_vowel,
        _ => after_consonant,
    }
}

/// The number of the consonant that `word` ends in. A word that does not end in Hangul counts as
/// ending in a vowel.
fn final_consonant(word: &str) -> u32 {
    match word.chars().next_back() {
        Some(syllable @ '가'..='힣') => {
            (u32::from(syllable) - u32::from('가')) % FINAL_CONSONANTS
        }
        _ => NO_FINAL_CONSONANT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_the_regular_rules() {
        let plurals = ["shelf", "box", "bush", "berry", "alley", "roof"].map(plural);
        assert_eq!(
            plurals,
            ["shelves", "boxes", "bushes", "berries", "alleys", "roofs"]
        );
    }
}
