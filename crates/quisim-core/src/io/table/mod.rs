//! Tables of typed cells, and their CSV, TSV and xlsx.

mod xlsx;

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::xlsx::write_xlsx;
use crate::base::value::Datum;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// `undefined` and NaN are empty cells.
pub type Row = Vec<Datum>;

/// Rows are made when asked for, so a table of a million of them costs nothing until it is shown or written.
#[derive(Clone)]
pub struct ResultTable {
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

impl ResultTable {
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

    /// `index` is below [`ResultTable::len`].
    pub fn row(&self, index: usize) -> Row {
        (self.row)(index)
    }

    /// If `is_needed`, with a further last column that tells the rows of runs that were too short to settle.
    pub fn marked(self, is_needed: bool, is_unsettled: impl Fn(usize, &Row) -> bool + Send + Sync + 'static) -> Self {
        if !is_needed {
            return self;
        }
        let (name, columns) = (self.name.clone(), [&self.columns[..], &["unsettled".to_owned()]].concat());
        Self::lazy(&name, columns, self.len(), move |index| {
            let mut row = self.row(index);
            row.push(Datum::Bool(is_unsettled(index, &row)));
            row
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.len).map(|index| self.row(index))
    }

    /// Programs read the comma style and would trip over a byte-order mark. Spreadsheets read the semicolon style.
    pub fn write_csv(&self, mut out: impl Write, style: CsvStyle) -> io::Result<()> {
        if style == CsvStyle::Semicolon {
            out.write_all(self.byte_order_mark())?;
        }
        write_csv(out, &self.columns, self.rows(), style)
    }

    /// What a CSV file has to start with for a spreadsheet to read it as UTF-8: nothing if all text is ASCII.
    pub fn byte_order_mark(&self) -> &'static [u8] {
        let is_ascii = |cell: Datum| matches!(cell, Datum::Number(_)) || cell.to_string().is_ascii();
        let is_plain = self.columns.iter().all(|column| column.is_ascii()) && self.rows().flatten().all(is_ascii);
        if is_plain { &[] } else { BYTE_ORDER_MARK }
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

/// Writes rows that come one by one, without a byte-order mark.
pub fn write_csv(
    out: impl Write,
    columns: &[impl AsRef<str>],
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

#[cfg(test)]
mod tests {
    use super::*;

    pub(crate) fn mixed(name: &str) -> ResultTable {
        let rows = vec![
            vec![(-1.5).into(), "=1+1".into(), Datum::Bool(true)],
            vec![(0.1 + 0.2).into(), "a,b;\"c\".".into(), f64::NAN.into()],
            vec![1.25e-300.into(), " -x".into(), f64::INFINITY.into()],
        ];
        ResultTable::new(name, ["n", "@text", "other"], rows)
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
    fn only_the_semicolon_style_marks_text_beyond_ascii() {
        let file = |column: &str, cell: Datum, style| {
            let mut bytes = Vec::new();
            ResultTable::new("t", [column], vec![vec![1.0.into()], vec![cell]]).write_csv(&mut bytes, style).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(file("v", "Tür".into(), CsvStyle::Semicolon), "\u{feff}v\n1\nTür\n");
        assert_eq!(file("é", 2.0.into(), CsvStyle::Semicolon), "\u{feff}é\n1\n2\n");
        assert_eq!(file("v", "door".into(), CsvStyle::Semicolon), "v\n1\ndoor\n");
        assert_eq!(file("v", "Tür".into(), CsvStyle::Comma), "v\n1\nTür\n");
    }

    #[test]
    fn joining_skips_empty_parts() {
        let part =
            |values: &[f64]| ResultTable::new("", ["v"], values.iter().map(|value| vec![(*value).into()]).collect());
        let joined =
            ResultTable::joined("t", ["v"], vec![part(&[]), part(&[1.0, 2.0]), part(&[]), part(&[3.0]), part(&[])]);
        assert_eq!(joined.csv(CsvStyle::Comma), "v\n1\n2\n3\n");
    }
}
