//! Levels and routes, drawn. The rules make an [`Animation`] of a route, and the terminal, the GIF, the
//! SVG and the page all show that, with one palette and one set of shapes.

pub(crate) mod animation;
pub(crate) mod art;
mod format;
mod gif;
mod page;
mod svg;
pub(crate) mod words;

pub(crate) use animation::{Animation, Ending};
pub(crate) use format::{Format, Picture};
pub(crate) use page::{Controls, Page, Panel};
