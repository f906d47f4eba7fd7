//! The laws that are tried.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;
use statrs::function::gamma::{checked_gamma_lr, checked_gamma_ur};

use crate::blocks::types;
use crate::math::random::{Bounds, Distribution, Triangle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Exponential,
    Gamma,
    Weibull,
    Lognormal,
    Normal,
    Uniform,
    Triangular,
    Poisson,
}

pub(super) const FAMILIES: [Family; 8] = {
    use Family::*;
    [Exponential, Gamma, Weibull, Lognormal, Normal, Uniform, Triangular, Poisson]
};

impl Family {
    pub fn block(self) -> &'static str {
        match self {
            Self::Exponential => types::RANDOM_EXPONENTIAL.name,
            Self::Gamma => types::RANDOM_GAMMA.name,
            Self::Weibull => types::RANDOM_WEIBULL.name,
            Self::Lognormal => types::RANDOM_LOGNORMAL.name,
            Self::Normal => types::RANDOM_NORMAL.name,
            Self::Uniform => types::RANDOM_UNIFORM.name,
            Self::Triangular => types::RANDOM_TRIANGULAR.name,
            Self::Poisson => types::RANDOM_POISSON.name,
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Exponential | Self::Poisson => &["mean"],
            Self::Gamma | Self::Weibull => &["shape", "scale"],
            Self::Lognormal | Self::Normal => &["mean", "stddev"],
            Self::Uniform => &["lower", "upper"],
            Self::Triangular => &["lower", "mode", "upper"],
        }
    }

    pub fn needs_positive_values(self) -> bool {
        matches!(self, Self::Gamma | Self::Weibull | Self::Lognormal)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Law {
    pub family: Family,
    /// The values in the order of [`Family::parameters`].
    pub parameters: [f64; 3],
}

impl Law {
    pub fn new(family: Family, given: &[f64]) -> Self {
        Self { family, parameters: std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0)) }
    }

    /// The distribution function in closed form, which is a hundred times quicker than that of a distribution with
    /// bounds.
    pub fn cdf(self, x: f64) -> f64 {
        let [first, second, third] = self.parameters;
        let normal = |x: f64| 0.5 * erfc((first - x) / second / SQRT_2);
        match self.family {
            Family::Normal => normal(x),
            Family::Uniform => ((x - first) / (second - first)).clamp(0.0, 1.0),
            Family::Triangular => Triangle { lower: first, mode: second, upper: third }.cdf(x),
            _ if x < 0.0 => 0.0,
            Family::Exponential => -(-x / first).exp_m1(),
            Family::Gamma => checked_gamma_lr(first, x / second).unwrap_or(f64::from(x > second)),
            Family::Weibull => -(-(x / second).powf(first)).exp_m1(),
            Family::Lognormal => normal(x.ln()),
            Family::Poisson => checked_gamma_ur(x.floor() + 1.0, first).unwrap_or(1.0),
        }
    }

    /// The probability of `x` or more, with all its digits also far out in the tail.
    pub fn survival(self, x: f64) -> f64 {
        let [first, second, _] = self.parameters;
        let normal = |x: f64| 0.5 * erfc((x - first) / second / SQRT_2);
        match self.family {
            Family::Normal => normal(x),
            Family::Uniform | Family::Triangular => 1.0 - self.cdf(x),
            _ if x <= 0.0 => 1.0,
            Family::Exponential => (-x / first).exp(),
            Family::Gamma => checked_gamma_ur(first, x / second).unwrap_or(f64::from(x < second)),
            Family::Weibull => (-(x / second).powf(first)).exp(),
            Family::Lognormal => normal(x.ln()),
            Family::Poisson => checked_gamma_lr(x.ceil(), first).unwrap_or(0.0),
        }
    }

    pub fn distribution(self) -> Option<Distribution> {
        let [first, second, third] = self.parameters;
        let distribution = match self.family {
            Family::Exponential => Distribution::exponential(first, Bounds::NONE, false),
            Family::Gamma => Distribution::gamma(first, second, Bounds::NONE),
            Family::Weibull => Distribution::weibull(first, second, Bounds::NONE),
            Family::Lognormal => Distribution::lognormal(first, second, Bounds::NONE),
            Family::Normal => Distribution::normal(first, second, Bounds::NONE),
            Family::Uniform => Distribution::uniform(Bounds::new(first, second), false),
            Family::Triangular => Distribution::triangular(Bounds::new(first, third), Some(second)),
            Family::Poisson => Distribution::poisson(first, Bounds::NONE),
        };
        distribution.ok()
    }
}
