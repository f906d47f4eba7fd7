//! What `CONV` reads: the product that all the amounts a Flow has moved give off as they age.

use std::collections::VecDeque;
use std::sync::Arc;

use super::grid::Grid;
use crate::script::library::{Key, Lookup, LookupTable};

#[derive(Clone)]
pub(super) struct Release {
    curve: Arc<LookupTable>,
    grid: Grid,
    /// The Flow's total at each grid point, the latest first, as far back as anything is given off.
    totals: VecDeque<f64>,
    /// Between two keys the curve is straight, so one product serves all the amounts whose ages lie there.
    stretches: Vec<Stretch>,
    pub rate: f64,
}

/// Ages, counted in grid intervals, at which one unit gives off the same rate.
#[derive(Clone)]
struct Stretch {
    start: usize,
    end: usize,
    rate: f64,
}

impl Release {
    pub fn new(curve: Arc<LookupTable>, grid: Grid) -> Self {
        Self { curve, grid, totals: [0.0].into(), stretches: Vec::new(), rate: 0.0 }
    }

    pub fn reset(&mut self) {
        (self.totals, self.rate) = ([0.0].into(), 0.0);
    }

    pub fn end_interval(&mut self, total: f64) {
        let last_age = self.curve.numeric_keys().and_then(<[f64]>::last).copied().unwrap_or(0.0);
        self.totals.push_front(total);
        self.totals.truncate(((last_age / self.grid.dt) as usize).saturating_add(2));
        let ages = self.totals.len() - 1;
        if self.stretches.last().map_or(0, |last| last.end) < ages {
            self.add_stretch(ages - 1);
        }
        let reached = self.stretches.iter().take_while(|stretch| stretch.start < ages);
        self.rate = reached.map(|it| (self.totals[it.start] - self.totals[it.end.min(ages)]) * it.rate).sum();
    }

    fn add_stretch(&mut self, start: usize) {
        let (keys, age) = (self.curve.numeric_keys().unwrap_or_default(), |point: usize| self.grid.time(point as f64));
        let next_key = keys.get(keys.partition_point(|&key| key <= age(start))).copied().unwrap_or(f64::INFINITY);
        // The interval that ends on a key stands alone, since a stepped curve jumps there.
        let end = ((next_key / self.grid.dt) as usize).saturating_sub(1).max(start + 1);
        let product = |point| self.curve.look_up(Key::Number(age(point)), None, Lookup::Clamped).unwrap_or(0.0);
        let rate = (product(start + 1) - product(start)) / self.grid.dt;
        self.stretches.push(Stretch { start, end, rate });
    }
}
