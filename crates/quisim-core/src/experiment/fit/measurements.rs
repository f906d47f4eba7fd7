//! Measurements, some of which may be lower bounds, and the distribution that they show.

use super::rounding::Rounding;

#[derive(Clone, Debug, Default)]
pub(super) struct Measurements {
    /// The values that were seen in full, in rising order.
    pub complete: Vec<f64>,
    /// The lower bounds of the others, in rising order.
    pub censored: Vec<f64>,
    pub rounding: Rounding,
}

/// A jump of the distribution function that the measurements show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub value: f64,
    /// How many measurements have this value.
    pub ties: usize,
    /// The distribution function before and after the jump.
    pub from: f64,
    pub to: f64,
    /// The share of the measurements that censoring lets get this far.
    pub followed: f64,
}

impl Measurements {
    /// Takes each value with whether it is censored.
    pub fn new(values: impl Iterator<Item = (f64, bool)>, rounding: Rounding) -> Self {
        let (mut complete, mut censored) = (Vec::new(), Vec::new());
        for (value, is_censored) in values {
            if is_censored { &mut censored } else { &mut complete }.push(value);
        }
        complete.sort_unstable_by(f64::total_cmp);
        censored.sort_unstable_by(f64::total_cmp);
        Self { complete, censored, rounding }
    }

    pub fn count(&self) -> usize {
        self.complete.len() + self.censored.len()
    }

    /// All values, with the censored ones, in no order.
    pub fn values(&self) -> impl Iterator<Item = f64> + Clone {
        self.complete.iter().chain(&self.censored).copied()
    }

    pub fn greatest(&self) -> f64 {
        [&self.complete, &self.censored].into_iter().filter_map(|values| values.last()).fold(f64::MIN, |a, b| a.max(*b))
    }

    /// They end below 1 if the greatest value is censored.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        kaplan_meier(&self.complete, &self.censored)
    }

    /// The distribution of the points at which measuring broke off.
    pub fn censoring(&self) -> impl Iterator<Item = Jump> {
        kaplan_meier(&self.censored, &self.complete)
    }
}

/// Each value that dropped out hands its weight on to the greater ones.
fn kaplan_meier(seen: &[f64], dropped: &[f64]) -> impl Iterator<Item = Jump> {
    let count = seen.len() + dropped.len();
    let (mut seen_before, mut survival) = (0, 1.0);
    seen.chunk_by(|a, b| a == b).map(move |tie| {
        let at_risk = (count - seen_before - dropped.partition_point(|value| *value < tie[0])) as f64;
        let (from, followed) = (1.0 - survival, at_risk / (count as f64 * survival));
        survival *= 1.0 - tie.len() as f64 / at_risk;
        seen_before += tie.len();
        Jump { value: tie[0], ties: tie.len(), from, to: 1.0 - survival, followed }
    })
}
