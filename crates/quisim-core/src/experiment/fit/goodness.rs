//! Tests of whether measurements can have come from a law that was fitted to them.

use statrs::distribution::{ChiSquared, ContinuousCDF as _};

use super::estimate::needs_search;
use super::family::{Family, Law};
use super::measurements::Measurements;
use crate::math::random::Stream;

/// The scaled distance of a larger sample is distributed like that of one this size.
const LARGEST_SIMULATED: usize = 500;
const SIMULATIONS: usize = 999;
/// The number of simulations for a law whose estimate takes a search.
const SLOW_SIMULATIONS: usize = 299;
/// With so many simulated distances beyond the real one, p is known well enough (Besag and Clifford, 1991).
const ENOUGH_EXCEEDING: usize = 200;
/// Even a law that was not fitted exceeds this scaled distance less than once in 100,000 samples.
const HOPELESS: f64 = 2.5;
const LEAST_EXPECTED: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KolmogorovSmirnov {
    /// The largest gap between the sample's distribution function and the law's.
    pub statistic: f64,
    /// The p-value, which is at least 0.001.
    pub p: f64,
}

impl KolmogorovSmirnov {
    pub(super) fn new(fitted: Law, data: &Measurements) -> Self {
        Self::simulated(fitted, data, if needs_search(fitted.family, data) { SLOW_SIMULATIONS } else { SIMULATIONS })
    }

    /// Fitting draws a law towards its sample, so the tabulated p would be far too high. Instead, samples of the fitted
    /// law are censored, rounded, fitted and measured like the real one.
    pub(super) fn simulated(fitted: Law, data: &Measurements, most: usize) -> Self {
        let scaled = |distance: f64, count: usize| (distance + 1.0 / (6.0 * count as f64)) * (count as f64).sqrt();
        let (family, distribution) = (fitted.family, fitted.distribution());
        let statistic = distance(fitted, data);
        let threshold = scaled(statistic, data.count()) * (1.0 - 1e-9);
        if threshold > HOPELESS {
            return Self { statistic, p: 1.0 / (SIMULATIONS + 1) as f64 };
        }
        let least = if family.needs_positive_values() { f64::MIN_POSITIVE } else { f64::MIN };
        let censoring: Vec<_> = data.censoring().collect();
        let observe = |value: f64, stream: &mut Stream| {
            let share = if censoring.is_empty() { 0.0 } else { stream.uniform() };
            match censoring.get(censoring.partition_point(|jump| jump.to < share)) {
                Some(limit) if limit.value <= value => (limit.value, true),
                _ => (data.rounding.round(value.max(least)), false),
            }
        };
        let mut stream = Stream::own(1, 0, 0);
        let size = data.count().min(LARGEST_SIMULATED);
        let (mut done, mut exceeding) = (0, 0);
        while let Some(distribution) = distribution.as_ref().filter(|_| done < most && exceeding < ENOUGH_EXCEEDING) {
            let draws = (0..size).map(|_| observe(distribution.sample(&mut stream), &mut stream));
            let sample = Measurements::new(draws, data.rounding);
            let simulated = distance(Law::estimate(family, &sample, Some(fitted)).unwrap_or(fitted), &sample);
            exceeding += usize::from(scaled(simulated, size) >= threshold);
            done += 1;
        }
        Self { statistic, p: (exceeding + 1) as f64 / (done + 1) as f64 }
    }
}

/// A gap counts less where censoring has left few values, whose noise would drown all else.
fn distance(law: Law, data: &Measurements) -> f64 {
    let step = data.rounding.step;
    let gaps = data.jumps().map(|jump| {
        let upper = law.cdf(jump.value + step / 2.0);
        let lower = if step > 0.0 { law.cdf(jump.value - step / 2.0) } else { upper };
        (lower - jump.from).abs().max((upper - jump.to).abs()) * jump.followed.sqrt()
    });
    gaps.fold(0.0, f64::max)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquare {
    pub statistic: f64,
    pub freedom: usize,
    pub p: f64,
}

impl ChiSquare {
    /// Tests over classes of about equal probability. A censored value belongs to no class, so it leaves no test.
    pub(super) fn new(fitted: Law, data: &Measurements) -> Option<Self> {
        let sorted = data.censored.is_empty().then_some(&data.complete)?;
        let count = sorted.len() as f64;
        let wanted = (2.0 * count.powf(0.4)).ceil().min(count / LEAST_EXPECTED).floor();
        let edges =
            (1..wanted as usize).map(|class| data.rounding.edge(quantile(|x| fitted.cdf(x), class as f64 / wanted)));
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
