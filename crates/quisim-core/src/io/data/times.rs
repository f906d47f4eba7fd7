//! Tells durations from times of day, and gives the latter their dates.

use super::column::{Column, Kind};
use super::rows::{Cell, ROWS_LOOKED_AT};
use super::timestamp::{self, Clock, DAY, Day, HOUR, Stamp};
use super::{Dates, Sheet};
use crate::base::diagnostic::Diagnostic;

/// Few days' work starts earlier, and few durations are never shorter.
const MORNING: f64 = 5.0 * HOUR;
/// A clock that falls back further than this has passed midnight.
pub(super) const MIDNIGHT_FALL: f64 = 18.0 * HOUR;

/// Settles the kind of each column of times, as far as the file does.
pub(super) fn understand(columns: &mut [Column]) {
    let are_dates: Vec<bool> = columns.iter().map(holds_dates).collect();
    for index in 0..columns.len() {
        let column = &columns[index];
        if column.kind != Kind::Clock {
            continue;
        }
        let read = |(row, cell): (usize, &Cell)| Some((row, cell.stamp(column.dates.unwrap_or(Dates::DayFirst))?));
        let mut stamps = column.cells.iter().enumerate().filter_map(read).peekable();
        if stamps.peek().is_none_or(|(_, stamp)| stamp.day != Day::Unknown) {
            columns[index].kind = Kind::Timestamps;
            continue;
        }
        let stamps: Vec<(usize, Stamp)> = stamps.collect();
        // The nearest, and the left of two. Numbers such as 20260304 are dates only right beside the times.
        let near = (1..12).flat_map(|distance| [index.wrapping_sub(distance), index + distance]);
        let is_date =
            |&at: &usize| are_dates.get(at) == Some(&true) && (columns[at].holds_times() || at.abs_diff(index) == 1);
        let date_column = near.into_iter().find(is_date);
        let kind = kind_of_clocks(column, &stamps, date_column.map(|at| &columns[at]));
        (columns[index].kind, columns[index].date_column) = (kind, date_column);
    }
}

fn date(column: &Column, cell: &Cell, dates: Dates) -> Option<Day> {
    let mut text = cell.shown();
    // Such as 990131.
    if let (6, Ok(number), true) = (text.len(), text.parse::<u32>(), column.name.to_lowercase().contains("dat")) {
        text = format!("{}{text}", if number < 690_000 { 20 } else { 19 }).into();
    }
    if let Some(day) = text.parse().ok().and_then(timestamp::serial_day) {
        return Some(day);
    }
    let stamp =
        timestamp::parse(&text, Some(dates)).or_else(|| timestamp::parse(&format!("{text} 0:00"), Some(dates)))?;
    Some(stamp.day).filter(|day| stamp.seconds == 0.0 && *day != Day::Unknown)
}

fn holds_dates(column: &Column) -> bool {
    let some: Vec<&Cell> = column.cells.iter().filter(|cell| !cell.is_blank()).take(ROWS_LOOKED_AT).collect();
    let is_date = |cell: &&&Cell| date(column, cell, column.dates.unwrap_or(Dates::DayFirst)).is_some();
    // Order numbers can look like dates, but do not repeat.
    let are_ids = || {
        column.kind == Kind::Numbers && column.text(0).len() < 6 && column.distinct(column.cells.len() / 2).is_none()
    };
    some.iter().take(3).any(|cell| is_date(&cell))
        && 10 * some.iter().filter(is_date).count() > 9 * some.len()
        && !are_ids()
}

fn kind_of_clocks(column: &Column, stamps: &[(usize, Stamp)], dates: Option<&Column>) -> Kind {
    let any = |is_so: fn(&Stamp) -> bool| stamps.iter().any(|(_, stamp)| is_so(stamp));
    let mut sorted: Vec<f64> = stamps.iter().map(|(_, stamp)| stamp.seconds).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let (least, median, most) = (sorted[0], sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
    // Whether `4:30` has hours or minutes first is for the user to confirm.
    let durations = if any(|it| it.clock == Clock::TwoParts) && column.seconds_in_first_part().is_none() && most >= HOUR
    {
        Kind::Clock
    } else {
        Kind::Durations
    };
    if any(|stamp| stamp.clock == Clock::OfDay || stamp.offset.is_some()) {
        return Kind::Timestamps;
    } else if any(Stamp::is_length) || !(HOUR..=DAY).contains(&most) || column.seconds_in_first_part() == Some(60.0) {
        return durations;
    }
    let is_one_day =
        |above: usize, row: usize| dates.is_none_or(|it| it.cells[row] == it.cells[above] || it.cells[row].is_blank());
    let steps =
        stamps.windows(2).filter(|pair| is_one_day(pair[0].0, pair[1].0)).map(|it| it[1].1.seconds - it[0].1.seconds);
    let passes_midnight =
        most > 23.0 * HOUR && stamps.windows(2).any(|it| (it[1].1.seconds - it[0].1.seconds).abs() > 22.0 * HOUR);
    let (rises, falls) = steps.fold((0, 0), |(rises, falls), step| {
        let step = if step.abs() > MIDNIGHT_FALL { -step } else { step };
        (rises + usize::from(step > 0.0), falls + usize::from(step < 0.0))
    });
    let is_ordered = rises + falls > 0 && 4 * rises.min(falls) <= rises + falls - usize::from(rises + falls > 4);
    let is_daytime = least >= MORNING || median >= MORNING && most > MIDNIGHT_FALL;
    let has_busy_days = dates.is_some_and(|dates| dates.distinct(stamps.len() / 2).is_some());
    let has_several_days = dates.is_some_and(|dates| dates.distinct(1).is_none());
    match is_ordered {
        true if is_daytime || passes_midnight || has_several_days && has_busy_days => Kind::Timestamps,
        false if is_daytime && has_busy_days => Kind::Timestamps,
        false if median < MORNING => durations,
        _ => Kind::Clock,
    }
}

impl Column {
    /// What the 4 in `4:30` stands for, if the header has `mm:ss` or `h:mm`, or other cells have tenths of seconds.
    pub(super) fn seconds_in_first_part(&self) -> Option<f64> {
        let names = format!("{} {}", self.name, self.other_names.join(" ")).to_lowercase();
        let has_tenths = |text: &str| text.matches(':').count() == 1 && text.contains(['.', ',']);
        if names.contains("h:m") {
            Some(HOUR)
        } else {
            let some = self.cells.iter().take(ROWS_LOOKED_AT).filter_map(Cell::text);
            (names.contains("m:s") || names.contains("min:s") || some.into_iter().any(has_tenths)).then_some(60.0)
        }
    }

    /// The rows' durations in seconds. Unless the column says otherwise, `4:30` has hours first, as in a spreadsheet.
    pub(crate) fn durations(&self, rows: &[usize]) -> Result<Vec<f64>, Diagnostic> {
        let first_part = self.seconds_in_first_part().unwrap_or(HOUR);
        Ok(self.read_all(rows, "a duration", |cell| {
            let stamp = cell.stamp(Dates::DayFirst).filter(|stamp| stamp.day == Day::Unknown)?;
            Some(if stamp.clock == Clock::TwoParts { stamp.seconds / HOUR * first_part } else { stamp.seconds })
        })?)
    }
}

impl Sheet {
    /// The column of the times of day, if the given one has their dates.
    pub(super) fn clock_of(&self, index: usize) -> usize {
        let is_partner = |column: &Column| column.date_column == Some(index) && column.kind == Kind::Timestamps;
        self.columns.iter().position(is_partner).unwrap_or(index)
    }

    /// The times in these rows, written so that they need neither their column nor the file to be read.
    pub(crate) fn time_texts(&self, index: usize, rows: &[usize]) -> Result<Vec<String>, Diagnostic> {
        let column = &self.columns[index];
        if column.kind == Kind::Durations {
            let seconds = column.durations(rows)?;
            if column.seconds_in_first_part() == Some(60.0) || seconds.iter().all(|&seconds| seconds < HOUR) {
                return Ok(seconds.into_iter().map(|seconds| Stamp::length(seconds).to_string()).collect());
            }
        }
        // A workbook's format for durations is also what shows 24:00.
        let text = |stamp: Stamp| {
            if column.text(rows[0]).contains(':') && stamp.offset.is_none() {
                Stamp::at(stamp.day, stamp.seconds)
            } else {
                stamp
            }
        };
        self.with_stamps(index, rows, |stamps| stamps.into_iter().map(|stamp| text(stamp).to_string()).collect())
    }

    /// The column of times of day right after a column of their dates.
    pub(crate) fn clock_after(&self, dates: usize) -> Option<usize> {
        let clock = self.columns.get(dates + 1)?;
        (clock.date_column == Some(dates) && clock.kind != Kind::Durations).then_some(dates + 1)
    }

    /// What `read` makes of the timestamps in these rows, which have their dates from the column beside them.
    pub(super) fn with_stamps<T: PartialEq>(
        &self,
        index: usize,
        rows: &[usize],
        read: impl Fn(Vec<Stamp>) -> T,
    ) -> Result<T, Diagnostic> {
        let (clock, first) = (&self.columns[index], rows.first().copied().unwrap_or(0));
        let Some(dates) = clock.date_column.map(|at| &self.columns[at]) else {
            return clock.with_dates(first, |order| Ok(read(clock.stamps(rows, order)?)));
        };
        // A date is often written only in its first row.
        let dated = dates.filled();
        let dated_row =
            |&row: &usize| dated[..dated.partition_point(|&other| other <= row)].last().copied().unwrap_or(row);
        let dated_rows: Vec<usize> = rows.iter().map(dated_row).collect();
        dates.with_dates(dated_row(&first), |order| {
            let days = dates.read_all(&dated_rows, "a date", |cell| date(dates, cell, order))?;
            Ok(read(
                clock.stamps(rows, order)?.into_iter().zip(days).map(|(stamp, day)| Stamp { day, ..stamp }).collect(),
            ))
        })
    }
}
