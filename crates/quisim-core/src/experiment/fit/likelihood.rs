//! How likely a law makes the measurements.

use std::f64::consts::TAU;

use statrs::function::gamma::ln_gamma;

use super::family::{Family, Law};
use super::measurements::Measurements;
use crate::math::random::Triangle;
use crate::math::stats::Sum;

/// A difference below this share of its terms has lost too many digits.
const LEAST_DIFFERENCE: f64 = 1e-8;
/// A search looks at about this many values of a larger sample.
const MOST_SEARCHED: usize = 4000;

/// Its lists hold rising values, each with how many measurements it stands for.
pub(super) struct Likelihood {
    complete: Vec<(f64, f64)>,
    censored: Vec<(f64, f64)>,
    /// The width of the class around each value, or 0 if densities will do.
    pub width: f64,
}

impl Likelihood {
    pub fn new(data: &Measurements) -> Self {
        Self::in_runs(data, 1)
    }

    /// Nearly the same, at a cost that hardly grows with the sample.
    pub fn condensed(data: &Measurements) -> Self {
        Self::in_runs(data, data.count().div_ceil(MOST_SEARCHED))
    }

    /// A density says little about a wide class, may be infinite at 0, and cannot be compared with a Poisson
    /// probability. In these cases a continuous law is credited with its probability of rounding to the value.
    fn in_runs(data: &Measurements, longest: usize) -> Self {
        let width = match data.rounding {
            rounding if rounding.gives_midpoints() || data.complete[0] == 0.0 => rounding.step,
            _ => f64::from(super::is_whole(&data.complete)),
        };
        Self { complete: runs(&data.complete, longest), censored: runs(&data.censored, longest), width }
    }

    /// The logarithm of the likelihood.
    pub fn of(&self, law: Law) -> f64 {
        let complete = self.complete.iter().map(|&(value, count)| count * self.of_value(law, value));
        let censored = self.censored.iter().map(|&(bound, count)| count * log_survival(law, bound));
        complete.chain(censored).collect::<Sum>().total()
    }

    fn of_value(&self, law: Law, value: f64) -> f64 {
        if self.width == 0.0 || law.family == Family::Poisson {
            return log_density(law, value);
        }
        let up_to = law.cdf(value + self.width / 2.0);
        let probability = up_to - law.cdf(value - self.width / 2.0);
        if probability > LEAST_DIFFERENCE * up_to {
            (probability / self.width).ln()
        } else {
            log_density(law, if value == 0.0 && law.family.needs_positive_values() { self.width / 4.0 } else { value })
        }
    }

    /// The likeliest mode of a triangle with these ends, which is always one of the values, and the logarithm of its
    /// likelihood but for a constant. Only the complete values count, as exact ones.
    pub fn best_mode(&self, [lower, upper]: [f64; 2]) -> (f64, f64) {
        // What the values on one side of each mode contribute, going inwards from that side's end.
        let flank = |end: f64| {
            let (mut count, mut logs) = (0.0, 0.0);
            move |&(value, ties): &(f64, f64)| {
                let log = (value - end).abs().ln();
                let contribution = if count > 0.0 { logs - count * log } else { 0.0 };
                (count, logs) = (count + ties, logs + ties * log);
                contribution
            }
        };
        let falling: Vec<f64> = self.complete.iter().rev().map(flank(upper)).collect();
        let sums = self.complete.iter().map(flank(lower)).zip(falling.iter().rev()).map(|(left, right)| left + right);
        let mut best = (lower, f64::NEG_INFINITY);
        for (&(mode, _), sum) in self.complete.iter().zip(sums) {
            if sum > best.1 {
                best = (mode, sum);
            }
        }
        (best.0, best.1 - self.complete.iter().map(|(_, ties)| ties).sum::<f64>() * (upper - lower).ln())
    }
}

/// Lets the middle one of up to `longest` neighbours stand for them. Runs are short in the tails, where values differ most.
fn runs(sorted: &[f64], longest: usize) -> Vec<(f64, f64)> {
    let (mut runs, mut start) = (Vec::<(f64, f64)>::new(), 0);
    while start < sorted.len() {
        let length = longest.min(1 + start.min(sorted.len() - start) / 50);
        let middle = sorted[start + length / 2];
        match runs.last_mut() {
            Some((value, count)) if *value == middle => *count += length as f64,
            _ => runs.push((middle, length as f64)),
        }
        start += length;
    }
    runs
}

fn log_survival(law: Law, x: f64) -> f64 {
    let survival = law.survival(x);
    // Where it underflows, the density's logarithm is about as low, and still leads a search the right way.
    if survival > 0.0 || law.family == Family::Uniform { survival.ln() } else { log_density(law, x).min(-700.0) }
}

fn log_density(law: Law, x: f64) -> f64 {
    let [first, second, third] = law.parameters;
    let normal = |x: f64| -0.5 * (((x - first) / second).powi(2) + TAU.ln()) - second.ln();
    match law.family {
        Family::Exponential => -x / first - first.ln(),
        Family::Gamma => (first - 1.0) * (x / second).ln() - x / second - ln_gamma(first) - second.ln(),
        Family::Weibull => (first / second).ln() + (first - 1.0) * (x / second).ln() - (x / second).powf(first),
        Family::Lognormal => normal(x.ln()) - x.ln(),
        Family::Normal => normal(x),
        Family::Uniform => (f64::from((first..=second).contains(&x)) / (second - first)).ln(),
        Family::Triangular => Triangle { lower: first, mode: second, upper: third }.density(x).ln(),
        Family::Poisson => x * first.ln() - first - ln_gamma(x + 1.0),
    }
}
