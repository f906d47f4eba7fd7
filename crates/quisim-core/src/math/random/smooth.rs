//! The normal, lognormal, gamma, Weibull and Poisson distributions, with or without bounds.

use rand_distr::{Distribution as _, Exp1, Gamma, Poisson, StandardNormal};
use statrs::function::gamma::ln_gamma;

use super::bell::{Axis, Bell, Kernel};
use super::parameter::Bounds;
use super::stream::Stream;
use super::summary::{Moments, Outline};

/// All parameters are finite, and those of spread and shape positive.
#[derive(Clone, Copy, Debug)]
pub(super) enum Law {
    Normal {
        mean: f64,
        deviation: f64,
    },
    Lognormal {
        mean: f64,
        deviation: f64,
    },
    Gamma {
        shape: f64,
        scale: f64,
        sampler: Gamma<f64>,
    },
    Weibull {
        shape: f64,
        scale: f64,
    },
    /// This law has no sampler if the mean is too large for one.
    Poisson {
        mean: f64,
        sampler: Option<Poisson<f64>>,
    },
}

impl Law {
    pub fn support(&self) -> Bounds {
        if matches!(self, Self::Normal { .. }) { Bounds::NONE } else { Bounds::NON_NEGATIVE }
    }

    fn sample(&self, stream: &mut Stream) -> Option<f64> {
        let rng = stream.generator();
        Some(match self {
            Self::Normal { mean, deviation } => StandardNormal.map(|z: f64| mean + deviation * z).sample(rng),
            Self::Lognormal { mean, deviation } => {
                StandardNormal.map(|z: f64| (mean + deviation * z).exp()).sample(rng)
            }
            Self::Gamma { sampler, .. } => sampler.sample(rng),
            Self::Weibull { shape, scale } => Exp1.map(|e: f64| scale * e.powf(shape.recip())).sample(rng),
            Self::Poisson { sampler, .. } => sampler.as_ref()?.sample(rng),
        })
    }

    /// The moments without bounds, where a closed form is accurate.
    fn moments(&self) -> Option<Moments> {
        match *self {
            Self::Normal { mean, deviation } => Some(Moments::new(mean, deviation)),
            Self::Lognormal { mean, deviation } => {
                let expected = (mean + 0.5 * deviation.powi(2)).exp();
                Some(Moments::new(expected, expected * deviation.powi(2).exp_m1().sqrt()))
            }
            Self::Gamma { shape, scale, .. } => Some(Moments::new(shape * scale, shape.sqrt() * scale)),
            Self::Weibull { shape, scale } => (1e-9..1.0).contains(&shape).then(|| {
                let [first, second] = [1.0, 2.0].map(|power| ln_gamma(1.0 + power / shape));
                let expected = scale * first.exp();
                Moments::new(expected, expected * (second - 2.0 * first).exp_m1().sqrt())
            }),
            Self::Poisson { mean, .. } => Some(Moments::new(mean, mean.sqrt())),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Smooth {
    pub law: Law,
    /// The bounds lie within the law's support, and are whole numbers for the Poisson distribution.
    pub bounds: Bounds,
}

impl Smooth {
    #[inline(never)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        // Most bounds cut off little, and then a plain draw is the quickest. Either way the result is exact.
        const PLAIN_TRIES: usize = 4;
        (0..PLAIN_TRIES)
            .find_map(|_| self.law.sample(stream).filter(|variate| self.bounds.contains(*variate)))
            .unwrap_or_else(|| self.bell().sample(stream))
    }

    fn bell(&self) -> Bell {
        let bounds = self.bounds;
        let positive_peak = |mode: f64| bounds.nearest(mode.clamp(f64::MIN_POSITIVE, f64::MAX));
        let (kernel, axis, peak) = match self.law {
            Law::Normal { mean, deviation } => {
                let peak = bounds.nearest(mean);
                (Kernel::Normal { at: (peak - mean) / deviation }, Axis::Linear { scale: deviation }, peak)
            }
            Law::Lognormal { mean, deviation } => {
                let peak = positive_peak(mean.exp());
                (Kernel::Normal { at: (peak.ln() - mean) / deviation }, Axis::Logarithmic { scale: deviation }, peak)
            }
            Law::Gamma { shape, scale, .. } => {
                let peak = positive_peak(shape * scale);
                (Kernel::LogGamma { shape, at: peak / scale }, Axis::Logarithmic { scale: 1.0 }, peak)
            }
            Law::Weibull { shape, scale } => {
                let peak = positive_peak(scale);
                let kernel = Kernel::LogGamma { shape: 1.0, at: (peak / scale).powf(shape) };
                (kernel, Axis::Logarithmic { scale: shape.recip() }, peak)
            }
            Law::Poisson { mean, .. } => {
                let peak = bounds.nearest(mean.floor());
                (Kernel::Poisson { mean, at: peak }, Axis::WholeNumbers, peak)
            }
        };
        Bell { kernel, axis, peak, bounds }
    }

    pub fn moments(&self) -> Moments {
        let closed_form = if self.bounds == self.law.support() { self.law.moments() } else { None };
        closed_form.unwrap_or_else(|| self.bell().moments())
    }

    pub fn cdf(&self, x: f64) -> f64 {
        self.bell().cdf(x)
    }

    pub fn outline(&self) -> Outline {
        let bell = self.bell();
        match self.law {
            Law::Poisson { .. } => Outline::of_whole_numbers(self.moments(), self.bounds, bell.density()),
            _ => Outline::of_density(self.moments(), self.bounds, bell.density()),
        }
    }
}
