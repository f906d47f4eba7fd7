//! Gives times of day the dates that stand beside them.

use std::sync::Arc;

use super::column::{Column, Kind};
use super::rows::{Cell, ROWS_LOOKED_AT};
use super::timestamp::{self, Day, Stamp};
use super::{Dates, Sheet};
use crate::base::diagnostic::Diagnostic;

/// How many columns may lie between times and their dates.
const REACH: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct DateSource {
    /// One column of dates, or several of their parts.
    indices: Vec<usize>,
    /// The parts, put together.
    joined: Option<Arc<Column>>,
}

impl DateSource {
    pub fn all(columns: &[Column]) -> Vec<Self> {
        let whole = (0..columns.len()).filter(|&at| holds_dates(&columns[at]));
        let mut sources: Vec<Self> = whole.map(|at| Self { indices: vec![at], joined: None }).collect();
        let mut first = 0;
        while first < columns.len() {
            let parts = [3, 2].into_iter().find_map(|count| Self::of_parts(columns, first, count));
            first += parts.as_ref().map_or(1, |parts| parts.indices.len());
            sources.extend(parts);
        }
        sources
    }

    /// Joins year, month and day in any order by their headers, or in this order by their values.
    fn of_parts(columns: &[Column], first: usize, count: usize) -> Option<Self> {
        let parts = columns.get(first..first + count)?;
        let named = [0, 1, 2].map(|part| parts.iter().find(|column| column.named_date_part() == Some(part)));
        let is_year = |cell: &Cell| cell.shown().parse().is_ok_and(|year: u32| (1900..=2100).contains(&year));
        let (year, month, day) = match (named, parts) {
            ([year, Some(month), Some(day)], _) if year.is_some() || count == 2 => (year, month, day),
            (_, [year, month, day]) if is_year(&year.cells[0]) && parts.iter().all(|it| it.kind == Kind::Numbers) => {
                (Some(year), month, day)
            }
            _ => return None,
        };
        // A part is often written only where it changes. A date without a year gets that of a system log's.
        let mut texts = [String::new(), String::new(), timestamp::UNKNOWN_YEAR.to_owned()];
        let whole = |row: usize| {
            for (text, column) in texts.iter_mut().zip([day, month].into_iter().chain(year)) {
                if !column.cells[row].is_blank() {
                    *text = column.text(row).into_owned();
                }
            }
            Cell::of_text(&texts.join("."))
        };
        let mut joined = day.clone();
        joined.name = parts.iter().map(|part| &*part.name).collect::<Vec<_>>().join(", ");
        (joined.cells, joined.kind) = ((0..day.cells.len()).map(whole).collect(), Kind::Timestamps);
        holds_dates(&joined).then(|| Self { indices: (first..first + count).collect(), joined: Some(Arc::new(joined)) })
    }

    /// The nearest, and the left of two. Numbers such as 20260304 are dates only right beside the times.
    pub fn nearest(sources: &[Self], columns: &[Column], clock: usize) -> Option<Self> {
        let distance = |source: &Self| source.indices.iter().map(|at| at.abs_diff(clock)).min().unwrap_or(0);
        let reach = |source: &Self| if source.column(columns).holds_times() { REACH } else { 2 };
        let near = sources.iter().filter(|source| (1..reach(source)).contains(&distance(source)));
        near.min_by_key(|source| (distance(source), source.indices[0])).cloned()
    }

    pub fn column<'a>(&'a self, columns: &'a [Column]) -> &'a Column {
        self.joined.as_deref().unwrap_or(&columns[self.indices[0]])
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

impl Column {
    /// Whether its cells have a date or a weekday.
    pub(crate) fn holds_days(&self) -> bool {
        let first = self.cells.iter().filter_map(Cell::text).find_map(timestamp::parse_any);
        first.is_some_and(|stamp| stamp.day != Day::Unknown)
    }

    /// The indices of the columns in which these times of day have their dates.
    pub(crate) fn date_columns(&self) -> &[usize] {
        self.date_source.as_ref().map_or(&[], |source| &source.indices)
    }
}

impl Sheet {
    /// The column of the times of day, if the given one has their whole dates.
    pub(super) fn clock_of(&self, index: usize) -> usize {
        let is_partner = |column: &Column| column.date_columns() == [index] && column.kind == Kind::Timestamps;
        self.columns.iter().position(is_partner).unwrap_or(index)
    }

    /// The column of times of day right after the columns of their dates, which begin at `dates`.
    pub(crate) fn clock_after(&self, dates: usize) -> Option<usize> {
        self.columns.iter().enumerate().position(|(at, clock)| {
            let parts = clock.date_columns();
            parts.first() == Some(&dates) && dates + parts.len() == at && clock.kind != Kind::Durations
        })
    }

    /// What `read` makes of the timestamps in these rows, which have their dates from the column beside them.
    pub(super) fn with_stamps<T: PartialEq>(
        &self,
        index: usize,
        rows: &[usize],
        read: impl Fn(Vec<Stamp>) -> T,
    ) -> Result<T, Diagnostic> {
        let (clock, first) = (&self.columns[index], rows.first().copied().unwrap_or(0));
        let Some(dates) = clock.date_source.as_ref().map(|source| source.column(&self.columns)) else {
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
