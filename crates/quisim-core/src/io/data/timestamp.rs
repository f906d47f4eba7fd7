//! Dates, times of day and stopwatch readings.

use std::fmt;

use time::{Date, Month};

use super::rows::clock_text;
use super::{Dates, Unit};

pub(crate) const HOUR: f64 = 3600.0;
pub(crate) const DAY: f64 = 86_400.0;
pub(crate) const WEEK: f64 = 7.0 * DAY;
/// The year of a date that is written without one.
pub(super) const UNKNOWN_YEAR: &str = "2001";
/// 3 January 2000.
const JULIAN_DAY_OF_A_MONDAY: i32 = 2_451_547;
/// Names in English, German, French and Spanish. Their first three letters or more will do.
const MONTHS: [&str; 12] = [
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
];
const WEEKDAYS: [&str; 7] = [
    "monday mo montag lundi lunes",
    "tuesday tu di dienstag mardi martes",
    "wednesday we mi mittwoch mercredi miércoles",
    "thursday th do donnerstag jeudi jueves",
    "friday fr freitag vendredi viernes",
    "saturday sa samstag samedi sábado",
    "sunday su so sonntag dimanche domingo",
];
/// The names of time zones, with the hours that they are ahead of UTC.
#[rustfmt::skip]
const ZONES: [(&str, f64); 22] = [
    ("z", 0.0), ("utc", 0.0), ("gmt", 0.0), ("bst", 1.0), ("cet", 1.0), ("cest", 2.0), ("mez", 1.0), ("mesz", 2.0),
    ("eet", 2.0), ("eest", 3.0), ("ist", 5.5), ("jst", 9.0), ("aest", 10.0), ("aedt", 11.0), ("est", -5.0),
    ("edt", -4.0), ("cst", -6.0), ("cdt", -5.0), ("mst", -7.0), ("mdt", -6.0), ("pst", -8.0), ("pdt", -7.0),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Day {
    Unknown,
    /// A weekday, counted from 0 for Monday.
    OfWeek(u8),
    /// Days since a Monday.
    Date(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clock {
    Absent,
    /// `4:30` may also be minutes and seconds.
    TwoParts,
    Full,
    /// A time with AM or PM.
    OfDay,
    /// A duration such as `2 days 4:30:00`, `1h 30m` or `4:30.5`.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub day: Day,
    /// The seconds since that day began.
    pub seconds: f64,
    /// How many seconds its zone is ahead of UTC, if it names one.
    pub offset: Option<f64>,
    /// The seconds up to its end, if it has one, as `8:00-12:00` does.
    pub lasts: Option<f64>,
    pub(super) clock: Clock,
}

/// Writes the stamp in a form that can be read in only one way.
impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.day {
            _ if self.is_length() => return write!(f, "{} s", self.seconds),
            Day::Unknown => {}
            Day::OfWeek(day) => write!(f, "{} ", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][usize::from(day)])?,
            Day::Date(day) => {
                write!(
                    f,
                    "{} ",
                    Date::from_julian_day(day.saturating_add(JULIAN_DAY_OF_A_MONDAY)).unwrap_or(Date::MAX)
                )?;
            }
        }
        let clock = |seconds: f64| {
            let text = clock_text(seconds);
            format!("{:0>5}", text.strip_suffix(":00").unwrap_or(&text))
        };
        match self.offset {
            // Without its seconds, a clock with a zone could pass for one with an end.
            Some(offset) => {
                write!(
                    f,
                    "{:0>8}{}{}",
                    clock_text(self.seconds),
                    if offset < 0.0 { '-' } else { '+' },
                    clock(offset.abs())
                )?;
            }
            None => f.write_str(&clock(self.seconds))?,
        }
        self.lasts.map_or(Ok(()), |lasts| write!(f, " to {}", self.later(lasts)))
    }
}

impl Stamp {
    pub fn at(day: Day, seconds: f64) -> Self {
        Self { day, seconds, offset: None, lasts: None, clock: Clock::Full }
    }

    pub(super) fn length(seconds: f64) -> Self {
        Self { day: Day::Unknown, seconds, offset: None, lasts: None, clock: Clock::Length }
    }

    pub fn is_length(&self) -> bool {
        self.clock == Clock::Length
    }

    /// Seconds since a Monday began, by the clock on the wall.
    pub fn local(&self) -> f64 {
        let days = match self.day {
            Day::Unknown => 0.0,
            Day::OfWeek(day) => f64::from(day),
            Day::Date(day) => f64::from(day),
        };
        days * DAY + self.seconds
    }

    /// The moment that is so many seconds later. A time of day or of the week comes round again.
    pub fn later(&self, seconds: f64) -> Self {
        let local = self.local() + seconds;
        let days = local.div_euclid(DAY);
        let day = match self.day {
            Day::Unknown => Day::Unknown,
            Day::OfWeek(_) => Day::OfWeek(days.rem_euclid(7.0) as u8),
            Day::Date(_) => Day::Date(days as i32),
        };
        Self { offset: self.offset, ..Self::at(day, local.rem_euclid(DAY)) }
    }

    pub fn instant(&self) -> f64 {
        self.local() - self.offset.unwrap_or(0.0)
    }

    pub fn is_written_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.day) == std::mem::discriminant(&other.day)
            && self.offset.is_some() == other.offset.is_some()
            && self.lasts.is_some() == other.lasts.is_some()
    }
}

/// A spreadsheet's date that has lost its format, if it is from 2000 to 2050.
pub(crate) fn serial_day(days: i32) -> Option<Day> {
    const OF_THE_MONDAY: i32 = 36_528;
    (36_526..55_000).contains(&days).then(|| Day::Date(days - OF_THE_MONDAY))
}

/// Reads a text with whichever order makes it a date.
pub(super) fn parse_any(text: &str) -> Option<Stamp> {
    parse(text, Some(Dates::DayFirst)).or_else(|| parse(text, Some(Dates::MonthFirst)))
}

/// Without `dates`, a date such as 3/4/2026 is none. One with dots always has the day first.
pub(crate) fn parse(text: &str, dates: Option<Dates>) -> Option<Stamp> {
    if text.len() > 80 || !text.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    with_end(text, dates).or_else(|| moment(text, dates))
}

/// Reads such as `8:00-12:00`, or `Fri 22:00 to Mon 06:00`.
fn with_end(text: &str, dates: Option<Dates>) -> Option<Stamp> {
    let colon = text.find(':')?;
    let (at, mark) = [" to ", " bis ", "–", "—", "~", "- ", "-"]
        .into_iter()
        .find_map(|mark| Some((colon + text[colon..].find(mark)?, mark)))?;
    let read = |text: &str| moment(text.trim(), dates).filter(|it| !matches!(it.clock, Clock::Absent | Clock::Length));
    let (mut start, mut end) = (read(&text[..at])?, read(&text[at + mark.len()..])?);
    // A zone follows a hyphen too, but mostly after a date or seconds, and is at most ten hours behind.
    let is_dated_zone =
        matches!(start.day, Day::Date(_)) && (end.seconds <= 10.0 * HOUR || end.seconds < start.seconds);
    let has_seconds = text[..at].matches(':').count() > 1;
    if mark == "-"
        && (end.day, end.clock) == (Day::Unknown, Clock::TwoParts)
        && (has_seconds || is_dated_zone || start.offset.is_some())
    {
        return None;
    }
    // The PM of `1:00-5:00 PM` holds for both.
    if start.clock != Clock::OfDay && end.clock == Clock::OfDay && start.seconds + DAY / 2.0 < end.seconds {
        start.seconds += DAY / 2.0;
    }
    (start.offset, end.offset) = (start.offset.or(end.offset), end.offset.or(start.offset));
    end.day = if end.day == Day::Unknown { start.day } else { end.day };
    let lasts = match end.instant() - start.instant() {
        lasts if lasts >= 0.0 => lasts,
        lasts if end.day == start.day => lasts.rem_euclid(DAY),
        lasts => matches!(start.day, Day::OfWeek(_)).then(|| lasts.rem_euclid(WEEK))?,
    };
    start.is_written_like(&end).then_some(Stamp { lasts: Some(lasts), ..start })
}

fn moment(text: &str, dates: Option<Dates>) -> Option<Stamp> {
    let text = with_colons(text.trim_matches(['[', ']', ' ']).to_lowercase());
    let Some(colon) = text.find(':') else {
        let date = || {
            Some(Stamp {
                day: day(&text, dates, false)?,
                seconds: 0.0,
                offset: None,
                lasts: None,
                clock: Clock::Absent,
            })
        };
        return spelled_length(&text).map(Stamp::length).or_else(date);
    };
    let (before, rest) = text.split_at(text[..colon].trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let (clock, after) =
        rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && !":.,".contains(it)).unwrap_or(rest.len()));
    let (mut seconds, mut clock) = seconds(clock.trim_end_matches(','))?;
    let before = before.trim_end_matches([' ', ',']);
    if let Some(days) = ["days", "day", "d"].iter().find_map(|it| before.strip_suffix(it)?.trim().parse::<u32>().ok()) {
        return after.is_empty().then(|| Stamp::length(f64::from(days) * DAY + seconds));
    }
    let (mut offset, mut date) = (None, before.to_owned());
    for word in after.replace(". m", "m").replace('.', "").split_whitespace() {
        match word {
            "am" | "pm" => {
                (seconds, clock) = (seconds % (DAY / 2.0) + if word == "pm" { DAY / 2.0 } else { 0.0 }, Clock::OfDay)
            }
            "uhr" | "h" => {}
            _ if word.len() == 4 && word.bytes().all(|it| it.is_ascii_digit()) => date = format!("{date} {word}"),
            _ => offset = offset.or(Some(zone(word)?)),
        }
    }
    let day = if date.is_empty() { Day::Unknown } else { day(&date, dates, true)? };
    (day == Day::Unknown || clock != Clock::Length).then_some(Stamp { day, seconds, offset, lasts: None, clock })
}

/// Gives `20260304t081500` and `4.3.2026 8.15.00` their colons, and takes one from a web server's `04/mar/2026:08:15:00`.
fn with_colons(mut text: String) -> String {
    let digits = |text: &str, range| text.get(range).is_some_and(|it: &str| it.bytes().all(|it| it.is_ascii_digit()));
    if digits(&text, 0..8) && text.get(8..9) == Some("t") && digits(&text, 9..15) {
        text.insert(13, ':');
        text.insert(11, ':');
    } else if let Some(colon) =
        text.find(':').filter(|&at| at > 8 && text.as_bytes()[at - 5] == b'/' && digits(&text, at - 4..at))
    {
        text.replace_range(colon..=colon, " ");
    } else if let Some((date, clock)) = text
        .split_once(' ')
        .filter(|(date, clock)| has_marks(date) && clock.len() < 9 && clock.matches('.').count() == 2)
    {
        text = format!("{date} {}", clock.replace('.', ":"));
    }
    text
}

fn seconds(clock: &str) -> Option<(f64, Clock)> {
    let fraction = |text: &str| text.replace(',', ".").parse().ok().filter(|it: &f64| (0.0..61.0).contains(it));
    let whole = |text: &str| text.parse::<u32>().ok().map(f64::from);
    let minutes = |text: &str| whole(text).filter(|minutes| *minutes < 60.0);
    Some(match clock.split(':').collect::<Vec<_>>()[..] {
        [first, second] if second.contains(['.', ',']) => (whole(first)? * 60.0 + fraction(second)?, Clock::Length),
        [first, second] if second.len() == 2 => (whole(first)? * HOUR + minutes(second)? * 60.0, Clock::TwoParts),
        [first, second, third] => (whole(first)? * HOUR + minutes(second)? * 60.0 + fraction(third)?, Clock::Full),
        _ => return None,
    })
}

/// The seconds in a duration such as `1h 30m`, or ISO's `pt1h30m`.
pub(super) fn spelled_length(text: &str) -> Option<f64> {
    let (mut rest, mut seconds) = (text.strip_prefix("pt").unwrap_or(text), None);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != '.')?);
        let tail = tail.trim_start();
        let (unit, tail) = tail.split_at(tail.find(|it: char| !it.is_alphabetic()).unwrap_or(tail.len()));
        let unit = if unit == "m" { Unit::Minute } else { Unit::named(unit)? }.seconds();
        (rest, seconds) = (tail.trim_start(), Some(seconds.unwrap_or(0.0) + unit * number.parse::<f64>().ok()?));
    }
    seconds
}

fn zone(word: &str) -> Option<f64> {
    let (name, shift) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
    let named = if name.is_empty() { 0.0 } else { ZONES.iter().find(|zone| zone.0 == name)?.1 };
    let shift = shift.replace(':', "");
    let hours_and_minutes = match shift.len() {
        0 => 0,
        2 | 3 => shift.parse::<i32>().ok()? * 100,
        _ => shift.parse().ok()?,
    };
    Some((named + f64::from(hours_and_minutes / 100)) * HOUR + f64::from(hours_and_minutes % 100) * 60.0)
}

fn named(names: &[&str], word: &str) -> Option<u8> {
    let is_meant = |name: &str| name == word || word.len() > 2 && name.starts_with(word);
    names.iter().position(|names| names.split(' ').any(is_meant)).map(|index| index as u8)
}

/// Before a clock, less will do for a day: a weekday, `20260304`, or a system log's `mar 4`.
fn day(text: &str, dates: Option<Dates>, has_clock: bool) -> Option<Day> {
    let is_filler = |part: &str| matches!(part, "" | "at" | "de" | "of");
    let parts = text.split(['-', '/', '.', ' ', ',', '_', '年', '月', '日']).filter(|part| !is_filler(part));
    let mut parts: Vec<&str> = parts.map(without_ending).collect();
    let month = |part: &str| named(&MONTHS, part).map(|index| index + 1);
    if let Some(weekday) = named(&WEEKDAYS, parts.first()?).filter(|_| parts.len() > 3 || month(parts[0]).is_none()) {
        if parts.len() == 1 {
            return Some(Day::OfWeek(weekday));
        }
        parts.remove(0);
    }
    let (year, month_name, day) = match parts[..] {
        [all] if has_clock && all.len() == 8 && all.is_ascii() => (&all[..4], &all[4..6], &all[6..]),
        [first, second] if has_clock && month(first).is_some() => (UNKNOWN_YEAR, first, second),
        [first, second, third] if month(first).is_some() => (third, first, second),
        [first, second, third] if month(second).is_some() && first.len() < 4 => (third, second, first),
        // Numbers that spaces or commas part are several cells.
        [_, second, _] if month(second).is_none() && !has_marks(text) => return None,
        [first, second, third] if first.len() == 4 => (first, second, third),
        [first, second, third] if !text.contains(['/', '-']) || dates? == Dates::DayFirst => (third, second, first),
        [first, second, third] => (third, first, second),
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year) => year + if year < 69 { 2000 } else { 1900 },
        (4, year) => year,
        _ => return None,
    };
    let month = Month::try_from(month(month_name).or_else(|| month_name.parse().ok())?).ok()?;
    let date = Date::from_calendar_date(year, month, day.parse().ok()?).ok()?;
    Some(Day::Date(date.to_julian_day() - JULIAN_DAY_OF_A_MONDAY))
}

fn has_marks(date: &str) -> bool {
    let date = date.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    date.contains('年') || !date.contains(',') && ['-', '/', '.'].iter().any(|&mark| date.matches(mark).count() >= 2)
}

/// Takes off the ending of `3rd`, and ISO's `t`.
fn without_ending(part: &str) -> &str {
    let bare = ["st", "nd", "rd", "th", "t"].iter().find_map(|ending| part.strip_suffix(ending));
    bare.filter(|bare| bare.ends_with(|letter: char| letter.is_ascii_digit())).unwrap_or(part)
}
