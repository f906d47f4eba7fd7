//! Tests of whether measurements can have come from a law that was fitted to them.
//!
//! `step` is what the values were rounded to, or 0. Each value then stands for all that round to it.

use statrs::distribution::{ChiSquared, ContinuousCDF as _};

use super::family::{Family, Law};
use crate::random::Stream;

/// The scaled distance of a larger sample is distributed like that of one this size.
const LARGEST_SIMULATED: usize = 500;
const SIMULATIONS: usize = 999;
/// With so many simulated distances beyond the real one, p is known well enough (Besag and Clifford, 1991).
const ENOUGH_EXCEEDING: usize = 200;
/// Even a law that was not fitted exceeds this scaled distance less than once in 100,000 samples.
const HOPELESS: f64 = 2.5;
const LEAST_EXPECTED: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KolmogorovSmirnov {
    /// The largest gap between the sample's distribution function and the law's.
    pub statistic: f64,
    /// At least 0.001.
    pub p: f64,
}

impl KolmogorovSmirnov {
    pub(super) fn new(fitted: Law, sorted: &[f64], step: f64) -> Self {
        Self::simulated(fitted, sorted, step, SIMULATIONS)
    }

    /// Fitting draws a law towards its sample, so the tabulated p would be far too high. Instead, samples of the fitted
    /// law are rounded, fitted and measured like the real one.
    pub(super) fn simulated(fitted: Law, sorted: &[f64], step: f64, most: usize) -> Self {
        let scaled = |distance: f64, count: usize| (distance + 1.0 / (6.0 * count as f64)) * (count as f64).sqrt();
        let (family, distribution) = (fitted.family, fitted.distribution());
        let statistic = distance(fitted, sorted, step);
        let threshold = scaled(statistic, sorted.len()) * (1.0 - 1e-9);
        if threshold > HOPELESS {
            return Self { statistic, p: 1.0 / (most + 1) as f64 };
        }
        let least = if family.needs_positive_values() { (step / 4.0).max(f64::MIN_POSITIVE) } else { f64::MIN };
        let round = |value: f64| if step > 0.0 { (value / step).round() * step } else { value }.max(least);
        let mut stream = Stream::own(1, 0, 0);
        let mut sample = vec![0.0; sorted.len().min(LARGEST_SIMULATED)];
        let (mut done, mut exceeding) = (0, 0);
        while let Some(distribution) = distribution.as_ref().filter(|_| done < most && exceeding < ENOUGH_EXCEEDING) {
            sample.fill_with(|| round(distribution.sample(&mut stream)));
            sample.sort_unstable_by(f64::total_cmp);
            let simulated = distance(Law::estimate(family, &sample).unwrap_or(fitted), &sample, step);
            exceeding += usize::from(scaled(simulated, sample.len()) >= threshold);
            done += 1;
        }
        Self { statistic, p: (exceeding + 1) as f64 / (done + 1) as f64 }
    }
}

fn distance(law: Law, sorted: &[f64], step: f64) -> f64 {
    let (mut below, mut largest) = (0.0, 0_f64);
    for tie in sorted.chunk_by(|a, b| a == b) {
        let up_to = below + tie.len() as f64 / sorted.len() as f64;
        let upper = law.cdf(tie[0] + step / 2.0);
        let lower = if step > 0.0 { law.cdf(tie[0] - step / 2.0) } else { upper };
        largest = largest.max((lower - below).abs()).max((upper - up_to).abs());
        below = up_to;
    }
    largest
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquare {
    pub statistic: f64,
    pub freedom: usize,
    pub p: f64,
}

impl ChiSquare {
    /// Over classes of about equal probability.
    pub(super) fn new(fitted: Law, sorted: &[f64], step: f64) -> Option<Self> {
        let count = sorted.len() as f64;
        let wanted = (2.0 * count.powf(0.4)).ceil().min(count / LEAST_EXPECTED).floor();
        let edges = (1..wanted as usize).map(|class| {
            let edge = quantile(|x| fitted.cdf(x), class as f64 / wanted);
            if step > 0.0 { ((edge / step + 1e-9).floor() + 0.5) * step } else { edge }
        });
        // How many values are expected and found up to the end of each class.
        let mut totals = vec![(0.0, 0.0)];
        for edge in edges {
            let expected = count * fitted.cdf(edge);
            if (expected - totals[totals.len() - 1].0).min(count - expected) >= LEAST_EXPECTED - 1e-6 {
                totals.push((expected, sorted.partition_point(|value| *value <= edge) as f64));
            }
        }
        totals.push((count, count));
        let classes = totals.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        let statistic = classes.map(|(expected, found)| (found - expected).powi(2) / expected).sum();
        // The ends of a uniform law rest on two values alone, and leave the counts as free as they were.
        let estimated = if fitted.family == Family::Uniform { 0 } else { fitted.family.parameters().len() };
        let freedom = totals.len().checked_sub(2 + estimated)?;
        Some(Self { statistic, freedom, p: ChiSquared::new(freedom as f64).ok()?.sf(statistic) })
    }
}

/// The least value that has `share` of the probability at or below it.
pub(super) fn quantile(cdf: impl Fn(f64) -> f64, share: f64) -> f64 {
    // Doubles of one sign are ordered like their bits.
    let number = |order: i64| f64::from_bits(order.unsigned_abs()).copysign(order as f64);
    let limit = 1e300_f64.to_bits() as i64;
    let (mut low, mut high) = (-limit, limit);
    while low + 1 < high {
        let middle = low.midpoint(high);
        if cdf(number(middle)) < share { low = middle } else { high = middle }
    }
    number(high)
}

/// The largest step that all values are multiples of, if it is coarse enough to sway a test. Otherwise 0.
pub(super) fn rounding_step(sorted: &[f64], deviation: f64) -> f64 {
    let step_at = |scale: f64| {
        let mut divisor = 0;
        for scaled in sorted.iter().map(|value| (value * scale).abs()) {
            if (scaled - scaled.round()).abs() > 1e-15 * scaled || scaled >= 1e15 {
                return None;
            }
            let mut other = scaled.round() as u64;
            while other > 0 {
                (divisor, other) = (other, divisor % other);
            }
        }
        Some(divisor as f64 / scale)
    };
    let step = (0..7).find_map(|decimals| step_at(10_f64.powi(decimals))).unwrap_or(0.0);
    let matters = super::is_whole(sorted) || step * (sorted.len() as f64).sqrt() > 0.2 * deviation;
    if matters { step } else { 0.0 }
}
