//! The one palette and the one set of shapes.

mod font;
mod hazard;
mod palette;
mod sprites;

pub(crate) use hazard::Hazard;
pub(crate) use palette::Colour;
pub(crate) use sprites::{Form, Shape, Sprite, lettering};
