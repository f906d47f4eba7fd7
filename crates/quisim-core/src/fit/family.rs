//! The laws that are tried, and their maximum likelihood estimates.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;
use statrs::function::gamma::{checked_gamma_lr, checked_gamma_ur, digamma};

use crate::random::{Bounds, Distribution};
use crate::stats::mean;

pub(super) const OUT_OF_RANGE: &str = "its parameters would be too extreme to compute with";
/// Beyond it a gamma or Poisson law is a normal one, and slow to evaluate.
const LARGEST_SHAPE: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Exponential,
    Gamma,
    Weibull,
    Lognormal,
    Normal,
    Uniform,
    Poisson,
}

pub(super) const FAMILIES: [Family; 7] = {
    use Family::*;
    [Exponential, Gamma, Weibull, Lognormal, Normal, Uniform, Poisson]
};

impl Family {
    pub fn block(self) -> &'static str {
        match self {
            Self::Exponential => "RandomExponential",
            Self::Gamma => "RandomGamma",
            Self::Weibull => "RandomWeibull",
            Self::Lognormal => "RandomLognormal",
            Self::Normal => "RandomNormal",
            Self::Uniform => "RandomUniform",
            Self::Poisson => "RandomPoisson",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Exponential | Self::Poisson => &["mean"],
            Self::Gamma | Self::Weibull => &["shape", "scale"],
            Self::Lognormal | Self::Normal => &["mean", "stddev"],
            Self::Uniform => &["lower", "upper"],
        }
    }

    pub fn needs_positive_values(self) -> bool {
        matches!(self, Self::Gamma | Self::Weibull | Self::Lognormal)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Law {
    pub family: Family,
    /// In the order of [`Family::parameters`].
    pub parameters: [f64; 2],
}

impl Law {
    /// The failure says why the family cannot describe these values.
    pub fn estimate(family: Family, sorted: &[f64]) -> Result<Self, &'static str> {
        let values = sorted.iter().copied();
        let parameters = match family {
            Family::Normal => mean_and_deviation(values),
            Family::Uniform => [sorted[0], sorted[sorted.len() - 1]],
            _ if sorted[0] < 0.0 => return Err("some values are negative"),
            _ if sorted[0] == 0.0 && family.needs_positive_values() => return Err("some values are 0"),
            Family::Poisson if !super::is_whole(sorted) => return Err("not all values are whole numbers"),
            Family::Exponential | Family::Poisson => [mean(values), f64::NAN],
            Family::Lognormal => mean_and_deviation(values.map(f64::ln)),
            Family::Gamma => gamma(sorted),
            Family::Weibull => weibull(sorted),
        };
        let is_too_narrow = matches!(family, Family::Gamma | Family::Poisson) && parameters[0] > LARGEST_SHAPE;
        let law = Self { family, parameters };
        let is_finite = parameters[..family.parameters().len()].iter().all(|parameter| parameter.is_finite());
        if is_too_narrow || !is_finite { Err(OUT_OF_RANGE) } else { Ok(law) }
    }

    /// In closed form, which is a hundred times quicker than that of a distribution with bounds.
    pub fn cdf(self, x: f64) -> f64 {
        let [first, second] = self.parameters;
        let normal = |x: f64| 0.5 * erfc((first - x) / second / SQRT_2);
        match self.family {
            Family::Normal => normal(x),
            Family::Uniform => ((x - first) / (second - first)).clamp(0.0, 1.0),
            _ if x < 0.0 => 0.0,
            Family::Exponential => -(-x / first).exp_m1(),
            Family::Gamma => checked_gamma_lr(first, x / second).unwrap_or(f64::from(x > second)),
            Family::Weibull => -(-(x / second).powf(first)).exp_m1(),
            Family::Lognormal => normal(x.ln()),
            Family::Poisson => checked_gamma_ur(x.floor() + 1.0, first).unwrap_or(1.0),
        }
    }

    pub fn distribution(self) -> Option<Distribution> {
        let [first, second] = self.parameters;
        let distribution = match self.family {
            Family::Exponential => Distribution::exponential(first, Bounds::NONE, false),
            Family::Gamma => Distribution::gamma(first, second, Bounds::NONE),
            Family::Weibull => Distribution::weibull(first, second, Bounds::NONE),
            Family::Lognormal => Distribution::lognormal(first, second, Bounds::NONE),
            Family::Normal => Distribution::normal(first, second, Bounds::NONE),
            Family::Uniform => Distribution::uniform(Bounds::new(first, second), false),
            Family::Poisson => Distribution::poisson(first, Bounds::NONE),
        };
        distribution.ok()
    }
}

fn mean_and_deviation(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let centre = mean(values.clone());
    [centre, mean(values.map(|value| (value - centre).powi(2))).sqrt()]
}

/// Solves ln k − ψ(k) = ln(mean) − mean(ln). The left side falls, and lies between 1/2k and 1/k.
fn gamma(values: &[f64]) -> [f64; 2] {
    let centre = mean(values.iter().copied());
    let spread = mean(values.iter().map(|value| (value / centre - 1.0) - (value / centre).ln()));
    let (mut low, mut high) = (0.5 / spread, 1.0 / spread);
    for _ in 0..40 {
        let shape = low.midpoint(high);
        if shape.ln() - digamma(shape) > spread { low = shape } else { high = shape }
    }
    [high, centre / high]
}

/// Newton's method on the shape's likelihood equation. Values are taken relative to the largest, so no power overflows.
fn weibull(sorted: &[f64]) -> [f64; 2] {
    let largest = sorted[sorted.len() - 1];
    let logs: Vec<f64> = sorted.iter().map(|value| (value / largest).ln()).collect();
    let [centre, deviation] = mean_and_deviation(logs.iter().copied());
    let (mut low, mut high) = (0.0, f64::INFINITY);
    let mut shape = std::f64::consts::PI / (6_f64.sqrt() * deviation);
    for _ in 0..200 {
        let [mut total, mut first, mut second] = [0.0; 3];
        for log in &logs {
            let power = (shape * log).exp();
            [total, first, second] = [total + power, first + power * log, second + power * log * log];
        }
        let excess = first / total - centre - 1.0 / shape;
        let next = shape - excess / (second / total - (first / total).powi(2) + shape.powi(-2));
        if (next - shape).abs() <= 1e-9 * shape {
            return [shape, largest * (total / logs.len() as f64).powf(1.0 / shape)];
        }
        if excess < 0.0 {
            low = shape
        } else {
            high = shape
        }
        shape = if low < next && next < high { next } else { low.midpoint(high) };
    }
    [f64::NAN; 2]
}
