//! The measurements in a column: those of some rows, or the gaps between timestamps.

use super::column::{Column, Kind};
use super::rows::Cell;
use super::times::MIDNIGHT_FALL;
use super::timestamp::{Clock, DAY, Day, HOUR, Stamp, WEEK};
use super::wording::{list, quoted};
use super::{Dates, Decimal, Sheet, Times, Unit};
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;

const MOST_GROUPS: usize = 200;

/// Which measurements are wanted. Columns go by their index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub column: usize,
    pub times: Option<Times>,
    /// A row counts if it has each of these values in its column.
    pub filters: Vec<(usize, String)>,
    /// Leaves out the gaps from one day to another.
    pub within_day: bool,
    /// The column that marks the values which are only lower bounds.
    pub censored: Option<usize>,
}

impl Query {
    pub fn of(column: usize) -> Self {
        Self { column, ..Self::default() }
    }
}

/// Measurements in their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnValues {
    pub values: Vec<f64>,
    /// What the values count, if the cells show that they are times.
    pub unit: Option<Unit>,
    /// For each value, whether it is only a lower bound. Empty unless the query asks for it.
    pub censored: Vec<bool>,
    /// They are the times from each timestamp to the next.
    pub is_gaps: bool,
    /// The rows that the values or the timestamps come from, in the same order.
    pub rows: Vec<usize>,
    /// What was assumed or left out, to be shown to the user.
    pub warnings: Vec<Diagnostic>,
}

struct Event {
    seconds: f64,
    day: f64,
    row: usize,
}

impl Sheet {
    pub fn sample(&self, query: &Query) -> Result<ColumnValues, Diagnostic> {
        self.sample_of(query, self.passing(query)?)
    }

    /// A sample for each value in the column `by`.
    pub fn groups(&self, query: &Query, by: usize) -> Result<Vec<(String, ColumnValues)>, Diagnostic> {
        let by = &self.columns[by];
        let groups = by.grouped(self.passing(query)?.into_iter(), MOST_GROUPS).ok_or_else(|| {
            Diagnostic::error(format!("{} has more than the limit of {MOST_GROUPS} different values", by.title()))
                .help("group by a column with a few kinds")
        })?;
        groups.into_iter().map(|(value, rows)| Ok((value, self.sample_of(query, rows)?))).collect()
    }

    fn passing(&self, query: &Query) -> Result<Vec<usize>, Diagnostic> {
        let mut rows: Vec<usize> = (0..self.rows()).collect();
        for (column, value) in &query.filters {
            let column = &self.columns[*column];
            let (wanted, before) = (column.key(value), rows.clone());
            rows.retain(|&row| column.key(&column.text(row)) == wanted);
            if rows.is_empty() {
                let which =
                    if before.len() < self.rows() { "no row that meets the other conditions" } else { "no row" };
                let values =
                    column.grouped(before.into_iter(), MOST_GROUPS).map(|it| list(it.iter().map(|it| quoted(&it.0))));
                let help = values.map_or("name a whole cell".to_owned(), |values| format!("its values are {values}"));
                return Err(
                    Diagnostic::error(format!("{which} has {} in {}", quoted(value), column.title())).help(help)
                );
            }
        }
        Ok(rows)
    }

    fn sample_of(&self, query: &Query, mut rows: Vec<usize>) -> Result<ColumnValues, Diagnostic> {
        let index = self.clock_of(query.column);
        let column = &self.columns[index];
        let mut sample = ColumnValues::default();
        // A column may end before the others do.
        let end = rows.iter().rposition(|&row| column.cells[row] != Cell::Empty).map_or(0, |last| last + 1);
        let blank = column.list_rows(rows[..end].iter().copied().filter(|&row| column.cells[row].is_blank()));
        if !blank.is_empty() {
            sample.warn(format!("left out the cells without a value of {}: {blank}", column.title()));
        }
        rows.retain(|&row| !column.cells[row].is_blank());
        let Some(&first) = rows.first() else { return Ok(sample) };
        sample.rows.clone_from(&rows);
        match (column.kind, query.times) {
            (Kind::Text | Kind::Numbers, _) => sample.take_numbers(column, &rows, query)?,
            (Kind::Clock, None) => {
                let fault = column.fault(first, "may be a duration or a time of day").help("to say which");
                return Err(fault.settled_by(Setting::Times));
            }
            (Kind::Durations, None) | (_, Some(Times::Durations)) => sample.take_durations(column, &rows, query)?,
            _ => {
                // Two readings of the dates are as good as one if they give the same gaps.
                let gaps =
                    self.with_stamps(index, &rows, |stamps| ColumnValues::of_stamps(column, &rows, &stamps, query))?;
                sample = ColumnValues { warnings: [sample.warnings, gaps.warnings].concat(), ..gaps };
            }
        }
        if query.within_day && !sample.is_gaps {
            let error = Diagnostic::error(format!("{} has no timestamps, and so no days", column.title()));
            return Err(error.help("if these are points in time").settled_by(Setting::Times));
        }
        if let Some(flags) = query.censored.map(|index| &self.columns[index]) {
            if sample.is_gaps {
                let error = Diagnostic::error(format!(
                    "the gaps between the timestamps of {} cannot be censored",
                    column.title()
                ));
                return Err(error.help("choose a column of durations"));
            }
            sample.censored = flags.read_all(&rows, "1, true or yes, nor 0, false or no", flag)?;
        }
        Ok(sample)
    }
}

fn flag(cell: &Cell) -> Option<bool> {
    let number = cell.number(Decimal::Point).or_else(|| cell.number(Decimal::Comma));
    match &*number.map_or_else(|| cell.shown().to_lowercase(), |number| number.to_string()) {
        "1" | "true" | "t" | "yes" | "y" | "wahr" | "ja" | "vrai" | "oui" => Some(true),
        "0" | "false" | "f" | "no" | "n" | "falsch" | "nein" | "faux" | "non" | "" => Some(false),
        _ => None,
    }
}

/// If the numbers lie close together where a clock's would: the seconds in their unit, and what counts so.
fn counted_time(numbers: &[f64]) -> Option<(f64, &'static str)> {
    let (least, most) = numbers.iter().fold((f64::MAX, f64::MIN), |(least, most), &it| (least.min(it), most.max(it)));
    let is_within = |from: f64, to: f64, span: f64| from < least && most < to && most - least < span;
    if is_within(9e8, 2.5e9, 1e8) {
        Some((1.0, "seconds since 1970"))
    } else if is_within(9e11, 2.5e12, 1e11) {
        Some((1e-3, "milliseconds since 1970"))
    } else {
        (is_within(36_526.0, 55_000.0, 400.0)
            && numbers.iter().any(|it| (it * 100.0).fract().abs() > 0.01 && (it * 100.0).fract() < 0.99))
        .then_some((DAY, "a spreadsheet's dates"))
    }
}

impl ColumnValues {
    /// Turns times into the wanted unit. Plain numbers stay as they are.
    pub fn convert(&mut self, wanted: Unit) {
        if let Some(unit) = &mut self.unit {
            std::mem::replace(unit, wanted).convert(&mut self.values, wanted);
        }
    }

    /// Says what the values are, such as `gaps in seconds`.
    pub fn noun(&self) -> String {
        let noun = if self.is_gaps { "gaps" } else { "values" };
        self.unit.map_or_else(|| noun.to_owned(), |unit| format!("{noun} in {}", unit.plural()))
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(Diagnostic::warning(message));
    }

    fn suggest(&mut self, message: String, help: &str, setting: Setting) {
        self.warnings.push(Diagnostic::warning(message).help(help).settled_by(setting));
    }

    fn take_numbers(&mut self, column: &Column, rows: &[usize], query: &Query) -> Result<(), Diagnostic> {
        (self.values, self.unit) = (column.numbers(rows)?, column.time_unit(rows));
        let counted = counted_time(&self.values);
        let unit = match (query.times, counted) {
            (Some(Times::Durations), _) | (None, None) => return Ok(()),
            (_, Some((unit, name))) => {
                if query.times.is_none() {
                    let message =
                        format!("the numbers of {} are read as timestamps, as they look like {name}", column.title());
                    self.suggest(message, "to take them as they are", Setting::Times);
                }
                self.unit = Some(Unit::Second);
                unit
            }
            (Some(Times::Timestamps), None) => 1.0,
        };
        let event = |(&value, &row): (&f64, &usize)| {
            let seconds = if unit == DAY { (value * DAY * 1e3).round() / 1e3 } else { value * unit };
            Event { seconds, day: (seconds / DAY).floor(), row }
        };
        self.take_gaps(column, self.values.iter().zip(rows).map(event).collect(), query);
        Ok(())
    }

    fn take_durations(&mut self, column: &Column, rows: &[usize], query: &Query) -> Result<(), Diagnostic> {
        (self.values, self.unit) = (column.durations(rows)?, Some(Unit::Second));
        if let Some(warning) = column.hours_first_warning(rows) {
            self.warnings.push(warning);
        } else if query.times.is_none()
            && !column.is_named_duration()
            && column.cells[rows[0]].stamp(Dates::DayFirst).is_some_and(|stamp| stamp.clock == Clock::Full)
            && self.values.iter().all(|&it| it <= DAY)
            && self.values.iter().any(|&it| it > HOUR)
        {
            let message = format!("the times of {} are in no order, so they are read as durations", column.title());
            self.suggest(message, "if they are times of day", Setting::Times);
        }
        Ok(())
    }

    fn of_stamps(column: &Column, rows: &[usize], stamps: &[Stamp], query: &Query) -> Self {
        let event = |(stamp, &row): (&Stamp, &usize)| Event {
            seconds: stamp.instant(),
            day: (stamp.local() / DAY).floor(),
            row,
        };
        let (mut sample, mut events): (Self, Vec<Event>) =
            (Self { unit: Some(Unit::Second), ..Self::default() }, stamps.iter().zip(rows).map(event).collect());
        match stamps[0].day {
            Day::Date(_) => {}
            Day::OfWeek(_) => sample.count_rounds(column, &mut events, WEEK, query),
            Day::Unknown => sample.count_rounds(column, &mut events, DAY, query),
        }
        sample.take_gaps(column, events, query);
        sample
    }

    /// Without dates, only the order of the rows tells when the next day or week begins.
    fn count_rounds(&mut self, column: &Column, events: &mut [Event], round: f64, query: &Query) {
        let falls = |events: &[Event]| events.windows(2).filter(|pair| pair[1].seconds < pair[0].seconds).count();
        if falls(events) > events.windows(2).filter(|pair| pair[1].seconds > pair[0].seconds).count() {
            events.reverse();
        }
        if 4 * falls(events) > events.len() + 1 {
            return;
        }
        let long_fall = if round > DAY {
            DAY
        } else if query.within_day {
            HOUR
        } else {
            MIDNIGHT_FALL
        };
        let (mut rounds, mut last, mut unsure) = (0.0, events[0].seconds, Vec::new());
        for event in events {
            let fall = std::mem::replace(&mut last, event.seconds) - event.seconds;
            if fall > long_fall {
                rounds += 1.0;
            } else if fall > HOUR {
                unsure.push(event.row);
            }
            (event.seconds, event.day) = (event.seconds + rounds * round, event.day + rounds * round / DAY);
        }
        if !unsure.is_empty() {
            let rows = column.list_rows(unsure.into_iter());
            let message = format!(
                "the times of {} have no dates and are taken as one day's, though they go back in {rows}",
                column.title()
            );
            self.suggest(message, "if new days begin there", Setting::WithinDay);
        }
    }

    fn take_gaps(&mut self, column: &Column, mut events: Vec<Event>, query: &Query) {
        /// An exponential gap is this many times its upper quartile once in a billion times.
        const PAUSE: f64 = 15.0;
        events.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        let pairs = events.windows(2).filter(|pair| !query.within_day || pair[0].day == pair[1].day);
        let gap = |pair: &[Event]| (((pair[1].seconds - pair[0].seconds) * 1e6).round() / 1e6, pair[1].row);
        let (gaps, rows): (Vec<f64>, Vec<usize>) = pairs.map(gap).filter(|(gap, _)| gap.is_finite()).unzip();
        let nights = events.len() - 1 - gaps.len();
        if nights > 0 {
            self.warn(format!("left out the gaps from one day to another of {}: {nights}", column.title()));
        }
        let mut sorted = gaps.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let longest_usual = sorted.get(3 * sorted.len() / 4).map_or(HOUR, |quartile| (PAUSE * quartile).max(HOUR));
        let pauses =
            column.list_rows(rows.into_iter().zip(&gaps).filter(|(_, gap)| **gap > longest_usual).map(|it| it.0));
        let message = format!("{} has gaps far longer than the rest, before {pauses}", column.title());
        match (pauses.is_empty(), query.within_day) {
            (true, _) => {}
            (false, true) => self.warn(message),
            (false, false) => self.suggest(message, "to leave out the nights", Setting::WithinDay),
        }
        (self.values, self.is_gaps, self.rows) = (gaps, true, events.iter().map(|event| event.row).collect());
    }
}
