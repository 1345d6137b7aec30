//! Pictures made of pixels.

mod canvas;
pub(super) mod gif;
pub(super) mod png;
mod stage;

pub use stage::Image;
