//! What `CONV` reads: the product that all the amounts a Flow has moved give off as they age.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::library::{Key, Lookup, Table};

#[derive(Clone)]
pub(super) struct Release {
    curve: Arc<Table>,
    dt: f64,
    /// What the Flow moved in each grid interval, the latest first, for as long as it gives anything off.
    amounts: VecDeque<f64>,
    /// By age in intervals: the rate for one unit.
    yields: Vec<f64>,
    /// The Flow's total at the last grid point.
    total: f64,
    pub rate: f64,
}

impl Release {
    pub fn new(curve: Arc<Table>, dt: f64) -> Self {
        Self { curve, dt, amounts: VecDeque::new(), yields: Vec::new(), total: 0.0, rate: 0.0 }
    }

    pub fn reset(&mut self) {
        self.amounts.clear();
        (self.total, self.rate) = (0.0, 0.0);
    }

    pub fn end_interval(&mut self, total: f64) {
        self.amounts.push_front(total - std::mem::replace(&mut self.total, total));
        let last_age = self.curve.numeric_keys().and_then(<[f64]>::last).copied().unwrap_or(0.0);
        self.amounts.truncate(((last_age / self.dt) as usize).saturating_add(1));
        let product =
            |age: usize| self.curve.look_up(Key::Number(age as f64 * self.dt), None, Lookup::Clamped).unwrap_or(0.0);
        let ages = self.yields.len()..self.amounts.len();
        self.yields.extend(ages.map(|age| (product(age + 1) - product(age)) / self.dt));
        self.rate = self.amounts.iter().zip(&self.yields).map(|(amount, unit)| amount * unit).sum();
    }
}
