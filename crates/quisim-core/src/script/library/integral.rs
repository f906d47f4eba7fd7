//! A quantity that changes at a held rate from one step to the next.

use std::cell::Cell;

#[derive(Clone, Default)]
pub(crate) struct Integral {
    /// At the last step.
    pub value: Cell<f64>,
    pub slope: Cell<f64>,
    /// Of the slopes at Runge-Kutta's stages so far.
    weighted_sum: Cell<f64>,
}

impl Integral {
    pub fn new(value: f64) -> Self {
        Self { value: value.into(), ..Self::default() }
    }

    pub fn restart(&self, value: f64) {
        self.value.set(value);
        self.slope.set(0.0);
    }

    #[inline]
    pub fn after(&self, elapsed: f64) -> f64 {
        self.value.get() + self.slope.get() * elapsed
    }

    #[inline]
    pub fn advance(&self, elapsed: f64) {
        self.value.set(self.after(elapsed));
    }

    pub fn add(&self, amount: f64) {
        self.value.set(self.value.get() + amount);
    }

    pub fn add_slope(&self, rate: f64) {
        self.slope.set(self.slope.get() + rate);
    }

    pub fn weigh_slope(&self, weight: f64) {
        self.weighted_sum.set(self.weighted_sum.get() + weight * self.slope.get());
    }

    pub fn hold_mean_slope(&self, total_weight: f64) {
        self.slope.set(self.weighted_sum.take() / total_weight);
    }
}
