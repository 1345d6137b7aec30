//! The table `[limits]` of a problem file: the time and the memory that a solution may use.

use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// The limits that a statement gives for a program in C++. `talchul judge` adds extra time and
/// memory for slower languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct StatedLimits {
    /// The time limit.
    #[serde(rename = "seconds", deserialize_with = "duration_from_seconds")]
    pub time: Duration,
    /// The memory limit.
    pub megabytes: u16,
    /// Whether these limits are a guess, because the statement does not give them.
    #[serde(default)]
    pub assumed: bool,
    /// Whether all languages get the same time.
    #[serde(default)]
    pub same_time: bool,
    /// The time limit for Python and for the languages of the Java virtual machine, if the
    /// statement gives them one of their own.
    #[serde(
        default,
        rename = "python_and_jvm_seconds",
        deserialize_with = "some_duration"
    )]
    pub python_and_jvm_time: Option<Duration>,
}

fn some_duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    duration_from_seconds(deserializer).map(Some)
}

fn duration_from_seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let seconds = f64::deserialize(deserializer)?;
    if !(0.001..=3600.0).contains(&seconds) {
        return Err(D::Error::custom(
            "no judge gives such a time; write 0.001 to 3600",
        ));
    }
    Ok(Duration::from_secs_f64(seconds))
}
