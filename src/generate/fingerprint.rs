//! One number for all the levels that are the same up to the symmetries of their rules.
//!
//! Letters can be renamed. A map can be turned and mirrored, but falling blocks leave only the
//! mirror between left and right. Two levels that share a number by chance cost one more try.

use crate::level::{Cell, Layer, Letter, Level};

pub(super) fn fingerprint(level: &Level) -> u64 {
    let (rows, cols) = (level.rows(), level.cols());
    let mut cells: Vec<_> = level.cells().map(|cell| (cell, false)).collect();
    for at in level.blocks() {
        cells[level.map().index(at)].1 = true;
    }
    // Each bit of a symmetry is a mirror: left to right, top to bottom, and the diagonal.
    let symmetries = if level.map().has(Layer::Block) {
        2
    } else if rows == cols {
        8
    } else {
        4
    };
    let hash = |symmetry: u8| {
        let (mut renamed, mut last_name, mut hash) = ([0; Letter::COUNT], 0, 0_u64);
        let mut name = |letter: Letter| {
            if renamed[letter.index()] == 0 {
                last_name += 1;
                renamed[letter.index()] = last_name;
            }
            renamed[letter.index()]
        };
        for row in 0..rows {
            for col in 0..cols {
                let col = if symmetry & 1 == 0 { col } else { cols - 1 - col };
                let row = if symmetry & 2 == 0 { row } else { rows - 1 - row };
                let (cell, has_block) =
                    cells[if symmetry & 4 == 0 { row * cols + col } else { col * cols + row }];
                let code = match cell {
                    Cell::Key(letter) => 128 + name(letter),
                    Cell::Door(letter) => 192 + name(letter),
                    _ => u64::from(cell.symbol()),
                };
                hash = (hash.rotate_left(23) ^ (2 * code + u64::from(has_block)))
                    .wrapping_mul(0x9E37_79B9_7F4A_7C15);
            }
        }
        hash
    };
    (0..symmetries).map(hash).min().unwrap_or_default()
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
