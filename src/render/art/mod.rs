//! The one palette and the one set of shapes.

mod font;
mod palette;
mod sprites;

pub(crate) use palette::Colour;
pub(crate) use sprites::{Form, Shape, Sprite};
