//! What is told about a distribution without drawing from it.

use super::parameter::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    pub mean: f64,
    pub deviation: f64,
}

impl Moments {
    pub(super) fn new(mean: f64, deviation: f64) -> Self {
        Self { mean, deviation }
    }

    pub(super) fn point(value: f64) -> Self {
        Self::new(value, 0.0)
    }

    pub(super) fn shifted(self, by: f64) -> Self {
        Self::new(self.mean + by, self.deviation)
    }

    /// The moments of a mixture of parts with the given weights.
    pub(super) fn mixture(parts: impl Iterator<Item = (f64, Self)> + Clone) -> Self {
        let parts = parts.filter(|(weight, _)| *weight > 0.0);
        let total: f64 = parts.clone().map(|(weight, _)| weight).sum();
        let mean: f64 = parts.clone().map(|(weight, part)| weight / total * part.mean).sum();
        if mean.is_infinite() {
            return Self::new(mean, f64::INFINITY);
        }
        let spread = |(weight, part): (f64, Self)| (weight / total).sqrt() * part.deviation.hypot(part.mean - mean);
        Self::new(mean, parts.map(spread).fold(0.0, f64::hypot))
    }
}

/// The picture of a distribution, as `[x, y]` points in rising order of `x`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// A line through the density.
    pub density: Vec<[f64; 2]>,
    /// Single values with their probabilities. Of a long row of whole numbers, only every so many.
    pub masses: Vec<[f64; 2]>,
}

const STEPS: usize = 120;

impl Outline {
    pub(super) fn of_density(moments: Moments, bounds: Bounds, density: impl Fn(f64) -> f64) -> Self {
        let window = window(moments, bounds);
        let xs = (0..=STEPS).map(|step| window.nearest(window.lower + window.width() * (step as f64 / STEPS as f64)));
        Self { density: points(xs, density), masses: Vec::new() }
    }

    pub(super) fn of_whole_numbers(moments: Moments, bounds: Bounds, probability: impl Fn(f64) -> f64) -> Self {
        let window = window(moments, bounds);
        let stride = (window.width() / STEPS as f64).ceil().max(1.0);
        let xs = (0..=STEPS).map(|step| window.lower.floor() + stride * step as f64);
        let mut masses = points(xs.take_while(|x| *x <= window.upper.ceil()), probability);
        masses.retain(|[_, probability]| *probability > 0.0);
        Self { density: Vec::new(), masses }
    }
}

fn window(Moments { mean, deviation }: Moments, bounds: Bounds) -> Bounds {
    Bounds::new(bounds.nearest(mean - 4.0 * deviation), bounds.nearest(mean + 4.0 * deviation))
}

fn points(xs: impl Iterator<Item = f64>, height: impl Fn(f64) -> f64) -> Vec<[f64; 2]> {
    xs.filter(|x| x.is_finite()).map(|x| [x, height(x)]).filter(|[_, y]| y.is_finite()).collect()
}
