//! Levels and routes, drawn.

mod diagram;

pub(crate) use diagram::Diagram;
