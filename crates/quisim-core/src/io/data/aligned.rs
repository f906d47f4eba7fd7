//! Finds the empty cells between columns that spaces part, by where the other cells stand in their line.

use std::ops::Range;

use super::rows::{Cell, Look, Row};
use crate::base::diagnostic::Diagnostic;

const TAB_STOP: usize = 8;

/// Counts the letters along a line.
pub(super) struct Ruler<'a> {
    rest: &'a str,
    letters: usize,
}

impl<'a> Ruler<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line, letters: 0 }
    }

    /// Moves on to `rest`, and tells where the text that it passed stands, without the spaces around it.
    pub fn word_before(&mut self, rest: &'a str) -> Range<usize> {
        let passed = &self.rest[..self.rest.len() - rest.len()];
        let mut place: Option<Range<usize>> = None;
        for letter in passed.chars() {
            let start = self.letters;
            self.letters = if letter == '\t' { (start / TAB_STOP + 1) * TAB_STOP } else { start + 1 };
            if !letter.is_whitespace() {
                place.get_or_insert(start..start).end = self.letters;
            }
        }
        self.rest = rest;
        place.unwrap_or(self.letters..self.letters)
    }
}

/// Where each column stands in the rows that have all `width` cells. `None` if two columns touch.
fn bands<'a>(rows: impl Iterator<Item = &'a Row>, width: usize) -> Option<Vec<Range<usize>>> {
    let mut full = rows.filter(|row| row.places.len() == width);
    let mut bands = full.next()?.places.clone();
    for row in full {
        for (band, place) in bands.iter_mut().zip(&row.places) {
            *band = band.start.min(place.start)..band.end.max(place.end);
        }
    }
    bands.windows(2).all(|pair| pair[0].end < pair[1].start).then_some(bands)
}

/// The column of each cell, if each stands in one of its own.
fn columns_of(row: &Row, bands: &[Range<usize>]) -> Option<Vec<usize>> {
    let column = |place: &Range<usize>| {
        let first = bands.partition_point(|band| band.end <= place.start);
        (bands.partition_point(|band| band.start < place.end) == first + 1).then_some(first)
    };
    row.places.iter().map(column).collect::<Option<Vec<_>>>().filter(|it| it.is_sorted_by(|one, next| one < next))
}

fn is_padded(row: &Row) -> bool {
    row.places.first().is_some_and(|first| first.start > 0)
        || row.places.windows(2).any(|pair| pair[0].end + 1 < pair[1].start)
}

/// Moves the cells of short rows into their columns. Gives the numbers of the rows in which a value is missing, and
/// nothing shows which. `usual` is how many cells most rows have.
pub(super) fn restore_gaps(header: Option<&Row>, body: &mut [Row], usual: usize) -> Vec<usize> {
    let ending_with_value = body.iter().filter(|row| row.cells.last().is_some_and(|cell| cell.look().is_value()));
    let widest = || ending_with_value.map(|row| row.cells.len()).max().unwrap_or(0);
    let width = header.map_or_else(widest, |header| header.cells.len()).max(usual);
    if body.iter().all(|row| row.cells.len() >= width) {
        return Vec::new();
    }
    let rows = || header.into_iter().chain(&*body);
    let bands = bands(rows(), width).or_else(|| bands(body.iter(), width)).filter(|_| rows().any(is_padded));
    let full = body.iter().find(|row| row.cells.len() == width);
    let measured: Vec<usize> = (0..width).filter(|&at| full.is_some_and(|row| row.at(at).look().is_value())).collect();
    let mut unsettled = Vec::new();
    for row in body.iter_mut().filter(|row| row.cells.len() < width) {
        let lacks = |&at: &usize| *row.at(at) == Cell::Empty || row.at(at).look() == Look::Word;
        if let Some(columns) = bands.as_ref().and_then(|bands| columns_of(row, bands)) {
            for (column, cell) in columns.into_iter().zip(std::mem::take(&mut row.cells)) {
                row.cells.resize(column, Cell::Empty);
                row.cells.push(cell);
            }
        } else if row.values() > 0 && measured.iter().any(lacks) {
            unsettled.push(row.number);
        }
    }
    unsettled
}

pub(super) fn gap_error(row: usize, source: &str) -> Diagnostic {
    Diagnostic::error(format!("row {row} of {source} lacks a cell, and its spaces do not show which"))
        .help("write NA for each missing value, or line the columns up")
}
