//! Weighted values in bounded memory, and their division into buckets.

use serde::{Deserialize, Serialize};

use super::log::Log;
use super::trace::{Record, Sink};

const MOST_POINTS: usize = 1 << 16;
const CELLS: usize = 1 << 14;

/// Finite values with weights. Once there are many, those within 1/16,384 of the range of each other are joined at
/// their mean.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    points: Log<[f64; 2]>,
    count: u64,
    least: f64,
    most: f64,
    is_whole: bool,
    is_exact: bool,
    has_infinite: bool,
}

impl Default for Spread {
    fn default() -> Self {
        let (least, most) = (f64::INFINITY, f64::NEG_INFINITY);
        Self { points: Log::default(), count: 0, least, most, is_whole: true, is_exact: true, has_infinite: false }
    }
}

/// Bucket `i` runs from `edges[i]` up to `edges[i + 1]`, which only the last one includes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buckets {
    pub edges: Vec<f64>,
    /// Shares that sum to 1.
    pub weights: Vec<f64>,
    /// The number of observations, or their time.
    pub total: f64,
    /// Whether each bucket stands for the whole number at its lower edge.
    pub is_whole: bool,
    /// Different values were joined, so those very close to an edge may count for the neighbouring bucket.
    pub(crate) is_approximate: bool,
    /// Infinite values were left out.
    pub(crate) has_infinite: bool,
}

impl Spread {
    /// `weight` is positive. An infinite value fits no bucket and is only noted.
    pub fn add(&mut self, value: f64, weight: f64) {
        if value.is_infinite() {
            self.has_infinite = true;
            return;
        }
        self.count += 1;
        self.least = self.least.min(value);
        self.most = self.most.max(value);
        self.is_whole = self.is_whole && value.fract() == 0.0;
        self.push([value, weight]);
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.least = self.least.min(other.least);
        self.most = self.most.max(other.most);
        self.is_whole &= other.is_whole;
        self.is_exact &= other.is_exact;
        self.has_infinite |= other.has_infinite;
        other.points.iter().for_each(|point| self.push(*point));
    }

    fn push(&mut self, point: [f64; 2]) {
        if self.points.len() == MOST_POINTS {
            self.compact();
        }
        self.points.push(point);
    }

    #[cold]
    fn compact(&mut self) {
        let mut cells = vec![[0.0; 2]; CELLS];
        // Halved, since the whole range may be too wide for a double.
        let range = self.most / 2.0 - self.least / 2.0;
        for &[value, weight] in self.points.iter() {
            let cell = ((value / 2.0 - self.least / 2.0) / range * CELLS as f64) as usize;
            let [mean, total] = &mut cells[cell.min(CELLS - 1)];
            self.is_exact &= *total == 0.0 || *mean == value;
            *total += weight;
            *mean += (value - *mean) * (weight / *total);
        }
        self.points = cells.into_iter().filter(|[_, weight]| *weight > 0.0).collect();
    }

    /// With `count` 0, whole numbers that span less than 100 get a bucket each, and other values follow Sturges' rule.
    pub fn buckets(&self, count: usize) -> Buckets {
        if self.count == 0 {
            return Buckets { has_infinite: self.has_infinite, ..Buckets::default() };
        }
        let is_whole = count == 0 && self.is_whole && self.most - self.least < 100.0;
        let end = if is_whole || self.least == self.most { self.most + 1.0 } else { self.most };
        let count = match count {
            0 if is_whole || self.least == self.most => (self.most - self.least) as usize + 1,
            0 => (self.count as f64).log2().ceil() as usize + 1,
            count => count,
        };
        let half_range = end / 2.0 - self.least / 2.0;
        let edge = |index: usize| 2.0 * (self.least / 2.0 + half_range * index as f64 / count as f64).min(end / 2.0);
        let edges: Vec<f64> = (0..count).map(edge).chain([end]).collect();
        let mut weights = vec![0.0; count];
        for [value, weight] in self.points.iter() {
            weights[edges[1..count].partition_point(|edge| edge <= value)] += weight;
        }
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        Buckets { edges, weights, total, is_whole, is_approximate: !self.is_exact, has_infinite: self.has_infinite }
    }
}

/// Weighs the records of one run: each observation once, or each level by the time for which it held.
#[derive(Clone, Debug)]
pub(crate) struct Weigher {
    spread: Spread,
    by_time: bool,
    /// Nothing counts before this time.
    warmup: f64,
    /// The record that is not weighed yet: by time the latest; otherwise the starting level, until there is an
    /// observation.
    pending: Option<Record>,
    has_observed: bool,
}

impl Weigher {
    pub fn new(by_time: bool, warmup: f64) -> Self {
        Self { spread: Spread::default(), by_time, warmup, pending: None, has_observed: false }
    }

    /// What a run that ends at `end` has gathered.
    pub fn spread(mut self, end: f64) -> Spread {
        if self.by_time {
            self.record(Record::level(end, f64::NAN));
        } else if let Some(start) = self.pending.filter(|start| !self.has_observed && !start.value.is_nan()) {
            self.spread.add(start.value, 1.0);
        }
        self.spread
    }
}

impl Sink for Weigher {
    fn record(&mut self, record: Record) {
        if self.by_time {
            let span = |held: &Record| record.time() - held.time().max(self.warmup);
            if let Some(held) = self.pending.replace(record).filter(|held| span(held) > 0.0 && !held.value.is_nan()) {
                self.spread.add(held.value, span(&held));
            }
        } else if record.is_observation() && record.time() >= self.warmup {
            self.has_observed = true;
            self.spread.add(record.value, 1.0);
        } else if record.time() == 0.0 && self.warmup == 0.0 {
            self.pending = Some(record);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    fn spread(values: impl IntoIterator<Item = f64>) -> Spread {
        let mut spread = Spread::default();
        values.into_iter().for_each(|value| spread.add(value, 1.0));
        spread
    }

    #[test]
    fn chooses_its_buckets() {
        let whole = spread([2.0, 0.0, 2.0, 2.0]).buckets(0);
        assert_eq!((whole.edges, whole.weights), (vec![0.0, 1.0, 2.0, 3.0], vec![0.25, 0.0, 0.75]));
        let sturges = spread([0.0, 50.0, 100.0, 150.0]).buckets(0);
        assert_eq!((sturges.edges, sturges.weights), (vec![0.0, 50.0, 100.0, 150.0], vec![0.25, 0.25, 0.5]));
        assert_eq!(spread([0.0, 1.0]).buckets(2).edges, [0.0, 0.5, 1.0]);
        assert_eq!(spread([0.5; 9]).buckets(0).edges, [0.5, 1.5]);
        assert_eq!(spread([]).buckets(3), Buckets::default());
        assert_eq!(spread([f64::MIN, f64::MAX]).buckets(2).weights, [0.5, 0.5]);
    }

    #[test]
    fn few_distinct_values_stay_exact_for_ever() {
        let levels = spread((0..200_000).map(|i| f64::from(i % 4)));
        assert!(levels.is_exact && levels.points.len() <= MOST_POINTS);
        assert_eq!(levels.buckets(0).weights, [0.25; 4]);
    }

    #[test]
    fn joining_close_values_hardly_moves_a_share() {
        let mut stream = Stream::own(1, 0, 0);
        let values: Vec<f64> = (0..200_000).map(|_| -stream.uniform().ln()).collect();
        let mut joined = spread(values[..50_000].iter().copied());
        joined.merge(&spread(values[50_000..].iter().copied()));
        let Buckets { edges, weights, total, .. } = joined.buckets(20);
        let exact = values.iter().filter(|value| **value < edges[1]).count() as f64 / total;
        assert!(!joined.is_exact && (weights[0] - exact).abs() < 5e-4, "{} is not {exact}", weights[0]);
    }
}
