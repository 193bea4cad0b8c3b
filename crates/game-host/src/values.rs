//! Reads the kinds of value that flags and players' options share.

use std::time::Duration;

/// A longer time limit is cut to this, a thousand years, so that no sum with it can overflow.
const MAX_TIME: Duration = Duration::from_secs(1_000 * 365 * 24 * 60 * 60);

/// Reads a time such as `10ms` or `1m 30s`.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    // `humantime` can panic when the sum of several terms overflows, so it gets one at a time.
    let mut total = Duration::ZERO;
    let mut rest = text;
    loop {
        let unit = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let after = unit.trim_start_matches(char::is_alphabetic);
        let term = &rest[..rest.len() - after.len()];
        let time = humantime::parse_duration(term).map_err(|error| match error {
            humantime::DurationError::NumberOverflow => "the time is too long or too precise",
            _ => "expected a time with its unit, such as 10ms or 5s",
        })?;
        total = total.saturating_add(time);
        if after.trim().is_empty() {
            return Ok(total.min(MAX_TIME));
        }
        rest = after;
    }
}

/// Reads a game clock such as `10s+0.1s` or `5m`: the time for the game, and the increment.
pub fn parse_clock(text: &str) -> Result<(Duration, Duration), String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let read = |text| parse_time(text).map_err(|reason| format!("{reason}, as in 10s+0.1s"));
    match read(time)? {
        Duration::ZERO => Err("a clock must start with some time, as in 10s+0.1s".into()),
        time => Ok((time, read(increment)?)),
    }
}

/// Reads a number of threads.
pub fn parse_threads(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(threads @ 1..=256) => Ok(threads),
        _ => Err("expected a number of threads from 1 to 256".into()),
    }
}

/// Reads MiB, and returns bytes.
pub fn parse_mebibytes(text: &str) -> Result<usize, String> {
    let mebibytes = text.parse::<usize>().ok();
    let bytes = mebibytes.and_then(|mebibytes| mebibytes.checked_mul(1 << 20));
    bytes.ok_or_else(|| "expected a whole number of MiB that a computer could have".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_the_sum_of_its_terms() {
        for (text, micros) in [
            ("0", 0),
            ("10ms", 10_000),
            ("1.5 s ", 1_500_000),
            ("1m 30s", 90_000_000),
            ("1s2ms3µs", 1_002_003),
        ] {
            assert_eq!(
                parse_time(text),
                Ok(Duration::from_micros(micros)),
                "{text}"
            );
        }
        for text in ["", " ", "5", "s", "1s 5", "-1s", "1e9s", "1s!", "1é"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_is_a_time_and_perhaps_an_increment() {
        let ms = Duration::from_millis;
        assert_eq!(parse_clock("10s+0.1s"), Ok((ms(10_000), ms(100))));
        assert_eq!(parse_clock("1m 30s"), Ok((ms(90_000), ms(0))));
        for text in ["", "+", "5+3", "1s+", "+1s", "0+1s", "1s+1s+1s", "1s+-1s"] {
            assert!(parse_clock(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_huge_time_is_cut_or_refused() {
        let most = u64::MAX;
        for text in [
            format!("{most}s"),
            format!("{most}.999999999s"),
            format!("{most}s 1000ms"),
            format!("{most}s500ms500ms"),
            format!("{most}s {most}s"),
        ] {
            assert_eq!(parse_time(&text), Ok(MAX_TIME), "{text}");
        }
        for text in [format!("{most}0s"), format!("{most}years")] {
            assert!(
                parse_time(&text).unwrap_err().contains("too long"),
                "{text}"
            );
        }
    }
}
