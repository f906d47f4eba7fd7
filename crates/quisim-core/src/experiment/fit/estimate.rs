//! Maximum likelihood estimates: by formula where there is one, and otherwise by a search.

use std::f64::consts::{FRAC_PI_2, PI};

use statrs::function::gamma::digamma;

use super::family::{Family, Law};
use super::likelihood::Likelihood;
use super::measurements::Measurements;
use super::simplex::climb;
use crate::math::stats::mean;

pub(super) const OUT_OF_RANGE: &str = "its parameters would be too extreme to compute with";
/// Beyond this shape a gamma or Poisson law is a normal one, and slow to evaluate.
const LARGEST_SHAPE: f64 = 1e6;

impl Law {
    /// The failure says why the family cannot describe these values. With `near`, the law that they were drawn from,
    /// a search starts there and is content with few digits.
    pub fn estimate(family: Family, data: &Measurements, near: Option<Self>) -> Result<Self, &'static str> {
        let least = *data.complete.first().ok_or("all values are censored")?;
        match family {
            Family::Triangular if data.jumps().nth(family.parameters().len()).is_none() => {
                return Err("too few different values would leave its three parameters open");
            }
            Family::Normal | Family::Uniform | Family::Triangular => {}
            _ if data.values().any(|value| value < 0.0) => return Err("some values are negative"),
            _ if least == 0.0 && data.rounding.step == 0.0 && family.needs_positive_values() => {
                return Err("some values are 0 without being rounded");
            }
            Family::Poisson if !super::is_whole(&data.complete) => return Err("not all values are whole numbers"),
            _ => {}
        }
        let search = || Search { data, likelihood: Likelihood::condensed(data), is_rough: near.is_some() };
        let law = match family {
            _ if !needs_search(family, data) => by_formula(family, data),
            Family::Uniform | Family::Triangular => search().between_ends(family),
            _ => search().around(near.unwrap_or_else(|| by_formula(family, data))),
        };
        if law.is_computable() { Ok(law) } else { Err(OUT_OF_RANGE) }
    }

    fn is_computable(self) -> bool {
        let is_too_narrow =
            matches!(self.family, Family::Gamma | Family::Poisson) && self.parameters[0] > LARGEST_SHAPE;
        !is_too_narrow && self.parameters.iter().all(|parameter| parameter.is_finite())
    }
}

pub(super) fn needs_search(family: Family, data: &Measurements) -> bool {
    let is_censored = !data.censored.is_empty();
    match family {
        Family::Triangular => true,
        Family::Poisson => is_censored,
        Family::Exponential => data.rounding.gives_midpoints(),
        _ => {
            is_censored || data.rounding.gives_midpoints() || family.needs_positive_values() && data.complete[0] == 0.0
        }
    }
}

/// The estimate where no search is needed, and otherwise a start for it.
fn by_formula(family: Family, data: &Measurements) -> Law {
    let positive = || {
        let lifted = data.values().map(|value| if value == 0.0 { data.rounding.step / 4.0 } else { value });
        lifted.filter(|value| *value > 0.0).collect::<Vec<_>>()
    };
    let parameters = match family {
        Family::Normal => mean_and_deviation(data.values()),
        Family::Uniform | Family::Triangular => [data.complete[0], data.greatest()],
        Family::Exponential => [mean(data.values()) * (data.count() as f64 / data.complete.len() as f64), 0.0],
        Family::Poisson => [mean(data.values()), 0.0],
        Family::Lognormal => mean_and_deviation(positive().iter().map(|value| value.ln())),
        Family::Gamma => gamma(&positive()),
        Family::Weibull => weibull(&positive()),
    };
    Law::new(family, &parameters)
}

/// It moves in coordinates that are alike in scale, and in which every point is a valid law.
struct Search<'a> {
    data: &'a Measurements,
    likelihood: Likelihood,
    is_rough: bool,
}

impl Search<'_> {
    fn around(&self, start: Law) -> Law {
        let (family, [first, second, _]) = (start.family, start.parameters);
        self.best(&[0.0; 2][..family.parameters().len()], |at| match family {
            // Its mean stays put while its shape changes.
            Family::Gamma => Law::new(family, &[first * at[0].exp(), second * (at[1] / first.sqrt() - at[0]).exp()]),
            Family::Weibull => Law::new(family, &[first * at[0].exp(), second * (at[1] / first).exp()]),
            Family::Lognormal | Family::Normal => Law::new(family, &[first + at[0] * second, second * at[1].exp()]),
            _ => Law::new(family, &[first * at[0].exp()]),
        })
    }

    /// Fits a law whose ends have to enclose the values.
    fn between_ends(&self, family: Family) -> Law {
        let (least, greatest) = (self.data.complete[0], self.data.greatest());
        // An end may lie inside the outermost class.
        let slack = self.likelihood.width / 2.0;
        let ends = |at: &[f64], slack: f64| {
            let (inner, range) = (least + slack, greatest - least);
            // Values that are never negative, such as times, get a law that draws no negative ones.
            let room = if inner > 0.0 { inner.min(2.0 * range) } else { 2.0 * range };
            [inner - room * at[0].sin().powi(2), greatest - slack + range * at[1].powi(2)]
        };
        let wide = (0.05 + 2.0 * slack / (greatest - least)).sqrt();
        if family == Family::Uniform {
            return self.best(&[wide; 2], |at| Law::new(family, &ends(at, slack)));
        }
        let top = self.top(|at| self.likelihood.best_mode(ends(at, 0.0)).1, &[0.2; 2]);
        let [lower, upper] = ends(&top, 0.0);
        let mode = self.likelihood.best_mode([lower, upper]).0;
        if self.data.censored.is_empty() && slack == 0.0 {
            return Law::new(family, &[lower, mode, upper]);
        }
        self.best(&[wide, wide, ((mode - lower) / (upper - lower)).sqrt().asin()], |at| {
            let [lower, upper] = ends(at, slack);
            Law::new(family, &[lower, (lower + (upper - lower) * at[2].sin().powi(2)).min(upper), upper])
        })
    }

    fn best(&self, start: &[f64], law_at: impl Fn(&[f64]) -> Law) -> Law {
        let height = |at: &[f64]| {
            Some(law_at(at)).filter(|law| law.is_computable()).map_or(f64::NEG_INFINITY, |law| self.likelihood.of(law))
        };
        law_at(&self.top(height, start))
    }

    fn top(&self, height: impl Fn(&[f64]) -> f64, start: &[f64]) -> Vec<f64> {
        if self.is_rough {
            return climb(height, start, 0.1, 0.03);
        }
        // A simplex can collapse before it is at the top, so a fresh one goes on from there.
        let mut top = climb(&height, &climb(&height, start, 0.3, 1e-4), 0.05, 1e-9);
        // An end that belongs on the outermost value or on 0 gets there exactly.
        for (axis, limit) in (0..top.len()).flat_map(|axis| [(axis, 0.0), (axis, FRAC_PI_2)]) {
            let mut snapped = top.clone();
            snapped[axis] = limit;
            if height(&snapped) >= height(&top) {
                top = snapped;
            }
        }
        top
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
fn weibull(values: &[f64]) -> [f64; 2] {
    let largest = values.iter().copied().fold(0.0, f64::max);
    let logs: Vec<f64> = values.iter().map(|value| (value / largest).ln()).collect();
    let [centre, deviation] = mean_and_deviation(logs.iter().copied());
    let (mut low, mut high) = (0.0, f64::INFINITY);
    let mut shape = PI / (6_f64.sqrt() * deviation);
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
