//! Pictures of levels and routes. The rules turn a route into an [`Animation`], and the terminal,
//! the image files and the web page all show that, with one palette and one set of shapes.
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

pub mod animation;
pub mod art;
mod format;
mod markup;
mod page;
mod raster;
mod route;
mod svg;

pub use animation::Animation;
pub use format::Capacity;
pub use format::{DrawError, Picture};
pub use page::Page;
pub use page::{BoardDrawing, Panel, theme};
pub use raster::Image;
pub use svg::overlay;
