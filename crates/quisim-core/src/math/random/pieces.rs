//! Distributions given by lists: rows of point masses and of stretches with a linear density.

use std::ops::Range;
use std::sync::Arc;

use super::parameter::{Bounds, Checked, ParameterError};
use super::stream::Stream;
use super::summary::{Moments, Outline};

/// A stretch of values, or a point mass if it has no width.
#[derive(Clone, Copy, Debug, Default)]
struct Piece {
    from: f64,
    to: f64,
    mass: f64,
    /// The tilt runs from -1 to 1: the density runs from `1 - tilt` to `1 + tilt` times its average.
    tilt: f64,
}

impl Piece {
    fn level(from: f64, to: f64, mass: f64) -> Self {
        Self { from, to, mass, tilt: 0.0 }
    }

    fn linear(from: f64, to: f64, [left, right]: [f64; 2]) -> Self {
        let average = left.midpoint(right);
        let tilt = if average > 0.0 { (right - left) / average / 2.0 } else { 0.0 };
        Self { from, to, mass: average * (to - from), tilt }
    }

    fn is_point(&self) -> bool {
        self.from == self.to
    }

    fn density(&self, x: f64) -> f64 {
        let width = self.to - self.from;
        self.mass / width
            * ((1.0 - self.tilt) * ((self.to - x) / width) + (1.0 + self.tilt) * ((x - self.from) / width))
    }

    fn within(&self, bounds: Bounds) -> Self {
        let (from, to) = (self.from.max(bounds.lower), self.to.min(bounds.upper));
        if from > to {
            Self::default()
        } else if (from, to) == (self.from, self.to) {
            *self
        } else {
            Self::linear(from, to, [self.density(from), self.density(to)])
        }
    }

    /// The value below which the `share` of the piece's mass lies.
    fn quantile(&self, share: f64) -> f64 {
        if self.is_point() || share <= 0.0 {
            return self.from;
        }
        let left = 1.0 - self.tilt;
        let position = 2.0 * share / (left + (left * left + 4.0 * self.tilt * share).max(0.0).sqrt());
        (self.from + position * (self.to - self.from)).min(self.to)
    }

    fn moments(&self) -> Moments {
        if self.is_point() {
            return Moments::point(self.from);
        }
        let width = self.to - self.from;
        Moments::new(self.from + width * (0.5 + self.tilt / 6.0), width * (3.0 - self.tilt.powi(2)).sqrt() / 6.0)
    }
}

/// The checked lists of a distribution. They are prepared once, whatever bounds are put on them later.
#[derive(Debug)]
pub(crate) struct Pieces {
    /// The pieces in rising order, each with a positive mass.
    pieces: Vec<Piece>,
    /// The mass before each piece, and at the end the total.
    mass_before: Vec<f64>,
}

impl Pieces {
    /// Outcome `i` has the weight `probabilities[i]` and the value `values[i]`, or `i` if there are no values.
    pub fn discrete(probabilities: &[f64], values: &[f64]) -> Checked<Arc<Self>> {
        let probabilities = weights("probabilities", probabilities)?;
        if !values.is_empty() {
            length("values", values, probabilities.len(), "one for each of the probabilities")?;
            each("values", values, "a number", |value| !value.is_nan())?;
        }
        let piece = |(index, mass): (usize, &f64)| {
            let value = values.get(index).copied().unwrap_or(index as f64);
            Piece::level(value, value, *mass)
        };
        let mut pieces: Vec<Piece> = probabilities.iter().enumerate().map(piece).collect();
        pieces.sort_by(|a, b| a.from.total_cmp(&b.from));
        Self::new("probabilities", pieces)
    }

    /// Measurements whose gaps are equally likely or, with `frequencies`, the edges of a histogram's bins.
    pub fn empirical(values: &[f64], frequencies: &[f64]) -> Checked<Arc<Self>> {
        let mut edges = values.to_vec();
        let frequencies = if frequencies.is_empty() {
            each("values", values, "a finite number", f64::is_finite)?;
            edges.sort_by(f64::total_cmp);
            if let [only] = values {
                edges.push(*only);
            }
            vec![1.0; edges.len().saturating_sub(1)]
        } else {
            weights("frequencies", frequencies)?
        };
        rising("values", &edges)?;
        length("frequencies", &frequencies, edges.len() - 1, "one fewer than values")?;
        let pieces = edges.windows(2).zip(frequencies).map(|(bin, mass)| Piece::level(bin[0], bin[1], mass));
        Self::new("frequencies", pieces.collect())
    }

    /// A density that is linear between the `values`.
    pub fn linear(values: &[f64], densities: &[f64]) -> Checked<Arc<Self>> {
        rising("values", values)?;
        length("densities", densities, values.len(), "one for each of the values")?;
        let densities = weights("densities", densities)?;
        let pieces = values.windows(2).zip(densities.windows(2)).map(|(x, y)| Piece::linear(x[0], x[1], [y[0], y[1]]));
        Self::new("densities", pieces.collect())
    }

    fn new(parameter: &'static str, mut pieces: Vec<Piece>) -> Checked<Arc<Self>> {
        pieces.retain(|piece| piece.mass > 0.0);
        if pieces.is_empty() {
            return Err(ParameterError::new(parameter, "must enclose an area above 0"));
        }
        let mut mass_before = vec![0.0];
        for piece in &pieces {
            mass_before.push(mass_before[mass_before.len() - 1] + piece.mass);
        }
        Ok(Arc::new(Self { pieces, mass_before }))
    }

    pub(super) fn support(&self) -> Bounds {
        Bounds::new(self.pieces[0].from, self.pieces[self.pieces.len() - 1].to)
    }
}

fn each(parameter: &'static str, list: &[f64], wanted: &str, fits: impl Fn(f64) -> bool) -> Checked<()> {
    match list.iter().position(|item| !fits(*item)) {
        Some(index) => {
            Err(ParameterError::new(parameter, format!("has an item at index {index} that is not {wanted}")))
        }
        None => Ok(()),
    }
}

fn length(parameter: &'static str, list: &[f64], wanted: usize, why: &str) -> Checked<()> {
    if list.len() == wanted {
        return Ok(());
    }
    Err(ParameterError::new(parameter, format!("has length {}, but needs length {wanted}: {why}", list.len())))
}

/// Scaled to at most 1, so that their sum cannot overflow.
fn weights(parameter: &'static str, list: &[f64]) -> Checked<Vec<f64>> {
    each(parameter, list, "a finite number of 0 or more", |weight| weight.is_finite() && weight >= 0.0)?;
    let largest = list.iter().copied().fold(0.0, f64::max);
    if largest == 0.0 {
        return Err(ParameterError::new(parameter, "needs at least one item above 0"));
    }
    Ok(list.iter().map(|weight| weight / largest).collect())
}

fn rising(parameter: &'static str, list: &[f64]) -> Checked<()> {
    each(parameter, list, "a finite number", f64::is_finite)?;
    let [first, .., last] = list else {
        return Err(ParameterError::new(parameter, "needs at least two items"));
    };
    if let Some([before, after]) = list.windows(2).find(|pair| pair[0] > pair[1]) {
        return Err(ParameterError::new(parameter, format!("must not decrease, but {after} follows {before}")));
    }
    if (last - first).is_infinite() {
        return Err(ParameterError::new(parameter, "are too far apart to compute with"));
    }
    Ok(())
}

/// The pieces between two bounds: two cut ones, and whole ones between them.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    all: Arc<Pieces>,
    first: Piece,
    whole: Range<usize>,
    last: Piece,
}

impl Cut {
    /// Gives `None` if no piece touches the bounds.
    pub fn new(all: &Arc<Pieces>, bounds: Bounds) -> Option<Self> {
        let start = all.pieces.partition_point(|piece| piece.to < bounds.lower);
        let end = all.pieces.partition_point(|piece| piece.from <= bounds.upper);
        let (first, rest) = all.pieces.get(start..end)?.split_first()?;
        let last = rest.last().map_or_else(Piece::default, |piece| piece.within(bounds));
        let whole = start + 1..(end - 1).max(start + 1);
        Some(Self { all: all.clone(), first: first.within(bounds), whole, last })
    }

    fn whole_mass(&self) -> f64 {
        self.all.mass_before[self.whole.end] - self.all.mass_before[self.whole.start]
    }

    pub fn mass(&self) -> f64 {
        self.first.mass + self.whole_mass() + self.last.mass
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        let pieces = [&self.first].into_iter().chain(&self.all.pieces[self.whole.clone()]).chain([&self.last]);
        pieces.filter(|piece| piece.mass > 0.0)
    }

    #[inline(never)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let mass = stream.uniform() * self.mass();
        let past_first = mass - self.first.mass;
        let (piece, mass) = if self.last.mass > 0.0 && past_first >= self.whole_mass() {
            (&self.last, past_first - self.whole_mass())
        } else if past_first < 0.0 || self.whole.is_empty() {
            (&self.first, mass)
        } else {
            let before = &self.all.mass_before[self.whole.clone()];
            let target = before[0] + past_first;
            let index = before.partition_point(|mass| *mass <= target) - 1;
            (&self.all.pieces[self.whole.start + index], target - before[index])
        };
        piece.quantile(mass / piece.mass)
    }

    pub fn moments(&self) -> Moments {
        Moments::mixture(self.pieces().map(|piece| (piece.mass, piece.moments())))
    }

    pub fn cdf(&self, x: f64) -> f64 {
        let below = Bounds::new(f64::NEG_INFINITY, x);
        (self.pieces().map(|piece| piece.within(below).mass).sum::<f64>() / self.mass()).min(1.0)
    }

    pub fn outline(&self) -> Outline {
        let total = self.mass();
        let mut outline = Outline::default();
        for piece in self.pieces().filter(|piece| piece.from.is_finite()) {
            if piece.is_point() {
                match outline.masses.last_mut() {
                    Some([x, mass]) if *x == piece.from => *mass += piece.mass / total,
                    _ => outline.masses.push([piece.from, piece.mass / total]),
                }
                continue;
            }
            if let Some(&[gap, _]) = outline.density.last().filter(|[x, _]| *x < piece.from) {
                outline.density.extend([[gap, 0.0], [piece.from, 0.0]]);
            }
            outline.density.extend([piece.from, piece.to].map(|x| [x, piece.density(x) / total]));
        }
        outline
    }
}
