//! The colours and the sprites that all pictures share, whatever their format.

mod drawings;
mod font;
mod hazard;
mod palette;
mod shape;
mod sprites;

pub use hazard::Hazard;
pub use palette::Colour;
pub(crate) use shape::{Outline, Shape, lettering};
pub(crate) use sprites::Sprite;
