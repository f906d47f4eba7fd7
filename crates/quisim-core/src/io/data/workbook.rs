//! The rows of a workbook's sheets.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Reader as _, SheetType, SheetVisible, Sheets, Xls, XlsOptions};

use super::rows::{self, Cell, Row, clock_text};
use super::timestamp::{self, DAY};
use super::{DATA_CELLS, hidden};
use crate::base::diagnostic::Diagnostic;

const ZIP: &[u8] = b"PK\x03\x04";
const XLS: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) struct Workbook<'a> {
    bytes: &'a [u8],
    source: &'a str,
    sheets: Sheets<Cursor<&'a [u8]>>,
}

fn unreadable(source: &str, error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {source} as a workbook: {error}"))
        .help("save it from your spreadsheet as CSV or xlsx, without a password")
}

impl<'a> Workbook<'a> {
    /// Gives `None` if the bytes are no workbook.
    pub fn open(bytes: &'a [u8], source: &'a str) -> Result<Option<Self>, Diagnostic> {
        let sheets = if bytes.starts_with(XLS) {
            let mut options = XlsOptions::default();
            options.max_cells = 2 * DATA_CELLS;
            Sheets::Xls(Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| unreadable(source, error))?)
        } else if bytes.starts_with(ZIP) {
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|error| unreadable(source, error))?
        } else {
            return Ok(None);
        };
        Ok(Some(Self { bytes, source, sheets }))
    }

    pub fn names(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter();
        let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
        shown.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn rows(&mut self, name: &str) -> Result<Vec<Row>, Diagnostic> {
        let (mut rows, mut count, source) = (Vec::<Row>::new(), 0, self.source);
        let mut put = |row: usize, column: usize, data: &Data| {
            let (number, cell) = (row + 1, cell(data));
            if cell != Cell::Empty {
                let last = rows.pop_if(|row| row.number == number);
                let mut row = last.unwrap_or(Row { number, cells: Vec::new(), places: Vec::new(), is_hidden: false });
                count += (column + 1).saturating_sub(row.cells.len()) + cell.text().map_or(0, |text| text.len() / 64);
                rows::check_size(count, source)?;
                row.cells.resize(row.cells.len().max(column + 1), Cell::Empty);
                row.cells[column] = cell;
                rows.push(row);
            }
            Ok::<_, Diagnostic>(())
        };
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            // Cell by cell, as two cells far apart would make a huge range.
            let mut reader = workbook.worksheet_cells_reader(name).map_err(|error| unreadable(source, error))?;
            while let Some(cell) = reader.next_cell().map_err(|error| unreadable(source, error))? {
                let (row, column) = cell.get_position();
                put(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
        } else {
            let range = self.sheets.worksheet_range(name).map_err(|error| unreadable(source, error))?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, data)| put(top as usize + row, left as usize + column, data))?;
        }
        let hidden = match self.sheets {
            Sheets::Xlsx(_) => hidden::in_xlsx(self.bytes, name),
            Sheets::Ods(_) => hidden::in_ods(self.bytes, name),
            Sheets::Xls(_) => {
                let index = self.sheets.sheet_names().iter().position(|other| other == name);
                index.and_then(|index| hidden::in_xls(self.bytes, index))
            }
            Sheets::Xlsb(_) => None,
        };
        for numbers in hidden.unwrap_or_default() {
            let first = rows.partition_point(|row| row.number < numbers.start);
            rows[first..].iter_mut().take_while(|row| row.number < numbers.end).for_each(|row| row.is_hidden = true);
        }
        Ok(rows)
    }
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::Empty => Cell::Empty,
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) => Cell::Number(*number),
        Data::String(text) | Data::DateTimeIso(text) => Cell::of_text(text),
        // An ods file writes times of day so, too.
        Data::DurationIso(text) => {
            Cell::of_text(&timestamp::spelled_length(&text.to_lowercase()).map_or_else(|| text.clone(), clock_text))
        }
        Data::Bool(truth) => Cell::of_text(&truth.to_string()),
        Data::Error(error) => Cell::of_text(&error.to_string()),
        Data::DateTime(time) if !(0.0..3e6).contains(&time.as_f64()) => Cell::of_text("#NUM!"),
        Data::DateTime(time) if time.is_duration() => Cell::Duration((time.as_f64() * DAY * 1000.0).round() / 1000.0),
        // Nobody measured in January 1900: such a time has run past 24 hours.
        Data::DateTime(time) if time.as_f64() < 32.0 => Cell::of_text(&clock_text(time.as_f64() * DAY)),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}");
            Cell::of_text(text.trim_end_matches(".000").trim_end_matches(" 00:00:00"))
        }
    }
}
