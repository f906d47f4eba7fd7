//! Variates from a call's arguments.

use rand::RngExt;
use rand_distr::Gamma;

use super::arithmetic::numbers;
use super::normal::standard_normal;
use crate::base::value::{Value, rounded};
use crate::math::random::{Bounds, Distribution, ParameterError, Stream, Triangle};

/// How far probabilities typed with a few digits may miss a sum of 1.
const SUM_TOLERANCE: f64 = 1e-6;

const SHAPE_AND_SCALE: &str = "a shape above 0 and a scale from 0 up";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chance {
    Unit,
    Uniform,
    Exponential,
    Normal,
    Triangular,
    Lognormal,
    Weibull,
    Gamma,
    Erlang,
    Pert,
    Poisson,
    Discrete,
}

impl Chance {
    /// Every variate takes one number in `[0, 1)`, so blocks with equal seeds stay in step. An error follows the
    /// function's name.
    #[inline(always)]
    pub fn variate(self, arguments: &[Value], uniform: f64) -> Result<Value, String> {
        match (self, arguments) {
            (Self::Exponential, [mean]) if (0.0..1e300).contains(&mean.raw()) => {
                Ok(Value::plain(exponential(mean.raw(), uniform)))
            }
            _ => self.any_variate(arguments, uniform),
        }
    }

    #[inline(never)]
    fn any_variate(self, arguments: &[Value], uniform: f64) -> Result<Value, String> {
        let mut given = numbers(arguments);
        let [a, b, c] = [(); 3].map(|()| given.next().unwrap_or(0.0));
        let (is_valid, wanted, variate) = match self {
            Self::Unit => return Ok(uniform.into()),
            Self::Discrete => return pick(arguments, uniform),
            Self::Uniform => (a <= b, "low at most high", a + (b - a) * uniform),
            Self::Exponential => (a >= 0.0, "a mean from 0 up", exponential(a, uniform)),
            Self::Normal => (b >= 0.0, "a deviation from 0 up", a + b * standard_normal(uniform)),
            Self::Triangular => {
                let variate = Triangle { lower: a, mode: b, upper: c }.quantile(uniform);
                (a <= b && b <= c, "the mode between low and high", variate)
            }
            Self::Lognormal => {
                let variance = (b / a).powi(2).ln_1p();
                let variate = a * (variance.sqrt() * standard_normal(uniform) - variance / 2.0).exp();
                (a > 0.0 && b >= 0.0, "a mean above 0 and a deviation from 0 up", variate)
            }
            Self::Weibull => (a > 0.0 && b >= 0.0, SHAPE_AND_SCALE, b * (-(-uniform).ln_1p()).powf(a.recip())),
            Self::Gamma => (a > 0.0 && b >= 0.0, SHAPE_AND_SCALE, b * gamma(a, uniform)),
            Self::Erlang => {
                let is_valid = a >= 1.0 && a.fract() == 0.0 && b >= 0.0;
                (is_valid, "a whole k from 1 up and a mean from 0 up", b / a * gamma(a, uniform))
            }
            Self::Pert => {
                let variate = sample(Distribution::pert(Bounds { lower: a, upper: c }, Some(b), 4.0), uniform);
                (a <= b && b <= c, "the mode between low and high", variate)
            }
            Self::Poisson => (a >= 0.0, "a mean from 0 up", sample(Distribution::poisson(a, Bounds::NONE), uniform)),
        };
        if is_valid && variate.is_finite() {
            return Ok(variate.into());
        }
        let found: Vec<String> = numbers(arguments).map(rounded).collect();
        Err(format!("needs finite numbers with {wanted}, not {}", found.join(", ")))
    }
}

/// A draw whose arguments are constants, checked and prepared once. It gives what [`Chance::variate`] gives.
#[derive(Clone)]
pub(crate) enum Law {
    Exponential { mean: f64 },
    Uniform { low: f64, width: f64 },
    Gamma { standard: Gamma<f64>, scale: f64 },
    Discrete { chances: Box<[(Value, f64)]>, total: f64 },
    Other(Chance, Box<[Value]>),
}

impl Law {
    /// `None` unless every draw is sure to succeed.
    pub fn new(chance: Chance, arguments: &[Value]) -> Option<Self> {
        // Quantiles are finite if the outermost are. A sampler's variates are if its arguments are modest.
        let are_modest = arguments.iter().all(|argument| argument.raw().abs() < 1e100);
        let succeeds = |uniform| chance.variate(arguments, uniform).is_ok();
        if !(are_modest && succeeds(0.0) && succeeds(1.0_f64.next_down())) {
            return None;
        }
        let gamma = |shape, scale| Gamma::new(shape, 1.0).ok().map(|standard| Self::Gamma { standard, scale });
        Some(match (chance, &Vec::from_iter(numbers(arguments))[..]) {
            (Chance::Exponential, &[mean]) => Self::Exponential { mean },
            (Chance::Uniform, &[low, high]) => Self::Uniform { low, width: high - low },
            (Chance::Gamma, &[shape, scale]) => gamma(shape, scale)?,
            (Chance::Erlang, &[stages, mean]) => gamma(stages, mean / stages)?,
            (Chance::Discrete, _) => Self::Discrete { chances: chances(arguments).collect(), total: total(arguments) },
            _ => Self::Other(chance, arguments.into()),
        })
    }

    #[inline]
    pub fn variate(&self, uniform: f64) -> Value {
        match *self {
            Self::Exponential { mean } => Value::plain(exponential(mean, uniform)),
            Self::Uniform { low, width } => Value::plain(low + width * uniform),
            Self::Gamma { ref standard, scale } => Value::plain(scale * sample_gamma(standard, uniform)),
            Self::Discrete { ref chances, total } => pick_at(chances.iter().copied(), uniform * total),
            Self::Other(chance, ref arguments) => chance.any_variate(arguments, uniform).unwrap_or(Value::NAN),
        }
    }
}

/// For a distribution whose quantiles are costly: the number starts a stream that serves this one variate.
fn sample(distribution: Result<Distribution, ParameterError>, uniform: f64) -> f64 {
    distribution.map_or(f64::NAN, |distribution| distribution.sample(&mut Stream::own(uniform.to_bits(), 0, 0)))
}

#[inline]
fn exponential(mean: f64, uniform: f64) -> f64 {
    -mean * (-uniform).ln_1p()
}

/// The same as by [`sample`], without the set-up that bounds would need.
fn gamma(shape: f64, uniform: f64) -> f64 {
    Gamma::new(shape, 1.0).map_or(f64::NAN, |standard| sample_gamma(&standard, uniform))
}

#[inline(never)]
fn sample_gamma(standard: &Gamma<f64>, uniform: f64) -> f64 {
    Stream::own_generator(uniform.to_bits()).sample(standard)
}

fn chances(pairs: &[Value]) -> impl Iterator<Item = (Value, f64)> {
    pairs.chunks_exact(2).map(|pair| (pair[0], pair[1].number()))
}

fn total(pairs: &[Value]) -> f64 {
    chances(pairs).map(|(_, chance)| chance).sum()
}

fn pick(pairs: &[Value], uniform: f64) -> Result<Value, String> {
    if let Some((_, chance)) = chances(pairs).find(|(_, chance)| chance.is_nan() || *chance < 0.0) {
        return Err(format!("needs probabilities from 0 up, not {}", rounded(chance)));
    }
    let total = total(pairs);
    if (total - 1.0).abs() > SUM_TOLERANCE {
        // Adding leaves noise in the last digits.
        let total = (total * 1e9).round() / 1e9;
        return Err(format!("needs probabilities that sum to 1, not to {total}"));
    }
    Ok(pick_at(chances(pairs), uniform * total))
}

/// The value whose chance has `point` in it, with all chances laid end to end.
#[inline]
fn pick_at(chances: impl Iterator<Item = (Value, f64)>, point: f64) -> Value {
    let (mut left, mut picked) = (point, Value::NAN);
    for (value, chance) in chances.filter(|(_, chance)| *chance > 0.0) {
        (left, picked) = (left - chance, value);
        if left < 0.0 {
            break;
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(numbers: &[f64]) -> Vec<Value> {
        numbers.iter().copied().map(Value::from).collect()
    }

    #[test]
    fn a_law_gives_the_same_bits_as_a_call() {
        let mut stream = Stream::own(1, 0, 0);
        for (chance, arguments) in [
            (Chance::Exponential, &[0.3][..]),
            (Chance::Uniform, &[0.1, 0.7]),
            (Chance::Gamma, &[0.4, 3.0]),
            (Chance::Erlang, &[3.0, 0.7]),
            (Chance::Discrete, &[5.0, 0.1, 6.0, 0.0, 7.0, 0.9]),
            (Chance::Triangular, &[1.0, 2.0, 4.0]),
        ] {
            let arguments = values(arguments);
            let law = Law::new(chance, &arguments).unwrap();
            for uniform in (0..1000).map(|_| stream.uniform()) {
                assert_eq!(law.variate(uniform).bits(), chance.variate(&arguments, uniform).unwrap().bits());
            }
        }
    }

    #[test]
    fn a_draw_that_can_fail_has_no_law() {
        for (chance, arguments) in [
            (Chance::Exponential, &[-1.0][..]),
            (Chance::Weibull, &[0.001, 1.0]),
            (Chance::Gamma, &[2.0, 1e308]),
            (Chance::Discrete, &[5.0, 0.5]),
        ] {
            assert!(Law::new(chance, &values(arguments)).is_none());
        }
    }
}
