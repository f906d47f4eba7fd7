//! Draws from, and integrates, a log-concave density between two bounds.
//!
//! Everything is measured from the highest point within the bounds, so a bound far out in a tail costs neither time
//! nor precision.

use rand_distr::{Distribution as _, Exp1};
use statrs::function::gamma::ln_gamma;

use super::parameter::Bounds;
use super::stream::Stream;
use super::summary::Moments;

/// A log-concave density, seen from its point `at`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    /// The standard normal.
    Normal {
        at: f64,
    },
    /// The logarithm of a gamma variate of scale 1, seen from the logarithm of `at`.
    LogGamma {
        shape: f64,
        at: f64,
    },
    Poisson {
        mean: f64,
        at: f64,
    },
}

impl Kernel {
    /// The logarithm of the density at `offset`, relative to that at offset 0.
    fn log_height(self, offset: f64) -> f64 {
        match self {
            Self::Normal { at } => -offset * (at + 0.5 * offset),
            Self::LogGamma { shape, at } => shape * offset - at * offset.exp_m1(),
            Self::Poisson { mean, at } => {
                let (from, to) = (at + 1.0, at + 1.0 + offset);
                if from.min(to) < 1000.0 {
                    return offset * mean.ln() - (ln_gamma(to) - ln_gamma(from));
                }
                // Stirling's series, since the difference of two large logarithms would cancel.
                let bend = (to - 0.5) * (offset / from).ln_1p() - offset;
                offset * (mean / from).ln() - bend - (1.0 / to - 1.0 / from) / 12.0
            }
        }
    }
}

/// How an offset of the kernel moves the variate away from the peak.
#[derive(Clone, Copy, Debug)]
pub(super) enum Axis {
    Linear { scale: f64 },
    Logarithmic { scale: f64 },
    WholeNumbers,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bell {
    pub kernel: Kernel,
    pub axis: Axis,
    /// The variate at offset 0, where the kernel is highest within the bounds.
    pub peak: f64,
    pub bounds: Bounds,
}

/// The half of a bell on one side of its peak.
struct Side {
    sign: f64,
    /// The distance to the bound.
    length: f64,
    /// A distance at which the density has fallen by a factor of e, while at half of it it has not; at most `length`.
    reach: f64,
}

/// The positive nodes of the 8-point Gauss-Legendre rule, with their weights.
const GAUSS_LEGENDRE: [(f64, f64); 4] = [
    (0.183_434_642_495_649_8, 0.362_683_783_378_362),
    (0.525_532_409_916_329, 0.313_706_645_877_887_3),
    (0.796_666_477_413_626_7, 0.222_381_034_453_374_5),
    (0.960_289_856_497_536_3, 0.101_228_536_290_376_3),
];

impl Bell {
    fn is_discrete(&self) -> bool {
        matches!(self.axis, Axis::WholeNumbers)
    }

    fn offset_of(&self, x: f64) -> f64 {
        match self.axis {
            _ if x == self.peak => 0.0,
            Axis::Linear { scale } => (x - self.peak) / scale,
            Axis::Logarithmic { scale } => (x / self.peak).ln() / scale,
            Axis::WholeNumbers => x.floor() - self.peak,
        }
    }

    fn excess_at(&self, offset: f64) -> f64 {
        match self.axis {
            Axis::Linear { scale } => scale * offset,
            Axis::Logarithmic { scale } => self.peak * (scale * offset).exp_m1(),
            Axis::WholeNumbers => offset,
        }
    }

    fn variate_at(&self, offset: f64) -> f64 {
        self.bounds.nearest(match self.axis {
            Axis::Logarithmic { scale } => self.peak * (scale * offset).exp(),
            _ => self.peak + self.excess_at(offset),
        })
    }

    /// The side that ends at the variate `bound`.
    fn side(&self, sign: f64, bound: f64) -> Side {
        let length = self.offset_of(bound).abs();
        let is_high = |distance: f64| self.kernel.log_height(sign * distance) > -1.0;
        let mut reach = length.min(1.0);
        while reach < length && is_high(reach) {
            reach *= 2.0;
        }
        while !self.is_discrete() && reach > 0.0 && reach.is_finite() && !is_high(reach / 2.0) {
            reach /= 2.0;
        }
        Side { sign, length, reach: reach.min(length).min(f64::MAX) }
    }

    fn sides(&self) -> [Side; 2] {
        [self.side(-1.0, self.bounds.lower), self.side(1.0, self.bounds.upper)]
    }

    /// Draws by rejection under a roof that is flat within reach of the peak and falls exponentially beyond. Concavity
    /// keeps the density below that roof and makes about one try in four, or more, succeed.
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        // Only a bell too narrow for floating point fails this often, and then its peak is the answer.
        const TRIES: usize = 400;
        let slack = if self.is_discrete() { 0.5 } else { 0.0 };
        let flat = |side: &Side| side.reach + slack;
        let area =
            |side: &Side| flat(side) + if side.reach < side.length { side.reach / std::f64::consts::E } else { 0.0 };
        let [below, above] = self.sides();
        for _ in 0..TRIES {
            let spot = stream.uniform() * (area(&below) + area(&above));
            let (side, spot) = if spot < area(&below) { (&below, spot) } else { (&above, spot - area(&below)) };
            let (distance, log_roof) = if spot < flat(side) {
                (spot, 0.0)
            } else {
                let beyond: f64 = Exp1.sample(stream.generator());
                (flat(side) + beyond * side.reach, -1.0 - beyond)
            };
            let distance = if self.is_discrete() { distance.round() } else { distance };
            let offset = side.sign * distance;
            if distance <= side.length && stream.uniform() < (self.kernel.log_height(offset) - log_roof).exp() {
                return self.variate_at(offset);
            }
        }
        self.peak
    }

    /// Offsets with weights, whose sums are integrals over the density on one side. The peak's own whole number
    /// belongs to neither side.
    fn nodes(&self, side: &Side) -> Vec<(f64, f64)> {
        const WIDEST_SUMMED: f64 = 2048.0;
        const MOST_PANELS: usize = 4000;
        let height = |distance: f64| self.kernel.log_height(side.sign * distance).exp();
        if self.is_discrete() && side.reach <= WIDEST_SUMMED {
            let distances =
                (1..64 * WIDEST_SUMMED as u32).map(f64::from).take_while(|distance| *distance <= side.length);
            let nodes = distances.map(|distance| (side.sign * distance, height(distance)));
            return nodes.take_while(|(_, weight)| *weight > 1e-30).collect();
        }
        let slack = if self.is_discrete() { 0.5 } else { 0.0 };
        let (narrowest, widest) = match self.axis {
            // Where the variate grows exponentially, its moments come from far beyond the kernel's reach.
            Axis::Logarithmic { scale } => {
                (side.reach.min(1.0 / scale).min(1.0), if side.sign > 0.0 { 1.0 } else { f64::MAX })
            }
            _ => (side.reach, f64::MAX),
        };
        let (mut start, end) = (slack, side.length + slack);
        let mut nodes = Vec::new();
        for _ in 0..MOST_PANELS {
            let stop = (start + (0.25 * (narrowest + start)).min(widest)).min(end);
            let (middle, radius) = (start.midpoint(stop), (stop - start) / 2.0);
            for (node, weight) in GAUSS_LEGENDRE {
                for distance in [middle - radius * node, middle + radius * node] {
                    nodes.push((side.sign * distance, radius * weight * height(distance)));
                }
            }
            if !(start < stop && stop < end && height(stop) > 0.0) {
                break;
            }
            start = stop;
        }
        nodes.retain(|(_, weight)| *weight > 0.0);
        nodes
    }

    fn peak_mass(&self) -> f64 {
        f64::from(self.is_discrete())
    }

    fn mass(&self, side: &Side) -> f64 {
        self.nodes(side).iter().map(|(_, weight)| weight).sum()
    }

    pub fn moments(&self) -> Moments {
        let mut nodes = self.sides().map(|side| self.nodes(&side)).concat();
        nodes.push((0.0, if nodes.is_empty() { 1.0 } else { self.peak_mass() }));
        let parts: Vec<_> =
            nodes.into_iter().map(|(at, weight)| (weight, Moments::point(self.excess_at(at)))).collect();
        Moments::mixture(parts.iter().copied()).shifted(self.peak)
    }

    pub fn cdf(&self, x: f64) -> f64 {
        if x < self.bounds.lower || x >= self.bounds.upper {
            return f64::from(x >= self.bounds.upper);
        }
        let [below, above] = self.sides().map(|side| self.mass(&side));
        let total = below + self.peak_mass() + above;
        let up_to_x = if x < self.peak {
            below - self.mass(&self.side(-1.0, if self.is_discrete() { x + 1.0 } else { x }))
        } else {
            below + self.peak_mass() + self.mass(&self.side(1.0, x))
        };
        if total > 0.0 { (up_to_x / total).clamp(0.0, 1.0) } else { f64::from(x >= self.peak) }
    }

    /// The variate's density, or for whole numbers their probability.
    pub fn density(&self) -> impl Fn(f64) -> f64 {
        let total = self.peak_mass() + self.sides().iter().map(|side| self.mass(side)).sum::<f64>();
        move |x| {
            let stretch = match self.axis {
                Axis::Linear { scale } => scale,
                Axis::Logarithmic { scale } => scale * x,
                Axis::WholeNumbers => 1.0,
            };
            if self.bounds.contains(x) {
                self.kernel.log_height(self.offset_of(x)).exp() / total / stretch
            } else {
                0.0
            }
        }
    }
}
