//! Boils the records of one batch down to one figure.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::log::Log;
use super::quantile::{quantile, weighted_quantile};
use super::sum::TwinSum;
use super::trace::Record;

/// A quantile needs all the values of its batch. With more than these it has no result.
pub(crate) const MOST_QUANTILE_VALUES: usize = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Estimator {
    Mean,
    /// Each value weighs as much as the time for which it held.
    TimeMean,
    /// The last value minus the first.
    Increase,
    Quantile(f64),
    TimeQuantile(f64),
}

impl Estimator {
    /// Whether it sees a level that holds over time, not single observations.
    pub fn follows_level(self) -> bool {
        !matches!(self, Self::Mean | Self::Quantile(_))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Reducer {
    estimator: Estimator,
    sum: TwinSum,
    /// Observations or time; 0 while the batch is empty.
    weight: f64,
    level: f64,
    since: f64,
    /// The least or greatest value, for a quantile of 0 or 1, which needs no memory.
    extreme: f64,
    values: Log<f64>,
    spans: Log<f64>,
}

impl Reducer {
    pub fn new(estimator: Estimator) -> Self {
        let (values, spans) = Default::default();
        Self {
            estimator,
            sum: TwinSum::default(),
            weight: 0.0,
            level: f64::NAN,
            since: 0.0,
            extreme: f64::NAN,
            values,
            spans,
        }
    }

    #[inline]
    pub fn observe(&mut self, time: f64, value: f64) {
        match self.estimator {
            Estimator::Mean => {
                self.sum.add(value);
                self.weight += 1.0;
            }
            Estimator::TimeMean => self.set_level(time, value),
            _ => self.observe_otherwise(time, value),
        }
    }

    /// The same as observing each, with the two common estimators in loops without a branch.
    pub fn observe_all(&mut self, records: &[Cell<Record>]) {
        let (pairs, odd) = records.as_chunks::<2>();
        let estimator = self.estimator;
        let rest = match estimator {
            Estimator::Mean => {
                self.observe_pairs(pairs);
                odd
            }
            Estimator::TimeMean if self.follow_pairs(pairs) => odd,
            _ => records,
        };
        rest.iter().map(Cell::get).for_each(|record| self.observe(record.time(), record.value));
    }

    #[inline(never)]
    fn observe_pairs(&mut self, pairs: &[[Cell<Record>; 2]]) {
        let mut sum = self.sum;
        pairs.iter().for_each(|[first, second]| sum.add_pair([first.get().value, second.get().value]));
        (self.sum, self.weight) = (sum, self.weight + 2.0 * pairs.len() as f64);
    }

    /// `false`, with nothing changed, if a level is missing or infinite: that needs the care of the general way.
    #[inline(never)]
    fn follow_pairs(&mut self, pairs: &[[Cell<Record>; 2]]) -> bool {
        let (mut sum, mut level, mut since, mut weight) = (self.sum, self.level, self.since, self.weight);
        for [first, second] in pairs {
            let (first, second) = (first.get(), second.get());
            let spans = [first.time() - since, second.time() - first.time()];
            sum.add_pair([level * spans[0], first.value * spans[1]]);
            (level, since, weight) = (second.value, second.time(), weight + spans[0] + spans[1]);
        }
        let is_finite = sum.joined().total().is_finite();
        if is_finite {
            (self.sum, self.level, self.since, self.weight) = (sum, level, since, weight);
        }
        is_finite
    }

    #[inline(never)]
    fn observe_otherwise(&mut self, time: f64, value: f64) {
        match self.estimator {
            Estimator::Quantile(share) => self.rank(share, value, None),
            Estimator::Increase => {
                if !self.level.is_nan() && value != self.level {
                    self.sum.add(value - self.level);
                }
                (self.level, self.weight) = (value, 1.0);
            }
            _ => self.set_level(time, value),
        }
    }

    #[inline]
    pub fn set_level(&mut self, time: f64, level: f64) {
        let span = time - self.since;
        if span > 0.0 && !self.level.is_nan() {
            if let Estimator::TimeMean = self.estimator {
                self.sum.add(self.level * span);
                // Spans are differences of times, so they add up without rounding.
                self.weight += span;
            } else {
                self.hold_otherwise(span);
            }
        } else if let Estimator::TimeMean = self.estimator {
            // The twins keep the turns that they have in `follow_pairs`.
            self.sum.add(0.0);
        }
        (self.level, self.since) = (level, time);
    }

    #[inline(never)]
    fn hold_otherwise(&mut self, span: f64) {
        match self.estimator {
            Estimator::TimeQuantile(share) => self.rank(share, self.level, Some(span)),
            Estimator::Increase => self.weight = 1.0,
            _ => {}
        }
    }

    fn rank(&mut self, share: f64, value: f64, span: Option<f64>) {
        self.weight += 1.0;
        if share == 0.0 {
            self.extreme = self.extreme.min(value);
        } else if share == 1.0 {
            self.extreme = self.extreme.max(value);
        } else if self.values.len() < MOST_QUANTILE_VALUES {
            self.values.push(value);
            self.spans.extend(span);
        }
    }

    pub fn has_overflowed(&self) -> bool {
        self.values.len() == MOST_QUANTILE_VALUES && self.weight > MOST_QUANTILE_VALUES as f64
    }

    /// Lets the level hold until `time`.
    pub fn extend_to(&mut self, time: f64) {
        self.set_level(time, self.level);
    }

    /// The batch's figure; `None` if the batch is empty. A quantile is taken from at most `most` values, evenly spread.
    pub fn figure(&self, most: usize) -> Option<f64> {
        // A counter has grown by 0 even in no time at all.
        let has_counter = self.estimator == Estimator::Increase && !self.level.is_nan();
        if self.weight == 0.0 && !has_counter {
            return None;
        }
        let picked = (0..self.values.len()).step_by(self.values.len().div_ceil(most).max(1));
        let figure = match self.estimator {
            Estimator::Mean | Estimator::TimeMean => self.sum.joined().per(self.weight),
            Estimator::Increase => self.sum.joined().total(),
            _ if self.values.is_empty() => self.extreme,
            Estimator::Quantile(share) => quantile(&mut picked.map(|i| self.values[i]).collect::<Vec<_>>(), share),
            Estimator::TimeQuantile(share) => {
                weighted_quantile(&mut picked.map(|i| [self.values[i], self.spans[i]]).collect::<Vec<_>>(), share)
            }
        };
        Some(figure).filter(|figure| !figure.is_nan())
    }

    /// Begins the next batch, into which the level carries over.
    pub fn restart(&mut self) {
        *self = Self { level: self.level, since: self.since, ..Self::new(self.estimator) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    #[test]
    fn records_in_bulk_give_the_very_sum_of_single_ones() {
        let (mut stream, mut time) = (Stream::own(1, 0, 0), 0.0);
        let record = |_| {
            time += (stream.uniform() - 0.3).max(0.0);
            Cell::new(Record::observation(time, stream.uniform()))
        };
        let records: Vec<_> = (0..500).map(record).collect();
        for (estimator, length) in [Estimator::Mean, Estimator::TimeMean].into_iter().flat_map(|it| [(it, 7), (it, 8)])
        {
            let (mut singly, mut in_bulk) = (Reducer::new(estimator), Reducer::new(estimator));
            records.iter().for_each(|record| singly.observe(record.get().time(), record.get().value));
            records.chunks(length).for_each(|records| in_bulk.observe_all(records));
            assert_eq!((singly.sum, singly.weight), (in_bulk.sum, in_bulk.weight));
        }
    }
}
