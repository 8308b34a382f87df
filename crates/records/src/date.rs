//! Dates as the formats write them.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::TimeZone;

/// `YYYY-MM-DD`, or as much of it as `text` gives, and whatever follows the date. Text that is no
/// known form of date is returned whole, and a date that is all unknown is `None`.
pub(crate) fn read(text: &str) -> (Option<String>, &str) {
    const UNIX_TIME_DIGITS: usize = 9;
    let (date, rest) = text.split_once([' ', '\u{a0}', '_']).unwrap_or((text, ""));
    if date.chars().all(|it| "?.-/0".contains(it)) && rest.is_empty() {
        return (None, "");
    }
    let seconds = text.parse::<u32>().ok().filter(|_| text.len() >= UNIX_TIME_DIGITS);
    if let Some(instant) = seconds.and_then(|it| Timestamp::from_second(it.into()).ok()) {
        return (Some(of_instant(instant).0), "");
    }
    match standard(date.trim_end_matches(".??")).filter(|it| it.contains('-') || rest.is_empty()) {
        Some(date) => (Some(date), rest.trim()),
        None => (Some(text.to_owned()), ""),
    }
}

/// A date that starts with its year, in the standard form.
fn standard(text: &str) -> Option<String> {
    let text = text.replace(['.', '/'], "-");
    ["%Y-%m-%d", "%Y-%m", "%Y"].into_iter().find_map(|form| {
        let date = BrokenDownTime::parse(form, &text).ok().filter(|it| it.year() >= Some(1000))?;
        let exists = date.day().is_none() || date.to_date().is_ok();
        let rest = [date.month(), date.day()].into_iter().flatten().map(|it| format!("-{it:02}"));
        Some(format!("{}{}", date.year()?, rest.collect::<String>())).filter(|_| exists)
    })
}

/// The date and the time of day, in UTC.
pub(crate) fn of_instant(instant: Timestamp) -> (String, String) {
    let time = TimeZone::UTC.to_datetime(instant);
    (time.date().to_string(), format!("{} UTC", time.time()))
}

/// A standard date as PGN writes it: `2014.01.??`.
pub(crate) fn dotted(date: &str) -> Option<String> {
    let unknown = ".??".repeat(2_usize.saturating_sub(date.matches('-').count()));
    standard(date).filter(|it| it == date).map(|it| it.replace('-', ".") + &unknown)
}

pub(crate) fn from_month_first(text: &str) -> Option<String> {
    Date::strptime("%m/%d/%Y", text).ok().filter(|it| it.year() >= 1000).map(|it| it.to_string())
}

pub(crate) fn to_month_first(date: &str) -> Option<String> {
    let date = Date::strptime("%Y-%m-%d", date).ok()?;
    // `strftime` would add much to the static site's first download.
    Some(format!("{:02}/{:02}/{:04}", date.month(), date.day(), date.year()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_reads_as_the_standard_one() {
        for (text, date, rest) in [
            ("2003.12.15_12:33:18.MST", Some("2003-12-15"), "12:33:18.MST"),
            ("2014-2-21 20:52:27 GMT", Some("2014-02-21"), "20:52:27 GMT"),
            ("951782400", Some("2000-02-29"), ""),
            ("2026.??.??", Some("2026"), ""),
            ("2026.03.??", Some("2026-03"), ""),
            ("????.??.??", None, ""),
            ("0.0.0", None, ""),
        ] {
            assert_eq!(read(text), (date.map(str::to_owned), rest), "{text}");
        }
    }

    #[test]
    fn an_impossible_or_ambiguous_date_stays_as_written() {
        for text in ["spring 1977", "1977 spring", "2023.02.29", "01/02/2024", "12"] {
            assert_eq!(read(text), (Some(text.to_owned()), ""));
        }
    }

    #[test]
    fn only_a_standard_date_is_rewritten() {
        assert_eq!(dotted("2014-01").as_deref(), Some("2014.01.??"));
        assert_eq!(["12", "1 May", "2014-13"].map(dotted), [None, None, None]);
    }
}
