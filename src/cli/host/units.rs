//! Sizes and times as people write them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];

/// A number of bytes. `K`, `KB` and `KiB` all mean 1024, as they do on the judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size(pub(crate) usize);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const CURE: &str = "write a size with its unit, such as 512MiB or 1.5GiB";
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).ok_or(CURE)?);
        let power = UNITS.iter().position(|known| {
            [*known, &known[..1], &known.replace('i', "")]
                .iter()
                .any(|u| u.eq_ignore_ascii_case(unit))
        });
        let number = number.trim().parse().ok().filter(|&number: &f64| number > 0.0);
        let bytes = (0..power.ok_or(CURE)?).fold(number.ok_or(CURE)?, |n, _| n * 1024.0);
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
        Ok(Self(bytes as usize))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let tenths = (self.0 as u128 * 20 + (1 << (10 * power))) >> (10 * power + 1);
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(f, "{whole} {}", UNITS[power]),
            (whole, tenth) => write!(f, "{whole}.{tenth} {}", UNITS[power]),
        }
    }
}

/// Reads a time in seconds, such as `10` or `0.5`.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).trim().parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("write a number of seconds, such as 10 or 0.5")
}

/// Reads a number of moves, or a range with both its ends, such as `30..40`.
pub(crate) fn moves_range(text: &str) -> Result<std::ops::RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [low, high.strip_prefix('=').unwrap_or(high)].map(|end| end.trim().parse()) {
        [Ok(low), Ok(high)] if low <= high => Ok(low..=high),
        [Ok(_), Ok(_)] => Err("write the smaller number first"),
        _ => Err("write a number such as 10, or a range such as 30..40"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_shown() {
        for (text, bytes, shown) in [
            ("2GiB", 2 << 30, "2 GiB"),
            ("1.5g", 3 << 29, "1.5 GiB"),
            ("128 MB", 128 << 20, "128 MiB"),
            ("100B", 100, "100 B"),
        ] {
            assert_eq!(text.parse(), Ok(Size(bytes)));
            assert_eq!(Size(bytes).to_string(), shown);
        }
        for text in ["", "512", "GiB", "-1GiB", "0M", "2 parsecs", "nan"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn seconds_are_finite_and_not_negative() {
        assert_eq!(seconds("0.5s"), Ok(Duration::from_millis(500)));
        assert!(["-1", "inf", "nan", "5m", ""].iter().all(|text| seconds(text).is_err()));
    }
}
