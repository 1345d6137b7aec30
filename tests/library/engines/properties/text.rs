//! Random maps, read from text at each SIMD width.

use talchul::Level;
use talchul_core::base::simd::Width;

use crate::engines::levels::{Family, PLAIN};

/// The reader of maps uses SIMD too, so it is tested at each width, with rows around those widths.
#[test]
fn text_is_read_alike_at_every_width() {
    let sides = &[1, 2, 15, 16, 17, 63, 64, 65, 129];
    let family = Family {
        rows: &[1, 2, 9],
        cols: sides,
        water: 0..=9,
        letters: 0..=6,
        ..PLAIN
    };
    for level in family.levels(1).take(300) {
        let text = level.to_string();
        for text in [&text, text.trim_end(), &text.replace('\n', "\r\n")] {
            for width in Width::available() {
                let read = width.run(|| Level::from_map(text, level.settings()));
                assert_eq!(read.as_ref(), Ok(&level));
            }
        }
    }
}
