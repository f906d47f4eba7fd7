//! Cells and rows, as they come from a text or a workbook.

use std::borrow::Cow;
use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::timestamp::{self, Stamp};
use super::{DATA_CELLS, Dates, Decimal, number};
use crate::base::diagnostic::Diagnostic;

/// How many rows tell what a file or a column is like.
pub(super) const ROWS_LOOKED_AT: usize = 300;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Cell {
    #[default]
    Empty,
    /// Only a workbook knows that a cell is a number.
    Number(f64),
    /// A workbook's, in seconds.
    Duration(f64),
    Text(Box<str>),
}

/// What a cell looks like on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// An empty cell, or `n/a` and the like.
    Blank,
    Number,
    Time,
    /// A spoilt number such as `1O.5`, `about 4.5` or `#DIV/0!`, which must not pass for a header.
    Garbled,
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The row's number as a spreadsheet shows it.
    pub number: usize,
    /// The last one is not empty.
    pub cells: Vec<Cell>,
    /// Where each cell stands in its line, counted in letters. Empty unless spaces part the cells.
    pub places: Vec<Range<usize>>,
    pub is_hidden: bool,
}

impl Look {
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Time)
    }
}

impl Cell {
    pub fn of_text(text: &str) -> Self {
        match text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')) {
            "" => Self::Empty,
            // A Mac may save an ö as an o and its dots.
            text => Self::Text(ComposingNormalizerBorrowed::new_nfc().normalize(text).into()),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Duration(seconds) => clock_text(*seconds).into(),
            Self::Text(text) => (&**text).into(),
        }
    }

    pub fn is_blank(&self) -> bool {
        #[rustfmt::skip]
        const MISSING: [&str; 21] = [
            "n/a", "#n/a", "na", "n.a.", "k.a.", "nan", "nat", "null", "\\n", "none", "missing", "-", "--", "–", "—", "?",
            ".", "..", "...", ":", "***",
        ];
        *self == Self::Empty || self.text().is_some_and(|text| MISSING.iter().any(|it| it.eq_ignore_ascii_case(text)))
    }

    pub fn is_error_code(&self) -> bool {
        let is_code = |text: &str| text.ends_with(['!', '?']) && !text.contains(' ') || text == "#N/A";
        self.text().is_some_and(|text| text.starts_with('#') && is_code(text))
    }

    pub fn look(&self) -> Look {
        let text = match self {
            Self::Number(_) => return Look::Number,
            Self::Duration(_) => return Look::Time,
            Self::Text(text) if !self.is_blank() => text,
            _ => return Look::Blank,
        };
        let starts_as_number = text.starts_with(|c: char| !c.is_alphabetic()) && text.contains(char::is_numeric);
        let is_estimate = |(word, rest): (&str, &str)| {
            number::parse_any(rest).is_some()
                && (rest.contains(['.', ',']) || matches!(word, "about" | "approx." | "ca." | "over" | "under"))
        };
        if number::parse_any(text).is_some() {
            Look::Number
        } else if timestamp::parse_any(text).is_some() {
            Look::Time
        } else if (starts_as_number && text.chars().filter(|c| c.is_alphabetic()).count() < 2)
            || self.is_error_code()
            || text.eq_ignore_ascii_case("inf")
            || text.split_once(' ').is_some_and(is_estimate)
        {
            Look::Garbled
        } else {
            Look::Word
        }
    }

    pub fn number(&self, decimal: Decimal) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number).filter(|number| number.is_finite()),
            _ => number::parse(self.text()?, decimal),
        }
    }

    pub fn stamp(&self, dates: Dates) -> Option<Stamp> {
        match self {
            Self::Duration(seconds) => Some(Stamp::length(*seconds)),
            _ => timestamp::parse(self.text()?, Some(dates)),
        }
    }
}

/// A text such as `8:05:30`, with milliseconds if it has any.
pub(super) fn clock_text(seconds: f64) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    let (minutes, seconds) = (milliseconds / 60_000, milliseconds / 1000 % 60);
    let text = format!("{}:{:02}:{seconds:02}.{:03}", minutes / 60, minutes % 60, milliseconds % 1000);
    text.strip_suffix(".000").unwrap_or(&text).to_owned()
}

impl Row {
    pub fn at(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| **cell != Cell::Empty)
    }

    pub fn first_text(&self) -> &str {
        self.filled().next().and_then(Cell::text).unwrap_or_default()
    }

    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| cell.look().is_value()).count()
    }

    pub fn numbers(&self) -> Vec<f64> {
        self.cells.iter().filter_map(|cell| number::parse_any(&cell.shown())).collect()
    }

    /// Whether the row is a line such as `-----` below a header.
    pub fn is_rule(&self) -> bool {
        let is_line = |text: &str| text.len() > 2 && text.chars().all(|letter| "-=_+:| ".contains(letter));
        self.filled().all(|cell| cell.text().is_some_and(|text| is_line(text) || text.starts_with("```")))
    }
}

/// Tells comments, which start with `#`, from rows that start with an id such as `#1041`, and from the header `#,wait`.
pub(super) struct Comments {
    has_ids: bool,
}

impl Comments {
    pub fn among(rows: &[Row]) -> Self {
        let some = || rows.iter().take(ROWS_LOOKED_AT);
        let ids = || some().filter(|row| Self::is_id(row.first_text()));
        let plain = || some().filter(|row| !row.first_text().starts_with('#'));
        // Where the other rows start with a name, `#1041` is no row that was commented out.
        let mut firsts = plain().filter(|row| row.values() > 0).map(|row| row.at(0).look()).peekable();
        let are_named = firsts.peek().is_some() && firsts.all(|look| !look.is_value());
        Self { has_ids: ids().count() > plain().count() || are_named && ids().all(|row| row.values() > 0) }
    }

    fn is_id(text: &str) -> bool {
        text.strip_prefix('#').is_some_and(|id| id.starts_with(char::is_numeric))
    }

    /// Whether its first cell is a name, in which `#` is short for "number".
    pub fn is_header(row: &Row) -> bool {
        let text = row.first_text();
        (text == "#" || text.starts_with("# of "))
            && row.places.is_empty()
            && row.filled().count() > 1
            && row.values() == 0
    }

    pub fn include(&self, row: &Row) -> bool {
        let text = row.first_text();
        text.starts_with('#')
            && !(self.has_ids && Self::is_id(text)
                || Self::is_header(row)
                || row.filled().take(1).any(Cell::is_error_code))
    }
}

pub(super) fn check_size(cells: usize, source: &str) -> Result<(), Diagnostic> {
    if cells <= DATA_CELLS {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{source} has more than the limit of {DATA_CELLS} cells"))
        .help("copy the columns you need into a file of their own"))
}
