//! Dates and times of day, as seconds.

use time::{Date, Month};

pub(super) const DAY: f64 = 86_400.0;
const JULIAN_DAY_OF_2000: i32 = 2_451_545;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// How to read a date such as 03/04/2025.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timestamp {
    /// Since the year 2000 began, or since midnight.
    pub seconds: f64,
    pub has_date: bool,
    pub has_zone: bool,
}

pub(super) fn is_timestamp(text: &str) -> bool {
    parse(text, Order::DayFirst).or_else(|| parse(text, Order::MonthFirst)).is_some()
}

pub(super) fn parse(text: &str, order: Order) -> Option<Timestamp> {
    let text = text.to_ascii_lowercase();
    let clock_start = text.find(':').map(|colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (date, clock) = text.split_at(clock_start.unwrap_or(text.len()));
    let days = if date.is_empty() { None } else { Some(days(date.trim_end_matches(['t', ' ', ',']), order)?) };
    let zone_start = clock.find(['+', '-', 'z', 'u', 'g']).unwrap_or(clock.len());
    let (clock, zone) = clock.split_at(zone_start);
    let seconds = if clock.is_empty() { days.and(Some(0.0))? } else { seconds(clock.trim())? - offset(zone)? };
    Some(Timestamp {
        seconds: days.unwrap_or(0.0) * DAY + seconds,
        has_date: days.is_some(),
        has_zone: !zone.is_empty(),
    })
}

fn days(date: &str, order: Order) -> Option<f64> {
    let parts: Vec<&str> = date.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let named = |part: &str| MONTHS.iter().position(|month| part.starts_with(month)).map(|index| index as u8 + 1);
    let [first, second, third] = parts[..] else { return None };
    let has_dots = date.matches('.').count() == 2;
    let is_month_first = order == Order::MonthFirst && !has_dots && named(second).is_none();
    let (year, month, day) = match first.len() {
        _ if named(first).is_some() => (third, first, second),
        _ if !has_dots && date.contains([',', '.']) && named(second).is_none() => return None,
        4 => (first, second, third),
        _ if is_month_first => (third, first, second),
        _ => (third, second, first),
    };
    let year = match year.len() {
        2 if !date.contains([' ', ',']) => 2000 + year.parse::<i32>().ok()?,
        4 => year.parse().ok()?,
        _ => return None,
    };
    let month = Month::try_from(named(month).or_else(|| month.parse().ok())?).ok()?;
    let date = Date::from_calendar_date(year, month, day.parse().ok()?).ok()?;
    Some(f64::from(date.to_julian_day() - JULIAN_DAY_OF_2000))
}

fn seconds(clock: &str) -> Option<f64> {
    let half_day =
        [("am", 0), ("pm", 12)].into_iter().find_map(|(name, hours)| Some((clock.strip_suffix(name)?, hours)));
    let mut parts = half_day.map_or(clock, |(clock, _)| clock.trim_end()).splitn(3, ':');
    let hours: u32 = parts.next()?.parse().ok()?;
    let minutes: u32 = parts.next()?.parse().ok()?;
    let seconds: f64 = parts.next().map_or(Some(0.0), |part| part.replace(',', ".").parse().ok())?;
    let hours = half_day.map_or(hours, |(_, later)| hours % 12 + later);
    (minutes < 60 && (0.0..61.0).contains(&seconds))
        .then(|| f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + seconds)
}

/// How many seconds the zone is ahead of UTC.
fn offset(zone: &str) -> Option<f64> {
    let zone = ["z", "utc", "gmt"].iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone).replace(':', "");
    let hours_and_minutes = match zone.len() {
        0 => 0,
        2 | 3 => zone.parse::<i32>().ok()? * 100,
        _ => zone.parse().ok()?,
    };
    Some(f64::from(hours_and_minutes / 100) * 3600.0 + f64::from(hours_and_minutes % 100) * 60.0)
}
