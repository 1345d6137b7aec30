//! The parts of the JSON protocol that all calls share.

use serde::{Deserialize, Serialize};

/// The arguments of a call that needs none.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NoArgs {}

/// Writes a message for the page.
///
/// The detour through a `Value` sorts the keys of every object. The text therefore does not depend
/// on the order of a struct's fields, which matters because the page stores some replies.
pub(crate) fn to_json(message: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_value(message)?.to_string())
}
