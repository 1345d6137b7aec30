//! Levels and routes, drawn. The rules make a [`Film`] of a route, and the terminal, the GIF, the
//! SVG and the page all show that, with one palette and one set of shapes.

mod art;
mod diagram;
mod film;
mod format;
mod gif;
mod page;
mod svg;
pub(crate) mod terminal;
mod words;

pub(crate) use diagram::Diagram;
pub(crate) use film::{Ending, Film};
pub(crate) use format::{Format, Picture};
pub(crate) use page::{Controls, Page, Reel};
