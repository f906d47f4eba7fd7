//! The exponential distribution between two bounds, and the uniform one as its limit for an infinite scale.

use std::hint::cold_path;

use super::parameter::Bounds;
use super::stream::Stream;
use super::summary::{Moments, Outline};

#[derive(Clone, Copy, Debug)]
pub(super) struct Memoryless {
    /// The mean without bounds. If it is infinite, the bounds are finite.
    pub scale: f64,
    pub bounds: Bounds,
    pub floor: bool,
}

impl Memoryless {
    #[inline(never)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let Bounds { lower, upper } = self.bounds;
        let mass = stream.uniform() * self.mass(upper - lower);
        let excess = if self.scale.is_infinite() { mass } else { -self.scale * (-mass / self.scale).ln_1p() };
        let variate = (lower + excess).min(upper.next_down());
        if self.floor {
            cold_path();
            return variate.floor();
        }
        variate
    }

    /// The density at `offset` above the lower bound, where it counts as 1.
    fn height(&self, offset: f64) -> f64 {
        (-offset / self.scale).exp()
    }

    /// The integral of `height` up to `width`.
    fn mass(&self, width: f64) -> f64 {
        let rate = width / self.scale;
        if rate < f64::EPSILON { width } else { -self.scale * (-rate).exp_m1() }
    }

    /// The moments of the distribution on `[0, width]`.
    fn moments_up_to(&self, width: f64) -> Moments {
        let t = width / self.scale;
        if t < 0.03 {
            // The closed forms cancel here.
            let variance = 1.0 / 12.0 - t.powi(2) / 240.0 + t.powi(4) / 6048.0;
            Moments::new(width * (0.5 - t / 12.0 + t.powi(3) / 720.0), width * variance.sqrt())
        } else if t > 700.0 {
            Moments::new(self.scale, self.scale)
        } else {
            let variance = 1.0 - (0.5 * t / (0.5 * t).sinh()).powi(2);
            Moments::new(self.scale * (1.0 - t / t.exp_m1()), self.scale * variance.sqrt())
        }
    }

    pub fn moments(&self) -> Moments {
        if self.floor {
            self.floored_moments()
        } else {
            self.moments_up_to(self.bounds.width()).shifted(self.bounds.lower)
        }
    }

    /// The bounds cut a first and a last unit cell. In the whole cells between them, a variate's whole part and its
    /// fraction are independent, so their means and variances add up to the variate's.
    fn floored_moments(&self) -> Moments {
        let Bounds { lower, upper } = self.bounds;
        let (start, end) = (lower.ceil(), upper.floor());
        if start > end {
            return Moments::point(end);
        }
        let (variate, fraction) = (self.moments_up_to(end - start), self.moments_up_to(1.0));
        let share_of_whole_part = (1.0 - (fraction.deviation / variate.deviation).powi(2)).max(0.0);
        let whole_part = Moments::new(variate.mean - fraction.mean, variate.deviation * share_of_whole_part.sqrt());
        let last_mass = if end.is_finite() { self.height(end - lower) * self.mass(upper - end) } else { 0.0 };
        let parts = [
            (self.mass(start - lower), Moments::point(-1.0)),
            (self.height(start - lower) * self.mass(end - start), whole_part),
            (last_mass, Moments::point(end - start)),
        ];
        Moments::mixture(parts.into_iter()).shifted(start)
    }

    pub fn cdf(&self, x: f64) -> f64 {
        let x = if self.floor { x.floor() + 1.0 } else { x };
        self.mass(self.bounds.nearest(x) - self.bounds.lower) / self.mass(self.bounds.width())
    }

    pub fn outline(&self) -> Outline {
        if self.floor {
            return Outline::of_whole_numbers(self.moments(), self.bounds, |x| self.cdf(x) - self.cdf(x - 1.0));
        }
        let total = self.mass(self.bounds.width());
        Outline::of_density(self.moments(), self.bounds, |x| self.height(x - self.bounds.lower) / total)
    }
}
