//! Looking values up by one or two keys.

mod axis;
mod curve;
mod shifts;
#[cfg(test)]
mod tests;
mod timetable;

pub(crate) use axis::Key;

use self::axis::{Axis, Place};
use self::curve::Curve;
use self::timetable::{NEEDS_A_UNIT, Timetable};
use super::calendar::Calendar;
use super::function::Lookup;
use super::pattern::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Linear,
    Step,
    Exact,
}

/// In any order.
#[derive(Default)]
pub(crate) struct Contents {
    pub keys: Vec<String>,
    /// Empty for a table with one value for each key.
    pub columns: Vec<String>,
    /// Row by row. An empty cell is NaN.
    pub values: Vec<f64>,
    /// The names of a file's columns that must not be read, each with the reason.
    pub unreadable: Vec<(String, String)>,
}

/// What the model says about reading a table. The keys decide the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub interpolation: Option<Interpolation>,
    pub period: Option<f64>,
    pub calendar: Option<Calendar>,
}

#[derive(Debug)]
pub struct LookupTable {
    pub interpolation: Interpolation,
    pub period: f64,
    rows: Axis,
    columns: Axis,
    /// Row by row.
    values: Vec<f64>,
    unreadable: Vec<(String, String)>,
    /// By column, if a lookup may fall between the rows.
    curves: Vec<Option<Curve>>,
    timetable: Option<Timetable>,
    /// Its keys are times, which without a unit only match as texts.
    lacks_unit: bool,
}

/// Errors follow the table's id.
impl LookupTable {
    /// Its keys, its columns' names and its values.
    pub(crate) fn contents(&self) -> (&[String], &[String], &[f64]) {
        (&self.rows.labels, &self.columns.labels, &self.values)
    }

    pub(crate) fn new(
        Contents { mut keys, columns, mut values, unreadable }: Contents,
        rules: &Rules,
    ) -> Result<Self, String> {
        let width = columns.len().max(1);
        if values.len() != keys.len() * width {
            let across = if columns.is_empty() { String::new() } else { format!(" and {width} columns") };
            return Err(format!(
                "its {} keys{across} need {} values, not {}",
                keys.len(),
                keys.len() * width,
                values.len()
            ));
        }
        let (has_times, is_exact) = (timetable::are_times(&keys), rules.interpolation == Some(Interpolation::Exact));
        let lacks_unit = has_times && rules.calendar.is_none();
        if lacks_unit && !is_exact && (rules.interpolation.is_some() || rules.period.is_some()) {
            return Err(format!("it {NEEDS_A_UNIT}"));
        }
        if has_times && !lacks_unit && !is_exact {
            shifts::fill_gaps(&mut keys, rules)?;
            values.resize(keys.len() * width, 0.0);
        }
        let timed = rules.calendar.filter(|_| has_times).map(|calendar| Timetable::new(&keys, calendar, rules));
        let (timetable, times) = timed.filter(|timed| timed.is_ok() || !is_exact).transpose()?.unzip();
        let usual = if timetable.is_some_and(|it| it.is_roster) { Interpolation::Step } else { Interpolation::Linear };
        let (interpolation, round) = (rules.interpolation.unwrap_or(usual), timetable.and_then(|it| it.round));
        let (rows, row_order) = Axis::new(&keys, times, "keys", interpolation)?;
        let (columns, mut column_order) = Axis::new(&columns, None, "columns", interpolation)?;
        column_order.resize(width, 0);
        let cells = row_order.iter().flat_map(|row| column_order.iter().map(move |column| row * width + column));
        let values: Vec<f64> = cells.map(|at| values[at]).collect();
        let curve = |column: usize| {
            let points = rows.scale()?.iter().zip(values.iter().skip(column).step_by(width));
            Curve::new(points.map(|(&key, &value)| (key, value)), interpolation, round)
        };
        let (curves, period) = ((0..width).map(curve).collect(), rules.period.or(round).unwrap_or(f64::INFINITY));
        Ok(Self { interpolation, period, rows, columns, values, unreadable, curves, timetable, lacks_unit })
    }

    pub fn keys(&self) -> &[String] {
        &self.rows.labels
    }

    /// The keys, if all are numbers or model times.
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
        matches!(self.curves[..], [Some(_)])
    }

    /// NaN for an empty cell.
    pub fn value(&self, row: usize, column: usize) -> f64 {
        self.values[row * self.width() + column]
    }

    /// Of a table that [is a curve](Self::is_curve).
    pub fn at(&self, key: f64) -> Option<f64> {
        Some(self.curves[0].as_ref()?.at(key, Lookup::Clamped))
    }

    pub fn has_empty_cells(&self) -> bool {
        self.values.iter().any(|value| value.is_nan())
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        (self.keys(), self.columns()) == (other.keys(), other.columns())
            && self.values.iter().map(|value| value.to_bits()).eq(other.values.iter().map(|value| value.to_bits()))
    }

    pub(crate) fn check_times(&self) -> Result<(), String> {
        if self.lacks_unit { Err(NEEDS_A_UNIT.to_owned()) } else { Ok(()) }
    }

    pub(crate) fn check_column(&self, name: Key) -> Result<(), String> {
        let fault = self.unreadable.iter().find(|(other, _)| Key::Text(other).plain() == name.plain());
        fault.map_or(Ok(()), |(name, reason)| Err(format!("has no numbers in its column \"{name}\": {reason}")))
    }

    pub(crate) fn look_up(&self, key: Key, column: Option<Key>, lookup: Lookup) -> Result<f64, String> {
        if self.values.is_empty() {
            return Err("is empty; give it keys and values, or a file".to_owned());
        } else if matches!(key, Key::Number(key) if key.is_nan()) && self.rows.scale().is_some() {
            return Ok(f64::NAN);
        }
        let (column, found) = (self.column(column, lookup)?, self.timetable.map_or(key, |it| it.key(key)));
        let miss = || match key {
            Key::Number(_) if self.lacks_unit => NEEDS_A_UNIT.to_owned(),
            _ => self.rows.miss("key", key),
        };
        let value = if self.rows.scale().is_some() {
            let number = found.number().ok_or_else(miss)?;
            column.blend(|at| self.curves[at].as_ref().map_or(f64::NAN, |curve| curve.at(number, lookup)))
        } else {
            let Place(row, _) = self.rows.place(found, self.interpolation, lookup).ok_or_else(miss)?;
            column.blend(|at| self.value(row, at))
        };
        if value.is_nan() {
            let mut names = self.columns().iter().skip(column.0).take(if column.1 == 0.0 { 1 } else { 2 });
            names.try_for_each(|name| self.check_column(Key::Text(name)))?;
            if self.rows.scale().is_none() {
                return Err(format!(
                    "has an empty cell at the key \"{}\"; fill it in, or ask for another",
                    key.plain()
                ));
            }
        }
        Ok(value)
    }

    fn column(&self, name: Option<Key>, lookup: Lookup) -> Result<Place, String> {
        let Some(name) = name else {
            let several = || format!("has {} columns; name one as the third argument of TABLE", self.width());
            return (self.width() == 1).then_some(Place(0, 0.0)).ok_or_else(several);
        };
        if self.columns().is_empty() {
            return Err("has no columns; leave out the third argument".into());
        }
        let miss = || self.check_column(name).err().unwrap_or_else(|| self.columns.miss("column", name));
        self.columns.place(name, self.interpolation, lookup).ok_or_else(miss)
    }

    /// The table as a time series that repeats with its period.
    pub(crate) fn piece(&self, time: f64) -> Result<Piece, String> {
        match &self.curves[..] {
            [Some(curve)] if !time.is_nan() => Ok(curve.piece(time, self.period)),
            _ => {
                let key = Key::Number(time - curve::repetition(time, self.period).0);
                self.look_up(key, None, Lookup::Clamped).map(Piece::lasting)
            }
        }
    }
}
