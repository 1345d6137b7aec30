//! The colours of all pictures, for a light page and for a dark one.
//!
//! Things also differ in shape and in lightness, so a reader who cannot distinguish hues loses no
//! information. Image files use the light colours.

use talchul_core::level::{Goal, Letter, Level};

/// A colour of the palette, as `0xRRGGBB` for a light page and for a dark page.
///
/// No two colours have the same light value, because the dark style sheet finds the shapes to
/// recolour by their light value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour {
    /// The colour on a light page, and in image files.
    pub(crate) light: u32,
    pub(crate) dark: u32,
}

/// Defines a constant for each row of the table below, and the list of them all.
macro_rules! colours {
    ($($name:ident $light:literal $dark:literal $purpose:literal,)*) => {
        impl Colour {
            $(
                #[doc = $purpose]
                pub const $name: Self = Self { light: $light, dark: $dark };
            )*

            /// Every colour, in the order in which the palette of a GIF or a PNG has them.
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

colours! {
    // Name    Light       Dark        Purpose
    PAPER      0x00fb_f9f4 0x0014_171f "The background.",
    TEXT       0x002a_3045 0x00e6_e9f2 "Text.",
    FAINT      0x006b_7186 0x009a_a1b5 "Less important text.",
    GROUT      0x00e2_dac6 0x0019_1d28 "The gaps between floor tiles.",
    FLOOR      0x00f3_eddd 0x0022_2735 "A floor tile.",
    REACH      0x00fb_d3a5 0x0055_3d28 "A cell that a hero can reach.",
    TRAIL      0x00f0_a070 0x00b8_6a3c "The dots that a hero leaves behind.",
    WALL       0x004d_5675 0x004f_5878 "The top of a wall.",
    WALL_FACE  0x0036_3d58 0x0038_3f5a "The front of a wall.",
    WATER      0x0055_b4ee 0x005f_bdf7 "Water.",
    WAVE       0x00b4_e1fb 0x0020_7fc4 "The waves on water.",
    DEEP       0x0016_86dc 0x0016_86dc "The shade on cells that water will reach.",
    FIRE       0x00ff_b347 0x00ff_b347 "The background of a burning cell.",
    FLAME      0x00d9_3a16 0x00d9_3a16 "A flame.",
    HERO       0x00f4_622b 0x00ff_7a45 "A hero and its route.",
    HERO_RIM   0x00a8_3510 0x00a8_3510 "The outline of a hero.",
    DECOY      0x0047_4fd6 0x0080_88ff "A decoy and its route.",
    DECOY_RIM  0x0026_2a86 0x0033_38a0 "The outline of a decoy.",
    EXIT       0x0014_b391 0x0022_c9a5 "The ring of an exit.",
    HOLE       0x000b_4a45 0x000b_3c39 "The inside of an exit.",
    BLOCK      0x00b9_8a5c 0x00b9_8a5c "A falling block.",
    BLOCK_RIM  0x0063_4223 0x0063_4223 "The outline of a block.",
    ALARM      0x00d4_145a 0x00ff_4d88 "A failure.",
    WHITE      0x00ff_ffff 0x00ff_ffff "Light details.",
    BLACK      0x0022_2638 0x0012_141c "Outlines and dark details.",
    GOLD       0x00ff_cf40 0x00ff_cf40 "Key `a`, ladders and warnings.",
    PINK       0x00ff_9ecb 0x00ff_9ecb "Key `b`.",
    LIME       0x00b5_e366 0x00b5_e366 "Key `c`, and a hazard of no known kind.",
    LILAC      0x00c3_a8ff 0x00c3_a8ff "Key `d`, and cells with monsters.",
    MINT       0x008a_f0dc 0x008a_f0dc "Key `e`.",
    PEACH      0x00ff_b88c 0x00ff_b88c "Key `f`.",
    GREEN      0x0062_c98d 0x0062_c98d "A region of a grid. Regions also use the colours of keys.",
    ROSE       0x00f5_8a8f 0x00f5_8a8f "A region of a grid.",
    SOLID      0x003f_4763 0x007f_88a6 "A wall in a grid.",
    MISTAKE    0x00ff_c4d2 0x006b_2440 "A wrong entry of a table.",
    GREY_1     0x00e0_ded8 0x002d_3241 "The lowest values of a grid, after its background.",
    GREY_2     0x00cf_cfcf 0x0037_3c4b "Low values of a grid.",
    GREY_3     0x00bd_bfc5 0x0041_4656 "Middle values of a grid.",
    GREY_4     0x00ab_afba 0x004b_5060 "High values of a grid.",
    GREY_5     0x0099_9faf 0x0055_5a6b "The highest values of a grid.",
    BLUE_1     0x00c9_ebff 0x00c9_ebff "The first step of the scale for computed numbers.",
    BLUE_2     0x00a3_d8fc 0x00a3_d8fc "The second step of that scale.",
    BLUE_3     0x007c_c3f8 0x007c_c3f8 "The third step of that scale.",
    BLUE_4     0x0056_abf3 0x0056_abf3 "The fourth step of that scale.",
    BLUE_5     0x0036_91ec 0x0036_91ec "The fifth step of that scale.",
    BLUE_6     0x0021_75e0 0x0021_75e0 "The sixth step of that scale.",
    BLUE_7     0x0017_58cf 0x0017_58cf "The seventh step of that scale.",
    BLUE_8     0x0014_3bb5 0x0014_3bb5 "The last step of that scale.",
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

    /// The colour of the border around a board. It is the exit's colour if the goal is the edge.
    pub(crate) fn of_rim(level: &Level) -> Self {
        if level.settings().goal == Goal::Edge {
            Self::EXIT
        } else {
            Self::WALL_FACE
        }
    }

    /// The red, green and blue values of the colour on a light page.
    pub fn rgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = self.light.to_be_bytes();
        rgb
    }
}

/// The relative luminance of `rgb`, as WCAG 2 defines it for channels that are not near black.
#[cfg(test)]
fn luminance(rgb: u32) -> f64 {
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let [_, red, green, blue] = rgb.to_be_bytes().map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The contrast ratio of WCAG 2.
#[cfg(test)]
pub(crate) fn contrast(one: u32, other: u32) -> f64 {
    let lighter = luminance(one).max(luminance(other));
    let darker = luminance(one).min(luminance(other));
    (lighter + 0.05) / (darker + 0.05)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG 2 asks for a contrast of 3 between the parts of a graphic.
    #[test]
    fn hazards_stand_out_from_walls() {
        for hazard in [Colour::WATER, Colour::FIRE, Colour::LILAC, Colour::LIME] {
            assert!(
                contrast(hazard.light, Colour::WALL.light) >= 3.0,
                "{hazard}"
            );
            assert!(contrast(hazard.dark, Colour::WALL.dark) >= 3.0, "{hazard}");
        }
    }

    #[test]
    fn light_colours_are_distinct() {
        let distinct: std::collections::HashSet<_> =
            Colour::ALL.iter().map(|colour| colour.light).collect();
        assert_eq!(distinct.len(), Colour::ALL.len());
    }
}
