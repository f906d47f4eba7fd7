//! One column, read as words, numbers or times.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::dates::DateSource;
use super::rows::{self, Cell, Look, ROWS_LOOKED_AT, Row};
use super::text::Separator;
use super::timestamp::{self, Stamp};
use super::wording::{list_rows, quoted};
use super::{Dates, Decimal, Options, Unit, number, times};
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;

/// How a column is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Numbers,
    Durations,
    Timestamps,
    /// Durations or times of day: the file does not tell.
    Clock,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "text",
            Self::Numbers => "numbers",
            Self::Durations => "durations",
            Self::Timestamps => "timestamps",
            Self::Clock => "durations or timestamps",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Column {
    /// The column's header, or else its letter.
    pub name: String,
    pub(crate) has_header: bool,
    /// Its names from a second row of the header.
    pub(super) other_names: Vec<String>,
    pub(super) position: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) kind: Kind,
    /// Where these times of day have their dates.
    pub(super) date_source: Option<DateSource>,
    /// The decimal mark; `None` if nothing settles it.
    decimal: Option<Decimal>,
    pub(super) dates: Option<Dates>,
    pub(super) sheet: Arc<Shared>,
}

/// What the columns of a sheet have in common.
#[derive(Debug)]
pub(super) struct Shared {
    pub source: String,
    pub row_numbers: Vec<usize>,
}

/// The columns that have any cell.
pub(super) fn split(
    body: Vec<Row>,
    headers: &[Row],
    separator: Separator,
    source: &str,
    options: &Options,
) -> Result<Vec<Column>, Diagnostic> {
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    rows::check_size(width.saturating_mul(body.len()), source)?;
    let sheet =
        Arc::new(Shared { source: source.to_owned(), row_numbers: body.iter().map(|row| row.number).collect() });
    let mut cells = vec![Vec::new(); width];
    for mut row in body {
        row.cells.resize(width, Cell::Empty);
        cells.iter_mut().zip(row.cells).for_each(|(column, cell)| column.push(cell));
    }
    let used = cells.into_iter().enumerate().filter(|(_, cells)| cells.iter().any(|cell| *cell != Cell::Empty));
    let mut columns: Vec<Column> =
        used.map(|(position, cells)| Column::new(position, cells, headers, &sheet)).collect();
    columns.iter_mut().for_each(Column::give_clocks_colons);
    // What one column shows of the file's conventions holds for those that show nothing.
    let decimal = agreed(columns.iter().filter(|it| it.kind == Kind::Numbers).filter_map(|column| column.decimal));
    let dates = agreed(columns.iter().filter_map(|column| column.dates));
    for column in &mut columns {
        column.decimal = options.decimal.or(column.decimal).or(decimal).or_else(|| column.implied_decimal(separator));
        column.dates = options.dates.or(column.dates).or(dates);
    }
    times::understand(&mut columns);
    Ok(columns)
}

fn agreed<T: PartialEq>(mut opinions: impl Iterator<Item = T>) -> Option<T> {
    opinions.next().filter(|first| opinions.all(|other| other == *first))
}

fn letter(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.to_string() } else { format!("{}{last}", letter(position / 26 - 1)) }
}

/// The order of most of the dates that can be read in only one way.
fn evident_dates(cells: &[Cell]) -> Option<Dates> {
    let tell = |cell: &Cell| match (cell.stamp(Dates::DayFirst), cell.stamp(Dates::MonthFirst)) {
        (Some(_), None) => Some(1),
        (None, Some(_)) => Some(-1),
        _ => None,
    };
    let needs_order = |cell: &Cell| cell.text().is_some_and(|text| timestamp::parse(text, None).is_none());
    cells.iter().take(ROWS_LOOKED_AT).find(|cell| needs_order(cell))?;
    let lead: i32 = cells.iter().filter_map(tell).take(100).reduce(|a, b| a + b)?;
    Some(if lead < 0 { Dates::MonthFirst } else { Dates::DayFirst })
}

impl Column {
    fn new(position: usize, cells: Vec<Cell>, headers: &[Row], sheet: &Arc<Shared>) -> Self {
        let names = headers.iter().map(|row| row.at(position).shown().split_whitespace().collect::<Vec<_>>().join(" "));
        let mut names = names.filter(|name| !name.is_empty());
        let name = names.next();
        let looks: Vec<Look> = cells.iter().filter(|it| !it.is_blank()).take(ROWS_LOOKED_AT).map(Cell::look).collect();
        let count = |look| looks.iter().filter(|it| **it == look).count();
        // Such as `45s` among `1m 30s`.
        let is_length = |cell: &Cell| cell.stamp(Dates::DayFirst).is_some();
        let kind = match (count(Look::Number), count(Look::Time)) {
            (numbers, times) if 2 * (numbers + times) <= looks.len() => Kind::Text,
            (numbers, times) if times > numbers => Kind::Clock,
            (_, 1..) if cells.iter().filter(|it| !it.is_blank()).all(is_length) => Kind::Clock,
            _ => Kind::Numbers,
        };
        Self {
            has_header: name.is_some(),
            name: name.unwrap_or_else(|| letter(position)),
            other_names: names.collect(),
            position,
            kind,
            date_source: None,
            decimal: number::evident_decimal(cells.iter().filter_map(Cell::text).filter(|_| kind == Kind::Numbers)),
            dates: (kind == Kind::Clock).then(|| evident_dates(&cells)).flatten(),
            cells,
            sheet: sheet.clone(),
        }
    }

    /// Turns `08.30` into a time of day, where the header or a leading zero leaves no doubt.
    fn give_clocks_colons(&mut self) {
        let is_padded = |text: &str| text.starts_with('0') && !text.starts_with("0.");
        if self.may_be_dotted_clocks()
            && (self.is_named_clock() || self.cells.iter().filter_map(Cell::text).any(is_padded))
        {
            for cell in self.cells.iter_mut().filter(|cell| !cell.is_blank()) {
                *cell = Cell::of_text(&cell.shown().replace('.', ":"));
            }
            (self.kind, self.decimal) = (Kind::Clock, None);
        }
    }

    /// Commas part cells where points mark decimals, and semicolons where commas do. The reverse does not hold.
    fn implied_decimal(&self, separator: Separator) -> Option<Decimal> {
        let first = self
            .cells
            .iter()
            .filter_map(Cell::text)
            .find(|text| text.contains(['.', ',']) && number::is_ambiguous(text));
        match (first.map(|text| text.contains(',')), separator) {
            (None, _) | (Some(false), Separator::Mark(',')) => Some(Decimal::Point),
            // Whole numbers beside 1,234 may be those below a thousand.
            (Some(true), Separator::Mark(';'))
                if self.cells.iter().all(|it| it.is_blank() || it.shown().contains(',')) =>
            {
                Some(Decimal::Comma)
            }
            _ => None,
        }
    }

    pub fn letter(&self) -> String {
        letter(self.position)
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether its values are read as seconds.
    pub fn holds_times(&self) -> bool {
        !matches!(self.kind, Kind::Text | Kind::Numbers)
    }

    pub fn text(&self, row: usize) -> Cow<'_, str> {
        self.cells[row].shown()
    }

    /// The same for all spellings of a value: in either case, and with or without decimals.
    pub(super) fn key(&self, text: &str) -> String {
        let number = (self.kind == Kind::Numbers && text.contains(['.', ',']))
            .then(|| self.decimal.and_then(|decimal| number::parse(text, decimal)).or_else(|| number::parse_any(text)));
        number.flatten().map_or_else(|| text.trim().to_lowercase(), |number| number.to_string())
    }

    /// The rows by their values, which are sorted. `None` if there are more than `most` values.
    pub(super) fn grouped(&self, rows: impl Iterator<Item = usize>, most: usize) -> Option<Vec<(String, Vec<usize>)>> {
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for row in rows {
            groups.entry(self.key(&self.text(row))).or_default().push(row);
            if groups.len() > most {
                return None;
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        let size = |key: &str| key.parse().unwrap_or(f64::INFINITY);
        groups.sort_by(|one, other| size(&one.0).total_cmp(&size(&other.0)));
        Some(groups.into_iter().map(|(_, rows)| (self.text(rows[0]).into_owned(), rows)).collect())
    }

    /// Its different values, sorted. `None` if there are more than `most`.
    pub fn distinct(&self, most: usize) -> Option<Vec<String>> {
        Some(self.grouped(0..self.cells.len(), most)?.into_iter().map(|(value, _)| value).collect())
    }

    pub(crate) fn counts_rows(&self) -> bool {
        let numbers = self.cells.iter().map(|cell| cell.number(Decimal::Point));
        self.cells.len() > 2 && numbers.is_sorted_by(|one, next| one.is_some() && one.map(|one| one + 1.0) == *next)
    }

    /// The rows that are neither empty nor marked as missing.
    pub(crate) fn filled(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&row| !self.cells[row].is_blank()).collect()
    }

    pub(super) fn list_rows(&self, rows: impl Iterator<Item = usize>) -> String {
        list_rows(rows.map(|row| self.sheet.row_numbers[row]))
    }

    /// The column as messages name it, such as `column wait in calls.csv`.
    pub(crate) fn title(&self) -> String {
        format!("column {} in {}", self.name, self.sheet.source)
    }

    pub(crate) fn fault(&self, row: usize, complaint: &str) -> Diagnostic {
        let cell = if self.cells[row] == Cell::Empty { "the cell".to_owned() } else { quoted(&self.text(row)) };
        let (number, source) = (self.sheet.row_numbers[row], &self.sheet.source);
        Diagnostic::error(format!("row {number} of {source}, column {}: {cell} {complaint}", self.name))
    }

    /// Reads these rows, or names the first that cannot be read and the rows of the next.
    pub(super) fn read_all<T>(
        &self,
        rows: &[usize],
        wanted: &str,
        read: impl Fn(&Cell) -> Option<T>,
    ) -> Result<Vec<T>, Diagnostic> {
        rows.iter().map(|&row| read(&self.cells[row]).ok_or(row)).collect::<Result<_, _>>().map_err(|first| {
            let others = rows.iter().copied().filter(|&row| row > first && read(&self.cells[row]).is_none());
            let others = self.list_rows(others.take(5));
            let also = if others.is_empty() { others } else { format!("; look at {others} too") };
            self.fault(first, &format!("is not {wanted}")).help(format!("correct or delete it{also}"))
        })
    }

    pub(crate) fn numbers(&self, rows: &[usize]) -> Result<Vec<f64>, Diagnostic> {
        let text = |row: usize| self.cells[row].text().unwrap_or_default();
        if let Some(&row) = rows.iter().find(|&&row| self.decimal.is_none() && number::is_ambiguous(text(row))) {
            let fault = self.fault(row, "may have three decimals or a thousands separator");
            return Err(fault.help("to say which mark the decimals have").settled_by(Setting::Decimal));
        }
        let numbers = self.read_all(rows, "a number", |cell| cell.number(self.decimal.unwrap_or(Decimal::Point)))?;
        match number::odd_unit(rows.iter().map(|&row| text(row)), &numbers) {
            Some(odd) => {
                let fault = self.fault(rows[odd], "has another unit than the first value");
                Err(fault.help("write all in one unit, and all or none with %"))
            }
            None => Ok(numbers),
        }
    }

    /// The unit of time that is written with its numbers, as in `90 s`.
    pub(crate) fn time_unit(&self, rows: &[usize]) -> Option<Unit> {
        rows.iter().find_map(|&row| Unit::named(number::unit(self.cells[row].text()?)))
    }

    /// What `read` gives with the day or with the month first. If the file leaves that open, both must give the same.
    pub(super) fn with_dates<T: PartialEq>(
        &self,
        row: usize,
        read: impl Fn(Dates) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if let Some(dates) = self.dates {
            return read(dates);
        }
        let day_first = read(Dates::DayFirst)?;
        if read(Dates::MonthFirst).is_ok_and(|month_first| month_first != day_first) {
            let fault = self.fault(row, "may have the day or the month first");
            return Err(fault.help("to say which").settled_by(Setting::Dates));
        }
        Ok(day_first)
    }

    /// All are written alike: with or without a date, and with or without a zone.
    pub(super) fn stamps(&self, rows: &[usize], dates: Dates) -> Result<Vec<Stamp>, Diagnostic> {
        let stamps = self.read_all(rows, "a date or time", |cell| cell.stamp(dates))?;
        match stamps.iter().position(|stamp| !stamp.is_written_like(&stamps[0])) {
            Some(nth) => Err(self.fault(rows[nth], "is not written like the first timestamp").help("write all alike")),
            None => Ok(stamps),
        }
    }
}
