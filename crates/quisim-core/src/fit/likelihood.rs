//! How likely a law makes the measurements.

use std::f64::consts::TAU;

use statrs::function::gamma::ln_gamma;

use super::family::{Family, Law};
use crate::stats::Sum;

/// A difference of the distribution function below this has lost too many digits.
const LEAST_PROBABILITY: f64 = 1e-8;

/// The logarithm of the likelihood.
///
/// A density cannot be compared with a Poisson probability. So where all values are whole, a continuous law is credited
/// with its probability of giving a number that rounds to the value.
pub(super) fn total(law: Law, sorted: &[f64]) -> f64 {
    let is_rounded = law.family != Family::Poisson && super::is_whole(sorted);
    let of_value = |value: f64| {
        let probability = if is_rounded { law.cdf(value + 0.5) - law.cdf(value - 0.5) } else { 0.0 };
        if probability > LEAST_PROBABILITY { probability.ln() } else { log_density(law, value) }
    };
    sorted.chunk_by(|a, b| a == b).map(|tie| tie.len() as f64 * of_value(tie[0])).collect::<Sum>().total()
}

fn log_density(law: Law, x: f64) -> f64 {
    let [first, second] = law.parameters;
    let normal = |x: f64| -0.5 * (((x - first) / second).powi(2) + TAU.ln()) - second.ln();
    match law.family {
        Family::Exponential => -x / first - first.ln(),
        Family::Gamma => (first - 1.0) * (x / second).ln() - x / second - ln_gamma(first) - second.ln(),
        Family::Weibull => (first / second).ln() + (first - 1.0) * (x / second).ln() - (x / second).powf(first),
        Family::Lognormal => normal(x.ln()) - x.ln(),
        Family::Normal => normal(x),
        Family::Uniform => -(second - first).ln(),
        Family::Poisson => x * first.ln() - first - ln_gamma(x + 1.0),
    }
}
