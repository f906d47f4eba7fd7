//! One column of a table whose keys are numbers, without its empty cells.

use super::Interpolation;
use super::axis::Place;
use crate::script::library::Lookup;
use crate::script::library::pattern::{Piece, cycle};

#[derive(Debug)]
pub(super) struct Curve {
    /// At least one. They rise.
    keys: Vec<f64>,
    values: Vec<f64>,
    interpolation: Interpolation,
    /// The points at which it jumps or bends.
    corners: Vec<usize>,
}

impl Curve {
    /// `None` without a value. If the keys come round again, the last one also leads to the first.
    pub fn new(
        points: impl Iterator<Item = (f64, f64)>,
        interpolation: Interpolation,
        round: Option<f64>,
    ) -> Option<Self> {
        let points: Vec<(f64, f64)> = points.filter(|(_, value)| !value.is_nan()).collect();
        let (first, last) = (*points.first()?, *points.last()?);
        let (before, after) = round.map(|round| ((last.0 - round, last.1), (first.0 + round, first.1))).unzip();
        let (keys, values) = before.into_iter().chain(points).chain(after).unzip();
        let mut curve = Self { keys, values, interpolation, corners: Vec::new() };
        let is_corner = |&at: &usize| match interpolation {
            Interpolation::Linear => curve.slope(at + 1) != curve.slope(at),
            _ => at > 0 && curve.values[at] != curve.values[at - 1],
        };
        curve.corners = (0..curve.keys.len()).filter(is_corner).collect();
        Some(curve)
    }

    pub fn at(&self, key: f64, lookup: Lookup) -> f64 {
        Place::among(&self.keys, key, self.interpolation, lookup).blend(|at| self.values[at])
    }

    /// Between the point `next` and the one before it.
    fn slope(&self, next: usize) -> f64 {
        if self.interpolation != Interpolation::Linear || next == 0 || next == self.keys.len() {
            return 0.0;
        }
        (self.values[next] - self.values[next - 1]) / (self.keys[next] - self.keys[next - 1])
    }

    pub fn piece(&self, time: f64, period: f64) -> Piece {
        let ((begin, end), keys) = (repetition(time, period), &self.keys);
        let next = keys.partition_point(|key| begin + key <= time);
        let row = next.saturating_sub(1);
        let (value, origin, slope) = (self.values[row], begin + keys[row], self.slope(next));
        let corner_from = |row| self.corners.get(self.corners.partition_point(|&corner| corner < row));
        let corner = |row| corner_from(row).map(|&corner| keys[corner]).filter(|&key| key < period);
        let first = keys.partition_point(|&key| key <= 0.0);
        let wraps_smoothly = slope == 0.0 && self.slope(first) == 0.0 && self.values[first.saturating_sub(1)] == value;
        let until = match corner(next) {
            Some(key) => begin + key,
            None if wraps_smoothly => corner(first).map_or(f64::INFINITY, |key| end + key),
            None => end,
        };
        Piece { value, origin, slope, until }
    }
}

/// When the period that holds this time begins and ends.
pub(super) fn repetition(time: f64, period: f64) -> (f64, f64) {
    if period.is_infinite() {
        return (0.0, period);
    }
    let count = cycle(time, 0.0, period);
    (count * period, (count + 1.0) * period)
}
