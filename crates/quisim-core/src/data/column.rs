//! One column, read as words, numbers or times.

use std::sync::Arc;

use super::number::{self, Mark};
use super::rows::{self, Cell, Row};
use super::timestamp::{self, DAY, Order, Timestamp};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub struct Column {
    /// Its header, or else its letter.
    pub name: String,
    pub(crate) has_header: bool,
    pub(super) position: usize,
    cells: Vec<Cell>,
    sheet: Arc<Shared>,
}

/// What the columns of a sheet have in common.
#[derive(Debug)]
struct Shared {
    source: String,
    row_numbers: Vec<usize>,
    separator: Option<u8>,
    mark: Option<Mark>,
}

/// A column's measurements in their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub values: Vec<f64>,
    /// They are the seconds from each timestamp to the next.
    pub is_gaps: bool,
    /// What was assumed or left out, to be shown to the user.
    pub warnings: Vec<Diagnostic>,
}

pub(super) fn split(
    body: Vec<Row>,
    header: Option<&Row>,
    separator: Option<u8>,
    source: &str,
) -> Result<Vec<Column>, Diagnostic> {
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    rows::check_size(width.saturating_mul(body.len()), source)?;
    let sheet = Arc::new(Shared {
        source: source.to_owned(),
        row_numbers: body.iter().map(|row| row.number).collect(),
        separator,
        mark: number::evident_mark(body.iter().flat_map(|row| &row.cells).filter_map(Cell::text)),
    });
    let mut columns = vec![Vec::new(); width];
    for mut row in body {
        row.cells.resize(width, Cell::Empty);
        columns.iter_mut().zip(row.cells).for_each(|(column, cell)| column.push(cell));
    }
    let column = |(position, cells): (usize, Vec<Cell>)| {
        let title = header.and_then(|header| header.cells.get(position)?.text());
        let name =
            title.map_or_else(|| letter(position), |title| title.split_whitespace().collect::<Vec<_>>().join(" "));
        let is_used = cells.iter().any(|cell| *cell != Cell::Empty);
        is_used.then(|| Column { name, has_header: title.is_some(), position, cells, sheet: sheet.clone() })
    };
    Ok(columns.into_iter().enumerate().filter_map(column).collect())
}

fn letter(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.to_string() } else { format!("{}{last}", letter(position / 26 - 1)) }
}

impl Column {
    pub fn letter(&self) -> String {
        letter(self.position)
    }

    /// Whether most cells are numbers or timestamps rather than words.
    pub(crate) fn holds_values(&self) -> bool {
        self.mostly(Cell::looks_like_value)
    }

    pub fn holds_timestamps(&self) -> bool {
        self.mostly(|cell| cell.text().is_some_and(timestamp::is_timestamp))
    }

    pub(super) fn counts_rows(&self) -> bool {
        self.numbers().is_ok_and(|numbers| numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0))
    }

    pub(super) fn row_if_it_starts_with(&self, word: &str) -> Option<usize> {
        (self.cells[0].text()?.to_lowercase() == word.to_lowercase()).then(|| self.row(0))
    }

    /// One for each row of the sheet.
    pub fn texts(&self) -> Result<Vec<String>, Diagnostic> {
        let text = |(index, cell): (usize, &Cell)| match cell {
            Cell::Empty => Ok(String::new()),
            Cell::Number(number) => Ok(number.to_string()),
            Cell::Text(text) if text.contains('\u{fffd}') => {
                Err(self.fault(index, "is not text in UTF-8").help("save the file with the encoding UTF-8"))
            }
            Cell::Text(text) => Ok(text.to_string()),
        };
        self.cells.iter().enumerate().map(text).collect()
    }

    /// One for each row of the sheet, so an empty cell is an error.
    pub(crate) fn numbers(&self) -> Result<Vec<f64>, Diagnostic> {
        match self.cells.iter().position(|cell| *cell == Cell::Empty) {
            Some(index) => Err(self.fault(index, "is empty").help("fill it in, or delete the row")),
            None => Ok(self.read_numbers()?.values),
        }
    }

    /// The numbers, or the gaps between the timestamps. Empty cells are left out with a warning.
    pub fn sample(&self) -> Result<Sample, Diagnostic> {
        let mut sample = if self.holds_timestamps() { self.read_times()? } else { self.read_numbers()? };
        let end = self.filled().last().map_or(0, |(index, _)| index);
        let empty: Vec<usize> = (0..end).filter(|&index| self.cells[index] == Cell::Empty).collect();
        if let Some(rows) = self.list_rows(&empty) {
            let message = format!("left out the empty cells of column {} in {}: {rows}", self.name, self.sheet.source);
            sample.warnings.push(Diagnostic::warning(message));
        }
        Ok(sample)
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &Cell)> + Clone {
        self.cells.iter().enumerate().filter(|(_, cell)| **cell != Cell::Empty)
    }

    fn mostly(&self, is_so: impl Fn(&Cell) -> bool) -> bool {
        let some = self.filled().take(200);
        2 * some.clone().filter(|(_, cell)| is_so(cell)).count() > some.count()
    }

    fn row(&self, index: usize) -> usize {
        self.sheet.row_numbers[index]
    }

    fn fault(&self, index: usize, complaint: &str) -> Diagnostic {
        let cell = match &self.cells[index] {
            Cell::Empty => "the cell".to_owned(),
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
        };
        let (row, source) = (self.row(index), &self.sheet.source);
        Diagnostic::error(format!("row {row} of {source}, column {}: {cell} {complaint}", self.name))
    }

    /// Reads every filled cell, or names the first that cannot be read and the rows of the next.
    fn read_all<T>(&self, wanted: &str, read: impl Fn(&Cell) -> Option<T>) -> Result<Vec<T>, Diagnostic> {
        self.filled().map(|(index, cell)| read(cell).ok_or(index)).collect::<Result<_, _>>().map_err(|first| {
            let others = self.filled().filter(|(index, cell)| *index > first && read(cell).is_none());
            let others: Vec<String> = others.take(5).map(|(index, _)| format!("row {}", self.row(index))).collect();
            let also = if others.is_empty() { String::new() } else { format!("; look at {} too", others.join(", ")) };
            self.fault(first, &format!("is not {wanted}")).help(format!("correct or delete it{also}"))
        })
    }

    fn read_numbers(&self) -> Result<Sample, Diagnostic> {
        let (mark, warning) = self.mark()?;
        let values = self.read_all("a number", |cell| match cell {
            Cell::Number(number) => Some(*number).filter(|number| number.is_finite()),
            _ => number::parse(cell.text()?, mark),
        })?;
        Ok(Sample { values, is_gaps: false, warnings: warning.into_iter().collect() })
    }

    fn mark(&self) -> Result<(Mark, Option<Diagnostic>), Diagnostic> {
        let texts = || self.cells.iter().filter_map(Cell::text);
        if let Some(mark) = number::evident_mark(texts()).or(self.sheet.mark) {
            return Ok((mark, None));
        }
        let is_ambiguous = |cell: &Cell| cell.text().is_some_and(number::is_ambiguous);
        let Some(index) = self.cells.iter().position(is_ambiguous) else { return Ok((Mark::Point, None)) };
        let mark =
            if self.cells[index].text().is_some_and(|text| text.contains(',')) { Mark::Comma } else { Mark::Point };
        // Grouping leaves small numbers bare, whereas three fixed decimals mark them all.
        let all_are_marked = !texts().any(|text| number::is_number(text) && !number::is_ambiguous(text));
        let way_out = "save the numbers without thousands separators, and with more or fewer than three decimals";
        match (mark, self.sheet.separator, all_are_marked) {
            (Mark::Point, Some(b','), _) | (Mark::Comma, Some(b';'), _) => Ok((mark, None)),
            (Mark::Point, None | Some(b'\t'), true) => Ok((mark, None)),
            (_, Some(b','), _) | (_, _, false) => {
                Err(self.fault(index, "may have three decimals or a thousands separator").help(way_out))
            }
            _ => {
                let warning = Diagnostic::warning(self.fault(index, "is read as having three decimals").message);
                Ok((mark, Some(warning.help(format!("if that is wrong, {way_out}")))))
            }
        }
    }

    fn read_times(&self) -> Result<Sample, Diagnostic> {
        let read = |order| {
            let stamps = self.read_all("a date or time", |cell| timestamp::parse(cell.text()?, order))?;
            self.gaps_or_durations(&stamps)
        };
        match (read(Order::DayFirst), read(Order::MonthFirst)) {
            (Ok(one), Ok(other)) if one != other => {
                let first = self.filled().next().map_or(0, |(index, _)| index);
                Err(self.fault(first, "may have the day or the month first").help("write dates like 2025-03-31"))
            }
            (Ok(sample), _) | (_, Ok(sample)) => Ok(sample),
            (Err(one), Err(other)) => {
                let readable =
                    |order| self.cells.iter().filter_map(|cell| timestamp::parse(cell.text()?, order)).count();
                Err(if readable(Order::MonthFirst) > readable(Order::DayFirst) { other } else { one })
            }
        }
    }

    fn gaps_or_durations(&self, stamps: &[Timestamp]) -> Result<Sample, Diagnostic> {
        let index_of = |nth: usize| self.filled().nth(nth).map_or(0, |(index, _)| index);
        let form = |stamp: &Timestamp| (stamp.has_date, stamp.has_zone);
        if let Some(nth) = stamps.iter().position(|stamp| form(stamp) != form(&stamps[0])) {
            return Err(self.fault(index_of(nth), "is not written like the first timestamp").help("write all alike"));
        }
        let has_date = stamps[0].has_date;
        let gap = |pair: &[Timestamp]| {
            let gap = ((pair[1].seconds - pair[0].seconds) * 1e6).round() / 1e6;
            if !has_date && gap < -DAY * 0.75 { gap + DAY } else { gap }
        };
        let mut values: Vec<f64> = stamps.windows(2).map(gap).collect();
        let backwards = values.iter().filter(|gap| **gap < 0.0).count();
        let pauses = self.pauses(&values);
        if backwards > 1 && values.iter().all(|gap| *gap <= 0.0) {
            values = values.iter().rev().map(|gap| gap.abs()).collect();
        } else if !has_date && backwards > 1 && 5 * backwards > values.len() {
            return self.durations(stamps);
        } else if let Some(nth) = values.iter().position(|gap| *gap < 0.0) {
            let fault = self.fault(index_of(nth + 1), "is earlier than the timestamp above it");
            return Err(fault.help("correct it or sort the rows by time; times of several days need their dates"));
        }
        Ok(Sample { values, is_gaps: true, warnings: pauses.into_iter().collect() })
    }

    /// Nights and weekends in a log. An exponential gap is this long once in a billion times.
    fn pauses(&self, gaps: &[f64]) -> Option<Diagnostic> {
        const UPPER_QUARTILES: f64 = 15.0;
        let mut sorted: Vec<f64> = gaps.iter().map(|gap| gap.abs()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let longest_usual = (UPPER_QUARTILES * sorted.get(3 * sorted.len() / 4)?).max(DAY / 24.0);
        let pauses = self.filled().skip(1).zip(gaps).filter(|(_, gap)| gap.abs() > longest_usual);
        let rows = self.list_rows(&pauses.map(|((index, _), _)| index).collect::<Vec<_>>())?;
        let (name, source) = (&self.name, &self.sheet.source);
        let message = format!("column {name} in {source} has gaps far longer than the rest, above {rows}");
        Some(Diagnostic::warning(message).help("if these are closing times, fit one opening period at a time"))
    }

    /// `None` if there are none.
    fn list_rows(&self, indices: &[usize]) -> Option<String> {
        let rows: Vec<String> = indices.iter().take(10).map(|&index| format!("row {}", self.row(index))).collect();
        match indices.len() - rows.len() {
            0 => (!rows.is_empty()).then(|| rows.join(", ")),
            more => Some(format!("{} and {more} more", rows.join(", "))),
        }
    }

    /// Clock readings in no order are a stopwatch's.
    fn durations(&self, stamps: &[Timestamp]) -> Result<Sample, Diagnostic> {
        if let Some((index, _)) = self.filled().find(|(_, cell)| cell.text().unwrap_or("").matches(':').count() < 2) {
            let fault = self.fault(index, "may be hours and minutes, or minutes and seconds");
            return Err(fault.help("write durations like 0:04:30; if these are times of day, sort them"));
        }
        let message =
            format!("the times in column {} are in no order, so they are read as durations in seconds", self.name);
        let warning = Diagnostic::warning(message).help("if they are times of day, sort them");
        Ok(Sample {
            values: stamps.iter().map(|stamp| stamp.seconds).collect(),
            is_gaps: false,
            warnings: vec![warning],
        })
    }
}
