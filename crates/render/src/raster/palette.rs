//! The table of at most 256 colours that the pixels of a GIF or a PNG refer to.
//!
//! The table starts with the named [`Colour`]s. A blend of two colours, for the edge of a shape, is
//! added when it is first needed. Entries never change, so an index stays valid.

#![expect(
    clippy::cast_possible_truncation,
    reason = "there are at most 256 entries, and a blend of two bytes is a byte"
)]

use rustc_hash::FxHashMap;

use super::coverage::FULL_COVER;
use crate::art::Colour;

/// The index of a transparent pixel. In a GIF, the previous picture shows through it.
pub(super) const TRANSPARENT: u8 = 0;

const MAX_COLOURS: usize = 256;

/// Two colours count as the same if their [`difference`] is less than this.
const NOTICEABLE_DIFFERENCE: u32 = 16;

type Rgb = [u8; 3];

/// The colours that are in use, by index.
#[derive(Debug)]
pub(super) struct Palette {
    colours: Vec<Rgb>,
    /// The results of [`Self::blend`], by its three arguments.
    blend_cache: FxHashMap<[u8; 3], u8>,
}

impl Palette {
    pub(super) fn new() -> Self {
        // The first entry only reserves the index `TRANSPARENT`.
        let mut colours = vec![[0; 3]];
        colours.extend(Colour::ALL.iter().map(|colour| colour.rgb()));
        Self {
            colours,
            blend_cache: FxHashMap::default(),
        }
    }

    pub(super) fn rgb(&self, index: u8) -> Rgb {
        self.colours[usize::from(index)]
    }

    /// The red, green and blue of every entry in turn, as the encoders take them.
    pub(super) fn as_bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    /// The index for a pixel of the colour `below`, when `above` covers `cover` thirds of it.
    #[inline]
    pub(super) fn blend(&mut self, below: u8, above: u8, cover: u8) -> u8 {
        let key = [below, above, cover];
        if let Some(&index) = self.blend_cache.get(&key) {
            return index;
        }
        let index = self.find_or_add(mix(self.rgb(below), self.rgb(above), cover));
        self.blend_cache.insert(key, index);
        index
    }

    /// The index of the entry nearest to `wanted`. If no entry is near and the palette has room,
    /// `wanted` is added.
    fn find_or_add(&mut self, wanted: Rgb) -> u8 {
        let differences = self
            .colours
            .iter()
            .map(|&colour| difference(colour, wanted));
        // The transparent entry is skipped.
        let nearest = differences.zip(0..=u8::MAX).skip(1).min();
        let is_full = self.colours.len() == MAX_COLOURS;
        if let Some((difference, index)) = nearest
            && (difference < NOTICEABLE_DIFFERENCE || is_full)
        {
            return index;
        }

        self.colours.push(wanted);
        (self.colours.len() - 1) as u8
    }
}

/// The index of a named colour, which is the same in every palette.
pub(super) fn index_of(colour: Colour) -> u8 {
    let position = Colour::ALL.iter().position(|&known| known == colour);
    position.map_or(TRANSPARENT, |position| position as u8 + 1)
}

/// The average of two colours, in which `above` has a weight of `cover` thirds.
fn mix(below: Rgb, above: Rgb, cover: u8) -> Rgb {
    std::array::from_fn(|channel| {
        let from_below = u16::from(below[channel]) * u16::from(FULL_COVER - cover);
        let from_above = u16::from(above[channel]) * u16::from(cover);
        ((from_below + from_above) / u16::from(FULL_COVER)) as u8
    })
}

/// The sum of the differences in red, in green and in blue.
fn difference(one: Rgb, other: Rgb) -> u32 {
    one.iter()
        .zip(other)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
