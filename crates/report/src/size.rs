//! A number of bytes, as people write it.

use std::fmt;

/// A number of bytes. It is displayed in the largest binary unit that gives a number of at least 1,
/// with at most one decimal place, as in `1.5 GiB`.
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
        let Self(bytes) = *self;
        let power = (bytes.max(1).ilog(1024) as usize).min(UNITS.len() - 1);
        let unit_size: u128 = 1 << (10 * power);

        // Adding half a unit before the division rounds to the nearest tenth.
        let tenths = (bytes as u128 * 10 + unit_size / 2) / unit_size;
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(f, "{whole} {}", UNITS[power]),
            (whole, tenth) => write!(f, "{whole}.{tenth} {}", UNITS[power]),
        }
    }
}
