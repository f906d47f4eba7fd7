//! A mean with its confidence interval, over replications or over the batches of a single one.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF as _, StudentsT};
use statrs::function::erf::erfc_inv;

use super::sum::{Sum, mean};

/// A figure that there is too little data for is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub half_width: f64,
    /// The sample standard deviation of the units.
    pub deviation: f64,
    /// How many replications, or values of a single replication, the interval rests on.
    pub units: usize,
}

impl Estimate {
    /// From values taken to be independent. `alpha` is 0.05 for a 95% interval.
    pub fn of(units: &[f64], alpha: f64) -> Self {
        let (mean, count) = (mean(units.iter().copied()), units.len() as f64);
        if units.len() < 2 {
            return Self { mean, half_width: f64::NAN, deviation: f64::NAN, units: units.len() };
        }
        let squares: Sum = units.iter().map(|unit| (unit - mean).powi(2)).collect();
        let deviation = squares.per(count - 1.0).sqrt();
        Self {
            mean,
            half_width: student_t(alpha, count - 1.0) * deviation / count.sqrt(),
            deviation,
            units: units.len(),
        }
    }

    /// From the values of each replication. `ar1` widens the interval if neighbouring values are alike.
    pub fn of_replications(replications: &[Vec<f64>], alpha: f64, ar1: bool) -> Self {
        let mut estimate = Self::of(&units(replications), alpha);
        let correlation = if ar1 { lag_one_correlation(replications) } else { 0.0 };
        if correlation > 0.0 {
            estimate.half_width *= ((1.0 + correlation) / (1.0 - correlation)).sqrt();
        }
        estimate
    }
}

/// Leaves out the replications without values.
pub fn replication_means(replications: &[Vec<f64>]) -> Vec<f64> {
    replications.iter().filter(|values| !values.is_empty()).map(|values| mean(values.iter().copied())).collect()
}

/// The replications' means or, if only one replication has values, those values.
pub fn units(replications: &[Vec<f64>]) -> Vec<f64> {
    let means = replication_means(replications);
    if means.len() == 1 { replications.concat() } else { means }
}

fn lag_one_correlation(replications: &[Vec<f64>]) -> f64 {
    let values = replications.iter().flatten();
    let centre = mean(values.clone().copied());
    let neighbours = replications.iter().flat_map(|values| values.windows(2));
    let products: Sum = neighbours.map(|pair| (pair[0] - centre) * (pair[1] - centre)).collect();
    products.total() / values.map(|value| (value - centre).powi(2)).collect::<Sum>().total()
}

/// The value that Student's t exceeds in magnitude with probability `alpha`.
pub fn student_t(alpha: f64, freedom: f64) -> f64 {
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

    #[test]
    fn replications_are_the_units_unless_there_is_only_one() {
        let several =
            Estimate::of_replications(&[vec![9.0, 11.0], vec![], vec![14.0], vec![9.0], vec![19.0]], 0.05, false);
        let single = Estimate::of_replications(&[vec![], vec![10.0, 14.0, 9.0, 19.0]], 0.05, false);
        assert_eq!(several, single);
        assert_eq!((single.mean, single.units), (13.0, 4));
        assert!((single.half_width - 7.2338).abs() < 1e-4);
        assert!(Estimate::of(&[1.0], 0.05).half_width.is_nan());
    }

    #[test]
    fn a_large_offset_costs_no_precision() {
        assert_eq!(Estimate::of(&[1e9 - 0.125, 1e9, 1e9 + 0.125], 0.05).deviation, 0.125);
    }

    #[test]
    fn only_a_positive_correlation_widens_the_interval() {
        let widening = |values: &[f64]| {
            let half_width = |ar1| Estimate::of_replications(&[values.to_vec()], 0.05, ar1).half_width;
            half_width(true) / half_width(false)
        };
        assert!((widening(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]) - 3_f64.sqrt()).abs() < 1e-12);
        assert_eq!(widening(&[0.0, 1.0, 0.0, 1.0]), 1.0);
    }

    #[test]
    fn intervals_cover_the_mean_as_often_as_they_claim() {
        let normal = crate::random::Distribution::normal(3.0, 2.0, crate::random::Bounds::NONE).unwrap();
        let mut stream = crate::random::Stream::own(1, 0, 0);
        let estimates = (0..2000).map(|_| Estimate::of(&[(); 4].map(|()| normal.sample(&mut stream)), 0.1));
        let covered = estimates.filter(|estimate| (estimate.mean - 3.0).abs() <= estimate.half_width).count();
        assert!((1755..=1845).contains(&covered), "{covered}");
    }
}
