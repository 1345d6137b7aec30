//! Pictures of levels and routes. The rules turn a route into an [`Animation`], and the terminal,
//! the image files and the web page all show that, with one palette and one set of shapes.
//!
//! This module serves talchul's own front ends, and may change in any release.

pub(crate) mod animation;
pub(crate) mod art;
mod format;
mod markup;
mod page;
mod raster;
mod route;
mod svg;

pub use animation::Animation;
pub(crate) use format::Capacity;
pub use format::{DrawError, Picture};
pub(crate) use page::Page;
pub use page::{Board, Panel, theme};
pub use raster::Image;
pub use svg::overlay;
