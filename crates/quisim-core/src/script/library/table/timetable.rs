//! Keys such as `8:00`, `Mon 08:00` or a timestamp, which mean model times.

use super::axis::Key;
use super::{Interpolation, Rules};
use crate::io::data::timestamp::{self, Stamp};
use crate::script::library::Calendar;

pub(super) const NEEDS_A_UNIT: &str =
    "has times as keys; say in Steering what model time counts, such as unit: \"minute\"";

/// Turns the times that a table is asked for into its keys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timetable {
    calendar: Calendar,
    /// A day or a week, if the keys wrap round.
    pub round: Option<f64>,
    /// Its keys are times of day or have ends, so each value holds until the next.
    pub is_roster: bool,
}

fn stamp(label: &str) -> Option<Stamp> {
    timestamp::parse(label, None)
}

pub(super) fn are_times(labels: &[String]) -> bool {
    2 * labels.iter().take(100).filter_map(|label| stamp(label)).count() > labels.len().min(100)
}

impl Timetable {
    /// With the model time of each label.
    pub fn new(labels: &[String], calendar: Calendar, rules: &Rules) -> Result<(Self, Vec<f64>), String> {
        let read = |label: &String| stamp(label).ok_or_else(|| format!("its key \"{label}\" is no time, unlike most"));
        let stamps: Vec<Stamp> = labels.iter().map(read).collect::<Result<_, _>>()?;
        if let Some(odd) = stamps.iter().position(|stamp| !stamp.is_written_like(&stamps[0])) {
            return Err(format!("its key \"{}\" is not written like \"{}\"", labels[odd], labels[0]));
        }
        let (calendar, round) = (calendar.in_zone_of(&stamps), calendar.round_of(&stamps));
        let wraps = |round: &f64| rules.period.is_none_or(|period| period <= *round);
        let timetable =
            Self { calendar, round: round.filter(wraps), is_roster: round.is_some() || stamps[0].lasts.is_some() };
        let times = stamps.iter().map(|stamp| calendar.time_of(stamp)).collect::<Option<Vec<f64>>>();
        let mut times = times.ok_or_else(|| {
            format!("its keys have dates, so Steering's start needs one too, such as start: \"{}\"", labels[0])
        })?;
        // 24:00 beside 0:00 only ends the day.
        let has_midnight = timetable.round.is_some() && stamps.iter().any(|stamp| stamp.local() == 0.0);
        for (time, stamp) in times.iter_mut().zip(&stamps) {
            let ends_round = has_midnight && Some(stamp.local() / calendar.unit.seconds()) == round;
            *time = match (ends_round, rules.interpolation) {
                (false, _) => timetable.wrapped(*time),
                (true, Some(Interpolation::Linear)) => timetable.wrapped(*time - 1e-6 / calendar.unit.seconds()),
                (true, _) => f64::NAN,
            };
        }
        Ok((timetable, times))
    }

    fn wrapped(&self, time: f64) -> f64 {
        self.round.filter(|_| time.is_finite()).map_or(time, |round| self.calendar.within(round, time))
    }

    pub fn key<'a>(&self, key: Key<'a>) -> Key<'a> {
        let time = match key {
            Key::Text(text) => key.number().or_else(|| self.calendar.time_of(&stamp(text)?)),
            Key::Number(time) => Some(time),
        };
        time.map_or(key, |time| Key::Number(self.wrapped(time)))
    }
}
