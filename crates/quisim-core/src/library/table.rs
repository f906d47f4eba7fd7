//! Looking values up by one or two keys.

use std::collections::HashMap;

use super::function::Lookup;
use super::pattern::{Piece, cycle};
use crate::diagnostic::nearest;
use crate::value::Datum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Linear,
    Step,
    Exact,
}

#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Number(f64),
    Text(&'a str),
}

#[derive(Debug)]
pub struct Table {
    pub interpolation: Interpolation,
    rows: Axis,
    /// Empty for a table with one value for each key.
    columns: Axis,
    /// Row by row.
    values: Vec<f64>,
    period: f64,
    /// The rows at which a single column jumps or bends.
    corners: Vec<usize>,
}

#[derive(Debug)]
struct Axis {
    labels: Vec<String>,
    /// If all are numbers.
    numbers: Option<Vec<f64>>,
    /// For keys that have to match.
    positions: Option<HashMap<String, usize>>,
}

/// A place between two neighbours, by the share of the way to the second.
#[derive(Clone, Copy)]
struct Place(usize, f64);

impl Place {
    fn blend(self, value: impl Fn(usize) -> f64) -> f64 {
        let Self(index, share) = self;
        if share == 0.0 { value(index) } else { value(index) + share * (value(index + 1) - value(index)) }
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Key<'_> {
    /// The same for all keys that match.
    fn plain(self) -> String {
        match self {
            Self::Number(number) => Datum::Number(number + 0.0).to_string(),
            Self::Text(text) => finite(text).map_or_else(|| text.trim().to_lowercase(), |it| Self::Number(it).plain()),
        }
    }
}

impl Axis {
    fn new(labels: Vec<String>, name: &str, interpolation: Interpolation) -> Result<Self, String> {
        let numbers: Option<Vec<f64>> = labels.iter().map(|label| finite(label)).collect();
        if let Some(numbers) = numbers.as_ref().filter(|_| interpolation != Interpolation::Exact) {
            if let Some(index) = numbers.windows(2).position(|pair| pair[0] >= pair[1]) {
                return Err(format!("its {name} must rise, but {} follows {}", labels[index + 1], labels[index]));
            }
            return Ok(Self { numbers: Some(numbers.clone()), labels, positions: None });
        }
        let mut positions = HashMap::new();
        for (position, label) in labels.iter().enumerate() {
            if positions.insert(Key::Text(label).plain(), position).is_some() {
                return Err(format!("its {name} have \"{label}\" twice"));
            }
        }
        Ok(Self { labels, numbers, positions: Some(positions) })
    }

    /// The keys, if a lookup may fall between them.
    fn scale(&self) -> Option<&[f64]> {
        self.numbers.as_deref().filter(|_| self.positions.is_none())
    }

    fn place(&self, key: Key, interpolation: Interpolation, lookup: Lookup) -> Option<Place> {
        let Some(keys) = self.scale() else { return Some(Place(*self.positions.as_ref()?.get(&key.plain())?, 0.0)) };
        let key = match key {
            Key::Number(number) => Some(number).filter(|number| !number.is_nan())?,
            Key::Text(text) => finite(text)?,
        };
        let (below, last) = (keys.partition_point(|&other| other <= key).saturating_sub(1), keys.len() - 1);
        let is_outside = key < keys[0] || below == last;
        if interpolation == Interpolation::Step || last == 0 || is_outside && lookup == Lookup::Clamped {
            return Some(Place(below, 0.0));
        }
        let first = below.min(last - 1);
        Some(Place(first, (key - keys[first]) / (keys[first + 1] - keys[first])))
    }

    fn miss(&self, noun: &str, key: Key) -> String {
        let key = key.plain();
        match nearest(&key, self.labels.iter().map(String::as_str)).filter(|_| self.numbers.is_none()) {
            Some(meant) => format!("has no {noun} \"{key}\"; did you mean \"{meant}\"?"),
            None => format!("has no {noun} \"{key}\"; add it, or ask for another"),
        }
    }
}

/// Errors follow the table's id.
impl Table {
    /// Its keys, its columns' names and its values.
    pub(crate) fn contents(&self) -> (&[String], &[String], &[f64]) {
        (&self.rows.labels, &self.columns.labels, &self.values)
    }

    pub(crate) fn new(
        keys: Vec<String>,
        columns: Vec<String>,
        values: Vec<f64>,
        interpolation: Interpolation,
        period: f64,
    ) -> Result<Self, String> {
        let wanted = keys.len() * columns.len().max(1);
        if values.len() != wanted {
            let across = if columns.is_empty() { String::new() } else { format!(" and {} columns", columns.len()) };
            return Err(format!("its {} keys{across} need {wanted} values, not {}", keys.len(), values.len()));
        }
        let (rows, columns) = (Axis::new(keys, "keys", interpolation)?, Axis::new(columns, "columns", interpolation)?);
        let mut table = Self { interpolation, rows, columns, values, period, corners: Vec::new() };
        if let Some(keys) = table.rows.scale().filter(|_| table.width() == 1) {
            let is_corner = |&row: &usize| match interpolation {
                Interpolation::Linear => table.slope(keys, row + 1) != table.slope(keys, row),
                _ => row > 0 && table.values[row] != table.values[row - 1],
            };
            table.corners = (0..keys.len()).filter(is_corner).collect();
        }
        Ok(table)
    }

    pub fn keys(&self) -> &[String] {
        &self.rows.labels
    }

    /// The keys, if all are numbers.
    pub fn numeric_keys(&self) -> Option<&[f64]> {
        self.rows.numbers.as_deref()
    }

    pub fn columns(&self) -> &[String] {
        &self.columns.labels
    }

    /// How many values each key has.
    pub fn width(&self) -> usize {
        self.columns.labels.len().max(1)
    }

    /// Whether it has one value for any number.
    pub fn is_curve(&self) -> bool {
        self.rows.scale().is_some() && self.width() == 1 && !self.values.is_empty()
    }

    pub fn value(&self, row: usize, column: usize) -> f64 {
        self.values[row * self.width() + column]
    }

    pub(crate) fn look_up(&self, key: Key, column: Option<Key>, lookup: Lookup) -> Result<f64, String> {
        if self.values.is_empty() {
            return Err("is empty; give it keys and values, or a file".to_owned());
        } else if matches!(key, Key::Number(key) if key.is_nan()) && self.rows.scale().is_some() {
            return Ok(f64::NAN);
        }
        let row = self.rows.place(key, self.interpolation, lookup).ok_or_else(|| self.rows.miss("key", key))?;
        let column = match column {
            None if self.width() == 1 => Place(0, 0.0),
            None => return Err(format!("has {} columns; name one as the third argument of TABLE", self.width())),
            Some(_) if self.columns().is_empty() => return Err("has no columns; leave out the third argument".into()),
            Some(key) => {
                self.columns.place(key, self.interpolation, lookup).ok_or_else(|| self.columns.miss("column", key))?
            }
        };
        Ok(row.blend(|row| column.blend(|column| self.value(row, column))))
    }

    /// Between the row `next` and the one before it.
    fn slope(&self, keys: &[f64], next: usize) -> f64 {
        if self.interpolation != Interpolation::Linear || next == 0 || next == keys.len() {
            return 0.0;
        }
        (self.values[next] - self.values[next - 1]) / (keys[next] - keys[next - 1])
    }

    /// The table as a time series that repeats with its period.
    pub(crate) fn piece(&self, time: f64) -> Result<Piece, String> {
        let repeats = self.period.is_finite();
        let round = if repeats { cycle(time, 0.0, self.period) } else { 0.0 };
        let (begin, end) =
            if repeats { (round * self.period, (round + 1.0) * self.period) } else { (0.0, f64::INFINITY) };
        let Some(keys) = self.rows.scale().filter(|keys| self.width() == 1 && !keys.is_empty() && !time.is_nan())
        else {
            return self.look_up(Key::Number(time - begin), None, Lookup::Clamped).map(Piece::lasting);
        };
        let next = keys.partition_point(|key| begin + key <= time);
        let row = next.saturating_sub(1);
        let (value, origin, slope) = (self.values[row], begin + keys[row], self.slope(keys, next));
        let corner_from = |row| self.corners.get(self.corners.partition_point(|&corner| corner < row));
        let corner = |row| corner_from(row).map(|&corner| keys[corner]).filter(|&key| key < self.period);
        let first = keys.partition_point(|&key| key <= 0.0);
        let wraps_smoothly =
            slope == 0.0 && self.slope(keys, first) == 0.0 && self.values[first.saturating_sub(1)] == value;
        let until = match corner(next) {
            Some(key) => begin + key,
            None if wraps_smoothly => corner(first).map_or(f64::INFINITY, |key| end + key),
            None => end,
        };
        Ok(Piece { value, origin, slope, until })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(values: [f64; 4], interpolation: Interpolation) -> Vec<f64> {
        let keys = ["0", "6", "12", "18"].map(String::from).into();
        let table = Table::new(keys, Vec::new(), values.into(), interpolation, 24.0).unwrap();
        let next = |&time: &f64| Some(table.piece(time).unwrap().until).filter(|&time| time < 49.0);
        std::iter::successors(Some(0.0), next).skip(1).collect()
    }

    #[test]
    fn a_series_has_edges_only_where_it_jumps_or_bends() {
        assert_eq!(edges([1.0, 3.0, 3.0, 1.0], Interpolation::Step), [6.0, 18.0, 30.0, 42.0]);
        assert_eq!(edges([1.0, 3.0, 3.0, 2.0], Interpolation::Step), [6.0, 18.0, 24.0, 30.0, 42.0, 48.0]);
        assert_eq!(edges([0.0, 1.0, 2.0, 2.0], Interpolation::Linear), [12.0, 24.0, 36.0, 48.0]);
        assert_eq!(edges([5.0; 4], Interpolation::Linear), [0.0; 0]);
    }
}
