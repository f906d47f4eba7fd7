//! The PERT distribution: a beta distribution stretched over its bounds.

use rand_distr::{Distribution as _, Gamma};
use statrs::distribution::{Beta, Continuous as _, ContinuousCDF as _};

use super::parameter::Bounds;
use super::stream::Stream;
use super::summary::{Moments, Outline};

#[derive(Clone, Debug)]
pub(super) struct Pert {
    bounds: Bounds,
    beta: Beta,
    // A ratio of gamma variates stays accurate for any shape.
    samplers: [Gamma<f64>; 2],
}

impl Pert {
    /// Gives `None` if the distribution is too narrow to be told from its mode.
    pub fn new(bounds: Bounds, mode: f64, shape: f64) -> Option<Self> {
        if shape > 1e32 || bounds.width() == 0.0 {
            return None;
        }
        let [a, b] = [mode - bounds.lower, bounds.upper - mode].map(|part| 1.0 + shape * (part / bounds.width()));
        Some(Self {
            bounds,
            beta: Beta::new(a, b).ok()?,
            samplers: [Gamma::new(a, 1.0).ok()?, Gamma::new(b, 1.0).ok()?],
        })
    }

    #[inline(never)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let [x, y] = self.samplers.each_ref().map(|sampler| sampler.sample(stream.generator()));
        self.bounds.nearest(self.bounds.lower + self.bounds.width() * (x / (x + y)))
    }

    pub fn moments(&self) -> Moments {
        let (a, b) = (self.beta.shape_a(), self.beta.shape_b());
        let unit = self.bounds.width() / (a + b);
        Moments::new(self.bounds.lower + unit * a, unit * (a * b / (a + b + 1.0)).sqrt())
    }

    fn share(&self, x: f64) -> f64 {
        (self.bounds.nearest(x) - self.bounds.lower) / self.bounds.width()
    }

    pub fn cdf(&self, x: f64) -> f64 {
        self.beta.cdf(self.share(x)).clamp(0.0, 1.0)
    }

    pub fn outline(&self) -> Outline {
        Outline::of_density(self.moments(), self.bounds, |x| self.beta.pdf(self.share(x)) / self.bounds.width())
    }
}
