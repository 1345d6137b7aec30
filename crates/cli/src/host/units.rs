//! Parsers for the sizes and times that flags take.

use std::time::Duration;

use talchul_report::Size;

/// Reads a size with its unit. `K`, `KB` and `KiB` all mean 1024, as they do on online judges.
pub(crate) fn size(text: &str) -> Result<Size, &'static str> {
    const ADVICE: &str = "write a size with its unit, such as 512MiB or 1.5GiB";

    let has_unit = text.ends_with(char::is_alphabetic);
    if !has_unit {
        return Err(ADVICE);
    }

    // People write `.5GiB`, but the parser wants a digit first.
    let with_digit = format!("0{}", text.trim().trim_start_matches('+'));
    let parser = parse_size::Config::new().with_binary();
    match parser.parse_size(with_digit) {
        Err(parse_size::Error::PosOverflow) => Ok(Size::from(u64::MAX)),
        Ok(0) | Err(_) => Err(ADVICE),
        Ok(bytes) => Ok(Size::from(bytes)),
    }
}

/// Reads a time in seconds, such as `10`, `0.5` or `2s`.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const ADVICE: &str = "write a number of seconds, such as 10 or 0.5";

    let number = text.strip_suffix('s').unwrap_or(text);
    let number = number.trim().parse().map_err(|_| ADVICE)?;
    Duration::try_from_secs_f64(number).map_err(|_| ADVICE)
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
            (".5GiB", 1 << 29, "512 MiB"),
            ("100B", 100, "100 B"),
        ] {
            assert_eq!(size(text), Ok(Size(bytes)));
            assert_eq!(Size(bytes).to_string(), shown);
        }
        for text in ["", "512", "GiB", "-1GiB", "0M", "2 parsecs", "nan"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn seconds_are_finite_and_not_negative() {
        assert_eq!(seconds("0.5s"), Ok(Duration::from_millis(500)));
        for text in ["-1", "inf", "nan", "5m", ""] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }
}
