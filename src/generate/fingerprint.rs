//! A hash that is the same for levels that differ only by a symmetry of their rules.
//!
//! Two levels that share a hash by chance cost one more try.

use crate::level::{Board, Cell, Features, Letter, Level};

/// What plays the same under any rotation or reflection, and with the letters renamed.
const ROTATABLE: Features = Features::THROUGH_JUMPS.difference(Features::BLOCKS);
/// What plays the same with left and right swapped, and with the letters renamed.
const MIRRORABLE: Features = Features::THROUGH_JUMPS;

pub(super) fn fingerprint(level: &Level) -> u64 {
    // Numbers for `Board::image`. A batch has one size, so only a square map is transposed.
    let images: &[usize] = match (level.has_only(ROTATABLE), level.has_only(MIRRORABLE)) {
        (true, _) if level.rows() == level.cols() => &[0, 1, 2, 3, 4, 5, 6, 7],
        (true, _) => &[0, 1, 2, 3],
        (false, true) => &[0, 2],
        (false, false) => &[0],
    };
    let (board, renames) = (Board::of(level), images.len() > 1);
    let hash = |&image: &usize| {
        // Letters are numbered as they first appear.
        let (mut numbers, mut next) = ([None; Letter::COUNT], 0..);
        let mut number = |letter: Letter| {
            *numbers[letter.index()].get_or_insert_with(|| next.next().unwrap_or(0))
        };
        board.image_cells(image).fold(0_u64, |hash, cell| {
            let code = match cell {
                Cell::Key(letter) if renames => 128 + number(letter),
                Cell::Door(letter) if renames => 192 + number(letter),
                _ => u64::from(cell.symbol()),
            };
            (hash.rotate_left(23) ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    };
    images.iter().map(hash).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_symmetries_of_the_rules_make_levels_the_same() {
        for (a, b, same) in [
            ("@.#/..>", "#.@/>..", true),
            ("@.#/..>", "..>/@.#", true),
            ("@.#/.../..>", "@../.../#.>", true),
            ("@aB/Ab>", "@bA/Ba>", true),
            ("@aB/Ab>", "@aA/Bb>", false),
            ("@.*/..>", "*.@/>..", true),
            ("@.*/..>", "..>/@.*", false),
            ("@.#/..>", "@#./..>", false),
        ] {
            let of = |map: &str| fingerprint(&map.replace('/', "\n").parse().unwrap());
            assert_eq!(of(a) == of(b), same, "{a} {b}");
        }
    }
}
