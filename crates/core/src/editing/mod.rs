//! Edits a level file in place, so that only what the user changed differs afterwards.
//!
//! The text of the file is the only stored form of the level. An editor asks a [`Source`] for a
//! [`Sketch`] of the text, changes the sketch, and hands it back. Each difference between the two
//! sketches then becomes a replacement of a few bytes. Comments, the legend, the order of fields,
//! the spelling of numbers, quotes and line breaks therefore all stay as they were.
//!
//! The edited text is read again before it is accepted, so an edit is either right or refused.
//!
//! | Job | Modules |
//! |---|---|
//! | Find where things are written | `outline`, `layout`, `unquote` |
//! | Read and change fields | `fields`, `toml_fields`, `json_fields`, `comma_list` |
//! | Change the map | `repaint`, `alignment`, `bare` |
//! | Apply the changes | `edits`, `splices` |

mod alignment;
mod bare;
mod comma_list;
mod edits;
mod fields;
mod json_fields;
mod layout;
mod outline;
mod repaint;
mod sketch;
mod source;
mod splices;
mod toml_fields;
mod unquote;

pub use sketch::Sketch;
pub use source::Source;
