//! What model time is called, as Steering's `unit` and `start` say.

use crate::io::data::Unit;
use crate::io::data::timestamp::{self, DAY, Day, Stamp, WEEK};

#[derive(Clone, Copy, Debug)]
pub struct Calendar {
    pub unit: Unit,
    /// `None` stands for Monday 00:00.
    pub(crate) start: Option<Stamp>,
}

/// In seconds: about the year 9000.
const FARTHEST: f64 = 2.2e11;

/// `seconds` is less than a day.
fn clock(seconds: f64, has_seconds: bool) -> String {
    let millis = (seconds * 1000.0).round() as u64;
    let (whole, fraction) = (millis / 1000, format!(".{:03}", millis % 1000));
    let rest =
        has_seconds.then(|| format!(":{:02}{}", whole % 60, fraction.trim_end_matches('0').trim_end_matches('.')));
    format!("{:02}:{:02}{}", whole / 3600, whole / 60 % 60, rest.unwrap_or_default())
}

impl Calendar {
    /// `None` without a unit.
    pub(crate) fn new(unit: &str, start: &str) -> Option<Self> {
        let unit = Unit::ALL.into_iter().find(|it| it.plural().strip_suffix('s') == Some(unit))?;
        Some(Self { unit, start: Self::read_start(start) })
    }

    pub(crate) fn read_start(text: &str) -> Option<Stamp> {
        timestamp::parse(text, None).filter(|stamp| !stamp.is_length() && stamp.lasts.is_none() && stamp.seconds < DAY)
    }

    /// For `8:30` or `Tue 8:30`: the hours since the day or the week began, and how many that has.
    pub fn hour_of(label: &str) -> Option<(f64, f64)> {
        let stamp = timestamp::parse(label, None).filter(|stamp| !stamp.is_length())?;
        let round = Self { unit: Unit::Hour, start: None }.round_of(&[stamp])?;
        Some((stamp.local() / timestamp::HOUR, round))
    }

    /// Days from a Monday and seconds into the day, cut off at a multiple of `grain` seconds.
    fn reading(&self, time: f64, grain: f64) -> Option<(f64, f64)> {
        let seconds = self.start.map_or(0.0, |start| start.local()) + time * self.unit.seconds();
        let seconds = ((seconds + 1e-6) / grain).floor() * grain;
        (seconds.abs() < FARTHEST).then(|| (seconds.div_euclid(DAY), seconds.rem_euclid(DAY)))
    }

    /// A week is named unless it is that of `usual_day`.
    fn with_day(&self, days: f64, usual_day: f64, clock: &str) -> String {
        let week = |days: f64| days.div_euclid(7.0) + 1.0;
        let (day, week) = match self.start.map(|start| start.day) {
            Some(Day::Date(_)) => (Day::Date(days as i32), None),
            _ => (Day::OfWeek(days.rem_euclid(7.0) as u8), Some(week(days)).filter(|it| *it != week(usual_day))),
        };
        let named = Stamp::at(day, 0.0).to_string().replace("00:00", clock);
        named + &week.map(|week| format!(" (week {week})")).unwrap_or_default()
    }

    /// For a running clock: `Tue 09:30`, or `Tue 09:30 (week 2)`. `None` for a time that no calendar has.
    pub fn name(&self, time: f64) -> Option<String> {
        let has_seconds = self.unit == Unit::Second;
        let (days, seconds) = self.reading(time, if has_seconds { 1.0 } else { 60.0 })?;
        Some(self.with_day(days, 0.0, &clock(seconds, has_seconds)))
    }

    /// For a sentence that is said at `now`: `10:52` on the same day. It has the next finer unit if that is not 0.
    pub fn moment(&self, time: f64, now: f64) -> Option<String> {
        let grain = [0.001, 1.0, 60.0, 60.0][self.unit as usize];
        let ((days, seconds), (today, _)) = (self.reading(time, grain)?, self.reading(now, grain)?);
        let clock = clock(seconds, self.unit == Unit::Second || seconds % 60.0 != 0.0);
        Some(if days == today { clock } else { self.with_day(days, today, &clock) })
    }

    /// A spreadsheet's dates that have lost their format, written out. Only numbers about the start's date are such.
    pub(crate) fn serial_dates(&self, numbers: &[f64]) -> Option<Vec<String>> {
        let start = self.start.filter(|start| matches!(start.day, Day::Date(_)))?;
        let stamp = |number: &f64| {
            let seconds = (number * DAY).round();
            Some(Stamp::at(timestamp::serial_day(seconds.div_euclid(DAY) as i32)?, seconds.rem_euclid(DAY)))
        };
        let stamps: Vec<Stamp> = numbers.iter().map(stamp).collect::<Option<_>>()?;
        let is_near = stamps.iter().any(|stamp| (stamp.local() - start.local()).abs() < 31.0 * DAY);
        is_near.then(|| stamps.iter().map(Stamp::to_string).collect())
    }

    /// Gives a start without a zone that of the nearest stamp, so that clocks may change after it.
    pub(super) fn in_zone_of(mut self, stamps: &[Stamp]) -> Self {
        if let Some(start) = &mut self.start {
            let distance = |stamp: &Stamp| (stamp.local() - start.local()).abs();
            let nearest = stamps.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
            start.offset = start.offset.or(nearest.and_then(|stamp| stamp.offset));
        }
        self
    }

    /// A time of day is on the start's day, and a weekday in its week. `None` for a date, if the start has none.
    pub(super) fn time_of(&self, stamp: &Stamp) -> Option<f64> {
        let start = self.start.unwrap_or(Stamp::at(Day::Unknown, 0.0));
        let origin = match (stamp.day, start.day) {
            _ if stamp.is_length() => 0.0,
            (Day::Unknown, _) => start.seconds,
            (Day::OfWeek(_), _) => start.local().rem_euclid(WEEK),
            (Day::Date(_), Day::Date(_)) => start.local(),
            (Day::Date(_), _) => return None,
        };
        let ahead = stamp.offset.zip(start.offset).map_or(0.0, |(own, start)| own - start);
        Some((stamp.local() - ahead - origin) / self.unit.seconds())
    }

    /// The model time after which such stamps come round again.
    pub(super) fn round_of(&self, stamps: &[Stamp]) -> Option<f64> {
        let seconds = match stamps.first()?.day {
            Day::Unknown if stamps.iter().all(|stamp| !stamp.is_length() && stamp.seconds <= DAY) => DAY,
            Day::OfWeek(_) => WEEK,
            _ => return None,
        };
        Some(seconds / self.unit.seconds())
    }

    /// The time since the last whole `round`. In microseconds, so that 06:10 is the same number of hours on every day.
    pub(super) fn within(&self, round: f64, time: f64) -> f64 {
        let scale = self.unit.seconds() * 1e6;
        (time * scale).round().rem_euclid((round * scale).round()) / scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_named_in_the_way_of_the_start() {
        let name = |unit, start, time| Calendar::new(unit, start).unwrap().name(time);
        assert_eq!(name("minute", "08:00", 1530.5).unwrap(), "Tue 09:30");
        assert_eq!(name("hour", "Sun 22:00", 2.0 + 1.0 / 6.0).unwrap(), "Mon 00:10 (week 2)");
        assert_eq!(name("day", "2024-02-28T12:00", 1.5).unwrap(), "2024-03-01 00:00");
        assert_eq!(name("day", "", 1.5).unwrap(), "Tue 12:00");
        assert_eq!(name("second", "", 60.5).unwrap(), "Mon 00:01:00");
        assert_eq!(name("day", "", 1e300), None);
    }

    #[test]
    fn a_moment_has_as_much_of_its_day_as_differs_from_now() {
        let moment = |unit, time, now| Calendar::new(unit, "08:00").unwrap().moment(time, now).unwrap();
        assert_eq!(moment("minute", 172.0, 162.0), "10:52");
        assert_eq!(moment("minute", 1440.4, 162.0), "Tue 08:00:24");
        assert_eq!(moment("day", 8.0, 7.0), "Tue 08:00");
        assert_eq!(moment("day", 8.0, 6.0), "Tue 08:00 (week 2)");
        assert_eq!(moment("second", 0.25, 0.0), "08:00:00.25");
    }

    #[test]
    fn numbers_are_a_spreadsheets_dates_only_about_the_start() {
        let dates = |start| Calendar::new("hour", start).unwrap().serial_dates(&[46_125.0, 46_126.25]);
        assert_eq!(dates("2026-04-13").unwrap(), ["2026-04-13 00:00", "2026-04-14 06:00"]);
        assert_eq!((dates("2020-04-13"), dates("08:00")), (None, None));
    }
}
