//! Reads measurements as spreadsheets save them, or as they are pasted.

mod column;
mod number;
mod rows;
#[cfg(test)]
mod tests;
mod timestamp;

use std::path::Path;

pub use column::{Column, Sample};

use self::rows::{Cell, Row, Rows};
use crate::diagnostic::{Diagnostic, nearest};
use crate::files;

pub(crate) const DATA_MEGABYTES: u64 = 32;
/// Empty ones between others count.
pub(crate) const DATA_CELLS: usize = 5_000_000;

/// Says what a file is expected to hold, for where it cannot tell: `3,5` may be one cell or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Any,
    SeveralColumns,
}

/// The columns below a file's title and header. All have a cell for each row that is not empty.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub columns: Vec<Column>,
    /// What was assumed, to be shown to the user.
    pub warnings: Vec<Diagnostic>,
    source: String,
}

impl Sheet {
    /// Reads separated text or an xlsx workbook.
    pub fn read(path: &Path, width: Width) -> Result<Self, Diagnostic> {
        let source = path.display().to_string();
        let bytes = files::read(path, DATA_MEGABYTES)?;
        if bytes.starts_with(b"PK\x03\x04") {
            return Self::new(rows::of_workbook(&bytes, &source)?, source);
        }
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, &source, width)
    }

    /// `source` names the text in messages.
    pub fn parse(text: &str, source: &str, width: Width) -> Result<Self, Diagnostic> {
        Self::new(rows::of_text(text, source, width)?, source.to_owned())
    }

    fn new(Rows { mut rows, separator, mut warnings }: Rows, source: String) -> Result<Self, Diagnostic> {
        let start = rows.iter().position(Row::is_data).ok_or_else(|| {
            Diagnostic::error(format!("{source} has no numbers or timestamps"))
                .help("put one value in each row, without its unit")
        })?;
        let start = start - usize::from(is_stray(&rows[..start], &rows[start]));
        let body = rows.split_off(start);
        let header = rows.last().filter(|row| row.filled() > 1 || body[0].filled() <= 1 || body[0].is_unlabelled(row));
        if let [.., above, header] = &rows[..]
            && above.number + 1 == header.number
            && above.filled() == body[0].filled()
        {
            let (row, name) = (header.number, header.first_text());
            warnings.push(Diagnostic::warning(format!("row {row} of {source}, \"{name}\", is taken as the header")));
        }
        check_body(&body, header, &source)?;
        let columns = column::split(body, header, separator, &source)?;
        Ok(Self { columns, warnings, source })
    }

    /// By its header, its letter or its number from 1. Without a name, the only column that holds measurements.
    pub fn column(&self, name: Option<&str>) -> Result<&Column, Diagnostic> {
        let names = |columns: &[&Column]| {
            let names: Vec<String> = columns.iter().take(20).map(|column| format!("\"{}\"", column.name)).collect();
            names.join(", ")
        };
        let source = &self.source;
        let Some(name) = name.map(str::trim) else {
            let measured: Vec<&Column> = self.measured().into_iter().map(|at| &self.columns[at]).collect();
            return match measured[..] {
                [only] => Ok(only),
                [] => Ok(&self.columns[0]),
                ref several => Err(Diagnostic::error(format!("{source} has several columns of values"))
                    .help(format!("choose one with --column: {}", names(several)))),
            };
        };
        let ways: [&dyn Fn(&Column) -> bool; 3] =
            [&|column| column.name == name, &|column| column.name.to_lowercase() == name.to_lowercase(), &|column| {
                column.letter().eq_ignore_ascii_case(name) || name.parse() == Ok(column.position + 1)
            }];
        for is_meant in ways {
            match self.columns.iter().filter(|column| is_meant(column)).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                [first, second, ..] => {
                    return Err(Diagnostic::error(format!("{source} has more than one column named \"{name}\""))
                        .help(format!("choose by letter: {} or {}", first.letter(), second.letter())));
                }
            }
        }
        let second_header = self.columns.iter().find_map(|column| column.row_if_it_starts_with(name));
        let help = match (second_header, nearest(name, self.columns.iter().map(|column| column.name.as_str()))) {
            (Some(row), _) => format!("row {row} has that name, below another header; delete the upper one"),
            (_, Some(meant)) => format!("did you mean \"{meant}\"?"),
            _ => format!("its columns are {}", names(&self.columns.iter().collect::<Vec<_>>())),
        };
        Err(Diagnostic::error(format!("{source} has no column \"{name}\"")).help(help))
    }

    /// The indices of the columns of numbers or timestamps, without one that merely counts the rows.
    pub fn measured(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.columns.len()).filter(|&at| self.columns[at].holds_values()).collect();
        if indices.len() > 1 && self.columns[indices[0]].counts_rows() {
            indices.remove(0);
        }
        indices
    }
}

/// Whether the last row above the first values is no header but a part of the data, where it gets its message: a row of
/// words below a full header, or a lone cell such as `about 4.5`.
fn is_stray(above: &[Row], first: &Row) -> bool {
    let is_full = |row: &Row| row.filled() >= first.filled() && !row.is_remark();
    let Some((last, earlier)) = above.split_last().filter(|(last, _)| is_full(last)) else { return false };
    let follows_header = earlier.last().is_some_and(|header| is_full(header) && header.number + 1 == last.number);
    let is_measurement = |word: &str| {
        number::is_number(word) && (follows_header || word.trim_end_matches(['.', ',']).contains(['.', ',']))
    };
    if first.filled() > 1 { follows_header } else { last.first_text().split(' ').any(is_measurement) }
}

fn check_body(body: &[Row], header: Option<&Row>, source: &str) -> Result<(), Diagnostic> {
    const SUMMARIES: [&str; 8] = ["total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"];
    let width = header.map_or(usize::MAX, |header| header.cells.len());
    let has_stray_digits =
        |row: &&Row| row.cells.get(width).is_some_and(|cell| matches!(cell, Cell::Text(_)) && cell.looks_like_value());
    if let Some(row) = body.iter().find(has_stray_digits) {
        return Err(Diagnostic::error(format!("row {} of {source} has more cells than the header", row.number))
            .help("name every column; if the commas are decimal commas, separate the cells with semicolons"));
    }
    let is_summary = |row: &&Row| SUMMARIES.contains(&row.first_text().trim_end_matches(':').to_lowercase().as_str());
    match body.iter().rev().take(3).find(is_summary) {
        Some(row) => Err(Diagnostic::error(format!(
            "row {} of {source}, \"{}\", is no measurement",
            row.number,
            row.first_text()
        ))
        .help("delete the rows that sum up the others")),
        None => Ok(()),
    }
}
