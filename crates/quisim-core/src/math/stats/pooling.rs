//! Pools the values of one run into batches so long that neighbours no longer resemble each other.

use serde::{Deserialize, Serialize};

use super::estimate::Sample;
use super::trace::{Record, Sink};

/// Fewer values cannot show whether they are correlated.
const FEWEST_VALUES: u64 = 40;
pub(super) const FEWEST_BATCHES: u64 = 10;
const MOST_SUMS: usize = 2048;
/// The correlation, in standard errors, that it takes to begin pooling, and to go on with it.
const SIGNIFICANT: f64 = 1.96;
const SUSPICIOUS: f64 = 1.0;
/// A correlation too weak to show still narrows the interval, so batches grow twice more while so many are left.
const AMPLE_BATCHES: usize = 20;

/// A sequence of values in bounded memory, as the sums of stretches of equal length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pooler {
    pub values: Sample,
    sums: Vec<f64>,
    /// A stretch has 2 to the power of this many values.
    doublings: u32,
    open_sum: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pooled {
    pub batches: u64,
    /// The standard error of the mean of all values. NaN with too few batches.
    pub error: f64,
}

impl Pooler {
    pub fn add(&mut self, value: f64) {
        self.values.add(value);
        self.open_sum += value;
        if self.values.count().trailing_zeros() >= self.doublings {
            self.sums.push(std::mem::take(&mut self.open_sum));
            if self.sums.len() == MOST_SUMS {
                self.sums = self.sums.chunks_exact(2).map(|pair| pair[0] + pair[1]).collect();
                self.doublings += 1;
            }
        }
    }

    /// Gives `None` if the values can be taken as independent.
    pub fn pooled(&self) -> Option<Pooled> {
        let is_correlated = self.values.count() >= FEWEST_VALUES && self.values.resemblance() > SIGNIFICANT;
        if !is_correlated {
            return None;
        }
        let batches = |width: usize| self.sums.chunks_exact(width).map(|sums| sums.iter().sum()).collect::<Sample>();
        let (mut width, widest) = (1, self.sums.len() / FEWEST_BATCHES as usize);
        while width < widest && batches(width).resemblance() > SUSPICIOUS {
            width = widest.min(2 * width);
        }
        if batches(width).resemblance() > SUSPICIOUS {
            return Some(Pooled { batches: batches(2 * width).count(), error: f64::NAN });
        }
        let width = (self.sums.len() / AMPLE_BATCHES).clamp(width, 4 * width);
        let (sums, length) = (batches(width), (width as u64) << self.doublings);
        let error = sums.deviation() / (length as f64 * self.values.count() as f64).sqrt();
        Some(Pooled { batches: sums.count(), error })
    }
}

impl Sink for Pooler {
    fn record(&mut self, record: Record) {
        if record.is_observation() {
            self.add(record.value);
        }
    }
}

impl FromIterator<f64> for Pooler {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut pooler = Self::default();
        values.into_iter().for_each(|value| pooler.add(value));
        pooler
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;
    use crate::math::stats::student_t;

    fn autoregressive(seed: u64, count: usize, correlation: f64) -> Pooler {
        let (mut stream, mut value) = (Stream::own(seed, 0, 0), 0.0);
        let next = |_| {
            value = correlation * value + stream.uniform() - 0.5;
            value
        };
        (0..count).map(next).collect()
    }

    #[test]
    fn pooled_intervals_cover_the_mean_as_often_as_they_claim() {
        let covers = |seed: &u64| {
            let pooler = autoregressive(*seed, 3000, 0.9);
            let Pooled { batches, error } = pooler.pooled().unwrap();
            pooler.values.mean().unwrap().abs() <= student_t(0.05, batches as f64 - 1.0) * error
        };
        let covered = (1..=300).filter(covers).count();
        assert!((273..=294).contains(&covered), "{covered}");
    }

    #[test]
    fn few_values_and_unlike_neighbours_are_left_alone_and_a_trend_has_no_interval() {
        assert_eq!(autoregressive(1, 1000, -0.5).pooled(), None);
        let trend = |count| (0..count).map(f64::from).collect::<Pooler>().pooled();
        assert_eq!(trend(39), None);
        for pooled in [40, 79, 100_000].map(|count| trend(count).unwrap()) {
            assert!(pooled.batches < FEWEST_BATCHES && pooled.error.is_nan(), "{pooled:?}");
        }
    }
}
