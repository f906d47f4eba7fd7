//! Tables of typed cells, and their CSV, TSV and xlsx.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use serde::{Deserialize, Serialize};

use crate::value::Datum;

/// `undefined` and NaN are empty cells.
pub type Row = Vec<Datum>;

/// Rows are made when asked for, so a table of a million of them costs nothing until it is shown or written.
#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    len: usize,
    row: Arc<dyn Fn(usize) -> Row + Send + Sync>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CsvStyle {
    /// Commas between cells, and decimal points.
    #[default]
    Comma,
    /// Semicolons between cells, and decimal commas.
    Semicolon,
}

impl Table {
    pub fn new(name: &str, columns: impl IntoIterator<Item = impl Into<String>>, rows: Vec<Row>) -> Self {
        Self::lazy(name, columns, rows.len(), move |index| rows[index].clone())
    }

    pub fn lazy(
        name: &str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        len: usize,
        row: impl Fn(usize) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), columns: columns.into_iter().map(Into::into).collect(), len, row: Arc::new(row) }
    }

    /// The rows of all `parts`, which have the given columns, one after another.
    pub fn joined(name: &str, columns: impl IntoIterator<Item = impl Into<String>>, parts: Vec<Self>) -> Self {
        let mut len = 0;
        let starts: Vec<usize> = parts
            .iter()
            .map(|part| {
                len += part.len;
                len - part.len
            })
            .collect();
        Self::lazy(name, columns, len, move |index| {
            let part = starts.partition_point(|start| *start <= index) - 1;
            parts[part].row(index - starts[part])
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `index` is below [`Table::len`].
    pub fn row(&self, index: usize) -> Row {
        (self.row)(index)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.len).map(|index| self.row(index))
    }

    pub fn write_csv(&self, out: impl Write, style: CsvStyle) -> io::Result<()> {
        write_separated(out, &self.columns, self.rows(), style.separator(), style)
    }

    pub fn csv(&self, style: CsvStyle) -> String {
        self.separated(style.separator(), style)
    }

    /// `style` chooses only the decimal mark.
    pub fn tsv(&self, style: CsvStyle) -> String {
        self.separated(b'\t', style)
    }

    fn separated(&self, separator: u8, style: CsvStyle) -> String {
        let mut bytes = Vec::new();
        write_separated(&mut bytes, &self.columns, self.rows(), separator, style)
            .expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("only text was written")
    }
}

/// For rows that come one by one.
pub fn write_csv(
    out: impl Write,
    columns: &[&str],
    rows: impl Iterator<Item = Row>,
    style: CsvStyle,
) -> io::Result<()> {
    write_separated(out, columns, rows, style.separator(), style)
}

fn write_separated(
    out: impl Write,
    columns: &[impl AsRef<str>],
    rows: impl Iterator<Item = Row>,
    separator: u8,
    style: CsvStyle,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(out);
    // Keeps the kind of a failure, so that a caller can tell a closed pipe from a full disk.
    let io_error = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    writer.write_record(columns.iter().map(|column| inert(column.as_ref()))).map_err(io_error)?;
    for row in rows {
        writer.write_record(row.iter().map(|cell| style.text(cell))).map_err(io_error)?;
    }
    writer.flush()
}

impl CsvStyle {
    fn separator(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    /// A cell as it stands in a CSV file, before any quoting.
    pub fn text(self, cell: &Datum) -> String {
        match cell {
            _ if is_blank(cell) => String::new(),
            Datum::Number(_) if self == Self::Semicolon => cell.to_string().replace('.', ","),
            Datum::Text(text) => inert(text),
            _ => cell.to_string(),
        }
    }
}

pub fn is_blank(cell: &Datum) -> bool {
    matches!(cell, Datum::Undefined) || matches!(cell, Datum::Number(number) if number.is_nan())
}

/// A leading apostrophe keeps a spreadsheet from taking text for a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// Below the header.
const ROWS_ON_A_SHEET: usize = (1 << 20) - 1;

/// A workbook with a sheet for each table. A table that is too long for one sheet continues on the next.
pub fn xlsx(tables: &[Table]) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let mut taken = HashSet::new();
    for table in tables {
        for start in (0..table.len.max(1)).step_by(ROWS_ON_A_SHEET) {
            let rows = start..table.len.min(start + ROWS_ON_A_SHEET);
            let sheet = workbook.add_worksheet().set_name(sheet_name(&table.name, &mut taken));
            sheet.and_then(|sheet| fill(sheet, table, rows)).map_err(|error| {
                io::Error::other(format!("{} does not fit into a workbook ({error}); save it as CSV", table.name))
            })?;
        }
    }
    workbook.save_to_buffer().map_err(io::Error::other)
}

/// Sheets' names are short, lack most punctuation, and differ in more than letter case.
fn sheet_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let stem: String = wanted.chars().map(|c| if c.is_alphanumeric() || c == ' ' { c } else { '_' }).take(25).collect();
    let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
    let is_allowed = |name: &str| !name.trim().is_empty() && !name.eq_ignore_ascii_case("history");
    names.find(|name| is_allowed(name) && taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn fill(sheet: &mut Worksheet, table: &Table, rows: Range<usize>) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    sheet.set_freeze_panes(1, 0)?;
    for (column, title) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(0, column, title, &bold)?;
        sheet.set_column_width(column, (title.chars().count() + 2).clamp(12, 40) as f64)?;
    }
    for (row, index) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(table.row(index)) {
            match cell {
                _ if is_blank(&cell) => continue,
                Datum::Number(number) if number.is_finite() => sheet.write_number(row, column, number),
                Datum::Bool(truth) => sheet.write_boolean(row, column, truth),
                _ => sheet.write_string(row, column, cell.to_string()),
            }?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader as _, Xlsx};

    use super::*;

    fn mixed(name: &str) -> Table {
        let rows = vec![
            vec![(-1.5).into(), "=1+1".into(), Datum::Bool(true)],
            vec![(0.1 + 0.2).into(), "a,b;\"c\".".into(), f64::NAN.into()],
            vec![1.25e-300.into(), " -x".into(), f64::INFINITY.into()],
        ];
        Table::new(name, ["n", "@text", "other"], rows)
    }

    #[test]
    fn numbers_keep_every_digit_and_text_never_becomes_a_formula() {
        let comma =
            "n,'@text,other\n-1.5,'=1+1,true\n0.30000000000000004,\"a,b;\"\"c\"\".\",\n1.25e-300,' -x,Infinity\n";
        assert_eq!(mixed("t").csv(CsvStyle::Comma), comma);
        let semicolon =
            "n;'@text;other\n-1,5;'=1+1;true\n0,30000000000000004;\"a,b;\"\"c\"\".\";\n1,25e-300;' -x;Infinity\n";
        assert_eq!(mixed("t").csv(CsvStyle::Semicolon), semicolon);
        assert!(mixed("t").tsv(CsvStyle::Comma).starts_with("n\t'@text\tother\n-1.5\t'=1+1\ttrue\n"));
    }

    #[test]
    fn a_workbook_reads_back_with_the_same_cells() {
        let bytes = xlsx(&[mixed("wait"), mixed("Wait"), mixed("history"), mixed(&"a/b".repeat(20))]).unwrap();
        let mut workbook = Xlsx::new(io::Cursor::new(bytes)).unwrap();
        assert_eq!(workbook.sheet_names()[..3], ["wait", "Wait 2", "history 2"]);
        assert!(workbook.worksheet_formula("wait").unwrap().is_empty());
        let sheet = workbook.worksheet_range("wait").unwrap();
        assert_eq!(sheet[1], [Data::Float(-1.5), Data::String("=1+1".into()), Data::Bool(true)]);
        assert_eq!([&sheet[2][0], &sheet[3][0]], [&Data::Float(0.1 + 0.2), &Data::Float(1.25e-300)]);
        assert_eq!([&sheet[2][2], &sheet[3][2]], [&Data::Empty, &Data::String("Infinity".into())]);
    }

    #[test]
    fn joining_skips_empty_parts() {
        let part = |values: &[f64]| Table::new("", ["v"], values.iter().map(|value| vec![(*value).into()]).collect());
        let joined = Table::joined("t", ["v"], vec![part(&[]), part(&[1.0, 2.0]), part(&[]), part(&[3.0]), part(&[])]);
        assert_eq!(joined.csv(CsvStyle::Comma), "v\n1\n2\n3\n");
    }
}
