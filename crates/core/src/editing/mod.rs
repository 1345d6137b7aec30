//! Edits a level file in place, so that only what the user changed differs.
//!
//! The text is the only truth. An editor gets a [`Sketch`] of it, changes that, and
//! hands it back. Each difference then becomes a replacement of a few bytes, so comments, the
//! legend, the order of fields, the spelling of numbers, quotes and line breaks all stay. The
//! result is read again before it is accepted: an edit is either right or refused.

mod bare;
mod comma_list;
mod fields;
mod json_fields;
mod layout;
mod outline;
mod repaint;
mod sketch;
mod source;
mod splice;
mod steps;
mod toml_fields;
mod unquote;

pub use sketch::Sketch;
pub use source::Source;
