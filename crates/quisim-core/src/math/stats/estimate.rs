//! A mean with its confidence interval, over replications or over the batches of a single one.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF as _, StudentsT};
use statrs::function::erf::erfc_inv;

use super::pooling::{FEWEST_BATCHES, Pooled};
use super::sum::Sum;
use crate::base::value::rounded;

/// All that an estimate needs to know of a sequence of values, in fixed memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    count: u64,
    sum: Sum,
    /// The other sums are of offsets from the first value, so that a large mean does not drown a small spread.
    first: f64,
    last_offset: f64,
    offsets: Sum,
    squares: Sum,
    neighbour_products: Sum,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        if self.count == 0 {
            self.first = value;
        }
        let offset = value - self.first;
        self.count += 1;
        self.sum.add(value);
        self.offsets.add(offset);
        self.squares.add(offset * offset);
        self.neighbour_products.add(offset * self.last_offset);
        self.last_offset = offset;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean; `None` without values.
    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum.per(self.count as f64))
    }

    /// The sums of squares and of neighbours' products, about the value that lies `centre` above the first.
    fn about(&self, centre: f64) -> (f64, f64) {
        let (count, offsets) = (self.count as f64, self.offsets.total());
        let squares = self.squares.total() - centre * (2.0 * offsets - count * centre);
        let shift = centre * (2.0 * offsets - self.last_offset - (count - 1.0) * centre);
        (squares, self.neighbour_products.total() - shift)
    }

    /// The sample standard deviation, of two values or more.
    pub(crate) fn deviation(&self) -> f64 {
        let count = self.count as f64;
        (self.about(self.offsets.per(count)).0.abs() / (count - 1.0)).sqrt()
    }

    /// By how many standard errors the correlation of neighbours exceeds that of independent values. NaN if all values
    /// are equal.
    pub(super) fn resemblance(&self) -> f64 {
        let count = self.count as f64;
        (lag_one_correlation(std::iter::once(self)) + 1.0 / count) * count.sqrt()
    }

    /// Takes the values to be independent. `alpha` is 0.05 for a 95% interval.
    pub(crate) fn estimate(&self, alpha: f64) -> Estimate {
        self.estimate_by(|freedom| student_t(alpha, freedom))
    }

    /// `quantile` gives Student's t for the degrees of freedom.
    pub(crate) fn estimate_by(&self, quantile: impl FnOnce(f64) -> f64) -> Estimate {
        let (mean, count) = (self.mean().unwrap_or(f64::NAN), self.count as f64);
        if self.count < 2 || !mean.is_finite() {
            return Estimate::new(mean, f64::NAN, self.count);
        }
        let deviation = self.deviation();
        Estimate { deviation, ..Estimate::new(mean, quantile(count - 1.0) * deviation / count.sqrt(), self.count) }
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

/// A mean with its confidence interval. A figure that there is too little data for is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    pub mean: f64,
    /// The interval reaches this far to either side of the mean. Its level is 95% unless the block sets another.
    pub half_width: f64,
    /// The sample standard deviation of the units, before any pooling.
    pub deviation: f64,
    /// How many replications, or values of a single replication, the interval rests on.
    pub units: u64,
    /// The number of correlated values that were pooled into the units.
    pub pooled_from: Option<u64>,
    /// The runs were too short to settle, so the long-run value may lie far outside the interval.
    pub is_unsettled: bool,
    /// If it has no data, then because the warm-up has not ended.
    #[doc(hidden)]
    pub is_in_warmup: bool,
}

impl Estimate {
    /// The limits of the confidence interval.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.mean - self.half_width..=self.mean + self.half_width
    }

    #[doc(hidden)]
    pub fn new(mean: f64, half_width: f64, units: u64) -> Self {
        Self {
            mean,
            half_width,
            deviation: f64::NAN,
            units,
            pooled_from: None,
            is_unsettled: false,
            is_in_warmup: false,
        }
    }

    pub(crate) fn pooled(self, Pooled { batches, error }: Pooled, alpha: f64) -> Self {
        let half_width = student_t(alpha, batches as f64 - 1.0) * error;
        Self { half_width, units: batches, pooled_from: Some(self.units), ..self }
    }

    /// What pooling has done, in words that follow the input's name.
    #[doc(hidden)]
    pub fn pooling(&self) -> Option<String> {
        let values = self.pooled_from?;
        Some(match self.half_width.is_nan() {
            true => format!(
                "has no interval: its {values} values are too correlated to make {FEWEST_BATCHES} independent batches; \
                 run longer, or several replications"
            ),
            false => format!("has {values} correlated values, which its interval pools into {} batches", self.units),
        })
    }

    /// What follows the figure wherever it is shown.
    #[doc(hidden)]
    pub fn mark(&self) -> &'static str {
        if self.is_unsettled && !self.mean.is_nan() { " (unsettled)" } else { "" }
    }

    /// What stands in the place of a mean that it does not have.
    #[doc(hidden)]
    pub fn lack(&self) -> &'static str {
        if self.is_in_warmup { "no data: warm-up" } else { "no data" }
    }

    /// Estimates over the means of the replications that have values or, if only one has, over its values. `ar1` widens
    /// the interval if neighbouring values are alike.
    #[doc(hidden)]
    pub fn of<'a>(replications: impl Iterator<Item = &'a Sample> + Clone, alpha: f64, ar1: bool) -> Self {
        let replications = replications.filter(|sample| sample.count > 0);
        let means: Sample = replications.clone().filter_map(Sample::mean).collect();
        let only = replications.clone().next().filter(|_| means.count == 1);
        let mut estimate = only.unwrap_or(&means).estimate(alpha);
        let correlation = if ar1 { lag_one_correlation(replications) } else { 0.0 };
        if correlation > 0.0 {
            estimate.half_width *= ((1.0 + correlation) / (1.0 - correlation)).sqrt();
        }
        estimate
    }

    /// A number to the half-width's third digit, which is the last one worth showing.
    #[doc(hidden)]
    pub fn show(&self, number: f64) -> String {
        const MOST_DECIMALS: f64 = 10.0;
        let decimals = (2.0 - self.half_width.log10().floor()).max(0.0);
        match self.half_width.is_finite() && decimals <= MOST_DECIMALS && number.abs() < 1e15 {
            true => format!("{number:.*}", decimals as usize),
            false => rounded(number),
        }
    }
}

/// Writes a text such as `392.4 ± 21.7`.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.half_width {
            _ if self.mean.is_nan() => f.write_str(self.lack()),
            half_width if half_width.is_finite() => write!(f, "{} ± {}", self.show(self.mean), self.show(half_width)),
            _ => f.write_str(&self.show(self.mean)),
        }?;
        f.write_str(self.mark())
    }
}

fn lag_one_correlation<'a>(replications: impl Iterator<Item = &'a Sample> + Clone) -> f64 {
    let origin = replications.clone().next().map_or(0.0, |sample| sample.first);
    let count: u64 = replications.clone().map(Sample::count).sum();
    let offsets =
        replications.clone().map(|sample| sample.offsets.total() + (sample.first - origin) * sample.count as f64);
    let centre = offsets.collect::<Sum>().per(count as f64);
    let (squares, products) = replications
        .map(|sample| sample.about(centre - (sample.first - origin)))
        .fold((0.0, 0.0), |sums, part| (sums.0 + part.0, sums.1 + part.1));
    products / squares
}

/// The value that Student's t exceeds in magnitude with probability `alpha`.
pub(crate) fn student_t(alpha: f64, freedom: f64) -> f64 {
    let Ok(law) = StudentsT::new(0.0, 1.0, freedom) else { return f64::NAN };
    if freedom > 2000.0 {
        // The distribution function loses digits here, and Fisher's expansion is exact enough.
        let z = std::f64::consts::SQRT_2 * erfc_inv(alpha);
        let s = z * z;
        let terms =
            [(s + 1.0) / 4.0, ((5.0 * s + 16.0) * s + 3.0) / 96.0, (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0];
        return z * (1.0 + terms.iter().rfold(0.0, |rest, term| (term + rest) / freedom));
    }
    // Positive doubles are ordered like their bits, so this bisection takes 63 steps for any `alpha`.
    let (mut low, mut high) = (0, 1e150_f64.to_bits());
    while low + 1 < high {
        let middle = u64::midpoint(low, high);
        if 2.0 * law.sf(f64::from_bits(middle)) > alpha { low = middle } else { high = middle }
    }
    f64::from_bits(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_t_matches_its_closed_forms_and_its_limit() {
        for alpha in [0.5, 0.05, 0.001, 1e-6] {
            let cauchy = 1.0 / (std::f64::consts::FRAC_PI_2 * alpha).tan();
            assert!((student_t(alpha, 1.0) / cauchy - 1.0).abs() < 1e-10);
            let two = (1.0 - alpha) * (2.0 / (alpha * (2.0 - alpha))).sqrt();
            assert!((student_t(alpha, 2.0) / two - 1.0).abs() < 1e-10);
            assert!((student_t(alpha, 2000.0) - student_t(alpha, 2000.000001)).abs() < 1e-9);
        }
        assert!((student_t(0.05, 1e12) - 1.959_963_984_540_054).abs() < 1e-10);
    }

    fn estimate(replications: &[&[f64]], alpha: f64, ar1: bool) -> Estimate {
        let samples: Vec<Sample> = replications.iter().map(|values| values.iter().copied().collect()).collect();
        Estimate::of(samples.iter(), alpha, ar1)
    }

    #[test]
    fn replications_are_the_units_unless_there_is_only_one() {
        let single = estimate(&[&[], &[10.0, 14.0, 9.0, 19.0]], 0.05, false);
        assert_eq!(estimate(&[&[9.0, 11.0], &[], &[14.0], &[9.0], &[19.0]], 0.05, false), single);
        assert_eq!((single.mean, single.units), (13.0, 4));
        assert!((single.half_width - 7.2338).abs() < 1e-4);
        assert!(estimate(&[&[1.0]], 0.05, false).half_width.is_nan());
    }

    #[test]
    fn a_large_offset_costs_no_precision() {
        assert_eq!(estimate(&[&[1e9 - 0.125, 1e9, 1e9 + 0.125]], 0.05, false).deviation, 0.125);
    }

    #[test]
    fn only_a_positive_correlation_within_replications_widens_the_interval() {
        let widening =
            |values: &[&[f64]]| estimate(values, 0.05, true).half_width / estimate(values, 0.05, false).half_width;
        // Both have a correlation of 1/2.
        assert!((widening(&[&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]) - 3_f64.sqrt()).abs() < 1e-12);
        assert!((widening(&[&[1e9, 1e9], &[1e9 + 1.0, 1e9 + 1.0]]) - 3_f64.sqrt()).abs() < 1e-12);
        assert_eq!(widening(&[&[0.0, 1.0, 0.0, 1.0]]), 1.0);
        assert_eq!(widening(&[&[0.0], &[0.0], &[1.0], &[1.0]]), 1.0);
    }

    #[test]
    fn intervals_cover_the_mean_as_often_as_they_claim() {
        let normal = crate::math::random::Distribution::normal(3.0, 2.0, crate::math::random::Bounds::NONE).unwrap();
        let mut stream = crate::math::random::Stream::own(1, 0, 0);
        let estimates = (0..2000).map(|_| estimate(&[&[(); 4].map(|()| normal.sample(&mut stream))], 0.1, false));
        let covered = estimates.filter(|estimate| (estimate.mean - 3.0).abs() <= estimate.half_width).count();
        assert!((1755..=1845).contains(&covered), "{covered}");
    }
}
