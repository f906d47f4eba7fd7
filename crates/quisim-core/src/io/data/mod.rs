//! The one reader of users' data: files as spreadsheets and loggers save them, and pasted cells.

mod aligned;
mod column;
mod dates;
mod header;
mod hidden;
mod layout;
mod number;
mod rows;
mod sample;
mod separator;
#[cfg(test)]
mod tests;
mod text;
mod times;
pub(crate) mod timestamp;
mod totals;
mod unit;
mod wording;
mod workbook;

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use column::{Column, Kind};
pub use sample::{ColumnValues, Query};
pub use unit::Unit;

use self::layout::Layout;
use self::rows::Row;
use self::text::{Separator, Splitter};
use self::wording::{list, list_rows, quoted};
use self::workbook::Workbook;
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::setting::Setting;
use crate::io::files;

pub const DATA_MEGABYTES: u64 = 32;
/// The most cells in a sheet. Empty ones between others count.
pub(crate) const DATA_CELLS: usize = 5_000_000;
/// The extensions that file choosers offer. The reader itself goes by a file's contents.
pub const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "dat", "log", "xlsx", "xlsm", "xls", "ods"];
/// A sheet with more rows of data is no cover.
const LONGEST_COVER: usize = 15;

/// What the user says about a file, where the file does not tell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub sheet: Option<String>,
    pub decimal: Option<Decimal>,
    pub dates: Option<Dates>,
    pub width: Width,
}

/// The mark before the decimals. The other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// How to read a date such as 03/04/2025.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dates {
    DayFirst,
    MonthFirst,
}

/// How to read a time such as 01:30:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    Durations,
    Timestamps,
}

/// Says what a file is expected to hold, for where it cannot tell: `3,5` may be one cell or two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Width {
    #[default]
    Any,
    SeveralColumns,
}

/// The columns below a file's title and header. All have a cell for each row of data.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// A sheet has at least one column.
    pub columns: Vec<Column>,
    /// What was assumed or left out, to be shown to the user.
    pub warnings: Vec<Diagnostic>,
    /// A workbook's sheets.
    pub names: Vec<String>,
    /// This sheet's name among them.
    pub name: Option<String>,
}

impl Sheet {
    pub fn read(path: &Path, options: &Options) -> Result<Self, Diagnostic> {
        Self::of_bytes(&files::read(path, DATA_MEGABYTES)?, &path.display().to_string(), options)
    }

    pub fn of_bytes(bytes: &[u8], source: &str, options: &Options) -> Result<Self, Diagnostic> {
        if let Some(workbook) = Workbook::open(bytes, source)? {
            return Self::of_workbook(workbook, source, options);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self::parse(&detector.guess(None, Utf8Detection::Allow).decode(bytes).0, source, options)
    }

    /// `source` names the text in messages.
    pub fn parse(text: &str, source: &str, options: &Options) -> Result<Self, Diagnostic> {
        if 4 * text.bytes().take(4096).filter(|&byte| byte == 0).count() > text.len().min(4096) {
            let error = Diagnostic::error(format!("{source} is neither text nor a workbook"));
            return Err(error.help("save it from your spreadsheet as CSV or xlsx"));
        } else if let Some(name) = &options.sheet {
            let error = Diagnostic::error(format!("{source} is no workbook, and so has no sheet {}", quoted(name)));
            return Err(error.help("name no sheet"));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // Excel's hint leaves an empty line, so that the rows keep their numbers.
        let text = if text.trim_start_matches('"').starts_with("sep=") {
            &text[text.find('\n').unwrap_or(0)..]
        } else {
            &text
        };
        let separator = separator::find(text, source, options)?;
        let (mut splitter, mut rows, mut cells) = (Splitter::new(text, separator), Vec::new(), 0);
        for row in &mut splitter {
            cells += row.cells.len();
            rows::check_size(cells, source)?;
            rows.push(row);
        }
        let mut sheet = Self::new(rows, separator, source, options)?;
        if !splitter.stray_quotes.is_empty() {
            let rows = list_rows(splitter.stray_quotes.into_iter());
            let message = format!(
                "a quote in {source} is taken as text, and not as the start of a cell of several lines: {rows}"
            );
            sheet.warnings.push(Diagnostic::warning(message));
        }
        Ok(sheet)
    }

    fn new(rows: Vec<Row>, separator: Separator, source: &str, options: &Options) -> Result<Self, Diagnostic> {
        let Layout { headers, body, warnings } = layout::arrange(rows, separator, source, options)?;
        let columns = column::split(body, &headers, separator, source, options)?;
        Ok(Self { columns, warnings, names: Vec::new(), name: None })
    }

    fn of_workbook(mut workbook: Workbook, source: &str, options: &Options) -> Result<Self, Diagnostic> {
        let names = workbook.names();
        let mut read = |name: &String| {
            let sheet = workbook.rows(name).map(|rows| Self::new(rows, Separator::None, source, options))?;
            Ok::<_, Diagnostic>(sheet.map(|sheet| Self { name: Some(name.clone()), ..sheet }))
        };
        if let Some(wanted) = &options.sheet {
            let is_meant = |name: &&String| name.trim().to_lowercase() == wanted.trim().to_lowercase();
            let name = names.iter().find(is_meant).ok_or_else(|| {
                Diagnostic::error(format!("{source} has no sheet {}", quoted(wanted)))
                    .help(format!("its sheets are {}", list(names.iter().map(|name| quoted(name)))))
            })?;
            let sheet = read(name)??;
            return Ok(Self { names, ..sheet });
        }
        let (mut sheets, mut first_error) = (Vec::<Self>::new(), None);
        for name in &names {
            let has_enough = sheets.iter().any(|sheet| sheet.rows() > LONGEST_COVER);
            match read(name) {
                Ok(Ok(sheet)) => sheets.push(sheet),
                Err(error) if !has_enough => return Err(error),
                Ok(Err(error)) | Err(error) => _ = first_error.get_or_insert(error),
            }
            if has_enough && sheets.len() > 1 {
                break;
            }
        }
        let Some(longest) = sheets.iter().map(Self::rows).max() else {
            return Err(first_error.unwrap_or_else(|| Diagnostic::error(format!("{source} has no visible sheet"))));
        };
        let mut sheet =
            sheets.remove(sheets.iter().position(|sheet| !sheet.is_cover(longest, options.width)).unwrap_or(0));
        if let (Some(name), false) = (&sheet.name, sheets.is_empty()) {
            let others = list(names.iter().filter(|other| *other != name).map(|name| quoted(name)));
            let warning = Diagnostic::warning(format!("the sheet {} of {source} is read, not {others}", quoted(name)));
            sheet.warnings.push(warning.help("to read another").settled_by(Setting::Sheet));
        }
        Ok(Self { names, ..sheet })
    }

    /// Whether it is a short list of labelled facts, or too short for a sample beside a longer sheet.
    fn is_cover(&self, longest: usize, width: Width) -> bool {
        let first = &self.columns[0];
        let lists_facts = !first.has_header && first.kind == Kind::Text;
        let is_scant = if width == Width::Any { 3 * self.rows() <= longest } else { self.columns.len() < 2 };
        self.rows() <= LONGEST_COVER && (lists_facts || is_scant)
    }

    pub fn rows(&self) -> usize {
        self.columns[0].cells.len()
    }

    /// A row's number as a spreadsheet shows it.
    pub fn row_number(&self, row: usize) -> usize {
        self.columns[0].sheet.row_numbers[row]
    }

    fn source(&self) -> &str {
        &self.columns[0].sheet.source
    }

    fn list_columns(&self, indices: impl Iterator<Item = usize>) -> String {
        list(indices.map(|index| quoted(&self.columns[index].name)))
    }

    /// The index by its header, its letter or its number from 1. Without a name, of the only one with measurements.
    pub fn column(&self, name: Option<&str>) -> Result<usize, Diagnostic> {
        let Some(name) = name.map(str::trim) else { return self.only_measured(&[]) };
        let letters = |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let (source, bare) = (self.source(), letters(name));
        let ways: [&dyn Fn(&Column) -> bool; 5] = [
            &|column| column.name == name,
            &|column| column.name.to_lowercase() == name.to_lowercase(),
            &|column| column.letter().eq_ignore_ascii_case(name) || name.parse() == Ok(column.position + 1),
            &|column| !bare.is_empty() && letters(&column.name) == bare,
            &|column| !bare.is_empty() && column.other_names.iter().any(|other| letters(other) == bare),
        ];
        for is_meant in ways {
            match self.columns.iter().enumerate().filter(|(_, column)| is_meant(column)).collect::<Vec<_>>()[..] {
                [] => {}
                [(only, _)] => return Ok(only),
                [(_, first), (_, second), ..] => {
                    let error = Diagnostic::error(format!("{source} has more than one column named {}", quoted(name)));
                    return Err(error.help(format!("choose by letter: {} or {}", first.letter(), second.letter())));
                }
            }
        }
        let help = match nearest(name, self.columns.iter().map(|column| column.name.as_str())) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("its columns with values are {}", self.list_columns(0..self.columns.len())),
        };
        Err(Diagnostic::error(format!("{source} has no column {}", quoted(name))).help(help))
    }

    /// The index of the only column with measurements, `besides` those that serve another purpose.
    pub fn only_measured(&self, besides: &[usize]) -> Result<usize, Diagnostic> {
        let measured: Vec<usize> = self.measured().into_iter().filter(|index| !besides.contains(index)).collect();
        match measured[..] {
            [only] => Ok(only),
            [] => Ok(self.measured().first().copied().unwrap_or(0)),
            _ => {
                let error = Diagnostic::error(format!("{} has several columns of values", self.source()));
                let help = format!("to choose among {}", self.list_columns(measured.into_iter()));
                Err(error.help(help).settled_by(Setting::Column))
            }
        }
    }

    /// The indices of the columns of numbers or times. Left out are one that merely counts the rows, the dates that
    /// belong to times of day, and a few figures beside the data.
    pub fn measured(&self) -> Vec<usize> {
        let clocks = self.columns.iter().filter(|it| it.kind == Kind::Timestamps);
        let joined: Vec<usize> = clocks.flat_map(Column::date_columns).copied().collect();
        let mut indices: Vec<usize> =
            (0..self.columns.len()).filter(|at| self.columns[*at].kind != Kind::Text && !joined.contains(at)).collect();
        let is_aside = |&at: &usize| !self.columns[at].has_header && 10 * self.columns[at].filled().len() < self.rows();
        if !indices.iter().all(is_aside) {
            indices.retain(|at| !is_aside(at));
        }
        if indices.len() > 1 && self.columns[indices[0]].counts_rows() {
            indices.remove(0);
        }
        indices
    }
}

/// Cells that are known to be a list of numbers, read with the one decimal mark that suits them.
pub fn numbers(cells: &[&str], decimal: Option<Decimal>) -> Result<Vec<f64>, String> {
    let decimal = decimal.or_else(|| number::evident_decimal(cells.iter().copied()));
    let read = |cell: &&str| match (decimal, number::parse(cell, Decimal::Point), number::parse(cell, Decimal::Comma)) {
        _ if !number::unit(cell).is_empty() => Err(format!("{cell} is not a finite number")),
        (None, Some(one), Some(other)) if one != other => Err(format!("{cell} could be {one} or {other}")),
        (Some(Decimal::Comma), _, number) | (_, number, _) => number.ok_or(format!("{cell} is not a finite number")),
    };
    let numbers: Vec<f64> = cells.iter().map(read).collect::<Result<_, _>>()?;
    match number::odd_unit(cells.iter().copied(), &numbers) {
        Some(odd) => Err(format!("{} mixes percentages with plain numbers", cells[odd])),
        None => Ok(numbers),
    }
}
