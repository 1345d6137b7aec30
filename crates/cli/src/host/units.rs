//! Parsers for the sizes and times that flags take.

use std::time::Duration;

use talchul_report::Size;

/// Reads a size with its unit. `K`, `KB` and `KiB` all mean 1024, as they do on the judges.
pub(crate) fn size(text: &str) -> Result<Size, &'static str> {
    // The parser wants a digit first, where people write `.5GiB`.
    let number = format!("0{}", text.trim().trim_start_matches('+'));
    let bytes = match parse_size::Config::new().with_binary().parse_size(number) {
        Err(parse_size::Error::PosOverflow) => Some(u64::MAX),
        bytes => bytes.ok(),
    };
    let bytes = bytes.filter(|&bytes| bytes > 0 && text.ends_with(char::is_alphabetic));
    bytes
        .map(Size::from)
        .ok_or("write a size with its unit, such as 512MiB or 1.5GiB")
}

/// Reads a time in seconds, such as `10` or `0.5`.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).trim().parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("write a number of seconds, such as 10 or 0.5")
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
        assert!(
            ["-1", "inf", "nan", "5m", ""]
                .iter()
                .all(|text| seconds(text).is_err())
        );
    }
}
