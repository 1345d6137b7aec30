//! Pictures made of pixels: GIF, PNG and raw RGB.
//!
//! The modules form layers. `coverage` turns shapes into pixels, `canvas` paints those with the
//! colours of a `palette`, and `stage` and `caption` draw a whole scene. `gif`, `png` and `image`
//! encode the result. `sketch` paints a picture that has no scene, such as that of a grid problem.

mod canvas;
mod caption;
mod coverage;
pub(super) mod gif;
mod image;
mod palette;
pub(super) mod png;
pub(super) mod sketch;
mod stage;

pub use image::Image;
