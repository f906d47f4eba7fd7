//! Welch's procedure: replications averaged point by point, then smoothed.

use serde::{Deserialize, Serialize};

use super::batches::Batch;
use super::log::Log;
use super::mser::values_to_drop;
use super::sum::Sum;
use super::trace::Trace;

/// The buckets of several replications, added up.
#[derive(Clone, Debug, Default)]
pub struct Ensemble {
    buckets: Vec<Bucket>,
    /// The number of buckets that every replication reaches.
    common: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    time: f64,
    value: Sum,
    replications: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub x: Vec<f64>,
    /// The mean over the replications.
    pub raw: Vec<f64>,
    /// The moving average of `raw`.
    pub y: Vec<f64>,
    /// The `x` of the first point that MSER-5 keeps.
    pub mser: Option<f64>,
}

impl Ensemble {
    fn add(&mut self, buckets: impl Iterator<Item = (usize, f64, f64)>) {
        let mut reached = 0;
        for (index, time, value) in buckets {
            reached = index + 1;
            self.buckets.resize(self.buckets.len().max(reached), Bucket::default());
            let bucket = &mut self.buckets[index];
            bucket.time += time;
            bucket.value.add(value);
            bucket.replications += 1.0;
        }
        if reached > 0 {
            self.common = Some(self.common.map_or(reached, |common| common.min(reached)));
        }
    }

    /// Adds a replication in buckets of `size` observations, which stand at their mean time.
    pub(crate) fn add_observations(&mut self, trace: &Trace, size: usize) {
        let mut observations = trace.observations();
        self.add((0..).map_while(|index| {
            let (mut time, mut value) = (Sum::default(), Sum::default());
            for _ in 0..size.max(1) {
                let record = observations.next()?;
                time.add(record.time());
                value.add(record.value);
            }
            Some((index, time.per(size.max(1) as f64), value.per(size.max(1) as f64)))
        }));
    }

    /// Adds a replication in spans of time, which stand at their midpoints.
    pub(crate) fn add_spans(&mut self, spans: &Log<Batch>) {
        self.add(spans.iter().map(|span| (span.index, span.start.midpoint(span.end), span.value)));
    }

    /// Unless `ragged`, it ends with the shortest replication. With `evenly_over`, the points are spread evenly from 0
    /// to that time.
    pub fn curve(&self, ragged: bool, half_window: usize, evenly_over: Option<f64>) -> Curve {
        let length = if ragged { self.buckets.len() } else { self.common.unwrap_or(0) };
        let buckets = self.buckets[..length].iter().filter(|bucket| bucket.replications > 0.0);
        let raw: Vec<f64> = buckets.clone().map(|bucket| bucket.value.per(bucket.replications)).collect();
        let x: Vec<f64> = match evenly_over {
            Some(end) => (0..raw.len()).map(|index| end * (index as f64 + 0.5) / raw.len() as f64).collect(),
            // Where a slow replication drops out, the mean time of the others would step back.
            None => buckets
                .scan(0.0, |latest: &mut f64, bucket| {
                    *latest = latest.max(bucket.time / bucket.replications);
                    Some(*latest)
                })
                .collect(),
        };
        Curve { y: moving_average(&raw, half_window), mser: x.get(values_to_drop(&raw)).copied(), x, raw }
    }
}

/// The window shrinks on both sides towards the edges.
fn moving_average(values: &[f64], half_window: usize) -> Vec<f64> {
    let (mut sum, mut window) = (Sum::default(), 0..0);
    // An infinite value cannot be taken out of a sum again, so it is counted apart.
    let mut infinite = 0_isize;
    let mut averages = Vec::with_capacity(values.len());
    for (centre, own) in values.iter().enumerate() {
        let half = half_window.min(centre).min(values.len() - 1 - centre);
        let next = centre - half..centre + half + 1;
        for (changed, sign) in [(window.end..next.end, 1), (window.start..next.start, -1)] {
            for value in &values[changed] {
                if value.is_finite() { sum.add(sign as f64 * value) } else { infinite += sign }
            }
        }
        window = next;
        averages.push(match (half, infinite) {
            (0, _) => *own,
            (_, 0) => sum.per(window.len() as f64),
            _ => f64::NAN,
        });
    }
    averages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::stats::Record;

    fn ensemble(size: usize) -> Ensemble {
        let run = |gap: f64, values: &[f64]| -> Trace {
            (0..).zip(values).map(|(i, value)| Record::observation(f64::from(i) * gap, *value)).collect()
        };
        let mut ensemble = Ensemble::default();
        ensemble.add_observations(&run(1.0, &[0.0, 2.0, 4.0, 6.0, 8.0]), size);
        ensemble.add_observations(&run(9.0, &[2.0, 4.0, 6.0]), size);
        ensemble
    }

    #[test]
    fn a_ragged_tail_never_steps_back() {
        let ragged = ensemble(1).curve(true, 0, None);
        assert_eq!((ragged.x, ragged.y), (vec![0.0, 5.0, 10.0, 10.0, 10.0], vec![1.0, 3.0, 5.0, 6.0, 8.0]));
        assert_eq!(ensemble(1).curve(false, 0, Some(6.0)).x, [1.0, 3.0, 5.0]);
        assert_eq!(ensemble(2).curve(true, 0, None).raw, [2.0, 5.0]);
    }

    #[test]
    fn the_window_shrinks_symmetrically() {
        assert_eq!(moving_average(&[1.0, 2.0, 6.0, 1.0, 5.0, 6.0], 2), [1.0, 3.0, 3.0, 4.0, 4.0, 6.0]);
        assert_eq!(moving_average(&[f64::INFINITY, 1.0, 2.0, 3.0, 4.0], 1)[2..], [2.0, 3.0, 4.0]);
        assert!(moving_average(&[], usize::MAX).is_empty());
    }
}
