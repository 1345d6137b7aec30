//! The colours. Things differ in shape and in lightness too, so no meaning rests on a hue.

use talchul_core::level::{Goal, Letter, Level};

/// A colour on a light page and on a dark one, as `0xRRGGBB`. No two share a light one, as the
/// page's dark style finds them by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour {
    pub(crate) light: u32,
    pub(crate) dark: u32,
}

macro_rules! colours {
    ($($name:ident $light:literal $dark:literal,)*) => {
        impl Colour {
            $(pub const $name: Self = Self { light: $light, dark: $dark };)*
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

colours! {
    PAPER      0x00fb_f9f4 0x0014_171f,
    TEXT       0x002a_3045 0x00e6_e9f2,
    FAINT      0x006b_7186 0x009a_a1b5,
    GROUT      0x00e2_dac6 0x0019_1d28,
    FLOOR      0x00f3_eddd 0x0022_2735,
    REACH      0x00fb_d3a5 0x0055_3d28,
    TRAIL      0x00f0_a070 0x00b8_6a3c,
    WALL       0x004d_5675 0x004f_5878,
    WALL_FACE  0x0036_3d58 0x0038_3f5a,
    WATER      0x0055_b4ee 0x005f_bdf7,
    WAVE       0x00b4_e1fb 0x0020_7fc4,
    DEEP       0x0016_86dc 0x0016_86dc,
    FIRE       0x00ff_b347 0x00ff_b347,
    FLAME      0x00d9_3a16 0x00d9_3a16,
    HERO       0x00f4_622b 0x00ff_7a45,
    HERO_RIM   0x00a8_3510 0x00a8_3510,
    DECOY      0x0047_4fd6 0x0080_88ff,
    DECOY_RIM  0x0026_2a86 0x0033_38a0,
    EXIT       0x0014_b391 0x0022_c9a5,
    HOLE       0x000b_4a45 0x000b_3c39,
    BLOCK      0x00b9_8a5c 0x00b9_8a5c,
    BLOCK_RIM  0x0063_4223 0x0063_4223,
    ALARM      0x00d4_145a 0x00ff_4d88,
    WHITE      0x00ff_ffff 0x00ff_ffff,
    BLACK      0x0022_2638 0x0012_141c,
    GOLD       0x00ff_cf40 0x00ff_cf40,
    PINK       0x00ff_9ecb 0x00ff_9ecb,
    LIME       0x00b5_e366 0x00b5_e366,
    LILAC      0x00c3_a8ff 0x00c3_a8ff,
    MINT       0x008a_f0dc 0x008a_f0dc,
    PEACH      0x00ff_b88c 0x00ff_b88c,
}

impl Colour {
    /// The colour of a key and of its door.
    pub fn of(letter: Letter) -> Self {
        let hues = [
            Self::GOLD,
            Self::PINK,
            Self::LIME,
            Self::LILAC,
            Self::MINT,
            Self::PEACH,
        ];
        hues[letter.index() % hues.len()]
    }

    /// The colour of the border round a board, which is the exit's if it is the way out.
    pub(crate) fn of_rim(level: &Level) -> Self {
        if level.settings().goal == Goal::Edge {
            Self::EXIT
        } else {
            Self::WALL_FACE
        }
    }

    /// Red, green and blue, on a light page.
    pub fn rgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = self.light.to_be_bytes();
        rgb
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG 2 asks for a contrast of 3 between the parts of a graphic.
    #[test]
    fn hazards_stand_out_from_walls() {
        let luminance = |rgb: u32| {
            let [_, red, green, blue] = rgb
                .to_be_bytes()
                .map(|it| ((f64::from(it) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        for hazard in [Colour::WATER, Colour::FIRE, Colour::LILAC, Colour::LIME] {
            assert!(
                luminance(hazard.light) >= 3.0 * luminance(Colour::WALL.light),
                "{hazard}"
            );
            assert!(
                luminance(hazard.dark) >= 3.0 * luminance(Colour::WALL.dark),
                "{hazard}"
            );
        }
    }

    #[test]
    fn light_colours_are_distinct() {
        let distinct: std::collections::HashSet<_> =
            Colour::ALL.iter().map(|colour| colour.light).collect();
        assert_eq!(distinct.len(), Colour::ALL.len());
    }
}
