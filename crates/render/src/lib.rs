//! Pictures of levels and routes, and of grid problems.
//!
//! A route is first played by the rules and recorded as an [`Animation`]. The terminal, the image
//! files and the web page all show that animation, with one palette and one set of sprites. A grid
//! problem has no route, and is shown as a still [`GridPicture`].
//!
//! | Module | Job |
//! |---|---|
//! | [`animation`] | Scenes, the frames that change them, and the units of length and time |
//! | [`art`] | Colours and sprites |
//! | `route` | The lines and move numbers of a route on a still picture |
//! | `grid` | The picture of a grid problem: its regions, its numbers and its floors |
//! | `svg`, `raster`, `page` | The output: SVG, then PNG and GIF, then HTML |
//! | `format` | The choice of format, and the size limits of each |
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

pub mod animation;
pub mod art;
mod format;
mod grid;
mod markup;
mod page;
mod raster;
mod route;
mod svg;

pub use animation::Animation;
pub use format::{Capacity, DrawError, Picture};
pub use grid::{GridDrawing, GridPicture};
pub use page::{BoardDrawing, Page, Panel, PanelDrawing, theme};
pub use raster::Image;
pub use svg::overlay;
