//! The one palette and the one set of shapes.

mod font;
mod palette;
mod sprites;

pub(super) use palette::Ink;
pub(super) use sprites::{Form, Shape, Sprite};
