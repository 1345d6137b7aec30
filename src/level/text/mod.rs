//! Reading levels from text.

mod write;

use std::str::FromStr;

use super::scan::scan;
use super::{Level, Settings, Spelling};

/// The newest format of level files.
const FORMAT: u64 = 1;

/// Why text is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(crate) String);

impl Level {
    /// Reads a bare map, to be played by `settings`.
    ///
    /// # Errors
    ///
    /// If the text is not a map, or the map does not suit the settings.
    #[inline]
    pub fn from_map(text: &str, settings: Settings) -> Result<Self, ReadError> {
        let (map, _) = scan(text.as_bytes(), Spelling::LEVEL, None)
            .ok_or_else(|| ReadError("the text is not a rectangle of symbols".into()))?;
        Self::new(map, settings).map_err(|error| ReadError(error.to_string()))
    }
}

impl FromStr for Level {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::from_map(text, Settings::default())
    }
}
