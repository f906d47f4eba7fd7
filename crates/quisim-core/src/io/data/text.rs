//! Cuts a text into rows of cells. Unlike a strict CSV reader, it lets no stray quote swallow rows.

use std::ops::Range;

use super::aligned::Ruler;
use super::rows::{Cell, Row};
use super::timestamp::{self, Clock};
use super::{DATA_CELLS, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each line is one cell.
    None,
    Mark(char),
    Spaces,
    /// Spaces, except within a timestamp.
    SpacesBetweenValues,
    /// Two spaces or more.
    WideSpaces,
}

/// The rows that are not empty. Lines must end with `\n`.
pub(super) struct Splitter<'a> {
    rest: &'a str,
    separator: Separator,
    number: usize,
    /// The rows with a quote that another row's would have closed.
    pub stray_quotes: Vec<usize>,
}

impl Separator {
    pub fn is_spaces(self) -> bool {
        !matches!(self, Self::None | Self::Mark(_))
    }

    /// Where the first cell ends, if it has no quotes.
    fn find(self, text: &str) -> usize {
        let ends = |&(at, letter): &(usize, char)| match self {
            _ if letter == '\n' => true,
            Self::None => false,
            Self::Mark(mark) => letter == mark,
            Self::WideSpaces => letter == '\t' || text[at..].starts_with("  "),
            Self::Spaces | Self::SpacesBetweenValues => matches!(letter, ' ' | '\t'),
        };
        text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
    }

    /// Which of the line's cells are values, if quotes mean nothing.
    fn pattern(self, line: &str) -> Vec<bool> {
        let line = line.replace('"', "'");
        let is_value = |cell: &Cell| Cell::of_text(cell.shown().trim_matches('\'')).look().is_value();
        Splitter::new(&line, self).next().map_or_else(Vec::new, |row| row.cells.iter().map(is_value).collect())
    }
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self { rest: text, separator, number: 0, stray_quotes: Vec::new() }
    }

    /// Reads up to the next separator or the line's end.
    fn cell(&mut self, line: &str) -> Cell {
        self.rest = self.rest.trim_start_matches(|it| it == ' ' || it == '\t' && self.separator.is_spaces());
        if let Some((inner, rest)) = self.quoted(line) {
            self.rest = rest;
            return Cell::of_text(&inner.replace("\"\"", "\""));
        }
        let starts_comment =
            self.separator.is_spaces() && self.rest.starts_with("# ") && self.rest.len() < line.trim_start().len();
        let text;
        (text, self.rest) =
            self.rest.split_at(if starts_comment { Separator::None } else { self.separator }.find(self.rest));
        if starts_comment {
            return Cell::Empty;
        }
        let before_comment = text.split_once(" #").map(|parts| parts.0);
        let text = before_comment.filter(|text| Cell::of_text(text).look().is_value()).unwrap_or(text);
        Cell::of_text(text.strip_prefix('"').filter(|rest| number::parse_any(rest).is_some()).unwrap_or(text))
    }

    /// The text within quotes and what follows them, if they enclose a cell. `line` starts where the row does.
    fn quoted(&mut self, line: &str) -> Option<(&'a str, &'a str)> {
        let text = self.rest.strip_prefix('"')?;
        let mut end = text.find('"')?;
        while text[end + 1..].starts_with('"') {
            end += 2 + text[end + 2..].find('"')?;
        }
        let (inner, rest) = (&text[..end], &text[end + 1..]);
        let rest = if self.separator.is_spaces() { rest } else { rest.trim_start_matches(' ') };
        if self.separator.find(rest) > 0 {
            return None;
        }
        let breaks = inner.matches('\n').count();
        if breaks > 0 && self.are_rows(line, text.lines().skip(1).take(breaks.min(20))) {
            self.stray_quotes.push(self.number);
            return None;
        }
        Some((inner, rest))
    }

    /// Whether most of the lines have their values where the first one has.
    fn are_rows<'b>(&self, first: &str, lines: impl Iterator<Item = &'b str>) -> bool {
        let places = |line: &str| {
            let mut pattern = self.separator.pattern(line);
            pattern.truncate(pattern.iter().rposition(|&is_value| is_value).map_or(0, |last| last + 1));
            pattern
        };
        let wanted = places(first.lines().next().unwrap_or_default());
        let has_cells = |line: &str| self.separator == Separator::None || self.separator.find(line) < line.len();
        let alike: Vec<bool> = lines.map(|line| has_cells(line) && places(line) == wanted).collect();
        !wanted.is_empty() && 2 * alike.iter().filter(|&&is_alike| is_alike).count() > alike.len()
    }

    /// Joins a clock to the date before it, and AM or a zone to the clock.
    fn joined(&self, last: Option<&Cell>, next: &Cell) -> Option<Cell> {
        let last = last.filter(|_| self.separator == Separator::SpacesBetweenValues)?.text()?;
        let next = next.text().filter(|next| next.starts_with('+') || number::parse_any(next).is_none())?;
        let both = format!("{last} {next}");
        timestamp::parse_any(last)?;
        timestamp::parse_any(&both).filter(|stamp| !matches!(stamp.clock, Clock::Absent | Clock::Length))?;
        Some(Cell::of_text(&both))
    }
}

impl Iterator for Splitter<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        while !self.rest.is_empty() {
            self.number += 1;
            let (mut cells, mut position, mut line) = (Vec::new(), 0, self.rest);
            let (mut places, mut ruler) = (Vec::<Range<usize>>::new(), Ruler::new(self.rest));
            loop {
                let cell = self.cell(line);
                let place = self.separator.is_spaces().then(|| ruler.word_before(self.rest));
                if cell.text().is_some_and(|text| text.contains('\n')) {
                    line = "";
                }
                if let Some(both) = self.joined(cells.last(), &cell) {
                    position -= 1;
                    cells.pop();
                    cells.push(both);
                    places.last_mut().into_iter().zip(place).for_each(|(last, place)| last.end = place.end);
                } else if cell != Cell::Empty && position <= DATA_CELLS {
                    cells.resize(position, Cell::Empty);
                    cells.push(cell);
                    place.into_iter().for_each(|place| places.resize(cells.len(), place));
                } else if cell != Cell::Empty {
                    cells.resize(DATA_CELLS + 1, Cell::Empty);
                }
                position += 1;
                let mut letters = self.rest.chars();
                let end = letters.next();
                self.rest = letters.as_str();
                if end.is_none_or(|end| end == '\n') {
                    break;
                }
            }
            if !cells.is_empty() {
                return Some(Row { number: self.number, cells, places, is_hidden: false });
            }
        }
        None
    }
}
