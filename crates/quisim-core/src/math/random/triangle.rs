//! The triangular distribution.

use super::stream::Stream;
use super::summary::{Moments, Outline};

/// Its mode lies between its ends, or on one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub lower: f64,
    pub mode: f64,
    pub upper: f64,
}

impl Triangle {
    fn width(self) -> f64 {
        self.upper - self.lower
    }

    /// The probability below the mode.
    fn rising(self) -> f64 {
        (self.mode - self.lower) / self.width()
    }

    /// The value that has `share` of the probability below it.
    pub fn quantile(self, share: f64) -> f64 {
        let (Self { lower, mode, upper }, width) = (self, self.width());
        if share * width < mode - lower {
            lower + (share * width * (mode - lower)).sqrt()
        } else {
            upper - ((1.0 - share) * width * (upper - mode)).sqrt()
        }
    }

    #[inline(never)]
    pub(super) fn sample(self, stream: &mut Stream) -> f64 {
        self.quantile(stream.uniform()).clamp(self.lower, self.upper)
    }

    pub fn moments(self) -> Moments {
        let (width, rising) = (self.width(), self.rising());
        let deviation = width * ((1.0 - rising * (1.0 - rising)) / 18.0).sqrt();
        Moments::new(self.lower + (width / 3.0 + (self.mode - self.lower) / 3.0), deviation)
    }

    /// The density at `x`, as a share of that at the mode.
    fn height(self, x: f64) -> f64 {
        if x == self.mode {
            1.0
        } else if x <= self.lower || x >= self.upper {
            0.0
        } else if x < self.mode {
            (x - self.lower) / (self.mode - self.lower)
        } else {
            (self.upper - x) / (self.upper - self.mode)
        }
    }

    pub fn density(self, x: f64) -> f64 {
        2.0 * self.height(x) / self.width()
    }

    pub fn cdf(self, x: f64) -> f64 {
        let (squared, rising) = (self.height(x).powi(2), self.rising());
        if x < self.mode { squared * rising } else { 1.0 - squared * (1.0 - rising) }
    }

    pub fn outline(self) -> Outline {
        let mut density = [self.lower, self.mode, self.upper].map(|x| [x, self.density(x)]).to_vec();
        density.dedup();
        Outline { density, masses: Vec::new() }
    }
}
