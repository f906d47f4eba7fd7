//! Cuts a text or a workbook into rows of cells.

use std::io::Cursor;

use calamine::{DataRef, Reader as _, SheetVisible, Xlsx, XlsxError};

use super::{DATA_CELLS, Width, number, timestamp};
use crate::diagnostic::Diagnostic;

/// How many rows tell the separator.
const ROWS_LOOKED_AT: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Cell {
    #[default]
    Empty,
    /// Only a workbook knows that a cell is one.
    Number(f64),
    Text(Box<str>),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// The last one is not empty.
    pub cells: Vec<Cell>,
}

/// Without the empty ones.
pub(super) struct Rows {
    pub rows: Vec<Row>,
    pub separator: Option<u8>,
    pub warnings: Vec<Diagnostic>,
}

impl Cell {
    fn of_text(text: &str) -> Self {
        match text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')) {
            "" => Self::Empty,
            text => Self::Text(text.into()),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Also a mistyped or missing one, which must not pass for a header.
    pub fn looks_like_value(&self) -> bool {
        const MISSING: [&str; 11] = ["n/a", "na", "nan", "null", "none", "missing", "inf", "-", "--", "–", "?"];
        let Self::Text(text) = self else { return *self != Self::Empty };
        let starts_as_number = text.starts_with(|c: char| !c.is_alphabetic()) && text.contains(char::is_numeric);
        let is_error_code = text.starts_with('#') && (text.ends_with(['!', '?']) || &**text == "#N/A");
        (starts_as_number && text.chars().filter(|c| c.is_alphabetic()).count() < 2)
            || is_error_code
            || MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
            || timestamp::is_timestamp(text)
    }
}

impl Row {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| **cell != Cell::Empty).count()
    }

    pub fn first_text(&self) -> &str {
        self.cells.iter().find(|cell| **cell != Cell::Empty).and_then(Cell::text).unwrap_or_default()
    }

    /// Such as `# made by the till` or `Date:;2024-03-01`.
    pub fn is_remark(&self) -> bool {
        let text = self.first_text();
        text.starts_with("# ") || (text.ends_with(':') && self.filled() == 2)
    }

    pub fn is_data(&self) -> bool {
        !self.is_remark() && self.cells.iter().any(Cell::looks_like_value)
    }

    /// Whether the one word in `header` heads this row's last cell, as above an index column without a name.
    pub fn is_unlabelled(&self, header: &Self) -> bool {
        header.cells.len() == self.cells.len()
    }
}

fn too_large(source: &str) -> Diagnostic {
    Diagnostic::error(format!("{source} has more than the limit of {DATA_CELLS} cells"))
        .help("copy the columns you need into a file of their own")
}

pub(super) fn check_size(cells: usize, source: &str) -> Result<(), Diagnostic> {
    if cells > DATA_CELLS { Err(too_large(source)) } else { Ok(()) }
}

pub(super) fn of_text(text: &str, source: &str, width: Width) -> Result<Rows, Diagnostic> {
    if text.bytes().take(4096).filter(|&byte| byte == 0).count() > 64 {
        return Err(Diagnostic::error(format!("{source} is neither text in UTF-8 nor an xlsx workbook"))
            .help("save it from your spreadsheet as CSV or xlsx"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let separator = separator(&text, source, width)?;
    let (mut rows, mut cells) = (Vec::new(), 0);
    for row in split(&text, separator) {
        cells += row.cells.len();
        check_size(cells, source)?;
        rows.push(row);
    }
    rows.retain(|row| row.number > 1 || !row.first_text().starts_with("sep="));
    Ok(Rows { rows, separator, warnings: Vec::new() })
}

fn split(text: &str, separator: Option<u8>) -> impl Iterator<Item = Row> {
    const UNIT_SEPARATOR: u8 = 0x1f;
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator.unwrap_or(UNIT_SEPARATOR)).has_headers(false).flexible(true);
    let mut number = 0;
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over empty lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let filled = record.len() - record.iter().rev().take_while(|cell| Cell::of_text(cell) == Cell::Empty).count();
        let cells: Vec<Cell> = record.iter().take(filled.min(DATA_CELLS + 1)).map(Cell::of_text).collect();
        (!cells.is_empty()).then_some(Row { number, cells })
    })
}

/// `None` for a single column.
fn separator(text: &str, source: &str, width: Width) -> Result<Option<u8>, Diagnostic> {
    let lines = text.lines().filter(|line| line.contains(char::is_numeric)).take(ROWS_LOOKED_AT);
    let unquoted: Vec<String> = lines.map(|line| line.split('"').step_by(2).collect()).collect();
    let is_common = |mark: u8| 2 * unquoted.iter().filter(|line| line.contains(mark as char)).count() > unquoted.len();
    if let Some(separator) = [b'\t', b';', b'|'].into_iter().find(|&mark| is_common(mark)) {
        return Ok(Some(separator));
    }
    let rows: Vec<Row> = split(text, Some(b',')).take(ROWS_LOOKED_AT).collect();
    let (above, body) = rows.split_at(rows.iter().position(Row::is_data).unwrap_or(rows.len()));
    let lines: Vec<Row> = split(text, None).take(ROWS_LOOKED_AT).skip_while(|row| !row.is_data()).collect();
    let is_one_value = |row: &&Row| number::is_number(row.first_text()) || timestamp::is_timestamp(row.first_text());
    if lines.is_empty() || 10 * lines.iter().filter(is_one_value).count() < 8 * lines.len() {
        return Ok(Some(b','));
    }
    // Most lines can be read as one value. If they have commas, these may still stand between two.
    let pairs: Vec<&Row> = body.iter().filter(|row| row.cells.len() > 1).collect();
    let pads_with_zero = |row: &&Row| row.cells[1].text().is_some_and(|text| text.len() > 1 && text.starts_with('0'));
    let has_fraction_digits = pairs.iter().any(pads_with_zero);
    match (above.last().map(|header| header.cells.len()), pairs.first()) {
        (Some(1), _) if width == Width::Any => Ok(None),
        (_, None) => Ok(None),
        _ if has_fraction_digits && width == Width::Any => Ok(None),
        (Some(_), _) => Ok(Some(b',')),
        _ if width == Width::SeveralColumns => Ok(Some(b',')),
        _ if pairs.len() < body.len() => Ok(None),
        (None, Some(row)) => {
            let (number, line) = (row.number, lines[0].first_text());
            Err(Diagnostic::error(format!("row {number} of {source}, \"{line}\", may be one number or two"))
                .help("add a header with one name for each column"))
        }
    }
}

/// The first sheet that has values.
pub(super) fn of_workbook(bytes: &[u8], source: &str) -> Result<Rows, Diagnostic> {
    let unreadable = |error: XlsxError| {
        Diagnostic::error(format!("cannot read {source} as an xlsx workbook: {error}"))
            .help("save it from your spreadsheet as CSV or xlsx")
    };
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    let (mut filled, mut cells) = (Vec::new(), 0);
    for name in &names {
        let mut reader = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(unreadable)?,
        };
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let cell = workbook_cell(cell.get_value());
            if cell == Cell::Empty {
                continue;
            }
            let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row { number, cells: Vec::new() });
            cells += (column + 1).saturating_sub(row.cells.len()) + cell.text().map_or(0, |text| text.len() / 64);
            check_size(cells, source)?;
            row.cells.resize(row.cells.len().max(column + 1), Cell::Empty);
            row.cells[column] = cell;
            rows.push(row);
        }
        filled.extend(rows.iter().any(Row::is_data).then_some((name, rows)));
        if filled.len() > 1 {
            break;
        }
    }
    let mut filled = filled.into_iter();
    let (first, rows) = filled.next().map_or((None, Vec::new()), |(name, rows)| (Some(name), rows));
    let warning = first.zip(filled.next()).map(|(first, (second, _))| {
        Diagnostic::warning(format!("only the sheet \"{first}\" of {source} is read, not \"{second}\""))
            .help("to read another, move it to the front")
    });
    Ok(Rows { rows, separator: None, warnings: warning.into_iter().collect() })
}

fn workbook_cell(data: &DataRef) -> Cell {
    match data {
        DataRef::Empty => Cell::Empty,
        DataRef::Int(number) => Cell::Number(*number as f64),
        DataRef::Float(number) => Cell::Number(*number),
        DataRef::SharedString(text) => Cell::of_text(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::of_text(text),
        DataRef::Bool(truth) => Cell::of_text(&truth.to_string()),
        DataRef::Error(error) => Cell::of_text(&error.to_string()),
        DataRef::DateTime(time) if !(0.0..3e6).contains(&time.as_f64()) => Cell::of_text("#NUM!"),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let milliseconds = (time.as_f64() * 86_400_000.0).round() as u64;
            let (minutes, seconds) = (milliseconds / 60_000, (milliseconds % 60_000) as f64 / 1000.0);
            Cell::of_text(&format!("{}:{:02}:{seconds:06.3}", minutes / 60, minutes % 60))
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            Cell::of_text(&format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}"))
        }
    }
}
