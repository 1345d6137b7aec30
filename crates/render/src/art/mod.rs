//! The one palette and the one set of shapes.

mod font;
mod hazard;
mod palette;
mod sprites;

pub use hazard::Hazard;
pub use palette::Colour;
pub(crate) use sprites::{Form, Shape, Sprite, lettering};
