//! The distributions behind one type.

use std::sync::Arc;

use rand_distr::{Gamma, Poisson};

use super::memoryless::Memoryless;
use super::parameter::{Bounds, Checked, ParameterError, finite, non_negative, number};
use super::pert::Pert;
use super::pieces::{Cut, Pieces};
use super::smooth::{Law, Smooth};
use super::stream::Stream;
use super::summary::{Moments, Outline};
use super::triangle::Triangle;

/// A distribution, conditioned on its bounds. Making one allocates nothing and integrates nothing, so its parameters
/// may change for every draw.
#[derive(Clone, Debug)]
pub struct Distribution(Kind);

#[derive(Clone, Debug)]
#[repr(u8)]
enum Kind {
    /// An exponential distribution without bounds or rounding.
    Exponential(f64),
    Point(f64),
    Memoryless(Memoryless),
    Smooth(Smooth),
    Pert(Pert),
    Triangle(Triangle),
    Cut(Cut),
}

impl Distribution {
    pub fn uniform(bounds: Bounds, floor: bool) -> Checked<Self> {
        Ok(Self::memoryless(f64::INFINITY, bounds.finite()?, floor))
    }

    pub fn exponential(mean: f64, bounds: Bounds, floor: bool) -> Checked<Self> {
        non_negative("mean", mean)?;
        let bounds = bounds.within(Bounds::NON_NEGATIVE)?;
        if mean == 0.0 || mean.is_infinite() && bounds.upper.is_infinite() {
            Self::point(mean, bounds)
        } else if bounds == Bounds::NON_NEGATIVE && !floor {
            Ok(Self(Kind::Exponential(mean)))
        } else {
            Ok(Self::memoryless(mean, bounds, floor))
        }
    }

    pub fn poisson(mean: f64, bounds: Bounds) -> Checked<Self> {
        // Beyond this the sampler's logarithms lose their precision.
        const LARGEST_PLAIN_MEAN: f64 = 1e9;
        non_negative("mean", mean)?;
        if mean == 0.0 || mean.is_infinite() {
            return Self::point(mean, bounds);
        }
        let Bounds { lower, upper } = bounds.within(Bounds::NON_NEGATIVE)?;
        if lower.ceil() > upper {
            return Err(bounds.excludes_everything());
        }
        let sampler = Poisson::new(mean).ok().filter(|_| mean <= LARGEST_PLAIN_MEAN);
        Self::smooth(Law::Poisson { mean, sampler }, Bounds::new(lower.ceil(), upper.floor()))
    }

    pub fn gamma(shape: f64, scale: f64, bounds: Bounds) -> Checked<Self> {
        non_negative("shape", shape)?;
        non_negative("scale", scale)?;
        match Gamma::new(shape, scale) {
            Err(_) => Self::point(0.0, bounds),
            Ok(_) if shape.is_infinite() || scale.is_infinite() => Self::point(f64::INFINITY, bounds),
            Ok(sampler) => Self::smooth(Law::Gamma { shape, scale, sampler }, bounds),
        }
    }

    pub fn weibull(shape: f64, scale: f64, bounds: Bounds) -> Checked<Self> {
        non_negative("shape", shape)?;
        non_negative("scale", scale)?;
        if scale == 0.0 || scale.is_infinite() || shape.is_infinite() {
            Self::point(scale, bounds)
        } else if shape.recip().is_infinite() {
            Err(ParameterError::new("shape", "must be above 0"))
        } else {
            Self::smooth(Law::Weibull { shape, scale }, bounds)
        }
    }

    pub fn normal(mean: f64, deviation: f64, bounds: Bounds) -> Checked<Self> {
        if is_fixed(mean, deviation)? {
            Self::point(mean, bounds)
        } else {
            Self::smooth(Law::Normal { mean, deviation }, bounds)
        }
    }

    /// `mean` and `deviation` are those of the variate's logarithm.
    pub fn lognormal(mean: f64, deviation: f64, bounds: Bounds) -> Checked<Self> {
        if is_fixed(mean, deviation)? {
            Self::point(mean.exp(), bounds)
        } else {
            Self::smooth(Law::Lognormal { mean, deviation }, bounds)
        }
    }

    /// Without a `mode`, the mode is the middle of the bounds.
    pub fn pert(bounds: Bounds, mode: Option<f64>, shape: f64) -> Checked<Self> {
        let mode = mode_within(bounds, mode)?;
        non_negative("shape", shape)?;
        Ok(Self(Pert::new(bounds, mode, shape).map_or(Kind::Point(mode), Kind::Pert)))
    }

    /// Without a `mode`, the mode is the middle of the bounds.
    pub fn triangular(bounds: Bounds, mode: Option<f64>) -> Checked<Self> {
        let (mode, Bounds { lower, upper }) = (mode_within(bounds, mode)?, bounds);
        Ok(Self(if lower == upper { Kind::Point(mode) } else { Kind::Triangle(Triangle { lower, mode, upper }) }))
    }

    /// The discrete, empirical and piecewise linear distributions.
    pub(crate) fn listed(pieces: &Arc<Pieces>, bounds: Bounds) -> Checked<Self> {
        let inner = bounds.within(pieces.support())?;
        match Cut::new(pieces, inner) {
            Some(_) if inner.lower == inner.upper => Ok(Self(Kind::Point(inner.lower))),
            Some(cut) if cut.mass() > 0.0 => Ok(Self(Kind::Cut(cut))),
            _ => Err(bounds.excludes_everything()),
        }
    }

    fn point(value: f64, bounds: Bounds) -> Checked<Self> {
        bounds.within(Bounds::new(value, value))?;
        Ok(Self(Kind::Point(value)))
    }

    fn memoryless(scale: f64, bounds: Bounds, floor: bool) -> Self {
        if bounds.lower == bounds.upper {
            return Self(Kind::Point(if floor { bounds.lower.floor() } else { bounds.lower }));
        }
        Self(Kind::Memoryless(Memoryless { scale, bounds, floor }))
    }

    fn smooth(law: Law, bounds: Bounds) -> Checked<Self> {
        let bounds = bounds.within(law.support())?;
        Ok(Self(if bounds.lower == bounds.upper {
            Kind::Point(bounds.lower)
        } else {
            Kind::Smooth(Smooth { law, bounds })
        }))
    }

    /// If its variates are a stream's exponential ones times this mean.
    #[inline(always)]
    pub(crate) fn exponential_mean(&self) -> Option<f64> {
        if let Kind::Exponential(mean) = self.0 { Some(mean) } else { None }
    }

    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        match &self.0 {
            Kind::Exponential(mean) => mean * stream.exponential(),
            Kind::Point(value) => *value,
            Kind::Memoryless(memoryless) => memoryless.sample(stream),
            Kind::Smooth(smooth) => smooth.sample(stream),
            Kind::Pert(pert) => pert.sample(stream),
            Kind::Triangle(triangle) => triangle.sample(stream),
            Kind::Cut(cut) => cut.sample(stream),
        }
    }

    /// The moments of the variates as they are drawn: within the bounds, and rounded.
    pub fn moments(&self) -> Moments {
        match &self.0 {
            Kind::Exponential(mean) => Moments::new(*mean, *mean),
            Kind::Point(value) => Moments::point(*value),
            Kind::Memoryless(memoryless) => memoryless.moments(),
            Kind::Smooth(smooth) => smooth.moments(),
            Kind::Pert(pert) => pert.moments(),
            Kind::Triangle(triangle) => triangle.moments(),
            Kind::Cut(cut) => cut.moments(),
        }
    }

    /// The probability of a variate of at most `x`.
    pub(crate) fn cdf(&self, x: f64) -> f64 {
        match &self.0 {
            _ if x.is_nan() => x,
            Kind::Exponential(mean) => unbounded(*mean).cdf(x),
            Kind::Point(value) => f64::from(x >= *value),
            Kind::Memoryless(memoryless) => memoryless.cdf(x),
            Kind::Smooth(smooth) => smooth.cdf(x),
            Kind::Pert(pert) => pert.cdf(x),
            Kind::Triangle(triangle) => triangle.cdf(x),
            Kind::Cut(cut) => cut.cdf(x),
        }
    }

    pub fn outline(&self) -> Outline {
        match &self.0 {
            Kind::Exponential(mean) => unbounded(*mean).outline(),
            Kind::Point(value) if value.is_infinite() => Outline::default(),
            Kind::Point(value) => Outline { density: Vec::new(), masses: vec![[*value, 1.0]] },
            Kind::Memoryless(memoryless) => memoryless.outline(),
            Kind::Smooth(smooth) => smooth.outline(),
            Kind::Pert(pert) => pert.outline(),
            Kind::Triangle(triangle) => triangle.outline(),
            Kind::Cut(cut) => cut.outline(),
        }
    }
}

fn mode_within(bounds: Bounds, mode: Option<f64>) -> Checked<f64> {
    let Bounds { lower, upper } = bounds.finite()?;
    let mode = mode.unwrap_or(lower.midpoint(upper));
    number("mode", mode)?;
    if !bounds.contains(mode) {
        let cause = format!("is {mode}, but must lie between lower ({lower}) and upper ({upper})");
        return Err(ParameterError::new("mode", cause));
    }
    Ok(mode)
}

fn unbounded(mean: f64) -> Memoryless {
    Memoryless { scale: mean, bounds: Bounds::NON_NEGATIVE, floor: false }
}

/// Whether a normal distribution has only one value.
fn is_fixed(mean: f64, deviation: f64) -> Checked<bool> {
    number("mean", mean)?;
    non_negative("stddev", deviation)?;
    finite("stddev", deviation)?;
    Ok(deviation == 0.0 || mean.is_infinite())
}
