//! Dates as the formats write them.

const SECONDS_A_DAY: u32 = 86_400;

/// `YYYY-MM-DD`, or as much of it as `text` gives, and whatever follows the date. Text that is no
/// known form of date is returned whole, and a date that is all unknown is `None`.
pub(crate) fn read(text: &str) -> (Option<String>, &str) {
    let (date, rest) = text.split_once([' ', '\u{a0}', '_']).unwrap_or((text, ""));
    if date.chars().all(|it| "?.-/0".contains(it)) && rest.is_empty() {
        return (None, "");
    }
    if let Some(seconds) = text.parse().ok().filter(|_| text.len() >= 9) {
        return (Some(of_unix_time(seconds)), "");
    }
    let mut parts: Vec<&str> = date.split(['.', '-', '/']).collect();
    if date.contains('/') && matches!(parts[..], [_, _, year] if year.len() == 4) {
        parts.rotate_right(1);
    }
    let is_unknown = |part: &&str| !part.is_empty() && part.chars().all(|it| it == '?');
    while parts.last().is_some_and(is_unknown) {
        parts.pop();
    }
    let numbers: Option<Vec<u16>> = parts.iter().map(|part| part.parse().ok()).collect();
    let date = match numbers.as_deref() {
        Some([year @ 1000..=9999]) if rest.is_empty() => format!("{year}"),
        Some([year @ 1000..=9999, month @ 1..=12]) => format!("{year}-{month:02}"),
        Some([year @ 1000..=9999, month @ 1..=12, day @ 1..=31]) => {
            format!("{year}-{month:02}-{day:02}")
        }
        _ => return (Some(text.to_owned()), ""),
    };
    (Some(date), rest.trim())
}

/// The year, month and day of a date in the standard form, with `??` for what it leaves out.
pub(crate) fn parts(date: &str) -> Option<[&str; 3]> {
    let is_standard = date.len() >= 4
        && date.starts_with(|it: char| it.is_ascii_digit())
        && read(&date.replace('-', ".")) == (Some(date.to_owned()), "")
        && date.split('-').all(|part| part.parse::<u16>().is_ok());
    let mut parts = date.split('-');
    is_standard.then(|| [(); 3].map(|()| parts.next().unwrap_or("??")))
}

fn of_unix_time(seconds: u32) -> String {
    let (mut day, mut year, mut month) = (seconds / SECONDS_A_DAY, 1970_u32, 1);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            return format!("{year}-{month:02}-{:02}", day + 1);
        }
        day -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_reads_as_the_standard_one() {
        for (text, date, rest) in [
            ("2003.12.15_12:33:18.MST", Some("2003-12-15"), "12:33:18.MST"),
            ("2014-02-21 20:52:27 GMT", Some("2014-02-21"), "20:52:27 GMT"),
            ("01/19/2014", Some("2014-01-19"), ""),
            ("951782400", Some("2000-02-29"), ""),
            ("2026.??.??", Some("2026"), ""),
            ("????.??.??", None, ""),
            ("0.0.0", None, ""),
            ("spring 1977", Some("spring 1977"), ""),
        ] {
            assert_eq!(read(text), (date.map(str::to_owned), rest), "{text}");
        }
    }

    #[test]
    fn only_a_standard_date_has_parts() {
        assert_eq!(parts("2014-01"), Some(["2014", "01", "??"]));
        assert_eq!([parts("12"), parts("1 May"), parts("2014-13")], [None; 3]);
    }
}
