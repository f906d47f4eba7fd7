//! Variates from a call's arguments.

use statrs::distribution::{ContinuousCDF, Normal};

use super::arithmetic::numbers;
use crate::base::value::{Value, rounded};
use crate::math::random::Triangle;

/// How far probabilities typed with a few digits may miss a sum of 1.
const SUM_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chance {
    Unit,
    Uniform,
    Exponential,
    Normal,
    Triangular,
    Discrete,
}

/// The standard normal variate for a number in `[0, 1)`.
pub(super) fn standard_normal(uniform: f64) -> f64 {
    Normal::standard().inverse_cdf(uniform.max(f64::EPSILON / 4.0))
}

impl Chance {
    /// Every variate takes one number in `[0, 1)`, so blocks with equal seeds stay in step. An error follows the
    /// function's name.
    pub fn variate(self, arguments: &[Value], uniform: f64) -> Result<Value, String> {
        let mut given = numbers(arguments);
        let [a, b, c] = [(); 3].map(|()| given.next().unwrap_or(0.0));
        let (is_valid, wanted, variate) = match self {
            Self::Unit => return Ok(uniform.into()),
            Self::Discrete => return pick(arguments, uniform),
            Self::Uniform => (a <= b, "low at most high", a + (b - a) * uniform),
            Self::Exponential => (a >= 0.0, "a mean from 0 up", -a * (-uniform).ln_1p()),
            Self::Normal => (b >= 0.0, "a deviation from 0 up", a + b * standard_normal(uniform)),
            Self::Triangular => {
                let variate = Triangle { lower: a, mode: b, upper: c }.quantile(uniform);
                (a <= b && b <= c, "the mode between low and high", variate)
            }
        };
        if is_valid && variate.is_finite() {
            return Ok(variate.into());
        }
        let found: Vec<String> = numbers(arguments).map(rounded).collect();
        Err(format!("needs finite numbers with {wanted}, not {}", found.join(", ")))
    }
}

fn pick(pairs: &[Value], uniform: f64) -> Result<Value, String> {
    let chances = || pairs.chunks_exact(2).map(|pair| (pair[0], pair[1].number()));
    if let Some((_, chance)) = chances().find(|(_, chance)| chance.is_nan() || *chance < 0.0) {
        return Err(format!("needs probabilities from 0 up, not {}", rounded(chance)));
    }
    let total: f64 = chances().map(|(_, chance)| chance).sum();
    if (total - 1.0).abs() > SUM_TOLERANCE {
        return Err(format!("needs probabilities that sum to 1, not to {total}"));
    }
    let (mut left, mut picked) = (uniform * total, Value::NAN);
    for (value, chance) in chances().filter(|(_, chance)| *chance > 0.0) {
        (left, picked) = (left - chance, value);
        if left < 0.0 {
            break;
        }
    }
    Ok(picked)
}
