//! The colours and the sprites that all pictures share, whatever their format.

mod drawings;
pub(crate) mod font;
mod hazard;
mod palette;
mod shape;
mod sketch;
mod sprites;

pub use hazard::Hazard;
pub use palette::Colour;
#[cfg(test)]
pub(crate) use palette::contrast;
pub(crate) use shape::{Outline, Shape, lettering};
pub(crate) use sketch::{Anchor, Item, Mosaic, Sketch, Text};
pub(crate) use sprites::Sprite;
