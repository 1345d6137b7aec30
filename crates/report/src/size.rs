//! A number of bytes, as people write it.

use std::fmt;

/// Bytes, displayed in the largest binary unit that they fill, as in `1.5 GiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub usize);

impl From<u64> for Size {
    fn from(bytes: u64) -> Self {
        Self(bytes.try_into().unwrap_or(usize::MAX))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let tenths = (self.0 as u128 * 20 + (1 << (10 * power))) >> (10 * power + 1);
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(f, "{whole} {}", UNITS[power]),
            (whole, tenth) => write!(f, "{whole}.{tenth} {}", UNITS[power]),
        }
    }
}
