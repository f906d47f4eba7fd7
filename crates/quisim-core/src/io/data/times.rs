//! Tells durations from times of day.

use super::column::{Column, Kind};
use super::dates::DateSource;
use super::rows::{Cell, ROWS_LOOKED_AT};
use super::timestamp::{Clock, DAY, Day, HOUR, Stamp};
use super::{Dates, Sheet};
use crate::base::diagnostic::Diagnostic;

/// Few days' work starts earlier, and few durations are never shorter.
const MORNING: f64 = 5.0 * HOUR;
/// A clock that falls back further than this has passed midnight.
pub(super) const MIDNIGHT_FALL: f64 = 18.0 * HOUR;

/// Settles the kind of each column of times, as far as the file does.
pub(super) fn understand(columns: &mut [Column]) {
    if columns.iter().all(|column| column.kind != Kind::Clock) {
        return;
    }
    let sources = DateSource::all(columns);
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
        let source = DateSource::nearest(&sources, columns, index);
        let kind = kind_of_clocks(column, &stamps, source.as_ref().map(|source| source.column(columns)));
        (columns[index].kind, columns[index].date_source) = (kind, source);
    }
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
    if any(|stamp| stamp.clock == Clock::OfDay || stamp.offset.is_some() || stamp.lasts.is_some()) {
        return Kind::Timestamps;
    } else if column.is_named_duration() {
        return Kind::Durations;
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
            let mut some = self.cells.iter().take(ROWS_LOOKED_AT).filter_map(Cell::text);
            (names.contains("m:s") || names.contains("min:s") || some.any(has_tenths)).then_some(60.0)
        }
    }

    /// Whether its numbers, such as `8.00` and `12.30`, could be times of day.
    pub(crate) fn may_be_dotted_clocks(&self) -> bool {
        let parts = |cell: &Cell| {
            let (hours, minutes) = cell.text()?.split_once('.').filter(|it| it.0.len() <= 2 && it.1.len() == 2)?;
            hours.parse::<u8>().ok().zip(minutes.parse::<u8>().ok()).filter(|&it| it <= (24, 0) && it.1 < 60)
        };
        if self.kind != Kind::Numbers || !self.is_named_moment() {
            return false;
        }
        let clocks: Option<Vec<(u8, u8)>> = self.cells.iter().filter(|cell| !cell.is_blank()).map(parts).collect();
        clocks.is_some_and(|clocks| {
            let are_halves = clocks.iter().all(|it| it.1 % 50 == 0) && clocks.iter().any(|it| it.1 == 50);
            self.is_named_clock() || !are_halves && clocks.iter().any(|it| f64::from(it.0) * HOUR >= MORNING)
        })
    }

    /// Says that a duration such as `4:30` is taken to have hours first, if nothing shows that.
    pub(crate) fn hours_first_warning(&self, rows: &[usize]) -> Option<Diagnostic> {
        let has_two_parts =
            |row: &&usize| self.cells[**row].stamp(Dates::DayFirst).is_some_and(|it| it.clock == Clock::TwoParts);
        let row = *rows.iter().find(has_two_parts).filter(|_| self.seconds_in_first_part().is_none())?;
        let warning = Diagnostic::warning(self.fault(row, "is read as hours and minutes").message);
        Some(warning.help("put h:mm into the header to confirm that, or mm:ss for minutes and seconds"))
    }

    /// The rows' durations in seconds. Unless the column says otherwise, `4:30` has hours first, as in a spreadsheet.
    pub(crate) fn durations(&self, rows: &[usize]) -> Result<Vec<f64>, Diagnostic> {
        let first_part = self.seconds_in_first_part().unwrap_or(HOUR);
        self.read_all(rows, "a duration", |cell| {
            let stamp =
                cell.stamp(Dates::DayFirst).filter(|stamp| stamp.day == Day::Unknown && stamp.lasts.is_none())?;
            Some(if stamp.clock == Clock::TwoParts { stamp.seconds / HOUR * first_part } else { stamp.seconds })
        })
    }
}

impl Sheet {
    /// The times in these rows, written so that they need neither their column nor the file to be read.
    pub(crate) fn time_texts(&self, index: usize, rows: &[usize]) -> Result<Vec<String>, Diagnostic> {
        let column = &self.columns[index];
        if column.kind == Kind::Durations {
            let seconds = column.durations(rows)?;
            let are_short = seconds.iter().all(|&seconds| seconds < HOUR) && !column.is_named_end();
            if column.seconds_in_first_part() == Some(60.0) || column.is_named_duration() || are_short {
                return Ok(seconds.into_iter().map(|seconds| Stamp::length(seconds).to_string()).collect());
            }
        }
        // A workbook's format for durations is also what shows 24:00.
        let text = |stamp: Stamp| {
            if column.text(rows[0]).contains(':') && stamp.offset.is_none() {
                Stamp { clock: Clock::Full, ..stamp }
            } else {
                stamp
            }
        };
        self.with_stamps(index, rows, |stamps| stamps.into_iter().map(|stamp| text(stamp).to_string()).collect())
    }

    /// The column that says when the times in the given one end: by its header, or by following them.
    pub(crate) fn ends_of(&self, starts: usize) -> Option<usize> {
        let stamp = |at: usize, row: usize| self.columns[at].cells[row].stamp(Dates::DayFirst);
        let first = (0..self.rows()).find_map(|row| stamp(starts, row));
        if !self.columns[starts].holds_times() || first.is_some_and(|first| first.lasts.is_some()) {
            return None;
        }
        let is_end = |&at: &usize| {
            let column = &self.columns[at];
            let is_later =
                |&row: &usize| stamp(at, row).zip(stamp(starts, row)).is_some_and(|it| it.0.local() > it.1.local());
            // A night shift ends at an earlier time of day.
            let follows = || at == starts + 1 && 2 * (0..self.rows()).filter(is_later).count() > self.rows();
            match column.kind {
                Kind::Text | Kind::Numbers => false,
                Kind::Durations => column.is_named_end(),
                Kind::Clock | Kind::Timestamps => column.is_named_end() || follows(),
            }
        };
        (starts + 1..self.columns.len()).find(is_end).map(|ends| self.clock_after(ends).unwrap_or(ends))
    }
}
